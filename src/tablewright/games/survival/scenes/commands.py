"""The commands of the stage, as this game has them."""

from collections.abc import Mapping
from typing import Annotated

from tablewright.games.survival.combat.zones import lay_out, one_of_the_party
from tablewright.games.survival.scenes.staging import STAGING
from tablewright.games.survival.state.questions import party_choices
from tablewright.games.survival.state.reach import is_parted, on_journey, parts_of_party
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.command import Ask, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.play import Play
from tablewright.kernel.stage import bringing_on, scenes
from tablewright.kernel.stage.maps import MapPlan
from tablewright.kernel.state import State
from tablewright.phrase import _


def _farthest(state: State) -> Survivor | None:
    """A scene that follows a journey is most likely where the travellers have got to."""
    firsts = (part[0] for part in parts_of_party(state) if is_parted(state))
    return max(firsts, key=lambda who: (on_journey(state, who) or (None, 0))[1], default=None)


class StartScene(scenes.StartingScene):
    word = "start-scene"
    staging = STAGING

    party: Annotated[
        str | None,
        Ask(
            _("Who is on its map"),
            _("Once a journey has parted the party, one of those who are there. By default, the farthest."),
            flag="--for",
            choices=any_character,
        ),
    ] = None

    def lay_out(self, play: Play, plan: MapPlan | None) -> None:
        named = one_of_the_party(play, self.party) or _farthest(play.state)
        lay_out(play, plan, named if plan else None, new_scene=True)

    @classmethod
    def usual_answers(cls, state: State, args: Mapping[str, object]) -> dict[str, object]:
        return {"party": farthest.id} if (farthest := _farthest(state)) else {}

    @classmethod
    def tailor(cls, form: Form) -> None:
        if is_parted(form.state):
            form.reword("party", help=None)
            form.narrow("party", party_choices(form.state))
        else:
            form.omit("party")
        super().tailor(form)


class EndScene(scenes.EndingScene):
    word = "end-scene"
    staging = STAGING


class BringOn(bringing_on.BringingOn):
    word = "bring-on"
    staging = STAGING


class SendOff(bringing_on.SendingOff):
    word = "send-off"
    staging = STAGING


TERMS = scenes.terms(
    _("Characters and the table"),
    "Raider",
    _(
        "A scene on the stage is not the screen's scene, which is a day. Starting one moves the clock only"
        " if a fight is under way, which then ends as an encounter does, and takes its hour."
    ),
)

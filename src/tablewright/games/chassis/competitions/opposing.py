"""A competition between player characters, in which both sides roll."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.competitions.starting import Starting, unengaged
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.sheet import Sheet, alive, chosen, player_characters
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

_KINDS = (
    Choice("argument", _("An argument"), _("by points, with no damage")),
    Choice("race", _("A race"), _("first to so many successes")),
    Choice("fight", _("A fight"), _("by hit points")),
)
_USUAL_SUCCESSES = 3


class Oppose(Starting):
    word = "oppose"
    title = _("PC against PC")
    summary = _("Start an argument, a race or a fight between player characters. Both sides roll.")
    gm_only = True

    against: Annotated[tuple[str, ...], Ask(_("Against"), choices=player_characters)]
    kind: Annotated[
        Literal["argument", "race", "fight"],
        Ask(_("Kind"), choices=fixed({each.value: each.label for each in _KINDS})),
    ] = "argument"
    ok: Annotated[int | None, Field(ge=1), Ask(_("Successes to win"), _("In a race. 3, if blank."))] = None
    points: Annotated[
        int | None,
        Field(ge=1),
        Ask(_("Starting points"), _("In an argument. The base roll's maximum, if blank.")),
    ] = None

    @offered(None, 65)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if len(unengaged(state)) > 1:
            yield cls.offer(asks=("kind", "characters", "against"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        free = [(each.id, each.name) for each in unengaged(form.state)]
        if not form.given:
            form.given = {
                "characters": [id for id, _name in free[:1]],
                "against": [id for id, _name in free[1:2]],
            }
        kind = form.pick("kind", _KINDS)
        ours = form.tick("characters", free, _("One side"))
        form.tick("against", [each for each in free if each[0] not in ours], _("The other side"))
        if kind == "race":
            form.typed("ok", _USUAL_SUCCESSES)
        elif kind == "argument":
            form.typed("points", rare=True)
        form.typed("label")
        form.verb = _("Start")

    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        if not self.against:
            raise Impossible(_("Name a player character for the other side."))
        rivals = [alive(play, each) for each in chosen(play, self.against)]
        for sheet in rivals:
            if sheet.npc:
                raise Impossible(_("{name} is an NPC. Start a competition or a combat.", name=sheet.name))
        if (self.ok and self.kind != "race") or (self.points and self.kind != "argument"):
            raise Impossible(_("Only a race has successes to win, and only an argument has starting points."))
        if self.kind == "race":
            needed = self.ok or _USUAL_SUCCESSES
            return Contest(id="", style="track", party=(), ok_needed=needed, ko_limit=needed), rivals
        style: Literal["combat", "points"] = "combat" if self.kind == "fight" else "points"
        return Contest(id="", style=style, party=(), points=self.points), rivals


TERMS = (
    Term(
        _("PC against PC"),
        _(
            "Player characters can compete with each other: in an argument for points, in a race for "
            "successes, or in a fight for hit points."
        ),
        play="oppose Ruth --against Ivo --kind race; check Ruth --faces 9; check Ivo --faces 9",
        also="duel, argument, rivals, PvP",
        ours=[
            _(
                "Both sides roll, and each roll counts for or against whoever made it. In a race, one side's "
                "failure is a success for the other."
            ),
            _("A PC's labels and modifiers bear on their own rolls, and not also on their opponent's."),
        ],
        chapter=_("Competitions"),
    ),
)

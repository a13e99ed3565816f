"""An NPC that belongs to a player's character."""

from typing import Annotated

from tablewright.games.survival.sheets.joining import SideTaken
from tablewright.games.survival.state.journeys import road_of
from tablewright.games.survival.state.questions import people
from tablewright.games.survival.state.survivor import Allegiance, Survivor, players
from tablewright.kernel.command import Ask, any_character
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.play import Play
from tablewright.phrase import _
from tablewright.refusal import Impossible

NOBODY = "nobody"

CompanionOf = Annotated[
    str | None,
    Ask(
        _("Companion of"),
        _("A player's character, whose player then runs it. To end that, write nobody."),
        choices=any_character,
        gm=True,
        rare=True,
    ),
]


def as_companion(play: Play, who: Survivor, owner: Survivor) -> Survivor:
    """The sheet of an NPC as it is once it is theirs. The caller puts it."""
    if owner.npc:
        raise Impossible(
            _("A companion belongs to a player's character, and {name} is an NPC.", name=owner.name)
        )
    if not who.npc:
        raise Impossible(_("{name} is not an NPC.", name=who.name))
    if who.companion_of != owner.id:
        SideTaken.tell(play, "companion", who, owner)
        if (road := road_of(play.state, owner)) and not road_of(play.state, who):
            journey, group = road
            play.edit(journey, covered=journey.covered | {who.id: group.covered})
    return who.edit(companion_of=owner.id, side=owner.side, side_open=False, zone=who.zone or owner.zone)


def aligned(play: Play, who: Survivor, side: Allegiance | None, owner: str | None) -> Survivor:
    """A sheet with the side and the owner that the GM has written on it."""
    if owner and owner != NOBODY:
        who = as_companion(play, who, play.character(Survivor, owner))
    elif who.companion_of and (owner or not who.npc):
        SideTaken.tell(play, "masterless", who)
        who = who.edit(companion_of=None)
    if side is None and who.side_open and not who.npc:
        side = "party"
    return who.edit(side=side, side_open=False) if side else who


def ask_owner(form: Form) -> None:
    owners = [*people(players(form.state)), Choice(NOBODY, _("Nobody"))]
    form.maybe("companion_of", _("As it is"), owners, rare=False)

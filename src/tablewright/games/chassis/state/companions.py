"""NPCs who belong to a PC, and lend that PC their qualities."""

from typing import Annotated

from tablewright.games.chassis.state.contest import contest_with
from tablewright.games.chassis.state.sheet import Sheet, party_of
from tablewright.kernel.audience import GM_ONLY, Viewer
from tablewright.kernel.command import Ask
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play, character_called
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

NOBODY = "nobody"
# The answers that say what a companion is good and bad at.
LENT = ("archetype", "ability", "disability", "nuance")


def _owners(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [*((sheet.id, sheet.name) for sheet in party_of(state)), (NOBODY, _("Nobody"))]


Owner = Annotated[
    str | None,
    Ask(
        _("Companion of"),
        _("A player character, whose player then plays this NPC. To end that, nobody."),
        choices=_owners,
        gm=True,
        rare=True,
    ),
]


class Accompanied(Event):
    key = "chassis.accompanied.1"

    name: str
    owner: str | None

    def words(self) -> Words:
        if self.owner is None:
            return _("{name} is nobody's companion.", name=self.name)
        return _("{name} is {owner}'s companion.", name=self.name, owner=self.owner)


class KeptSecret(Event):
    key = "chassis.kept-secret.1"

    name: str

    def words(self) -> Words:
        return _("{name}'s secret answers stay secret. Reveal any that are to help in rolls.", name=self.name)


def mention_secrets(play: Play, sheet: Sheet) -> None:
    if sheet.companion_of and any(
        each.question in LENT and not sheet.shows(each) for each in sheet.qualities
    ):
        play.tell(KeptSecret(name=sheet.name), GM_ONLY)


def companions_of(state: State, character: str) -> list[Sheet]:
    return [sheet for sheet in state.worked_out(_companions) if sheet.companion_of == character]


def _companions(state: State) -> list[Sheet]:
    return [sheet for sheet in state.all(Sheet) if sheet.companion_of]


def owner_called(play: Play, typed: str | None) -> Sheet | None:
    sheets = play.known(Sheet)
    if not typed or (folded(typed) == NOBODY and all(each.name != typed for each in sheets)):
        return None
    if (owner := character_called(typed, sheets)).npc:
        raise Impossible(
            _("{name} is an NPC, and a companion belongs to a player character.", name=owner.name)
        )
    return owner


def accompany(play: Play, sheet: Sheet, owner: Sheet | None) -> None:
    if owner and not sheet.npc:
        raise Impossible(
            _("{name} is a player character, and only an NPC can be a companion.", name=sheet.name)
        )
    if sheet.companion_of != (id := owner.id if owner else None):
        play.edit(sheet, companion_of=id)
        play.tell(Accompanied(name=sheet.name, owner=owner.name if owner else None), sheet.audience)


def free_orphans(play: Play) -> None:
    for sheet in play.state.all(Sheet):
        if sheet.companion_of and sheet.companion_of not in play.state.records:
            accompany(play, sheet, None)


def _at_hand(state: State, companion: Sheet) -> bool:
    full = None if companion.hp_hidden else companion.hit_points(state)
    if companion.hidden or companion.fate or (full and companion.damage >= full):
        return False
    theirs, owners = contest_with(state, companion.id), contest_with(state, companion.companion_of)
    return theirs is owners and (theirs is None or companion.id in theirs.companions)


def with_lent(state: State, sheet: Sheet) -> Sheet:
    """The sheet as a roll sees it, with the revealed qualities of the companions who are at hand."""
    lent = tuple(
        quality.edit(text=f"{quality.text} ({companion.name})")
        for companion in companions_of(state, sheet.id)
        if _at_hand(state, companion)
        for quality in companion.qualities
        if quality.question in LENT and companion.shows(quality)
    )
    return sheet.model_copy(update={"qualities": (*sheet.qualities, *lent)}) if lent else sheet

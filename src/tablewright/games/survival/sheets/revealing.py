"""Revealing an NPC's sheet to the players, part by part."""

from collections.abc import Iterable, Iterator, Set
from typing import Annotated

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.vocabulary import PARTS
from tablewright.games.survival.state.fights import Fight
from tablewright.games.survival.state.offering import is_fresh
from tablewright.games.survival.state.roll_records import Request, Roll
from tablewright.games.survival.state.survivor import Part, Survivor, each_called, in_sight
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

Revealed = Annotated[
    tuple[Part, ...],
    Ask(
        _("Revealed to the players"),
        _("An NPC's sheet is secret but for these parts."),
        flag="--reveal",
        choices=fixed(PARTS),
        gm=True,
        rare=True,
    ),
]

_REVEALING = ("revealed", "ratings_hidden", "gear_hidden")


def in_order(parts: Set[str]) -> tuple[str, ...]:
    return tuple(part for part in PARTS if part in parts)


class SheetRevealed(Event):
    key = "survival.sheet-revealed.1"

    names: tuple[str, ...]
    parts: tuple[str, ...]
    off: bool = False

    def words(self) -> Words:
        names, parts = joined(self.names), joined(PARTS[part] for part in self.parts)
        if self.off:
            return _("Kept secret for {names}: {parts}.", names=names, parts=parts)
        return _("Revealed for {names}: {parts}.", names=names, parts=parts)


class RevealSheet(Command):
    word = "reveal-sheet"
    title = _("Reveal part of a sheet")
    summary = _("Let the players read an NPC's fighting ratings, skills, gear, powers or notes.")
    gm_only = True

    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=any_character)]
    parts: Annotated[tuple[Part, ...], Ask(_("Parts"), flag="--part", choices=fixed(PARTS))]
    off: Annotated[bool, Ask(_("Keep them secret instead"))] = False

    def decide(self, play: Play) -> None:
        characters, parts = each_called(play, self.characters), {*self.parts}
        for who in characters:
            if not who.npc:
                raise Impossible(_("{name} is not an NPC.", name=who.name))
        if self.off and "fighting" in parts:
            # All skills would show them, and so would the next fight.
            parts.add("skills")
            for who in characters:
                play.edit(who, ratings_hidden=True)
        _change(play, characters, parts, off=self.off)

    @offered(Survivor, 200)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if who.npc:
            yield cls.offer(args={"characters": [who.id]}, asks=("parts", "off"))

    @offered(Roll, 30, when=is_fresh)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        for id, part in roll.trial.veil.items():
            if (npc := in_sight(state, id)) and npc.keeps_secret(part):
                label = _("Reveal for {name}: {part}", name=npc.name, part=PARTS[part])
                yield cls.offer(roll.button(label, state), {"characters": [id], "parts": [part]})

    @offered(Fight, 10)
    def beside_fight(cls, fight: Fight, state: State, viewer: Viewer) -> Iterator[Offer]:
        # A fight that format 1 stored has revealed nobody.
        foes = unrevealed_foes(fight.fighters(state))
        if not all(who.hidden for who in foes):
            yield cls.offer(
                _("Show the odds"), {"characters": [who.id for who in foes], "parts": ["fighting"]}
            )


def hides_odds(who: Survivor) -> bool:
    """Whether players would fight this foe without knowing their odds."""
    return who.side == "foes" and who.keeps_secret("fighting")


def unrevealed_foes(characters: Iterable[Survivor]) -> list[Survivor]:
    """The foes whose fighting ratings are secret, though the GM has not chosen to keep them so."""
    return [who for who in characters if hides_odds(who) and not (who.ratings_hidden or who.down)]


def reveal_for_fight(play: Play, characters: Iterable[Survivor]) -> None:
    """A fight shows the foes' fighting ratings, so that every roll in it has its odds."""
    _change(play, unrevealed_foes(characters), {"fighting"})


def _change(play: Play, characters: Iterable[Survivor], parts: Set[str], *, off: bool = False) -> None:
    changed = []
    for who in characters:
        edited = play.edit(
            who,
            revealed=in_order({*who.revealed} - parts if off else {*who.revealed, *parts}),
            # Being down would show them anyway.
            gear_hidden=off and (who.down or who.gear_hidden) if "gear" in parts else who.gear_hidden,
        )
        if any(getattr(edited, name) != getattr(who, name) for name in _REVEALING):
            changed.append(edited)
    for hidden, audience in ((False, EVERYONE), (True, GM_ONLY)):
        if names := tuple(who.name for who in changed if who.hidden == hidden):
            play.tell(SheetRevealed(names=names, parts=in_order(parts), off=off), audience)
    # A test that waits gets its odds at once.
    for request in play.state.all(Request):
        if (trial := request.trial.unveiled(play.state)) is not request.trial:
            play.edit(request, trial=trial)


TERMS = terms_under(
    _("Characters and the table"),
    3,
    Term(
        _("Secret sheets"),
        _(
            "Players see an NPC's name, wounds and conditions. The GM reveals the rest part by part. A "
            "fight reveals the foes' fighting ratings, unless the GM keeps them secret. A roll against a "
            "secret rating shows no odds, and only the die that counts."
        ),
        play="reveal-sheet Raider --part gear",
        also="secret rating, NPC sheet",
    ),
)

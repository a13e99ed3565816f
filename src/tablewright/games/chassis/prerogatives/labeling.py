"""The GM's labels and conditions."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.base import tidy_modifier
from tablewright.games.chassis.book.modifiers import STATES, SURROUNDINGS, menu, opposite
from tablewright.games.chassis.book.settings import PREROGATIVES, base_of, optional_rule
from tablewright.games.chassis.sheets.adjusting import Anyone
from tablewright.games.chassis.state.clock import put_on
from tablewright.games.chassis.state.labels import SPANS, Label, Span, as_usual, labels_of
from tablewright.games.chassis.state.reserves import Reserve, end_label, find_reserve
from tablewright.games.chassis.state.sheet import EVERYBODY, Sheet, means_everybody, party_of
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, Offer, Tile, fixed
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded, pick
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

LABELING = optional_rule("labeling", _("Labeling"), 7)

_USUAL = {
    "Stunned": _("Stunned: -1 for the scene"),
    "Wounded": _("Wounded: no healing"),
    **{
        name: STATES[name]
        for name in ("Blinded", "Enraged", "Paralyzed", "Shocked", "Traumatized", "Unconscious")
    },
}

Modifier = Annotated[str | None, Ask(_("Modifier on every roll"), choices=menu, free=True)]


def _bearer(play: Play, typed: str) -> Sheet | None:
    return None if means_everybody(play, typed) else play.character(Sheet, typed)


def _with_modifier(play: Play, sheet: Sheet | None, label: Label, typed: str | None) -> Label:
    """The modifier is tried now, or it would refuse every later roll."""
    label = as_usual(label)
    if not typed:
        return label
    if (mod := tidy_modifier(typed)) == "+0":
        return label.edit(mod=None)
    base_of(play.state).modified((mod,))
    if sheet and sheet.npc:
        if (reverse := opposite(mod)) is None:
            raise Impossible(_("NPCs do not roll, and MOD{mod} has no opposite. Put it on the PC.", mod=mod))
        base_of(play.state).modified((reverse,))
    return label.edit(mod=mod)


def _suggested(state: State, character: str) -> list[tuple[str, Words]]:
    return list((SURROUNDINGS if character == EVERYBODY else _USUAL).items())


class PutLabel(Command):
    word = "label"
    title = _("Label, or standing modifier")
    summary = _("Give a character a state such as Stunned or Wounded, or put a modifier on all their rolls.")
    gm_only = True
    tiles = (Tile(PREROGATIVES, 30, _("Give a label"), part_of=LABELING),)

    character: Anyone
    text: Annotated[
        str, Ask(_("Label"), positional=True, choices=fixed(_USUAL), for_character=_suggested, free=True)
    ]
    mod: Modifier = None
    lasts: Annotated[int | None, Field(ge=1), Ask(_("Lasts"), _("Until it is removed, if blank."))] = None
    span: Annotated[Span | None, Ask(_("Counted in"), _("Rounds, if blank."), choices=fixed(SPANS))] = None
    wound: Annotated[bool, Ask(_("It blocks healing"), rare=True)] = False

    @offered(Sheet, 130)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if LABELING.in_use(state):
            yield cls.offer(_("Label"), {"character": sheet.id}, ("text", "mod"))

    @offered(None, 30)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if party_of(state):
            yield cls.offer(_("Standing modifier"), {"character": EVERYBODY}, ("text", "mod"))

    def decide(self, play: Play) -> None:
        sheet = _bearer(play, self.character)
        if not self.mod:
            LABELING.require(play)
        label = Label(
            id="",
            character=sheet and sheet.id,
            text=self.text,
            lasts=self.lasts or (1 if self.span or folded(self.text) == "stunned" else None),
            span=self.span or ("rounds" if self.lasts else "scenes"),
            wound=self.wound,
        )
        label = _with_modifier(play, sheet, label, self.mod)
        if label.wound and sheet is None:
            raise Impossible(_("A wound is one character's. Name them."))
        put_on(play, label)


class Condition(Command):
    word = "condition"
    title = _("Set a condition")
    summary = _(
        "Require rounds of preparation, or leave a state until two totals match or something is done."
    )
    gm_only = True
    part_of = optional_rule("conditioning", _("Conditioning"), 9)
    tiles = (Tile(PREROGATIVES, 40),)

    character: AnyCharacter
    text: Annotated[str, Ask(_("The action or state"), positional=True)]
    rounds: Annotated[int | None, Field(ge=1), Ask(_("Rounds of preparation"))] = None
    matching: Annotated[bool, Ask(_("It ends on two equal totals"))] = False
    until: Annotated[str, Ask(_("What ends it"))] = ""
    mod: Modifier = None

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        if bool(self.rounds) + self.matching + bool(self.until) != 1:
            raise Impossible(
                _("Give one requirement: some rounds, matching totals, or until something is done.")
            )
        label = _with_modifier(play, sheet, Label(id="", character=sheet.id, text=self.text), self.mod)
        idle = {"idle": True, "lasts": self.rounds, "span": "rounds"} if self.rounds else {}
        put_on(play, label.edit(matching=self.matching, until=self.until, **idle))


def _labels(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return list({label.text: label.text for label in state.all(Label)}.items())


def _borne(state: State, character: str) -> list[tuple[str, Words]]:
    return [
        (each.text, each.words()) for each in labels_of(state, None if character == EVERYBODY else character)
    ]


class Unlabel(Command):
    word = "unlabel"
    title = _("Remove a label")
    summary = _("End a label, a condition, a duration or a standing modifier.")
    gm_only = True

    character: Anyone
    text: Annotated[str, Ask(_("Label"), positional=True, choices=_labels, for_character=_borne)]

    @offered(Label, 10)
    def beside_label(cls, label: Label, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Remove"), {"character": label.character or EVERYBODY, "text": label.text})

    def decide(self, play: Play) -> None:
        sheet = _bearer(play, self.character)
        labels = labels_of(play.state, sheet.id if sheet else None)
        unknown = _("There is no label “{text}” there.", text=self.text[:200])
        exact = [label for label in labels if label.text == self.text]
        label = pick(self.text, ((label.text, label) for label in exact or labels), unknown)
        play.accept()
        end_label(play, label)


class Inaction(Command):
    word = "inaction"
    title = _("Use an inaction")
    summary = _("Spend a reserve inaction: the character loses their action for a round.")
    gm_only = True

    character: AnyCharacter
    text: Annotated[str, Ask(_("What stops them"), rare=True)] = "Inaction"

    @offered(Reserve, 10)
    def beside_reserve(cls, reserve: Reserve, state: State, viewer: Viewer) -> Iterator[Offer]:
        if reserve.what == "inaction":
            yield cls.offer(_("Use it"), {"character": reserve.character})

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        play.remove(find_reserve(play, sheet, "inaction"))
        label = Label(
            id="", character=sheet.id, text=self.text or "Inaction", idle=True, lasts=1, span="rounds"
        )
        put_on(play, label)


TERMS = (
    Term(
        _("Labeling"),
        _(
            "The GM puts a state on a character, such as blinded, frozen with fear or out cold, "
            "because of events or a failed test."
        ),
        play="label Ruth Blinded --mod -3 --lasts 2; unlabel Ruth Blinded",
        also="labelling, label, state",
        ours=[
            _("A label is any text, and may carry a modifier and a duration."),
            _(
                "If a roll gives a character a label that they already have, it can make the label last "
                "longer, but never shorter."
            ),
        ],
        chapter=_("Prerogatives"),
        place=7,
    ),
    Term(
        _("Stunned"),
        _("A label that makes every roll a little worse until the scene is over."),
        play="label Ruth Stunned",
        ours=_("The table suggests a modifier of -1 for being stunned."),
        chapter=_("Prerogatives"),
        place=8,
    ),
    Term(
        _("Wounded"),
        _(
            "A label for a lasting injury, such as a broken bone or venom. While it stays, none of the "
            "character's damage heals."
        ),
        play="label Ruth Wounded; unlabel Ruth Wounded",
        also="wound",
        chapter=_("Prerogatives"),
        place=9,
    ),
    Term(
        _("Conditioning"),
        _(
            "The GM attaches a requirement to an action or a state: a spell may need rounds of "
            "preparation, or dizziness may last until the character rolls the same total twice."
        ),
        play="condition Ivo Chanting --rounds 1; condition Ruth Dizzy --matching",
        also="condition, preparation, dizzy",
        ours=_(
            "When a state lasts until two equal totals are rolled, they need not be consecutive. The GM "
            "writes any other requirement as text, and judges when it is met."
        ),
        chapter=_("Prerogatives"),
        place=11,
    ),
    Term(
        _("Reserve inaction"),
        _("A lost action that the GM holds against a character, and calls in to make them miss a round."),
        play="grant Ruth inaction; inaction Ruth",
        also="inaction",
        chapter=_("Reserves"),
        place=11,
    ),
)

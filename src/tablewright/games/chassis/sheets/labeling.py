"""The GM's labels and conditions, and what the GM says of those who fall or leave."""

from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.book.base import base_of, tidy_modifier
from tablewright.games.chassis.book.modifiers import STATES, menu, opposite
from tablewright.games.chassis.book.settings import needs
from tablewright.games.chassis.sheets.grants import Anyone
from tablewright.games.chassis.state.clock import put_on
from tablewright.games.chassis.state.contest import Contest, announcing
from tablewright.games.chassis.state.labels import SPANS, Label, Span, as_usual, labels_of
from tablewright.games.chassis.state.reserves import end_label, find_reserve
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import FATES, Attached, Sheet, means_everybody
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import Play
from tablewright.kernel.record import Pending
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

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


class PutLabel(Command):
    word = "label"
    title = _("Label, or standing modifier")
    summary = _("Give a character a state such as Stunned or Wounded, or put a modifier on all their rolls.")
    gm_only = True

    character: Anyone
    text: Annotated[str, Ask(_("Label"), positional=True, choices=fixed(_USUAL), free=True)]
    mod: Modifier = None
    lasts: Annotated[int | None, Field(ge=1), Ask(_("Lasts"), _("Until it is removed, if blank."))] = None
    span: Annotated[Span | None, Ask(_("Counted in"), _("Rounds, if blank."), choices=fixed(SPANS))] = None
    wound: Annotated[bool, Ask(_("It blocks healing"), rare=True)] = False

    def decide(self, play: Play) -> None:
        sheet = _bearer(play, self.character)
        if not self.mod:
            needs(play, "labeling")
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

    character: AnyCharacter
    text: Annotated[str, Ask(_("The action or state"), positional=True)]
    rounds: Annotated[int | None, Field(ge=1), Ask(_("Rounds of preparation"))] = None
    matching: Annotated[bool, Ask(_("It ends on two equal totals"))] = False
    until: Annotated[str, Ask(_("What ends it"))] = ""
    mod: Modifier = None

    def decide(self, play: Play) -> None:
        needs(play, "conditioning")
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


class Unlabel(Command):
    word = "unlabel"
    title = _("Remove a label")
    summary = _("End a label, a condition, a duration or a standing modifier.")
    gm_only = True

    character: Anyone
    text: Annotated[str, Ask(_("Label"), positional=True, choices=_labels)]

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

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        play.remove(find_reserve(play, sheet, "inaction"))
        label = Label(
            id="", character=sheet.id, text=self.text or "Inaction", idle=True, lasts=1, span="rounds"
        )
        put_on(play, label)


class Fated(Event):
    key = "chassis.fated.1"

    name: str
    fate: Literal["defeated", "dead", "standing", "removed"]

    def words(self) -> Words:
        return {
            "defeated": _("{name} is defeated.", name=self.name),
            "dead": _("{name} is dead.", name=self.name),
            "standing": _("{name} is back on their feet.", name=self.name),
            "removed": _("{name} leaves the story.", name=self.name),
        }[self.fate]


class DecideFate(Command):
    word = "fate"
    title = _("Dead or defeated")
    summary = _("Say what has become of a character. Nobody dies unless the GM says so.")
    gm_only = True

    character: AnyCharacter
    fate: Annotated[
        Literal["defeated", "dead", "standing"], Ask(_("Fate"), positional=True, choices=fixed(FATES))
    ]

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        with announcing(play):
            if play.edit(sheet, fate=None if self.fate == "standing" else self.fate) != sheet:
                play.tell(Fated(name=sheet.name, fate=self.fate), sheet.audience)


class RemoveCharacter(Command):
    word = "remove-character"
    title = _("Remove a character")
    summary = _("Take a character off the table, with their labels, reserves and recent rolls.")
    gm_only = True

    character: AnyCharacter

    def decide(self, play: Play) -> None:
        with announcing(play):
            remove_character(play, play.character(Sheet, self.character))


def remove_character(play: Play, sheet: Sheet) -> None:
    state = play.state
    theirs: list[Attached | Roll | Pending] = [*state.all(Attached), *state.all(Roll), *state.all(Pending)]
    for record in theirs:
        if record.character == sheet.id:
            play.remove(record)
    for contest in state.all(Contest):
        party, foes = ([id for id in side if id != sheet.id] for side in (contest.party, contest.foes))
        lost = {id: points for id, points in contest.lost.items() if id != sheet.id}
        play.edit(contest, party=party, foes=foes, lost=lost)
    play.remove(sheet)
    play.tell(Fated(name=sheet.name, fate="removed"), sheet.audience)

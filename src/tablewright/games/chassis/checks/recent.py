"""The rolls that can still be changed or revealed. Older ones are only in the log."""

from typing import Annotated

from tablewright.games.chassis.checks.bargains import Bargain
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

# Open rolls that can be changed. Every command handles the whole state, so it must not grow with the log.
KEPT = 40
# For one character, of each kind. The kinds are counted apart, or a refusal would betray a secret roll.
MOST_HIDDEN = 200


class Dismissed(Event):
    key = "chassis.dismissed.1"

    roll: str
    name: str

    def words(self) -> Words:
        return _(
            "{name}'s roll {roll} is set aside unrevealed, with no effect. The GM's log keeps it.",
            name=self.name,
            roll=self.roll,
        )


def keep(play: Play, roll: Roll) -> Roll:
    alike = [
        each for each in play.state.all(Roll) if (each.character, each.sight) == (roll.character, roll.sight)
    ]
    if roll.sight != "open" and len(alike) >= MOST_HIDDEN:
        raise Impossible(
            _(
                "{name} has {most} such rolls waiting. The GM must reveal some, or set them aside.",
                name=name_of(play.state, roll.character),
                most=MOST_HIDDEN,
            )
        )
    return play.put(roll.edit(id=play.new_id("r", roll.known_to)))


def make_room(play: Play) -> None:
    """Only settled rolls go: none that is hidden, a character's last, or part of a bargain that waits."""
    settled = [each for each in play.state.all(Roll) if each.sight == "open"]
    last = {each.character: each for each in settled}
    bargained = {each.terms.get("roll") for each in play.state.all(Bargain)}
    for old in settled[:-KEPT]:
        if old is not last[old.character] and old.id not in bargained:
            play.remove(old)


def _choices(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    rolls = [roll for roll in reversed(state.all(Roll)) if viewer.controls(roll.character)]
    return [(roll.id, roll.words(state)) for roll in rolls]


def _latest(state: State, character: str) -> list[tuple[str, Words]]:
    rolls = [roll for roll in reversed(state.all(Roll)) if roll.character == character]
    return [(roll.id, roll.words(state)) for roll in rolls[:8]]


WhichRoll = Annotated[
    str | None,
    Ask(
        _("Which roll"),
        _("The id of an older roll, such as r12; else the last."),
        choices=_choices,
        for_character=_latest,
        typing_help=True,
        rare=True,
    ),
]


def find_roll(play: Play, sheet: Sheet, id: str | None) -> Roll:
    rolls = [roll for roll in play.state.all(Roll) if roll.character == sheet.id and play.knows(roll)]
    if not rolls:
        raise Impossible(_("{name} has no recent roll. Make a check first.", name=sheet.name))
    found = next((roll for roll in rolls if roll.id == id), None) if id else rolls[-1]
    if found is None:
        ids = joined(roll.id for roll in rolls[-10:])
        raise Impossible(
            _(
                "{name} has no recent roll “{id}”. Choose from: {ids}.",
                name=sheet.name,
                id=(id or "")[:60],
                ids=ids,
            )
        )
    if found is not rolls[-1]:
        play.gm_only(_("Only the GM can change a roll once another has followed it."))
    return found


def open_roll(play: Play, sheet: Sheet, id: str | None) -> Roll:
    """A roll that points can be spent on. Paying for a hidden one would show how it had gone."""
    roll = in_the_open(find_roll(play, sheet, id))
    play.rule(
        play.actor.gm or roll.scene == play.state.one(Clock).scene,
        _("That roll's scene is over, so only the GM can change it."),
    )
    return roll


def in_the_open(roll: Roll) -> Roll:
    if roll.sight != "open":
        raise Impossible(_("That roll is not in the open. The GM must reveal it first."))
    return roll


class OnHiddenRoll(Command):
    """Something that the GM does about the latest covered roll, or another hidden one."""

    character: Annotated[str | None, Ask(_("Character"), positional=True, choices=any_character)] = None
    roll: WhichRoll = None

    def named(self, play: Play) -> list[Roll]:
        whose = self.character and play.character(Sheet, self.character).id
        rolls = [play.state.get(Roll, self.roll)] if self.roll else play.state.all(Roll)
        return [
            roll for roll in rolls if roll and roll.sight != "open" and whose in (None, "", roll.character)
        ]

    def found(self, play: Play) -> Roll:
        hidden = self.named(play)
        # A private or secret roll is meant only when it, or its character, is named.
        rolls = [roll for roll in hidden if roll.sight == "covered"]
        rolls = rolls or (hidden if self.character or self.roll else [])
        if not rolls:
            raise Impossible(_("There is no such covered roll."))
        # Hundreds may be waiting, and the GM's page tries the buttons of each.
        play.accept()
        return rolls[-1]


class Dismiss(OnHiddenRoll):
    word = "dismiss"
    title = _("Set a hidden roll aside")
    summary = _("Take a covered or other hidden roll off the screen, unrevealed and with no effect.")
    gm_only = True

    all: Annotated[bool, Ask(_("Every hidden roll, or every one of that character's"), rare=True)] = False

    def decide(self, play: Play) -> None:
        for roll in (self.all and self.named(play)) or [self.found(play)]:
            play.remove(roll)
            play.tell(Dismissed(roll=roll.id, name=name_of(play.state, roll.character)), roll.known_to)

"""Putting on the card what a player chose, where the roll itself would not say."""

from collections.abc import Collection, Mapping, Sequence

from tablewright.games.survival.book.gear import POWER_COSTS
from tablewright.games.survival.book.task_list import AMOUNTS, MATERIAL_NAMES
from tablewright.games.survival.book.titles import MODES, PACES
from tablewright.games.survival.book.vocabulary import RANGES, term
from tablewright.games.survival.rolls.tracks import track_for
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor, each_called
from tablewright.kernel.audience import EVERYONE, only
from tablewright.kernel.command import Command
from tablewright.kernel.event import Event
from tablewright.kernel.fields import fields_of
from tablewright.kernel.play import Play
from tablewright.phrase import Phrase, Words, _, joined

# By the name of a command's field. A switch has no values.
Choices = dict[str, tuple[str, ...]]

_LABELS: Mapping[str, Phrase] = {
    "against": _("Against"),
    "amount": _("Amount"),
    "around": _("Also move around the zone"),
    "backstab": _("Backstab"),
    "behind": _("Stays behind"),
    "called_shot": _("Called shot"),
    "complex": _("Complex: 10 hours, not 1"),
    "cost": _("Cost"),
    "days": _("Days"),
    "difficulty": _("Difficulty"),
    "forced": _("Forced march, with no stop for the night"),
    "hindrances": _("Other hindrances"),
    "hours": _("Hours"),
    "item": _("Item"),
    "level": _("Level used"),
    "location": _("Wound location"),
    "maintain": _("Keep it up by concentrating"),
    "material": _("Structure"),
    "meanwhile": _("Alongside other work"),
    "mode": _("Firing mode"),
    "non_lethal": _("Non-lethal"),
    "off_hand": _("Off-hand"),
    "pace": _("Pace"),
    "past": _("Moving through"),
    "patient": _("Patient"),
    "price": _("Normal price"),
    "quick": _("Reload with two Quick Actions"),
    "range": _("Range"),
    "sell": _("Selling, not buying"),
    "skill": _("Skill"),
    "teacher": _("Taught by"),
    "their_skill": _("Opponent's skill"),
    "tool": _("Tool"),
    "track": _("Extended test"),
    "unarmed": _("Unarmed"),
    "weapon": _("Weapon"),
    "zone": _("Zone"),
    **{f"amount {task}": label for task, (label, _usual) in AMOUNTS.items()},
}
_VALUES: Mapping[str, Mapping[str, Words]] = {
    "cost": POWER_COSTS,
    "material": MATERIAL_NAMES,
    "mode": MODES,
    "pace": PACES,
    "range": RANGES,
}


def choices_in(play: Play, command: Command, evident: Collection[str] = ()) -> Choices:
    """The options that a player gave. The GM needs no telling of the GM's own."""
    choices: Choices = {}
    for field in () if play.actor.gm else fields_of(type(command)):
        name, value = field.name, getattr(command, field.name)
        if name not in _LABELS or name in evident or field.required or value in (field.default, ""):
            continue
        if field.shape == "many":
            choices[name] = tuple(who.name for who in each_called(play, value))
        elif name in ("teacher", "patient"):
            choices[name] = (play.character(Survivor, value).name,)
        elif name == "track":
            choices[name] = (track_for(play, value).name,)
        else:
            choices[name] = () if value is True else (str(value),)
    return choices


def in_words(choices: Choices) -> Words:
    def said(name: str, values: tuple[str, ...]) -> Words:
        scope = joined(_VALUES.get(name, {}).get(value) or term(value) for value in values)
        return _("{what} ({scope})", what=_LABELS[name], scope=scope) if values else _LABELS[name]

    return _("Chosen: {choices}.", choices=joined((said(*each) for each in choices.items()), "; "))


class Declared(Event):
    key = "survival.chosen.1"

    choices: Choices

    def words(self) -> Words:
        return in_words(self.choices)


def declare(play: Play, who: Survivor, choices: Choices, trials: Sequence[Trial] = ()) -> None:
    """Told to those who see the roll, unless that would open an NPC's sheet to them."""
    audience = trials[0].audience if trials else EVERYONE
    if trials and trials[0].target and len(choices.get("against", ())) == 1:
        # The roll names a lone opponent.
        choices = {name: values for name, values in choices.items() if name != "against"}
    if choices:
        play.tell(Declared(choices=choices), only(who.id) if who.npc and audience.everyone else audience)

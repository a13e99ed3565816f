"""What a table has chosen: its base roll, its optional rules and its questions."""

from typing import Literal, Self

from pydantic import Field

from tablewright.dice.text.reading import conditions_reading
from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.record import Panel, Record
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined

OPTIONAL_RULES: dict[str, Words] = {
    "skirmish": _("Skirmish"),
    "multipoints": _("Multipoints"),
    "leveling": _("Leveling"),
    "stressing": _("Stressing"),
    "idealizing": _("Idealizing"),
    "individualizing": _("Individualizing"),
    "labeling": _("Labeling"),
    "grouping": _("Grouping"),
    "conditioning": _("Conditioning"),
    "valorizing": _("Valorizing"),
    "qualifying": _("Qualifying and disqualifying"),
    "overexerting": _("Overexerting"),
    "covering": _("Covering"),
    "intervening": _("Intervening"),
    "neutraling": _("Neutraling"),
    "undamaging": _("Undamaging"),
    "waiting": _("Waiting"),
    "agonizing": _("Agonizing"),
    "assisting": _("Assisting"),
    "risking": _("Risking and securing"),
    "transferring": _("Transferring"),
    "afflicting": _("Afflicting"),
    "graduating": _("Graduating"),
    "sacrificing": _("Sacrificing"),
    "supporting": _("Supporting"),
    "deferring": _("Deferring"),
}

PRESETS = {
    "simple": ("skirmish", "stressing", "labeling", "qualifying", "overexerting", "covering", "intervening"),
    "full": tuple(OPTIONAL_RULES),
}

# The tenth question is the name, which cannot be left blank.
QUESTIONS: dict[str, Words] = {
    "frame": _("Frame: what world do they live in?"),
    "archetype": _("Archetype: what kind of person or creature are they?"),
    "quote": _("Quote: what motto sums them up?"),
    "appearance": _("Appearance: what do others see?"),
    "attitude": _("Attitude: how do they behave?"),
    "past": _("Past: what has marked them most?"),
    "future": _("Future: what are they after?"),
    "ability": _("Abilities: what works in their favour? Up to 4."),
    "disability": _("Disabilities: what works against them? Up to 2."),
}

Extreme = Literal["x1.5", "+1D"]
Recovery = Literal["never", "scene", "session", "season"]

RECOVERIES: dict[str, Words] = {
    "never": _("When the GM says"),
    "scene": _("At the end of each scene"),
    "session": _("At the end of each game session"),
    "season": _("At the end of each season"),
}


class Settings(Record):
    kind = "settings"

    base: str
    critical: str | None = None
    fumble: str | None = None
    hyperbole: str | None = None
    # The GM's own average, in place of the base roll's.
    average: int | None = None
    # What a quality is worth until the GM gives it a value.
    step: int = 1
    extreme: Extreme = "x1.5"
    recovery: Recovery = "never"
    rules: tuple[str, ...] = PRESETS["full"]
    frame: str = ""
    # Questions that the GM has added or reworded, by key, and the keys of those dropped.
    reworded: dict[str, str] = Field(default_factory=dict)
    dropped: tuple[str, ...] = ()

    @property
    def questions(self) -> dict[str, Words]:
        """What a sheet asks at this table, by key."""
        return {key: text for key, text in {**QUESTIONS, **self.reworded}.items() if key not in self.dropped}

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        return self

    def panel(self, state: State) -> Panel:
        # The base roll is read from this record, so it cannot be imported before it.
        from tablewright.games.chassis.book.base import base_of

        conditions = conditions_reading(base_of(state).plain.plan)
        off = [name for key, name in OPTIONAL_RULES.items() if key not in self.rules]
        rows: tuple[tuple[Words, Words | None], ...] = (
            (_("Frame"), self.frame),
            (_("Base roll"), self.base),
            (_("Average"), None if self.average is None else str(self.average)),
            (_("Critical"), conditions.get("critical", self.critical)),
            (_("Fumble"), conditions.get("fumble", self.fumble)),
            (_("Hyperbole"), conditions.get("hyperbole", self.hyperbole)),
            (_("Extreme degree"), self.extreme),
            (_("Damage heals"), RECOVERIES[self.recovery]),
            (_("Optional rules off"), joined(off) if off else None),
        )
        return Panel(_("Table"), tuple((name, value) for name, value in rows if value))


def step_of(state: State) -> int:
    return state.one(Settings).step


def stride_of(state: State) -> int:
    """The fewest points worth a tap: on large dice, single ones hardly matter."""
    step = step_of(state)
    return step if step > 2 else 1


def in_use(state: State, rule: str) -> bool:
    return rule in state.one(Settings).rules


def needs(play: Play, rule: str) -> None:
    play.rule(
        in_use(play.state, rule),
        _(
            "{name} is switched off at this table. The GM can switch it on in the settings.",
            name=OPTIONAL_RULES[rule],
        ),
    )

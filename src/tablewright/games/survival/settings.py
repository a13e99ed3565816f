"""A table's own answers to the rulings."""

from typing import Annotated, Self

from pydantic import Field

from tablewright.games.survival.rulings import OPTIONS, RULINGS, SOURCES
from tablewright.games.survival.terms import MASTERY, named, term
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.record import Panel, Record
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable

_MOST = 99
# The rulings that a table meets first.
_HEADLINES = ("advantage", "npc-attacks", "dying")
_SAME_SKILL = {"sleight of hands": "Sleight of Hand", "mastery": MASTERY}


class Settings(Record):
    kind = "settings"

    changed: dict[str, int | str] = Field(default_factory=dict)

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        return self

    def value(self, key: str) -> int | str | None:
        return self.changed.get(key, RULINGS[key].default)

    def described(self, key: str) -> Words:
        """A ruling, its value here, and where that comes from."""
        ruling = RULINGS[key]
        source = _("this table's choice") if key in self.changed else SOURCES[ruling.source]
        if ruling.default is None:
            return _("{text} ({source})", text=ruling.text, source=source)
        return _("{text} Now: {value} ({source})", text=ruling.text, value=self.value(key), source=source)

    def panel(self, state: State) -> Panel:
        keys = dict.fromkeys((*_HEADLINES, *self.changed))
        return Panel(_("House rules"), tuple((key, self.described(key)) for key in keys))


def chosen(state: State, key: str) -> str:
    return str(state.one(Settings).value(key))


def number(state: State, key: str) -> int:
    return int(chosen(state, key))


def listed(state: State, key: str) -> list[str]:
    return _split(chosen(state, key))


def _split(text: str) -> list[str]:
    return list(filter(None, (" ".join(part.split()) for part in text.split(","))))


def skills(state: State, viewer: Viewer | None = None) -> list[tuple[str, Words]]:
    return [(skill, term(skill)) for skill in listed(state, "skills")]


def read_skill(state: State, typed: str) -> str:
    unknown = _(
        "This table has no skill called “{name}”; the GM can add it to the skills setting.", name=typed[:60]
    )
    return named(_SAME_SKILL.get(folded(typed), typed), dict(skills(state)), unknown)


class SettingChanged(Event):
    key = "survival.setting-changed.1"

    setting: str
    value: int | str

    def words(self) -> Words:
        ruling = RULINGS[self.setting]
        return _(
            "House rule: {text} Now: {value}. Default: {default} ({source}).",
            text=ruling.text,
            value=OPTIONS[str(self.value)] if ruling.options else self.value,
            default=OPTIONS[str(ruling.default)] if ruling.options else ruling.default,
            source=SOURCES[ruling.source],
        )


_SETTINGS = {
    key: _("{text} ({source})", text=ruling.text, source=SOURCES[ruling.source])
    for key, ruling in RULINGS.items()
    if ruling.default is not None
}


class Setting(Command):
    word = "setting"
    title = _("Change a house rule")
    summary = _("Change what the table does where the screen is silent. With no value, restore the default.")
    gm_only = True

    setting: Annotated[str, Ask(_("Setting"), positional=True, choices=fixed(_SETTINGS))]
    value: Annotated[str | None, Ask(_("Value"), positional=True)] = None
    add: Annotated[bool, Ask(_("Add to the list"), _("Add the value to a list, such as the skills."))] = False

    def decide(self, play: Play) -> None:
        unknown = _("There is no setting called “{name}”.", name=self.setting[:60])
        key = named(self.setting, {key: key for key in _SETTINGS}, unknown)
        settings, default = play.state.one(Settings), RULINGS[key].default
        value = self._read(play.state, key, self.value) if self.value else default
        changed = {**settings.changed, key: value}
        settings = play.edit(settings, changed={k: v for k, v in changed.items() if v != RULINGS[k].default})
        places = [
            folded(place)
            for slots in ("normal-slots", "critical-slots")
            for place in listed(play.state, slots)
        ]
        if len(set(places)) < len(places):
            raise Impossible(_("Each wound slot needs a name of its own."))
        play.tell(SettingChanged.model_validate({"setting": key, "value": value}), EVERYONE)

    def _read(self, state: State, key: str, typed: str) -> int | str:
        ruling = RULINGS[key]
        if ruling.options:
            unknown = _("{setting} cannot be “{value}”.", setting=key, value=typed[:60])
            return named(typed, {option: option for option in ruling.options}, unknown)
        if isinstance(ruling.default, int):
            if typed not in map(str, range(ruling.least, _MOST + 1)):
                raise Unreadable(
                    _(
                        "{setting} takes a number from {least} to {most}.",
                        setting=key,
                        least=ruling.least,
                        most=_MOST,
                    )
                )
            return int(typed)
        items = (listed(state, key) if self.add else []) + _split(typed)
        if not 0 < len(items) <= _MOST:
            raise Unreadable(_("{setting} takes 1 to {most} items, with commas.", setting=key, most=_MOST))
        return str(joined(items))

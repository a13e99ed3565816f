"""Fields that several commands share, and the choices that a form offers for them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.survival.book.vocabulary import LADDER, RANGES, belonging, term
from tablewright.games.survival.state.reach import zones_near
from tablewright.games.survival.state.settings import skills
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Choices, any_character, fixed
from tablewright.kernel.state import State
from tablewright.phrase import Words, _

DIFFICULTIES: Mapping[str, Words] = {
    str(n): _("{name} ({n})", name=label, n=n) for n, label in LADDER.values()
}


def one_of(names: Iterable[str]) -> Choices:
    return fixed({name: term(name) for name in names})


def zones(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    """A player is offered those where one of their own characters is."""
    own = [] if viewer.gm else [who for who in state.all(Survivor) if viewer.controls(who.id)]
    near = (zone for who in own for zone in zones_near(state, who)) if own else state.one(Place).zones
    return [(zone, zone) for zone in dict.fromkeys(near)]


def zones_hidden_too(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    hidden = state.one(Place).hidden_zones
    return [*zones(state, viewer), *((zone, _("{zone} (hidden)", zone=zone)) for zone in hidden)]


def _own(field: Literal["items", "powers"]) -> Choices:
    return lambda state, viewer: {
        name: belonging(name)
        for owner in state.all(Survivor)
        if viewer.controls(owner.id)
        for name in getattr(owner, field)
    }.items()


own_items, own_powers = _own("items"), _own("powers")

Amount = Annotated[int | None, Field(ge=0)]
Zone = Annotated[str | None, Ask(_("Zone"), choices=zones)]
AnyZone = Annotated[str | None, Ask(_("Zone"), choices=zones_hidden_too)]
Near = Annotated[
    str | None,
    Ask(
        _("Near"),
        _("Once a journey has parted the party, one of those who are there."),
        choices=any_character,
        rare=True,
    ),
]
Skill = Annotated[str | None, Ask(_("Skill"), choices=skills)]
TheirSkill = Annotated[str | None, Ask(_("Opponent's skill"), choices=skills, rare=True)]
Difficulty = Annotated[
    str | None,
    Ask(
        _("Difficulty"),
        _("A number, or a name from very-easy to very-hard."),
        choices=fixed(DIFFICULTIES),
        free=True,
    ),
]
Against = Annotated[
    tuple[str, ...], Ask(_("Against"), _("An opponent. Several are averaged."), choices=any_character)
]
Tool = Annotated[str | None, Ask(_("Tool"), _("An item whose quality counts."), choices=own_items, rare=True)]
Range = Annotated[
    Literal["close", "short", "long", "beyond"] | None,
    Ask(_("Range"), _("When the zones do not tell."), choices=fixed(RANGES), rare=True),
]

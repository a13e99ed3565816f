"""Foes: named or made as a competition starts, and cleared away long after they have fallen."""

from collections.abc import Collection, Sequence
from typing import Annotated

from tablewright.games.chassis.book.amounts import refuse_two_readings
from tablewright.games.chassis.book.settings import base_of
from tablewright.games.chassis.checks.terms import Request
from tablewright.games.chassis.sheets.adjusting import Fitting, fit
from tablewright.games.chassis.sheets.fates import Fated, remove_character
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.pools import shift
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, fixed
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play, character_called
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Unreadable

# Every command and page handles every sheet, so they must not pile up fight after fight.
MOST_FALLEN = 40

_SIZES = {
    "minion": _("Minion: half the points"),
    "standard": _("Standard"),
    "x2": _("Boss: twice the points"),
    "x3": _("Boss: three times the points"),
}


def _npcs_first(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    sheets = sorted(state.all(Sheet), key=lambda each: not each.npc)
    return [(each.id, each.name) for each in sheets if not each.fate]


Foes = Annotated[
    tuple[str, ...],
    Ask(
        _("Foe"),
        _("A new name makes an NPC. Add =36 or =minion for their points."),
        choices=_npcs_first,
        free=True,
    ),
]
Size = Annotated[str | None, Ask(_("Each foe's points"), choices=fixed(_SIZES), free=True)]


def _points(state: State, typed: str) -> int:
    refuse_two_readings(typed)
    base = base_of(state)
    sizes = {"minion": base.cost(2), "standard": base.cost(1), "x2": 2 * base.cost(1), "x3": 3 * base.cost(1)}
    size = {"boss": "x2", "half": "minion"}.get(folded(typed), folded(typed))
    if size in sizes:
        return sizes[size]
    if not (size.isdecimal() and len(size) < 10 and int(size)) or typed.strip().startswith("-"):
        raise Unreadable(
            _("“{size}” is no size. Give a number of points, minion, x2 or x3.", size=typed[:60])
        )
    return int(size)


def _foe_called(play: Play, name: str, elsewhere: Collection[str]) -> Sheet:
    """Part of a name does not reach those `elsewhere`: beside a Goblin King, Goblin is somebody new."""
    wanted = folded(name)
    like = [
        each
        for each in play.state.all(Sheet)
        if name == each.id
        or wanted == folded(each.name)
        or (each.id not in elsewhere and f" {wanted} " in f" {folded(each.name)} ")
    ]
    if like:
        return character_called(name, like)
    if "," in name or "=" in name:
        raise Unreadable(
            _(
                "“{name}” could be one foe or several. Give each foe on its own, or for one,"
                " add an NPC with that name first.",
                name=name[:60],
            )
        )
    return play.put(Sheet(name=play.free_name(name), id=play.new_character_id(name), npc=True))


def foes_called(
    play: Play, typed: Sequence[str], size: str | None = None, present: Sequence[str] = (), **gear: Fitting
) -> list[Sheet]:
    """Each is NAME or NAME=SIZE. A name that nobody has makes a new NPC."""
    foes: dict[str, Sheet] = {}
    fallen = [each.id for each in fallen_walk_ons(play.state)]
    for each in typed:
        name, points = each.rsplit("=", 1) if "=" in each else (each, size)
        foe = _foe_called(play, name, {*present, *fallen, *foes})
        fit(play, foe, **gear, **({"hp": _points(play.state, points)} if points else {}))
        foes[foe.id] = foe
    return list(foes.values())


def fallen_walk_ons(state: State) -> list[Sheet]:
    """NPCs with nothing written on their sheets, whom everyone can see to be down."""
    return [
        each
        for each in state.all(Sheet)
        if each.npc and not (each.qualities or each.seat or each.hidden)
        if each.fate or (not each.hp_hidden and each.damage >= (each.hit_points(state) or 0))
    ]


def bring_back(play: Play, walk_on: Sheet) -> None:
    """This week's Wolf is not the one that fell last week."""
    shift(play, walk_on, "damage", -walk_on.damage)
    if walk_on.fate:
        play.edit(walk_on, fate=None)
        play.tell(Fated(name=walk_on.name, fate="standing"), EVERYONE)


def clear_the_fallen(play: Play) -> None:
    """Only those whose fate the GM has given, and whom nothing waits on."""
    state = play.state
    engaged: set[str | None] = {id for contest in state.all(Contest) for id in contest.foes}
    engaged |= {roll.stake.target for roll in state.all(Roll) if roll.sight != "open"}
    engaged |= {request.terms.stake.target for request in state.all(Request)}
    for walk_on in [each for each in fallen_walk_ons(state) if each.fate][:-MOST_FALLEN]:
        if walk_on.id not in engaged:
            remove_character(play, walk_on)

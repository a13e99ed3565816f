"""What bears on a roll without being asked for: labels, waiting modifications, and the foe."""

from tablewright.games.chassis.book.modifiers import Factor, opposite
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.degree import HELPFUL, Stake
from tablewright.games.chassis.state.labels import Label
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.state import State


def _usual_foe(state: State, contest: Contest, sheet: Sheet) -> Sheet | None:
    """The foe last faced if they still stand, or else the first who does."""
    foes = {foe.id: foe for foe in contest.standing(state, contest.opponents(sheet.id))}
    for roll in reversed(state.all(Roll)):
        if roll.sight == "open" and roll.character == sheet.id and roll.stake.target in foes:
            return foes[roll.stake.target]
    return next(iter(foes.values()), None)


def scores(contest: Contest, stake: Stake) -> bool:
    """Healing a friend takes a turn of a fight, and hurts nobody."""
    return contest.style == "track" or stake.effect in (None, "damage")


def aimed(state: State, sheet: Sheet, stake: Stake, contest: Contest | None) -> Stake:
    """The stake, with the target, effect and weapon that go without saying."""
    style = contest.style if contest else "track"
    target = state.get(Sheet, stake.target)
    if target is None or target.hidden:
        target = _usual_foe(state, contest, sheet) if contest else None
    effect = stake.effect if style == "track" else "damage" if style == "combat" else None
    weapon = stake.weapon or (sheet.weapon if effect == "damage" or style == "skirmish" else None)
    return stake.edit(target=target.id if target else None, effect=effect, weapon=weapon)


def faced(state: State, sheet: Sheet, stake: Stake, contest: Contest | None) -> Sheet | None:
    """The target, if it is an opponent who does not roll."""
    target = state.get(Sheet, stake.target)
    if target is None or target.id == sheet.id or stake.effect in HELPFUL:
        return None
    return target if target.npc else None


def _gives_modifiers(state: State, foe: Sheet) -> bool:
    """In a scene with a level, its stress has already paid for the NPCs."""
    return not (foe.npc and state.one(Clock).level)


def standing_factors(state: State, sheet: Sheet, foe: Sheet | None) -> list[Factor]:
    factors = []
    for label in state.all(Label):
        if label.mod and label.binds(state, sheet.id):
            factors.append(Factor(source="label", name=label.text, mod=label.mod))
        elif foe and label.character == foe.id and _gives_modifiers(state, foe):
            mod = opposite(label.mod or "")
            factors += [Factor(source="foe", name=f"{foe.name}: {label.text}", mod=mod)] if mod else []
    return factors


def waiting_on_foe(state: State, foe: Sheet | None) -> list[tuple[Reserve, Factor]]:
    """NPCs do not roll, so a modification on one falls, reversed, on whoever faces it next."""
    if foe is None or not _gives_modifiers(state, foe):
        return []
    return [
        (reserve, Factor(source="foe", name=foe.name, mod=mod))
        for reserve in reserves_of(state, foe.id)
        if reserve.waits and (mod := opposite(reserve.mod or ""))
    ]

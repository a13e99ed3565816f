"""What bears on a roll without being asked for: labels, waiting modifications, and the foe."""

from tablewright.games.chassis.book.base import Mods
from tablewright.games.chassis.book.modifiers import Factor, opposite
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.labels import Label, labels_of
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.state import State


def _gives_modifiers(state: State, foe: Sheet) -> bool:
    """In a scene with a level, its stress has already paid for the NPCs."""
    return not (foe.npc and state.one(Clock).level)


def standing_factors(state: State, sheet: Sheet, foe: Sheet | None) -> list[Factor]:
    factors = []
    labels = [label for id in {None, sheet.id, foe.id if foe else None} for label in labels_of(state, id)]
    for label in sorted(labels, key=lambda label: state.places[label.id]):
        if label.mod and label.binds(state, sheet.id):
            factors.append(Factor(source="label", name=label.text, mod=label.mod))
        elif foe and label.character == foe.id and _gives_modifiers(state, foe):
            mod = opposite(label.mod or "")
            factors += [Factor(source="foe", name=f"{foe.name}: {label.text}", mod=mod)] if mod else []
    return factors


def from_foe(state: State, sheet: Sheet, foe: Sheet | None) -> tuple[Factor, ...]:
    """What the labels of an opponent who does not roll give to whoever faces them."""
    factors = standing_factors(state, sheet, foe) if foe and foe.npc else ()
    return tuple(each for each in factors if each.source == "foe")


def given_by(state: State, foe: Sheet) -> Mods:
    """The same as bare modifiers, which do not depend on who faces them."""
    labels = labels_of(state, foe.id) if foe.npc else ()
    mods = tuple(filter(None, (opposite(label.mod or "") for label in labels)))
    return mods if mods and _gives_modifiers(state, foe) else ()


def from_other_foes(
    state: State, sheet: Sheet, contest: Contest | None, target: str | None
) -> dict[str, tuple[Factor, ...]]:
    labeled = {label.character for label in state.all(Label) if label.mod} - {target}
    if not (contest and labeled):
        return {}
    foes = contest.each_standing(state, filter(labeled.__contains__, contest.opponents(sheet.id)))
    return {foe.id: found for foe in foes if (found := from_foe(state, sheet, foe))}


def waiting_on_foe(state: State, foe: Sheet | None) -> list[tuple[Reserve, Factor]]:
    """NPCs do not roll, so a modification on one falls, reversed, on whoever faces it next."""
    if foe is None or not _gives_modifiers(state, foe):
        return []
    return [
        (reserve, Factor(source="foe", name=foe.name, mod=mod))
        for reserve in reserves_of(state, foe.id)
        if reserve.waits and (mod := opposite(reserve.mod or ""))
    ]

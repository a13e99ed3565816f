"""What a covered roll costs beyond what the table saw. Paying it before the reveal would tell."""

from collections import Counter
from collections.abc import Iterable

from tablewright.games.chassis.book.benefits import Benefit
from tablewright.games.chassis.state.pools import OTHER_POOL, Pool, price, shift, spend
from tablewright.games.chassis.state.reserves import Reserve, Reserved
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import GM_ONLY
from tablewright.kernel.event import Event
from tablewright.kernel.model import Model
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


class Debt(Model):
    character: str
    pool: Pool
    # Below zero, the character is to gain them.
    points: int


class Owed(Model):
    debts: tuple[Debt, ...] = ()
    reserves: tuple[str, ...] = ()
    # Those that were used in the open, on a roll that had no use for them.
    returned: tuple[Reserve, ...] = ()
    season: bool = False


class Owing(Event):
    key = "chassis.owing.1"

    name: str
    pool: Pool
    points: int

    def words(self) -> Words:
        values = {"name": self.name, "points": price(self.pool, abs(self.points))}
        if self.points > 0:
            return _("{name} pays {points} on the reveal.", **values)
        return _("{name} gains {points} on the reveal.", **values)


def tell_debts(play: Play, owed: Owed) -> None:
    for debt in owed.debts:
        play.tell(
            Owing(name=name_of(play.state, debt.character), pool=debt.pool, points=debt.points), GM_ONLY
        )


def spent_between(before: State, after: State) -> Owed:
    debts = [
        Debt(character=sheet.id, pool=pool, points=points)
        for sheet in before.all(Sheet)
        for pool in OTHER_POOL
        if (points := getattr(sheet, pool) - getattr(after.records[sheet.id], pool))
    ]
    gone = [reserve.id for reserve in before.all(Reserve) if reserve.id not in after.records]
    return Owed(debts=tuple(debts), reserves=tuple(gone))


def still_owed(cost: Owed, paid: Owed, before: State) -> Owed:
    """`before` is the state in which the reserves that were paid are still held."""
    unused = set(paid.reserves) - set(cost.reserves)
    return Owed(
        debts=_netted((*cost.debts, *(debt.edit(points=-debt.points) for debt in paid.debts))),
        reserves=tuple(id for id in cost.reserves if id not in paid.reserves),
        returned=tuple(reserve for reserve in before.all(Reserve) if reserve.id in unused),
    )


def promised(owed: Iterable[Owed]) -> Owed:
    """All that these will take, which a new covered roll cannot also count on."""
    owed = list(owed)
    return Owed(
        debts=tuple(debt for each in owed for debt in _netted(each.debts) if debt.points > 0),
        reserves=tuple(id for each in owed for id in each.reserves),
    )


def _netted(debts: Iterable[Debt]) -> tuple[Debt, ...]:
    net = Counter[tuple[str, Pool]]()
    for debt in debts:
        net[debt.character, debt.pool] += debt.points
    return tuple(Debt(character=id, pool=pool, points=n) for (id, pool), n in net.items() if n)


def pay(play: Play, owed: Owed) -> None:
    """Open play may have used some of it since, and then what is left is taken."""
    for debt in _netted(owed.debts):
        if sheet := play.state.get(Sheet, debt.character):
            spend(play, sheet, debt.pool, max(0, min(debt.points, getattr(sheet, debt.pool))))
            shift(play, sheet, debt.pool, max(0, -debt.points))
    for id in owed.reserves:
        if reserve := play.state.get(Reserve, id):
            play.remove(reserve)
    for reserve in owed.returned:
        if sheet := play.state.get(Sheet, reserve.character):
            play.put(reserve)
            benefit = Benefit(what=reserve.what, mod=reserve.mod)
            told = Reserved(name=sheet.name, benefit=benefit, waits=reserve.waits, gm_holds=reserve.gm_holds)
            play.tell(told, reserve.audience(play.state))

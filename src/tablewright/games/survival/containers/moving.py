"""Things passing from one holder to another. Whatever leaves one arrives in the other, and is told."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from tablewright.games.survival.book.stacks import put_in, stacks_of, take_out
from tablewright.games.survival.book.vocabulary import PURSE, belonging, named, term
from tablewright.games.survival.state.containers import Called, Keeper, called, contents_audience
from tablewright.games.survival.state.holding import Holder
from tablewright.games.survival.state.survivor import countable
from tablewright.kernel.event import Event
from tablewright.kernel.model import Model
from tablewright.kernel.play import Play
from tablewright.phrase import Phrase, Words, _, counted, joined
from tablewright.refusal import Impossible


class Lot(Model):
    """So many of one thing, with the rounds that are in them or beside them."""

    thing: str
    n: int
    rounds: int = 0

    def words(self) -> Words:
        name = term(self.thing) if self.thing in PURSE else belonging(self.thing)
        lot = joined((name, f"×{self.n}"), " ")
        if not self.rounds:
            return lot
        return counted("{lot} with {n} round", "{lot} with {n} rounds", self.rounds, lot=lot)


def in_words(lots: Iterable[Lot]) -> Words:
    return joined(lot.words() for lot in lots)


How = Literal["gives", "puts", "takes", "drops", "packed"]


class Passed(Event):
    key = "survival.passed.1"
    lines: ClassVar[Mapping[str, Phrase]] = {
        "gives": _("{source} gives {target} {things}."),
        "puts": _("{source} puts {things} into {target}."),
        "takes": _("{target} takes {things} from {source}."),
        "drops": _("What {source} had stays behind: {things}."),
        "packed": _("All that was in {source} is packed into {target}: {things}."),
    }

    how: How
    source: Called
    target: Called
    lots: tuple[Lot, ...]

    def words(self) -> Words:
        values = {"source": self.source.words(), "target": self.target.words(), "things": in_words(self.lots)}
        return Phrase(self.lines[self.how].template, {**values})


def held(holder: Holder) -> dict[str, int]:
    """How many there are of each thing. Rounds can outlast the last gun of their stack."""
    items = {name: item.count for name, item in holder.items.items() if item.count or item.rounds}
    return items | {name: n for name in PURSE if (n := getattr(holder, name))}


def lots_of(holder: Holder, amounts: Mapping[str, int] | None = None) -> tuple[Lot, ...]:
    """By default, all that it holds."""
    lots = []
    for name, n in (held(holder) if amounts is None else amounts).items():
        item = holder.items.get(name)
        lots.append(Lot(thing=name, n=n, rounds=item.loaded + item.spare if item and n == item.count else 0))
    return tuple(lots)


def thing_called(keeper: Keeper, typed: str) -> str:
    """A bare name also finds a numbered stack, such as Knife (2), when that is the only one left."""
    has = held(keeper)
    if typed not in has and (stacks := [name for name in stacks_of(keeper.items, typed) if name in has]):
        return stacks[0]
    unknown = _("{name} has no item called “{item}”.", name=called(keeper).title(), item=typed[:60])
    labels = {name: PURSE.get(name) or belonging(name) for name in (*has, *PURSE)}
    return named(typed, labels, unknown)


def must_have(keeper: Keeper, name: str, n: int) -> None:
    if (has := held(keeper).get(name)) is None or has < n:
        short = {"name": called(keeper).title(), "what": term(name), "n": max(1, n), "has": has or 0}
        raise Impossible(_("That takes {what} ×{n}, and {name} has {has}.", **short))


def shift(play: Play, source: Keeper, target: Keeper, amounts: Mapping[str, int]) -> None:
    """Both are given as the draft now has them."""
    left, got = dict(source.items), dict(target.items)
    for name, n in amounts.items():
        must_have(source, name, n)
        if name not in PURSE:
            left, item = take_out(left, name, n)
            got, stack = put_in(got, name, item.edit(dropped=False))
            countable(stack, got[stack].largest, item.largest)
    purse = {name: n for name, n in amounts.items() if name in PURSE}
    play.edit(source, items=left, **{name: getattr(source, name) - n for name, n in purse.items()})
    sums = {name: countable(name, getattr(target, name) + n) for name, n in purse.items()}
    play.edit(target, items=got, **sums)


def move(play: Play, how: How, source: Keeper, target: Keeper, amounts: Mapping[str, int]) -> None:
    shift(play, source, target, amounts)
    moved = Passed(how=how, source=called(source), target=called(target), lots=lots_of(source, amounts))
    play.tell(moved, contents_audience(source) | contents_audience(target))

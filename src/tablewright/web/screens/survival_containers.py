"""Bodies and containers as a Survival screen lists them, and what each offers to whoever opens it."""

from typing import NamedTuple

from tablewright.games.survival.book.vocabulary import PURSE, belonging
from tablewright.games.survival.containers.access import can_reach, is_far, is_shut, keeper_with, lying_about
from tablewright.games.survival.containers.moving import held
from tablewright.games.survival.containers.searching import SearchAsked
from tablewright.games.survival.containers.taking import is_found
from tablewright.games.survival.state.containers import STASH, Container, Keeper, called
from tablewright.games.survival.state.survivor import Survivor, players
from tablewright.kernel.fields import read_command
from tablewright.kernel.proposals import is_waiting
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Refusal
from tablewright.web.pages.page import Page


class Pile(NamedTuple):
    id: str
    title: Words
    note: Words
    hidden: bool
    near: bool


class Line(NamedTuple):
    thing: str
    label: Words
    details: Words
    n: int
    # How many one tap takes.
    usual: int


class Opened(NamedTuple):
    keeper: Keeper
    title: Words
    note: Words
    takers: list[Survivor]
    who: Survivor | None
    lines: list[Line]
    shut: bool
    # Why nothing can be taken now.
    bar: Words | None
    # A request to search it waits for the GM.
    asked: bool


def _takers(page: Page) -> list[Survivor]:
    own = players(page.state) if page.gm else [each for each in page.mine if isinstance(each, Survivor)]
    return sorted(own, key=lambda each: each.down)


def _note(keeper: Keeper) -> Words:
    if isinstance(keeper, Survivor):
        return keeper.zone or ""
    notes = list(filter(None, (keeper.whereabouts(), keeper.hidden and _("hidden"))))
    return joined(notes, " · ") if notes else ""


def _is_listed(page: Page, keeper: Keeper) -> bool:
    """What a player's characters have travelled away from leaves their phone, apart from the stash."""
    if keeper.id == STASH:
        return True
    if not page.gm and (own := _takers(page)) and all(is_far(page.state, who, keeper) for who in own):
        return False
    if isinstance(keeper, Container):
        return page.gm or bool(keeper.camp) or not keeper.left
    others = page.gm or any(who.id != keeper.id for who in _takers(page))
    return others and bool(held(keeper) or is_shut(keeper))


def _pile(page: Page, keeper: Keeper) -> Pile:
    near, n = any(can_reach(page.state, who, keeper) for who in _takers(page)), len(held(keeper))
    count = counted("{n} thing", "{n} things", n) if n else _("empty")
    put_down = isinstance(keeper, Container) and keeper.sort == "stash" and not keeper.carried
    notes = (
        _("not searched") if is_shut(keeper) else count,
        (put_down or keeper.hidden or not near) and _note(keeper),
    )
    return Pile(keeper.id, called(keeper).title(), joined(filter(None, notes), " · "), keeper.hidden, near)


def piles(page: Page) -> list[Pile]:
    listed = (_pile(page, each) for each in lying_about(page.state) if _is_listed(page, each))
    return sorted(listed, key=lambda pile: not pile.near)


def opened(page: Page, id: str | None, taker: str | None) -> Opened | None:
    if (keeper := keeper_with(page.state, id)) is None:
        return None
    takers = [each for each in _takers(page) if each.id != keeper.id]
    able = (each for each in takers if not each.down and can_reach(page.state, each, keeper))
    who = (
        next((each for each in takers if each.id == taker), None)
        or next(able, None)
        or next(iter(takers), None)
    )
    lines = [
        Line(
            name,
            PURSE.get(name) or belonging(name),
            keeper.items[name].described(name) if name in keeper.items else f"×{n}",
            n,
            n if is_found(keeper) else min(n, 1),
        )
        for name, n in held(keeper).items()
    ]
    bar = (
        _bar(page, {"character": who.id, "source": keeper.id, "item": lines[0].thing})
        if who and lines
        else None
    )
    asked = who is not None and is_waiting(page.state, SearchAsked(name=who.name, holder=called(keeper)))
    return Opened(
        keeper, called(keeper).title(), _note(keeper), takers, who, lines, is_shut(keeper), bar, asked
    )


def _bar(page: Page, args: dict[str, object]) -> Words | None:
    try:
        page.game.preview(page.state, read_command(page.game.command("take"), args), page.viewer)
    except Refusal as refusal:
        return refusal.words
    return None

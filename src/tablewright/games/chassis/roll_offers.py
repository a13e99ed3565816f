"""The options on a roll's card: only those that apply now, each with its cost."""

from collections.abc import Iterator

from tablewright.games.chassis.book.modifiers import risked_die
from tablewright.games.chassis.book.settings import Settings, stride_of
from tablewright.games.chassis.checks.judging import base_in, mods_of
from tablewright.games.chassis.checks.recent import Dismiss
from tablewright.games.chassis.checks.rejudging import (
    Amend,
    Flip,
    Overexert,
    Reroll,
    Reveal,
    Stress,
    held_reroll,
    shortfall,
)
from tablewright.games.chassis.faculties.agonizing import Agonize
from tablewright.games.chassis.faculties.trades import Defer, Graduate, Risk, Undamage, can_risk
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.pools import price
from tablewright.games.chassis.state.reserves import reserves_of
from tablewright.games.chassis.state.rolls import LOSSES, SPECIALS, WINS, Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Command, Offer
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


def roll_offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    rolls = [roll for roll in state.all(Roll) if viewer.controls(roll.character)]
    # A secret roll is passed over, so that the GM sees the same card as the player.
    last = {roll.character: roll.id for roll in rolls if roll.sight != "secret"}
    scene = state.one(Clock).scene
    for roll in rolls:
        sheet = state.get(Sheet, roll.character)
        if sheet is None or roll.grouped:
            continue
        card = _Card(state, viewer, sheet, roll)
        if viewer.gm and roll.sight != "open":
            yield card.offer(Reveal, _("Reveal"))
            yield card.offer(Dismiss, _("Set aside"))
        live = roll.sight == "open" and roll.scene == scene and not roll.built_on
        if live and last[sheet.id] == roll.id:
            yield from card.changes()
            yield from card.trades()
        if viewer.gm and not roll.automatic:
            yield card.offer(Amend, _("Amend"), "mod", "quality")


class _Card:
    def __init__(self, state: State, viewer: Viewer, sheet: Sheet, roll: Roll) -> None:
        self.state, self.gm, self.sheet, self.roll = state, viewer.gm, sheet, roll

    def offer(
        self, command: type[Command], label: Words, *asks: str, cost: Words | None = None, **args: object
    ) -> Offer:
        return Offer(
            command,
            label,
            {"character": self.sheet.id, "roll": self.roll.id, **args},
            asks,
            self.roll.id,
            cost,
        )

    def changes(self) -> Iterator[Offer]:
        """Ways to another outcome."""
        roll, rules = self.roll, self.state.one(Settings).rules
        if self.gm and roll.outcome in LOSSES and "stressing" in rules:
            yield self.offer(Stress, _("Succeed with stress"), cost=_("take {n} stress", n=-roll.degree))
        if roll.automatic or roll.outcome in SPECIALS or roll.stressed:
            return
        if base_in(roll).modified(mods_of(roll)).asks_sign:
            yield self.offer(Flip, _("Pick the other sign"))
        if roll.outcome not in WINS:
            yield from self._for_the_better(rules)
        if self.gm and roll.outcome not in LOSSES:
            yield from self._for_the_worse(rules)
        deferring = "deferring" in rules and not roll.rerolled and (not self.gm or self.sheet.seat is None)
        if deferring and not any(each.deferred for each in reserves_of(self.state, self.sheet.id)):
            yield self.offer(Defer, _("Keep for later, and throw again"))

    def _for_the_better(self, rules: tuple[str, ...]) -> Iterator[Offer]:
        roll, held = self.roll, self.sheet.emphasis
        quarter, points = base_in(roll).cost(4), shortfall(roll, stress=False)
        # The book leaves the price to the GM, so a player's card shows the dearer one.
        for rate in (2, 3) if self.gm else (3,):
            if "overexerting" in rules and held >= points * rate:
                yield self.offer(
                    Overexert,
                    _("Overexert ×{rate}", rate=rate),
                    cost=price("emphasis", points * rate),
                    rate=rate,
                )
        if not roll.rerolled and held >= quarter:
            yield self.offer(Reroll, _("Reroll"), cost=price("emphasis", quarter))
        if not roll.rerolled and held_reroll(reserves_of(self.state, self.sheet.id), by_gm=False):
            yield self.offer(Reroll, _("Reroll"), cost=_("a reserve"), pay="reserve")

    def _for_the_worse(self, rules: tuple[str, ...]) -> Iterator[Offer]:
        roll, held = self.roll, self.sheet.stress
        quarter, points = base_in(roll).cost(4), shortfall(roll, stress=True)
        for rate in (2, 3):
            if "overexerting" in rules and held >= points * rate:
                label = _("Make it fail ×{rate}", rate=rate)
                yield self.offer(
                    Overexert, label, cost=price("stress", points * rate), rate=rate, stress=True
                )
        if roll.rerolled:
            return
        if held >= quarter:
            yield self.offer(Reroll, _("Force a reroll"), cost=price("stress", quarter), pay="stress")
        if held_reroll(reserves_of(self.state, self.sheet.id), by_gm=True):
            yield self.offer(Reroll, _("Force a reroll"), cost=_("a reserve"), pay="handicap")
        if (foe := self.state.get(Sheet, roll.stake.target)) and foe.npc and foe.emphasis >= quarter:
            label = _("{name} forces a reroll", name=foe.name)
            yield self.offer(Reroll, label, cost=price("emphasis", quarter), pay="foe")

    def trades(self) -> Iterator[Offer]:
        """Other uses for its degree, where the degree counts for something."""
        roll, rules = self.roll, self.state.one(Settings).rules
        contest = self.state.get(Contest, roll.contest)
        measured = contest is not None and contest.style != "track"
        if roll.outcome in LOSSES and self.gm and "agonizing" in rules and contest and contest.foes:
            lost = self.sheet.damage if contest.style == "combat" else contest.lost.get(self.sheet.id, 0)
            what = "damage" if contest.style == "combat" else "points"
            label = (
                _("Offer a disability for damage") if what == "damage" else _("Offer a disability for points")
            )
            args = {"character": self.sheet.id, what: lost}
            if lost > 0:
                yield Offer(Agonize, label, args, ("disability", what), roll.id)
        if roll.outcome not in WINS or not (measured or roll.stake.effect):
            return
        if "undamaging" in rules and roll.degree and (roll.stake.effect == "damage" or measured):
            yield self.offer(Undamage, _("Trade degree for an event"), "event", "price")
        if "risking" in rules and can_risk(roll):
            cost = _("degree {n} becomes 1D{sides}", n=roll.degree, sides=risked_die(roll.degree))
            yield self.offer(Risk, _("Risk the degree"), cost=cost)
        bonus = min(stride_of(self.state), (roll.degree - 1) // 2)
        if "graduating" in rules and measured and bonus > 0:
            label = _("+{n} on the next roll", n=bonus)
            yield self.offer(Graduate, label, cost=_("{n} degree", n=2 * bonus), bonus=bonus)

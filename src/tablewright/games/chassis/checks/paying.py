"""What a check is made of: paying for it, and gathering its modifiers."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from tablewright.games.chassis.book.base import Fall, tidy_modifier
from tablewright.games.chassis.book.modifiers import EARNED, Factor, Source, risked, secured, told_apart
from tablewright.games.chassis.book.settings import GRADUATING, RISKING, base_of
from tablewright.games.chassis.checks.aiming import aimed, counts_in, faced, is_blow, vetted
from tablewright.games.chassis.checks.circumstances import from_other_foes, standing_factors, waiting_on_foe
from tablewright.games.chassis.checks.judging import mods_of
from tablewright.games.chassis.checks.terms import Points, Proposing, Terms
from tablewright.games.chassis.state.clock import Clock, round_of
from tablewright.games.chassis.state.contest import Contest, contest_of
from tablewright.games.chassis.state.degree import Stake
from tablewright.games.chassis.state.healing import past_healing
from tablewright.games.chassis.state.labels import labels_of
from tablewright.games.chassis.state.pools import Pool, shift, spend
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import OUTCOMES, WINS, Automatic, Chosen, Roll, Whose
from tablewright.games.chassis.state.sheet import Sheet, alive, name_of, player_characters
from tablewright.kernel.audience import Sight
from tablewright.kernel.command import Ask, Rolling, fixed
from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Refusal, Unreadable

Semi = Literal["success", "failure"]
Roller = Annotated[str, Ask(_("Character"), positional=True, choices=player_characters)]
Total = Annotated[int | None, Ask(_("Real dice, as a total"), _("Before any modifier."), rare=True)]
Dropped = Annotated[
    tuple[str, ...],
    Ask(_("Modifier to leave out"), _("By its name, or by its value."), gm=True, rare=True, typing_help=True),
]

# Each result that points can buy: its button, the pool that pays, and the share of the maximum that it costs.
BOUGHT: dict[str, tuple[Words, Pool, int]] = {
    "success": (_("Buy a success"), "emphasis", 2),
    "critical": (_("Buy a critical"), "emphasis", 1),
    "failure": (_("Force a failure"), "stress", 2),
    "fumble": (_("Force a fumble"), "stress", 1),
}
_SEMIS = {"success": _("Semi-success, with stress"), "failure": _("Semi-failure, with emphasis")}
_EARNED: dict[str, Source] = {source: source for source in EARNED}
_RESULTS: dict[str, Automatic] = {word: word for word in ("success", "critical", "failure", "fumble")}


def _without(factors: list[Factor], dropped: Iterable[str]) -> list[Factor]:
    rest = list(factors)
    for typed in dropped:
        unknown = _("That roll has no modifier “{name}”.", name=typed[:60])
        mod = typed
        with suppress(Refusal):
            mod = tidy_modifier(typed)
        same = [each for each in rest if typed in (each.key, each.full_key) or mod == each.mod]
        named = [(each.key, each) for each in rest if folded(each.key)]
        rest.remove(same[0] if same else pick(typed, named, unknown))
    return rest


def roller(play: Play, sheet: Sheet) -> Sheet:
    if sheet.companion_of:
        raise Impossible(
            _(
                "{name} is a companion, and does not roll. Roll for {owner}, with a quality of {name}'s.",
                name=sheet.name,
                owner=name_of(play.state, sheet.companion_of),
            )
        )
    if sheet.npc:
        raise Impossible(
            _(
                "{name} is an NPC, and NPCs never roll. Have a PC roll against them, or tiebreak.",
                name=sheet.name,
            )
        )
    return alive(play, sheet)


@dataclass(slots=True)
class Prepared:
    """A roll that is paid for and ready to be thrown."""

    roll: Roll
    fall: Fall
    season: bool = False
    # Under the GM's cover: the roll as the table knows it, and whose terms did not fit.
    shown: "Prepared | None" = None
    left_out: Whose | None = None


class Paying(Proposing, Rolling):
    """The choices that a check is made with."""

    character: Roller
    emphasis: Annotated[Points, Ask(_("Emphasis to spend, at +1 each"))] = 0
    total: Total = None
    private: Annotated[bool, Ask(_("Private: only the player and the GM know of it"), rare=True)] = False
    secret: Annotated[bool, Ask(_("Secret: only the GM knows of it"), gm=True, rare=True)] = False
    extra: Annotated[bool, Ask(_("Use reserve dice as extramodifiers, not as bonuses"), rare=True)] = False
    graduate: Annotated[
        Points, Ask(_("Graduating: degree to gain, at -2 to the roll each"), rare=True, part_of=GRADUATING)
    ] = 0
    risk: Annotated[
        bool, Ask(_("Risking: throw dice for constant modifiers"), rare=True, part_of=RISKING)
    ] = False
    secure: Annotated[
        bool, Ask(_("Securing: take constants for dice modifiers"), rare=True, part_of=RISKING)
    ] = False
    semi: Annotated[Semi | None, Ask(_("Neutraling: trade, not roll"), choices=fixed(_SEMIS), rare=True)] = (
        None
    )
    drop: Dropped = ()

    @property
    def _unseen(self) -> bool:
        return self.private or self.secret

    def _made(self, play: Play, sheet: Sheet, terms: Terms) -> Prepared:
        """Pay for a roll on these terms, and gather its modifiers."""
        unseen, running = self._unseen, contest_of(play.state, sheet.id)
        terms = terms.edit(aside=running is not None and (unseen or terms.aside))
        contest, competing = counts_in(play.state, sheet.id, terms), running and not terms.aside
        stake = self._stake_in(play, sheet, terms, contest)
        foe = faced(play.state, stake)
        reserves = [] if unseen else self._reserves(play, sheet, terms)
        automatic = self._automatic(play, sheet, terms, reserves)
        factors = [] if automatic else self._factors(play, sheet, foe, terms, reserves, unseen)
        play.rule(
            competing or all(each.source != "graduating" for each in factors),
            _("Graduating is for competitions, and this roll is in none."),
        )
        base = base_of(play.state)
        base.modified(tuple(factor.mod for factor in factors))
        sight: Sight = "secret" if self.secret else "private" if self.private else "open"
        heals = stake.effect == "healing"
        named = terms.stake.target and not heals
        chosen = Chosen(
            target=name_of(play.state, stake.target) if named and stake.target else "",
            patient=name_of(play.state, stake.target or sheet.id) if heals else "",
            weapon=terms.stake.weapon,
            aside=terms.aside,
            secured=self.secure,
            spell=bool(terms.spell),
            semi=bool(self.semi),
            used=tuple(reserve for reserve in reserves if not reserve.mod),
        )
        roll = Roll(
            id="",
            character=sheet.id,
            sight="covered" if terms.covered else sight,
            label=terms.label,
            scene=play.state.one(Clock).scene,
            round=round_of(play.state, sheet.id),
            base=base.choice,
            factors=tuple(factors),
            other_foes={} if automatic else from_other_foes(play.state, sheet, contest, stake.target),
            stake=stake,
            contest=contest and contest.id,
            skirmish=contest is not None and contest.style == "skirmish",
            watched_by=tuple(label.id for label in labels_of(play.state, sheet.id) if label.matching),
            spell=bool(terms.spell),
            secured=self.secure,
            automatic=automatic,
            chosen=chosen,
            exertable="overexerting" not in terms.dropped,
        )
        deferred = next((reserve.deferred for reserve in reserves if reserve.deferred), None)
        if deferred and self.total is not None:
            raise Unreadable(_("A deferred throw brings its own dice. Leave the total out."))
        return Prepared(roll, deferred or base.typed(mods_of(roll), self.total), terms.season)

    def _stake_in(self, play: Play, sheet: Sheet, terms: Terms, contest: Contest | None) -> Stake:
        """A fallen target is refused if this check names it, and passed over if the GM's request did."""
        named = self.heal or self.target
        # The GM's covered choice is passed over too: in a replay, its refusal would tell whom it named.
        own = named and play.character(Sheet, named).id == terms.stake.target
        if own and not (terms.covered and play.actor.gm) and not terms.stake.on_fallen:
            terms = terms.edit(stake=vetted(play, sheet.id, terms))
        stake = aimed(play.state, sheet, terms, contest)
        foes = contest.opponents(sheet.id) if contest and is_blow(stake) else ()
        if own and foes and stake.target == terms.stake.target not in foes:
            play.gm_only(_("Only the GM can turn a blow on somebody who is not a foe."))
        patient = play.state.get(Sheet, stake.target) or sheet
        spends = stake.effect == "healing" and self._spends
        if spends and (unhealed := past_healing(play.state, patient)):
            play.rule(False, unhealed.words())
        return stake

    @property
    def _spends(self) -> bool:
        """Anything of the player's, by this check's own choice."""
        return bool(self.emphasis or self.use or self.spell or self.auto in WINS)

    def _reserves(self, play: Play, sheet: Sheet, terms: Terms) -> list[Reserve]:
        """Those named, and those that were waiting for this roll. `_factors` uses up the modifiers."""
        held = reserves_of(play.state, sheet.id)
        reserves = [each for each in held if each.id in terms.reserves]
        if any(each.what in ("reroll", "inaction") for each in reserves):
            raise Impossible(
                _("That reserve is not for use before a roll. Keep it for a reroll or an inaction.")
            )
        if not (terms.automatic or self.semi or any(each.what in _RESULTS for each in reserves)):
            reserves += [each for each in held if each.waits and each.what in _RESULTS][:1]
        if terms.automatic or self.semi or any(each.what in _RESULTS for each in reserves):
            points = self.emphasis or self.stress or self.foe_emphasis or self.unlevel or self.graduate
            if points or any(each.mod or each.deferred for each in reserves):
                raise Impossible(
                    _("That result is automatic, so there is no roll to spend anything more on.")
                )
        else:
            reserves += [each for each in held if each.waits and each not in reserves]
        for reserve in reserves:
            if not reserve.mod:
                play.remove(reserve)
        return reserves

    def _automatic(self, play: Play, sheet: Sheet, terms: Terms, reserves: list[Reserve]) -> Automatic | None:
        spend(play, sheet, "emphasis", terms.spell)
        results = [_RESULTS[each.what] for each in reserves if each.what in _RESULTS]
        results += [each for each in (terms.automatic, self.semi) if each]
        if len(results) > 1:
            raise Impossible(
                _(
                    "That makes several automatic results: {results}. The GM picks one.",
                    results=joined(OUTCOMES[each] for each in results),
                )
            )
        if terms.automatic:
            _label, pool, share = BOUGHT[terms.automatic]
            spend(play, sheet, pool, base_of(play.state).cost(share))
        if self.semi:
            if not terms.neutraling:
                raise Impossible(
                    _(
                        "Neutraling needs the GM's offer. Ask {name} for a roll with a difficulty to trade.",
                        name=sheet.name,
                    )
                )
            shift(play, sheet, "stress" if self.semi == "success" else "emphasis", terms.neutraling)
        return results[0] if results else None

    def _factors(
        self, play: Play, sheet: Sheet, foe: Sheet | None, terms: Terms, reserves: list[Reserve], unseen: bool
    ) -> list[Factor]:
        """What is struck out is not paid for, though a modification that waited for this roll is used up."""
        held = [(each, self._from_reserve(each)) for each in reserves if each.mod]
        held += [] if unseen else waiting_on_foe(play.state, foe)
        free = [*terms.factors, *standing_factors(play.state, sheet, foe)]
        start = len(free)
        free += [factor for _reserve, factor in held]
        if terms.neutraling:
            free.append(Factor(source="neutraling", mod=f"-{terms.neutraling}"))
        free = told_apart(free)
        held = list(zip((reserve for reserve, _factor in held), free[start : start + len(held)], strict=True))
        bought = self._bought(foe, terms)
        kept = _without(free + bought, (each for each in terms.dropped if each != "overexerting"))
        for reserve, factor in held:
            if reserve.waits or any(each is factor for each in kept):
                play.remove(reserve)
        for place, factor in enumerate(kept):
            if any(each is factor for each in bought):
                _pay(play, sheet, foe, factor)
            elif self.risk or self.secure:
                kept[place] = factor.edit(mod=(risked if self.risk else secured)(factor.mod))
        return kept

    def _from_reserve(self, reserve: Reserve) -> Factor:
        mod = f"{reserve.mod}>" if self.extra and reserve.what == "die" else reserve.mod
        return Factor(source=_EARNED.get(reserve.source or "", "reserve"), name=reserve.reason, mod=mod or "")

    def _bought(self, foe: Sheet | None, terms: Terms) -> list[Factor]:
        if terms.foe_emphasis and foe is None:
            raise Impossible(_("Name the NPC who spends emphasis as the target."))
        bought = (
            Factor(source="emphasis", mod=f"+{self.emphasis}", paid=self.emphasis),
            Factor(source="stress", mod=f"-{terms.stress}", paid=terms.stress),
            Factor(source="foe", name=foe.name if foe else "", mod=f"-{terms.foe_emphasis}"),
            Factor(source="graduating", mod=f"-{2 * self.graduate}"),
            Factor(source="unleveling", mod=f"+{terms.unlevel}"),
        )
        return [each for each in bought if int(each.mod)]


def _pay(play: Play, sheet: Sheet, foe: Sheet | None, bought: Factor) -> None:
    points = abs(int(bought.mod))
    match bought.source:
        case "emphasis" | "stress":
            spend(play, sheet, bought.source, points)
        case "foe" if foe:
            spend(play, foe, "emphasis", points)
        case "unleveling":
            shift(play, sheet, "stress", points)

"""Throwing a test's dice, paying for it, and applying what it did."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from sys import maxsize
from typing import ClassVar

from tablewright.dice.source import NeedsFaces, TypedDice
from tablewright.games.survival.book import odds
from tablewright.games.survival.harm.ties import turn_to
from tablewright.games.survival.rolls import boons, reasons
from tablewright.games.survival.rolls.countering import result_that_stands
from tablewright.games.survival.rolls.roll_cards import Rolled
from tablewright.games.survival.rolls.timing import check_time, cut_short, take_time, with_helpers
from tablewright.games.survival.rolls.tracks import count_toward
from tablewright.games.survival.rolls.turns import spend
from tablewright.games.survival.sheets.items import add, holding
from tablewright.games.survival.sheets.joining import engage
from tablewright.games.survival.sheets.weapons import use_shots
from tablewright.games.survival.state.facts import Fact, relieve
from tablewright.games.survival.state.morale import spend_morale
from tablewright.games.survival.state.requests import Attempted, guarded, involved
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, in_sight
from tablewright.kernel.audience import GM_ONLY, only
from tablewright.kernel.hidden_rolls import made_up_dice, retire_rolls
from tablewright.kernel.play import Play
from tablewright.kernel.revising import corrected, occasion
from tablewright.phrase import _, counted

Resolver = Callable[[Play, Roll], None]
_RESOLVERS: dict[str, Resolver] = {"test": lambda play, roll: None}
# These reach past the characters named in them, so a hidden character's must wait for the reveal.
_FAR_REACHING = ("ambush", "grenade", "power", "task", "trap", "defuse")


def resolves(purpose: str) -> Callable[[Resolver], Resolver]:
    """Name the function that applies the result of one kind of test."""
    return lambda resolver: _RESOLVERS.setdefault(purpose, resolver)


def _waits(play: Play, trial: Trial) -> bool:
    """Whether applying it now would show something to a seat that may not see the roll."""
    if trial.secrecy == "open":
        return False
    characters = involved(play, trial)
    if trial.track or trial.purpose in _FAR_REACHING or boons.takes_morale(trial):
        return True
    if trial.secrecy == "private":
        return trial.purpose != "test" or bool(reasons.edges_for(characters[0], trial))
    return not all(each.hidden for each in characters)


def throw(play: Play, trial: Trial, kept: int | None = None, request: str | None = None) -> None:
    trial = guarded(play, trial)
    check_time(play, trial)
    boons.must_have_morale(play, trial)
    factors = reasons.gathered(play.state, trial)
    net = reasons.net_of(play.state, trial, factors)
    faces = play.dice.faces(odds.dice_for(net), odds.SIDES) if kept is None else read_kept(kept)
    roll = Roll(
        id=play.new_id("r", trial.audience, about=trial.character),
        trial=trial,
        factors=factors,
        net=net,
        thrown=tuple(faces),
        kept_from=None if kept is None else net,
        typed=play.typed or kept is not None,
        request=request if trial.defending else None,
    )
    # After the dice, so that the command's other rolls keep their faces.
    roll = corrected(play, roll, roll.id)
    roll = roll.edit(held=_waits(play, roll.trial))
    if trial.secrecy == "covered":
        Attempted.tell(play, "unseen", current(play, trial.character))
    announce(play, roll, "rolled")
    if not roll.held:
        take_effect(play, roll)
    retire_rolls(play)


def read_kept(face: int) -> list[int]:
    return TypedDice([face]).faces(1, odds.SIDES)


class DiceMadeUp(Fact):
    key = "survival.dice-made-up.1"
    lines: ClassVar = {
        "thrown": _("The table threw {n} of the dice."),
        "spare": counted("{n} real die was not needed.", "{n} real dice were not needed.", 0),
    }


@contextmanager
def blind_dice(
    play: Play, trials: list[Trial], *, covered: bool = False, early: bool = False
) -> Iterator[None]:
    """Around tests whose roller may not know how many real dice they take. What is asked for never tells.

    Dice that came `early`, with a request, were thrown for the odds as they stood then.
    """
    secret = covered or not all(trial.open_to(play.actor) for trial in trials)
    if play.actor.gm or not (secret or early):
        yield
    elif play.typed:
        with made_up_dice(play) as dice:
            yield
        spare = len(dice.typed(maxsize, odds.SIDES))
        if dice.thrown or spare:
            DiceMadeUp.tell(play, "spare" if spare else "thrown", n=dice.thrown or spare, secret=secret)
    else:
        try:
            yield
        except NeedsFaces as needs:
            # It comes as a face, since the table decides which die is kept.
            first = _("Throw one D20 and give its face. The table throws any others.")
            raise needs if needs.kept else NeedsFaces(1, odds.SIDES, why=first, kept=False) from None


def take_effect(play: Play, roll: Roll) -> None:
    if boons.takes_morale(roll.trial):
        spend_morale(play)
    done = pay(play, roll.trial.edit(minutes=roll.minutes))
    _tick(play, roll.trial)
    if done < 1:
        # No yield is left for an effect to improve on.
        play.edit(roll, trial=roll.trial.edit(amount=0, gains={}))
        if (begun := cut_short(roll.trial, done)) is None:
            return
        roll = roll.edit(trial=begun)
    if result := result_that_stands(play, roll):
        _RESOLVERS[result.trial.purpose](play, result)
        count_toward(play, result, result.trial.track)


def announce(play: Play, roll: Roll, how: str) -> None:
    trial = play.put(roll).trial
    who, *others = involved(play, trial)
    opposed = not others and (trial.purpose == "ambush" or "contest" in trial.contexts)
    told = {
        **roll.model_dump(include={"net", "typed"}),
        "roll": roll.id,
        "name": who.name,
        "target": others[0].name if others and {"combat", "contest"} & set(trial.contexts) else "",
        "rivals": [each.name for id in trial.rivals if (each := in_sight(play.state, id))] if opposed else [],
        "trial": trial.undescribed(who),
        "factors": reasons.counting(play.state, trial, roll.factors),
        "faces": roll.faces,
        "kept": roll.kept,
        "outcome": roll.outcome,
        "occasion": occasion(play, roll, how),
        "struck": [factor for factor in roll.factors if factor.key in trial.struck and factor.weight],
    }
    whole, audience = Rolled.model_validate(told), trial.audience
    if trial.veil and audience != GM_ONLY:
        play.tell(whole.outline(), audience)
        audience = only(who.id) if who.played and list(trial.veil) == [who.id] else GM_ONLY
    play.tell(whole, audience)


def _tick(play: Play, trial: Trial) -> None:
    who = current(play, trial.character)
    if who.played and trial.purpose != "learning" and trial.skill not in who.ticks:
        play.edit(who, ticks=(*who.ticks, trial.skill))


def lacking(who: Survivor, trial: Trial) -> list[str]:
    """What a roll that waited would use up, and its roller no longer has."""
    short = [name for name, amount in trial.spends.items() if holding(who, name) < amount]
    if trial.shots and trial.item:
        weapon = who.items.get(trial.item)
        if not (weapon and weapon.count) or (weapon.magazine and weapon.loaded < trial.shots):
            short.append(trial.item)
    return short


def pay(play: Play, trial: Trial) -> Fraction:
    """A roll that waited pays what it still can, since its dice are already cast. Returns the share done."""
    engage(play, trial)
    trial = with_helpers(play.state, trial)
    who = current(play, trial.character)
    if used := reasons.edges_for(who, trial):
        who = play.edit(who, edges=tuple(edge for edge in who.edges if edge not in used))
    if trial.secrecy != "private":
        spend(play, who, trial.cost)
    turn_to(play, trial)
    _use_up(play, who, trial.spends)
    use_shots(play, trial)
    if "combat" in trial.contexts and not trial.defending:
        relieve(play, who, "hiding", quietly=True)
        play.edit(who, engaging=trial.target if "melee" in trial.contexts else None)
    return take_time(play, trial)


def _use_up(play: Play, who: Survivor, costs: Mapping[str, int]) -> None:
    for name, amount in costs.items():
        who = current(play, who.id)
        if spent := min(amount, holding(who, name)):
            Attempted.tell(play, "spent", who, term=name, n=spent, part="gear")
            add(play, who, name, -spent)

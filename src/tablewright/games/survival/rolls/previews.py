"""The odds of a test, before its dice are thrown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tablewright.dice.source import Throw
from tablewright.games.survival.book import odds
from tablewright.games.survival.harm.ties import turn_to
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.countering import chances_of, counter_notices
from tablewright.games.survival.rolls.parties import also_at_stake, billed
from tablewright.games.survival.rolls.timing import check_time, cut_short, take_time
from tablewright.games.survival.rolls.turns import spend
from tablewright.games.survival.sheets.joining import engage
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.survivor import current
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Preview
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Refusal

Stakes = Callable[[State, Trial], list[Words]]
_STAKES: dict[str, Stakes] = {}


def at_stake(purpose: str) -> Callable[[Stakes], Stakes]:
    """Say what hangs on the dice of such tests, whether they are rolled at once or asked for."""
    return lambda stakes: _STAKES.setdefault(purpose, stakes)


def stakes_of(state: State, trial: Trial) -> list[Words]:
    return _STAKES[trial.purpose](state, trial) if trial.purpose in _STAKES else []


def preview_of(play: Play, trials: list[Trial]) -> Preview:
    """The odds of the first test, and a line for each when there are several."""
    first, *others = (odds_of(play, trial, reasons.gathered(play.state, trial)) for trial in trials)
    blind = any(each.every_face for each in (first, *others))
    answers = (line for trial in trials for line in counter_notices(play.state, trial))
    return replace(
        first,
        lines=(*(each.summary for each in others), *answers, *also_at_stake(play.state, trials)),
        every_face=blind,
        dice=(odds.SIDES,) if blind else first.dice,
        throw=Throw(billed(play.state, trials[0])) if blind else throw_of(play, trials, 0),
        brief=joined((each.brief for each in (first, *others)), "; "),
    )


def throw_of(play: Play, trials: list[Trial], index: int) -> Throw:
    """For one of a command's tests. Where its numbers are secret, so is the die that counts."""
    trial, net = trials[index], 0
    purpose = billed(play.state, trial.outline(play.actor))
    if len(trials) > 1:
        purpose = _("Test {n} of {all}: {test}", n=index + 1, all=len(trials), test=purpose)
    if trial.open_to(play.actor):
        net = reasons.net_of(play.state, trial, reasons.gathered(play.state, trial))
    return Throw(purpose, "best" if net > 0 else "worst" if net < 0 else None)


def odds_of(play: Play, trial: Trial, factors: tuple[Factor, ...]) -> Preview:
    test = billed(play.state, trial)
    counted = reasons.counting(play.state, trial, factors)
    if not trial.open_to(play.actor):
        evident = tuple(reasons.as_reason(factor, trial) for factor in trial.evident(counted, play.actor))
        summary = _("{test}: no odds, since the GM has not revealed the opponent's rating.", test=test)
        brief = _("{test}: the odds are secret", test=test)
        return Preview(summary, reasons=evident, every_face=True, brief=brief)
    net = reasons.net_of(play.state, trial, factors)
    chances = chances_of(play.state, trial, net)
    percent = odds.as_percent(odds.to_succeed(chances))
    summary = _(
        "{test}: {rating} against {difficulty}. Roll {dice}: {percent}% to succeed.",
        test=test,
        rating=trial.rating,
        difficulty=trial.difficulty,
        dice=odds.reading(net),
        percent=percent,
    )
    listed = tuple(reasons.as_reason(factor, trial) for factor in counted)
    brief = _("{test}: {percent}%", test=test, percent=percent)
    return Preview(summary, chances, listed, dice=(odds.SIDES,) * odds.dice_for(net), brief=brief)


def left_to_the_dice(play: Play, trial: Trial) -> Trial | None:
    """A test as it will stand once its hours have passed, which may bring its roller down."""
    with play.draft():
        turn_to(play, trial)
        check_time(play, trial)
        return cut_short(trial, take_time(play, trial))


def with_hours(play: Play, trials: list[Trial], preview: Preview) -> Preview:
    """Add what the tests do whatever the dice say: the turn, the time, and the harm that comes with it."""
    play.told.clear()
    for trial in trials:
        if trial.secrecy == "open":
            engage(play, trial)
            spend(play, current(play, trial.character), trial.cost)
        turn_to(play, trial)
        check_time(play, trial)
        take_time(play, trial)
    return replace(preview, lines=(*preview.lines, *play.foretold()))


def chance_of(state: State, viewer: Viewer, trials: list[Trial]) -> list[Words]:
    """Of success, as a note on a button: of several tests, the worst and the best."""
    if not all(trial.open_to(viewer) for trial in trials):
        return [_("odds secret")]
    with suppress(Refusal):
        nets = ((trial, reasons.net_of(state, trial, reasons.gathered(state, trial))) for trial in trials)
        wins = sorted(odds.to_succeed(chances_of(state, trial, net)) for trial, net in nets)
        return ["–".join(dict.fromkeys(map(odds.as_percent, (wins[0], wins[-1])))) + "%"] if wins else []
    return []

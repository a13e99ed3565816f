"""The time that a test takes."""

from fractions import Fraction

from tablewright.games.survival.hours.facts import HoursSpent
from tablewright.games.survival.hours.spending import check_hours, shared_hours, spend_hours
from tablewright.games.survival.rolls.reasons import edges_for
from tablewright.games.survival.rolls.tracks import minutes_of_a_try
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor, current, in_sight
from tablewright.games.survival.state.world import DAY, Clock, working_day
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


def now(play: Play) -> tuple[int, int]:
    clock = play.state.one(Clock)
    return clock.day, clock.minutes


def with_helpers(state: State, trial: Trial) -> Trial:
    """Whoever gives help that counts works alongside."""
    who = in_sight(state, trial.character)
    helpers = (in_sight(state, edge.helper) for edge in (edges_for(who, trial) if who else ()))
    ids = [each.id for each in helpers if each and not each.down]
    return trial.edit(company=(*trial.company, *ids)) if ids else trial


def workers(state: State, trial: Trial) -> list[Survivor]:
    """Those whose hours it takes. Nothing that others see depends on company that has since been hidden."""
    company = (id for id in with_helpers(state, trial).company if in_sight(state, id))
    named = (state.get(Survivor, id) for id in dict.fromkeys((trial.character, *company)))
    return [who for who in named if who and not who.has("dead")]


def minutes_due(state: State, trial: Trial) -> int:
    """Work that has waited since an earlier day was done in the time that has passed."""
    minutes, clock = trial.minutes + minutes_of_a_try(state, trial), state.one(Clock)
    if not (minutes and (people := workers(state, trial))):
        return 0
    day, start = trial.starts
    if 0 < day < clock.day:
        passed = clock.now - (day - 1) * DAY - start
        return max(minutes - passed, min(minutes, shared_hours(state, people)))
    return minutes


def minutes_on_the_clock(state: State, trial: Trial) -> int:
    """Those that it takes beyond the hours in hand."""
    minutes = minutes_due(state, trial)
    return max(0, minutes - shared_hours(state, workers(state, trial), by_day=trial.by_day)) if minutes else 0


def check_time(play: Play, trial: Trial) -> None:
    if minutes := minutes_due(play.state, trial):
        check_hours(play, workers(play.state, trial), minutes, by_day=trial.by_day)


def take_time(play: Play, trial: Trial) -> Fraction:
    """The share of the work that gets done: all of it, unless its roller goes down."""
    if not (minutes := minutes_due(play.state, trial)):
        return Fraction(1)
    people = workers(play.state, trial)
    secret = any(who.hidden for who in people)
    days, over = divmod(minutes, working_day(play.state)) if trial.by_day else (0, minutes)
    HoursSpent.tell(play, "takes", n=over, of=days, secret=secret)
    return Fraction(spend_hours(play, people, minutes, by_day=trial.by_day), minutes)


def cut_short(trial: Trial, done: Fraction) -> Trial | None:
    """What is left to the dice when only so much was done. Of all work, only travel counts in part."""
    if done == 1:
        return trial
    if (trial.purpose, trial.subject) == ("task", "travel"):
        return trial.edit(amount=int(trial.amount * done), gains={}, track=None)
    return None


def within_hours_in_hand(play: Play, trial: Trial) -> Trial:
    """Work that is not to move the clock. Only the GM can squeeze it into fewer hours than it takes."""
    who = current(play, trial.character)
    in_hand = shared_hours(play.state, [who])
    play.rule(
        play.actor.gm or trial.minutes <= in_hand,
        _("{name} has too few hours in hand to do that without moving the clock.", name=who.name),
    )
    return trial.edit(minutes=min(trial.minutes, in_hand))

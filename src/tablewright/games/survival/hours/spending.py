"""Spending a character's own hours: those in hand first, and then the clock's."""

from collections.abc import Callable, Collection, Sequence

from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.harm.ties import leave_patients
from tablewright.games.survival.hours.facts import HoursSpent, TimePassed
from tablewright.games.survival.hours.lapsing import drop_edges
from tablewright.games.survival.hours.passing import Passage, passage
from tablewright.games.survival.hours.resting import rests_unasked
from tablewright.games.survival.state.fights import Fight, fight_of
from tablewright.games.survival.state.survivor import Survivor, current, living
from tablewright.games.survival.state.world import DAY, Clock, time_of, working_day, working_time
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

MOST_DAYS = 365


def shared_hours(state: State, people: Sequence[Survivor]) -> int:
    """The minutes that some characters can spend together without moving the clock."""
    return min(state.one(Clock).in_hand(state, who) for who in people)


def check_hours(play: Play, people: Sequence[Survivor], minutes: int, *, by_day: bool = False) -> None:
    """The rules on spending time. They are apart from the spending, since the dice can lengthen it."""
    if minutes > MOST_DAYS * (working_day(play.state) if by_day else DAY):
        raise Impossible(_("At most {most} days pass at once.", most=MOST_DAYS))
    _check_free(play, people, minutes)
    spare_fights(play, lambda: spend_hours(play, people, minutes, by_day=by_day))


def check_rest(play: Play, people: Sequence[Survivor], minutes: int) -> None:
    _check_free(play, people, minutes)
    spare_fights(play, lambda: spend_resting(play, people, minutes))


def _check_free(play: Play, people: Sequence[Survivor], minutes: int) -> None:
    state, clock = play.state, play.state.one(Clock)
    for who in people:
        play.rule(
            not fight_of(state, who),
            _(
                "{name} is in a fight, and that takes longer than a round. End the fight first.",
                name=who.name,
            ),
        )
        play.rule(
            not clock.downtime or minutes <= clock.in_hand(state, who),
            _(
                "That takes {time}, and {name} has {left} of downtime left (our ruling). The GM can give"
                " more, or end the downtime.",
                time=working_time(state, minutes),
                name=who.name,
                left=working_time(state, clock.in_hand(state, who)),
            ),
        )


def spare_fights(play: Play, passing: Callable[[], None]) -> None:
    """Hours elsewhere leave a fight alone, but a day's end falls on everybody."""
    if play.state.all(Fight):
        today = play.state.one(Clock).day
        with play.draft():
            passing()
            day = play.state.one(Clock).day
        play.rule(day == today, _("That would end the day in the middle of a fight. End the fight first."))


def spend_hours(play: Play, people: Sequence[Survivor], minutes: int, *, by_day: bool = False) -> None:
    """Work that these characters do together, from the moment when the last of them is free.

    Work that goes `by_day` stops for the night after each working day.
    """
    start, ids = play.state.one(Clock).now, [who.id for who in people]
    for who in people:
        leave_patients(play, who, but=next((each.id for each in people if each.attendant == who.id), None))
    shared = shared_hours(play.state, people)
    in_hand = min(shared, minutes)
    with passage(play) as time:
        for who in people:
            if time.clock.downtime:
                time.add(who, spent=in_hand)
            else:
                time.catch_up(current(play, who.id), leaving=shared)
                time.add(who, spare=-in_hand)
            if in_hand >= HOUR:
                drop_edges(play, who)
        # The clock is in sight of all.
        if not any(who.hidden for who in people):
            if by_day:
                _work_days(time, people, minutes - in_hand)
            else:
                time.pass_time(minutes - in_hand, working=ids)
    tell_standing(play, people, start)


def _work_days(time: Passage, people: Sequence[Survivor], minutes: int) -> None:
    ids, day = [who.id for who in people], working_day(time.play.state)
    while minutes:
        to_dawn = max(1, DAY - time.clock.minutes)
        # However long a night the table asks for, some of each day is left for work.
        night = min(DAY - day, max(time.full - time[who].eased for who in people))
        shift = min(minutes, day - max(time[who].worked for who in people), to_dawn - max(0, night))
        if shift > 0:
            for who in people:
                time.add(who, worked=shift)
            time.pass_time(shift, working=ids)
            minutes -= shift
        else:
            time.pass_time(to_dawn, resting=ids)


def spend_resting(play: Play, people: Sequence[Survivor], minutes: int) -> None:
    """Each of them rests from their own moment."""
    start, ends = play.state.one(Clock).now, {}
    with passage(play) as time:
        for who in people:
            ends[who.id] = _rest_in_hand(time, current(play, who.id), minutes)
        passed = 0
        for end in sorted(set(ends.values())):
            time.pass_time(end - passed, resting=[id for id in ends if ends[id] >= end])
            passed = end
        for who in people:
            play.edit(who, rested=time[who].eased // HOUR)
    tell_standing(play, people, start)


def _rest_in_hand(time: Passage, who: Survivor, minutes: int) -> int:
    """The minutes that are left for the clock to pass."""
    clock, hours = time.clock, time[who]
    if clock.downtime:
        taken = min(minutes, clock.in_hand(time.play.state, who))
        time.add(who, spent=taken)
    else:
        minutes -= (dozed := min(minutes, hours.dozed))
        # The rest of an earlier day is settled, so its hours in hand add nothing.
        spare = min(hours.spare, clock.minutes) if minutes else hours.spare
        taken = min(minutes, spare)
        time.set(who, dozed=hours.dozed - dozed, spare=spare - taken)
    if who.hidden:
        taken = minutes
    time.rest(who, taken)
    return minutes - taken


def pass_encounter(play: Play, members: Sequence[Survivor] | None = None) -> None:
    """The hour of a fight that has just ended, or with no members, of something that everybody shares."""
    with passage(play) as time:
        if members is None:
            members = living(play.state)
            for who in members:
                time.catch_up(who)
        in_hand = min((time[who].spare for who in members if not who.hidden), default=0)
        for who in members:
            time.set(who, spare=max(0, min(in_hand, time[who].spare) - HOUR), dozed=0)
            drop_edges(play, who)
        time.pass_time(max(0, HOUR - in_hand), working=[who.id for who in members])
    TimePassed.tell(play, "encounter", thing=time_of(time.clock.minutes - max(0, in_hand - HOUR)))


def pass_for_all(play: Play, minutes: int, *, fed: bool = False, sleepless: Collection[str] = ()) -> None:
    """The GM lets time pass. It is rest for everybody outside a fight, and leaves nothing in hand."""
    with passage(play, fed=fed, sleepless=sleepless) as time:
        free = [who for who in living(play.state) if not fight_of(play.state, who)]
        for who in free:
            if who.id in sleepless:
                time.set(who, spare=0)
            time.catch_up(who)
        resting = {who.id for who in free if rests_unasked(who) and who.id not in sleepless}
        time.pass_time(minutes, working={who.id for who in free} - resting, resting=resting)


def tell_standing(play: Play, people: Sequence[Survivor], start: int | None = None) -> None:
    """Where each of them stands, and the clock too if it has moved from `start`."""
    clock = play.state.one(Clock)
    for who in people:
        left = clock.in_hand(play.state, who)
        if clock.downtime:
            days, odd = divmod(left, working_day(play.state))
            HoursSpent.tell(play, "downtime" if left else "no-downtime", who, n=odd, of=days)
        elif left > clock.minutes:
            HoursSpent.tell(play, "had-time", who, n=left)
        else:
            HoursSpent.tell(play, "in-hand" if left else "busy", who, thing=time_of(clock.now - left), n=left)
    if start not in (None, clock.now):
        TimePassed.tell(play, "set", n=clock.day, thing=clock.time)

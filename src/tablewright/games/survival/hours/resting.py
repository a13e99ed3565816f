"""Keeping count of everybody's hours, and what rest does. Free hours count just as a declared rest does."""

from collections import Counter

from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.harm.wounds import death_of, severities
from tablewright.games.survival.hours.facts import Recovered, TimePassed
from tablewright.games.survival.state.camps import cold_is_kept_off
from tablewright.games.survival.state.facts import afflict, relieve
from tablewright.games.survival.state.hours import Hours
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.settings import holds, number
from tablewright.games.survival.state.survivor import Survivor, current, living
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.play import Play
from tablewright.kernel.state import State

RECOVERY = 2
# Ample to mend every wound, so that a year leaves no more to roll than a month does.
_MOST_RECOVERIES = 30


def rests_unasked(who: Survivor) -> bool:
    """Other NPCs rest only when the GM says so, or each would leave a test to roll every night."""
    return who.played or who.side == "party"


def _hurt(state: State, who: Survivor) -> bool:
    # The test would give hidden wounds away.
    return not who.wounds_hidden and bool(severities(state, who))


class Ledger:
    """The hours of the `Clock` while a command works on them. `close` writes them back."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.full = number(play.state, "rest-hours") * HOUR
        self._clock = clock = play.state.one(Clock)
        self._hours = {who.id: clock.hours_of(play.state, who) for who in living(play.state)}
        self._recoveries = Counter[str]()
        self._dying = {who.id for who in living(play.state) if who.has("dying")}

    @property
    def clock(self) -> Clock:
        return self.play.state.get(Clock, self._clock.id) or self._clock

    def __getitem__(self, who: Survivor) -> Hours:
        return self._hours.get(who.id) or Hours()

    def set(self, who: Survivor, **values: int) -> None:
        hours = self[who]
        if any(getattr(hours, field) != value for field, value in values.items()):
            self._hours[who.id] = hours.model_copy(update=values)

    def add(self, who: Survivor, **minutes: int) -> None:
        self.set(who, **{field: getattr(self[who], field) + n for field, n in minutes.items()})

    def note_falls(self) -> None:
        """A fall voids the recoveries that were earned before it, and none that come later."""
        dying = {who.id for who in living(self.play.state) if who.has("dying")}
        for id in dying - self._dying:
            self._recoveries.pop(id, None)
        self._dying = dying

    def close(self) -> None:
        play, unknown = self.play, Clock(id="")
        self.note_falls()
        for id, times in self._recoveries.items():
            who = current(play, id)
            test = Trial.by(who, "Muscular", RECOVERY, purpose="recovery", contexts=("body",))
            test = test.edit(options={"earned": "dying"}) if who.has("dying") else test
            request_again(play, test, times, most=_MOST_RECOVERIES)
            if death_of(play.state, who):
                Recovered.tell(play, "unspared", who)
        telling = (who for who in living(play.state) if self[who] != unknown.hours_of(play.state, who))
        if (hours := {who.id: self[who] for who in telling}) != self.clock.hours:
            play.edit(self.clock, hours=hours)

    def until_rested(self, who: Survivor) -> int:
        """The minutes to the end of a full rest, if that could bring anything."""
        wanted = who.has("exhausted", "privation") or (
            not self[who].recovered and _hurt(self.play.state, who)
        )
        return max(1, self.full - self[who].toward) if wanted else 0

    def rest(self, who: Survivor, minutes: int, as_of: State | None = None) -> None:
        """Count so much rest. If it was taken earlier, `who` and `as_of` are as things then stood."""
        toward = self[who].toward + minutes
        self.set(who, eased=self[who].eased + minutes, toward=toward % self.full)
        if toward >= self.full:
            self._refresh(who, "exhausted", "privation")
            if _hurt(as_of or self.play.state, who):
                self._recover(who)

    def _refresh(self, who: Survivor, *conditions: str) -> None:
        if holds(self.play.state, "rest-clears"):
            for condition in filter(who.has, conditions):
                harmless = "cold" if cold_is_kept_off(self.play.state, who, self.clock.now) else None
                if not (
                    who.held_in(condition, but_for=harmless) or (condition == "privation" and who.hungry)
                ):
                    relieve(self.play, who, condition)

    def _recover(self, who: Survivor) -> None:
        """Once a day, rest earns the hurt a test, which waits for its roller."""
        play = self.play
        if self[who].recovered or not _hurt(play.state, who) or death_of(play.state, who):
            return
        # The rest came before the blow that has felled them.
        if current(play, who.id).has("dying") and not who.has("dying"):
            return
        if who.has("infected") and holds(play.state, "infection"):
            Recovered.tell(play, "infected", who)
            return
        self.set(who, recovered=True)
        if current(play, who.id).recovery_void:
            play.edit(who, recovery_void=False)
            Recovered.tell(play, "void", who)
        else:
            self._recoveries[who.id] += 1

    def catch_up(self, who: Survivor, leaving: int = 0, as_of: State | None = None) -> None:
        """Give up the hours in hand, but for the latest few. Those of today count as rest."""
        spare = self[who].spare
        if (free := min(spare, self.clock.minutes) - leaving) > 0 and rests_unasked(who):
            self.rest(who, free, as_of)
        self.set(who, spare=min(spare, leaving), dozed=0)

    def close_night(self, who: Survivor, *, awake: bool, sleepless: bool) -> None:
        """Judge a day's rest, after its meal. Hours in hand make up what is short, and the rest stay."""
        play, hours = self.play, self[who]
        who = current(play, who.id)
        wanted = max(self.full - hours.eased, self.full - hours.toward if who.has("exhausted") else 0)
        if night := min(hours.spare, wanted):
            self.rest(who, night)
            self.add(who, spare=-night, dozed=night)
        rested = self[who].eased >= self.full and not (sleepless and who.rested * HOUR < self.full)
        if rested:
            self._refresh(who, "privation")
            self._recover(who)
        elif not who.npc:
            TimePassed.tell(play, "sleepless", who)
            afflict(play, who, "exhausted")
        # A sleep that began late goes on into the morning.
        if awake or (rested and not current(play, who.id).has("exhausted")):
            self.set(who, toward=0)

    def end_downtime(self) -> None:
        if self.clock.downtime:
            self.play.edit(self.clock, downtime=False, downtime_days=0)
            TimePassed.tell(self.play, "downtime-over")
            for who in living(self.play.state):
                self.set(who, spent=0)

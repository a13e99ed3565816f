"""What the hours of a test will do to people, for the GM who is asked to grant them."""

from collections.abc import Iterator

from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.harm.ties import turn_to
from tablewright.games.survival.harm.wounds import severities
from tablewright.games.survival.hours.spending import night_left
from tablewright.games.survival.rolls.timing import take_time, workers
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import Clock, moment
from tablewright.kernel.model import Model
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, counted, joined


class Harmed(Model):
    name: str
    wounds: int
    conditions: tuple[str, ...]

    def words(self) -> Words:
        wounds = [counted("{n} wound", "{n} wounds", self.wounds)] * bool(self.wounds)
        return _("{what} ({scope})", what=self.name, scope=joined([*wounds, *map(term, self.conditions)]))


class Toll(Model):
    harmed: tuple[Harmed, ...] = ()
    # Those who are left too little of the day for a night's rest.
    short: tuple[str, ...] = ()
    # When it is done, if that is on a later day.
    day: int = 0
    time: str = ""

    def sentences(self) -> Iterator[Words]:
        if self.day:
            yield _("It lasts until {moment}.", moment=moment(self.day, self.time))
        if self.harmed:
            yield _("Harm meanwhile: {names}.", names=joined(each.words() for each in self.harmed))
        if self.short:
            yield _("It costs a night's rest: {names}.", names=joined(self.short))


def toll_of(play: Play, trial: Trial) -> Toll:
    """The one who asks reads it too, so it tells nothing of hidden wounds."""
    before, known = play.state, [who for who in play.known(Survivor) if not who.wounds_hidden]
    with play.draft():
        turn_to(play, trial)
        take_time(play, trial)
        after, now = play.state, [current(play, who.id) for who in known]
    harmed = (
        Harmed(
            name=who.name,
            wounds=max(0, len(severities(after, who)) - len(severities(before, was))),
            conditions=tuple(each for each in who.conditions if not was.has(each)),
        )
        for was, who in zip(known, now, strict=True)
    )
    clock = after.one(Clock)
    toll = Toll(
        harmed=tuple(each for each in harmed if each.wounds or each.conditions),
        short=tuple(who.name for who in workers(after, trial) if night_left(after, who) is not None),
    )
    return toll.edit(day=clock.day, time=clock.time) if clock.day > before.one(Clock).day else toll

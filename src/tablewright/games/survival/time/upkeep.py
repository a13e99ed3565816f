"""What happens by itself as an encounter or a day ends. None of it throws dice."""

from collections.abc import Collection
from typing import ClassVar

from tablewright.games.survival.activities.recovery import sleep
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import HOUR, QUALITIES
from tablewright.games.survival.combat.surroundings import CircumstanceSet
from tablewright.games.survival.fights.rounds import stop_fighting
from tablewright.games.survival.harm.exposure import wear_on
from tablewright.games.survival.harm.wounds import death_of, drop_death, propose_death, revive, wound
from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.state.facts import Fact, afflict, relieve
from tablewright.games.survival.state.settings import chosen, number
from tablewright.games.survival.state.survivor import Survivor, current, living, players, set_item
from tablewright.games.survival.state.world import DAY, Clock, Place, Standing
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.phrase import _, counted


class TimePassed(Fact):
    key = "survival.time.1"
    lines: ClassVar = {
        "round": _("Round {n} begins."),
        "moment": _("A round passes."),
        "encounter": _("The encounter ends. It is {thing}."),
        "day": _("Day {n} begins."),
        "downtime": counted("Downtime: {n} day.", "Downtime: {n} days.", 0),
        "set": _("It is now day {n}, {thing}."),
        "lapses": _("{name} stops maintaining {thing}."),
        "breaks": _("{name}'s {thing} breaks."),
        "eats": _("{name} eats: supplies down to {of}."),
        "starves": counted(
            "{name} goes {n} day without supplies.", "{name} goes {n} days without supplies.", 0
        ),
        "sleepless": _("{name} gets no proper rest."),
        "attended": _("{name} is attended, and stays alive."),
        "unrolled": _("{name}'s attack on {other} was never rolled, and is set aside."),
        "stain": _("The stain dissolves."),
    }


def _break_items(play: Play, who: Survivor, period: str) -> None:
    for name, item in who.items.items():
        if item.breaks == period:
            set_item(play, who, name, item.worn(len(QUALITIES)).edit(breaks=None))
            TimePassed.tell(play, "breaks", who, thing=name, part="gear")


def _wake(play: Play, who: Survivor, period: str) -> None:
    if chosen(play.state, "waking") == period:
        relieve(play, who, "unconscious")


def end_encounter(play: Play, times: int = 1) -> None:
    stop_fighting(play)
    for who in living(play.state):
        _wake(play, who, "encounter")
        play.edit(who, haggles=())
        wear_on(play, who, "encounter", times)
        _break_items(play, who, "encounter")
    for track in play.state.all(Track):
        if track.verdict(play.state):
            play.remove(track)


def end_days(play: Play, days: int, *, fed: bool, sleepless: Collection[str]) -> None:
    clock, place = play.state.one(Clock), play.state.one(Place)
    # Death is proposed only for those who were dying before the night's own harm.
    dying = watch_the_dying(play)
    end_encounter(play, days * number(play.state, "daily-strikes"))
    for who in living(play.state):
        _wake(play, who, "scene")
        if who.has("bleeding"):
            afflict(play, who, "dying")
        wear_on(play, who, "scene", days)
        _break_items(play, who, "scene")
        if days > 1 and who.id not in dying:
            _hang_on(play, current(play, who.id))
    full_rest = number(play.state, "rest-hours")
    for who in players(play.state):
        _eat(play, who, days, fed)
        no_time = clock.minutes + (full_rest - who.rested) * HOUR > DAY and days == 1
        if who.rested < full_rest and (who.id in sleepless or no_time):
            TimePassed.tell(play, "sleepless", who)
            afflict(play, who, "exhausted")
        elif nights := days - (who.rested >= full_rest):
            sleep(play, who, nights)
    for who in living(play.state):
        exposures = {hazard: each.edit(ahead=0) for hazard, each in who.exposures.items()}
        play.edit(who, rested=0, treated=False, treated_again=0, exposures=exposures)
        relieve(play, who, "hiding", "unaware", quietly=True)
    if any(place.stain.values()):
        TimePassed.tell(play, "stain")
    play.edit(place, stain={})
    TimePassed.tell(play, "day", n=play.edit(clock, day=clock.day + days, minutes=0).day)
    for each in play.state.all(Standing):
        if each.character is None:
            play.tell(
                CircumstanceSet(circumstance=each.circumstance, on=True, scope=each.zone or ""), EVERYONE
            )


def watch_the_dying(play: Play) -> set[str]:
    dying = [who for who in living(play.state) if who.has("dying")]
    for who in dying:
        _hang_on(play, who)
    return {who.id for who in dying}


def _hang_on(play: Play, who: Survivor) -> None:
    if not who.has("dying") or (who.side == "foes" and not who.attendant):
        return
    attendant = play.state.get(Survivor, who.attendant)
    death = death_of(play.state, who)
    if attendant and not attendant.down and not (death and death.slain):
        TimePassed.tell(play, "attended", who)
        drop_death(play, who)
        revive(play, who)
    else:
        propose_death(play, who)


def _eat(play: Play, who: Survivor, days: int, fed: bool) -> None:
    ration = 0 if fed else number(play.state, "daily-supplies")
    meals = min(days, who.supplies // ration) if ration else days
    was_hungry, missed = who.hungry and not meals, days - meals
    who = play.edit(who, supplies=who.supplies - meals * ration, hungry=missed > 0)
    if meals * ration:
        TimePassed.tell(play, "eats", who, n=meals * ration, of=who.supplies)
    if missed:
        TimePassed.tell(play, "starves", who, n=missed)
        afflict(play, who, "privation")
        wound(play, who, (missed - (not was_hungry)) * number(play.state, "hunger-wounds"))


TERMS = terms_under(
    _("Health and recovery"),
    6,
    Term(
        _("Hunger and thirst"),
        _(
            "Supplies are days of food and water, which foraging refills. The screen does not say what "
            "going without does."
        ),
        play="adjust Ruth --supplies 2; advance scene",
        also="supplies, food, water, hunger, thirst",
        rulings=ruled("daily-supplies hunger-wounds first-supplies downtime-fed"),
    ),
)

"""Moving the clock on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.task_help import task_chart, tasks_in
from tablewright.games.survival.book.task_list import TASKS
from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.fights.rounds import next_round
from tablewright.games.survival.state.facts import dry_run
from tablewright.games.survival.state.fights import Fight, WhichFight
from tablewright.games.survival.state.questions import people
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Survivor, each_called, players
from tablewright.games.survival.state.world import DAY, MORNING, Clock, fight_in
from tablewright.games.survival.time.upkeep import (
    TimePassed,
    end_days,
    end_encounter,
    watch_the_dying,
)
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, Preview, any_character, fixed
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.event import SessionEnded
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, sense
from tablewright.refusal import Unreadable

UNITS = {
    "round": _("Next round"),
    "encounter": _("End encounter (1 hour)"),
    "scene": _("End day"),
    "chapter": _("End chapter (1 week)"),
    "story": _("End story (1 month)"),
    "downtime": _("Downtime"),
}
_DAYS = {"scene": 1, "chapter": 7}


class Advance(Command):
    word = "advance"
    title = _("Move the clock on")
    summary = _(
        "End a round, encounter, scene (a day), chapter or story, or take downtime, with all that follows."
    )
    gm_only = True

    unit: Annotated[
        Literal["round", "encounter", "scene", "chapter", "story", "downtime"],
        Ask(_("How far"), positional=True, choices=fixed(UNITS)),
    ]
    days: Annotated[
        int | None, Field(ge=1, le=365), Ask(_("Days"), _("For downtime; a week by default."))
    ] = None
    fight: WhichFight = None
    outside: Annotated[bool, Ask(_("For those in no fight"), rare=True)] = False
    fed: Annotated[bool, Ask(_("Food and water are provided"))] = False
    sleepless: Annotated[tuple[str, ...], Ask(_("Gets no proper rest"), choices=any_character)] = ()

    def decide(self, play: Play) -> None:
        clock = play.state.one(Clock)
        if self.unit == "round":
            next_round(play, self.fight, outside=self.outside)
        elif self.unit == "encounter":
            if chosen(play.state, "stabilizing") == "encounter":
                watch_the_dying(play)
            end_encounter(play)
            TimePassed.tell(play, "encounter", thing=play.edit(clock, minutes=clock.minutes + HOUR).time)
        else:
            days = self.days or _DAYS.get(self.unit) or number(play.state, f"{self.unit}-days")
            downtime = self.unit == "downtime"
            if downtime:
                TimePassed.tell(play, "downtime", n=days)
                for who in play.state.all(Survivor):
                    play.edit(who, gains=0, studied=())
            sleepless = [who.id for who in each_called(play, self.sleepless)]
            fed = self.fed or (downtime and holds(play.state, "downtime-fed"))
            end_days(play, days, fed=fed, sleepless=sleepless)
            play.edit(clock, downtime=downtime)

    def preview(self, play: Play) -> Preview:
        return replace(dry_run(self, play), summary=_("This will happen:"))

    @offered(None, 70)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        fight, clock = fight_in(state), state.one(Clock)
        for each in state.all(Fight):
            args = {"unit": "round", "fight": each.id}
            yield cls.offer(UNITS["round"], args, about=each.id, urgent=each.up(state) is None)
        # These ask, so that the GM reads the preview first.
        yield cls.offer(UNITS["encounter"], {"unit": "encounter"}, ("unit",), about=(fight or clock).id)
        yield cls.offer(UNITS["scene"], {"unit": "scene"}, ("fed", "sleepless"), about=clock.id)
        yield cls.offer(UNITS["downtime"], {"unit": "downtime"}, ("days",), about=clock.id)

    @classmethod
    def tailor(cls, form: Form) -> None:
        unit = form.pick("unit")
        if unit == "downtime":
            form.typed("days", number(form.state, "downtime-days"))
        elif unit not in ("round", "encounter"):
            form.switch("fed")
            form.tick("sleepless", people(players(form.state)))
        form.verb = UNITS.get(unit, form.verb)


def _present(state: State, args: Values) -> Values:
    clock = state.one(Clock)
    return {"day": clock.day, "time": clock.time}


class SetClock(Command):
    word = "set-clock"
    title = _("Set the clock")
    summary = _("Correct the day or the time. Nothing else happens.")
    gm_only = True
    overwrites = frozenset({"day"})
    editor = Editor(_present, blank=("day", "time"))

    day: Annotated[int | None, Field(ge=1), Ask(_("Day"))] = None
    time: Annotated[str | None, Ask(sense("of day", "Time"), _("Such as 14:30."))] = None

    def decide(self, play: Play) -> None:
        clock = play.state.one(Clock)
        if not (time := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", self.time or clock.time)):
            raise Unreadable(_("Write the time as hours and minutes, such as 14:30."))
        minutes = (int(time[1]) * HOUR + int(time[2]) - MORNING) % DAY
        clock = play.edit(clock, day=self.day or clock.day, minutes=minutes)
        TimePassed.tell(play, "set", n=clock.day, thing=clock.time)


class EndSession(Command):
    word = "end-session"
    title = _("End the game session")
    summary = _("Close the evening's recap. The day goes on, and nothing expires.")
    gm_only = True

    def decide(self, play: Play) -> None:
        clock = play.state.one(Clock)
        play.edit(clock, session=clock.session + 1)
        play.tell(SessionEnded(number=clock.session), EVERYONE)


_DOWNTIME = tasks_in("downtime")


TERMS = terms_under(
    _("Time and distance"),
    1,
    Term(
        _("The basics"),
        _(
            "Time runs in rounds, encounters, scenes, chapters and stories, with downtime between. "
            "Distance is close, short or long. When the GM moves the clock on, the table applies "
            "whatever is due, such as fire, bleeding, hunger and rest, as one step that can be undone."
        ),
        play="advance encounter --fed; set-clock --day 3 --time 14:30; end-session",
        also="clock, time, session",
    ),
    Term(
        _("Round"),
        _("Roughly five seconds, in which everyone in a fight has a turn."),
        play="advance round",
        place=3,
    ),
    Term(
        _("Encounter"),
        _("One hour of the story, such as a fight and its aftermath, or a search of one building."),
        play="advance encounter",
        rulings=ruled("waking"),
        ours=[
            _("Fire, grapples and Prone end with it. Hiding lasts until the day ends."),
            _("Attacks and defences that nobody has rolled are set aside."),
        ],
    ),
    Term(
        _("Scene"),
        _(
            "In this game, a whole day. At its end the bleeding start Dying, stain fades, and everyone "
            "needs food and sleep."
        ),
        play="advance scene",
        also="day",
        ours=_(
            "Ending a day assumes a night's rest, unless the GM says who went without or too "
            "few hours are left."
        ),
    ),
    Term(
        _("Chapter"),
        _("A week of the story."),
        play="advance chapter --fed",
        also="week",
    ),
    Term(
        _("Story"),
        _("A month of game time. For a story of a building, see Falling."),
        play="advance story --fed",
        also="month",
        rulings=ruled("story-days"),
    ),
    Term(
        _("Downtime"),
        _(
            "A quiet spell of any length between dangers. Characters use it to get by, heal, learn, "
            "shop, make things, see friends, gather news or follow any other pursuit."
        ),
        play="advance downtime --days 7; task Ruth rumors; task Ivo raise-morale",
        also="gambling or crime, quality time with contacts, resting and healing, raising moral, "
        "buying stuff and crafting, training an animals, any other action, morale, contacts, rumors",
        lists=(*_DOWNTIME, *(TASKS[key][0] for key in _DOWNTIME)),
        charts=(task_chart(_("Downtime activities"), _DOWNTIME),),
        rulings=ruled("activities downtime-fed downtime-days"),
        ours=_("Gambling wins or loses its stake."),
    ),
)

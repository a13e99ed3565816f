"""Moving the clock on, and downtime's learning."""

import re
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.facts import Fact, rehearsed
from tablewright.games.survival.state.roll_records import Factor, Roll, Trial
from tablewright.games.survival.state.settings import chosen, holds, number, read_skill, skills
from tablewright.games.survival.state.survivor import Survivor, current, each_called, part_with
from tablewright.games.survival.state.world import DAY, HOUR, MORNING, Clock, fight_in
from tablewright.games.survival.time.upkeep import (
    TimePassed,
    end_days,
    end_encounter,
    end_round,
    watch_the_dying,
)
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Command, OwnCharacter, Preview, any_character, fixed
from tablewright.kernel.event import SessionEnded
from tablewright.kernel.play import Play
from tablewright.phrase import _, sense
from tablewright.refusal import Impossible, Unreadable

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
    fed: Annotated[bool, Ask(_("Food and water are provided"))] = False
    sleepless: Annotated[tuple[str, ...], Ask(_("Gets no proper rest"), choices=any_character)] = ()

    def decide(self, play: Play) -> None:
        clock = play.state.one(Clock)
        if self.unit == "round":
            end_round(play)
            fight = fight_in(play.state)
            TimePassed.tell(play, "round" if fight else "moment", n=fight.round if fight else 0)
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
        return replace(rehearsed(self, play), summary=_("This will happen:"))


class SetClock(Command):
    word = "set-clock"
    title = _("Set the clock")
    summary = _("Correct the day or the time. Nothing else happens.")
    gm_only = True
    overwrites = frozenset({"day"})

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


class Learned(Fact):
    key = "survival.learned.1"
    lines: ClassVar = {
        "raised": _("{name}'s {term} rises to {n}."),
        "same": _("{name}'s {term} stays at {n}."),
    }


class Learn(Testing):
    word = "learn"
    title = _("Learn")
    summary = _("In downtime, clear a ticked box for an even test to raise that skill (our ruling).")
    gm_only = False

    character: OwnCharacter
    skill: Annotated[str, Ask(_("Skill"), positional=True, choices=skills)]
    mentor: Annotated[bool, Ask(_("With a mentor"))] = False

    def trials(self, play: Play) -> list[Trial]:
        who, skill = play.own_character(Survivor, self.character), read_skill(play.state, self.skill)
        if self.private or self.covered or self.secret:
            raise Impossible(_("Learning is rolled in the open."))
        play.rule(
            play.state.one(Clock).downtime,
            _("Learning takes downtime. The GM starts it by moving the clock on."),
        )
        play.rule(skill in who.ticks, _("{skill} has no tick. Test it in play first.", skill=term(skill)))
        play.rule(
            skill not in who.studied,
            _("{skill} has had its learning test in this downtime (our ruling).", skill=term(skill)),
        )
        most = number(play.state, "learning-gains")
        play.rule(who.gains < most, _("At most {most} skills rise in one downtime (our ruling).", most=most))
        usual = number(play.state, "learning-advantages")
        given = (
            Factor(key="advantage" if usual > 0 else "disadvantage", weight=usual),
            Factor(key="mentor", weight=self.mentor * number(play.state, "mentor-advantages")),
        )
        trial = Trial.by(who, skill, who.skill(skill), purpose="learning", contexts=("learn",))
        return [trial.edit(given=[factor for factor in given if factor.weight])]


@resolves("learning")
def _learn(play: Play, roll: Roll) -> None:
    who, skill, gain = current(play, roll.trial.character), roll.trial.skill, int(roll.succeeded)
    ticks = tuple(tick for tick in who.ticks if tick != skill)
    rating = who.skill(skill) + gain * number(play.state, "learning-step")
    studied, skills = (*who.studied, skill), {**who.skills, skill: rating}
    who = play.edit(who, ticks=ticks, studied=studied, gains=who.gains + gain, skills=skills)
    Learned.tell(
        play, "raised" if gain else "same", who, term=skill, n=who.skill(skill), part=part_with(skill)
    )

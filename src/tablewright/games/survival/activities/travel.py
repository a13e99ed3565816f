"""Travelling a stretch of a journey."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.activities.own_tasks import tasks_of
from tablewright.games.survival.activities.stabilizing import carrying
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.task_list import TASKS
from tablewright.games.survival.book.vocabulary import HOUR, read_difficulty
from tablewright.games.survival.harm.ties import leave_patients
from tablewright.games.survival.hours.spending import MOST_DAYS
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.state.fields import Difficulty, Skill
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.journeys import Group, Journey, road_of
from tablewright.games.survival.state.offering import has_leisure
from tablewright.games.survival.state.questions import ask_difficulty, people, rated_skills
from tablewright.games.survival.state.reach import far_apart
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import number, read_skill
from tablewright.games.survival.state.survivor import Survivor, current, each_called, players
from tablewright.games.survival.state.travellers import Travelled, set_off
from tablewright.games.survival.state.world import working_day
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible


def along_the_road(play: Play, trial: Trial, behind: tuple[str, ...] = ()) -> Trial:
    """A test of travel for so many hours, as a stretch of its roller's journey if there is one."""
    who = current(play, trial.character)
    if (road := road_of(play.state, who)) is None:
        return trial
    (journey, group), staying = road, {each.id: each for each in each_called(play, behind)}
    for each in staying.values():
        if each.id == who.id or each.id not in {other.id for other in group.people}:
            raise Impossible(_("Only somebody else who is with {name} can stay behind.", name=who.name))
    going = [each for each in group.people if staying.keys().isdisjoint((each.id, each.companion_of))]
    for each in going:
        if attendant := play.state.get(Survivor, each.attendant):
            parted = _(
                "{name} attends {other}. Take both, or leave both.", name=attendant.name, other=each.name
            )
            play.rule(attendant.hidden or attendant in going, parted)
    hours = min(trial.amount, journey.hours_to_go(play.state, group.covered))
    return trial.edit(
        amount=hours,
        minutes=trial.minutes * hours // trial.amount,
        company=tuple(each.id for each in going if each.id != who.id),
        options=trial.options | {"journey": journey.id},
    )


def _kilometers(state: State, trial: Trial, outcome: str) -> int:
    pace = number(state, "travel-pace")
    pace = {"catastrophic": 0, "failure": min(pace, number(state, "travel-failure"))}.get(outcome, pace)
    return pace * trial.amount


def _on_the_road(state: State, trial: Trial) -> tuple[Journey, list[Survivor]] | None:
    """A roll that waited may find the journey over, or some of its travellers gone."""
    journey, ids = state.get(Journey, trial.options.get("journey")), (trial.character, *trial.company)
    groups = journey.under_way(state) if journey else []
    going = [who for group in groups for who in group.people if who.id in ids]
    return (journey, going) if journey and going else None


def ground_at_stake(state: State, trial: Trial) -> Iterator[Words]:
    if road := _on_the_road(state, trial):
        journey, going = road
        left = journey.distance - min(journey.covered[who.id] for who in going)
        yield _(
            "{names}: {good} of the {left} km left to {destination} on a success, {poor} on a failure, and"
            " none on a catastrophe.",
            names=joined(who.name for who in going),
            good=min(left, _kilometers(state, trial, "success")),
            poor=min(left, _kilometers(state, trial, "failure")),
            left=left,
            destination=journey.destination,
        )
        for who in (who for who in going if who.attendant):
            yield _("Carrying {name} then takes a Medicine test, to keep them stable.", name=who.name)


def cover_ground(play: Play, roll: Roll) -> None:
    if (road := _on_the_road(play.state, roll.trial)) is None:
        return
    (journey, going), gained = road, _kilometers(play.state, roll.trial, roll.outcome)
    if gained:
        set_off(play, going)
    covered = {who.id: min(journey.distance, journey.covered[who.id] + gained) for who in going}
    journey = play.edit(journey, covered=journey.covered | covered)
    for group in journey.groups(play.state):
        if moved := [who for who in group.people if who.id in covered]:
            what = "lost" if roll.outcome == "catastrophic" else "stands"
            Travelled.of_group(play, what, journey, Group(group.covered, moved))
    arrived = [who for who in going if covered[who.id] == journey.distance]
    if arrived and journey.rejoins is None:
        behind = (who for who in players(play.state) if who.id not in journey.covered and not who.hidden)
        if names := [who.name for who in behind if far_apart(play.state, arrived[0], who)]:
            Travelled.tell(play, "elsewhere", name=", ".join(names))
    for who in going:
        if (attendant := play.state.get(Survivor, who.attendant)) and attendant.id in covered:
            request_again(play, carrying(attendant, who), 1)
        elif attendant:
            leave_patients(play, attendant)


class Travel(Testing):
    word = "travel"
    title = _("Travel")
    summary = _("Go on with a journey, for a day's march unless hours or days are given.")
    gm_only = False

    character: OwnCharacter
    hours: Annotated[int | None, Field(ge=1, le=1_000), Ask(_("Hours"), positional=True)] = None
    days: Annotated[int | None, Field(ge=1, le=MOST_DAYS), Ask(_("Days"))] = None
    behind: Annotated[tuple[str, ...], Ask(_("Stays behind"), flag="--leave", choices=any_character)] = ()
    forced: Annotated[bool, Ask(_("Forced march, with no stop for the night"))] = False
    difficulty: Difficulty = None
    skill: Skill = None

    def trials(self, play: Play) -> list[Trial]:
        who, state = acting(play, self.character), play.state
        if not road_of(state, who):
            raise Impossible(
                _("{name} is on no journey. The GM names a destination and a distance first.", name=who.name)
            )
        if self.hours and self.days:
            raise Impossible(_("Give hours or days, and not both."))
        task = tasks_of(state).get("travel") or TASKS["travel"][1]
        skill = read_skill(state, self.skill) if self.skill else task.skill or "Survival"
        difficulty = read_difficulty(self.difficulty) if self.difficulty else task.difficulty
        hours = self.hours or (self.days or 1) * working_day(state) // HOUR
        trial = Trial.by(who, skill, difficulty, purpose="task", subject="travel", amount=hours).edit(
            contexts=(*task.contexts, *ORDINARY), cost="action", minutes=hours * HOUR, by_day=not self.forced
        )
        return [along_the_road(play, trial, self.behind)]

    @offered(Survivor, 48, when=has_leisure)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if (road := road_of(state, who)) and _can_leave(state, road[1]):
            label = _("Travel to {destination}", destination=road[0].destination)
            yield cls.offer(label, {"character": who.id}, ("hours",))

    @classmethod
    def questions(cls, form: Form) -> None:
        state, named = form.state, form.state.get(Survivor, str(form.given.get("character")))
        able = [who for who in state.all(Survivor) if form.viewer.controls(who.id) and not who.down]
        able = [who for who in able if road_of(state, who)]
        # Opened for one group, it offers the others of that group to lead it.
        if named and (road := road_of(state, named)):
            able = [who for who in able if who in road[1].people]
        who = state.get(Survivor, form.pick("character", people(able), label=_("Who leads")))
        if not (who and (road := road_of(state, who))):
            form.give_up("character")
        journey, group = road
        form.subjects.append(journey.destination)
        march = min(working_day(state) // HOUR, journey.hours_to_go(state, group.covered))
        form.typed("hours", march, help=_("A day's march is {n} hours.", n=working_day(state) // HOUR))
        form.tick("behind", people(each for each in group.people if each.id != who.id))
        form.switch("forced", rare=True)
        form.switch("ask", who.seat is not None, _("The player rolls"), rare=who.seat is None)
        ask_difficulty(form)
        form.maybe("skill", _("The usual"), rated_skills(state, who))


def _can_leave(state: State, group: Group) -> bool:
    return not any(fight_of(state, who) for who in group.people)

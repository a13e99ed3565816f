"""One command for every row of the task list, and the GM's own rows."""

from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.rulings import SOURCES
from tablewright.games.survival.book.task_list import AMOUNTS, MATERIALS, TASKS, Task
from tablewright.games.survival.book.vocabulary import named, read_difficulty, rounded, term
from tablewright.games.survival.harm.exposure import expose, hours_pass
from tablewright.games.survival.rolls.choices import Choices
from tablewright.games.survival.rolls.command_base import Testing, opposed, usable
from tablewright.games.survival.rolls.permissions import ask_for_tests
from tablewright.games.survival.rolls.skill_tests import OnTrack
from tablewright.games.survival.rolls.throwing import now, pay, resolves
from tablewright.games.survival.rolls.tracks import Track, count_toward, track_for
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.sheets.items import Carried, Find, Gains, gain, must_hold, spelling
from tablewright.games.survival.state.facts import Fact, afflict
from tablewright.games.survival.state.fields import (
    Against,
    Amount,
    Difficulty,
    Skill,
    TheirSkill,
    Tool,
)
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import chosen, divided, holds, number, read_skill
from tablewright.games.survival.state.survivor import Exposure, Survivor, add_to_counter, current, edit_item
from tablewright.games.survival.state.world import HOUR, Public
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, OwnCharacter, fixed
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.record import Panel
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

MOST_HOURS = 1_000
_MATERIALS = {key: label for key, (label, _resistance, _structure) in MATERIALS.items()}


class OwnTask(Public):
    kind = "task"

    name: str
    task: Task

    def panel(self, state: State) -> Panel:
        return Panel(_("This table's task"), ((self.name, term(self.task.skill or "")),))


def tasks_of(state: State) -> dict[str, Task]:
    return {key: task for key, (_label, task) in TASKS.items()} | {
        own.name: own.task for own in state.all(OwnTask)
    }


def task_choices(state: State, viewer: Viewer | None = None) -> list[tuple[str, Words]]:
    printed: dict[str, Words] = {
        key: label
        if task.source == "printed"
        else _("{task} ({source})", task=label, source=SOURCES[task.source])
        for key, (label, task) in TASKS.items()
    }
    return list((printed | {own.name: own.name for own in state.all(OwnTask)}).items())


class Worked(Fact):
    key = "survival.task.1"
    lines: ClassVar = {
        "done": _("{name}: {thing}."),
        "counter": _("{term} for {name}: now {n}."),
        "price": _("The price goes from {of} to {n}."),
        "same-price": _("The price stays at {n}."),
        "recovered": _("{name} recovers {n} of {of} shots for {thing}."),
        "defined": _("The GM sets out a task: {thing}."),
        "forgotten": _("The GM withdraws a task of their own: {thing}."),
    }

    def words(self) -> Words:
        if self.what == "done" and self.thing in TASKS:
            return _("{name}: {thing}.", name=self.name, thing=TASKS[self.thing][0])
        return super().words()

    def report(self) -> dict[str, object]:
        return {"price": self.n} if self.what in ("price", "same-price") else {}


class DoTask(Testing):
    word = "task"
    title = _("Do a task")
    summary = _(
        "Climb, forage, hide, negotiate, scavenge, travel and the rest, with their time, cost and yield."
    )
    gm_only = False

    character: OwnCharacter
    task: Annotated[str, Ask(_("Task"), positional=True, choices=task_choices)]
    amount: Annotated[
        int | None,
        Field(ge=1),
        Ask(
            _("Amount"),
            _("Meters, days of food, minutes, hours of travel, a price or a stake."),
            positional=True,
        ),
    ] = None
    against: Against = ()
    material: Annotated[
        str | None,
        Ask(_("Structure"), _("What is to be destroyed, such as door."), choices=fixed(_MATERIALS)),
    ] = None
    sell: Annotated[bool, Ask(_("Selling, not buying"), rare=True)] = False
    difficulty: Difficulty = None
    skill: Skill = None
    their_skill: TheirSkill = None
    tool: Tool = None
    gains: Gains = Field(default_factory=dict)
    track: OnTrack = None
    meanwhile: Annotated[bool, Ask(_("Alongside other work"), _("The clock does not move."), rare=True)] = (
        False
    )

    def _described(self, play: Play) -> tuple[Survivor, Task, Trial]:
        who = play.own_character(Survivor, self.character)
        must_be_able(play, who)
        unknown = _("There is no task called “{name}”.", name=self.task[:60])
        key = named(self.task, dict(task_choices(play.state)), unknown)
        task = tasks_of(play.state)[key]
        amount = self.amount or 1
        if amount > 1 and not (task.per_unit or key in AMOUNTS):
            raise Impossible(_("That task takes no amount. Leave the number out."))
        if self.amount is None and (task.per_unit or key in ("negotiate", "gamble")):
            what = AMOUNTS[key][0] if key in AMOUNTS else _("Amount")
            raise Impossible(_("Give a number after the task ({what}).", what=what))
        if self.difficulty and task.has_formula(key):
            play.gm_only(_("That task's difficulty follows from the rules. Only the GM can set another."))
        if key == "recover-ammunition" and not any(item.loosed for item in who.items.values()):
            raise Impossible(_("{name} has no arrows or bolts to pick up.", name=who.name))
        costs = {spelling(who, name): n for name, n in task.costs.items()}
        for name, n in (costs | ({"money": amount} if key == "gamble" else {})).items():
            must_hold(who, name, n)
        skill = read_skill(play.state, self.skill) if self.skill else task.skill or ""
        trial = Trial.by(
            who, skill, task.difficulty + task.per_unit * amount, purpose="task", subject=key, amount=amount
        ).edit(
            contexts=(*task.contexts, *ORDINARY),
            cost="action",
            spends=costs,
            gains=self.gains or {name: n * amount for name, n in task.gains.items()},
            minutes=0 if self.meanwhile else task.minutes + task.minutes_per_unit * amount,
            item=usable(play, who, self.tool) if self.tool else None,
            track=track_for(play, self.track, who).id if self.track else None,
            options={"sell": "yes"} if self.sell else {},
        )
        if trial.minutes > MOST_HOURS * HOUR:
            raise Impossible(_("A task takes at most {most} hours.", most=MOST_HOURS))
        return who, task, trial

    def trials(self, play: Play) -> list[Trial]:
        who, task, trial = self._described(play)
        if not trial.skill:
            return []
        if self.against:
            theirs = (
                read_skill(play.state, self.their_skill) if self.their_skill else task.against or trial.skill
            )
            trial = opposed(play, trial.edit(contexts=(*trial.contexts, "contest")), self.against, theirs)
        if trial.subject == "destroy":
            trial = self._at_structure(play, trial)
        if trial.subject == "negotiate":
            fresh = who.haggles.count(_deal(trial)) <= number(play.state, "retries")
            play.rule(fresh, _("That deal has had its retry for this encounter (our ruling)."))
            if holds(play.state, "haggling"):
                trial = trial.edit(options=trial.options | {"risky": "yes"})
        return [trial.edit(difficulty=read_difficulty(self.difficulty)) if self.difficulty else trial]

    def choices(self, play: Play) -> Choices:
        """An amount goes by what it counts."""
        choices = super().choices(play)
        key = self._described(play)[2].subject if "amount" in choices else None
        names = {"amount": f"amount {key}"} if key in AMOUNTS else {}
        return {names.get(name, name): values for name, values in choices.items()}

    def _at_structure(self, play: Play, trial: Trial) -> Trial:
        key = named(
            self.material or "",
            _MATERIALS,
            _("Say what material is to be destroyed, such as door or car."),
        )
        _label, resistance, structure = MATERIALS[key]
        structure = number(play.state, "metal-beam") if key == "metal-beam" else structure
        return trial.edit(difficulty=resistance, track=None, amount=structure, options={"material": key})

    def untested(self, play: Play) -> None:
        who, _task, trial = self._described(play)
        if not trial.skill:
            ask_for_tests(play, [trial.edit(track=None)], self.choices(play))
            Worked.tell(play, "done", who, thing=trial.subject)
            starts = now(play)
            pay(play, trial.edit(contexts=(), starts=starts))
            _succeed(play, who, trial)
            hours_pass(play, starts[1])


def _deal(trial: Trial) -> str:
    return f"{trial.target or ''}:{trial.amount}"


def haggled(roll: Roll, steps: int = 0) -> int:
    """The price after a negotiation, with `steps` more tenths in the roller's favour."""
    steps += {"catastrophic": -1, "failure": -("risky" in roll.trial.options)}.get(roll.outcome, 1)
    return rounded(roll.trial.amount * (10 + (steps if "sell" in roll.trial.options else -steps)), 10)


def _succeed(play: Play, who: Survivor, trial: Trial) -> None:
    task = tasks_of(play.state).get(trial.subject, Task())
    gain(play, who, trial.gains)
    if task.loot and not trial.gains:
        play.put(Find(id=play.new_id("f", who.audience, who.id), finder=who.id))
        Carried.tell(play, "to-name", who)
    for name, n in task.counters.items():
        Worked.tell(play, "counter", who, term=name, n=add_to_counter(play, who, name, n), part="gear")
    if task.grants:
        afflict(play, who, task.grants)
    for name, item in who.items.items():
        if trial.subject == "recover-ammunition" and item.loosed:
            found = 0 if item.quality == "inferior" else divided(play.state, item.loosed, 2)
            edit_item(play, who, name, spare=item.spare + found, loosed=0)
            Worked.tell(play, "recovered", who, thing=name, n=found, of=item.loosed, part="gear")


@resolves("task")
def _finish(play: Play, roll: Roll) -> None:
    trial = roll.trial
    who = current(play, trial.character)
    if roll.succeeded:
        _succeed(play, who, trial)
    match trial.subject:
        case "negotiate":
            play.edit(who, haggles=(*who.haggles, _deal(trial)))
            price = haggled(roll)
            Worked.tell(play, "same-price" if price == trial.amount else "price", n=price, of=trial.amount)
        case "destroy":
            material = trial.options["material"]
            begun = (t for t in play.state.all(Track) if t.mode == "structure" and t.name == material)
            track = next((t for t in begun if t.progress < t.needed), None) or play.put(
                Track(id=play.new_id("t", EVERYONE), name=material, mode="structure", needed=trial.amount)
            )
            count_toward(play, roll, track.id)
        case "hold-breath" if not roll.succeeded:
            expose(
                play, who, "asphyxia", Exposure.model_validate({"every": chosen(play.state, "asphyxia-pace")})
            )
        case "gamble" if not roll.succeeded:
            gain(play, who, {"money": -min(who.money, trial.amount)})


class DefineTask(Command):
    word = "define-task"
    title = _("Add or change a task")
    summary = _("Add a task of your own to the list, or change one that is there.")
    gm_only = True

    name: Annotated[str, Ask(_("Task"), positional=True, choices=task_choices, free=True)]
    skill: Skill = None
    difficulty: Difficulty = None
    per_unit: Annotated[Amount, Ask(_("Difficulty for each unit of the amount"), rare=True)] = None
    against: TheirSkill = None
    minutes: Annotated[Amount, Ask(_("Minutes"))] = None
    costs: Annotated[dict[str, int], Ask(_("Cost"), _("Such as scraps=2."), flag="--cost")] = Field(
        default_factory=dict
    )
    gains: Gains = Field(default_factory=dict)
    counters: Annotated[dict[str, int], Ask(_("Counters raised"), flag="--counter", rare=True)] = Field(
        default_factory=dict
    )
    remove: Annotated[bool, Ask(_("Withdraw it"), rare=True)] = False

    def decide(self, play: Play) -> None:
        tasks = tasks_of(play.state)
        name = next((key for key in tasks if folded(key) == folded(self.name)), self.name)
        for own in (earlier := [own for own in play.state.all(OwnTask) if own.name == name]):
            play.remove(own)
        if self.remove and not earlier:
            raise Impossible(_("That is not one of this table's own tasks."))
        if min((*self.costs.values(), *self.gains.values()), default=0) < 0:
            raise Impossible(_("A cost or a yield is 0 or more."))
        if not self.remove:
            task = tasks.get(name, Task())
            amounts = {
                field: getattr(task, field) | getattr(self, field) for field in ("costs", "gains", "counters")
            }
            values = {
                **self.model_dump(include={"per_unit", "minutes"}, exclude_defaults=True),
                **{field: {k: n for k, n in each.items() if n} for field, each in amounts.items()},
                **{
                    field: read_skill(play.state, typed)
                    for field in ("skill", "against")
                    if (typed := getattr(self, field))
                },
                **({"difficulty": read_difficulty(self.difficulty)} if self.difficulty else {}),
            }
            play.put(
                OwnTask(id=play.new_id("k", EVERYONE), name=name, task=task.edit(source="ours", **values))
            )
        Worked.tell(play, "forgotten" if self.remove else "defined", thing=name)

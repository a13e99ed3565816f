"""One command for every row of the task list."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.activities.own_tasks import Worked, task_choices, tasks_of
from tablewright.games.survival.activities.task_results import deal_in, succeed
from tablewright.games.survival.activities.travel import along_the_road, ground_at_stake
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.leavings import ORDERS
from tablewright.games.survival.book.task_help import task_chart, tasks_in
from tablewright.games.survival.book.task_list import AMOUNTS, MATERIAL_NAMES, MATERIALS, Task
from tablewright.games.survival.book.vocabulary import HOUR, named, read_difficulty
from tablewright.games.survival.preparations.outcomes import ask_about, planned, promised
from tablewright.games.survival.preparations.trap_setting import Harm
from tablewright.games.survival.rolls.choices import Choices
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.permissions import ask_for_tests
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.skill_tests import OnTrack, contested
from tablewright.games.survival.rolls.throwing import pay
from tablewright.games.survival.rolls.timing import within_hours_in_hand
from tablewright.games.survival.rolls.tracks import ask_track, track_for
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets.items import Gains, must_hold, spelling, usable
from tablewright.games.survival.state.fields import Against, Difficulty, Skill, TheirSkill, Tool, zones
from tablewright.games.survival.state.offering import character_offer, is_played
from tablewright.games.survival.state.questions import (
    ask_character,
    ask_difficulty,
    carried,
    marked_by_reach,
    others,
    people,
    rated_skills,
)
from tablewright.games.survival.state.reach import in_reach, must_reach
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.settings import holds, number, read_skill
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import working_day
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

MOST_HOURS = 1_000


@at_stake("task")
def _stakes(state: State, trial: Trial) -> list[Words]:
    stakes = [*ground_at_stake(state, trial), *promised(state, trial)]
    if trial.subject == "gamble":
        stakes.append(_("A failure loses the stake of {n}.", n=trial.amount))
    return stakes


def _ask_victim(form: Form, who: Survivor) -> bool:
    """One of those who could notice. The fallen are simply searched."""
    awake = sorted((each for each in others(form.state, who) if not each.down), key=lambda each: not each.npc)
    near = in_reach(form.state, who, awake)
    listed = near + [each for each in awake if each not in near and form.more]
    victims, stranger = marked_by_reach(form.state, who, listed), Choice("", _("A passer-by"))
    # A friend's pocket is never the default.
    usual = next((each.id for each in near if each.npc), "")
    return bool(form.pick("against", [*victims, stranger], usual, _("Whose pocket")))


class DoTask(Testing):
    word = "task"
    title = _("Do a task")
    summary = _(
        "Climb, forage, hide, negotiate, scavenge, travel and the rest, with their time, cost and yield."
    )
    gm_only = False
    button: ClassVar = character_offer(50, ("task", "amount", "against"), when=is_played)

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
        Ask(_("Structure"), _("What is to be destroyed, such as door."), choices=fixed(MATERIAL_NAMES)),
    ] = None
    name: Annotated[
        str,
        Ask(
            _("Name"), _("Of what the task leaves: the trap, the contact, the animal or the work."), free=True
        ),
    ] = ""
    harm: Harm = None
    to: Annotated[
        str | None, Ask(_("To zone"), _("Where a climb, a jump or a swim ends."), choices=zones)
    ] = None
    sell: Annotated[bool, Ask(_("Selling, not buying"), rare=True)] = False
    difficulty: Difficulty = None
    skill: Skill = None
    their_skill: TheirSkill = None
    tool: Tool = None
    gains: Gains = Field(default_factory=dict)
    track: OnTrack = None
    meanwhile: Annotated[
        bool,
        Ask(
            _("Alongside other work"), _("It uses only hours in hand, so the clock does not move."), rare=True
        ),
    ] = False

    def _described(self, play: Play) -> tuple[Survivor, Task, Trial]:
        who = acting(play, self.character)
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
            minutes=task.minutes + task.minutes_per_unit * amount + task.days * working_day(play.state),
            by_day=bool(task.days),
            item=usable(play, who, self.tool) if self.tool else None,
            track=track_for(play, self.track, who).id if self.track else None,
            options={"sell": "yes"} if self.sell else {},
        )
        trial = planned(play, trial, task.leaves, self.name, self.harm, self.to)
        if trial.minutes > MOST_HOURS * HOUR:
            raise Impossible(_("A task takes at most {most} hours.", most=MOST_HOURS))
        return who, task, within_hours_in_hand(play, trial) if self.meanwhile else trial

    def trials(self, play: Play) -> list[Trial]:
        who, task, trial = self._described(play)
        if not trial.skill:
            return []
        trial = contested(play, trial, self.against, self.their_skill, task.against)
        for victim in self.against if trial.subject == "pickpocket" else ():
            must_reach(play, who, play.character(Survivor, victim))
        if trial.subject == "destroy":
            trial = self._at_structure(play, trial)
        if trial.subject == "travel":
            trial = along_the_road(play, trial)
        if trial.subject == "negotiate":
            fresh = who.haggles.count(deal_in(trial)) <= number(play.state, "retries")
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
        unknown = _("Say what material is to be destroyed, such as door or car.")
        key = named(self.material or "", MATERIAL_NAMES, unknown)
        _label, resistance, structure = MATERIALS[key]
        structure = number(play.state, "metal-beam") if key == "metal-beam" else structure
        return trial.edit(
            difficulty=resistance, track=None, amount=structure, options=trial.options | {"material": key}
        )

    def untested(self, play: Play) -> None:
        who, _task, trial = self._described(play)
        if not trial.skill:
            ask_for_tests(play, [trial.edit(track=None)], self.choices(play))
            Worked.tell(play, "done", who, thing=trial.subject)
            if pay(play, trial.edit(contexts=())) == 1:
                succeed(play, who, trial)

    @offered(Survivor, 55, when=is_played)
    def beside_animal(cls, animal: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for order in list(ORDERS)[: animal.orders] if animal.companion_of else ():
            args = {"character": animal.companion_of, "task": order, "name": animal.id}
            yield cls.offer(ORDERS[order], args, ("difficulty",))

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        if not (task := tasks_of(form.state).get(key := form.pick("task"))):
            return
        form.subjects.append(dict(task_choices(form.state))[key])
        if key in AMOUNTS or task.per_unit:
            label, usual = AMOUNTS.get(key, (_("Amount"), 1))
            form.typed("amount", usual, label)
        if key == "destroy":
            materials = [Choice(name, label, f"{hard}, {n}") for name, (label, hard, n) in MATERIALS.items()]
            form.pick("material", materials, "door", _("What, with its Resistance and Structure"))
        if key == "negotiate":
            form.switch("sell")
        ask_about(form, who, task.leaves)
        opponents = (each for each in others(form.state, who) if (each.npc or form.more) and not each.down)
        if key == "pickpocket":
            against = _ask_victim(form, who)
        else:
            rare = not task.against or bool(task.leaves and key != "conceal")
            against = bool(form.tick("against", people(opponents), rare=rare))
        if against:
            form.maybe("their_skill", _("The usual"))
        if task.skill:
            # A GM sets a test up for its player to roll, unless there is no player.
            form.switch("ask", who.seat is not None, _("The player rolls"), rare=who.seat is None)
            if form.viewer.gm or not task.has_formula(key):
                ask_difficulty(form)
            form.maybe("skill", _("The usual"), rated_skills(form.state, who))
            form.maybe("tool", _("None"), carried(who))
            ask_track(form, task.skill)


TERMS = terms_under(
    _("Tasks"),
    1,
    Term(
        _("Tasks"),
        _(
            "The jobs that the screen lists under Actions. Each is an ordinary test with a set skill "
            "and difficulty, and the table applies its time, cost and yield. The GM can add more."
        ),
        play="define-task fishing --skill Survival --difficulty 2 --minutes 120 --gain supplies=1; "
        "task Ruth fishing",
        charts=(task_chart(_("Tasks"), tasks_in("action")),),
        rulings=ruled("unnamed-skills loot own-hours unfinished-work"),
    ),
)

"""Raising a skill in downtime."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from tablewright.games.survival.book.circumstances import LABELS
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.offering import is_played
from tablewright.games.survival.state.questions import ask_character, others, people, rated_skills
from tablewright.games.survival.state.reach import far_apart, must_be_together
from tablewright.games.survival.state.roll_records import Factor, Roll, Trial
from tablewright.games.survival.state.settings import number, read_skill, skills
from tablewright.games.survival.state.survivor import Survivor, current, part_with, refuse_mixed
from tablewright.games.survival.state.world import Clock, working_day
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


class Learned(Fact):
    key = "survival.learned.1"
    lines: ClassVar = {
        "raised": _("{name}'s {term} rises to {n}."),
        "same": _("{name}'s {term} stays at {n}."),
    }


def _can_teach(teacher: Survivor, who: Survivor, skill: str) -> bool:
    # A refusal would give away a rating that the learner's player cannot read.
    own = teacher.companion_of == (who.companion_of or who.id)
    unknown = teacher.keeps_secret(part_with(skill)) and not own
    return teacher.id != who.id and not teacher.down and (unknown or teacher.skill(skill) > who.skill(skill))


def _can_learn(state: State, who: Survivor) -> bool:
    clock, minutes = state.one(Clock), number(state, "learning-days") * working_day(state)
    in_time = clock.downtime and clock.in_hand(state, who) >= minutes and not fight_of(state, who)
    return in_time and who.gains < number(state, "learning-gains")


class Learn(Testing):
    word = "learn"
    title = _("Learn")
    summary = _("In downtime, clear a ticked box for an even test to raise that skill (our ruling).")
    gm_only = False

    character: OwnCharacter
    skill: Annotated[str, Ask(_("Skill"), positional=True, choices=skills)]
    mentor: Annotated[bool, Ask(_("With a mentor"))] = False
    teacher: Annotated[
        str | None,
        Ask(_("Taught by"), _("A mentor at the table, who spends that time too."), choices=any_character),
    ] = None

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
        company = self._teachers(play, who, skill)
        usual = number(play.state, "learning-advantages")
        given = (
            Factor(key="advantage" if usual > 0 else "disadvantage", weight=usual),
            Factor(
                key="mentor", weight=bool(self.mentor or company) * number(play.state, "mentor-advantages")
            ),
        )
        trial = Trial.by(who, skill, who.skill(skill), purpose="learning", contexts=("learn",))
        minutes = number(play.state, "learning-days") * working_day(play.state)
        trial = trial.edit(minutes=minutes, by_day=True, company=company)
        return [trial.edit(given=[factor for factor in given if factor.weight])]

    def _teachers(self, play: Play, who: Survivor, skill: str) -> tuple[str, ...]:
        if not self.teacher:
            return ()
        teacher = play.character(Survivor, self.teacher)
        refuse_mixed(who, teacher)
        must_be_together(play, who, teacher)
        play.rule(
            _can_teach(teacher, who, skill),
            _("{name} cannot teach that: a mentor is on their feet, and better at it.", name=teacher.name),
        )
        return (teacher.id,)

    @offered(Survivor, 80, when=is_played)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for skill in who.learnable if _can_learn(state, who) else ():
            label = _("Learn {skill}", skill=term(skill))
            yield cls.offer(label, {"character": who.id, "skill": skill}, ("mentor",))

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        skills = rated_skills(form.state, who)
        skill = form.pick("skill", [choice for choice in skills if choice.value in who.learnable] or skills)
        party = (each for each in others(form.state, who) if each.side == who.side)
        teachers = people(
            each for each in party if _can_teach(each, who, skill) and not far_apart(form.state, who, each)
        )
        if not (teachers and form.maybe("teacher", _("Nobody"), teachers, rare=False)):
            form.switch("mentor")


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


TERMS = terms_under(
    _("Tests"),
    15,
    Term(
        _("Learn from test"),
        _(
            "Each skill has a box on the sheet, which is ticked when that skill is tested. The screen "
            "does not say what a tick earns."
        ),
        play="test Ruth Athletics --difficulty 2; advance downtime; learn Ruth Athletics --mentor",
        also="learning, learning box, training with mentor, experience",
        lists=(LABELS["mentor"],),
        rulings=ruled("learning-gains learning-days learning-step learning-advantages mentor-advantages"),
        ours=_(
            "A skill has one learning test in each downtime. A box that is ticked again waits for the next."
        ),
    ),
)

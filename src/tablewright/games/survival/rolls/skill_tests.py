"""Testing a skill by itself, with no other rule around it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from tablewright.games.survival.book.charts import RESULT_CHART, odds_chart
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.rolls.command_base import Testing, opposed
from tablewright.games.survival.rolls.tracks import ask_track, track_choices, track_for
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.sheets.items import usable
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import Against, Difficulty, TheirSkill, Tool
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.offering import character_offer
from tablewright.games.survival.state.questions import (
    ask_character,
    ask_difficulty,
    ask_opposition,
    carried,
    others,
    rated_skills,
)
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import number, read_skill, skills
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.command import Ask, OwnCharacter
from tablewright.kernel.editor import Values
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

_CONTEXTS: Mapping[str, tuple[str, ...]] = {"Persuade": ("social",), "Stealth": ("hide",)}
# What the screen opposes to these skills. Any other is opposed by itself.
_OPPOSITES: Mapping[str, str] = {
    "Stealth": "Investigation",
    "Sleight of Hand": "Investigation",
    "Investigation": "Stealth",
}

OnTrack = Annotated[
    str | None,
    Ask(_("Extended test"), _("The one that this counts toward."), choices=track_choices, rare=True),
]


def contexts_of(skill: str) -> tuple[str, ...]:
    return (*_CONTEXTS.get(skill, ()), *ORDINARY)


def contested(
    play: Play, trial: Trial, against: tuple[str, ...], typed: str | None, usual: str | None
) -> Trial:
    """The opponents, if there are any, use the skill that was typed, or the usual one, or the roller's."""
    if not against:
        return trial
    theirs = read_skill(play.state, typed) if typed else usual or trial.skill
    return opposed(play, trial.edit(contexts=(*trial.contexts, "contest")), against, theirs)


class Unhurried(Fact):
    key = "survival.unhurried.1"
    lines: ClassVar = {"succeeds": _("With time to keep trying, {name} succeeds at {term} without a test.")}


class PlainTest(Testing):
    difficulty: Difficulty = None
    against: Against = ()
    their_skill: TheirSkill = None
    track: OnTrack = None

    def plain(self, play: Play, who: Survivor, typed_skill: str | None) -> Trial:
        play.rule(not who.has("dead"), _("{name} is dead.", name=who.name))
        track = track_for(play, self.track, who) if self.track else None
        if track and not typed_skill:
            typed_skill = track.skill or "Athletics"
        if not typed_skill:
            raise Impossible(_("Say which skill to test."))
        skill, usual = read_skill(play.state, typed_skill), number(play.state, "usual-difficulty")
        if track and track.difficulty is not None:
            usual = track.difficulty
        trial = Trial.by(who, skill, usual, contexts=contexts_of(skill), track=track and track.id)
        trial = contested(play, trial, self.against, self.their_skill, _OPPOSITES.get(skill))
        return trial.edit(difficulty=read_difficulty(self.difficulty)) if self.difficulty else trial


class SkillTest(PlainTest):
    word = "test"
    title = _("Test a skill")
    summary = _("Roll a skill against a difficulty, or against an opponent's rating.")
    gm_only = False
    button: ClassVar = character_offer(10, ("skill", "difficulty"), _("Test"))

    character: OwnCharacter
    skill: Annotated[str, Ask(_("Skill"), positional=True, choices=skills)]
    tool: Tool = None
    unhurried: Annotated[
        bool,
        Ask(_("No time pressure"), _("It can be repeated until it works, so no test."), gm=True, rare=True),
    ] = False

    def trials(self, play: Play) -> list[Trial]:
        who = play.own_character(Survivor, self.character)
        trial = self.plain(play, who, self.skill)
        if not play.actor.gm and (who.down or fight_of(play.state, who)):
            must_be_able(play, who)
        tool = usable(play, who, self.tool) if self.tool else None
        cost = "free" if self.ask or self.secret else "action"
        return [] if self.unhurried else [trial.edit(item=tool, cost=cost)]

    def untested(self, play: Play) -> None:
        if self.unhurried:
            who = play.own_character(Survivor, self.character)
            Unhurried.tell(play, "succeeds", who, term=read_skill(play.state, self.skill))

    @classmethod
    def usual_answers(cls, state: State, args: Values) -> dict[str, object]:
        """The character's last skill, so that testing it again is one tap."""
        tests = (roll.trial for roll in reversed(state.all(Roll)) if roll.trial.purpose == "test")
        return next(({"skill": each.skill} for each in tests if each.character == args.get("character")), {})

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        skills = rated_skills(form.state, who)
        form.pick("skill", skills, max((choice.value for choice in skills), key=who.skill))
        ask_track(form)
        ask_difficulty(form, rare=not form.viewer.gm)
        ask_opposition(form, [each for each in others(form.state, who) if not each.down])
        form.maybe("tool", _("None"), carried(who))
        form.switch("unhurried", rare=True)


TERMS = terms_under(
    _("Tests"),
    1,
    Term(
        _("Tests"),
        _(
            "The GM sets a difficulty. Compare it with the character's rating in a skill, count "
            "advantages and disadvantages, and throw a d20. The die takes no bonuses: 11 or more "
            "succeeds, a 20 is exceptional and a 1 is catastrophic."
        ),
        play="test Ruth Persuade --difficulty 5; ask Stealth Ivo --difficulty average; answer Ivo",
        also="roll and resolve the action, roll, d20, outcome, check",
        charts=(RESULT_CHART, odds_chart()),
        rulings=ruled("advantage cancelling"),
    ),
    Term(
        _("Social test"),
        _(
            "A test to sway somebody. Sound arguments give an advantage, and a tale that is hard to "
            "believe gives a disadvantage."
        ),
        play="test Ruth Persuade --against Raider --with doubtful-story",
        also="social",
        place=5,
    ),
    Term(
        _("Opposed test"),
        _("One character's skill is set against another's, such as Stealth against Investigation."),
        play="test Ruth Stealth --against Raider",
        also="VS, versus, opposed",
        rulings=ruled("opposed same-side"),
        place=10,
    ),
    Term(
        _("Multiple opponents"),
        _(
            "Against several opponents at once, the difficulty is usually the mean of their ratings. "
            "The GM is free to pick another number."
        ),
        given="add-foe Scout --rating 5",
        play="test Ruth Stealth --against Raider --against Scout",
        also="multiple opponents diff, several opponents",
        rulings=ruled("rounding"),
    ),
    Term(
        _("Repeating a test"),
        _(
            "With all the time in the world there is no need to roll. When time matters, treat all the "
            "tries in one set interval as a single test."
        ),
        play="test Ruth Investigation --difficulty 2 --unhurried",
        also="retry, repeated test",
        rulings=(
            Ruling(
                _("The screen is terse here. We read its “group tests” as tries that are taken together."),
                "inferred",
            ),
            *ruled("retries"),
        ),
        place=14,
    ),
)

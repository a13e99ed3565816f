"""Plain tests: making one, asking for one, and answering."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.odds import SIDES
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.harm.wounds import death_of
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.blind_dice import blind_dice
from tablewright.games.survival.rolls.command_base import (
    Modifying,
    Testing,
    opposed,
    preview_of,
    usable,
    with_hours,
)
from tablewright.games.survival.rolls.throwing import throw
from tablewright.games.survival.rolls.tracks import Track, track_choices, track_for
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import (
    Against,
    Difficulty,
    Skill,
    TheirSkill,
    Tool,
)
from tablewright.games.survival.state.roll_records import Request, Trial
from tablewright.games.survival.state.settings import number, read_skill, skills
from tablewright.games.survival.state.survivor import Survivor, each_called, players, refuse_hidden
from tablewright.games.survival.state.world import fight_in
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, OwnCharacter, Preview, Reason, any_character, fixed
from tablewright.kernel.play import Play
from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed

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


class Unhurried(Fact):
    key = "survival.unhurried.1"
    lines: ClassVar = {"succeeds": _("With time to keep trying, {name} succeeds at {term} without a test.")}


class _Plain(Testing):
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
        skill = read_skill(play.state, typed_skill)
        usual = (
            track.difficulty
            if track and track.difficulty is not None
            else number(play.state, "usual-difficulty")
        )
        trial = Trial.by(who, skill, usual, contexts=contexts_of(skill), track=track and track.id)
        if self.against:
            theirs = (
                read_skill(play.state, self.their_skill) if self.their_skill else _OPPOSITES.get(skill, skill)
            )
            trial = opposed(play, trial.edit(contexts=(*trial.contexts, "contest")), self.against, theirs)
        return trial.edit(difficulty=read_difficulty(self.difficulty)) if self.difficulty else trial


class SkillTest(_Plain):
    word = "test"
    title = _("Test a skill")
    summary = _("Roll a skill against a difficulty, or against an opponent's rating.")
    gm_only = False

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
        if not play.actor.gm and (who.down or fight_in(play.state)):
            must_be_able(play, who)
        tool = usable(play, who, self.tool) if self.tool else None
        return (
            []
            if self.unhurried
            else [trial.edit(item=tool, cost="free" if self.ask or self.secret else "action")]
        )

    def untested(self, play: Play) -> None:
        if self.unhurried:
            who = play.own_character(Survivor, self.character)
            Unhurried.tell(play, "succeeds", who, term=read_skill(play.state, self.skill))


_GROUPS = {"all": _("Everyone must succeed"), "any": _("One success is enough")}


class AskFor(_Plain):
    word = "ask"
    title = _("Ask for a test")
    summary = _("Ask some players to roll, or with no names, all of them. It can be a group test.")
    gm_only = True

    skill: Annotated[str | None, Ask(_("Skill"), positional=True, choices=skills)] = None
    characters: Annotated[tuple[str, ...], Ask(_("Who"), positional=True, choices=any_character)] = ()
    group: Annotated[Literal["all", "any"] | None, Ask(_("Group test"), choices=fixed(_GROUPS))] = None
    ask: Annotated[bool, Ask(_("Ask the players to roll"), _("Otherwise roll for them now."), rare=True)] = (
        True
    )

    def trials(self, play: Play) -> list[Trial]:
        asked = each_called(play, self.characters) or [who for who in players(play.state) if not who.down]
        if not asked:
            raise Impossible(_("There is nobody to ask. Add a character first."))
        trials = [self.plain(play, who, self.skill) for who in asked]
        if not self.group:
            return trials
        refuse_hidden(*asked)
        if self.track or self.secret or self.private or trials[0].secrecy != "open":
            raise Impossible(_("A group test is open or covered, and is no part of an extended test."))
        needed = len(asked) if self.group == "all" else 1
        id = play.new_id("t", EVERYONE)
        play.put(Track(id=id, name=trials[0].skill, mode=self.group, needed=needed, members=len(asked)))
        return [trial.edit(track=id) for trial in trials]

    def asks(self, trial: Trial) -> bool:
        """Nobody can be asked for a secret roll, and real dice are already thrown."""
        return self.ask and trial.secrecy != "secret" and not (self.faces or self.kept)

    def shows_odds(self, trial: Trial) -> bool:
        return True

    def leaves_skill_open(self) -> bool:
        return self.skill is None


class Answer(Modifying):
    word = "answer"
    title = _("Roll what was asked")
    summary = _("Roll a test that is waiting: one the GM asked for, a defence or a recovery.")
    gm_only = False

    character: OwnCharacter
    request: Annotated[str | None, Ask(_("Request"), _("By default, the oldest."), rare=True)] = None
    skill: Skill = None

    def _asked(self, play: Play) -> tuple[Request, Trial]:
        who = play.own_character(Survivor, self.character)
        waiting = [r for r in play.known(Request) if r.character == who.id and self.request in (None, r.id)]
        if not waiting:
            raise Impossible(_("No roll is waiting for {name}.", name=who.name))
        # A success would end Dying, and take the question from the GM.
        ready = [r for r in waiting if not (r.trial.purpose == "recovery" and death_of(play.state, who))]
        play.rule(ready, _("{name}'s recovery waits until the GM spares them.", name=who.name))
        asked = (ready or waiting)[0]
        trial = asked.trial
        if trial.secrecy == "covered" and self.kept and not play.actor.gm:
            raise NotAllowed(
                _("The number of dice is covered too. Give one die's face, or let the table roll.")
            )
        if trial.secrecy == "covered" and self.skill and not play.actor.gm:
            raise NotAllowed(_("The GM chooses the skill of a covered roll."))
        if self.skill and (skill := read_skill(play.state, self.skill)) != trial.skill:
            play.rule(asked.any_skill, _("The GM asked for another skill."))
            trial = trial.edit(skill=skill, rating=who.skill(skill), contexts=contexts_of(skill))
            trial = trial.using(skill, who)
        return asked, self.modified(play, trial)

    def decide(self, play: Play) -> None:
        asked, trial = self._asked(play)
        if asked.times > 1:
            play.edit(asked, times=asked.times - 1)
        else:
            play.remove(asked)
        with blind_dice(play, [trial], covered=trial.secrecy == "covered"):
            throw(play, trial, self.kept_one())

    def preview(self, play: Play) -> Preview:
        trial = self._asked(play)[1]
        if trial.secrecy == "covered" and not play.actor.gm:
            summary = _("A covered roll: only the GM sees the dice and the odds.")
            return Preview(summary, dice=(SIDES,), every_face=True)
        return with_hours(play, [trial], preview_of(play, [trial]))

    def fitting(self, play: Play) -> list[Reason]:
        return reasons.fitting(play.state, self._asked(play)[1])

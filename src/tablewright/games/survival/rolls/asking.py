"""Asking players for a test, and rolling one that waits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from tablewright.dice.source import Throw, thrown_for
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.odds import SIDES
from tablewright.games.survival.book.vocabulary import LADDER
from tablewright.games.survival.harm.wounds import death_of
from tablewright.games.survival.rolls.boons import while_it_lasts
from tablewright.games.survival.rolls.command_base import Modifying, must_afford
from tablewright.games.survival.rolls.parties import billed
from tablewright.games.survival.rolls.previews import (
    left_to_the_dice,
    preview_of,
    stakes_of,
    throw_of,
    with_hours,
)
from tablewright.games.survival.rolls.skill_tests import PlainTest, contexts_of
from tablewright.games.survival.rolls.throwing import blind_dice, throw
from tablewright.games.survival.rolls.tracks import Track
from tablewright.games.survival.state.fields import Skill
from tablewright.games.survival.state.offering import is_awaited
from tablewright.games.survival.state.questions import (
    ask_character,
    ask_difficulty,
    ask_opposition,
    people,
    rated_skills,
)
from tablewright.games.survival.state.reach import must_be_one_party, together_with
from tablewright.games.survival.state.roll_records import Request, Trial
from tablewright.games.survival.state.settings import read_skill, skills
from tablewright.games.survival.state.survivor import Survivor, each_called, players, refuse_hidden
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, Preview, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed

_GROUPS = {"all": _("Everyone must succeed"), "any": _("One success is enough")}


class AskFor(PlainTest):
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
        opposing = each_called(play, self.against)
        able = [who for who in players(play.state) if not who.down and who not in opposing]
        asked = each_called(play, self.characters) or together_with(play.state, opposing, able)
        if not asked:
            raise Impossible(_("There is nobody to ask. Add a character first."))
        trials = [self.plain(play, who, self.skill) for who in asked]
        if not self.group:
            return trials
        refuse_hidden(*asked)
        must_be_one_party(play.state, () if self.characters else asked)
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

    @offered(None, 10)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("characters", "skill", "difficulty"))

    @offered(Track, 10)
    def beside_track(cls, track: Track, state: State, viewer: Viewer) -> Iterator[Offer]:
        if track.mode == "extended" and track.verdict(state) is None:
            yield cls.offer(_("Ask all"), {"track": track.id})

    @classmethod
    def questions(cls, form: Form) -> None:
        everyone, party = form.state.all(Survivor), players(form.state)
        if form.more:
            asked = form.tick("characters", people(everyone), _("Who (with no name ticked, the whole party)"))
        else:
            asked = [form.pick("characters", [Choice("", _("Everyone")), *people(party)])]
        party = [who for who in everyone if who.id in asked] or party
        form.pick("skill", rated_skills(form.state, party[0] if len(party) == 1 else None))
        form.switch("ask", any(who.seat for who in everyone), _("Players roll"))
        form.switch("covered")
        form.switch("secret")
        if len(party) > 1:
            form.maybe("group", _("Each for themselves"))
        form.maybe("track", _("None"))
        if ask_opposition(form, [who for who in everyone if who.id not in asked]) or form.more:
            ask_difficulty(form, rare=False)
        else:
            form.finish_with("difficulty", [Choice(str(n), str(n), label) for n, label in LADDER.values()])


def _throw(play: Play, trial: Trial) -> Throw:
    if trial.secrecy == "covered" and not play.actor.gm:
        return Throw(billed(play.state, trial.bare()))
    return throw_of(play, [trial], 0)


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
        play.pinned["request"] = asked.id
        trial = while_it_lasts(play.state, asked.trial)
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
        must_afford(play, trial)
        covered = trial.secrecy == "covered"
        with thrown_for(lambda: _throw(play, trial)), blind_dice(play, [trial], covered=covered):
            throw(play, trial, self.kept_one(), asked.id)

    def preview(self, play: Play) -> Preview:
        trial = self._asked(play)[1]
        if trial.secrecy == "covered" and not play.actor.gm:
            unseen = _throw(play, trial)
            summary = _("{test}: only the GM sees the dice and the odds.", test=unseen.purpose)
            brief = _("{test}: the odds are secret", test=unseen.purpose)
            return Preview(summary, dice=(SIDES,), every_face=True, throw=unseen, brief=brief)
        preview = preview_of(play, [trial])
        open_to_dice = left_to_the_dice(play, trial) if trial.minutes else trial
        stakes = stakes_of(play.state, open_to_dice) if open_to_dice else []
        return with_hours(play, [trial], replace(preview, lines=(*preview.lines, *stakes)))

    def tests(self, play: Play) -> list[Trial]:
        return [self._asked(play)[1]]

    @offered(Request, 10, when=is_awaited)
    def beside_request(cls, asked: Request, state: State, viewer: Viewer) -> Iterator[Offer]:
        args = {"character": asked.character, "request": asked.id}
        yield cls.offer(_("Defend") if asked.trial.defending else _("Roll"), args, urgent=True)
        if asked.any_skill:
            yield cls.offer(_("Use another skill"), args, ("skill",))

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        waiting = [r for r in form.state.all(Request) if r.character == who.id]
        among = [Choice(r.id, r.question(form.state)) for r in waiting]
        if asked := form.state.get(Request, form.pick("request", among, label=_("Which roll"))):
            form.verb = _("Defend") if asked.trial.defending else _("Roll")
            if asked.any_skill:
                form.pick("skill", rated_skills(form.state, who), asked.trial.skill)


TERMS = terms_under(
    _("Tests"),
    12,
    Term(
        _("Group test"),
        _(
            "Everyone rolls. Depending on the job, either one failure spoils it for all, as in "
            "sneaking, or one success is enough, as in searching."
        ),
        play="ask Stealth --difficulty 2 --group all; answer Ruth; answer Ivo",
        rulings=ruled("helpers"),
    ),
)

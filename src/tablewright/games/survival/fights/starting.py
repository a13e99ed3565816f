"""Starting a fight: initiative and ambush."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import signed
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import read_difficulty
from tablewright.games.survival.fights.rounds import end_fight, end_round
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import INITIATIVE_BONUS, acting
from tablewright.games.survival.sheets.revealing import reveal_for_fight
from tablewright.games.survival.state.facts import Fact, afflict
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.offering import character_offer, has_opponents
from tablewright.games.survival.state.questions import ask_character, ask_difficulty, people
from tablewright.games.survival.state.roll_records import Request, Roll, Trial, waiting_tests
from tablewright.games.survival.state.settings import average, holds
from tablewright.games.survival.state.survivor import (
    Side,
    Survivor,
    current,
    each_called,
    other_side,
    standing,
)
from tablewright.games.survival.state.world import Fight, fight_in
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible


class FightStarted(Fact):
    key = "survival.fight.1"
    lines: ClassVar = {
        "starts": _("A fight starts."),
        "quicker": counted("{name} gains {n} Quick Action.", "{name} gains {n} Quick Actions.", 0),
        "slower": _("{name} loses a Quick Action."),
        "party-first": _("The party goes first."),
        "foes-first": _("The foes go first."),
        "ambush": _("The ambush works: {name}'s side has a free round."),
        "spotted": _("The ambush is spotted."),
    }


def _facing(play: Play, trial: Trial, side: Side, skill: str, typed: str | None) -> Trial:
    if typed:
        return trial.edit(difficulty=read_difficulty(typed))
    if not (opponents := standing(play.state, other_side(side))):
        raise Impossible(_("No opponent is in sight. Add or unhide one, or give a difficulty."))
    difficulty = average(play.state, [each.skill(skill) for each in opponents])
    return trial.edit(difficulty=difficulty).using(skill, *opponents)


def _awaited(state: State) -> set[str]:
    return {test.trial.character for test in waiting_tests(state, "initiative")}


def rolls_initiative(state: State) -> bool:
    return any(request.trial.purpose == "initiative" for request in state.all(Request))


class Initiative(Testing):
    word = "initiative"
    title = _("Start a fight")
    summary = _("Each player tests Sleight of Hand against the foes' average, to see which side starts.")
    gm_only = True

    characters: Annotated[
        tuple[str, ...],
        Ask(_("Who"), _("By default, every player."), positional=True, choices=any_character, rare=True),
    ] = ()
    difficulty: Difficulty = None

    def trials(self, play: Play) -> list[Trial]:
        fight = fight_in(play.state)
        play.rule(
            fight is None or not fight.initiative,
            _("Initiative is rolled once. End this encounter first.")
            if holds(play.state, "initiative-once")
            else _("This round's initiative is rolled. Start the next round first."),
        )
        rolling = each_called(play, self.characters) or [
            who for who in standing(play.state, "party") if who.played
        ]
        if not rolling or self.secret or self.private or any(who.hidden for who in rolling):
            raise Impossible(_("Initiative is rolled in sight of all, by at least one character."))
        # What was asked for stands, on its own terms.
        awaited = _awaited(play.state)
        if not (rolling := [who for who in rolling if who.id not in awaited]):
            raise Impossible(_("Their initiative is already waiting. Roll it, reveal it or set it aside."))
        trials = (Trial.by(who, "Sleight of Hand", 0, purpose="initiative") for who in rolling)
        return [_facing(play, trial, "party", "Sleight of Hand", self.difficulty) for trial in trials]

    def untested(self, play: Play) -> None:
        play.accept()
        fight = fight_in(play.state)
        if fight and (awaited := _awaited(play.state)):
            joining = {trial.character for trial in self.trials(play)}
            play.edit(fight, rolling=len({*fight.initiative, *awaited, *joining}))
            return
        if fight and fight.round == 0:
            end_round(play)
        later = fight and fight.round > 1 and not holds(play.state, "initiative-once")
        end_fight(play)
        play.put(
            Fight(id="fight", round=fight.round if fight and later else 1, rolling=len(self.trials(play)))
        )
        if not later:
            FightStarted.tell(play, "starts")
        reveal_for_fight(play, play.state.all(Survivor))

    def shows_odds(self, trial: Trial) -> bool:
        return True

    @offered(None, 50)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        fight = fight_in(state)
        if standing(state, "foes") and not (fight and fight.rolling):
            yield cls.offer(args={"ask": True})

    @classmethod
    def questions(cls, form: Form) -> None:
        form.switch("ask", True, _("Players roll"))
        form.tick("characters", people(standing(form.state, "party")), _("Only these roll"), rare=True)
        ask_difficulty(form)


@resolves("initiative")
def _seize(play: Play, roll: Roll) -> None:
    if (fight := fight_in(play.state)) is None:
        return
    who, bonus = current(play, roll.trial.character), INITIATIVE_BONUS[roll.outcome]
    fight = play.edit(fight, initiative={**fight.initiative, who.id: roll.outcome})
    if bonus:
        FightStarted.tell(play, "quicker" if bonus > 0 else "slower", who, n=bonus)
    if len(fight.initiative) >= fight.rolling:
        FightStarted.tell(play, f"{fight.first(play.state)}-first")


def _may_ambush(who: Survivor, state: State) -> bool:
    return not fight_in(state) and has_opponents(state, who)


class Ambush(Testing):
    word = "ambush"
    title = _("Ambush")
    summary = _("Test Stealth against the other side's Investigation, for a free round.")
    gm_only = False
    button: ClassVar = character_offer(30, ("difficulty",), needs=_may_ambush)

    character: OwnCharacter
    difficulty: Difficulty = None

    def trials(self, play: Play) -> list[Trial]:
        who = acting(play, self.character)
        play.rule(not fight_in(play.state), _("The fight has already started."))
        trial = Trial.by(who, "Stealth", 0, purpose="ambush", contexts=("hide", *ORDINARY))
        return [_facing(play, trial, who.side, "Investigation", self.difficulty)]

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        ask_difficulty(form, rare=any(each.side != who.side for each in standing(form.state)))


@resolves("ambush")
def _spring(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    FightStarted.tell(play, "ambush" if roll.succeeded else "spotted", who)
    # A covered ambush may be revealed after the fight has started anyway.
    if roll.succeeded and not fight_in(play.state):
        play.put(Fight(id="fight", round=0, ambushers=who.side))
        reveal_for_fight(play, play.state.all(Survivor))
        for victim in standing(play.state, other_side(who.side)):
            afflict(play, victim, "unaware", quietly=True)


INITIATIVE_CHART = Chart(
    _("Initiative"),
    (_("Result"), _("Quick Actions")),
    tuple((odds.OUTCOMES[key], signed(INITIATIVE_BONUS[key])) for key in odds.OUTCOMES),
)


TERMS = terms_under(
    _("Combat"),
    2,
    Term(
        _("Initiative and turn order"),
        _(
            "Each player tests Sleight of Hand against the mean of the foes' ratings. A success wins a "
            "Quick Action, a 20 wins two, and a 1 loses one. With more successes than failures, a "
            "player starts. From there the sides alternate, one character at a time."
        ),
        play="initiative; act Ruth end-turn",
        also="initiative, turn order",
        charts=(INITIATIVE_CHART,),
        rulings=(
            *ruled("initiative-once initiative-tie initiative-bonus"),
            Ruling(_("Each side picks its own order, and whoever is left over acts last.")),
            Ruling(
                _(
                    "The line on who starts is printed under catastrophic effects. We apply it to the "
                    "whole group."
                ),
                "inferred",
            ),
        ),
    ),
    Term(
        _("Ambush"),
        _(
            "The attackers test Stealth against their victims' Investigation. If it works, they have a "
            "whole round before the other side can act."
        ),
        play="ambush Ruth",
        also="surprise",
    ),
)

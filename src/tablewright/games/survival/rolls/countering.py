"""A test between two players' characters. The other player answers it with a die of their own."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import ClassVar

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import ORDINARY, weight_in
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.requests import request
from tablewright.games.survival.state.roll_records import Request, Roll, Trial
from tablewright.games.survival.state.settings import chosen
from tablewright.games.survival.state.survivor import Survivor, current, in_sight
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


class Countered(Fact):
    key = "survival.countered.1"
    lines: ClassVar = {
        "stopped": _("{other} wins against {name}, {of} to {n}."),
        "tied": _("{other} wins against {name}: both have {n}, and a tie goes to the one who resists."),
        "through": _("{name} wins against {other}, {n} to {of}."),
    }


def counters_to(state: State, trial: Trial) -> list[Trial]:
    """A test for each player who resists it. Asking for one would give a private or a secret test away."""
    who = state.get(Survivor, trial.character)
    if not (trial.resisted_with and who and who.played) or trial.secrecy in ("private", "secret"):
        return []
    if chosen(state, "same-side") != "both":
        return []
    facing = (in_sight(state, id) for id in dict.fromkeys((trial.target, *trial.rivals)) if id != who.id)
    return [_counter(state, trial, each) for each in facing if each and each.played and not each.down]


def _counter(state: State, trial: Trial, rival: Survivor) -> Trial:
    skill = trial.resisted_with
    counter = Trial.by(rival, skill, trial.rating, purpose="counter", target=trial.character)
    counter = counter.edit(veil=trial.veil | counter.veil)
    if "combat" not in trial.contexts:
        return counter.edit(contexts=("contest", *ORDINARY), struck=_counted_already(state, trial))
    # Cover and the like have counted in the attack. Its difficulty is the defence, with any Armor.
    return counter.edit(rating=trial.difficulty, contexts=trial.contexts, defending=True)


def _counted_already(state: State, trial: Trial) -> tuple[str, ...]:
    """Darkness helps a thief because it hinders the victim, so that is one fact."""
    helping = (each.key for each in reasons.gathered(state, trial) if each.weight > 0)
    return tuple(key for key in helping if key not in trial.struck and weight_in(ORDINARY, key) == -1)


def _least(trial: Trial) -> int:
    """The lowest die that needs an answer. In a plain test, which asks who does better, a poor one does."""
    return odds.BANDS["failure" if trial.purpose == "test" else "success"][0]


def chances_of(state: State, trial: Trial, net: int) -> dict[str, Fraction]:
    """Of the result that will stand, once every player who resists has rolled."""
    counters = counters_to(state, trial)
    if not counters:
        return odds.chances(net, trial.to_match)
    nets = [reasons.net_of(state, each, reasons.gathered(state, each)) for each in counters]
    wins = {
        face: (odds.at_most(face, net) - odds.at_most(face - 1, net))
        * prod(odds.at_most(face - 1, theirs) for theirs in nets)
        for face in range(_least(trial), odds.SIDES + 1)
    }
    worst, best, won = odds.at_most(1, net), wins[odds.SIDES], sum(wins.values(), Fraction())
    return {"catastrophic": worst, "failure": 1 - won - worst, "success": won - best, "exceptional": best}


def counter_notices(state: State, trial: Trial) -> Iterator[Words]:
    for counter in counters_to(state, trial):
        if rival := state.get(Survivor, counter.character):
            yield _(
                "{name} then rolls {skill}, and wins by matching the die (our ruling). The odds count this.",
                name=rival.name,
                skill=term(counter.skill),
            )


def _answers_to(state: State, roll: Roll) -> list[Request]:
    return [each for each in state.all(Request) if each.trial.answers == roll.id]


def result_that_stands(play: Play, roll: Roll) -> Roll | None:
    """The roll to act on now: this one, or the one that it answers. There is none while an answer is due."""
    if roll.trial.answers:
        return _judged(play, roll)
    counters = counters_to(play.state, roll.trial) if roll.kept >= _least(roll.trial) else []
    for counter in counters:
        request(play, counter.edit(answers=roll.id, to_match=roll.kept))
    if not counters:
        return roll
    play.edit(roll, countered="waiting")
    return None


def _judged(play: Play, counter: Roll) -> Roll | None:
    if (first := play.state.get(Roll, counter.trial.answers)) is None:
        return None
    who, rival = current(play, first.trial.character), current(play, counter.trial.character)
    how = "tied" if counter.kept == first.kept else "stopped" if counter.succeeded else "through"
    Countered.tell(play, how, who, rival, n=first.kept, of=counter.kept)
    due = _answers_to(play.state, first)
    if counter.succeeded:
        for needless in due:
            play.remove(needless)
    elif due:
        return None
    first = play.edit(first, countered="stopped" if counter.succeeded else "through")
    victim = play.state.get(Survivor, first.trial.target)
    return None if victim and victim.has("dead") else first


def settle_counters(play: Play) -> None:
    """A test whose answer is set aside has no effect, and an answer goes with its test."""
    for asked in play.state.all(Request):
        if asked.trial.answers and not play.state.get(Roll, asked.trial.answers):
            play.remove(asked)
    for roll in play.state.all(Roll):
        if roll.countered == "waiting" and not _answers_to(play.state, roll):
            play.edit(roll, countered=None)


TERMS = terms_under(
    _("Tests"),
    11,
    Term(
        _("Player against player"),
        _(
            "When one player's character attacks or opposes another's, both roll, each against the "
            "other's rating. The one who acts rolls first. The other wins by keeping a die that is as "
            "high or higher."
        ),
        play="test Ruth Persuade --against Ivo --kept 14; answer Ivo",
        also="PC against PC, PvP, duel, argument",
        rulings=ruled("same-side"),
        ours=[
            _(
                "An attack, a maneuver or a task must first succeed, or it needs no answer. In a plain "
                "opposed test, any die but a 1 may win."
            ),
            _("Cover and the other circumstances of an attack count once, in the attacker's roll."),
            _("Darkness that helps somebody to hide or to steal does not also hinder the one who resists."),
            _("Whoever is opposed by several players must beat them all."),
            _("Nobody answers a secret or a private test, and a covered one is answered at its reveal."),
            _("In a fight between players, both sides roll initiative, and the side that did better starts."),
        ],
    ),
)

"""Leaving a test for its roller, and who may know of it."""

from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.roll_records import Asked, Request, Trial, requests_of
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.event import Proposed
from tablewright.kernel.play import Play
from tablewright.kernel.revising import corrected
from tablewright.phrase import _, counted


class Lasting(Proposed):
    """A player's request that waits however many days pass. Any other lapses when its day ends."""


class Attempted(Fact):
    key = "survival.attempt.1"
    lines: ClassVar = {
        "unseen": _("{name} makes a covered roll."),
        "attacked": _("{other} attacks {name}, who defends with {term}."),
        "spent": _("{name} spends {term} ×{n}."),
        # Only stored logs hold this one.
        "empty": _("{name}'s {thing} is empty."),
        # Only stored logs hold these.
        "to-match": _("{name} can still stop {other} with {term}, and needs {n} or more."),
        "minutes": counted("It takes {n} minute.", "It takes {n} minutes.", 0),
        "hours": counted("It takes {n} hour.", "It takes {n} hours.", 0),
        "withdrawn": _("The effect picked for {name} is withdrawn."),
        "covered": _("{name} tests {term}. The roll is covered."),
        "forgotten": _(
            "Only {n} rolls can wait for a reveal. An old one ({name}, {term}) is set aside, with no effect."
        ),
    }


def involved(play: Play, trial: Trial) -> list[Survivor]:
    return [current(play, id) for id in (trial.character, trial.target) if id]


def guarded(play: Play, trial: Trial) -> Trial:
    """Whatever a hidden character takes part in is secret."""
    return trial.edit(secrecy="secret") if any(each.hidden for each in involved(play, trial)) else trial


def request(play: Play, trial: Trial, *, times: int = 1, any_skill: bool = False) -> None:
    """Leave a test for its roller. Nobody else waits for it."""
    trial = guarded(play, trial)
    who, *others = involved(play, trial)
    audience = EVERYONE if trial.secrecy == "covered" else trial.audience
    id = play.new_id("q", audience, about=f"{who.id} {trial.purpose} {trial.subject}")
    play.put(Request(id=id, character=who.id, trial=trial, times=times, any_skill=any_skill))
    if trial.to_match:
        Attempted.tell(play, "to-match", who, others[0], term=trial.skill, n=trial.to_match)
    elif trial.defending:
        # An amendment may have moved the attack. The one who was asked still throws the dice.
        who = current(play, corrected(play, trial, id).character)
        play.tell(Attempted(what="attacked", name=who.name, other=others[0].name, term=trial.skill), audience)
    else:
        known = trial.bare() if trial.secrecy == "covered" else trial.seen_by(Viewer(""), play.state)
        play.tell(Asked(name=who.name, trial=known, times=times), audience)


def request_again(play: Play, trial: Trial, times: int, most: int | None = None) -> None:
    """A test that comes round with the clock joins those still to be rolled, so that one question waits."""
    trial, same = guarded(play, trial), {"purpose", "subject", "target", "difficulty", "amount", "secrecy"}
    for waiting in requests_of(play.state, current(play, trial.character)):
        if waiting.trial.model_dump(include=same) == trial.model_dump(include=same):
            times += waiting.times
            play.remove(waiting)
    request(play, trial, times=min(times, most or times))

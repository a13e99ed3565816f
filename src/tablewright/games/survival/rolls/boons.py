"""The advantages that morale and a camp offer to a test. None counts until somebody picks it."""

from collections.abc import Iterator, Sequence

from tablewright.games.survival.book.circumstances import CONTEXTS
from tablewright.games.survival.state.camps import Camp, camp_of
from tablewright.games.survival.state.morale import morale_of
from tablewright.games.survival.state.prepared import is_of_party
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _

BOONS = CONTEXTS["boon"]
_GATHERING = ("forage", "scavenge", "subsist")


def _in_camp(camp: Camp, trial: Trial, night: bool) -> Iterator[str]:
    works, passing = camp.works, trial.by_day or "travel" in trial.contexts
    if trial.purpose == "recovery":
        yield from ["camp-shelter"] * ("shelter" in works or "built" in works)
        yield from ["hot-meal"] * ("meal" in works)
    if "explored" in works and trial.subject in _GATHERING:
        yield "known-ground"
    if passing or "action" not in trial.contexts:
        return
    if "reinforced" in works and night:
        yield "reinforced-camp"
    if "camouflage" in works and trial.skill == "Stealth":
        yield "camouflaged-camp"
    if "watch" in works and (trial.skill == "Investigation" or trial.purpose == "initiative"):
        yield "camp-watch"


def _against_camp(camp: Camp, trial: Trial, night: bool) -> Iterator[str]:
    if "reinforced" in camp.works and night and ("combat" in trial.contexts or trial.purpose == "ambush"):
        yield "reinforced-camp"
    if "camouflage" in camp.works and trial.skill == "Investigation":
        yield "camouflaged-camp"
    if "watch" in camp.works and trial.skill == "Stealth":
        yield "camp-watch"


def on_offer(state: State, trial: Trial) -> list[Factor]:
    """What helps the party hinders whoever comes against it."""
    who = state.get(Survivor, trial.character)
    if who is None or "body" not in trial.contexts:
        return []
    night = state.one(Clock).night
    if is_of_party(who):
        camp = camp_of(state, who)
        keys = [*(_in_camp(camp, trial, night) if camp else ()), *["morale"] * bool(morale_of(state))]
        return [Factor(key=key, weight=1) for key in keys]
    others = (state.get(Survivor, id) for id in (trial.target, *trial.rivals))
    camps = [camp for other in others if other and (camp := camp_of(state, other))]
    keys = [key for camp in camps for key in _against_camp(camp, trial, night)]
    return [Factor(key=key, weight=-1) for key in dict.fromkeys(keys)]


def as_named(state: State, trial: Trial, key: str) -> Factor:
    who = state.get(Survivor, trial.character)
    return Factor(key=key, weight=1 if who is None or who.side == "party" else -1)


def takes_morale(trial: Trial) -> bool:
    return "morale" not in trial.struck and any(factor.key == "morale" for factor in trial.given)


def while_it_lasts(state: State, asked: Trial) -> Trial:
    """A test that was asked for with morale is rolled without, if that has been spent since."""
    given = tuple(factor for factor in asked.given if factor.key != "morale")
    return asked if morale_of(state) or given == asked.given else asked.edit(given=given)


def goes_round(state: State, trials: Sequence[Trial]) -> bool:
    """Each test takes a point of its own."""
    return (morale := morale_of(state)) is not None and morale.points >= len(trials)


def must_have_morale(play: Play, *trials: Trial) -> None:
    if spending := list(filter(takes_morale, trials)):
        play.rule(morale_of(play.state), _("The party has no morale to spend on that test."))
        short = morale_of(play.state) and not goes_round(play.state, spending)
        play.rule(not short, _("The party has too little morale for all those tests."))

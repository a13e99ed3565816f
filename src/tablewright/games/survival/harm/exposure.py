"""What a hazard does as it strikes, and as time passes."""

from typing import ClassVar, cast

from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.games.survival.harm.armor import eat_armor
from tablewright.games.survival.harm.wounds import mortally_hurt, wound
from tablewright.games.survival.state.facts import Fact, afflict, relieve, worsen
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Trial, requests_of
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Exposure, Period, Survivor, current
from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.state import Record, State
from tablewright.phrase import _


class Exposed(Fact):
    key = "survival.hazard.1"
    lines: ClassVar = {
        "exposed": _("{term} takes hold of {name}."),
        "suffers": _("{term} wears {name} down."),
        "over": _("{term} no longer affects {name}."),
        **{key: harm.says["eats"] for key, harm in HAZARDS.items() if harm.eats_armor},
        **{f"{what} {key}": line for key, harm in HAZARDS.items() for what, line in harm.says.items()},
        "resisted": _("{name} comes to no harm."),
        # Only stored logs hold this.
        "recounted": _("The harm of those hours is taken back, and counted again."),
    }


class Toll(Record):
    """Only campaigns of format 1 hold one."""

    kind = "toll"
    retired = frozenset({"since", "until", "consequences", "overtaken"})

    def seen_by(self, viewer: Viewer, state: State) -> None:
        return None


def usual_harm(state: State, hazard: str) -> Exposure:
    row = HAZARDS[hazard]
    return Exposure(
        every=cast(Period, chosen(state, row.lasts.pace)) if row.lasts else "scene",
        wounds=1 if row.wounds is None else number(state, row.wounds),
        critical=row.critical,
    )


def inflict(play: Play, who: Survivor, hazard: str, harm: Exposure, *, critical: bool = False) -> None:
    """What a hazard does at once, or when its test fails. `critical` is for this time only."""
    row, who = HAZARDS[hazard], current(play, who.id)
    if row.eats_armor and who.full_armor:
        eat_armor(play, who, number(play.state, row.eats_armor))
        if (left := current(play, who.id)).items == who.items:
            Exposed.tell(play, hazard, who, n=left.full_armor, part="fighting")
        return
    if row.condition:
        afflict(play, who, row.condition)
    # Failing its test again does not start a hazard afresh.
    if row.lasts and not (row.test and hazard in who.exposures):
        play.edit(who, exposures={**who.exposures, hazard: harm})
        Exposed.tell(play, "exposed", who, term=hazard)
    if row.wounds is not None and (not row.lasts or row.retested):
        wound(play, who, harm.wounds, critical=harm.critical or critical, non_lethal=harm.non_lethal)
    if row.after_wounds:
        afflict(play, who, row.after_wounds)


def lift(play: Play, who: Survivor, hazard: str) -> None:
    if hazard in (exposures := current(play, who.id).exposures):
        play.edit(who, exposures={key: each for key, each in exposures.items() if key != hazard})
        Exposed.tell(play, "over", who, term=hazard)
        for asked in requests_of(play.state, who, "resist"):
            if asked.trial.subject == hazard:
                play.remove(asked)


def cure(play: Play, who: Survivor, condition: str) -> None:
    """End a condition, and the hazards that end with it."""
    relieve(play, who, condition)
    for hazard, row in HAZARDS.items():
        if row.lasts and row.lasts.cured_with == condition:
            lift(play, who, hazard)


def resistance(state: State, who: Survivor, hazard: str, harm: Exposure) -> Trial:
    test, flags = HAZARDS[hazard].test, {"critical": harm.critical, "non-lethal": harm.non_lethal}
    assert test
    return Trial.by(
        who,
        test.skill,
        harm.difficulty,
        rating=who.skill(test.skill) + (who.full_armor if test.armor and holds(state, test.armor) else 0),
        purpose="resist",
        subject=hazard,
        amount=harm.wounds,
        contexts=("blast", "body") if test.blast else ("body",),
        options={"every": harm.every} | {flag: "yes" for flag, on in flags.items() if on},
    )


def harm_in(trial: Trial) -> Exposure:
    """The inverse of `resistance`."""
    return Exposure(
        every=cast(Period, trial.options.get("every", "scene")),
        difficulty=trial.difficulty,
        wounds=trial.amount,
        critical="critical" in trial.options,
        non_lethal="non-lethal" in trial.options,
    )


def wear_on(play: Play, who: Survivor, period: Period, times: int = 1) -> None:
    """So many steps of each lasting hazard that works at this pace."""
    for hazard, exposure in current(play, who.id).exposures.items():
        if exposure.every != period:
            continue
        if HAZARDS[hazard].retested:
            retest(play, who, hazard, times)
        else:
            for _time in range(times):
                strike(play, who, hazard)


def retest(play: Play, who: Survivor, hazard: str, times: int) -> None:
    who = current(play, who.id)
    request_again(play, resistance(play.state, who, hazard, who.exposures[hazard]), times)


def _steps(hazard: str, harm: Exposure) -> tuple[str, ...]:
    steps = HAZARDS[hazard].steps
    return tuple("unconscious" if step == "dying" and harm.non_lethal else step for step in steps)


def bites(state: State, who: Survivor, hazard: str) -> bool:
    """Whether a hazard that takes no test has any harm left to do."""
    row, harm = HAZARDS[hazard], who.exposures[hazard]
    # A player's preview cannot tell what becomes of someone whose wound slots it does not see.
    if row.retested or who.has("dying") or (who.wounds_hidden and not who.slots):
        return False
    if (steps := _steps(hazard, harm)) and not who.has(steps[-1]):
        return True
    if row.wounds is None or not harm.wounds:
        return False
    return not (harm.non_lethal and who.has("unconscious") and mortally_hurt(state, who))


def strike(play: Play, who: Survivor, hazard: str) -> None:
    """The next step of a hazard that takes no test."""
    who = current(play, who.id)
    if bites(play.state, who, hazard):
        harm = who.exposures[hazard]
        Exposed.tell(play, "suffers", who, term=hazard)
        if (steps := _steps(hazard, harm)) and not who.has(steps[-1]):
            worsen(play, who, steps)
        else:
            wound(play, who, harm.wounds, critical=harm.critical, non_lethal=harm.non_lethal)


def keeps_under(who: Survivor) -> bool:
    """Whether a hazard keeps an unconscious character from waking."""
    return any(harm.non_lethal and not HAZARDS[key].retested for key, harm in who.exposures.items())

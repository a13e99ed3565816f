"""Hazards that keep working as time passes."""

from typing import ClassVar, cast

from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.harm.wounds import wound
from tablewright.games.survival.state.facts import Fact, afflict, worsen
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Trial, requests_of
from tablewright.games.survival.state.survivor import Exposure, Period, Survivor, current
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.record import Record
from tablewright.kernel.state import State
from tablewright.phrase import _

POISONS = ("poison", "toxin", "addiction")
ASPHYXIA = ("exhausted", "privation", "dying")


class Exposed(Fact):
    key = "survival.hazard.1"
    lines: ClassVar = {
        "acid": _("Acid eats {name}'s armor, down to {n}."),
        "exposed": _("{term} takes hold of {name}."),
        "exposed cold": _("{name} is out in the cold."),
        "exposed asphyxia": _("{name} cannot breathe."),
        "suffers": _("The cold bites {name}."),
        "suffers asphyxia": _("{name} fights for air."),
        "over": _("{term} no longer affects {name}."),
        "over asphyxia": _("{name} can breathe again."),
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


def expose(play: Play, who: Survivor, hazard: str, exposure: Exposure) -> None:
    play.edit(who, exposures={**current(play, who.id).exposures, hazard: exposure})
    Exposed.tell(play, "exposed", who, term=hazard)


def lift(play: Play, who: Survivor, *hazards: str) -> None:
    for hazard in hazards:
        if hazard in (exposures := current(play, who.id).exposures):
            play.edit(who, exposures={key: each for key, each in exposures.items() if key != hazard})
            Exposed.tell(play, "over", who, term=hazard)
            for asked in requests_of(play.state, who, "resist"):
                if asked.trial.subject == hazard:
                    play.remove(asked)


def resistance(who: Survivor, hazard: str, harm: Exposure) -> Trial:
    flags = {"critical": harm.critical, "non-lethal": harm.non_lethal}
    return Trial.by(
        who,
        "Acrobatics" if hazard == "slippery" else "Muscular",
        harm.difficulty,
        purpose="resist",
        subject=hazard,
        amount=harm.wounds,
        contexts=("blast", "body") if hazard == "explosion" else ("body",),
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
    """So many steps of each lasting hazard that works at this pace, less those taken ahead of the clock."""
    for hazard, exposure in current(play, who.id).exposures.items():
        if exposure.every == period:
            if taken := min(times, exposure.ahead):
                _lead(play, who, hazard, exposure.ahead - taken)
            if times > taken:
                _suffer(play, current(play, who.id), hazard, times - taken)


def _lead(play: Play, who: Survivor, hazard: str, hours: int) -> None:
    exposures = current(play, who.id).exposures
    play.edit(who, exposures={**exposures, hazard: exposures[hazard].edit(ahead=hours)})


def _suffer(play: Play, who: Survivor, hazard: str, times: int) -> None:
    exposure = who.exposures[hazard]
    if hazard in POISONS:
        request_again(play, resistance(who, hazard, exposure), times)
    elif not who.has("dying"):
        Exposed.tell(play, "suffers", who, term=hazard)
        if hazard == "asphyxia":
            ladder = (*ASPHYXIA[:-1], "unconscious") if exposure.non_lethal else ASPHYXIA
            for _step in ladder[:times]:
                worsen(play, who, ladder)
        else:
            afflict(play, who, "privation")
            count = (times - (not who.has("privation"))) * exposure.wounds
            wound(play, who, count, critical=exposure.critical, non_lethal=exposure.non_lethal)


def hours_pass(play: Play, since: int) -> None:
    """Hazards strike for each full hour that the clock has passed since it showed these minutes."""
    now = play.state.one(Clock).minutes
    hours = now // HOUR - since // HOUR
    for who in play.state.all(Survivor) if hours > 0 else ():
        # A player's preview cannot tell what becomes of someone whose wound slots it does not see.
        if not who.has("dead") and (who.slots or not who.wounds_hidden):
            if now - since >= HOUR:
                wear_on(play, who, "round", len(ASPHYXIA))
            wear_on(play, who, "encounter", hours)


def run_ahead(play: Play, who: Survivor, hours: int) -> None:
    """Hours that pass for one character alone. They do not strike again as the clock catches up."""
    wear_on(play, who, "round", len(ASPHYXIA))
    for hazard, exposure in who.exposures.items():
        if exposure.every == "encounter":
            _suffer(play, current(play, who.id), hazard, hours)
            _lead(play, who, hazard, exposure.ahead + hours)

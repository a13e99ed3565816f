"""Hazards that keep working as time passes."""

from typing import ClassVar

from tablewright.games.survival.asking import request
from tablewright.games.survival.facts import Fact, afflict, worsen
from tablewright.games.survival.survivor import Exposure, Period, Survivor, current
from tablewright.games.survival.trial import Request, Roll, Trial
from tablewright.games.survival.world import HOUR, Clock
from tablewright.games.survival.wounds import wound
from tablewright.kernel.play import Play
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
    }


def expose(play: Play, who: Survivor, hazard: str, exposure: Exposure) -> None:
    play.edit(who, exposures={**current(play, who.id).exposures, hazard: exposure})
    Exposed.tell(play, "exposed", who, term=hazard)


def lift(play: Play, who: Survivor, *hazards: str) -> None:
    for hazard in hazards:
        if hazard in (exposures := current(play, who.id).exposures):
            play.edit(who, exposures={key: each for key, each in exposures.items() if key != hazard})
            Exposed.tell(play, "over", who, term=hazard)
            for asked in play.state.all(Request):
                if (asked.character, asked.trial.purpose, asked.trial.subject) == (who.id, "resist", hazard):
                    play.remove(asked)


def resistance(who: Survivor, hazard: str, difficulty: int, wounds: int) -> Trial:
    skill = "Acrobatics" if hazard == "slippery" else "Muscular"
    trial = Trial.by(
        who, skill, difficulty, purpose="resist", subject=hazard, amount=wounds, contexts=("body",)
    )
    return (
        trial.edit(rating=who.defence(skill), contexts=("blast", "body")) if hazard == "explosion" else trial
    )


def wear_on(play: Play, who: Survivor, period: Period, times: int = 1, roll: Roll | None = None) -> None:
    """So many steps of each lasting hazard that works at this pace, less those taken ahead of the clock."""
    for hazard, exposure in current(play, who.id).exposures.items():
        if exposure.every == period:
            if taken := min(times, exposure.ahead):
                _lead(play, who, hazard, exposure.ahead - taken)
            if times > taken:
                _suffer(play, current(play, who.id), hazard, times - taken, roll)


def _lead(play: Play, who: Survivor, hazard: str, hours: int) -> None:
    exposures = current(play, who.id).exposures
    play.edit(who, exposures={**exposures, hazard: exposures[hazard].edit(ahead=hours)})


def _suffer(play: Play, who: Survivor, hazard: str, times: int, roll: Roll | None = None) -> None:
    exposure = who.exposures[hazard]
    if hazard in POISONS:
        request(play, resistance(who, hazard, exposure.difficulty, exposure.wounds), times=times)
    elif not who.has("dying"):
        Exposed.tell(play, "suffers", who, term=hazard)
        if hazard == "asphyxia":
            for _step in ASPHYXIA[:times]:
                worsen(play, who, ASPHYXIA)
        else:
            afflict(play, who, "privation")
            wound(play, who, (times - (not who.has("privation"))) * exposure.wounds, roll=roll)


def hours_pass(play: Play, since: int, roll: Roll | None = None) -> None:
    """Hazards strike for each full hour that the clock has passed since it showed these minutes."""
    now = play.state.one(Clock).minutes
    hours = now // HOUR - since // HOUR
    for who in play.state.all(Survivor) if hours > 0 else ():
        # A player's preview cannot tell what becomes of someone whose wound slots it does not see.
        if not who.has("dead") and (who.slots or not who.wounds_hidden):
            if now - since >= HOUR:
                wear_on(play, who, "round", len(ASPHYXIA), roll)
            wear_on(play, who, "encounter", hours, roll)


def run_ahead(play: Play, who: Survivor, hours: int) -> None:
    """Hours that pass for one character alone. They do not strike again as the clock catches up."""
    wear_on(play, who, "round", len(ASPHYXIA))
    for hazard, exposure in who.exposures.items():
        if exposure.every == "encounter":
            _suffer(play, current(play, who.id), hazard, hours)
            _lead(play, who, hazard, exposure.ahead + hours)

"""Mending wounds with a power."""

from typing import ClassVar

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.vocabulary import wound_place
from tablewright.games.survival.harm.wounds import unplaced
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.reach import must_reach
from tablewright.games.survival.state.survivor import Survivor, refuse_mixed
from tablewright.kernel.event import Proposed
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

# As a treatment's difficulty counts them.
_LEVELS = {"critical": 2, "normal": 1}


class AsksToHeal(Fact, Proposed):
    key = "survival.asks-to-heal.1"
    lines: ClassVar = {
        "power": _("{name} asks to heal {other} with {thing}, which is not marked as healing.")
    }


def is_mendable(patient: Survivor) -> bool:
    return bool(patient.wounds) and not patient.wounds_hidden


def mended_by(level: int, patient: Survivor) -> list[str]:
    """The places of the wounds that a power of this level mends, critical ones first."""
    places = []
    for place, how in sorted(patient.wounds.items(), key=lambda wound: -_LEVELS[wound[1]]):
        if _LEVELS[how] <= level:
            level -= _LEVELS[how]
            places.append(place)
    return places


def must_be_mendable(play: Play, healer: Survivor, patient: Survivor, level: int) -> None:
    refuse_mixed(healer, patient)
    if patient.has("dead"):
        raise Impossible(_("{name} is already dead.", name=patient.name))
    if patient.wounds_hidden:
        raise Impossible(
            _("{name}'s wounds are hidden. The GM can show them on the sheet.", name=patient.name)
        )
    if not mended_by(level, patient):
        if unplaced(play.state, patient):
            raise Impossible(_("{name} has a wound to place first.", name=patient.name))
        if not patient.wounds:
            raise Impossible(_("{name} has no wound to heal.", name=patient.name))
        raise Impossible(
            _(
                "Level {n} mends none of {name}'s wounds. A normal one takes a level, a critical one two.",
                n=level,
                name=patient.name,
            )
        )
    must_reach(play, healer, patient)


def mending(level: int, patient: Survivor) -> Words:
    places = (wound_place(place, patient.wounds[place] == "critical") for place in mended_by(level, patient))
    return _("It heals {name}: {places}.", name=patient.name, places=joined(places))


TERMS = terms_under(
    _("Powers"),
    9,
    Term(
        _("Healing power"),
        _(
            "The screen lists no powers. Here a power can be marked as healing on the sheet, and then used "
            "on a patient in the same zone, or on oneself. Its cost is tested for as usual."
        ),
        given='adjust Ruth --wound "left arm"',
        play="set-power Ivo Mend --level 2 --heals; power Ivo Mend --patient Ruth",
        also="heal with a power",
        rulings=(
            Ruling(
                _(
                    "When a healing power takes effect, each level used mends one normal wound, and two "
                    "levels mend a critical one. Critical wounds are mended first."
                )
            ),
            Ruling(_("A player who heals with a power that is not marked as healing asks the GM first.")),
        ),
    ),
)

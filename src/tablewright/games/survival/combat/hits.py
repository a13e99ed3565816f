"""What a blow or a shot is rolled against, and the wound that follows."""

from typing import ClassVar

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import circumstance_chart
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import DEFENCES, MELEE, term
from tablewright.games.survival.harm.wounds import open_slots, wound
from tablewright.games.survival.rolls.reasons import shield_of
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.reach import must_be_together
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import chosen, holds, number, read_skill
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.kernel.glossary import Chart, Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible


class Attacked(Fact):
    key = "survival.attack.1"
    lines: ClassVar = {
        "hit": _("{name} hits {other}."),
        "missed": _("{name} misses {other}."),
        "shield": _("The attack hits {name}, the human shield."),
        "coup": _("{name} deals {other} a coup de grâce."),
        # Only stored logs hold this one.
        "far": _("Note: {name} and {other} are in different zones."),
    }


def defence_against(state: State, victim: Survivor, skill: str, purpose: str) -> int:
    defence = DEFENCES[skill]
    stops_it = purpose == "attack" or holds(state, "maneuver-armor")
    armored = stops_it and (defence == "Muscular" or holds(state, "dodge-armor"))
    return victim.skill(defence) + victim.full_armor * armored


def strike(play: Play, attacker: Survivor, victim: Survivor, skill: str, purpose: str) -> Trial:
    if victim.id == attacker.id:
        raise Impossible(_("{name} needs somebody else to attack.", name=attacker.name))
    if victim.has("dead"):
        raise Impossible(_("{name} is already dead.", name=victim.name))
    must_be_together(play, attacker, victim)
    contexts = ("melee" if skill in MELEE else "ranged", "combat", *ORDINARY)
    difficulty = defence_against(play.state, victim, skill, purpose)
    return Trial.by(
        attacker,
        skill,
        difficulty,
        purpose=purpose,
        target=victim.id,
        contexts=contexts,
        cost="action",
        resisted_with=DEFENCES[skill],
        options={"skill": skill},
    ).using(DEFENCES[skill], victim)


def attack_skill(play: Play, who: Survivor, typed: str | None, allowed: tuple[str, ...]) -> str:
    """The one named, or else the character's best."""
    skill = read_skill(play.state, typed) if typed else max(allowed, key=who.skill)
    if skill not in allowed:
        raise Impossible(_("That takes one of: {skills}.", skills=joined(map(term, allowed))))
    return skill


def sides_of(play: Play, roll: Roll) -> tuple[Survivor, Survivor, odds.Outcome]:
    """The attacker, the victim and the attacker's result, whichever of them rolled."""
    outcome = odds.MIRRORED[roll.outcome] if roll.trial.defending else roll.outcome
    return current(play, roll.trial.attacker), current(play, roll.trial.victim), outcome


def called_location(play: Play, victim: Survivor, typed: str) -> str:
    if victim.wounds_hidden:
        # A refusal would tell which places are already hurt. A place that is taken falls back to the next.
        return typed.lower()
    slot = victim.slot_called(typed)
    separate = chosen(play.state, "severity") == "separate"
    free = [s for s in open_slots(play.state, victim, False) if separate or victim.slots[s] == "normal"]
    choices = joined(map(term, free)) if free else _("none")
    choose = _("Choose an unhurt place that is not critical: {slots}.", slots=choices)
    if slot in victim.wounds:
        raise Impossible(choose)
    play.rule(slot in free, choose)
    return slot


def replaces_critical(state: State, roll: Roll, effect: str) -> bool:
    """A defender's 1 leaves room for a catastrophic effect besides the attacker's critical wound."""
    besides = roll.trial.defending or holds(state, "attack-20")
    return effect == "chosen-wound" if besides else effect != "critical-wound"


@resolves("attack")
def _hit_or_miss(play: Play, roll: Roll) -> None:
    attacker, victim, outcome = sides_of(play, roll)
    options = roll.trial.options
    non_lethal = "non-lethal" in options
    Attacked.tell(play, "hit" if odds.succeeds(outcome) else "missed", attacker, victim)
    if not odds.succeeds(outcome):
        if (shield := shield_of(play.state, victim)) and shield.id != attacker.id and not victim.hidden:
            Attacked.tell(play, "shield", shield)
            wound(play, shield, non_lethal=non_lethal)
        return
    effect = roll.pick.effect if roll.pick else "critical-wound"
    critical = outcome == "exceptional" and not replaces_critical(play.state, roll, effect)
    location = roll.pick.location if roll.pick and effect == "chosen-wound" else options.get("location")
    for count in range(number(play.state, "wounds-per-hit")):
        first = count == 0
        where = location if first and not critical else None
        grave = critical and first
        # Only a GM's overruling can have called a critical place.
        if where and not victim.wounds_hidden and chosen(play.state, "severity") != "separate":
            grave = victim.slots.get(where) == "critical"
        wound(play, victim, critical=grave, non_lethal=non_lethal, location=where)


DEFENCE_CHART = Chart(
    _("Attack and defence"),
    (_("Attack"), _("Defence")),
    tuple(
        (term(skill), joined([term(by), term("armor")], " + ") if by == "Muscular" else term(by))
        for skill, by in DEFENCES.items()
    ),
)


TERMS = terms_under(
    _("Combat"),
    5,
    Term(
        _("Melee combat"),
        _(
            "Fighting hand to hand, with Brutal or Finesse Fighting. It helps to be three against one, "
            "or to strike someone who is on the ground. It hinders to be the one against three."
        ),
        play="attack Ivo Raider --with three-on-one",
        also="melee",
        charts=(circumstance_chart("combat", "melee"),),
        rulings=ruled("counted-once"),
    ),
    Term(
        _("Ranged combat"),
        _(
            "Shooting, with Small Arms or Long Arms. Aiming helps, as does a target that is big or very "
            "near. Distance, speed, cover and a target that is small, prone or in a brawl all hinder."
        ),
        play="attack Ruth Raider --with into-melee",
        also="ranged, shooting",
        charts=(circumstance_chart("combat", "ranged"),),
        rulings=ruled("short-zones long-zones point-blank counted-once"),
    ),
    Term(
        _("Armor"),
        _(
            "Protection that adds to Muscular against Brutal Fighting and Long Arms. It does nothing "
            "against attacks that are dodged, or against electricity."
        ),
        play="adjust Ruth --armor 2",
        also="armour",
        rulings=ruled("armor dodge-armor acid-armor"),
        place=9,
    ),
    Term(
        _("Unarmed"),
        _("Fists, feet and claws attack like any weapon, with either Brutal Fighting or Finesse Fighting."),
        play="attack Ruth Raider --unarmed",
        also="claws",
    ),
)
TERMS += terms_under(
    _("Health and recovery"),
    2,
    Term(
        _("Non-lethal damage"),
        _("Harm that is meant to subdue. Where it would leave the victim Dying, they are only Unconscious."),
        play="attack Ruth Raider --unarmed --non-lethal",
        also="non-lethal",
        rulings=ruled("waking"),
    ),
)

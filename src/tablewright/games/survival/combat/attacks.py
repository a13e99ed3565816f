"""Attacks: the right defence, firing modes, and the wound that follows."""

from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.titles import MODES
from tablewright.games.survival.book.vocabulary import DEFENCES, MELEE, term
from tablewright.games.survival.harm.wounds import Location, open_slots, propose_death, wound
from tablewright.games.survival.rolls.command_base import Testing, usable
from tablewright.games.survival.rolls.reasons import fitted, gathered, shield_of
from tablewright.games.survival.rolls.throwing import now, pay, resolves
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import (
    Range,
    one_of,
    own_items,
)
from tablewright.games.survival.state.roll_records import Factor, Roll, Trial
from tablewright.games.survival.state.settings import chosen, holds, number, read_skill
from tablewright.games.survival.state.survivor import Survivor, current, each_called, refuse_mixed
from tablewright.games.survival.state.world import Place
from tablewright.kernel.command import Ask, OwnCharacter, any_character, fixed
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

BULLETS = {"single": 1, "burst": 3, "full-auto": 20}


class Attacked(Fact):
    key = "survival.attack.1"
    lines: ClassVar = {
        "hit": _("{name} hits {other}."),
        "missed": _("{name} misses {other}."),
        "shield": _("The attack hits {name}, the human shield."),
        "coup": _("{name} deals {other} a coup de grâce."),
        "far": _("Note: {name} and {other} are in different zones."),
    }


def defence_against(state: State, victim: Survivor, skill: str, purpose: str) -> int:
    defence = DEFENCES[skill]
    stops_it = purpose == "attack" or holds(state, "maneuver-armor")
    armored = stops_it and (defence == "Muscular" or holds(state, "dodge-armor"))
    return victim.skill(defence) + victim.armor * armored


def strike(play: Play, attacker: Survivor, victim: Survivor, skill: str, purpose: str) -> Trial:
    if victim.id == attacker.id:
        raise Impossible(_("{name} needs somebody else to attack.", name=attacker.name))
    if victim.has("dead"):
        raise Impossible(_("{name} is already dead.", name=victim.name))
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


def _out_of_reach(state: State, trial: Trial) -> tuple[Survivor, Survivor] | None:
    """The attacker and the victim of a blow, if they stand in different zones."""
    attacker, victim = state.get(Survivor, trial.attacker), state.get(Survivor, trial.victim)
    if (
        attacker
        and victim
        and "melee" in trial.contexts
        and state.one(Place).apart(attacker.zone, victim.zone)
    ):
        return attacker, victim
    return None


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


def is_coup(victim: Survivor, attack: Trial) -> bool:
    return victim.down and not {"full-auto", "non-lethal"} & set(attack.options)


class Attack(Testing):
    word = "attack"
    title = _("Attack")
    summary = _("Attack against the right defence. On a helpless target it is a coup de grâce.")
    gm_only = False

    character: OwnCharacter
    targets: Annotated[
        tuple[str, ...],
        Ask(_("Target"), _("For full auto, everyone in the arc."), positional=True, choices=any_character),
    ]
    weapon: Annotated[
        str | None, Ask(_("Weapon"), _("By default, the first that is ready."), choices=own_items)
    ] = None
    skill: Annotated[
        str | None,
        Ask(_("Attack skill"), choices=one_of(DEFENCES), rare=True),
    ] = None
    unarmed: Annotated[bool, Ask(_("Unarmed"), rare=True)] = False
    mode: Annotated[
        Literal["single", "burst", "full-auto"], Ask(_("Firing mode"), choices=fixed(MODES), rare=True)
    ] = "single"
    range: Range = None
    called_shot: Location = None
    off_hand: Annotated[bool, Ask(_("Off-hand"), _("A Quick Action, at a disadvantage."), rare=True)] = False
    backstab: Annotated[bool, Ask(_("Backstab"), _("From behind, on an unaware target."), rare=True)] = False
    non_lethal: Annotated[bool, Ask(_("Non-lethal"), rare=True)] = False

    def _armed(self, play: Play, who: Survivor) -> tuple[str | None, str]:
        name = self.weapon
        if name is None and not self.unarmed:
            wanted = read_skill(play.state, self.skill) if self.skill else None
            name = next((each for each in who.weapons if wanted in (None, who.items[each].skill)), None)
        if name is None or self.unarmed:
            allowed = MELEE if self.unarmed or not (self.skill or who.npc) else tuple(DEFENCES)
            return None, attack_skill(play, who, self.skill, allowed)
        name = usable(play, who, name)
        return name, attack_skill(play, who, self.skill or who.items[name].skill or MELEE[0], tuple(DEFENCES))

    def _strikes(self, play: Play) -> list[Trial]:
        who = play.own_character(Survivor, self.character)
        must_be_able(play, who)
        victims = each_called(play, self.targets)
        if len(victims) > 1 and self.mode != "full-auto":
            raise Impossible(_("Only full auto attacks several targets at once."))
        name, skill = self._armed(play, who)
        weapon, shots = who.items.get(name or "", Item()), 0 if skill in MELEE else BULLETS[self.mode]
        if self.mode != "single" and not shots:
            raise Impossible(_("Only Small Arms and Long Arms have firing modes."))
        play.rule(
            not weapon.magazine or weapon.loaded >= shots,
            _(
                "{item} has {loaded} loaded, and that takes {n}. Reload first.",
                item=name,
                loaded=weapon.loaded,
                n=shots,
            ),
        )
        trials = [
            self._shaped(play, strike(play, who, victim, skill, "attack"), weapon) for victim in victims
        ]
        first = trials[0].edit(item=name, shots=shots, cost="quick" if self.off_hand else "action")
        # Paying for the first uses up aim and surprise, so the rest of the arc is counted beforehand.
        rest = (trial.edit(item=name, cost="free") for trial in trials[1:])
        return [first, *(trial.edit(given=gathered(play.state, trial)) for trial in rest)]

    def stakes(self, state: State, trial: Trial) -> list[Words]:
        apart = _out_of_reach(state, trial)
        return [Attacked(what="far", name=apart[0].name, other=apart[1].name).words()] if apart else []

    def _shaped(self, play: Play, trial: Trial, weapon: Item) -> Trial:
        flags = {
            "off-hand": self.off_hand,
            "unaware-target": self.backstab,
            "from-behind": self.backstab,
            "called-shot": self.called_shot,
            "burst": self.mode == "burst",
        }
        given = list(fitted(trial, (key for key, on in flags.items() if on)))
        if self.mode == "burst" or (self.mode == "full-auto" and holds(play.state, "full-auto")):
            recoil = number(play.state, "recoil") if weapon.recoil is None else weapon.recoil
            if current(play, trial.character).has("braced"):
                recoil = min(recoil, number(play.state, "braced-recoil"))
            given.append(Factor(key="recoil", weight=-recoil))
        options = {
            "range": self.range,
            "reach": weapon.range,
            "location": self.called_shot
            and called_location(play, current(play, trial.target), self.called_shot),
            "non-lethal": "yes" if self.non_lethal else None,
            "full-auto": "yes" if self.mode == "full-auto" else None,
        }
        return trial.edit(given=given, options=trial.options | {k: v for k, v in options.items() if v})

    def _is_coup(self, play: Play, trials: list[Trial]) -> bool:
        return is_coup(current(play, trials[0].target), trials[0])

    def trials(self, play: Play) -> list[Trial]:
        trials = self._strikes(play)
        return [] if self._is_coup(play, trials) else trials

    def untested(self, play: Play) -> None:
        trials = self._strikes(play)
        if self._is_coup(play, trials):
            who, victim = current(play, trials[0].character), current(play, trials[0].target)
            refuse_mixed(who, victim)
            Attacked.tell(play, "coup", who, victim)
            pay(play, trials[0].edit(starts=now(play)))
            propose_death(play, victim, slain=True)


def replaces_critical(state: State, roll: Roll, effect: str) -> bool:
    """A defender's 1 leaves room for a catastrophic effect besides the attacker's critical wound."""
    besides = roll.trial.defending or holds(state, "attack-20")
    return effect == "chosen-wound" if besides else effect != "critical-wound"


@resolves("attack")
def _hit_or_miss(play: Play, roll: Roll) -> None:
    attacker, victim, outcome = sides_of(play, roll)
    options = roll.trial.options
    non_lethal = "non-lethal" in options
    if _out_of_reach(play.state, roll.trial):
        Attacked.tell(play, "far", attacker, victim)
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

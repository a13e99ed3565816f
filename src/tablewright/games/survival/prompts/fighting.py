"""Asking about attacks, moves and the other things done in a fight."""

from collections.abc import Mapping

from tablewright.games.survival.book.titles import MANEUVERS
from tablewright.games.survival.book.vocabulary import DEFENCES, MELEE, belonging, term
from tablewright.games.survival.combat.actions import ACTIONS, COSTS, cost_of, items_for
from tablewright.games.survival.combat.attacks import BULLETS
from tablewright.games.survival.prompts.interview import Choice, Interview, Script, people
from tablewright.games.survival.prompts.testing import ask_difficulty, places
from tablewright.games.survival.state.survivor import Survivor, standing
from tablewright.games.survival.state.world import Place
from tablewright.phrase import _


def _weapon(q: Interview, who: Survivor) -> str:
    """Returns the attack skill."""
    if who.weapons and not q.switch("unarmed", rare=True):
        ammunition = {name: f"{it.loaded}/{it.magazine}" for name, it in who.items.items() if it.magazine}
        name = q.pick("weapon", [Choice(w, belonging(w), ammunition.get(w, "")) for w in who.weapons])
        return who.items[name].skill or "" if name in who.items else ""
    allowed = DEFENCES if who.npc and not who.weapons else MELEE
    skills = [Choice(skill, term(skill), str(who.skill(skill))) for skill in allowed]
    return q.pick("skill", skills, max(allowed, key=who.skill), _("Attacks with"))


def _attack(q: Interview) -> None:
    if not (who := q.actor()):
        return
    ranged = _weapon(q, who) not in MELEE
    gun = who.items.get(str(q.answers.get("weapon")))
    automatic = gun is not None and gun.magazine >= BULLETS["full-auto"]
    mode = q.pick("mode", rare=not automatic) if ranged else ""
    others = q.others(who)
    opposed = [each for each in others if each.side != who.side]
    likely = others if q.more else [each for each in opposed if not each.down] or opposed or others
    if mode == "full-auto":
        q.tick("targets", people(others), _("Everyone in the arc"))
    elif q.viewer.gm and not who.played:
        q.finish_with("targets", people(likely))
    else:
        place = q.state.one(Place)
        nearest = sorted(
            likely, key=lambda each: (each.side == who.side, each.down, place.apart(who.zone, each.zone) or 0)
        )
        q.pick("targets", people(likely), next((each.id for each in nearest), None))
    if victim := q.character(q.answers.get("targets")):
        q.maybe("called_shot", _("Anywhere"), places(q, victim), label=_("Called shot"))
    if ranged:
        q.maybe("range", _("By the zones"))
    for name in ("off_hand", "backstab", "non_lethal"):
        q.switch(name, rare=True)


def _maneuver(q: Interview) -> None:
    if not (who := q.actor()):
        return
    held = [each for each in q.everyone if each.grappler == who.id]
    possible = ["escape"] if who.has("grappled") else [key for key in MANEUVERS if key != "escape"]
    maneuver = q.pick("maneuver", [Choice(k, MANEUVERS[k]) for k in possible if held or k != "drag"])
    q.pick("target", people(held if maneuver == "drag" else q.others(who)), who.grappler)
    if maneuver == "drag":
        q.pick("zone", default=who.zone)
    elif maneuver != "escape":
        q.maybe("skill", _("The better one"))


def _act(q: Interview) -> None:
    if not (who := q.actor()):
        return
    fits = {
        "stand-up": who.has("prone"),
        "drop-prone": not who.has("prone"),
        "concentrate": who.maintained,
        "extinguish": any(each.has("burning") for each in q.everyone),
        "release": who.shield or any(each.grappler == who.id for each in q.everyone),
    }
    possible = [
        Choice(key, label, COSTS.get(cost_of(q.state, key), ""))
        for key, (label, _cost) in ACTIONS.items()
        if fits.get(key, items_for(who, key) != [])
    ]
    action = q.pick("action", possible)
    q.pick("item", [Choice(name, belonging(name)) for name in items_for(who, action) or ()])
    if action == "reload":
        q.switch("quick")
    elif action == "extinguish":
        q.pick("target", people(each for each in q.everyone if each.has("burning")), who.id)
    elif action in ("help", "human-shield"):
        q.pick("target", people(q.others(who)[:: -1 if action == "help" else 1]))
    if action in ACTIONS:
        q.verb = ACTIONS[action][0]


def _move(q: Interview) -> None:
    if who := q.actor():
        zones = [
            Choice(zone, zone, _("here") if zone == who.zone else "") for zone in q.state.one(Place).zones
        ]
        q.pick("zone", zones, next((c.value for c in zones if c.value != who.zone), None))
        q.maybe("pace", _("As needed"), rare=False)
        opponents = (each for each in standing(q.state) if each.side != who.side)
        q.tick("past", people(opponents), _("Pushing past"))
        q.switch("around", rare=True)
        q.typed("hindrances", rare=True)


def _grenade(q: Interview) -> None:
    if who := q.actor():
        q.pick("zone", default=next((each.zone for each in q.others(who)), None))
        q.maybe("range", _("By the zones"), rare=bool(q.state.one(Place).zones))
        grenades = [Choice(name, belonging(name)) for name in who.grenades if who.items[name].count]
        q.pick("item", grenades, rare=True)


def _power(q: Interview) -> None:
    if not (who := q.actor()):
        return
    if not who.powers:
        q.typed("power")
        q.typed("level", 1)
        q.pick("cost")
        return
    name = q.pick(
        "power", [Choice(name, belonging(name), power.brief()) for name, power in who.powers.items()]
    )
    if (power := who.powers.get(name)) and power.cost != "permanent":
        if q.more:
            q.typed("level")
        else:
            lower = [Choice(str(level), str(level)) for level in range(1, min(power.level, 10))]
            q.pick("level", [*lower, Choice("", str(power.level))], "")
        q.switch("maintain")


def _initiative(q: Interview) -> None:
    q.switch("ask", True, _("Players roll"))
    q.tick("characters", people(standing(q.state, "party")), _("Only these roll"), rare=True)
    ask_difficulty(q)


def _ambush(q: Interview) -> None:
    if who := q.actor():
        ask_difficulty(q, rare=any(each.side != who.side for each in standing(q.state)))


SCRIPTS: Mapping[str, Script] = {
    "attack": _attack,
    "maneuver": _maneuver,
    "act": _act,
    "move": _move,
    "grenade": _grenade,
    "power": _power,
    "initiative": _initiative,
    "ambush": _ambush,
}

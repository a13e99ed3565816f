"""Asking about what only a GM does: foes, hazards, the place and the clock."""

from collections.abc import Mapping

from tablewright.games.survival.activities.tasks import OwnTask
from tablewright.games.survival.book.circumstances import LABELS
from tablewright.games.survival.book.vocabulary import PURSE, term
from tablewright.games.survival.harm.exposure import POISONS
from tablewright.games.survival.prompts.interview import Choice, Interview, Script, people
from tablewright.games.survival.prompts.testing import ask_difficulty, rated_skills
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import players
from tablewright.games.survival.state.world import Place
from tablewright.games.survival.time.clock import UNITS
from tablewright.phrase import _

_OF_THE_SCENE = ("darkness", "fog", "smoke", "bad-weather", "bright-light", "crowd", "loud-noise", "slippery")


def _add_foe(q: Interview) -> None:
    q.typed("name")
    q.typed("rating")
    q.typed("count")
    q.typed("armor")
    q.maybe("tier", _("By their number"), rare=False, label=_("Toughness (our ruling)"))
    q.pick("zone", default=next(reversed(q.state.one(Place).zones), None))
    for name in ("hidden", "wounds_hidden", "ally"):
        q.switch(name)
    q.switch("ratings_hidden", rare=True)
    q.tick("revealed", q.own("revealed"), rare=True)
    q.typed("skills", among=rated_skills(q, None), label=_("Skills that differ from the rating"), rare=True)


def _hazard(q: Interview) -> None:
    hazard = q.pick("hazard")
    q.verb = _("Apply")
    q.tick("characters", people(who for who in q.everyone if not who.has("dead")))
    lasting = hazard in ("bleed", "burn", "cold", "asphyxia", *POISONS)
    if lasting and q.switch("off"):
        return
    if hazard == "fall":
        q.typed("meters", 3)
    if hazard in ("fall", "slippery", "explosion", *POISONS):
        q.switch("ask", label=_("Players roll"))
        ask_difficulty(q)
    if hazard in ("cold", "asphyxia", *POISONS):
        q.maybe("every", _("The usual"))
    if hazard not in ("bleed", "burn", "slippery", "asphyxia"):
        q.typed("wounds", 1 if hazard == "wound" else None, rare=hazard != "wound")
        q.switch("critical", rare=hazard != "wound")
        q.switch("non_lethal", rare=hazard != "wound")


def _advance(q: Interview) -> None:
    unit = q.pick("unit")
    if unit == "downtime":
        q.typed("days", number(q.state, "downtime-days"))
    elif unit not in ("round", "encounter"):
        q.switch("fed")
        q.tick("sleepless", people(players(q.state)))
    q.verb = UNITS.get(unit, q.verb)


def _circumstance(q: Interview) -> None:
    q.maybe("zone", _("Everywhere"), rare=False)
    q.maybe("character", _("Everyone"))
    if q.more:
        q.typed("circumstance", among=[Choice(str(label), label) for label in LABELS.values()])
        q.typed("weight", help=_("For one of your own: +1 for an advantage, -1 for a disadvantage."))
    else:
        q.finish_with("circumstance", [Choice(key, LABELS[key]) for key in _OF_THE_SCENE])
    q.has_more = True


def _zones(q: Interview) -> None:
    zones = q.state.one(Place).zones
    if zones and q.switch("clear"):
        return
    q.typed(
        "names", list(zones), help=_("In order, from one end to the other. Each is about 10 m (our ruling).")
    )
    if named := [line.strip() for line in q.texts("names") if line.strip()]:
        hindered = {zone: n for zone, n in zones.items() if n and zone in named}
        q.typed("hindrances", hindered, among=[Choice(zone, zone) for zone in dict.fromkeys(named)])


def _loot(q: Interview) -> None:
    q.actor()
    q.rows("gains", named=list(PURSE))


def _adjust(q: Interview) -> None:
    if not (who := q.actor()):
        return
    for name in (*PURSE, "armor"):
        q.typed(name, label=_("{what}: add or take", what=term(name)))
    q.maybe("zone", _("Where they are"), rare=False, label=_("Place in"))
    q.typed("stain", rare=True)
    label = _("{what}: add or take", what=_("Counters"))
    q.rows("counters", named=list(who.counters), label=label, rare=True)
    q.tick("tick", rated_skills(q, None), rare=True)
    q.switch("fresh_turn", rare=not who.acted)


def _define_task(q: Interview) -> None:
    q.typed("name", among=[Choice(own.name, own.name) for own in q.state.all(OwnTask)])
    q.maybe("skill", _("As it is"), rated_skills(q, None), rare=False)
    ask_difficulty(q, rare=False)
    q.typed("minutes")
    q.rows("costs", named=list(PURSE))
    q.rows("gains", named=list(PURSE))
    q.typed("per_unit", rare=True)
    q.maybe("against", _("As it is"))
    q.rows("counters", rare=True)
    q.verb = _("Remove it") if q.switch("remove", rare=True) else _("Save")


SCRIPTS: Mapping[str, Script] = {
    "add-foe": _add_foe,
    "hazard": _hazard,
    "advance": _advance,
    "circumstance": _circumstance,
    "zones": _zones,
    "loot": _loot,
    "define-task": _define_task,
    "adjust": _adjust,
}

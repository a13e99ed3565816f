"""Asking about tasks, care, crafting and what is written on a sheet."""

from collections.abc import Mapping

from tablewright.games.survival.activities.crafting import suits
from tablewright.games.survival.activities.recovery import treatments_for
from tablewright.games.survival.activities.tasks import task_choices, tasks_of
from tablewright.games.survival.book.task_list import AMOUNTS, MATERIALS
from tablewright.games.survival.book.titles import TREATMENTS
from tablewright.games.survival.book.vocabulary import DEFENCES, PURSE, RANGES, belonging, term
from tablewright.games.survival.prompts.interview import Choice, Interview, Script, choices, people
from tablewright.games.survival.prompts.testing import (
    ask_difficulty,
    ask_player,
    ask_track,
    carried,
    rated_skills,
)
from tablewright.games.survival.sheets.characters import NO_SLOT
from tablewright.games.survival.state.settings import listed
from tablewright.phrase import _, joined


def _task(q: Interview) -> None:
    if not (who := q.actor()) or not (task := tasks_of(q.state).get(key := q.pick("task"))):
        return
    q.subjects.append(dict(task_choices(q.state))[key])
    if key in AMOUNTS or task.per_unit:
        label, usual = AMOUNTS.get(key, (_("Amount"), 1))
        q.typed("amount", usual, label)
    if key == "destroy":
        materials = [Choice(name, label, f"{hard}, {n}") for name, (label, hard, n) in MATERIALS.items()]
        q.pick("material", materials, "door", _("What, with its Resistance and Structure"))
    if key == "negotiate":
        q.switch("sell")
    if q.tick("against", people(e for e in q.others(who) if e.npc or q.more), rare=not task.against):
        q.maybe("their_skill", _("The usual"))
    if task.skill:
        ask_player(q, who)
        if q.viewer.gm or not task.has_formula(key):
            ask_difficulty(q)
        q.maybe("skill", _("The usual"), rated_skills(q, who))
        q.maybe("tool", _("None"), carried(who))
        ask_track(q, task.skill)
    if task.minutes or task.minutes_per_unit:
        q.switch("meanwhile", rare=task.group != "camp")


def _craft(q: Interview) -> None:
    if not (who := q.actor()):
        return
    if (work := q.pick("work")) == "create":
        q.typed("item")
        q.typed("price")
    else:
        suited = [choice for choice in carried(who) if suits(who.items[choice.value], work)]
        item = who.items.get(q.pick("item", suited or carried(who)))
        if q.viewer.gm or not (item and item.price):
            q.typed("price", rare=bool(item and item.price))
    q.switch("complex")
    q.maybe("skill", _("The better one"))
    q.maybe("tool", _("A tool kit, if there is one"), carried(who))


def _trade(q: Interview) -> None:
    if not (who := q.actor()):
        return
    giving = q.maybe("to", _("Nobody: buy or sell"), people(q.others(who)), rare="price" in q.given)
    if giving or q.switch("sell"):
        q.pick("item", carried(who) + (choices(PURSE) if giving else []))
    else:
        q.typed("item")
    q.typed("count")
    if not giving:
        q.typed("price")
    q.verb = _("Give") if giving else _("Sell") if q.answers.get("sell") else _("Buy")


def _item(q: Interview) -> None:
    if not (who := q.actor()):
        return
    if (name := str(q.fixed.get("item"))) in PURSE:
        q.typed("add", "", _("{what}: add or take", what=PURSE[name]))
        q.verb = _("Save")
        return
    q.typed("item", label=_("Name"))
    item = who.items.get(name)
    if item:
        q.subjects.append(belonging(name))
    q.typed("count", item.count if item else 1)
    q.typed("price", item and item.price)
    q.maybe("quality", _("As it is") if item else _("Usual"), rare=False)
    skills = [Choice(skill, term(skill)) for skill in DEFENCES]
    weapon = item.skill if item else None
    if q.pick("skill", skills if weapon else [Choice("", _("Not a weapon")), *skills], weapon) in (
        "Small Arms",
        "Long Arms",
    ):
        q.typed("magazine", item and item.magazine)
        q.typed("loaded", item and item.loaded)
        q.typed("spare", item and item.spare)
        q.typed("recoil", item and item.recoil, rare=True)
        q.pick("range", choices(RANGES)[:3], item.range if item else "long")
        q.switch("arrows", bool(item and item.arrows))
    q.switch("grenade", bool(item and item.grenade))
    if item:
        q.switch("remove")
    q.verb = _("Remove it") if q.answers.get("remove") else _("Save")


def _set_power(q: Interview) -> None:
    if not (who := q.actor()):
        return
    q.typed("power", label=_("Name"))
    power = who.powers.get(str(q.fixed.get("power")))
    q.typed("level", power.level if power else 1)
    q.pick("cost", default=power.cost if power else "draining")
    q.typed("text", power and power.text)
    if power:
        q.subjects.append(belonging(str(q.fixed["power"])))
        q.switch("remove")
    q.verb = _("Remove it") if q.answers.get("remove") else _("Save")


def _edit_character(q: Interview) -> None:
    if not (who := q.actor()):
        return
    spread = _(
        "Suggested (our ruling): {ratings}, and the rest 0.", ratings=joined(listed(q.state, "creation"))
    )
    q.typed("skills", who.skills, among=rated_skills(q, None), help=None if who.npc else spread)
    q.typed("armor", who.armor, help=_("Usually 0 to 4 (our ruling)."))
    q.typed("rating", who.rating, rare=not who.npc)
    q.typed("notes", who.notes)
    q.maybe("side", _("As it is"), choices({"party": _("The party"), "foes": _("The foes")}))
    if who.npc:
        q.switch("wounds_hidden", who.wounds_hidden)
        q.switch("ratings_hidden", who.ratings_hidden)
    severities = [Choice("normal", _("Normal")), Choice("critical", _("Critical"))]
    q.rows("slots", who.slots, [*severities, Choice(NO_SLOT, _("Remove it"))], list(who.slots), rare=True)
    q.verb = _("Save")


def _treat(q: Interview) -> None:
    if not (who := q.actor()):
        return
    hurt = sorted(filter(treatments_for, [*q.others(who), who]), key=lambda each: each.side != who.side)
    if not (patient := q.character(q.pick("patient", people(hurt or [who])))):
        return
    needs = [Choice(key, TREATMENTS[key]) for key in treatments_for(patient)]
    severity = {"surgery": "critical", "first-aid": "normal"}.get(q.pick("treatment", needs))
    q.pick("location", [Choice(at, term(at)) for at, how in patient.wounds.items() if how == severity])
    q.maybe("tool", _("The right kit"), carried(who))


def _stabilize(q: Interview) -> None:
    if who := q.actor():
        q.pick("patient", people([each for each in q.others(who) if each.has("dying")] or q.others(who)))
        q.switch("move")
        q.switch("leave")


def _learn(q: Interview) -> None:
    if who := q.actor():
        skills = rated_skills(q, who)
        q.pick("skill", [choice for choice in skills if choice.value in who.learnable] or skills)


SCRIPTS: Mapping[str, Script] = {
    "task": _task,
    "craft": _craft,
    "trade": _trade,
    "item": _item,
    "set-power": _set_power,
    "edit-character": _edit_character,
    "treat": _treat,
    "stabilize": _stabilize,
    "learn": _learn,
}

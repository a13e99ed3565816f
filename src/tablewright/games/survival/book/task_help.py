"""The task list as the rules page shows it. A new row is in its charts at once."""

from collections.abc import Iterable, Mapping

from tablewright.games.survival.book.charts import circumstance_chart, labels_of
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.rulings import RulingValue, default_of
from tablewright.games.survival.book.task_list import MATERIALS, TASKS, Task
from tablewright.games.survival.book.vocabulary import duration, term
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.phrase import Phrase, Words, _, counted, joined

_UNITS = {
    "climb": _("meter"),
    "forage": _("day of food"),
    "subsist": _("day of food"),
    "hold-breath": _("minute"),
}


_UNPRINTED = {"ours": _("ours"), "inferred": _("inferred")}


def structure_chart(value: RulingValue = default_of) -> Chart:
    alike: dict[tuple[int, int], list[Words]] = {}
    for key, (label, resistance, structure) in MATERIALS.items():
        alike.setdefault((resistance, int(value(key) or 0) if key == "metal-beam" else structure), []).append(
            label
        )
    rows = tuple((joined(labels), *numbers) for numbers, labels in alike.items())
    return Chart(_("Structures"), (_("Material"), _("Resistance"), _("Structure")), rows)


def _length(task: Task) -> list[Words]:
    days = [counted("{n} day", "{n} days", task.days)] * bool(task.days)
    return [*days, *[duration(task.minutes)] * bool(task.minutes)]


def _test(key: str, task: Task) -> Words:
    if not task.skill:
        return _("no test")
    against: Words | int = task.difficulty
    if key == "destroy":
        against = _("Resistance")
    elif task.against:
        against = term(task.against)
    elif task.per_unit:
        each = _("{n} per {unit}", n=task.per_unit, unit=_UNITS.get(key, _("unit")))
        against = joined([task.difficulty, each], " + ") if task.difficulty else each
    return _("{skill} against {difficulty}", skill=term(task.skill), difficulty=against)


def _task_row(key: str, label: Words, task: Task, source: Words | None) -> tuple[Words, Words]:
    how = joined([_test(key, task), *_length(task)])
    return label, _("{text} ({source})", text=how, source=source) if source else how


def task_chart(title: Words, keys: Iterable[str], own: Mapping[str, Task] | None = None) -> Chart:
    """A table's own task replaces the one of the same name."""
    listed = {key: TASKS[key] for key in keys if key not in (own or {})}
    rows = [_task_row(key, label, task, _UNPRINTED.get(task.source)) for key, (label, task) in listed.items()]
    rows += [_task_row(name, name, task, _("this table's choice")) for name, task in (own or {}).items()]
    return Chart(title, (_("Task"), _("Test")), tuple(rows))


def tasks_in(group: str) -> list[str]:
    return [key for key, (_label, task) in TASKS.items() if task.group == group]


def task_term(
    keys: str,
    name: Phrase,
    text: Phrase,
    play: str,
    also: str = "",
    rulings: str = "",
    ours: Phrase | None = None,
) -> Term:
    """With its rows of the task list, and what helps and hinders it."""
    rows = keys.split()
    kinds = TASKS[rows[0]][1].contexts
    return Term(
        name,
        text,
        play=play,
        also=also,
        lists=(*rows, *(TASKS[key][0] for key in rows), *labels_of(kinds, 1), *labels_of(kinds, -1)),
        rulings=ruled(rulings),
        ours=ours,
        charts=(task_chart(_("The test"), rows), *([circumstance_chart(*kinds)] if kinds else [])),
    )


_ORDERS = "simple-order complex-order combat-order"


TERMS = terms_under(
    _("Movement"),
    7,
    task_term(
        "climb",
        _("Climbing"),
        _("Test Athletics. The difficulty is the height in meters."),
        "task Ruth climb 4 --with many-holds",
        "repelling, a lot of climbing holds, assisted climbing, not wearing equipment, using superior "
        "gear, using inferior gear, heavy load, negative slope",
        ours=_("After a failure, the GM is offered the fall."),
    ),
    task_term(
        "jump",
        _("Jumping"),
        _(
            "A test to clear a gap or reach a ledge. A run-up and empty hands help; a load or a great "
            "height hinders."
        ),
        "task Ruth jump --with momentum",
        rulings="unnamed-skills",
    ),
    task_term(
        "swim",
        _("Swimming"),
        _("A test to make way in water. What the swimmer wears matters, and so does the water itself."),
        "task Ruth swim --with boots",
        "only swimming suit",
        "unnamed-skills",
    ),
)
TERMS += terms_under(
    _("Tasks"),
    2,
    task_term(
        _ORDERS,
        _("Commanding"),
        _(
            "Giving an order, typically to a trained animal. Orders are simple, complex or for combat, "
            "and anything frightening or distracting gives a disadvantage."
        ),
        "task Ruth simple-order",
        "orders, crowded place, darkness or loud noises",
        "unnamed-skills",
    ),
    task_term(
        "simple-order",
        _("Simple orders"),
        _("The easiest commands for an animal: to approach, to wait or to sit."),
        "task Ruth simple-order",
        rulings="unnamed-skills",
    ),
    task_term(
        "complex-order",
        _("Complex orders"),
        _(
            "Commands that send an animal off to work: bringing something back, hunting about or "
            "following a trail."
        ),
        "task Ruth complex-order",
        rulings="unnamed-skills",
    ),
    task_term(
        "combat-order",
        _("Combat orders"),
        _("Commands that set an animal on someone, to bite or to hold."),
        "task Ruth combat-order",
        rulings="unnamed-skills",
    ),
    task_term(
        "conceal",
        _("Concealing objects"),
        _(
            "To keep something hidden on your person, test Sleight of Hand against the searcher's "
            "Investigation."
        ),
        "task Ruth conceal --against Raider --with small-object",
        "object is small, object is large, character has hidden pockets, opponent is actively "
        "searching, opponent is palming",
    ),
    Term(
        _("Destroying structures"),
        _(
            "Each material has two numbers: Resistance, for how hard it is to damage, and Structure, "
            "for how much damage it takes to bring down."
        ),
        play="task Ruth destroy --material door",
        also="destroy, resistance and structure, resistance, structure, material, "
        "drywall or cheap interior door, drywall or cheap interior, wall of brick, "
        "wall of brick or car, tree hardwood, metal fence ballistic glass, door",
        lists=(*MATERIALS, *(label for label, *_numbers in MATERIALS.values())),
        charts=(structure_chart(),),
        rulings=(
            *ruled("structures extended-20 metal-beam"),
            Ruling(_("The test uses Muscular."), "inferred"),
        ),
    ),
    task_term(
        "forage",
        _("Foraging"),
        _(
            "Two hours of looking for food and water. Say how many days' worth you want: that is the "
            "difficulty of a Survival test."
        ),
        "task Ruth forage 2",
        rulings="daily-supplies",
    ),
    task_term(
        "hide",
        _("Hiding"),
        _("To go unseen, test Stealth against the searcher's Investigation."),
        "task Ruth hide --against Raider --with obstacles",
        "tall grass, no where to hide, tall grass or obstacles to hide behind, investigator with a "
        "great sense of smell, investigator knowing that someone is hiding",
    ),
    task_term(
        "hold-breath",
        _("Holding breath"),
        _("Test Athletics, with the number of minutes as the difficulty."),
        "task Ruth hold-breath 2",
        "cold or hot temperature, wearing heavy equipment",
        ours=_("A failure starts asphyxia."),
    ),
    task_term(
        "light-fire",
        _("Lighting a fire"),
        _("It takes a Survival test only when things are desperate, as in a gale or with wet wood."),
        "task Ruth light-fire",
        "fire",
    ),
    task_term(
        "negotiate",
        _("Negotiating price"),
        _("Test your Persuade against the other party's. A success moves the price a tenth in your favour."),
        "task Ruth negotiate 50 --against Raider",
        "negotiating, haggling, bargaining",
        "haggling retries",
    ),
    task_term(
        "pickpocket",
        _("Pickpocketing"),
        _("To lift something unnoticed, test Sleight of Hand against the victim's Investigation."),
        "task Ruth pickpocket --against Raider --gain money=5",
        "in a crowd",
        "loot",
    ),
    Term(
        _("Recovering ammunition"),
        _(
            "After a fight, half of the arrows or bolts that were shot can be found and used again. "
            "Inferior ones are always lost."
        ),
        given="add-character Mara --ready-made scout; attack Mara Raider",
        play="task Mara recover-ammunition",
        also="recover ammunition, arrows, bolts",
        rulings=ruled("rounding"),
    ),
    task_term(
        "refine",
        _("Refining a monster"),
        _("Getting something useful out of a creature's remains takes a Knowledge test."),
        "task Ivo refine --gain scraps=3",
        rulings="loot",
    ),
    task_term(
        "scavenge",
        _("Scavenging"),
        _("An hour of picking through a place for anything of use, with a Survival test."),
        "task Ruth scavenge --kept 15; loot Ruth --gain scraps=5",
        "loot",
        "loot",
    ),
    task_term(
        "travel",
        _("Travel"),
        _(
            "A test for a stretch of the journey. Roads and light packs help. Rough country, foul "
            "weather and doing something else on the way all hinder."
        ),
        "task Ruth travel 4 --with roads",
        "being lost, overloaded, traveling by night",
        "unnamed-skills",
    ),
)

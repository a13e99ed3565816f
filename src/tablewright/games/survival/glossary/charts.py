"""The screen's tables, drawn from the data that the rules themselves use."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tablewright.games.survival.activities.crafting import SCRAPS
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import CONTEXTS, LABELS
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.task_list import MATERIALS, TASKS, Task
from tablewright.games.survival.book.titles import CRAFTS
from tablewright.games.survival.book.vocabulary import DEFENCES, LADDER, QUALITIES, term
from tablewright.games.survival.combat.actions import ACTIONS
from tablewright.games.survival.combat.explosives import CHART
from tablewright.games.survival.corrections.effects import CATASTROPHIC, EXCEPTIONAL
from tablewright.games.survival.rolls.turns import INITIATIVE_BONUS
from tablewright.games.survival.state.settings import Settings
from tablewright.games.survival.state.world import HOUR
from tablewright.kernel.glossary import Chart
from tablewright.phrase import Words, _, counted, joined, sense

DEFAULTS = Settings(id="settings")

_KINDS: Mapping[str, Words] = {
    "action": _("Any action"),
    "social": _("Social"),
    "combat": _("Combat"),
    "melee": _("Melee combat"),
    "ranged": _("Ranged combat"),
    "climb": _("Climbing"),
    "jump": _("Jumping"),
    "swim": _("Swimming"),
    "command": _("Commanding"),
    "craft": _("Crafting"),
    "conceal": _("Concealing objects"),
    "hide": _("Hiding"),
    "breath": _("Holding breath"),
    "pickpocket": _("Pickpocketing"),
    "travel": _("Travel"),
}
_UNITS = {
    "climb": _("meter"),
    "forage": _("day of food"),
    "subsist": _("day of food"),
    "hold-breath": _("minute"),
}
_UNPRINTED = {"ours": _("ours"), "inferred": _("inferred")}
GENERAL = tuple(_KINDS)[:5]
PARTICULAR = tuple(_KINDS)[5:]


def _number(settings: Settings, key: str) -> int:
    return int(settings.value(key) or 0)


def _signed(n: int) -> str:
    return f"{n:+}" if n else "0"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def labels_of(kinds: Iterable[str], weight: int) -> tuple[Words, ...]:
    return tuple(
        dict.fromkeys(LABELS[key] for kind in kinds for key, n in CONTEXTS[kind].items() if n == weight)
    )


def circumstances(*kinds: str) -> Chart:
    helps, hinders = ([joined(labels_of([kind], weight)) for kind in kinds] for weight in (1, -1))
    title = _("What helps and what hinders")
    if len(kinds) == 1:
        return Chart(
            title,
            (_("Gives"), _("Reasons")),
            tuple(
                row for row in ((_("Advantage"), helps[0]), (_("Disadvantage"), hinders[0])) if str(row[1])
            ),
        )
    rows = tuple(zip((_KINDS[kind] for kind in kinds), helps, hinders, strict=True))
    return Chart(title, (_("Test"), _("Advantage"), _("Disadvantage")), rows)


def general(title: Words, weight: int) -> Chart:
    return Chart(
        title,
        (_("Test"), _("Reasons")),
        tuple((_KINDS[kind], joined(labels_of([kind], weight))) for kind in GENERAL),
    )


def tiers(settings: Settings = DEFAULTS) -> Chart:
    step = _number(settings, "tier-step")
    gaps = [(0, 0), *((max(1, n * step), (n + 1) * step - 1) for n in range(4))]
    rows = tuple((_span(low, high), odds.tier(low, 0, step)) for low, high in gaps if low <= high)
    return Chart(
        _("Rating against difficulty (inferred)"),
        (_("Gap"), _("Advantages if above, disadvantages if below")),
        rows,
    )


def _share(chance: Fraction) -> str:
    return f"{float(chance):.2%}" if chance >= Fraction(1, 10_000) else "<0.01%"


def chances(settings: Settings = DEFAULTS) -> Chart:
    most = min(_number(settings, "stacking-cap") or 3, 3)
    rows: list[tuple[Words, ...]] = []
    for net in range(-most, most + 1):
        each = odds.chances(net)
        shares = (each["success"] + each["exceptional"], each["exceptional"], each["catastrophic"])
        rows.append((_signed(net), odds.reading(net), *map(_share, shares)))
    return Chart(_("Odds (our ruling)"), (_("Net"), _("Dice"), _("Success"), "20", "1"), tuple(rows))


def structures(settings: Settings = DEFAULTS) -> Chart:
    alike: dict[tuple[int, int], list[Words]] = {}
    for key, (label, resistance, structure) in MATERIALS.items():
        alike.setdefault(
            (resistance, _number(settings, key) if key == "metal-beam" else structure), []
        ).append(label)
    rows = tuple((joined(labels), *numbers) for numbers, labels in alike.items())
    return Chart(_("Structures"), (_("Material"), _("Resistance"), _("Structure")), rows)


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


def _time(minutes: int) -> Words:
    if minutes % HOUR:
        return counted("{n} minute", "{n} minutes", minutes)
    return counted("{n} hour", "{n} hours", minutes // HOUR)


def _task_row(key: str, label: Words, task: Task, source: Words | None) -> tuple[Words, Words]:
    how = joined([_test(key, task), *([_time(task.minutes)] if task.minutes else [])])
    return label, _("{text} ({source})", text=how, source=source) if source else how


def tasks(title: Words, keys: Iterable[str], own: Mapping[str, Task] | None = None) -> Chart:
    """A table's own task replaces the one of the same name."""
    listed = {key: TASKS[key] for key in keys if key not in (own or {})}
    rows = [_task_row(key, label, task, _UNPRINTED.get(task.source)) for key, (label, task) in listed.items()]
    rows += [_task_row(name, name, task, _("this table's choice")) for name, task in (own or {}).items()]
    return Chart(title, (_("Task"), _("Test")), tuple(rows))


def tasks_in(group: str) -> list[str]:
    return [key for key, (_label, task) in TASKS.items() if task.group == group]


def scatter(settings: Settings = DEFAULTS) -> Chart:
    top = 1 if settings.value("scatter-chart") == "on" else -1
    lows = [1, *(high + 1 for high in CHART)]
    bands: dict[tuple[int, int], Words] = {
        step: _span(low, high) for low, (high, step) in zip(lows, CHART.items(), strict=False)
    }
    rows = tuple(
        (name, *(bands.get((across, away), _("target")) for across in (-1, 0, 1)))
        for name, away in ((_("Beyond"), top), (_("Level"), 0), (_("Short"), -top))
    )
    return Chart(_("Scatter"), ("d20", _("Left"), _("Center"), _("Right")), rows)


def _costing(cost: str) -> Words:
    return joined(label for label, each in ACTIONS.values() if each == cost)


def _price(quality: str) -> str:
    hundred = Item.model_validate({"price": 100, "quality": quality}).value
    return f"×{hundred / 100:g}"


DIFFICULTIES = Chart(
    _("Difficulty"), (_("Name"), _("Rating")), tuple((label, n) for n, label in LADDER.values())
)
RESULTS = Chart(
    _("The die"),
    ("d20", _("Result")),
    tuple((_span(*odds.BANDS[key]), label) for key, label in odds.OUTCOMES.items()),
)
ATTACKS = Chart(
    _("Attack and defence"),
    (_("Attack"), _("Defence")),
    tuple(
        (term(skill), joined([term(by), term("armor")], " + ") if by == "Muscular" else term(by))
        for skill, by in DEFENCES.items()
    ),
)
INITIATIVE = Chart(
    _("Initiative"),
    (_("Result"), _("Quick Actions")),
    tuple((odds.OUTCOMES[key], _signed(INITIATIVE_BONUS[key])) for key in odds.OUTCOMES),
)
MOVES = Chart(
    _("Movement"),
    (_("Hindrances"), _("Quick Move"), _("Power Move")),
    (
        (0, _("around the zone, and into the next"), _("two zones")),
        (1, _("around the zone, or into the next"), _("one zone")),
        (2, _("crawl a meter"), _("crawl a meter")),
    ),
)
UNTESTED = Chart(
    _("Actions with no test"),
    (_("Cost"), _("Actions")),
    ((_("Action"), _costing("action")), (_("Quick Action"), _costing("quick"))),
)
EFFECTS = Chart(
    _("Effects to pick from"),
    ("d20", _("Effects")),
    ((odds.SIDES, joined(EXCEPTIONAL.values(), "; ")), (1, joined(CATASTROPHIC.values(), "; "))),
)
CRAFTING = Chart(
    _("Crafting"),
    (_("Work"), _("Scraps")),
    tuple(
        (label, _("{n} × price", n=SCRAPS[work]) if work in SCRAPS else _("gives half the price"))
        for work, label in CRAFTS.items()
    ),
)
GRADES = Chart(
    _("Item quality"),
    (sense("of an item", "Quality"), _("Tests"), _("Price")),
    tuple(
        (QUALITIES[quality], effect, _price(quality))
        for quality, effect in (("superior", _("Advantage")), ("normal", ""), ("inferior", _("Disadvantage")))
    ),
)


def screen(settings: Settings = DEFAULTS, own: Mapping[str, Task] | None = None) -> tuple[Chart, ...]:
    """All the tables, as a GM's screen would hold them."""
    return (
        RESULTS,
        DIFFICULTIES,
        tiers(settings),
        chances(settings),
        circumstances(*GENERAL),
        EFFECTS,
        ATTACKS,
        INITIATIVE,
        MOVES,
        UNTESTED,
        scatter(settings),
        structures(settings),
        CRAFTING,
        GRADES,
        tasks(_("Tasks"), tasks_in("action"), own),
        circumstances(*PARTICULAR),
        *(
            tasks(title, [key for key in tasks_in(group) if key not in (own or {})])
            for group, title in (("camp", _("Camp activities")), ("downtime", _("Downtime activities")))
        ),
    )

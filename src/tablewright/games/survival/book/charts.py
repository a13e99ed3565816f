"""The screen's tables about tests, drawn from the data that the rules themselves use."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import CONTEXTS, LABELS
from tablewright.games.survival.book.rulings import RulingValue, default_of
from tablewright.games.survival.book.vocabulary import LADDER
from tablewright.kernel.glossary import Chart
from tablewright.phrase import Words, _, joined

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


GENERAL = tuple(_KINDS)[:5]
PARTICULAR = tuple(_KINDS)[5:]


def signed(n: int) -> str:
    return f"{n:+}" if n else "0"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def labels_of(kinds: Iterable[str], weight: int) -> tuple[Words, ...]:
    return tuple(
        dict.fromkeys(LABELS[key] for kind in kinds for key, n in CONTEXTS[kind].items() if n == weight)
    )


def circumstance_chart(*kinds: str) -> Chart:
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


def general_chart(title: Words, weight: int) -> Chart:
    return Chart(
        title,
        (_("Test"), _("Reasons")),
        tuple((_KINDS[kind], joined(labels_of([kind], weight))) for kind in GENERAL),
    )


def tier_chart(value: RulingValue = default_of) -> Chart:
    step = int(value("tier-step") or 0)
    gaps = [(0, 0), *((max(1, n * step), (n + 1) * step - 1) for n in range(4))]
    rows = tuple((span(low, high), odds.tier(low, 0, step)) for low, high in gaps if low <= high)
    return Chart(
        _("Rating against difficulty (inferred)"),
        (_("Gap"), _("Advantages if above, disadvantages if below")),
        rows,
    )


def _share(chance: Fraction) -> str:
    return f"{float(chance):.2%}" if chance >= Fraction(1, 10_000) else "<0.01%"


def odds_chart(value: RulingValue = default_of) -> Chart:
    most = min(int(value("stacking-cap") or 3), 3)
    rows: list[tuple[Words, ...]] = []
    for net in range(-most, most + 1):
        each = odds.chances(net)
        shares = (each["success"] + each["exceptional"], each["exceptional"], each["catastrophic"])
        rows.append((signed(net), odds.reading(net), *map(_share, shares)))
    return Chart(_("Odds (our ruling)"), (_("Net"), _("Dice"), _("Success"), "20", "1"), tuple(rows))


DIFFICULTY_CHART = Chart(
    _("Difficulty"), (_("Name"), _("Rating")), tuple((label, n) for n, label in LADDER.values())
)


RESULT_CHART = Chart(
    _("The die"),
    ("d20", _("Result")),
    tuple((span(*odds.BANDS[key]), label) for key, label in odds.OUTCOMES.items()),
)

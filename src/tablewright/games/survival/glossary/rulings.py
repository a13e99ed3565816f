"""The game's rulings, as a glossary cites them."""

from tablewright.games.survival.book.rulings import RULINGS
from tablewright.kernel.glossary import Ruling


def ruled(keys: str) -> tuple[Ruling, ...]:
    cited = ((key, RULINGS[key]) for key in keys.split())
    return tuple(
        Ruling(each.text, each.source, None if each.default is None else key, each.default)
        for key, each in cited
    )

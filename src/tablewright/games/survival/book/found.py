"""What the result of a table of finds, such as "3 Scraps and a rope", puts on a sheet."""

import re
from collections import Counter

from tablewright.kernel.names import folded

_LONGEST_NAME = 60
_PURSE = {
    "scraps": ("scrap", "scraps", "chatarra"),
    "money": ("money", "coin", "coins", "dinero", "moneda", "monedas"),
    "supplies": ("supply", "supplies", "viveres", "suministros", "provisiones"),
}
_NOTHING = re.compile(r"(?:nothing|none|nada)(?: [\w ]*)?|\W*", re.I)
# A sentence tells of something that happens.
_PROSE = re.compile(r"[!?:]|\. |^(?:the|you|your|it|there|el|la|los|las|hay|te|se) ", re.I)
_ONE = r"an?|one|una?"
# A list goes on only where a count follows, so "salt and pepper" is one thing.
_NEXT = re.compile(rf"; ?|(?:, and|,| and| y| \+) (?=(?:\d+[x×]?|{_ONE}) )", re.I)
_COUNTED = re.compile(
    rf"(?:(?P<before>\d{{1,9}})(?: ?[x×]| de)? |(?:{_ONE}) )?(?P<name>.+?)(?: [x×] ?(?P<after>\d{{1,9}}))?",
    re.I,
)


def gains_in(result: str) -> dict[str, int] | None:
    """None if it is not a list of things."""
    text = result.removesuffix(".")
    if _NOTHING.fullmatch(text):
        return {}
    gains = Counter[str]()
    for part in _NEXT.split(text):
        found = _COUNTED.fullmatch(part)
        if (
            not found
            or _PROSE.search(part)
            or len(name := found["name"]) > _LONGEST_NAME
            or not name[0].isalpha()
        ):
            return None
        purse = next((key for key, spellings in _PURSE.items() if folded(name) in spellings), None)
        gains[purse or name[0].upper() + name[1:]] += int(found["before"] or found["after"] or 1)
    return dict(+gains)

"""What play has left on a character, as the lines in which a sheet file lists it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.games.survival.book.vocabulary import MOST_COUNT
from tablewright.games.survival.harm.wounds import Wound, unplaced
from tablewright.games.survival.state.settings import read_skill
from tablewright.games.survival.state.survivor import Edge, Exposure, Survivor
from tablewright.kernel.model import Model
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Unreadable

_COUNTS = {"rested": "rested", "learned": "gains", "orders": "orders", "treated-again": "treated_again"}
_FLAGS = {"treated": "treated", "hungry": "hungry", "misses-recovery": "recovery_void"}
_NAMES: Mapping[str, tuple[str, ...]] = {
    "exposed": tuple(key for key, harm in HAZARDS.items() if harm.lasts),
    "edge": ("aimed", "assisted", "opportunity", "practised", "contact"),
    "unplaced": ("wound",),
}


def marks_of(state: State, who: Survivor) -> Iterator[str]:
    """What ties a character to a fight or a place, such as a zone or a grip, stays at the table."""
    yield from (_line(f"exposed {hazard}", exposure) for hazard, exposure in who.exposures.items())
    yield from (_line(f"edge {edge.key}", edge, "key", "helper") for edge in who.edges)
    yield from (_line("unplaced wound", each, "id", "character", "roll") for each in unplaced(state, who))
    yield from (f"maintains {power}" for power in who.maintained)
    yield from (f"studied {skill}" for skill in who.studied)
    yield from (f"chose {stance}" for stance in who.own_stances)
    yield from (f"{word} {n}" for word, field in _COUNTS.items() if (n := getattr(who, field)))
    yield from (word for word, field in _FLAGS.items() if getattr(who, field))


def _line(start: str, thing: Model, *left_out: str) -> str:
    values = thing.model_dump(exclude_defaults=True, exclude=set(left_out))
    return ", ".join(
        [start, *(name if value is True else f"{name} {value}" for name, value in values.items())]
    )


def with_marks(play: Play, who: Survivor, lines: tuple[str, ...]) -> Survivor:
    """The inverse of `marks_of`. Wounds that wait for their place are put on the draft."""
    for line in lines:
        try:
            who = _marked(play, who, line)
        except (ValueError, TypeError):
            raise Unreadable(
                _(
                    "Cannot read the mark “{line}”. Write it like these: hungry; rested 8; exposed cold,"
                    " every encounter.",
                    line=line[:60],
                )
            ) from None
    return who


def _marked(play: Play, who: Survivor, line: str) -> Survivor:
    word, _space, rest = line.partition(" ")
    if word in _FLAGS and not rest:
        return who.edit(**{_FLAGS[word]: True})
    if word in _COUNTS:
        return who.edit(**{_COUNTS[word]: _number(rest)})
    if word == "maintains" and rest:
        return who.edit(maintained={**who.maintained, rest: True})
    if word == "studied":
        return who.edit(studied=(*who.studied, read_skill(play.state, rest)))
    if word == "chose" and who.has(rest):
        return who.edit(own_stances=(*who.own_stances, rest))
    name, *details = (part.strip() for part in rest.split(","))
    if name not in _NAMES.get(word, ()):
        raise ValueError(line)
    values: dict[str, Any] = {}
    for field, _space, value in (detail.partition(" ") for detail in details):
        if field in values or field == "roll":
            raise ValueError(line)
        if field == "difficulty" and re.fullmatch(r"-\d{1,3}", value):
            values[field] = int(value)
        else:
            values[field] = value if field in ("every", "skill") else _number(value) if value else True
    if word == "exposed":
        return who.edit(exposures={**who.exposures, name: Exposure(**values)})
    if word == "edge":
        return who.edit(edges=(*who.edges, Edge(key=name, **values)))
    if len(who.wounds) + len(unplaced(play.state, who)) >= len(who.slots):
        raise ValueError(line)
    play.put(Wound(id=play.new_id("w", who.audience, who.id), character=who.id, **values))
    return who


def _number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= MOST_COUNT):
        raise ValueError(text)
    return int(text)

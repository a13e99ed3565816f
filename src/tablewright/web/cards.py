"""Parts of a page that are drawn once: every seat refetches the whole page after each command."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from markupsafe import Markup

from tablewright.present.narration import narrate, rolls_of
from tablewright.table.view import SeenEntry
from tablewright.web.render import current_language, templates

T = TypeVar("T")

_MOST_KEPT = 12_000

_drawn: dict[object, tuple[object, Any]] = {}
_lock = threading.Lock()


def drawn_once(name: object, source: object, draw: Callable[[], T]) -> T:
    """Reused only for an equal source, so one seat's drawing never shows another more than it may see."""
    key = (name, current_language.get())
    kept = _drawn.get(key)
    if kept is None or kept[0] != source:
        kept = source, draw()
        with _lock:
            _drawn[key] = kept
            if len(_drawn) > _MOST_KEPT:
                del _drawn[next(iter(_drawn))]
    drawing: T = kept[1]
    return drawing


def card(campaign: str, entry: SeenEntry) -> tuple[str, Markup]:
    """An entry's CSS classes and its HTML, without the offers, which differ from seat to seat."""

    def draw() -> tuple[str, Markup]:
        rolls = rolls_of(entry)
        classes = ["card", rolls[0].outcome] if rolls else ["line"]
        classes += ["undone" * entry.undone, "secret" * entry.secret]
        html = templates.get_template("parts/card.html").render(entry=entry, rolls=rolls, told=narrate(entry))
        return " ".join(filter(None, classes)), Markup(html)

    return drawn_once((campaign, entry.ref, len(entry.events)), entry, draw)

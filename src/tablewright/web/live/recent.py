"""The last drawing of seats that have no socket: the page has only just loaded, or is polling."""

import threading
from collections import OrderedDict

from tablewright.web.pages.drawing import Drawing

_MOST_KEPT = 500


class RecentDrawings:
    def __init__(self) -> None:
        self._by_root: OrderedDict[str, Drawing] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, root: str) -> Drawing | None:
        with self._lock:
            return self._by_root.pop(root, None)

    def keep(self, drawing: Drawing) -> None:
        with self._lock:
            self._by_root.pop(drawing.root, None)
            self._by_root[drawing.root] = drawing
            if len(self._by_root) > _MOST_KEPT:
                self._by_root.popitem(last=False)

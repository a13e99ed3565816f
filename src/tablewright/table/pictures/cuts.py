"""Copies of pictures without their hidden zones, made when they are first asked for."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from tablewright.table.pictures.files import MEGABYTE, Outlines, Size

MOST_KEPT = 64 * MEGABYTE


class Cuts:
    """The latest copies stay in memory. The table's players all ask at once, and one copy serves them all."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Hashable, Outlines, Size], bytes] = OrderedDict()
        self._making = threading.Lock()

    def copy(self, picture: Hashable, outlines: Outlines, size: Size, full: Callable[[], bytes]) -> bytes:
        from tablewright.table.pictures.encoding import cut  # noqa: PLC0415 - Pillow is slow to import

        key = picture, outlines, size
        if data := self._kept.get(key):
            return data
        with self._making:
            data = self._kept[key] = self._kept.get(key) or cut(full(), outlines, size)
            while sum(map(len, self._kept.values())) > MOST_KEPT:
                self._kept.popitem(last=False)
        return data

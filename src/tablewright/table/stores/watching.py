"""Noticing what other processes write."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tablewright.table.stores.failures import StorageFailure

_log = logging.getLogger(__name__)


@contextmanager
def watching(
    revisions: Callable[[], dict[str, int]],
    hints: Callable[[threading.Event], Iterator[None]],
    changed: Callable[[str], None],
) -> Iterator[None]:
    """A hint only says when to look. What changed is always read from the revisions, so none is missed."""
    stop = threading.Event()

    def announce(campaigns: Iterable[str]) -> None:
        for campaign in campaigns:
            try:
                changed(campaign)
            except Exception:
                _log.exception("Could not announce a change to table %s", campaign)

    def follow(known: dict[str, int]) -> None:
        failing = False
        for _hint in hints(stop):
            try:
                now = revisions()
            except StorageFailure as refusal:
                if not failing:
                    _log.warning("%s", refusal)
                    # Others may go on writing unseen, so no page should pass for being up to date.
                    announce(known)
                failing = True
                continue
            if failing:
                _log.warning("The database works again.")
            # After an outage any page may have missed a fetch.
            announce({*known, *now} if failing else dict(known.items() ^ now.items()))
            known, failing = now, False

    thread = threading.Thread(target=follow, args=[revisions()], name="store-watch", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        # It may be waiting to connect, which should not hold up a server that is stopping.
        thread.join(timeout=1)

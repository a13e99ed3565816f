"""Writing a file under a hidden name, so that it appears whole or not at all, and replaces nothing."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablewright.table.stores.database import retry
from tablewright.table.stores.sqlite import explained, file_uri, is_held_open

if sys.platform != "win32":
    import fcntl

_PREFIX = ".tablewright-"
# Seconds to wait on Windows, where a virus scanner opens each new file for a moment.
RENAME_TIMEOUT = 3.0


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """An empty private file beside the target. A locked companion shows that its writer is alive.

    The lock is not on the file itself, which Windows cannot rename until it is closed.
    """
    _clear_abandoned(target.parent)
    with explained(str(target)):
        handle, made = tempfile.mkstemp(prefix=_PREFIX, suffix=".lock", dir=target.parent)
        os.close(handle)
    lock = Path(made)
    partial = lock.with_suffix(".partial")
    try:
        with explained(str(target)):
            holder = _hold(lock)
        with closing(holder):
            with explained(str(target)):
                partial.touch(0o600, exist_ok=False)
            yield partial
    finally:
        with suppress(OSError):
            _remove(partial)


def _hold(lock: Path) -> sqlite3.Connection:
    """SQLite's locks work on every system, and end with their process however it dies."""
    holder = sqlite3.connect(file_uri(lock, "mode=rw"), uri=True, timeout=0, isolation_level=None)
    try:
        holder.execute("PRAGMA journal_mode = MEMORY")
        holder.execute("BEGIN EXCLUSIVE")
    except BaseException:
        holder.close()
        raise
    return holder


def _remove(partial: Path) -> None:
    partial.unlink(missing_ok=True)
    partial.with_suffix(".lock").unlink(missing_ok=True)


def _clear_abandoned(folder: Path) -> None:
    """A partial file is made only once its lock is held, so one whose lock is free has lost its writer."""
    for partial in folder.glob(f"{_PREFIX}*.partial"):
        with suppress(OSError, sqlite3.Error):
            if (lock := partial.with_suffix(".lock")).exists():
                _hold(lock).close()
            _remove(partial)


def rename_new(source: Path, target: Path) -> None:
    """Raises FileExistsError if the name is taken, even by somebody who takes it at the same instant."""
    # Outside Windows a rename overwrites, and a stick has no hard links, so the name is claimed first.
    if claimed := sys.platform != "win32":
        target.touch(0o600, exist_ok=False)
    try:
        retry(lambda: source.rename(target), is_held_open, RENAME_TIMEOUT)
    except OSError:
        if claimed:
            target.unlink()
        raise


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, where the system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
            if sys.platform == "darwin":
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
        finally:
            os.close(handle)

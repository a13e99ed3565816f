"""The store in one SQLite file, which several processes may share."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tablewright.table.stores.schema import MIGRATIONS
from tablewright.table.stores.sql import Run, Store


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.RLock()
        self._db = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {pragma}")
        if self._read("PRAGMA user_version")[0][0] < len(MIGRATIONS):
            with self._writing("") as run:
                for migration in MIGRATIONS[run("PRAGMA user_version", ())[0][0] :]:
                    for statement in migration:
                        run(statement, ())
                run(f"PRAGMA user_version = {len(MIGRATIONS)}", ())

    def _read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _writing(self, campaign: str) -> Iterator[Run]:
        with self._lock:
            # A deferred transaction that reads and then writes fails at once when another process writes.
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._read
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()

"""A database in PostgreSQL, which several servers may share."""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.stores import database, failures
from tablewright.table.stores.database import Clash, Connection, Database
from tablewright.table.stores.failures import StorageFailure
from tablewright.table.stores.pool import Pool

_READERS = 6
_WRITERS = 4
_CHANNEL = "tablewright"
# Advisory locks: every writer shares the first, and holds its campaign's in the second class.
_WHOLE = int.from_bytes(b"TblW")
_CAMPAIGNS = _WHOLE + 1
# Seconds between looks when no notification comes.
_LOOK_ANYWAY = 2.0
_WAKE = 0.25
# The URL may overrule these. Without them a server that vanishes would be waited for for minutes.
_DEFAULTS = {
    "application_name": "tablewright",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}

_FAILURES: dict[type, Callable[[str], StorageFailure]] = {
    errors.LockNotAvailable: failures.locked,
    errors.DeadlockDetected: failures.locked,
    errors.DiskFull: failures.full,
    errors.IoError: failures.full,
    errors.ReadOnlySqlTransaction: failures.read_only,
    errors.DataCorrupted: failures.damaged,
    errors.IndexCorrupted: failures.damaged,
    errors.DuplicateTable: failures.foreign,
}


class _Unreachable(StorageFailure):
    """There is no connection, or there is no longer."""


def _cause(error: psycopg.Error) -> str:
    first_line = (error.diag.message_primary or str(error)).partition("\n")[0]
    return " ".join(first_line.rpartition("failed: ")[2].split())


def _unreachable(name: str, error: psycopg.Error) -> _Unreachable:
    return _Unreachable(
        _(
            "Cannot connect to {database} ({cause}). Nothing changed."
            " Check that PostgreSQL is running, and that the URL is right.",
            database=name,
            cause=_cause(error),
        )
    )


def _read_url(url: str) -> dict[str, Any]:
    # Where a password holds @ or /, pieces of it end up in the other fields, and from there in messages.
    with suppress(psycopg.Error, UnicodeError):
        settings = conninfo_to_dict(url)
        ports = str(settings.get("port", "")).split(",")
        misread = "@" in f"{settings.get('host')}{settings.get('dbname')}"
        if not misread and all(port.isdigit() for port in ports if port):
            return settings
    raise Unreadable(
        _(
            "That PostgreSQL URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
            " with %40 for @, %2F for / and %25 for % in the password."
        )
    )


class _PostgresConnection(Connection):
    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name = name
        try:
            self._db = psycopg.connect(**settings, autocommit=True)
        except psycopg.Error as error:
            raise _unreachable(name, error) from None
        try:
            self._set_up()
        except BaseException:
            self.close()
            raise

    def _set_up(self) -> None:
        encoding = self._db.info.parameter_status("server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StorageFailure(
                _(
                    "{database} is encoded as {encoding}, which cannot hold every name."
                    " Make one with: createdb --encoding UTF8 --template template0",
                    database=self.name,
                    encoding=encoding,
                )
            )
        self.run(f"SET lock_timeout = {round(database.TIMEOUT * 1000)}")
        # A server that freezes in a transaction must not keep its campaign locked for ever.
        self.run("SET idle_in_transaction_session_timeout = '2min'")
        # Every query is meant to walk an index. With stale statistics, the planner would sort a whole log.
        for shunned in ("enable_seqscan", "enable_bitmapscan", "enable_sort", "jit"):
            self.run(f"SET {shunned} = off")
        if self.run("SHOW synchronous_commit") == [("off",)]:
            self.run("SET synchronous_commit = on")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.IntegrityError, psycopg.DataError, UnicodeEncodeError) as error:
            raise Clash from error
        except psycopg.Error as error:
            if self._db.closed:
                raise _unreachable(self.name, error) from error
            known = _FAILURES.get(type(error))
            raise (known(self.name) if known else failures.unusable(self.name, _cause(error))) from error

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self._explained():
            # Not prepared: a plan made while the log was short would be kept after it had grown.
            cursor = self._db.execute(sql.replace("?", "%s"), values or None, prepare=False)
            return cursor.fetchall() if cursor.description else []

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained(), self._db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def scan(self, table: str, columns: str = "*") -> Iterator[Sequence[Any]]:
        self.run(f"DECLARE scan CURSOR FOR SELECT {columns} FROM {table}")
        while rows := self.run("FETCH 500 FROM scan"):
            yield from rows
        self.run("CLOSE scan")

    def version(self) -> int:
        # Unlike to_regclass, this sees a table that another process made while this one waited for the lock.
        if not self.run(
            "SELECT 1 FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace"
            " WHERE relname = 'tablewright_version' AND nspname = ANY (current_schemas(false))"
        ):
            return 0
        return int(self.run("SELECT COALESCE(MAX(version), 0) FROM tablewright_version")[0][0])

    def set_version(self, version: int) -> None:
        self.run("CREATE TABLE IF NOT EXISTS tablewright_version (version BIGINT NOT NULL)")
        self.run("DELETE FROM tablewright_version")
        self.run("INSERT INTO tablewright_version VALUES (?)", [version])

    def notified(self, timeout: float) -> bool:
        with self._explained():
            return bool(list(self._db.notifies(timeout=timeout, stop_after=1)))

    def at_rest(self) -> bool:
        return self._db.info.transaction_status == psycopg.pq.TransactionStatus.IDLE

    def close(self) -> None:
        self._db.close()


class PostgresDatabase(Database):
    def __init__(self, url: str, folder: Path) -> None:
        given = _read_url(url)
        self._settings = {**_DEFAULTS, **given, "client_encoding": "utf8"}
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"
        plain_name = "".join(filter(str.isalnum, given.get("dbname", "")))
        self.copies = folder / f"postgresql-{plain_name}"
        # Apart, so that writers who wait for a lock leave the readers their connections.
        self._readers = Pool(self._connect, _PostgresConnection.at_rest, _READERS)
        self._writers = Pool(self._connect, _PostgresConnection.at_rest, _WRITERS)

    def _connect(self) -> _PostgresConnection:
        return _PostgresConnection(self.name, self._settings)

    @contextmanager
    def _begun(
        self, pool: Pool[_PostgresConnection], sql: str, values: Sequence[object] = ()
    ) -> Iterator[tuple[_PostgresConnection, list[Any]]]:
        """A connection that has just run a harmless statement, and that statement's rows."""
        for last_try in (False, True):
            connection = found = None
            try:
                with pool.lend() as connection:
                    found = connection.run(sql, values)
                    yield connection, found
                return
            except _Unreachable:
                # Only using a pooled connection shows that PostgreSQL has restarted since it was opened.
                if last_try or connection is None or found is not None:
                    raise

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self._begun(self._readers, sql, values) as (_connection, found):
            return found

    @contextmanager
    def _transaction(self, pool: Pool[_PostgresConnection], begin: str) -> Iterator[_PostgresConnection]:
        with self._begun(pool, begin) as (connection, _found):
            try:
                yield connection
            finally:
                if not connection.at_rest():
                    with suppress(StorageFailure):
                        connection.run("ROLLBACK")

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction(self._readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    @contextmanager
    def locking(self, campaign: str | None) -> Iterator[Connection]:
        if campaign is None:
            locks = f"pg_advisory_xact_lock({_WHOLE}, 0)"
        else:
            key = zlib.crc32(campaign.encode()) >> 1
            locks = f"pg_advisory_xact_lock_shared({_WHOLE}, 0), pg_advisory_xact_lock({_CAMPAIGNS}, {key})"
        # At this level each later statement sees what the lock's last holder wrote.
        with self._transaction(self._writers, "BEGIN ISOLATION LEVEL READ COMMITTED") as connection:
            connection.run(f"SELECT {locks}")
            yield connection
            try:
                connection.run("COMMIT")
            except _Unreachable as lost:
                raise failures.unconfirmed(self.name) from lost
            # Inside the transaction, NOTIFY would make all campaigns' commits queue for one lock.
            with suppress(StorageFailure):
                connection.run(f"NOTIFY {_CHANNEL}")

    def hints(self, stop: threading.Event) -> Iterator[None]:
        while not stop.is_set():
            with suppress(StorageFailure), closing(self._connect()) as listener:
                listener.run(f"LISTEN {_CHANNEL}")
                due = 0.0
                while not stop.is_set():
                    if time.monotonic() >= due or listener.notified(_WAKE):
                        due = time.monotonic() + _LOOK_ANYWAY
                        yield
            if not stop.wait(_WAKE):
                yield

    def close(self) -> None:
        self._readers.empty()
        self._writers.empty()

"""The store, in SQL that every supported database speaks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from tablewright.kernel.names import folded
from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.entry import Entry
from tablewright.table.seat import Grant, Seat

# Runs one statement with `?` placeholders and returns its rows.
Run = Callable[[str, Sequence[object]], list[Any]]


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    game: str


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    undone: bool


class Store(ABC):
    """Safe to share between threads. A method that writes returns only after its commit."""

    @abstractmethod
    def _read(self, sql: str, values: Sequence[object] = ()) -> list[Any]: ...

    @abstractmethod
    def _writing(self, campaign: str) -> AbstractContextManager[Run]:
        """A transaction that no other writer to this campaign overlaps."""

    @abstractmethod
    def close(self) -> None: ...

    def campaigns(self) -> list[Campaign]:
        return [Campaign(*row) for row in self._read("SELECT id, name, game FROM campaigns ORDER BY folded")]

    def campaign(self, id: str) -> Campaign | None:
        rows = self._read("SELECT id, name, game FROM campaigns WHERE id = ?", [id])
        return Campaign(*rows[0]) if rows else None

    def revisions(self) -> dict[str, int]:
        """A number per campaign that moves on every write, so that a server can notice other processes."""
        return dict(self._read("SELECT id, revision FROM campaigns"))

    def create(self, campaign: Campaign, seats: Iterable[Seat], entries: Iterable[Entry]) -> None:
        """All of it or nothing, even if reading `entries` raises."""
        with self._writing("") as run:
            if run("SELECT 1 FROM campaigns WHERE folded = ?", [folded(campaign.name)]):
                raise Impossible(
                    _("There is already a table called “{name}”. Choose another name.", name=campaign.name)
                )
            run(
                "INSERT INTO campaigns (id, name, folded, game, revision) VALUES (?, ?, ?, ?, 0)",
                [campaign.id, campaign.name, folded(campaign.name), campaign.game],
            )
            for seat in seats:
                _put_seat(run, campaign.id, seat)
            for entry in entries:
                _insert(run, campaign.id, entry)

    def delete(self, campaign: str) -> None:
        with self._writing(campaign) as run:
            for table in ("credentials", "snapshots", "seats", "entries"):
                run(f"DELETE FROM {table} WHERE campaign = ?", [campaign])
            run("DELETE FROM campaigns WHERE id = ?", [campaign])

    def append(self, campaign: str, entry: Entry) -> bool:
        """False, with nothing written, if another writer has taken the entry's number."""
        with self._writing(campaign) as run:
            [(last,)] = run("SELECT MAX(number) FROM entries WHERE campaign = ?", [campaign])
            if last != entry.number - 1:
                return False
            _insert(run, campaign, entry)
            _touch(run, campaign)
        return True

    def _rows(self, where: str, values: Sequence[object]) -> list[Row]:
        rows = self._read(f"SELECT body, standing FROM entries WHERE campaign = ? AND {where}", values)
        return [Row(Entry.model_validate_json(body), standing == "undone") for body, standing in rows]

    def since(self, campaign: str, number: int, limit: int) -> list[Row]:
        """From that entry on, oldest first."""
        return self._rows("number >= ? ORDER BY number LIMIT ?", [campaign, number, limit])

    def until(self, campaign: str, number: int, limit: int, *, live: bool = False) -> list[Row]:
        """From that entry back, newest first. Live entries are those that undo could still take back."""
        only_live = "standing = 'live' AND " if live else ""
        return self._rows(f"{only_live}number <= ? ORDER BY number DESC LIMIT ?", [campaign, number, limit])

    def by_ref(self, campaign: str, ref: str) -> Row | None:
        return next(iter(self._rows("ref = ?", [campaign, ref])), None)

    def by_request(self, campaign: str, seat: str, request: str) -> Row | None:
        return next(iter(self._rows("seat = ? AND request = ?", [campaign, seat, request])), None)

    def snapshot(self, campaign: str) -> str | None:
        rows = self._read("SELECT body FROM snapshots WHERE campaign = ?", [campaign])
        return rows[0][0] if rows else None

    def put_snapshot(self, campaign: str, body: str) -> None:
        with self._writing(campaign) as run:
            run(
                "INSERT INTO snapshots (campaign, body) SELECT id, ? FROM campaigns WHERE id = ?"
                " ON CONFLICT (campaign) DO UPDATE SET body = excluded.body",
                [body, campaign],
            )

    def seats(self, campaign: str) -> list[Seat]:
        rows = self._read("SELECT body FROM seats WHERE campaign = ? ORDER BY place", [campaign])
        return [Seat.model_validate_json(body) for (body,) in rows]

    def change_seat(self, campaign: str, choose: Callable[[list[Seat]], Seat]) -> Seat:
        """Store the new or edited seat that `choose` makes from the present ones, with no writer between."""
        with self._writing(campaign) as run:
            rows = run("SELECT body FROM seats WHERE campaign = ? ORDER BY place", [campaign])
            seat = choose([Seat.model_validate_json(body) for (body,) in rows])
            _put_seat(run, campaign, seat)
            _touch(run, campaign)
        return seat

    def grant(self, digest: str) -> Grant | None:
        rows = self._read("SELECT kind, campaign, subject FROM credentials WHERE digest = ?", [digest])
        return Grant(*rows[0]) if rows else None

    def put_grant(self, digest: str, grant: Grant) -> None:
        with self._writing(grant.campaign) as run:
            run(
                "INSERT INTO credentials (digest, kind, campaign, subject) VALUES (?, ?, ?, ?)",
                [digest, grant.kind, grant.campaign, grant.subject],
            )

    def revoke(self, grant: Grant) -> None:
        """Every credential that opens the same thing."""
        with self._writing(grant.campaign) as run:
            run(
                "DELETE FROM credentials WHERE kind = ? AND campaign = ? AND subject = ?",
                [grant.kind, grant.campaign, grant.subject],
            )
            _touch(run, grant.campaign)


def _touch(run: Run, campaign: str) -> None:
    run("UPDATE campaigns SET revision = revision + 1 WHERE id = ?", [campaign])


def _put_seat(run: Run, campaign: str, seat: Seat) -> None:
    run(
        "INSERT INTO seats (campaign, id, place, body) SELECT ?, ?, COUNT(*), ? FROM seats WHERE campaign = ?"
        " ON CONFLICT (campaign, id) DO UPDATE SET body = excluded.body",
        [campaign, seat.id, seat.model_dump_json(), campaign],
    )


def _insert(run: Run, campaign: str, entry: Entry) -> None:
    # `standing` is only an index over the bodies, so that undo need not walk the log.
    standing = "live" if entry.retracts is None and entry.number > 1 else "fixed"
    run(
        "INSERT INTO entries (campaign, number, ref, seat, request, standing, body)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [campaign, entry.number, entry.ref, entry.seat, entry.request, standing, entry.model_dump_json()],
    )
    if entry.retracts is not None:
        run(
            "UPDATE entries SET standing = 'undone' WHERE campaign = ? AND number = ?",
            [campaign, entry.retracts],
        )

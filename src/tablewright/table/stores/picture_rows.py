"""One table's pictures, their names and their files, as rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from tablewright.table.stores.seat_rows import Run

# A file is stored in parts, because a backup holds 500 rows in memory at once.
_PART = 64 << 10
# Each with its column for a picture's id.
_TABLES = {"picture_parts": "picture", "picture_names": "picture", "pictures": "id"}


@dataclass(frozen=True, slots=True)
class Picture:
    id: str
    # As a card's: the id of a player's seat, or `GMS`.
    owner: str
    width: int
    height: int
    # Of all its sizes together.
    bytes: int
    # Of its file at full size.
    digest: str
    # Each with its folders, oldest first. One file that was added under two names has both.
    names: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.names[0]


class PictureRows:
    """It can write only where `run` belongs to a transaction."""

    def __init__(self, run: Run, campaign: str) -> None:
        self._run, self._campaign = run, campaign

    def _pictures(self, where: str, *values: str) -> list[Picture]:
        found = self._run(
            "SELECT id, owner, width, height, bytes, digest, name FROM pictures AS p"
            " JOIN picture_names AS n ON n.campaign = p.campaign AND picture = id"
            f" WHERE p.campaign = ? {where} ORDER BY p.place, id, n.place",
            [self._campaign, *values],
        )
        grouped = groupby(found, key=lambda row: row[:-1])
        return [Picture(*facts, names=tuple(row[-1] for row in rows)) for facts, rows in grouped]  # type: ignore[misc]

    def every(self) -> list[Picture]:
        return self._pictures("")

    def of(self, owner: str) -> list[Picture]:
        """Oldest first."""
        return self._pictures("AND owner = ?", owner)

    def get(self, id: str) -> Picture | None:
        return next(iter(self._pictures("AND id = ?", id)), None)

    def with_digest(self, owner: str, digest: str) -> Picture | None:
        return next(iter(self._pictures("AND owner = ? AND digest = ?", owner, digest)), None)

    def with_stem(self, owner: str, stem: str) -> list[Picture]:
        named = "SELECT picture FROM picture_names WHERE campaign = ? AND stem = ?"
        return self._pictures(f"AND id IN ({named}) AND owner = ?", self._campaign, stem, owner)

    def totals(self, owner: str) -> tuple[int, int]:
        """How many pictures the owner has, and their bytes."""
        [(count, size)] = self._run(
            "SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM pictures WHERE campaign = ? AND owner = ?",
            [self._campaign, owner],
        )
        return count, int(size)

    def file(self, id: str, size: str) -> bytes:
        parts = "SELECT data FROM picture_parts WHERE campaign = ? AND picture = ? AND size = ? ORDER BY part"
        return b"".join(data for (data,) in self._run(parts, [self._campaign, id, size]))

    def insert(self, picture: Picture, files: Mapping[str, bytes]) -> None:
        """It is found only once it has been given a name."""
        facts = picture.id, picture.owner, picture.width, picture.height, picture.bytes, picture.digest
        self._run(
            "INSERT INTO pictures SELECT ?, ?, ?, ?, ?, ?, ?, COALESCE(MAX(place), 0) + 1"
            " FROM pictures WHERE campaign = ?",
            [self._campaign, *facts, self._campaign],
        )
        for size, data in files.items():
            for part, start in enumerate(range(0, len(data), _PART)):
                self._run(
                    "INSERT INTO picture_parts VALUES (?, ?, ?, ?, ?)",
                    [self._campaign, picture.id, size, part, data[start : start + _PART]],
                )

    def add_name(self, id: str, name: str, stem: str) -> None:
        self._run(
            "INSERT INTO picture_names SELECT ?, ?, ?, ?, COALESCE(MAX(place), 0) + 1"
            " FROM picture_names WHERE campaign = ? AND picture = ?",
            [self._campaign, id, name, stem, self._campaign, id],
        )

    def drop_name(self, id: str, name: str) -> None:
        self._run(
            "DELETE FROM picture_names WHERE campaign = ? AND picture = ? AND name = ?",
            [self._campaign, id, name],
        )

    def delete(self, id: str) -> None:
        for table, column in _TABLES.items():
            self._run(f"DELETE FROM {table} WHERE campaign = ? AND {column} = ?", [self._campaign, id])

    def erase(self) -> None:
        for table in _TABLES:
            self._run(f"DELETE FROM {table} WHERE campaign = ?", [self._campaign])

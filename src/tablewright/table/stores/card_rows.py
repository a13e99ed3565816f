"""One table's cards, their versions, and the keys by which they are found, as rows."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from tablewright.kernel.model import Model
from tablewright.table.card import Card, Version
from tablewright.table.stores import failures, rows
from tablewright.table.stores.seat_rows import Run

M = TypeVar("M", bound=Model)

VERSIONS_KEPT = 100
_KEYS_AT_ONCE = 300


class CardRows:
    """It can write only where `run` belongs to a transaction."""

    def __init__(self, run: Run, campaign: str, database: str) -> None:
        self._run, self._campaign, self._database = run, campaign, database

    def _read(self, kind: type[M], sql: str, values: Sequence[object] = ()) -> list[M]:
        found = self._run(f"SELECT body, checksum FROM {sql}", [self._campaign, *values])
        if not all(rows.intact(*row) for row in found):
            raise failures.damaged(self._database)
        try:
            return [kind.model_validate_json(body) for body, _checksum in found]
        except ValueError:
            raise failures.newer(self._database) from None

    def stamp(self) -> str:
        """It changes with every write. Unlike a count, it does not come round again after a restore."""
        found = self._run("SELECT stamp FROM binders WHERE campaign = ?", [self._campaign])
        return found[0][0] if found else ""

    def serial(self) -> int:
        """That of the latest write."""
        found = self._run("SELECT serial FROM binders WHERE campaign = ?", [self._campaign])
        return found[0][0] if found else 0

    def card(self, id: str) -> Card | None:
        return next(iter(self._read(Card, "cards WHERE campaign = ? AND id = ?", [id])), None)

    def written_since(self, serial: int = 0, limit: int = 2**62) -> list[Card]:
        """In the order of their last writes, the deleted too."""
        since = "cards WHERE campaign = ? AND serial > ? ORDER BY serial LIMIT ?"
        return self._read(Card, since, [serial, limit])

    def keyed(self, *keys: str) -> list[Card]:
        """Those with any of these keys."""
        # The order of a cross join is kept, so SQLite walks the keys and not all the table's cards.
        joined = (
            "card_keys AS k CROSS JOIN cards AS c WHERE k.campaign = ? AND key = ?"
            " AND c.campaign = k.campaign AND c.id = k.card"
        )
        return [*{card.id: card for key in keys for card in self._read(Card, joined, [key])}.values()]

    def count(self, key: str) -> int:
        counted = "SELECT COUNT(*) FROM card_keys WHERE campaign = ? AND key = ?"
        return int(self._run(counted, [self._campaign, key])[0][0])

    def version(self, card: str, number: int) -> Version | None:
        one = "card_versions WHERE campaign = ? AND card = ? AND number = ?"
        return next(iter(self._read(Version, one, [card, number])), None)

    def text_of(self, card: Card) -> str:
        if (version := self.version(card.id, card.version)) is None:
            raise failures.damaged(self._database)
        return version.text

    def versions(self, card: str) -> list[Version]:
        """Oldest first."""
        return self._read(Version, "card_versions WHERE campaign = ? AND card = ? ORDER BY number", [card])

    def restamp(self) -> int:
        """Counts a write, and gives its serial number."""
        [(serial,)] = self._run(
            "INSERT INTO binders VALUES (?, 1, ?) ON CONFLICT (campaign)"
            " DO UPDATE SET serial = binders.serial + 1, stamp = excluded.stamp RETURNING serial",
            [self._campaign, secrets.token_hex(8)],
        )
        return int(serial)

    def put(self, card: Card, keys: Collection[str] | None, versions: Iterable[Version] = ()) -> Card:
        """With no `keys`, it keeps those that it has."""
        card = card.edit(serial=(serial := self.restamp()))
        self._run(
            "INSERT INTO cards VALUES (?, ?, ?, ?, ?) ON CONFLICT (campaign, id)"
            " DO UPDATE SET serial = excluded.serial, body = excluded.body, checksum = excluded.checksum",
            [self._campaign, card.id, serial, *_sealed(card)],
        )
        own = [self._campaign, card.id]
        for version in versions:
            values = [*own, version.number, *_sealed(version)]
            self._run("INSERT INTO card_versions VALUES (?, ?, ?, ?, ?)", values)
        if (forgotten := card.version - VERSIONS_KEPT) > 0:
            old = "DELETE FROM card_versions WHERE campaign = ? AND card = ? AND number <= ?"
            self._run(old, [*own, forgotten])
        if keys is None:
            return card
        self._run("DELETE FROM card_keys WHERE campaign = ? AND card = ?", own)
        listed = sorted(keys)
        for start in range(0, len(listed), _KEYS_AT_ONCE):
            some = listed[start : start + _KEYS_AT_ONCE]
            marks = ", ".join(["(?, ?, ?)"] * len(some))
            self._run(f"INSERT INTO card_keys VALUES {marks}", [each for key in some for each in (*own, key)])
        return card


def _sealed(model: Model) -> tuple[str, int]:
    body = model.model_dump_json()
    return body, rows.checksum(body)

"""Numbered migrations, in SQL that both databases speak. A released one is never edited."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablewright.table.stores.database import Connection

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE campaigns (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
            revision BIGINT NOT NULL)""",
        # `standing` only repeats what the bodies say, so that undo need not walk the log.
        """CREATE TABLE entries (
            campaign TEXT NOT NULL REFERENCES campaigns, number BIGINT NOT NULL, ref TEXT NOT NULL,
            seat TEXT NOT NULL, request TEXT NOT NULL, standing TEXT NOT NULL,
            body TEXT NOT NULL, checksum BIGINT NOT NULL,
            PRIMARY KEY (campaign, number), UNIQUE (ref, campaign), UNIQUE (request, seat, campaign))""",
        "CREATE INDEX live_entries ON entries (campaign, number) WHERE standing = 'live'",
        # Who besides the GM was told of each entry, so that a player's page need not walk past secrets.
        """CREATE TABLE hearers (
            campaign TEXT NOT NULL, hearer TEXT NOT NULL, number BIGINT NOT NULL,
            PRIMARY KEY (campaign, hearer, number))""",
        """CREATE TABLE seats (
            campaign TEXT NOT NULL REFERENCES campaigns, id TEXT NOT NULL, place BIGINT NOT NULL,
            body TEXT NOT NULL, PRIMARY KEY (campaign, id))""",
        """CREATE TABLE snapshots (
            campaign TEXT PRIMARY KEY REFERENCES campaigns, body TEXT NOT NULL, checksum BIGINT NOT NULL)""",
        """CREATE TABLE credentials (
            digest TEXT PRIMARY KEY, kind TEXT NOT NULL, campaign TEXT NOT NULL, subject TEXT NOT NULL)""",
    ),
)


def migrate(connection: Connection, version: int) -> None:
    """Bring a database up to that version, inside the caller's transaction."""
    for migration in MIGRATIONS[connection.version() : version]:
        for statement in migration:
            connection.run(statement)
    connection.set_version(version)

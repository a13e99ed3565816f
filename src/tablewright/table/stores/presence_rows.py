"""Who is connected to each server, as rows that the other servers and the command line can read."""

import json
import time
from collections.abc import Mapping

from tablewright.table.stores.database import Database

# A seat's id, and the short digest of a credential that a connection to it came with.
Visit = tuple[str, str]

# Seconds for which a row is believed. Those of a server that was killed are not removed sooner.
LEASE = 45
# No campaign has this id, so on PostgreSQL no command waits for these writes.
_LOCK = "presence"


def read_visits(database: Database, campaign: str, except_at: str = "") -> set[Visit]:
    rows = database.read(
        "SELECT body FROM presence WHERE campaign = ? AND server != ? AND expires > ?",
        [campaign, except_at, int(time.time())],
    )
    return {(seat, credential) for (body,) in rows for seat, credential in json.loads(body)}


def write_visits(database: Database, server: str, tables: Mapping[str, set[Visit]], *, whole: bool) -> None:
    """Replaces the server's rows for these tables, or all its rows. No revision moves, so no page redraws."""
    now = int(time.time())
    with database.writing(_LOCK) as connection:
        if whole:
            connection.run("DELETE FROM presence WHERE server = ? OR expires <= ?", [server, now])
        else:
            for campaign in tables:
                connection.run("DELETE FROM presence WHERE campaign = ? AND server = ?", [campaign, server])
        rows = [(id, server, now + LEASE, json.dumps(sorted(seen))) for id, seen in tables.items() if seen]
        connection.insert("presence", rows)

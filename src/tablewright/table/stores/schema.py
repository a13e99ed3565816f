"""Numbered migrations. One that has been released is never edited; the next is added below it."""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE campaigns (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
            revision BIGINT NOT NULL)""",
        """CREATE TABLE entries (
            campaign TEXT NOT NULL REFERENCES campaigns, number BIGINT NOT NULL, ref TEXT NOT NULL,
            seat TEXT NOT NULL, request TEXT NOT NULL, standing TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (campaign, number), UNIQUE (campaign, ref), UNIQUE (campaign, seat, request))""",
        "CREATE INDEX entries_by_standing ON entries (campaign, standing, number)",
        """CREATE TABLE seats (
            campaign TEXT NOT NULL REFERENCES campaigns, id TEXT NOT NULL, place BIGINT NOT NULL,
            body TEXT NOT NULL, PRIMARY KEY (campaign, id))""",
        "CREATE TABLE snapshots (campaign TEXT PRIMARY KEY REFERENCES campaigns, body TEXT NOT NULL)",
        """CREATE TABLE credentials (
            digest TEXT PRIMARY KEY, kind TEXT NOT NULL, campaign TEXT NOT NULL, subject TEXT NOT NULL)""",
    ),
)

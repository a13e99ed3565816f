"""Where campaigns are kept."""

from pathlib import Path

from tablewright.table.stores.sql import Store


def open_store(location: str | None) -> Store:
    """A SQLite path, or with none, the database in the user's data folder."""
    from tablewright.table.stores.sqlite import SqliteStore

    if not location:
        from platformdirs import user_data_path

        return SqliteStore(user_data_path("tablewright", appauthor=False) / "tablewright.db")
    return SqliteStore(Path(location).expanduser())

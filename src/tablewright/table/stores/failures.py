"""Refusals that come from storage, and not from what was asked."""

from collections.abc import Callable
from typing import TypeVar

from tablewright.phrase import Phrase, _
from tablewright.refusal import Impossible, Refusal


class StorageFailure(Refusal):
    """The same request can succeed once the cause is gone, so a client may send it again."""

    kind = "storage"


class Damaged(StorageFailure):
    """What is stored is not what was written."""


class Missing(StorageFailure):
    """No file is at the path that was named."""


class Unwritable(StorageFailure):
    """The place is full or read-only. What it holds can still be read."""


class Unconfirmed(StorageFailure):
    """The one refusal that may have changed something: a commit was sent, and no answer came."""


F = TypeVar("F", bound=StorageFailure)


def _about_database(kind: type[F], sentence: Phrase) -> Callable[[str], F]:
    return lambda database: kind(Phrase(sentence.template, {"database": database}))


damaged = _about_database(
    Damaged,
    _(
        "{database} is damaged, or is not a database. Nothing changed."
        " Check the path, or bring back a backup with: tablewright restore"
    ),
)
missing = _about_database(
    Missing, _("There is no database at {database}. Check the path, or make a table with: tablewright new")
)
foreign = _about_database(
    StorageFailure, _("{database} holds another program's data, and was left alone. Name another database.")
)
newer = _about_database(
    StorageFailure,
    _(
        "{database} was written by a newer version of Tablewright, and was left alone."
        " Upgrade Tablewright to use it."
    ),
)
locked = _about_database(
    StorageFailure,
    _("{database} is locked by another program. Nothing changed. Close that program, or try again."),
)
held_open = _about_database(
    StorageFailure,
    _(
        "{database} is open in another program. Nothing changed."
        " Stop the server, or close that program, and try again."
    ),
)
full = _about_database(
    Unwritable,
    _("The disk that holds {database} is full or failing. Nothing changed. Free some space, and try again."),
)
read_only = _about_database(
    Unwritable,
    _("{database} is read-only for this user. Nothing changed. Allow writing to it, and try again."),
)
unconfirmed = _about_database(
    Unconfirmed,
    _(
        "{database} failed while saving, so that may or may not have been saved."
        " Look at the log, or send it again with the same request id."
    ),
)


def damaged_entry() -> Damaged:
    # A player may read this, and the entry's number would count the secrets before it.
    return Damaged(
        _(
            "An entry in this table's log is damaged or missing. Nothing changed."
            " Bring it back with: tablewright restore BACKUP --table NAME"
        )
    )


def newer_entry() -> StorageFailure:
    return StorageFailure(
        _("A newer version of Tablewright wrote part of this table's log. Upgrade Tablewright to read it.")
    )


def no_folder(path: str) -> StorageFailure:
    return StorageFailure(_("There is no folder {folder}. Make it, or name another place.", folder=path))


def no_file(path: str) -> StorageFailure:
    return StorageFailure(_("{path} is a folder or a device. Name a file, such as tables.db.", path=path))


def taken(path: str) -> Impossible:
    return Impossible(_("{path} is taken. Choose another name for the backup.", path=path))


def unusable(database: str, cause: object) -> StorageFailure:
    return StorageFailure(
        _(
            "{database} cannot be used ({cause}). Nothing changed. Mend that, and try again.",
            database=database,
            cause=cause,
        )
    )

"""Each game session's story or log, as Markdown. It is for passing on, so it holds no secret unless asked."""

from collections.abc import Iterator
from itertools import chain

from tablewright.kernel.common import Note
from tablewright.phrase import _
from tablewright.present.narration import marks, narrate, seat_name, secrecy
from tablewright.present.recap.markdown import text
from tablewright.present.recap.previously import NOTHING, Previously
from tablewright.table.seat import Seat
from tablewright.table.sessions import Sessions
from tablewright.table.table import Table
from tablewright.table.view import EVERYBODY, SeenEntry


def recap(
    table: Table,
    seat: Seat,
    session: int | None = None,
    language: str = "en",
    secrets: bool = False,
    full: bool = False,
) -> Iterator[str]:
    """The pieces of the document: of every game session, or of one. `secrets` adds those of the seat."""
    sessions, reader = Sessions(table), seat if secrets else EVERYBODY
    if session is not None:
        sessions.require(session)
    numbers = [session] if session else range(1, sessions.begun(reader) + 1)
    stories = (Previously(table, seat, sessions, number, language, secrets, most=None) for number in numbers)
    sections = (piece for story in stories for piece in _section(story, full))
    return chain([_opening(table, reader, language)], sections)


def _opening(table: Table, reader: Seat, language: str) -> str:
    if reader.role == "screen":
        about = _("{game}. What everybody was told.", game=table.game.title)
    elif reader.role == "gm":
        about = _("{game}. The GM's recap, which includes secrets.", game=table.game.title)
    else:
        about = _(
            "{game}. What {name} was told, which includes secrets.", game=table.game.title, name=reader.name
        )
    return f"# {text(table.campaign.name)}\n\n{text(about, language)}\n"


def _section(story: Previously, full: bool) -> Iterator[str]:
    language = story.language
    yield f"\n## {text(_('Game session {number}', number=story.number), language)}\n\n"
    if full:
        yield from (_item(each.written, language) for each in story.session.entries)
    else:
        yield (story.text() or text(NOTHING, language)) + "\n"


def _item(entry: SeenEntry, language: str) -> str:
    # A note is the one entry that does not say who it is from.
    author = f"**{text(seat_name(entry.by), language)}:** " if entry.command == Note.word else ""
    secret = f" *({text(secrecy(entry), language)})*" if entry.secret else ""
    amended = "".join(f" *({text(mark, language)})*" for mark in marks(entry))
    return f"- {author}{text(narrate(entry), language, indent='  ')}{amended}{secret}\n"

"""The story of each game session, as Markdown. It is for passing on, so it holds no secret unless asked."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from tablewright.kernel.common import Note
from tablewright.kernel.event import SessionEnded
from tablewright.phrase import Words, _, counted
from tablewright.present.narration import marks, narrate, seat_name, secrecy
from tablewright.present.translation import say
from tablewright.refusal import Impossible
from tablewright.table.decoding import CONTROLS
from tablewright.table.seat import Seat
from tablewright.table.table import Table
from tablewright.table.view import EVERYBODY, SeenEntry

# Markup anywhere, what would open a list or a heading, and what would turn an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]|^[-+=]|:(?=//)|(?<=www)\.|@")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _escaped(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", CONTROLS.sub("\ufffd", line).strip())
    return _NUMBERED.sub(r"\1\\\2", html.escape(line, quote=False))


def _text(words: Words, language: str) -> str:
    lines = filter(None, map(_escaped, say(words, language).split("\n")))
    return "  \n  ".join(lines)


def _stands(entry: SeenEntry) -> bool:
    """What was undone never happened, and that includes the end of a session."""
    return not entry.undone and not entry.undoes


def _ends(entry: SeenEntry) -> int:
    """The number of the session that the entry ends, or 0."""
    return max((event.number for event in entry.events if isinstance(event, SessionEnded)), default=0)


def _by_session(table: Table, seat: Seat) -> Iterator[tuple[int, SeenEntry]]:
    number = 1
    for entry in filter(_stands, table.log(seat)):
        yield number, entry
        if ended := _ends(entry):
            number = ended + 1


def count_sessions(table: Table, seat: Seat) -> int:
    """With the one under way, once the seat has been told anything of it."""
    latest = table.latest_standing(seat)
    return (latest and _ends(latest)) or table.game.session(table.view(seat).state)


def recap(
    table: Table, seat: Seat, session: int | None = None, language: str = "en", secrets: bool = False
) -> Iterator[str]:
    """The pieces of the document: of every game session, or of one. `secrets` adds those of the seat."""
    if session is not None and not (count := count_sessions(table, seat)) >= session >= 1:
        raise Impossible(
            counted(
                "There is no game session {wanted}: this table has had {n} game session.",
                "There is no game session {wanted}: this table has had {n} game sessions.",
                count,
                wanted=session,
            )
        )
    return _pieces(table, seat if secrets else EVERYBODY, session, language)


def _pieces(table: Table, seat: Seat, session: int | None, language: str) -> Iterator[str]:
    yield f"# {_escaped(table.campaign.name)}\n\n"
    if seat.role == "screen":
        about = _("{game}. What everybody was told.", game=table.game.title)
    elif seat.role == "gm":
        about = _("{game}. The GM's recap, which includes secrets.", game=table.game.title)
    else:
        about = _(
            "{game}. What {name} was told, which includes secrets.", game=table.game.title, name=seat.name
        )
    yield _text(about, language) + "\n"
    for number, told in groupby(_by_session(table, seat), key=lambda pair: pair[0]):
        if session in (None, number):
            yield f"\n## {_text(_('Game session {number}', number=number), language)}\n\n"
            yield from (_item(entry, language) for _number, entry in told)


def _item(entry: SeenEntry, language: str) -> str:
    # A note is the one entry that does not say who it is from.
    author = f"**{_text(seat_name(entry.by), language)}:** " if entry.command == Note.word else ""
    secret = f" *({_text(secrecy(entry), language)})*" if entry.secret else ""
    amended = "".join(f" *({_text(mark, language)})*" for mark in marks(entry))
    return f"- {author}{_text(narrate(entry), language)}{amended}{secret}\n"

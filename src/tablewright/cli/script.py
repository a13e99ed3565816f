"""Lines of a script or the prompt, split into words as a shell would, forgiving curly quotes."""

import re

from tablewright.cli.game_commands import Line, read_line
from tablewright.cli.orders import SWITCHES, VALUED
from tablewright.kernel.names import folded
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.table import Table

# A curly quote opens only where a word or a value starts, so that the one in O’Brien stays a letter.
_PIECE = re.compile(
    r"""
      (?P<space> \s+ )
    | ' (?P<single> [^']*+ ) '
    | " (?P<double> (?:\\.|[^"\\])*+ ) "
    | (?<![^\s=]) ["“”„] (?P<curly> (?:\\.|[^\\])*? ) ["“”] (?![^\s=])
    | (?<![^\s=]) [‘’] (?P<curly_single> .*? ) ’ (?![^\s=])
    | (?P<open> ["'] | (?<![^\s=]) [“„‘] )
    | (?<!\S) (?P<dashes> [–—] ) (?=[A-Za-z][A-Za-z-]*(?![^\s=]))
    | (?<![^\s=]) (?P<minus> [–−] ) (?=\d)
    | \\ (?P<escaped> . )
    | (?P<plain> . )
    """,
    re.VERBOSE,
)


def split(text: str) -> list[str]:
    words: list[list[str]] = []
    between = True
    for piece in _PIECE.finditer(text):
        kind = str(piece.lastgroup)
        if kind == "open":
            raise Unreadable(
                _(
                    "The quote {quote} is never closed. Close it on the same line, or put a word"
                    ' with an apostrophe in double quotes: "O\'Brien".',
                    quote=piece[kind],
                )
            )
        if kind != "space":
            words += [[]] * between
            words[-1].append(_letters(kind, piece[kind]))
        between = kind == "space"
    return ["".join(letters) for letters in words]


def _letters(kind: str, text: str) -> str:
    if kind in ("double", "curly"):
        return re.sub(r'\\([\\"“”$`])', r"\1", text)
    return {"dashes": "--", "minus": "-"}.get(kind, text)


def is_blank(text: str) -> bool:
    return text.strip()[:1] in ("", "#")


def line_for(table: Table, text: str) -> Line:
    """What follows `tablewright do NAME`, which a line pasted from a shell may still open with."""
    line = read_line(split(text), VALUED, SWITCHES)
    word, rest = line.shift()
    pasted = folded(word or "") == "tablewright"
    if pasted:
        word, rest = rest.shift()
    if folded(word or "") != "do":
        return line
    name, after = rest.shift()
    is_command = (name or "").lower() in table.game.commands
    if folded(name or "") == folded(table.campaign.name) and (pasted or not is_command):
        return after
    if pasted:
        raise Unreadable(_("This line is for the table “{name}”, and not for this one.", name=name or ""))
    return rest

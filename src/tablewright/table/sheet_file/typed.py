"""TOML as people type it, with the line of each key for refusals."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import IO, Any

from tablewright.kernel.names import folded
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.decoding import at_line, read_lines

# Whatever is already a string or a comment is matched first, and left as it is.
_SLIP = re.compile(
    r"""
      (?P<sound> "{3} (?:\\[\s\S]|[^\\])*? "{3} | '{3} [\s\S]*? '{3}
               | " (?:\\.|[^"\\\n])*+ " | ' [^'\n]*+ ' | \# .* )
    | ["“”„] (?P<double> (?:\\.|[^"“”\\\n])*+ ) (?P<closed> ["“”] )?
    | [‘’] (?P<single> (?:[^‘’\n]|’(?=\w))*+ ) ’
    | (?P<truth> \b (?i:true|false) \b )
    | (?P<space> [\u00a0\u2007\u202f\u3000\u200b] )
    """,
    re.VERBOSE,
)


def _mended(match: re.Match[str]) -> str:
    if match["closed"]:
        return '"' + re.sub(r"\\[“”]", r'\\"', match["double"]) + '"'
    if match["single"] is not None:
        return '"' + match["single"].replace("\\", "\\\\").replace('"', '\\"') + '"'
    if match["truth"]:
        return match["truth"].lower()
    return " " if match["space"] else match[0]


class Typed:
    def __init__(self, stream: IO[bytes], limit: int) -> None:
        self._lines = [line for _number, line in read_lines(stream, limit)]
        text = "\n".join(self._lines) + "\n"
        try:
            self.values = tomllib.loads(text)
        except (ValueError, RecursionError):
            self.values = self._loaded(_SLIP.sub(_mended, re.sub("[“”]{3}", '"""', text)))

    def _loaded(self, text: str) -> dict[str, Any]:
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            number = min(int(place[1]) if place else len(self._lines), len(self._lines))
            line = self._lines[number - 1].strip()[:60]
            if line.startswith('{"tablewright"'):
                problem = _("This is a whole table's archive, and not a sheet. It needs import.")
            elif re.search("overwrite|twice", str(error)):
                problem = _("“{line}” repeats a key. Keep one of them.", line=line)
            else:
                problem = _(
                    'Cannot read “{line}”. Write key = "text" or key = 3, with double quotes around text and'
                    ' around keys that have spaces or accents. Inside quotes, put \\ before " and \\.',
                    line=line,
                )
            raise Unreadable(at_line(number, problem)) from None

    def line_of(self, key: str) -> int:
        """Where a key is set: best at the start of a line, or else within one."""
        spelt = rf"""["'“”‘’]?{re.escape(key)}["'“”‘’]?\s*[=.\]]"""
        for pattern in (rf"[\s\[]*{spelt}", rf"[^#]*?(?<!\w){spelt}"):
            for number, line in enumerate(self._lines, 1):
                if re.match(pattern, line):
                    return number
        return 1

    def distinct(
        self, values: Mapping[str, Any], meaning: Callable[[str], str] = str
    ) -> dict[str, tuple[str, Any]]:
        """Each key as it is spelt, with its value, under what it means. Two spellings of one are refused."""
        found: dict[str, tuple[str, Any]] = {}
        for key, value in values.items():
            first, _value = found.setdefault(meaning(folded(key)), (key, value))
            if first != key:
                problem = _("“{key}” repeats “{first}”. Keep one of them.", key=key[:60], first=first[:60])
                raise Unreadable(at_line(self.line_of(key), problem))
        return found

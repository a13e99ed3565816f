"""A sheet's text, read as TOML, with the line of each key for refusals."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from tablewright.kernel.names import folded
from tablewright.phrase import Words, _
from tablewright.refusal import Unreadable
from tablewright.table.decoding import at_line

MAX_VALUES = 100_000
MAX_KEY_PARTS = 50

_STRING = r"""(?:"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{{MAX_KEY_PARTS}}}")
_BARE_KEY = re.compile(r"(?m)(?:^|[.{,])[ \t]*+([A-Za-z0-9_-]++)[ \t]*+=")
_HEADING = re.compile(rf"\s*+\[\s*+([\w-]++|{_STRING})\s*+\]\s*+(?:#.*)?")

# What is likely to be wrong with a line that TOML refuses, told by what stands outside its quotes.
_CAUSES = {
    r"^\s*+```": _("It is Markdown from a chat or a page. Remove the lines that open with ```."),
    "[“”„‘’«»]": _('It has curly quotes. Type straight ones (") in a plain text editor.'),
    r"[^\S \t]|[\u200b\ufeff]": _("It has a no-break or invisible space. Type its spaces again."),
    r"=\s*+(?!true|false)(?i:true|false|yes|no)\s*+$": _("Write true or false, in small letters."),
    r"=\s*+[+-]?\d++[, ']\d[\d,. ']*+$": _(
        "Write a number in digits alone, such as 1200, and a list in brackets, such as [1, 200]."
    ),
    r"=\s*+[–—−]\d": _("Write a minus sign as a plain hyphen, such as -2."),
}
_USUAL_CAUSE = _(
    'Write key = "text" or key = 3, with double quotes around text and around keys that have spaces or'
    ' accents. Inside quotes, put \\ before " and \\.'
)


class Source:
    def __init__(self, text: str) -> None:
        if text.lstrip().startswith('{"tablewright"'):
            raise Unreadable(_("This is a whole table's archive, and not a sheet. It needs import."))
        if text.count("\n") + text.count(",") > MAX_VALUES:
            raise Unreadable(_("A sheet has at most {most} lines and commas in all.", most=MAX_VALUES))
        if long := _LONG_KEY.search(text):
            problem = _("A key has at most {most} parts between dots.", most=MAX_KEY_PARTS)
            raise Unreadable(at_line(text.count("\n", 0, long.start()) + 1, problem))
        self.lines = text.removesuffix("\n").split("\n")
        try:
            self.values = tomllib.loads(text + "\n")
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            number = min(int(place[1]) if place else len(self.lines), len(self.lines))
            raise Unreadable(at_line(number, self._problem(number, str(error)))) from None

    def _problem(self, number: int, error: str) -> Words:
        line = self.lines[number - 1][:1000]
        shown = line.strip()[:60]
        if re.search("overwrite|twice|redefine|immutable", error):
            first = self.line_of(line.partition("=")[0].strip(" \t[]\"'"))
            if 1 < first < number:
                return _("“{line}” repeats a key of line {first}. Keep one of them.", line=shown, first=first)
            return _("“{line}” repeats a key. Keep one of them.", line=shown)
        bare = re.sub(_STRING, "", line).partition("#")[0]
        cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, bare)), _USUAL_CAUSE)
        return _("Cannot read “{line}”. {cause}", line=shown, cause=cause)

    def line_of(self, key: str, after: int = 1) -> int:
        """Where a key is set, from that line on: best at the start of a line, or else within one."""
        spelt = re.escape(key[:200]) + (r"""["']?\s*+[=.\]]""" if len(key) <= 200 else "")
        for pattern in (re.compile(rf"""[\s\[]*+["']?{spelt}"""), re.compile(rf"[^#]*?(?<!\w){spelt}")):
            for number, line in enumerate(self.lines[after - 1 :], after):
                if pattern.match(line):
                    return number
        return after

    def tables(self) -> dict[str, range]:
        """The numbers of the lines below each [heading]."""
        starts = [
            (number, heading[1].strip("\"'"))
            for number, line in enumerate(self.lines, 1)
            if (heading := _HEADING.fullmatch(line))
        ]
        ends = [number for number, _name in starts[1:]] + [len(self.lines) + 1]
        return {name: range(number + 1, end) for (number, name), end in zip(starts, ends, strict=False)}

    def bare_keys(self) -> set[str]:
        """The keys that are written without quotes."""
        return {key for line in self.lines for key in _BARE_KEY.findall(line)}

    def distinct(
        self, values: Mapping[str, Any], meaning: Callable[[str], str] = str, table: str | None = None
    ) -> dict[str, tuple[str, Any]]:
        """Each key as it is spelt, with its value, under what it means. Two spellings of one are refused."""
        found: dict[str, tuple[str, Any]] = {}
        for key, value in values.items():
            first, _value = found.setdefault(meaning(folded(key)), (key, value))
            if first != key:
                problem = _("“{key}” repeats “{first}”. Keep one of them.", key=key[:60], first=first[:60])
                raise Unreadable(at_line(self.line_of(key, self.line_of(table) if table else 1), problem))
        return found

"""The ways in which editors and shells save the same text."""

import codecs
import re


def _curled(text):
    return re.sub(r'"((?:\\.|[^"\\\n])*)"', r"“\1”", text)


SAVINGS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "stray spaces": lambda text: ("  " + text.replace("\n", " \t\n \u00a0")).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "final Ctrl-Z": lambda text: text.encode() + b"\x1a",
    "curly quotes": lambda text: _curled(text).encode(),
    "curly quotes in Windows-1252": lambda text: _curled(text).encode("cp1252"),
}

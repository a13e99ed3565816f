"""The ways in which editors and shells save the same text."""

import codecs
import re


def curled(text):
    return re.sub(r'"((?:\\.|[^"\\\n])*)"', r"“\1”", text)


SAVINGS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "stray spaces": lambda text: ("  " + text.replace("\n", " \t\n ")).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "final Ctrl-Z": lambda text: text.encode() + b"\x1a",
}

# TOML has no place for these, but scripts and archives do.
WORD_PROCESSED = {
    "curly quotes": lambda text: curled(text).encode(),
    "no-break spaces": lambda text: text.replace("\n", "\n\u00a0").encode(),
}

# Encodings that are refused.
OTHER_ENCODINGS = ["cp1250", "cp1252", "mac-roman", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]

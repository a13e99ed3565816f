"""Finds what is for the GM only in a card's body.

This reads the text itself, and not the Markdown parser's idea of it, so that a slip in the Markdown around a
secret cannot bring it into the open. Where the text could be read in two ways, more is hidden.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import Literal, NamedTuple

_WORD = r"(?:[a-z]{1,9}[-_ ])?secret(?:s|[oa]s?)?(?![a-z])"
# People also put the ! outside, as for a picture.
_CALLOUT = rf"\\?\[\\?![^\S\n]*+{_WORD}|!\[{_WORD}\](?![(\[])"
_SPACE = r"[^\S\n]|[\u200b-\u200f\ufeff]"
_BULLET = r"(?:[-+*]|\d{1,9}[.)])(?=\s|\Z)"

# The quotes and list items that a line is in.
_CONTAINERS = re.compile(rf"(?:{_SPACE}|>|{_BULLET})*+")
_QUOTES = re.compile(rf"(?:{_SPACE}|>)*+")
_NEW_BLOCK = re.compile(rf"{_BULLET}[ \t]+\S|#{{1,6}}[ \t]|```[^`]*$|~~~|([-*_])(?: *\1){{2,}} *$")

_MARKS = re.compile(
    rf"(?P<comment>%%)|(?P<callout>{_CALLOUT})"
    # The Admonition plugin's callouts are fenced.
    rf"|(?<![`~])(?P<admonition>`{{3,}}+|~{{3,}}+) *+ad-{_WORD}"
    r"|^[ \t>]*+(?![`~]++ *+ad-)(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)"
    # A backtick that touches a letter from outside is more likely an apostrophe.
    r"|(?<![\w`\\])(?P<span>`++)[^`\n]++(?P=span)(?![\w`])",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING_FENCE = re.compile(r"^[ \t>]*+(`{3,}+|~{3,}+)[ \t]*$", re.MULTILINE)
_CALLOUTS = re.compile(_CALLOUT, re.IGNORECASE)
_BARE = re.compile(r"[^\]\n]*+\][-+ \t]*+\n[ \t]*+[^>]")
_TEXT_FOLLOWS = re.compile(r"[ \t]*+\S")

_LABEL = re.compile(r"\[([^\[\]]{1,999})\]")
FOOTNOTE = (
    r"\[\^[^\[\]\n]+\]:.*"
    r"(?:\n(?![ \t>]*\[[^\[\]\n]+\]:|#{1,6} |[-+*] |```|---)[ \t>]*+\S.*|(?:\n[ \t]*+(?=\n))++\n(?:\t|  ).*)*"
)
_REFERENCE = r"""\[[^\[\]\n]+\]:[ \t]*\n?[ \t]*(?:<.*>|\S+)(?:\s+["'(].*["')])?[ \t]*$"""
_DEFINITION = re.compile(rf"^{_CONTAINERS.pattern}({FOOTNOTE}|{_REFERENCE})", re.MULTILINE)


class Secret(NamedTuple):
    start: int
    end: int
    kind: Literal["callout", "comment", "unclosed", "definition"]


def find(body: str) -> list[Secret]:
    """The secrets in order. None overlaps another."""
    marked = _marked(body)
    return _merged([*marked, *_unused_definitions(body, marked)])


def without(body: str, secrets: list[Secret]) -> str:
    """The open side, closed up so that no gap shows where a secret was."""
    lines: list[str] = []
    after_cut = False
    for line in _replaced(body, secrets, "\0").split("\n"):
        if "\0" in line and _CONTAINERS.fullmatch(line.replace("\0", "")):
            after_cut = True
            continue
        if after_cut and lines and _QUOTES.fullmatch(line) and _QUOTES.fullmatch(lines[-1]):
            lines[-1] = min(lines[-1], line, key=len)
            continue
        after_cut = False
        lines.append(_closed_up(line))
    return "\n".join(lines).lstrip("\n").rstrip()


def markdown_of(body: str, secret: Secret) -> str:
    """What a secret says, free of the quotes and lists that it stands in."""
    text = body[secret.start : secret.end]
    if secret.kind in ("comment", "unclosed"):
        text = text.removeprefix("%%").removesuffix("%%")
    depth = _containers(body, secret.start).count(">")
    outer = re.compile(rf"\n(?:[ \t]*>){{0,{depth}}}" + (r"[ \t]*" if secret.kind == "callout" else ""))
    return outer.sub("\n", text).strip()


def _closed_up(line: str) -> str:
    first, *pieces = line.split("\0")
    kept = [first]
    for piece in filter(None, pieces):
        if len(kept) == 1 and _CONTAINERS.fullmatch(first):
            piece = piece.lstrip(" \t")
        elif piece[0] in " \t.,;:!?)":
            kept[-1] = kept[-1].rstrip(" \t")
        if piece:
            kept.append(piece)
    return "".join(kept).rstrip() if pieces and not pieces[-1].strip() else "".join(kept)


def _replaced(body: str, secrets: list[Secret], mark: str) -> str:
    starts, ends = [0, *(secret.end for secret in secrets)], [*(secret.start for secret in secrets), None]
    return mark.join(body[start:end] for start, end in zip(starts, ends, strict=True))


def _marked(body: str) -> list[Secret]:
    secrets: list[Secret] = []
    at = code_end = 0
    fence_ends: dict[str, list[int]] = {"`": [], "~": []}
    for closing_fence in _CLOSING_FENCE.finditer(body):
        fence_ends[closing_fence[1][0]].append(closing_fence.end())
    # If one %% is left over, its partner may have been taken for code, or for part of an earlier secret.
    doubt = len(body)
    while mark := _MARKS.search(body, at):
        start, at = mark.span()
        if mark["callout"]:
            secrets.append(callout := _callout(body, start, secrets[-1].end if secrets else 0))
            at = callout.end
            if body.count("%%", start, at) % 2:
                doubt = min(doubt, callout.start)
        elif mark["comment"]:
            # Code hides what is between two marks too, but a single one there is only code.
            closing = body.find("%%", at, code_end if start < code_end else None)
            if closing >= 0:
                secrets.append(Secret(start, at := _comment_end(body, start, closing), "comment"))
                if at > closing + 2 or _may_end_at_an_opening(body, start, closing):
                    doubt = min(doubt, start)
            elif start < code_end:
                doubt = min(doubt, start)
            else:
                start = min(start, doubt)
                return [*(s for s in secrets if s.start < start), Secret(start, len(body), "unclosed")]
        elif mark["span"]:
            pairs = re.finditer("%%.*?%%", mark[0])
            secrets += [Secret(start + pair.start(), start + pair.end(), "comment") for pair in pairs]
            if mark[0].count("%%") % 2 and mark[0].strip("` ") != "%%":
                doubt = min(doubt, start)
        elif fence := mark["admonition"]:
            closing = body.find(fence, at)
            secrets.append(
                Secret(start, at := closing + len(fence) if closing >= 0 else len(body), "callout")
            )
        elif start >= code_end:
            # A fence that is never closed is taken for a slip, and shields no mark.
            ends = fence_ends[mark["fence"][0]]
            later = bisect(ends, _line_end(body, at))
            code_end = ends[later] if later < len(ends) else 0
    return secrets


def _comment_end(body: str, start: int, closing: int) -> int:
    """A secret callout that starts inside goes on past the mark, unless that is on a line of its own."""
    end = closing + 2
    if body[closing - 1] == "\n" and not _TEXT_FOLLOWS.match(body, end):
        return end
    while mark := _CALLOUTS.search(body, start, closing):
        start = _callout(body, mark.start(), start).end
    return max(start, end)


def _may_end_at_an_opening(body: str, start: int, closing: int) -> bool:
    """Whether the comment may lack its own end, and have run on to the start of another or into code."""
    text = body[start:closing]
    runs_on = "\n" in text and bool(_TEXT_FOLLOWS.match(body, closing + 2))
    return runs_on or text.rstrip(" \t>").endswith("\n\n") or text.count("`") % 2 == 1


def _containers(body: str, at: int) -> str:
    return _leading(_CONTAINERS, body[body.rfind("\n", 0, at) + 1 : at])


def _leading(pattern: re.Pattern[str], line: str) -> str:
    return match[0] if (match := pattern.match(line)) else ""


def _line_end(body: str, at: int) -> int:
    return end if (end := body.find("\n", at)) >= 0 else len(body)


def _callout(body: str, mark: int, earliest: int) -> Secret:
    """From its own > to the end of its quote, with the lines that run on without a >."""
    containers = _containers(body, mark)
    depth = max(containers.count(">"), 1)
    column = len(containers[: max(containers.rfind(">"), 0)].expandtabs(4))
    end = _line_end(body, mark)
    # A mark by itself hides nothing, so it is meant for whatever comes right under it.
    bare = _BARE.match(body, mark)
    while end < len(body):
        line = body[end + 1 : _line_end(body, end + 1)]
        quotes = _leading(_QUOTES, line)
        if quotes.count(">") < depth:
            outside = quotes.isascii() and len(quotes.expandtabs(4)) <= column + 1
            if not line.strip(" \t>") or (outside and not bare and _NEW_BLOCK.match(line, len(quotes))):
                break
        end += 1 + len(line)
    before = body[earliest:mark].rstrip(" \t")
    return Secret(earliest + len(before) - 1 if before.endswith(">") else mark, end, "callout")


def _unused_definitions(body: str, secrets: list[Secret]) -> Iterator[Secret]:
    """Footnotes and link definitions that the open side never calls for belong to the secret side."""
    if "]:" not in body:
        return
    letters = list(body)
    for start, end, _kind in secrets:
        letters[start:end] = "\0" * (end - start)
    shown = "".join(letters)
    unused: dict[str, list[Secret]] = {}
    for match in _DEFINITION.finditer(shown):
        unused.setdefault(_labels(match[1])[0], []).append(Secret(*match.span(1), "definition"))
    called = _labels(_DEFINITION.sub("", shown))
    while called:
        for definition in unused.pop(called.pop(), []):
            called += _labels(shown[definition.start : definition.end])
    for definitions in unused.values():
        yield from definitions


def _labels(text: str) -> list[str]:
    return [" ".join(label.casefold().split()) for label in _LABEL.findall(text)] or [""]


def _merged(secrets: list[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for secret in sorted(secrets):
        if merged and secret.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(secret.end, merged[-1].end))
        else:
            merged.append(secret)
    return merged

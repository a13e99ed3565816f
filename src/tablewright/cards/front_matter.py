"""The YAML at the top of a card, read as plain JSON values and edited without disturbing the rest."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from tablewright.phrase import _
from tablewright.refusal import Unreadable

# Aliases count as what they stand for, so that a few lines cannot unfold into gigabytes.
MOST_VALUES = 20_000
MOST_CHARACTERS = 500_000
DEEPEST = 20

# PyYAML is sometimes built without its faster loader.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_OPENING = re.compile(r"[\s\ufeff]*-{3,}[^\S\r\n]*(?:\r\n|\r|\n)")
_KEY = re.compile(r"\s*+(?:#.*+\s++)*+[\w\"'][^:\r\n]{0,60}:")
# Phones turn hyphens into dashes.
_MISTYPED = "(?:[-–—]{2,}+|[–—])"
_MISTYPED_OPENING = re.compile(
    rf"[\s\ufeff]*+{_MISTYPED}(?: ?ya?ml)?[^\S\r\n]*(?:\r\n|\r|\n)(?={_KEY.pattern})"
)
_CLOSINGS = [
    re.compile(rf"(?<=[\r\n]){mark}[^\S\r\n]*(?:\r\n|\r|\n|\Z)") for mark in ("-{3,}", r"\.\.\.", _MISTYPED)
]

# Values such as `![[inn.png]]` and `[[Bandit]] x3` are not YAML, but people type them.
_BARE_LINKS = re.compile(
    r"^( *(?:[^\s:#'\"\[{][^:\n]*+: +|- +))(!\[\[[^\r\n]*|\[\[[^\[\]\n]++\]\] *+[^\s#\]][^\r\n]*)",
    re.MULTILINE,
)

# Obsidian reads YAML 1.2, in which `no`, `010` and `1:30` are not the false, 8 and 90 of PyYAML's 1.1.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")


class Parts(NamedTuple):
    """A card's text, cut up. Joined again, the parts are the text."""

    opening: str
    source: str
    closing: str
    body: str


def split(text: str) -> Parts:
    if opening := _OPENING.match(text) or _MISTYPED_OPENING.match(text):
        start = opening.end()
        for pattern in _CLOSINGS:
            if closing := pattern.search(text, start):
                return Parts(opening[0], text[start : closing.start()], closing[0], text[closing.end() :])
        if _KEY.match(text, start):
            return Parts(opening[0], text[start:], "", "")
    return Parts("", "", "", text)


def read(parts: Parts) -> dict[str, Any]:
    if parts.opening and not parts.closing:
        raise Unreadable(_("The front matter never ends. Put a line of --- after it."))
    try:
        _require_shallow(source := _links_quoted(parts.source))
        properties = _Values().of(yaml.compose(source, _LOADER))
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        line = parts.opening.count("\n") + 1 + (mark.line if mark else 0)
        raise Unreadable(_("The front matter is not valid YAML, near line {line}.", line=line)) from None
    if not isinstance(properties, dict | None):
        raise Unreadable(_("The front matter must be lines of the form name: value."))
    return properties or {}


def _links_quoted(source: str) -> str:
    return _BARE_LINKS.sub(lambda line: line[1] + json.dumps(line[2].strip(), ensure_ascii=False), source)


def with_properties(text: str, changes: Mapping[str, object]) -> str:
    """The card with these keys set, or removed where the value is None. Other lines stay as they were."""
    parts = split(text)
    wanted = {**read(parts), **changes}
    wanted = {key: value for key, value in wanted.items() if value is not None or key not in changes}
    ending = "\r\n" if "\r\n" in text else "\n"
    if not parts.opening:
        if not wanted:
            return text
        parts = Parts("---" + ending, "", "---" + ending, text.removeprefix("\ufeff"))
    try:
        source = parts.source
        for key, value in changes.items():
            source = _with_key(source, key, "" if value is None else _dump({key: value}, ending))
        in_place = read(parts._replace(source=source)).keys() == wanted.keys()
    except (yaml.YAMLError, Unreadable):
        in_place = False
    # Keys that share a line, or an anchor, cannot be changed one by one.
    return "".join(parts._replace(source=source if in_place else _dump(wanted, ending)))


def _with_key(source: str, key: str, lines: str) -> str:
    root = yaml.compose(quoted := _links_quoted(source), yaml.SafeLoader)
    kept = source.split("\n")
    for name, value in reversed(root.value if root else []):
        if name.value == key:
            # A block's own end lies past the comments that follow it.
            while isinstance(value, yaml.CollectionNode) and not value.flow_style:
                value = value.value[-1][1] if isinstance(value, yaml.MappingNode) else value.value[-1]
            first, last = (
                quoted.count("\n", 0, at) for at in (name.start_mark.index, value.end_mark.index - 1)
            )
            kept[first : last + 1], lines = lines.split("\n")[:-1], ""
    return "\n".join(kept) + lines


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        plain = isinstance(_scalar(data), str)
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if plain else "'")


_Dumper.add_representer(str, _Dumper.represent_str)


def _dump(properties: Mapping[str, object], ending: str) -> str:
    lines = []
    for key, value in properties.items():
        # Innermost lists go on one line, as a person would type a point or a cast.
        style = None if isinstance(value, dict | list | tuple) else False
        options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "line_break": ending}
        lines.append(yaml.dump({key: value}, Dumper=_Dumper, default_flow_style=style, **options))
    return "".join(lines)


def _too_large() -> Unreadable:
    return Unreadable(_("The front matter is too large, or too deeply nested, to be read."))


def _require_shallow(source: str) -> None:
    """Composing recurses, in C, so the depth is checked on the flat stream of events first."""
    depth = 0
    for count, event in enumerate(yaml.parse(source, _LOADER)):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST or count > MOST_VALUES:
            raise _too_large()


class _Values:
    """Makes values of nodes. No tag is obeyed, so nothing but text, numbers, lists and mappings results."""

    def __init__(self) -> None:
        self.count = self.characters = 0

    def of(self, node: yaml.Node | None, depth: int = 0) -> object:
        self.count += 1
        if self.count > MOST_VALUES or self.characters > MOST_CHARACTERS or depth > DEEPEST:
            raise _too_large()
        match node:
            case yaml.ScalarNode():
                self.characters += len(node.value)
                return node.value if node.style else _scalar(node.value)
            case yaml.MappingNode():
                return {str(self.of(key, depth + 1)): self.of(value, depth + 1) for key, value in node.value}
            case yaml.SequenceNode():
                items = [self.of(item, depth + 1) for item in node.value]
                match items:
                    # A link that was typed without quotation marks.
                    case [[str(title)]] if node.flow_style:
                        return f"[[{title}]]"
                return items
        return None


def _scalar(typed: str) -> object:
    if number := _NUMBER.fullmatch(typed):
        return float(typed) if number[1] else int(typed)
    return _WORDS.get(typed.lower(), typed)

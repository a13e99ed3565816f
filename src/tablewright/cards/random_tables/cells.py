"""A cell or a list's item as plain words, with its links and its secret words set apart."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markdown_it.token import Token

from tablewright.cards.links import Link, words_only
from tablewright.cards.syntax import flattened

# Obsidian breaks a cell's line with a tag, and its dice plug-in marks a roll with a word.
_NOT_WORDS = re.compile(r"<br ?/?>|^dice: ?", re.I)
_ENDS_A_LINE = ("softbreak", "hardbreak", "paragraph_close")


class Stretch(NamedTuple):
    text: str
    secret: bool = False
    link: Link | None = None


Cell = tuple[Stretch, ...]


def cell_of(tokens: list[Token]) -> Cell:
    runs = groupby(_stretches(list(flattened(tokens))), key=lambda each: (each.secret, id(each.link)))
    together = ([*run] for _key, run in runs)
    return tuple(
        run[0]._replace(text=_NOT_WORDS.sub(" ", "".join(each.text for each in run))) for run in together
    )


def _stretches(tokens: list[Token]) -> Iterator[Stretch]:
    depth, link = 0, None
    for at, token in enumerate(tokens):
        if token.type in ("secret_open", "secret_close"):
            yield Stretch(" ", True)
            depth += token.nesting
        elif token.type in ("link_open", "link_close"):
            link = token.meta["link"] if token.nesting > 0 else None
        elif token.type == "image" and token.meta["link"].kind == "card":
            yield Stretch("", depth > 0, token.meta["link"])
        elif token.type in ("text", "text_special"):
            yield Stretch(words_only(token.content), depth > 0, link)
        elif token.type in ("code_inline", "fence", "code_block"):
            yield from (
                each._replace(secret=each.secret or depth > 0) for each in cell_of(token.children or [])
            )
        elif token.type in _ENDS_A_LINE:
            yield Stretch(" ", depth > 0, link)
        elif token.markup == "*" and _is_between_digits(tokens, at):
            # Markdown takes the signs of "1d6*10 gold and 1d4*5 silver" for emphasis.
            yield Stretch("*", depth > 0, link)


def _is_between_digits(tokens: list[Token], at: int) -> bool:
    return (
        0 < at < len(tokens) - 1
        and tokens[at - 1].content[-1:].isdigit()
        and tokens[at + 1].content[:1].isdigit()
    )


def words_in(cell: Cell, *, secrets: bool = True) -> str:
    return " ".join("".join(each.text for each in cell if secrets or not each.secret).split())


def divided(cell: Cell) -> list[Cell]:
    """The cells of a row that is secret from end to end, which Markdown sees as one."""
    cells: list[Cell] = [()]
    for stretch in cell:
        first, *rest = stretch.text.split("|")
        cells[-1] += (stretch._replace(text=first),)
        cells += [(stretch._replace(text=text),) for text in rest]
    return cells if words_in(cells[0]) else cells[1:]

"""A card's Markdown as a reader gets it.

Give these the open side for a player, and the body for the card's author. None of them lets through a link's
target, a picture's file name or a block's id. A link that does not resolve is just its words.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from markupsafe import Markup

from tablewright.cards.html_writer import HtmlWriter
from tablewright.cards.links import Addresses, Linked, NothingResolves, Pictured, Resolver
from tablewright.cards.syntax import tokens_of
from tablewright.cards.text_writers import MarkdownWriter, plain

__all__ = [
    "Addresses",
    "Linked",
    "NothingResolves",
    "Pictured",
    "Resolver",
    "to_digest",
    "to_html",
    "to_markdown",
    "to_plain",
]


def to_html(
    markdown: str,
    resolver: Resolver,
    addresses: Addresses,
    *,
    author: bool = False,
    names: Mapping[str, str] | None = None,
    chances: Iterable[tuple[int, str]] = (),
    ticking: bool = False,
) -> Markup:
    """Secrets have the class `secret`. The `author` is also shown which links and pictures lead nowhere.

    `names` gives the title, by its kind, of a callout that has none. Each of `chances` is printed at the
    token that ends a random table's row or heading. With `ticking`, a task's box is a button that sends
    its number.
    """
    writer = HtmlWriter(resolver, addresses, author, names or {}, ticking)
    return Markup(writer.write_card(tokens_of(markdown), dict(chances)))


def to_markdown(markdown: str, resolver: Resolver) -> str:
    """A link is written as `[[Title|words]]`, and a picture as `![words](pictures/ID)`."""
    return MarkdownWriter(resolver).write(tokens_of(markdown))


class _OnlyPictures:
    def card(self, target: str) -> None:
        return None

    def picture(self, target: str) -> Pictured:
        return Pictured(target, 1, 1)


def to_digest(markdown: str) -> str:
    """It changes with the words and the pictures, and not with where the links lead."""
    html = to_html(markdown, _OnlyPictures(), Addresses(str, str))
    return blake2b(html.encode(), digest_size=8).hexdigest()


def to_plain(markdown: str) -> str:
    return plain(tokens_of(markdown))

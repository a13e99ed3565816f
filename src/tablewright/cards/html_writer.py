"""Tokens as HTML. Every tag and attribute is written here, and all of a card's own text is escaped."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import count

from markdown_it.token import Token

from tablewright.cards.links import Addresses, Link, Resolver, words_only


@dataclass
class HtmlWriter:
    resolver: Resolver
    addresses: Addresses
    author: bool
    names: Mapping[str, str]
    ticking: bool
    _tasks: Iterator[int] = field(default_factory=count)
    _closings: list[str] = field(default_factory=list)

    def write_card(self, tokens: list[Token], chances: Mapping[int, str]) -> str:
        pieces = [self._token(token) for token in tokens]
        for at, words in chances.items():
            if (tag := tokens[at].tag) == "li":
                # It floats beside the item's first line.
                pieces[_opening_of(tokens, at)] += escape(words).join(_tags("span", {"class": "chance"}))
            else:
                pieces[at] += escape(words).join(_tags(tag, {"class": "chance"}))
        return "".join(pieces)

    def write(self, tokens: list[Token]) -> str:
        return "".join(map(self._token, tokens))

    def _token(self, token: Token) -> str:
        if token.nesting > 0:
            opening, closing = self._element(token)
            self._closings.append(closing)
            return opening
        if token.nesting < 0:
            return self._closings.pop() + "\n" * token.block
        inside = self.write(token.children or []) if token.type != "image" else ""
        match token.type:
            case "inline":
                return inside
            case "code_inline":
                return f"<code>{inside}</code>"
            case "fence" | "code_block":
                return f"<pre><code>{inside}</code></pre>\n"
            case "softbreak" | "hardbreak":
                return "<br>\n"
            case "hr":
                return "<hr>\n"
            case "image":
                return self._embedded(token.meta["link"])
            case "task":
                return self._box(done=token.content != " ")
            case "footnote":
                return f"<sup>{token.content}</sup>"
        return escape(token.content if self.author else words_only(token.content))

    def _box(self, *, done: bool) -> str:
        button = {"name": "task", "value": str(next(self._tasks)), "aria-pressed": str(done).lower()}
        tags = _tags(
            "button" if self.ticking else "span", {"class": "task"} | (button if self.ticking else {})
        )
        return ("☑" if done else "☐").join(tags) + " "

    def _element(self, token: Token) -> tuple[str, str]:
        match token.type:
            case "paragraph_open" if token.hidden:
                return "", ""
            case "link_open":
                return self._link(token.meta["link"])
            case "secret_open":
                return _tags(token.tag, {"class": "secret"})
            case "blockquote_open" if token.meta:
                kind = re.sub(r"[^a-z0-9]+", "-", token.meta["callout"])
                attributes = {"class": "callout", "data-callout": kind}
                if token.meta["fold"] == "+":
                    attributes["open"] = ""
                return _tags("details" if token.meta["fold"] else "div", attributes)
            case "callout_title_open":
                opening, closing = _tags("summary" if token.meta["fold"] else "p", {"class": "callout-title"})
                kind = token.meta["callout"]
                name = self.names.get(kind) or kind.replace("-", " ").capitalize()
                return opening + ("" if token.meta["title"] else escape(name)), closing
            case "ordered_list_open" if "start" in token.attrs:
                return _tags("ol", {"start": str(token.attrs["start"])})
            case "th_open" | "td_open" if "style" in token.attrs:
                # The pages' content security policy forbids a style attribute.
                return _tags(token.tag, {"align": str(token.attrs["style"]).removeprefix("text-align:")})
        return _tags(token.tag, {})

    def _link(self, link: Link) -> tuple[str, str]:
        if link.kind == "outside":
            return _tags("a", {"href": link.target, "rel": "noopener noreferrer", "target": "_blank"})
        if link.kind == "card" and (card := self.resolver.card(link.target)):
            return _tags("a", {"href": self.addresses.card(card.id), "data-card": card.id})
        if self.author and link.target:
            opening, closing = _tags("span", {"class": "unresolved", "data-target": link.target})
            return opening + escape(link.target) * (link.kind == "nowhere" and not link.words), closing
        return "", ""

    def _embedded(self, link: Link) -> str:
        if link.kind == "picture" and (picture := self.resolver.picture(link.target)):
            width = link.width or picture.width
            height = max(1, round(picture.height * width / picture.width))
            attributes = {"src": self.addresses.picture(picture.id), "alt": link.words, "loading": "lazy"}
            return _tags("img", attributes | {"width": str(width), "height": str(height)})[0]
        if link.kind == "card" and (card := self.resolver.card(link.target)):
            words = card.title
        elif link.kind == "outside" or self.author:
            words = link.words or link.target
        else:
            return ""
        return escape(words).join(self._link(link))


def _opening_of(tokens: list[Token], closing: int) -> int:
    depth = -1
    while depth:
        closing -= 1
        depth += tokens[closing].nesting
    return closing


def _tags(name: str, attributes: dict[str, str]) -> tuple[str, str]:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>", f"</{name}>"

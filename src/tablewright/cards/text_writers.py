"""Tokens as Markdown again, or as bare words. Neither copies the source, where the links have targets."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from tablewright.cards.links import Link, Resolver, words_only
from tablewright.cards.syntax import flattened

_RULES = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}


def plain(tokens: list[Token]) -> str:
    """A line for each paragraph, item or row, with an empty line after a paragraph."""
    pieces = []
    for token in flattened(tokens):
        match token.type:
            case "text" | "text_special":
                pieces.append(words_only(token.content))
            case "code_inline" | "fence" | "code_block":
                pieces.append(plain(token.children or []) + "\n\n" * token.block)
            case "th_close" | "td_close":
                pieces.append(" ")
            case "secret_open" | "secret_close":
                pieces.append(" ")
            case "softbreak" | "hardbreak" | "tr_close" | "callout_title_close":
                pieces.append("\n")
            case "paragraph_close" | "heading_close" | "table_close":
                pieces.append("\n" if token.hidden else "\n\n")
            case "bullet_list_close" | "ordered_list_close" if token.level == 0:
                pieces.append("\n")
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


@dataclass
class MarkdownWriter:
    resolver: Resolver
    # The blocks written so far in each container that is still open, outermost first.
    _open: list[tuple[Token, list[str]]] = field(default_factory=list)

    def write(self, tokens: list[Token]) -> str:
        whole: list[str] = []
        self._open = [(Token("card", "", 1), whole)]
        for token in tokens:
            if token.nesting > 0:
                # A list is tight if its paragraphs are hidden.
                if token.hidden:
                    self._open[-2][0].meta["tight"] = self._open[-1][0].meta["tight"] = True
                self._open.append((token, []))
            else:
                written = self._container(*self._open.pop()) if token.nesting else self._leaf(token)
                self._open[-1][1].append(written)
        return "\n\n".join(filter(None, whole))

    def _leaf(self, token: Token) -> str:
        if token.type == "hr":
            return "***"
        inside = self._inline(token.children or [])
        if token.type == "inline":
            return inside.strip()
        fence = token.markup or "````"
        return f"{fence}\n{inside.removesuffix(chr(10))}\n{fence}"

    def _container(self, token: Token, parts: list[str]) -> str:
        inside = ("\n" if token.meta.get("tight") else "\n\n").join(filter(None, parts))
        match token.type:
            case "heading_open":
                return f"{'#' * int(token.tag[1])} {inside}"
            case "callout_title_open":
                return f"[!{token.meta['callout']}]{token.meta['fold']} {inside}".rstrip()
            case "blockquote_open":
                inside = inside.replace("\n\n", "\n", 1) if token.meta else inside
                return "\n".join(f"> {line}".rstrip() for line in inside.split("\n"))
            case "list_item_open":
                bullet = f"{token.info}{token.markup} "
                return bullet + re.sub(r"\n(?=.)", "\n" + " " * len(bullet), inside)
            case "secret_open" if token.info != "callout":
                return f"%%\n{inside}\n%%"
            case "th_open" | "td_open":
                if token.type == "th_open":
                    rule = _RULES.get(str(token.attrGet("style")), "---")
                    self._open[-2][0].meta.setdefault("rules", []).append(rule)
                return inside.replace("|", "\\|")
            case "tr_open":
                return f"| {' | '.join(parts)} |"
            case "thead_open":
                return f"{inside}\n| {' | '.join(token.meta['rules'])} |"
            case "tbody_open" | "table_open":
                return "\n".join(parts)
        return inside

    def _inline(self, tokens: list[Token]) -> str:
        pieces: list[str] = []
        link_starts: list[int] = []
        for token in tokens:
            if token.type == "link_open":
                link_starts.append(len(pieces))
            elif token.type == "link_close":
                start = link_starts.pop()
                words = "".join(pieces[start:])
                pieces[start:] = [words if token.info == "auto" else self._link(token.meta["link"], words)]
            else:
                pieces.append(self._span(token))
        return "".join(pieces)

    def _span(self, token: Token) -> str:
        match token.type:
            case "text":
                return words_only(token.content)
            case "softbreak" | "hardbreak":
                return "\n"
            case "code_inline":
                return token.markup + self._inline(token.children or []) + token.markup
            case "image":
                return self._embedded(token.meta["link"])
            case "task":
                return f"[{token.content}] "
            case "footnote":
                return f"[^{token.content}]"
            case "secret_open":
                return "%% "
            case "secret_close":
                return " %%"
        return token.markup

    def _link(self, link: Link, words: str) -> str:
        if link.kind == "outside":
            return f"[{words}]({link.target})" if words else link.target
        if link.kind == "card" and (card := self.resolver.card(link.target)):
            return f"[[{card.title}]]" if words in ("", card.title) else f"[[{card.title}|{words}]]"
        return words

    def _embedded(self, link: Link) -> str:
        if link.kind == "picture" and (picture := self.resolver.picture(link.target)):
            return f"![{link.words}](pictures/{picture.id})"
        return self._link(link, link.words if link.kind == "outside" else "")

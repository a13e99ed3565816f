"""Obsidian's Markdown as markdown-it tokens, from which every output is made.

Beside the usual tokens there are `callout_title_open` and `_close`, `secret_open` and `_close`, `mark_open`
and `_close`, `task` and `footnote`. Links and images have their `Link` in `meta["link"]`.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tablewright.cards import links, secret_side
from tablewright.controls import CURSOR_CONTROLS

_CONTROLS = re.compile(f"[{CURSOR_CONTROLS}\ud800-\udfff]")
# No text has control characters once it is tidied, so these can stand in for parts of it.
_SECRET = re.compile("\x02([0-9]+)\x03")
_BAR = "\x04"

_CALLOUT = re.compile(r"\[!([^\]|\n]{1,60})(?:\|[^\]\n]*)?\]([+-]?)(.*)")
_TASK = re.compile(r"\[([^\[\]\w]|[a-zA-Z])\](?: +|$)")
_BLOCK_ID = re.compile(r"(?:^|[ \t]|(?<=\]\]))\^[A-Za-z0-9-]++(?=[ \t]*$|[ \t]*\x02)", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^([^\[\]\n]{1,100})\]")
_FOOTNOTE_TEXT = re.compile(rf"^([ \t>]*+)({secret_side.FOOTNOTE})", re.MULTILINE)
_INLINE_FOOTNOTE = re.compile(r" ?\^\[((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])++)\]")
# An editor that wraps long lines may break a link, which would leave its target in the open.
_WRAPPED_LINK = re.compile(r"(\[\[[^\[\]\n]{1,300}+)\n[ \t>]*+([^\[\]\n]{1,300}+\]\])")
_LABEL = re.compile(r"!?\[(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]")
# One long address could be called for by thousands of short references.
_MOST_IN_ADDRESSES = 500_000
_ADDRESS = re.compile(r"(https?://[^\s<>\"]*[^\s<>\"'.,;:!?)\]])")


def tidied(text: str) -> str:
    return _CONTROLS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")).lstrip("\ufeff")


def tokens_of(markdown: str) -> list[Token]:
    """Secrets are lifted out and read apart, so what is marked is exactly what the open side lacks."""
    body = tidied(markdown)
    secrets = secret_side.find(body)
    pieces, at = [], 0
    for number, secret in enumerate(secrets):
        pieces += [body[at : secret.start], f"\x02{number}\x03"]
        at = secret.end
    env = {"secrets": [(secret.kind, secret_side.markdown_of(body, secret)) for secret in secrets]}
    return list(_blocks("".join([*pieces, body[at:]]), env))


def flattened(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from token.children or [] if token.type == "inline" else [token]


def _prepared(text: str) -> str:
    text = _WRAPPED_LINK.sub(r"\1 \2", text)
    # A bar in a link would end a table's cell, and leave the link's target in the open.
    text = links.WIKILINK.sub(lambda link: link[0].replace("\\|", "|").replace("|", _BAR), text)
    text = links.DESTINATION.sub(lambda link: f"]({link[1].strip().replace(' ', '%20')})", text)
    text = _FOOTNOTE_TEXT.sub(lambda note: note[1] + _as_paragraphs(note[2]), text)
    return _INLINE_FOOTNOTE.sub(r" (\1)", _BLOCK_ID.sub("", text))


def _as_paragraphs(footnote: str) -> str:
    """A footnote is shown where it is written."""
    return "\n".join(line.lstrip() for line in footnote.replace("]:", "] ", 1).split("\n"))


def _blocks(text: str, env: EnvType) -> Iterator[Token]:
    tokens = _PARSER.parse(_prepared(text), env)
    for index, token in enumerate(tokens):
        if token.type == "secret":
            kind, markdown = env["secrets"][int(token.content)]
            yield Token("secret_open", "div", 1, info=kind, block=True)
            yield from _blocks(markdown, env)
            yield Token("secret_close", "div", -1, info=kind, block=True)
            continue
        if token.type == "inline":
            token.children = list(_inlines(token.children or [], env))
            if index > 1 and tokens[index - 2].type == "list_item_open":
                _mark_task(token)
        elif token.type in ("fence", "code_block"):
            token.children = list(_with_secrets(token.content, env))
        yield token


def _inlines(tokens: list[Token], env: EnvType) -> Iterator[Token]:
    _pair_highlights(tokens)
    open_links: list[links.Link] = []
    for token in tokens:
        if token.type == "link_open":
            link = token.meta.get("link") or links.markdown_link(_destination(token, "href", env))
            open_links.append(token.meta.setdefault("link", link))
        elif token.type == "link_close":
            token.meta["link"] = open_links.pop()
        elif token.type == "image" and "link" not in token.meta:
            words = links.words_only(_SECRET.sub("", token.content).replace(_BAR, "|"))
            token.meta["link"] = links.markdown_picture(_destination(token, "src", env), words)
        elif token.type == "code_inline":
            token.children = list(_with_secrets(token.content, env))
        elif token.type == "text":
            for part in _with_secrets(token.content, env):
                yield from _with_addresses(part) if part.type == "text" and not open_links else [part]
            continue
        yield token


def _destination(token: Token, attribute: str, env: EnvType) -> str:
    destination = str(token.attrs[attribute])
    env["in_addresses"] = env.get("in_addresses", 0) + len(destination)
    return destination if env["in_addresses"] <= _MOST_IN_ADDRESSES else ""


def _with_secrets(text: str, env: EnvType) -> Iterator[Token]:
    for index, piece in enumerate(_SECRET.split(text)):
        if index % 2:
            kind, markdown = env["secrets"][int(piece)]
            yield Token("secret_open", "span", 1, info=kind)
            yield from _inlines(_PARSER.parseInline(_prepared(markdown), env)[0].children or [], env)
            yield Token("secret_close", "span", -1, info=kind)
        elif piece:
            yield Token("text", "", 0, content=piece.replace(_BAR, "|"))


def _with_addresses(text: Token) -> Iterator[Token]:
    if "://" not in text.content:
        yield text
        return
    for index, piece in enumerate(_ADDRESS.split(text.content)):
        words, meta = Token("text", "", 0, content=piece), {"link": links.Link("outside", piece)}
        if index % 2:
            yield Token("link_open", "a", 1, meta=meta, info="auto")
            yield words
            yield Token("link_close", "a", -1, meta=meta, info="auto")
        else:
            yield words


def _mark_task(inline: Token) -> None:
    children = inline.children or []
    if children and children[0].type == "text" and (box := _TASK.match(children[0].content)):
        children[0].content = children[0].content[box.end() :]
        children.insert(0, Token("task", "input", 0, content=box[1]))


def _pair_highlights(tokens: list[Token]) -> None:
    """Two marks make a highlight only inside the same emphasis or link, so that tags nest."""
    waiting: list[Token | None] = [None]
    for token in tokens:
        if token.nesting > 0:
            waiting.append(None)
        elif token.nesting < 0:
            waiting.pop()
        elif token.type == "equals":
            token.type = "text"
            if (opening := waiting[-1]) and token.meta["closes"]:
                opening.type, opening.nesting, token.type, token.nesting = "mark_open", 1, "mark_close", -1
                waiting[-1] = None
            elif token.meta["opens"]:
                waiting[-1] = token


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _secret_block(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    if not (alone := _SECRET.fullmatch(_line(state, start).rstrip())):
        return False
    kind, markdown = state.env["secrets"][int(alone[1])]
    if kind == "comment" and "\n" not in markdown:
        return False
    if not silent:
        state.push("secret", "", 0).content = alone[1]
        state.line = start + 1
    return True


def _callout_title(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    if not state.tokens or (quote := state.tokens[-1]).type != "blockquote_open":
        return False
    if not (callout := _CALLOUT.match(_line(state, start))):
        return False
    quote.meta = {"callout": callout[1].strip().lower(), "fold": callout[2], "title": callout[3].strip()}
    state.push("callout_title_open", "p", 1).meta = quote.meta
    title = state.push("inline", "", 0)
    title.content, title.children = quote.meta["title"], []
    state.push("callout_title_close", "p", -1).meta = quote.meta
    state.line = start + 1
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (match := links.WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        inside = match[2].replace(_BAR, "|")
        link = links.wikilink(_SECRET.sub("", inside), embedded=bool(match[1]))
        if match[1]:
            state.push("image", "img", 0).meta["link"] = link
        else:
            state.push("link_open", "a", 1).meta["link"] = link
            state.push("text", "", 0).content = link.words
            state.push("link_close", "a", -1)
        state.pending += "".join(secret[0] for secret in _SECRET.finditer(inside))
    state.pos = match.end()
    return True


def _footnote(state: StateInline, silent: bool) -> bool:
    if silent or not (match := _FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    numbers = state.env.setdefault("footnotes", {})
    state.push("footnote", "sup", 0).content = str(numbers.setdefault(match[1].casefold(), len(numbers) + 1))
    state.pos = match.end()
    return True


def _lone_bracket(state: StateInline, silent: bool) -> bool:
    """The parser's own search for a label's end is slow where thousands of brackets never close."""
    if not state.src.startswith(("[", "!["), state.pos) or _LABEL.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _equals(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    if run.length == 2:
        token = state.push("equals", "mark", 0)
        token.content = token.markup = "=="
        token.meta = {"opens": run.can_open, "closes": run.can_close}
    else:
        state.pending += "=" * run.length
    state.pos += run.length
    return True


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A link that is turned down here would be shown as typed. `links` decides what each may do."""
        return True


_PARSER = _Parser("commonmark", {"html": False, "maxNesting": 30}).enable(["table", "strikethrough"])
# Escapes stay tokens of their own, so that they can be written again as they were typed.
_PARSER.disable("text_join")
_PARSER.block.ruler.before("table", "secret", _secret_block, {"alt": ["paragraph", "blockquote"]})
_PARSER.block.ruler.before("table", "callout_title", _callout_title)
_PARSER.inline.ruler.before("link", "wikilink", _wikilink)
_PARSER.inline.ruler.before("link", "footnote", _footnote)
_PARSER.inline.ruler.before("link", "lone_bracket", _lone_bracket)
_PARSER.inline.ruler.before("link", "equals", _equals)

"""A page as its script keeps it: loaded once, and then patched by what its socket brings."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlencode

from tablewright.web.pages.drawing import Sight

_MARK = re.compile(r"(<!--\[[^>]*-->|<!--=?\]-->)")


class Everything(Sight):
    def takes_in(self, child):
        return True


def unmarked(html):
    return _MARK.sub("", html)


class Fragments:
    def __init__(self, html):
        self.held = {}
        self.absorb(html)

    def absorb(self, html):
        """Returns the names of the fragments that it brought."""
        brought, opened = [], [(None, [])]
        for piece in _MARK.split(html):
            if piece.startswith("<!--["):
                opened.append((piece[5:-3], []))
            elif piece in ("<!--]-->", "<!--=]-->"):
                name, parts = opened.pop()
                opened[-1][1].append((name,))
                if piece == "<!--]-->":
                    self.held[name] = parts
                    brought.append(name)
            else:
                opened[-1][1].append(piece)
        return brought

    def html(self):
        """As in the browser, a fragment that has left the page is forgotten."""
        used = {}

        def whole(name):
            used[name] = self.held[name]
            return "".join(part if isinstance(part, str) else whole(*part) for part in used[name])

        html, self.held = whole("frame"), used
        return html


class LivePage(Fragments):
    def __init__(self, visitor):
        super().__init__(loaded := visitor.read())
        self.visitor, self.tag, self.socket = visitor, re.search('data-tag="(.*?)"', loaded)[1], None

    def hear(self):
        """The next message, which is applied if it is a push."""
        message = json.loads(self.socket.receive_text())
        assert message.get("at", message.get("from")) in (None, self.tag)
        if "to" in message:
            message["names"], self.tag = self.absorb(message["html"]), message["to"]
            self.html()
        return message

    def pushed(self):
        """The next push. Heartbeats are passed over, but not for ever."""
        return next(message for message in (self.hear() for _ in range(5)) if "to" in message)

    def is_current(self):
        """Waits until it has the tag of a page that is loaded afresh, and compares the two."""
        fresh = LivePage(self.visitor)
        while self.tag != fresh.tag:
            self.pushed()
        return self.html() == fresh.html()


@contextmanager
def live_page(visitor):
    page = LivePage(visitor)
    with visitor.socket("?" + urlencode({"tag": page.tag})) as page.socket:
        page.hear()
        yield page


def pushed_with(receive, text):
    """The push that holds some text. Heartbeats come every few seconds, so this does not wait for ever."""
    messages = (json.loads(receive()) for _ in range(10))
    return next(message for message in messages if text in message.get("html", ""))


def until_closed(receive):
    """Raises whatever the socket raises when it closes."""
    for _message in range(10):
        receive()

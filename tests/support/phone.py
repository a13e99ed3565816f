"""A player's page as a phone shows it, without a browser. A browser test checks that the two agree."""

from collections import defaultdict
from html.parser import HTMLParser

_VOID = {"input", "img", "br", "hr", "meta", "link"}


class Node:
    def __init__(self, tag, attrs, parent):
        self.tag, self.attrs, self.parent, self.children = tag, dict(attrs), parent, []

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child

    def find(self, tag=None, cls=None, having=None):
        return [
            node
            for node in self
            if tag in (None, node.tag)
            and (cls is None or node.has(cls))
            and (having is None or having in node.attrs)
        ]

    def has(self, cls):
        return cls in self.attrs.get("class", "").split()

    def upwards(self):
        node = self
        while node:
            yield node
            node = node.parent

    @property
    def text(self):
        return " ".join(" ".join(getattr(child, "text", child) for child in self.children).split())

    @property
    def word(self):
        """The command of a form."""
        return self.attrs["action"].rpartition("/")[2]

    def data(self, button=None):
        """What a form sends when nothing in it has been touched."""
        data = defaultdict(list)
        for node in self:
            name = node.attrs.get("name")
            if not name or "disabled" in node.attrs:
                continue
            if node.tag == "select":
                options = node.find("option", having="selected") or node.find("option")
                data[name].append(options[0].attrs["value"])
            elif node.tag == "textarea":
                data[name].append("".join(node.children))
            elif node.attrs.get("type") in ("radio", "checkbox"):
                data[name] += [node.attrs.get("value", "on")] if "checked" in node.attrs else []
            elif node.tag == "input" or node is button:
                data[name].append(node.attrs.get("value", ""))
        return dict(data)


class _Builder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.open = Node("", (), None)

    def handle_starttag(self, tag, attrs):
        self.open.children.append(node := Node(tag, attrs, self.open))
        if tag not in _VOID:
            self.open = node

    def handle_endtag(self, tag):
        if tag == self.open.tag:
            self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def parsed(html):
    builder = _Builder()
    builder.feed(html)
    return builder.root


def _is_closed(node, tab):
    """A tab's content, or the form that follows a radio button of its own."""
    if "data-tab" in node.attrs:
        return node.attrs["data-tab"] != tab
    if node.tag != "form":
        return False
    siblings = [each for each in node.parent.children if isinstance(each, Node)]
    before = siblings[: siblings.index(node)][-1:]
    labels = [each for each in before if each.has("turn-to") or each.has("tab")]
    return any(not label.find("input", having="checked") for label in labels)


def docked(page, tab=None):
    """The feet of forms that are fixed to the bottom of the screen: at first, or with a tab opened."""
    [now] = [node for node in page if node.attrs.get("id") == "now"]
    ticked = [node for node in now.find("input", having="checked") if node.attrs["name"] == "tab"]
    tab = tab or (ticked[-1].attrs["value"] if ticked else None)
    waits = now.find(cls="waiting")
    return [
        foot
        for foot in now.find(cls="docked")
        if not any(_is_closed(node, tab) for node in foot.upwards())
        and (not waits or any(node.has("always") or node is waits[0] for node in foot.upwards()))
    ]


def form_of(node):
    return next((each for each in node.upwards() if each.tag == "form"), None)


def send(visitor, form, button=None, **more):
    action = button.attrs.get("formaction") if button else None
    data = form.data(button) | more
    return visitor.post(action or form.attrs["action"], data=data, headers={"x-fragment": "1"})

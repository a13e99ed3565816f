import random
from html.parser import HTMLParser

import pytest

from tablewright.cards.parsing import MAX_CARD, MAX_LINES, parse, with_properties
from tablewright.cards.rendering import Addresses, Linked, Pictured, to_html, to_markdown
from tablewright.refusal import Unreadable
from tests.support.sampling import sample


class Binder:
    def card(self, target):
        return Linked("c1", "Inn") if target.lower() == "inn" else None

    def picture(self, target):
        return Pictured("p1", 400, 300) if target == "a face.jpg" else None


def html_of(text, author=False):
    return to_html(text, Binder(), Addresses("/card/{}".format, "/picture/{}".format), author=author)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[[inn]] [[Inn#Cellar|below]] [there](Inn.md) [[Mill]]",
            "[[Inn|inn]] [[Inn|below]] [[Inn|there]] Mill",
        ),
        ("![[a face.jpg|200]] ![](a%20face.jpg) ![](a face.jpg)", " ".join(["![](pictures/p1)"] * 3)),
        ("![[Inn]]![[Mill]]", "[[Inn]]"),
        ("> [[Mill|the old\n> wheel]] and [[Inn|the\n> bar]]", "> the old wheel and [[Inn|the bar]]"),
    ],
)
def test_links_and_pictures_are_read_as_obsidian_writes_them(text, expected):
    assert to_markdown(text, Binder()) == expected


def test_a_picture_keeps_its_shape_at_the_width_that_is_asked_for():
    assert 'width="200" height="150"' in html_of("![[a face.jpg|200]]")


def test_the_author_sees_which_parts_are_secret():
    page = html_of("Rain %% *poison* %%\n\n> [!secret]- Truth\n> Acid", author=True)
    assert '<span class="secret"><em>poison</em></span>' in page
    assert page.index('<div class="secret">') < page.index("Truth</summary>") < page.index("Acid")


class Inspector(HTMLParser):
    TAGS = "a p br hr h1 h2 ul ol li em strong s mark sup code pre blockquote div span details summary img"
    ATTRIBUTES = "class href rel target src alt loading width height start open align"

    def __init__(self):
        super().__init__()
        self.unclosed = []

    def handle_starttag(self, tag, attrs):
        assert tag in f"{self.TAGS} table thead tbody tr th td".split()
        for name, value in attrs:
            assert name in f"{self.ATTRIBUTES} data-card data-callout data-target".split()
            assert name != "src" or value == "/picture/p1"
            assert name != "href" or value.lower().startswith(("/card/c1", "http://", "https://", "mailto:"))
        self.unclosed += [] if tag in ("br", "hr", "img") else [tag]

    def handle_endtag(self, tag):
        assert self.unclosed.pop() == tag


PIECES = [
    *(
        "<script>",
        "<img src=x onerror=y>",
        "<iframe src=//example.org>",
        "<!--",
        '"',
        "'",
        " onclick=",
        "&lt;",
    ),
    *(
        "[a](",
        "![a](",
        "javascript:x",
        "JaVa&#115;cript:x",
        "data:text/html,x",
        "//example.org/a.png",
        ")",
        ")",
    ),
    *(
        "https://example.org/a.png",
        "<",
        ">",
        "[[",
        "![[",
        "]]",
        "|",
        "Inn",
        "a face.jpg",
        "[a]: ",
        "[a]",
        "[^1]",
    ),
    *(
        "\n",
        "\n\n",
        "\n> ",
        "[!",
        "]",
        "[!secret]",
        "%%",
        "`",
        "\n```",
        "**",
        "==",
        "\n- ",
        "\n|-|-|\n",
        "\x020\x03",
    ),
]


def test_no_markdown_runs_a_script_or_loads_from_another_host():
    for seed in sample(range(400)):
        text = "".join(random.Random(seed).choices(PIECES, k=14))
        card = parse(text)
        for page in (html_of(card.open), html_of(card.body, author=True)):
            (inspector := Inspector()).feed(page)
            assert not inspector.unclosed, text


def test_raw_html_is_text():
    assert html_of("<b>loud</b>") == "<p>&lt;b&gt;loud&lt;/b&gt;</p>\n"


@pytest.mark.parametrize("text", ["a" * (MAX_CARD + 1), "\r" * (MAX_LINES + 1)], ids=["characters", "lines"])
def test_a_card_past_the_limit_is_refused(text):
    with pytest.raises(Unreadable, match="at most"):
        parse(text)


def test_front_matter_is_only_ever_plain_values():
    card = parse(
        "---\nKind: Person\nalive: no\nat: 1:30\nhome: [[Inn]]\nrun: !!python/name:os.getcwd x\n---\n"
    )
    assert card.kind == "person"
    assert card.properties == {"Kind": "Person", "alive": "no", "at": "1:30", "home": "[[Inn]]", "run": "x"}


def test_front_matter_cannot_unfold_without_end():
    lines = ["k0: &k0 [x]", *(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}]" for n in range(1, 12))]
    card = parse("\n".join(["---", *lines, "---", "Rain."]))
    assert (card.properties, card.open) == ({}, "Rain.")
    assert "too large" in str(*card.problems)


def test_setting_a_property_leaves_the_other_lines_as_they_were():
    text = "---\r\n# mine\r\nmood:   grim\r\nkind: place\r\n---\r\nRain.\r\n"
    assert with_properties(text, {"kind": "scene"}) == text.replace("place", "scene")

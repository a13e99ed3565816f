"""Text that means something to a browser, a terminal, Markdown or a spreadsheet, sent through everything."""

import csv
import random
import re
from contextlib import suppress
from html.parser import HTMLParser
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tablewright.cli import main
from tablewright.kernel.fields import fields_of
from tablewright.randomness import RandomDice
from tablewright.refusal import Refusal
from tablewright.table.catalog import GAMES
from tablewright.web.http.access import SEAT_PATH
from tests.support.machine import invent_args
from tests.support.routes import linked_parts, readable_parts
from tests.support.site import new_site
from tests.support.sitting import Sitting
from tests.support.stories import SAMPLES, seat_the_cast

# Anything called zz in a parsed page has escaped from the text.
HOSTILE = "=1+1 <script zz>\" zz=\"' zz='</textarea><zz> [bold] \x1b[31m **zz** [zz](zz) {0} %s \\"
_ENDINGS = ("undo", "remove", "remove-character", "finish", "end", "rename", "assign", "hide", "fate")


def speak_through_every_command(table, gm):
    """Returns the commands that took the text in some field."""
    chance, took = random.Random(1), set()
    for word, command in table.game.commands.items():
        texts = [f for f in fields_of(command) if f.type is str and not f.options and f.shape != "pairs"]
        for field in (f for f in texts if (f.ask.free or not f.ask.choices) and word not in _ENDINGS):
            for number in range(4):
                args = invent_args(
                    chance, table.view(gm), command, {field.name: ""}, (), SAMPLES[table.game.key]
                )
                text = f"{HOSTILE} {word}{number} \\"
                with suppress(Refusal):
                    args[field.name] = f"2d6 # {text}" if field.name == "expression" else text
                    table.do(gm, word, args | {"override": True}, dice=RandomDice(number))
                    took.add(word)
                    break
    return took


@pytest.fixture(scope="module", params=GAMES)
def club(request, tmp_path_factory):
    db = tmp_path_factory.mktemp("text") / "tables.db"
    with new_site(db) as site:
        sitting = Sitting(request.param, store=site.club.store)
        sitting.table = table = site.club.create(HOSTILE, request.param)
        seats = seat_the_cast(sitting)
        table.seating.admit(HOSTILE, "player")
        for number, name in enumerate(("Ruth", "Cole", "Baron")):
            table.do(seats["GM"], "rename", {"character": name, "name": f"{HOSTILE} {number} \\"})
        assert len(speak_through_every_command(table, seats["GM"])) > 12
        yield SimpleNamespace(site=site, table=table, seats=seats, db=str(db))


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.escaped, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "zz" or "zz" in dict(attributes):
            self.escaped.append(self.get_starttag_text())

    def handle_data(self, data):
        self.text += data


def test_the_check_itself_notices_text_that_is_not_escaped():
    for html in (f"<p>{HOSTILE}</p>", f'<p title="{HOSTILE.replace("<", "&lt;")}">'):
        assert Parsed(html).escaped


@pytest.mark.parametrize("who", ["GM", "Ana"])
def test_every_page_shows_it_as_text_and_no_header_carries_it(club, who):
    visitor = club.site.at(club.table, club.seats[who])
    page = visitor.read()
    assert HOSTILE in Parsed(page).text
    parts = [f"/feed?before={entry.ref}" for entry in club.table.feed(club.seats[who], 500)[::19]]
    # One link of each shape.
    parts += {re.sub(r"=[^&]*", "", part): part for part in linked_parts(page, visitor.root)}.values()
    if who == "GM":
        parts += readable_parts(club.site.app, SEAT_PATH, club.table.game)
    for part in parts:
        reply = visitor.get(visitor.root + part)
        assert reply.status_code < 500, part
        assert not re.search('[<>"\x1b\\\\]', reply.headers.get("content-disposition", "")), part
        if reply.headers["content-type"].startswith("text/html"):
            assert not Parsed(reply.text).escaped, part


def test_the_front_page_an_invitation_and_a_refusal_show_it_as_text(club):
    gm, token = club.site.gm(club.table), club.table.seating.invite(club.seats["GM"])
    for reply in (
        gm.get("/"),
        gm.get(f"/join/{token}"),
        gm.post(f"/join/{token}", data={"name": HOSTILE}),
        gm.post(f"{gm.root}/seats/s4/link"),
        gm.do("rename", {"character": HOSTILE, "name": "Anybody"}),
    ):
        parsed = Parsed(reply.text)
        assert "<script zz>" in parsed.text
        assert not parsed.escaped


def test_a_recap_holds_none_of_its_markup(club):
    html = MarkdownIt().render(club.site.gm(club.table).read("/recap.md"))
    assert "**zz** [zz](zz)" in Parsed(html).text
    assert not Parsed(html).escaped
    assert not re.search('>zz<|"zz"|\x1b', html)


@pytest.mark.parametrize("word", ["show", "log", "offers", "recap", "tables"])
def test_the_terminal_gets_no_escape_and_loses_no_bracket(club, word):
    words = [word, *([] if word == "tables" else [HOSTILE]), "--db", club.db]
    # With colour, as on a terminal; without it Click would strip the escapes itself.
    printed = CliRunner().invoke(main, words, color=True).stdout
    assert "[bold]" in printed.replace("\\", "")
    assert "\x1b[31m **" not in printed.replace("\\*", "*")


def test_a_chart_and_a_spreadsheet_hold_a_label_as_text(site):
    query = {"roll": f"2D6+ # {HOSTILE}"}
    svg = ElementTree.fromstring(site.stranger().get("/odds/odds.svg", params=query).content)
    assert "=1+1 <script" in "".join(svg.itertext())
    assert not [node for node in svg.iter() if "zz" in node.attrib or node.tag.endswith(("script", "zz"))]
    rows = csv.reader(site.stranger().get("/odds/odds.csv", params=query).text.splitlines())
    cells = [cell for row in rows for cell in row]
    assert [cell for cell in cells if "1+1" in cell]
    assert not [cell for cell in cells if cell.startswith("=")]

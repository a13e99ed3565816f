import html
import re

import pytest
from markdown_it import MarkdownIt

from tablewright.present.recap import recap
from tablewright.refusal import Refusal
from tablewright.table.sessions import Sessions
from tablewright.table.stores import rows
from tests.support.sitting import Sitting


def recap_of(sitting, who=None, session=None, **how):
    return "".join(recap(sitting.table, sitting.table.seat_as(who), session, **how))


@pytest.mark.parametrize(("game", "end"), [("chassis", "end session"), ("survival", "end-session")])
def test_a_recap_is_cut_where_a_session_ends_and_forgets_what_was_undone(game, end):
    sitting = Sitting(game)
    for line in (
        "note Dawn",
        end,
        "undo",
        "note Noon",
        end,
        "note Oops",
        "undo",
        "note Dusk",
    ):
        sitting.do(line)
    words = "Dawn|Noon|Oops|Dusk|## .*"
    assert re.findall(words, recap_of(sitting)) == [
        "## Game session 1",
        "Dawn",
        "Noon",
        "## Game session 2",
        "Dusk",
    ]
    assert re.findall(words, recap_of(sitting, session=2)) == ["## Game session 2", "Dusk"]
    assert Sessions(sitting.table).begun(sitting.table.seat_as()) == 2
    with pytest.raises(Refusal, match="has had 2 game sessions"):
        recap_of(sitting, session=3)
    sitting.do(end)
    assert Sessions(sitting.table).begun(sitting.table.seat_as()) == 2


def test_a_recap_holds_no_secret_unless_asked_and_then_marks_those_of_its_seat():
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth")
    before = recap_of(sitting)
    sitting.do("note Ambush --secret")
    sitting.do("note Pocketed --secret --as Ruth")
    assert recap_of(sitting) == recap_of(sitting, "Ruth") == before
    assert "Ambush *(secret)*" in recap_of(sitting, secrets=True, full=True)
    assert "Ambush. *(secret)*" in recap_of(sitting, secrets=True)
    own = recap_of(sitting, "Ruth", secrets=True, full=True)
    assert "Pocketed *(private)*" in own and "Ambush" not in own
    own = recap_of(sitting, "Ruth", secrets=True)
    assert "“Pocketed.” *(secret)*" in own and "Ambush" not in own


def test_a_recap_tells_of_a_covered_roll_only_what_the_players_heard():
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth")
    sitting.do("check Ruth --covered --label Listen --faces 3")
    assert sitting.log("Ruth")[-1]["text"] in recap_of(sitting, full=True)
    assert "Listen" not in recap_of(sitting, full=True)
    assert re.search(r"Listen.*\*\(partly secret\)\*", recap_of(sitting, secrets=True, full=True))


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> &amp; <https://example.org>",
        "**a** _b_ `c` ~~d~~ [e](f) ![g](h) $i$ \\",
        "a\n# b\n- c\n+ d\n1. e\n2) f\n> g\n===\n---\n```\n| h |\n|---|",
    ],
)
def test_peoples_text_stays_text_when_the_markdown_is_rendered(text):
    sitting = Sitting("chassis")
    sitting.table.do(sitting.table.seat_as(), "note", {"text": text})
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for full, place in ((True, r"<strong>GM:</strong> (.*)</li>"), (False, r"<blockquote>\n<p>(.*)</p>")):
        item = re.search(place, reader.render(recap_of(sitting, full=full)), re.DOTALL)[1].replace(
            "<br />", ""
        )
        assert "<" not in item and html.unescape(item) == text


def test_sessions_are_counted_without_reading_the_log(monkeypatch):
    sitting = Sitting("survival")
    for line in ("end-session", *["note Rain"] * 20):
        sitting.do(line)
    read = []
    monkeypatch.setattr(rows, "read_row", lambda *row, real=rows.read_row: read.append(row) or real(*row))
    assert Sessions(sitting.table).begun(sitting.table.seat_as()) == 2
    assert 0 < len(read) < 10


def test_the_gm_signs_a_note_in_the_readers_language():
    sitting = Sitting("chassis")
    sitting.do("note Llueve")
    assert "**DJ:** Llueve" in "".join(
        recap(sitting.table, sitting.table.seat_as(), language="es", full=True)
    )

"""The Spanish catalogue is whole, and its compiled form is up to date."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from tablewright.phrase import _, counted, sense
from tablewright.present.translation import say, translator
from tests.support.command_line import ask, refused, run
from tests.support.site import new_site

SCRIPT = Path(__file__).parents[2] / "scripts" / "update_translations.py"
script = SimpleNamespace(**runpy.run_path(str(SCRIPT)))
MEND = "Run: python scripts/update_translations.py"


@pytest.fixture(scope="module")
def source():
    return script.extract()


@pytest.fixture(scope="module")
def spanish():
    return script.read(*script.FOLDER.glob("*.po"))


def test_every_message_is_a_literal_that_can_be_extracted(source):
    assert source[1] == []


def test_every_message_is_translated(source, spanish):
    assert [english for english in source[0] if english not in spanish] == [], MEND


def test_each_message_is_in_one_file_and_none_is_obsolete(source, spanish):
    wanted = script.catalogue(source[0], spanish)
    assert set(script.FOLDER.iterdir()) == set(wanted)
    assert [file.name for file, text in wanted.items() if file.read_text("utf-8") != text] == [], MEND


def test_a_translation_has_the_placeholders_of_its_english(spanish):
    assert [english for english, forms in spanish.items() if not script.fits(english, forms)] == []


@pytest.mark.parametrize("wrong", ["Hola", "Hola, {nombre}", "Hola, {name", "Hola, {name} y {other}"])
def test_a_lost_renamed_broken_or_added_placeholder_is_noticed(wrong):
    assert not script.fits(("Hello, {name}",), (wrong,))


def test_extraction_finds_nested_calls_and_reports_what_is_not_a_literal(tmp_path):
    module = """from tablewright.phrase import _
a = f"{_('Inside')}" + _("Two " "parts", x=counted("{n} die", "{n} dice", 2))
b = _(f"Hello {a}")
"""
    (tmp_path / "module.py").write_text(module)
    (tmp_path / "page.html").write_text("{{ sense('noun', 'Roll') }}\n{{ _(word) }}")
    used, unreadable = script.extract(tmp_path)
    assert set(used) == {("Inside",), ("Two parts",), ("{n} die", "{n} dice"), ("noun\x04Roll",)}
    assert unreadable == ["module.py:3", "page.html:2"]


def test_the_compiled_catalogue_says_what_the_po_files_say(spanish):
    translate = translator("es")
    for english, forms in spanish.items():
        plural = english[1] if len(english) == 2 else None
        assert [translate(english[0], plural, n) for n in (1, 2)] == [forms[0], forms[-1]], MEND


def test_a_message_with_no_translation_stays_in_english():
    words = (_("Zork"), sense("noun", "Zork"), *(counted("{n} zork", "{n} zorks", n) for n in (1, 2)))
    assert [say(each, "es") for each in words] == ["Zork", "Zork", "1 zork", "2 zorks"]


def test_no_spanish_sentence_guesses_a_characters_gender(spanish):
    agrees = re.compile(r"\{(name|other|who|ally)\} (ya )?(no )?(está|queda|es|sigue) (?!a )\w+(ad|id)[oa]\b")
    assert [text for forms in spanish.values() for text in forms if agrees.search(text)] == []


def test_numbers_pick_their_form_and_a_players_own_text_is_left_alone():
    left = [say(counted("{n} foe is left.", "{n} foes are left.", n), "es") for n in (0, 1, 2)]
    assert left == ["Quedan 0 enemigos.", "Queda 1 enemigo.", "Quedan 2 enemigos."]
    assert say(_("{name} appears.", name="Stress"), "es") == "Aparece Stress."


def test_one_english_word_can_have_two_spanish_ones():
    words = (_("Roll"), sense("noun", "Roll"))
    assert [str(word) for word in words] == ["Roll", "Roll"]
    assert [say(word, "es") for word in words] == ["Tirar", "Tirada"]


def test_the_command_line_narrates_and_refuses_in_spanish():
    run("new Tren --game chassis --base 1D12")
    run("do Tren add-character Ruth")
    assert "éxito +2" in run("do Tren check Ruth --faces 8 --language es")
    assert "ningún personaje llamado «Nadie»" in refused("do Tren check Nadie --language es")


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("pifia", "Fumble"),
        ("SOBREESFUERZO", "Overexerting"),
        ("persuasion", "Persuade"),
        ("chatarra", "Scraps"),
    ],
)
def test_a_spanish_term_finds_its_rule(typed, term):
    assert ask(f"rules {typed}")["term"] == term


def test_a_page_with_no_seat_follows_the_browser_until_its_switch_is_used(tmp_path):
    with new_site(tmp_path / "tables.db") as site:
        visitor = site.stranger()
        visitor.headers["accept-language"] = "es-ES,es;q=0.9,en;q=0.8"
        assert "Te damos la bienvenida" in visitor.get("/").text
        assert 'href="?language=en"' in visitor.get("/").text
        assert "Welcome" in visitor.get("/?language=en").text
        assert "Odds lab" in visitor.get("/odds").text
        assert "Odds lab" in visitor.get("/odds?language=xx").text

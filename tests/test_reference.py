import re
import runpy
from pathlib import Path

import pytest

from tablewright.games.survival.book.rulings import RULINGS
from tablewright.table.catalog import GAMES, game_called

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_reference_pages_are_up_to_date():
    pages = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if page(path.name) != text]
    assert len(pages) == 2 * len(GAMES)
    assert not stale, "Run: python scripts/write_reference.py"


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_an_entry(game):
    assert set(re.findall(r"^### (.+)", page(f"commands-{game}.md"), re.M)) == set(game_called(game).commands)


def test_every_survival_ruling_is_listed_once():
    listed = page("rulings-survival.md")
    assert [key for key, ruling in RULINGS.items() if listed.count(str(ruling.text)) != 1] == []


def test_the_dice_rulings_are_left_to_their_own_page():
    listed = page("rulings-chassis.md")
    assert "(dice.md)" in listed
    assert "exact mean" not in listed

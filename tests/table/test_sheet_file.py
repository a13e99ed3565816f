import re
import tomllib
from io import BytesIO
from pathlib import Path

import pytest

from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.sheet_file import export_sheet, import_sheet
from tests.support.saving import SAVINGS
from tests.support.sitting import Sitting

LINES = {
    "chassis": "add-character Zoë --quote 'Say \"when\" # twice' --ability 'Sangre fría'"
    " --ability Aim --stress 2",
    "survival": "add-character Zoë --skill 'Small Arms=6' --skill Persuade=5",
}


def with_zoe(game):
    sitting = Sitting(game)
    sitting.do(LINES[game])
    return sitting


def imported(game, data):
    sitting = Sitting(game)
    import_sheet(sitting.table, sitting.table.seat_as(), BytesIO(data))
    return sitting.show()["characters"]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("game", LINES)
def test_a_sheet_makes_the_same_character_however_it_was_saved(game, saving):
    sitting = with_zoe(game)
    data = SAVINGS[saving](export_sheet(sitting.view(), "zoe"))
    assert imported(game, data) == sitting.show()["characters"]


@pytest.mark.parametrize("game", LINES)
def test_keys_may_be_in_another_case(game):
    sitting = with_zoe(game)
    shouted = re.sub(r"(?m)^\[?\w+|false", lambda key: key[0].upper(), export_sheet(sitting.view(), "Zoë"))
    assert imported(game, shouted.encode()) == sitting.show()["characters"]


@pytest.mark.parametrize("game", LINES)
def test_a_blank_sheet_needs_only_a_name(game):
    sitting = Sitting(game)
    blank = export_sheet(sitting.view(), None)
    assert (tomllib.loads(blank)["format"], tomllib.loads(blank)["game"]) == (1, game)
    sitting.do("add-character Ivy")
    assert (
        imported(game, blank.replace('\nname = ""', "\nname = ‘Ivy’").encode())
        == sitting.show()["characters"]
    )


def test_the_manuals_sheet_imports():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    [ruth] = imported("chassis", re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1].encode())
    assert "Quick fingers" in [quality["text"] for quality in ruth["qualities"]]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("chassis", 'name = "A"\nabilty = ["x"]', "Line 2: .* Did you mean ability"),
        ("chassis", 'name = "A"\n\nName = "B"', "Line 3: “Name” repeats “name”"),
        ("chassis", 'name = "A"\nname = "B"', "Line 2: .* repeats a key"),
        ("chassis", "format = 1\nname = Ruth", "Line 2: Cannot read “name = Ruth”"),
        ("chassis", 'name = "A"\nquote = "open', "Line 2: Cannot read"),
        ("chassis", 'name = "A"\nstress = 1.5', "Line 2: .* not a whole number"),
        ("chassis", 'name = "A"\nquote = ["x"]', "Line 2: .* must be text"),
        ("chassis", 'name = "A"\nformat = 2\nwings = 2', "Line 2: .* upgrade"),
        ("chassis", 'game = "survival"\nname = "A"', "Line 1: .* table plays"),
        ("chassis", 'quote = "Who?"', "has no name"),
        ("chassis", "", "has no name"),
        ("chassis", '{"name":"Ruth"}', "Line 1: Cannot read"),
        ("survival", 'name = "A"\n[skills]\nStealth = 1\nPersuade = "high"', "Line 4: .* not a whole number"),
        ("survival", 'name = "A"\n[skills]\nStealth = 1\nstealth = 2', "Line 4: .* repeats"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_with_its_line(game, text, cause):
    sitting = Sitting(game)
    with pytest.raises(Refusal, match=cause):
        import_sheet(sitting.table, sitting.table.seat_as(), BytesIO(text.encode()))
    assert len(sitting.log()) == 1


def test_a_player_exports_only_their_own_sheet_and_imports_none_of_the_gms_fields():
    sitting = with_zoe("chassis")
    sitting.do("add-character Cole")
    with pytest.raises(NotAllowed):
        export_sheet(sitting.view("Cole"), "Zoë")
    own = export_sheet(sitting.view("Zoë"), "Zoë")
    seat = sitting.table.seat_as("Zoë")
    with pytest.raises(NotAllowed, match=rf"Line {own.splitlines().index('stress = 2') + 1}: Only the GM"):
        import_sheet(sitting.table, seat, BytesIO(own.encode()), "Twin")
    import_sheet(sitting.table, seat, BytesIO(own.replace("stress = 2", "").encode()), "Twin")
    assert sitting.character("Twin").seat == seat.id

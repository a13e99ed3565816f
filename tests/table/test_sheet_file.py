import re
import tomllib
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
import tomli_w

from tablewright.kernel.fields import fields_of
from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.sheet_file import export_sheet, import_sheet, in_ascii
from tests.support.saving import OTHER_ENCODINGS, SAVINGS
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
    shouted = re.sub(r"(?m)^\w+", lambda key: key[0].upper(), export_sheet(sitting.view(), "Zoë"))
    assert imported(game, shouted.encode()) == sitting.show()["characters"]


@pytest.mark.parametrize("game", LINES)
def test_a_blank_sheet_needs_only_a_name(game):
    sitting = Sitting(game)
    blank = export_sheet(sitting.view(), None)
    assert (tomllib.loads(blank)["format"], tomllib.loads(blank)["game"]) == (2, game)
    sitting.do("add-character Ivy")
    assert (
        imported(game, blank.replace('\nname = ""', "\nname = 'Ivy'").encode())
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
        ("chassis", 'name = "A"\nformat = 3\nwings = 2', "Line 2: .* upgrade"),
        ("chassis", 'game = "survival"\nname = "A"', "Line 1: .* table plays"),
        ("chassis", 'quote = "Who?"', "has no name"),
        ("chassis", "", "has no name"),
        ("chassis", '{"name":"Ruth"}', "Line 1: Cannot read"),
        ("chassis", '```toml\nname = "A"\n```', "Line 1: .* Markdown"),
        ("chassis", "format = 2\nname = “Ruth”", "Line 2: .* curly quotes"),
        ("chassis", 'name = "A"\nability = [\n  "x",\n  ‘y’,\n]', "Line 4: .* curly quotes"),
        ("chassis", 'name = "“A”"\nnpc = True', "Line 2: .* small letters"),
        ("chassis", 'name = "A"\nstress\u00a0= 1', "Line 2: .* no-break"),
        ("chassis", 'name = "A"\narmour = –1', "Line 2: .* plain hyphen"),
        ("chassis", 'name = "A"\nquote = "C:\\maps"', "Line 2: .* Inside quotes"),
        ("survival", 'name = "A"\nmoney = 1,200', "Line 2: .* digits alone"),
        ("survival", 'name = "A"\nmoney = 1.200', "Line 2: .* not a whole number"),
        ("survival", 'name = "A"\nmoney = ""\nmoney = 5', "Line 3: .* repeats a key of line 2"),
        ("survival", 'name = "A"\nskill.Stealth = 1\nskills.Persuade = 1', "Line 3: .* repeats"),
        ("survival", 'name = "A"\ncounters.Luck = 1\ncounters.LUCK = 2', "Line 3: .* repeats"),
        ("survival", 'name = "A"\n[counters]\n"Luck" = 1\n[Counters]\nHope = 1', "Line 4: .* repeats"),
        ("survival", 'name = "A"\nitems.Rope = "1"\ncounters.Rope = "x"', "Line 3: .* not a whole number"),
        ("survival", 'name = "A"\n[skills]\nStealth = 1\nPersuade = "high"', "Line 4: .* not a whole number"),
        ("survival", 'name = "A"\n[skills]\nStealth = 1\nstealth = 2', "Line 4: .* repeats"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_with_its_line(game, text, cause):
    sitting = Sitting(game)
    with pytest.raises(Refusal, match=cause):
        import_sheet(sitting.table, sitting.table.seat_as(), BytesIO(text.encode()))
    assert len(sitting.log()) == 1


@pytest.mark.parametrize("encoding", OTHER_ENCODINGS)
def test_a_sheet_in_another_encoding_is_refused(encoding):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        imported("chassis", 'name = "Zoë"'.encode(encoding))


def test_a_sheet_in_ascii_survives_a_shell_that_misreads_its_code_page():
    sitting = Sitting("survival")
    sitting.do("add-character 'Łucja 🎲' --item 'Piñata\\=1' --notes 骰")
    piped = in_ascii(export_sheet(sitting.view(), "Łucja")).encode().decode("cp437").encode("utf-16")
    assert imported("survival", piped) == sitting.show()["characters"]


def released_sheet(game):
    return (Path(__file__).parents[1] / f"campaigns/format-1/{game}.toml").read_text(encoding="utf-8")


def typed_values(field):
    if field.shape == "pairs":
        return ["{ Stealth = 2 }"]
    if field.options:
        return [f'"{field.options[0]}"']
    return {int: ["5", '"5"'], bool: ["true", '"yes"'], str: ['"x2"']}[field.type]


@pytest.mark.parametrize("game", LINES)
def test_no_field_typed_below_a_heading_becomes_an_entry_of_that_table(game):
    sitting, lines = Sitting(game), released_sheet(game).splitlines()
    below = [place + 1 for place, line in enumerate(lines) if line.startswith("[")]
    for field in fields_of(sitting.table.game.command("add-character")):
        placings = [(place, field.name) for place in below]
        placings += [(len(lines), key) for key in (field.name, field.name.title(), field.flag[2:])]
        for (place, key), value in product(placings, typed_values(field)):
            # Among the items, that is just how the release wrote five of an item with this name.
            if (lines[place - 1], value) == ("[items]", '"5"'):
                continue
            text = "\n".join([*lines[:place], f"{key} = {value}", *lines[place:]])
            with pytest.raises(Refusal, match=f"Line {place + 1}: .* two readings|has no quality"):
                import_sheet(sitting.table, sitting.table.seat_as(), BytesIO(text.encode()))


@pytest.mark.parametrize("typed", ["money = 50", "Money = 50", "mony = 50", "armour = 2"])
def test_a_field_typed_after_the_counters_of_a_released_sheet_is_refused(typed):
    text = released_sheet("survival").replace('# "…" = 1', "Morale = 2") + typed
    with pytest.raises(Refusal, match="two readings"):
        imported("survival", text.encode())


def test_a_field_typed_at_the_end_of_a_sheet_is_that_field():
    sheet = export_sheet(with_zoe("survival").view(), "Zoë") + "money = 50\n"
    with pytest.raises(Refusal, match="repeats a key of line"):
        imported("survival", sheet.encode())
    [zoe] = imported("survival", sheet.replace('money = ""\n', "").encode())
    assert (zoe["money"], zoe["counters"]) == (50, {})


def test_an_entry_may_have_the_name_of_a_field():
    items = 'Notes = "1"\nArmor = "1"\nsupplies = "1, price 4"\nFlashlight'
    text = released_sheet("survival").replace("Flashlight", items)
    [mara] = imported("survival", text.replace('# "…" = 1', 'Money = 3\n"scraps" = 4\nSide = 5').encode())
    assert {"Notes", "Armor", "supplies"} <= set(mara["items"])
    assert (mara["money"], mara["counters"]) == (14, {"Money": 3, "scraps": 4, "Side": 5})


@pytest.mark.parametrize("quality", ["Armour", "agility", "armour", "name"])
def test_a_released_sheet_may_end_with_the_value_of_a_quality_that_is_named_like_a_field(quality):
    text = released_sheet("chassis").replace("Forged papers", quality) + f'{quality} = "+3"\n'
    [ruth] = imported("chassis", text.encode())
    assert (ruth["values"][quality], ruth["armour"]) == ("+3", None)


@pytest.mark.parametrize(
    ("items", "counters"),
    [
        ({"name": "1", "money": "3", "notes": "1, price 4"}, {"money": 5, "notes": 2, "Name": 3}),
        ({"Rope": "1", "rope": "2"}, {"Fuel": 1, "fuel": 2, "Año": 3, "Ano": 4}),
    ],
)
def test_entries_named_like_fields_or_like_each_other_come_back_from_either_format(items, counters):
    # As the release wrote a character with these.
    released = 'format = 1\ngame = "survival"\nname = "Ann"\nmoney = 7\n\n'
    released += "# Items\n" + tomli_w.dumps({"items": items}) + "\n# Counters\n"
    released += tomli_w.dumps({"counters": counters})
    sitting = Sitting("survival")
    import_sheet(sitting.table, sitting.table.seat_as(), BytesIO(released.encode()))
    [ann] = sitting.show()["characters"]
    assert (ann["name"], ann["money"], list(ann["items"]), ann["counters"]) == (
        "Ann",
        7,
        list(items),
        counters,
    )
    assert imported("survival", export_sheet(sitting.view(), "Ann").encode()) == [ann]


def test_a_player_exports_only_their_own_sheet():
    sitting = with_zoe("chassis")
    sitting.do("add-character Cole")
    sitting.do("add-character Vessa --npc")
    for other in ("Zoë", "Vessa"):
        with pytest.raises(NotAllowed):
            export_sheet(sitting.view("Cole"), other)

import io
import re

import pytest

from tablewright.games.chassis.book.ready_made import READY_MADE
from tablewright.games.chassis.book.settings import QUESTIONS
from tablewright.games.chassis.game import GAME
from tablewright.games.chassis.state.labels import Label
from tablewright.games.chassis.state.sheet import Attached
from tablewright.refusal import Refusal
from tablewright.table.sheet_file import export_sheet, import_sheet
from tests.support.sitting import Sitting


def made_again(sitting, name):
    other = Sitting("chassis")
    other.table.do(other.table.seat_as(), "add-character", GAME.sheet(sitting.state, sitting.character(name)))
    return other


def test_a_played_character_comes_back_the_same_from_its_sheet():
    sitting = Sitting("chassis")
    for line in [
        "question vice 'What tempts them?'",
        "add-character Ruth --ready-made odessa --nuance Left-handed --answer vice=Cards --caster",
        "qualify Ruth Lassoing",
        "qualify Ruth 'E=mc2'",
        "qualify Ruth Limp --kind disability",
        "check Ruth --quality E=mc2=+3 --emphasis 12 --faces 7",
        "adjust Ruth --stress 2 --damage 3 --hp 20 --weapon x2 --armour 1",
    ]:
        sitting.do(line)
    assert sitting.character("Ruth").values == {"E=mc2": "+3"}
    assert made_again(sitting, "Ruth").character("Ruth") == sitting.character("Ruth")


PLAYED = [
    "add-character Ruth --ability Aim --ability Luck --disability Limp --nuance Tall --ability Tall",
    "veto Ruth Limp",
    "sacrifice Ruth Luck --now",
    "qualify Ruth Famous --kind nuance",
    "adjust Ruth --emphasis 4 --stress 2 --damage 3 --range -2 --hp 20 --weapon x2 --armour 1",
    "grant Ruth '2 emphasis' --until scene",
    "grant Ruth 2D6 --reason 'Her father\"s \\ luck' --until session",
    "grant Ruth failure",
    "grant Ruth die --each-round --reason Rage",
    "label Ruth Wounded",
    "label Ruth Plain",
    "label Ruth 'Half = blind' --mod /2 --lasts 2 --span sessions",
    "condition Ruth Cursed --until 'she sleeps, or it rains'",
    "condition Ruth Dizzy --matching",
    "check Ruth",
    "check Ruth --quality Aim=+3 --quality 'nuance: Tall=-1' --faces 4",
    "defer Ruth --faces 5",
    "wait Ruth",
]


def all_of(sitting):
    """Ruth and what she holds, with no ids."""
    labels = {label.id: label.text for label in sitting.state.all(Label)}
    held = [each.model_dump(exclude={"id", "character"}) for each in sitting.state.all(Attached)]
    held = [each | {"source": labels.get(each.get("source"), each.get("source"))} for each in held]
    return sitting.character("Ruth").edit(id="", seat=None), sorted(held, key=repr)


@pytest.fixture(scope="module")
def played():
    sitting = Sitting("chassis")
    for line in PLAYED:
        sitting.do(line)
    return sitting


def imported(text, who=None, options=""):
    other = Sitting("chassis", options)
    seat = other.table.seating.admit(who, "player")[0] if who else other.table.seat_as()
    import_sheet(other.table, seat, io.BytesIO(text.encode()))
    return other


def test_a_sheet_file_holds_all_that_a_character_has(played):
    assert len(all_of(played)[1]) == 12
    assert all_of(imported(export_sheet(played.view(), "Ruth"))) == all_of(played)


def test_a_players_own_export_comes_in_and_the_gm_is_asked_about_the_rest(played):
    other = imported(export_sheet(played.view("Ruth"), "Ruth"), "Ana")
    ruth, held = all_of(other)
    assert (ruth.answers("ability"), ruth.emphasis, ruth.weapon, held) == (["Aim", "Tall"], 0, None, [])
    for said in (
        "Abilities: Aim; Tall",
        "6 emphasis",
        "Weapon: x2",
        "Wounded",
        "Aim +3",
        "automatic failure",
    ):
        assert said in other.log()[-1]["text"]
    other.do("approve")
    assert all_of(other) == all_of(played)


def test_a_throw_deferred_on_other_dice_lapses_aloud(played):
    other = imported(export_sheet(played.view(), "Ruth"), options="--base 2D6+")
    assert "no longer has a deferred throw (4)" in other.log()[-1]["text"]


def test_an_npcs_sheet_file_keeps_which_answers_are_revealed():
    sitting = Sitting("chassis")
    for line in ["add-character Vessa --npc --past Prison --future Betrayal", "reveal-answer Vessa past"]:
        sitting.do(line)
    assert made_again(sitting, "Vessa").character("Vessa") == sitting.character("Vessa")


@pytest.mark.parametrize(
    ("given", "saying"),
    [
        ("--label Ill=lats=2", "Cannot read “lats”"),
        ("--label Ill=lasts=1,000", "one whole number"),
        ("--label Ill=lasts", "has no value"),
        ("--label Ill=span=years", "span"),
        ('--label "Ill=until=it\'s"', "opens a quote"),
        ("--reserve luck", "is not one of"),
        ("--reserve die", "needs its mod"),
        ("--reserve 'action faces=13'", "cannot show 13"),
        ("--reserve 'action total=13'", "cannot total 13"),
        ("--reserve 'reroll rounds=0'", "above 0"),
        ("--temporary 'luck scene=2'", "under one of"),
        ("--past Prison --answer past=School", "answered twice"),
        ("--ability Aim --value Aim=+1 --value ability=+2", "both +1 and +2"),
    ],
)
def test_a_slip_on_a_sheet_is_named(given, saying):
    with pytest.raises(Refusal, match=re.escape(saying)):
        Sitting("chassis").do(f"add-character Ruth {given}")


def test_a_full_sheet_takes_no_more_and_a_small_change_to_it_stores_little():
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth")
    seat, nuances = sitting.table.seat_as("Ruth"), [f"Nuance {n}" for n in range(2_000)]
    for too_much in (nuances, [f"{n}{'x' * 19_000}" for n in range(11)]):
        with pytest.raises(Refusal, match="at most 500 answers"):
            sitting.table.do(seat, "fill", {"character": "Ruth", "nuance": too_much})
    sitting.table.do(seat, "fill", {"character": "Ruth", "nuance": nuances[:499]})
    sitting.do("fill Ruth --ability Aim --as Ruth")
    assert len(list(sitting.table.history.forwards())[-1].entry.model_dump_json()) < 1_000
    with pytest.raises(Refusal, match="at most 500 answers"):
        sitting.do("fill Ruth --nuance More --as Ruth")


def test_the_gm_can_bring_in_a_sheet_as_long_as_format_1_allowed():
    sitting = Sitting("chassis")
    nuances, gained = ([f"{word} {n}" for n in range(2_000)] for word in ("Nuance", "Gained"))
    values = dict.fromkeys(nuances[:600], "+1")
    sheet = {"name": "Ruth", "nuance": nuances, "gained_nuance": gained, "value": values}
    sitting.table.do(sitting.table.seat_as(), "add-character", sheet)
    ruth = sitting.character("Ruth")
    assert (ruth.answers("nuance"), ruth.values) == (nuances + gained, values)
    with pytest.raises(Refusal, match="at most 500 answers"):
        sitting.table.do(sitting.table.seat_as("Ruth"), "add-character", {"name": "Mule", "nuance": nuances})


def test_ready_made_characters_cover_four_frames_and_answer_every_question():
    sitting = Sitting("chassis")
    for name in READY_MADE:
        sitting.do(f"add-character '{name}' --ready-made '{name}'")
        assert all(sitting.character(name).answers(question) for question in QUESTIONS)
    assert len({each.frame for each in READY_MADE.values()}) >= 4


@pytest.mark.parametrize("frame", ["", "Peplum"])
def test_a_new_character_takes_the_frame_of_the_table(frame):
    sitting = Sitting("chassis", f"--frame '{frame}'")
    sitting.do("add-character Ruth")
    assert sitting.character("Ruth").answers("frame") == ([frame] if frame else [])

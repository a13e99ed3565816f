"""Nothing that waits is dropped, limits refuse the new thing, and an entry stores what changed."""

from io import BytesIO

import pytest

from tablewright.games.survival.state.roll_records import Roll
from tablewright.refusal import Refusal
from tablewright.table.sheet_file import export_sheet, import_sheet
from tests.support.sitting import Sitting


def table_with(*lines):
    sitting = Sitting("survival")
    for line in lines:
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    ("kind", "habit"),
    [
        ("roll", ["test Bo Stealth --covered --kept 5 --as Bo"]),
        ("roll", ["test Bo Stealth --secret --kept 5"]),
        ("roll", ["test Bo Stealth --private --kept 5 --as Bo"]),
        ("roll", ["test Bo Stealth --kept 1"]),
        ("request", ["ask Stealth Bo"]),
        ("track", ["ask Stealth Bo --group all"]),
        ("find", ["task Bo refine --kept 15"]),
        ("blast", ["grenade Bo --kept 15"]),
        ("character", ["add-character Rat{n} --npc --condition dying --item Key=1"]),
    ],
    ids=lambda each: each if isinstance(each, str) else each[0],
)
def test_the_oldest_still_waits_after_many_more(kind, habit):
    sitting = table_with("add-character Bo", *(line.format(n=n) for n in range(45) for line in habit))
    waiting = [record for record in sitting.state.records.values() if record.kind == kind]
    assert len(waiting) == 45 + (kind == "character")


def test_a_20_can_be_picked_long_afterwards_and_then_goes():
    sitting = table_with("add-character Bo", "test Bo Stealth --kept 20", *["test Bo Medicine --kept 5"] * 50)
    assert any(offer.args.get("roll") == "r1" for offer in sitting.view("Bo").offers())
    sitting.do("effect easier --as Bo")
    assert [edge.skill for edge in sitting.character("Bo").edges] == ["Stealth"]
    sitting.do("test Bo Medicine --kept 5")
    assert len(sitting.state.all(Roll)) == 40


OLD_ROLLS = (
    "add-character Bo",
    "task Bo forage 2 --secret --kept 12",
    "test Bo Stealth --kept 20",
    "test Bo Athletics --kept 1",
    *["test Bo Medicine --kept 5"] * 39,
    "test Bo Persuade --kept 20",
)


@pytest.mark.parametrize("unit", ["scene", "story", "downtime"])
def test_an_old_effect_waits_however_far_the_clock_moves(unit):
    sitting = table_with(*OLD_ROLLS, f"advance {unit} --fed", "effect easier --roll r1 --as Bo")
    assert [edge.skill for edge in sitting.character("Bo").edges] == ["Stealth"]


def test_the_gm_sets_old_rolls_aside_at_once_and_keeps_the_recent_and_the_held():
    sitting = table_with(*OLD_ROLLS)
    assert "unpicked effects of 2 old rolls" in sitting.do("dismiss old-rolls")["text"]
    assert [roll.id for roll in sitting.state.all(Roll) if roll.waits] == ["gm-r1", "r42"]
    with pytest.raises(Refusal, match="No old roll is waiting"):
        sitting.do("dismiss old-rolls")
    assert "Supplies ×2" in sitting.do("reveal --roll gm-r1")["text"]


def test_past_the_limit_a_players_covered_roll_is_refused_and_the_gms_is_kept():
    covered = "test Bo Stealth --covered --kept 5 --as Bo"
    sitting = table_with("add-character Bo", "test Bo Medicine --secret --kept 12", *[covered] * 200)
    with pytest.raises(Refusal, match="200 such rolls"):
        sitting.do(covered)
    assert sitting.do("reveal --roll gm-r1")["skill"] == "Medicine"
    sitting.do("dismiss gm-r2")
    assert "sets aside a covered roll of Bo" in sitting.log("Bo")[-1]["text"]
    sitting.do(covered)


def test_asking_again_leaves_a_waiting_request_as_it_was():
    sitting = table_with(
        "add-character Bo",
        "add-character Ivy",
        "initiative Bo --ask --covered --difficulty 7",
        "ask Stealth Bo --covered --disadvantage 2",
    )
    waiting = sitting.show()["records"]["request"]
    sitting.do("initiative --ask --difficulty 0")
    sitting.do("ask Stealth")
    assert sitting.show()["records"]["request"][:2] == waiting
    assert sitting.show()["records"]["fight"][0]["rolling"] == 2


def hoarder(items):
    sitting = Sitting("survival")
    hoard = {f"Thing {n}": "1" for n in range(items - 1)} | {"Gun": "1, Small Arms, magazine 8, spare 9"}
    sitting.table.do(sitting.table.seat_as(), "add-character", {"name": "Bo", "items": hoard})
    sitting.do("add-foe Rat --tier boss")
    return sitting


@pytest.mark.parametrize(
    "line", ["attack Bo Rat --kept 12", "act Bo draw --item Gun", "item Bo 'Thing 3' --remove", "item Bo New"]
)
def test_an_entry_stores_no_more_with_2000_items_than_with_20(line):
    def stored(items):
        sitting = hoarder(items)
        sitting.do(line)
        return len(list(sitting.table.history.forwards())[-1].entry.model_dump_json())

    # A position in the list takes two more digits.
    assert stored(2000) <= stored(20) + 10


def test_a_full_pack_refuses_one_more_item_and_its_sheet_comes_back():
    sitting = hoarder(5000)
    with pytest.raises(Refusal, match="5000"):
        sitting.do("item Bo Straw --as Bo")
    other = Sitting("survival")
    import_sheet(other.table, other.table.seat_as(), BytesIO(export_sheet(sitting.view(), "Bo").encode()))
    assert other.character("Bo").items == sitting.character("Bo").items


@pytest.mark.parametrize(
    "line",
    [
        "item Bo money --add 1",
        "item Bo Coin --add 1",
        "item Bo Car --details 'price 2000000000'",
        "edit-character Bo --item Car=2000000000",
        "trade Bo Coin --sell --price 1",
        "task Bo travel 1000000000",
    ],
)
def test_a_count_past_its_limit_is_refused(line):
    sitting = table_with("add-character Bo --money 1000000000 --item Coin=1000000000")
    with pytest.raises(Refusal, match="1000"):
        sitting.do(f"{line} --as Bo")


WEATHERED = [
    "add-character Bo --ready-made touched --notes 'Owes Ivy' --counter Morale=2 --rating 1",
    "test Bo Stealth --kept 20",
    "effect easier",
    "advance downtime --days 2",
    "learn Bo Stealth --kept 15",
    "test Bo Medicine --kept 20",
    "effect easier",
    "condition Bo encumbered --as Bo",
    "hazard poison Bo --difficulty -2 --kept 3 --non-lethal",
    "hazard cold Bo --wounds 2",
    "rest Bo --hours 1 --as Bo",
    "power Bo Wither --maintain --kept 15",
]


@pytest.mark.parametrize("by", ["the GM", "a player"])
def test_an_exported_sheet_comes_back_as_the_same_character(by):
    sitting, other = table_with(*WEATHERED), Sitting("survival")
    seat = other.table.seat_as() if by == "the GM" else other.table.seating.admit("Pat", "player")[0]
    import_sheet(other.table, seat, BytesIO(export_sheet(sitting.view("Bo"), "Bo").encode()))
    if by == "a player":
        assert (other.character("Bo").rating, other.character("Bo").exposures) == (0, {})
        assert "Rating from 0 to 1" in other.log()[-1]["text"]
        other.do("approve")
    assert other.character("Bo").edit(seat=None) == sitting.character("Bo")
    assert len(other.show()["records"]["wound"]) == len(sitting.show()["records"]["wound"]) == 1

"""What is said of a thing before the tap."""

from tablewright.games.survival.things.describing import known_choices
from tests.support.sitting import Sitting


def table_with(*lines):
    sitting = Sitting("survival")
    for line in ("add-character Ruth --money 100", "add-foe Raider", *lines):
        sitting.do(line)
    return sitting


def said(sitting, line):
    return " ".join(map(str, sitting.preview(line).lines))


def test_a_sale_says_what_it_brings():
    sitting = table_with("trade Ruth Nails --count 16 --price 8 --kind tool")
    assert "Nails ×16 for 8" in said(sitting, "trade Ruth Nails --count 16 --sell --as Ruth")


def test_an_attack_says_beforehand_that_it_does_not_use_a_thing_of_unknown_kind():
    sitting = table_with("trade Ruth Shotgun --price 30")
    assert "nobody has said what the Shotgun is" in said(sitting, "attack Ruth Raider --as Ruth")


def test_a_player_is_offered_only_what_players_have_seen():
    sitting = table_with(
        "trade Ruth Rope --price 5",
        "trade Ruth Rope --sell",
        "item Raider Idol",
        "item Raider Key",
        "item Raider Key --remove",
    )
    offered = [{each.value for each in known_choices(sitting.view(who).state)} for who in ("Ruth", None)]
    assert offered == [{"Rope"}, {"Rope", "Idol", "Key"}]

"""What the GM is shown before time moves on."""

import pytest

from tests.support.sitting import Sitting


def after(*lines):
    sitting = Sitting("chassis", "--base 1D12")
    for line in ("add-character Ann", "add-character Bob", "add-character Cat", *lines):
        sitting.do(line)
    return sitting


def foreseen(sitting, line):
    return " ".join(map(str, sitting.preview(line).lines))


@pytest.mark.parametrize(
    ("given", "line", "said"),
    [
        ("label Bob Dazed --lasts 1 --span rounds", "end round", "“Dazed” ends for Bob."),
        ("label Bob Dazed --lasts 3 --span rounds", "end round", "Bob still has Dazed (for 2 rounds)."),
        ("label Bob Ill --lasts 2 --span seasons", "intervene Later --seasons 1", "Bob still has Ill"),
        ("grant Bob reroll --until scene", "end scene", "Bob no longer has"),
        ("grant Bob emphasis --until session", "end session", "Bob loses 1 emphasis"),
        ("adjust Bob --range 4", "end scene", "Bob's range of 4 is cleared."),
        ("adjust Bob --damage 4", "end scene --heal", "Bob recovers"),
    ],
)
def test_the_preview_names_whom_it_changes_and_nobody_else(given, line, said):
    text = foreseen(after(given), line)
    assert said in text
    assert "Ann" not in text


def test_the_end_of_a_scene_foretells_that_of_its_level_and_competitions():
    text = foreseen(after("level 1", "fight Ann --foe Rat", "compete Bob --label Chase"), "end scene")
    assert "level of 1 ends" in text
    assert "Combat (Ann): over." in text
    assert "Chase (Bob): over." in text


@pytest.mark.parametrize(("rounds", "asks"), [(2, False), (1, True)])
def test_next_round_is_one_tap_unless_something_would_run_out(rounds, asks):
    sitting = after(f"label Bob Dazed --lasts {rounds} --span rounds")
    [offer] = [each for each in sitting.view().offers() if each.args.get("period") == "round"]
    assert bool(offer.asks) is asks


def test_whoever_is_wounded_is_named_once():
    text = foreseen(after("label Bob Wounded", "adjust Bob --damage 3"), "end session --heal")
    assert text.count("Bob is wounded") == 1


def test_a_fight_and_those_outside_it_each_have_their_own_next_round():
    offers = after("fight Ann --foe Rat").view().offers()
    whose = {each.args.get("contest") for each in offers if each.args.get("period") == "round"}
    assert whose == {"all", "outside", "k1"}

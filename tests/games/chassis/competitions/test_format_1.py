"""A table that the first release left in the middle of three competitions, on 1D12.

It is in round 2. Ann and Bob fight an Ogre with 35 HP left; Ann has rolled, and Bob, who is Dazed (-1) for
two rounds, has waited for +2. Cat's track is at 1 of 5. Dan fights the PC Eve.
"""

from pathlib import Path

import pytest

from tests.support.command_line import ask, run


@pytest.fixture
def do(tmp_path):
    db = tmp_path / "club.db"
    run("import --db", db, Path(__file__).with_name("format-1-split-party.jsonl"))
    return lambda line: ask(f"do T {line} --db", db)


def test_each_competition_counts_on_from_the_old_round_by_itself(do):
    assert "Round 3 begins for Cat." in do("check Cat --faces 9")["text"]
    assert "Round 4 begins for Cat." in (text := do("check Cat --faces 9")["text"])
    assert "OK 3/5" in text
    roll = do("check Bob --faces 8")
    assert "Round 3 begins for Ann, Bob." in roll["text"]
    assert roll["total"] == 9
    assert "32 HP left" in roll["text"]


def test_the_pc_among_the_foes_now_scores(do):
    assert "Dan takes 3 damage" in do("check Eve --faces 9")["text"]


def test_the_round_ends_for_all_of_them_as_it_did(do):
    assert do("end round")["text"].count("Round 3 begins") == 3

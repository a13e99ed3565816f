import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import tablewright
from tablewright.dice.notation import parse

CASES = tomllib.loads(Path(__file__).with_name("known_odds.toml").read_text(encoding="utf-8"))["cases"]


def arguments(case):
    return {key: value for key, value in case.items() if key != "expect"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(arguments(case).values()))
def test_a_roll_has_the_odds_found_by_listing_every_throw(case):
    answer = tablewright.odds(**arguments(case)).as_json()
    assert {field: answer[field] for field in case["expect"]} == case["expect"]
    assert sum(Fraction(answer[field]) for field in ("success", "neutral", "failure")) == 1
    assert sum(map(Fraction, answer["distribution"].values())) + Fraction(answer["tail"]) == 1
    roll = parse(case["text"], case.get("notation", "chassis"))
    assert (roll.average, roll.maximum) == (answer["average"], answer["maximum"])

from typing import Annotated, Literal

import pytest

from tablewright.kernel.command import Ask, Rolling, fixed
from tablewright.kernel.fields import MAX_TEXT, read_command
from tablewright.refusal import Unreadable
from tests.support.sitting import Sitting


class Haggle(Rolling):
    word = "haggle"

    trader: Annotated[str, Ask("Trader", positional=True)]
    price: Annotated[int, Ask("Price")] = 10
    rudely: Annotated[bool, Ask("Rudely")] = False
    side: Annotated[Literal["buy", "sell"], Ask("Side")] = "buy"
    skill: Annotated[dict[str, int], Ask("Skills", choices=fixed({}))] = {}  # noqa: RUF012
    bids: Annotated[tuple[int, ...], Ask("Bids")] = ()

    def decide(self, play):
        raise NotImplementedError


def test_a_form_and_json_give_the_same_command():
    typed = {
        "trader": " Bo ",
        "price": "−4",
        "rudely": "on",
        "side": "SELL",
        "skill": ["a=1"],
        "faces": "3, 4",
    }
    sent = {"trader": "Bo", "price": -4, "rudely": True, "side": "sell", "skill": {"a": 1}, "faces": [3, 4]}
    assert read_command(Haggle, typed) == read_command(Haggle, sent) == Haggle(**sent)


def test_a_field_left_blank_takes_its_default():
    assert read_command(Haggle, {"trader": "Bo", "price": "", "side": ""}) == Haggle(trader="Bo")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"trader": ""}, "Trader: this is needed"),
        ({"trader": "x" * (MAX_TEXT + 1)}, "Trader: shorten it"),
        ({"trader": "a\0b"}, "not text"),
        ({"trader": ["Bo"]}, "must be text"),
        ({"price": "1.5"}, "Price: “1.5” is not a whole number"),
        ({"price": "9" * 5000}, "not a whole number"),
        ({"price": 10**10}, "between"),
        ({"rudely": "maybe"}, "neither yes nor no"),
        ({"side": "steal"}, "not one of buy, sell"),
        ({"skill": ["Persuade"]}, "NAME=VALUE"),
        ({"skill": ["Persuade=1", "persuade=2"]}, "“persuade” is given twice"),
        ({"price": "1,200"}, "if “1,200” means 1200"),
        ({"price": "1.200"}, "if “1.200” means 1200"),
        ({"bids": "5, 1,000"}, "Write 1000 or 1, 0"),
        ({"prize": 3}, "Did you mean price"),
    ],
)
def test_a_bad_field_is_refused_by_name(args, cause):
    with pytest.raises(Unreadable, match=cause):
        read_command(Haggle, {"trader": "Bo", **args})


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("survival", "edit-character Pat --money +50"),
        ("survival", "edit-character Pat --skill Stealth=+50"),
        ("survival", "item Pat Rope --count +50"),
        ("survival", "set-clock --day +50"),
        ("chassis", "adjust Pat --hp +50"),
    ],
)
def test_a_plus_sign_is_refused_where_the_number_would_replace_another(game, line):
    sitting = Sitting(game)
    sitting.do("add-character Pat")
    with pytest.raises(Unreadable, match="Write 50 to replace it"):
        sitting.do(line)
    sitting.do(line.replace("+", ""))

import pytest

from tablewright.cards.parsing import parse
from tablewright.cards.scenes import Listed, by_key, circumstances_in, people_in
from tablewright.refusal import Unreadable

CARDS = {"Bandit", "Wolf", "3 Sisters", "Unit 7", "Smith, John", "Rex (dog)"}
THREE = [Listed("Bandit", 3)]


def written(yaml, key="foes"):
    return by_key(parse(f"---\n{yaml}\n---\n").properties)[key]


@pytest.mark.parametrize(
    ("yaml", "expected"),
    [
        *(
            (f"foes: {typed}", THREE)
            for typed in (
                "3 Bandit",
                "3 Bandits",
                "3x Bandit",
                "3 × [[Bandit]]",
                "Bandit x3",
                "Bandit ×3",
                "Bandit (3)",
                "[[Bandit]] x3",
                "{Bandit: 3}",
                "[Bandit, Bandit, Bandit]",
                "\n  - Bandit: 3",
                "\n  - Name: '[[Bandit|thugs]]'\n    Count: 3",
                "\n  Bandit: {count: 3}",
            )
        ),
        ('FOES: "[[Bandit]]"', [Listed("Bandit")]),
        ("Foes: [[Bandit]]", [Listed("Bandit")]),
        ("foes: [[Bandit]], 2 Wolves", [Listed("Bandit"), Listed("Wolf", 2)]),
        (
            "foes: 2 Wolf (hidden, in Old mill); Unit 7",
            [Listed("Wolf", 2, True, "Old mill"), Listed("Unit 7")],
        ),
        ("foes: {card: Wolf, hidden: no, zone: Yard}", [Listed("Wolf", zone="Yard")]),
        (
            "foes: [3 Sisters, 2 Unit 7, Rex (dog)]",
            [Listed("3 Sisters"), Listed("Unit 7", 2), Listed("Rex (dog)")],
        ),
        ("foes: Smith, John", [Listed("Smith, John")]),
    ],
)
def test_people_are_read_as_they_are_typed(yaml, expected):
    assert people_in(written(yaml), CARDS.__contains__) == expected


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("0 Bandit", "from 1 to 50"),
        ("{Bandit: 2.5}", "from 1 to 50"),
        ("[30 Bandit, 30 Bandit]", "from 1 to 50"),
        ("{name: Bandit, cuont: 3}", "Did you mean count"),
        ("Bandit (asleep)", "Cannot read “asleep”"),
        ("true", "Give names"),
    ],
)
def test_what_cannot_be_read_is_named(typed, saying):
    with pytest.raises(Unreadable, match=saying):
        people_in(written(f"foes: {typed}"), CARDS.__contains__)


@pytest.mark.parametrize(
    "typed",
    [
        "fog, Thin ice +1",
        "[fog, Thin ice (+1)]",
        "{fog: , Thin ice: +1}",
        "[fog, {name: Thin ice, weight: 1}]",
    ],
)
def test_circumstances_are_read_as_they_are_typed(typed):
    found = circumstances_in(written(f"circumstances: {typed}", "circumstances"))
    assert [(each.name, each.modifier) for each in found] == [("fog", None), ("Thin ice", "+1")]

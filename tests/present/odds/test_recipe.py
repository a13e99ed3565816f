import re

import pytest

from tablewright.dice.notation import parse
from tablewright.present.odds.answers import gallery
from tablewright.present.odds.pieces import FAMILIES, SLOTS
from tablewright.present.odds.recipe import recipe_of


def write(pick):
    """What the page's builder writes for a pick; a slot left out takes its default."""

    def slot(found):
        holds, default = SLOTS[found[1]].holds, SLOTS[found[1]].default
        value = pick.get("values", {}).get(found[1])
        if holds in FAMILIES:
            return write(value or {"pattern": FAMILIES[holds][0].pattern})
        return value or default

    return re.sub(r"\$([a-z]+)", slot, pick["pattern"])


def rebuilt(recipe):
    combine = write(recipe["combine"])
    dice = ("," if combine else "+").join(map(write, recipe["dice"]))
    text = " MOD".join([dice + combine + write(recipe["special"]), *map(write, recipe["modifiers"])])
    conditions = {
        name: write(recipe[name]["joiner"]).join(map(write, recipe[name]["checks"]))
        for name in ("critical", "fumble", "hyperbole")
    }
    return parse(text, **conditions)


PLACES = {"die": "{}", "combine": "2D8{}", "special": "2D8{}", "modifier": "3D4 MOD{}"}


@pytest.mark.parametrize("notation", ["chassis", "common"])
@pytest.mark.parametrize("family", PLACES)
def test_every_piece_writes_a_roll_that_the_builder_can_take_up_again(family, notation):
    for piece in FAMILIES[family]:
        roll = parse(PLACES[family].format(write(piece._asdict())), notation)
        assert rebuilt(recipe_of(roll)) == roll


def test_every_condition_can_be_built_and_taken_up_again():
    checks = [write(piece._asdict()) for piece in FAMILIES["check"]]
    roll = parse("2D6+&1D6", critical=" or ".join(checks), fumble=" and ".join(checks))
    assert rebuilt(recipe_of(roll)) == roll


def test_the_builder_offers_all_ten_kinds_of_modifier():
    assert len({piece.kind for piece in FAMILIES["modifier"]}) == 10


def test_every_roll_of_the_gallery_can_be_built():
    assert len(gallery()) == 16
    for _kind, glances in gallery():
        for glance in glances:
            assert rebuilt(glance.recipe) == parse(glance.formula)
            assert sum(glance.chances.values()) == 1


@pytest.mark.parametrize(
    "roll", [parse("(2d6+1)*2"), parse("3d6kh2dl1"), parse("2d6", critical="doubles and no 1 or total=7")]
)
def test_a_roll_beyond_the_pieces_has_no_recipe(roll):
    assert recipe_of(roll) is None

"""Format 1 stored no kind, and its items go on doing what they did."""

import pytest

from tablewright.games.survival.state.survivor import Survivor


@pytest.mark.parametrize(
    ("name", "stored", "kind"),
    [
        ("Old faithful", {"skill": "Long Arms"}, "long-arms"),
        ("Egg", {"grenade": True}, "grenade"),
        ("Smoke grenades", {}, "grenade"),
        ("First aid kit (2)", {}, "first-aid-kit"),
        ("Surgery tools", {}, "surgery-kit"),
        ("Tool kit", {}, "crafting-kit"),
        ("Bullets", {}, "ammunition"),
        ("Bow and arrows", {}, "tool"),
        ("Rope", {}, "tool"),
    ],
)
def test_an_item_with_no_kind_gets_the_one_that_it_acted_as(name, stored, kind):
    who = Survivor.model_validate({"id": "c1", "name": "Ruth", "items": {name: stored}})
    assert who.items[name].kind == kind

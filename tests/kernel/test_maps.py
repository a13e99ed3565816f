"""Drawing a map, in either game."""

import json
import random
from itertools import product

import pytest

from tablewright.kernel.stage.map_plans import read_plan, written_plan
from tablewright.kernel.stage.maps import map_of
from tablewright.kernel.stage.record import stage_of
from tablewright.refusal import Refusal
from tablewright.table.binder.maps import map_plan
from tablewright.table.binder.saving_maps import add_plan
from tablewright.table.catalog import GAMES, game_called
from tests.support.images import stock_pictures
from tests.support.maps import stock_map
from tests.support.sitting import Sitting


@pytest.fixture(params=GAMES)
def mill(request):
    sitting = Sitting(request.param)
    stock_pictures(sitting.table)
    stock_map(sitting.table)
    for line in ("add-character Ruth", "lay-map Mill", "add-character Rat --npc"):
        sitting.do(line)
    return sitting


def test_an_npc_goes_out_of_sight_with_its_zone_and_a_pc_reveals_it(mill):
    assert mill.character("Ruth").zone == "Yard"
    mill.do("move-token Rat Vault")
    assert "Rat" not in str(mill.show("Ruth"))
    with pytest.raises(Refusal, match=r"Yard cannot be hidden.*Ruth"):
        mill.do("hide-zone Yard")
    mill.do("move-token Ruth Vault")
    assert all(name in str(mill.show("Ruth")) for name in ("Rat", "Vault"))
    mill.do("undo")
    assert "Vault" not in str(mill.show("Ruth"))


def test_people_stay_in_a_zone_that_is_renamed_and_start_afresh_on_a_new_map(mill):
    mill.do("move-token Ruth Mill")
    mill.do("draw-map 'zones: [Mill, Yard]' --rename Mill=Yard --rename Yard=Mill")
    assert mill.character("Ruth").zone == "Yard"
    assert "Now in no zone: Ruth" in mill.do("remove-zone Yard")["text"]
    mill.do("draw-map 'zones: [Pier, Boat]'")
    assert mill.character("Ruth").zone == "Pier"


def test_a_drawing_of_an_older_map_replaces_it_only_if_the_gm_insists(mill):
    line = f"draw-map 'zones: [Yard, Loft]' --rename Mill=Loft --was {map_of(mill.state).plan().version()}"
    mill.do("remove-zone Mill")
    with pytest.raises(Refusal, match="has changed since"):
        mill.do(line)
    mill.do(f"{line} --override")
    assert list(map_of(mill.state).zones) == ["Yard", "Loft"]


def test_a_map_that_is_put_away_does_not_stay_on_the_screens_uncut(mill):
    for line in ("map-picture harbour", "show-picture harbour", "clear-map"):
        mill.do(line)
    assert stage_of(mill.state).picture is None


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("zones: {Crypt: {hiden: true}}", "“hiden” means nothing under “Crypt”. Did you mean hidden"),
        ("zones: {Crypt: {hidden: perhaps}}", "true or false"),
        ("zones: {Crypt: {links: [Attic]}}", "no zone called “Attic”"),
        ("zones: [Crypt, crypt]", "already a zone called Crypt"),
        *(
            (f"zones: {{A: {{shape: '{s}'}}}}", "not a shape")
            for s in ("0,0 101,5", "1,1", "nan,1 2,2", "1,2 3")
        ),
        ("{picture: nowhere.png}", "no picture called “nowhere.png”"),
        ("zones: [", "YAML or JSON"),
        (json.dumps({"zones": [f"Room {n}" for n in range(101)]}), "at most 100 zones"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(plan, cause):
    table = Sitting("chassis").table
    with pytest.raises(Refusal, match=cause):
        table.do(table.seat_as(), "draw-map", {"plan": plan})


def test_any_plan_comes_back_from_a_card_and_its_distances_are_the_shortest():
    chance, sitting = random.Random(0), Sitting("survival")
    table, gm = sitting.table, sitting.table.seat_as()
    names = ["No", "12", "1.50", "Hall, east", "[[Loft]]", "a: b", "#7", "Sótano 🕯", "null", "~", "O'Hare"]
    for n in range(12):
        zones = chance.sample(names, 7)
        links = {zone: chance.sample(zones, chance.randint(0, 2)) for zone in zones}
        typed = {"zones": [{zone: {"links": links[zone], "shape": "0,0 9.5,9"}} for zone in zones]}
        table.do(gm, "draw-map", {"plan": json.dumps(typed, ensure_ascii=False)})
        place = map_of(sitting.state)
        plan = place.plan()
        assert [zone.name for zone in plan.zones] == zones
        assert read_plan(written_plan(plan, None), str) == plan
        assert map_plan(table.binder, gm, add_plan(table, gm, f"Map {n}", plan)) == plan
        # Floyd and Warshall's method.
        pairs = list(product(zones, zones))
        far = {
            (a, b): 0 if a == b else 1 if a in links[b] or b in links[a] else float("inf") for a, b in pairs
        }
        for via, (a, b) in product(zones, pairs):
            far[a, b] = min(far[a, b], far[a, via] + far[via, b])
        assert {pair: place.apart(*pair) for pair in pairs} == far


def test_zones_that_the_release_stored_stand_in_a_row():
    stored = {"id": "place", "zones": {"Street": 0, "Shop": 1, "Cellar": 0, "Drain": 0}, "stain": {}}
    place = game_called("survival").kinds["place"].model_validate(stored)
    assert [place.apart("Shop", zone) for zone in stored["zones"]] == [1, 0, 1, 2]

"""Preparing a scene and its people with the forms, as somebody who writes no front matter would."""

import json

from tablewright.table.binder.faults import fault_in
from tablewright.table.binder.maps import map_plan
from tests.support.images import stock_pictures
from tests.support.maps import MILL
from tests.support.site import site_fixture  # noqa: F401


def test_foes_are_counted_as_typed_and_follow_their_zone_to_its_new_name(site):
    table = site.club.create("Mill", "survival")
    stock_pictures(table)
    gm, seat, binder = site.gm(table), table.seat_as(), table.binder
    mill = binder.add(seat, "The mill", MILL)
    scene = binder.add(seat, "Dawn", "---\nkind: scene\nmap: '[[The mill]]'\n---\n")

    def save(path, **data):
        reply = gm.post(f"{gm.root}/{path}", data=data)
        assert reply.status_code == 204, reply.text

    rows = {"foes.1.name": "3 Raiders", "foes.1.zone": "vault", "foes.2.name": "Unit 7"}
    rows |= {"circumstances.1.name": "darkness", "circumstances.1.zone": "Vault"}
    save(f"scenes/scene/{scene.id}", version=scene.version, map="The mill", **rows)
    people = {each.title: binder.open(seat, each.id) for each in binder.headings(seat, "person")}
    assert people.keys() == {"Raider", "Unit 7"}

    sheet = {"_lines.items": "Rope\nRifle=Long Arms, magazine 5", "_portrait": "cellar.png"}
    save(f"scenes/person/{people['Raider'].id}", version=people["Raider"].version, **sheet)

    was = map_plan(binder, seat, mill).version()
    args = {"plan": "zones: [Yard, Mill, Bilge]", "renamed": {"Vault": "Bilge"}, "was": was}
    save(f"maps/card/{mill.id}", _args=json.dumps(args))
    assert fault_in(table.view(seat), binder.open(seat, scene.id)) is None

    save("do/start-scene", card="Dawn")
    raiders = [who for who in table.view(seat).state.records.values() if "Raider" in getattr(who, "name", "")]
    assert [(who.name, who.zone) for who in raiders] == [(f"Raider {n}", "Bilge") for n in (1, 2, 3)]
    assert all(who.portrait and who.items.keys() == {"Rope", "Rifle"} for who in raiders)


def test_undoing_a_scene_does_not_read_it_aloud_again(site):
    table = site.club.create("Mill", "survival")
    gm = site.gm(table)
    gm.post(f"{gm.root}/do/start-scene", data={"called": "Dusk", "text": "The butler did it."})
    gm.post(f"{gm.root}/do/undo", data={})
    latest = gm.get(gm.root).text.partition("Undone:")[2].partition("</p>")[0]
    assert "Dusk" in latest
    assert "butler" not in latest

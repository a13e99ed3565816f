"""Drawing a map, and moving tokens on it by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from tablewright.kernel.stage.maps import map_of
from tablewright.table.binder.maps import map_plan
from tests.browser.settling import settled
from tests.support.images import plain

MILL = """---
kind: scene
map:
  picture: mill.png
  zones:
    Yard: {shape: "0,0 25,100", links: Mill}
    Mill: {shape: "25,0 50,100", links: [Loft, Vault]}
    Loft: {shape: "50,0 75,50", links: Roof}
    Roof: {shape: "75,0 100,50"}
    Vault: {shape: "50,50 100,100", hidden: true}
---
"""


def zone(page, name):
    return page.locator(f'#live .zone[data-zone="{name}"]')


def token(box, name):
    return box.get_by_role("button", name=f"Move {name}")


def spot(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


@pytest.mark.parametrize(("fixture", "name"), [("train", "Ruth"), ("pharmacy", "Mara")])
def test_a_token_moves_a_zone_by_a_drag_or_two_taps_or_keys(devices, request, accessible, fixture, name):
    table = request.getfixturevalue(fixture)
    seat = table.seat_as()
    table.pictures.add(seat, "mill.png", plain(size=(600, 400)))
    table.binder.add(seat, "The mill", MILL)
    table.do(seat, "start-scene", {"card": "The mill"})
    table.do(seat, "add-character", {"name": "Rat", "npc": True})
    table.do(seat, "move-token", {"character": "Rat", "zone": "Roof"})
    gm, ana = (devices.at(table, each) for each in table.seating.all())
    expect(token(ana, "Rat")).to_have_count(0)

    token(ana, name).tap()
    zone(ana, "Mill").get_by_role("button", name="Mill").tap()
    expect(token(zone(gm, "Mill"), name)).to_be_visible()
    assert ana.taps == 2
    ana.locator("#live .map").evaluate("map => map.scrollIntoView({ block: 'center' })")
    swipe(settled(ana), spot(token(ana, name)), spot(zone(ana, "Yard")))
    expect(token(zone(gm, "Yard"), name)).to_be_visible()

    drag(settled(gm), spot(token(gm, "Rat")), spot(zone(gm, "Vault")))
    expect(ana.locator(".pawn")).to_have_count(1)
    fogged = ana.locator(".map-ground > img").get_attribute("src")
    gm.get_by_role("button", name="Vault", exact=True).click()
    gm.get_by_role("button", name="Reveal the zone").click()
    expect(zone(ana, "Vault").get_by_role("img", name="Rat")).to_be_visible()
    expect(ana.locator(".map-ground > img")).not_to_have_attribute("src", fogged)

    token(gm, name).focus()
    for key in ("ArrowRight", "Enter"):
        gm.keyboard.press(key)
    expect(token(zone(gm, "Mill"), name)).to_be_focused()
    if fixture == "train":
        accessible(gm)
        return

    # In a fight a move has a cost and a limit, which the GM can overrule.
    table.do(seat, "move-token", {"character": name, "zone": "Yard"})
    table.do(seat, "initiative", {})
    token(settled(ana), name).tap()
    expect(zone(ana, "Mill")).to_have_attribute("data-pace", "Quick Move")
    expect(zone(ana, "Loft")).to_have_attribute("data-pace", "Power Move")
    zone(ana, "Roof").get_by_role("button", name="Roof").tap()
    expect(ana.locator(".map .refusal")).to_contain_text("Zones to cross: 3")
    mover = name if settled(gm).locator(".pawn.party.up").count() else "Rat"
    table.do(seat, "link-zones", {"zone": "Loft", "other": "Roof", "off": True})
    token(settled(gm), mover).click()
    gm.get_by_role("button", name="Roof", exact=True).click()
    gm.locator(".map").get_by_role("button", name="Overrule").click()
    expect(zone(ana, "Roof")).to_contain_text(mover)


def test_a_map_is_drawn_on_a_card_and_changed_at_the_table(devices, train, accessible):
    seat = train.seat_as()
    card = train.binder.add(seat, "Depot", "---\nkind: place\n---\nRust.\n")
    gm = devices.at(train, seat)
    gm.locator("#at-hand .card-row", has_text="Depot").click()
    gm.get_by_role("button", name="Draw a map").click()
    canvas, name = gm.locator(".canvas"), gm.locator("[data-field=name]")
    expect(gm.locator(".canvas polygon")).to_have_count(1)
    for title, left in (("Hall", 0.005), ("Shed", 0.4)):
        drag(gm, spot(canvas, left + 0.4, 0.5), spot(canvas, left, 0.005))
        expect(name).to_be_focused()
        gm.keyboard.type(title)
    gm.get_by_role("button", name="Outline").click()
    for corner in ((0.1, 0.7), (0.3, 0.7), (0.2, 0.9), (0.1, 0.7)):
        gm.mouse.click(*spot(canvas, *corner))
    name.fill("Pit")
    gm.get_by_label("Hidden from the players").check()
    accessible(gm)
    # A stray Escape loses nothing.
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="Draw a map").click()
    expect(gm.locator("[data-zones] button")).to_have_text(["Hall", "Shed", "Pit"])
    gm.locator(".map-editor").get_by_role("button", name="Save").click()
    gm.locator(".card-pane").get_by_role("button", name="Lay it out").click()
    saved = train.binder.open(seat, card.id)
    plan = map_plan(train.binder, seat, saved)
    assert saved.text.endswith("Rust.\n")
    assert plan.links == (("Hall", "Pit"), ("Hall", "Shed"))
    assert [(len(each.shape), each.hidden) for each in plan.zones] == [(2, False), (2, False), (3, True)]
    assert plan.zones[0].shape[0] == (0, 0)

    gm.locator("dialog [data-go]").click()
    gm.locator("#live").get_by_role("button", name="Edit the map").click()
    gm.locator("[data-zones]").get_by_role("button", name="Hall").press("Shift+ArrowDown")
    name.fill("Lobby")
    gm.get_by_role("button", name="Put it on the table").click()
    expect(token(zone(gm, "Lobby"), "Ruth")).to_be_visible()
    assert map_of(train.moment().state).shapes["Lobby"][1][1] == plan.zones[0].shape[1][1] + 1


def test_a_row_of_zones_is_drawn_as_a_map_with_the_same_links(devices, pharmacy):
    pharmacy.do(pharmacy.seat_as(), "zones", {"names": ["Street", "Shop", "2", "1"]})
    row = map_of(pharmacy.moment().state)
    gm = devices.at(pharmacy, pharmacy.seat_as())
    gm.locator("#board").get_by_text("Map", exact=True).click()
    expect(gm.locator(".canvas line")).to_have_count(3)
    gm.get_by_role("button", name="Put it on the table").click()
    expect(gm.locator(".map-ground .zone-name")).to_have_count(4)
    drawn = map_of(pharmacy.moment().state)
    assert ([*drawn.zones], drawn.links) == ([*row.zones], row.links)

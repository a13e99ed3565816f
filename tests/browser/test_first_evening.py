"""Each game's own adventure, from the host's link to a fight, with a player's phone at the table."""

import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import button, dialog, join, taps, told


class Evening(NamedTuple):
    game: str
    title: str
    first_scene: str
    clue: str
    table: str
    foe: str
    mapped_scene: str
    # Beside the one in which the party starts.
    next_zone: str
    hidden_zone: str


EVENINGS = (
    Evening(
        "chassis", "The Bell Under the Tide", "1. The silent tower", "The cut rope", "In the fog",
        "Wrecker", "4. The drowned abbey", "Nave", "Crypt",
    ),
    Evening(
        "survival", "Pump Nine", "1. The dry tap", "The black water", "Finds in the salt",
        "Drifter", "3. The station", "Yard", "Intake",
    ),
)  # fmt: skip


def at_hand(gm, name):
    button(gm.locator("#at-hand"), name).click()
    return dialog(gm)


def start(gm, scene):
    with taps(gm, 2):
        at_hand(gm, f"Start the scene “{scene}”").locator("[data-go]").click()
    expect(gm.locator("#scene h2")).to_have_text(scene)


def zone(page, name):
    return page.locator(".map .zone-name", has_text=name)


def prepare_a_scene(gm, foe):
    button(at_hand(gm, re.compile("^Binder")), "Scene").click()
    gm.get_by_role("textbox", name="Title").fill("Followed")
    text = gm.locator(".editor textarea")
    text.fill(text.input_value().replace("What the players see and hear first.", "Somebody is behind you."))
    button(gm, "Save").click()
    button(gm, "Cast, foes and picture").click()
    gm.locator("[name='foes.1.name']").fill(foe)
    gm.locator("[name='foes.1.count']").fill("2")
    button(gm, "Save").click()
    expect(gm.locator(".card-pane .prepared")).to_contain_text(f"{foe} ×2")
    button(dialog(gm), "Close").last.click()


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda each: each.game)
def test_an_adventure_begins_within_three_taps_and_is_played(devices, server, served, evening):
    gm = devices.laptop(server.host_path)
    button(gm, f"Play this adventure: {evening.title}").click()
    expect(gm.locator(".card-pane")).to_contain_text("What to do now")
    button(dialog(gm), "Close").last.click()
    expect(gm.locator("#scene h2")).to_have_text(evening.first_scene)
    expect(gm.locator("#scene .read-aloud")).to_be_in_viewport()
    # Following the host's link is the third.
    assert gm.taps == 2

    table = served.named(evening.title)
    phone = join(devices, f"/join/{table.seating.invite(table.seat_as(), 'player')}", "Ana")
    phone.get_by_label("Character's name").fill("Ruth")
    button(phone, "Add the character").tap()
    expect(phone.locator("#scene h2")).to_have_text(evening.first_scene)
    expect(phone.locator("#now img[src*=pictures]").first).not_to_have_js_property("naturalWidth", 0)

    with taps(gm, 2):
        button(at_hand(gm, f"Reveal “{evening.clue}”"), "Reveal to everyone").click()
    button(phone, f"New card: {evening.clue}").tap()
    expect(phone.locator(".card-pane")).to_contain_text(evening.clue)
    button(dialog(phone), "Close").last.tap()

    with taps(gm, 2):
        button(at_hand(gm, f"Roll on “{evening.table}”"), f"Roll on “{evening.table}”").click()
    told("on a table", phone)

    prepare_a_scene(gm, evening.foe)
    start(gm, "Followed")
    expect(phone.locator("#scene .read-aloud")).to_have_text("Somebody is behind you.")
    told(f"{evening.foe} 1, {evening.foe} 2", phone)

    start(gm, evening.mapped_scene)
    expect(zone(phone, evening.next_zone)).to_be_attached()
    assert evening.hidden_zone not in phone.content()
    with taps(gm, 2):
        button(gm, "Move Ruth").click()
        zone(gm, evening.next_zone).click()
    told(evening.next_zone, phone)

    # With real dice, a key stands for Roll, and the result is known.
    table.seating.prefer(table.seat_as("Ruth"), real_dice=True)
    phone.reload()
    if evening.game == "survival":
        button(gm, "Start a fight").click()
        phone.locator('#now .waiting [data-face="12"]').tap()
        expect(phone.locator("#board")).to_contain_text("Round 1")
    phone.locator('[data-face="11"]:visible').first.tap()
    told("Success", gm)
    told(f"{evening.foe} 1", gm, phone)

    zone(gm, evening.hidden_zone).click()
    button(gm, "Reveal the zone").click()
    expect(zone(phone, evening.hidden_zone)).to_be_attached()

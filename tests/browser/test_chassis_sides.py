"""A split party with a companion, and PC against PC, on a laptop and two phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import button, counts, dialog, member, taps, tick, told


@pytest.fixture
def seated(devices, served):
    table = served.create("Night Train", "chassis", {"base": "1D12"})
    gm, phones = table.seat_as(), []
    for player, name in (("Ana", "Ruth"), ("Ben", "Cole")):
        seat, _link = table.seating.admit(player, "player")
        table.do(seat, "add-character", {"name": name})
        phones.append(devices.at(table, seat))
    table.do(gm, "add-character", {"name": "Rex", "companion_of": "Ruth", "ability": ["Fangs"]})
    table.do(gm, "add-character", {"name": "Spy", "hidden": True})
    table.do(gm, "add-character", {"name": "Barman", "npc": True})
    return devices.at(table, gm), *phones


def throw(phone, face):
    button(phone.locator("#desk"), "Enter real dice").tap()
    button(phone, str(face)).tap()


def test_a_split_party_has_rounds_of_its_own(seated, accessible):
    gm, ruth, cole = seated
    button(gm, "Combat").click()
    tick(dialog(gm), "Spy (hidden)")
    tick(dialog(gm), "Ruth")
    expect(dialog(gm).locator(".preview")).to_contain_text("Ruth against Spy")
    accessible(gm)
    with taps(gm, 1):
        button(dialog(gm), "Start").click()
    expect(ruth.locator("#now .contest")).to_contain_text("Spy")
    expect(member(gm, "Barman")).to_contain_text("bystander")
    button(gm, "Competition").click()
    button(dialog(gm), re.compile("Gruelling")).click()
    button(dialog(gm), "Start").click()
    expect(gm.locator(".contest")).to_have_count(2)
    expect(cole.locator("#now .contest")).to_have_count(1)

    expect(ruth.get_by_role("checkbox", name="Fangs")).to_have_count(0)
    with taps(ruth, 1):
        button(ruth, "Bring in Rex").tap()
    button(ruth, re.compile("^Wait")).tap()
    told("Ruth waits", gm)
    for score in (1, 2, 3):
        throw(cole, 7)
        told(f"OK {score}/5", gm)
    expect(cole.locator(".status")).to_contain_text("Round 3")
    expect(ruth.locator(".status")).to_contain_text("Round 1")
    accessible(gm)
    tick(ruth, "Fangs (Rex)")
    throw(ruth, 6)
    told("= 9, success +3", gm, ruth)
    counts(gm, "Spy", hp="9/12")

    button(gm, "Cole").click()
    button(dialog(gm), "Bring into a competition").click()
    expect(dialog(gm).locator(".preview")).to_contain_text("Cole joins")
    dialog(gm).locator("[data-go]").click()
    expect(gm.locator(".contest")).to_have_count(1)
    expect(cole.locator(".status")).to_contain_text("Round 2")


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("An argument", "Cole loses 3 points", "Ruth loses 2 points"),
        ("A race", "Ruth: 1/3. Cole: 0/3", "Ruth: 1/3. Cole: 1/3"),
        ("A fight", "Cole takes 3 damage", "Ruth takes 2 damage"),
    ],
)
def test_both_players_roll_against_each_other(seated, kind, first, second):
    gm, ruth, cole = seated
    with taps(gm, 3):
        button(gm, "PC against PC").click()
        dialog(gm).get_by_role("radio", name=kind).click()
        expect(dialog(gm).locator(".preview")).to_contain_text("Ruth: ")
        button(dialog(gm), "Start").click()
    button(gm, "Ask all to roll").click()
    expect(cole.locator("#now .waiting")).to_be_visible()
    throw(ruth, 9)
    told(first, gm, cole)
    throw(cole, 8)
    told(second, gm, ruth)
    throw(cole, 1)
    throw(ruth, 12)
    expect(cole.locator(".contest .verdict")).to_have_text("Won by Ruth")


def test_the_gm_chooses_the_rewards_of_a_session(seated):
    gm, _ruth, _cole = seated
    button(gm, "End the game session").click()
    dialog(gm).get_by_role("spinbutton", name="Another amount").fill("5")
    button(dialog(gm), "Give this to everyone").click()
    button(dialog(gm), "Raise: Emphasis of Cole").click()
    expect(dialog(gm).locator(".emphasis b")).to_have_text(["5", "6"])


def test_the_gm_ends_one_round_grants_a_latecomer_and_adds_to_both_sides(seated, served):
    gm, _ruth, cole = seated
    table = served.named("Night Train")
    table.do(table.seat_as(), "fight", {"characters": ["Ruth"], "foe": ["Rat"]})
    table.do(table.seat_as(), "label", {"character": "Cole", "text": "Dazed", "lasts": 1, "span": "rounds"})
    expect(member(gm, "Cole")).to_contain_text("Dazed")
    button(gm.locator(".contest"), "Next round").click()
    told("Round 2 begins for Ruth.", gm)
    button(gm, "Next round for Cole").click()
    expect(dialog(gm)).to_contain_text("“Dazed” ends for Cole.")
    dialog(gm).locator("[data-go]").click()

    button(cole, "Bring in Cole").tap()
    button(gm, "Grant it").click()
    told("Cole joins", gm, cole)
    button(gm, "Barman").click()
    button(dialog(gm), re.compile("Companion of")).click()
    dialog(gm).get_by_role("radio", name="Cole").click()
    dialog(gm).locator("[data-go]").click()
    expect(button(cole, "Bring in Barman")).to_be_visible()
    button(gm.locator(".contest"), "Adjust").click()
    tick(dialog(gm), "Spy (hidden)")
    dialog(gm).locator("[data-go]").click()
    expect(cole.locator(".contest")).to_contain_text("Spy")

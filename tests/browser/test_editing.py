"""An edit form writes what was edited and nothing else."""

import json
import re

from playwright.sync_api import expect

from tests.browser.chassis_play import button, dialog, turn_to
from tests.browser.network import Network
from tests.browser.test_once import sheet
from tests.browser.test_shell import command


def save(page):
    dialog(page).locator("[data-go]").click()


def test_a_shot_and_a_skill_stand_and_a_clash_shows_both_values(devices, server, pharmacy, accessible):
    gm, mara = pharmacy.seat_as(), {"character": "Mara"}
    pharmacy.do(gm, "add-foe", {"name": "Raider"})
    phone = devices.at(pharmacy, pharmacy.seat_as("Mara"))
    network, form = Network(phone, server), dialog(phone)

    turn_to(phone, "Sheet").locator(".kit").get_by_role("button", name="Pistol").tap()
    expect(form.locator("[name=loaded]")).to_have_value("8")
    pharmacy.do(gm, "attack", {**mara, "targets": ["Raider"], "kept": [5]})
    form.locator("[name=magazine]").fill("10")
    save(phone)
    expect(form).to_have_count(0)
    pistol = sheet(pharmacy, "Mara").items["Pistol"]
    assert (pistol.magazine, pistol.loaded) == (10, 7)
    [sent] = network.sent("/do/item")
    assert sent.keys().isdisjoint({"count", "price", "loaded", "spare", "skill", "range", "grenade"})
    assert json.loads(sent["_was"][0]) == {"magazine": "8"}

    button(phone, "Edit the sheet").tap()
    form.locator("[name=notes]").fill("Owes Cole")
    form.locator("[name='skills.Stealth']").fill("2")
    form.get_by_role("checkbox", name="More options").tap()
    form.locator("[name='slots.left arm']").select_option("none")
    form.locator("[name='_names.slots']").first.fill("tail")
    pharmacy.do(gm, "edit-character", {**mara, "slots": {"left leg": "critical"}})
    pharmacy.do(gm, "edit-character", {**mara, "skills": {"Persuade": 7}, "armor": 2, "notes": "Bitten"})
    save(phone)
    expect(form.locator(".clash dd")).to_have_text(["Bitten", "Owes Cole"])
    accessible(phone)
    assert sheet(pharmacy, "Mara").skills["Stealth"] == 3
    button(form, "Keep the table's").tap()
    expect(form).to_have_count(0)
    after = sheet(pharmacy, "Mara")
    assert [after.slots.get(place) for place in ("left arm", "left leg", "tail")] == [
        None,
        "critical",
        "normal",
    ]
    assert (after.skills["Persuade"], after.skills["Stealth"], after.armor, after.notes) == (
        7,
        2,
        2,
        "Bitten",
    )


def test_lists_and_house_rules_are_merged_entry_by_entry(devices, pharmacy):
    seat = pharmacy.seat_as()
    pharmacy.do(seat, "zones", {"names": ["Street", "Shop"], "hindrances": {"Shop": 1}})
    gm = devices.at(pharmacy, seat)
    form = command(gm, "zones")
    form.locator("[name='_lines.names']").fill("Street\nShop\nRoof")
    pharmacy.do(seat, "zones", {"names": ["Yard", "Street", "Shop"], "hindrances": {"Shop": 2}})
    save(gm)
    expect(form).to_have_count(0)
    assert list(pharmacy.moment().state.records["place"].zones.items()) == [
        ("Yard", 0),
        ("Street", 0),
        ("Shop", 2),
        ("Roof", 0),
    ]

    button(gm, "House rulings").click()
    form.get_by_role("searchbox").fill("skills")
    skills = form.locator("li[data-key=skills] [name=value]")
    skills.fill(skills.input_value() + ", Sailing")
    pharmacy.do(seat, "setting", {"setting": "skills", "value": "Riding", "add": True})
    skills.press("Enter")
    expect(gm.locator("#latest")).to_contain_text("Sailing, Riding")
    button(form, "Restore the default").click()
    expect(skills).not_to_have_value(re.compile("Sailing"))
    assert pharmacy.moment().state.records["settings"].changed == {}


def test_chassis_answers_and_settings_keep_another_persons_change(devices, train):
    seat, ruth = train.seat_as(), {"character": "Ruth"}
    train.do(seat, "fill", {**ruth, "quote": "Never again", "past": "A fire"})
    gm = devices.at(train, seat)
    form = command(gm, "fill")
    form.locator("[name=past]").fill("A flood")
    train.do(seat, "fill", {**ruth, "quote": "Once more", "past": "A war"})
    save(gm)
    expect(form.locator(".clash dd")).to_have_text(["A war", "A flood"])
    button(form, "Use mine").click()
    expect(form).to_have_count(0)
    assert [each.text for each in sheet(train, "Ruth").qualities] == ["Once more", "A flood"]

    command(gm, "settings").locator("[name=frame]").fill("Western")
    train.do(seat, "settings", {"base": "1D20", "recovery": "scene"})
    save(gm)
    expect(form).to_have_count(0)
    settings = train.moment().state.records["settings"]
    assert (settings.frame, settings.base, settings.recovery) == ("Western", "1D20", "scene")

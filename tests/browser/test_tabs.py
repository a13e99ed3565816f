"""A phone's three tabs, and what is pinned around them."""

import re

from playwright.sync_api import expect

from tests.browser.chassis_play import button, tick, turn_to
from tests.browser.long_names import busy_table
from tests.browser.network import Network
from tests.browser.settling import settled
from tests.support.chassis_fight import FightOnTheTrain

# Whether a finger on its top, middle and bottom would touch it, and nothing that lies over it.
UNCOVERED = """node => {
  const { left, top, width, height } = node.getBoundingClientRect();
  const seen = (y) => document.elementFromPoint(left + width / 2, y);
  return [2, height / 2, height - 2].every((down) => node.contains(seen(top + down)));
}"""


def uncovered(locator):
    expect(locator).to_be_visible()
    return locator.evaluate(UNCOVERED)


def tabs_say(phone, *names):
    for link, name in zip(phone.locator("#tabs a").all(), names, strict=True):
        expect(link).to_have_accessible_name(name)


def test_tabs_mark_their_news_and_outlast_back_and_reload(devices, served):
    fight = FightOnTheTrain(served)
    phone = devices.at(fight.table, fight.ana)
    current = phone.locator("#tabs [aria-current]")
    tabs_say(phone, "Play", "Sheet", "Story")
    turn_to(phone, "Story").evaluate("scrollTo(0, 300)")
    turn_to(phone, "Sheet")
    expect(button(phone, "Roll")).to_be_hidden()
    assert phone.evaluate("scrollY") == 0
    phone.go_back()
    expect(current).to_have_text("Story")
    assert settled(phone).evaluate("scrollY") == 300
    phone.reload()
    expect(current).to_have_text("Story")
    assert settled(phone).evaluate("scrollY") == 300

    fight.do("check Amos --faces 7")
    tabs_say(phone, "Play has news", "Sheet", "Story")
    fight.do("adjust Ruth --stress 1")
    fight.do("ask Ruth")
    tabs_say(phone, "Play has a question for you", "Sheet has news", "Story")
    turn_to(phone, "Sheet")
    fight.do("note Thunder")
    tabs_say(phone, "Play has a question for you", "Sheet", "Story has news")
    button(turn_to(phone, "Play"), "Roll").tap()
    tabs_say(turn_to(phone, "Story"), "Play", re.compile("Sheet"), "Story")


def test_reroll_and_ticked_qualities_stay_put_while_others_roll(devices, served):
    fight = FightOnTheTrain(served)
    phone = devices.at(fight.table, fight.ana, viewport={"width": 390, "height": 844})
    button(phone, "Enter real dice").tap()
    button(phone, "4").tap()
    reroll = button(phone, re.compile("^Reroll"))
    assert uncovered(reroll)
    expect(phone.locator(".verdict:visible")).to_have_count(1)
    place = reroll.bounding_box()
    fight.do("check Amos --faces 8")
    expect(phone.locator("#latest .entry")).to_have_text(re.compile(r"^\s*Amos\s+Success"))
    assert uncovered(reroll) and uncovered(phone.locator("#latest .lead"))
    assert reroll.bounding_box() == place

    tick(phone, "Derringer")
    chip = settled(phone).get_by_role("checkbox", name="Derringer")
    top = chip.bounding_box()["y"]
    fight.do("note '" + "The train rattles on. " * 12 + "'")
    expect(phone.locator("#latest")).to_contain_text("rattles")
    assert abs(chip.bounding_box()["y"] - top) < 2


def test_notices_cover_nothing_and_the_keyboard_gets_the_room_of_the_tabs(devices, server, served):
    fight = FightOnTheTrain(served)
    phone = devices.at(fight.table, fight.ana)
    phone.get_by_text("Modifiers and more").tap()
    phone.get_by_label("What for").focus()
    # Some phones shrink the window for their keyboard.
    phone.set_viewport_size({"width": 360, "height": 460})
    expect(phone.locator("#tabs")).to_be_hidden()
    expect(phone.locator(".docked")).to_have_css("position", "static")
    phone.set_viewport_size({"width": 360, "height": 740})
    expect(phone.locator("#tabs")).to_be_visible()

    Network(phone, server).loses_requests()
    button(phone, "Roll").tap()
    phone.context.set_offline(True)
    notices = [phone.locator(each) for each in ("#notices .awaiting", "#offline")]
    always = [phone.get_by_text("Round 1"), button(phone, "Menu"), button(phone, "Roll"), *notices]
    for scroll in (9999, 0):
        expect(notices[1]).to_be_visible()
        phone.evaluate(f"scrollTo(0, {scroll}), new Promise(requestAnimationFrame)")
        assert all(map(uncovered, always))
    assert uncovered(phone.locator(".contest header"))


def test_a_keypad_and_its_preview_take_at_most_half_of_a_phone(devices, served):
    table, seat = busy_table(served, "survival")
    table.seating.prefer(seat, real_dice=True)
    phone = devices.at(table, seat, viewport={"width": 320, "height": 568})
    for chip in ("Carbine", "Full auto", "Maximiliano 2"):
        phone.locator("#now label:visible", has_text=chip).first.tap()
    dock = phone.locator(".docked:visible")
    for test in ("Test 1 of 2", "Test 2 of 2"):
        expect(dock.locator(".purpose:visible")).to_contain_text(test)
        assert dock.bounding_box()["y"] >= 568 / 2
        assert uncovered(button(dock, "1")) and uncovered(button(dock, "20"))
        button(dock, "5").tap()
    expect(phone.locator("#sequel")).to_be_in_viewport()

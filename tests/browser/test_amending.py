"""The GM sees what an amendment changes, from any card of the log."""

import re

from playwright.sync_api import expect

from tablewright.kernel.hidden_rolls import KEPT
from tests.browser.chassis_play import button, dialog, tick, told, turn_to


def test_the_gm_is_shown_what_a_change_to_a_roll_does_and_goes_ahead(devices, train, accessible):
    host, ana = train.seat_as(), train.seat_as("Ruth")
    train.do(host, "add-character", {"name": "Cole"})
    train.do(host, "adjust", {"character": "Ruth", "emphasis": 12, "weapon": "x2"})
    train.do(host, "fight", {"foe": ["Rat=3", "Ogre=30"]})
    train.do(host, "check", {"character": "Ruth", "faces": [2, 4]})
    train.do(host, "check", {"character": "Cole", "faces": [3, 5], "target": "Rat"})
    train.do(host, "check", {"character": "Cole", "faces": [3, 5], "target": "Rat"})
    gm, phone = devices.at(train, host), devices.at(train, ana)

    # Ruth's hit would leave no rat for Cole's second blow.
    button(phone, re.compile("Overexert")).tap()
    request = gm.locator(".request")
    expect(request).to_contain_text("Ana wants to change a roll")
    expect(request).to_contain_text("Rat is already out")
    expect(request).to_contain_text("Ruth: Hit points 11/12 → 12/12")
    accessible(gm)
    button(request, "Say no").click()
    expect(request).to_have_count(0)

    for _roll in range(KEPT):
        train.do(host, "check", {"character": "Ruth", "faces": [3, 4], "aside": True})
    expect(gm.locator("#latest")).to_contain_text("Outside the competition")
    button(gm, "Older entries").click()
    expect(dialog(gm).locator(".entry")).to_have_count(20)
    button(dialog(gm), "Older entries").click()
    old = dialog(gm).locator(".entry").filter(has_text="Ruth: [2, 4]")
    button(old, "Amend").click()
    tick(dialog(gm), "+3")
    expect(dialog(gm)).to_contain_text("Amended for Ruth: [2, 4] 6 + 3 = 9, success +2")
    expect(dialog(gm).locator(".later li").filter(has_text="would be refused")).to_have_count(2)
    expect(dialog(gm).locator(".later")).not_to_contain_text("Hit points")
    accessible(gm)
    button(dialog(gm), "Go ahead").click()
    told("Taken back with it", gm, phone)

    button(gm.locator("#latest"), "Amend").click()
    tick(dialog(gm), "+1")
    expect(dialog(gm)).to_contain_text("success +3")
    button(dialog(gm), "Amend").click()
    told("success +3", phone)
    expect(turn_to(phone, "Story").locator(".entry.amended")).to_contain_text("success +2")
    accessible(gm)

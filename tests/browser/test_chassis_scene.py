"""A first scene of Chassis, from the host's link to a restart."""

import re

from playwright.sync_api import expect

from tests.browser.chassis_play import button, counts, dialog, join, member, taps, tick, told
from tests.support.chassis_fight import FightOnTheTrain


def test_a_first_scene_is_played_and_outlasts_a_restart(devices, server):
    gm = devices.laptop(server.host_link)
    gm.get_by_role("button", name="Start Chassis").click()
    phone = join(devices, gm.locator("#welcome .link").inner_text(), "Ana")
    phone.get_by_label("Character's name").fill("Ruth")
    phone.get_by_label("One ability").fill("Silver tongue")
    button(phone, "Add the character").tap()
    expect(phone.locator("#desk")).to_contain_text("50% to succeed")
    with taps(phone, 1):
        button(phone, "Roll").tap()
        expect(gm.locator("#latest .die")).to_have_count(1)
    assert gm.taps + phone.taps <= 5

    for count, amount in (("Emphasis", "+10"), ("Stress", "+1")):
        member(gm, "Ruth").get_by_role("button", name=f"0 {count}").click()
        button(dialog(gm), amount).click()
    counts(gm, "Ruth", emphasis=10, stress=1)
    tick(gm.get_by_role("group", name="Spend stress"), "-1")
    button(gm, "Ask Ruth").click()
    expect(phone.locator("#now .waiting")).to_contain_text("1 stress")
    tick(phone, "Silver tongue")
    button(phone, "Raise: Value of Silver tongue").tap()
    tick(phone.get_by_role("group", name="Spend emphasis"), "+1")
    expect(phone.locator("#desk")).to_contain_text("67% to succeed")
    button(phone.locator("#desk"), "Enter real dice").tap()
    button(phone, "3").tap()
    told("= 5, failure -1", gm, phone)
    counts(gm, "Ruth", emphasis=9, stress=0)
    button(phone, re.compile("Overexert.*6 emphasis")).tap()
    told("success +1", gm, phone)

    button(gm, "Ask for a covered roll: Ruth").click()
    button(gm, "Roll for Ruth").click()
    told("Ruth makes a covered roll.", phone)

    server.kill()
    expect(phone.locator("#offline")).to_be_visible()
    server.start()
    for page in (gm, phone):
        page.reload()
    counts(gm, "Ruth", emphasis=3, stress=0)
    expect(phone.locator(".status .emphasis b")).to_have_text("3")
    expect(phone.locator("#latest .die")).to_have_count(0)
    button(gm.locator(".covered"), "Reveal").click()
    told("Revealed for Ruth", gm, phone)


def test_the_gm_asks_in_two_taps_and_keys_in_a_die_for_someone_with_no_phone(devices, served):
    fight = FightOnTheTrain(served)
    gm = devices.at(fight.table, fight.gm)
    with taps(gm, 2):
        gm.get_by_role("radio", name="Everyone").click()
        button(gm, "Ask everyone").click()
    expect(gm.locator(".member.asked")).to_have_count(5)
    button(member(gm, "Cole"), "Enter real dice: Roll for Cole").click()
    with taps(gm, 1):
        button(member(gm, "Cole"), "8").click()
    counts(gm, "Baron", hp="18/36")
    with taps(gm, 2):
        button(gm, "Cole").click()
        button(dialog(gm), re.compile("Blinded")).click()
    expect(member(gm, "Cole")).to_contain_text("Blinded")


def test_what_a_player_has_ticked_and_typed_outlasts_the_play_of_others(devices, served):
    fight = FightOnTheTrain(served)
    phone = devices.at(fight.table, fight.ana)
    tick(phone, "Derringer")
    button(phone, "Raise: Value of Derringer").tap()
    tick(phone, "Bodyguard")
    phone.get_by_text("Modifiers and more").tap()
    phone.get_by_label("What for").fill("A shot")
    fight.do("label all Smoke --mod -1")
    expect(phone.locator(".docked")).to_contain_text("Smoke")
    expect(phone.get_by_label("What for")).to_be_focused()
    button(phone.locator("#desk"), "Enter real dice").tap()
    button(phone, "8").tap()
    told("Ruth (A shot): 8 + 2 - 1 = 9", phone)
    told("Bodyguard takes 3 damage", phone)
    expect(button(phone, re.compile("Trade degree"))).to_be_in_viewport()


def test_a_roll_is_made_up_and_thrown_by_keyboard_alone(devices, served):
    table = served.create("Keys", "chassis", {"base": "1D12"})
    seat, _link = table.seating.admit("Gil", "gm")
    table.do(seat, "add-character", {"name": "Ruth"})
    table.do(seat, "add-character", {"name": "Cole", "ability": ["Quick draw"]})
    gm = devices.at(table, seat)
    gm.keyboard.press("2")
    gm.get_by_role("radio", name="Cole").focus()
    for key in ("Tab", "Space", "Tab", "ArrowDown", "Shift+Tab"):
        gm.keyboard.press(key)
    expect(gm.locator("form:visible .summary")).to_contain_text("67% to succeed")
    gm.keyboard.press("r")
    expect(gm.locator("#announcer")).to_contain_text(re.compile(r"Cole: \d+ \+ 2 = .*Quick draw \+2"))
    assert gm.taps == 0


def test_ask_keeps_to_the_line_of_roll_when_the_desk_is_at_the_window_s_edge(devices, served):
    fight = FightOnTheTrain(served)
    gm = devices.at(fight.table, fight.gm)
    form = gm.locator("#desk form:visible")
    top = form.bounding_box()["y"]
    for showing in (400, 200, 120, 60):
        gm.set_viewport_size({"width": 1280, "height": round(top) + showing})
        ask, roll = (form.locator(each).bounding_box() for each in (".ask", ".go .big"))
        assert abs(ask["y"] - roll["y"]) < 2, showing
        assert ask["x"] + ask["width"] <= roll["x"]


def test_a_mark_says_who_was_told_what(devices, train, accessible):
    gm = devices.at(train, train.seat_as())
    train.do(train.seat_as("Ruth"), "note", {"text": "I pocket the key", "secret": True})
    expect(gm.locator("#latest .tag")).to_have_text("private")
    train.do(train.seat_as(), "note", {"text": "The key is false", "secret": True})
    expect(gm.locator("#latest .tag")).to_have_text("secret")
    train.do(train.seat_as(), "check", {"character": "Ruth", "covered": True, "label": "Listen"})
    gm.locator("#latest").get_by_text("partly secret").click()
    expect(gm.get_by_text("Everybody was told: Ruth makes a covered roll.")).to_be_visible()
    accessible(gm)

"""What every table's page does, whatever its game."""

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import turn_to
from tests.browser.settling import settled


def command(page, word):
    """Open a command's form by the keyboard alone."""
    settled(page).keyboard.press("/")
    page.get_by_role("searchbox").fill(word)
    page.keyboard.press("Enter")
    expect(page.locator("dialog form")).to_be_visible()
    return page.locator("dialog")


def count(table, word):
    return [entry.command for entry in table.log(table.seat_as())].count(word)


@pytest.fixture
def table(served):
    return served.create("Night Train", "chassis", {"base": "1D12"})


@pytest.fixture
def ana(table):
    seat, _link = table.seating.admit("Ana", "player")
    table.do(seat, "add-character", {"name": "Ruth"})
    return seat


def test_a_player_joins_by_the_invitation_and_both_seats_outlast_a_restart(devices, server, accessible):
    gm = devices.laptop(server.host_link)
    accessible(gm)
    gm.get_by_role("button", name="Start Survival").click()
    phone = devices.phone(gm.locator("#welcome .link").inner_text())
    accessible(phone)
    phone.get_by_label("Your name").fill("Ana")
    phone.get_by_role("button", name="Join").tap()
    phone.get_by_label("Character's name").fill("Mara")
    # A blank tab and the table: Back does not lead to the form for joining.
    assert phone.evaluate("history.length") == 2
    phone.get_by_role("button", name="Add the character").tap()
    expect(gm.locator("#party")).to_contain_text("Mara")

    server.kill()
    expect(phone.locator("#offline")).to_be_visible()
    server.start()
    expect(phone.locator("#offline")).to_be_hidden()
    server.cli("do", "Survival 1", "note", "The door gives way.")
    for page in (gm, phone):
        expect(page.locator("#latest")).to_contain_text("The door gives way.")
    expect(phone.locator("#announcer")).to_contain_text("The door gives way.")

    gm.keyboard.press("m")
    gm.get_by_role("button", name="Seats and invitations").click()
    gm.get_by_role("button", name="Revoke", exact=True).click()
    asking = gm.get_by_role("dialog", name="Revoke")
    expect(asking).to_contain_text("1 invitation for players ends")
    asking.get_by_role("button", name="Revoke", exact=True).click()
    expect(phone.get_by_role("alert")).to_contain_text("You have no seat")


def test_the_first_roll_is_three_taps_from_the_hosts_link_and_the_gm_can_overrule(devices, server, served):
    gm = devices.laptop(server.host_link)
    gm.get_by_role("button", name="Start Chassis").click()
    gm.get_by_label("Character's name").fill("Ruth")
    gm.get_by_role("button", name="Add the character").click()
    gm.get_by_role("button", name="Roll", exact=True).first.click()
    expect(gm.locator("#latest .die")).to_have_count(1)
    assert gm.taps == 3

    table = served.named("Chassis Micro 1")
    table.do(table.seat_as(), "settings", {"off": ["overexerting"]})
    table.do(table.seat_as(), "adjust", {"character": "Ruth", "emphasis": 20})
    table.do(table.seat_as(), "check", {"character": "Ruth", "faces": [4]})
    dialog = command(gm, "overexert")
    dialog.get_by_role("button", name="Overrule").click()
    expect(gm.locator("#latest")).to_contain_text("The GM overruled the rules.")


def test_an_update_keeps_typing_focus_scroll_and_an_open_dialog(devices, table, ana):
    bea, _link = table.seating.admit("Bea", "player")
    for number in range(15):
        table.do(ana, "note", {"text": f"Line {number}"})
    phone = devices.at(table, bea)
    name = phone.get_by_label("Character's name")
    name.press_sequentially("Wen")
    name.press("ArrowLeft")
    name.press("ArrowLeft")
    table.do(table.seat_as(), "add-character", {"name": "Cole"})
    expect(phone.get_by_role("button", name="Play Cole")).to_be_attached()
    phone.keyboard.type("r")
    expect(name).to_have_value("Wren")

    turn_to(phone, "Story")
    line = phone.locator(".entry", has_text="Line 6")
    line.evaluate("node => node.scrollIntoView({block: 'center'})")
    place = line.bounding_box()["y"]
    text = command(phone, "note").get_by_role("textbox")
    text.fill("Half a thou")
    table.do(ana, "check", {"character": "Ruth", "faces": [7]})
    expect(phone.locator("#latest")).to_contain_text("Success")
    phone.keyboard.type("ght")
    expect(text).to_have_value("Half a thought")
    assert line.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_words_typed_before_the_search_box_arrives_go_into_it_and_press_no_key(devices, table, ana):
    gm = devices.at(table, table.seat_as())
    held = []
    gm.route("**/dialog/commands", lambda route: held.append(route))
    # U and R are the keys for Undo and Roll.
    for key in (*"/ur", "Backspace", "Backspace", *"print", "Enter"):
        gm.keyboard.press(key)
    while not held:
        gm.wait_for_timeout(10)
    held[0].continue_()
    expect(gm.get_by_role("dialog", name="Print")).to_be_visible()
    assert count(table, "undo") == count(table, "check") == 0


def test_keys_pressed_faster_than_the_forms_arrive_each_act_in_order(devices, table, ana):
    for name in ("Cole", "Ivo"):
        table.do(table.seat_as(), "add-character", {"name": name})
    gm = devices.at(table, table.seat_as())
    # In one task, so that no push can come between them. The search's letters include R and A.
    gm.evaluate(
        """keys => [...keys].forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""",
        "2r3r1r2/grant",
    )
    expect(gm.get_by_role("searchbox")).to_have_value("grant")
    expect(gm.locator(":is(#latest, #feed) .who")).to_have_text(["Ruth", "Ivo", "Cole"])
    assert count(table, "ask") == 0


def test_odds_and_a_fold_whose_requests_were_lost_arrive_though_the_table_stays_still(devices, table, ana):
    table.do(ana, "add-character", {"name": "Wren", "ability": ["Quick"]})
    gm = devices.at(table, table.seat_as(), settles=False)
    gm.keyboard.press("2")
    form = gm.locator("#desk form:visible")
    expect(form).to_contain_text("50% to succeed")
    for lost in (f"**{form.locator('[data-footer]').get_attribute('data-footer')}", "**/dialog/terms?*"):
        gm.route(lost, lambda route: route.abort(), times=1)
    form.get_by_role("checkbox", name="Quick").check()
    form.get_by_text("Modifiers and more").click()
    # 6 to 12 on a D12.
    expect(form).to_contain_text("58% to succeed")
    expect(form).to_contain_text("Extramodifier")


def test_a_double_tap_undoes_once_and_two_separate_taps_twice(devices, table, ana):
    for number in range(4):
        table.do(ana, "note", {"text": f"Line {number}"})
    gm = devices.at(table, table.seat_as())
    gm.get_by_role("button", name="Undo").hover()
    for clicks in (1, 2):
        gm.mouse.down(click_count=clicks)
        gm.mouse.up(click_count=clicks)
        # By the second half of the double tap, the button already names the next entry.
        expect(gm.locator(".undone")).to_have_count(1)
    for undone in (2, 3):
        gm.get_by_role("button", name="Undo").click()
        expect(gm.locator(".undone")).to_have_count(undone)
    assert count(table, "undo") == 3


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(devices, server, table, ana):
    phone = devices.at(table, ana)

    def lose_the_answer(route):
        request = route.request
        route.fetch(
            url=request.url.replace(server.url, server.direct),
            headers=request.all_headers() | {"origin": server.direct},
        )
        assert count(table, "check") == 1
        route.abort()

    phone.route("**/do/check", lose_the_answer, times=1)
    dialog = command(phone, "check")
    dialog.locator("[data-go]").tap()
    expect(dialog).to_have_count(0)
    assert count(table, "check") == 1


def test_a_slow_phone_catches_up_with_an_edit_that_lands_while_it_loads(devices, table, ana):
    phone = devices.at(table, ana)

    def edit_first(route):
        # The page is drawn by now, and cannot open its socket without this script.
        table.do(table.seat_as(), "note", {"text": "A shot rings out."})
        route.continue_()

    phone.route("**/live.js*", edit_first, times=1)
    assert "A shot rings out." not in phone.reload().text()
    expect(phone.locator("#latest")).to_contain_text("A shot rings out.")


def test_a_phone_shows_that_it_is_offline_and_then_catches_up(devices, table, ana):
    phone = devices.at(table, ana)
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    table.do(table.seat_as(), "note", {"text": "A whistle blows."})
    phone.context.set_offline(False)
    expect(phone.locator("#latest")).to_contain_text("A whistle blows.")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_refusal_keeps_what_was_typed_and_real_dice_go_in_on_a_keypad(devices, table, ana, accessible):
    table.seating.prefer(ana, real_dice=True)
    phone = devices.at(table, ana)
    dialog = command(phone, "check")
    for fold in ("Modifiers and more", "Other kinds of modifier"):
        dialog.get_by_text(fold).tap()
    typed = dialog.get_by_label("Or in the book's notation")
    typed.fill("luck")
    dialog.locator("[data-go]").tap()
    expect(dialog.get_by_role("alert")).to_contain_text("luck")
    expect(typed).to_have_value("luck")
    typed.fill("+2D6")
    expect(dialog.locator(".summary")).to_contain_text("2D6")
    dialog.get_by_role("button", name="8", exact=True).tap()
    second = dialog.locator('.answer [data-key="2d6"]')
    expect(second).to_be_visible()
    accessible(phone)
    second.get_by_role("button", name="4").dblclick()
    expect(phone.locator("#latest .total")).to_contain_text("16")
    expect(phone.locator("#latest")).to_contain_text("hand-rolled")


def test_a_real_d100_is_tapped_as_tens_and_units_in_either_order(devices, table, ana, accessible):
    table.do(table.seat_as(), "settings", {"base": "1D100"})
    phone = devices.at(table, table.seating.prefer(ana, real_dice=True))
    accessible(phone)
    for keys, total in ((("40", "7"), "47"), (("3", "00"), "3"), (("90", "00", "0"), "100")):
        for key in keys:
            phone.locator(".docked").get_by_role("button", name=key, exact=True).tap()
        expect(phone.locator("#latest .total")).to_have_text(f"Total {total}")


def test_striking_out_a_reason_changes_the_odds_and_the_roll(devices, served):
    table = served.create("The Pharmacy", "survival")
    seat, _link = table.seating.admit("Ana", "player")
    table.do(seat, "add-character", {"name": "Mara", "skills": {"Persuade": 5}})
    asked = {"character": "Mara", "skill": "Persuade", "difficulty": "2", "circumstances": ["good-arguments"]}
    table.do(table.seat_as(), "test", {**asked, "ask": True})
    phone = devices.at(table, seat)
    # The best of three D20 beats 10 seven times in eight; of two, three times in four.
    expect(phone.locator(".waiting .summary")).to_contain_text("87.5%")
    phone.get_by_role("checkbox", name="Strike out").tap()
    table.do(table.seat_as(), "note", {"text": "The trader frowns."})
    expect(phone.locator("#latest")).to_contain_text("frowns")
    expect(phone.locator(".waiting .summary")).to_contain_text("75%")
    roll = phone.locator(".waiting [data-go]")
    assert roll.bounding_box()["y"] > 740 * 0.8
    roll.tap()
    expect(phone.locator("#latest .die")).to_have_count(2)
    assert phone.taps == 2


def test_the_table_passes_axe_and_fits_its_screens(devices, table, ana, accessible):
    for face in (1, 3, 6, 9, 12):
        table.do(ana, "check", {"character": "Ruth", "faces": [face]})
    table.do(table.seat_as(), "undo", {})
    long, _link = table.seating.admit("W" * 150, "player")
    table.do(long, "add-character", {"name": "M" * 150})
    for seat in (ana, table.seat_as()):
        page = devices.at(table, seat)
        accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollHeight") == 900

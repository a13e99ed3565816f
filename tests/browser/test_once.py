"""One tap acts once, whatever the network does to it."""

import re
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import parse_qs

from playwright.sync_api import expect

from tablewright.table.archive import export_archive
from tests.browser.chassis_play import button, dialog, tick, turn_to
from tests.browser.network import Network
from tests.browser.settling import settled
from tests.browser.test_shell import command, count

# After a finger sends a form, the next tap has to wait out a double tap.
WITH_A_MOUSE = {"has_touch": False, "is_mobile": False}
LOSE_THE_NEXT_REPLY = """() => {
  const real = fetch;
  window.fetch = async (...args) => {
    window.fetch = real;
    await real(...args);
    throw new TypeError("Lost");
  };
}"""


def warning(page):
    return page.locator("#notices .awaiting")


def sheet(table, name):
    return next(each for each in table.moment().state.records.values() if getattr(each, "name", "") == name)


def entries(table):
    return table.moment().number


@contextmanager
def reply_lost(page, network, table, proxy=None):
    """What the block taps is made, its reply is lost, and the page settles it with no further tap."""
    before = entries(table)
    network.loses_replies(proxy)
    yield
    expect(warning(page)).to_be_visible()
    assert entries(table) == before + 1
    network.heals()
    expect(warning(page)).to_have_count(0)
    expect(page.locator("#notices")).to_contain_text("went through, once")
    expect(dialog(page)).to_have_count(0)
    assert entries(table) == before + 1


def kept_requests(page):
    return [
        key for key in page.evaluate("Object.keys(localStorage)") if key.startswith("tablewright-request ")
    ]


def reopened(page, later=timedelta()):
    url = page.url
    page.goto("about:blank")
    if later:
        page.add_init_script(f"Date.now = (now => () => now() + {later.total_seconds() * 1000})(Date.now)")
    return url


def test_each_kind_of_spending_in_chassis_counts_once(devices, server, train, accessible):
    gm = train.seat_as()
    train.do(gm, "adjust", {"character": "Ruth", "emphasis": 1, "stress": 2})
    phone = devices.at(train, train.seat_as("Ruth"), **WITH_A_MOUSE)
    network, roll = Network(phone, server), button(phone, "Roll")

    # The last emphasis goes, so the form that the page catches up to differs from what was sent.
    with reply_lost(phone, network, train):
        tick(phone, "+1")
        roll.click()
        expect(phone.get_by_role("group", name="Spend emphasis")).to_have_count(0)
        roll.click()
        expect(warning(phone)).to_contain_text("second tap was not sent")
        accessible(phone)
    first, *others = network.sent("/do/check")
    assert first["emphasis"] == ["1"] and others and all(each == first for each in others)
    assert sheet(train, "Ruth").emphasis == 0
    roll.click()
    expect(phone.locator("#notices")).to_be_empty()
    assert count(train, "check") == 2

    train.do(gm, "adjust", {"character": "Ruth", "emphasis": 9})
    train.do(gm, "grant", {"character": "Ruth", "what": "1D6", "amount": 2})
    with reply_lost(phone, network, train, proxy=502):
        tick(phone, "Buy a success")
        roll.click()
    assert sheet(train, "Ruth").emphasis == 9 - 6
    with reply_lost(phone, network, train, proxy=504):
        tick(phone, "reserve D6")
        roll.click()
    expect(turn_to(phone, "Sheet").locator("#cast")).to_contain_text("1 reserve D6")
    turn_to(phone, "Play")
    button(phone.locator("#desk"), "Enter real dice").click()
    expect(phone.locator(".keypad")).to_be_visible()
    with reply_lost(phone, network, train):
        for face in "23":
            button(phone.locator(".keypad"), face).click()
    # By the time that it is settled, its button is gone.
    with reply_lost(phone, network, train):
        button(phone, re.compile("^Reroll 3 emphasis")).click()
    assert sheet(train, "Ruth").emphasis == 0

    laptop = devices.at(train, gm)
    stress = sheet(train, "Ruth").stress
    with reply_lost(laptop, Network(laptop, server), train):
        tick(laptop.get_by_role("group", name="Spend stress"), "-1")
        button(laptop, "Roll").click()
    assert sheet(train, "Ruth").stress == stress - 1


def test_a_tap_that_arrives_after_the_gm_has_rolled_for_the_player_rolls_nothing(devices, server, train):
    gm = train.seat_as()
    train.do(gm, "ask", {"characters": ["Ruth"], "covered": True})
    phone = devices.at(train, train.seat_as("Ruth"), **WITH_A_MOUSE)
    network = Network(phone, server)
    network.loses_requests()
    button(phone, "Roll").click()
    expect(warning(phone)).to_be_visible()
    train.do(gm, "check", {"character": "Ruth"})
    expect(phone.locator("#latest")).to_contain_text("Ruth makes a covered roll.")
    network.heals()
    expect(phone.get_by_text("answered or withdrawn")).to_be_visible()
    assert count(train, "check") == 1
    button(settled(phone), "Roll").click()
    expect(phone.locator("#sequel .verdict")).to_be_visible()
    assert count(train, "check") == 2


def test_each_kind_of_spending_in_survival_counts_once(devices, server, pharmacy):
    pharmacy.do(pharmacy.seat_as(), "add-foe", {"name": "Raider", "tier": "boss"})
    phone = devices.at(pharmacy, pharmacy.seat_as("Mara"), **WITH_A_MOUSE)
    network = Network(phone, server)

    turn_to(phone, "Sheet")
    for name in ("Scraps", "Supplies"):
        with reply_lost(phone, network, pharmacy):
            button(phone, f"Lower: {name}").click()
    turn_to(phone, "Play").get_by_role("radio", name="Actions").click()
    with reply_lost(phone, network, pharmacy):
        button(phone, "Buy or sell").click()
        dialog(phone).get_by_role("textbox", name="What is bought").fill("Rope")
        dialog(phone).locator("[name=price]").fill("7")
        dialog(phone).locator("[data-go]").click()
        expect(dialog(phone).locator(".awaiting")).to_be_in_viewport()
    with reply_lost(phone, network, pharmacy):
        button(phone, "Buy or sell").click()
        dialog(phone).get_by_role("radio", name="Sell").click()
        dialog(phone).get_by_role("radio", name="Flashlight").click()
        dialog(phone).locator("[data-go]").click()
        button(dialog(phone), "Close").click()
    mara = sheet(pharmacy, "Mara")
    assert (mara.scraps, mara.supplies, mara.money) == (20 - 1, 3 - 1, 50 - 7 + 5)
    assert {name: item.count for name, item in mara.items.items()} == {"Pistol": 1, "Rope": 1}

    phone.get_by_role("radio", name="Attack").click()
    button(phone.locator("#attack"), "Enter real dice").click()
    with reply_lost(phone, network, pharmacy):
        button(phone.locator("#attack .keypad"), "5").click()
    assert sheet(pharmacy, "Mara").items["Pistol"].loaded == 8 - 1
    phone.get_by_role("radio", name="Actions").click()
    with reply_lost(phone, network, pharmacy):
        button(phone, "Use a power").click()
        dialog(phone).locator("[data-go]").click()


def test_taps_that_never_arrived_are_made_in_order_and_later_typing_stays(devices, server, train):
    gm = devices.at(train, train.seat_as())
    network = Network(gm, server)
    network.loses_requests()
    gm.get_by_label("What for").fill("The lock")
    button(gm, "Ask Ruth").click()
    for _tap in range(2):
        gm.locator(".counter.emphasis button").last.click()
    gm.get_by_label("What for").fill("The safe")
    expect(warning(gm)).to_contain_text("Ask Ruth")
    before = entries(train)
    network.heals()
    expect(warning(gm)).to_have_count(0)
    log = list(train.log(train.seat_as()))[before:]
    assert [entry.command for entry in log] == ["ask", "adjust", "adjust"]
    assert sheet(train, "Ruth").emphasis == 2
    expect(gm.locator("#feed")).to_contain_text("The lock")
    expect(gm.get_by_label("What for")).to_have_value("The safe")


def test_a_reopened_page_settles_what_it_left_and_makes_nothing_long_after(devices, server, train):
    phone = devices.at(train, train.seat_as("Ruth"), **WITH_A_MOUSE)
    network, notices = Network(phone, server), phone.locator("#notices")
    for fault, hours, rolls, told in (
        (network.loses_replies, 0, 1, "went through, once. Ruth: ["),
        (network.loses_requests, 0, 2, "went through, once"),
        (network.loses_replies, 1, 3, "Ruth: ["),
        (network.loses_requests, 1, 3, "not done, and nothing changed"),
    ):
        fault()
        button(phone, "Roll").click()
        expect(warning(phone)).to_be_visible()
        assert len(kept_requests(phone)) == 1
        url = reopened(phone, timedelta(hours=hours))
        network.heals()
        phone.goto(url)
        expect(notices).to_contain_text(told)
        assert count(train, "check") == rolls
        assert not kept_requests(phone)
    button(notices, "Dismiss").click()
    button(phone, "Roll").click()
    expect(notices).to_be_empty()
    assert count(train, "check") == 4

    # A keypad is still an answer when its form has gone.
    network.loses_replies()
    button(phone.locator("#desk"), "Enter real dice").click()
    expect(warning(phone)).to_be_visible()
    url = reopened(phone)
    network.heals()
    phone.goto(url)
    for face in "56":
        button(notices, face).click()
    expect(phone.locator("#latest .total")).to_contain_text("11")
    expect(notices).to_be_empty()


def test_start_an_invitation_join_and_imports_count_once(devices, server, served, tmp_path):
    gm = devices.laptop(server.host_link)
    network = Network(gm, server)
    network.loses_replies(proxy=504)
    button(gm, "Start Survival").click()
    expect(warning(gm)).to_contain_text("Start Survival")
    button(gm, "Start Survival").click()
    network.heals()
    expect(gm.locator("#welcome .link")).to_be_visible()
    [campaign] = served.store.campaigns()
    table = served.table(campaign.id)

    network.loses_replies()
    network.posted.clear()
    button(gm, "Invite").click()
    expect(warning(gm)).to_be_visible()
    network.heals()
    link = dialog(gm).locator(".link").inner_text()
    assert len({each["_request"][0] for each in network.sent("/invite/player")}) == 1
    gm.keyboard.press("Escape")

    phone = devices.phone(link)
    lossy = Network(phone, server)
    lossy.loses_replies()
    phone.get_by_label("Your name").fill("Ana")
    phone.get_by_label("Your name").press("Enter")
    expect(warning(phone)).to_be_visible()
    url = reopened(phone, timedelta(days=1))
    lossy.heals()
    phone.goto(url)
    expect(phone.get_by_label("Character's name")).to_be_visible()
    assert [seat.name for seat in table.seating.all()] == ["GM", "Ana"]

    (tmp_path / "mara.toml").write_text('name = "Mara"')
    settled(gm).keyboard.press("m")
    button(gm, "Files").click()
    gm.locator("[type=file]").set_input_files(tmp_path / "mara.toml")
    network.loses_requests()
    button(gm, "Import the sheet").click()
    expect(warning(gm)).to_be_visible()
    network.heals()
    expect(gm.locator("#party")).to_contain_text("Mara")
    assert count(table, "add-character") == 1

    gm.goto("/")
    network.loses_replies()
    button(gm, "Start Chassis Micro").click()
    expect(warning(gm)).to_be_visible()
    url = reopened(gm, timedelta(days=1))
    network.heals()
    gm.goto(url)
    gm.get_by_role("link", name="Open the table").click()
    expect(gm.get_by_role("heading", name="Chassis Micro 1")).to_be_visible()
    assert len(served.store.campaigns()) == 2

    # A route is not given an upload's file, so this reply is lost in the page.
    (tmp_path / "table.jsonl").write_text("".join(export_archive(table, table.seat_as())), "utf-8")
    gm.goto("/")
    gm.get_by_text("Import a table from an archive").click()
    gm.locator("[type=file]").set_input_files(tmp_path / "table.jsonl")
    gm.get_by_label("Under another name").fill("A copy")
    gm.evaluate(LOSE_THE_NEXT_REPLY)
    button(gm, "Import the table").click()
    expect(gm.get_by_role("heading", name="A copy")).to_be_visible()
    assert len(served.store.campaigns()) == 3


def test_a_fault_of_the_server_is_shown_only_if_nothing_was_made(devices, train):
    gm = devices.at(train, train.seat_as())

    def fail(route, after_making):
        if after_making:
            [request] = parse_qs(route.request.post_data)["_request"]
            train.do(train.seat_as(), "check", {"character": "Ruth"}, request)
        route.fulfill(status=503, content_type="text/html", body='<div class="refusal">No database.</div>')

    for after_making, alerts in ((False, 1), (True, 0)):
        gm.route("**/do/check", lambda route, _request, made=after_making: fail(route, made), times=1)
        button(gm, "Roll").click()
        expect(gm.get_by_text("No database.")).to_have_count(alerts)
        assert count(train, "check") == 1 - alerts


def test_overrule_carries_on_the_button_that_was_refused(devices, train):
    gm = devices.at(train, train.seat_as())
    # The rule goes off between the tick and the tap's arrival.
    gm.get_by_role("checkbox", name="Covered").click()

    def switch_off(route):
        train.do(train.seat_as(), "settings", {"off": ["covering"]})
        route.fallback()

    gm.route("**/do/ask", switch_off, times=1)
    button(gm, "Ask Ruth").click()
    button(gm, "Overrule").click()
    settled(gm)
    assert (count(train, "ask"), count(train, "check")) == (1, 0)


def test_enter_in_a_field_rolls_and_spends_nothing(devices, train, pharmacy):
    train.do(train.seat_as(), "adjust", {"character": "Ruth", "stress": 6})
    for table, words in ((train, ("check", "roll")), (pharmacy, ("test", "trade", "ask"))):
        gm, before = devices.at(table, table.seat_as()), entries(table)
        for word in (None, *words):
            place = command(gm, word) if word else gm.locator("#now")
            for control in place.locator("form input:visible:not([type=radio], [type=checkbox])").all()[:3]:
                control.fill("1")
                control.press("Enter")
            for control in place.locator("form [type=checkbox]:visible").all()[:1]:
                control.press("Enter")
            gm.keyboard.press("Escape")
            gm.locator("#now").focus()
        settled(gm)
        assert entries(table) == before

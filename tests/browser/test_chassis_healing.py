"""Whom a tap on Roll changes, and what the screens say of a roll that is asked for or half entered."""

from playwright.sync_api import expect

from tablewright.kernel.hidden_rolls import KEPT
from tests.browser.chassis_play import button, counts, member, taps, tick, told
from tests.support.chassis_fight import FightOnTheTrain


def test_a_player_heals_a_defeated_friend_and_then_strikes_again(devices, served, accessible):
    fight = FightOnTheTrain(served)
    for line in ("adjust Cole --damage 12", "fate Cole defeated"):
        fight.do(line)
    gm, phone = devices.at(fight.table, fight.gm), devices.at(fight.table, fight.ana)
    desk, patients = phone.locator("#desk"), phone.get_by_role("group", name="Heal")
    expect(desk).to_contain_text("Ruth against Baron")
    expect(patients.get_by_role("checkbox")).to_have_count(3)
    with taps(phone, 1):
        tick(patients, "Cole")
    expect(desk).to_contain_text("Ruth heals Cole")
    accessible(phone)
    button(desk, "Enter real dice").tap()
    button(phone, "10").tap()
    told("Cole is back on their feet", gm, phone)
    counts(gm, "Cole", hp="4/12")
    expect(desk).to_contain_text("Ruth against Baron")


def test_a_ticked_foe_is_neither_healed_nor_armed_by_the_gms_request(devices, served):
    fight = FightOnTheTrain(served)
    fight.do("adjust Bodyguard --weapon x3 --damage 2")
    gm, phone = devices.at(fight.table, fight.gm), devices.at(fight.table, fight.ana)
    desk = phone.locator("#desk")
    tick(phone.get_by_role("group", name="Against"), "Bodyguard")
    expect(desk).to_contain_text("Ruth against Bodyguard")
    for request, preview, face, hp in (
        ("--effect healing", "Ruth heals themselves", "8", "11/12"),
        ("--effect damage --aside", "Failure: Ruth takes damage.", "4", "9/12"),
    ):
        fight.do(f"ask Ruth {request}")
        expect(desk).to_contain_text(preview)
        button(desk, "Enter real dice").tap()
        button(phone, face).tap()
        counts(gm, "Ruth", hp=hp)
        counts(gm, "Bodyguard", hp="4/6")


def test_the_red_chip_is_the_disability(devices, served):
    fight = FightOnTheTrain(served)
    fight.do("fill Ruth --attitude Greedy --disability Greedy")
    fight.do('check Ruth --aside --quality "attitude: Greedy=+1" --faces 7')
    phone = devices.at(fight.table, fight.ana)
    tick(phone.locator(".quality.disability"), "Greedy")
    expect(phone.locator("#desk")).to_contain_text("42% to succeed")


def test_an_open_keypad_follows_its_roll_and_drops_faces_given_for_another(devices, train):
    gm = train.seat_as()
    phone = devices.at(train, train.seat_as("Ruth"))
    desk, keypad = phone.locator("#desk"), phone.locator("#desk .keypad")
    button(desk, "Enter real dice").tap()
    expect(keypad).to_contain_text("Ruth · Check")
    train.do(gm, "skirmish", {"minions": 3})
    expect(keypad).to_contain_text("Ruth against the minions")
    expect(desk.get_by_text("Ruth against the minions").filter(visible=True)).to_have_count(1)
    for face in ("3", "4"):
        button(keypad, face).tap()
    expect(keypad.get_by_text("one more die")).to_be_visible()
    train.do(gm, "adjust", {"character": "Ruth", "emphasis": 1})
    told("Ruth gains 1 emphasis", phone)
    expect(keypad).to_contain_text("one more die")
    train.do(gm, "finish", {})
    expect(keypad).to_have_count(0)
    expect(button(desk, "Roll")).to_be_visible()


def test_the_card_of_a_neutral_in_a_skirmish_pictures_its_extra_die(devices, train):
    train.do(train.seat_as(), "skirmish", {"minions": 9})
    train.do(train.seat_as(), "check", {"character": "Ruth", "faces": [3, 4, 5]})
    card = devices.at(train, train.seat_as("Ruth")).locator("#sequel")
    expect(card.locator(".die.extra")).to_have_accessible_name("D6: 5")
    expect(card.locator(".total")).to_have_text("Total 7")


def test_the_gm_sees_the_terms_of_a_request_on_its_characters_card(devices, train):
    gm = devices.at(train, train.seat_as())
    train.do(train.seat_as(), "ask", {"characters": ["Ruth"], "mod": ["-2"], "label": "Jump"})
    expect(member(gm, "Ruth")).to_contain_text("Jump, MOD-2")


def test_a_foe_is_no_patient_once_the_fight_is_over(devices, served):
    fight = FightOnTheTrain(served)
    for line in ("check Ruth --target Bodyguard --faces 8", "finish", "adjust Cole --damage 1"):
        fight.do(line)
    for _roll in range(KEPT + 1):
        fight.do("check Ruth --faces 7")
    patients = devices.at(fight.table, fight.ana).get_by_role("group", name="Heal")
    expect(patients).to_contain_text("Cole")
    expect(patients).not_to_contain_text("Bodyguard")


def test_news_leaves_the_gms_request_in_sight(devices, served):
    fight = FightOnTheTrain(served)
    fight.do("ask Ruth")
    phone = devices.at(fight.table, fight.ana)
    fight.do("check Cole --faces 7")
    told("Cole", phone)
    expect(phone.locator("#now .waiting")).to_be_in_viewport(ratio=1)

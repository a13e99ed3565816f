"""What a phone really shows under the thumb, from a grapple to a healed friend."""

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import turn_to
from tests.browser.settling import settled
from tests.support.phone import docked, parsed
from tests.support.sitting import Sitting


class Phone:
    def __init__(self, served, devices, game, name, *lines):
        self.sitting = Sitting(game, store=served.store)
        self.table = self.sitting.table
        for line in lines:
            self.do(line)
        self.seat, _link = self.table.seating.admit("Ana", "player")
        self.table.do(self.seat, "claim", {"character": name})
        self.page = devices.at(self.table, self.seat, viewport={"width": 390, "height": 844})
        self.foot = self.page.locator("#now .docked:visible")

    def do(self, *lines):
        for line in lines:
            self.table.do(*self.sitting.read(line))

    def says(self, *texts):
        for text in texts:
            expect(self.foot).to_contain_text(text)

    def opens_on(self, *texts):
        """The test of random play reads pages without a browser, and must find the same foot."""
        self.says(*texts)
        [foot] = docked(parsed(self.page.evaluate("fetch(location).then(reply => reply.text())")))
        assert all(text in foot.text for text in texts)

    def tap(self, label):
        self.page.locator("#now label:visible", has_text=label).first.click()
        settled(self.page)

    def go(self):
        self.foot.locator("[data-go]").click()

    def key(self, *faces):
        for face in faces:
            self.page.locator(f".keypad:visible [data-face='{face}']").last.click()
            settled(self.page)


@pytest.fixture
def ivy(served, devices):
    return Phone(
        served,
        devices,
        "survival",
        "Ivy",
        "add-character Ivy --ready-made medic --item Grenade=1 --item 'Carbine=1, Long Arms, magazine 30'",
        "add-character Bo --ready-made bruiser",
        "add-foe Raider --count 2 --tier boss",
        "zones Street Shop",
        "initiative --kept 12,12",
    )


def test_the_thumb_follows_a_grapple_an_empty_gun_a_request_and_a_fall(ivy):
    ivy.opens_on("Ivy, ", "against Raider 1", "% to succeed")
    ivy.do("maneuver 'Raider 1' grapple Ivy --kept 5")
    ivy.opens_on("Ivy, Muscular (Escape a grapple) against Raider 1", "% to succeed")
    ivy.do("condition Ivy grappled --off", "ask Stealth Ivy --difficulty 5")
    ivy.opens_on("Ivy, Stealth", "% to succeed")
    expect(ivy.page.locator("#act form:visible")).to_have_count(0)
    ivy.go()
    ivy.do("attack Ivy 'Raider 1' --weapon Carbine --kept 5", "item Ivy Carbine --loaded 0 --spare 30")
    ivy.opens_on("reloads")
    ivy.go()
    ivy.opens_on("against Raider 1")
    ivy.do("condition Ivy unconscious")
    ivy.opens_on("Ivy is down")
    expect(ivy.page.locator("[data-go]:visible")).to_have_count(0)


def test_a_healer_picks_the_patient_and_is_never_given_a_foe(ivy, accessible):
    ivy.do("adjust 'Raider 1' --wound head")
    expect(ivy.page.locator("#latest")).to_contain_text("Raider 1")
    expect(ivy.page.locator(".tab-row")).not_to_contain_text("Heal")
    ivy.do("adjust Bo --wound head", "adjust Ivy --wound 'left arm'")
    ivy.tap("Heal")
    ivy.says("(Still the pain) for Bo", "It heals Bo: head")
    patients = ivy.page.locator("[data-tab=heal] .asks-patient")
    expect(patients).not_to_contain_text("Raider")
    accessible(ivy.page)
    patients.get_by_label("Ivy").check()
    ivy.says("It heals Ivy: left arm")
    ivy.go()
    expect(ivy.page.locator("#latest")).to_contain_text("Ivy heals")
    assert not ivy.sitting.character("Ivy").wounds
    assert ivy.sitting.character("Bo").wounds
    ivy.do("advance encounter")
    ivy.tap("Heal")
    ivy.says("(Surgery) for Bo", "% to succeed")


def test_a_chosen_tab_stays_while_others_act_and_gives_way_to_a_question(ivy):
    ivy.do("adjust Bo --wound head")
    expect(ivy.page.locator(".tab-row")).to_contain_text("Heal")
    ivy.tap("Heal")
    ivy.do("move 'Raider 1' Shop", "move 'Raider 2' Shop", "item Ivy Carbine --remove")
    expect(ivy.page.locator(".tab-row")).to_contain_text("Move")
    ivy.says("(Still the pain) for Bo")
    ivy.do("test Ivy Stealth --ask")
    ivy.says("Ivy, Stealth")


def test_an_entry_of_several_passages_keeps_the_width_of_the_log(ivy):
    ivy.do("advance encounter", "task Ivy forage 1 --kept 20", "effect faster", "advance minutes 5")
    passages = turn_to(ivy.page, "Story").locator("#feed .entry", has_text="Done faster").locator(".told")
    expect(passages).to_have_count(3)
    assert all(passage.bounding_box()["width"] > 200 for passage in passages.all())


def test_the_keypad_says_whose_each_die_is_and_which_are_for_scatter(ivy):
    ivy.table.seating.prefer(ivy.seat, real_dice=True)
    ivy.page.reload()
    ivy.tap("Carbine")
    ivy.tap("Full auto")
    ivy.tap("Raider 2")
    ivy.says("Test 1 of 2", "against Raider 1", "tap the worst")
    ivy.key(5)
    ivy.says("Test 2 of 2", "against Raider 2")
    ivy.key(5)
    ivy.page.locator("[data-tab=attack]").get_by_role("button", name="Throw a grenade").click()
    expect(ivy.page.locator("dialog")).to_contain_text("where it is thrown: Ivy, Bo")
    ivy.key(5)
    expect(ivy.page.locator("dialog .keypad:visible")).to_contain_text("for scatter")


def test_a_chassis_phone_gives_the_odds_of_a_reroll_and_no_button_to_one_who_cannot_act(served, devices):
    ruth = Phone(served, devices, "chassis", "Ruth", "add-character Ruth --emphasis 9", "fight --foe Ogre=20")
    ruth.opens_on("Ruth against Ogre", "% to succeed")
    ruth.do("check Ruth --total 4")
    expect(ruth.page.get_by_role("button", name="Reroll").first).to_contain_text("Ruth against Ogre")
    ruth.do("end round", "grant Ruth inaction", "inaction Ruth")
    ruth.opens_on("Ruth cannot act yet")
    expect(ruth.page.locator("[data-go]:visible")).to_have_count(0)


def test_the_weapon_that_the_odds_are_for_is_ticked_however_often_it_changes(ivy):
    for weapon in ("Carbine", "Scalpel", "Carbine", "Scalpel"):
        ivy.do(f"attack Ivy 'Raider 1' --weapon {weapon} --kept 5")
        expect(ivy.page.locator(f"#attack [name=weapon][value={weapon}]")).to_be_checked()


def test_a_dog_out_of_reach_is_offered_a_move_and_no_gun(ivy):
    ivy.do("add-character Dog --companion-of Ivy", "adjust Dog --zone Shop", "bring-in Dog")
    ivy.do("condition Ivy unconscious")
    ivy.opens_on("Dog moves to Street")


def test_the_reason_for_one_character_does_not_stand_over_a_companions_form(served, devices):
    table = served.create("The Road", "survival")
    boss, (seat, _link) = table.seat_as(), table.seating.admit("Ana", "player")
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    table.do(boss, "add-foe", {"name": "Dog", "companion_of": "Mara"})
    table.do(boss, "add-foe", {"name": "Rat"})
    table.do(boss, "item", {"character": "Mara", "item": "Pistol", "loaded": 0})
    table.do(boss, "initiative", {"kept": [15]})
    act = devices.at(table, seat).locator("#act")
    expect(act.locator(".why:visible")).to_contain_text("Pistol")
    act.locator(".tab-row").get_by_text("Test").click()
    expect(act.locator(".why:visible")).to_have_count(0)

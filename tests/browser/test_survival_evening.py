"""The Pharmacy, played through the screens. Every seat rolls real dice, so a key stands for Roll."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import turn_to
from tests.browser.settling import settled


class Player:
    """A page, and the few things that anybody does to it."""

    def __init__(self, page):
        self.page = page
        self.dialog = page.locator("dialog")
        self.waiting = page.locator("#now .waiting")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def choose(self, label, within=None):
        (within or self.dialog).locator("label.chip:visible", has_text=label).first.click()

    def type(self, **values):
        for name, value in values.items():
            self.dialog.locator(f'[name="{name}"]:not([type=radio], [type=hidden])').fill(str(value))

    def open(self, name, within=None):
        expect(self.dialog).to_have_count(0)
        self.press(name, within)

    def do(self, name):
        """One of the character's actions."""
        self.page.get_by_role("radio", name="Actions").check()
        self.open(name, self.page.locator("[data-tab=deeds]"))

    def send(self):
        self.dialog.locator("[data-go]").click()

    def key(self, face, within=None):
        (within or self.page).locator(f'[data-face="{face}"]:visible').first.click()

    def card(self, name):
        return self.page.locator(".member", has=self.page.get_by_role("heading", name=name, exact=True))

    def odds(self, words, within=None):
        expect((within or self.page).locator(".summary:visible").first).to_contain_text(words)

    def reads(self, words):
        expect(self.page.locator("#latest")).to_contain_text(words)
        expect(self.dialog).to_have_count(0)

    @contextmanager
    def taps(self, most):
        before = settled(self.page).taps
        yield
        assert 0 < settled(self.page).taps - before <= most


class Evening:
    def __init__(self, devices, table):
        self.devices, self.table = devices, table
        self.gm = self.sit(table.seat_as())
        self.ask = self.gm.page.locator("#ask")

    def sit(self, seat):
        self.table.seating.prefer(seat, real_dice=True)
        # With a mouse, since a script's fingers are quick enough to be taken for a double tap.
        return Player(self.devices.at(self.table, seat, has_touch=False, is_mobile=False))

    def join(self, name, ready_made):
        player = self.sit(self.table.seating.admit(f"{name}'s player", "player")[0])
        player.page.get_by_label("Character's name").fill(name)
        player.choose(ready_made, player.page)
        player.press("Add the character")
        expect(self.gm.card(name)).to_be_visible()
        return player

    def add_foe(self, *chips, **values):
        self.gm.open("+ Add foes")
        self.gm.type(**values)
        for chip in chips:
            self.gm.choose(chip)
        self.gm.send()
        self.gm.reads("with rating")

    def foe_attacks(self, foe, target, player, face):
        with self.gm.taps(2):
            self.gm.open("Attack", self.gm.card(foe))
            self.gm.dialog.locator(".sends button", has_text=target).click()
            expect(player.waiting).to_contain_text(f"{foe} attacks {target}")
        with player.taps(1):
            player.key(face, player.waiting)
            player.reads(f"{foe} hits {target}")

    def characters(self):
        gm, self.mara, self.bo = self.gm, self.join("Mara", "Fixer"), self.join("Bo", "Bruiser")
        expect(gm.page.locator("#rulings")).to_contain_text("our ruling")
        expect(gm.card("Bo")).to_contain_text("Resist 6")
        with self.bo.taps(1):
            turn_to(self.bo.page, "Sheet")
        self.bo.open("Edit the sheet")
        self.bo.type(**{"skills.Acrobatics": 1})
        self.bo.send()
        expect(gm.card("Bo")).to_contain_text("Dodge 1")
        with self.bo.taps(3):
            self.bo.open("20 Scraps")
            self.bo.type(add=40)
            self.bo.send()
            self.bo.reads("Bo gains Scraps ×40")
        turn_to(self.bo.page, "Play")
        with gm.taps(1):
            gm.press("Raise: Supplies", gm.card("Mara"))
            expect(gm.card("Mara").locator(".count b")).to_have_text("4")
        with gm.taps(2):
            gm.open("+ Condition", gm.card("Bo"))
            gm.press("Prone", gm.dialog)
            gm.reads("Bo is prone")
        with gm.taps(1):
            gm.press("Undo")
            expect(gm.card("Bo")).not_to_contain_text("Prone")

    def haggle(self):
        gm, mara = self.gm, self.mara
        self.add_foe("On the party's side", name="Trader")
        gm.open("Mara", gm.card("Mara"))
        gm.press("Do a task", gm.dialog)
        gm.dialog.get_by_role("button", name="Negotiating a price").click()
        gm.type(amount=40)
        gm.choose("Trader")
        with gm.taps(2):
            gm.choose("Good arguments")
            gm.choose("Doubtful story")
        gm.press("Ask", gm.dialog)
        mara.odds("2 dice, keep the best: 75%", mara.waiting)
        expect(mara.waiting).to_contain_text("Doubtful story")
        with mara.taps(1):
            mara.key(14)
            mara.reads("The price goes from 40 to 36")
        mara.open("Close the deal")
        mara.type(item="Antibiotics")
        mara.send()
        mara.reads("buys Antibiotics ×1 for 36")
        mara.press("Tool or other", mara.waiting)

    def hidden_roll(self):
        gm = self.gm
        with gm.taps(4):
            for chip in ("Secret", "Mara", "Stealth"):
                gm.choose(chip, self.ask)
            self.ask.get_by_role("button", name="8 Difficult 12.5%").click()
        gm.key(4, self.ask)
        gm.reads("3 against 8, net -2")
        expect(gm.page.locator("#cast")).to_contain_text("Not yet revealed")

    def door(self):
        gm, bo = self.gm, self.bo
        gm.open("+ Tasks")
        gm.dialog.get_by_role("button", name="Destroying a structure").click()
        gm.choose("Bo")
        gm.odds("Bo, Muscular", gm.dialog)
        gm.press("Ask", gm.dialog)
        expect(bo.waiting).to_contain_text("Roll 2 D20 and tap the best")
        with bo.taps(1):
            bo.key(17)
            self.mara.reads("It breaks")
        for tab in ("Sheet", "Story", "Play"):
            expect(turn_to(self.mara.page, tab).locator("#live")).not_to_contain_text("against 8")

    def chase(self):
        gm, mara, bo = self.gm, self.mara, self.bo
        gm.open("+ Extended test")
        gm.type(name="Chase", intervals=3)
        gm.send()
        expect(bo.page.locator(".track", has_text="Chase")).to_be_visible()
        bo.do("Do a task")
        bo.dialog.get_by_role("button", name="Climbing").click()
        bo.type(amount=4)
        bo.odds("3 against 4. Roll 2 dice, keep the worst", bo.dialog)
        bo.key(1, bo.dialog)
        gm.reads("catastrophic")
        gm.open("Pick an effect")
        gm.choose("Drop an item")
        gm.choose("Torch")
        gm.send()
        expect(turn_to(bo.page, "Sheet").locator(".kit li", has_text="Torch")).to_contain_text("dropped")
        turn_to(bo.page, "Play")
        with mara.taps(2):
            mara.choose("Acrobatics", mara.page.locator("#test"))
            mara.odds("Acrobatics")
            mara.key(12)
            expect(mara.page.locator(".track")).to_contain_text("1 of 4 successes")
        gm.press("Ask all")
        mara.key(16, mara.waiting)
        bo.key(20, bo.waiting)
        expect(gm.page.locator(".track")).to_contain_text("Success")

    def late_joiner(self):
        self.ivy = self.join("Ivy", "Medic")
        with self.ivy.taps(1):
            expect(turn_to(self.ivy.page, "Story").locator("#feed")).to_contain_text("It breaks")
        turn_to(self.ivy.page, "Play")
        with self.gm.taps(3):
            self.gm.choose("Ivy", self.ask)
            self.gm.choose("Investigation", self.ask)
            self.ask.get_by_role("button", name="5 Challenging").click()
        self.ivy.key(9, self.ivy.waiting)
        self.ivy.reads("5 against 5")

    def skirmish(self):
        gm, mara, bo = self.gm, self.mara, self.bo
        gm.open("+ Zones")
        gm.type(**{"_lines.names": "Street\nShop\nStoreroom"})
        gm.send()
        self.add_foe("Street", name="Raider", count=4)
        gm.open("+ Circumstance")
        gm.press("Darkness", gm.dialog)
        gm.open("Start a fight")
        for player, face in ((mara, 14), (bo, 4), (self.ivy, 11)):
            player.key(face, player.waiting)
        expect(mara.page.locator("#board")).to_contain_text("The party is up")
        attack = mara.page.locator("#attack")
        with mara.taps(3):
            mara.choose("Pistol", attack)
            mara.choose("Raider 1", attack)
            mara.odds("1 die: 50%")
            mara.key(13)
            expect(gm.card("Raider 1")).to_contain_text("Dying")
        self.foe_attacks("Raider 2", "Bo", bo, 8)
        expect(gm.page.locator("#decisions")).to_contain_text("Where is Bo wounded?")
        assert settled(gm.page).evaluate(
            "['cast', 'now', 'shelf'].every(id => window[id].scrollHeight <= window[id].clientHeight)"
        )
        for panel in ("#containers", "#prepared"):
            expect(gm.page.locator(panel)).to_be_in_viewport(ratio=1)
        with bo.taps(1):
            bo.press("left arm", bo.waiting)
            gm.reads("Bo is wounded: left arm")
        with gm.taps(1):
            gm.press("Next round")
            expect(mara.page.locator("#board")).to_contain_text("Round 2")

    def wrong_target(self):
        gm, mara = self.gm, self.mara
        mara.choose("Raider 3", mara.page.locator("#attack"))
        mara.key(15)
        gm.reads("Mara hits Raider 3")
        self.bo.open("Full defence Action")
        gm.reads("full defence")
        with gm.taps(3):
            gm.press("Change target", gm.page.locator(".entry", has_text="Mara hits Raider 3"))
            gm.choose("Raider 2")
            expect(gm.dialog).to_contain_text("against Raider 2")
            gm.send()
            mara.reads("Mara hits Raider 2")
        expect(gm.card("Raider 3")).not_to_contain_text("Dying")
        expect(mara.page.locator("#attack")).to_contain_text("6/8")
        gm.open("End the fight")
        gm.send()
        gm.open("Lift: Darkness")
        self.table.do(self.table.seat_as(), "remove", {"characters": [f"Raider {n}" for n in range(1, 5)]})

    def boss(self):
        gm, mara, bo, ivy = self.gm, self.mara, self.bo, self.ivy
        gm.open("+ Add foes")
        gm.choose("More options")
        gm.type(name="Stained hound", rating=3, armor=2, **{"skills.Muscular": 8})
        gm.choose("Boss")
        gm.choose("Street")
        gm.send()
        gm.open("Start a fight")
        for player, face in ((mara, 15), (bo, 17), (ivy, 13)):
            player.key(face, player.waiting)
            expect(player.waiting).to_have_count(0)
        bo.odds("6 against 10. Roll 2 dice, keep the worst")
        bo.key(7)
        bo.reads("Bo misses")
        self.foe_attacks("Stained hound", "Bo", bo, 1)
        expect(bo.waiting.get_by_role("button", name="right arm")).to_be_disabled()
        bo.press("head", bo.waiting)
        mara.odds("6 against 3. Roll 2 dice, keep the best")
        mara.key(20)
        expect(mara.page.locator("#sequel")).to_contain_text("Choose the wound's place")
        ivy.open("Use a power")
        ivy.key(8, ivy.dialog)
        expect(gm.card("Ivy")).to_contain_text("Exhausted")
        bo.open("Throw a grenade")
        bo.key(4, bo.dialog)
        for face in (16, 11, 4):
            bo.key(face, bo.dialog.locator(".answer"))
        gm.reads("3 m right")
        gm.open("Resolve the blast")
        for spared in ("Mara", "Ivy", "Trader"):
            gm.choose(spared)
        gm.odds("Bo, Muscular", gm.dialog)
        gm.key(12, gm.dialog)
        gm.key(14, gm.dialog.locator(".answer"))
        gm.reads("comes to no harm")
        with mara.taps(1):
            mara.key(12)
            gm.reads("Mara hits Stained hound")
        self.foe_attacks("Stained hound", "Bo", bo, 1)
        expect(gm.card("Bo")).to_contain_text("Dying")
        gm.open("End the fight")
        gm.send()

    def camp(self):
        gm, mara, bo, ivy = self.gm, self.mara, self.bo, self.ivy
        expect(ivy.page.locator("#board")).to_have_count(0)
        ivy.do("Attend Bo")
        ivy.do("Move Bo")
        ivy.key(13, ivy.dialog)
        ivy.do("First aid or surgery")
        ivy.odds("(Surgery) for Bo: 6 against 5", ivy.dialog)
        ivy.key(18, ivy.dialog)
        ivy.reads("Bo heals")
        mara.do("Do a task")
        mara.dialog.get_by_role("button", name="Refining a monster").click()
        mara.key(12, mara.dialog)
        gm.open("Hand out a yield")
        gm.type(**{"gains.scraps": 15})
        gm.send()
        gm.open("End day")
        expect(gm.dialog.locator(".preview")).to_contain_text("Bo eats: supplies down to 2")
        gm.send()
        bo.key(1, bo.waiting)
        bo.reads("will miss the next natural recovery")

    def next_week(self):
        gm, mara, bo = self.gm, self.mara, self.bo
        gm.open("Downtime")
        gm.send()
        mara.do("Learn Small Arms")
        mara.key(14, mara.dialog)
        mara.reads("Small Arms rises to 7")
        bo.do("Craft")
        bo.type(item="Shield", price=25)
        bo.odds("3 against 3", bo.dialog)
        bo.key(12, bo.dialog)
        bo.reads("Bo spends Scraps ×50")


@pytest.mark.released
@pytest.mark.timeout(480)
def test_the_pharmacy_plays_beat_by_beat_within_its_tap_budgets(devices, served):
    evening = Evening(devices, served.create("The Pharmacy", "survival"))
    evening.characters()
    evening.haggle()
    evening.hidden_roll()
    evening.door()
    evening.chase()
    evening.late_joiner()
    evening.skirmish()
    evening.wrong_target()
    evening.boss()
    evening.camp()
    evening.next_week()

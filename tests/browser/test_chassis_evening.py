"""Night Train to Perdition, beat by beat through the screens. Every face goes in on a keypad."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chassis_play import button, counts, dialog, join, member, taps, tick, told, turn_to


class Evening:
    def __init__(self, devices, server):
        self.devices, self.server = devices, server
        self.gm = devices.laptop(server.host_link)

    def arrive(self, name):
        phone = join(self.devices, self.invitation, name)
        button(phone, "Menu").tap()
        button(phone, "I roll real dice").tap()
        expect(button(phone, "I roll real dice")).to_have_attribute("aria-pressed", "true")
        phone.keyboard.press("Escape")
        return phone

    def throw(self, phone, face, result):
        with taps(phone, 1):
            button(phone.locator(".docked"), str(face)).tap()
        told(result, self.gm, phone)

    def start(self, kind):
        button(self.gm, kind).click()
        return dialog(self.gm)

    def end_scene(self):
        button(self.start("End the scene"), "End the scene").click()
        expect(self.gm.locator(".contest")).to_have_count(0)

    def set_up(self):
        expect(self.gm.locator(".verdicts")).to_contain_text("neutral on 6")
        expect(self.gm.locator(".at-a-glance")).to_contain_text("Critical 8%")
        self.gm.get_by_role("button", name="Start Chassis").click()
        self.invitation = self.gm.locator("#welcome .link").inner_text()
        self.ruth, self.cole = self.arrive("Ana"), self.arrive("Ben")
        button(self.gm.locator("#welcome"), "Close").click()

    def characters(self):
        for phone, answers in (
            (self.ruth, ("Ruth", "Gambler", "Silver tongue", "Good at everything", "Blushes")),
            (self.cole, ("Cole", "Marshal", "Quick draw", "", "Wooden leg")),
        ):
            button(phone, "Answer the ten questions").tap()
            labels = ("Name", "Archetype", "Abilities 1", "Abilities 2", "Disabilities 1")
            for label, answer in zip(labels, answers, strict=True):
                dialog(phone).get_by_label(re.compile(f"^{label}")).fill(answer)
            button(dialog(phone), "Add the character").tap()
        expect(self.ruth.locator("#desk")).to_contain_text("Good at everything")
        with taps(self.gm, 2):
            button(self.gm, "Ruth").click()
            button(self.gm, "Veto: Good at everything").click()
        expect(self.ruth.locator("#desk")).not_to_contain_text("Good at everything")
        self.gm.keyboard.press("Escape")

    def social_check(self):
        with taps(self.ruth, 1):
            tick(self.ruth, "Silver tongue")
        self.throw(self.ruth, 7, "7 + 1 = 8")
        button(self.gm.locator("#latest"), "Amend").click()
        button(dialog(self.gm), "Raise: Value of Silver tongue").click()
        tick(dialog(self.gm), "Blushes")
        button(dialog(self.gm), "Amend").click()
        told("7 + 2 - 1 = 8, success +2", self.ruth)

    def physical_dice(self):
        self.throw(self.cole, 4, "failure -2")
        told("hand-rolled", self.gm)
        button(self.gm.locator("#latest"), re.compile("Succeed with stress")).click()
        counts(self.gm, "Cole", stress=2)

    def hidden_roll(self):
        with taps(self.gm, 1):
            button(self.gm, "Ask for a covered roll: Ruth").click()
        expect(self.ruth.locator("#now .waiting")).to_contain_text("covered")
        with taps(self.ruth, 1):
            button(self.ruth.locator(".docked"), "3").tap()
        told("Covered for Ruth: 3, failure -3", self.gm)
        told("Ruth makes a covered roll.", self.ruth)
        expect(self.gm.locator(".covered")).to_contain_text("failure -3")
        expect(self.ruth.locator("#latest, #sequel").locator(".die, .verdict, button")).to_have_count(0)
        expect(turn_to(self.ruth, "Sheet").locator(".covered")).to_have_text("Ruth: covered")
        turn_to(self.ruth, "Play")

    def chase(self):
        gm, ruth, cole = self.gm, self.ruth, self.cole
        with taps(gm, 1):
            button(gm, "Raise: Emphasis of Ruth").click()
        with taps(gm, 3):
            sizing = self.start("Competition")
            button(sizing, re.compile("3 OK . 4 KO")).click()
            expect(sizing).to_contain_text("3OK/4KO")
            expect(sizing).to_contain_text("to win")
            button(sizing, "Start").click()
        expect(ruth.locator(".contest")).to_contain_text("0/4")
        tick(ruth.get_by_role("group", name="Spend emphasis"), "+1")
        self.throw(ruth, 8, "success +3")
        expect(gm.locator(".turns .acted")).to_contain_text("Ruth")
        rest = (
            (cole, 5, "failure -1"),
            (ruth, 6, "neutral"),
            (cole, 8, "success +2"),
            (ruth, 2, "failure -4"),
        )
        for roll in (*rest, (cole, 7, "success +1")):
            self.throw(*roll)
        expect(ruth.locator(".contest .verdict")).to_have_text("Won")
        expect(ruth.locator(".contest .count b")).to_have_text(["3/3", "2/4"])
        self.end_scene()

    def late_joiner(self):
        self.wren = wren = self.arrive("Cat")
        button(wren, "Read the story so far").tap()
        expect(dialog(wren)).to_contain_text("Ruth makes a covered roll.")
        expect(dialog(wren)).not_to_contain_text("failure -3")
        wren.keyboard.press("Escape")
        for label, answer in (
            ("Character's name", "Wren"),
            ("Archetype", "Dynamiter"),
            ("One ability", "Dynamite"),
        ):
            wren.get_by_label(label).fill(answer)
        button(wren, "Add the character").tap()
        expect(member(self.gm, "Wren")).to_contain_text("Dynamiter")

    def skirmish(self):
        sizing = self.start("Skirmish")
        button(sizing, re.compile("8 foes")).click()
        button(sizing, "Start").click()
        with taps(self.gm, 1):
            button(self.gm.locator(".contest"), "Ask all to roll").click()
        for phone, face, result in ((self.ruth, 11, "+5"), (self.cole, 3, "-3"), (self.wren, 8, "+2")):
            expect(phone.locator("#now .waiting")).to_contain_text("The GM asks")
            self.throw(phone, face, result)
        expect(self.wren.locator(".minions .on")).to_have_count(5)
        expect(self.wren.locator(".contest")).to_contain_text("1 damage carried")
        expect(self.cole.locator(".status .stress b")).to_have_text("5")

    def correction(self):
        gm = self.gm
        self.throw(self.ruth, 9, "success +3")
        with taps(gm, 3):
            button(gm.locator(".entry", has_text="Cole: 3, failure -3"), "Amend").click()
            dialog(gm).get_by_role("checkbox", name="+1", exact=True).click()
            button(dialog(gm), "Amend").click()
        told("3 + 1 = 4, failure -2", self.cole)
        counts(gm, "Cole", stress=4)
        expect(gm.locator(".minions .on")).to_have_count(3)
        button(gm, "Raise: Stress of Wren").click()
        counts(gm, "Wren", stress=1)
        with taps(gm, 1):
            button(gm, "Undo").click()
        counts(gm, "Wren", stress=0)
        self.end_scene()

    def ambush(self):
        gm = self.gm
        button(gm.locator(".covered"), "Reveal").click()
        told("Revealed for Ruth: 3, failure -3", self.ruth)
        with taps(gm, 2):
            button(member(gm, "Ruth"), "0 Stress").click()
            button(dialog(gm), "+3").click()
        sizing = self.start("Combat")
        sizing.get_by_label("New foes").fill("Baron")
        sizing.get_by_role("radio", name="three times").click()
        sizing.get_by_role("radio", name="2 less").click()
        expect(sizing).to_contain_text("(exact)")
        button(sizing, "Start").click()
        counts(gm, "Baron", hp="36/36")

    def boss(self):
        gm, ruth, cole, wren = self.gm, self.ruth, self.cole, self.wren
        tick(cole, "Quick draw")
        self.throw(cole, 11, "success +6")
        button(gm.locator("#latest"), "Trade degree for an event").click()
        dialog(gm).get_by_label("What happens to the foe").fill("Disarmed")
        dialog(gm).get_by_role("spinbutton", name="Degree that it costs").fill("4")
        dialog(gm).locator("[data-go]").click()
        button(cole, "Accept").tap()
        expect(member(gm, "Baron")).to_contain_text("Disarmed")

        tick(ruth, "Blushes")
        self.throw(ruth, 10, "success +3")
        button(gm.locator("#latest"), "Enter real dice: Force a reroll").click()
        button(gm.locator("#latest form", has_text="Force a reroll"), "2").click()
        counts(gm, "Ruth", hp="7/12", stress=0)

        tick(wren, "Dynamite")
        button(wren, "Raise: Value of Dynamite").tap()
        for fold in ("Modifiers and more", "Weapon, target"):
            wren.get_by_text(fold).tap()
        wren.get_by_role("radio", name="double").tap()
        self.throw(wren, 12, "22")
        expect(button(gm.locator("#latest"), re.compile("reroll"))).to_have_count(0)

        button(gm, "Ruth").click()
        button(dialog(gm), re.compile("Agonizing")).click()
        gm.get_by_label("New disability").fill("Bad shoulder")
        dialog(gm).locator("[data-go]").click()
        button(ruth, "Accept").tap()
        counts(gm, "Ruth", hp="12/12")
        expect(ruth.locator("#desk")).to_contain_text("Bad shoulder")

    def ending(self):
        gm = self.gm
        button(gm, "Cole").click()
        button(dialog(gm), re.compile("Give a quality")).click()
        gm.get_by_label("New quality").fill("Disarmed the Baron")
        dialog(gm).locator("[data-go]").click()
        ending = self.start("End the game session")
        button(ending, "1 emphasis for everyone").dblclick()
        expect(ending.locator(".emphasis b")).to_have_text(["2"] * 3)
        button(ending, "End the game session").click()
        expect(self.cole.locator("#session-over")).to_be_visible()
        button(gm, "Export").click()
        with gm.expect_download() as download:
            dialog(gm).locator("a[href$=archive]").click()
        assert "Disarmed the Baron" in download.value.path().read_text(encoding="utf-8")
        gm.keyboard.press("Escape")

    def next_week(self):
        gm = self.gm
        button(self.start("Menu"), "Seats and invitations").click()
        gm.locator(".seat", has_text="Ana").get_by_role("button").first.click()
        phone = self.devices.phone(dialog(gm).locator(".link").inner_text())
        expect(phone.locator(".status .emphasis b")).to_have_text("2")
        expect(phone.locator("#desk")).to_contain_text("Bad shoulder")


@pytest.mark.timeout(480)
@pytest.mark.released
def test_the_evening_is_played_within_its_tap_budgets(devices, server):
    evening = Evening(devices, server)
    evening.set_up()
    evening.characters()
    evening.social_check()
    evening.physical_dice()
    evening.hidden_roll()
    evening.chase()
    evening.late_joiner()
    evening.skirmish()
    evening.correction()
    evening.ambush()
    evening.boss()
    evening.ending()
    evening.next_week()

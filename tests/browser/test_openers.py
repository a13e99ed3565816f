"""A button that would lead nowhere says why, and comes back when the cause has gone."""

from playwright.sync_api import expect

from tests.browser.test_thumb import Phone


def test_first_aid_waits_for_the_end_of_the_fight(served, devices):
    lines = "add-character Ivy", "item Ivy Rope", "add-foe Raider", "adjust Ivy --wound torso", "initiative"
    phone = Phone(served, devices, "survival", "Ivy", *lines)
    phone.tap("Actions")
    button = phone.page.locator("#now button:visible", has_text="First aid or surgery")
    expect(button).to_be_disabled()
    expect(button).to_contain_text("Ivy is in a fight")

    phone.do("advance encounter")
    phone.page.reload()
    phone.tap("Actions")
    button.click()
    dialog = phone.page.locator("dialog[open]")
    expect(dialog).to_contain_text("With no kit, make do with")
    dialog.locator("label", has_text="Rope").click()
    expect(dialog.locator("[data-go]")).to_be_enabled()

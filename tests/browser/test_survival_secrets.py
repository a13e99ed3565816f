"""An NPC's secret sheet, on the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from tests.browser.test_survival_evening import Player


def test_the_gm_reveals_a_sheet_tap_by_tap_and_real_dice_never_tell_a_rating(devices, served):
    table = served.create("Secrets", "survival")
    boss, seat = table.seat_as(), table.seating.admit("Pat", "player")[0]
    table.seating.prefer(seat, real_dice=True)
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    vessa = {"name": "Vessa", "npc": True, "rating": 12, "notes": "A spy", "items": {"Stiletto": "1"}}
    table.do(boss, "add-character", vessa)
    gm = Player(devices.at(table, boss))
    mara = Player(devices.at(table, seat, has_touch=False, is_mobile=False))

    mara.page.get_by_role("radio", name="Attack").check()
    mara.odds("no odds")
    expect(mara.page.locator("#attack")).to_contain_text("Roll 1 D20 and tap its face")
    mara.key(3)
    mara.reads("the ratings are secret")
    gm.reads("The table threw 2 of the dice")
    expect(gm.page.locator("#latest")).to_contain_text("Reveal for Vessa: Fighting ratings")

    with gm.taps(1):
        gm.press("Reveal the fighting ratings of Vessa")
        mara.odds("6 against 12. Roll 3 dice, keep the worst")
    gm.open("Vessa", gm.card("Vessa"))
    with gm.taps(1):
        gm.press("Gear", gm.dialog)
        mara.reads("Revealed for Vessa: Gear")
    mara.open("Vessa", mara.card("Vessa"))
    expect(mara.dialog).to_contain_text("Stiletto")
    assert "A spy" not in mara.page.content()

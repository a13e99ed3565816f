"""An NPC's secret sheet, on the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from tests.browser.chassis_play import turn_to
from tests.browser.test_survival_evening import Player


def test_the_gm_reveals_a_sheet_tap_by_tap_and_real_dice_never_tell_a_rating(devices, served):
    table = served.create("Secrets", "survival")
    boss, seat = table.seat_as(), table.seating.admit("Pat", "player")[0]
    table.seating.prefer(seat, real_dice=True)
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    vessa = {"name": "Vessa", "npc": True, "rating": 12, "notes": "A spy", "items": {"Stiletto": "1"}}
    table.do(boss, "add-character", vessa | {"side": "foes"})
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
    turn_to(mara.page, "Sheet")
    mara.open("Vessa", mara.card("Vessa"))
    expect(mara.dialog).to_contain_text("Stiletto")
    assert "A spy" not in mara.page.content()


def test_a_real_dice_player_asks_first_and_throws_once_the_gm_grants_it(devices, served):
    table = served.create("Requests", "survival")
    seat = table.seating.admit("Pat", "player")[0]
    table.seating.prefer(seat, real_dice=True)
    table.do(seat, "add-character", {"name": "Bo", "ready_made": "bruiser"})
    gm = Player(devices.at(table, table.seat_as()))
    bo = Player(devices.at(table, seat, has_touch=False, is_mobile=False))

    bo.do("Do a task")
    bo.dialog.get_by_role("button", name="Foraging").click()
    expect(bo.dialog).to_contain_text("75% to succeed")
    expect(bo.dialog.locator(".keypad")).to_have_count(0)
    bo.press("Ask the GM", bo.dialog)
    with gm.taps(1):
        gm.press("Grant it")
    with bo.taps(1):
        bo.key(17)
        gm.reads("Bo gains Supplies ×1")


def test_one_tap_gives_a_fight_that_revealed_nobody_its_odds(devices, served):
    table = served.create("Mid-fight", "survival")
    boss, seat = table.seat_as(), table.seating.admit("Pat", "player")[0]
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    table.do(boss, "initiative", {"difficulty": "2", "kept": [12]})
    for foe in ({"name": "Raider", "count": 3}, {"name": "Sniper", "hidden": True}, {"name": "Boss"}):
        table.do(boss, "add-foe", {**foe, "ratings_hidden": True})
    # As format 1 stored them: not revealed, and not kept secret by choice.
    for name in ("Raider 1", "Raider 2", "Raider 3", "Sniper"):
        table.do(boss, "edit-character", {"character": name, "ratings_hidden": False})
    gm = Player(devices.at(table, boss))
    mara = Player(devices.at(table, seat, has_touch=False, is_mobile=False))

    mara.odds("no odds")
    with gm.taps(1):
        gm.press("Show the odds")
        mara.odds("6 against 2")
    mara.reads("Revealed for Raider 1, Raider 2, Raider 3: Fighting ratings.")
    gm.press("Show to players")
    mara.reads("Sniper")
    expect(gm.page.locator("#no-odds")).to_have_count(0)


def test_a_waiting_request_leaves_roll_and_a_defence_under_the_thumb(devices, served):
    table = served.create("Thumb", "survival")
    boss, seat = table.seat_as(), table.seating.admit("Pat", "player")[0]
    table.do(seat, "add-character", {"name": "Bo"})
    table.do(boss, "add-foe", {"name": "Rat"})
    table.do(seat, "task", {"character": "Bo", "task": "scavenge"})
    phone = devices.at(table, seat)
    expect(phone.locator("#test .docked")).to_have_css("position", "fixed")
    table.do(boss, "attack", {"character": "Rat", "targets": ["Bo"]})
    expect(phone.locator(".waiting .docked")).to_have_css("position", "fixed")


def test_the_gm_reaches_an_old_1_behind_the_screen_and_sets_the_rest_aside(devices, served):
    table = served.create("Old rolls", "survival")
    boss = table.seat_as()
    table.do(boss, "add-character", {"name": "Bo"})
    for kept in (20, 1, *[5] * 40):
        table.do(boss, "test", {"character": "Bo", "skill": "Stealth", "kept": [kept]})
    gm = Player(devices.at(table, boss))

    old = gm.page.locator("#old-rolls")
    old.get_by_text("2 old rolls wait").click()
    expect(old.get_by_role("button", name="Pick an effect")).to_have_count(2)
    gm.press("Set old rolls aside")
    gm.reads("unpicked effects of 2 old rolls")
    expect(old).to_have_count(0)

"""A split party in Survival, on the GM's laptop and two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.settling import settled
from tests.browser.test_survival_evening import Evening


@pytest.fixture
def evening(devices, served):
    return Evening(devices, served.create("The Farm", "survival"))


def _told(evening, word, **args):
    evening.table.do(evening.table.seat_as(), word, args)


def _tick(player, field, name):
    player.choose(name, player.dialog.locator(f"fieldset:has([name={field}])"))
    settled(player.page)


def _start(gm, who, against):
    gm.open("Choose sides")
    _tick(gm, "characters", who)
    _tick(gm, "against", against)
    expect(gm.dialog).to_contain_text(f"It is {who} against {against}.")
    gm.send()


def test_two_fights_run_apart_and_then_merge(evening, accessible):
    gm, ann, bo = evening.gm, evening.join("Ann", "Fixer"), evening.join("Bo", "Bruiser")
    _told(evening, "zones", names=["Yard", "Hall", "Barn"])
    _told(evening, "adjust", character="Bo", zone="Barn")
    _told(evening, "add-character", name="Dog", companion_of="Ann")
    _told(evening, "add-character", name="Trader", npc=True)
    _told(evening, "add-foe", name="Rat", zone="Yard")
    _told(evening, "add-foe", name="Ogre", zone="Hall", tier="boss")

    _start(gm, "Ann", "Rat")
    ann.key(15, ann.waiting)
    expect(bo.page.locator("#board")).to_contain_text("Elsewhere: Ann against Rat")
    expect(bo.page.locator("#outside")).to_contain_text("Join the fight")
    _start(gm, "Bo", "Ogre")
    bo.key(5, bo.waiting)
    first, second = (gm.page.locator("#board > header", has_text=name) for name in ("Rat", "Ogre"))
    expect(ann.page.locator(".turn")).to_contain_text("The party is up")
    expect(bo.page.locator(".turn")).to_contain_text("The foes are up")

    ann.press("Bring in Dog", ann.page.locator("#outside"))
    expect(first).to_contain_text("Ann, Dog against Rat")
    gm.press("Close in: Barn", gm.card("Ogre"))
    gm.press("Next round", second)
    expect(bo.page.locator("#board h3")).to_have_text("Round 2")
    expect(ann.page.locator("#board h3")).to_have_text("Round 1")
    accessible(gm.page)
    accessible(bo.page)

    gm.open("Merge", first)
    gm.send()
    expect(ann.page.locator("#board h3")).to_have_text("Round 2")
    gm.open("End the fight")
    gm.send()
    expect(bo.page.locator("#board h3")).to_have_count(0)


def test_a_bystander_is_attacked_only_by_tapping_their_name(evening):
    gm, ann = evening.gm, evening.join("Ann", "Fixer")
    gm.open("+ Add foes")
    gm.type(name="Trader")
    gm.choose("More options")
    gm.choose("A bystander")
    gm.send()
    expect(gm.card("Trader")).to_contain_text("bystander")
    ann.page.get_by_role("radio", name="Attack").check()
    ann.page.locator("#attack").get_by_role("button", name="Trader").click()
    ann.key(3, ann.page.locator("#attack"))
    gm.reads("Trader stops being a bystander")


def test_one_player_attacks_another_who_answers_on_their_own_phone(evening):
    gm, ann, bo = evening.gm, evening.join("Ann", "Fixer"), evening.join("Bo", "Bruiser")
    expect(ann.page.get_by_role("radio", name="Attack")).not_to_be_checked()
    _start(gm, "Ann", "Bo")
    ann.key(15, ann.waiting)
    bo.key(5, bo.waiting)
    expect(bo.page.locator(".turn")).to_contain_text("Ann's side is up")
    expect(ann.page.locator("#attack")).to_contain_text("Bo then rolls Acrobatics")
    ann.key(14, ann.page.locator("#attack"))
    expect(bo.waiting).to_contain_text("needs 14 or more")
    bo.key(13, bo.waiting)
    expect(bo.waiting).to_contain_text("Where is Bo wounded?")

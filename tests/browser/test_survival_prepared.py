"""What tasks leave on the table, used through the screens."""

import pytest
from playwright.sync_api import expect

from tests.browser.settling import settled


@pytest.fixture
def screens(pharmacy, devices):
    ana = next(seat for seat in pharmacy.seating.all() if seat.name == "Ana")
    return devices.at(pharmacy, pharmacy.seat_as()), devices.at(pharmacy, ana)


def do(table, word, **args):
    table.do(table.seat_as(), word, args)


def tap(scope, name):
    scope.get_by_role("button", name=name).first.click()


def test_a_hidden_trap_is_sprung_with_one_tap_when_somebody_walks_in(pharmacy, screens, accessible):
    gm, ana = screens
    do(pharmacy, "zones", names=["Street", "Shop"])
    tap(gm.locator("#prepared"), "Trap")
    gm.locator("dialog").get_by_label("Name").fill("Tripwire")
    tap(gm.locator("dialog"), "Set the trap")
    expect(gm.locator("#prepared")).to_contain_text("Tripwire (Shop)")
    do(pharmacy, "move", character="Mara", zone="Shop")
    expect(gm.locator("#decisions")).to_contain_text("lies in the way of Mara")
    assert "Tripwire" not in settled(ana).content()
    accessible(gm)
    gm.taps = 0
    tap(gm.locator("#decisions"), "Spring on Mara")
    expect(ana.locator(".waiting .question")).to_contain_text("Trap: Tripwire")
    assert gm.taps == 1


def test_a_rumor_is_filled_in_and_then_told(pharmacy, screens, accessible):
    gm, ana = screens
    do(pharmacy, "task", character="Mara", task="rumors", kept=[12])
    tap(gm.locator("#prepared"), "Fill it in")
    gm.locator("dialog").get_by_label("What people say").fill("The dam leaks")
    tap(gm.locator("dialog"), "Keep it for later")
    expect(gm.locator("#prepared")).to_contain_text("The dam leaks")
    assert "dam leaks" not in settled(ana).content()
    tap(gm.locator("#prepared"), "Tell everybody")
    expect(ana.locator("#prepared")).to_contain_text("The dam leaks")
    accessible(ana)


def test_a_player_spends_one_point_of_morale_on_one_roll(pharmacy, screens):
    _gm, ana = screens
    do(pharmacy, "morale", add=3)
    form = ana.locator("[data-tab=test]")
    form.get_by_label("Spend morale").check()
    expect(form.locator(".foot")).to_contain_text("Spend morale")
    form.get_by_role("button", name="Roll", exact=True).click()
    expect(ana.locator("#prepared")).to_contain_text("Morale 2")
    expect(settled(ana).locator("[data-tab=test] input[value=morale]:checked")).to_have_count(0)

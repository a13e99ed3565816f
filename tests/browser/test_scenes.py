"""Preparing a scene without YAML, running it, and what is remembered of it."""

import pytest
from playwright.sync_api import expect

from tests.support.images import plain


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()


@pytest.mark.parametrize("fixture", ["train", "pharmacy"])
def test_a_scene_is_prepared_started_in_two_taps_and_remembered(devices, request, fixture, tmp_path):
    table = request.getfixturevalue(fixture)
    seat = table.seat_as()
    table.pictures.add(seat, "mill.png", plain())
    table.binder.add(seat, "The mill", "---\nkind: scene\n---\n![[mill.png]]\n\n%% A trap. %%")
    gm, ana = (devices.at(table, each) for each in table.seating.all())

    gm.locator("#at-hand").get_by_text("The mill").click()
    press(gm, "Cast, foes and picture")
    for name, text in (("passage", "A board creaks."), ("cast.1.name", "Marta"), ("foes.1.name", "Wolf")):
        gm.locator(f'[name="{name}"]').fill(text)
    gm.locator('[name="foes.1.count"]').fill("2")
    press(gm, "Save")
    press(gm, "Wolf ×2")
    press(gm, "Edit the sheet")
    gm.locator(".preparing").get_by_text("Minion").first.click()
    press(gm, "Save")
    expect(gm.locator("dl.prepared")).to_contain_text("Minion")
    gm.keyboard.press("Escape")

    gm.taps = 0
    press(gm, "Start the scene “The mill”")
    press(gm, "Start the scene")
    for page in (gm, ana):
        expect(page.locator("#scene").get_by_text("A board creaks.")).to_be_in_viewport(ratio=1)
        expect(page.locator("#shown-picture img")).to_be_visible()
    assert gm.taps == 2
    press(gm, "Bring on Wolf")
    gm.locator("dialog").get_by_text("3", exact=True).click()
    press(gm, "Bring on")
    expect(gm.locator("#foes .member")).to_have_count(6)
    assert gm.taps == 2 + 3

    table.binder.reveal(seat, "The mill")
    press(gm, "Menu")
    press(gm, "Previously…")
    expect(gm.locator(".story")).to_contain_text("The party met Marta and ran into five Wolves.")
    press(gm, "Edit")
    gm.get_by_label("The story, in Markdown").fill("Wolves came. %% Six. %%")
    press(gm, "Save")
    press(gm, "Show on every screen")
    expect(ana.locator("#scene .read-aloud")).to_have_text("Previously… Wolves came.")

    ana.locator("#tabs [data-to=binder]").tap()
    press(ana, "Import or export")
    with ana.expect_download() as download:
        ana.get_by_role("link", name="My sheet, journal and cards").tap()
    download.value.save_as(file := tmp_path / "mine.html")
    kept = ana.context.new_page()
    kept.goto(file.as_uri())
    assert kept.locator("article img").evaluate("image => image.naturalWidth") > 0
    assert "A board creaks." in kept.content() and "A trap" not in kept.content()

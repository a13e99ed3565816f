"""The tables that the release stored, opened in a browser through the links that it gave out."""

import pytest
from playwright.sync_api import expect

from tablewright.table.catalog import GAMES
from tests.browser.chassis_play import turn_to


@pytest.mark.released
@pytest.mark.parametrize("game", GAMES)
def test_a_stored_player_link_opens_and_the_table_plays_on(devices, served, game):
    table = served.named(game)
    player, gm = devices.phone(f"/seat/{game}-seat"), devices.at(table, table.seat_as())
    cast = turn_to(player, "Sheet").locator("#cast")
    expect(cast).to_contain_text({"chassis": "Ruth", "survival": "Mara"}[game])
    latest = table.undoable(table.seat_as())
    gm.get_by_role("button", name="Undo", exact=True).click()
    expect(gm.locator("#latest")).to_contain_text("Undone")
    assert table.feed(table.seat_as(), 1)[0].undoes.ref == latest
    table.do(table.seat_as(), "note", {"text": "A week later"})
    expect(turn_to(player, "Story").locator("#latest")).to_contain_text("A week later")

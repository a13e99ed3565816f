"""Twin tables that differ only in their secrets give every search the same answer."""

import re

import pytest

from tablewright.present.search import index, search
from tests.support.databases import db, open_club, own_data_folder, postgres, write  # noqa: F401

CARD = """---
kind: thing
aliases: [{0}]
---
The harbour holds [[{0}|a door]] and ![[{0}.jpg]] and ![]({0}.png). %% {0} {0} harbour %%

> [!secret] {0}
> The {0} is in the harbour.
"""
TYPED = ("walrus", "yacht", "harbour", "harbour wal", "voss")


def twin(club, game, secret, count):
    """The players are told the same at each. `count` is how much more there is that they are not told."""
    table = club.create(secret, game)
    gm, binder = table.seat_as(), table.binder
    ana, ben = (table.seating.admit(name, "player")[0] for name in ("Ana", "Ben"))
    screen, _link = table.seating.admit("Wall", "screen")
    table.do(ana, "add-character", {"name": "Ruth"})
    table.do(gm, "add-character", {"name": f"Voss {secret}", "npc": True, "hidden": True})
    sheet = {"past": secret} if game == "chassis" else {"notes": secret}
    table.do(gm, "add-character", {"name": "Harbour Master", "npc": True, **sheet})
    table.do(gm, "add-character", {"name": "Harbour Pilot", "npc": True, **sheet})
    table.do(gm, "send-off", {"characters": ["Harbour Pilot"]})
    for title in ("Pier", "Quay", "Dock")[:: 1 if count else -1]:
        binder.reveal(gm, binder.add(gm, title, CARD.format(secret), secret).id)
    for n in range(3):
        write(table, f"The harbour bell strikes {n}.")
        for more in range(count):
            write(table, f"harbour {secret}", secret=True)
            binder.add(gm, f"Harbour {n}{more}", secret)
    binder.add(ben, "Harbour diary", secret)
    return table, {"gm": gm, "ana": ana, "screen": screen}


def answers(table, seat):
    found = [search(table, seat, typed, limit=2).document() for typed in TYPED]
    # A card's id is random.
    return re.sub("|".join(card.id for card in table.binder.headings(seat)), "ID", repr(found))


@pytest.mark.parametrize(("game", "backlog"), [("chassis", 0), ("survival", index.BACKLOG)])
def test_snippets_counts_order_and_limits_depend_on_no_secret(db, open_club, monkeypatch, game, backlog):  # noqa: F811
    monkeypatch.setattr(index, "BACKLOG", backlog)
    club = open_club(db)
    twins = twin(club, game, "walrus", 0), twin(club, game, "yacht", 2)
    for who, alike in (("ana", True), ("screen", True), ("gm", False)):
        one, other = (answers(table, seats[who]) for table, seats in twins)
        assert (one == other) is alike
        assert "The harbour holds a door" in one
        assert "diary" not in one

"""Every roll has its buttons on one card, and no card has two buttons that read the same."""

import re

from tablewright.kernel.hidden_rolls import KEPT


def amend_buttons(page):
    """For each card that has any, newest first."""
    cards = re.findall(r'<article class="entry.*?</article>', page, re.DOTALL)
    return [found for card in cards if (found := re.findall(r">(Amend[^<]*)</button>", card))]


def test_rolls_that_only_the_log_holds_say_whose_each_button_is(site):
    table = site.club.create("Camp", "survival")
    gm = table.seat_as()
    for name in ("Bo", "Cy"):
        table.do(gm, "add-character", {"name": name})
    table.do(gm, "initiative", {"difficulty": 0, "kept": [12, 3]})
    after = table.do(gm, "note", {"text": "Much later."}).entry.ref
    for name in ("Bo", "Cy") * KEPT:
        table.do(gm, "test", {"character": name, "skill": "athletics", "kept": [12], "override": True})
    assert amend_buttons(site.gm(table).read("/feed", before=after)) == [["Amend: Bo", "Amend: Cy"]]


def test_a_roll_that_an_amendment_first_throws_has_its_buttons_on_that_card(site):
    table = site.club.create("Camp", "survival")
    for word, args in [
        ("add-character", {"name": "Bo", "ready_made": "bruiser"}),
        ("add-character", {"name": "Cy", "ready_made": "scout"}),
        ("add-foe", {"name": "Thug"}),
        ("add-foe", {"name": "Dog"}),
        ("attack", {"character": "Bo", "targets": ["Thug"], "kept": [20]}),
        # A coup de grâce, which throws no die.
        ("attack", {"character": "Cy", "targets": ["Thug"]}),
        ("amend", {"roll": "r1", "target": "Dog", "override": True}),
    ]:
        table.do(table.seat_as(), word, args)
    assert amend_buttons(site.gm(table).read()) == [["Amend: Bo", "Amend: Cy"]]

"""What the shared screen puts in its middle, and what it says of a fight."""

import re

import pytest

from tests.support.images import stock_pictures
from tests.support.site import words
from tests.support.sitting import MiddlingDice, Sitting

CLUE = "Forty crates went north.\n\n> [!secret]\n> It is forged.\n"


class Room(Sitting):
    def __init__(self, site, game):
        super().__init__(game, store=site.club.store)
        stock_pictures(self.table)
        self.gm, self.screen = self.table.seat_as(), site.join(self.table, "Wall", "screen")
        self.play("add-character Ruth", "add-character Cole")

    def play(self, *lines):
        for line in lines:
            self.table.do(*self.read(line), dice=MiddlingDice())
        return self.middle

    def reveal(self, *to):
        binder = self.table.binder
        binder.reveal(self.gm, "The ledger", binder.audience(self.gm, to))
        return self.middle

    @property
    def middle(self):
        return re.search(r'<main class="on-(\w+)', self.screen.read("/live"))[1]

    @property
    def text(self):
        return words(self.screen.read("/live"))


@pytest.fixture(params=["chassis", "survival"])
def room(request, site):
    return Room(site, request.param)


def test_a_card_is_shown_once_everybody_has_it_and_only_public_entries_move_it_on(room):
    room.add_cards({"The ledger": CLUE})
    assert room.reveal("Ruth") == "company" and "ledger" not in room.text
    assert room.reveal() == "handout"
    assert "Forty crates" in room.text and "forged" not in room.screen.read()
    assert room.play(*["note Hush --secret"] * 5, *["note Aloud"] * 3) == "handout"
    assert room.play("note Aloud") == "company"

    room.table.binder.take_back(room.gm, "The ledger")
    assert room.reveal() == "handout"
    assert room.play("narrate Dusk") == "words"
    assert room.play("undo") == "handout"
    room.table.binder.take_back(room.gm, "The ledger")
    assert "ledger" not in room.text


def test_a_picture_that_was_just_shown_comes_before_the_map(room):
    assert room.play("show-picture harbour.png") == "picture"
    assert room.play("add-zone Quay") == "map"
    assert room.play("show-picture cellar.png", *["note Aloud"] * 3) == "picture"
    assert room.play("note Aloud") == "map"
    assert room.play("clear-map") == "picture"


def test_the_latest_roll_stays_until_it_is_undone_or_the_scene_ends(room):
    room.play("start-scene --title Dusk", "roll 1d100+400", "roll 1d100+700", "note Aloud")
    assert "751" in room.text and "Aloud" in room.text
    room.play("undo", "undo", "note Again")
    assert "451" in room.text and "751" not in room.text
    room.play("start-scene --title Dawn")
    assert "451" not in room.text


def test_a_combat_says_who_has_yet_to_act(site):
    room = Room(site, "chassis")
    assert room.play("fight --foe Baron=36", "adjust Baron --damage 6", "ask Cole") == "fight"
    assert "Round 1 To act: Ruth, Cole" in room.text and "30/36" in room.text
    room.play("check Ruth")
    assert all(each in room.text for each in ("To act: Cole", "Ruth , has acted", "Cole , may act"))


def test_of_a_horde_the_party_and_those_who_stand_are_drawn(site):
    room = Room(site, "survival")
    room.play("add-foe Walker --count 20", "add-foe Runner --count 20", "condition 'Walker 1' dead")
    room.play("add-character Latecomer", "note Aloud")
    assert room.screen.read().count('<li class="figure') == 32
    assert "Latecomer" in room.text and "and 11 more" in room.text
    assert "Walker 2 " in room.text and "Walker 1 " not in room.text

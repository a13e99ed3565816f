"""Whenever the declared inputs stay the same, so does what is drawn from them."""

import os
from collections import Counter

from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.depending import check_inputs, roll_inputs
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import party_of
from tablewright.refusal import Refusal
from tests.games.chassis import test_random_play
from tests.support.sitting import Sitting


def said(offers):
    return [(each.command, each.args, each.asks, str(each.label), str(each.cost)) for each in offers]


def previewed(view, character):
    try:
        preview = view.game.preview(view.state, Check(character=character), view.viewer)
    except Refusal as refusal:
        return str(refusal)
    words = (preview.summary, preview.brief, *preview.lines, *(each.label for each in preview.reasons))
    return list(map(str, words)), preview.chances, preview.dice


class Watched(test_random_play.Chassis):
    def __init__(self, seed):
        super().__init__(seed, Counter())
        self.drawn, self.spared = {}, 0

    def compare(self, key, inputs, drawn):
        old_inputs, old = self.drawn.get(key, (None, None))
        assert inputs != old_inputs or drawn == old, self.played[-2:]
        self.spared += inputs == old_inputs
        self.drawn[key] = inputs, drawn

    def look(self):
        for view in map(self.table.view, self.seats[1:]):
            offers, state = view.offers(), view.state
            for id in (each.id for each in party_of(state) if view.viewer.controls(each.id)):
                own = [each for each in offers if each.command is Check and each.args["character"] == id]
                self.compare((view.viewer, id), check_inputs(state, id), (said(own), previewed(view, id)))
            for roll in state.all(Roll):
                beside = said(each for each in offers if each.about == roll.id)
                self.compare((view.viewer, roll.id), roll_inputs(state, roll), beside)


def test_what_is_drawn_changes_only_with_its_inputs():
    for seed in range(2 * int(os.environ.get("TABLEWRIGHT_SOAK", "1"))):
        game = Watched(seed)
        for _turn in range(20):
            game.take_a_turn()
            game.look()
            game._try(game.gm, "check", {"character": game.chance.choice(["Ruth", "Cole", "Wren"])})
            game.look()
        assert game.spared


def test_another_players_blow_changes_neither():
    sitting = Sitting("chassis", "--base 1D12")
    for line in ["add-character Ruth", "add-character Cole", "fight --foe Ogre=60", "check Ruth --faces 9"]:
        sitting.do(line)

    def inputs():
        state = sitting.view("Ruth").state
        return check_inputs(state, sitting.character("Ruth").id), roll_inputs(state, state.all(Roll)[0])

    before = inputs()
    sitting.do("check Cole --faces 9")
    assert inputs() == before

import pytest

from tablewright.games.chassis.book.modifiers import menu
from tablewright.kernel.offers import menus
from tablewright.randomness import RandomDice
from tablewright.refusal import AgainstTheRules
from tests.support.sitting import Sitting

KINDS = {
    *("Basic", "Qualitative", "Quantitative", "Atypical", "Remodifier"),
    *("Extramodifier", "Metamodifier", "Desmodifier", "Ambimodifier", "Transmodifier"),
}


def card(*lines, who="Ruth"):
    """What the last roll's card offers, with each cost."""
    sitting = Sitting("chassis", "--base 1D12")
    entries = [sitting.do(line) for line in ["add-character Ruth", *lines]]
    roll = [entry["roll"] for entry in entries if "roll" in entry][-1]
    offers = [offer for offer in sitting.view(who).offers() if offer.about == roll]
    return [(offer.command.word, offer.cost and str(offer.cost)) for offer in offers]


def test_a_failure_offers_what_the_player_can_afford():
    assert card("check Ruth --faces 4") == [("defer", None)]
    assert card("check Ruth --faces 4", "adjust Ruth --emphasis 9") == [
        ("overexert", "9 emphasis"),
        ("reroll", "3 emphasis"),
        ("defer", None),
    ]


def test_a_covered_roll_offers_the_player_nothing_and_the_gm_a_reveal():
    lines = ("adjust Ruth --emphasis 9", "check Ruth --covered --faces 4")
    assert card(*lines) == []
    assert card(*lines, who=None) == [("reveal", None), ("dismiss", None), ("amend", None)]


def test_a_roll_offers_the_player_nothing_once_its_scene_is_over():
    lines = ("adjust Ruth --emphasis 9", "check Ruth --faces 4")
    assert card(*lines)
    assert card(*lines, "end scene") == []


def test_an_asked_roll_is_one_tap_and_comes_first():
    sitting = Sitting("chassis")
    for line in ["add-character Ruth", "ask Ruth --mod -1"]:
        sitting.do(line)
    offer = sitting.view("Ruth").offers()[0]
    assert (offer.command.word, offer.urgent, offer.asks) == ("check", True, ())


def test_ending_the_session_first_shows_what_will_lapse():
    sitting = Sitting("chassis")
    for line in ["add-character Ruth", "grant Ruth reroll --until session", "grant Ruth success"]:
        sitting.do(line)
    assert [str(line) for line in sitting.preview("end session").lines] == [
        "Ruth no longer has 1 reroll.",
        "Game session 1 ends.",
    ]


@pytest.mark.parametrize("base", ["1D12", "2D6+", "3D10<>", "1D100", "4D6°"])
def test_all_ten_kinds_of_modifier_can_be_picked_without_typing(base):
    sitting = Sitting("chassis", f"--base {base}")
    sitting.do("add-character Ruth")
    view = sitting.view()
    choices = menu(view.state, view.viewer)
    assert {str(label).split(":")[0] for _mod, label in choices} >= KINDS
    for mod, _label in choices:
        args = {"character": "Ruth", "mod": [mod]}
        assert sum(sitting.table.preview(view.seat, "check", args).chances.values()) == 1, mod
        sitting.table.do(view.seat, "check", args, dice=RandomDice(1))


def test_on_large_dice_graduating_is_offered_in_amounts_that_matter():
    sitting = Sitting("chassis", "--base 1D100")
    for line in ["add-character Ruth", "fight --foe Ogre", "check Ruth --faces 80"]:
        sitting.do(line)
    args = [offer.args for offer in sitting.view("Ruth").offers()]
    assert [each[name] for each in args for name in ("graduate", "bonus") if name in each] == [10, 10]


@pytest.mark.parametrize(
    ("rule", "line", "field"),
    [("assisting", "assist Ruth --now", None), ("neutraling", "ask Ruth --neutraling 2", "neutraling")],
)
def test_switching_a_rule_off_takes_its_tile_and_its_question_away_and_refuses_it(rule, line, field):
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth")
    game = sitting.table.game
    command = game.command(line.split()[0])

    def shown():
        view = sitting.view()
        listed = menus(game.commands.values(), view.state, view.viewer, view.state.records["c1"])
        tiles = [offer.command for tiles in listed.values() for offer, _rule in tiles]
        return command in tiles, field in game.form(command, view.state, view.viewer, {}, {}).questions

    assert shown() == (True, bool(field))
    sitting.do(f"settings --off {rule}")
    assert shown() == (False, False)
    for attempt in (sitting.preview, sitting.do):
        with pytest.raises(AgainstTheRules, match="switched off"):
            attempt(line)
    sitting.do(f"{line} --override")


def test_an_offer_goes_with_the_rule_of_its_command_or_of_a_field_that_it_fills():
    sitting = Sitting("chassis")
    for line in ["add-character Ruth", "fight --foe Ogre"]:
        sitting.do(line)

    def labels():
        return {str(offer.label) for offer in sitting.view("Ruth").suggestions()}

    before = labels()
    sitting.do("settings --off assisting --off graduating")
    assert before - labels() == {"Ask for assistance", "Power blow"}


def test_the_stress_of_a_neutral_is_not_offered_to_pay_for_changing_it():
    sitting = Sitting("chassis")
    for line in (
        "add-character Ann",
        "adjust Ann --stress 2",
        "skirmish --minions 8",
        "check Ann --faces 6,11",
    ):
        sitting.do(line)
    labels = {str(offer.label) for offer in sitting.view().offers()}
    assert "Make it fail ×2" in labels
    assert not labels & {"Make it fail ×3", "Force a reroll"}


def test_grouping_first_shows_the_sum_and_what_it_takes_back():
    sitting = Sitting("chassis", "--base 1D12")
    for line in ["add-character Ruth", "add-character Cole", "fight --foe Ogre=30"]:
        sitting.do(line)
    sitting.do("check Ruth --faces 10")
    sitting.do("check Cole --faces 3")
    view = sitting.view()
    [offer] = [each for each in view.offers() if each.command.word == "group"]
    assert offer.asks
    preview = sitting.table.preview(view.seat, "group", offer.args)
    assert str(preview.summary) == "Ruth, Cole count as one: +4, -3 make a success +1."
    assert "Cole: Hit points 9/12 → 12/12." in map(str, preview.lines)

import pytest

from tablewright.games.survival.combat.explosives import Blast
from tablewright.games.survival.game import GAME
from tablewright.games.survival.rolls.reasons import fitting
from tablewright.games.survival.state.roll_records import Request
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Reason
from tablewright.refusal import AgainstTheRules
from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    "line", ["task Ann forage 1", "craft Ann create Rope --price 5", "treat Ann Ann", "rest --as Ann"]
)
def test_work_and_rest_warn_of_the_cold_beforehand(line):
    sitting = Sitting("survival", "")
    sitting.do("add-character Ann --scraps 10 --item 'First aid kit=1'")
    sitting.do("adjust Ann --wound 'left arm'")
    assert "The cold bites Ann." not in map(str, sitting.preview(line).lines)
    sitting.do("hazard cold Ann")
    assert "The cold bites Ann." in map(str, sitting.preview(line).lines)


@pytest.mark.parametrize(
    ("line", "stake"),
    [
        ("craft Ann create Rope --price 5", "spends Scraps ×10"),
        ("craft Ann upgrade Knife", "spends Scraps ×80"),
        ("craft Ann dismantle Knife", "into Scraps ×4"),
        ("power Ann Hex --cost blood", "costs a wound"),
        ("power Ann Hex --cost draining", "brings Exhausted"),
        ("power Ann Hex --cost staining", "raises the stain"),
        ("power Ann Hex --cost struggling", "no effect"),
    ],
)
def test_crafts_and_powers_say_what_is_at_stake(line, stake):
    sitting = Sitting("survival", "")
    sitting.do("add-character Ann --scraps 80 --item 'Knife=1, price 8'")
    assert stake in str(sitting.preview(line).lines[0])


def _asked(sitting, word, fixed):
    return GAME.form(GAME.command(word), sitting.state, Viewer("", gm=True), fixed, {}).questions


def test_a_blow_aims_at_the_nearest_foe_and_is_refused_at_one_out_of_reach():
    sitting = Sitting("survival", "")
    for line in (
        "add-character Ann",
        "zones Yard Barn",
        "add-foe Far --zone Barn",
        "add-foe Near --zone Yard",
    ):
        sitting.do(line)
    ann, _far, near = sitting.state.all(Survivor)
    assert _asked(sitting, "attack", {"character": ann.id})["targets"].value == near.id
    with pytest.raises(AgainstTheRules, match="cannot reach Far"):
        sitting.preview("attack Ann Far")
    assert not sitting.preview("attack Ann Near").lines


def test_a_defence_says_whose_position_counts_and_offers_the_defenders_ailments():
    sitting = Sitting("survival", "")
    for line in (
        "add-character Ann --condition exhausted",
        "add-foe Foe",
        "attack Foe Ann --with good-position",
    ):
        sitting.do(line)
    counted = [str(reason.label) for reason in sitting.preview("answer Ann").reasons]
    assert "Attacker: Advantageous position" in counted
    offered = fitting(sitting.state, sitting.state.all(Request)[0].trial)
    assert offered[0] == Reason(offered[0].label, "-1", "exhausted")


def test_each_blast_says_where_it_is_and_offers_itself_with_the_hidden_ticked():
    sitting = Sitting("survival", "")
    for line in (
        "add-character Ann",
        "zones Street Yard",
        "add-foe Lurker --zone Yard --hidden",
        "grenade Ann Yard --kept 15",
        "grenade Ann Yard --kept 1",
    ):
        sitting.do(line)
    ann, lurker = sitting.state.all(Survivor)
    assert [str(blast.question(sitting.state)) for blast in sitting.state.all(Blast)] == [
        "Who is within 10 meters of the blast (Yard)?",
        "Who is within 10 meters of the blast (Street, bounced back)?",
    ]
    offered = [offer.args for offer in sitting.view().offers() if "blast" in offer.args]
    assert [(args["blast"], args["characters"]) for args in offered] == [
        ("b1", [lurker.id]),
        ("b2", [ann.id]),
    ]


def _foretold(sitting, line):
    preview = sitting.preview(line)
    return " ".join(map(str, [preview.summary, *preview.lines]))


@pytest.fixture
def street():
    sitting = Sitting("survival")
    for line in (
        "add-character Ann --ready-made medic --item Grenade=1",
        "add-character Bo --wound head=critical",
        "add-character Cy --condition dying",
        "add-foe Thug --tier boss",
        "add-foe Rat --tier boss",
        "zones Street Shop",
    ):
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("attack Ann Thug", "Ann Thug"),
        ("attack Thug Ann", "Ann Thug"),
        ("maneuver Ann grapple Rat", "Ann Rat"),
        ("treat Ann Bo", "Ann Bo"),
        ("stabilize Ann Cy --move", "Ann Cy"),
        ("power Ann Still --patient Bo", "Ann Bo"),
        ("ambush Ann", "Ann Thug Rat"),
        ("grenade Ann Street", "Ann Bo Cy Thug Rat"),
        ("hazard explosion Bo Rat", "Bo Rat"),
    ],
)
def test_a_rolls_preview_names_all_whom_it_may_change(street, line, names):
    foretold = _foretold(street, line)
    assert [name for name in names.split() if name not in foretold] == []


def test_a_foe_who_attends_is_warned_that_attacking_ends_it_though_the_player_rolls(street):
    street.do("condition Rat dying")
    street.do("stabilize Thug Rat")
    assert "Rat is no longer stable" in _foretold(street, "attack Thug Ann")
    view, thug = street.view(), {"character": street.character("Thug").id}
    buttons = GAME.form(GAME.command("attack"), view.state, view.viewer, thug, {}).last
    assert "Rat is no longer stable" in str(buttons.notes[street.character("Ann").id][-1])
    street.do("attack Thug Ann")
    assert street.character("Rat").attendant is None


def test_an_attack_says_beforehand_that_it_is_one_too_many(street):
    street.do("initiative --kept 12,12")
    assert "gone over" not in _foretold(street, "attack Ann Thug")
    street.do("attack Ann Thug --kept 5")
    assert "Ann has gone over this turn's actions" in _foretold(street, "attack Ann Thug")


def _chips(sitting, word, **given):
    view = sitting.view()
    ids = {name: sitting.character(value).id for name, value in given.items()}
    form = GAME.form(GAME.command(word), view.state, view.viewer, {}, ids, more=True)
    return dict(form.questions["circumstances"].choices)


def test_treating_oneself_counts_by_itself_and_is_never_a_chip(street):
    street.do("adjust Ann --wound 'left arm'")
    for patient in ("Ann", "Bo"):
        assert "on-self" not in _chips(street, "treat", character="Ann", patient=patient)
        counted = {reason.key for reason in street.preview(f"treat Ann {patient}").reasons}
        assert ("on-self" in counted) == (patient == "Ann")


@pytest.mark.parametrize("word", ["treat", "stabilize", "power"])
def test_no_healers_form_opens_on_a_foe(street, word):
    for line in ("remove Bo", "remove Cy", "adjust Rat --wound head", "condition Rat dying"):
        street.do(line)
    view, me = street.view(), {"character": street.character("Ann").id}
    for more in (False, True):
        form = GAME.form(GAME.command(word), view.state, view.viewer, me, {}, more=more)
        assert form.args.get("patient") != street.character("Rat").id
    assert street.character("Rat").id in dict(form.questions["patient"].choices)

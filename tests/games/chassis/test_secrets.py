"""Two campaigns that differ only in a secret must look the same to a player."""

import pytest

from tablewright.kernel.hidden_rolls import KEPT
from tablewright.refusal import Refusal
from tests.support.sitting import Sitting

GIVEN = [
    "add-character Ruth --ability Luck --emphasis 30 --stress 9",
    "add-character Cole --ability Aim",
    "condition Ruth Dizzy --matching",
    "fight --foe Baron=20 --hide-hp",
    "check Ruth --faces 4",
]

PROBES = [
    "overexert Ruth --as Ruth",
    "reroll Ruth --faces 8 --as Ruth",
    "defer Ruth --faces 8 --as Ruth",
    "risk Ruth --faces 1 --as Ruth",
    "reroll Ruth --roll gm-r1 --as Ruth",
    "check Ruth --target Spy --faces 7 --as Ruth",
    "check Ruth --quality luck --faces 11 --as Ruth",
    "add-character Spy --as Ruth",
    "transfer Ruth Vessa stress --as Ruth",
    "wait Ruth --as Ruth",
    "undo --as Ruth",
    "end round",
    "label all Fog --mod -1",
    "check Cole --faces 9",
    "end session",
]

SECRETS = {
    "a covered roll's faces": (["check Ruth --covered --faces 12"], ["check Ruth --covered --faces 2"]),
    "a covered roll's label and values": (
        ["check Ruth --covered --label Poison --quality luck=+4 --faces 5"],
        ["check Ruth --covered --faces 5"],
    ),
    "the terms of a covered request": (
        ["ask Ruth --covered --label Poison --quality luck=+4 --mod -2 --effect range"],
        ["ask Ruth --covered"],
    ),
    "a free reroll and stressing under cover": (
        ["check Ruth --covered --faces 5", "reroll Ruth --pay free --faces 3", "stress Ruth"],
        ["check Ruth --covered --faces 5"],
    ),
    "an amendment under cover": (
        ["check Ruth --covered --faces 5", "amend Ruth --quality luck=+4"],
        ["check Ruth --covered --faces 5"],
    ),
    "another player's private roll": (["check Cole --private --faces 9 --as Cole"], []),
    "a secret roll": (["check Ruth --secret --quality luck=+3 --effect damage --faces 1"], []),
    "a great many secret rolls": (["check Ruth --secret --faces 3"] * (KEPT + 2), []),
    "a secret roll set aside": (["check Ruth --secret --faces 3", "dismiss Ruth"], []),
    "a hidden NPC and its doings": (
        [
            "add-character Spy --hidden",
            "score --foe Spy",
            "label Spy Lurking --mod +2 --lasts 1",
            "grant Spy 2D6 --each-round",
            "grant Spy emphasis --amount 4 --reason Plotting",
            "adjust Spy --damage 30 --stress 2",
            "afflict Spy Nerves",
            "wait Spy",
            "tiebreak Spy Ruth --verdict 'She is followed'",
            "fate Spy defeated",
        ],
        [],
    ),
    "what an amendment under cover gives back": (
        ["check Ruth --covered --stress 2 --faces 5", "amend Ruth --drop stress"],
        ["check Ruth --covered --faces 5"],
    ),
    "a bought result set aside": (
        ["check Ruth --covered --auto failure", "dismiss"],
        ["check Ruth --covered --faces 9", "dismiss"],
    ),
    "an NPC's sheet, however it is written or used": (
        [
            "add-character Vessa --hidden --archetype Spy --future Betrayal --ability Poison --caster",
            "unhide Vessa",
            "fill Vessa --past Prison --nuance Twin",
            "qualify Vessa Knives",
            "veto Vessa Twin",
            "grant Vessa success --reason Plotting",
            "adjust Vessa --stress 3",
            "afflict Vessa Nerves",
            "sacrifice Vessa Poison --benefit reroll",
            "tiebreak Vessa Ruth --verdict 'She slips away'",
        ],
        ["add-character Vessa --hidden", "unhide Vessa", "tiebreak Vessa Ruth --verdict 'She slips away'"],
    ),
    "hidden hit points": (["adjust Baron --hp 2"], ["adjust Baron --hp 200"]),
    "a GM note": (["note --secret 'The Baron is her father'"], []),
}


def all_that_ruth_learns(secret):
    sitting = Sitting("chassis", "--base 1D12")
    for line in GIVEN + secret:
        sitting.do(line)
    learnt = []
    for line in PROBES:
        view = sitting.view("Ruth")
        panels = [view.game.panel(record, view.state) for record in view.state.records.values()]
        learnt += [sitting.show("Ruth"), view.offers(), panels]
        for attempt in (sitting.preview, sitting.do):
            try:
                answer = attempt(line)
            except Refusal as refusal:
                answer = str(refusal)
            learnt += [answer] if "--as Ruth" in line else []
    return [*learnt, sitting.show("Ruth"), sitting.log("Ruth")]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_player_cannot_tell_two_campaigns_apart_by(secret):
    one, other = map(all_that_ruth_learns, SECRETS[secret])
    assert one == other


def test_the_comparison_does_notice_an_open_difference():
    assert all_that_ruth_learns(["check Ruth --faces 12"]) != all_that_ruth_learns(["check Ruth --faces 2"])


COVERED_TERMS = [
    "--auto failure",
    "--auto fumble",
    "--use failure",
    "--use die",
    "--mod /2",
    "--mod +D>",
    "--mod +1D6",
    "--mod =3D4+",
    "--mod 0{ODD}",
    "--mod reroll{failure}",
    "--stress 3",
    "--unlevel 2",
    "--spell 2",
    "--neutraling 2",
    "--aside --season",
    "--target Baron --foe-emphasis 2",
    "--effect healing --target Cole",
    "--quality limp=+2 --override",
]
ANSWERS = [
    "--faces 3",
    "--faces 3,4",
    "--faces 3,4,5",
    "--total 7",
    "--total 12",
    "--auto success",
    "--auto success --faces 3,4",
    "--emphasis 2 --faces 3,4",
    "--use success",
    "--mod -1D --faces 3",
    "--semi success",
    "--risk --faces 3,4",
    "--target Cole --faces 3,4",
    "--graduate 1 --faces 3,4",
]


def answers_to(terms):
    """All that Ruth and Cole learn, whichever way Ruth answers."""
    sitting = Sitting("chassis", "--base 2D6+")
    for line in [
        "add-character Ruth --disability Limp --caster --stress 12",
        "add-character Cole",
        "add-character Baron --npc --emphasis 4",
        "fight --foe Wolf --foe Baron",
        *(f"grant {what}" for what in ("Ruth failure", "Ruth success", "Ruth die", "Baron +1")),
        f"ask Ruth --covered {terms}",
    ]:
        sitting.do(line)
    learnt = [sitting.log("Ruth"), sitting.show("Ruth"), sitting.view("Ruth").offers()]
    for answer in ANSWERS:
        line = f"check Ruth {answer} --as Ruth"
        try:
            learnt.append(sitting.preview(line))
            sitting.table.do(*sitting.read(line))
        except Refusal as refusal:
            learnt.append(str(refusal))
        else:
            learnt += [(sitting.log(who)[-1], sitting.show(who)) for who in ("Ruth", "Cole")]
            sitting.do("undo")
    return learnt


@pytest.fixture(scope="module")
def answers_to_no_terms():
    return answers_to("")


@pytest.mark.parametrize("terms", COVERED_TERMS)
def test_however_a_player_answers_a_covered_request_its_terms_do_not_show(terms, answers_to_no_terms):
    assert answers_to(terms) == answers_to_no_terms


def test_a_covered_total_is_given_faces_that_add_up_to_it_where_the_terms_read_them():
    sitting = Sitting("chassis", "--base 2D6+")
    for line in ["add-character Ruth", "ask Ruth --covered --mod 0{ODD}"]:
        sitting.do(line)
    sitting.do("check Ruth --total 7 --as Ruth", "d6=6,6,3,4")
    assert sitting.do("reveal")["total"] == 4


def test_a_private_roll_is_seen_by_its_roller_and_the_gm():
    sitting = Sitting("chassis")
    for line in [*GIVEN, "check Cole --private --faces 9 --as Cole"]:
        sitting.do(line)
    assert [sitting.log(who)[-1].get("faces") for who in (None, "Cole", "Ruth")] == [[9], [9], [4]]


def test_a_revealed_secret_roll_does_not_show_how_many_came_before():
    sitting = Sitting("chassis")
    for line in [*GIVEN, *["check Cole --secret --faces 9"] * 3]:
        sitting.do(line)
    assert sitting.do("reveal Cole")["roll"] == "r2"


def test_a_level_charged_to_a_hidden_npc_does_not_name_them_to_a_player():
    sitting = Sitting("chassis", "--base 1D12")
    for line in ("add-character Ruth", "add-character Spy --npc --hidden", "level 2 --only Spy"):
        sitting.do(line)
    spy = sitting.character("Spy")
    assert spy.stress == 24
    assert spy.id not in repr(sitting.table.view(sitting.table.seat_as("Ruth")).state)


def test_a_blow_does_not_tell_the_armour_of_a_target_who_has_been_hidden_since():
    logs = []
    for armour in ("-2", "-1"):
        sitting = Sitting("chassis")
        sitting.do("add-character Ruth")
        sitting.do("fight --foe Spy")
        for line in ("check Ruth --faces 11", "hide Spy", f"adjust Spy --armour {armour}"):
            sitting.do(line)
        sitting.do("risk Ruth --faces 6 --as Ruth")
        logs.append(sitting.log("Ruth"))
    assert logs[0] == logs[1]

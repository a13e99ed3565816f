"""Twins through an evening that goes where secrets lie. Random play seldom gets there."""

import pytest

from tablewright.table.catalog import GAMES
from tests.secrecy.kinds import SECRETS
from tests.secrecy.twins import Twins

# A line that starts with "!" is a guess at a secret, and is refused. With "?" it is only previewed.
EVENINGS = {
    "chassis": """
        !take Ruth Letter --from Baron --as Ruth
        !take Ruth --all --from Sniper --as Ruth
        give Ruth Rope --to Baron --as Ruth
        !check Ruth --quality Poison --as Ruth
        !check Ruth --quality Claws --as Ruth
        bring-in Rex --as Ruth
        !bring-in Imp --as Ruth
        !check Ruth --quality Forgery --as Ruth
        !fill Rex --past Sailor --as Ruth
        !fill Rex --erase Poison --as Ruth
        !sacrifice Rex Poison --now --as Ruth
        !afflict Rex Debts --now --as Ruth
        give Ruth Lamp --to Rex --as Ruth
        take Ruth Lamp --from Rex --as Ruth
        check Ruth --as Ruth
        end round
        withdraw Ruth
        fight Ruth --foe Wolf --foe Wolf --foe Rat
        check Ruth --as Ruth
        end scene
        end session
    """,
    "survival": """
        !disarm Ruth Pit --as Ruth
        !take-down Noose --as Ruth
        !take Ruth Idol --as Ruth
        !take Ruth Idol --from Crate --as Ruth
        !take Ruth Flare --from Locker --as Ruth
        !take Ruth --all --from Guard --as Ruth
        !take Ruth Vest --from Baron --as Ruth
        !give Ruth Pistol --to Crate --as Ruth
        !search Ruth Crate --as Ruth
        !edit-character Rex --notes Good --as Ruth
        !trade Ruth Idol --as Ruth
        !craft Ruth create Uzi --as Ruth
        ?task Ruth find-traps --as Ruth
        search Ruth Locker --as Ruth
        search Ruth Guard --as Ruth
        trade Ruth Uzi --price 1 --as Ruth
        item Ruth Vest --as Ruth
        edit-character Ruth --item Idol=1 --as Ruth
        edit-character Rex --item Collar=1 --as Ruth
        give Ruth Vest --to Baron --as Ruth
        task Ruth train-animal --name Imp --kept 15 --as Ruth
        add-container Crate
        move Ruth Shop --as Ruth
        undo --as Ruth
        move Ruth Shop --as Ruth
        task Ruth find-traps --kept 2 --as Ruth
        initiative Ruth --kept 12
        bring-in Rex --as Ruth
        attack Ruth Baron --kept 2 --as Ruth
        advance round
        advance encounter
        camp
        rest Ruth --as Ruth
        journey Dam --distance 60
        travel Ruth --days 2 --kept 15 --as Ruth
        advance chapter
        advance downtime --days 2
        end-downtime
    """,
}
_OPENINGS = {"chassis": ["add-belonging Ruth Rope Lamp"], "survival": []}


@pytest.mark.parametrize("game", GAMES)
def test_no_answer_preview_or_refusal_of_the_evening_tells_the_two_apart(game):
    twins = Twins(game)
    for ones, others in (*SECRETS[game].values(), [_OPENINGS[game]] * 2):
        twins.part(ones, others)
    for line in map(str.strip, EVENINGS[game].strip().splitlines()):
        seat, word, args = twins.one.read(line.lstrip("!?"))
        if line.startswith("?"):
            assert twins.one.odds(seat.name, word, args) == twins.other.odds(seat.name, word, args)
        else:
            accepted = twins.play_both(seat.name, word, args)
            assert accepted != line.startswith("!"), (line, twins.one.odds(seat.name, word, args))


def test_a_question_about_things_ends_when_its_asker_is_hidden():
    world = Twins("survival").one
    for line in (
        "add-character Rex --companion-of Cole",
        "take Rex Pistol --from Ruth --as Cole",
        "hide Rex",
    ):
        world.play(line)
    assert world.send("GM", "consent", {"character": "Ruth", "refuse": True}, 0).startswith("impossible")


def test_covered_initiative_says_what_it_does_not_cover_and_names_no_hidden_rival():
    twins = Twins("survival")
    line = "initiative Ruth --against Baron --covered"
    assert "Everybody sees who is in the fight. Only the rolls are covered." in map(
        str, twins.one.preview(line).lines
    )
    twins.part(["add-foe Lurker --hidden", f"{line} --against Lurker"], [line])
    twins.assert_alike()

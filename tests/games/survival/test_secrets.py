"""Two campaigns that differ only in a secret must look the same to a player."""

import pytest

from tablewright.games.survival.combat.attacks import Attack
from tablewright.refusal import Refusal
from tests.support.sitting import Sitting

SCENE = [
    "add-character Mara --ready-made fixer",
    "add-character Bo --ready-made bruiser",
    "add-foe Hound --tier boss --hide-wounds",
    "zones Street Shop",
    "extended Chase --successes 2 --intervals 1",
    "initiative --kept 12,12",
]
AFTERWARDS = [
    "add-foe Raider --count 2",
    "test Mara Persuade --kept 12 --as Mara",
    "attack Mara Watcher --as Mara",
    "attack Mara Hound --called-shot 'left arm' --kept 3 --as Mara",
    "effect easier --as Mara",
    "answer Mara --faces 4,5,6,7,8,9 --as Mara",
    "answer Mara --request gm-q1 --as Mara",
    "add-character Watcher --as Mara",
    "grenade Mara --kept 15 --as Mara",
    "advance scene",
]
PREVIEWS = ["attack Mara Hound --as Mara", "answer Mara --as Mara", "test Mara Stealth --as Mara"]
WATCHER = "add-foe Watcher --hidden --rating 8"


def as_mara_knows_it(secret):
    sitting, known = Sitting("survival"), []

    def note(look, line):
        try:
            known.append(look(line))
        except Refusal as refusal:
            known.append(str(refusal))

    for line in SCENE + secret:
        sitting.do(line)
    for line in AFTERWARDS:
        known += [sitting.show("Mara"), sitting.view("Mara").offers()]
        for preview in PREVIEWS:
            note(sitting.preview, preview)
        note(sitting.do if "--as" in line else lambda line: bool(sitting.do(line)), line)
    return [*known, sitting.show("Mara"), sitting.log("Mara")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([], ["test Mara Stealth --difficulty 8 --secret --faces 15,12,4"]),
        ([], ["task Mara forage 2 --secret --kept 20 --override", "amend --advantage 1 --faces 3"]),
        ([], ["hazard fall Mara --meters 9 --secret --kept 1", "dismiss gm-r1"]),
        (["test Mara Stealth --covered --kept 1"], ["test Mara Stealth --difficulty 16 --covered --kept 20"]),
        (
            ["ask Stealth Mara --covered"],
            ["ask Stealth Mara --covered --difficulty 16 --track Chase --label Trap"],
        ),
        ([], ["test Bo Muscular --private --kept 20 --as Bo", "attack Bo Hound --private --kept 12 --as Bo"]),
        ([], ["ask Stealth Bo --private --track Chase"]),
        (
            [],
            [
                WATCHER,
                "attack Watcher Mara --kept 20",
                "move Watcher Shop",
                "act Watcher aim",
                "task Watcher scavenge --kept 12 --override",
            ],
        ),
        (
            [],
            [
                WATCHER,
                "test Watcher Stealth --kept 20",
                "effect faster",
                "hazard burn Watcher",
                "hazard poison Watcher --kept 2",
            ],
        ),
        (
            [],
            [WATCHER, "test Mara Stealth --against Watcher --kept 2", "circumstance fog --character Watcher"],
        ),
        ([], ["adjust Hound --wound 'left arm' --wound 'left leg' --wound head"]),
        (
            [],
            [
                "note 'The trader lies' --secret",
                "edit-character Hound --notes Afraid",
                "loot Hound --gain Key=1",
            ],
        ),
        (
            ["grenade Bo Shop --kept 15"],
            [WATCHER, "grenade Bo Shop --kept 15", "hazard explosion Watcher --blast b1 --kept 5"],
        ),
        (["item Mara Grenade"], ["item Mara Grenade", "grenade Mara --secret --kept 15"]),
        (["hazard explosion Bo --kept 15"], [WATCHER, "hazard explosion Bo Watcher --kept 15,15"]),
        ([], [WATCHER] + ["test Watcher Stealth --kept 12"] * 45),
    ],
)
def test_a_player_cannot_tell_them_apart(one, other):
    assert as_mara_knows_it(one) == as_mara_knows_it(other)


def test_only_the_gm_hears_of_a_hidden_attacker_whose_attack_is_set_aside():
    sitting = Sitting("survival")
    for line in ("add-character Mara", "add-foe Watcher", "attack Watcher Mara", "hide Watcher"):
        sitting.do(line)
    assert any("Watcher's attack" in str(line) for line in sitting.preview("advance encounter").lines)
    sitting.do("advance encounter")
    assert "attack" not in sitting.log("Mara")[-1]["text"]


def test_the_habits_of_an_npc_with_secret_ratings_hold_no_weapon():
    sitting = Sitting("survival")
    sitting.do("add-character Bo")
    sitting.do("add-character Vessa --npc --hide-ratings --item 'Stiletto=1, Finesse Fighting'")
    sitting.do("attack Vessa Bo --kept 15")
    seen = Attack.usual_answers(sitting.view("Bo").state, {"character": sitting.character("Vessa").id})
    assert seen == {"weapon": None, "skill": None, "targets": sitting.character("Bo").id}

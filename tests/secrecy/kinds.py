"""Each kind of secret: the lines played in one campaign, and those played in its twin instead."""

_EITHER_GAME = {
    "a GM note": (["note 'The butler did it' --secret"], []),
    "a whisper to the GM": (["note 'I pocket the key' --secret --as Cole"], []),
    "the GM's secret dice": (["roll '3d6 # ambush' --secret"], []),
    "a player's private dice": (["roll '3d6 # pickpocket' --private --as Cole"], []),
    "a secret undone": (["note Oops --secret", "undo"], []),
}

SECRETS = {
    "chassis": {
        **_EITHER_GAME,
        "a covered roll": (
            ["check Ruth --covered --faces 12 --mod +2 --label Listen"],
            ["check Ruth --covered --faces 1 --label Sniff"],
        ),
        "a covered roll amended": (
            ["check Cole --covered --faces 6", "amend Cole --mod +3"],
            ["check Cole --covered --faces 2"],
        ),
        "a secret roll": (["check Ruth --secret --faces 12 --label Poison"], []),
        "a private roll": (["check Cole --private --faces 1 --label Steal --as Cole"], []),
        "a hidden NPC": (
            [
                "add-character Lurker --hidden --ability Garrotte --emphasis 9",
                "adjust Lurker --emphasis -2",
                "label Lurker Poisoned --mod -1",
                "grant Lurker success",
            ],
            [],
        ),
        "hidden hit points": (
            ["add-character Ogre --npc --hp 4000 --hide-hp", "score --foe Ogre"],
            ["add-character Ogre --npc --hp 9000 --hide-hp", "score --foe Ogre"],
        ),
    },
    "survival": {
        **_EITHER_GAME,
        "a covered roll": (
            ["test Ruth Stealth --difficulty 2 --covered --advantage 2 --label Listen"],
            ["test Ruth Stealth --difficulty 6 --covered --label Sniff"],
        ),
        "a covered roll amended": (
            ["test Cole Stealth --difficulty 4 --covered", "amend --advantage 2"],
            ["test Cole Stealth --difficulty 4 --covered"],
        ),
        "a secret roll": (["test Ruth Stealth --difficulty 4 --secret --label Poison"], []),
        "a private roll": (["test Cole Stealth --difficulty 4 --private --label Steal --as Cole"], []),
        "a hidden NPC": (
            [
                "add-foe Lurker --hidden --zone Cellar",
                "test Lurker Stealth --difficulty 4",
                "condition Lurker prone",
                "adjust Lurker --wound torso",
            ],
            [],
        ),
        "hidden wounds": (
            ["add-foe Ogre --tier boss --hide-wounds", "adjust Ogre --wound 'right arm' --wound 'left leg'"],
            ["add-foe Ogre --tier boss --hide-wounds"],
        ),
    },
}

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
        "an NPC's belongings": (["add-belonging Baron Letter Key", "drop Baron Key"], []),
        "a hidden foe in the fight": (
            ["add-character Sniper --hidden --belonging Rifle", "bring-in Sniper"],
            [],
        ),
        "a hidden namesake": (
            ["add-character 'Wolf 2' --hidden", "score --foe Wolf --foe Wolf"],
            ["score --foe Wolf --foe Wolf"],
        ),
        "a companion's answers": (
            [
                "add-character Rex --npc --past Spy --ability Poison --disability Debts",
                "adjust Rex --companion-of Ruth",
                "veto Rex Debts",
                "qualify Rex Forgery",
            ],
            ["add-character Rex --npc", "adjust Rex --companion-of Ruth"],
        ),
        "a hidden companion": (["add-character Imp --hidden --companion-of Ruth --ability Claws"], []),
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
        "hidden traps": (
            ["trap Pit --zone Shop", "trap Noose --harm snare", "spring Noose Ruth --secret"],
            [],
        ),
        "a stranger's handiwork": tuple(
            [
                "add-character Poacher --npc --reveal skills --reveal gear",
                f"task Poacher conceal --name {name} --kept 15",
                "pay-off",
                f"task Poacher set-trap --name {name} --harm {harm} --kept 15",
            ]
            for name, harm in (("Deadfall", "critical"), ("Bell", "alarm"))
        ),
        "a rumor told in private": (["rumor 'Ruth is a spy'", "tell-rumor --to Cole --privately"], []),
        "untold rumors": (
            ["rumor 'The dam is mined'", "task Ruth rumors --kept 15", "rumor 'Marta lies'"],
            ["task Ruth rumors --kept 15"],
        ),
        "a hidden container": (
            ["add-container Crate --hidden", "stock Crate Idol --kind armor --armor 3 --price 90"],
            [],
        ),
        "a closed container": (
            ["add-container Locker --closed", "stock Locker Flare --gain supplies=9"],
            ["add-container Locker --closed"],
        ),
        "a foe's things": (
            [
                "stock Baron Vest --armor 2 --price 40 --gain money=70",
                "stock Baron Uzi --kind small-arms --magazine 30 --price 60",
                "item Baron Uzi --remove",
                "container Baron --hide",
            ],
            ["container Baron --hide"],
        ),
        "a body that is not searched": tuple(
            [f"add-character Guard --npc {has}", "container Guard --hide", "condition Guard dead"]
            for has in ("--item Badge=1 --supplies 4", "")
        ),
        "a hidden namesake": (
            ["add-foe Wolf --hidden --count 2", "add-foe Wolf --count 3"],
            ["add-foe Wolf --count 3"],
        ),
        "a companion's notes": tuple(
            [f"add-character Rex --npc {notes}", "edit-character Rex --companion-of Ruth"]
            for notes in ("--notes Rabid", "")
        ),
        "a hidden companion": (
            ["add-character Imp --hidden --companion-of Ruth", "hazard cold Imp", "rest Imp --hours 3"],
            [],
        ),
        "covered work": (
            ["task Ruth find-traps --covered --kept 19", "task Cole train-animal --name Fang --covered"],
            ["task Ruth raise-morale --covered --kept 2", "task Cole set-trap --name Wire --covered"],
        ),
        "secret work": (["task Ruth rumors --secret", "craft Ruth create Bomb --price 5 --secret"], []),
    },
}

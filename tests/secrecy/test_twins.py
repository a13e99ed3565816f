"""What the table hands to any front end. TABLEWRIGHT_SOAK=20 plays twenty times as many campaigns."""

import os

import pytest

from tablewright.kernel.audience import GM_ONLY
from tablewright.table.catalog import GAMES
from tests.secrecy.kinds import SECRETS
from tests.secrecy.twins import Twins
from tests.support.sampling import sample

SEEDS = range(int(os.environ.get("TABLEWRIGHT_SOAK", "1")))
_TRIES = 25


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "secret"), [(game, secret) for game in GAMES for secret in sample(SECRETS[game])]
)
def test_a_secret_shows_to_the_gm_alone_now_and_through_later_play(game, secret, seed):
    twins = Twins(game, seed=f"{secret} {seed}")
    twins.part(*SECRETS[game][secret])
    twins.assert_alike()
    with pytest.raises(AssertionError):
        twins.assert_alike("GM")
    assert twins.play_on(30) > 3


def accepted_args(twins, who, command, given):
    for _try in range(_TRIES):
        args = twins.invent(who, command, given)
        # Real dice would be the same in both.
        args = {name: value for name, value in args.items() if name not in ("total", "kept", "ask")} | given
        if all(world.hearers(who, command.word, args, seed) for seed, world in enumerate(twins.worlds)):
            return args
    return None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("who", "veil"), [("GM", "covered"), ("GM", "secret"), ("Ben", "covered"), ("Ben", "private")]
)
def test_the_dice_of_a_hidden_roll_show_nowhere_whichever_command_throws_them(game, who, veil, seed):
    twins = Twins(game, ("Ana", "Screen") if veil == "private" else ("Ana", "Ben", "Screen"), seed=seed)
    rolling = [each for each in twins.game.commands.values() if {veil, "faces"} <= set(each.model_fields)]
    rolling = [each for each in rolling if who == "GM" or not each.gm_only]
    thrown = 0
    for command in rolling:
        if args := accepted_args(twins, who, command, {veil: True}):
            twins.played.append((who, command.word, args))
            for dice, world in enumerate(twins.worlds):
                world.send(who, command.word, args, dice)
            twins.assert_alike()
            thrown += twins.one.table.history.head().state != twins.other.table.history.head().state
            for world in twins.worlds:
                world.play("undo")
            twins.assert_alike()
    assert thrown


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_told_to_the_gm_alone_might_as_well_not_have_happened(game, seed):
    twins = Twins(game, outsiders=("Ana", "Ben", "Screen"), seed=seed)
    twins.part(*SECRETS[game]["a hidden NPC"])
    words = set()
    for command in twins.game.commands.values():
        for given in ({"character": "Lurker"}, {"characters": ["Lurker"]}, {"secret": True}):
            if set(given) <= set(command.model_fields):
                args = accepted_args_in_one(twins, command, given)
                if args and command.word not in ("remove", "remove-character", "rename"):
                    twins.played.append(("GM", command.word, args))
                    twins.one.send("GM", command.word, args, 0)
                    twins.assert_alike("Ana")
                    words.add(command.word)
    assert len(words) > 10
    assert twins.play_on(30) > 3


def accepted_args_in_one(twins, command, given):
    tries = (twins.invent("GM", command, given) for _try in range(_TRIES))
    return next((args for args in tries if twins.one.hearers("GM", command.word, args, 0) == GM_ONLY), None)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "secret"), [("chassis", "hidden hit points"), ("survival", "hidden wounds")]
)
def test_nothing_aimed_at_a_foe_or_done_by_it_shows_how_hurt_it_is(game, secret, seed):
    twins = Twins(game, seed=seed)
    twins.part(*SECRETS[game][secret])
    aims = [
        ("Ana", {"character": "Ruth", name: "Ogre"}) for name in ("target", "targets", "against", "patient")
    ]
    aims += [("GM", {"character": "Ogre"}), ("GM", {"character": "Ogre", "targets": "Ruth"})]
    words = set()
    for command in twins.game.commands.values():
        for who, given in aims:
            if set(given) <= set(command.model_fields):
                for _try in range(4):
                    args = twins.invent(who, command, given, public=True)
                    if twins.play_both(who, command.word, args):
                        words.add(command.word)
                        for world in twins.worlds:
                            world.play("undo")
    assert words & {"check", "attack"}


@pytest.mark.parametrize(
    ("game", "marking"),
    [("chassis", "label {} Poisoned"), ("survival", "circumstance darkness --character {}")],
)
def test_an_npc_who_comes_into_sight_tells_nothing_of_those_who_stay_hidden(game, marking):
    twins = Twins(game)
    others, shown = ([f"add-character {name} --hidden", marking.format(name)] for name in ("Lurker", "Vessa"))
    twins.part([*others, *shown, "unhide Vessa"], [*shown, "unhide Vessa"])
    twins.assert_alike()

"""Twins that differ in one secret argument of one command. TABLEWRIGHT_SOAK=20 tries twenty times as many."""

import os
from itertools import product

import pytest

from tablewright.table.catalog import GAMES, game_called
from tests.secrecy.classes.common import ALWAYS_PUBLIC
from tests.secrecy.classing import Arguments
from tests.secrecy.positions import CLASSES, OUTSIDERS, difference, scene
from tests.secrecy.variations import Variations, commands_under, secret_fields, told_to_everybody, veils
from tests.support.sampling import sample

SEEDS = range(int(os.environ.get("TABLEWRIGHT_SOAK", "1")))


def unclassed(game, command):
    """Its arguments that the tables do not class, and that play does not show to be told to everybody."""
    listed = CLASSES[game].ARGUMENTS.get(command.word, Arguments())
    classed = f"{listed.public} {listed.secret} {CLASSES[game].SWITCHES} {ALWAYS_PUBLIC}".split()
    left = set(command.model_fields) - set(classed)
    # Values are picked at random, so one that is refused or changes nothing gets further tries.
    for seed, place in product(range(6), CLASSES[game].SCENES):
        if left:
            left -= told_to_everybody(scene(game, place), command, seed)
    return left


@pytest.mark.parametrize("game", GAMES)
def test_every_argument_of_every_command_is_told_to_everybody_or_else_classed(game):
    commands = game_called(game).commands
    left = [f"{word}.{name}" for word, each in commands.items() for name in unclassed(game, each)]
    assert not left, f"No log was seen to tell these. Class them in ARGUMENTS of classes/{game}.py."
    for word, listed in CLASSES[game].ARGUMENTS.items():
        assert set(f"{listed.public} {listed.secret}".split()) <= set(commands[word].model_fields), word


def test_a_secret_argument_cannot_go_unclassed(monkeypatch):
    monkeypatch.delitem(CLASSES["survival"].ARGUMENTS, "add-character")
    left = unclassed("survival", game_called("survival").command("add-character"))
    assert {"notes", "ticks"} <= left
    assert "name" not in left


def leaks(start, veil, command, seed, varied):
    seats = [who for who in OUTSIDERS if who != veil.by]
    first = tries = None
    learnt = {}

    def tried(position):
        # Many arguments leave the same state, and trying rolls is the slow part.
        if (key := repr(position.state)) not in learnt:
            learnt[key] = [position.trying(*each, seats, results=not veil.felt) for each in tries]
        return learnt[key]

    for name, args, position in Variations(start, veil, command, seed):
        varied.add(name)
        if first is None:
            first = (args, position) if veil.shows is not None else ("nothing", start)
            sent, tries = first[1].sent_to(seats), first[1].rolls_to_try(seats)
        found = difference(sent, position.sent_to(seats)) or difference(
            tried(first[1]), tried(position), "try"
        )
        if found:
            yield f"{command.word} {first[0]} or {args}\n    {found}"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES for name in sample(veils(game), 2)]
)
def test_no_secret_argument_shows_in_the_log_the_state_the_odds_or_a_keypad(game, name, seed):
    veil, found, unvaried = veils(game)[name], [], set()
    commands = commands_under(game, veil)
    assert commands
    for command in sample(commands, 8):
        varied, wanted = set(), {field.name for field in secret_fields(game, veil, command)} - {"override"}
        for place in CLASSES[game].SCENES:
            # What players are asked for is played in every scene, and the rest until all has been varied.
            if (
                (veil.shows is not None and place in sample(CLASSES[game].SCENES))
                or not varied
                or wanted - varied
            ):
                found += [
                    f"{place}: {leak}" for leak in leaks(scene(game, place), veil, command, seed, varied)
                ]
        unvaried |= {f"{command.word}.{each}" for each in wanted - varied} if varied else {command.word}
    assert not found, f"{len(found)} leaks\n" + "\n".join(found[:40])
    if not seed:
        refused = set(CLASSES[game].REFUSED.get(name, "").split())
        assert not unvaried - refused, "Never accepted, so never compared: " + " ".join(
            sorted(unvaried - refused)
        )

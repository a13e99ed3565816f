"""Twins that differ in one secret argument of one command. TABLEWRIGHT_SOAK=20 tries twenty times as many."""

import os

import pytest

from tablewright.kernel.fields import fields_of
from tablewright.table.catalog import GAMES, game_called
from tests.secrecy.positions import CLASSES, OUTSIDERS, difference, scene
from tests.secrecy.variations import Variations, commands_under, secret_fields, veils

SEEDS = range(int(os.environ.get("TABLEWRIGHT_SOAK", "1")))


@pytest.mark.parametrize("game", GAMES)
def test_every_argument_of_every_command_is_classed_as_public_or_secret(game):
    classes, switches = CLASSES[game], {*CLASSES[game].SWITCHES.split(), "override"}
    classed = {word: sorted(f"{e.public} {e.secret}".split()) for word, e in classes.ARGUMENTS.items()}
    assert classed == {
        word: sorted(field.name for field in fields_of(command) if field.name not in switches)
        for word, command in game_called(game).commands.items()
    }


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
@pytest.mark.parametrize(("game", "name"), [(game, name) for game in GAMES for name in veils(game)])
def test_no_secret_argument_shows_in_the_log_the_state_the_odds_or_a_keypad(game, name, seed):
    veil, found, unvaried = veils(game)[name], [], set()
    commands = commands_under(game, veil)
    assert commands
    for command in commands:
        varied, wanted = set(), {field.name for field in secret_fields(game, veil, command)} - {"override"}
        for place in CLASSES[game].SCENES:
            # What players are asked for is played in every scene, and the rest until all has been varied.
            if veil.shows is not None or not varied or wanted - varied:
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

"""The games that a table can play, imported only when one is wanted."""

from importlib import import_module

from tablewright.kernel.game import Game
from tablewright.kernel.names import pick
from tablewright.phrase import _

GAMES = ("chassis", "survival")


def game_called(typed: str) -> Game:
    unknown = _("There is no game called “{name}”.", name=typed[:60])
    key = typed if typed in GAMES else pick(typed, ((key, key) for key in GAMES), unknown)
    game: Game = import_module(f"tablewright.games.{key}.game").GAME
    return game

"""A table in memory, played with the lines that `tablewright do` takes."""

import re
import shlex
import sqlite3
from contextlib import contextmanager

from tablewright.cli.game_commands import read_words
from tablewright.kernel.record import Character
from tablewright.present.narration import entry_document, state_document
from tablewright.table.catalog import game_called
from tablewright.table.club import Club
from tablewright.table.stores.schema import MIGRATIONS
from tablewright.table.stores.sql import Store


class MemoryStore(Store):
    """Thousands of rule cases need not wait for a disk."""

    def __init__(self):
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        for migration in MIGRATIONS:
            for statement in migration:
                self._db.execute(statement)

    def _read(self, sql, values=()):
        return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _writing(self, campaign):
        with self._db:
            yield self._read

    def close(self):
        self._db.close()


class ScriptedDice:
    """Faces written as "d12=7 d6=3,4". A die of another size, an extra die or an unused one is a failure."""

    def __init__(self, script):
        self.left = []
        for group in script.split():
            sides, faces = re.fullmatch(r"[dD](\d+)=([\d,]+)", group).groups()
            self.left += [(int(sides), int(face)) for face in faces.split(",")]
        assert all(1 <= face <= sides for sides, face in self.left), f"impossible face in {script!r}"

    def faces(self, count, sides):
        taken, self.left = self.left[:count], self.left[count:]
        assert [size for size, _face in taken] == [sides] * count, f"threw {count}d{sides}, scripted {taken}"
        return [face for _size, face in taken]


class Sitting:
    def __init__(self, game, options="", store=None):
        self.club = Club(store or MemoryStore())
        opening = read_words(game_called(game).opening, shlex.split(options))
        self.table = self.club.create("Test", game, opening)

    def read(self, line):
        """A line as (seat, command word, arguments)."""
        word, *words = shlex.split(line)
        who = None
        if "--as" in words:
            at = words.index("--as")
            who, words = words[at + 1], words[:at] + words[at + 2 :]
        return self.table.seat_as(who), word, read_words(self.table.game.command(word), words)

    def do(self, line, dice=""):
        """Play a line, and return what `--json` would print."""
        scripted = ScriptedDice(dice)
        done = self.table.do(*self.read(line), dice=scripted)
        assert not scripted.left, f"unused dice: {scripted.left}"
        return entry_document(done.entry)

    def preview(self, line):
        return self.table.preview(*self.read(line))

    def view(self, who=None):
        return self.table.view(self.table.seat_as(who))

    def show(self, who=None):
        return state_document(self.view(who))

    def log(self, who=None):
        return [entry_document(entry) for entry in self.table.log(self.table.seat_as(who))]

    @property
    def state(self):
        return self.table.history.head().state

    def character(self, name):
        return next(character for character in self.state.all(Character) if character.name == name)

"""A new table. Nothing has to be answered first: every ruling has a default."""

from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.settings import Settings
from tablewright.games.survival.state.world import Clock, Place
from tablewright.kernel.command import Command
from tablewright.kernel.play import Play
from tablewright.phrase import _


class Opened(Fact):
    key = "survival.opened.1"
    lines: ClassVar = {"opened": _("A game of Survival begins, on the morning of day 1.")}


class Open(Command):
    word = "open"
    title = _("Start a game of Survival")
    summary = _("An unofficial table for a d20 survival game. House rules can be changed at any time.")
    gm_only = True

    def decide(self, play: Play) -> None:
        for record in (Settings(id="settings"), Clock(id="clock"), Place(id="place")):
            play.put(record)
        Opened.tell(play, "opened")

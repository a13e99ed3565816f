"""Trying something out, so that nobody is asked to do what cannot be done."""

from tablewright.kernel.command import Command, Preview
from tablewright.kernel.event import sentences
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _


def foretold(play: Play) -> tuple[Words, ...]:
    """What has been told so far, for a preview."""
    return tuple(sentences(told.event for told in play.told))


class Foreseen(Command):
    """A command without dice, whose preview is all that it would tell."""

    def preview(self, play: Play) -> Preview:
        self.decide(play)
        return Preview(_("What will happen"), lines=foretold(play))

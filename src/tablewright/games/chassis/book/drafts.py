"""Trying something out, so that nobody is asked to do what cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablewright.kernel.command import Command, Preview
from tablewright.kernel.event import sentences
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _


@contextmanager
def draft(play: Play) -> Iterator[None]:
    """Whatever the block changes or tells is dropped. Only its refusals get out."""
    state, told, overridden = play.state, list(play.told), play.overridden
    try:
        yield
    finally:
        play.state, play.told, play.overridden = state, told, overridden


def foretold(play: Play) -> tuple[Words, ...]:
    """What has been told so far, for a preview."""
    return tuple(sentences(told.event for told in play.told))


class Foreseen(Command):
    """A command without dice, whose preview is all that it would tell."""

    def preview(self, play: Play) -> Preview:
        self.decide(play)
        return Preview(_("What will happen"), lines=foretold(play))

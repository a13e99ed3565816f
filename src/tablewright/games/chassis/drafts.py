"""Trying something out, so that nobody is asked to do what cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablewright.kernel.audience import GM_ONLY
from tablewright.kernel.event import Overridden, sentences
from tablewright.kernel.play import Play
from tablewright.phrase import Words


@contextmanager
def draft(play: Play) -> Iterator[None]:
    """Whatever the block changes or tells is dropped. Only its refusals get out."""
    state, told, overridden = play.state, list(play.told), play.overridden
    try:
        yield
    finally:
        play.state, play.told, play.overridden = state, told, overridden


def overrule_in_secret(play: Play) -> None:
    """Word that the GM has overruled something so far would tell the table about the terms."""
    if play.overridden:
        play.overridden = False
        play.tell(Overridden(), GM_ONLY)


def foretold(play: Play) -> tuple[Words, ...]:
    """What has been told so far, for a preview."""
    return tuple(sentences(told.event for told in play.told))

"""Trying something out, so that nobody is asked to do what cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablewright.kernel.play import Play


@contextmanager
def draft(play: Play) -> Iterator[None]:
    """Whatever the block changes or tells is dropped. Only its refusals get out."""
    state, told, overridden = play.state, list(play.told), play.overridden
    yield
    play.state, play.told, play.overridden = state, told, overridden

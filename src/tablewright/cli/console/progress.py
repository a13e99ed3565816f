"""A sign of life on stderr while a long sum is done. A pipe or a file gets none."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from threading import Event, Thread

import click

from tablewright.cli.console.output import translated
from tablewright.phrase import _

_PATIENCE, _FRAME = 0.3, 0.1


def _spin(done: Event, words: str) -> None:
    if done.wait(_PATIENCE):
        return
    for frame in cycle("|/-\\"):
        click.echo(f"\r{frame} {words}", err=True, nl=False)
        if done.wait(_FRAME):
            break
    click.echo(f"\r{' ' * (len(words) + 2)}\r", err=True, nl=False)


@contextmanager
def spinner() -> Iterator[None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    done = Event()
    thread = Thread(target=_spin, args=(done, translated(_("Working it out..."))), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()

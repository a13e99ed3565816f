"""Signs of life on standard error during long work. Rich is slow to import, so quick work never does."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

from tablewright.cli.console.output import note, on_terminal, translated
from tablewright.phrase import _

_SECONDS_BEFORE_SPINNER = 0.3
_FEWEST_ENTRIES = 500


def _spin(done: Event, text: str) -> None:
    if not done.wait(_SECONDS_BEFORE_SPINNER):
        from rich.console import Console  # noqa: PLC0415 (starts faster)

        # The line spinner is ASCII, which every code page has.
        with Console(stderr=True).status(text, spinner="line"):
            done.wait()


@contextmanager
def spinner() -> Iterator[None]:
    if not on_terminal(sys.stderr):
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


def _progress_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console  # noqa: PLC0415 (starts faster)
    from rich.progress import BarColumn, Progress  # noqa: PLC0415 (starts faster)

    # Standard output may be an archive on its way to a file.
    bar = Progress(
        BarColumn(), "{task.description}", console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task = stack.enter_context(bar).add_task("")
    return lambda text, done, total: bar.update(task, description=text, completed=done, total=total)


@contextmanager
def progress_shown() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and otherwise a line for each tenth."""
    live = on_terminal(sys.stderr)
    steps, update_bar = 100 if live else 10, None

    def advance(done: int, total: int) -> None:
        nonlocal update_bar
        if total < _FEWEST_ENTRIES or done * steps // total == (done - 1) * steps // total:
            return
        text = _("{done} of {total} entries ({share}%)", done=done, total=total, share=done * 100 // total)
        if live:
            update_bar = update_bar or _progress_bar(stack)
            update_bar(translated(text), done, total)
        else:
            note(text)

    with ExitStack() as stack:
        yield advance

"""A process that does the lab's sums, one after another, for as long as its input stays open."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any

from tablewright.refusal import Refusal

_BELOW_NORMAL_ON_WINDOWS = 0x4000


def _give_way() -> None:
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_ON_WINDOWS)
    else:
        os.nice(10)


def _listen(jobs: SimpleQueue[Any]) -> None:
    """The pipe closes however the server ends, and that ends us too, even in the middle of a sum."""
    # A reader of its own: Python aborts on exit if a thread is waiting on `sys.stdin`.
    with os.fdopen(sys.stdin.fileno(), "rb") as pipe:
        try:
            while True:
                jobs.put(pickle.load(pipe))
        finally:
            os._exit(0)


def main() -> None:
    # Ctrl-C reaches every process of a terminal. It is for the server to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way()
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        function, arguments = jobs.get()
        reply: tuple[str | None, object]
        try:
            reply = (None, function(*arguments))
        except Refusal as refusal:
            reply = (refusal.kind, refusal.words)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()

"""Sums done in other processes. Big integers hold Python's lock, so a thread would stall every table."""

from __future__ import annotations

import asyncio
import pickle
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from time import monotonic
from typing import Any, TypeVar, cast

from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable

Answer = TypeVar("Answer")

# The worker is run as a file: `-m` would first import its package, and the whole web framework with it.
_WORKER = (sys.executable, "-P", __file__.replace("workshop.py", "worker.py"))
_GLANCE = 0.25


class _Worker:
    """Started when first needed, and again after it has been stopped."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, job: _Job) -> tuple[str | None, Any]:
        if self.process and self.process.poll() is not None:
            self.close()
        process = self.process or subprocess.Popen(_WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.process = process
        assert process.stdin and process.stdout
        try:
            with job.lock:
                if job.dropped:
                    return None, None
                job.process = process
            process.stdin.write(job.request)
            process.stdin.flush()
            return cast("tuple[str | None, Any]", pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            return Impossible.kind, _("That calculation stopped before its end. Try a smaller roll.")
        finally:
            with job.lock:
                if job.dropped and job.process:
                    self.close()
                job.process = None

    def close(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()
            self.process = None


class _Job:
    def __init__(self, request: bytes) -> None:
        self.request = request
        self.lock = threading.Lock()
        self.dropped = False
        self.process: subprocess.Popen[bytes] | None = None

    def drop(self) -> None:
        with self.lock:
            self.dropped = True
            if self.process:
                self.process.kill()


class Workshop:
    """With two workers, a quick question need not wait for a slow one."""

    def __init__(self, workers: int = 2, places: int = 10, seconds: float = 60) -> None:
        self._threads = ThreadPoolExecutor(workers, "lab")
        # Last in, first out, so that the second worker starts only when it is needed.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for _each in range(workers):
            self._idle.put(_Worker())
        self._places = threading.Semaphore(places)
        self._seconds = seconds

    async def run(
        self, gone: Callable[[], Awaitable[bool]], function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        """`function(*arguments)` in a worker. The work is dropped once whoever asked is `gone`."""
        if not self._places.acquire(blocking=False):
            raise Impossible(_("The Odds lab is busy with other calculations. Try again in a moment."))
        job = _Job(pickle.dumps((function, arguments)))
        future = asyncio.wrap_future(self._threads.submit(self._work, job))
        try:
            deadline = monotonic() + self._seconds
            while not (await asyncio.wait([future], timeout=_GLANCE))[0]:
                if monotonic() > deadline or await gone():
                    raise Impossible(
                        _(
                            "That took over {seconds} seconds, the limit here. Try fewer or smaller rolls.",
                            seconds=self._seconds,
                        )
                    )
        finally:
            future.cancel()
            job.drop()
            self._places.release()
        refused, answer = future.result()
        if refused:
            raise (Unreadable if refused == Unreadable.kind else Impossible)(answer)
        return cast("Answer", answer)

    def _work(self, job: _Job) -> tuple[str | None, Any]:
        worker = self._idle.get()
        try:
            return worker.ask(job)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown()
        while not self._idle.empty():
            self._idle.get().close()

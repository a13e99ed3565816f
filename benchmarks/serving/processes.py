"""The CPU time and the memory of a running process and all its descendants, as Linux tells them."""

import asyncio
import os
import time
from contextlib import suppress
from pathlib import Path

from serving.pages import PATIENCE, Failure

_QUIET_FOR, _QUIET_CPU = 0.03, 0.0005


def _of_threads(pid, name):
    # A thread or a child can end while it is being read.
    for path in Path(f"/proc/{pid}/task").glob(f"*/{name}"):
        with suppress(OSError):
            yield path.read_text()


def _fields(stat):
    return stat.rpartition(")")[2].split()


def family(pid):
    children = [int(child) for text in _of_threads(pid, "children") for child in text.split()]
    return [pid, *(each for child in children for each in family(child))]


def cpu_seconds(pid):
    total = 0
    for each in family(pid):
        with suppress(OSError):
            # The id that clock_getcpuclockid(3) gives. That clock counts nanoseconds, and /proc only ticks.
            total += time.clock_gettime(~each << 3 | 2)
            ended_children = _fields(Path(f"/proc/{each}/stat").read_text())[13:15]
            total += sum(map(int, ended_children)) / os.sysconf("SC_CLK_TCK")
    return total


def peak_megabytes(pid):
    lines = (line for each in family(pid) for line in Path(f"/proc/{each}/status").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def _wants_a_core(pid):
    return any(_fields(stat)[0] in "RD" for each in family(pid) for stat in _of_threads(each, "stat"))


async def at_rest(*pids):
    """The processes' CPU time once they have stopped working, so that work after a reply counts too."""
    now, deadline = sum(map(cpu_seconds, pids)), time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        await asyncio.sleep(_QUIET_FOR)
        before, now = now, sum(map(cpu_seconds, pids))
        if now - before < _QUIET_CPU and not any(map(_wants_a_core, pids)):
            return now
    raise Failure(f"The server was still working after {PATIENCE} s.")

import asyncio
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablewright.refusal import Impossible
from tablewright.web.lab import worker
from tablewright.web.lab.workshop import Workshop

FOR_EVER = 600


async def staying():
    return False


async def leaving():
    return True


def play(scene, **limits):
    """In a thread of its own, as the browser tests may hold this one's event loop."""
    with closing(Workshop(**limits)) as workshop, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene(workshop)).result()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no nice value.")
def test_sums_are_done_in_one_other_process_of_low_priority():
    async def scene(workshop):
        assert await workshop.run(staying, os.getpid) == await workshop.run(staying, os.getpid) != os.getpid()
        assert await workshop.run(staying, os.nice, 0) == min(19, os.nice(0) + 10)

    play(scene)


def test_a_slow_sum_holds_up_no_quick_one_and_a_full_workshop_says_so():
    async def scene(workshop):
        slow = [asyncio.create_task(workshop.run(staying, time.sleep, FOR_EVER))]
        await asyncio.sleep(0)
        assert await workshop.run(staying, pow, 2, 5) == 32
        slow.append(asyncio.create_task(workshop.run(staying, time.sleep, FOR_EVER)))
        await asyncio.sleep(0)
        with pytest.raises(Impossible, match="busy"):
            await workshop.run(staying, pow, 2, 5)
        for task in slow:
            task.cancel()

    play(scene, places=2)


def test_work_is_dropped_when_its_asker_leaves_and_a_dead_worker_is_replaced():
    async def scene(workshop):
        with pytest.raises(Impossible):
            await workshop.run(leaving, time.sleep, FOR_EVER)
        with pytest.raises(Impossible, match="stopped before its end"):
            await workshop.run(staying, os._exit, 1)
        assert await workshop.run(staying, pow, 2, 5) == 32

    play(scene, workers=1)


def test_work_past_the_time_limit_is_refused():
    async def scene(workshop):
        with pytest.raises(Impossible, match="limit"):
            await workshop.run(staying, time.sleep, FOR_EVER)

    play(scene, seconds=0)


def test_a_worker_ends_with_the_server_even_in_the_middle_of_its_work():
    job = pickle.dumps((time.sleep, (FOR_EVER,)))
    assert subprocess.run([sys.executable, "-P", worker.__file__], input=job, timeout=60).returncode == 0

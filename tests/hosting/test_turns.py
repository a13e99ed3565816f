"""Commands and refetches take turns, and one that is stuck holds up nobody for long."""

import asyncio
import threading

from anyio.from_thread import start_blocking_portal

from tablewright.web.turns import Lane


def run(ask):
    # In another thread, since the browser tests leave a loop running in this one.
    with start_blocking_portal() as portal:
        return portal.call(ask)


def test_pieces_are_done_once_each_in_the_order_of_asking():
    lane, done = Lane(patience=30, passing=1), []

    async def ask():
        await asyncio.gather(*(lane.in_turn(done.append, number) for number in range(20)))

    run(ask)
    assert done == list(range(20))


def test_a_piece_passes_one_that_is_stuck():
    lane = Lane(patience=0.05, passing=1)
    started, freed = threading.Event(), threading.Event()

    def stick():
        started.set()
        return freed.wait(30)

    async def ask():
        stuck = asyncio.create_task(lane.in_turn(stick))
        await asyncio.to_thread(started.wait, 30)
        await lane.in_turn(freed.set)
        return await stuck

    assert run(ask)

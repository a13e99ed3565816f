"""Commands and refetches take turns, and one that is stuck holds up nobody for long."""

import asyncio
import threading

import pytest
from anyio.from_thread import start_blocking_portal

from tablewright.web.live import command_gate, work_queue


def run(ask):
    # In another thread, since the browser tests leave a loop running in this one.
    with start_blocking_portal() as portal:
        return portal.call(ask)


def test_pieces_are_done_once_each_in_the_order_of_asking(monkeypatch):
    monkeypatch.setattr(work_queue, "_STUCK_AFTER", 30)
    done = []

    async def ask():
        await asyncio.gather(*(work_queue.run_queued(done.append, number) for number in range(20)))

    run(ask)
    assert done == list(range(20))


def test_a_piece_passes_one_that_is_stuck(monkeypatch):
    monkeypatch.setattr(work_queue, "_STUCK_AFTER", 0.05)
    started, freed = threading.Event(), threading.Event()

    def stick():
        started.set()
        return freed.wait(30)

    async def ask():
        stuck = asyncio.create_task(work_queue.run_queued(stick))
        await asyncio.to_thread(started.wait, 30)
        await work_queue.run_queued(freed.set)
        return await stuck

    assert run(ask)


def test_a_table_keeps_the_gate_until_it_is_drawn_and_a_flood_there_takes_one_place(monkeypatch):
    monkeypatch.setattr(command_gate, "_FOR_A_COMMAND", 30)
    monkeypatch.setattr(command_gate, "_FOR_ITS_DRAWING", 30)
    heard = []

    async def draw(table):
        await asyncio.sleep(0.001)
        heard.append(table.lower())

    shared = command_gate.CommandGate(lambda table: asyncio.create_task(draw(table)))

    async def command(table):
        async with shared.entered(table):
            heard.append(table)

    async def ask():
        await asyncio.gather(*map(command, "AAAAABC"))

    run(ask)
    assert "".join(heard).startswith("AaAaBbCcAaAaA")


@pytest.mark.parametrize("fault", ["stuck command", "stuck drawing", "refusal", "given up"])
def test_the_gate_passes_on_whatever_becomes_of_a_command(fault):
    shared = command_gate.CommandGate(lambda table: asyncio.Future() if fault == "stuck drawing" else None)

    async def command():
        async with shared.entered("A"):
            if fault == "refusal":
                raise LookupError
            if fault != "stuck drawing":
                await asyncio.Future()

    async def ask():
        earlier = [asyncio.create_task(command()) for _each in range(3)]
        await asyncio.sleep(0)
        for task in earlier if fault == "given up" else ():
            task.cancel()
        async with asyncio.timeout(30), shared.entered("A"):
            for task in earlier:
                task.cancel()
        return await asyncio.gather(*earlier, return_exceptions=True)

    ending = {"refusal": LookupError, "stuck drawing": type(None)}.get(fault, asyncio.CancelledError)
    assert [type(each) for each in run(ask)] == [ending] * 3

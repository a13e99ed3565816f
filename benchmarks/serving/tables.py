"""A table whose seats have their pages open."""

import asyncio
import time
from collections import deque

from serving.pages import PATIENCE, Failure, Page
from serving.play import script
from serving.processes import at_rest


class OpenTable:
    def __init__(self, pages):
        self.pages = pages
        self._in_turn = asyncio.Lock()

    @classmethod
    def on(cls, servers, seats, phones=True):
        """With the seats dealt out between the servers. The first, which is the GM's, has a laptop."""
        return cls(
            [Page(servers[n % len(servers)].port, phones and n > 0, *seat) for n, seat in enumerate(seats)]
        )

    async def __aenter__(self):
        await asyncio.gather(*(page.open() for page in self.pages))
        return self

    async def __aexit__(self, *_failure):
        await asyncio.gather(*(page.close() for page in self.pages))

    async def play(self, command, watched=None):
        """How many seconds each page took to show a command. It follows the table's previous command."""
        start = time.perf_counter()
        async with self._in_turn:
            entry = max(page.newest for page in self.pages) + 1
            shown = (page.showing(entry) for page in watched or self.pages)
            try:
                async with asyncio.timeout(PATIENCE):
                    sent = self.pages[command.seat].send(command.word, command.args)
                    _reply, *moments = await asyncio.gather(sent, *shown)
            except TimeoutError:
                raise Failure(f"A page did not show {command} within {PATIENCE} s.") from None
        return [moment - start for moment in moments]


def still_to_play(plan):
    return deque(script(plan)[plan.played :])


async def cpu_for_each(table, commands, servers):
    """The servers' mean CPU time for a command, in milliseconds.

    They come to rest after each, as between the commands of real play, so none of their work is skipped.
    """
    pids = [server.pid for server in servers]
    before = await at_rest(*pids)
    for command in commands:
        await table.play(command)
        after = await at_rest(*pids)
    return 1000 * (after - before) / len(commands)

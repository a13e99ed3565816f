from contextlib import ExitStack, closing

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.databases import db, impatient, open_club, own_data_folder, postgres  # noqa: F401
from tests.support.server import Server


@pytest.fixture
def serve():
    servers = []

    def started(location):
        servers.append(Server(location).start())
        return servers[-1]

    yield started
    for server in servers:
        if server.process.poll() is None:
            server.kill()


class Page(httpx.Client):
    """One seat's page on one server, without a browser."""

    def __init__(self, server, table, seat):
        token = table.seating.link(seat, seat.id)
        super().__init__(base_url=server.direct, timeout=60, trust_env=False, follow_redirects=True)
        self.root = self.get(f"/seat/{token}").raise_for_status().url.path

    def do(self, word, request, **fields):
        return self.post(f"{self.root}/do/{word}", data={"_request": request, **fields})

    def read(self):
        return self.get(self.root)

    def socket(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = f"ws://127.0.0.1:{self.base_url.port}{self.root}/socket"
        return connect(address, additional_headers={"cookie": cookies}, proxy=None)


@pytest.fixture
def open_page():
    with ExitStack() as pages:
        yield lambda *where: pages.enter_context(closing(Page(*where)))

import pytest


@pytest.fixture
def gm(site, table):
    return site.bot(table, table.seat_as())


@pytest.fixture
def ana(site, table):
    """A player, who plays Ruth."""
    bot = site.bot(table, table.seating.admit("Ana", "player")[0])
    assert bot.post("/api/v1/do/add-character", json={"name": "Ruth"}).status_code == 201
    return bot

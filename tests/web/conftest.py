import pytest

from tests.support.site import new_site


@pytest.fixture
def site(tmp_path):
    with new_site(tmp_path / "tables.db") as site:
        yield site


@pytest.fixture
def table(site):
    return site.club.create("Night Train", "chassis", {"base": "1D12"})


@pytest.fixture
def gm(site, table):
    return site.gm(table)


@pytest.fixture
def ana(site, table):
    """A player, who plays Ruth."""
    player = site.join(table, "Ana")
    assert player.do("add-character", name="Ruth").status_code == 204
    return player

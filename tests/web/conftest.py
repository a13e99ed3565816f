import pytest

from tests.support.site import site_fixture  # noqa: F401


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

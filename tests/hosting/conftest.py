import pytest

from tests.support.site import new_site


@pytest.fixture
def site(tmp_path):
    with new_site(tmp_path / "tables.db") as site:
        yield site

import pytest

from tests.support.command_line import run


@pytest.fixture
def train():
    """A Chassis table called "train", where Ruth and Cole sit."""
    run("new train --game chassis --base 1D12")
    run("play train", stdin="add-character Ruth\nadd-character 'Cole Younger'\n")

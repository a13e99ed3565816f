import pytest

from tests.support.command_line import ask, run


@pytest.fixture(autouse=True)
def camp():
    run("new camp --game survival")
    run("play camp", stdin="add-character Ann\nadd-character Bo\nadd-foe Dog\n")


def test_a_preview_offers_the_circumstances_that_fit_until_they_count():
    haggle = "do camp task Ann negotiate 40 --preview"
    assert "+1  --with good-arguments" in run(haggle)
    assert "good-arguments" in [each["key"] for each in ask(haggle)["fitting"]]
    argued = ask(f"{haggle} --with good-arguments")
    assert "good-arguments" in [each["key"] for each in argued["reasons"]]
    assert "good-arguments" not in [each["key"] for each in argued["fitting"]]


def test_each_roll_of_an_entry_has_its_own_line():
    lines = run("do camp initiative --kept 15 --kept 4").splitlines()
    assert [("Rolls 15" in line, "Rolls 4" in line) for line in lines] == [(True, False), (False, True)]
    assert lines[1] in run("log camp").splitlines()

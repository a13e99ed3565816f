"""Short ways to search a table."""

import pytest

from tablewright.present.search import index, search


@pytest.fixture
def always_indexed(monkeypatch):
    """A search otherwise reads the latest few writes without the index."""
    monkeypatch.setattr(index, "BACKLOG", 0)


def results(table, seat, typed, language="en", **options):
    return search(table, seat, typed, language, **options).document()["results"]


def titles(table, seat, typed, kind="card"):
    return [each["title"] for each in results(table, seat, typed, kinds=[kind])]


def told(table, seat, typed, language="en", **options):
    return [each["snippet"] for each in results(table, seat, typed, language, kinds=["entry"], **options)]


def marked(result):
    return [result["snippet"][start:end] for start, end in result["marks"]]

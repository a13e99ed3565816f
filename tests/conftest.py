import os
import random

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tablewright import randomness

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _never_the_users_own_database(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLEWRIGHT_DB", str(tmp_path / "default.db"))


@pytest.fixture(autouse=True)
def _the_same_chance_every_time(monkeypatch):
    """A test that starts another process must still hold whatever that one throws."""
    monkeypatch.setattr(randomness, "urandom", random.Random(0).randbytes)
    # Hypothesis borrows values from the modules imported so far, which depends on the tests that ran before.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"A skip is a failure when CI=true: {report.longrepr}"
    return report

import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _never_the_users_own_database(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLEWRIGHT_DB", str(tmp_path / "default.db"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"A skip is a failure when CI=true: {report.longrepr}"
    return report

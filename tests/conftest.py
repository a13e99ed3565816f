import gc
import os
import random
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tablewright import randomness

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

_BROWSER_TESTS = Path(__file__).with_name("browser")


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out the browser, server and PostgreSQL tests, and take smaller generated samples",
    )


def pytest_configure(config):
    # Imported at the top, it would come before the rewriting of assertions is registered.
    from tests.support import sampling

    sampling.quick = config.getoption("quick")


def pytest_ignore_collect(collection_path, config):
    # Deselecting them would come too late to save importing Playwright.
    return (config.getoption("quick") and collection_path == _BROWSER_TESTS) or None


def _needs(item):
    """The markers for the other programs that a test runs, told from its folder, imports and fixtures."""
    fixtures = set(item.fixturenames)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if item.path.is_relative_to(_BROWSER_TESTS):
        yield "browser"
    if fixtures & {"server", "serve"} or hasattr(item.module, "Server"):
        yield "server"
    if "postgres" in fixtures or parameters.get("db") == "postgres":
        yield "postgres"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for marker in _needs(item):
            item.add_marker(marker)
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if any(_needs(item))])
        items[:] = [item for item in items if not any(_needs(item))]


def pytest_collection_finish():
    # The collector would otherwise go through every imported module and collected test again and again.
    gc.freeze()
    gc.set_threshold(20_000)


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

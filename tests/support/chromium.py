"""Finding a Chromium for the browser tests."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

_PROGRAMS = (
    # It has no windows to draw, and takes far less CPU.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium():
    """The system's own, or else the one that Playwright installed, or None."""
    if found := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return found
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None

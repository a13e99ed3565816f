import doctest
import re
from pathlib import Path

import pytest

from tests.support.command_line import run

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_command_lines_run():
    lines = re.findall(r"^tablewright (.+)", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert lines and all(run(line) for line in lines)


def test_the_readmes_python_gives_what_it_shows():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def links_of(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_every_page_is_linked_to():
    assert set(PAGES) - {README} <= {target for page in PAGES for target, _anchor in links_of(page)}

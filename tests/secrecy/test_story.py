import pytest

from tablewright.table.catalog import GAMES
from tests.support.site import new_site


@pytest.mark.parametrize("game", GAMES)
def test_the_story_so_far_holds_no_secret_unless_asked_and_then_marks_it(game, tmp_path):
    with new_site(tmp_path / "t.db") as site:
        table = site.club.create("Test", game, {})
        gm = site.gm(table)
        gm.do("note", text="The train leaves")
        gm.do("note", text="The guard is bribed", secret="true")
        story = gm.read("/dialog/story")
        assert "The train leaves" in story and "bribed" not in story
        assert '<span class="tag">secret</span> The guard is bribed' in gm.read(
            "/dialog/story", secrets="true"
        )
        assert "bribed" not in site.join(table, "Bea").read("/dialog/story", secrets="true")

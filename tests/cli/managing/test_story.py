import pytest

from tests.support.command_line import ask, refused, run

pytestmark = pytest.mark.usefixtures("train")


def test_a_story_is_read_rewritten_shown_and_rebuilt():
    run("do train start-scene --title Dusk --text 'The lamps are lit.'")
    built = run("previously train --as Ruth")
    assert "### Dusk\n\n> The lamps are lit." in built and built in run("recap train")
    assert "Only the GM" in refused("previously train --save - --as Ruth", stdin="Mine.")
    run("previously train --save - --show", stdin="\ufeffNight fell.\r\n\r\nIt rained. %% Not yet. %%\r\n")
    assert ask("previously train --as Ruth")["text"] == "Night fell.\n\nIt rained."
    assert "Night fell." in run("show train --as Ruth")
    assert run("previously train --rebuild") == built


def test_a_player_writes_their_own_file(tmp_path):
    (note := tmp_path / "Ticket.md").write_text("One way. <script>x</script> %% Forged. %%")
    run("binder train add", note)
    run("binder train reveal Ticket --to Ruth")
    run("export-player train --as Ruth --output", file := tmp_path / "ruth.html")
    page = file.read_text(encoding="utf-8")
    assert "One way. &lt;script&gt;" in page and "Forged" not in page and "Cole" not in page
    assert "Ticket" not in run("export-player train --as Cole")
    assert "--as CHARACTER" in refused("export-player train")

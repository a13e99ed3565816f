import io
import sys

import pytest

from tablewright.cli import main
from tablewright.cli.console.progress import progress_shown
from tests.support.command_line import ask, attempt, refused, run

pytestmark = pytest.mark.usefixtures("train")


def test_a_table_goes_through_a_pipe_with_progress_on_standard_error():
    run("play train", stdin="note again\n" * 497)
    exported = attempt("export train")
    imported = attempt("import - --name copy", stdin=exported.stdout_bytes)
    for result in (exported, imported):
        assert "250 of 500 entries" in result.stderr and "500 of 500 entries" in result.stderr
    assert ask("log copy") == ask("log train")
    assert ask("show copy") == ask("show train") | {"name": "copy"}


def test_an_import_never_replaces_a_table():
    assert "--name" in refused("import -", stdin=run("export train"))


def test_a_sheet_goes_out_to_a_file_and_comes_back_under_another_name(tmp_path):
    run("do train fill Ruth --quote ¡Olé!")
    run("export-sheet train Ruth --output", tmp_path / "ruth.toml")
    run("import-sheet train", tmp_path / "ruth.toml", "--name", "Twin")
    ruth, _cole, twin = ask("show train")["characters"]
    assert twin["name"] == "Twin" and twin["qualities"] == ruth["qualities"] != []


def test_a_players_own_export_comes_in_and_the_gm_is_asked_for_the_rest():
    run("do train adjust Ruth --emphasis 2")
    told = run("import-sheet train - --name Twin --as Ruth", stdin=run("export-sheet train Ruth --as Ruth"))
    assert "Twin joins" in told and "asks" in told
    assert ask("show train")["characters"][-1]["emphasis"] == 0
    run("do train approve")
    assert ask("show train")["characters"][-1]["emphasis"] == 2


def test_the_gm_can_accept_a_sheet_that_breaks_a_rule():
    sheet = 'name = "Ace"\nability = ["a", "b", "c", "d", "e"]'
    assert "--override" in refused("import-sheet train -", stdin=sheet)
    assert "overruled" in run("import-sheet train - --override", stdin=sheet)


def test_no_file_is_ever_written_over(tmp_path):
    (kept := tmp_path / "kept").write_text("mine")
    for command in ("export", "export-sheet", "recap"):
        assert "already exists" in refused(command, "train", "--output", kept)
    assert kept.read_text() == "mine"
    assert "Cannot write" in refused("export train --output", tmp_path / "no" / "folder")


def test_a_file_given_to_the_wrong_command_names_the_right_one(tmp_path):
    run("backup", tmp_path / "friday.db")
    assert "restore" in refused("import", tmp_path / "friday.db")
    assert "It needs import." in refused("import-sheet train -", stdin=run("export train"))
    assert "import-sheet" in refused("import -", stdin=run("export-sheet train Ruth"))


def test_taking_a_table_out_of_a_backup_leaves_the_backup_as_it_was(tmp_path):
    run("backup", backup := tmp_path / "friday.db")
    before = backup.read_bytes()
    assert run("export train --db", backup) == run("export train")
    assert backup.read_bytes() == before


def test_a_recap_holds_secrets_only_when_they_are_asked_for():
    run("do train note Bribed --secret")
    assert "Bribed" in run("recap train --secrets")
    assert "Bribed" not in run("recap train") + run("recap train --secrets --as Ruth")


def test_a_terminal_sees_a_bar_that_clears_itself_and_leaves_the_output_alone(monkeypatch, capsys):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    with main.make_context("x", ["export"]), progress_shown() as advance:
        for done in range(1, 501):
            advance(done, 500)
            print(done)
    assert "500 of 500 entries (100%)" in terminal.getvalue() and terminal.getvalue().endswith("\x1b[2K")
    assert len(capsys.readouterr().out.split()) == 500

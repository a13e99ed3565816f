import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tablewright.cli import main
from tablewright.cli.console.layout import columns
from tablewright.present import translation
from tests.support.command_line import ask, refused, run

AWKWARD = ["<script>", "[bold]x[/bold]", "=1+1", "{name}", "%s", "ends in \\"]


def started(line, **options):
    command = [sys.executable, "-m", "tablewright", *line.split()]
    return subprocess.run(command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})


def test_every_command_is_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs/command-line.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `tablewright ([\w-]+)", manual, re.MULTILINE)) == set(
        main.list_commands(None)
    )


def test_the_log_can_be_cut_to_its_last_entries(train):
    assert ask("log train --last 2")["entries"] == ask("log train")["entries"][-2:]
    assert run("log train -n 1").splitlines() == run("log train").splitlines()[-1:]


def test_a_player_is_shown_no_secret(train):
    run("do train note Ambush --secret")
    run("do train add-character Baron --hidden")
    for command in ("show", "show --json", "log", "log --json", "recap --secrets"):
        assert re.search("Ambush", run(command, "train")) and re.search("Baron", run(command, "train"))
        assert not re.search("Ambush|Baron", run(command, "train", "--as", "Ruth"))
    assert "Only the GM" in refused("export train --as Ruth")
    assert "no character" in refused("export-sheet train Baron --as Ruth")


@pytest.mark.parametrize("text", AWKWARD)
def test_a_name_is_shown_as_it_was_typed(train, text):
    assert text in run("do train add-character", text)
    assert text in run("show train")
    assert text in run("log train")


def test_text_can_neither_steer_the_terminal_nor_pass_for_an_entry(train):
    text = "a\x1b]0;title\x07\x9b2J\u202e\rb"
    printed = run("do train add-character", text, "--quote", text) + refused("do train check", f"x{text}x")
    run("do train note", "one\n   9 GM: Ruth dies.")
    printed += "".join(run(command, "train") for command in ("show", "log", "offers", "recap"))
    printed += run("export-sheet train c3")
    assert not re.search("[\x1b\x07\x9b\u202e\r]", printed)
    assert "\n   9 GM" not in run("log train")


def test_narration_and_refusals_follow_the_chosen_language(train, monkeypatch):
    monkeypatch.setattr(translation, "translator", lambda code: lambda text, *_: f"{code}:{text}")
    assert ask("log train --language es")["entries"][-1]["text"].startswith("es:")
    assert run("--language Español do train rename Ruth Rue").startswith("es:")
    assert refused("do train check Nobody --language es").startswith("es:")
    monkeypatch.setenv("TABLEWRIGHT_LANGUAGE", "es")
    assert refused("show nowhere").startswith("es:")
    assert "es:" not in run("log train --language en")
    assert "klingon" in refused("log train --language klingon")


def test_a_legacy_code_page_spells_out_what_it_lacks(train):
    done = started("do train add-character Žofia骰", env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u017dofia\u9ab0" in done.stdout


@pytest.mark.parametrize("line", ["log train", "export train"])
def test_a_closed_pipe_ends_the_command_quietly(train, line):
    reading, writing = os.pipe()
    os.close(reading)
    done = started(line, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_command_at_a_table_loads_no_server_or_prompt(train):
    loaded = started("do train check Ruth", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "pydantic" in loaded
    assert not re.search(r"\| +(fastapi|rich|prompt_toolkit|babel|jinja2)$", loaded, re.MULTILINE)


def test_columns_line_up_after_wide_letters():
    lines = map(click.unstyle, columns([("骰子", "two wide letters"), ("Ruth", "four narrow ones")]))
    assert list(lines) == ["  骰子  two wide letters", "  Ruth  four narrow ones"]

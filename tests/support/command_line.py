"""The `tablewright` command, run in this process on the test's own database."""

import json
import shlex

from click.testing import CliRunner

from tablewright.cli import main


def attempt(line, *more, stdin=None):
    """`more` are words that need no splitting, such as paths and users' text."""
    words = [*shlex.split(line), *map(str, more)]
    return CliRunner().invoke(main, words, input=stdin, prog_name="tablewright", catch_exceptions=False)


def run(line, *more, stdin=None):
    result = attempt(line, *more, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def ask(line, *more):
    return json.loads(run(line, *more, "--json"))


def refused(line, *more, stdin=None):
    result = attempt(line, *more, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr

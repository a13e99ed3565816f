import csv
import io
import re
import sys
import time
from decimal import Decimal
from xml.etree import ElementTree

import pytest

from tablewright.cli.console.progress import spinner
from tests.support.command_line import ask, attempt, refused, run


def row(text, label):
    """The words after a label, on the first line that starts with it."""
    return re.search(rf"^\W*?{re.escape(label)} +(.*)$", text, re.MULTILINE)[1].split()


def test_the_odds_are_exact_fractions():
    found = ask("odds 1D4 MOD+1 --critical total=4")
    expected = {
        "average": 2,
        "maximum": 4,
        "mean": "7/2",
        "success": "3/4",
        "neutral": "1/4",
        "failure": "0",
        "critical": "1/4",
        "hyperbole": "0",
        "fumble": "0",
        "distribution": dict.fromkeys("2345", "1/4"),
        "tail": "0",
    }
    assert {name: found[name] for name in expected} == expected
    assert ask("odds 2d20kh1")["mean"] == "553/40"


def test_a_fraction_of_over_4300_digits_is_printed_whole():
    assert ask("odds 5000D10<")["distribution"]["10"] == "1/1" + "0" * 5000
    assert run("odds 5000D10< --csv").endswith(",1,1" + "0" * 5000 + "\n")
    assert row(run("odds 5000D10<"), "10")[0] == "<0.01%"


@pytest.mark.parametrize(
    ("view", "chance"), [("", "8.33%"), ("--at-least", "16.67%"), ("--at-most", "91.67%")]
)
def test_the_chart_has_three_views(view, chance):
    assert row(run(f"odds 2D6+ {view}"), "10")[0] == chance


def test_outcomes_differ_by_more_than_colour():
    shown = run("odds 1D6 --critical total=6 --fumble total=1 --hyperbole total=5")
    rows = [row(shown, str(total)) for total in range(1, 7)]
    assert [sign for _chance, sign, _bar in rows] == list("▼✕=✓◆★")
    assert len({bar[0] for _chance, _sign, bar in rows}) == 6


def test_it_says_what_each_bonus_is_worth():
    # 2D6+1 beats 7 in 21 throws of 36, which is 6 more than 2D6.
    assert row(run("odds 2D6+"), "+1") == ["58.33%", "(+16.67)", "13.89%", "27.78%"]
    # With +1, only 1 to 3 fail and are thrown again: 0.6 + 0.3 * 0.6.
    assert row(run("odds 1D10 'MOD reroll{failure}'"), "+1")[0] == "78.00%"


@pytest.mark.parametrize("columns", [40, 80, 200])
@pytest.mark.parametrize(
    "line", ["odds 100D6+", "odds 8D10*", "compare 1D100 3D6! 4D6° 2D6% 1D20 --race 2OK/2KO"]
)
def test_the_report_fits_the_terminal(monkeypatch, columns, line):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert max(map(len, run(line).splitlines())) < columns


def test_a_wide_roll_is_grouped_unless_every_total_is_asked_for():
    assert row(run("odds 1D100"), "6..10")[0] == "5.00%"
    assert row(run("odds 1D100 --all"), "77")[0] == "1.00%"


@pytest.mark.parametrize(
    ("text", "warning"),
    [("3D10°", "cannot fail"), ("4D4+ MOD-2D", "cannot succeed"), ("2D6%", "no neutral")],
)
def test_a_warning_goes_to_stderr(text, warning):
    result = attempt("odds --json", text)
    assert warning in result.stderr
    assert warning not in result.stdout


def test_races_and_duels_are_forecast():
    assert ask("odds 2D6+ --race 3OK/4KO")["win"] == "21/32"
    assert ask("odds 1D6 --duel 6/6")["win"] == "38826051/48828125"
    # One roll decides it unless it is a neutral, which one in six is.
    found = ask("odds 1D6 --race 1OK/1KO")
    assert (found["win"], found["tie"], found["length"]) == ("3/5", "0", "6/5")
    assert row(run("odds 1D6 --race 1OK/1KO"), "Win") == ["60.00%", "(3/5)"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds 1d6 --race soon", "3OK/4KO"),
        ("odds 1d6 --race ''", "3OK/4KO"),
        ("odds 1d6 --duel 0/3", "at least 1"),
        ("odds 1d6 --race 1OK/1KO --duel 1/1", "not both"),
        ("odds 1d6 --at-least --at-most", "not both"),
        ("odds 1d6 --json --csv", "not both"),
        ("odds 1d6 --csv --duel 1/1", "not both"),
        ("odds 1d6 --critical lucky", "^^^^^"),
        ("odds 10000d1000", "limit"),
        ("compare 1d6", "from 2"),
        ("compare 1d6 1d8q", "1d8q\n   ^"),
        ("compare 1d6 10000d1000", "10000d1000: "),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(line, cause):
    assert cause in refused(line)


def test_rolls_are_compared_word_by_word():
    rolls = ask("compare 2d20 highest d8 MOD+2 -1d4 dF")["rolls"]
    assert [each["mean"] for each in rolls] == ["553/40", "13/2", "-5/2", "0"]


def test_a_comparison_says_how_often_one_roll_beats_another():
    # Of 24 throws, the D6 is higher in 14 and the D4 in 6.
    rivals = run("compare 1D6 1D4").partition("Head to head")[2].splitlines()
    assert [line.split() for line in rivals[2:4]] == [["1D6", "58.33%"], ["1D4", "25.00%"]]


def test_the_csv_has_every_total_and_no_formula():
    rows = list(csv.DictReader(io.StringIO(run("compare --csv", "2D2± # =1+1", "1D200 # \t@cmd"))))
    assert len(rows) == 3 + 200
    assert list(rows[0].values()) == ["2D2±", "'=1+1", "-1", "-1", "0.25", "1.0", "0.25", "1", "4"]
    assert rows[-1]["label"] == "'@cmd"
    assert sum(Decimal(each["exactly"]) for each in rows) == 2


@pytest.mark.parametrize("separator", ",;\t|: ")
@pytest.mark.parametrize(
    "formula", ["=1+1", "+A1", "-2+3", "@SUM(1)", '"=1+1"', " =1+1", "\u202e=1+1", "＝1"]
)
def test_no_separator_turns_a_label_into_a_formula(separator, formula):
    file = run("odds --csv", f"1D2 # {formula}{separator}x{separator}{formula}{separator}")
    cells = [cell for line in csv.reader(io.StringIO(file), delimiter=separator) for cell in line]
    assert not [cell for cell in cells if re.match(r'[\s"]*[-+=@＝]', cell)]
    assert file.count(formula.strip('" \u202e')) == 4


def test_an_ordinary_label_reaches_the_csv_as_it_is():
    label = "Ruth - sword +1, total>=5 👩‍🚀"
    assert next(csv.DictReader(io.StringIO(run("odds --csv", f"1D2 # {label}"))))["label"] == label


@pytest.mark.parametrize(
    "command", ["roll", "roll --json", "odds", "odds --csv", "odds --svg", "compare 1d4", "compare --svg 1d4"]
)
@pytest.mark.parametrize("joint", [" # ", " "])
def test_nothing_that_steers_the_text_is_printed(command, joint):
    steering = "\x07\x08\r\x1b\x85\x9b\u061c\u200e\u200f\u2028\u2029\u202a\u202d\u202e\u2066\u2069\ufff9"
    result = attempt(command, f"1d6{joint}a{steering}z\nforged")
    printed = result.stdout + result.stderr
    assert "a" in printed
    assert not set(steering) & set(printed)
    assert "\nforged" not in printed


def test_the_svg_is_sound_whatever_the_label():
    picture = ElementTree.fromstring(run("odds --svg", '1D4 # <script>&\x01"').encode())
    titles = [title.text for title in picture.findall(".//{*}title")]
    assert titles[0].startswith("<script>&")
    assert titles[1:] == ["1: 25.00% ✕", "2: 25.00% =", "3: 25.00% ✓", "4: 25.00% ✓"]
    assert not picture.findall(".//{*}script")


def test_a_terminal_sees_a_spinner_that_clears_itself(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("tablewright.cli.console.progress.translated", str)
    with spinner():
        while "Working" not in terminal.getvalue():
            time.sleep(0.02)
    assert terminal.getvalue().endswith("\x1b[2K")

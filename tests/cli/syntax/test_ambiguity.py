"""A line with two likely readings is refused, and the spellings that the refusal gives are read."""

import pytest

from tests.support.command_line import ask, attempt, refused, run

pytestmark = pytest.mark.usefixtures("train")


def last():
    return ask("log train")["entries"][-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("note Bribed # --secret", "comment or text"),
        ("note Dawn # ask Cole", "comment or text"),
        ("note Dawn # 2nd draft", "comment or text"),
        ("note Bribed #--secret", "comment or text"),
        ("add-character #later", "comment or text"),
        ("note 'Ruth's turn'", "inside a word"),
        ("note 'tis Ruth's turn", "inside a word"),
        ("note the dogs' bowls and cats' toys", "inside a word"),
        ('note a 6" blade and a 12" pipe', "inside a word"),
        ('note "She said "go" twice"', "inside a word"),
        ("note 'it''s late'", "inside a word"),
        ('note She said "go" twice', "would be lost"),
        ("note She said “go home” twice", "would be lost"),
        (r"note C:\maps\cave", "backslash"),
        (r'note "\\server\maps"', "backslash"),
        ("note Bribed \\", "backslash"),
        ("note Bribed && undo", "another command"),
        ("# A comment\u2028undo", "plain new line"),
        ("note Bribed\vundo", "plain new line"),
        ("note Bribed -secret", "looks like the option --secret"),
    ],
)
def test_a_script_refuses_what_a_shell_and_a_person_would_read_differently(line, cause):
    message = refused("play train", stdin=f"note first\n{line}\n")
    assert message.startswith("Line 2:") and cause in message
    assert last()["command"] == "add-character"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("car #2", "car #2"),
        ('"car # 2"', "car # 2"),
        ("C# minor", "C# minor"),
        ("Room # 4 is locked", "Room # 4 is locked"),
        ("Post it in #general", "Post it in #general"),
        ("it's Ruth's turn", "it's Ruth's turn"),
        ("O'Brien took the players' horses", "O'Brien took the players' horses"),
        ("A 10' pole", "A 10' pole"),
        ("'it'\"'\"'s late'", "it's late"),
        ("He paused -- then ran", "He paused -- then ran"),
        ("-- --secret door", "--secret door"),
        ("-- Use the --secret door", "Use the --secret door"),
        ("\"it's Ruth's\"", "it's Ruth's"),
        ("it’s Ruth’s", "it’s Ruth’s"),
        ('"O\'Brien" is late', "O'Brien is late"),
        ("'She said \"go\" twice'", 'She said "go" twice'),
        (r"'C:\maps'", r"C:\maps"),
        (r'"C:\maps\cave"', r"C:\maps\cave"),
        ("'He paused -- then ran'", "He paused -- then ran"),
        ("He paused – then ran", "He paused – then ran"),
        ("-- -secret", "-secret"),
        ("-- --secret", "--secret"),
        ("1 000 riders", "1 000 riders"),
    ],
)
def test_a_spelling_with_one_reading_is_read(typed, text):
    run("play train", stdin=f"note {typed}")
    assert last()["text"] == text and not last()["secret"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"note Bribed {dash}secret", "option --secret") for dash in ("–", "—", "-", "−", "-–", "‐‐")),
        ("note Bribed\u00a0--secret", "option --secret"),
        ("note Bribed \u200b--secret", "option --secret"),
        ("note Hello —as Ruth", "option --as"),
        ("note Hello -preview", "option --preview"),
        ("check Ruth --label –covered", "option --covered"),
        ("check Ruth --label --coverd", "--label=--coverd"),
        ("note Bribed -- secret", "among the words"),
        ("note He paused -- then ran --secret", "among the words"),
        ("note -- -5 degrees --secret", "among the words"),
        ("note -- Hello --as Ruth", "among the words"),
        ("note He paused -- then ran –secret", "among the words"),
        ("note Use the --secret door", "among the words"),
        ("note Hello --as Cole Younger", "among the words"),
        ("add-character --ability “Silver tongue”", '"Silver tongue"'),
        ("add-character --ability \\'Silver tongue\\'", '"Silver tongue"'),
        ("add-character --emphasis 1 000", "--emphasis 1000"),
        ("roll --faces 3 4", "--faces 3,4"),
        ("roll --faces 3, 4", "--faces 3,4"),
        ("adjust Ruth --stress 1 --stress 2", "given twice"),
        ("note Hello --as Ruth --as Cole", "given twice"),
    ],
)
def test_do_refuses_words_with_two_readings(line, cause):
    assert cause in refused(f"do train {line}")
    assert last()["command"] == "add-character"


@pytest.mark.parametrize(
    "line",
    ["play train --as Ruth --as Cole", "roll d6 --seed 1 --seed=2", "export train -o one --output other"],
)
def test_no_command_keeps_only_the_last_of_two_values(line):
    assert "given twice" in refused(line)


def test_a_script_says_which_lines_repeated_a_request():
    result = attempt("play train", stdin="note a --request-id 1\nnote b --request-id 1\n")
    assert result.stderr.startswith("Line 2: That request id is used")

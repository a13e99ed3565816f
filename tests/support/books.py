"""Runs the rule cases in tests/books, which are data:

    table = "--base 1D12"              options of `new`; also per case
    given = ["add-character Ruth"]     lines played first; the file's, then the case's
    cards.Bandit = "..."               the GM's cards, by title; also per case

    [[case]]
    name = "A sentence that a player could read"

    [[case.step]]
    do = "check Ruth --mod +2 --as Ruth"
    dice = "d12=7"                     every die thrown, in order
    odds.success = "1/2"               the preview's chances, before the line is played
    foretold = ["Ruth against Rat"]    words that the preview must hold; also `not_foretold`
    result.degree = 3                  fields of the entry's JSON
    refused = "against-the-rules"      or the kind of refusal, with
    saying = "emphasis"                words that the refusal, or else the narration, must hold
    characters.Ruth.stress = 0         fields of characters afterwards
    records.contest = [{ ok = 1 }]     all records of a kind afterwards
    offered = ["overexert"]            commands on offer afterwards; also `not_offered`
    seen_by = "Ruth"                   whose view the last three read; otherwise the GM's

A table matches if the keys given match. A list matches item by item. "<none>" matches null or no such key.
"""

import tomllib

import pytest

from tablewright.refusal import Refusal
from tests.support.sitting import Sitting

_CHECKS = {
    "odds",
    "foretold",
    "not_foretold",
    "result",
    "refused",
    "saying",
    "characters",
    "records",
    "offered",
    "not_offered",
}


def cases_in(folder):
    for path in sorted(folder.rglob("*.toml")):
        name = path.relative_to(folder).with_suffix("")
        book = tomllib.loads(path.read_text(encoding="utf-8"))
        assert set(book) <= {"table", "given", "cards", "case"}, path
        for case in book["case"]:
            whole = {"table": book.get("table", ""), **case}
            whole["given"] = book.get("given", []) + case.get("given", [])
            whole["cards"] = book.get("cards", {}) | case.get("cards", {})
            yield pytest.param(name.parts[0], whole, id=f"{name.as_posix()}: {case['name']}")


def run_case(game, case):
    assert set(case) <= {"name", "table", "given", "cards", "step"}
    assert any(_CHECKS & set(step) for step in case["step"]), "the case checks nothing"
    sitting = Sitting(game, case["table"])
    sitting.add_cards(case.get("cards", {}))
    for line in case["given"]:
        sitting.do(line)
    for number, step in enumerate(case["step"], 1):
        try:
            _run_step(sitting, step)
        except BaseException as error:
            error.add_note(f"in step {number}: {step.get('do')}")
            raise


def _run_step(sitting, step):
    assert set(step) <= _CHECKS | {"do", "dice", "seen_by"}
    assert "do" in step or not {"dice", "odds", "result", "refused", "saying"} & set(step)
    if "odds" in step:
        chances = sitting.preview(step["do"]).chances
        assert_matches({outcome: str(chance) for outcome, chance in chances.items()}, step["odds"], "odds")
    if "foretold" in step or "not_foretold" in step:
        preview = sitting.preview(step["do"])
        said = " ".join(map(str, (preview.summary, *preview.lines)))
        assert [words for words in step.get("foretold", []) if words not in said] == [], said
        assert [words for words in step.get("not_foretold", []) if words in said] == [], said
    if "refused" in step:
        assert "result" not in step
        before = sitting.table.history.head()
        with pytest.raises(Refusal) as caught:
            sitting.do(step["do"], step.get("dice", ""))
        assert caught.value.kind == step["refused"], str(caught.value)
        assert step.get("saying", "") in str(caught.value)
        assert sitting.table.history.head() == before
    elif "do" in step:
        entry = sitting.do(step["do"], step.get("dice", ""))
        assert_matches(entry, step.get("result", {}), "result")
        assert step.get("saying", "") in entry["text"]
    _check_view(sitting, step)


def _check_view(sitting, step):
    shown = sitting.show(step.get("seen_by"))
    assert_matches({each["name"]: each for each in shown["characters"]}, step.get("characters", {}), "who")
    for kind, expected in step.get("records", {}).items():
        assert kind in sitting.table.game.kinds, f"no record is of the kind {kind!r}"
        assert_matches(shown["records"].get(kind, []), expected, kind)
    if "offered" in step or "not_offered" in step:
        words = {offer.command.word for offer in sitting.view(step.get("seen_by")).offers()}
        assert set(step.get("offered", [])) <= words
        assert set(step.get("not_offered", [])) <= set(sitting.table.game.commands) - words


def assert_matches(actual, expected, path):
    if isinstance(expected, dict):
        assert isinstance(actual, dict), f"{path} is {actual!r}"
        for key, value in expected.items():
            assert_matches(actual.get(key), value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert isinstance(actual, list) and len(actual) == len(expected), f"{path} is {actual!r}"
        for index, value in enumerate(expected):
            assert_matches(actual[index], value, f"{path}[{index}]")
    else:
        assert actual == (None if expected == "<none>" else expected), f"{path} is {actual!r}"

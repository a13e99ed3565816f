import shlex

from tests.support.command_line import ask, attempt, refused, run


def test_a_term_is_explained_with_its_commands_and_our_rulings():
    answer = ask("rules overexerting --game chassis")
    assert "9 emphasis" in answer["text"]
    assert answer["commands"] == ["overexert"]
    assert answer["rulings"]
    assert all(ruling.startswith("Ours: ") for ruling in answer["rulings"])
    assert "Omar Vigón Álvarez" in answer["credit"]


def test_an_inferred_ruling_says_so_and_names_its_setting():
    rulings = ask("rules advantages --game Survival")["rulings"]
    assert any(each.startswith("Inferred: ") and "stacking-cap" in each for each in rulings)


def test_several_words_need_no_quotes():
    assert ask("rules coup de grace")["game"] == "survival"


def test_a_term_of_both_games_is_one_document_with_the_other_game_inside():
    answer = ask("rules success")
    assert (answer["game"], answer["commands"]) == ("chassis", ["check"])
    assert [(other["game"], other["commands"]) for other in answer["other_games"]] == [("survival", ["test"])]
    assert ask("rules success --game chassis")["other_games"] == []
    assert "Success (Survival)" in run("rules success")


def test_the_screens_tables_come_with_their_terms():
    (scatter,) = ask("rules scatter")["tables"]
    assert [row[1:] for row in scatter["rows"]] == [
        ["13–14", "15–18", "19–20"],
        ["9–10", "target", "11–12"],
        ["1–2", "3–6", "7–8"],
    ]
    assert ["Concrete", "14", "7"] in [line.split() for line in run("rules concrete").splitlines()]


def test_a_guess_is_owned_up_to():
    result = attempt("rules hyperbol3")
    assert result.stdout.startswith("Hyperbole")
    assert "nearest term" in result.stderr


def test_an_unknown_term_is_refused_with_suggestions():
    assert "Tiebreaker" in refused("rules icebreaking --json")
    assert "no game called" in refused("rules damage --game chess")


def test_a_term_of_the_other_game_is_refused_with_directions():
    assert "Chassis Micro" in refused("rules hyperbole --game survival")


def test_with_no_term_all_are_listed():
    assert {"term": "Deferring", "game": "chassis", "topic": "Faculties"} in ask("rules")["terms"]
    listed = run("rules --game survival")
    assert "Foraging" in listed
    assert "Deferring" not in listed


def test_the_printed_lines_can_be_pasted_into_a_shell():
    printed = run("rules --game chassis") + run("rules overexerting")
    for line in printed.splitlines():
        if line.startswith("  tablewright "):
            run("", *shlex.split(line)[1:])
    ruth = ask("show demo")["characters"][0]
    assert (ruth["name"], ruth["emphasis"]) == ("Ruth", 12 - 9)

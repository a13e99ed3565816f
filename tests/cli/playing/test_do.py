import itertools

import pytest

from tests.support.command_line import ask, attempt, refused, run

pytestmark = pytest.mark.usefixtures("train")


def ruth():
    return ask("show train")["characters"][0]


def entries():
    return ask("log train")["entries"]


def test_a_check_prints_the_fields_of_a_roll():
    check = ask("do train check Ruth --mod +2 --mod -1 --faces 7 --label bluff")
    assert (check["faces"], check["total"], check["degree"], check["outcome"]) == ([7], 8, 2, "success")
    assert entries()[-1] == check


def test_negative_numbers_need_no_quoting():
    run("do train adjust Ruth --stress 5")
    run("do train adjust Ruth --stress -2")
    run("do train adjust Ruth --stress=-1")
    assert ruth()["stress"] == 2
    assert "-3" in run("do train note -3")


def test_shared_options_go_anywhere_on_the_line():
    words = [["train"], ["check"], ["Ruth"], ["--faces", "7"]]
    shared = ["--as", "Ruth", "--json", "--request-id", "once"]
    before = len(entries())
    printed = {run("do", *itertools.chain(*words[:at], shared, *words[at:])) for at in range(5)}
    assert len(printed) == 1
    assert [entry["by"] for entry in entries()[before:]] == ["Ruth"]


def test_the_database_can_be_named_before_or_after_the_command(tmp_path):
    db = tmp_path / "other.db"
    run("--db", db, "new", "other", "--game", "survival")
    run("do --db", db, "other", "add-character", "Mara")
    run("do other add-character Bo --db", db)
    assert [each["name"] for each in ask("show other --db", db)["characters"]] == ["Mara", "Bo"]
    assert ask("--db", tmp_path / "empty.db", "tables", "--db", db)["tables"] == [
        {"name": "other", "game": "survival"}
    ]
    assert ask("tables")["tables"] == [{"name": "train", "game": "chassis"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("do", "Name a table"),
        ("do trian check Ruth", "Did you mean train?"),
        ("do train chek Ruth", "Did you mean check?"),
        ("do train check Nobody", "Nobody"),
        ("do train check Ruth --lable x", "Did you mean --label?"),
        ("do train check Ruth --faces 13", "13"),
        ("do train check Ruth --label --covered", "--label needs a value"),
        ("do train check Ruth --label --json text", "--label needs a value"),
        ("do train check Ruth --as", "--as needs a value"),
        ("do train check Ruth --request-id ''", "--request-id needs a value"),
        ("do train adjust Ruth --stress 1 --stress 2", "given twice"),
        ("do train adjust Ruth --stress lots", "not a whole number"),
        ("do train add-character Old Tom", "Put quotes"),
        ("do train check Cole --as Ruth", "Cole Younger's player"),
        ("new train --game chassis", "already a table"),
        ("new other", "--game"),
        ("new other --game poker", "chassis, survival"),
        ("new other --game chassis --base 1D0", "0"),
        ("new other --game survival --base 1D12", "no option called “--base”"),
        ("recap train --session 0", "has had 1 game session."),
        ("log train --as Nobody", "Nobody"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, cause):
    before = run("export train"), run("tables")
    assert cause in refused(line)
    assert (run("export train"), run("tables")) == before


def test_a_new_table_takes_its_games_options_on_either_side_of_its_name():
    run("new --base 1D20 late --game chassis --average 4")
    run("do late add-character Ruth")
    assert ask("do late check Ruth --faces 20")["average"] == 4


def test_text_that_looks_like_an_option_can_still_be_given():
    run("do train note -- --json")
    assert entries()[-1]["text"] == "--json"
    assert ask("do train check Ruth --label=--covered")["label"] == "--covered"


def test_only_the_gm_is_told_that_a_rule_can_be_overridden():
    line = "do train fill Ruth " + " ".join(f"--ability {letter}" for letter in "abcde")
    assert "--override" in refused(line)
    assert "--override" not in refused(line, "--as", "Ruth")
    assert "overruled" in run(line, "--override")


def test_a_preview_gives_exact_odds_and_does_nothing():
    before = run("export train")
    # On a D12 with average 6, 7 to 11 succeed and 12 is a critical.
    assert ask("do train check Ruth --preview")["chances"]["success"] == "5/12"
    odds = run("do train check Ruth --preview")
    assert "Success    41.67%" in odds and "Hyperbole" not in odds
    assert "Éxito" in run("do train check Ruth --preview --language es")
    assert "Ruth is now called Rue" in run("do train rename Ruth Rue --preview")
    assert "already a character" in refused("do train rename Ruth 'Cole Younger' --preview")
    assert run("export train") == before


@pytest.mark.parametrize("game", ["chassis", "survival"])
def test_every_command_of_a_game_is_listed_and_explained(game):
    run(f"new fresh --game {game}")
    listed = [each["command"] for each in ask("do fresh")["commands"]]
    assert {"add-character", "undo"} <= set(listed)
    for word in listed:
        assert f"Usage: tablewright do fresh {word}" in run(f"do fresh {word} --help")


def test_a_player_is_not_listed_the_gms_commands():
    assert "unhide" in run("do train")
    assert "unhide" not in run("do train --as Ruth")


OPENINGS = {
    "chassis": "add-character Ruth\nadd-character 'Cole Younger'\nadjust Cole --emphasis 40 --stress 9\n"
    "check Ruth --faces 9 --covered\ncheck Cole --faces 4\n",
    "survival": "add-character Ruth\nadd-character 'Cole Younger'\nadd-foe Raider --rating 2\n"
    "attack Raider Cole\ntest Ruth Stealth --difficulty 2 --covered\n",
}


@pytest.mark.parametrize("game", OPENINGS)
@pytest.mark.parametrize("seat", ["", "--as Cole"])
def test_an_offered_line_can_be_typed_as_it_stands(game, seat):
    run(f"new scene --game {game}")
    run("play scene", stdin=OPENINGS[game])
    offers = {
        each["command"]: each["line"] for each in ask(f"offers scene {seat}")["offers"] if not each["asks"]
    }
    assert offers
    printed = run(f"offers scene {seat}").splitlines()
    for command, line in offers.items():
        assert line in printed
        assert ask(line.removeprefix("tablewright"))["command"] == command
        run("do scene undo")


def test_a_table_is_deleted_only_after_its_name_is_typed_again():
    for typed in ("", "y\n", b"\xff\n"):
        assert "Nothing was deleted" in refused("delete train", stdin=typed)
    assert attempt("delete train", stdin="Train\n").exit_code == 0
    run("new train --game survival")
    assert ask("delete train --yes") == {"deleted": "train"}
    assert ask("tables") == {"tables": []}


def test_a_name_that_is_another_characters_id_means_the_one_so_named():
    name = ruth()["id"]
    run("do train add-character", name)
    run(f"do train adjust {name} --stress 2")
    assert [each["stress"] for each in ask("show train")["characters"]] == [0, 0, 2]
    assert ask(f"do train check {name} --as {name}")["name"] == name
    assert f'name = "{name}"' in run("export-sheet train", name)


def test_an_empty_name_is_nobodys():
    run("do train add-character -")
    assert "no character" in refused("show train --as ''")
    assert ask("do train check - --as -")["name"] == "-"


def test_a_used_request_id_never_acts_again_whatever_it_is_sent_with():
    first = ask("do train adjust Ruth --stress 1 --request-id once")
    again = attempt("do train adjust Ruth --stress 5 --request-id once")
    assert again.stdout.strip() == first["text"] and "nothing more was done" in again.stderr
    assert "another command" in refused("do train check Ruth --request-id once")
    assert ruth()["stress"] == 1


def test_only_a_command_that_makes_a_table_makes_a_database_and_its_folder(tmp_path):
    db = tmp_path / "games" / "friday" / "tables.db"
    for line in ("show x", "log x", "export x", "do x undo", "play x", "delete x --yes"):
        assert f"no database at {db}" in refused(line, "--db", db)
    assert ask("tables --db", db) == {"tables": []}
    assert not (tmp_path / "games").exists()
    made = attempt("new x --game survival --db", db)
    assert (made.exit_code, made.stderr) == (0, "") and ask("show x --db", db)["game"] == "survival"


def test_an_amendment_lists_later_entries_apart_from_differences_and_says_how_to_go_ahead():
    run("do train fight --foe Rat=2 --foe Ogre=30")
    run("do train check Ruth --faces 5")
    run("do train check Cole --target Rat --faces 9")
    amend = "do train amend Ruth --mod +3"
    for told in (refused(amend), run(f"{amend} --preview")):
        lines = told.splitlines()
        later, stand = lines.index("That changes later play."), lines.index("As things would then stand:")
        assert "would be refused" in lines[later + 1]
        assert "Ruth: Hit points 11/12 → 12/12" in lines[stand + 1]
        assert lines[-1] == "To go ahead, add --override."
    assert "--override" not in run(f"{amend} --preview --override")
    assert "As things now stand:\n    • Ruth: Hit points" in run(f"{amend} --override")

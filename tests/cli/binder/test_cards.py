from tests.support.command_line import ask, attempt, refused, run

LEDGER = "---\nkind: thing\n---\nIt names [[Traitor|a clerk]].\n\n> [!secret]\n> It is forged.\n"


def test_a_card_is_written_revealed_changed_and_brought_back(train):
    run("binder train write Ledger - --folder Clues", stdin=LEDGER)
    assert run("binder train list").split() == ["Clues/Ledger", "thing,", "secret"]
    assert ask("binder train list --as Ruth") == {"cards": []}
    assert run("binder train reveal ledger --to Ruth --preview") == "Ledger\n\nIt names a clerk.\n"
    assert "no card called" in refused("binder train show Ledger --as Ruth")
    assert "revealed to Ruth" in attempt("binder train reveal ledger --to Ruth").stderr
    assert run("binder train show Ledger --as Ruth") == "Ledger\n\nIt names a clerk.\n"
    assert ask("binder train show Ledger")["card"]["text"] == LEDGER
    assert "not yours" in refused("binder train reveal Ledger --as Ruth")
    assert "already a card" in refused("binder train write Ledger - --folder Clues", stdin="Burnt.")
    run("binder train write Ledger - --version 1", stdin="Burnt.")
    assert "has been changed" in refused("binder train write Ledger - --version 1", stdin="Lost.")
    assert [each["text"] for each in ask("binder train versions Ledger")["versions"]] == ["Burnt.", LEDGER]
    assert "now secret" in run("binder train take-back Ledger")
    run("binder train delete Ledger")
    assert [each["title"] for each in ask("binder train list --deleted")["cards"]] == ["Ledger"]
    run("binder train bring-back Ledger")
    run("binder train bring-back Ledger --version 1")
    assert "forged" in run("binder train show Ledger")
    assert "1 card was moved" in run("binder train move-folder Clues Evidence")
    assert "“Evidence/Book”" in run("binder train move Ledger --rename Book")


def test_a_mistyped_character_reveals_to_nobody(train):
    run("binder train write Ledger -", stdin=LEDGER)
    assert "Did you mean Ruth?" in refused("binder train reveal Ledger --to Cole --to Rutth")
    assert "no character" in refused("binder train reveal Ledger --to ''")
    assert ask("binder train list --as Cole") == {"cards": []}


def test_a_note_about_the_party_is_not_taken_for_the_partys_page(train):
    run("binder train write 'The Party' -", stdin="Four friends.")
    assert "Four friends." in run("binder train show party")
    run("binder train write party -", stdin="Ask the cook.")
    assert "Ask the cook." in run("binder train show party")
    run("binder train move 'The Party' --rename Party")
    run("binder train reveal party")
    assert "Four friends." in run("binder train show party --as Ruth")


def test_a_cards_text_cannot_drive_the_terminal(train):
    run("binder train write Sign -", stdin="Clear\x1b[2J")
    assert "\x1b" not in run("binder train show Sign")

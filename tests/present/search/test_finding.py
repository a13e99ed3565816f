"""What a search finds, on both databases and from every front end."""

import pytest

from tablewright.kernel.audience import only
from tablewright.present.narration import narrate
from tablewright.present.search import index, log, search
from tablewright.present.translation import say
from tests.support.command_line import ask, attempt, run
from tests.support.databases import write
from tests.support.searching import marked, results, titles, told
from tests.support.site import site_fixture  # noqa: F401

pytestmark = pytest.mark.usefixtures("always_indexed")

# What a card says, what finds it, and what is then marked.
FORGIVEN = [
    ("Two SMUGGLERS wait", "smuggler", "SMUGGLERS"),
    ("She was running", "runs", "running"),
    ("Three knives", "knife", "knives"),
    ("La canción del río", "CANCIONES", "canción"),
    ("Los ladrones huyen", "ladrón", "ladrones"),
    ("El herrero corrió", "correr", "corrió"),
    ("Unas luces rojas", "luz", "luces"),
    ("Ask Mun\u0303oz", "munoz", "Muñoz"),
    ("The lighthouse", "the lighth", "lighthouse"),
    ("Die Straße", "STRASSE", "Straße"),
    ("Старый Контрабандист", "контрабанд", "Контрабандист"),
    ("港の密輸業者は眠る", "密輸業", "密輸業"),
    ("老龙在山上", "龙", "龙"),
    ("밀수업자가 온다", "밀수업자", "밀수업자"),
    ("किताब यहाँ", "किताब", "किताब"),
    ("Room 237", "237", "237"),
    ("Ask O'Hara", '"hara" AND (\'*:&|! \\ % _ ^-\x00\udc80', "Hara"),
]


def test_it_forgives_case_accents_endings_and_half_a_word_in_any_script(db, open_club):
    table = open_club(db).create("Words", "chassis")
    gm = table.seat_as()
    for letter, (text, _typed, _mark) in zip("BCDEFGHIJKLMNPQRT", FORGIVEN, strict=True):
        table.binder.add(gm, letter * 2, text)
    for language in ("en", "es"):
        for _text, typed, mark in FORGIVEN:
            assert [*map(marked, results(table, gm, typed, language, kinds=["card"]))] == [[mark]], typed
    # Only the last word may be unfinished, every word is needed, and none is an operator.
    for typed in ("lighth room", "smugglers OR knives", "tokens:room", "輸密", "", " *?' ", "%"):
        assert results(table, gm, typed, kinds=["card"]) == [], typed


def test_cards_that_are_named_come_first_and_a_snippet_shows_where_the_words_are(db, open_club, monkeypatch):
    table = open_club(db).create("Order", "survival")
    gm = table.seat_as()
    table.binder.add(gm, "Dock", "A ferry. " + "Gulls cry. " * 50 + "The **night** ferry. " + "Fog. " * 50)
    table.binder.add(gm, "The night ferry", "Sails at ten.")
    table.binder.add(gm, "Night ferry", '---\nkind: thing\ncrew: ["[[Ilse]]"]\n---\nRusty.', "Boats")
    # One with more tokens than PostgreSQL holds in a row is read at every search.
    monkeypatch.setattr(index, "_MOST_BYTES", 500)
    table.binder.add(gm, "Scroll", " ".join(map(str, range(100))))
    table.do(gm, "note", {"text": "Bribes\nThe ferry takes them at night.", "secret": True})
    assert titles(table, gm, "ferry night") == ["Night ferry", "The night ferry", "Dock", "Bribes"]
    dock = results(table, gm, "ferry night")[2]
    assert marked(dock) == ["night", "ferry"]
    assert dock["snippet"][0] == dock["snippet"][-1] == "…"
    assert [each["snippet"] for each in results(table, gm, "ilse")] == ["Rusty. · crew: Ilse"]
    assert titles(table, gm, "boats") == titles(table, gm, "kind") == []
    sheet = "sheet: {side: foes, archetype: Smuggler, hp: 8}\nmap: {zones: {Hold: {shape: '0,0 9,9'}}}"
    table.binder.add(gm, "Roe", f"---\n{sheet}\n---\nTall.")
    assert [each["snippet"] for each in results(table, gm, "smuggler")] == ["Tall. · Smuggler · Hold"]
    assert titles(table, gm, "77") == ["Scroll"]
    assert search(table, gm, "ferry night", limit=3).document()["more"] == ["card"]


def test_each_change_of_what_a_seat_may_see_counts_at_once(db, open_club):
    table = open_club(db).create("Changes", "chassis")
    gm, binder = table.seat_as(), table.binder
    ana, ben = (table.seating.admit(name, "player")[0] for name in ("Ana", "Ben"))
    table.do(ana, "add-character", {"name": "Ruth"})
    ruth = only(*table.view(ana).viewer.characters)
    card = binder.add(gm, "Clue", "A zeppelin.")

    def finders(typed="zeppelin", kind="card"):
        return [seat.name for seat in (gm, ana, ben) if titles(table, seat, typed, kind)]

    assert finders() == ["GM"]
    binder.reveal(gm, card.id, ruth)
    assert finders() == ["GM", "Ana"]
    table.do(gm, "assign", {"character": "Ruth", "seat": "Ben"})
    assert finders() == ["GM", "Ben"]
    binder.edit(gm, card.id, 1, text="A yacht. %% A zeppelin. %%")
    assert (finders(), finders("yacht")) == (["GM"], ["GM", "Ben"])
    binder.take_back(gm, card.id)
    assert finders("yacht") == ["GM"]
    binder.delete(gm, card.id)
    assert finders() == []
    binder.bring_back(gm, card.id)
    assert finders() == ["GM"]

    page = binder.add(ana, "Diary", "A xylophone.")
    assert finders("xylophone") == ["Ana"]
    binder.reveal(ana, page.id)
    assert finders("xylophone") == ["GM", "Ana", "Ben"]

    table.do(gm, "add-character", {"name": "Voss", "npc": True, "hidden": True, "archetype": "Smuggler"})
    assert finders("smuggler", "person") == finders("voss", "entry") == ["GM"]
    table.do(gm, "add-character", {"name": "Ilse", "npc": True})
    assert finders("ilse", "person") == ["GM", "Ana", "Ben"]
    table.do(gm, "hide", {"character": "Ilse"})
    assert finders("ilse", "person") == ["GM"]

    write(table, "A walrus.")
    assert finders("walrus", "entry") == ["GM", "Ana", "Ben"]
    table.do(gm, "undo", {})
    assert finders("walrus", "entry") == []


def test_it_finds_what_reading_the_whole_log_would_for_each_seat_and_language(db, open_club, monkeypatch):
    monkeypatch.setattr(log, "_STRETCH", 15)
    monkeypatch.setattr(log, "_AT_ONCE", 2)
    table = open_club(db).create("Log", "chassis")
    gm, (ana, _link) = table.seat_as(), table.seating.admit("Ana", "player")
    table.do(ana, "add-character", {"name": "Ruth"})
    for n in range(16):
        write(table, f"Ruth hears bell {n}.", seat=ana if n % 2 else gm, secret=n % 3 == 0)
        table.do(gm, "check", {"character": "Ruth", "faces": [9], "secret": n % 4 == 0})
        table.do(ana, "check", {"character": "Ruth", "faces": [9], "private": n % 5 == 0})
    table.do(gm, "amend", {"character": "Ruth", "mod": ["-6"]})
    for seat in (gm, ana):
        for language, typed in (("en", "Ruth"), ("en", "bell"), ("en", "Success"), ("es", "Éxito")):
            entries = [(each.ref, say(narrate(each), language).lower()) for each in table.log(seat)]
            expected = [ref for ref, text in reversed(entries) if typed.lower() in text]
            found = results(table, seat, typed, language, kinds=["entry"], limit=200)
            assert [each["id"] for each in found] == expected != []
    assert told(table, gm, "exito") == []
    _amendment, roll = results(table, gm, "Ruth", kinds=["entry"], limit=2)
    assert roll["title"] == "Ana · private · amended"


@pytest.mark.parametrize(
    ("game", "smuggler", "rule"),
    [("chassis", "--archetype", "emphasis"), ("survival", "--notes", "wounds")],
)
def test_the_command_line_finds_people_and_rules(game, smuggler, rule):
    run(f"new Port --game {game}")
    run(f"do Port add-character Voss --npc {smuggler} 'Old smuggler'")
    person = ask("search Port who was the smuggler")["results"][0]
    assert (person["kind"], person["title"], marked(person)) == ("person", "Voss", ["smuggler"])
    assert run("search Port smugglers").startswith("Characters\n  Voss\n")
    assert ask(f"search Port {rule} --kind rule")["results"][0]["link"].startswith(
        f"/rules/{game}#{rule[:-1]}"
    )
    run("play Port", stdin="add-character Ruth\nsend-off Voss\n")
    [gone] = ask("search Port smuggler --kind person")["results"]
    assert (gone["id"], marked(gone)) == (person["id"], ["smuggler"])
    assert ask("search Port voss --kind person --as Ruth")["results"] == []
    assert ask("search Port zeppelin") == {"results": [], "more": []}
    nothing = attempt("search Port zeppelin")
    assert (nothing.exit_code, nothing.stdout) == (0, "")


def test_the_api_links_to_an_entry_among_its_neighbours(site):
    table = site.club.create("Port", "survival")
    ana, _link = table.seating.admit("Ana", "player")
    for n in range(40):
        write(table, f"Bell {n} <b>rings</b>.", secret=n % 2 == 1)
    bot, page = site.bot(table, ana), site.at(table, ana)
    [result] = bot.get(f"{bot.root}/search", params={"q": "bell 10"}).json()["results"]
    assert result["link"] == f"?open=search/entry%3Fref%3D{result['id']}"
    around = page.read("/search/entry", ref=result["id"])
    assert [n for n in range(40) if f"Bell {n} " in around] == list(range(0, 28, 2))
    assert "&lt;b&gt;<mark>rings</mark>&lt;/b&gt;" in page.read("/search", q="ring")
    assert "There is no entry" in page.read("/search/entry", ref="gm-1")
    table.do(table.seat_as(), "add-character", {"name": "Voss", "npc": True, "notes": "Smuggler"})
    table.do(table.seat_as(), "send-off", {"characters": ["Voss"]})
    assert "Smuggler" in site.gm(table).read("/search/offstage", id="c1")
    assert "not offstage" in page.read("/search/offstage", id="c1")

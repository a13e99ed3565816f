from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tablewright.present.cards import card_document, readable
from tablewright.refusal import Impossible, NotAllowed, Refusal, Unreadable
from tablewright.table.binder import writing
from tablewright.table.binder.writing import EditedMeanwhile
from tablewright.table.stores.card_rows import VERSIONS_KEPT
from tests.support.databases import db, open_club, postgres  # noqa: F401
from tests.support.sitting import Sitting


class Table:
    """The GM, Ruth's and Cole's players, and a shared screen."""

    def __init__(self, store=None):
        self.sitting = Sitting("chassis", store=store)
        self.table, self.binder = self.sitting.table, self.sitting.table.binder
        self.gm = self.table.seat_as()
        self.ruth, self.cole = (self._player(name) for name in ("Ruth", "Cole"))
        self.screen, _token = self.table.seating.admit("Television", "screen")

    def _player(self, name):
        seat, _token = self.table.seating.admit(f"Player of {name}", "player")
        self.table.do(seat, "add-character", {"name": name})
        return seat

    def titles(self, seat, **how):
        return [card.title for card in self.binder.headings(seat, **how)]

    def reveal(self, title, *to):
        return self.binder.reveal(self.gm, title, self.binder.audience(self.gm, to))

    def link(self, seat, source, target):
        found = self.binder.open(seat, source).resolver.card(target)
        return found and found.id


@pytest.fixture
def at():
    return Table()


def test_a_card_is_secret_until_revealed_and_again_once_taken_back(at):
    at.binder.add(at.gm, "Ledger", "---\nkind: thing\n---\nA page is torn out. %%By the cook.%%", "Clues")
    assert at.titles(at.ruth) == at.titles(at.screen) == []
    at.reveal("ledger", "Ruth")
    assert (at.titles(at.ruth), at.titles(at.cole), at.titles(at.screen)) == (["Ledger"], [], [])
    hers = card_document(at.table, at.ruth, at.binder.open(at.ruth, "LÉDGER"))
    assert hers.keys() == {"id", "title", "whose", "author", "editable", "text", "backlinks"}
    assert hers["text"].strip() == "A page is torn out."
    at.reveal("Ledger")
    assert at.titles(at.cole) == at.titles(at.screen) == ["Ledger"]
    at.binder.take_back(at.gm, "Ledger", at.binder.audience(at.gm, ["Player of Cole"]))
    assert (at.titles(at.ruth), at.titles(at.cole), at.titles(at.screen)) == (["Ledger"], [], [])
    at.binder.take_back(at.gm, "Ledger")
    assert at.titles(at.ruth) == []


def test_a_secret_card_is_refused_like_one_that_is_not_there(at):
    def refusals():
        for act in (at.binder.open, at.binder.versions, at.binder.reveal, at.binder.delete):
            for typed in ("Traitor", "Traitr", "Plot/Traitor"):
                with pytest.raises(Refusal) as caught:
                    act(at.ruth, typed)
                yield str(caught.value)

    before = [*refusals()]
    at.binder.add(at.gm, "Traitor", "The cook.", "Plot")
    assert [*refusals()] == before
    assert at.binder.add(at.ruth, "Traitor", "A guess.", "Plot").text == "A guess."


def test_undo_never_touches_a_card(at):
    at.binder.add(at.gm, "Mill", "")
    at.reveal("Mill")
    at.sitting.do("undo")
    assert at.titles(at.ruth) == ["Mill"]


def test_a_journal_is_private_even_from_the_gm_until_it_is_shared(at):
    page = at.binder.add(at.ruth, "Diary", "I took it. %%From Cole.%%")
    assert at.titles(at.gm) == at.titles(at.cole) == []
    at.binder.reveal(at.ruth, "Diary")
    assert readable(at.binder.open(at.cole, "Diary")).strip() == "I took it."
    assert "From Cole." in readable(at.binder.open(at.gm, "Diary"))
    for other in (at.gm, at.cole, at.screen):
        with pytest.raises(NotAllowed):
            at.binder.edit(other, page.id, 1, text="No.")
        with pytest.raises(NotAllowed):
            at.binder.versions(other, page.id)
    at.binder.take_back(at.gm, "Diary")
    assert at.titles(at.cole) == []


def test_everybody_writes_on_the_partys_page_so_it_holds_no_secret(at):
    assert (at.binder.open(at.ruth, "party").version, at.titles(at.gm)) == (0, [])
    at.binder.edit(at.ruth, "party", 0, "Leads", "- The mill")
    with pytest.raises(EditedMeanwhile):
        at.binder.edit(at.cole, "party", 0, "Leads", "- The ford")
    at.binder.edit(at.cole, "party", 1, text="- The mill\r\n- The ford\n")
    for text in ("%%A trap%%", "> [!secret]\n> A trap", "---\nplot: a trap\n---\n"):
        with pytest.raises(Impossible, match="cannot hold a secret"):
            at.binder.edit(at.gm, "party", 2, text=text)
    assert at.binder.open(at.screen, "party").text is None


def test_of_two_edits_of_one_version_one_is_kept_and_the_other_is_told(db, open_club):  # noqa: F811
    at = Table(open_club(db).store)
    card = at.binder.add(at.gm, "Mill", "old")
    others = [open_club(db).named("Test") for _each in range(4)]

    def edit(number):
        try:
            return others[number].binder.edit(at.gm, card.id, 1, text=f"new {number}").text
        except EditedMeanwhile:
            return None

    with ThreadPoolExecutor() as threads:
        [saved] = filter(None, threads.map(edit, range(4)))
    assert [each.text for each in at.binder.versions(at.gm, "Mill")] == [saved, "old"]
    # Sent again because its reply was lost, it is no clash.
    assert at.binder.edit(at.gm, card.id, 1, text=saved).version == 2


def test_versions_and_deleted_cards_come_back(at):
    card = at.binder.add(at.gm, "Mill", "first")
    at.binder.edit(at.gm, card.id, 1, text="second")
    assert at.binder.bring_back(at.gm, "Mill", 1).text == "first"
    at.reveal("Mill")
    at.binder.delete(at.gm, "Mill")
    assert (at.titles(at.gm), at.titles(at.gm, deleted=True)) == ([], ["Mill"])
    assert at.titles(at.ruth) == at.titles(at.ruth, deleted=True) == []
    with pytest.raises(Impossible, match="no card"):
        at.binder.open(at.ruth, card.id)
    with pytest.raises(EditedMeanwhile, match="deleted"):
        at.binder.edit(at.gm, card.id, 3, text="late")
    at.binder.add(at.gm, "Mill", "another")
    back = at.binder.bring_back(at.gm, "Mill")
    assert (back.id, back.title, back.text) == (card.id, "Mill 2", "first")


def test_only_so_many_versions_and_cards_are_kept(at, monkeypatch):
    card = at.binder.add(at.gm, "Mill", "0")
    for number in range(1, VERSIONS_KEPT + 2):
        at.binder.edit(at.gm, card.id, number, text=str(number))
    assert at.binder.versions(at.gm, "Mill")[-1].text == "2"
    monkeypatch.setattr(writing, "MAX_CARDS", 2)
    with pytest.raises(Impossible, match="room for 2"), at.binder.changing(at.gm) as writer:
        writer.add("Ford", "")
        writer.add("Inn", "")
    assert at.titles(at.gm) == ["Mill"]


@pytest.mark.parametrize(
    ("title", "text"),
    [(" ", ""), ("a/b", ""), ("x" * 201, ""), ("a", "\0"), ("\ud800", ""), ("a", "x" * 200_001)],
)
def test_what_cannot_be_a_card_is_refused(at, title, text):
    with pytest.raises(Unreadable):
        at.binder.add(at.gm, title, text)


def test_a_title_can_repeat_in_another_folder_and_a_link_takes_the_nearest(at):
    town, cave, top = (at.binder.add(at.gm, "Index", "", folder) for folder in ("Town", "Wilds/Cave", ""))
    at.binder.add(at.gm, "Bats", "[[Index]]", "Wilds/Cave")
    with pytest.raises(Impossible, match="already a card"):
        at.binder.add(at.gm, "index", "other", "town")
    with pytest.raises(Impossible, match="/Index, Town/Index, Wilds/Cave/Index"):
        at.binder.open(at.gm, "Index")
    assert [at.binder.open(at.gm, each).id for each in ("town/index.md", "/Index")] == [town.id, top.id]
    links = [
        at.link(at.gm, "Bats", each) for each in ("Index", "../../Town/Index.md", "Cave/Index", "Sea/Index")
    ]
    assert links == [cave.id, town.id, cave.id, None]
    assert [[c.title for c in at.binder.backlinks(at.gm, each.id)] for each in (cave, town)] == [["Bats"], []]


def test_backlinks_come_only_from_what_the_reader_may_read(at):
    at.binder.add(at.gm, "Cook", "")
    for title, text in {"Inn": "[[Cook]]", "Murder": "%%[[Cook]]%%", "Plot": "[[Cook]]"}.items():
        at.binder.add(at.gm, title, text)
    for title in ("Cook", "Inn", "Murder"):
        at.reveal(title)
    assert [card.title for card in at.binder.backlinks(at.gm, "Cook")] == ["Inn", "Murder", "Plot"]
    assert [card.title for card in at.binder.backlinks(at.ruth, "Cook")] == ["Inn"]


def test_a_player_cannot_test_a_guess_at_a_target_a_folder_or_an_old_title(at):
    at.binder.add(at.gm, "Inn", "[[Assassin|The cook]] smiles.")
    vex = at.binder.add(at.gm, "Traitor Vex", "---\nkind: person\n---\nA clerk.", "Villains")
    at.binder.edit(at.gm, vex.id, 1, title="Vex")
    at.reveal("Inn")
    at.reveal("Vex")
    at.binder.add(at.ruth, "Assassin", "")
    assert at.link(at.ruth, "Inn", "Assassin") is None
    assert at.binder.backlinks(at.ruth, "Assassin") == []
    guesses = ("Villains/Vex", "Friends/Vex", "Traitor Vex")
    assert [at.link(at.ruth, "Assassin", each) for each in guesses] == [vex.id, vex.id, None]
    for guess in ("Villains/Vex", "Traitor Vex"):
        with pytest.raises(Impossible, match="no card"):
            at.binder.open(at.ruth, guess)


def test_links_follow_a_renamed_card(at):
    mill = at.binder.add(at.gm, "Mill", "Old.")
    at.binder.add(at.gm, "Road", "To the [[Mill]].")
    at.binder.edit(at.gm, mill.id, 1, title="Burnt ruin")
    assert at.link(at.gm, "Road", "Mill") == at.binder.open(at.gm, "Mill").id == mill.id
    assert [card.title for card in at.binder.backlinks(at.gm, "ruin")] == ["Road"]


def test_links_follow_a_card_whose_folder_moves_or_whose_old_text_comes_back(at):
    mill = at.binder.add(at.gm, "Mill", "Old.", "Act 1/Places")
    other = at.binder.add(at.gm, "Mill", "Another.", "Act 10")
    at.binder.add(at.gm, "Road", "To the [[Places/Mill]], not [[Act 10/Mill]].")
    assert [card.folder for card in at.binder.move_folder(at.gm, "act 1", "Done")] == ["Done/Places"]
    at.binder.move(at.gm, mill.id, "Ruins", "Ashes")
    at.binder.bring_back(at.gm, mill.id, 1)
    assert [at.link(at.gm, "Road", each) for each in ("Places/Mill", "Act 10/Mill")] == [mill.id, other.id]
    assert at.link(at.gm, "Road", "Town/Mill") is None


def test_a_folder_moves_whole_or_not_at_all_and_only_for_its_owner(at):
    for folder, title in (("Old", "Barn"), ("Old", "Mill"), ("New", "Mill")):
        at.binder.reveal(at.gm, at.binder.add(at.gm, title, folder, folder).id)
    with pytest.raises(Impossible, match="already a card called “New/Mill”"):
        at.binder.move_folder(at.gm, "Old", "New")
    with pytest.raises(Impossible, match="no folder"):
        at.binder.move_folder(at.ruth, "Old", "Mine")
    assert at.binder.open(at.gm, "Barn").folder == "Old"


def test_a_pinned_note_is_a_card_that_outlives_its_pin_once_it_is_edited(at):
    for text in ("The cook is lying. Ask about the knife, and then about the cellar door.", "Rain", "Rain"):
        at.table.do(at.gm, "note", {"text": text, "secret": True})
    assert at.titles(at.gm) == ["Rain", "Rain 2", "The cook is lying. Ask about the knife, and then"]
    assert at.titles(at.ruth) == []
    cook = at.binder.open(at.gm, "cook")
    at.binder.edit(at.gm, cook.id, cook.version, "Cook", "He lies.")
    at.binder.delete(at.gm, "Rain 2")
    assert at.titles(at.gm) == ["Cook", "Rain"]
    at.sitting.do("unpin gm-n1")
    assert [each.text for each in at.binder.versions(at.gm, "Cook")] == ["He lies.", cook.text]


def test_a_seats_mark_moves_only_with_what_it_can_see(at):
    def moved(change):
        seats = {"gm": at.gm, "ruth": at.ruth, "screen": at.screen}
        before = {name: at.binder.mark(seat) for name, seat in seats.items()}
        change()
        return {name for name, seat in seats.items() if at.binder.mark(seat) != before[name]}

    assert moved(lambda: at.binder.add(at.gm, "Mill", "Dark. %%Rats.%%")) == {"gm"}
    assert moved(lambda: at.reveal("Mill", "Ruth")) == {"gm", "ruth"}
    assert moved(lambda: at.reveal("Mill", "Cole")) == {"gm"}
    assert moved(lambda: at.binder.edit(at.gm, "Mill", 1, text="Dark. %%Bats.%%", folder="Act 1")) == {"gm"}
    assert moved(lambda: at.binder.edit(at.gm, "Mill", 2, text="Damp. %%Bats.%%")) == {"gm", "ruth"}
    assert moved(lambda: at.binder.add(at.ruth, "Diary", "")) == {"ruth"}
    edits = {"[[Crypt|Damp.]]": set(), "[[Mill|Damp.]]": {"ruth"}, "[[Mill|Damp.]] ![[a.png]]": {"ruth"}}
    for version, (text, others) in enumerate(edits.items(), 3):
        assert moved(partial(at.binder.edit, at.gm, "Mill", version, text=text)) == {"gm", *others}

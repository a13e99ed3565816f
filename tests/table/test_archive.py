import hashlib
import json
from io import BytesIO

import pytest

from tablewright.present.narration import entry_document
from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.club import Club
from tablewright.table.seat import digest
from tests.support.saving import SAVINGS, WORD_PROCESSED
from tests.support.sitting import MemoryStore, Sitting

EVENINGS = {
    "chassis": ["add-character Zoë", "adjust Zoë --stress 2", "check Zoë --faces 3 --covered"],
    "survival": ["add-character Zoë --skill Persuade=5", "test Zoë Persuade --difficulty 5 --faces 14"],
}


def played(game):
    sitting = Sitting(game)
    for line in [*EVENINGS[game], "note '“Ambush” 骰' --secret", "rename Zoë Zoe", "undo", "note '}\"{{'"]:
        sitting.do(line)
    return sitting


def archive_of(table):
    return "".join(export_archive(table, table.seat_as()))


@pytest.fixture(scope="module")
def archive():
    return archive_of(played("chassis").table)


def refusal_of(text, **options):
    club = Club(MemoryStore())
    with pytest.raises(Refusal) as caught:
        import_archive(club, BytesIO(text.encode()), **options)
    assert club.store.campaigns() == []
    return str(caught.value)


def resealed(items):
    """The checksum as the manual gives it."""
    check, lines = "", []
    for item in items:
        content = {key: value for key, value in item.items() if key != "check"}
        compact = json.dumps(content, separators=(",", ":"), sort_keys=True)
        check = hashlib.sha256((check + compact).encode()).hexdigest()[:16]
        lines.append(json.dumps(content | {"check": check}))
    return "\n".join(lines)


@pytest.mark.parametrize("game", EVENINGS)
def test_an_imported_table_is_equal_and_can_be_undone_to_its_start(game):
    sitting = played(game)
    seat, token = sitting.table.seating.admit("Player 1", "player")
    sitting.table.do(seat, "claim", {"character": "Zoë"})
    text = archive_of(sitting.table)
    assert text.isascii() and token not in text and digest(token) not in text
    copy = import_archive(sitting.club, BytesIO(text.encode()), "Copy")
    assert copy.seating.all() == sitting.table.seating.all()
    for who in (None, "Zoë"):
        assert [entry_document(entry) for entry in copy.log(copy.seat_as(who))] == sitting.log(who)
    while sitting.table.undoable(copy.seat_as()):
        assert copy.history.head().state == sitting.state
        assert entry_document(copy.do(copy.seat_as(), "undo", {}).entry) == sitting.do("undo")
    assert copy.undoable(copy.seat_as()) is None


def test_only_a_gm_can_export():
    table = played("chassis").table
    for role in ("player", "screen"):
        with pytest.raises(NotAllowed):
            export_archive(table, table.seating.admit(role, role)[0])


def test_an_export_is_of_one_moment_while_play_goes_on():
    sitting = played("chassis")
    before, lines = archive_of(sitting.table), export_archive(sitting.table, sitting.table.seat_as())
    sitting.do("undo")
    assert "".join(lines) == before


@pytest.mark.parametrize("saving", SAVINGS | WORD_PROCESSED)
def test_an_archive_imports_however_it_was_saved(archive, saving):
    assert (
        archive_of(import_archive(Club(MemoryStore()), BytesIO((SAVINGS | WORD_PROCESSED)[saving](archive))))
        == archive
    )


def shouted(value, depth):
    if isinstance(value, dict) and depth:
        return {key.upper(): shouted(item, depth - 1) for key, item in value.items()}
    return [shouted(item, depth) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("game", "depth"), [("survival", 1), ("survival", 2), ("survival", 3), ("chassis", 9)]
)
def test_keys_may_change_case(game, depth):
    archive = archive_of(played(game).table)
    text = "\n".join(json.dumps(shouted(json.loads(line), depth)) for line in archive.splitlines())
    assert archive_of(import_archive(Club(MemoryStore()), BytesIO(text.encode()))) == archive


@pytest.mark.parametrize(
    "written",
    [
        lambda items: "\n".join(json.dumps(item, indent=2, ensure_ascii=False) for item in items),
        lambda items: json.dumps(items, indent="\t"),
        json.dumps,
    ],
    ids=["jq", "jq --slurp", "jq --slurp --compact-output"],
)
def test_a_tool_may_indent_the_lines_or_make_a_list_of_them(archive, written):
    text = written([json.loads(line) for line in archive.splitlines()])
    assert archive_of(import_archive(Club(MemoryStore()), BytesIO(text.encode()))) == archive
    assert refusal_of(text[: len(text) // 2]).startswith("Line ")


def test_a_tool_may_sort_every_key(archive):
    text = "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in archive.splitlines())
    copy = import_archive(Club(MemoryStore()), BytesIO(text.encode()))
    assert copy.history.head().state == played("chassis").state


def test_an_archive_cut_anywhere_is_refused(archive):
    ends = [place + 1 for place, letter in enumerate(archive[:-1]) if letter == "\n"]
    for end in ends:
        assert "cut short" in refusal_of(archive[:end])
        assert "cut short" in refusal_of(archive[: end + 40])
    assert "empty" in refusal_of("")


def test_an_edit_is_refused_at_its_line(archive):
    lines = archive.splitlines()
    assert refusal_of(archive.replace('"stress":2', '"stress":0')).startswith("Line 4: The checksum")
    assert refusal_of("\n".join(lines[:3] + lines[4:])).startswith("Line 4: The checksum")
    assert refusal_of(archive + archive).startswith(f"Line {len(lines) + 1}:")


@pytest.mark.parametrize("edit", ['"stress":0,"stress":2', '"Stress":0,"stress":2'])
def test_a_key_given_twice_is_refused_though_its_last_value_is_the_true_one(archive, edit):
    assert refusal_of(archive.replace('"stress":2', edit)).startswith("Line 4: ")


def test_an_archive_longer_than_one_read_imports_as_lines_or_as_a_list():
    sitting = played("survival")
    for number in range(12):
        sitting.do(f"note {'é' * (20_000 - number)}")
    archive = archive_of(sitting.table)
    listed = json.dumps([json.loads(line) for line in archive.splitlines()], ensure_ascii=False)
    for text in (archive, listed):
        assert archive_of(import_archive(Club(MemoryStore()), BytesIO(text.encode()))) == archive
    assert refusal_of(archive[:-30_000]).startswith(f"Line {len(archive.splitlines())}: This is not a whole")


def test_a_newer_a_foreign_or_an_oversized_file_is_refused(archive):
    assert "newer Tablewright" in refusal_of(archive.replace('"format":2', '"format":3'))
    for text in ('format = 1\nname = "Ruth"', "[1]", "[" * 100_000):
        assert "not how a Tablewright archive opens" in refusal_of(text)
    assert "limit" in refusal_of(archive, limit=1000)


@pytest.mark.parametrize(
    ("line", "values", "cause"),
    [
        (1, {"seats": []}, "GM's is missing"),
        (1, {"game": "poker"}, "no game called"),
        (1, {"entries": 2}, "Line 4: The archive should have ended"),
        (2, {"command": "note"}, "Line 2: This entry is out of order"),
        (3, {"number": 9}, "Line 3: This entry is out of order"),
        (3, {"ref": "1"}, "Line 3: This entry is out of order"),
        (3, {"changes": []}, "Line 4: This entry changes something"),
        (3, {"retracts": 1}, "cannot be undone"),
        (3, {"colour": "red"}, "“colour” cannot be read"),
        (3, {"by": "\ud800"}, "Line 3"),
        (3, {"events": [{"key": "noted.9", "audience": {}, "data": {}}]}, "does not know “noted.9”"),
        (3, {"events": [{"key": "noted.1", "audience": {}, "data": {}}]}, "“text” cannot be read"),
    ],
)
def test_a_log_that_does_not_replay_is_refused_even_with_good_checksums(archive, line, values, cause):
    items = [json.loads(each) for each in archive.splitlines()]
    items[line - 1] |= values
    assert cause in refusal_of(resealed(items))

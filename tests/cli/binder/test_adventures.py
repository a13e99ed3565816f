import io
import stat
import unicodedata
import zipfile

import pytest

from tablewright.cli.binder import adventures
from tablewright.table.adventures import files
from tests.support.command_line import ask, attempt, refused, run
from tests.support.images import plain

NOTES = {
    "People/Íñigo.md": (
        "\ufeff---\r\nkind: person\r\nowes:  3\r\n---\r\n![[face.png|20]] At [[inn]]. %%HUSH%%\r\n"
    ).encode(),
    "People/face.png": plain("red"),
    "Town/Inn.md": b"Warm. ![](face.png)",
    "Town/face.png": plain("blue"),
    "Town/Old/Inn.md": b"Cold.",
    "Empty.md": b"",
}
CLUTTER = {".obsidian/app.json": b"{}", ".trash/Gone.md": b"x", "Town/.DS_Store": b"x", "song.mp3": b"x"}


class _Unflagged(zipfile.ZipInfo):
    """Its name is bytes in an encoding that the zip does not state."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("latin-1"), self.flag_bits


def zipped(path, contents, name=str):
    with zipfile.ZipFile(path, "w") as archive:
        for each, data in contents.items():
            archive.writestr(name(each), data, zipfile.ZIP_DEFLATED)
    return path


def as_folder(path, contents):
    for name, data in contents.items():
        (file := path / unicodedata.normalize("NFD", name)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    return path


def as_macos_zip(path, contents):
    forks = {f"__MACOSX/Vault/._{name}": b"\0\5" for name in contents}
    inside = {f"Vault/{name}": data for name, data in contents.items()} | forks | {"Vault/Town/": b""}
    spelt = lambda name: _Unflagged(unicodedata.normalize("NFD", name).encode().decode("latin-1"))  # noqa: E731
    return zipped(path.with_suffix(".zip"), inside, spelt)


def as_windows_zip(path, contents):
    spelt = lambda name: _Unflagged(name.replace("/", "\\").encode("cp850").decode("latin-1"))  # noqa: E731
    return zipped(path.with_suffix(".ZIP"), contents | {"Town/Thumbs.db": b"x"}, spelt)


def exported(path, table="train", *more):
    run(f"binder {table} export --output", path, *more)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cards(table="train"):
    return {f"{card['folder']}/{card['title']}" for card in ask(f"binder {table} list")["cards"]}


@pytest.mark.parametrize("saved", [as_folder, as_macos_zip, as_windows_zip])
def test_a_vault_goes_in_secret_and_comes_out_as_it_was(train, tmp_path, saved):
    vault = saved(tmp_path / "Vault", NOTES | CLUTTER)
    assert [each["file"] for each in ask("binder train add", vault)["skipped"]] == ["song.mp3"]
    assert ask("binder train list --as Ruth") == {"cards": []}
    assert run("binder train add", vault).endswith("6 files were in the binder already.\n")
    assert exported(tmp_path / "out.zip") == NOTES


def test_an_adventure_holds_no_play_and_is_secret_at_the_next_table(train, tmp_path):
    run("binder train add", as_folder(tmp_path / "Vault", NOTES))
    before = exported(tmp_path / "before.zip")
    run("binder train reveal inigo")
    run("binder train write Diary - --as Ruth", stdin="Mine. %%All mine.%%")
    run("binder train write party - --as Cole", stdin="Ask at the inn.")
    run("binder train write Burnt -", stdin="x")
    run("binder train delete Burnt")
    run("binder train roll oracle")
    assert exported(tmp_path / "after.zip") == before
    assert exported(tmp_path / "hers.zip", "train", "--as", "Ruth") == {
        "Diary.md": b"Mine. %%All mine.%%",
        "Leads.md": b"Ask at the inn.\n",
        "Íñigo.md": b"![](pictures/1.png) At inn.\n",
        "pictures/1.png": NOTES["People/face.png"],
    }
    run("new town --game survival")
    run("binder town add", tmp_path / "after.zip")
    assert [card["revealed"] for card in ask("binder town list")["cards"]] == [False] * 4


def test_titles_that_no_disk_takes_are_respelt_with_their_links_and_come_back(train, tmp_path):
    texts = {"Who: me?": "See [[CON|him]].", "CON": "See [[Who: me?#Why]]."}
    for title, text in texts.items():
        run("binder train write", title, "-", stdin=text)
    assert exported(tmp_path / "out.zip") == {
        "Who： me？.md": b"See [[CON_|him]].",
        "CON_.md": "See [[Who： me？#Why]].".encode(),
    }
    run("new town --game survival")
    run("binder town add", tmp_path / "out.zip")
    assert {title: ask("binder town show", title)["card"]["text"] for title in texts} == texts


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("mine", {"Inn.md": b"Mine.", "a.png": plain("red")}),
        ("theirs", {"Inn.md": b"Theirs.", "a.png": plain("blue"), "a 2.png": plain("red")}),
        (
            "both",
            {"Inn.md": b"Mine.", "Inn 2.md": b"Theirs.", "a.png": plain("red"), "a 2.png": plain("blue")},
        ),
    ],
)
def test_a_clash_changes_nothing_until_it_is_answered(train, tmp_path, answer, expected):
    run("binder train add", zipped(tmp_path / "mine.zip", {"Inn.md": "Mine.", "a.png": plain("red")}))
    theirs = zipped(tmp_path / "theirs.zip", {"Inn.md": "Theirs.", "a.png": plain("blue"), "Mill.md": "New."})
    assert "Inn.md, a.png. Add --on-clash" in refused("binder train add", theirs)
    assert cards() == {"/Inn"}
    for _again in range(2):
        run(f"binder train add --on-clash {answer}", theirs)
    assert exported(tmp_path / "out.zip") == expected | {"Mill.md": b"New."}


def test_a_terminal_is_asked_about_each_clash(train, tmp_path, monkeypatch):
    monkeypatch.setattr(adventures, "on_terminal", lambda stream: True)
    run("binder train add", zipped(tmp_path / "mine.zip", {"A.md": "Mine.", "B.md": "Mine."}))
    theirs = zipped(tmp_path / "theirs.zip", {"A.md": "Theirs.", "B.md": "Theirs."})
    assert "+Theirs." in attempt("binder train add", theirs, stdin="1\n2\n").stderr
    assert exported(tmp_path / "out.zip") == {"A.md": b"Mine.", "B.md": b"Theirs."}


def test_a_file_by_itself_finds_its_card_in_any_folder(train, tmp_path):
    vault = as_folder(tmp_path / "Vault", NOTES)
    run("binder train add", vault)
    (vault / "Íñigo.md").write_text("Changed.")
    assert "already" in run("binder train add", vault / "Town/Old/Inn.md")
    assert "People/Íñigo.md" in refused("binder train add", vault / "Íñigo.md")


def test_utf_16_is_read_and_another_encoding_is_named(train, tmp_path):
    contents = {"Año.md": "Señor".encode("utf-16"), "Old.md": "Señor".encode("cp1252"), "a.png": b"x"}
    vault = as_folder(
        tmp_path / "Vault", contents | {"Sky.csv": "d2;Sky\r\n1;Sol\r\n2;Niebla".encode("utf-16")}
    )
    why = refused("binder train add", vault)
    assert all(words in why for words in ("2 files cannot be read", "Old.md: Line 1", "UTF-8", "a.png"))
    assert cards() == set()
    run("binder train add --skip-unreadable", vault)
    assert ask("binder train show ano")["card"]["text"] == "Señor"
    assert ask("binder train roll sky --faces 2")["result"] == "Niebla"


def link_entry(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = stat.S_IFLNK << 16 if name == "link.md" else 0
    return entry


@pytest.mark.parametrize(
    ("more", "why"),
    [
        *(
            ({name: "x"}, "leads out")
            for name in ("../a.md", "a/../../b.md", "/a.md", "..\\a.md", "C:\\a.md")
        ),
        ({"link.md": "Fine.md"}, "symbolic link"),
        ({f"{n}.md": "" for n in range(5)}, "limit of 5 files"),
        ({"song.mp3": bytes(2_000_000)}, "The files come to more"),
        ({"a.md": "a" * 60_000, "b.md": "b" * 60_000}, "The files come to more"),
        ({"a.md": "\n" * 10_001}, "Divide this one"),
    ],
)
def test_a_zip_past_a_limit_or_with_a_path_that_leaves_it_changes_nothing(
    train, tmp_path, monkeypatch, more, why
):
    for limit, most in (("MOST_FILES", 5), ("MOST_BYTES", 1_000_000), ("MOST_TEXT", 100_000)):
        monkeypatch.setattr(files, limit, most)
    assert why in refused("binder train add", zipped(tmp_path / "a.zip", {"Fine.md": "x"} | more, link_entry))
    assert cards() == set()


def test_a_damaged_zip_is_refused_or_read_whole(train, tmp_path):
    whole = zipped(io.BytesIO(), {"Inn.md": "A warm room. " * 9}).getvalue()
    for at in range(0, len(whole), 5):
        (path := tmp_path / "a.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        assert attempt("binder train add", path).exit_code in (0, 2)
    assert {ask("binder train show", card)["card"]["text"] for card in cards()} == {"A warm room. " * 9}

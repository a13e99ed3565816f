import gzip
from io import BytesIO

import pytest

from tablewright.refusal import Unreadable
from tablewright.table.decoding import read_text
from tests.support.saving import OTHER_ENCODINGS


def text_of(data):
    return read_text(BytesIO(data), 10**6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_letters_and_line_endings_survive_the_joins_between_chunks(encoding):
    assert text_of(("ñ€\r\n" * 70_000).encode(encoding)) == "ñ€\n" * 70_000


@pytest.mark.parametrize("encoding", OTHER_ENCODINGS)
def test_no_other_encoding_is_guessed(encoding):
    with pytest.raises(Unreadable, match=r"Line 1: .* save it as UTF-8"):
        text_of("note Zoë\nnote two\n".encode(encoding))


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("ok\r\né\r".encode() + "Łucja".encode("cp1250"), 3),
        (b"ok\r\n" * 70_000 + "Łucja".encode("cp1250"), 70_001),
        ("only ASCII\nhere".encode("utf-16-le"), 1),
        ("one\ntwo".encode("utf-16")[:-1], 2),
        ("one\né".encode()[:-1], 2),
        (b"one\n" + "two\n".encode("utf-16"), 2),
        (gzip.compress(b"text", mtime=0), 1),
    ],
    ids=["mixed", "late", "unmarked", "half of UTF-16", "half of UTF-8", "appended to", "compressed"],
)
def test_a_refusal_names_the_first_line_that_is_not_text(data, line):
    with pytest.raises(Unreadable, match=f"Line {line}: .* save it as UTF-8"):
        text_of(data)

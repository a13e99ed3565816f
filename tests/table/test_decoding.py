import gzip
from io import BytesIO

import pytest

from tablewright.refusal import Unreadable
from tablewright.table.decoding import read_lines


def lines(data, limit=10**6):
    return [line for _number, line in read_lines(BytesIO(data), limit)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_letters_and_line_endings_survive_the_joins_between_chunks(encoding):
    assert lines(("ñ€\r\n" * 70_000).encode(encoding)) == ["ñ€"] * 70_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("ok\né\n".encode() + "é".encode("cp1252"), "Line 3: this is not UTF-8, though line 2"),
        (b"ok\n\x81", "Line 2: This is not plain text"),
        (gzip.compress(b"text", mtime=0), "Line 1: This is not plain text"),
        ("text".encode("utf-16")[:-1], "UTF-16, but is cut short"),
        (b"x" * (10**6 + 1), "limit of 1 MB"),
    ],
    ids=["mixed", "unassigned byte", "compressed", "half a letter", "too large"],
)
def test_a_file_that_cannot_be_read_for_sure_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        lines(data)

"""Taking the metadata out of a compressed file. Pillow would compress it again, and lose quality."""

import re
import struct

_JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
# Within a scan, 0xFF is followed only by 0 or by a restart marker.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_END, _SCAN = 0xD9, 0xDA
# Frames, coding tables, scans, quantization tables and restart intervals.
_NEEDED = {*range(0xC0, 0xD0), _SCAN, 0xDB, 0xDD}


def bare_jpeg(data: bytes) -> bytes | None:
    """The first image's own segments. None if the file has no proper end."""
    kept, marker = [_JFIF], _MARKER.search(data, 2)
    while marker:
        start, kind = marker.start(), marker[0][1]
        if kind == _END:
            return b"".join([*kept, marker[0]])
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        marker = _MARKER.search(data, end)
        if marker and kind in _NEEDED:
            kept.append(data[start : marker.start() if kind == _SCAN else end])
    return None


def bare_webp(data: bytes) -> bytes | None:
    """The one chunk that holds an opaque, still image. None for an animation."""
    start = 12
    while start + 8 <= len(data):
        kind, length = struct.unpack_from("<4sI", data, start)
        if kind in (b"VP8 ", b"VP8L"):
            body = b"WEBP" + data[start : start + 8 + length] + bytes(length % 2)
            return b"RIFF" + struct.pack("<I", len(body)) + body
        start += 8 + length + length % 2
    return None


def is_lossy(bare: bytes) -> bool:
    """Of what `bare_webp` gave."""
    return bare[12:16] == b"VP8 "

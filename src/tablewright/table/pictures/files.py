"""What a picture's files are, and how large they may be. Nothing here needs Pillow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablewright.phrase import _
from tablewright.refusal import Impossible

Size = Literal["portrait", "phone", "screen", "full"]
# Polygons, whose corners are fractions of the width and the height.
Outlines = tuple[tuple[tuple[float, float], ...], ...]
# The longest side of each smaller copy, largest first.
SIDES: Mapping[Size, int] = {"screen": 2048, "phone": 1080, "portrait": 384}
# A file with one of these endings is worth trying. Its content decides.
ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif")

MEGABYTE = 1_000_000
MOST_BYTES = 25 * MEGABYTE
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 16_000


@dataclass(frozen=True, slots=True)
class Allowance:
    pictures: int
    bytes: int


# Each owner has an allowance apart, so that a refusal tells nothing of what others have stored.
GM_ALLOWANCE = Allowance(5_000, 1_000 * MEGABYTE)
PLAYER_ALLOWANCE = Allowance(200, 50 * MEGABYTE)


@dataclass(frozen=True, slots=True)
class NewPicture:
    """Decoded and tidied, and not yet stored."""

    name: str
    width: int
    height: int
    digest: str
    files: Mapping[str, bytes]


def media_type(data: bytes) -> str:
    """Of a file that the table wrote."""
    return {b"\x89P": "image/png", b"\xff\xd8": "image/jpeg"}.get(data[:2], "image/webp")


def too_heavy(name: str) -> Impossible:
    return Impossible(
        _(
            "“{name}” is too large: a picture may take up to {most} MB. Scale it down, or save it as JPEG.",
            name=name,
            most=MOST_BYTES // MEGABYTE,
        )
    )


def too_heavy_once_tidied(name: str) -> Impossible:
    return Impossible(
        _(
            "“{name}” would take more than {most} MB once it is saved again without its camera data."
            " Scale it down.",
            name=name,
            most=MOST_BYTES // MEGABYTE,
        )
    )

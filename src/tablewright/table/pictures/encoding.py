"""Making the files that are stored, and the copies with parts cut out."""

import hashlib
import threading
from io import BytesIO

from PIL import Image, ImageDraw

from tablewright.table.pictures.decoding import Decoded, decode
from tablewright.table.pictures.files import MOST_BYTES, SIDES, NewPicture, Outlines, Size, too_heavy
from tablewright.table.pictures.stripping import bare_jpeg, bare_webp

# The largest picture takes several hundred megabytes while it is worked on.
_AT_ONCE = threading.Semaphore(2)
_FOG = "#23262b"


def prepared(name: str, data: bytes) -> NewPicture:
    if len(data) > MOST_BYTES:
        raise too_heavy(name)
    with _AT_ONCE:
        decoded = decode(name, data)
        files: dict[str, bytes] = {"full": _full(decoded, data)}
        # Or it could be exported, and never added again.
        if len(files["full"]) > MOST_BYTES:
            raise too_heavy(name)
        smaller = decoded.pixels
        for size, side in SIDES.items():
            smaller = _within(smaller, side)
            files[size] = _for_screens(smaller)
    return NewPicture(name, *decoded.pixels.size, hashlib.sha256(files["full"]).hexdigest(), files)


def _full(decoded: Decoded, data: bytes) -> bytes:
    """Given its own result, this gives the same bytes again, so exporting and importing loses nothing."""
    pixels = decoded.pixels
    if decoded.format == "JPEG":
        return (decoded.as_sent and bare_jpeg(data)) or _saved(pixels, "JPEG", quality=92)
    if decoded.format == "WEBP":
        return (decoded.as_sent and bare_webp(data)) or _saved(
            pixels, "WEBP", lossless=True, exact=True, method=1
        )
    return _saved(pixels, "PNG")


def cut(full: bytes, outlines: Outlines, size: Size) -> bytes:
    """The outlines are filled first, since scaling and compressing spread a pixel into its neighbours."""
    with _AT_ONCE:
        pixels = Image.open(BytesIO(full), formats=["PNG", "JPEG", "WEBP"]).convert("RGBA")
        draw = ImageDraw.Draw(pixels)
        for outline in outlines:
            corners = [(x * pixels.width, y * pixels.height) for x, y in outline]
            draw.polygon(corners, fill=_FOG)
            # The line takes in the pixels that an edge only crosses.
            draw.line([*corners, *corners[:2]], fill=_FOG, width=3, joint="curve")
        return _for_screens(_within(pixels, SIDES.get(size, max(pixels.size))))


def _within(pixels: Image.Image, side: int) -> Image.Image:
    if (scale := side / max(pixels.size)) >= 1:
        return pixels
    size = max(1, round(pixels.width * scale)), max(1, round(pixels.height * scale))
    return pixels.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _for_screens(pixels: Image.Image) -> bytes:
    return _saved(pixels, "WEBP", quality=82, method=2)


def _saved(pixels: Image.Image, format: str, **options: object) -> bytes:
    pixels.save(file := BytesIO(), format, **options)
    return file.getvalue()

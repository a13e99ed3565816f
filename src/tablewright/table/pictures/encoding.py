"""Making the files that are stored, and the copies with parts cut out."""

import hashlib
import threading
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from tablewright.table.pictures.decoding import Decoded, decode
from tablewright.table.pictures.files import (
    MOST_BYTES,
    SIDES,
    NewPicture,
    Outlines,
    Size,
    too_heavy,
    too_heavy_once_tidied,
)
from tablewright.table.pictures.stripping import bare_jpeg, bare_webp, is_lossy

# The largest picture takes several hundred megabytes while it is worked on.
_AT_ONCE = threading.Semaphore(2)
_FOG = "#23262b"
_BLOCK = 16
_QUALITY = 92
_ANY = [0] + [255] * 255


def prepared(name: str, data: bytes) -> NewPicture:
    if len(data) > MOST_BYTES:
        raise too_heavy(name)
    with _AT_ONCE:
        decoded = decode(name, data)
        files: dict[str, bytes] = {"full": _full(decoded, data)}
        # Or it could be exported, and never added again.
        if len(files["full"]) > MOST_BYTES:
            raise too_heavy_once_tidied(name)
        smaller = decoded.pixels
        for size, side in SIDES.items():
            smaller = _within(smaller, side)
            files[size] = _for_screens(smaller)
    return NewPicture(name, *decoded.pixels.size, hashlib.sha256(files["full"]).hexdigest(), files)


def _full(decoded: Decoded, data: bytes) -> bytes:
    """Given its own result, this gives the same bytes again, so exporting and importing loses nothing."""
    pixels = decoded.pixels
    if decoded.format == "JPEG":
        return (decoded.as_sent and bare_jpeg(data)) or _as_photograph(pixels)
    if decoded.format == "WEBP":
        bare = bare_webp(data)
        if bare and decoded.as_sent:
            return bare
        # A photograph that was turned upright would be many times as large without loss.
        if bare and is_lossy(bare) and pixels.mode == "RGB":
            return _as_photograph(pixels)
        return _saved(pixels, "WEBP", lossless=True, exact=True, method=1)
    return _saved(pixels, "PNG")


def cut(full: bytes, outlines: Outlines, size: Size) -> bytes:
    """The outlines are filled first, since scaling and compressing spread a pixel into its neighbours."""
    with _AT_ONCE:
        stored = Image.open(BytesIO(full), formats=["PNG", "JPEG", "WEBP"])
        mask = _mask(stored.size, outlines)
        pixels = stored.convert("RGBA")
        if stored.format == "JPEG":
            mask = _whole_blocks(_widened(mask) if _may_be_turned(stored) else mask)
        elif stored.format == "WEBP" and is_lossy(full):
            mask = _whole_blocks(_widened(mask))
        pixels.paste(_FOG, mask=mask)
        if size in SIDES:
            return _for_screens(_within(pixels, SIDES[size]))
        if stored.has_transparency_data:
            return _saved(pixels, "PNG")
        return _as_photograph(pixels.convert("RGB"))


def _mask(size: tuple[int, int], outlines: Outlines) -> Image.Image:
    draw = ImageDraw.Draw(mask := Image.new("L", size))
    for outline in outlines:
        corners = [(x * mask.width, y * mask.height) for x, y in outline]
        draw.polygon(corners, fill=255)
        # The line and the dots take in the pixels that an edge only crosses.
        draw.line([*corners, corners[0]], fill=255, width=5)
        for corner in corners:
            draw.circle(corner, 2, fill=255)
    return mask


def _may_be_turned(jpeg: Image.Image) -> bool:
    """One that was turned upright was saved again, at our quality."""
    ours = Image.open(BytesIO(_saved(Image.new(jpeg.mode, (1, 1)), "JPEG", quality=_QUALITY)))
    return getattr(jpeg, "quantization", None) == getattr(ours, "quantization", None)


def _widened(mask: Image.Image) -> Image.Image:
    """By one block, for a picture that was compressed before, in blocks that lay elsewhere."""
    for radius in ((_BLOCK, 0), (0, _BLOCK)):
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(_ANY)
    return mask


def _whole_blocks(mask: Image.Image) -> Image.Image:
    """JPEG mixes the pixels of each block, and its colours bleed one pixel further."""
    # One marked pixel in 256 would be rounded away in a single step.
    blocks = mask.reduce((_BLOCK, 1)).point(_ANY).reduce((1, _BLOCK)).point(_ANY)
    grown = blocks.resize((blocks.width * _BLOCK, blocks.height * _BLOCK), Image.Resampling.NEAREST)
    return grown.filter(ImageFilter.BoxBlur(1)).point(_ANY).crop((0, 0, *mask.size))


def _within(pixels: Image.Image, side: int) -> Image.Image:
    if (scale := side / max(pixels.size)) >= 1:
        return pixels
    size = max(1, round(pixels.width * scale)), max(1, round(pixels.height * scale))
    return pixels.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _as_photograph(pixels: Image.Image) -> bytes:
    """At full size, where WebP's encoder gives up on a picture with much detail."""
    return _saved(pixels, "JPEG", quality=_QUALITY)


def _for_screens(pixels: Image.Image) -> bytes:
    return _saved(pixels, "WEBP", quality=82, method=2)


def _saved(pixels: Image.Image, format: str, **options: object) -> bytes:
    pixels.save(file := BytesIO(), format, **options)
    return file.getvalue()

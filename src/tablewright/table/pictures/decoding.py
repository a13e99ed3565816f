"""From a file that somebody sent to upright sRGB pixels, or a refusal that says what to do."""

import re
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageMath

from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.pictures.files import LONGEST_SIDE, MOST_PIXELS

_SIGNATURES = {"PNG": rb"\x89PNG", "JPEG": rb"\xff\xd8\xff", "WEBP": rb"RIFF....WEBP", "GIF": rb"GIF8[79]a"}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
# `ImageOps.exif_transpose` also writes the other camera data again, and fails if any of that is damaged.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow warns of damaged camera data, which is dropped, and of sizes that are refused here anyway.
warnings.filterwarnings("ignore", module=r"PIL\.")


@dataclass(frozen=True, slots=True)
class Decoded:
    # RGB, or RGBA if any of it is transparent. It carries no metadata.
    pixels: Image.Image
    format: str
    # The file's compressed data gives these very pixels without the help of its metadata.
    as_sent: bool


def decode(name: str, data: bytes) -> Decoded:
    """An animation gives its first frame."""
    format = next((each for each, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)
    if format is None:
        raise Unreadable(_not_a_picture(name, data))
    try:
        image = Image.open(BytesIO(data), formats=[format])
        if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
            raise Image.DecompressionBombError
        image.load()
        pixels = _in_srgb(image)
    except Image.DecompressionBombError:
        raise _too_many_pixels(name) from None
    except _DAMAGE:
        raise Unreadable(
            _("“{name}” is damaged or incomplete. Save or download it again, and add that.", name=name)
        ) from None
    turn = _turn(image)
    plain = image.mode in ("RGB", "L", "RGBA") and image.info.get("adobe_transform") != 0
    as_sent = plain and pixels.mode == "RGB" and turn is None and _profile(image) is None
    pixels = pixels if turn is None else pixels.transpose(turn)
    pixels.info = {}
    return Decoded(pixels, format, as_sent)


def _turn(image: Image.Image) -> Image.Transpose | None:
    with suppress(*_DAMAGE):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _profile(image: Image.Image) -> ImageCms.ImageCmsProfile | None:
    """Its colour profile, unless that is sRGB or cannot be read."""
    with suppress(ImageCms.PyCMSError, *_DAMAGE):
        profile = ImageCms.ImageCmsProfile(BytesIO(image.info.get("icc_profile") or b""))
        return None if "sRGB" in ImageCms.getProfileDescription(profile) else profile
    return None


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = _profile(image)
    if image.mode.startswith("I"):
        image = _in_eight_bits(image)
    elif image.mode == "P":
        image = image.convert("RGBA")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    own_mode = {"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB")
    colours = image if image.mode == own_mode else image.convert(own_mode)
    if profile:
        # A profile that is made for another kind of image is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, profile, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if alpha and alpha.getextrema()[0] != 255:
        # An editor's eraser leaves the colours in place, and only makes them transparent.
        colours.paste(0, mask=alpha.point(lambda opacity: 0 if opacity else 255))
        colours.putalpha(alpha)
    return colours


def _in_eight_bits(grey: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16 bits of grey instead of scaling them."""
    wide = grey.convert("I")
    narrow = wide.point(lambda level: level / 257).convert("L")
    if (clear := grey.info.get("transparency")) is not None:
        narrow.putalpha(ImageMath.lambda_eval(lambda of: (of["wide"] != clear) * 255, wide=wide).convert("L"))
    narrow.info = {}
    return narrow


def _too_many_pixels(name: str) -> Impossible:
    return Impossible(
        _(
            "“{name}” has too many pixels: a picture may have up to {most} million, and {side} on a side."
            " Scale it down.",
            name=name,
            most=MOST_PIXELS // 1_000_000,
            side=LONGEST_SIDE,
        )
    )


def _not_a_picture(name: str, data: bytes) -> Words:
    if not data:
        return _("“{name}” is empty. Choose a PNG, JPEG, WebP or GIF picture.", name=name)
    if data.startswith(b"%PDF"):
        return _("“{name}” is a PDF. Take a screenshot of the page, and add that.", name=name)
    if re.match(rb"....ftyp(hei|hev|mif1|msf1|avi)", data, re.DOTALL):
        return _("“{name}” is a HEIC or AVIF picture. Export it as JPEG, and add that.", name=name)
    if b"<svg" in data[:4096]:
        return _(
            "“{name}” is an SVG drawing, which can hold scripts. Export it as PNG, and add that.", name=name
        )
    return _(
        "“{name}” is not a PNG, JPEG, WebP or GIF picture. Save it as one of those, and add that.", name=name
    )

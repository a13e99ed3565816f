"""What becomes of a file that is added as a picture."""

import struct
import zlib

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tablewright.refusal import Refusal
from tablewright.table.pictures.storing import prepare
from tests.support.images import noise, opened, plain, saved

SECRET = "12 Baker Street"


def full(data):
    return prepare("a", data).files["full"]


def camera_data(orientation=1):
    exif = Image.Exif()
    exif.update({0x010E: SECRET, 0x0112: orientation})
    return exif.tobytes()


def with_metadata(format, orientation):
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", SECRET)
    more = {"save_all": True, "append_images": [noise(seed=1)]} if format in ("MPO", "GIF") else {}
    data = {"exif": camera_data(orientation), "xmp": SECRET.encode(), "comment": SECRET, "pnginfo": text}
    return saved(noise(), format, **data, **more) + SECRET.encode()


@pytest.mark.parametrize("orientation", [1, 6])
@pytest.mark.parametrize("format", ["PNG", "JPEG", "MPO", "WEBP", "GIF"])
def test_no_metadata_is_stored_and_a_stored_file_comes_back_unchanged(format, orientation):
    sent = with_metadata(format, orientation)
    assert sent.count(SECRET.encode()) >= 2
    new = prepare("photo.txt", sent)
    for data in new.files.values():
        assert SECRET.encode() not in data
        assert not opened(data).getexif() and getattr(opened(data), "n_frames", 1) == 1
    assert full(new.files["full"]) == new.files["full"]


@pytest.mark.parametrize(
    "options",
    [{"format": "JPEG"}, {"format": "JPEG", "progressive": True}, {"format": "WEBP"}, {"format": "GIF"}],
)
def test_an_upright_picture_keeps_its_very_pixels(options):
    sent = saved(noise(), exif=camera_data(), **options)
    assert opened(full(sent)).tobytes() == opened(sent).convert("RGB").tobytes()


# Where the standard puts the first pixel of the first row, for each orientation.
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (3, 2), (0, 0)),
        (2, (3, 2), (2, 0)),
        (3, (3, 2), (2, 1)),
        (4, (3, 2), (0, 1)),
        (5, (2, 3), (0, 0)),
        (6, (2, 3), (1, 0)),
        (7, (2, 3), (1, 2)),
        (8, (2, 3), (0, 2)),
    ],
)
def test_it_is_turned_upright(orientation, size, corner):
    image = Image.new("RGB", (3, 2))
    image.putpixel((0, 0), (255, 0, 0))
    upright = opened(full(saved(image, exif=camera_data(orientation))))
    assert (upright.size, upright.getpixel(corner)) == (size, (255, 0, 0))


@pytest.mark.parametrize("options", [{"format": "PNG"}, {"format": "WEBP", "lossless": True, "exact": True}])
def test_transparency_is_kept_without_the_colours_under_it(options):
    def half_erased(seed):
        image = noise(seed=seed).convert("RGBA")
        image.putalpha(0)
        image.paste((0, 90, 200, 128), (0, 0, 32, 48))
        return prepare("a", saved(image, **options)).files

    files = half_erased(1)
    assert files == half_erased(2)
    assert opened(files["full"]).getpixel((1, 1)) == (0, 90, 200, 128)
    assert [opened(files["phone"]).getpixel((x, 1))[3] for x in (1, 60)] == [128, 0]


def test_a_compressed_photograph_does_not_swell_when_it_is_turned():
    photo = noise().resize((640, 480), Image.Resampling.BICUBIC)
    sent = saved(photo, "WEBP", exif=camera_data(6))
    assert len(full(sent)) < 3 * len(sent)


def palette():
    image = Image.new("P", (8, 8), 1)
    image.putpalette([9, 9, 9, 200, 100, 0])
    return image


def with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    return profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))


@pytest.mark.parametrize(
    ("image", "options", "colour"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), {"format": "JPEG"}, (255, 0, 0, 255)),
        (Image.new("I;16", (8, 8), 0x8080), {}, (128, 128, 128, 255)),
        (Image.new("I;16", (8, 8), 0x8080), {"transparency": 0x8080}, (0, 0, 0, 0)),
        (Image.new("1", (8, 8), 1), {}, (255, 255, 255, 255)),
        (Image.new("LA", (8, 8), (70, 99)), {}, (70, 70, 70, 99)),
        (palette(), {}, (200, 100, 0, 255)),
        (palette(), {"transparency": b"\xff\x40"}, (200, 100, 0, 64)),
        (Image.new("RGB", (8, 8), "red"), {"icc_profile": with_red_and_blue_swapped()}, (0, 0, 255, 255)),
        (Image.new("RGB", (8, 8), "red"), {"icc_profile": b"damaged"}, (255, 0, 0, 255)),
        (Image.new("RGB", (8, 8), "red"), {"format": "JPEG", "keep_rgb": True}, (255, 0, 0, 255)),
        (Image.new("RGB", (8, 8), "red"), {"format": "JPEG", "exif": b"Exif\0\0MM\0*\xff"}, (255, 0, 0, 255)),
    ],
)
def test_colours_look_as_they_did(image, options, colour):
    kept = opened(full(saved(image, **options)))
    assert kept.convert("RGBA").getpixel((4, 4)) == pytest.approx(colour, abs=3)
    assert "icc_profile" not in kept.info


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_becomes_its_first_frame(format):
    red, blue = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    kept = opened(full(saved(red, format, save_all=True, append_images=[blue], lossless=True)))
    assert (kept.n_frames, kept.getpixel((4, 4))) == (1, (255, 0, 0))


def test_copies_are_made_smaller_and_never_larger():
    sizes = {size: opened(data).size for size, data in prepare("a", plain(size=(1620, 30))).files.items()}
    assert sizes == {"full": (1620, 30), "screen": (1620, 30), "phone": (1080, 20), "portrait": (384, 7)}


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


REFUSED = {
    "is empty": lambda: b"",
    "is an SVG": lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>',
    "is a PDF": lambda: plain(format="PDF"),
    "is a HEIC": lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "is not a PNG": lambda: plain(format="TIFF"),
    "up to 25 MB": lambda: plain() + bytes(25_000_000),
    "too many pixels": lambda: claiming(7_100, 7_100),
    "50 million": lambda: claiming(100_000, 100_000),
    "on a side": lambda: claiming(16_001, 1),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_anything_else_is_refused_by_name(reason):
    with pytest.raises(Refusal, match=f"“map.png” .*{reason}"):
        prepare("map.png", REFUSED[reason]())


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_file_that_was_cut_short_is_refused(format):
    data = saved(noise(), format)
    for length in (14, 40, len(data) // 2, len(data) - 100):
        with pytest.raises(Refusal, match="damaged or incomplete"):
            prepare("a", data[:length])

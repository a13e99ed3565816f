"""The brushes with which the adventures' pictures are drawn."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

Point = tuple[float, float]
Box = tuple[float, float, float, float]
# Pillow's shapes have hard edges, so everything is drawn this much too large and then reduced.
ZOOM = 2


def points(path: str) -> list[Point]:
    """Of a path such as `0,0 10,5`."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in path.split())]


def placed(path: str, x: float, y: float, size: float = 1, facing: int = 1) -> list[Point]:
    return [(x + across * size * facing, y + down * size) for across, down in points(path)]


def mixed(one: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def _zoomed(path: str | Sequence[Point]) -> list[Point]:
    return [(x * ZOOM, y * ZOOM) for x, y in (points(path) if isinstance(path, str) else path)]


def _rounded(path: list[Point]) -> list[Point]:
    """Chaikin's corner cutting. A corner that is given twice stays sharp."""
    for _pass in range(4):
        sides = pairwise([*path, path[0]])
        path = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in sides for t in (0.25, 0.75)]
    return path


class Canvas:
    """Colours are `#rrggbb`, or `#rrggbbaa` for paint that can be seen through."""

    def __init__(self, size: tuple[int, int], seed: str) -> None:
        self.width, self.height = size
        self.random = random.Random(seed)
        self.between = self.random.uniform
        self._image = Image.new("RGB", (self.width * ZOOM, self.height * ZOOM))
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        edges = Image.radial_gradient("L").resize(self._image.size, Image.Resampling.BICUBIC)
        self._image.paste("#05060c", mask=edges.point(lambda far: int(130 * (far / 255) ** 3)))
        return self._image.reduce(ZOOM)

    def shape(self, path: str | Sequence[Point], colour: str) -> None:
        self._pen.polygon(_zoomed(path), colour)

    def blob(self, path: str | Sequence[Point], colour: str) -> None:
        self._pen.polygon(_rounded(_zoomed(path)), colour)

    def line(self, path: str | Sequence[Point], colour: str, width: float = 2) -> None:
        self._pen.line(_zoomed(path), colour, max(1, round(width * ZOOM)), "curve")

    def box(self, x: float, y: float, width: float, height: float, colour: str, corner: float = 0) -> None:
        self._pen.rounded_rectangle(_zoomed([(x, y), (x + width, y + height)]), corner * ZOOM, colour)

    def disc(self, x: float, y: float, across: float, colour: str, down: float | None = None) -> None:
        down = down or across
        self._pen.ellipse(_zoomed([(x - across, y - down), (x + across, y + down)]), colour)

    def ring(self, x: float, y: float, radius: float, colour: str, width: float) -> None:
        self._pen.circle((x * ZOOM, y * ZOOM), radius * ZOOM, outline=colour, width=round(width * ZOOM))

    def wash(self, top: float, bottom: float, *colours: str) -> None:
        """From one colour to the next, down the picture."""
        rows = range(int(top * ZOOM), int(bottom * ZOOM))
        for row in rows:
            step, share = divmod((row - rows.start) / len(rows) * (len(colours) - 1), 1)
            colour = mixed(colours[int(step)], colours[int(step) + 1], share)
            self._pen.line([(0, row), (self._image.width, row)], colour)

    def glow(
        self, x: float, y: float, radius: float, colour: str, strength: float = 1, flat: float = 1
    ) -> None:
        across, down = int(radius * ZOOM), int(radius * ZOOM * flat)
        # Pillow's gradient reaches 181 at the middle of each side.
        light = Image.radial_gradient("L").point(lambda far: int(255 * strength * max(0, 1 - far / 180) ** 2))
        light = light.resize((2 * across, 2 * down), Image.Resampling.BICUBIC)
        self._image.paste(colour, (int(x * ZOOM) - across, int(y * ZOOM) - down), light)

    def _noise(self, across: int, down: int, octaves: int = 5) -> Image.Image:
        total = Image.new("L", (self.width, self.height), 128)
        for octave in reversed(range(octaves)):
            size = across << octave, down << octave
            layer = Image.frombytes("L", size, self.random.randbytes(size[0] * size[1]))
            total = Image.blend(total, layer.resize(total.size, Image.Resampling.BICUBIC), 0.45)
        return total.resize(self._image.size, Image.Resampling.BILINEAR)

    def mist(self, y: float, depth: float, colour: str, strength: float = 0.6) -> None:
        """A band of cloud, fog or dust."""
        rows = (math.exp(-(((row / ZOOM - y) / depth) ** 2)) for row in range(self._image.height))
        band = Image.frombytes(
            "L", (1, self._image.height), bytes(int(255 * strength * each) for each in rows)
        )
        wisps = self._noise(4, 12).point(lambda value: (value - 85) * 3)
        self._image.paste(colour, mask=ImageChops.multiply(wisps, band.resize(self._image.size)))

    def mottle(self, colour: str, strength: float, cells: int = 9) -> None:
        patches = self._noise(cells * 3 // 2, cells, 4).point(lambda value: int((value - 110) * 4 * strength))
        self._image.paste(colour, mask=patches)

    def water(self, level: float, near: str, glint: str) -> None:
        """Mirrors what has been drawn above the level, in ripples that grow as they come nearer."""
        top, width = int(level * ZOOM), self._image.width
        deep, sway = self._image.height - top, 0.0
        for row in range(deep):
            sway = 0.8 * sway + self.between(-1, 1) * (5 + row / 22)
            source = max(0, top - 1 - row)
            mirrored = self._image.crop((0, source, width, source + 1))
            self._image.paste(ImageChops.offset(mirrored, int(sway), 0), (0, top + row))
            self._pen.line([(0, top + row), (width, top + row)], f"{near}{int(70 + 150 * row / deep):02x}")
        below = self._image.crop((0, top, width, top + deep))
        self._image.paste(below.filter(ImageFilter.GaussianBlur((4, 1))), (0, top))
        for _glint in range(130):
            near_by = self.random.random() ** 2
            y = level + 4 + near_by * (self.height - level)
            self.disc(self.between(0, self.width), y, 14 + 70 * near_by, f"{glint}1c", 0.6 + near_by)

    def ridge(self, path: str | list[Point], rough: float, colour: str) -> None:
        """A closed outline, broken up like rock."""
        outline = points(path) if isinstance(path, str) else path
        for _pass in range(4):
            broken = []
            for (x, y), (u, v) in pairwise(outline):
                broken += [(x, y), ((x + u) / 2, (y + v) / 2 + self.between(-rough, rough))]
            outline, rough = [*broken, outline[-1]], rough * 0.55
        self.shape(outline, colour)

    def specks(self, area: Box, count: int, size: float, colour: str) -> None:
        left, top, right, bottom = area
        for _speck in range(count):
            x, y = self.between(left, right), self.between(top, bottom)
            self.disc(x, y, size * self.between(0.4, 1), f"{colour}{self.random.randrange(60, 230):02x}")

    def lamp(self, x: float, y: float, size: float, colour: str = "#ffc46b") -> None:
        self.glow(x, y, size * 11, colour, 0.55)
        self.box(x - size * 0.7, y - size, size * 1.4, size * 2, mixed(colour, "#ffffff", 0.4), size / 3)

    def fire(self, x: float, y: float, size: float) -> None:
        self.glow(x, y - size / 2, size * 5, "#ff7a2e", 0.75)
        for colour, share in (("#e8501e", 1), ("#ff9a33", 0.75), ("#ffe49a", 0.45)):
            for _tongue in range(7):
                reach = size * share
                foot, tall = x + self.between(-0.35, 0.35) * reach, self.between(0.8, 1.7) * reach
                tip = foot + self.between(-0.1, 0.3) * reach, y - tall
                self.blob(
                    [
                        (foot - reach / 4, y),
                        (foot - reach / 5, y - tall / 2),
                        tip,
                        tip,
                        (foot + reach / 3, y),
                    ],
                    colour,
                )
        self.specks((x - size / 2, y - size * 3, x + size, y - size), 22, size / 40 + 0.6, "#ffc46b")

    def person(self, x: float, y: float, tall: float, colour: str, pole: bool = False) -> None:
        """Standing on that point."""
        body = (
            "-4,-85 -13,-81 -17,-50 -12,-48 -15,-24 -9,-24 -9,0 -2,0 -1,-26 3,-26 5,0 12,0 9,-24 15,-24"
            " 12,-48 17,-52 12,-81 4,-85"
        )
        self.shape(placed(body, x, y, tall / 100, self.random.choice((1, -1))), colour)
        self.disc(x, y - tall * 0.91, tall * 0.07, colour, tall * 0.085)
        if pole:
            self.line(placed("20,0 15,-125 22,-132 26,-122", x, y, tall / 100), colour, tall / 40)

    def birds(self, area: Box, count: int, colour: str) -> None:
        left, top, right, bottom = area
        for _bird in range(count):
            x, y, size = self.between(left, right), self.between(top, bottom), self.between(0.6, 1.4)
            self.line(placed("-13,-2 -6,-5 0,1 6,-6 13,-4", x, y, size), colour, 2 * size)

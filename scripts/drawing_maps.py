"""The two maps. Their rooms lie under the zones that the cards of the places give, in percent."""

from drawing_canvas import Box, Canvas, mixed, placed, points
from drawing_survival import STAIN

_SHADOW = "#00000055"


def _floor(c: Canvas, area: Box, colour: str, tile: int = 40) -> None:
    left, top, right, bottom = area
    c.box(left, top, right - left, bottom - top, mixed(colour, "#000000", 0.3))
    for y in range(int(top), int(bottom), tile):
        for x in range(int(left), int(right), tile):
            stone = mixed(colour, "#000000", c.between(0, 0.16))
            c.box(x + 1, y + 1, min(tile, right - x) - 2, min(tile, bottom - y) - 2, stone, 3)


def _walls(c: Canvas, colour: str, *paths: str) -> None:
    for path in paths:
        c.line(placed(path, 7, 9), _SHADOW, 26)
    for paint, width in (("#14161c", 26), (colour, 18)):
        for path in paths:
            c.line(path, paint, width)


def _round_thing(c: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    c.disc(x + radius / 4, y + radius / 3, radius, _SHADOW)
    c.disc(x, y, radius, mixed(colour, "#000000", 0.45))
    c.disc(x - radius / 12, y - radius / 12, radius * 0.8, colour)


def _square_thing(c: Canvas, x: float, y: float, wide: float, tall: float, colour: str) -> None:
    c.box(x + 6, y + 8, wide, tall, _SHADOW, 6)
    c.box(x, y, wide, tall, mixed(colour, "#000000", 0.45), 6)
    c.box(x + 3, y + 3, wide - 7, tall - 7, colour, 4)


def _rubble(c: Canvas, area: Box, count: int, colour: str) -> None:
    left, top, right, bottom = area
    for _stone in range(count):
        _round_thing(c, c.between(left, right), c.between(top, bottom), c.between(3, 12), colour)


def _stairs(c: Canvas, x: float, y: float, colour: str) -> None:
    for step in range(6):
        c.box(x + step * 14, y, 12, 84, mixed(colour, "#000000", step / 9))


def abbey_map(c: Canvas) -> None:
    c.wash(0, 1000, "#15303f", "#10222f")
    c.mottle("#2c5c68", 0.6)
    for _wave in range(170):
        c.line(placed("0,0 10,-4 20,0 30,-4 40,0", c.between(0, 1500), c.between(0, 1000)), "#9fd0d426", 2)
    shore = points(
        "190,380 300,220 370,70 760,60 1100,70 1400,50 1500,260 1460,520 1490,800 1440,1000 900,980"
        " 420,990 320,780 170,680"
    )
    for grown, colour in ((1.09, "#6fb0b41c"), (1.045, "#9fd0d440"), (1.02, "#232b30"), (0.99, "#414c48")):
        c.blob([(840 + (x - 840) * grown, 520 + (y - 520) * grown) for x, y in shore], colour)
    _rubble(c, (350, 100, 1380, 940), 130, "#59635f")
    for x in range(0, 370, 30):
        for row in range(2):
            _square_thing(c, x, 470 - x * 0.33 + row * 34 + c.between(-3, 3), 30, 34, "#77817f")
    c.blob("40,640 40,640 110,590 220,600 220,600 224,664 224,664 110,680", "#2c1e16")
    c.blob("58,639 58,639 114,600 213,608 213,608 216,656 216,656 114,670", "#7d5a38")
    for x in (115, 170):
        c.line(f"{x},606 {x},664", "#4a3322", 10)
    for x, y in ((270, 600), (296, 636)):
        _round_thing(c, x, y, 18, "#96693c")
    _floor(c, (375, 155, 1410, 495), "#7b8486")
    _floor(c, (435, 535, 885, 905), "#666f76")
    _floor(c, (610, 495, 700, 535), "#666f76")
    c.blob("390,300 520,220 760,280 940,250 980,400 720,450 460,470", "#2f6f8066")
    c.box(530, 630, 260, 180, "#3c5a40", 8)
    _round_thing(c, 660, 720, 34, "#8b9391")
    c.disc(658, 718, 18, "#10222f")
    for x in range(470, 1040, 110):
        for y in (225, 425):
            _round_thing(c, x, y, 22, "#aab1ad")
    for x in range(530, 800, 65):
        for y in (630, 810):
            _round_thing(c, x, y, 12, "#aab1ad")
    _rubble(c, (820, 130, 960, 230), 26, "#9aa19e")
    _rubble(c, (1340, 230, 1440, 420), 26, "#9aa19e")
    _floor(c, (985, 595, 1385, 915), "#39474f")
    c.blob("1060,620 1370,610 1370,900 1070,900", "#0c2a30c0")
    _stairs(c, 976, 690, "#8b9391")
    c.glow(1220, 755, 165, "#5fd9c0", 0.6)
    for x, y in placed(
        "0,-110 55,-95 95,-55 110,0 95,55 55,95 0,110 -55,95 -95,55 -110,0 -95,-55 -55,-95", 1220, 755
    ):
        _round_thing(c, x, y, 13, "#4f7f78")
    for radius, colour in ((56, "#a9813f"), (36, "#cfa650"), (12, "#a9813f")):
        _round_thing(c, 1220, 755, radius, colour)
    c.mottle("#0c161c", 0.3, 12)
    _walls(
        c,
        "#a3aaa6",
        "375,330 375,155 830,155",
        "950,155 1340,155 1410,225",
        "1410,430 1340,495 700,495",
        "610,495 375,495 375,420",
        "1058,155 1058,240",
        "1058,410 1058,495",
        "610,535 435,535 435,905 885,905 885,780",
        "700,535 885,535 885,685",
    )
    _walls(c, "#66757a", "985,685 985,595 1385,595 1385,915 985,915 985,780")
    c.glow(1250, 325, 330, "#ff8a3a", 0.7)
    for log in ("1190,300 1310,350", "1200,370 1300,280", "1245,262 1256,390"):
        c.line(log, "#2c1a12", 15)
    c.glow(1250, 325, 110, "#ff7a2e")
    c.glow(1250, 325, 70, "#fff0b0")
    c.specks((1170, 240, 1340, 400), 40, 3, "#ffd27a")


def station_map(c: Canvas) -> None:
    c.wash(0, 1000, "#6b5a55", "#57474a")
    c.mottle("#93806f", 0.6)
    for _crack in range(150):
        x, y = c.between(0, 1500), c.between(0, 1000)
        c.line([(x + step * 16, y + c.between(-12, 12)) for step in range(5)], "#2a1e2030", 1.5)
    _rubble(c, (0, 0, 1500, 1000), 90, "#7d6d66")
    for y in (550, 610):
        c.line(f"0,{y + 20} 200,{y} 480,{y + 14} 760,{y + 50}", "#33262840", 16)
    for fence in (
        "190,500 190,30 1480,30 1480,400",
        "190,670 190,972 1120,972",
        "190,500 262,452",
        "190,670 120,716",
    ):
        c.line(placed(fence, 4, 6), _SHADOW, 4)
        c.line(fence, "#b5b0a8", 3)
    for y in (*range(30, 501, 94), *range(670, 973, 100)):
        _round_thing(c, 190, y, 9, "#b5b0a8")
    for y, end in ((130, "900,130 900,400"), (205, "1050,205"), (280, "820,280 820,400")):
        path = f"0,{y} {end}"
        c.line(placed(path, 8, 12), _SHADOW, 40)
        for paint, width in (("#35201c", 42), ("#8a4c32", 34), ("#b8734a", 10)):
            c.line(path, paint, width)
        for x in range(70, 800, 150):
            _square_thing(c, x + y % 50, y - 26, 16, 52, "#6f4535")
    for x, y in ((390, 420), (570, 440), (385, 800), (580, 830)):
        for wheel in (14, 84):
            c.box(x + wheel, y - 9, 32, 88, "#1f181a", 4)
        _square_thing(c, x, y, 130, 70, c.random.choice(("#b9a582", "#8d9a8a", "#a9805e")))
        for hoop in (32, 64, 96):
            c.line(f"{x + hoop},{y + 3} {x + hoop},{y + 65}", "#00000030", 3)
    _floor(c, (762, 392, 1100, 928), "#747a7c", 56)
    _floor(c, (1062, 75, 1440, 340), "#5f7a78", 34)
    _floor(c, (1000, 262, 1100, 392), "#747a7c", 50)
    for y in (470, 750):
        _square_thing(c, 830, y, 190, 100, "#3f6a5c")
        _round_thing(c, 1010, y + 50, 52, "#a9813f")
        _round_thing(c, 1008, y + 48, 20, "#3a3f44")
        for x in (862, 912):
            _round_thing(c, x, y + 48, 18, "#8fa39c")
    _square_thing(c, 1150, 96, 260, 52, "#39434c")
    for x in range(1176, 1400, 34):
        c.disc(x, 120, 8, c.random.choice(("#e8d9a8", "#d8573a", "#9fe3e0")))
    _square_thing(c, 1352, 200, 64, 120, "#8a6a58")
    _floor(c, (1165, 485, 1462, 915), "#35484a")
    c.box(1262, 500, 190, 400, "#0b201f", 30)
    c.glow(1340, 700, 135, STAIN, 0.45)
    c.blob("1456,590 1350,620 1310,700 1360,790 1456,810", "#060b0a")
    c.specks((1350, 650, 1430, 750), 9, 6, STAIN)
    _stairs(c, 1160, 620, "#8b9391")
    c.ring(1212, 850, 28, "#b8622e", 7)
    c.mottle("#1c1418", 0.3, 12)
    _walls(
        c,
        "#9a5a48",
        "762,600 762,392 1000,392 1000,262 1062,262 1062,240",
        "1062,170 1062,75 1440,75 1440,340 1100,340 1100,928 762,928 762,710",
    )
    c.line("1062,262 1100,340", "#c4ccd0", 12)
    _walls(c, "#5a6a6a", "1165,610 1165,485 1462,485 1462,915 1165,915 1165,715")
    c.glow(540, 670, 260, "#ff9a4a", 0.55)
    _round_thing(c, 540, 670, 26, "#3a2a24")
    c.glow(540, 670, 40, "#ffe49a")
    c.glow(1260, 190, 210, "#9fe3e0", 0.3)

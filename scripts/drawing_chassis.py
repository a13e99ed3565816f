"""The scenes of The Bell Under the Tide."""

from drawing_canvas import Canvas, mixed, placed

_ARCH = "-50,0 -50,-120 -44,-155 -27,-187 0,-212 27,-187 44,-155 50,-120 50,0"


def _moon(c: Canvas, x: float, y: float, radius: float) -> None:
    c.specks((0, 0, 1600, 380), 130, 1.5, "#dbe8f5")
    c.glow(x, y, radius * 7, "#a9cfd8", 0.6)
    c.disc(x, y, radius, "#eef3e4")
    for across, down, size in ((-0.3, -0.2, 0.3), (0.3, 0.3, 0.2), (0.25, -0.45, 0.13)):
        c.disc(x + across * radius, y + down * radius, size * radius, "#9db4b82a")


def _houses(c: Canvas, left: float, y: float, slope: float, colour: str, lit: bool) -> None:
    while left < 1620:
        wide, tall = c.between(48, 96), c.between(26, 84)
        eaves = y - tall
        c.box(left, eaves, wide, tall + 40, colour)
        c.shape([(left - 6, eaves), (left + wide / 2, eaves - wide * 0.55), (left + wide + 6, eaves)], colour)
        c.box(left + wide * 0.68, eaves - wide * 0.52, 8, 34, colour)
        for share in (0.3, 0.7):
            if lit and c.random.random() < 0.5:
                c.lamp(left + wide * share, eaves + c.between(12, 26), 4.5)
        left, y = left + wide - c.between(1, 12), y - slope * wide


def _town(c: Canvas, far: str, near: str, opening: str, lit: bool) -> None:
    c.ridge("640,620 860,500 1100,420 1380,370 1600,400 1600,620", 18, far)
    _houses(c, 1130, 455, 0.12, mixed(far, near, 0.35), lit)
    stone = mixed(far, near, 0.7)
    c.shape(
        "950,600 966,250 954,244 954,130 942,130 1020,28 1098,130 1086,130 1086,244 1074,250 1090,600", stone
    )
    c.shape("1050,600 1046,130 1020,28 1098,130 1086,130 1086,244 1074,250 1090,600", near)
    c.line("1020,30 1020,4", stone, 3)
    c.shape(placed(_ARCH, 1004, 232, 0.44), opening)
    c.line("982,168 1026,168", stone, 5)
    c.line("1004,168 1005,190 1002,204", stone, 2)
    for y in (320, 410):
        c.shape(placed(_ARCH, 1004, y, 0.14), opening)
    _houses(c, 840, 560, 0.06, stone, lit)
    _houses(c, 730, 604, 0.02, near, lit)
    c.box(470, 598, 1130, 22, near)


def _boat(c: Canvas, x: float, y: float, size: float, hull: str, sail: str | None) -> None:
    c.shape(placed("-60,-22 -20,-15 30,-16 66,-28 48,0 -46,0", x, y, size), hull)
    c.line(placed("0,-14 0,-150", x, y, size), hull, 3 * size)
    if sail:
        c.shape(placed("-4,-26 -4,-126 -40,-152 -62,-34", x, y, size), sail)
        c.shape(placed("5,-136 30,-84 62,-34 8,-28", x, y, size), mixed(sail, hull, 0.25))
    else:
        c.line(placed("-58,-22 0,-146 64,-28", x, y, size), hull, size * 0.7)


def _ruin(c: Canvas, x: float, y: float, size: float, stone: str, light: str) -> None:
    wall = (
        "-420,0 -420,-170 -395,-185 -380,-262 -300,-280 -280,-250 -190,-300 -150,-290 -150,-420"
        " -128,-470 -108,-420 0,-560 60,-484 74,-440 108,-420 128,-480 150,-420 150,-300 215,-286"
        " 240,-240 275,-232 290,-130 330,-100 345,0"
    )
    c.shape(placed(wall, x, y, size), stone)
    for across in (-340, -225, 215):
        c.shape(placed(_ARCH, x + across * size, y - 30 * size, size * 0.8), light)
        c.line(
            placed(
                f"{across},-30 {across},-130 {across - 24},-176 {across},-130 {across + 24},-176", x, y, size
            ),
            stone,
            7 * size,
        )
    c.shape(placed(_ARCH, x, y, size * 1.2), light)
    c.disc(x, y - 360 * size, 68 * size, light)
    for across, down in placed("0,0 0,-44 38,-22 38,22 0,44 -38,22 -38,-22", x, y - 360 * size, size):
        c.ring(across, down, 25 * size, stone, 5 * size)


def tower(c: Canvas) -> None:
    c.wash(0, 620, "#151c3a", "#34406b", "#8a6a86", "#f0a878")
    c.specks((0, 0, 1600, 220), 70, 1.4, "#dbe8f5")
    c.glow(330, 600, 620, "#ffc98e", 0.8, 0.55)
    c.mist(250, 110, "#c48f98", 0.55)
    c.ridge("0,620 60,604 130,612 170,590 220,610 330,620", 7, "#5d5474")
    _town(c, "#48466a", "#14172c", "#b98b95", lit=True)
    for x, size in ((560, 0.8), (680, 0.6)):
        _boat(c, x, 620, size, "#14172c", None)
    c.line("490,600 490,540", "#14172c", 4)
    c.lamp(490, 534, 6)
    c.birds((620, 150, 900, 320), 6, "#1d2140")
    c.water(620, "#131a33", "#ffd9b0")
    c.mist(605, 55, "#d8bfc4", 0.6)
    c.ridge("0,900 0,740 160,770 330,850 520,900", 16, "#0b0d1b")


def eel(c: Canvas) -> None:
    dark = "#08131c"
    c.wash(0, 600, "#08142a", "#16384d", "#4f8589")
    _moon(c, 470, 210, 62)
    c.mist(300, 90, "#6f9fa6", 0.5)
    c.ridge("0,600 0,470 300,500 620,560 1000,520 1600,430 1600,600", 22, "#26505d")
    c.mist(560, 45, "#8db7b6", 0.7)
    c.ridge("0,640 0,560 280,580 700,604 1200,580 1600,540 1600,640", 10, "#14323f")
    c.line("1010,580 1000,90", dark, 11)
    for end in ("700,528", "770,545", "1300,520", "1390,486"):
        c.line(f"1001,110 {end}", dark, 2)
    c.blob("1000,170 1000,170 830,120 830,120 810,300 740,480 740,480 900,470 1004,490 1004,490", "#3d5f6b")
    c.line("1004,492 730,482", dark, 8)
    c.line("1002,172 822,116", dark, 6)
    c.box(1060, 500, 110, 70, dark, 8)
    c.box(880, 524, 50, 44, dark)
    c.person(1225, 560, 120, dark)
    c.shape("1214,456 1236,455 1275,470 1258,476 1234,466 1215,466", "#d8473a")
    c.shape("690,524 860,560 1140,560 1320,514 1396,484 1318,540 1260,640 740,640", "#17457c")
    for drop in (0, 26, 52):
        c.line(
            placed(f"{696 + drop / 2},526 860,561 1140,561 {1318 - drop / 2},517", 0, drop),
            dark,
            5 - drop / 18,
        )
    c.lamp(1115, 526, 11)
    c.glow(1115, 526, 300, "#ffb457", 0.3)
    c.water(640, "#06121e", "#bfe4e0")
    c.mist(650, 35, "#8db7b6", 0.35)
    for _reed in range(150):
        x = c.random.choice((c.random.gauss(60, 150), c.random.gauss(1600, 80)))
        top, lean = c.between(600, 860), c.between(-10, 50)
        c.shape(
            [
                (x - 3, 900),
                (x + lean / 3, top + 90),
                (x + lean, top),
                (x + lean / 3 + 4, top + 90),
                (x + 4, 900),
            ],
            "#040b11",
        )


def causeway(c: Canvas) -> None:
    c.wash(0, 470, "#101d30", "#34566a", "#8fb0b0")
    _moon(c, 520, 170, 44)
    c.mist(190, 100, "#7f9faa", 0.75)
    c.ridge("760,470 880,430 1000,408 1200,412 1330,470", 9, "#35505f")
    _ruin(c, 1050, 420, 0.34, "#35505f", "#7d9ba0")
    c.fire(1205, 416, 20)
    c.water(470, "#0b1826", "#d5ecea")
    c.mist(465, 45, "#b9cfcd", 0.8)
    for step in range(46):
        near = (step / 45) ** 2.2
        x, y, half = 1000 - 620 * near**0.6 + 230 * near, 474 + 440 * near, 12 + 250 * near
        for across in range(-2, 3):
            stone = mixed("#7f9a9f", c.random.choice(("#1a2935", "#22343f", "#2b3f4a")), near**0.35)
            middle = x + half * (across * 0.4 + c.between(-0.08, 0.08))
            c.disc(middle, y + 5 * near, half * 0.25, "#0b1826aa", 1 + 13 * near)
            c.disc(middle, y, half * 0.23, stone, 1 + 11 * near)
        if step % 5 == 3:
            post, tall = x - half * 1.15, 14 + 330 * near
            c.line(
                [(post, y), (post + c.between(-0.07, 0.07) * tall, y - tall)],
                mixed("#4a6570", "#070e16", near**0.3),
                2 + 20 * near,
            )
    for x, y, tall in ((735, 590, 74), (690, 612, 88), (655, 650, 112)):
        c.person(x, y, tall, "#0d1822")
    c.lamp(752, 556, 4)
    c.mist(680, 110, "#9db9bb", 0.3)


def abbey(c: Canvas) -> None:
    dark = "#0d111d"
    c.wash(0, 700, "#0a1026", "#1f3350", "#50687c")
    _moon(c, 330, 190, 50)
    c.mist(270, 130, "#64809a", 0.6)
    c.glow(1240, 560, 640, "#e8672c", 0.75)
    _ruin(c, 780, 640, 1, "#171c2e", "#c9743f")
    c.glow(780, 620, 240, "#ffc46b", 0.6)
    c.fire(1280, 636, 105)
    c.ridge("180,700 330,640 700,628 1100,634 1400,630 1540,700", 10, dark)
    for x, tall in ((1150, 100), (1195, 92), (1385, 104), (782, 150)):
        c.person(x, 640, tall, dark, pole=True)
    c.water(700, "#080d1a", "#ffc48e")
    c.mist(690, 40, "#8e9db0", 0.45)
    c.ridge("0,900 0,690 110,730 260,850 420,900", 20, "#05070e")


def dawn(c: Canvas) -> None:
    near = "#3a2c42"
    c.wash(0, 620, "#5a7fae", "#c9a9b4", "#ffcf98", "#ffe9b8")
    c.mist(190, 110, "#ffe2c4", 0.8)
    c.glow(400, 520, 620, "#fff6d6", 0.95)
    c.disc(400, 520, 58, "#fffdf0")
    _town(c, "#b98f92", near, "#f4c9a6", lit=False)
    for x, size in ((60, 0.3), (310, 0.26), (215, 0.4), (130, 0.55), (420, 0.36)):
        _boat(c, x, 620, size, "#9a7378", "#cf9a88")
    for x in range(486, 730, 13):
        c.person(x + c.between(-4, 4), 600, c.between(26, 40), near)
    c.birds((420, 150, 900, 380), 12, "#6b5066")
    c.water(620, "#4a5578", "#fff3cf")
    c.mist(610, 40, "#ffe9c4", 0.55)
    for x, y, size in ((250, 730, 1.3), (620, 830, 1.9)):
        c.disc(x, y + 4, 62 * size, "#2a244055", 9 * size)
        _boat(c, x, y, size, "#2c2236", "#b5523f")


SCENES = (tower, eel, causeway, abbey, dawn)

"""The scenes of Pump Nine."""

from itertools import pairwise

from drawing_canvas import Canvas, mixed, placed

STAIN = "#b6f25c"
_HOUND = (
    "-62,-58 -40,-48 0,-52 26,-58 34,-66 36,-80 44,-68 52,-66 72,-54 70,-50 56,-51 66,-43 44,-44"
    " 32,-30 38,0 31,0 22,-26 16,0 10,0 10,-28 -20,-37 -28,-22 -22,0 -29,0 -38,-22 -48,-14 -48,0"
    " -54,0 -55,-18 -44,-40"
)


def _flats(c: Canvas, level: float, far: str, near: str, hills: str) -> None:
    """A cracked lake bed, with mesas behind it."""
    mesas = "0,5 0,-70 170,-78 230,-24 520,-10 580,-52 700,-50 770,-8 1300,-18 1380,-90 1600,-100 1600,5"
    c.ridge(placed(mesas, 0, level), 6, hills)
    c.wash(level, 900, far, near)
    rows = []
    for step in range(1, 13):
        rows.append([])
        for across in range(-22, 23):
            close = ((step + c.between(-0.45, 0.45)) / 11) ** 2.4
            x = 800 + (across + c.between(-0.4, 0.4)) * (30 + 190 * close)
            rows[-1].append((x, level + close * (900 - level)))
    for step, (row, nearer) in enumerate(pairwise(rows)):
        crack = f"#2a1614{step * 9:02x}"
        c.line(nearer, crack, 0.6 + step / 8)
        for ends in zip(row, nearer, strict=True):
            if c.random.random() < 0.7:
                c.line(ends, crack, 0.6 + step / 8)


def _water_tower(c: Canvas, x: float, y: float, size: float, colour: str) -> None:
    c.shape(
        placed(
            "-110,-330 -110,-470 -122,-470 0,-535 122,-470 110,-470 110,-330 60,-300 -60,-300", x, y, size
        ),
        colour,
    )
    c.shape(placed("-110,-330 -110,-470 -84,-470 -84,-330", x, y, size), "#ffd9a02e")
    for path, width in (
        ("-135,0 -92,-330", 10), ("135,0 92,-330", 10), ("0,0 0,-310", 15), ("-136,-332 136,-332", 7),
        ("-134,-332 -134,-362 134,-362 134,-332", 2), ("0,-530 0,-575 44,-562 0,-552", 3),
        ("-132,-10 120,-115 -120,-115 106,-220 -106,-220 94,-320", 3),
        ("132,-10 -120,-115 120,-115 -106,-220 106,-220 -94,-320", 3),
    ):  # fmt: skip
        c.line(placed(path, x, y, size), colour, width * size)
    for height in (-400, -436):
        c.line(placed(f"-110,{height} 110,{height}", x, y, size), "#00000030", 3 * size)


def _shacks(c: Canvas, left: float, right: float, y: float, size: float, colour: str) -> None:
    while left < right:
        wide, tall, pitch = c.between(70, 130), c.between(46, 84), c.between(-16, 16)
        roof = f"0,0 0,{-tall} -8,{-tall - 4} {wide + 8},{pitch - tall - 4} {wide},{pitch - tall} {wide},0"
        c.shape(placed(roof, left, y, size), colour)
        c.line(placed(f"20,{-tall + 14} 20,{-tall - c.between(14, 50)}", left, y, size), colour, 4 * size)
        c.box(left + wide * size / 2, y - 36 * size, 17 * size, 36 * size, "#00000044")
        left += (wide + c.between(4, 26)) * size


def _pipeline(c: Canvas, far: tuple[float, float], near: tuple[float, float], haze: str, iron: str) -> None:
    def at(close: float) -> tuple[float, float, float]:
        return far[0] + (near[0] - far[0]) * close, far[1] + (near[1] - far[1]) * close, 1.5 + 46 * close

    for one, other in pairwise((step / 18) ** 2.6 for step in range(19)):
        (x, y, r), (u, v, s), colour = at(one), at(other), mixed(haze, iron, other**0.3)
        c.shape(
            [(u - s * 0.4, v), (u + s * 0.4, v), (u + s * 0.9, v + s * 2.2), (u - s * 0.9, v + s * 2.2)],
            colour,
        )
        c.shape([(x, y - r), (u, v - s), (u, v + s), (x, y + r)], colour)
        c.shape([(x, y - r * 0.8), (u, v - s * 0.8), (u, v - s * 0.5), (x, y - r * 0.5)], "#ffe2b840")
        c.disc(u, v, s * 0.45, mixed(colour, "#000000", 0.2), s * 1.18)


def cistern(c: Canvas) -> None:
    dark = "#2e1c1e"
    c.wash(0, 610, "#2f6677", "#8fb0a2", "#f1cf92", "#f6b56f")
    c.mist(200, 90, "#fbe7bd", 0.55)
    c.glow(420, 330, 520, "#fff4cf", 0.9)
    c.disc(420, 330, 60, "#fffbe8")
    _flats(c, 610, "#e6ae72", "#7d4632", "#d1946b")
    _shacks(c, 760, 1600, 622, 0.7, "#a2664c")
    c.mist(605, 36, "#f8d59c", 0.6)
    _shacks(c, 1250, 1600, 690, 1.3, "#54302a")
    c.shape("950,700 1230,700 1600,800 1600,880", "#2a16143a")
    _water_tower(c, 1080, 700, 1.14, dark)
    c.line("1080,640 1030,640 1030,654", dark, 8)
    for place in range(20):
        x, y, tall = 985 - place * 46 + c.between(-9, 9), 704 + place**1.6, c.between(74, 96) + place * 3
        c.shape(
            [(x - 8, y), (x + 10, y), (x + tall, y + tall / 3), (x + tall * 0.8, y + tall / 3)], "#2a161433"
        )
        c.person(x, y, tall * c.random.choice((1, 1, 1, 0.65)), dark)
        if place % 3 == 0:
            c.box(x + tall * 0.14, y - tall * 0.2, tall * 0.16, tall * 0.2, "#a8392a", 2)
    c.birds((620, 90, 900, 220), 4, dark)


def road(c: Canvas) -> None:
    dark = "#2a1a26"
    c.wash(0, 520, "#39386b", "#a85f7a", "#f59a62", "#ffd592")
    c.mist(220, 100, "#ffb98a", 0.65)
    c.glow(640, 470, 520, "#fff0bd", 0.9)
    c.disc(640, 462, 72, "#fff6d8")
    _flats(c, 520, "#f7d2a8", "#86607a", "#c47c78")
    c.glow(640, 540, 420, "#fff0bd", 0.6, 0.25)
    _pipeline(c, (720, 518), (-80, 730), "#c98f86", dark)
    c.shape("900,664 1370,672 1600,800 1080,800", "#2a1a2644")
    c.shape("900,666 898,590 930,580 942,506 964,494 1356,520 1374,540 1370,674", "#7c4a2c")
    c.shape("898,612 1372,632 1370,674 900,666", "#4a2c28")
    c.line("934,590 1372,612", dark, 5)
    for window in range(7):
        c.shape(
            placed("0,0 44,3 42,50 -3,47", 962 + window * 57, 520 + window * 3.4),
            "#f7b97c" if window % 3 else dark,
        )
    for x in (985, 1280):
        c.disc(x, 668, 36, dark)
    c.blob("850,690 900,660 1100,668 1380,666 1440,694 1200,706 940,704", "#b98f8c")
    c.person(1130, 508, 112, dark)
    c.line("1140,422 1172,392", dark, 8)
    c.shape("1160,376 1204,356 1218,386 1174,406", dark)
    for x, y, size, facing in ((790, 700, 1.05, 1), (1440, 750, 1.3, -1), (1000, 830, 1.7, 1)):
        c.shape(placed("-54,0 38,0 -50,-24 -120,-26", x, y, size), "#2a1a2640")
        c.shape(placed(_HOUND, x, y, size, facing), "#170f1a")
        c.lamp(x + 51 * size * facing, y - 60 * size, 1.5 * size, STAIN)


def station(c: Canvas) -> None:
    dark, brick = "#120f1e", "#261d30"
    c.wash(0, 640, "#0e1433", "#2f2f5e", "#8d4a68", "#f08a52")
    c.specks((0, 0, 1600, 300), 150, 1.5, "#e8e4ff")
    c.glow(420, 640, 640, "#ffb066", 0.8, 0.45)
    c.mist(400, 80, "#3a2a52", 0.8)
    _flats(c, 640, "#70445a", "#17122a", "#553555")
    c.shape("1250,680 1266,110 1258,110 1258,92 1318,92 1318,110 1310,110 1328,680", brick)
    c.shape("700,690 700,400 680,400 950,262 1220,400 1200,400 1200,490 1450,520 1450,690", brick)
    c.line("680,400 950,262 1220,400", dark, 10)
    c.disc(950, 362, 34, "#b0607055")
    c.ring(950, 362, 36, dark, 6)
    for x in range(742, 1150, 94):
        c.glow(x + 22, 540, 130, "#ff9d4d", 0.3)
        c.box(x, 450, 46, 160, "#e8934c" if x > 900 else "#7a4548", 22)
        for bar in (f"{x + 23},450 {x + 23},610", *(f"{x},{y} {x + 46},{y}" for y in (490, 530, 570))):
            c.line(bar, brick, 4)
    c.lamp(1385, 580, 13, "#9fe3e0")
    c.line("0,668 560,656 600,640 612,590 650,570 704,570", dark, 30)
    c.fire(880, 752, 34)
    for x, size in ((690, 1), (1110, 1.15), (1340, 1)):
        c.blob(placed("-70,-40 -70,-40 -74,-120 0,-112 74,-120 70,-40 70,-40", x, 760, size), "#4a3340")
        c.box(x - 80 * size, 760 - 48 * size, 160 * size, 20 * size, dark)
        for wheel in (-46, 46):
            c.ring(x + wheel * size, 760 - 20 * size, 26 * size, dark, 6)
    for x in (825, 950):
        c.person(x, 764, 104, dark, pole=x > 900)
    for x in (*range(20, 520, 120), 1480, 1590):
        c.line(f"{x},900 {x + 6},720 {x + 26},696", "#08060f", 8)
    for y in (730, 775, 820):
        c.line(f"0,{y} 260,{y + 9} 505,{y}", "#08060f", 2)


def intake(c: Canvas) -> None:
    mud = "#090f0e"
    c.wash(0, 660, "#060d10", "#10292b", "#1c4441")
    for radius in range(980, 300, -130):
        c.disc(940, 560, radius, mixed("#2a5a52", "#060d10", (radius - 300) / 760))
        c.ring(940, 560, radius, "#03080a", 20)
        c.ring(940, 560, radius - 20, "#7fc9a522", 3)
    c.mottle("#03080a", 0.5, 14)
    c.glow(940, 480, 620, "#5fae6a", 0.55)
    c.disc(940, 450, 268, "#2c3b38")
    c.disc(940, 450, 236, "#477c4c")
    c.glow(940, 400, 240, STAIN, 0.6)
    c.blob("600,680 700,560 760,380 860,270 980,290 1090,350 1140,520 1320,680", mud)
    c.blob("760,600 620,560 560,440 610,340 660,330 660,330 604,410 640,500 800,500", mud)
    c.blob("1100,600 1290,560 1370,420 1320,290 1260,270 1260,270 1326,380 1270,490 1090,490", mud)
    for x, y, size in (
        (880, 390, 17),
        (985, 372, 12),
        (1040, 440, 20),
        (935, 470, 26),
        (820, 480, 11),
        (930, 540, 10),
        (860, 555, 13),
        (930, 335, 7),
    ):
        c.glow(x, y, size * 4, STAIN, 0.5)
        c.disc(x, y, size, "#e2ff9a", size * 0.62)
        c.disc(x, y, size * 0.18, mud, size * 0.6)
    for x in (700, 868, 1036):
        c.line(f"{x},660 {x},580 {x + 144},580 {x + 144},660", "#7e948e", 6)
    c.water(660, "#030a0b", STAIN)
    c.mist(655, 40, "#6fb58a", 0.4)
    c.shape("250,505 900,300 900,680", "#ffe2a012")
    c.glow(250, 505, 330, "#ffc46b", 0.5)
    for step in range(9):
        c.box(0, 590 + step * 36, 250 + step * 34, 40, "#040708")
    for x, tall in ((205, 170), (95, 186)):
        c.person(x, 592, tall, "#040708")
    c.lamp(250, 505, 8)
    c.specks((560, 200, 1400, 640), 60, 2, STAIN)


def water(c: Canvas) -> None:
    dark = "#26283c"
    c.wash(0, 600, "#2d5c96", "#86b4cf", "#f8d9c0", "#ffe3a3")
    c.mist(210, 110, "#fff0e0", 0.8)
    c.glow(930, 560, 620, "#fffbe0", 0.95)
    c.disc(930, 548, 64, "#fffff4")
    _flats(c, 600, "#ffeccb", "#8f8aa8", "#c3adb8")
    c.glow(930, 610, 420, "#fffbe0", 0.7, 0.25)
    _shacks(c, 1060, 1560, 606, 0.5, "#6a617e")
    _water_tower(c, 1160, 606, 0.8, "#4b4866")
    c.person(1205, 200, 36, "#4b4866")
    c.birds((640, 170, 1000, 340), 10, "#4b4866")
    _pipeline(c, (1060, 600), (-80, 700), "#8d84a0", dark)
    for x, y, tall in ((660, 740, 104), (580, 776, 130), (470, 820, 160)):
        c.shape(
            [(x - 10, y), (x + 12, y), (x - tall * 0.7, y + tall / 2), (x - tall, y + tall / 2)], "#26283c38"
        )
        c.person(x, y, tall, dark)


SCENES = (cistern, road, station, intake, water)

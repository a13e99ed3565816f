"""The people and the creatures of both adventures."""

from drawing_canvas import Canvas, mixed, placed
from drawing_survival import STAIN

_INK = "#1d1620"
_HOOD = "192,30 192,30 280,80 310,210 290,300 192,330 94,300 74,210 104,80"


def _bust(c: Canvas, backdrop: str, coat: str) -> None:
    c.wash(0, 384, mixed(backdrop, _INK, 0.55), backdrop)
    c.glow(170, 170, 260, mixed(backdrop, "#ffffff", 0.4), 0.8)
    c.blob("20,440 36,310 150,276 234,276 348,310 364,440", coat)
    c.blob("230,440 236,280 348,310 364,440", "#00000030")


def _face(c: Canvas, skin: str, brows: str, frown: float = 0, smile: float = 0, old: bool = False) -> None:
    shade = mixed(skin, "#40202c", 0.28)
    c.shape("162,230 222,230 226,290 192,324 158,290", shade)
    for x in (124, 260):
        c.disc(x, 182, 11, shade, 19)
    c.blob("192,72 262,88 266,180 246,246 192,276 138,246 118,180 122,88", shade)
    c.blob("186,72 240,88 244,180 232,240 190,274 138,246 118,180 122,88", skin)
    for side in (1, -1):
        c.blob(placed("13,172 13,172 28,161 44,171 44,171 29,179", 192, 0, 1, side), "#f6efe4")
        c.disc(192 + 28 * side, 170, 6.5, _INK)
        c.disc(190 + 28 * side, 168, 1.6, "#ffffff")
        c.line(placed("12,171 21,165 34,164 45,171", 192, 0, 1, side), _INK, 2.5)
        c.line(placed(f"11,{151 + frown} 30,147 48,{152 - frown / 2}", 192, 0, 1, side), brows, 5.5)
        c.glow(192 + 38 * side, 204, 30, "#d8504a", 0.3)
        if old:
            c.line(placed("18,186 30,188 42,184", 192, 0, 1, side), "#40202c50", 1.5)
            c.line(placed("19,210 29,224 31,238", 192, 0, 1, side), "#40202c50", 2)
    c.shape("195,170 206,207 193,214 180,208 196,205", shade)
    c.blob(
        [
            (170, 233 - smile),
            (170, 233 - smile),
            (192, 229),
            (214, 233 - smile),
            (214, 233 - smile),
            (192, 245),
        ],
        mixed(skin, "#8e2f38", 0.45),
    )
    c.line([(170, 233 - smile), (183, 235), (201, 235), (214, 233 - smile)], "#40202c", 2)


def _parted_hair(c: Canvas, colour: str) -> None:
    c.blob("200,60 130,62 106,140 122,186 122,186 134,126 184,112 204,84", colour)
    c.blob("190,60 256,64 278,140 262,186 262,186 250,128 212,110 194,84", mixed(colour, _INK, 0.2))


def _collar(c: Canvas, colour: str) -> None:
    for side in (1, -1):
        c.shape(placed("34,262 76,292 56,322 66,334 4,384 2,330", 192, 0, 1, side), colour)


def _scarf(c: Canvas, colour: str) -> None:
    c.blob("140,256 192,286 244,256 266,300 192,340 118,300", colour)
    c.blob("214,304 250,300 276,384 232,400", mixed(colour, _INK, 0.25))
    c.line("138,290 186,310 244,290", "#00000030", 3)


def _goggles(c: Canvas, y: float, glass: str) -> None:
    c.line(f"120,{y + 4} 192,{y - 2} 264,{y + 4}", "#3a2a24", 13)
    for x in (162, 222):
        c.disc(x, y, 25, "#a9813f")
        c.disc(x, y, 18, glass)
        c.line(f"{x - 9},{y + 3} {x + 3},{y - 10}", "#ffffff90", 4)


def _eye(c: Canvas, x: float, y: float, size: float, colour: str) -> None:
    c.glow(x, y, size * 4, colour, 0.7)
    c.disc(x, y, size, mixed(colour, "#ffffff", 0.5), size * 0.6)


def ilse(c: Canvas) -> None:
    _bust(c, "#b9795a", "#3c4a6b")
    c.disc(192, 56, 36, "#c9c7cc")
    _face(c, "#e6b796", "#e8e6e6", frown=-5, old=True)
    _parted_hair(c, "#ecebea")
    _scarf(c, "#d9c9a3")


def dunmore(c: Canvas) -> None:
    _bust(c, "#5d7f6c", "#54263c")
    c.blob("110,110 274,110 284,240 100,240", "#6b5a52")
    _face(c, "#ecc3a4", "#54443e", frown=-3, smile=5)
    _collar(c, "#e9e0cf")
    c.blob("162,226 192,212 222,226 192,222", "#54443e")
    c.blob("122,120 122,120 130,26 254,26 262,120 262,120", "#231a2a")
    c.box(124, 92, 136, 16, "#c9a043")
    c.disc(192, 120, 112, "#231a2a", 17)
    for link in range(-6, 7):
        c.ring(192 + link * 15, 366 - link * link * 1.7, 9, "#e3b94e", 4)


def nessa(c: Canvas) -> None:
    _bust(c, "#2f7089", "#2a2f3f")
    c.blob("110,80 274,80 306,270 250,300 130,300 80,270", "#22171c")
    _face(c, "#c68c62", "#22171c", frown=3, smile=3)
    _parted_hair(c, "#2e1f24")
    _scarf(c, "#cf3f35")
    c.ring(122, 210, 11, "#e3b94e", 3)
    c.line("222,200 242,192", "#2c5fb0b0", 6)


def grist(c: Canvas) -> None:
    _bust(c, "#b8542b", "#33302f")
    _face(c, "#d9a07e", "#7a3a1e", frown=7)
    _collar(c, "#57504a")
    c.blob("120,176 120,176 150,222 192,208 234,222 264,176 264,176 274,280 192,356 110,280", "#8a4322")
    c.blob("166,232 166,232 218,230 218,230 194,250", "#f1e6d2")
    c.line("122,186 262,138", _INK, 5)
    c.disc(163, 172, 20, _INK, 17)
    c.blob("116,126 116,126 124,44 260,44 268,126 268,126", "#27384a")
    c.box(114, 104, 156, 28, "#34495f", 10)


def wrecker(c: Canvas) -> None:
    _bust(c, "#45526f", "#8a7430")
    c.blob(_HOOD, "#a58a38")
    c.disc(192, 186, 88, "#2b2418", 112)
    _face(c, "#c99b7c", "#33261f", frown=6)
    c.blob("118,194 118,194 192,186 266,194 266,194 246,290 192,320 138,290", "#2c3340")
    c.blob("100,146 100,146 130,56 254,56 284,146 284,146 192,116", "#b89b41")
    c.line("340,384 334,90 320,56 334,32 358,40", "#171a22", 9)


def abbot(c: Canvas) -> None:
    _bust(c, "#1f5a5e", "#16292e")
    c.blob(_HOOD, "#213c40")
    c.blob("192,76 192,76 266,140 262,250 192,304 122,250 118,140", "#050b0e")
    c.blob("192,112 250,130 246,206 222,222 218,268 166,268 162,222 138,206 134,130", "#6f9d94")
    c.shape("192,196 201,218 183,218", "#050b0e")
    for x in (167, 217):
        c.disc(x, 176, 19, "#050b0e", 21)
        _eye(c, x, 178, 6, "#8ff5e0")
    for x in range(174, 214, 9):
        c.line(f"{x},238 {x},256", "#050b0e", 2)
    for x, y in ((118, 110), (140, 80), (256, 96), (278, 150), (98, 190)):
        c.line(placed("0,0 -6,30 3,60 -4,96", x, y, c.between(0.7, 1.3)), "#3f7a4c", 6)
    c.specks((20, 20, 364, 364), 26, 3, "#8ff5e0")


def quill(c: Canvas) -> None:
    _bust(c, "#d3a05a", "#3f6468")
    c.disc(192, 122, 88, "#77747c", 78)
    _face(c, "#8e5b3f", "#35292b", frown=1, old=True)
    c.blob("116,136 116,136 126,62 258,62 268,136 268,136 192,100", "#b4472f")
    _collar(c, "#2d4a4f")
    c.ring(192, 336, 10, "#e3b94e", 4)
    c.line("192,344 192,376 204,376", "#e3b94e", 5)


def teo(c: Canvas) -> None:
    _bust(c, "#a85f7a", "#c08a35")
    _face(c, "#d8a479", "#2c1f1c", frown=-7, smile=7)
    _parted_hair(c, "#2c1f1c")
    _collar(c, "#8a5a26")
    c.line("168,224 188,219 196,219 216,224", "#2c1f1c", 4)
    c.blob("182,252 202,252 192,284", "#2c1f1c")
    c.blob("120,112 120,112 130,36 192,52 254,30 262,100 262,100", "#5b4034")
    c.blob("76,126 192,92 310,92 290,116 192,122", "#452f28")


def odile(c: Canvas) -> None:
    _bust(c, "#4b8a86", "#37475f")
    for _curl in range(40):
        c.disc(c.between(118, 266), c.between(66, 150), 22, c.random.choice(("#a9a6ac", "#8d8a92")))
    _face(c, "#96634a", "#b9b6bc", frown=4, old=True)
    _goggles(c, 108, "#7fc9c4")
    for x in (104, 256):
        c.box(x, 292, 26, 100, "#b8622e")
    c.line("146,206 166,212", "#1d162070", 7)


def sable(c: Canvas) -> None:
    _bust(c, "#8d4a48", "#38302e")
    c.line("300,330 344,90", "#1b1a20", 15)
    _face(c, "#c9977a", "#1d1620", frown=6, smile=-2)
    _parted_hair(c, "#1f1a22")
    c.line("150,76 132,112 126,150", "#d9d5d5", 6)
    c.line("230,136 222,160", "#8e3f3f", 3)
    c.line("220,182 214,208", "#8e3f3f", 3)
    _scarf(c, "#c9b48e")


def drifter(c: Canvas) -> None:
    _bust(c, "#94705c", "#6a5a48")
    c.blob(_HOOD, "#85735a")
    _face(c, "#b98462", "#33261f")
    c.blob("100,146 100,146 130,56 254,56 284,146 284,146 192,116", "#9a866a")
    c.blob("118,198 118,198 192,190 266,198 266,198 246,290 192,330 138,290", "#d5c6a8")
    c.line("134,230 192,246 250,230", "#00000028", 4)
    _goggles(c, 170, "#3a2f38")


def hound(c: Canvas) -> None:
    _bust(c, "#6f5a86", "#17121c")
    for side in (1, -1):
        c.shape(
            placed("0,104 44,108 104,24 108,140 116,200 70,262 38,332 0,340", 192, 0, 1, side),
            "#211a28" if side < 0 else "#17121c",
        )
        c.shape(placed("62,112 96,60 96,136", 192, 0, 1, side), "#40304a")
        c.shape(placed("0,160 22,190 36,270 0,284", 192, 0, 1, side), "#33293d")
        c.glow(192 + 50 * side, 180, 52, STAIN, 0.6)
        c.shape(placed("28,192 74,164 62,190", 192, 0, 1, side), "#e2ff9a")
        for across, length in ((28, 34), (15, 16), (4, 14)):
            c.shape(
                placed(f"{across - 5},290 {across + 5},288 {across},{290 + length}", 192, 0, 1, side),
                "#e9e4d2",
            )
    c.blob("166,248 218,248 192,284", "#07060a")
    c.line("206,320 207,366", STAIN, 3)


def mother(c: Canvas) -> None:
    _bust(c, "#3f7446", "#0c1412")
    c.blob("20,400 70,250 90,110 180,40 280,80 310,230 370,400", "#0c1412")
    c.blob("92,230 106,120 176,66 130,130", "#7fc9a530")
    for x, y, size in (
        (186, 196, 34),
        (140, 136, 15),
        (236, 126, 19),
        (266, 212, 14),
        (112, 240, 17),
        (230, 280, 20),
        (150, 310, 11),
        (190, 96, 8),
    ):
        _eye(c, x, y, size, STAIN)
        c.disc(x, y, size * 0.17, "#0c1412", size * 0.58)
    for rib in range(3):
        c.line(placed("0,0 16,-14 38,-12", 262, 330 + rib * 18), "#bdb89f", 5)


CHASSIS = (ilse, dunmore, nessa, grist, wrecker, abbot)
SURVIVAL = (quill, teo, odile, sable, drifter, hound, mother)

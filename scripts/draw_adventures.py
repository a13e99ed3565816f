"""Draws the pictures of the adventures that ship with Tablewright. Each is seeded with its own name.

python scripts/draw_adventures.py [NAME...]
"""

import sys
from pathlib import Path

import drawing_chassis
import drawing_maps
import drawing_portraits
import drawing_survival
from drawing_canvas import Canvas

SHIPPED = Path(__file__).parent.parent / "src/tablewright/table/adventures/shipped"
SCENE, MAP, PORTRAIT = (1600, 900), (1500, 1000), (384, 384)
PICTURES = (
    ("chassis", SCENE, drawing_chassis.SCENES),
    ("chassis", MAP, [drawing_maps.abbey_map]),
    ("chassis", PORTRAIT, drawing_portraits.CHASSIS),
    ("survival", SCENE, drawing_survival.SCENES),
    ("survival", MAP, [drawing_maps.station_map]),
    ("survival", PORTRAIT, drawing_portraits.SURVIVAL),
)


def main(wanted: list[str]) -> None:
    for game, size, drawings in PICTURES:
        for drawing in drawings:
            name = drawing.__name__.replace("_", "-")
            if name in wanted or not wanted:
                drawing(canvas := Canvas(size, name))
                path = SHIPPED / game / "pictures" / f"{name}.webp"
                path.parent.mkdir(exist_ok=True)
                canvas.finished().save(path, quality=84, method=6)


if __name__ == "__main__":
    main(sys.argv[1:])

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

PACKAGE = Path(__file__).parent.parent / "src/tablewright"
SHIPPED = PACKAGE / "table/adventures/shipped"
# The front page shows a square of each adventure's first scene.
COVERS = {"tower": (570, 0, 1470, 900), "cistern": (600, 0, 1500, 900)}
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
                picture = canvas.finished()
                picture.save(SHIPPED / game / "pictures" / f"{name}.webp", quality=84, method=6)
                if name in COVERS:
                    picture.reduce(2, COVERS[name]).save(
                        PACKAGE / f"web/static/covers/{game}.webp", quality=80
                    )


if __name__ == "__main__":
    main(sys.argv[1:])

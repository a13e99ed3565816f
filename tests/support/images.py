"""Small picture files, and a look inside the ones that come back."""

import random
from functools import cache
from io import BytesIO

from PIL import Image

from tablewright.table.card import GMS
from tablewright.table.pictures import storing

# The pictures that a table is given for random play and for the rules' examples, each with its colour.
STOCK = {"harbour.png": "blue", "cellar.png": "black"}


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 30), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def noise(size=(64, 48), seed=0):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def opened(data):
    return Image.open(BytesIO(data))


@cache
def _prepared(name):
    return storing.prepare(name, plain(STOCK[name]))


def stock_pictures(table):
    """A picture's id is its colour, so that twin tables are alike."""
    with table.store.changing(table.campaign.id) as connection:
        for name, colour in STOCK.items():
            storing.put(
                table.store.picture_rows(table.campaign.id, connection), _prepared(name), GMS, id=colour
            )

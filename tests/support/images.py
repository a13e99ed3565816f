"""Small picture files, and a look inside the ones that come back."""

import random
from io import BytesIO

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 30), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def noise(size=(64, 48), seed=0):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))


def opened(data):
    return Image.open(BytesIO(data))

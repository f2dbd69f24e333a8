"""Reading tokens as 1, 2, 3 or A, B, C."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazevision.vision.series import read_series
from mazevision.vision.view import disc


def token(text):
    image = Image.new("L", (60, 60))
    ImageDraw.Draw(image).text((30, 30), text, 255, ImageFont.load_default(40), "mm")
    return np.array(image.crop(image.getbbox()), np.float32)[..., None]


def test_the_dots_that_mark_the_ends_are_no_part_of_a_series():
    dot = 255.0 * disc(14)[..., None]
    assert read_series([dot, *map(token, "231"), dot]) == ({1: 2, 2: 3, 3: 1}, False)


def test_other_characters_are_no_series():
    assert not read_series(list(map(token, "XKW"))).places

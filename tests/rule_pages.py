"""The known maze at twice its size, as puzzles with a rule."""

import known_maze
import numpy as np
from known_maze import PITCH
from PIL import Image, ImageDraw, ImageFont

from mazevision.formats.font import font_path

ZOOM = 2
ROUTE = ZOOM * known_maze.ROUTE


def page(*, cut=(), shut=()):
    """The known maze at twice its size, with the wall or the doorway between each two cells changed."""
    image = known_maze.picture().resize(np.multiply(known_maze.SIZE, ZOOM).tolist(), Image.NEAREST)
    draw = ImageDraw.Draw(image)
    for pairs, colour, reach in ((cut, "white", 0.42), (shut, "black", 0.5)):
        for here, there in pairs:
            half = (there - here)[::-1] * reach
            draw.line([*((here + there) / 2 - half), *((here + there) / 2 + half)], colour, 10 if cut else 6)
    return image, draw


def short_cut():
    """The places along the route of the two cells, side by side, that lie farthest apart along it."""
    gaps = np.linalg.norm(ROUTE[:, None] - ROUTE, axis=2)
    return max(np.argwhere(gaps < 1.1 * ZOOM * PITCH).tolist(), key=lambda pair: pair[1] - pair[0])


FIRST, LAST = short_cut()
DETOUR = ROUTE[FIRST + 1 : LAST]


def with_tokens(names, colour="purple"):
    image, draw = page(cut=[ROUTE[[FIRST, LAST]]])
    for name, at in zip(names, [ROUTE[1], DETOUR[1], ROUTE[-3]], strict=True):
        draw.text(at.tolist(), name, colour, ImageFont.truetype(font_path(), 34), anchor="mm")
    return image


def with_portals():
    image, draw = page(shut=[ROUTE[9:11]])
    for at in ROUTE[[5, 14]]:
        draw.regular_polygon((*at, 15), 5, fill="orange", outline="black")
    return image

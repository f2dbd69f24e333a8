"""Finding a maze on a page of two flat colours, where two marks show which colour is the floor."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.arrays import borders, flood, ridge_depths
from mazevision.vision.cues.marks import SMALL_MARK, describe_marks
from mazevision.vision.find.outline import fill_holes, hull_of
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, View, quantile, square

FLAT = 0.85  # of the page, that its two colours cover
WIDEST_ROOM = 2.5  # times the corridors' width; a wider place is a margin
SHORTEST_FLOOR = 9  # times its width
WHOLE = 0.6  # of all that is drawn, that the maze spans; else the page may hold another


def plain_maze(pyramid: Pyramid) -> MazeImage | None:
    """Return the maze whose floor is an even, winding area of one colour with just two marks on it."""
    view = pyramid.levels[-1]
    if not (shades := _two_shades(view.pixels)):
        return None
    # A shade that runs all round the picture is its margin, as far as that reaches.
    margin = next((flood(shade, (0, 0)) for shade in shades if all(map(np.all, borders(shade)))), 0)
    drawn = np.ones_like(shades[0]) - margin
    return next(filter(None, (_maze_on_shade(pyramid, view, shade & drawn, drawn) for shade in shades)), None)


def _two_shades(pixels: Pixels) -> list[Pixels]:
    """Return a mask of each of the two commonest colours, or none if much of the picture has others."""
    left = sparse = pixels[::7, ::5].reshape(-1, pixels[0, 0].size).astype(np.int16)
    colours: list[Pixels] = []
    while len(left) and len(colours) < 2:
        codes = (left // 8) @ 32 ** np.arange(left.shape[1])
        colours.append(left[(codes == np.bincount(codes).argmax()).argmax()])
        left = left[np.abs(left - colours[-1]).max(axis=1) > 2 * FAINTEST_INK]
    if len(colours) < 2 or len(left) > (1 - FLAT) * len(sparse):
        return []
    bounds = ((own - float(FAINTEST_INK), own + float(FAINTEST_INK)) for own in colours)
    return [cv2.inRange(pixels, low, high) // 255 for low, high in bounds]


def _maze_on_shade(pyramid: Pyramid, view: View, shade: Pixels, drawn: Pixels) -> MazeImage | None:
    """Return the maze whose floor is this colour's mask, if that is even, winds, and has just two spots."""
    contours, tree = cv2.findContours(shade, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [contour for at, contour in enumerate(contours) if tree[0, at, 3] >= 0]
    if len(holes) < 2:
        return None
    width, _ = _widths(shade)
    sizes = [max(cv2.boundingRect(hole)[2:]) - 2 for hole in holes]  # a hole's contour lies round it
    spots = [hole for hole, size in zip(holes, sizes, strict=True) if 2 < size < width]
    if len(spots) != 2:
        return None
    marks = cv2.drawContours(np.zeros_like(shade), spots, -1, (1,), cv2.FILLED)
    pieces = cv2.connectedComponents(cv2.max(shade, marks), connectivity=4)[1]
    floor = np.isin(pieces, [pieces[tuple(spot[0, 0, ::-1])] for spot in spots]).view(np.uint8)
    width, widest = _widths(floor)
    islands = fill_holes(floor) - floor
    if (
        widest > WIDEST_ROOM * width
        or cv2.countNonZero(floor) < SHORTEST_FLOOR * width**2
        or cv2.contourArea(hull_of(floor)) < WHOLE * cv2.contourArea(hull_of(drawn))
        or (cv2.countNonZero(islands) > width and _may_lead_round(floor, islands, spots))
    ):
        return None
    body = fill_holes(
        cv2.max(cv2.morphologyEx(floor, cv2.MORPH_CLOSE, square(width), borderValue=(0,)), floor)
    )
    pitch = width * cv2.countNonZero(body) / cv2.countNonZero(floor)
    inside = 255 * cv2.dilate(body, square(2 + (pitch - width) / 2))
    wall = np.pad(255 - 255 * floor[1:-1, 1:-1], 1, constant_values=255)  # the picture's edge is a wall too
    shortfall = SMALL_MARK * pitch - min(size for size in sizes if size > 2)  # here a small spot is no speck
    blobs = 255 * cv2.dilate(marks, square(max(0, shortfall / 2))) * floor
    return MazeImage(view, wall, inside, pitch, describe_marks(pyramid, view, blobs, wall, inside, pitch))


def _widths(floor: Pixels) -> tuple[float, float]:
    """Return the usual width of a floor's corridors, and the greatest."""
    ridge = ridge_depths(np.pad(floor, 1))
    return 2 * float(quantile(ridge)), 2 * float(ridge.max())


def _may_lead_round(floor: Pixels, islands: Pixels, spots: list[Pixels]) -> bool:
    """Return whether the floor round some walls may be the paper outside a maze, and no corridor of it."""
    hull = hull_of(islands)
    are_outside = all(cv2.pointPolygonTest(hull, spot[:, 0].mean(axis=0), False) < 0 for spot in spots)
    return are_outside or any(map(np.any, borders(floor)))

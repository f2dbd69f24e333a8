"""A maze as large as its page allows, with an arrow, a word and any picture at each end."""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.figure import Box, Embedded, Fill, Item, Label, Picture, Size
from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.graph import Mask, Pixels, Points
from mazevision.render.vector.layers import WORDS, Placed, arrow_weight, end_arrow, star_outline
from mazevision.vision.view import disc

Pictures = tuple[Embedded | None, Embedded | None]  # at the start and at the finish

# In points, on a page 6 inches wide.
ARROW_GAP, ARROW_LENGTH, ARROW_WIDTH, ARROW_HEAD = 4, 17, 2.2, 4.2
WORD_SIZE, WORD_BOX = 14, (46, 14)
PICTURE_BOX = 80, 68
CLEARANCE = 5  # round a word or a picture
WORD_REACH, PICTURE_REACH = 20, 48  # from the arrow, and a little more where cells are large

# The sizes of the maze and of its pictures that are tried: first the pictures shrink, and then the maze.
SCALES = [(1, 1.3), (1, 1.15), *((0.975**step, 1) for step in range(40))]
MASK_SIDE = 160  # pixels
SPREAD = np.array(list(product(np.linspace(-1, 1, 31), repeat=2)))  # the places that are tried, about a point
DOORWAY = 0.49  # pitches from its middle
GOAL_GREY = (150, 150, 150)


class Footprint:
    """The paper that some lines enclose, in a maze's pitches."""

    def __init__(self, maze: CleanMaze, lines: Sequence[Points], doorways: Sequence[Points] = ()) -> None:
        """Mark what the lines enclose, but for the square cells whose middles are `doorways`."""
        self._scale, self._corner = MASK_SIDE / (max(maze.size) + 4), maze.box[0] - 2
        mask, brush = np.zeros((MASK_SIDE, MASK_SIDE), np.uint8), disc(int(0.75 * self._scale) + 1)
        cv2.polylines(mask, [self._to_pixels(line) for line in lines], False, (1,))
        outlines, _ = cv2.findContours(cv2.dilate(mask, brush), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        mask = cv2.erode(cv2.drawContours(mask, outlines, -1, (1,), cv2.FILLED), brush).astype(np.uint8)
        for middle in doorways:
            (left, top), (right, bottom) = self._to_pixels(np.array([middle - DOORWAY, middle + DOORWAY]))
            mask[top + 1 : bottom, left + 1 : right] = 0
        self._sums = cv2.integral(mask)

    def is_free(self, lows: Points, highs: Points) -> Mask:
        """Return whether each box, given by two corners, lies clear of the footprint."""
        left, top = self._to_pixels(lows).clip(0, MASK_SIDE).T
        right, bottom = (self._to_pixels(highs) + 1).clip(0, MASK_SIDE).T
        sums = self._sums
        return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] == 0)

    def _to_pixels(self, points: Points) -> Pixels:
        return np.asarray(np.floor((points - self._corner) * self._scale), np.int32)


def fit_signposts(maze: CleanMaze, body: Box, pictures: Pictures, zoom: float) -> tuple[Placed, list[Item]]:
    """Return the maze as large as fits in the box, and the arrows, words and pictures at its ends."""
    # A wide door of a grid has room for the word beside its arrow.
    doorways = [end.point - end.outward / 4 for end in maze.ends if maze.is_grid and end.outward is not None]
    footprints = Footprint(maze, maze.walls, doorways), Footprint(maze, [*maze.walls, *maze.backdrop])
    for scale, picture_scale in SCALES:
        room = scale * body.width, scale * body.height
        slack = body.height - Placed(maze, body.middle, room, np.inf).box.height
        for drop in (0, slack / 4, slack / 2, -slack / 4):
            placed = Placed(maze, (body.middle[0], body.middle[1] + drop), room, np.inf)
            site = Site(placed, body, footprints, zoom)
            if items := site.signposts(pictures, picture_scale):
                return placed, items
    raise UsageError("The paper is too small for this maze and its words. Give a larger one.")


class Site:
    """A maze on its page, and the paper round it that is still free."""

    def __init__(self, placed: Placed, body: Box, footprints: Sequence[Footprint], zoom: float) -> None:
        self._placed, self._body, self._zoom = placed, body, zoom
        self._walls, self._artwork = footprints
        self._taken: list[Box] = []

    def signposts(self, pictures: Pictures, picture_scale: float) -> list[Item] | None:
        """Return the arrows, words and pictures, or None if any finds no room."""
        items: list[Item] = []
        for end, word, image in zip(self._placed.maze.ends, WORDS, pictures, strict=True):
            if end.room:
                items += self._in_room(end, word, image)
            elif outside := self._at_door(end, word, image, picture_scale):
                items += outside
            else:
                return None
        return items

    def _at_door(self, end: DrawnEnd, word: str, image: Embedded | None, scale: float) -> list[Item] | None:
        """Return the arrow, word and any picture outside an opening, or None if they find no room."""
        assert end.outward is not None
        zoom, door, leeway = self._zoom, self._placed.move(end.point), self._placed.cell / 2
        near, far = (door + zoom * gap * end.outward for gap in (ARROW_GAP, ARROW_GAP + ARROW_LENGTH))
        if not ((far >= self._body[:2]) & (far <= self._body[2:])).all():
            return None
        self._taken.append(Box(*np.minimum(near, far), *np.maximum(near, far)).inset(-zoom * ARROW_WIDTH))
        size, beyond = (zoom * WORD_BOX[0], zoom * WORD_BOX[1]), far + zoom * WORD_SIZE * end.outward
        if not (box := self._claim(size, far, beyond, zoom * WORD_REACH + leeway, self._walls)):
            return None
        weight = arrow_weight(self._placed.cell, zoom)
        pointer = end_arrow(end, near, far, weight * ARROW_HEAD, weight * ARROW_WIDTH)
        items: list[Item] = [pointer, _label_in(word, box)]
        if not image:
            return items
        size = Box(0, 0, *(scale * zoom * side for side in PICTURE_BOX)).fitted(image.size).size
        box = self._claim(size, far, far, zoom * PICTURE_REACH + leeway, self._artwork)
        return [*items, Picture(image, box)] if box else None

    def _in_room(self, end: DrawnEnd, word: str, image: Embedded | None) -> Iterator[Item]:
        """Yield the word, under the picture or else a star, for an end in a room of the maze."""
        side = 1.76 * end.room * self._placed.cell  # which leaves a rim of floor
        room = Box.about(tuple(self._placed.move(end.point)), (side, side))
        line = min(self._zoom * WORD_SIZE, side / 4)
        above = room._replace(bottom=room.bottom - 1.15 * line)
        if image:
            yield Picture(image, above.fitted(image.size))
        else:
            yield Fill([star_outline(above.middle, 0.45 * above.height)], GOAL_GREY, "ends")
        yield _label_in(word, room._replace(top=room.bottom - line))

    def _claim(self, size: Size, point: Points, best: Points, reach: float, avoided: Footprint) -> Box | None:
        """Reserve and return the free box of this size that is nearest `best`, within reach of the point."""
        half, body = np.array(size) / 2, self._body
        middles = (point + SPREAD * (half + reach)).clip(body[:2] + half, body[2:] - half)
        lows, highs = (middles + side * (half + self._zoom * CLEARANCE) for side in (-1, 1))
        is_free = avoided.is_free(self._placed.in_pitches(lows), self._placed.in_pitches(highs))
        for box in self._taken:
            is_free &= ((highs < box[:2]) | (lows > box[2:])).any(axis=1)
        is_free &= np.hypot(*np.maximum(np.abs(middles - point) - half, 0).T) <= reach
        if not is_free.any():
            return None
        x, y = min(middles[is_free].tolist(), key=lambda middle: np.hypot(*(middle - best)))
        self._taken.append(Box.about((x, y), size))
        return self._taken[-1]


def _label_in(word: str, box: Box) -> Label:
    anchor = box.middle[0], box.top + 0.88 * box.height
    return Label(word, box.height, anchor, box.width, face="display", layer="ends")

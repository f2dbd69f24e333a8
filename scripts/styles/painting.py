"""What a painter draws on. Points are (x, y) in pixels, colours are BGR, and masks are uint8 of 0 and 255."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from training import sprites, stock
from training.dice import Dice
from training.sheet import Sheet, fill, stroke

Mask = NDArray[np.uint8]


class Painting(Sheet):
    """A page with one maze. Beside `pixels`, the painter sets these labels:

    floor     a mask of where a route may run, with every dead end and cut-off part, and under any mark or
              small thing that lies on it. It stops at each opening, in line with the outer wall.
    wall      a mask of the walls, unbroken even where they are drawn dashed, dotted or hollow. Where the
              paths are what is drawn (roads, pipes, rivers), it stays empty.
    mark      a mask of the arrows, dots, words and pictures that show the ends
    start, finish    points on the floor: in an opening, at a path's tip, or under a mark in the maze
    is_directed      whether a person could tell from the page which of the two is the start
    route     only where a rule decides it: its lines, with a jump between one and the next
    """

    def __init__(self, size: tuple[int, int], paper: ArrayLike, pitch: float) -> None:
        """`pitch` is the distance from the middle of one corridor to the middle of the next."""
        super().__init__([int(side) for side in size], np.asarray(paper, float), 1)
        self.pitch, self.floor = pitch, self.blank()
        self.start, self.finish, self.is_directed = np.zeros(2), np.zeros(2), True
        self.route: list[NDArray[np.float64]] = []

    def lines(self, lines: ArrayLike, width: float) -> Mask:
        """Return a mask of some polylines, with round caps and joins."""
        mask = self.blank()
        for line in [lines] if isinstance(lines, np.ndarray) else [[each] for each in lines]:
            stroke(mask, line, width)
        return mask

    def polygons(self, polygons: ArrayLike) -> Mask:
        """Return a mask of the union of some polygons."""
        mask = self.blank()
        for polygon in polygons:
            fill(mask, [np.asarray(polygon, float)])
        return mask

    def discs(self, centres: ArrayLike, radius: float) -> Mask:
        """Return a mask of a disc at each centre."""
        return self.lines(np.reshape(centres, (-1, 1, 2)).repeat(2, axis=1), 2 * radius)

    def put(
        self, sprite: Mask, at: ArrayLike, height: float, angle: float = 0, *, mark: bool = False
    ) -> None:
        """Draw a sprite centred on a point and turned clockwise by radians. A `mark` shows an end."""
        self.stamp(sprite, np.asarray(at, float), height, angle, label=self.mark if mark else None)


def grow(mask: Mask, by: float) -> Mask:
    """Return the mask grown by so many pixels, or shrunk where that is negative."""
    if by < 0:
        return ~grow(~mask, -by)
    return (cv2.distanceTransform(~mask, cv2.DIST_L2, 5) <= by) * np.uint8(255)


def text(dice: Dice, words: str, colour: ArrayLike, *, by_hand: bool = False) -> Mask:
    """Return a sprite of the words in a random typeface. Sprites are BGRA, with the colour premultiplied."""
    return sprites.words(dice, words, np.asarray(colour, float), by_hand=by_hand)


def emoji(dice: Dice, choices: str, *, outline: bool = False) -> Mask:
    """Return a sprite of one of these emoji, each a single code point; as an outline, for colouring in."""
    sprite = dice.choice([each for each in map(stock.loaded, choices) if each is not None])
    return sprites.line_art(dice, sprite) if outline else sprite


def clip_art(dice: Dice, *, outline: bool = False) -> Mask:
    """Return a sprite of a random picture; as an outline, for colouring in."""
    return sprites.line_art(dice, stock.picture(dice)) if outline else stock.picture(dice)


def arrow(dice: Dice, colour: ArrayLike) -> Mask:
    """Return a sprite of an arrow that points right."""
    return sprites.arrow(dice, np.asarray(colour, float))

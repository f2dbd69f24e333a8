"""Finding the words and arrows round a maze by their ink, whether or not the network marks them."""

import cv2
import numpy as np

from mazevision.maze.graph import Graph, Mask, Pixels, Points, components
from mazevision.vision.arrays import HALF, blobs_in, borders
from mazevision.vision.cues.marks import WORD_REACH, mark_reach
from mazevision.vision.ink import darkness, is_dark, lightness, stretch_contrast
from mazevision.vision.maze_image import EndMarker
from mazevision.vision.nets.signs import read_signs
from mazevision.vision.view import Pyramid, View, sample, square

SIDE = 800  # pixels, of the view in which pieces of ink are found
SMALLEST_PIECE, SMALLEST_SIGN, THICKEST_STROKE = 3, 8, 16  # pixels there
WORD_LENGTH = 0.1  # of the maze's size; the view leaves room for it
LARGEST_PIECE = 0.25  # of the view
MOST_PIECES, MOST_BOXES = 400, 40  # the largest; bounds the time
LETTER_GAP = 0.9  # of the letters' height; wide enough that a word in a sentence does not stand alone
LIKE_HEIGHT = 2.2  # times, between neighbouring letters
LONGEST_WORD = 9  # times its height


def signs_near(pyramid: Pyramid, maze: View, inside: Pixels, pitch: float) -> tuple[EndMarker, ...]:
    """Return the words that name an end, in or beside a maze, and the arrows beside it, in its view."""
    places, step = maze.places_in(inside)[::3], float(maze.step.mean())
    extent = np.ptp(places, axis=0).max()
    reach = WORD_REACH * mark_reach(pitch * step, extent)
    margin = reach + WORD_LENGTH * extent
    view = pyramid.around(places, margin=margin, scale=min(2, SIDE / (extent + 2 * margin)))
    rim = np.concatenate(borders(view.pixels))  # the ground round the maze
    light = lightness(view.pixels, inverted=is_dark(rim[None]))
    ink = stretch_contrast(darkness(light, reach=THICKEST_STROKE)) > HALF
    pieces = _ink_boxes(ink, is_beyond=view.warp_from(maze, cv2.dilate(inside, square(1))) == 0)
    words, alone = _group_into_words(pieces)
    boxes = view.to_page(np.concatenate([words, pieces[alone]]))
    centres, radii = boxes.mean(axis=1), np.ptp(boxes, axis=1).max(axis=1) / 2
    is_inside = sample(cv2.erode(inside, square(pitch / 2), borderValue=(0,)), maze.from_page(centres)) > 0
    across, down = (np.subtract.outer(*each) for each in zip(centres.T, places.T, strict=True))
    is_near = (across * across + down * down).min(axis=1) < (reach + radii) ** 2
    is_wall = is_inside & (np.arange(len(boxes)) >= len(words))  # a lone piece of ink among the walls
    chosen = np.flatnonzero(is_near & ~is_wall & (2 * radii > SMALLEST_SIGN * view.step.mean()))[:MOST_BOXES]
    middles, radii = maze.from_page(centres), radii / step
    return tuple(
        EndMarker(middles[at], radii[at], sign.chance, None, sign.direction, sign.meaning)
        for at, sign in zip(chosen, read_signs(pyramid, boxes[chosen]), strict=True)
        if sign.meaning.endswith("word") or (sign.direction is not None and not is_inside[at])
    )


def _ink_boxes(ink: Mask, is_beyond: Mask) -> Points:
    """Return the boxes of the small pieces of ink, largest first: piece x corner x (x, y).

    What sticks out beyond the maze from its outer wall, as an arrow that touches it does, is a piece too.
    """
    strokes, stats = blobs_in(ink)
    walls = 1 + stats[1:, 2:4].max(axis=1).argmax() if len(stats) > 1 else -1
    attached = blobs_in((strokes == walls) & is_beyond)[1][1:]
    stats = np.concatenate([stats[1:], attached[attached[:, 2:4].min(axis=1) > SMALLEST_SIGN]])
    sides = stats[:, 2:4].max(axis=1)
    stats = stats[(sides >= SMALLEST_PIECE) & (sides < LARGEST_PIECE * max(ink.shape))]
    stats = stats[np.argsort(-stats[:, cv2.CC_STAT_AREA], kind="stable")[:MOST_PIECES]]
    return np.asarray(np.stack([stats[:, :2], stats[:, :2] + stats[:, 2:4]], axis=1) - 0.5)


def _group_into_words(pieces: Points) -> tuple[Points, Mask]:
    """Return a box round each row or column of like boxes, and which of the given boxes are in none."""
    low, high = pieces[:, 0], pieces[:, 1]
    gaps = np.maximum(low[:, None], low) - np.minimum(high[:, None], high)
    boxes, alone = [np.empty((0, 2, 2))], np.ones(len(pieces), bool)
    for along, across in ((0, 1), (1, 0)):
        heights = (high - low)[:, across]
        taller, shorter = np.maximum.outer(heights, heights), np.minimum.outer(heights, heights)
        in_line = (gaps[..., across] < -shorter / 2) & (taller < LIKE_HEIGHT * shorter)
        are_neighbours = in_line & (gaps[..., along] < LETTER_GAP * taller)
        lines = components(Graph(low, np.argwhere(np.triu(are_neighbours, 1))))
        for line in np.flatnonzero(np.bincount(lines) > 1):
            box = np.array([low[lines == line].min(axis=0), high[lines == line].max(axis=0)])
            alone[lines == line] &= np.count_nonzero(lines == line) < 3
            if np.ptp(box[:, along]) < LONGEST_WORD * np.ptp(box[:, across]):
                boxes.append(box[None])
    return np.concatenate(boxes), alone

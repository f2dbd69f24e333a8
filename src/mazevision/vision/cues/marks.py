"""The place, colour and direction of each mark in a mask."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels
from mazevision.vision.arrays import HALF, outer_contours
from mazevision.vision.maze_image import EndMarker
from mazevision.vision.nets.signs import read_signs
from mazevision.vision.view import Pyramid, View, quantile, square

LEAST_FILL = 0.15  # of its box; a blob that fills less is a scrap of a border
SMALL_MARK = 0.3  # pitches; anything smaller may be a speck
WORD_REACH = 2  # times the reach of other marks, since an arrow or a picture may come between
CAPTION = 4.5  # times its height; a longer line that names no end is a title or a credit
SAME_THING = 1.5  # times a sign's radius, within which a mark is part of it
MOST_MARKS = 30  # the largest; a page with more is decorated, not marked


def mark_reach(pitch: float, extent: float) -> float:
    """Return how far from its opening a mark may lie. Labels do not shrink with the cells."""
    return max(2 * pitch, 0.05 * extent)


def describe_marks(
    pyramid: Pyramid, view: View, mask: Pixels, wall: Pixels, inside: Pixels, pitch: float
) -> tuple[EndMarker, ...]:
    """Return one mark for each blob of a soft mask that lies in or beside the maze."""
    outlines = sorted(outer_contours((mask > 100).view(np.uint8)), key=cv2.contourArea, reverse=True)
    reach = round(mark_reach(pitch, max(mask.shape)))
    pixels, marks, boxes = view.pixels, [], []
    for outline in outlines[:MOST_MARKS]:
        x, y, width, height = cv2.boundingRect(outline)
        around = inside[max(0, y - reach) : y + height + reach, max(0, x - reach) : x + width + reach]
        if not 0.12 * pitch < max(width, height) < 0.5 * max(mask.shape) or around.max() <= HALF:
            continue
        left, top = max(0, x - 2), max(0, y - 2)
        box = np.s_[top : y + height + 2, left : x + width + 2]
        blob = np.zeros_like(mask[box])
        cv2.drawContours(blob, [outline], -1, (1,), cv2.FILLED, offset=(-left, -top))
        if cv2.countNonZero(blob) < LEAST_FILL * width * height:
            continue
        colours = pixels[box].reshape(*blob.shape, -1).astype(np.float32)
        paper = quantile(colours[blob > 0] if blob.all() else colours[blob == 0])
        ink = np.abs(colours - paper).max(axis=2) * cv2.dilate(blob, square(1))
        ink *= wall[box] <= HALF
        strong = ink >= 0.5 * max(quantile(ink[blob > 0], 0.9), ink.max() / 2)
        full_size = min(1, max(width, height) / (SMALL_MARK * pitch))
        on_wall = cv2.mean(wall[box], blob)[0] / 255
        confidence = float(quantile(mask[box][blob > 0], 0.8) / 255 * full_size * (1 - on_wall**2))
        centre, radius = np.array([x + (width - 1) / 2, y + (height - 1) / 2]), max(width, height) / 2
        marks.append(EndMarker(centre, radius, confidence, hue_of(colours[strong], paper), None))
        x, y, width, height = cv2.boundingRect((ink >= 0.3 * ink.max()).view(np.uint8))
        boxes.append(np.add([(x, y), (x + width, y + height)], (left - 0.5, top - 0.5)))
    if not marks:
        return ()
    signs = read_signs(pyramid, view.to_page(np.array(boxes)))
    return tuple(
        replace(mark, direction=sign.direction, meaning=sign.meaning)
        for mark, sign, (width, height) in zip(marks, signs, np.ptp(boxes, axis=1), strict=True)
        if sign.meaning != "other" or width < CAPTION * height
    )


def marks_in_view(marks: tuple[EndMarker, ...], source: View, target: View) -> tuple[EndMarker, ...]:
    """Return the marks, given in one view's pixels, in those of another view."""
    zoom = float(source.step.mean() / target.step.mean())
    return tuple(
        replace(mark, centre=target.from_page(source.to_page(mark.centre)), radius=mark.radius * zoom)
        for mark in marks
    )


def with_signs(marks: tuple[EndMarker, ...], signs: tuple[EndMarker, ...]) -> tuple[EndMarker, ...]:
    """Return the signs, and the marks that are not the same things seen again."""
    for sign in signs:
        reach = SAME_THING * sign.radius
        marks = tuple(own for own in marks if np.hypot(*(own.centre - sign.centre)) + own.radius >= reach)
    return (*signs, *marks)


def hue_of(colours: Floats, paper: Floats) -> float | None:
    """Return the hue in degrees of some BGR colours on this paper, or None if they are nearly grey."""
    if colours.shape[1] == 1:
        return None
    # Pale paper shows the colour of the light.
    balanced = colours * (paper.max() / paper if paper.min() > 0.6 * paper.max() > 0 else 1)
    chroma = np.ptp(balanced, axis=1)
    colour = balanced[chroma >= quantile(chroma)].mean(axis=0)
    if np.ptp(colour) < max(20, 0.3 * colour.max()):
        return None
    return float(cv2.cvtColor(colour.reshape(1, 1, 3).astype(np.float32), cv2.COLOR_BGR2HSV)[0, 0, 0])

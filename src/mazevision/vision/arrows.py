"""Which way an arrow points."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.view import resized

ARROW_SIZE = 48  # pixels to which a mark is scaled to read its shape
HEADS = (0.25, 0.35, 0.45, 0.55, 0.7)  # of an arrow's length
ARROW_FIT = 0.76  # the overlap with an ideal arrow that makes a shape one


def arrow_direction(ink: Pixels) -> Points | None:
    """Where a shape points, if it is an arrow or a triangle: symmetric, and tapering to one end."""
    left, top, width, height = cv2.boundingRect((ink > 0.25 * ink.max()).view(np.uint8))
    if max(width, height) < 5:
        return None
    ink = np.pad(ink[top : top + height, left : left + width], 1)
    large = resized(ink.astype(np.float32), ARROW_SIZE / max(ink.shape))
    outlines, _ = cv2.findContours(
        (large > 0.4 * large.max()).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    outline = max(outlines, key=cv2.contourArea)
    shape = np.zeros(large.shape, np.uint8)
    cv2.drawContours(shape, [outline], -1, (1,), cv2.FILLED)
    is_a_letter = np.count_nonzero(large[shape == 0] > 0.4 * large.max()) > 0.3 * shape.sum()
    if shape.sum() < 40 or is_a_letter:
        return None
    points = np.argwhere(shape)[:, ::-1].astype(np.float32)
    points -= points.mean(axis=0)
    corners = cv2.approxPolyDP(cv2.convexHull(points), 0.06 * ARROW_SIZE, True)[:, 0]
    long_axis = np.linalg.eigh(points.T @ points)[1][:, 1]
    directions = [long_axis, -long_axis, *(corner / (np.hypot(*corner) + 1e-6) for corner in corners)]
    is_solid = (large[shape > 0] > 0.3 * large.max()).mean() > 0.96  # a hollow triangle is the letter A
    fits = [_arrow_fit(points, direction, HEADS + (1.0,) * bool(is_solid)) for direction in directions]
    best = int(np.argmax(fits))
    opposed = [fit for fit, other in zip(fits, directions, strict=True) if other @ directions[best] < -0.9]
    if fits[best] < ARROW_FIT or fits[best] < max(opposed, default=0) + 0.06:
        return None
    # A triangle points three ways; it is drawn to point along the page.
    level = [i for i, fit in enumerate(fits) if fit > fits[best] - 0.08]
    return np.asarray(
        directions[max(level, key=lambda i: round(np.abs(directions[i]).max(), 1) + fits[i] / 10)]
    )


def _arrow_fit(points: Points, direction: Points, heads: tuple[float, ...]) -> float:
    """The overlap of the shape with the best of a family of arrows: a triangular head on an even shaft."""
    along, across = points @ direction, np.abs(points @ (-direction[1], direction[0]))
    behind = along.max() - along + 0.5
    length, half_width = behind.max(), across.max() + 0.5
    best = 0.0
    for head in length * np.array(heads):
        on_shaft = behind > head
        shaft = on_shaft.sum() / (2 * (length - head)) if head < length else 0
        if shaft > 0.65 * half_width:
            continue
        covered = np.where(on_shaft, across <= shaft + 0.5, across <= half_width * behind / head + 0.5).sum()
        area = head * half_width + 2 * shaft * (length - head)
        best = max(best, covered / (len(points) + max(area - covered, 0)))
    return best

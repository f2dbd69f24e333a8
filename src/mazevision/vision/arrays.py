"""Small operations on masks, vectors and soft maps. A soft map is uint8, from 0 for no to 255 for yes."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels, Points

HALF = 127  # a soft map says yes above this
PATCH = 256  # pixels a side, that are enough to judge a picture's detail by


def borders(image: Pixels) -> list[Pixels]:
    """Return the outermost line of pixels on each of the four sides."""
    return [np.rot90(image, turns)[0] for turns in range(4)]


def central_patch(image: Pixels) -> Pixels:
    top, left = (max(0, side - PATCH) // 2 for side in image.shape[:2])
    return image[top : top + PATCH, left : left + PATCH]


def histogram(levels: Pixels, mask: Pixels, count: int = 256) -> Floats:
    counts = cv2.calcHist([levels], [0], mask.view(np.uint8), [count], [0, count])
    return np.asarray(counts, np.float32).ravel()


def outer_contours(mask: Pixels) -> Sequence[Pixels]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def perimeter(mask: Pixels) -> int:
    """Return how many pairs of neighbouring pixels differ."""
    return int(np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1]))


def blobs_in(mask: Pixels) -> tuple[Pixels, Pixels]:
    """Return each pixel's connected component, 0 off the mask, and for each: x, y, width, height and area."""
    # Three times as fast as the default algorithm.
    found = cv2.connectedComponentsWithStatsWithAlgorithm(mask.view(np.uint8), 8, cv2.CV_32S, cv2.CCL_GRANA)
    return found[1], found[2]


def wider_than(span: float, mask: Pixels) -> Pixels:
    """Return the mask's connected components that are wider or taller than `span` pixels."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    wide, box = np.zeros_like(mask), np.s_[top : top + height, left : left + width]
    if max(width, height) > max(span, 0):
        blobs, stats = blobs_in(mask[box])
        wide[box] = mask[box] & (stats[:, 2:4].max(axis=1) > span).take(blobs)
    return wide


def flood(mask: Pixels, seed: Sequence[int]) -> Pixels:
    """Return the piece of a mask of 0 and 1 that holds the seed, a point."""
    return np.asarray(cv2.floodFill(mask.copy(), None, seed, (2,))[1] // 2)


def ridge_depths(mask: Pixels) -> Floats:
    """Return the local maxima of a mask's distance transform: half the widths of its strokes."""
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    return np.asarray(depth[(depth > 0) & (depth == cv2.dilate(depth, np.ones((3, 3))))])


def unit_vectors(vectors: Points) -> Points:
    return np.asarray(vectors / (np.hypot(*vectors.T)[..., None] + 1e-9))

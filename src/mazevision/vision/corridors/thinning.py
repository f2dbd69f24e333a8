"""The medial axis of a floor, and its pixels as a graph."""

from functools import cache
from itertools import cycle

import cv2
import numpy as np

from mazevision.maze.graph import Nodes, Pixels

NEIGHBOUR_BITS = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]], np.float32)  # anticlockwise from the east
FEW_LEFT = 0.02  # of the pixels; once a round takes fewer, a list of them is quicker than the picture


def thinned(floor: Pixels) -> Pixels:
    """Guo and Hall's thinning of a mask of 0 and 1. Importing scikit-image's costs as much as a page."""
    skeleton = np.pad(floor, 2)
    while True:
        before = skeleton.copy()
        for table in _tables():
            skeleton -= cv2.LUT(cv2.filter2D(skeleton, -1, NEIGHBOUR_BITS), table) & skeleton
        if np.count_nonzero(gone := before > skeleton) < FEW_LEFT * skeleton.size:
            break
    # Only the wide places are left, so it goes on with the pixels beside those that went last.
    flat, (rows, cols) = skeleton.ravel(), np.nonzero(NEIGHBOUR_BITS)
    steps = ((rows - 1) * skeleton.shape[1] + cols - 1)[:, None]
    bits = NEIGHBOUR_BITS[rows, cols].astype(np.uint8)
    earlier = last = np.flatnonzero(gone)
    for table in cycle(_tables()):
        near = (np.concatenate([earlier, last]) + steps).ravel()
        near = np.sort(near[flat.take(near) > 0])
        near = near[np.diff(near, prepend=0) > 0]
        if not len(near):
            break
        earlier, last = last, near[table.take(bits @ flat.take(near + steps)) > 0]
        flat[last] = 0
    return skeleton[2:-2, 2:-2]


@cache
def _tables() -> list[Pixels]:
    """For each half of a round, which neighbourhoods let their pixel go."""
    bits = np.arange(256) >> np.arange(12)[:, None] % 8 & 1
    runs = sum((1 - bits[at]) & (bits[at + 1] | bits[at + 2]) for at in range(0, 8, 2))
    sides = np.min([sum(bits[at] | bits[at + 1] for at in range(first, 8, 2)) for first in (0, 1)], axis=0)
    is_simple = (runs == 1) & (sides >= 2) & (sides <= 3)
    facing = [(bits[at + 1] | bits[at + 2] | (1 - bits[at + 7])) & bits[at] for at in (0, 4)]
    return [(is_simple & (side == 0)).view(np.uint8) for side in facing]


def pixel_edges(skeleton: Pixels) -> Nodes:
    """Neighbouring pixels, numbered in reading order; diagonal ones only where no corner joins them."""
    width = skeleton.shape[1]
    flat = np.pad(skeleton.ravel() > 0, (0, width + 2))
    places = np.flatnonzero(flat)
    right, down = flat[places + 1], flat[places + width]
    joined = {
        1: right,
        width: down,
        width + 1: flat[places + width + 1] & ~right & ~down,
        width - 1: flat[places + width - 1] & ~flat[places - 1] & ~down,
    }
    return np.concatenate(
        [
            np.column_stack([np.flatnonzero(has), np.searchsorted(places, places[has] + step)])
            for step, has in joined.items()
        ]
    )

"""The medial axis of a floor, and its pixels as a graph."""

import numpy as np

from mazevision.maze.graph import Nodes, Pixels


def skeleton_of(floor: Pixels) -> Pixels:
    """Return the middle lines of a mask of 0 and 1, one pixel wide."""
    from skimage.morphology import skeletonize  # slow to import, and a grid never needs it

    return np.asarray(skeletonize(floor.view(bool))).view(np.uint8)  # type: ignore[no-untyped-call]


def pixel_edges(skeleton: Pixels) -> Nodes:
    """Return the pairs of adjacent skeleton pixels, numbered in reading order, with no needless diagonal."""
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
    ends = ((np.flatnonzero(has), np.searchsorted(places, places[has] + by)) for by, has in joined.items())
    return np.concatenate([np.column_stack(pair) for pair in ends])

"""Making a picture of walls agree with a graph, whatever cracks, smudges or fixes set them apart.

The floor grows out from the graph's lines, up to the walls, but no pixel is taken that would join two parts
of it. So it has exactly the graph's routes, and a thin wall is left wherever the picture lacks one.
"""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels

NEIGHBOURS = (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)  # in turn, from the east

# For each pattern of neighbours, whether a pixel can go with no join or break: Yokoi's number is 1.
_FLOOR = 1 - np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(int)
_GOES_ON = np.roll(_FLOOR, -1, axis=1) * np.roll(_FLOOR, -2, axis=1)
IS_SIMPLE = (_FLOOR * (1 - _GOES_ON))[:, ::2].sum(axis=1) == 1


def reconcile_walls(seeds: Pixels, wall: Pixels) -> Pixels:
    """Return the walls that are left when the floor has grown from the seeds. All masks are of 0 and 1."""
    left, is_free = np.pad(1 - seeds, 1), np.pad((seeds | wall) == 0, 1).ravel()
    flat, width = left.ravel(), left.shape[1]
    steps = np.array(NEIGHBOURS) @ (width, 1)
    front = np.flatnonzero(is_free & (cv2.erode(left, np.ones((3, 3))) == 0).ravel())
    while len(front):
        rows, cols = np.divmod(front, width)
        taken = []
        for quarter in range(4):  # no two pixels of one quarter touch, so they can be judged at once
            own = front[2 * (rows % 2) + cols % 2 == quarter]
            taken.append(own[IS_SIMPLE[np.packbits(flat[own[:, None] + steps], axis=1)[:, 0]]])
            flat[taken[-1]] = is_free[taken[-1]] = 0
        near = (np.concatenate(taken)[:, None] + steps).ravel()
        near = np.sort(near[is_free[near]])  # np.unique hashes, which is slower
        front = near[np.diff(near, prepend=-1) > 0]
    return left[1:-1, 1:-1]

"""Where the picture's edge cuts a maze off."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.vision.arrays import HALF

EDGE = 2  # pixels along the picture's edge
WIDEST_OPENING = 3.2  # pitches; a longer bare stretch there is a cut
CUT_SIDE = 0.4  # of a side; with this much bare, its short stretches are no openings either


def cut_edges(wall: Pixels, region: Pixels, pitch: float) -> Points:
    """Return the points along the picture's edge at which it cuts through the maze's corridors."""
    if not any(np.rot90(region, turns)[:EDGE].any() for turns in range(4)):
        return np.empty((0, 2))
    # The notches of a zigzag outer wall are floor too, but lead nowhere.
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(region * (wall <= HALF), connectivity=4)
    is_corridor = stats[:, cv2.CC_STAT_AREA] > pitch**2
    cut = np.zeros_like(wall)
    for turns in range(4):
        rim = np.rot90(pieces, turns)[:EDGE]
        within = np.rot90(region, turns)[:EDGE].any(axis=0)
        walled = (np.rot90(wall, turns)[:EDGE] > HALF).any(axis=0)
        bare = np.array(within & ~walled & is_corridor[rim.max(axis=0)], np.uint8, ndmin=2)
        line = np.ones((1, int(WIDEST_OPENING * pitch) | 1), np.uint8)
        is_cut_throughout = bare.sum() > max(CUT_SIDE * within.sum(), line.size)
        long_runs = cv2.morphologyEx(bare, cv2.MORPH_OPEN, line)[0] > 0
        np.rot90(cut, turns)[:EDGE, within if is_cut_throughout else long_runs] = 255
    return np.argwhere(cut)[:, ::-1].astype(float) if cut.any() else np.empty((0, 2))

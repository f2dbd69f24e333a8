"""A maze's outline, as a mask, and where the picture's edge cuts it off."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.vision.arrays import HALF, borders, outer_contours

BAY = 1.3  # pitches deep, at most
EDGE = 2  # pixels along the picture's edge
WIDEST_OPENING = 3.2  # pitches; a longer bare stretch there is a cut
CUT_SIDE = 0.4  # of a side; with this much bare, its short stretches are no openings either


def with_bays(region: Pixels, pitch: float) -> Pixels:
    """Return the region with its shallow bays at the picture's edge: corridors that look like a margin."""
    hull = cv2.fillConvexPoly(np.zeros_like(region), hull_of(region), (1,))
    _, bays = cv2.connectedComponents(hull & ~region)
    depth, at_edge = round(BAY * pitch), np.concatenate(borders(bays))
    if not at_edge.any():
        return region
    shallow = np.setdiff1d(at_edge[at_edge > 0], bays[depth:-depth, depth:-depth])
    return fill_holes(region | np.isin(bays, shallow))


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


def fill_holes(mask: Pixels) -> Pixels:
    """Return a mask of 0 and 1 with its holes filled in."""
    return cv2.drawContours(np.zeros_like(mask), outer_contours(mask), -1, (1,), cv2.FILLED)


def hull_of(mask: Pixels) -> Pixels:
    """Return the corners of the convex hull of a mask."""
    return cv2.convexHull(np.concatenate(outer_contours(mask)))

"""A maze's outline, as a mask, and where the picture's edge cuts it off."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.vision.arrays import HALF, borders, flood, outer_contours, sized_components
from mazevision.vision.view import Mask, square

BAY = 1.3  # pitches deep, at most
WIDEST_GAP = 2.2  # pitches, from the middle of a gap or room to its sides
OWN_OUTER_WALL = 0.82  # the share of their hull that walls must ink to be a maze without the frame round them
EDGE = 2  # pixels along the picture's edge
WIDEST_OPENING = 3.2  # pitches; a longer bare stretch there is a cut
CUT_SIDE = 0.4  # of a side; with this much bare, its short stretches are no openings either


def extend_mask(region: Pixels, likely: Mask, pitch: float) -> Pixels:
    """Return the mask extended, by a pitch at most, into the `likely` pixels that adjoin it."""
    near = cv2.max(region, cv2.min(likely.view(np.uint8), cv2.dilate(region, square(pitch))))
    return fill_holes(flood(near, cv2.minMaxLoc(region)[3]))


def with_bays(region: Pixels, pitch: float) -> Pixels:
    """Return the region with its shallow bays at the picture's edge: corridors that look like a margin."""
    hull = cv2.fillConvexPoly(np.zeros_like(region), hull_of(region), (1,))
    _, bays = cv2.connectedComponents(hull & ~region)
    depth, at_edge = round(BAY * pitch), np.concatenate(borders(bays))
    if not at_edge.any():
        return region
    shallow = np.setdiff1d(at_edge[at_edge > 0], bays[depth:-depth, depth:-depth])
    return fill_holes(region | np.isin(bays, shallow))


def without_frame(region: Pixels, walls: Mask, pitch: float) -> Pixels:
    """Return a maze's mask; if its outermost wall is only a frame, just what the other walls enclose."""
    own = cv2.min(walls.view(np.uint8), cv2.dilate(region, square(pitch / 2)))
    pieces, sizes = sized_components(own)
    if np.count_nonzero(sizes > pitch) < 2:
        return region
    outermost = (pieces == sizes.argmax()).view(np.uint8)
    rest = (sizes > pitch).take(pieces).view(np.uint8) - outermost
    return _close_and_fill(rest, WIDEST_GAP * pitch) & region if _is_frame(outermost, rest, pitch) else region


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


def _close_and_fill(mask: Pixels, radius: float) -> Pixels:
    """Return the mask closed with a disc, and filled. By distances, the radius costs nothing."""
    pad = int(radius) + 2
    grown = (cv2.distanceTransform(1 - np.pad(mask, pad), cv2.DIST_L2, 5) <= radius).view(np.uint8)
    kept = cv2.distanceTransform(fill_holes(grown), cv2.DIST_L2, 5) > radius - 1
    return np.ascontiguousarray(kept[pad:-pad, pad:-pad]).view(np.uint8)


def _is_frame(ring: Pixels, rest: Pixels, pitch: float) -> bool:
    """Return whether the ring is a bare, closed line round walls that have an outer wall of their own."""
    hollow = fill_holes(ring) - ring
    outlines = outer_contours(hollow)
    if not outlines or not (rest & hollow).any():
        return False
    inner_side = max(outlines, key=cv2.contourArea)
    if cv2.arcLength(inner_side, True) > 1.12 * cv2.arcLength(cv2.convexHull(inner_side), True):
        return False
    hull = hull_of(rest & hollow)
    rim = cv2.polylines(np.zeros_like(ring), [hull], True, (1,))
    inked = cv2.mean(cv2.dilate(rest, square(0.2 * pitch)), rim)[0]
    return inked > OWN_OUTER_WALL and cv2.contourArea(hull) > 0.3 * cv2.contourArea(inner_side)

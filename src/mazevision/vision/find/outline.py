"""Fitting the network's idea of a maze's extent to what its walls really enclose."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.view import Mask, square

WIDEST_GAP = 2.2  # pitches, from the middle of a gap or room to its sides
CORRIDOR = 0.75  # pitches, from the middle of a corridor to its sides
OWN_SHARE = 0.25  # of a piece of wall, that must lie in the region for it to be the maze's
MINOR_PIECE = 0.2  # of the maze's size; smaller pieces of wall do not shape its outline
OWN_OUTER_WALL = 0.82  # the share of their hull that walls must ink to be a maze without the frame round them


def enclosed(walls: Mask, region: Pixels, likely: Mask, pitch: float) -> Pixels:
    """Return a mask of what lies among a region's larger walls, with any `likely` corridors that lead on."""
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(walls.view(np.uint8))
    near = np.bincount(pieces[walls & (cv2.dilate(region, square(0.5 * pitch)) > 0)], minlength=count)
    sizes = stats[:, 2:4].max(axis=1) * (near >= np.minimum(OWN_SHARE * stats[:, 4], 20 * pitch))
    if not sizes.any():
        return np.zeros_like(region)
    major = (sizes >= min(MINOR_PIECE * sizes.max(), 4 * pitch)).take(pieces).view(np.uint8)
    outermost = (pieces == sizes.argmax()).view(np.uint8)
    if _is_frame(outermost, major - outermost, pitch):
        major = major - outermost
    # The network may leave out an entrance that runs inward between two walls.
    may_lead_on = cv2.fillConvexPoly(likely.astype(np.uint8), hull_of(region), (1,))
    corridors = cv2.morphologyEx(
        _closed(major, CORRIDOR * pitch) * may_lead_on, cv2.MORPH_OPEN, square(0.4 * pitch)
    )
    # Where the picture's edge cuts the maze, it stands in for the outer wall.
    major[[0, -1]] |= region[[0, -1]]
    major[:, [0, -1]] |= region[:, [0, -1]]
    core = cv2.bitwise_and(_closed(major, WIDEST_GAP * pitch, fill=True), region)
    outline = np.zeros_like(region)
    for part in cv2.findContours(cv2.max(core, corridors), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        own = cv2.drawContours(np.zeros_like(region), [part], -1, (1,), cv2.FILLED)
        if cv2.hasNonZero(cv2.min(own, core)):
            outline |= own
    return outline


def filled(mask: Pixels) -> Pixels:
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(np.zeros_like(mask), outlines, -1, (1,), cv2.FILLED)


def hull_of(mask: Pixels) -> Pixels:
    """Return the corners of the convex hull of a mask."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.convexHull(np.concatenate(outlines))


def _closed(mask: Pixels, radius: float, *, fill: bool = False) -> Pixels:
    """Return the mask closed with a disc. It goes by distances, so that the radius costs nothing."""
    pad = int(radius) + 2
    grown = (cv2.distanceTransform(1 - np.pad(mask, pad), cv2.DIST_L2, 5) <= radius).view(np.uint8)
    kept = cv2.distanceTransform(filled(grown) if fill else grown, cv2.DIST_L2, 5) > radius - 1
    return np.ascontiguousarray(kept[pad:-pad, pad:-pad]).view(np.uint8)


def _is_frame(ring: Pixels, rest: Pixels, pitch: float) -> bool:
    """Return whether the ring is a bare, closed line round walls that have an outer wall of their own."""
    hollow = filled(ring) - ring
    outlines, _ = cv2.findContours(hollow, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines or not (rest & hollow).any():
        return False
    inner_side = max(outlines, key=cv2.contourArea)
    if cv2.arcLength(inner_side, True) > 1.12 * cv2.arcLength(cv2.convexHull(inner_side), True):
        return False
    hull = hull_of(rest & hollow)
    rim = cv2.polylines(np.zeros_like(ring), [hull], True, (1,))
    inked = cv2.mean(cv2.dilate(rest, square(0.2 * pitch)), rim)[0]
    return inked > OWN_OUTER_WALL and cv2.contourArea(hull) > 0.3 * cv2.contourArea(inner_side)

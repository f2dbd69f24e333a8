"""Telling a maze's walls from frames, tables and letters by how much they wind."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Box, Floats, Pixels, Points, box_of, boxes_meet, length_of
from mazevision.maze.polylines import points_along
from mazevision.vision.arrays import unit_vectors
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.view import sample

SMALLEST_MAZE = 0.06  # of the page's longer side
LEAST_WINDING = 1.3  # a stroke's outline over that of its hull; a frame or a table's cell has 1
LARGEST_LETTER = 0.1  # likewise
MAZE_WINDING = 3.0  # a group's outlines over its hull's; letters and simple drawings have less
NEXT_WALL = 1.4  # pitches; the other half of the walls comes this close to the first half's hull
CLOSED = 0.85  # of a hull's rim, that a whole outer wall inks
OVERLAP = 0.03  # of a stroke, that lies within the hull of one that it interlocks with
BAR_FILL, BAR_WIDTH = 0.9, 3  # a title bar fills so much of its hull, and is so many walls wide


@dataclass(frozen=True, eq=False)
class InkBlob:
    outline: Pixels
    hull: Pixels
    length: float  # of its outline
    hull_length: float

    @property
    def branching(self) -> float:
        """How much longer the outline is than both sides of a plain line round the hull, as a frame is."""
        return self.length - 2 * self.hull_length

    @property
    def winds(self) -> bool:
        """Whether the outline is clearly longer than its convex hull's, unlike a frame's."""
        return self.length > LEAST_WINDING * self.hull_length

    @property
    def width(self) -> float:
        """The stroke's mean thickness."""
        return 2 * cv2.contourArea(self.outline) / self.length

    @cached_property
    def box(self) -> Box:
        return box_of(self.hull[:, 0])

    @cached_property
    def probes(self) -> Points:
        """Points spread evenly along the outline."""
        ring = np.concatenate([self.outline, self.outline[:1]])[:, 0]
        return points_along(ring, np.linspace(0, length_of(ring), 40, endpoint=False))


class BlobGroup(NamedTuple):
    """Strokes that may be one maze's walls."""

    hull: Pixels
    pitch: float
    is_slight: bool  # no more than a letter or a simple drawing might be


def winding_groups(dark: Pixels) -> list[BlobGroup]:
    """Return the winding strokes of a darkness map in groups, each of which may be one maze's walls."""
    split, _ = cv2.threshold(np.ascontiguousarray(dark[::3, ::3]), 0, 255, cv2.THRESH_OTSU)
    # Under Otsu's split, which bold titles pull above thin walls.
    _, ink = cv2.threshold(dark, max(FAINTEST_INK, 0.6 * split), 255, cv2.THRESH_BINARY)
    strokes = _long_strokes(ink)
    whole = [group for group in _group_strokes(strokes, [], loosely=False) if _is_closed(group, ink)]
    taken = {stroke for group in whole for stroke in group}
    groups = _group_strokes([stroke for stroke in strokes if stroke not in taken], whole, loosely=True)
    return [_measure_group(group, LARGEST_LETTER * max(dark.shape)) for group in groups]


def _is_closed(group: list[InkBlob], ink: Pixels) -> bool:
    """Return whether ink runs nearly all round the group's convex hull, as a whole outer wall does."""
    hull, pitch, _ = _measure_group(group)
    rim = InkBlob(hull, hull, 0, 0).probes
    inward = unit_vectors(rim.mean(axis=0) - rim) * pitch / 4
    return bool((sample(ink, np.linspace(rim, rim + inward, 8)).max(axis=0) > 0).mean() > CLOSED)


def _long_strokes(ink: Pixels) -> list[InkBlob]:
    """Return the contours of the ink that are long enough to be walls, the most branching first."""
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    shortest = 3 * SMALLEST_MAZE * max(ink.shape)
    strokes = []
    for outline in outlines:
        if len(outline) > 3 and (length := cv2.arcLength(outline, True)) > shortest:
            hull = cv2.convexHull(outline)
            strokes.append(InkBlob(outline, hull, length, cv2.arcLength(hull, True)))
    return sorted(strokes, key=lambda stroke: -stroke.branching)


def _group_strokes(
    strokes: list[InkBlob], begun: list[list[InkBlob]], *, loosely: bool
) -> list[list[InkBlob]]:
    """Return groups of interlocking strokes, grown from the groups begun and then from winding strokes."""
    groups: list[list[InkBlob]] = []
    while group := next(chain(begun[len(groups) :], ([each] for each in strokes if each.winds)), None):
        strokes = [stroke for stroke in strokes if stroke not in group]
        while joining := _interlocking(group, strokes, loosely):
            group += joining
            taken = set(joining)
            strokes = [stroke for stroke in strokes if stroke not in taken]
        groups.append(group)
    return groups


def _interlocking(group: list[InkBlob], strokes: list[InkBlob], loosely: bool) -> list[InkBlob]:
    """Return the strokes that lie in, round or beside a group as the rest of one maze's walls would."""
    seed, (hull, pitch, _) = group[0], _measure_group(group)
    around = box_of(hull[:, 0], NEXT_WALL * pitch)
    if not (strokes := [stroke for stroke in strokes if boxes_meet(stroke.box, around)]):
        return []
    depths = depths_in(hull, np.array([stroke.probes for stroke in strokes])) / pitch
    size, joining = cv2.arcLength(hull, True), []
    shares_within, shares_near = (depths > 0).mean(axis=1), (depths > -NEXT_WALL).mean(axis=1)
    for stroke, within, near in zip(strokes, shares_within, shares_near, strict=True):
        if not near or (stroke.hull_length > 1.5 * size and stroke.branching < max(seed.branching / 2, 0)):
            continue  # far off, or a frame
        is_large = stroke.hull_length > 0.3 * size
        embraces = is_large and OVERLAP < (depths_in(stroke.hull, seed.probes) > 0).mean() < 1
        # A bare outer wall runs beside the rest all the way, which a neighbour does not.
        is_beside = is_large and near > (0.2 if loosely else 0.95) and not _is_bar(stroke, seed)
        if within > (OVERLAP if stroke.winds else 0.5) or embraces or is_beside:
            joining.append(stroke)
    return joining


def _is_bar(stroke: InkBlob, walls: InkBlob) -> bool:
    """Return whether a stroke is a band clear of the walls and far wider than they are, as a title's is."""
    return (
        stroke.width > BAR_WIDTH * walls.width
        and cv2.contourArea(stroke.outline) > BAR_FILL * cv2.contourArea(stroke.hull)
        and not boxes_meet(stroke.box, walls.box)
    )


def depths_in(hull: Pixels, points: Points) -> Floats:
    """Return how far inside a convex hull the points lie; negative outside."""
    corners = hull[:, 0].astype(float)
    inward = unit_vectors((np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (-1, 1))
    return np.asarray((points @ inward.T - (corners * inward).sum(axis=1)).min(axis=-1))


def _measure_group(group: list[InkBlob], letter: float = 0) -> BlobGroup:
    """Return the strokes' hull and pitch, and whether they wind no more than a letter of this size might."""
    hull = cv2.convexHull(np.concatenate([stroke.hull for stroke in group]))
    length, rim = sum(stroke.length for stroke in group), cv2.arcLength(hull, True)
    # An outer wall's two sides are twice the rim, and a maze has about one more wall to a cell.
    is_slight = length < (MAZE_WINDING if rim < 4 * letter else 2) * rim
    return BlobGroup(hull, max(2.0, 2 * cv2.contourArea(hull) / max(length - rim, rim)), is_slight)

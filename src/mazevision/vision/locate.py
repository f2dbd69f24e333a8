"""Finding plainly printed mazes by their long, winding strokes. It is quick, and fails on busy pages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.ink import FAINTEST_INK, darkness, lightness, stretched
from mazevision.vision.lattice import EXACT_PITCH
from mazevision.vision.marks import coloured_marks, describe_marks, loose_marks
from mazevision.vision.outline import cut_edges, enclosed
from mazevision.vision.records import Sighting
from mazevision.vision.view import Pyramid, View

THICKEST_WALL = 1 / 16  # of the page's longer side
SMALLEST_MAZE = 0.08  # of the page's longer side
LEAST_WINDING = 1.6  # a stroke's outline over that of its hull; a frame or a table's cell has 1
SOLID_FILL = 0.15  # of the brightest paper; no shadow is darker
SHORTEST_REACH = 0.22  # pitches; a heavy outer wall may be twice as thick
SHADED_PAPER = 225  # mean level; brighter paper has no shadows
NEXT_WALL = 1.4  # pitches; the other half of the walls comes this close to the first half's hull
RIVAL_SHARE = 0.12  # a group of strokes with this much of the longest one's winding may be another maze
SHARP_PITCH = 7.0  # pixels; under it, thin walls and narrow corridors run together
LARGEST_LEVEL = 24_000_000  # pixels; no maze is so dense that it first shows beyond this
PROBE, FINE_DETAIL = (
    256,
    45,
)  # the side of a patch in the page's middle, and the spread of levels that is no grain
TRACED_PITCH, TRACED_SIDE, LARGEST_TRACED = 11, 700, 1_000_000  # pixels: at least, at least, and at most
MARK_MARGIN = 0.1  # of the maze's size: arrows and words lie within it


@dataclass(frozen=True, eq=False)
class Stroke:
    outline: Pixels
    hull: Pixels
    length: float  # of its outline
    hull_length: float

    @property
    def winding(self) -> float:
        return self.length - self.hull_length

    @property
    def branching(self) -> float:
        """The length beyond both sides of a plain line round its hull, such as a broken frame."""
        return self.length - 2 * self.hull_length

    @property
    def winds(self) -> bool:
        return self.length > LEAST_WINDING * self.hull_length

    @cached_property
    def probes(self) -> Points:
        """Points spread evenly along the outline."""
        ring = np.concatenate([self.outline, self.outline[:1]])[:, 0]
        along = np.concatenate([[0], np.hypot(*np.diff(ring, axis=0).T).cumsum()])
        stops = np.linspace(0, along[-1], 40, endpoint=False)
        return np.column_stack([np.interp(stops, along, axis) for axis in ring.T])


def locate(pyramid: Pyramid, *, inverted: bool = False) -> Iterator[list[Sighting]]:
    """The page's winding strokes, grouped into sightings: once for each scale that is worth reading."""
    full = pyramid.levels[0]
    fine_pitch = _pitch_in_the_middle(full.pixels)
    if fine_pitch <= EXACT_PITCH and full.size[0] * full.size[1] <= LARGEST_LEVEL:
        # Tracing strokes pixel by pixel would cost more than all the rest, and such a maze fills its picture.
        light = lightness(full.pixels, inverted=inverted)
        left, top, width, height = cv2.boundingRect(cv2.threshold(light, 127, 1, cv2.THRESH_BINARY_INV)[1])
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width - 1, height - 1) + (left, top)
        yield [_sighting(full, light, corners.astype(np.int32)[:, None], fine_pitch)]
    pitch = 0.0
    for level in pyramid.levels[::-1]:
        if level.size[0] * level.size[1] > LARGEST_LEVEL:
            return
        light = lightness(level.pixels, inverted=inverted)
        groups = _groups(_strokes(darkness(light, reach=THICKEST_WALL * max(level.size) / 2)))
        if not groups:
            # A very dense maze is plain grey until it is seen at nearly full size.
            if level is not pyramid.levels[-1] and fine_pitch > SHARP_PITCH * level.step[0]:
                return
            continue
        # Noise at a finer level must not pass for a finer maze.
        pitch = max(2 * pitch, min(_pitch(group) for group in groups))
        if pitch >= SHARP_PITCH or level is full:
            yield [_sighting(level, light, _hull(group), _pitch(group)) for group in groups]
        if pitch >= 2.5 * SHARP_PITCH:
            return


def traced(pyramid: Pyramid, rough: Sighting) -> Sighting:
    """A sighting that is no grid, again at a scale for its corridors and with an outline of its own shape."""
    hull = rough.view.to_page(cv2.convexHull(cv2.findNonZero(rough.inside)).reshape(-1, 2).astype(float))
    extent, pitch = np.ptp(hull, axis=0) + 1, rough.pitch * float(rough.view.step.mean())
    scale = min(
        max(TRACED_PITCH / pitch, TRACED_SIDE / extent.max()), np.sqrt(LARGEST_TRACED / extent.prod())
    )
    view = pyramid.around(hull, margin=MARK_MARGIN * extent.max() + pitch, scale=scale)
    corners = view.from_page(hull).round().astype(np.int32)[:, None]
    sighting = _sighting(view, lightness(view.pixels), corners, pitch * scale)
    within = (sighting.inside > 0).view(np.uint8)
    outline = enclosed(sighting.wall > 127, within, np.zeros(within.shape, bool), sighting.pitch)
    return replace(sighting, inside=255 * outline, cut=np.empty((0, 2)))


def _pitch_in_the_middle(pixels: Pixels) -> float:
    """From how often dark meets light: each cell has about two wall sides."""
    top, left = (max(0, side // 2 - PROBE // 2) for side in pixels.shape[:2])
    light = lightness(pixels[top : top + PROBE, left : left + PROBE])
    if light.std() < FINE_DETAIL:
        return np.inf
    dark = light < light.mean()
    sides = np.count_nonzero(dark[1:] != dark[:-1]) + np.count_nonzero(dark[:, 1:] != dark[:, :-1])
    return float(max(2, 2 * dark.size / sides))


def _strokes(dark: Pixels) -> list[Stroke]:
    split, _ = cv2.threshold(np.ascontiguousarray(dark[::3, ::3]), 0, 255, cv2.THRESH_OTSU)
    # Under Otsu's split, which bold titles pull above thin walls.
    _, ink = cv2.threshold(dark, max(FAINTEST_INK, 0.6 * split), 255, cv2.THRESH_BINARY)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    shortest = 2 * SMALLEST_MAZE * max(dark.shape)
    strokes = []
    for outline in outlines:
        if len(outline) > 3 and (length := cv2.arcLength(outline, True)) > shortest:
            hull = cv2.convexHull(outline)
            strokes.append(Stroke(outline, hull, length, cv2.arcLength(hull, True)))
    return sorted(strokes, key=lambda stroke: -stroke.branching)


def _groups(strokes: list[Stroke]) -> list[list[Stroke]]:
    """Each winding stroke with those that interlock with it, as the two halves of a maze's walls do."""
    groups: list[list[Stroke]] = []
    least = RIVAL_SHARE * max((stroke.winding for stroke in strokes), default=0)
    while seed := next((s for s in strokes if s.winds and s.winding >= least), None):
        group = [seed]
        strokes = [stroke for stroke in strokes if stroke is not seed]
        while joining := _interlocking(group, strokes):
            group += joining
            taken = set(joining)
            strokes = [stroke for stroke in strokes if stroke not in taken]
        groups.append(group)
    return groups


def _interlocking(group: list[Stroke], strokes: list[Stroke]) -> list[Stroke]:
    if not strokes:
        return []
    hull = _hull(group)
    depths = _depths(hull, np.array([stroke.probes for stroke in strokes])) / _pitch(group)
    within, near = (depths > 0).mean(axis=1), (depths > -NEXT_WALL).mean(axis=1)
    size = cv2.arcLength(hull, True)
    joining = []
    for stroke, share_within, share_near in zip(strokes, within, near, strict=True):
        is_large = stroke.hull_length > 0.3 * size
        like_a_half = is_large and stroke.length > 1.25 * stroke.hull_length
        is_frame = stroke.hull_length > 1.5 * size and stroke.branching < max(0.6 * group[0].branching, 0)
        if is_frame:
            joins = False
        elif stroke.winds:
            joins = share_within > 0.03 or (is_large and share_near > 0.12)
        else:
            bare_outer_wall = is_large and share_near > 0.9
            joins = share_within > 0.6 or bare_outer_wall or (like_a_half and share_near > 0.25)
        joining += [stroke] * bool(joins)
    return joining


def _depths(hull: Pixels, points: Points) -> Points:
    """How far inside a convex hull the points lie; negative outside."""
    corners = hull[:, 0].astype(float)
    inward = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (-1, 1)
    inward /= np.hypot(*inward.T)[:, None] + 1e-9
    depths: Points = (points @ inward.T - (corners * inward).sum(axis=1)).min(axis=-1)
    return depths


def _hull(group: list[Stroke]) -> Pixels:
    return cv2.convexHull(np.concatenate([stroke.hull for stroke in group]))


def _pitch(group: list[Stroke]) -> float:
    """A maze has about one wall to a cell, and a wall has two sides."""
    hull = _hull(group)
    inner_length = sum(stroke.length for stroke in group) - cv2.arcLength(hull, True)
    return max(2.0, 2 * cv2.contourArea(hull) / max(inner_length, 1))


def _sighting(level: View, light: Pixels, hull: Pixels, pitch: float) -> Sighting:
    corners = hull[:, 0].astype(float)
    left, top, right, bottom = box = level.box_around(
        corners, MARK_MARGIN * np.ptp(corners, axis=0).max() + pitch / 2
    )
    view = level.crop(box)
    inside = np.zeros(view.size[::-1], np.uint8)
    cv2.fillConvexPoly(inside, hull - np.array([left, top], np.int32), 255)
    light = light[top:bottom, left:right]
    darkest_paper = int(SOLID_FILL * light[::8, ::8].max())
    wall = stretched(darkness(light, reach=max(0.8 * pitch, 6), darkest_paper=darkest_paper), inside)
    coloured = coloured_marks(view.pixels, wall, inside, pitch)
    loose = cv2.max(coloured, loose_marks(wall, inside, pitch))
    marks = describe_marks(loose, view.pixels, cv2.subtract(cv2.min(wall, inside), coloured), inside, pitch)
    # Once the walls are known to be thin, the tip of a shadow can be told from them.
    reach = pitch * max(SHORTEST_REACH, 1.5 * cv2.mean(wall, inside)[0] / 255)
    if 6 < reach < 0.6 * pitch and cv2.mean(light, inside & ~wall)[0] < SHADED_PAPER:
        wall = stretched(darkness(light, reach=reach, darkest_paper=darkest_paper), inside)
    return Sighting(
        view, cv2.subtract(wall, coloured), inside, pitch, marks, cut=cut_edges(wall, inside, pitch)
    )

"""Laying a photo or scan of a worksheet over the blank page.

Matched features give a homography, or the outline does for a maze too plain to have enough. A smooth field on
top of that takes up the paper's curl. It is fitted to corners, tracked from the blank to the picture.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.marking.filters import to_grey
from mazevision.maze.graph import Floats, Matrix, Pixels, Points
from mazevision.maze.page import Page
from mazevision.pipeline import read_scene
from mazevision.render.straightening import Framing
from mazevision.vision.find.outline import hull_of
from mazevision.vision.view import Pyramid, View, square

FEATURE_SIDES = (640, 1280)  # pixels along a picture; the second is for a fine maze, or one that is far away
BLANK_FEATURE_SIDE = 640
DISTINCT = 0.92  # a feature's best match against its second best
FEWEST_MATCHES = 8
CURL = (0.03, 0.02, 0.012, 0.006)  # of the raster: how far a match may lie from each fit in turn
ROUGH_TRACKING, FINE_TRACKING = (2, 4.0), (1, 1.5)  # pyramid levels, and pixels by which a point may miss
SETTLED = 2  # pixels; after a round that moves no point further, the next would gain nothing
EDGE_SPACING = 60  # pixels
KNOTS, FINE_KNOTS = 5, 9  # along each side of the field
STIFFNESS = 0.02
FIELD_STEP = 16  # pixels between the places where the field is worked out


class Features(NamedTuple):
    points: Points
    descriptors: Pixels


class Landmarks(NamedTuple):
    """What a blank maze is recognised by in a pupil's picture."""

    features: Features
    evenly_lit: Pixels
    corners: Points  # of its walls
    edges: Points  # along walls that have no corner near
    outline: Points

    @property
    def size(self) -> tuple[int, int]:
        return self.evenly_lit.shape[1], self.evenly_lit.shape[0]


class Warp(NamedTuple):
    """The map from a blank's raster to a pupil's picture."""

    size: tuple[int, int]  # of the raster
    homography: Matrix
    weights: Floats = np.zeros((1, 2))  # (knots squared, 2): the curl, which comes before the homography

    def apply(self, points: Points) -> Points:
        bent = points + _gaussian_basis(points, self.size, round(len(self.weights) ** 0.5)) @ self.weights
        return Framing(self.homography, self.size).move(bent)

    def fit_curl(self, points: Points, seen_at: Points, knots: int) -> "Warp":
        """Return the warp with the paper's curl refitted, to take `points` nearest to `seen_at`."""
        bumps = _gaussian_basis(points, self.size, knots)
        offsets = Framing(np.linalg.inv(self.homography), self.size).move(seen_at) - points
        weights = np.linalg.solve(bumps.T @ bumps + STIFFNESS * np.eye(knots**2), bumps.T @ offsets)
        return self._replace(weights=weights)

    @property
    def scale(self) -> float:
        """Return the number of the picture's pixels to one of the raster's."""
        corners = self.apply(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * self.size).astype(np.float32)
        return float(np.sqrt(max(cv2.contourArea(corners, oriented=True), 0) / np.prod(self.size)))

    def residuals(self, points: Points, seen_at: Points) -> Floats:
        """Return how far each warped point lies from where it was seen, in pixels of the raster."""
        return np.asarray(np.hypot(*(self.apply(points) - seen_at).T) / max(self.scale, 1e-6))


class PupilPicture:
    """A pupil's picture, with what is worked out once for all the mazes on it."""

    def __init__(self, pixels: Pixels) -> None:
        self.pyramid = Pyramid(pixels)
        self._features: dict[int, Features] = {}

    def features(self, side: int) -> Features:
        """Return the picture's SIFT features, found with its longer side scaled to `side` pixels."""
        if side not in self._features:
            self._features[side] = _sift_features(self.pyramid.whole(side))
        return self._features[side]

    @cached_property
    def maze_corners(self) -> list[Points]:
        """Return the four corners of each maze that is read in the picture."""
        readings = read_scene(Page(self.pyramid.levels[0].pixels)).readings
        maps = filter(None, (reading.wall_map for reading in readings))
        return [each.to_page(_bounding_quad(each.inside)).astype(np.float32) for each in maps]

    def warps(self, blank: Landmarks, effort: int) -> Iterator[Warp]:
        """Yield warps that lay the blank on the picture. Low efforts match features; the last, outlines."""
        if effort < len(FEATURE_SIDES):
            rough: Iterable[Warp | None] = [_warp_from_features(blank, self.features(FEATURE_SIDES[effort]))]
        else:
            rough = (_warp_from_outline(blank, self, corners) for corners in self.maze_corners)
        return filter(None, (_refine_warp(blank, self, warp) for warp in rough))

    def straighten(self, warp: Warp, *, in_grey: bool = False) -> tuple[Pixels, Pixels]:
        """Return the picture warped on to the raster, and a mask of where the picture does not reach."""
        view, (width, height) = self.pyramid.level_for(0.8 / max(warp.scale, 1)), warp.size
        pixels = to_grey(view.pixels) if in_grey else view.pixels
        xs, ys = (FIELD_STEP * (np.arange(-1, side // FIELD_STEP + 2) + 0.5) - 0.5 for side in warp.size)
        places = np.dstack(np.meshgrid(xs, ys))
        coarse = view.from_page(warp.apply(places.reshape(-1, 2))).reshape(places.shape)
        field = cv2.resize(coarse.astype(np.float32), None, fx=FIELD_STEP, fy=FIELD_STEP)
        field = field[FIELD_STEP:, FIELD_STEP:][:height, :width]
        is_within = cv2.inRange(field, np.zeros(2), np.array(pixels.shape[1::-1], float))
        return cv2.remap(pixels, field, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), is_within == 0


def find_landmarks(blank: Pixels, inside: Pixels) -> Landmarks:
    light = _flatten_light(blank)
    corners = cv2.goodFeaturesToTrack(light, 500, 0.03, max(light.shape) / 45)
    corners = np.reshape(() if corners is None else corners, (-1, 2)).astype(np.float32)
    spots = np.vstack([corners, np.argwhere(cv2.Canny(light, 100, 200))[:, ::-1]]).astype(np.float32)
    firsts = np.unique((spots // EDGE_SPACING) @ (1, light.shape[1]), return_index=True)[1]
    edges = spots[firsts[firsts >= len(corners)]]
    features = _sift_features(Pyramid(blank).whole(BLANK_FEATURE_SIDE))
    return Landmarks(features, light, corners, edges, _bounding_quad(inside))


def _warp_from_outline(blank: Landmarks, picture: PupilPicture, corners: Points) -> Warp:
    """Return the warp that lays the blank maze's four corners on `corners`, in the turn that fits best."""

    def correlation(warp: Warp) -> float:
        pair = blank.evenly_lit, _flatten_light(picture.straighten(warp)[0])
        one, other = (cv2.resize(each, (64, 64), interpolation=cv2.INTER_AREA).ravel() for each in pair)
        return float(np.corrcoef(one, other)[0, 1])

    turns = (cv2.getPerspectiveTransform(blank.outline, np.roll(corners, turn, axis=0)) for turn in range(4))
    return max((Warp(blank.size, np.asarray(turn, float)) for turn in turns), key=correlation)


def _bounding_quad(inside: Pixels) -> Points:
    """Return the four-sided figure that fits closest round a mask."""
    hull = hull_of(inside)
    corners = cv2.approxPolyN(hull, 4) if len(hull) > 4 else np.resize(hull, (4, 2))
    return np.asarray(corners, np.float32).reshape(4, 2)


def _refine_warp(blank: Landmarks, picture: PupilPicture, warp: Warp | None) -> Warp | None:
    """Return the warp made true to about a pixel, or None if the picture does not follow the blank."""
    corners, edges = blank.corners, blank.edges
    warp = warp and _refit_by_tracking(blank, picture, warp, corners, *ROUGH_TRACKING)
    # A point on a straight wall says nothing of a shift along it, so a maze of long walls settles slowly.
    for _ in range(3 if len(edges) > len(corners) / 4 else 1):
        before, points = warp, np.vstack([corners, edges])
        warp = warp and _refit_by_tracking(blank, picture, warp, points, *FINE_TRACKING)
        if not (warp and before) or warp.residuals(points, before.apply(points)).max() < SETTLED:
            break
    return warp


def _flatten_light(pixels: Pixels) -> Pixels:
    """Return the picture in grey, with its paper white in light and shade alike."""
    grey = to_grey(pixels)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(max(grey.shape) / 40))
    return cv2.divide(grey, np.maximum(paper, 40), scale=255)


def _sift_features(view: View) -> Features:
    sift = cv2.SIFT.create(4 * max(view.size))
    keys, descriptors = sift.detectAndCompute(_flatten_light(view.pixels), None)
    return Features(view.to_page(np.reshape([key.pt for key in keys], (-1, 2))), descriptors)


def _warp_from_features(blank: Landmarks, seen: Features) -> Warp | None:
    """Return a rough warp that lays the blank's features on those `seen`, or None if too few match."""
    if min(len(blank.features.points), len(seen.points)) < FEWEST_MATCHES:
        return None
    # SIFT's descriptors all have one length, so the nearest have the largest products.
    similarity = blank.features.descriptors @ seen.descriptors.T / 512**2
    rows, nearest = np.arange(len(similarity)), similarity.argmax(axis=1)
    best = similarity[rows, nearest]
    is_mutual = best >= similarity.max(axis=0)[nearest]
    similarity[rows, nearest] = 0
    is_match = is_mutual & (1.002 - best < DISTINCT**2 * (1.002 - similarity.max(axis=1)))
    if is_match.sum() < FEWEST_MATCHES:
        return None
    points, seen_at = blank.features.points[is_match], seen.points[nearest[is_match]]
    back, _ = cv2.findHomography(seen_at, points, cv2.USAC_DEFAULT, CURL[0] * max(blank.size), maxIters=5000)
    if back is None or np.linalg.matrix_rank(back) < 3:
        return None
    warp = Warp(blank.size, np.linalg.inv(back))
    for tolerance in CURL:
        agrees = warp.residuals(points, seen_at) < tolerance * max(blank.size)
        if agrees.sum() < FEWEST_MATCHES:
            return None
        warp = warp.fit_curl(points[agrees], seen_at[agrees], KNOTS)
    return warp


def _refit_by_tracking(
    blank: Landmarks, picture: PupilPicture, warp: Warp, points: Points, levels: int, tolerance: float
) -> Warp | None:
    """Return the warp refitted to where optical flow finds the blank's points, or None if too few fit."""
    if len(points) < FEWEST_MATCHES:
        return None
    light = _flatten_light(picture.straighten(warp, in_grey=True)[0])
    # The same faint grain on both lets a straight edge be tracked, across itself alone.
    grain = np.random.default_rng(0).integers(0, 4, light.shape, np.uint8)
    printed, seen = cv2.subtract(blank.evenly_lit, grain), cv2.subtract(light, grain)
    moved, status, _ = cv2.calcOpticalFlowPyrLK(
        printed, seen, points, points.copy(), winSize=(25, 25), maxLevel=levels
    )
    is_found = status.ravel() > 0
    points, seen_at = points[is_found], warp.apply(np.asarray(moved, float)[is_found])
    for slack, knots in ((8, KNOTS), (4, KNOTS), (2, FINE_KNOTS), (1, FINE_KNOTS)):
        agrees = warp.residuals(points, seen_at) < slack * tolerance
        if agrees.sum() < FEWEST_MATCHES:
            return None
        warp = warp.fit_curl(points[agrees], seen_at[agrees], knots)
    return warp


def _gaussian_basis(points: Points, size: tuple[int, int], knots: int) -> Floats:
    """Return the height at each point of a bell curve about each knot."""
    along = (points / size * (knots - 1))[..., None] - np.arange(knots)
    across, down = np.exp(-(along**2) / 2).transpose(1, 0, 2)
    return np.asarray((across[:, :, None] * down[:, None]).reshape(len(points), knots**2))

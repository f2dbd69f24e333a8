"""Laying a photo or scan of a worksheet over the blank page.

Matched features give a homography, or the outline does for a maze too plain to have enough. A smooth field on
top of that takes up the paper's curl. It is fitted to corners, tracked from the blank to the copy.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazevision.marking.board import halved
from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels
from mazevision.vision.view import square

FEATURE_SIDES = (640, 1280)  # pixels along a copy; the second is for a fine maze, or one that is far away
BLANK_FEATURE_SIDE = 640
DISTINCT = 0.92  # a feature's best match against its second best
FEWEST_MATCHES = 8
CURL = (0.03, 0.02, 0.012, 0.006)  # of the board: how far a match may lie from each fit in turn
ROUGH_TRACKING, FINE_TRACKING = (2, 4.0), (1, 1.5)  # pyramid levels, and pixels by which a point may miss
SETTLED = 2  # pixels; after a round that moves no point further, the next would gain nothing
EDGE_SPACING = 60  # pixels
KNOTS, FINE_KNOTS = 5, 9  # along each side of the field
STIFFNESS = 0.02
FIELD_STEP = 16  # pixels between the places where the field is worked out


@dataclass(frozen=True, eq=False)
class Features:
    points: Points
    descriptors: Pixels


@dataclass(frozen=True, eq=False)
class Landmarks:
    """What a blank board is known by."""

    features: Features
    levelled: Pixels
    corners: Points  # of its walls
    edges: Points  # along walls that have no corner near
    outline: Points

    @property
    def size(self) -> tuple[int, int]:
        return self.levelled.shape[1], self.levelled.shape[0]


@dataclass(frozen=True, eq=False)
class Warp:
    """From a board to a copy."""

    size: tuple[int, int]  # of the board
    homography: Points
    weights: Points  # (knots squared, 2): the curl, which comes before the homography

    def __call__(self, points: Points) -> Points:
        bent = points + _bumps(points, self.size, round(len(self.weights) ** 0.5)) @ self.weights
        return _projected(bent, self.homography)

    def fitted(self, points: Points, seen_at: Points, knots: int) -> "Warp":
        """Return the warp with the curl that takes these points nearest to where they were seen."""
        bumps = _bumps(points, self.size, knots)
        offsets = _projected(seen_at, np.linalg.inv(self.homography)) - points
        weights = np.linalg.solve(bumps.T @ bumps + STIFFNESS * np.eye(knots**2), bumps.T @ offsets)
        return replace(self, weights=weights)

    @property
    def scale(self) -> float:
        """Return the copy's pixels to one of the board's."""
        corners = self(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * self.size).astype(np.float32)
        return float(np.sqrt(max(cv2.contourArea(corners, oriented=True), 0) / np.prod(self.size)))

    def misses(self, points: Points, seen_at: Points) -> Points:
        return np.asarray(np.hypot(*(self(points) - seen_at).T) / max(self.scale, 1e-6))


class PupilPicture:
    """A pupil's picture, with what is worked out once for all the mazes on it."""

    def __init__(self, pixels: Pixels) -> None:
        self.levels = [pixels]
        while min(self.levels[-1].shape[:2]) > FEATURE_SIDES[0]:
            self.levels.append(halved(self.levels[-1]))
        self._features: dict[int, Features] = {}

    def features(self, side: int) -> Features:
        if side not in self._features:
            level = sum(max(each.shape[:2]) >= side for each in self.levels[1:])
            found = _features(self.levels[level], side)
            self._features[side] = replace(found, points=(found.points + 0.5) * 2**level - 0.5)
        return self._features[side]

    def straightened(self, warp: Warp) -> tuple[Pixels, Pixels]:
        """Return the copy as it lies on the board, and a mask of where the picture does not reach."""
        level = int(np.clip(np.log2(max(warp.scale, 1)) + 0.3, 0, len(self.levels) - 1))
        pixels, (width, height) = self.levels[level], warp.size
        xs, ys = (FIELD_STEP * (np.arange(-1, side // FIELD_STEP + 2) + 0.5) - 0.5 for side in warp.size)
        places = np.dstack(np.meshgrid(xs, ys))
        coarse = ((warp(places.reshape(-1, 2)) + 0.5) / 2**level - 0.5).reshape(places.shape)
        field = cv2.resize(coarse.astype(np.float32), None, fx=FIELD_STEP, fy=FIELD_STEP)
        field = field[FIELD_STEP:, FIELD_STEP:][:height, :width]
        is_within = cv2.inRange(field, np.zeros(2), np.array(pixels.shape[1::-1], float))
        return cv2.remap(pixels, field, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), is_within == 0


def landmarks_of(blank: Pixels, inside: Pixels) -> Landmarks:
    light = levelled(blank)
    corners = cv2.goodFeaturesToTrack(light, 500, 0.03, max(light.shape) / 45)
    corners = np.reshape(() if corners is None else corners, (-1, 2)).astype(np.float32)
    edges = np.argwhere(cv2.Canny(light, 100, 200))[:, ::-1]
    spots = np.vstack([corners, edges]).astype(np.float32)
    firsts = np.unique((spots // EDGE_SPACING) @ (1, light.shape[1]), return_index=True)[1]
    return Landmarks(
        _features(blank, BLANK_FEATURE_SIDE),
        light,
        corners,
        spots[firsts[firsts >= len(corners)]],
        corners_of(inside),
    )


def by_outline(blank: Landmarks, copy: PupilPicture, corners: Points) -> Warp:
    """Return the warp that lays the maze's four corners on these, in the turn that fits best."""

    def likeness(warp: Warp) -> float:
        seen = levelled(copy.straightened(warp)[0])
        one, other = (
            cv2.resize(each, (64, 64), interpolation=cv2.INTER_AREA).ravel()
            for each in (blank.levelled, seen)
        )
        return float(np.corrcoef(one, other)[0, 1])

    turns = (cv2.getPerspectiveTransform(blank.outline, np.roll(corners, turn, axis=0)) for turn in range(4))
    return max((Warp(blank.size, np.asarray(turn, float), np.zeros((1, 2))) for turn in turns), key=likeness)


def corners_of(inside: Pixels) -> Points:
    """Return the four-sided figure that fits closest round a mask."""
    hull = cv2.convexHull(cv2.findNonZero(inside))
    return np.asarray(
        cv2.approxPolyN(hull, 4) if len(hull) > 4 else np.resize(hull, (4, 2)), np.float32
    ).reshape(4, 2)


def refined(blank: Landmarks, copy: PupilPicture, warp: Warp | None) -> Warp | None:
    """Return the warp true to about a pixel, or None if the copy does not follow the blank."""
    corners, edges = blank.corners, blank.edges
    warp = warp and _by_tracking(blank, copy, warp, corners, *ROUGH_TRACKING)
    # A point on a straight wall says nothing of a shift along it, so a maze of long walls settles slowly.
    for _ in range(1 + 2 * (len(edges) > len(corners) / 4)):
        before, points = warp, np.vstack([corners, edges])
        warp = warp and _by_tracking(blank, copy, warp, points, *FINE_TRACKING)
        if not (warp and before) or warp.misses(points, before(points)).max() < SETTLED:
            break
    return warp


def levelled(pixels: Pixels) -> Pixels:
    """Return the picture in grey, with its paper white in light and shade alike."""
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(max(grey.shape) / 40))
    return cv2.divide(grey, np.maximum(paper, 40), scale=255)


def _features(pixels: Pixels, side: int) -> Features:
    scale = side / max(pixels.shape[:2])
    size = [max(round(length * scale), 1) for length in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    keys, descriptors = cv2.SIFT.create(4 * side).detectAndCompute(levelled(small), None)
    points = np.reshape([key.pt for key in keys], (-1, 2))
    return Features((points + 0.5) * pixels.shape[1::-1] / size - 0.5, descriptors)


def by_features(blank: Landmarks, seen: Features) -> Warp | None:
    """Return roughly where the board lies among these features, or None."""
    if min(len(blank.features.points), len(seen.points)) < FEWEST_MATCHES:
        return None
    # SIFT's descriptors all have one length, so the nearest have the largest products.
    likeness = blank.features.descriptors @ seen.descriptors.T / 512**2
    rows, nearest = np.arange(len(likeness)), likeness.argmax(axis=1)
    best = likeness[rows, nearest]
    is_mutual = best >= likeness.max(axis=0)[nearest]
    likeness[rows, nearest] = 0
    is_match = is_mutual & (1.002 - best < DISTINCT**2 * (1.002 - likeness.max(axis=1)))
    if is_match.sum() < FEWEST_MATCHES:
        return None
    points, seen_at = blank.features.points[is_match], seen.points[nearest[is_match]]
    size = blank.size
    back, _ = cv2.findHomography(seen_at, points, cv2.USAC_DEFAULT, CURL[0] * max(size), maxIters=5000)
    if back is None or np.linalg.matrix_rank(back) < 3:
        return None
    warp = Warp(size, np.linalg.inv(back), np.zeros((1, 2)))
    for tolerance in CURL:
        agrees = warp.misses(points, seen_at) < tolerance * max(size)
        if agrees.sum() < FEWEST_MATCHES:
            return None
        warp = warp.fitted(points[agrees], seen_at[agrees], KNOTS)
    return warp


def _by_tracking(
    blank: Landmarks, copy: PupilPicture, warp: Warp, points: Points, levels: int, tolerance: float
) -> Warp | None:
    if len(points) < FEWEST_MATCHES:
        return None
    light = levelled(copy.straightened(warp)[0])
    # The same faint grain on both lets a straight edge be tracked, across itself alone.
    grain = np.random.default_rng(0).integers(0, 4, light.shape, np.uint8)
    moved, is_found, _ = cv2.calcOpticalFlowPyrLK(
        cv2.subtract(blank.levelled, grain),
        cv2.subtract(light, grain),
        points,
        points.copy(),
        winSize=(25, 25),
        maxLevel=levels,
    )
    points, seen_at = (
        points[is_found.ravel() > 0],
        warp(np.asarray(moved, float)[is_found.ravel() > 0]),
    )
    for slack, knots in ((8, KNOTS), (4, KNOTS), (2, FINE_KNOTS), (1, FINE_KNOTS)):
        agrees = warp.misses(points, seen_at) < slack * tolerance
        if agrees.sum() < FEWEST_MATCHES:
            return None
        warp = warp.fitted(points[agrees], seen_at[agrees], knots)
    return warp


def _bumps(points: Points, size: tuple[int, int], knots: int) -> Points:
    """Return the height at each point of a bell curve about each knot."""
    along = (points / size * (knots - 1))[..., None] - np.arange(knots)
    across, down = np.exp(-(along**2) / 2).transpose(1, 0, 2)
    return np.asarray((across[:, :, None] * down[:, None]).reshape(len(points), knots**2))


def _projected(points: Points, homography: Points) -> Points:
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])

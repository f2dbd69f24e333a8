"""Laying a photo or scan of a worksheet over the blank page.

Matched features give a homography. A smooth field on top of that takes up the paper's curl: it is fitted to
the same matches first, and then to corners that are tracked from the blank to the straightened copy.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazevision.marking.board import halved, square
from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels

FEATURE_SIDES = (640, 1280)  # pixels along a copy; the second is for a fine maze, or one that is far away
BLANK_FEATURE_SIDE = 640
DISTINCT = 0.85  # a feature's best match against its second best
FEWEST_MATCHES = 12
CURL = (0.03, 0.02, 0.012, 0.006)  # of the board: how far a match may lie from each fit in turn
TRACKING = ((2, 4.0), (1, 1.5))  # for each round: pyramid levels, and pixels by which a corner may miss
KNOTS, FINE_KNOTS = 5, 9  # along each side of the field
STIFFNESS = 0.02
FIELD_STEP = 8  # pixels between the places where the field is worked out


@dataclass(frozen=True, eq=False)
class Features:
    points: Points
    descriptors: Pixels


@dataclass(frozen=True, eq=False)
class Landmarks:
    """What a blank board is known by."""

    features: Features
    levelled: Pixels
    corners: Points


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


class Copy:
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


def landmarks_of(blank: Pixels) -> Landmarks:
    light = levelled(blank)
    corners = cv2.goodFeaturesToTrack(light, 500, 0.03, max(light.shape) / 45)
    return Landmarks(_features(blank, BLANK_FEATURE_SIDE), light, np.reshape(corners, (-1, 2)))


def register(blank: Landmarks, copy: Copy, side: int) -> Warp | None:
    """Return where the board lies in the copy, by features found at this size; or None."""
    warp = _by_features(blank, copy.features(side))
    for levels, tolerance in TRACKING:
        warp = warp and _by_tracking(blank, copy, warp, levels, tolerance)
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


def _by_features(blank: Landmarks, seen: Features) -> Warp | None:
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
    size = blank.levelled.shape[1], blank.levelled.shape[0]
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


def _by_tracking(blank: Landmarks, copy: Copy, warp: Warp, levels: int, tolerance: float) -> Warp | None:
    light = levelled(copy.straightened(warp)[0])
    moved, is_found, _ = cv2.calcOpticalFlowPyrLK(
        blank.levelled, light, blank.corners, blank.corners.copy(), winSize=(25, 25), maxLevel=levels
    )
    points, seen_at = (
        blank.corners[is_found.ravel() > 0],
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

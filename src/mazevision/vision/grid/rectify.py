"""Undoing rotation and perspective, from the two directions in which a grid's walls run."""

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Matrix, Pixels, Points

LEAST_CROSSING = 35  # degrees between the two directions, under the steepest perspective
LEAST_ALIGNED = 0.72  # of the walls' length; hexagons and triangles have two thirds at best
ALIGNED = np.radians(12)
TOLERANCES = np.radians([20, 10, 5, 3, 2])  # of each round of fitting
MOST_OUTLINES, MOST_SEGMENTS = 100, 1500  # the longest say all there is to know


def upright_to_view(wall: Pixels, pitch: float) -> Matrix | None:
    """Return the homography from a plane in which the walls are upright, or None where they form no grid."""
    segments = _segments(wall, pitch)
    if len(segments) < 4:
        return None
    spans = segments[:, 1] - segments[:, 0]
    lengths = np.hypot(*spans.T)
    square_on = np.abs(spans).min(axis=1) <= 1
    if (lengths**2)[square_on].sum() > 0.9 * (lengths**2).sum() and square_on[lengths.argmax()]:
        return np.eye(3)
    centre, radius = segments.mean(axis=(0, 1)), max(wall.shape) / 2
    ends = np.concatenate([(segments - centre) / radius, np.ones((len(segments), 2, 1))], axis=2)
    fits = [_vanishing_point(ends, lengths, angle) for angle in _two_directions(spans, lengths)]
    if lengths[np.minimum(fits[0][1], fits[1][1]) < ALIGNED].sum() < LEAST_ALIGNED * lengths.sum():
        return None
    across, down = sorted((point / np.hypot(*point[:2]) for point, _ in fits), key=lambda p: -abs(p[0]))
    axes = np.column_stack([across * np.sign(across[0]), down * np.sign(down[1]), (0, 0, 1)])
    if abs(np.linalg.det(axes)) < 0.4 or np.abs(axes[2, :2]).sum() > 0.9:
        return None
    normalise = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, radius]])
    return np.asarray(np.linalg.inv(normalise) @ axes @ normalise)


def apply_homography(points: Points, homography: Matrix) -> Points:
    """Return the points mapped by a homography."""
    mapped = cv2.perspectiveTransform(points.reshape(1, -1, 2), homography)
    return np.asarray(mapped, points.dtype).reshape(points.shape)


def _segments(wall: Pixels, pitch: float) -> Points:
    """Return the straight stretches of the walls' sides, as (segments, 2 ends, x and y)."""
    _, ink = cv2.threshold(wall, 110, 255, cv2.THRESH_BINARY)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    tolerance = max(1.3, 0.1 * pitch)
    outlines = sorted((outline for outline in outlines if len(outline) > 3), key=len)[-MOST_OUTLINES:]
    if not outlines:
        return np.empty((0, 2, 2))
    polygons = [cv2.approxPolyDP(outline, tolerance, True)[:, 0] for outline in outlines]
    before = [part for polygon in polygons for part in (polygon[-1:], polygon[:-1])]
    segments = np.stack([np.concatenate(polygons), np.concatenate(before)], axis=1)
    lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    longest = np.argsort(-lengths)[:MOST_SEGMENTS]
    return np.asarray(segments[longest[lengths[longest] > max(3, 0.5 * pitch)]], float)


def _two_directions(spans: Points, lengths: Floats) -> tuple[float, float]:
    """Return the two commonest directions of some segments, in radians, weighted by length."""
    degrees = np.arange(180)
    angles = np.degrees(np.arctan2(*spans.T[::-1])).round().astype(int) % len(degrees)
    votes, apart = np.bincount(angles, lengths, len(degrees)), np.abs(degrees[:, None] - degrees)
    apart = np.minimum(apart, len(degrees) - apart)
    support = np.exp(-((apart / 8) ** 2)) @ votes
    first = int(support.argmax())
    second = int((support * (apart[first] > LEAST_CROSSING)).argmax())
    return np.radians(first), np.radians(second)


def _vanishing_point(ends: Points, lengths: Floats, angle: float) -> tuple[Floats, Floats]:
    """Return where the segments near one direction meet, and by what angle each segment misses that point."""
    lines = np.cross(ends[:, 0], ends[:, 1])
    lines /= np.hypot(*lines[:, :2].T)[:, None]
    middles = ends.mean(axis=1)[:, :2]

    def angles_off(point: Floats) -> Floats:
        """Return the angle by which each segment misses a vanishing point."""
        distance = np.hypot(*(point[:2] - middles * point[2]).T)
        return np.asarray(np.arcsin(np.clip(np.abs(lines @ point) / (distance + 1e-9), 0, 1)))

    point = np.array([np.cos(angle), np.sin(angle), 0])
    for tolerance in TOLERANCES:
        weights = lengths**1.5 / (1 + (angles_off(point) / tolerance) ** 2) ** 3
        point = np.linalg.eigh((lines.T * weights) @ lines)[1][:, 0]
    return point, angles_off(point)

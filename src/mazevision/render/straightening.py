"""What of a page a print shows, and at what size: all of it, or the mazes of a photo made square."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels
from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.solution import Answer, Grid

SKEW = (0.01, 0.25)  # radians: sides that are this far off the square were not meant to be
KEYSTONE = 1.05  # opposite sides that differ so much were seen at a slant, which also shortens the others
FOUR_SIDED = 0.05  # the share by which a maze's area may differ from that of its four corners
MARGIN = 0.1  # of a cropped maze's longer side, for its words and arrows
END_ROOM = 0.07  # of the longer side, kept about each end for its letter
CORRIDOR, NARROWEST_CORRIDOR, SHORTEST_SIDE, LONGEST_SIDE = 12, 3, 1200, 3600  # pixels, in the print
BLOCKY = 4  # a whole page that is enlarged more than this is made of pixels that are meant to show


@dataclass(frozen=True, eq=False)
class Framing:
    homography: Points  # from the page to the print
    size: tuple[int, int]
    is_whole: bool = True

    def move(self, points: Points) -> Points:
        return _moved(points, self.homography)

    def scale_at(self, point: Points) -> float:
        return _scale_at(point, self.homography)

    def warp(self, ink: Pixels) -> Pixels:
        """Return the ink as framed. What lies off the page has none."""
        scale = self.scale_at(_moved(np.divide(self.size, 2), np.linalg.inv(self.homography)))
        if scale < 0.7:  # warping alone would skip thin walls
            ink = cv2.blur(ink, (round(1 / scale),) * 2)
        interpolation = cv2.INTER_NEAREST if scale > BLOCKY and self.is_whole else cv2.INTER_LINEAR
        return cv2.warpPerspective(ink, self.homography, self.size, flags=interpolation)


def as_it_is(size: tuple[int, int]) -> Framing:
    return Framing(np.eye(3), size)


def whole_page(size: tuple[int, int], answers: Sequence[Answer]) -> Framing:
    return _framed(np.eye(3), np.array([(0, 0), size]) - 0.5, answers, is_whole=True)


def mazes_alone(largest: Answer, answers: Sequence[Answer]) -> Framing:
    hulls = [cv2.convexHull(answer.graph.points.astype(np.float32))[:, 0] for answer in answers]
    outlines, homography = np.vstack([*hulls, _ends(answers)]), _squaring(largest)
    # Another maze, far from the largest, could lie near the horizon and be stretched without end.
    depths = outlines @ homography[2, :2] + homography[2, 2]
    if depths.min() < depths.max() / 4:
        homography = np.eye(3)
    mazes = _moved(outlines, homography)
    margin = max(MARGIN * np.ptp(mazes, axis=0).max(), 2 * largest.corridor_width)
    box = np.array([mazes.min(axis=0) - margin, mazes.max(axis=0) + margin])
    return _framed(homography, box, answers, is_whole=False)


def is_askew(answer: Answer) -> bool:
    grid = answer.solution.grid
    return bool(grid and grid.corners and SKEW[0] < _skew(np.array(grid.corners)) < SKEW[1])


def _squaring(answer: Answer) -> Points:
    grid = answer.solution.grid
    if grid and grid.corners:
        return _onto_rectangle(np.array(grid.corners), grid)
    if len(answer.solution.path) < 2 or (corners := _corners_of_outline(answer)) is None:
        return np.eye(3)
    # An outline is only a guess, which the route has to bear out.
    homography, path = _onto_rectangle(corners, grid), np.array(answer.solution.path)
    steps = points_along(path, np.arange(0, distances_along(path)[-1], answer.corridor_width))
    return homography if _squareness(_moved(steps, homography)) > _squareness(steps) else np.eye(3)


def _squareness(steps: Points) -> float:
    """Return a score that is greatest where every step runs along an axis."""
    across, down = np.diff(steps, axis=0).T
    return float(np.cos(4 * np.arctan2(down, across)).sum())


def _onto_rectangle(corners: Points, grid: Grid | None) -> Points:
    top, right, bottom, left = np.hypot(*_sides(corners).T)
    width, height = max(top, bottom), max(left, right)
    if grid and max(width / min(top, bottom), height / min(left, right)) > KEYSTONE:
        cell = max(width / grid.cols, height / grid.rows)
        width, height = cell * grid.cols, cell * grid.rows
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    return np.asarray(cv2.getPerspectiveTransform(corners.astype(np.float32), square), float)


def _corners_of_outline(answer: Answer) -> Points | None:
    """Return the corners clockwise from the top left, if the maze has four straight sides."""
    points = answer.graph.points.astype(np.float32)
    from_ends = np.linalg.norm(points[:, None] - _ends([answer]), axis=2).min(axis=1)
    points = points[from_ends > answer.corridor_width]  # where the corridors stick out
    if len(points) < 4 or len(hull := cv2.convexHull(points)) < 4:
        return None
    # Without the hull's nearly straight corners, on which approxPolyN goes astray.
    if len(outline := cv2.approxPolyDP(hull, answer.corridor_width / 4, True)) < 4:
        return None
    corners = cv2.approxPolyN(outline, 4).reshape(-1, 2)
    if len(corners) != 4 or not math.isclose(
        cv2.contourArea(hull), cv2.contourArea(corners), rel_tol=FOUR_SIDED
    ):
        return None
    x, y = (corners - corners.mean(axis=0)).T
    clockwise: Points = corners[np.argsort(np.arctan2(y, x))].astype(float)
    return np.roll(clockwise, -int(clockwise.sum(axis=1).argmin()), axis=0)


def _framed(homography: Points, box: Points, answers: Sequence[Answer], *, is_whole: bool) -> Framing:
    """Return the box's framing, with room for the letters, at a size that shows them and the corridors."""
    ends, room = _moved(_ends(answers), homography), END_ROOM * np.ptp(box, axis=0).max()
    kept = np.vstack([box, ends - room, ends + room])
    longest = float(np.ptp(kept, axis=0).max())
    corridor = min(each.corridor_width * _scale_at(_ends([each])[0], homography) for each in answers)
    scale = max(CORRIDOR / corridor, SHORTEST_SIDE / longest, 1)
    scale = min(scale, max(LONGEST_SIDE / longest, min(NARROWEST_CORRIDOR / corridor, 1)))
    left, top = -kept.min(axis=0) * scale - 0.5
    width, height = np.maximum(np.ptp(kept, axis=0) * scale, 1).round().astype(int).tolist()
    return Framing(
        np.array([(scale, 0, left), (0, scale, top), (0, 0, 1)]) @ homography, (width, height), is_whole
    )


def _ends(answers: Sequence[Answer]) -> Points:
    return np.array([point for answer in answers for point in (answer.solution.start, answer.solution.end)])


def _sides(corners: Points) -> Points:
    return np.asarray(np.roll(corners, -1, axis=0) - corners)


def _skew(corners: Points) -> float:
    """Return the angle by which the most crooked side is off the square."""
    shorter, longer = np.sort(np.abs(_sides(corners)), axis=1).T
    return float(np.arctan2(shorter, longer).max())


def _moved(points: Points, homography: Points) -> Points:
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _scale_at(point: Points, homography: Points) -> float:
    steps = _moved(point + np.eye(2), homography) - _moved(point, homography)
    return float(np.sqrt(abs(np.linalg.det(steps))))

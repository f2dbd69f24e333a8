"""What of a page a print shows, and at what size: all of it, or the worksheet in a photo made square."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from mazevision.formats.figure import WHITE
from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels
from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.solution import Answer, Grid
from mazevision.render.lighting import Worksheet

SKEW = (0.01, 0.25)  # radians: sides that are this far off the square were not meant to be
KEYSTONE = 1.05  # opposite sides that differ so much were seen at a slant, which also shortens the others
FOUR_SIDED = 0.05  # the share by which a maze's area may differ from that of its four corners
MARGIN = 0.03  # of a cropped maze's longer side
SURROUND = 0.6  # likewise: how far its title, its pictures and a pupil's name may lie from it
OUTER_WALL = 1.3  # its reach from the outermost corridor, to that of a wall drawn true
OBLONG = 0.85  # the share of its box that a sheet fills, even at a slant
END_ROOM = 0.07  # of the longer side, kept about each end for its letter
CORRIDOR, NARROWEST_CORRIDOR, SHORTEST_SIDE, LONGEST_SIDE = 12, 3, 1200, 3600  # pixels, in the print
BLOCKY = 4  # a whole page that is enlarged more than this is made of pixels that are meant to show


@dataclass(frozen=True, eq=False)
class Framing:
    homography: Points  # from the page to the print
    size: tuple[int, int]
    paper: Points | None = None  # its outline in the print, where the page is cropped

    @property
    def is_whole(self) -> bool:
        return self.paper is None

    def move(self, points: Points) -> Points:
        return _moved(points, self.homography)

    def scale_at(self, point: Points) -> float:
        return _scale_at(point, self.homography)

    @property
    def scale(self) -> float:
        """The print's pixels to one of the page's, in its middle."""
        return self.scale_at(_moved(np.divide(self.size, 2), np.linalg.inv(self.homography)))

    def resized(self, side: int) -> "Framing":
        """Return the framing at the size whose longer side is this."""
        scale = side / max(self.size)
        width, height = (max(round(each * scale), 1) for each in self.size)
        paper = None if self.paper is None else self.paper * scale
        return Framing(np.diag([scale, scale, 1]) @ self.homography, (width, height), paper)

    def warp(self, pixels: Pixels, border: int = cv2.BORDER_CONSTANT) -> Pixels:
        """Return the page as framed, with white beyond its edges unless the border is another."""
        if self.scale < 0.7:  # warping alone would skip thin walls
            pixels = cv2.blur(pixels, (round(1 / self.scale),) * 2)
        interpolation = cv2.INTER_NEAREST if self.scale > BLOCKY and self.is_whole else cv2.INTER_LINEAR
        return cv2.warpPerspective(pixels, self.homography, self.size, None, interpolation, border, WHITE)

    def on_paper(self, framed: Pixels) -> Pixels:
        """Return a framed picture with white for all that lies off the paper."""
        if self.paper is None:
            return framed
        mask = cv2.fillConvexPoly(np.zeros(framed.shape[:2], np.uint8), self.paper.astype(np.int32), 1)
        return cv2.copyTo(framed, mask, np.full_like(framed, 255))


def as_it_is(size: tuple[int, int]) -> Framing:
    return Framing(np.eye(3), size)


def whole_page(size: tuple[int, int], answers: Sequence[Answer]) -> Framing:
    return _framed(np.eye(3), np.array([(0, 0), size]) - 0.5, answers)


def worksheet_alone(worksheet: Worksheet, homography: Points | None, answers: Sequence[Answer]) -> Framing:
    """Return the framing of a key's page. See `cropped`."""
    mazes = np.vstack([*(outline_of(answer) for answer in answers), _ends(answers)])
    crop = cropped(worksheet, homography, mazes)
    framing = _framed(crop.homography, np.array([(0, 0), crop.size]), answers)
    assert crop.paper is not None
    return replace(framing, paper=_moved(crop.paper, framing.homography @ np.linalg.inv(crop.homography)))


def cropped(worksheet: Worksheet, homography: Points | None, mazes: Points) -> Framing:
    """Return the mazes' outlines with all else that is on their paper, set square by the homography.

    Without one, the paper is only turned level.
    """
    # A second maze could lie near the horizon, and be stretched without end.
    if homography is None or _is_near_horizon(mazes, homography, mazes).any():
        homography = _levelling(worksheet.paper)
    own = _moved(mazes, homography)
    low, high, side = own.min(axis=0), own.max(axis=0), np.ptp(own, axis=0).max()
    paper, content = (
        np.vstack([own, _moved(each[~_is_near_horizon(each, homography, mazes)], homography)])
        for each in worksheet
    )
    corner = np.maximum(content.min(axis=0), low - SURROUND * side) - MARGIN * side
    size = np.minimum(content.max(axis=0), high + SURROUND * side) + MARGIN * side - corner
    shift = np.array([(1, 0, -corner[0]), (0, 1, -corner[1]), (0, 0, 1)])
    width, height = np.maximum(size, 1).round().astype(int).tolist()
    outline = cv2.convexHull((paper - corner).astype(np.float32)).reshape(-1, 2)
    return Framing(shift @ homography, (width, height), outline)


def outline_of(answer: Answer) -> Points:
    """Return points that take in the maze with its outer wall."""
    hull = cv2.convexHull(answer.graph.points.astype(np.float32)).reshape(-1, 1, 2)
    reach = OUTER_WALL * (answer.pitch - answer.corridor_width / 2)
    return np.reshape(hull + reach * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]), (-1, 2))


def is_askew(answer: Answer) -> bool:
    grid = answer.solution.grid
    return bool(grid and grid.corners and SKEW[0] < _skew(np.array(grid.corners)) < SKEW[1])


def squaring(answer: Answer) -> Points | None:
    """Return the homography that sets a four-sided maze square."""
    grid = answer.solution.grid
    if grid and grid.corners:
        return _onto_rectangle(np.array(grid.corners), grid)
    if len(answer.solution.path) < 2 or (corners := _corners_of_outline(answer)) is None:
        return None
    # An outline is only a guess, which the route has to bear out.
    homography, path = _onto_rectangle(corners, grid), np.array(answer.solution.path)
    steps = points_along(path, np.arange(0, distances_along(path)[-1], answer.corridor_width))
    return homography if _squareness(_moved(steps, homography)) > _squareness(steps) else None


def _is_near_horizon(points: Points, homography: Points, mazes: Points) -> NDArray[np.bool_]:
    """Return which points are over four times as far from the camera as the nearest of the mazes'."""
    depths, own = (each @ homography[2, :2] + homography[2, 2] for each in (points, mazes))
    return np.asarray(depths / own[np.abs(own).argmax()] < 1 / 4)


def _levelling(paper: Points) -> Points:
    """Return the least turn that sets an oblong level."""
    outline = paper.astype(np.float32)
    middle, sides, degrees = cv2.minAreaRect(outline)
    if cv2.contourArea(outline) < OBLONG * math.prod(sides):
        return np.eye(3)
    return np.vstack([cv2.getRotationMatrix2D(middle, (degrees + 45) % 90 - 45, 1), (0, 0, 1)])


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


def _framed(homography: Points, box: Points, answers: Sequence[Answer]) -> Framing:
    """Return the box's framing, with room for the letters, at a size that shows them and the corridors."""
    ends, room = _moved(_ends(answers), homography), END_ROOM * np.ptp(box, axis=0).max()
    kept = np.vstack([box, ends - room, ends + room])
    longest = float(np.ptp(kept, axis=0).max())
    corridor = min(each.corridor_width * _scale_at(_ends([each])[0], homography) for each in answers)
    scale = max(CORRIDOR / corridor, SHORTEST_SIDE / longest, 1)
    scale = min(scale, max(LONGEST_SIDE / longest, min(NARROWEST_CORRIDOR / corridor, 1)))
    left, top = -kept.min(axis=0) * scale - 0.5
    width, height = np.maximum(np.ptp(kept, axis=0) * scale, 1).round().astype(int).tolist()
    return Framing(np.array([(scale, 0, left), (0, scale, top), (0, 0, 1)]) @ homography, (width, height))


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

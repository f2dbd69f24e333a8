"""What of a page a print shows, and at what size: all of it, or the worksheet in a photo made square."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.formats.figure import WHITE
from mazevision.maze.graph import Floats, Mask, Matrix, Pixels, Points, length_of
from mazevision.maze.polylines import points_along
from mazevision.maze.solution import Answer, Grid
from mazevision.render.lighting import Worksheet
from mazevision.vision.grid.rectify import apply_homography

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
    homography: Matrix  # from the page to the print
    size: tuple[int, int]
    paper: Points | None = None  # its outline in the print, where the page is cropped

    def move(self, points: Points) -> Points:
        """Return where points of the page lie in the print."""
        return apply_homography(points.astype(float), self.homography) if points.size else points

    def scale_at(self, point: Points) -> float:
        """Return the print's pixels to one of the page's, at a point of the page."""
        return float(np.sqrt(abs(np.linalg.det(self.move(point + np.eye(2)) - self.move(point)))))

    @property
    def scale(self) -> float:
        """The print's pixels to one of the page's, in the middle of the print."""
        return self.scale_at(apply_homography(np.divide(self.size, 2), np.linalg.inv(self.homography)))

    def rescaled(self, scale: float, shift: Points, size: Floats) -> "Framing":
        """Return the framing scaled, then shifted, and cut to a width and height."""
        step = np.array([(scale, 0, shift[0]), (0, scale, shift[1]), (0, 0, 1)])
        width, height = np.maximum(size, 1).round().astype(int).tolist()
        paper = None if self.paper is None else self.paper * scale + shift
        return Framing(step @ self.homography, (width, height), paper)

    def warp(self, pixels: Pixels, border: int = cv2.BORDER_CONSTANT) -> Pixels:
        """Return a page's pixels as the print shows them; `border` is OpenCV's way to fill the rest."""
        if self.scale < 0.7:  # warping alone would skip thin walls
            pixels = cv2.blur(pixels, (round(1 / self.scale),) * 2)
        interpolation = cv2.INTER_NEAREST if self.scale > BLOCKY and self.paper is None else cv2.INTER_LINEAR
        return cv2.warpPerspective(pixels, self.homography, self.size, None, interpolation, border, WHITE)

    def on_paper(self, framed: Pixels) -> Pixels:
        """Return a framed picture with white for all that lies off the paper."""
        if self.paper is None:
            return framed
        mask = cv2.fillConvexPoly(np.zeros(framed.shape[:2], np.uint8), self.paper.astype(np.int32), 1)
        return cv2.copyTo(framed, mask, np.full_like(framed, 255))


def crop_to_worksheet(worksheet: Worksheet, homography: Matrix | None, mazes: Points) -> Framing:
    """Return the framing of the mazes' points and the rest of the worksheet, squared or else levelled."""
    # A second maze could lie near the horizon, and be stretched without end.
    if homography is None or _is_near_horizon(mazes, homography, mazes).any():
        homography = _level_paper(worksheet.paper)
    own = apply_homography(mazes, homography)
    low, high, side = own.min(axis=0), own.max(axis=0), np.ptp(own, axis=0).max()
    paper, content = (
        apply_homography(np.vstack([mazes, each[~_is_near_horizon(each, homography, mazes)]]), homography)
        for each in worksheet
    )
    corner = np.maximum(content.min(axis=0), low - SURROUND * side) - MARGIN * side
    size = np.minimum(content.max(axis=0), high + SURROUND * side) + MARGIN * side - corner
    outline = cv2.convexHull(paper.astype(np.float32)).reshape(-1, 2).astype(float)
    return Framing(homography, (1, 1), outline).rescaled(1, -corner, size)


def outline_of(answer: Answer) -> Points:
    """Return points that take in the maze with its outer wall."""
    hull = cv2.convexHull(answer.graph.points.astype(np.float32)).reshape(-1, 1, 2)
    reach = OUTER_WALL * (answer.pitch - answer.corridor_width / 2)
    return np.reshape(hull + reach * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]), (-1, 2))


def is_askew(answer: Answer) -> bool:
    """Return whether the maze is a grid that lies crooked on its page, as in a photo."""
    if not ((grid := answer.solution.grid) and grid.corners):
        return False
    shorter, longer = np.sort(np.abs(np.roll(grid.corners, -1, axis=0) - grid.corners), axis=1).T
    return bool(SKEW[0] < np.arctan2(shorter, longer).max() < SKEW[1])


def squaring_homography(answer: Answer) -> Matrix | None:
    """Return the homography that sets a four-sided maze square, or None for any other."""
    grid = answer.solution.grid
    if grid and grid.corners:
        return _homography_to_rectangle(np.array(grid.corners), grid)
    if len(answer.solution.path) < 2 or (corners := _corners_of_outline(answer)) is None:
        return None
    # An outline is only a guess, which the route has to bear out.
    homography, path = _homography_to_rectangle(corners, grid), np.array(answer.solution.path)
    steps = points_along(path, np.arange(0, length_of(path), answer.corridor_width))
    return homography if _squareness(apply_homography(steps, homography)) > _squareness(steps) else None


def _is_near_horizon(points: Points, homography: Matrix, mazes: Points) -> Mask:
    """Return which points are over four times as far from the camera as the nearest point of the mazes."""
    depths, own = (each @ homography[2, :2] + homography[2, 2] for each in (points, mazes))
    return np.asarray(depths / own[np.abs(own).argmax()] < 1 / 4)


def _level_paper(paper: Points) -> Matrix:
    """Return the least rotation that sets an oblong sheet level; the identity for another outline."""
    outline = paper.astype(np.float32)
    middle, sides, degrees = cv2.minAreaRect(outline)
    if cv2.contourArea(outline) < OBLONG * math.prod(sides):
        return np.eye(3)
    return np.vstack([cv2.getRotationMatrix2D(middle, (degrees + 45) % 90 - 45, 1), (0, 0, 1)])


def _squareness(steps: Points) -> float:
    """Return a score that is greatest where every step of a polyline runs along an axis."""
    across, down = np.diff(steps, axis=0).T
    return float(np.cos(4 * np.arctan2(down, across)).sum())


def _homography_to_rectangle(corners: Points, grid: Grid | None) -> Matrix:
    """Return the homography from four corners to an upright rectangle, with square cells if slanted."""
    top, right, bottom, left = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    width, height = max(top, bottom), max(left, right)
    if grid and max(width / min(top, bottom), height / min(left, right)) > KEYSTONE:
        cell = max(width / grid.cols, height / grid.rows)
        width, height = cell * grid.cols, cell * grid.rows
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    return np.asarray(cv2.getPerspectiveTransform(corners.astype(np.float32), square), float)


def _corners_of_outline(answer: Answer) -> Points | None:
    """Return the corners clockwise from the top left, if the maze has four straight sides."""
    points = answer.graph.points.astype(np.float32)
    from_ends = np.linalg.norm(points[:, None] - end_points([answer]), axis=2).min(axis=1)
    points = points[from_ends > answer.corridor_width]  # where the corridors stick out
    if len(points) < 4 or len(hull := cv2.convexHull(points)) < 4:
        return None
    # Without the hull's nearly straight corners, on which approxPolyN goes astray.
    if len(outline := cv2.approxPolyDP(hull, answer.corridor_width / 4, True)) < 4:
        return None
    corners = cv2.approxPolyN(outline, 4).reshape(-1, 2)
    if len(corners) != 4 or not math.isclose(*map(cv2.contourArea, (hull, corners)), rel_tol=FOUR_SIDED):
        return None
    x, y = (corners - corners.mean(axis=0)).T
    clockwise: Points = corners[np.argsort(np.arctan2(y, x))].astype(float)
    return np.roll(clockwise, -int(clockwise.sum(axis=1).argmin()), axis=0)


def frame_for_print(crop: Framing, answers: Sequence[Answer]) -> Framing:
    """Return a framing widened for the letters at the ends, at a size that shows them and the corridors."""
    box = np.array([(0, 0), crop.size]) - (0.5 if crop.paper is None else 0)
    ends, room = crop.move(end_points(answers)), END_ROOM * max(crop.size)
    kept = np.vstack([box, ends - room, ends + room])
    longest = float(np.ptp(kept, axis=0).max())
    corridor = min(each.corridor_width * crop.scale_at(end_points([each])[0]) for each in answers)
    scale = max(CORRIDOR / corridor, SHORTEST_SIDE / longest, 1)
    scale = min(scale, max(LONGEST_SIDE / longest, min(NARROWEST_CORRIDOR / corridor, 1)))
    return crop.rescaled(scale, -kept.min(axis=0) * scale - 0.5, np.ptp(kept, axis=0) * scale)


def end_points(answers: Sequence[Answer]) -> Points:
    return np.array([point for answer in answers for point in (answer.solution.start, answer.solution.end)])

"""A part of the page at a working scale, and the way back to the page."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Pixels, Points
from mazevision.maze.wall_map import PagePart

Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside

COARSEST_SIDE = 1000  # pixels; most printed mazes can be read at half to all of this
HALVED_FROM = 5  # times the size that is wanted; the odd row that halving drops is then too small to show

_remap = partial(cv2.remap, interpolation=cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True, eq=False)
class View(PagePart):
    pixels: Pixels
    origin: Points
    step: Points

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def shows(self, points: Points, margin: float = 0) -> Mask:
        """Return which points, in view pixels, lie in the view or within the margin round it."""
        x, y = points[..., 0], points[..., 1]
        low, (width, height) = -0.5 - margin, self.size
        return (x >= low) & (y >= low) & (x <= width - 1 - low) & (y <= height - 1 - low)

    def places_in(self, mask: Pixels) -> Points:
        """Return some thousands of page points, spread evenly over a mask of the view."""
        step = 1 + int(np.sqrt(np.count_nonzero(mask))) // 70
        return self.to_page(np.argwhere(mask[::step, ::step])[:, ::-1] * float(step))

    def share_in(self, mask: Pixels, page_points: Points) -> float:
        """Return the share of these page points that lie in a mask of the view."""
        points = self.from_page(page_points).round()
        xs, ys = points[self.shows(points)].astype(int).T
        return np.count_nonzero(mask[ys, xs]) / max(1, len(page_points))

    def warp_from(self, other: "View", layer: Pixels, coarse: int = 1) -> Pixels:
        """Return another view's map resampled onto this view. Both maps are `coarse` times smaller."""
        zoom = self.step / other.step
        shift = (self.origin - other.origin) / other.step / coarse + (zoom - 1) / 2
        size = [-(-side // coarse) for side in self.size]
        back = np.column_stack([np.diag(zoom), shift])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(layer, back, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def box_around(self, points: Points, margin: float) -> Box:
        """Return the box round these points of the view, with a margin, clipped to the view."""
        left, top = np.clip(np.floor(points.min(axis=0) - margin), 0, np.array(self.size) - 1)
        right, bottom = np.clip(np.ceil(points.max(axis=0) + margin) + 1, 1, self.size)
        return int(left), int(top), int(right), int(bottom)

    def crop(self, box: Box) -> "View":
        left, top, right, bottom = box
        return View(self.pixels[top:bottom, left:right], self.origin + self.step * (left, top), self.step)

    def scaled(self, factor: float) -> "View":
        pixels = rescale(self.pixels, factor)
        return View(pixels, self.origin, self.step * self.size / pixels.shape[1::-1])


class Pyramid:
    """The page at full, half, quarter size and so on, so that its full-size pixels are read once."""

    def __init__(self, pixels: Pixels) -> None:
        self.levels = [View(pixels, np.zeros(2), np.ones(2))]
        while max((last := self.levels[-1]).size) > COARSEST_SIDE and min(last.size) >= 4:
            self.levels.append(View(halve(last.pixels), last.origin, last.step * 2))

    @property
    def size(self) -> tuple[int, int]:
        return self.levels[0].size

    def whole(self, longest_side: float) -> View:
        """Return the whole page, scaled to this many pixels along its longer side."""
        corners = np.array([(0, 0), self.size], float)
        return self.around(corners, margin=0, scale=longest_side / max(self.size))

    def level_for(self, scale: float) -> View:
        """Return the smallest level that has at least `scale` pixels to a page pixel, or else the page."""
        return next((view for view in self.levels[::-1] if view.step[0] * scale <= 1), self.levels[0])

    def around(self, page_points: Points, *, margin: float, scale: float) -> View:
        """Return the box round some points of the page, at `scale` view pixels to a page pixel."""
        level = self.level_for(scale)
        box = level.box_around(level.from_page(page_points), margin / level.step[0])
        return level.crop(box).scaled(scale * level.step[0])


def rescale(pixels: Pixels, factor: float, enlarging: int = cv2.INTER_CUBIC) -> Pixels:
    size = [max(1, round(side * factor)) for side in pixels.shape[1::-1]]
    while min(pixels.shape[:2]) > HALVED_FROM * max(size):
        pixels = halve(pixels)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if factor < 1 else enlarging)


def halve(pixels: Pixels) -> Pixels:
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]  # an exact half is vectorised
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def values_at(picture: Pixels, points: Points) -> Pixels:
    """Return the pixel at each point, or the nearest one."""
    whole = np.clip(np.rint(points).astype(int), 0, np.subtract(picture.shape[1::-1], 1))
    return np.asarray(picture[whole[..., 1], whole[..., 0]])


def sample(image: Pixels, points: Points) -> Pixels:
    """Return the image's values at these points, interpolated; past its edge, the edge's."""
    count = points.size // 2
    row = min(count + 1, 4096)  # remap refuses sides over 32767
    places = np.zeros((count // row + 1, row, 2), np.float32)
    places.reshape(-1, 2)[:count].reshape(points.shape)[:] = points
    return _remap(image, places, None).ravel()[:count].reshape(points.shape[:-1])


def sample_around(
    image: Pixels, centres: Points, first: Points, second: Points, offsets: list[tuple[float, float]]
) -> Pixels:
    """Return the image's values at `centres + a * first + b * second`, one plane for each offset (a, b)."""
    planes = (np.moveaxis(points, -1, 0) for points in (centres, first, second))
    base, firsts, seconds = (np.ascontiguousarray(each, np.float32) for each in planes)
    return np.array([_remap(image, *(base + float(a) * firsts + float(b) * seconds)) for a, b in offsets])


def quantile(values: Pixels, share: float = 0.5) -> Any:
    """Return the quantile along the first axis, without the slow import that NumPy's own causes."""
    at = round(share * (len(values) - 1))
    return np.partition(values, at, axis=0)[at].astype(float)


def disc(radius: float) -> Pixels:
    """Return a round structuring element."""
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def square(radius: float) -> Pixels:
    """Return a square structuring element."""
    side = 2 * round(radius) + 1
    return np.ones((side, side), np.uint8)

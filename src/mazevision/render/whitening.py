"""Getting a page ready for a black-and-white printer: pale walls and artwork on a white floor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.solution import Answer
from mazevision.render.sampling import LUMA, colors_at
from mazevision.render.straightening import Framing, as_it_is, is_askew, mazes_alone, whole_page

WALL_INK = 0.42  # of black: plain to see, and far from the route's black
AREA_INK = 0.3  # of that, for what is wider than any wall
PAPER_GRAIN = 0.2  # of the walls' contrast; what is fainter becomes white
INK_STEP = 12  # a printer shows no finer shades, and they would triple the file
CHANNELS = np.array([LUMA, (1, 0, 0), (0, 1, 0), (0, 0, 1)])  # ways to turn a colour grey
COLOR_ADVANTAGE = 1.5  # a single channel is used where it shows the walls so much better than luma
UNEVEN_FLOOR = 6  # the spread of grey that tells a photo from artwork
GREY_PAPER, TINT = (90, 240), 40  # so does paper that a camera has made grey, or nearly grey
WHITE_FLOOR, PLAIN_WALLS = 200, 80  # in luma: a vector page with these needs only to be faded
BROAD_PIXELS = 24  # areas are found on a small copy, in which the widest wall is at least this wide
SAMPLES = 150


@dataclass(frozen=True, eq=False)
class Whitening:
    """How to make a page's print from its pixels."""

    framing: Framing
    channel: Points  # the weights of red, green and blue
    floor: float  # its grey
    contrast: float  # the floor's grey less the walls'; negative where the walls are the lighter
    broad: float  # pixels: wider than any wall
    is_uneven: bool  # the light on it
    only_fades: bool = False  # a vector page with dark walls on a light floor

    @property
    def fade(self) -> float:
        """The opacity of white that leaves the walls as pale as a print's."""
        return max(1 - WALL_INK * 255 / abs(self.contrast), 0)

    def apply(self, page: Page) -> Page:
        ink = self.framing.warp(self._ink(page.pixels))
        shades = cv2.LUT(ink, (255 - (np.arange(256) // INK_STEP) * INK_STEP).astype(np.uint8))
        scale = self.framing.homography[0, 0]
        dpi = (page.dpi[0] * scale, page.dpi[1] * scale) if page.dpi and self.framing.is_whole else None
        return Page(shades, dpi)

    def _ink(self, pixels: Pixels) -> Pixels:
        """Return how much darker than the floor each pixel is, with walls at WALL_INK, the most."""
        grey, floor = (
            pixels if pixels.ndim == 2 else cv2.transform(pixels, self.channel[None, ::-1]),
            self.floor,
        )
        if self.contrast < 0:
            grey, floor = cv2.bitwise_not(grey), 255 - floor
        if self.is_uneven:
            light = _without_lines(grey, self.broad, cv2.MORPH_CLOSE)
            grey = cv2.divide(grey, np.maximum(light, 1), scale=floor)
        strength = ((floor - np.arange(256)) / abs(self.contrast) - PAPER_GRAIN) / (1 - 2 * PAPER_GRAIN)
        ink = cv2.LUT(grey, (255 * WALL_INK * strength.clip(0, 1)).round().astype(np.uint8))
        return cv2.addWeighted(ink, 1, _without_lines(ink, self.broad, cv2.MORPH_OPEN), AREA_INK - 1, 0)


def plan_whitening(page: Page, answers: Sequence[Answer], *, may_crop: bool, is_vector: bool) -> Whitening:
    if not answers:
        lattice = np.stack(np.meshgrid(*np.linspace((0, 0), page.size, 31).T), axis=-1)
        floor = float(np.median(colors_at(page.pixels, lattice) @ LUMA))
        only_fades = is_vector and floor > WHITE_FLOOR
        return Whitening(
            as_it_is(page.size), LUMA, floor, max(0.7 * floor, 1), 0.05 * max(page.size), True, only_fades
        )
    largest = max(answers, key=lambda answer: np.ptp(answer.graph.points, axis=0).prod())
    points = _floor_points(largest)
    channel, contrast = _best_channel(page.pixels, points, max(largest.corridor_width, 1))
    floors = colors_at(page.pixels, points)
    darkest, floor, lightest = np.percentile(floors @ channel, (15, 50, 85)).tolist()
    broad = 1.5 * max(largest.pitch, 2 * largest.corridor_width)
    whitening = Whitening(
        as_it_is(page.size), channel, floor, contrast, broad, lightest - darkest > UNEVEN_FLOOR
    )
    if is_vector and channel is LUMA and darkest > WHITE_FLOOR and contrast > PLAIN_WALLS:
        return replace(whitening, only_fades=True)
    is_grey_paper = GREY_PAPER[0] < floor < GREY_PAPER[1] and np.ptp(np.median(floors, axis=0)) < TINT
    if may_crop and (whitening.is_uneven or is_grey_paper or is_askew(largest)):
        return replace(whitening, framing=mazes_alone(largest, answers))
    return replace(whitening, framing=whole_page(page.size, answers))


def _floor_points(answer: Answer) -> Points:
    if len(answer.solution.path) < 2:
        return answer.graph.points[:: len(answer.graph.points) // SAMPLES + 1]
    path = np.array(answer.solution.path)
    return points_along(path, np.linspace(0, distances_along(path)[-1], SAMPLES))


def _best_channel(pixels: Pixels, points: Points, reach: float) -> tuple[Points, float]:
    """Return the channel that shows the walls best, and their contrast in it. They may be hairlines."""
    steps = np.linspace(-reach, reach, 2 * round(reach) + 1)[:, None]
    cross = np.vstack([steps * (1, 0), steps * (0, 1)])
    differences = (
        colors_at(pixels, points)[:, None] - colors_at(pixels, points[:, None] + cross)
    ) @ CHANNELS.T
    darker, lighter = np.median(differences.max(axis=1), axis=0), np.median(differences.min(axis=1), axis=0)
    contrasts = np.where(darker >= -lighter, np.maximum(darker, 1), lighter)
    best = int(np.abs(contrasts).argmax())
    if abs(contrasts[best]) < COLOR_ADVANTAGE * abs(contrasts[0]):
        return LUMA, float(contrasts[0])
    return CHANNELS[best], float(contrasts[best])


def _without_lines(grey: Pixels, broad: float, operation: int) -> Pixels:
    """Return the picture without the dark and the light things that are narrower than `broad`."""
    scale = min(BROAD_PIXELS / broad, 1)
    size = [max(round(side * scale), 1) for side in grey.shape[::-1]]
    side = 2 * round(broad * scale / 2) + 1
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.morphologyEx(small, operation, np.ones((side, side), np.uint8)), grey.shape[::-1])

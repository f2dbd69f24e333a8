"""Getting a page ready for a black-and-white printer: pale walls and artwork on a white floor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from mazevision.formats.figure import Box
from mazevision.maze.graph import Floats, Pixels, Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.render.lighting import Worksheet, estimate_light, find_worksheet
from mazevision.render.sampling import LUMA, colors_across, colors_around, colors_at, spaced_points
from mazevision.render.straightening import (
    Framing,
    crop_to_worksheet,
    end_points,
    frame_for_print,
    is_askew,
    outline_of,
    squaring_homography,
)
from mazevision.vision.view import rescale

WALL_INK = 0.42  # of black, for lines and outlines: plain to see, and far from the route's black
FILL_INK = 0.24  # within a thick wall or a picture, so that outlines show on it
AREA_INK = 0.2  # of that, for what is far wider than any wall
CROWDED = 0.6  # the share of a place that walls may cover; beyond it the fill fades to an area's
OUTLINE = 0.005  # of the page's longer side
FAINT_EDGE, PLAIN_EDGE = 4, 18  # shades darker than its surroundings: where an outline begins, and is full
PAPER_GRAIN = 0.2  # of the walls' contrast; what is fainter becomes white
INK_STEP = 12  # a printer shows no finer shades, and they would triple the file
CHANNELS = np.array([LUMA, (1, 0, 0), (0, 1, 0), (0, 0, 1)])  # ways to turn a colour grey
COLOR_ADVANTAGE = 1.5  # a single channel is used where it shows the walls so much better than luma
UNEVEN_FLOOR = 6  # the spread of grey that tells a lit floor from a printed one
GREY_PAPER, TINT = (70, 235), 40  # a camera makes paper neither black nor white, and nearly grey
WHITE_FLOOR, PLAIN_WALLS = 200, 80  # in luma: a vector page with these needs only to be faded
VIVID, ILLUSTRATED = 70, 0.25  # a colour's spread of channels, and the share of a maze that is then no photo
GROUND_PIXELS = 120  # along the copy of a page in which the ground of its pictures is found
FIGURE_SHADES = 25, 100  # darker than that ground: where a picture's fill begins, and is full
SAMPLES, ACROSS = 150, 31  # places that are looked at: along the floor, and each way across a box
SHADES = np.arange(256)

_whitened: "WeakKeyDictionary[Page, tuple[Whitening, Page]]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Whitening:
    """How to make a page's print from its pixels."""

    framing: Framing
    channel: Floats  # the weights of red, green and blue
    floor: float  # its grey
    contrast: float  # the floor's grey less the walls'; negative where the walls are the lighter
    widest_ink: float  # pixels: wider than any wall
    is_uneven: bool  # the light on it
    grain: float = 0  # how much darker than their surroundings the specks of the floor are
    only_fades: bool = False  # a vector page with dark walls on a light floor

    @property
    def fade(self) -> float:
        """The opacity of white that leaves the walls as pale as a print's."""
        return max(1 - WALL_INK * 255 / abs(self.contrast), 0)

    def apply(self, page: Page) -> Page:
        """Return the page framed, in pale grey on white. That is kept for as long as the page is."""
        if (kept := _whitened.get(page)) and kept[0] is self:
            return kept[1]
        framed = self.framing.on_paper(self.framing.warp(cv2.bitwise_not(self._all_ink(page.pixels))))
        shades = cv2.LUT(framed, (255 - (255 - SHADES) // INK_STEP * INK_STEP).astype(np.uint8))
        scale = self.framing.homography[0, 0]
        dpi = (page.dpi[0] * scale, page.dpi[1] * scale) if page.dpi and self.framing.paper is None else None
        _whitened[page] = self, (whitened := Page(shades, dpi))
        return whitened

    def _all_ink(self, pixels: Pixels) -> Pixels:
        """Return how much ink each pixel gets in the print, from 0 to 255."""
        pixels = cv2.bitwise_not(pixels) if self.contrast < 0 else pixels
        grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        return reduce(cv2.max, (self._fill_ink(pixels), _picture_ink(grey), self._outline_ink(pixels)))

    def _fill_ink(self, pixels: Pixels) -> Pixels:
        """Return ink for what is darker than the floor, in a picture whose floor is light."""
        grey = pixels if pixels.ndim == 2 else cv2.transform(pixels, self.channel[None, ::-1])
        floor = 255 - self.floor if self.contrast < 0 else self.floor
        if self.is_uneven:
            grey = cv2.divide(grey, np.maximum(estimate_light(grey, self.widest_ink), 1), scale=floor)
        strength = ((floor - SHADES) / abs(self.contrast) - PAPER_GRAIN) / (1 - 2 * PAPER_GRAIN)
        ink = _look_up_ink(grey, FILL_INK * strength.clip(0, 1))
        covered = cv2.GaussianBlur(rescale(ink, min(6 / self.widest_ink, 1)), (0, 0), 3)
        kept = _look_up_ink(covered, np.interp(SHADES / 255 / FILL_INK, (CROWDED, 1), (1, AREA_INK)))
        return cv2.multiply(ink, cv2.resize(kept, ink.shape[::-1]), scale=1 / 255)

    def _outline_ink(self, pixels: Pixels) -> Pixels:
        """Return ink along the darker side of each edge, in whichever colour the edge shows."""
        side = 2 * max(round(OUTLINE * max(pixels.shape)), 2) + 1
        darker = reduce(cv2.max, cv2.split(cv2.subtract(cv2.blur(pixels, (side, side)), pixels)))
        faint = max(FAINT_EDGE, self.grain)
        return _look_up_ink(darker, np.interp(SHADES, (faint, faint + PLAIN_EDGE), (0, WALL_INK)))


def plan_whitening(page: Page, answers: Sequence[Answer], *, may_crop: bool, is_vector: bool) -> Whitening:
    """Return how to crop, straighten and lighten a page for a black-and-white printer."""
    whole = Framing(np.eye(3), page.size)
    if not answers:
        floor = float(np.median(colors_across(page.pixels, np.array([(0, 0), page.size]), ACROSS) @ LUMA))
        only_fades = is_vector and floor > WHITE_FLOOR
        contrast, widest_ink = max(0.7 * floor, 1), 0.05 * max(page.size)
        return Whitening(whole, LUMA, floor, contrast, widest_ink, True, only_fades=only_fades)
    largest = max(answers, key=lambda answer: np.ptp(answer.graph.points, axis=0).prod())
    points = _floor_points(largest)
    channel, contrast = _best_channel(page.pixels, points, max(largest.corridor_width, 1))
    floors = colors_at(page.pixels, points)
    darkest, floor, lightest = np.percentile(floors @ channel, (15, 50, 85)).tolist()
    widest_ink = 1.5 * max(largest.pitch, 2 * largest.corridor_width)
    patches = colors_around(page.pixels, points, largest.corridor_width / 6) @ LUMA
    is_uneven, grain = lightest - darkest > UNEVEN_FLOOR, float(np.median(np.ptp(patches, axis=1)))
    whitening = Whitening(whole, channel, floor, contrast, widest_ink, is_uneven, grain)
    if is_vector and channel is LUMA and darkest > WHITE_FLOOR and contrast > PLAIN_WALLS:
        return replace(whitening, only_fades=True)
    is_dim = lightest > GREY_PAPER[0] and darkest < GREY_PAPER[1]
    is_paper = is_dim and (is_uneven or np.ptp(np.median(floors, axis=0)) < TINT)
    colors = colors_across(page.pixels, largest.graph.points, ACROSS)
    is_illustrated = np.mean(np.ptp(colors, axis=-1) > VIVID) > ILLUSTRATED
    if not (may_crop and (is_askew(largest) or (is_paper and not is_illustrated))):
        return replace(whitening, framing=frame_for_print(whole, answers))
    if is_illustrated:  # its pictures would be taken for the table
        corners = Box(0, 0, *page.size).outline
        worksheet = Worksheet(corners, corners)
    else:
        worksheet = find_worksheet(~page.pixels if contrast < 0 else page.pixels, points, widest_ink)
    crop = crop_to_worksheet(
        worksheet, squaring_homography(largest), np.vstack([*map(outline_of, answers), end_points(answers)])
    )
    return replace(whitening, framing=frame_for_print(crop, answers))


def _floor_points(answer: Answer) -> Points:
    """Return a sample of points on the floor: along the route, or else all over the graph."""
    if len(answer.solution.path) < 2:
        return answer.graph.points[:: len(answer.graph.points) // SAMPLES + 1]
    return spaced_points(np.array(answer.solution.path), SAMPLES)


def _best_channel(pixels: Pixels, points: Points, reach: float) -> tuple[Floats, float]:
    """Return the RGB weights that best tell walls from these points of floor, and the contrast in them."""
    steps = np.linspace(-reach, reach, 2 * round(reach) + 1)[:, None]
    cross = np.vstack([steps * (1, 0), steps * (0, 1)])
    floors, around = colors_at(pixels, points), colors_at(pixels, points[:, None] + cross)
    differences = (floors[:, None] - around) @ CHANNELS.T
    darker, lighter = np.median(differences.max(axis=1), axis=0), np.median(differences.min(axis=1), axis=0)
    contrasts = np.where(darker >= -lighter, np.maximum(darker, 1), lighter)
    best = int(np.abs(contrasts).argmax())
    if abs(contrasts[best]) < COLOR_ADVANTAGE * abs(contrasts[0]):
        return LUMA, float(contrasts[0])
    return CHANNELS[best], float(contrasts[best])


def _picture_ink(grey: Pixels) -> Pixels:
    """Return ink for what is darker than the surrounding ground, such as a dog on a lawn."""
    small = rescale(grey, min(GROUND_PIXELS / max(grey.shape), 1))
    ground = cv2.resize(cv2.medianBlur(small, GROUND_PIXELS // 4 | 1), grey.shape[::-1])
    return _look_up_ink(cv2.subtract(ground, grey), np.interp(SHADES, FIGURE_SHADES, (0, FILL_INK)))


def _look_up_ink(shades: Pixels, inks: Floats) -> Pixels:
    """Return each pixel's ink, from a table of all 256 shades' inks as shares of black."""
    return cv2.LUT(shades, (255 * inks).round().astype(np.uint8))

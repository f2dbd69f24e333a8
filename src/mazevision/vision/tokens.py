"""The small things that lie in a maze's corridors, grouped by likeness."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Graph, Pixels, Points, components
from mazevision.maze.polylines import distance_to_segments
from mazevision.maze.rules import FEW, MOST_TOKENS, Token
from mazevision.maze.scene import BLOCKED, Reading
from mazevision.vision.arrays import blobs_in
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.nets.signs import SMALLEST, read_signs
from mazevision.vision.series import read_series
from mazevision.vision.view import Pyramid, View, disc, quantile, rescale, sample, square

logger = logging.getLogger(__name__)

CORRIDOR, LONGEST_SIDE = 48, 1100  # pixels, at most, in the view
SMALL = 0.2  # corridor widths: the least size of a token
OFF_MIDDLE = 0.35  # corridor widths: how far a token may lie from the middle
CLEAR = 0.8  # of the width of a grid's corridor, which a straight wall does not reach into
PATCH = 20  # pixels a side, at which tokens are compared
ALIKE = 0.27  # of their contrast: the most by which like tokens differ anywhere
PLATE, ON_PLATE = 0.7, 0.6  # the least share of its box that a plate fills, and of its width that is read
TURNS = 24  # at which an arrow is compared with the others


@dataclass(frozen=True, eq=False)
class Blot:
    """A token's pixels, in a square crop of a view."""

    view: View
    shades: Pixels  # less the floor's colour, and 0 beyond the token
    corner: Points
    view_ink: Pixels  # 1 wherever the view is unlike the floor
    is_loose: bool  # it touches no wall

    @cached_property
    def ink(self) -> Pixels:
        """How far each pixel is from the floor's colour."""
        return np.asarray(np.abs(self.shades).max(axis=2))

    @cached_property
    def middle_and_spread(self) -> tuple[Points, float]:
        """The ink's centroid and its radius of gyration, in the crop."""
        moments = cv2.moments(self.ink)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        return middle, float(np.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]))

    @property
    def spread(self) -> float:
        """The ink's radius of gyration, in the page's pixels."""
        return self.middle_and_spread[1] * float(self.view.step.mean())

    @property
    def box(self) -> Points:
        """The top-left and bottom-right corners, on the page."""
        return self.view.to_page(self.corner + np.array([(0, 0), self.ink.shape[::-1]]) - 0.5)

    @property
    def sign_box(self) -> Points:
        """The box to read a sign in, on the page: of a plate such as a road sign, only the middle."""
        middle, is_plate = self.box.mean(axis=0), np.mean(self.ink > 0) > PLATE
        return np.asarray(middle + ON_PLATE * (self.box - middle)) if is_plate else self.box

    def patch(self, turn: float = 0) -> Pixels:
        """Return the blot as a vector, at one size, centred, and turned anticlockwise by so many degrees."""
        middle, spread = self.middle_and_spread
        move = cv2.getRotationMatrix2D(middle.tolist(), turn, PATCH / (2 * spread))
        move = move + np.column_stack([np.zeros((2, 2)), PATCH - middle])
        turned = cv2.warpAffine(self.shades, move, (2 * PATCH, 2 * PATCH))
        return cv2.GaussianBlur(rescale(turned, 0.5), (0, 0), 1).ravel()


def with_tokens(pixels: Pixels, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    """Return the readings with the things in their corridors, where those could bear on a route."""
    asked = [each for each in readings if _may_have_rule(each, is_alone=len(readings) == 1)]
    if not asked:
        return readings
    pyramid = Pyramid(pixels)
    found = {each: _find_blots(pyramid, each) for each in asked}
    # A picture in most cells is the floor's pattern.
    found = {each: blots for each, blots in found.items() if len(blots) < min(each.cells / 3, MOST_TOKENS**2)}
    if not (blots := [blot for own in found.values() for blot in own]):
        return readings
    kinds = dict(zip(blots, _group_by_likeness(blots), strict=True))
    return tuple(
        _attach_tokens(pyramid, each, found[each], kinds) if found.get(each) else each for each in readings
    )


def _attach_tokens(pyramid: Pyramid, reading: Reading, blots: list[Blot], kinds: dict[Blot, int]) -> Reading:
    """Return the reading with these blots as its tokens. `kinds` has those of the whole page."""
    series, is_guess = read_series([blot.shades for blot in blots])
    counts, headings = Counter(kinds.values()), _arrow_headings(pyramid, blots)
    tokens = {
        blot: Token(blot.box.mean(axis=0), kinds[blot], series.get(at), headings[at], is_guess)
        for at, blot in enumerate(blots)
        if at in series
        or headings[at] is not None
        or counts[kinds[blot]] >= FEW
        or _is_distinct(blot, reading)
    }
    arrows = sum(heading is not None for heading in headings)
    logger.info("Things in corridors: %d (arrows: %d, in a series: %d).", len(tokens), arrows, len(series))
    meant = [blot for blot, token in tokens.items() if token.number or counts[token.kind] > 1]
    return replace(_clear_passages_under(reading, meant), tokens=tuple(tokens.values()))


def _is_distinct(blot: Blot, reading: Reading) -> bool:
    """Return whether a blot is at least two of large, bold and unlike a scrap of wall."""
    sides = np.ptp(blot.box, axis=0) / reading.corridor_width
    is_no_scrap = blot.is_loose or (reading.tiling is not None and sides.min() > SMALL)
    return [sides.max() > 2 * SMALL, blot.ink.max() > 127, is_no_scrap].count(True) > 1


def _clear_passages_under(reading: Reading, blots: list[Blot]) -> Reading:
    """Return the reading with each passage clear whose only obstacle is one of these tokens."""
    doubted = np.flatnonzero(reading.blocked > 0)
    tails, heads = reading.points[reading.edges[doubted].T]
    blocked = reading.blocked.copy()
    for blot in filter(lambda blot: blot.is_loose, blots):
        middle, radius = blot.box.mean(axis=0), np.ptp(blot.box, axis=0).max() / 2
        offs = distance_to_segments(middle, tails, heads)
        near = np.flatnonzero(offs < radius)[offs[offs < radius].argsort()]
        lines = np.linspace(tails[near], heads[near], CORRIDOR)
        is_beyond = (np.abs(lines - middle) > radius).any(axis=2)
        is_inked = (sample(blot.view_ink, blot.view.from_page(lines)) * is_beyond).any(axis=0)
        is_local = (np.hypot(*(reading.points - middle).T) < 2 * reading.pitch)[reading.edges].all(axis=1)
        for edge in doubted[near[~is_inked]]:
            # Where a token was read as a wall, one way through it is enough, and more would be loops.
            pieces = components(Graph(reading.points, reading.edges[is_local & (blocked < BLOCKED)]))
            if blocked[edge] < BLOCKED or reading.tiling or np.ptp(pieces[reading.edges[edge]]):
                blocked[edge] = 0
    return reading.with_blocked(blocked)


def _may_have_rule(reading: Reading, *, is_alone: bool) -> bool:
    """Return whether a maze has room for tokens, and is anything but perfect with just two ends."""
    if (
        reading.quality.is_tile_map
        or reading.corridor_width < max(SMALLEST, reading.extent * SMALLEST / LONGEST_SIDE)
        or not reading.wall_map
    ):
        return False
    has_ends = len(reading.openings) > 1 or is_alone
    has_marks = sum(each.cues.inner_mark > 0 for each in reading.candidates) > 2 - len(reading.openings)
    return not reading.quality.is_tangle and (not reading.is_flawless or has_marks or not has_ends)


def _find_blots(pyramid: Pyramid, reading: Reading) -> list[Blot]:
    """Return the blots that stand out from the floor, near the middle of a corridor."""
    scale = min(1, CORRIDOR / reading.corridor_width, LONGEST_SIDE / reading.extent)
    view, walls = pyramid.around(reading.box, margin=reading.pitch, scale=scale), reading.wall_map
    assert walls is not None
    width, points = reading.corridor_width * scale, view.from_page(reading.points)
    ways, every_way = points[reading.passable.edges], points[reading.edges]
    lines = list(ways.round().astype(np.int32))
    middles = np.zeros(view.pixels.shape[:2], np.uint8)
    cv2.polylines(middles, lines, False, (1,), max(1, round(width / 2)))
    if not middles.any():
        return []
    floor = _floor_colour(view.pixels, middles, reading.pitch * scale)
    unlike = cv2.absdiff(view.pixels, floor).reshape(*middles.shape, -1)
    unlike = np.maximum.reduce(cv2.split(unlike))
    ink = (unlike > FAINTEST_INK + 2 * quantile(unlike[::2, ::2][middles[::2, ::2] > 0])).view(np.uint8)

    # What is joined to a wall is freed from it.
    strokes, stats = blobs_in(ink)
    is_long = (stats[:, 2:4].max(axis=1) > width).take(strokes)
    wall = view.warp_from(View(walls.wall, walls.origin, walls.step), walls.wall)
    is_wall, whole_ink = is_long & (cv2.dilate(wall, square(2)) > 127), ink.copy()
    if reading.tiling:
        jutting = is_wall & cv2.polylines(np.zeros_like(ink), lines, False, (1,), round(CLEAR * width))
        # What juts into a grid's corridors at a few places is no wall. At many, the walls wobble.
        if cv2.connectedComponents(jutting)[0] <= MOST_TOKENS + 1:
            is_wall &= cv2.dilate(jutting, square(2)) == 0
    ink[is_wall] = 0
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, disc(SMALL * width / 3))
    blots = []
    for outline in cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, across, down = cv2.boundingRect(outline)
        middle, box = np.array([x + across / 2, y + down / 2]) - 0.5, np.s_[y : y + down, x : x + across]
        # A stout thing that stands free may have been read as a wall.
        is_stout = min(across, down) > width / 2 and not is_long[box][ink[box] > 0].any()
        near = every_way if is_stout else ways
        if (
            SMALL * width < max(across, down) <= reading.pitch * scale
            and min(across, down) > 2
            and ink[box].any()
            and cv2.contourArea(outline, oriented=True) < 0
            and distance_to_segments(middle, near[:, 0], near[:, 1]).min() < OFF_MIDDLE * width
            and (np.hypot(*(points[reading.openings] - middle).T) > max(across, down, width) / 2).all()
        ):
            own = cv2.drawContours(np.zeros_like(ink[box]), [outline], 0, (1,), -1, offset=(-x, -y))
            shades = (view.pixels[box].astype(np.float32) - floor[box]).reshape(down, across, -1)
            is_loose = not is_long[box][(own & ink[box]) > 0].any()
            blots.append(Blot(view, shades * own[..., None], np.array([x, y]), whole_ink, is_loose))
    blots = [blot for blot in blots if not _is_lettering(blot, reading)]
    return [blot for blot in blots if not any(_encloses(other, blot) for other in blots[: MOST_TOKENS**2])]


def _is_lettering(blot: Blot, reading: Reading) -> bool:
    """Return whether a blot lies on the word that names an end within the maze."""
    named = (each.node for each in reading.candidates if each.cues.word and each.cues.inner_mark)
    is_under = reading.marks_under(blot.box.mean(axis=0), 0)
    return any((is_under & reading.marks_under(reading.points[node], reading.pitch)).any() for node in named)


def _encloses(outer: Blot, inner: Blot) -> bool:
    (x, y), (height, width) = inner.corner - outer.corner, outer.ink.shape
    return bool(0 < x < width - inner.ink.shape[1] and 0 < y < height - inner.ink.shape[0])


def _floor_colour(pixels: Pixels, middles: Pixels, pitch: float) -> Pixels:
    """Return the colour of the bare floor at each pixel, as the light varies over the page."""
    step = max(1, round(pitch / 6))
    colours, is_floor = pixels[::step, ::step].astype(np.float32), middles[::step, ::step] > 0
    colours = colours.reshape(*is_floor.shape, -1)
    usual = quantile(colours[is_floor]) if is_floor.any() else colours[0, 0]
    weights = is_floor & (np.abs(colours - usual).max(axis=2) < 2 * FAINTEST_INK)
    layers = np.dstack([(colours - usual) * weights[..., None], weights]).astype(np.float32)
    sums = cv2.GaussianBlur(layers, (0, 0), pitch / step)
    floor = usual + sums[..., :-1] / (sums[..., -1:] + 1 / 255)
    return np.asarray(cv2.resize(floor.clip(0, 255).astype(np.uint8), pixels.shape[1::-1]))


def _unlikeness(patch: Pixels, others: Pixels) -> Floats:
    """Return the greatest difference between a patch and each other one, as a share of their contrast."""
    contrast = np.maximum(np.abs(others).max(axis=1), np.abs(patch).max())
    return np.asarray(np.abs(others - patch).max(axis=1) / contrast)


def _group_by_likeness(blots: list[Blot]) -> list[int]:
    """Return a number for each blot, the same for blots that look alike."""
    if len(blots) == 1:
        return [0]
    patches, spreads = np.array([blot.patch() for blot in blots]), np.array([blot.spread for blot in blots])
    gaps = np.array([_unlikeness(patch, patches) for patch in patches])
    gaps = np.maximum(gaps, np.abs(np.log(spreads / spreads[:, None]))) + np.diag(np.full(len(blots), np.inf))
    nearest, (least, next_least) = gaps.argmin(axis=1), np.sort(gaps)[:, :2].T
    # A poor picture makes like tokens differ more, and a ring makes the numbers in it differ less.
    is_drawn_in = (least < 2 * ALIKE) & ((least < next_least * 2 / 3) | (least[nearest] < ALIKE))
    is_nearest = (np.arange(len(blots)) == nearest[:, None]) & is_drawn_in[:, None]
    are_twins = (nearest[nearest] == np.arange(len(blots))) & (next_least > 2 * least + ALIKE / 6)
    is_alike = is_nearest | (gaps < ALIKE) & ~are_twins.all()
    return list(components(Graph(patches, np.argwhere(is_alike))).tolist())


def _arrow_headings(pyramid: Pyramid, blots: list[Blot]) -> list[Points | None]:
    """Return for each blot, the unit vector along which it points, or None if it is no arrow."""
    headings = [sign.direction for sign in read_signs(pyramid, np.array([blot.sign_box for blot in blots]))]
    arrows = [(blot, heading) for blot, heading in zip(blots, headings, strict=True) if heading is not None]
    if 2 * len(arrows) < len(blots):
        return [None] * len(blots)
    turns = np.linspace(0, 2 * np.pi, TURNS, endpoint=False)
    model, heading = arrows[0]
    turned = np.array([model.patch(-np.degrees(turn)) for turn in turns])
    for at, blot in enumerate(blots):
        if headings[at] is None and (gaps := _unlikeness(blot.patch(), turned)).min() < 2 * ALIKE:
            angle = np.arctan2(*heading[::-1]) + turns[gaps.argmin()]
            headings[at] = np.array([np.cos(angle), np.sin(angle)])
    return headings

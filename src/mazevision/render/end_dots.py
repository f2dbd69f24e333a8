"""The dot on each end of a route. It is see-through, so it need not move off the page's own letters."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazevision.formats.figure import WHITE, Color, Stroke
from mazevision.maze.graph import Pixels, Points, length_of
from mazevision.maze.polylines import points_along
from mazevision.render.sampling import LUMA, colors_around, colors_at
from mazevision.render.trace import part_of

# In corridor widths.
DOT_RADIUS = 0.45
LARGEST_RADIUS = 1.0  # to which a dot grows, to hold a letter
LONGEST_WORD = 4  # how far along the route the page's lettering may reach

RIM, HALO = 0.2, 1.5  # widths: in radii, and in rims
THINNEST_RIM = 2.8  # pixels
SMALLEST_RIMMED = 5  # pixels of radius; a smaller dot is all rim
LEAST_RIM = 0.25  # the share that is always drawn
STRAY_INK = 0.1  # the share of a rim that an arrow's shaft or a word's tail may cross
SEE_THROUGH = 0.55  # the opacity of what lies over lettering
LETTER_STEPS = 5  # eighths of a corridor
LETTERED, PLAIN = 70, 35  # ranges of luma

_TURNS = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


def dot_radius(pixels: Pixels, point: Points, corridor: float) -> float:
    """Return the least radius at which the dot's rim crosses hardly any ink, or else the usual one."""
    radii = corridor * np.linspace(DOT_RADIUS, LARGEST_RADIUS, 8)
    rims = point + ((1 - HALO * RIM) * radii)[:, None, None] * CIRCLE
    shades = colors_at(pixels, rims) @ LUMA
    usual = np.sort(shades)[:, [len(CIRCLE) // 2]]  # np.median causes a slow import
    is_ink = np.abs(shades - usual) > LETTERED
    return float(radii[np.argmax(is_ink.mean(axis=1) < STRAY_INK)])


def dot_strokes(
    pixels: Pixels, point: Points, radius: float, color: Color, *, crisp: bool = False
) -> Iterator[Stroke]:
    """Yield an end's dot: a tinted disc with a solid rim, and a white halo to show on any floor."""
    if radius < SMALLEST_RIMMED:
        yield Stroke(point[None, None], 2 * radius, color, crisp=crisp, layer="ends")
        return
    width = max(RIM * radius, THINNEST_RIM)
    middle = radius - HALO * width / 2
    rim = (point + middle * CIRCLE)[None]
    is_clear = np.ptp(colors_around(pixels, rim[0], width / 2) @ LUMA, axis=1) < LETTERED
    if LEAST_RIM <= is_clear.mean() < 1:  # it breaks for a word or an arrow, but not on busy artwork
        rim = np.stack([rim[0, :-1], rim[0, 1:]], axis=1)[is_clear[:-1] & is_clear[1:]]
    yield Stroke(rim, HALO * width, WHITE, layer="ends")
    yield Stroke(point[None, None], 2 * middle, color, SEE_THROUGH, layer="ends")
    yield Stroke(rim, width, color, layer="ends")


def trim_at_dot(pixels: Pixels, line: Points, radius: float, corridor: float) -> tuple[Points, list[Points]]:
    """Return a line from its first dot's rim on: the part clear of the page's words, and any over them."""
    length = length_of(line)
    steps = np.linspace(min(radius, length / 3), min(LONGEST_WORD * corridor, length / 3), 8 * LONGEST_WORD)
    under = colors_around(pixels, points_along(line, steps), DOT_RADIUS / 2 * corridor) @ LUMA
    # A letter has blank spaces too, so a place counts together with the next few.
    ranges = sliding_window_view(np.ptp(under, axis=1), LETTER_STEPS).max(axis=1)
    if ranges[0] < LETTERED or ranges.min() > PLAIN:
        return part_of(line, steps[0], length), []
    plain = steps[np.argmax(ranges <= PLAIN)]
    return part_of(line, plain, length), [part_of(line, steps[0], plain)]

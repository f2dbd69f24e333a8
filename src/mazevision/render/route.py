"""How a route looks in colour: its curve, width and casing, and the dots at its ends."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.maze.solution import Answer
from mazevision.maze.strokes import Color, Overlay, Stroke
from mazevision.render.route_color import route_colors
from mazevision.render.sampling import LUMA, colors_around
from mazevision.render.trace import (
    Route,
    Trace,
    distances_along,
    part_of,
    points_along,
    round_corners,
    trace_of,
)

# In corridor widths.
LINE_WIDTH = 0.36
DOT_WIDTH = 0.8
SHADE_WIDTH = 0.7
CORNER_REACH = 0.5  # at a right angle the curve then strays 1/8 from the middle, far short of a wall
LONGEST_WORD = 4  # how far along the route a dot may move to get off one

CASING = 1.7  # line widths
WIDEST_CORRIDOR = 0.04  # of the page's longer side; in wider ones a line to scale looks like paint
CRISP_CORRIDOR = 5  # pixels; in narrower ones a smoothed line would tint the walls
ROOMY_CORRIDOR = 9  # pixels; narrower ones have no room for a casing or a letter
THINNEST_LINE = 3  # pixels; a smoothed line any thinner looks pale
LETTER_STEPS = 5  # eighths of a corridor
LETTERED, PLAIN = 70, 35  # the range of luma under a dot

START_COLOR = (0, 170, 60)
END_COLOR = (230, 30, 30)
SHADE_COLOR = (90, 180, 255)
SHADE_OPACITY = 0.45


def plan_overlay(
    page: Page,
    answers: Sequence[Answer],
    *,
    color: Color | None = None,
    thickness: float | None = None,
    explored: bool = False,
    hint: float | None = None,
) -> Overlay:
    traces = (trace_of(answer, explored=explored, hint=hint) for answer in answers)
    return Overlay(
        page.size, tuple(each for trace in traces for each in _strokes(page, trace, color, thickness))
    )


def line_scale(corridor: float, size: tuple[int, int]) -> float:
    """Return the corridor width that lines and dots are in proportion to."""
    return min(corridor, max(WIDEST_CORRIDOR * max(size), 2 * CRISP_CORRIDOR))


def _strokes(page: Page, trace: Trace, color: Color | None, thickness: float | None) -> Iterator[Stroke]:
    corridor, scale = trace.corridor, line_scale(trace.corridor, page.size)
    crisp, is_roomy = corridor < CRISP_CORRIDOR, corridor >= ROOMY_CORRIDOR
    width = thickness or (1 if crisp else max(LINE_WIDTH * scale, THINNEST_LINE))
    dot = width if crisp else max(DOT_WIDTH * scale, 1.5 * width)
    if len(trace.explored):
        yield Stroke(
            trace.explored,
            1 if crisp else SHADE_WIDTH * corridor,
            SHADE_COLOR,
            SHADE_OPACITY,
            True,
            "explored",
        )
    routes = [off_the_words(page.pixels, route, scale) if is_roomy else route for route in trace.routes]
    lines = [line for route in routes for line in route.stretches]
    casing = None
    if lines:
        color, casing = (color, None) if color else route_colors(page.pixels, max(lines, key=len))
        casing = casing if is_roomy else None
        curves = lines if crisp else [round_corners(line, CORNER_REACH * corridor) for line in lines]
        if casing:
            yield from (Stroke(curve[None], CASING * width, casing) for curve in curves)
        yield from (Stroke(curve[None], width, color, crisp=crisp) for curve in curves)
    ends = [(route.start, START_COLOR) for route in routes] + [(route.end, END_COLOR) for route in routes]
    for point, fill in ends:
        if point is not None:
            if casing:
                yield Stroke(point[None, None], 1.2 * dot, casing, layer="ends")
            yield Stroke(point[None, None], dot, fill, crisp=crisp, layer="ends")


def off_the_words(pixels: Pixels, route: Route, scale: float) -> Route:
    """Return the route, cut back at an end that lies on the page's own lettering to the first plain place."""
    if not route.stretches:
        return route
    stretches = list(route.stretches)
    stretches[0] = _from_plain_place(pixels, stretches[0], scale)
    if route.end is not None:
        stretches[-1] = _from_plain_place(pixels, stretches[-1][::-1], scale)[::-1]
    return Route(tuple(stretches), stretches[0][0], None if route.end is None else stretches[-1][-1])


def _from_plain_place(pixels: Pixels, line: Points, scale: float) -> Points:
    length = float(distances_along(line)[-1])
    steps = np.linspace(0, min(LONGEST_WORD * scale, length / 3), 8 * LONGEST_WORD)
    under = colors_around(pixels, points_along(line, steps), 0.4 * DOT_WIDTH * scale) @ LUMA
    # A letter has blank spaces too, so a place counts together with the next few.
    ranges = sliding_window_view(np.ptp(under, axis=1), LETTER_STEPS).max(axis=1)
    if ranges[0] < LETTERED or ranges.min() > PLAIN:
        return line
    return part_of(line, steps[np.argmax(ranges <= PLAIN) + 1], length)

"""How a route looks in black and white: a string of beads, which no wall is, from an S to an F."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazevision.formats.figure import BLACK, WHITE, Stroke
from mazevision.maze.graph import Points, length_of
from mazevision.maze.page import Page
from mazevision.options import Options
from mazevision.render.end_dots import CIRCLE, SEE_THROUGH, dot_radius, dot_strokes
from mazevision.render.jumps import jump_strokes
from mazevision.render.route import SHADE_WIDTH, line_scale, lines_between_dots
from mazevision.render.sampling import LUMA, colors_around, spaced_points
from mazevision.render.trace import Trace, rounded_line

STRING_WIDTH, BEAD_WIDTH, BEAD_SPACING = 0.24, 0.56, 1.0  # corridor widths
FINEST = 0.012  # of the page's longer side: in narrower corridors the beads grow, until they touch the walls
BADGE_RADIUS = 0.021  # of the page's longer side: 3 mm when four pages share a sheet
SHADE_OPACITIES = 0.15, 0.1, 0.25  # what was explored, what the start reaches, and what the end does
DIRECTIONS = CIRCLE[:-1:3]


# Letters are strokes, in a badge's radii, so that pictures and PDFs draw them alike.
_S_TURNS = np.linspace(0.15 * np.pi, 1.5 * np.pi, 14)
_S_TOP = np.column_stack([0.32 * np.cos(_S_TURNS), -0.26 - 0.26 * np.sin(_S_TURNS)])
LETTER_S = [np.vstack([_S_TOP, -_S_TOP[::-1]])]
LETTER_F = [np.array([(0.3, -0.5), (-0.24, -0.5), (-0.24, 0.52)]), np.array([(-0.24, 0), (0.2, 0)])]


def print_strokes(page: Page, traces: Sequence[Trace], options: Options) -> Iterator[Stroke]:
    """Yield the strokes of the routes and of the S and F at their ends, for a print of this page."""
    ends: list[tuple[Points, bool, float]] = []
    covered: list[Points] = [np.empty((0, 2))]
    color = options.color or BLACK
    for trace in traces:
        scale = line_scale(trace.corridor, page.size)
        bold = max(scale, min(FINEST * max(page.size), trace.corridor / BEAD_WIDTH))
        string = options.thickness or STRING_WIDTH * bold
        bead = string * BEAD_WIDTH / STRING_WIDTH
        for passages, opacity in zip((trace.explored, *trace.reached), SHADE_OPACITIES, strict=False):
            if len(passages):
                yield Stroke(passages, SHADE_WIDTH * trace.corridor, BLACK, opacity, True, "explored")
        for route in trace.routes:
            own = [at for at in (route.start, route.end) if at is not None]
            radii = [max(dot_radius(page.pixels, at, scale), 0.75 * bead) for at in own]
            solid, lettered = lines_between_dots(page.pixels, route, (radii[0], radii[-1]), scale)
            for line in lettered:
                yield Stroke(line[None], string, color, SEE_THROUGH, layer="ends")
            for line in solid:
                curve = rounded_line(line, trace.corridor)
                count = round(length_of(curve) / (bead * BEAD_SPACING / BEAD_WIDTH)) + 2
                covered.append(spaced_points(curve, 3 * count - 2))
                yield Stroke(curve[None], string, color)
                if count > 2:
                    yield Stroke(covered[-1][3:-1:3, None], bead, color)
            yield from jump_strokes(route.jumps, 0.8 * bead, color)
            ends += [(at, at is route.start, radius) for at, radius in zip(own, radii, strict=True)]
    badges = _badge_strokes(page, ends, np.vstack(covered), crowd=len(traces))
    yield from (replace(stroke, layer="ends") for stroke in badges)


def _badge_strokes(
    page: Page, ends: Sequence[tuple[Points, bool, float]], taken: Points, crowd: int
) -> Iterator[Stroke]:
    """Yield a dot and an S or F badge for each (point, is start, radius), on a page of `crowd` mazes."""
    radius = BADGE_RADIUS * max(page.size) / max(crowd, 1) ** 0.25
    done = set()  # several routes may share an end
    for point, is_start, dot in ends:
        if (place := (*point.round().tolist(), is_start)) in done:
            continue
        done.add(place)
        centre = _clearest_place(page, point, radius + 1.4 * dot, radius, taken)
        taken = np.vstack([taken, centre + radius * DIRECTIONS])
        yield from dot_strokes(page.pixels, point, dot, BLACK)
        rim = point + (centre - point) * 0.8 * dot / np.linalg.norm(centre - point)
        yield Stroke(np.array([[rim, centre]]), min(0.15 * radius, dot), BLACK)
        yield Stroke(centre[None, None], 2 * radius, BLACK)
        if is_start:
            yield Stroke(centre[None, None], 1.74 * radius, WHITE)
        for line in LETTER_S if is_start else LETTER_F:
            yield Stroke((centre + radius * line)[None], 0.22 * radius, BLACK if is_start else WHITE)


def _clearest_place(page: Page, point: Points, distance: float, radius: float, taken: Points) -> Points:
    """Return a place for a badge near a point: on the page, off the route, and over little ink."""
    reaches = np.repeat([1, 1.6, 2.3], len(DIRECTIONS))
    centres = point + distance * reaches[:, None] * np.tile(DIRECTIONS, (3, 1))
    shades = colors_around(page.pixels, centres, radius) @ LUMA
    ink = shades.std(axis=1) / max(float(np.ptp(shades)), 1)
    near = taken[np.abs(taken - point).max(axis=1) < 4 * distance]
    hidden = (np.linalg.norm(centres[:, None] - near, axis=2) < 1.2 * radius).sum(axis=1)
    is_off_page = ((centres < radius) | (centres > np.subtract(page.size, radius))).any(axis=1)
    return np.asarray(centres[np.argmin(ink + 0.08 * reaches + hidden + 100 * is_off_page)])

"""How an answer looks in colour: the route's curve, width and casing, its ends, and what is shaded."""

from collections.abc import Iterator, Sequence
from itertools import chain

from mazevision.formats.figure import Overlay, Stroke
from mazevision.maze.graph import Pixels, Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.options import Options
from mazevision.render.end_dots import DOT_RADIUS, SEE_THROUGH, dot_radius, dot_strokes, trim_at_dot
from mazevision.render.jumps import jump_strokes
from mazevision.render.route_color import route_colors
from mazevision.render.trace import DrawnRoute, Trace, rounded_line, trace_of

# In corridor widths.
LINE_WIDTH = 0.36
SHADE_WIDTH = 0.7

CASING = 1.7  # line widths
WIDEST_CORRIDOR = 0.04  # of the page's longer side; in wider ones a line to scale looks like paint
# In pixels of the answer, which may be enlarged.
CRISP_CORRIDOR = 5  # in narrower ones a smoothed line would tint the walls
ROOMY_CORRIDOR = 9  # narrower ones have no room for a casing or a letter
THINNEST_LINE = 3  # a smoothed line any thinner looks pale

START_COLOR = (0, 170, 60)
END_COLOR = (230, 30, 30)
SHADE_COLOR = (90, 180, 255)
REACH_COLORS = (0, 190, 150), (255, 120, 0)  # near the ends' own, but unlike to the colour-blind too
SHADE_OPACITY = 0.45


def plan_overlay(page: Page, answers: Sequence[Answer], options: Options, enlargement: int = 1) -> Overlay:
    """Return the strokes that show the answers in colour, in the page's own pixels before enlargement."""
    traces = (trace_of(answer, explored=options.explored, hint=options.hint) for answer in answers)
    strokes = (_color_strokes(page, trace, options, 1 / enlargement) for trace in traces)
    return Overlay(page.size, tuple(chain.from_iterable(strokes)))


def line_scale(corridor: float, size: tuple[int, int]) -> float:
    """Return the corridor width that lines and dots are in proportion to, capped on a page of this size."""
    return min(corridor, max(WIDEST_CORRIDOR * max(size), 2 * CRISP_CORRIDOR))


def _color_strokes(page: Page, trace: Trace, options: Options, pixel: float) -> Iterator[Stroke]:
    """Yield one maze's shading, routes and end dots. `pixel` is the size of one in the enlarged answer."""
    corridor, scale = trace.corridor, line_scale(trace.corridor, page.size)
    crisp, is_roomy = corridor < CRISP_CORRIDOR * pixel, corridor >= ROOMY_CORRIDOR
    color = options.color
    width = options.thickness or (1 if crisp else max(LINE_WIDTH * scale, THINNEST_LINE * pixel))
    shade = 1 if corridor < CRISP_CORRIDOR else SHADE_WIDTH * corridor
    for passages, tint in ((trace.explored, SHADE_COLOR), *zip(trace.reached, REACH_COLORS, strict=False)):
        if len(passages):
            yield Stroke(passages, shade, tint, SHADE_OPACITY, True, "explored")

    def radius_at(point: Points) -> float:
        usual = dot_radius(page.pixels, point, scale) if is_roomy else DOT_RADIUS * scale
        return width / 2 if crisp else max(usual, 0.75 * width)

    whole = [line for route in trace.routes for line in route.stretches]
    color, casing = route_colors(page.pixels, max(whole, key=len)) if whole and not color else (color, None)
    casing = casing if is_roomy else None
    lines: list[Points] = []
    lettered: list[Points] = []
    dots = {}  # by place, since several routes may share an end
    for route in trace.routes:
        radii = radius_at(route.start), 0 if route.end is None else radius_at(route.end)
        # On a floor so busy as to need a casing, a see-through line would be lost.
        solid, pale = lines_between_dots(page.pixels, route, radii, scale if is_roomy and not casing else 0)
        lines, lettered = lines + solid, lettered + pale
        dots[tuple(route.start)] = route.start, radii[0], START_COLOR
        if route.end is not None:
            dots[tuple(route.end)] = route.end, radii[1], END_COLOR
    if color:
        curves = lines if crisp else [rounded_line(line, corridor) for line in lines]
        if casing:
            yield from (Stroke(curve[None], CASING * width, casing) for curve in curves)
        yield from (Stroke(curve[None], width, color, crisp=crisp) for curve in curves)
        yield from (Stroke(line[None], width, color, SEE_THROUGH, layer="ends") for line in lettered)
        yield from (each for route in trace.routes for each in jump_strokes(route.jumps, width, color))
    for point, radius, fill in dots.values():
        yield from dot_strokes(page.pixels, point, radius, fill, crisp=crisp)


def lines_between_dots(
    pixels: Pixels, route: DrawnRoute, radii: tuple[float, float], corridor: float
) -> tuple[list[Points], list[Points]]:
    """Return the route's stretches from rim to rim, less the parts over the page's words; and those parts.

    With a `corridor` of 0, no words are looked for.
    """
    stretches = list(route.stretches)
    lettered: list[Points] = []
    if stretches:
        stretches[0], lettered = trim_at_dot(pixels, stretches[0], radii[0], corridor)
    if stretches and route.end is not None:
        backwards, at_end = trim_at_dot(pixels, stretches[-1][::-1], radii[1], corridor)
        stretches[-1], lettered = backwards[::-1], lettered + at_end
    return stretches, lettered

"""How a route looks: its curve, width and colour, and the dots at its ends."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.solution import Answer
from mazevision.page import Page, Pixels
from mazevision.strokes import Color, Overlay, Stroke

# In corridor widths.
LINE_WIDTH = 0.36
DOT_WIDTH = 0.8
SHADE_WIDTH = 0.7
CORNER_REACH = 0.5  # at a right angle the curve then strays 1/8 from the middle, far short of a wall

WIDEST_CORRIDOR = 0.04  # of the page's longer side; in wider ones a line to scale looks like paint
CRISP_CORRIDOR = 5  # pixels; in narrower ones a smoothed line would tint the walls
THINNEST_LINE = 3  # pixels; a smoothed line any thinner looks pale
CORNER_POINTS = 5

START_COLOR = (0, 170, 60)
END_COLOR = (230, 30, 30)
SHADE_COLOR = (90, 180, 255)
SHADE_OPACITY = 0.45
# In order of preference. None is the green or the red of the ends.
ROUTE_COLORS = ((0, 95, 255), (235, 0, 160), (255, 140, 0), (255, 230, 0), (0, 225, 255), (90, 0, 160))
LUMA = np.array([0.299, 0.587, 0.114])
CLEAR_DIFFERENCE = 130  # between colours, as a distance in RGB
CLEAR_CONTRAST = 70  # in luma, against the floor, so that the route also shows on a grey printer
RARE = 0.05  # a share of the maze's pixels too small to be confused with the route
SAMPLES = 47  # a side; prime, so as not to fall in step with the walls


def plan_overlay(
    page: Page,
    answers: Sequence[Answer],
    *,
    color: Color | None = None,
    thickness: float | None = None,
    explored: bool = False,
) -> Overlay:
    strokes = (_strokes(page, answer, color, thickness, explored) for answer in answers)
    return Overlay(page.size, tuple(stroke for maze in strokes for stroke in maze))


def _strokes(
    page: Page, answer: Answer, color: Color | None, thickness: float | None, explored: bool
) -> Iterator[Stroke]:
    solution, corridor = answer.solution, answer.corridor_width
    crisp = corridor < CRISP_CORRIDOR
    scale = min(corridor, max(WIDEST_CORRIDOR * max(page.size), 2 * CRISP_CORRIDOR))
    width = thickness or (1 if crisp else max(LINE_WIDTH * scale, THINNEST_LINE))
    if explored and len(passages := _explored_passages(answer)):
        yield Stroke(passages, 1 if crisp else SHADE_WIDTH * corridor, SHADE_COLOR, SHADE_OPACITY, crisp=True)
    if len(solution.path) > 1:
        path = np.array(solution.path, float)
        line = path if crisp else round_corners(path, CORNER_REACH * corridor)
        yield Stroke(line[None], width, color or _outstanding_color(page.pixels, path), crisp=crisp)
    dot = width if crisp else max(DOT_WIDTH * scale, 1.5 * width)
    yield Stroke(np.array([[solution.start]], float), dot, START_COLOR, crisp=crisp)
    yield Stroke(np.array([[solution.end]], float), dot, END_COLOR, crisp=crisp)


def round_corners(path: Points, reach: float) -> Points:
    """The polyline with a parabola for each corner, beginning at most `reach` before it."""
    corners = path[1:-1]

    def towards(neighbours: Points) -> Points:
        legs = neighbours - corners
        lengths = np.maximum(np.hypot(*legs.T), 1e-9)
        return np.asarray(legs * np.minimum(reach / lengths, 0.5)[:, None])[:, None]

    t = np.linspace(0, 1, CORNER_POINTS)[:, None]
    curves = corners[:, None] + (1 - t) ** 2 * towards(path[:-2]) + t**2 * towards(path[2:])
    return np.vstack([path[:1], curves.reshape(-1, 2), path[-1:]])


def _explored_passages(answer: Answer) -> Points:
    seen = np.zeros(len(answer.graph.points), bool)
    seen[answer.explored] = True
    edges = answer.graph.edges
    return answer.graph.points[edges[seen[edges].all(axis=1)]]


def _outstanding_color(pixels: Pixels, path: Points) -> Color:
    """The first colour that is unlike both the floor and the rest of the maze, or else the best."""
    stride = len(path) // SAMPLES + 1
    floor = _colors_at(pixels, ((path[1:] + path[:-1]) / 2)[::stride])
    x, y = np.meshgrid(*np.linspace(path.min(axis=0), path.max(axis=0), SAMPLES).T)
    maze = _colors_at(pixels, np.column_stack([x.ravel(), y.ravel()]))
    choices = np.array(ROUTE_COLORS)[:, None]
    difference = np.sort(np.linalg.norm(choices - maze, axis=2))[:, int(RARE * len(maze))]
    contrast = np.sort(np.abs((choices - floor) @ LUMA))[:, len(floor) // 4]
    merit = np.minimum(np.minimum(difference / CLEAR_DIFFERENCE, contrast / CLEAR_CONTRAST), 1)
    return ROUTE_COLORS[int(merit.argmax())]


def _colors_at(pixels: Pixels, points: Points) -> Points:
    x, y = np.clip(points.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    return np.broadcast_to(pixels[y, x].reshape(len(x), -1)[:, ::-1], (len(x), 3)).astype(float)

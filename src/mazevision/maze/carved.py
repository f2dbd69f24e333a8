"""What a carving of cells comes to: a solved maze, and its walls."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.graph import (
    Graph,
    Mask,
    Points,
    avoidable_steps,
    breadth_first,
    length_of,
    unbranched_runs,
)
from mazevision.maze.polylines import chain_beziers, turning_points
from mazevision.maze.scene import posts_in_use
from mazevision.maze.solution import Answer, Solution
from mazevision.maze.tiles import solve_tiles
from mazevision.maze.tilings import Cells, Side

CORRIDOR_WIDTH = 0.75  # pitches; the doors of hexagons and the tips of triangles are narrower than a cell
OPENING = 0.7  # pitches, in a round maze, whose outer cells may be twice as wide
ARC_POINTS = 5  # of a route, through one cell of a ring


def answer_in_tiles(walls: Mask, start: tuple[int, int], end: tuple[int, int]) -> Answer:
    """Return a closed maze of tiles, opened at its two ends and solved."""
    walls[start] = walls[end] = False
    walls[::2, ::2] = posts_in_use(walls)  # a lone post does not show in print, so no format has one
    return solve_tiles(walls, [start], [end])


def answer_in_squares(cells: Cells, opened: Sequence[Side]) -> Answer:
    """Return a maze of square cells as a grid, with wall all round its outline."""
    cols, rows = np.max(list(cells.sides), axis=(0, 1))
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    for xs, ys in (np.sum(opened, axis=1).T, np.sum(list(cells.outlines.values()), axis=1).T // 2):
        walls[ys, xs] = False
    start, end = ((one[1] + other[1], one[0] + other[0]) for one, other in cells.ends)
    return answer_in_tiles(walls, start, end)


def answer_in_cells(cells: Cells, opened: Sequence[Side]) -> Answer:
    """Return the solved maze that these open sides make of the cells, in pitches."""
    doors, node_of = [*opened, *cells.ends], {cell: node for node, cell in enumerate(cells.outlines)}
    middles = np.array([cells.middles[corners] for corners in (*cells.outlines.values(), *doors)])
    edges = [
        (node, node_of[cell]) for node, door in enumerate(doors, len(node_of)) for cell in cells.sides[door]
    ]
    graph = Graph(cells.place(middles), np.array(edges, np.int32))
    start, end = len(middles) - 2, len(middles) - 1
    found = breadth_first(graph, start)
    route = found.route_to(end)
    # A row of triangles or hexagons is walked from door to door, since their middles zigzag.
    stops = route if len(next(iter(cells.outlines.values()))) == 4 else route[::2]
    line = _route_along_rings(cells, middles[route]) if cells.turn else graph.points[stops]
    path = tuple((x, y) for x, y in turning_points(line).round(4).tolist())
    is_unique = not avoidable_steps(graph, route).any()
    solution = Solution("solved", (), path[0], path[-1], path, None, is_unique, corridor_width=CORRIDOR_WIDTH)
    return Answer(solution, graph, start, end, found.visited_until(end))


def clean_cells(cells: Cells, opened: Sequence[Side], solution: Solution) -> CleanMaze:
    """Return the maze with exact lines and arcs for its walls."""
    gone = {*opened, *cells.ends}
    standing = np.array([side for side in cells.sides if side not in gone])
    corners, edges = np.unique(standing.reshape(-1, 2), axis=0, return_inverse=True)
    lines = [
        cells.unwrapped(corners[run].astype(float))
        for run in unbranched_runs(edges.reshape(-1, 2), len(corners))
    ]
    if cells.turn:
        lines += [wall for side in cells.ends for wall in _walls_beside_opening(cells, side)]
    walls = [_as_arcs(cells, line) if cells.turn else turning_points(cells.place(line)) for line in lines]
    ends = [opening_at(cells, side, side == cells.ends[0]) for side in cells.ends]
    return CleanMaze(walls, ends, [np.array(solution.path)], CORRIDOR_WIDTH, is_curved=bool(cells.turn))


def _route_along_rings(cells: Cells, stops: Points) -> Points:
    """Return a route that runs along the middle of each ring, and straight in or out through its doors."""
    doors, radii = cells.unwrapped(stops[::2]), stops[1::2, 1]
    arcs = (
        np.linspace((before[0], radius), (after[0], radius), ARC_POINTS)
        for (before, after), radius in zip(pairwise(doors), radii, strict=True)
    )
    return cells.place(np.vstack([doors[0], *arcs, doors[-1]]))


def _walls_beside_opening(cells: Cells, side: Side) -> list[Points]:
    """Return what stays of an outer arc, on either side of its opening."""
    first, last = arc = cells.unwrapped(np.array(side, float))
    share = (1 - OPENING / length_of(cells.place(arc))) / 2
    return [np.array([one, one + share * (other - one)]) for one, other in ((first, last), (last, first))]


def _as_arcs(cells: Cells, line: Points) -> Points:
    """Return a line of the rings' lattice as Béziers."""
    points, sweeps = cells.place(line), 2 * np.pi * np.diff(line[:, :1], axis=0) / cells.turn
    handles, tangents = 4 / 3 * np.tan(sweeps / 4), points[:, ::-1] * (-1, 1)
    return chain_beziers(points, points[:-1] + handles * tangents[:-1], points[1:] - handles * tangents[1:])


def opening_at(cells: Cells, side: Side, is_start: bool = False) -> DrawnEnd:
    """Return the drawn end at one of the maze's outer sides: its middle, and the direction out of it."""
    point = cells.place(cells.middles[side])
    outward = point - cells.place(cells.middles[cells.outlines[cells.sides[side][0]]])
    return DrawnEnd(point, is_start, outward / np.hypot(*outward))

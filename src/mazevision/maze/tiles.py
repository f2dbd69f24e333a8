"""Mazes made of square tiles, each a wall or a floor. Points are in tiles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazevision.maze.doubts import Doubt
from mazevision.maze.graph import (
    Graph,
    Mask,
    Nodes,
    Point,
    Points,
    avoidable_steps,
    breadth_first,
    components,
)
from mazevision.maze.page import Page
from mazevision.maze.scene import posts_in_use
from mazevision.maze.solution import Answer, Grid, Solution, Tile, status_of

Roles = NDArray[np.uint8]  # for each tile, one of these:
FLOOR, WALL, ROUTE, START, END, EXPLORED = range(6)
DOUBTED = 0.5  # the confidence with any doubt: each is a choice between readings that the text leaves open


def solve_tiles(
    walls: Mask, starts: Sequence[Tile], goals: Sequence[Tile], *, doubts: tuple[Doubt, ...] = ()
) -> Answer:
    """Return a shortest route to the nearest goal. Several starts are the tiles of one wide entrance."""
    node_at = np.cumsum(~walls, dtype=np.int32).reshape(walls.shape) - 1
    graph = _floor_graph(~walls, node_at)
    start_nodes, goal_nodes = (node_at[tuple(np.transpose(tiles))] for tiles in (starts, goals))
    found = breadth_first(graph, int(start_nodes[0]))
    if len(starts) > 1:
        back = breadth_first(graph, _first_reached(found.order, goal_nodes))
        found = breadth_first(graph, _first_reached(back.order, start_nodes))
    start_node, end_node = int(found.order[0]), _first_reached(found.order, goal_nodes)
    route = found.route_to(end_node)

    start, end = as_tiles(graph, np.array([start_node, end_node]))
    rows, cols = np.array(walls.shape) // 2 if is_cells_and_walls(walls) else walls.shape
    solution = Solution(
        status=status_of(len(route) > 0, doubts),
        doubts=tuple(doubt.sentence for doubt in doubts),
        start=(float(start[1]), float(start[0])),
        end=(float(end[1]), float(end[0])),
        path=corners_of(graph, route),
        grid=Grid(int(rows), int(cols), text_rows(walls), as_tiles(graph, route), start, end),
        unique=bool(len(route)) and not avoidable_steps(graph, route).any(),
        confidence=DOUBTED if doubts else 1.0,
    )
    return Answer(solution, graph, start_node, end_node, found.visited_until(end_node), doubts=doubts)


def grid_of(solution: Solution) -> Grid:
    """Return the grid of a text maze or a generated one, which always has one."""
    assert solution.grid is not None
    return solution.grid


def roles_of(grid: Grid, *, with_route: bool, explored: Points | None = None) -> Roles:
    """Return for each tile of a grid whether it is floor, wall, route, start, finish or explored."""
    roles = walls_of(grid).astype(np.uint8)
    if explored is not None:
        roles[tuple(explored.astype(np.intp).T[::-1])] = EXPLORED
    if with_route and grid.route:
        roles[tuple(np.transpose(grid.route))] = ROUTE
    roles[grid.start], roles[grid.end] = START, END
    return roles


def walls_of(grid: Grid) -> Mask:
    codes = np.frombuffer("".join(grid.tiles).encode(), np.uint8).reshape(len(grid.tiles), -1)
    return np.equal(codes, ord("#"))


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """Return the bare maze, black on white."""
    pixels = np.where(walls_of(grid), np.uint8(0), np.uint8(255))
    return Page(pixels.repeat(tile_size, axis=0).repeat(tile_size, axis=1))


def cut_to_hint(grid: Grid, hint: float | None) -> Grid:
    """Return the grid with only the first `hint` per cent of its route, or with all of it for None."""
    return replace(grid, route=grid.route[: round(hint / 100 * len(grid.route)) + 1]) if hint else grid


def nearest_floor(walls: Mask, point: Point) -> Tile:
    rows, cols = np.nonzero(~walls)
    nearest = np.argmin(np.hypot(cols - point[0], rows - point[1]))
    return int(rows[nearest]), int(cols[nearest])


def is_cells_and_walls(walls: Mask) -> bool:
    """Return whether the tiles are cells, the walls between them and the posts at their corners."""
    if not all(side % 2 and side >= 3 for side in walls.shape):
        return False
    return not (posts_in_use(walls) & ~walls[::2, ::2]).any()


def pieces_of(floor: Mask) -> Nodes:
    """Return the label of each tile's connected piece of floor, and -1 for a wall."""
    node_at = np.cumsum(floor, dtype=np.int32).reshape(floor.shape) - 1
    return np.where(floor, components(_floor_graph(floor, node_at))[node_at], -1)


def _floor_graph(floor: Mask, node_at: Nodes) -> Graph:
    across, down = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    tails = np.concatenate([node_at[:, :-1][across], node_at[:-1][down]])
    heads = np.concatenate([node_at[:, 1:][across], node_at[1:][down]])
    rows, cols = np.divmod(np.flatnonzero(floor).astype(np.int32), floor.shape[1])
    return Graph(np.stack([cols, rows], axis=1, dtype=np.float32), np.stack([tails, heads], axis=1))


def _first_reached(order: Nodes, nodes: Nodes) -> int:
    """Return the first of these nodes in the order of a search, or else the first of them."""
    reached = order[np.isin(order, nodes)]
    return int(reached[0] if len(reached) else nodes[0])


def corners_of(graph: Graph, route: Nodes) -> tuple[Point, ...]:
    """Return a route's first and last points, and each point at which it turns."""
    points = graph.points[route]
    turns = np.ones(len(points), np.bool_)
    turns[1:-1] = np.diff(points, 2, axis=0).any(axis=1)
    return tuple(zip(*points[turns].T.tolist(), strict=True))


def as_tiles(graph: Graph, nodes: Nodes) -> tuple[Tile, ...]:
    cols, rows = graph.points[nodes].astype(np.int32).T.tolist()
    return tuple(zip(rows, cols, strict=True))


def text_rows(walls: Mask) -> tuple[str, ...]:
    """Return each row of tiles as a string, with `#` for wall and a space for floor."""
    return tuple(row.tobytes().decode() for row in np.where(walls, np.uint8(ord("#")), np.uint8(ord(" "))))

"""Pictures of mazes that have no page of their own."""

import numpy as np

from mazevision.maze.solution import Answer, Grid
from mazevision.maze.tiles import walls_of
from mazevision.page import Page, Pixels

FLOOR, WALL, EXPLORED, ROUTE, START, END = range(6)
COLORS = np.array(  # BGR, in that order
    [(255, 255, 255), (0, 0, 0), (255, 220, 175), (255, 80, 0), (60, 170, 0), (30, 30, 230)], np.uint8
)
LONG_SIDE = 1200  # pixels, as near as whole pixels a tile allow
LARGEST_TILE = 48


def draw_tiles(answer: Answer, *, explored: bool = False) -> Page:
    """Black walls, a blue route from green to red and, if asked, light blue where the search went."""
    grid = answer.solution.grid
    assert grid is not None, "only mazes of tiles are drawn without a page"
    roles = walls_of(grid).astype(np.uint8)
    if explored:
        cols, rows = answer.graph.points[answer.explored].astype(np.intp).T
        roles[rows, cols] = EXPLORED
    if grid.route:
        roles[tuple(np.transpose(grid.route))] = ROUTE
    roles[grid.start], roles[grid.end] = START, END
    return Page(_enlarged(COLORS[roles], min(max(LONG_SIDE // max(roles.shape), 1), LARGEST_TILE)))


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """The bare maze, black on white."""
    return Page(_enlarged(np.where(walls_of(grid), np.uint8(0), np.uint8(255)), tile_size))


def _enlarged(pixels: Pixels, times: int) -> Pixels:
    return pixels.repeat(times, axis=0).repeat(times, axis=1)

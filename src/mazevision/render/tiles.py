"""Pictures of mazes that have no page of their own."""

import numpy as np

from mazevision.maze.solution import Answer, Grid
from mazevision.maze.tiles import END, FLOOR, grid_of, roles_of, walls_of
from mazevision.page import Page, Pixels
from mazevision.render.route import END_COLOR, START_COLOR
from mazevision.strokes import Color

EXPLORED = END + 1
WHITE, BLACK, BLUE, LIGHT_BLUE = (255, 255, 255), (0, 0, 0), (0, 80, 255), (175, 220, 255)
LONG_SIDE = 1200  # pixels, as near as whole pixels a tile allow
LARGEST_TILE = 48


def draw_tiles(answer: Answer, *, color: Color | None = None, explored: bool = False) -> Page:
    """Black walls, a blue route from green to red and, if asked, light blue where the search went."""
    roles = roles_of(grid_of(answer.solution), with_route=True)
    if explored:
        cols, rows = answer.graph.points[answer.explored].astype(np.intp).T
        roles[rows, cols] = np.where(roles[rows, cols] == FLOOR, EXPLORED, roles[rows, cols])
    by_role = np.array([WHITE, BLACK, color or BLUE, START_COLOR, END_COLOR, LIGHT_BLUE], np.uint8)
    return Page(_enlarged(by_role[:, ::-1][roles], min(max(LONG_SIDE // max(roles.shape), 1), LARGEST_TILE)))


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """The bare maze, black on white."""
    return Page(_enlarged(np.where(walls_of(grid), np.uint8(0), np.uint8(255)), tile_size))


def _enlarged(pixels: Pixels, times: int) -> Pixels:
    return pixels.repeat(times, axis=0).repeat(times, axis=1)

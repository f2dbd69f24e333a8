"""Pictures of mazes that have no page of their own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mazevision.formats.figure import BLACK, WHITE, Color
from mazevision.maze.graph import Pixels, Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, Grid
from mazevision.maze.tiles import EXPLORED, FLOOR, grid_of, roles_of, walls_of
from mazevision.options import Options
from mazevision.render.route import END_COLOR, START_COLOR
from mazevision.render.trace import reached_by_ends

BLUE, LIGHT_BLUE = (0, 80, 255), (175, 220, 255)
PALE_REACH_COLORS = (140, 226, 208), (255, 194, 140)
LONG_SIDE = 1200  # pixels, as near as whole pixels a tile allow
LARGEST_TILE = 48


def plan_tiles(answer: Answer, options: Options, explored: Points | None) -> Callable[[], Page]:
    """Return the function that draws a text maze in coloured squares. It keeps none of the answer's graph."""
    grid = grid_of(answer.solution)
    # A hint has no finish mark, but a goal inside the maze has nothing else to show it.
    ends_at_an_opening = grid.end[0] in (0, len(grid.tiles) - 1) or grid.end[1] in (0, len(grid.tiles[0]) - 1)
    end_color = WHITE if options.hint and ends_at_an_opening else END_COLOR
    colors = [WHITE, BLACK, options.color or BLUE, START_COLOR, end_color, LIGHT_BLUE, *PALE_REACH_COLORS]
    reached = [answer.graph.points[side] for side in reached_by_ends(answer)]
    return partial(_draw_tiles, cut_to_hint(grid, options.hint), explored, reached, colors)


def _draw_tiles(grid: Grid, explored: Points | None, reached: list[Points], colors: list[Color]) -> Page:
    """Return each tile in its role's colour. With no route, `reached` has the floor that each end reaches."""
    roles = roles_of(grid, with_route=True, explored=explored)
    for role, points in enumerate(reached, EXPLORED + 1):
        cols, rows = points.astype(np.intp).T
        roles[rows, cols] = np.where(roles[rows, cols] == FLOOR, role, roles[rows, cols])
    return Page(_repeat_pixels(np.array(colors, np.uint8)[:, ::-1][roles], pixels_per_tile(roles.shape)))


def pixels_per_tile(size: tuple[int, ...]) -> int:
    """Return the side of a tile in the picture of a maze with so many tiles each way."""
    return min(max(LONG_SIDE // max(size), 1), LARGEST_TILE)


def cut_to_hint(grid: Grid, hint: float | None) -> Grid:
    """Return the grid with only the first `hint` per cent of its route, or with all of it for None."""
    return replace(grid, route=grid.route[: round(hint / 100 * len(grid.route)) + 1]) if hint else grid


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """Return the bare maze, black on white."""
    return Page(_repeat_pixels(np.where(walls_of(grid), np.uint8(0), np.uint8(255)), tile_size))


def _repeat_pixels(pixels: Pixels, times: int) -> Pixels:
    return pixels.repeat(times, axis=0).repeat(times, axis=1)

"""Pictures of mazes that have no page of their own."""

from dataclasses import dataclass, replace

import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.maze.solution import Answer, Grid
from mazevision.maze.strokes import BLACK, WHITE, Color
from mazevision.maze.tiles import END, FLOOR, grid_of, roles_of, walls_of
from mazevision.render.route import END_COLOR, START_COLOR

EXPLORED = END + 1
BLUE, LIGHT_BLUE = (0, 80, 255), (175, 220, 255)
LONG_SIDE = 1200  # pixels, as near as whole pixels a tile allow
LARGEST_TILE = 48


@dataclass(frozen=True, eq=False)
class Tiles:
    """What the picture needs of an answer, which is far less than its graph."""

    grid: Grid
    explored: Points
    color: Color
    end_color: Color

    def draw(self) -> Page:
        roles = roles_of(self.grid, with_route=True)
        cols, rows = self.explored.astype(np.intp).T
        roles[rows, cols] = np.where(roles[rows, cols] == FLOOR, EXPLORED, roles[rows, cols])
        by_role = np.array([WHITE, BLACK, self.color, START_COLOR, self.end_color, LIGHT_BLUE], np.uint8)
        return Page(
            _enlarged(by_role[:, ::-1][roles], min(max(LONG_SIDE // max(roles.shape), 1), LARGEST_TILE))
        )


def plan_tiles(
    answer: Answer, *, color: Color | None = None, explored: bool = False, hint: float | None = None
) -> Tiles:
    """Return a plan with black walls, a blue route and, if asked, light blue where the search went."""
    grid = grid_of(answer.solution)
    # A hint has no finish mark, but a goal inside the maze has nothing else to show it.
    ends_at_an_opening = grid.end[0] in (0, len(grid.tiles) - 1) or grid.end[1] in (0, len(grid.tiles[0]) - 1)
    end_color = WHITE if hint and ends_at_an_opening else END_COLOR
    return Tiles(
        hinted(grid, hint),
        answer.graph.points[answer.explored[: None if explored else 0]],
        color or BLUE,
        end_color,
    )


def hinted(grid: Grid, hint: float | None) -> Grid:
    """Return the grid with only that per cent of its route."""
    return replace(grid, route=grid.route[: round(hint / 100 * len(grid.route)) + 1]) if hint else grid


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """Return the bare maze, black on white."""
    return Page(_enlarged(np.where(walls_of(grid), np.uint8(0), np.uint8(255)), tile_size))


def _enlarged(pixels: Pixels, times: int) -> Pixels:
    return pixels.repeat(times, axis=0).repeat(times, axis=1)

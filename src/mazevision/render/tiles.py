"""Pictures of mazes that have no page of their own."""

from dataclasses import dataclass, replace

import numpy as np

from mazevision.formats.figure import BLACK, WHITE, Color
from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.maze.solution import Answer, Grid
from mazevision.maze.tiles import EXPLORED, FLOOR, grid_of, roles_of, walls_of
from mazevision.render.route import END_COLOR, START_COLOR
from mazevision.render.trace import reached_by_ends

BLUE, LIGHT_BLUE = (0, 80, 255), (175, 220, 255)
PALE_REACH_COLORS = (140, 226, 208), (255, 194, 140)
LONG_SIDE = 1200  # pixels, as near as whole pixels a tile allow
LARGEST_TILE = 48


@dataclass(frozen=True, eq=False)
class Tiles:
    """What the picture needs of an answer, which is far less than its graph."""

    grid: Grid
    explored: Points
    reached: tuple[Points, ...]  # from the start and from the end, where there is no route
    color: Color
    end_color: Color

    @property
    def tile_size(self) -> int:
        return min(max(LONG_SIDE // max(len(self.grid.tiles), len(self.grid.tiles[0])), 1), LARGEST_TILE)

    def draw(self) -> Page:
        roles = roles_of(self.grid, with_route=True, explored=self.explored)
        for role, points in enumerate(self.reached, EXPLORED + 1):
            cols, rows = points.astype(np.intp).T
            roles[rows, cols] = np.where(roles[rows, cols] == FLOOR, role, roles[rows, cols])
        colors = [WHITE, BLACK, self.color, START_COLOR, self.end_color, LIGHT_BLUE, *PALE_REACH_COLORS]
        return Page(_enlarged(np.array(colors, np.uint8)[:, ::-1][roles], self.tile_size))


def plan_tiles(
    answer: Answer, *, color: Color | None = None, explored: bool = False, hint: float | None = None
) -> Tiles:
    """Return a plan with black walls, a blue route and, if asked, light blue where the search went."""
    grid, points = grid_of(answer.solution), answer.graph.points
    # A hint has no finish mark, but a goal inside the maze has nothing else to show it.
    ends_at_an_opening = grid.end[0] in (0, len(grid.tiles) - 1) or grid.end[1] in (0, len(grid.tiles[0]) - 1)
    return Tiles(
        hinted(grid, hint),
        points[answer.explored[: None if explored else 0]],
        tuple(points[side] for side in reached_by_ends(answer)),
        color or BLUE,
        WHITE if hint and ends_at_an_opening else END_COLOR,
    )


def hinted(grid: Grid, hint: float | None) -> Grid:
    """Return the grid with only that per cent of its route."""
    return replace(grid, route=grid.route[: round(hint / 100 * len(grid.route)) + 1]) if hint else grid


def draw_walls(grid: Grid, tile_size: int = 1) -> Page:
    """Return the bare maze, black on white."""
    return Page(_enlarged(np.where(walls_of(grid), np.uint8(0), np.uint8(255)), tile_size))


def _enlarged(pixels: Pixels, times: int) -> Pixels:
    return pixels.repeat(times, axis=0).repeat(times, axis=1)

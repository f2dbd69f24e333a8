import known_maze
import numpy as np
import pytest

from mazevision.maze.graph import Graph
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, Solution
from mazevision.options import Options
from mazevision.render.overlay import paint
from mazevision.render.route import END_COLOR, START_COLOR, plan_overlay

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
CELLS = np.array(known_maze.ROUTE_CELLS)


def draw_blocks(width, wall=BLACK, floor=WHITE, **options):
    """The known maze in blocks of that width: its walls, and its RGB pixels before and after drawing."""
    walls = np.kron(known_maze.WALLS, np.ones((width, width), bool))
    before = np.where(walls[..., None], wall, floor).astype(np.uint8)
    points = (2 * CELLS[:, ::-1] + 1.5) * width - 0.5
    path, nodes = tuple(map(tuple, points.tolist())), np.arange(len(points))
    solution = Solution("solved", (), path[0], path[-1], path, None, True, corridor_width=width)
    answer = Answer(solution, Graph(points, np.c_[nodes[:-1], nodes[1:]]), 0, nodes[-1], nodes[:4], width)
    page = Page(before[..., ::-1].copy())
    return walls, before, paint(page, plan_overlay(page, [answer], Options(**options))).pixels[..., ::-1]


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 6, 7, 8, 11, 30])
def test_route_and_shading_leave_the_walls_alone(width):
    walls, before, after = draw_blocks(width, explored=True)
    assert np.abs(after.astype(int) - before)[walls].max() <= (0 if width < 5 else 25)
    doorways = ((CELLS[:-1] + CELLS[1:] + 1.5) * width).astype(int)
    assert (after != before).any(axis=2)[tuple(doorways.T)].all()


def test_one_pixel_maze_gets_exactly_its_route_from_green_to_red():
    _, before, after = draw_blocks(1)
    assert (after != before).any(axis=2).sum() == 2 * len(CELLS) - 1
    assert (tuple(after[1, 1]), tuple(after[-2, -2])) == (START_COLOR, END_COLOR)


@pytest.mark.parametrize(
    ("wall", "floor"),
    [
        (BLACK, WHITE),
        (WHITE, BLACK),
        ((20, 90, 230), WHITE),
        (WHITE, (20, 90, 230)),
        ((230, 0, 150), (0, 0, 90)),
    ],
)
def test_route_colour_is_unlike_walls_and_floor(wall, floor):
    _, before, after = draw_blocks(1, wall, floor)
    route = after[(after != before).any(axis=2)][3].astype(int)
    assert min(np.linalg.norm(route - wall), np.linalg.norm(route - floor)) > 120


def test_explored_shades_only_what_the_search_visited():
    shaded = (draw_blocks(20, explored=True)[2] != draw_blocks(20)[2]).any(axis=2)
    cells = {tuple(cell) for cell in (np.argwhere(shaded) // 20).tolist() if cell[0] % 2 and cell[1] % 2}
    assert cells == {tuple(cell) for cell in (2 * CELLS[:4] + 1).tolist()}


@pytest.mark.parametrize("thickness", [3, 8, 14])
def test_thickness_is_in_pixels(thickness):
    _, _, after = draw_blocks(30, color=BLACK, thickness=thickness)
    row, col = (CELLS[4] + CELLS[5] + 1) * 30
    doorway = after[row : row + 30, col : col + 30, 0]
    assert (1 - doorway / 255).sum() / 30 == pytest.approx(thickness, abs=1.2)

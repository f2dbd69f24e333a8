"""Square mazes as generators and textbooks draw them."""

from itertools import pairwise

import cv2
import networkx as nx
import numpy as np
from training.dice import Dice
from training.sheet import grown

from styles.everyday.common import (
    BLACK,
    SQUARE,
    WHITE,
    beside,
    box,
    far_cells,
    fit,
    lay_tiles,
    layout,
    mark_cells,
    mark_doors,
    mark_far_cells,
    mark_letters,
    open_doors,
    opposite_points,
    plain_colours,
    point_through,
    ruling,
    square_walls,
    tiles,
)
from styles.mazes import Maze
from styles.painting import Painting, arrow, emoji, text


def closed_grid(dice: Dice) -> Painting:
    """A closed square maze with its ends marked anywhere inside, sometimes over a faint grid."""
    margin = dice.choice([1, 4, 10, 25])
    grid, (paper, ink) = layout(dice, (3, 40), margin), plain_colours(dice)
    page, maze = grid.page(paper), Maze(dice, grid.cells())
    width = max(1, grid.pitch * dice.scale(0.03, 0.3))
    if dice.chance(0.3):
        width = max(width, 2)
        page.paint(ruling(page, grid.corner, grid.pitch) & box(page, grid.corner, grid.far_corner), ink, 0.12)
    square_walls(page, maze, width, ink)
    mark_far_cells(page, dice, maze, grid.pitch - width, ink)
    return page


def borderless(dice: Dice) -> Painting:
    """A maze whose outer wall is the picture's edge, on all four sides or on the right and the bottom."""
    grid, (paper, ink) = layout(dice, (4, 36), 0), plain_colours(dice)
    page, maze = grid.page(paper), Maze(dice, grid.cells())
    keeps_top_left = dice.chance(0.25)
    maze.sides = {
        side: cells
        for side, cells in maze.sides.items()
        if len(cells) == 2 or (keeps_top_left and 0 in np.mean(side, axis=0))
    }
    width = max(2, grid.pitch * dice.scale(0.04, 0.35))
    square_walls(page, maze, width, ink)
    mark_far_cells(page, dice, maze, grid.pitch - width, ink)
    return page


def solid_blocks(dice: Dice) -> Painting:
    """Thin-walled corridors that wind among solid cells and blocks."""
    margin = dice.choice([5, 12, 36])
    grid, (paper, ink) = layout(dice, (7, 32), margin), plain_colours(dice)
    is_open, largest = np.ones(grid.counts[::-1], bool), dice.randint(1, max(1, min(grid.counts) // 4))
    for _ in range(max(2, int(is_open.size * dice.uniform(0.12, 0.3) / largest**1.7))):
        x, y = (dice.randint(1, max(1, count - largest - 1)) for count in grid.counts)
        is_open[y : y + dice.randint(1, largest), x : x + dice.randint(1, largest)] = False
    page, maze = grid.page(paper), Maze(dice, np.array(grid.cells())[is_open.ravel()])
    doors = open_doors(page, maze, opposite_points(dice, maze)) if dice.chance(0.4) else []
    blocks = box(page, grid.corner, grid.far_corner) & ~page.polygons(maze.area)
    page.paint(blocks, dice.choice([ink, ink, (ink + paper) / 2]))
    width = max(2, grid.pitch * dice.scale(0.04, 0.2))
    square_walls(page, maze, width, ink)
    page.wall |= blocks
    if doors:
        mark_doors(page, dice, doors, margin, ink)
    else:
        mark_far_cells(page, dice, maze, grid.pitch - width, ink)
    return page


def pixel_maze(dice: Dice) -> Painting:
    """Walls as wide as the floor, and either may be the darker; the marks lie on the floor."""
    grid = layout(dice, (4, 40), 0)
    floor, ends = tiles(dice, grid.counts)
    tile = int(np.clip(grid.pitch // 2, 7, 960 // max(floor.shape)))
    if is_cropped := dice.chance(0.2):
        floor, ends = floor[1:-1, 1:-1], ends - 1
        tile = max(tile, -(-400 // max(floor.shape)))
    margin = 0 if is_cropped else dice.choice([0, 0, 8, 20])
    ground, ink = plain_colours(dice)[:: dice.choice([1, 1, -1])]
    page = Painting(np.array(floor.shape[::-1]) * tile + 2 * margin, WHITE, 2 * tile)
    lay_tiles(page, floor, tile, (margin, margin))
    page.paint(page.floor, ground)
    page.paint(page.wall, ink)
    if tile > 12 and dice.chance(0.25):
        page.paint(ruling(page, (margin, margin), tile) & (page.floor | page.wall), (128, 128, 128), 0.4)
    centres = margin + (ends + 0.5) * tile - 0.5
    mark_cells(page, dice, centres, tile, ink, centres[:, None] + tile * SQUARE)
    return page


def fat_ink(dice: Dice) -> Painting:
    """The corridors are what is drawn: fat lines of coloured ink on white."""
    grid = layout(dice, (4, 32), dice.choice([0, 8, 24]), 18)
    page, maze = grid.page(WHITE), Maze(dice, grid.cells())
    width = grid.pitch * dice.uniform(0.4, 0.78)
    if dice.chance(0.5):
        page.floor = page.lines(maze.passages, width)
    else:
        page.floor = grown(page.lines(maze.passages, 1), width)
    page.paint(page.floor, dice.choice([dice.dark(), *[dice.colour((0.6, 1), (0.4, 0.8), (0.52, 0.8))] * 3]))
    ends = maze.centres[far_cells(dice, maze)]
    mark_cells(page, dice, ends, width, WHITE, ends[:, None] + width * SQUARE)
    return page


def distance_tint(dice: Dice) -> Painting:
    """Each cell is tinted by its distance from the start."""
    margin = dice.choice([1, 6, 16])
    grid = layout(dice, (5, 36), margin, 18)
    page, maze = grid.page(WHITE), Maze(dice, grid.cells())
    ends = far_cells(dice, maze)
    steps = nx.single_source_shortest_path_length(maze.graph, ends[0])
    if dice.chance(0.5):
        ends[1] = max(steps, key=steps.get)
    if is_rainbow := dice.chance(0.35):
        ramp = cv2.applyColorMap(np.arange(256, dtype=np.uint8)[None], cv2.COLORMAP_TURBO)[0] * 0.55 + 114
    else:
        ramp = np.linspace(WHITE, dice.colour((0.5, 0.9), (0.7, 1), (0.45, 1.15)), 256)
    longest = max(steps.values())
    for cell, step in steps.items():
        low, _, high, _ = maze.cells[cell].astype(int)
        cv2.rectangle(page.pixels, low, high, ramp[255 * step // longest].tolist(), -1)
    width = max(2, grid.pitch * dice.scale(0.04, 0.2))
    square_walls(page, maze, width, BLACK)
    room = grid.pitch - width
    if is_rainbow or dice.chance(0.4):
        mark_letters(page, dice, maze.centres[ends], 0.75 * room, BLACK)
    else:
        for end in maze.centres[ends]:
            page.paint(page.discs(end, 0.47 * room) & page.floor, WHITE)
        mark_cells(page, dice, maze.centres[ends], 0.85 * room, BLACK)
    return page


def cut_off(maze: Maze, cell: int, route: list[int]) -> None:
    """Wall up the passage by which a cell's branch leaves the route, if it is still open."""
    if nx.has_path(maze.graph, cell, route[-1]):
        path = nx.shortest_path(maze.graph, cell, route[-1])
        pair = next(pair for pair in pairwise(path) if pair[1] in route)
        maze.sides[maze.graph.edges[pair]["side"]] = list(pair)
        maze.graph.remove_edge(*pair)


def many_entrances(dice: Dice) -> Painting:
    """Several entrances along one side, of which only one leads to the goal."""
    margin = dice.randint(36, 56)
    grid, (paper, ink) = layout(dice, (8, 28), margin, 20), plain_colours(dice)
    page, maze = grid.page(paper), Maze(dice, grid.cells())
    numbers = np.arange(len(maze.cells)).reshape(grid.counts[::-1])
    turns = dice.choice([0, 0, 3, 3, 2])
    rows, outward = np.rot90(numbers, turns), np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])[turns]
    goal = dice.choice(dice.choice([rows[-1], rows[len(rows) // 2]])[1:-1])
    spots = rows[0][1 :: max(2, len(rows[0]) // dice.randint(3, 5))]
    routes = [nx.shortest_path(maze.graph, spot, goal) for spot in spots]
    route = max((each for each in routes if set(spots).isdisjoint(each[1:])), key=len)
    doors = [maze.open_near(maze.centres[spot] + outward * grid.pitch / 2) for spot in sorted(spots)]
    for spot in set(spots) - {route[0]}:
        cut_off(maze, spot, route)
    width = max(2, grid.pitch * dice.scale(0.05, 0.2))
    square_walls(page, maze, width, ink)
    dart = arrow(dice, ink) if dice.chance(0.5) else None
    for number, door in enumerate(doors, 1):
        if dart is None:
            beside(page, text(Dice(margin), str(number), ink), door, margin, 8)
        else:
            point_through(page, dart, door, margin, -1)
    page.start, page.finish = maze.centres[route[0]] + outward * (grid.pitch / 2 - 2), maze.centres[goal]
    fit(page, emoji(dice, "⭐🏆🧀💎🚩"), page.finish, 0.9 * (grid.pitch - width))
    return page

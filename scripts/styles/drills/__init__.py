"""Kinds that the generator draws too seldom for the network to keep them. They are no fair test."""

import networkx as nx
import numpy as np
from training.dice import Dice

from styles.mazes import Maze, squares
from styles.painting import Painting, arrow, clip_art


def _open_grid(dice: Dice, wall_width: float) -> tuple[Painting, Maze]:
    """Return a blank page with the labels of a square maze that has two openings. Widths are in pitches."""
    columns, rows = (dice.randint(5, 16) for _ in range(2))
    pitch = 560 // max(columns, rows)
    size = pitch * np.array([columns, rows]) + 140
    page = Painting(size, dice.choice([np.full(3, 255), dice.pale()]), pitch)
    maze, outward = Maze(dice, squares((70, 70), columns, rows, pitch)), dice.direction() * size / 2
    (page.start, _), (page.finish, _) = (maze.open_near(size / 2 + side * outward) for side in (1, -1))
    page.wall, page.is_directed = page.lines(maze.walls, wall_width * pitch), False
    page.floor = page.polygons(maze.area) & ~page.wall
    return page, maze


def dotted_walls(dice: Dice) -> Painting:
    """Walls that are only rows of dots."""
    width = dice.scale(0.06, 0.18)
    page, maze = _open_grid(dice, width)
    dots = np.linspace(maze.walls[:, 0], maze.walls[:, 1], dice.randint(4, 6))
    page.paint(
        page.discs(dots, width * page.pitch / 2), dice.choice([dice.dark(), dice.dark(), dice.vivid()])
    )
    return page


def pen_among_hairlines(dice: Dice) -> Painting:
    """Thin walls, and a line along the corridors that is as dark and as wide as they are."""
    page, maze = _open_grid(dice, dice.scale(0.03, 0.1))
    page.paint(page.wall, dice.dark())
    walk = [page.start, *maze.centres[_walk(dice, maze, maze.cell_at(page.start))]]
    line = np.linspace(walk[:-1], walk[1:], 5, axis=1).reshape(-1, 2)
    line = dice.ripple(page.pitch * dice.scale(1, 4), dice.uniform(0.03, 0.2))(line)
    page.paint(page.lines([line], page.pitch * dice.scale(0.03, 0.12)), dice.colour((0, 0.7), (0.1, 0.5)))
    return page


def outer_corridor(dice: Dice) -> Painting:
    """A corridor that runs nearly all round, so that the outer wall looks like a frame."""
    columns, rows = (dice.randint(6, 15) for _ in range(2))
    pitch = 560 // max(columns, rows)
    size = pitch * np.array([columns, rows]) + 140
    page = Painting(size, dice.choice([np.full(3, 255), np.full(3, 255), dice.pale()]), pitch)
    maze, outward = Maze(dice, squares((70, 70), columns, rows, pitch)), dice.direction() * size / 2
    is_outer = (np.minimum(maze.centres, size - maze.centres) < 70 + pitch).any(axis=1)
    spokes = [side for side, cells in maze.sides.items() if len(cells) == 2 and is_outer[cells].all()]
    for side in dice.sample(spokes, max(0, len(spokes) - dice.randint(1, 5))):
        del maze.sides[side]
    ink, ends, kind = (
        dice.choice([dice.dark(), dice.dark(), dice.colour((0.5, 1), (0.3, 0.7))]),
        [],
        dice.random(),
    )
    for side in (1, -1):
        if kind < 0.3 or (kind < 0.5 and side == 1):
            ends.append(maze.open_near(size / 2 + side * outward)[0])
            continue
        ends.append(maze.centres[maze.cell_at(size / 2 + side * outward * dice.uniform(0.3, 1.2))])
        sprite = (
            arrow(dice, ink) if side == 1 and dice.chance(0.4) else clip_art(dice, outline=dice.chance(0.5))
        )
        page.put(
            sprite,
            ends[-1],
            pitch * dice.uniform(0.55, 1.1) * min(1, sprite.shape[0] / sprite.shape[1]),
            mark=True,
        )
    (page.start, page.finish), page.is_directed = ends, False
    page.wall = page.lines(maze.walls, dice.scale(0.04, 0.25) * pitch)
    page.floor = page.polygons(maze.area) & ~page.wall
    page.paint(page.wall, ink)
    return page


def _walk(dice: Dice, maze: Maze, first: int) -> list[int]:
    """Return the cells on the way to a far one."""
    return max(
        (nx.shortest_path(maze.graph, first, cell) for cell in dice.sample(list(maze.graph), 4)), key=len
    )


STYLES = [dotted_walls, pen_among_hairlines, outer_corridor]

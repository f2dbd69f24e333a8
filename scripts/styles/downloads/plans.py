"""The geometry that the painters share: cells, outlines, openings, and the labels that follow from them."""

import math
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import grown

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, grow

Warp = Callable[[Points], Points]
TURN = np.linspace(0, math.tau, 120, endpoint=False)


class End(NamedTuple):
    """Where a route ends. `outward` is a unit vector at an opening, and zero within the maze."""

    at: Points
    outward: Points


def heading(angle: ArrayLike) -> Points:
    """Return the unit vector at each angle."""
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def box(low: ArrayLike, high: ArrayLike) -> Points:
    """Return the corners of a rectangle."""
    return np.where([(0, 0), (1, 0), (1, 1), (0, 1)], high, low).astype(float)


def outline(dice: Dice, name: str) -> Points:
    """Return a named shape that fills the square from -1 to 1."""
    sin, cos = np.sin(TURN), np.cos(TURN)
    halves = {
        "cross": [(2, 0), (2, 3), (5, 3), (5, 7), (2, 7), (2, 13)],
        "church": [(0.5, 0), (2, 3), (2, 5), (5, 8), (5, 14)],
        "ark": [(2, 0), (4, 2), (4, 4), (7, 4), (6, 8), (4, 10)],
        "tree": [(0.4, 0), (3.6, 4), (2.6, 4), (5, 8), (3.8, 8), (6, 12), (1.4, 12), (1.4, 14)],
    }
    if name in halves:
        points = np.array([*halves[name], *((-x, y) for x, y in halves[name][::-1])], float)
    elif name == "heart":
        points = np.c_[sin**3, -13 * cos + 5 * np.cos(2 * TURN) + 2 * np.cos(3 * TURN) + np.cos(4 * TURN)]
    elif name == "star":
        points = heading(TURN[::12] - math.pi / 2) * np.tile([1, dice.uniform(0.55, 0.65)], 5)[:, None]
    else:
        radii = {
            "egg": 1 + 0.06 * np.sin(3 * TURN),
            "pumpkin": 1 - 0.17 * sin**40,
            "brain": 1 + 0.09 * np.abs(np.sin(6.5 * TURN)) - 0.35 * np.exp(-4 * (TURN - 2) ** 2),
            "blob": 1 + sum(0.09 * np.sin(lobes * TURN + dice.uniform(0, 7)) for lobes in (2, 3, 5)),
        }
        points = heading(TURN) * radii[name][:, None]
    return 2 * (points - points.min(axis=0)) / np.ptp(points, axis=0) - 1


def tiles(kind: str, low: ArrayLike, high: ArrayLike, pitch: float) -> Points:
    """Return the squares, diamonds, hexagons or triangles that fit in a rectangle, centred in it."""
    size = np.subtract(high, low)
    if kind == "squares":
        cells = np.array(squares((0, 0), *(size / pitch + 1e-6).astype(int), pitch))
    else:
        root = math.sqrt(3)
        shapes, step = {
            "diamonds": ([heading(TURN[::30]) / math.sqrt(2)], (math.sqrt(2), math.sqrt(0.5))),
            "hexagons": ([heading(TURN[10::20]) / root], (1, root / 2)),
            "triangles": (
                np.array([[(0, 0), (2, 0), (1, 1)], [(2, 0), (3, 1), (1, 1)]]) * (0.75, 0.75 * root),
                (1.5, 0.75 * root),
            ),
        }[kind]
        columns, rows = (size / pitch / step + 1).astype(int)
        places = np.array([(x + y % 2 / 2, y) for y in range(rows) for x in range(-1, columns)]) * step
        cells = pitch * np.concatenate([places[:, None] + shape for shape in shapes])
        cells = cells[((cells > -0.01) & (cells < size)).all(axis=(1, 2))]
    return cells + np.add(low, high) / 2 - (cells.min(axis=(0, 1)) + cells.max(axis=(0, 1))) / 2


def grid(dice: Dice, low: ArrayLike, high: ArrayLike, pitch: float, kind: str = "squares") -> Maze:
    """Return a maze that fills a rectangle."""
    return Maze(dice, tiles(kind, low, high, pitch))


def shaped(dice: Dice, shape: Points, pitch: float, kind: str = "squares") -> Maze:
    """Return a maze in the cells whose centres lie in a polygon."""
    cells, edge = tiles(kind, shape.min(axis=0), shape.max(axis=0), pitch), shape.astype(np.float32)
    return Maze(dice, [cell for cell in cells if cv2.pointPolygonTest(edge, cell.mean(axis=0), False) > 0])


def add_loops(dice: Dice, maze: Maze, count: int) -> None:
    """Take out a few inner walls."""
    inner = [side for side, cells in maze.sides.items() if len(cells) == 2]
    for side in dice.sample(inner, min(count, len(inner))):
        maze.graph.add_edge(*maze.sides.pop(side), side=side)


def open_across(dice: Dice, maze: Maze, axis: int | None = None) -> list[End]:
    """Open the two outermost edges along an axis, near opposite corners or anywhere, in either order."""
    axis = dice.randrange(2) if axis is None else axis
    rim = [(side, cells[0]) for side, cells in maze.sides.items() if len(cells) == 1]
    middles = np.array([np.mean(side, axis=0) for side, _ in rim])
    place, slack = dice.choice([0, 1, 0.5, dice.random(), dice.random()]), math.dist(*rim[0][0]) / 5
    ends = []
    for sign, share in ((-1, place), (1, 1 - place)):
        depth = sign * middles[:, axis]
        edge = middles[depth > depth.max() - slack]
        ends.append(End(*maze.open_near(edge[np.argsort(edge[:, 1 - axis])[round(share * (len(edge) - 1))]])))
    return ends[:: dice.choice([1, 1, -1])]


def moved(ends: Iterable[End], warp: Warp) -> list[End]:
    """Return openings as they lie after a warp."""
    pairs = [(warp(at), warp(at + outward) - warp(at)) for at, outward in ends]
    return [End(at, outward / np.hypot(*outward)) for at, outward in pairs]


def divided(lines: Points, parts: int = 5) -> Points:
    """Return polylines with more points on each segment, so that they bend under a warp."""
    steps = np.linspace(lines[:, :-1], lines[:, 1:], parts, endpoint=False, axis=2)
    return np.concatenate([steps.reshape(len(lines), -1, 2), lines[:, -1:]], axis=1)


def lay(page: Painting, maze: Maze, width: float, *, square: bool = False, warp: Warp | None = None) -> Mask:
    """Label a maze's walls and floor. Return the mask of both."""
    walls, cells = maze.walls, np.array(maze.area)
    if warp:
        walls, cells = warp(divided(walls)), warp(divided(np.concatenate([cells, cells[:, :1]], axis=1)))
    page.wall = grown(page.lines(walls, 1), width) if square else page.lines(walls, width)
    page.floor = page.polygons(cells) & ~page.wall
    return page.floor | page.wall


def lay_rings(dice: Dice, page: Painting, radius: float, width: float, sides: int = 0) -> list[End]:
    """Label rings round the page's middle: circles, or polygons. Return two gaps, or one and the hub."""
    pitch, centre, facets = page.pitch, page.size / 2, sides or 120
    apothem = radius * math.cos(math.pi / facets)
    radii = np.arange(apothem, pitch * dice.uniform(1.1, 1.7), -pitch)[::-1]
    count, cells = {3: 6, 4: 8}.get(sides, sides or 6), []
    for number, inner in enumerate(radii[:-1]):
        split = 2 if math.tau * inner / count > 1.3 * pitch and number < len(radii) - 2 else 1
        for angle in np.arange(count) * math.tau / count:
            arc = heading(angle + np.linspace(0, math.tau / count, split + 1))
            cells.append([*(arc * (inner + pitch)), arc[-1] * inner, arc[0] * inner])
        count *= split
    maze = Maze(dice, cells)
    spin = math.pi / 4 if sides == 4 else -math.pi / 2 + dice.choice([0, math.pi / facets])

    def bent(radii: Points, angles: Points) -> Points:
        stretch = 1 / np.cos(angles % (math.tau / facets) - math.pi / facets)
        return centre + heading(angles + spin) * (radii * stretch)[..., None]

    def opening(towards: float, reach: float) -> End:
        middle = maze.open_near(heading(towards) * reach)[0]
        angle = np.arctan2(middle[1], middle[0])
        facet = (angle // (math.tau / facets) + 0.5) * math.tau / facets
        return End(bent(np.array(reach), angle), heading(facet + spin))

    angle = dice.randrange(4) * math.pi / 2 - spin + dice.choice([0.02, dice.uniform(-0.7, 0.7)])
    ends = [opening(angle, apothem), End(centre, np.zeros(2))]
    opening(dice.uniform(0, math.tau), radii[0])
    if dice.chance(0.3):
        ends[1] = opening(angle + math.pi, apothem)
    walls = maze.walls
    polar = np.stack([np.hypot(*walls.T).T, np.unwrap(np.arctan2(walls[..., 1], walls[..., 0]))], axis=-1)
    page.wall = page.lines(bent(*np.moveaxis(divided(polar, 16), -1, 0)), width)
    page.floor = page.polygons([bent(np.array(apothem), TURN)]) & ~page.wall
    return ends


def curves(maze: Maze, ends: Iterable[End], lead: float) -> tuple[Points, list[End]]:
    """Return the corridors' middles with every turn rounded, and their tips `lead` px past the openings."""
    doors = {
        cell: [np.mean(door["side"], axis=0) for door in maze.graph[cell].values()] for cell in maze.graph
    }
    bends, tips = [], []
    for at, outward in ends:
        doors[maze.cell_at(at - outward)].append(at)
        bends.append((at, at, at + lead * outward))
        tips.append(End(at + lead * outward, outward))
    for cell, points in doors.items():
        centre = maze.centres[cell]
        bends += [(a, centre, b) for a, b in combinations(points if points[1:] else [*points, centre], 2)]
    t = np.linspace(0, 1, 9)[:, None]
    return np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ np.array(bends), tips


def lay_trails(dice: Dice, page: Painting, maze: Maze, axis: int, share: float, wobble: float) -> list[End]:
    """Label curvy paths, `share` of a pitch wide, as the floor. Return their two tips."""
    lines, tips = curves(maze, open_across(dice, maze, axis), 0.2 * page.pitch)
    warp = dice.ripple(3.5 * page.pitch, wobble)
    page.floor = page.lines(warp(lines), share * page.pitch)
    return moved(tips, warp)


def edging(page: Painting, ends: Iterable[End], width: float) -> Mask:
    """Return a mask of a line round the floor, open at the paths' tips, where the floor is cut square."""
    line = grow(page.floor, width) & ~page.floor
    for at, outward in ends:
        frame = np.array([outward, (-outward[1], outward[0])]) * page.pitch
        beyond = ~page.polygons([at + box((0, -0.5), (0.6, 0.5)) @ frame])
        line, page.floor = line & beyond, page.floor & beyond
    return line


def set_ends(page: Painting, ends: list[End]) -> Painting:
    """Put the start and the finish on the floor nearest to the ends, and return the finished page."""
    reach, points = round(page.pitch), []
    for at, _ in ends:
        low = np.maximum(at - reach, 0).astype(int)
        near = page.floor[low[1] : low[1] + 2 * reach, low[0] : low[0] + 2 * reach]
        spots = np.argwhere(cv2.erode(near, None))[:, ::-1] + low
        points.append(spots[np.hypot(*(spots - at).T).argmin()].astype(float))
    page.start, page.finish = points
    return page

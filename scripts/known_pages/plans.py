"""Mazes as wall segments, in units of about one corridor."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Plan:
    walls: np.ndarray  # segment x end x (x, y)
    cells: list  # a polygon each
    ends: np.ndarray  # start and end
    outward: np.ndarray  # at each end; zero for an end inside the maze
    route: np.ndarray  # the middles of the cells between them

    def moved(self, move):
        outward = move(self.ends + self.outward) - move(self.ends)
        cells = [move(cell) for cell in self.cells]
        return Plan(move(self.walls), cells, move(self.ends), outward, move(self.route))

    def reversed(self):
        return replace(self, ends=self.ends[::-1], outward=self.outward[::-1], route=self.route[::-1])

    def passages(self):
        """Segments between the middles of neighbouring cells that no wall parts."""
        middles = np.array([cell.mean(axis=0) for cell in self.cells])
        apart = np.linalg.norm(middles[:, None] - middles, axis=2)
        pitch = np.median(np.sort(apart)[:, 1])
        pairs = middles[np.argwhere(np.triu(apart < 1.45 * pitch, 1))]
        to_wall = np.linalg.norm(pairs.mean(axis=1)[:, None] - self.walls.mean(axis=1), axis=2).min(axis=1)
        return pairs[to_wall > 0.2 * pitch]

    def opened_at(self, point):
        """Without the walls whose middles are within half a corridor of the point."""
        return replace(self, walls=self.walls[np.hypot(*(self.walls.mean(axis=1) - point).T) > 0.45])

    def sealed(self):
        """A square maze with one more wall, across the middle of its route."""
        here, there = self.route[len(self.route) // 2 :][:2]
        middle, half = (here + there) / 2, (there - here)[::-1] / 2
        return replace(self, walls=np.concatenate([self.walls, [[middle - half, middle + half]]]))


def squares(rows, cols, keep=lambda x, y: True):
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    return [unit + np.array((x, y)) for y in range(rows) for x in range(cols) if keep(x, y)]


def hexagons(radius):
    unit = np.array([(math.sin(k * math.pi / 3), math.cos(k * math.pi / 3)) for k in range(6)]) / math.sqrt(3)
    span = range(-radius, radius + 1)
    return [unit + np.array((q + r / 2, r * 0.75**0.5)) for q in span for r in span if abs(q + r) <= radius]


def triangles(side):
    def at(row, place):
        return 1.6 * (place - row / 2), 1.6 * row * 0.75**0.5

    up = [[at(r, p), at(r + 1, p), at(r + 1, p + 1)] for r in range(side) for p in range(r + 1)]
    down = [[at(r, p), at(r + 1, p + 1), at(r, p + 1)] for r in range(side) for p in range(r)]
    return list(np.array(up + down))


def rings(count, points=192):
    """A round room first, then the cells of each ring."""

    def arc(radius, first, last):
        angles = np.arange(first, last + 1) * 2 * np.pi / points
        return radius * np.column_stack([np.cos(angles), np.sin(angles)])

    cells = [arc(1.5, 0, points - 1)]
    for radius in np.arange(count) + 1.5:
        step = points // (6 * 2 ** int(math.log2(radius)))
        cells += [
            np.vstack([arc(radius, first, first + step), arc(radius + 1, first, first + step)[::-1]])
            for first in range(0, points, step)
        ]
    return cells


def carve(cells, seed, *, ends=("top left", "bottom right"), closed=False, loops=0):
    """A maze on these cells. An end is a direction from the middle, or "centre"."""
    dice = random.Random(seed)
    sides = defaultdict(list)
    for index, cell in enumerate(cells):
        corners = [tuple(corner) for corner in (cell.round(4) + 0.0).tolist()]
        for side in zip(corners, corners[1:] + corners[:1], strict=True):
            sides[tuple(sorted(side))].append(index)
    neighbours = defaultdict(set)
    for owners in sides.values():
        neighbours[owners[0]].add(owners[-1])
        neighbours[owners[-1]].add(owners[0])
    middles = np.array([cell.mean(axis=0) for cell in cells])
    first, last = (_end_cell(end, middles, sides) for end in ends)

    parents, trail = {last: last}, [last]
    while trail:
        at = -1 if dice.random() < 0.9 else dice.randrange(len(trail))
        fresh = sorted(cell for cell in neighbours[trail[at]] if cell not in parents)
        if not fresh or (trail[at] == last and len(parents) > 1 and len(cells[last]) > 50):
            trail.pop(at)  # a round room keeps to one door
            continue
        parents[cell := dice.choice(fresh)] = trail[at]
        trail.append(cell)
    joined = {frozenset(pair) for pair in parents.items() if len(set(pair)) == 2}
    inner = sorted({tuple(owners) for owners in sides.values() if len(owners) == 2})
    joined |= {frozenset(pair) for pair in dice.sample(inner, loops)}
    walls = {side: owners for side, owners in sides.items() if frozenset(owners) not in joined}

    places, outward = middles[[first, last]], np.zeros((2, 2))
    for which, cell in enumerate((first, last)):
        if not closed and ends[which] != "centre":
            gap = _outer_gap(walls, cell, _DIRECTIONS[ends[which]])
            places[which] = np.mean(gap, axis=(0, 1))
            outward[which] = (away := places[which] - middles[cell]) / np.hypot(*away)
            walls = {side: owners for side, owners in walls.items() if side not in gap}
    route = [first]
    while route[-1] != last:
        route.append(parents[route[-1]])
    return Plan(np.array(list(walls)), cells, places, outward, middles[route])


_DIRECTIONS = {
    "top left": (-0.9, -1),
    "bottom right": (0.9, 1),
    "top right": (0.9, -1),
    "bottom left": (-0.9, 1),
    "top": (0.001, -1),
    "bottom": (-0.001, 1),
    "left": (-1, -0.001),
    "right": (1, 0.001),
}


def _end_cell(end, middles, sides):
    offsets = middles - (middles.min(axis=0) + middles.max(axis=0)) / 2
    if end == "centre":
        return int(np.hypot(*offsets.T).argmin())
    outer = sorted({owners[0] for owners in sides.values() if len(owners) == 1})
    return outer[int((offsets[outer] @ _DIRECTIONS[end]).argmax())]


def _outer_gap(walls, cell, direction):
    """About one corridor's width of the cell's outer wall, where it faces that way."""
    outer = [side for side, owners in walls.items() if owners == [cell]]
    outer.sort(key=lambda side: -(np.mean(side, axis=0) @ direction))
    return outer[: max(1, round(0.8 / math.dist(*outer[0])))]


def wobbly(plan, seed, amount=0.12):
    """As a hand would draw it."""
    phases = np.random.default_rng(seed).uniform(0, 7, (2, 2))
    along = np.linspace(0, 1, 5)[:, None]
    points = plan.walls[:, :1] * (1 - along) + plan.walls[:, 1:] * along
    pieces = np.stack([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 2, 2)
    return replace(plan, walls=pieces).moved(
        lambda p: p + amount * np.sin(1.7 * p[..., ::-1] + phases[0]) + amount * np.sin(0.6 * p + phases[1])
    )


def tiles_of(plan):
    """The tiles of a rectangular maze on `squares`, as the product should export them."""
    cols, rows = plan.walls.max(axis=(0, 1)).astype(int)
    tiles = np.full((2 * rows + 1, 2 * cols + 1), " ")
    for (x0, y0), (x1, y1) in (2 * plan.walls).round().astype(int):
        tiles[min(y0, y1) : max(y0, y1) + 1, min(x0, x1) : max(x0, x1) + 1] = "#"
    return tuple("".join(row) for row in tiles)

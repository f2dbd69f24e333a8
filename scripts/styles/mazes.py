"""Mazes for painters, carved in any cells that share their sides."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike, NDArray
from training.dice import Dice

Points = NDArray[np.float64]


class Maze:
    """A perfect maze in the largest connected set of the cells. `graph` joins the cells' numbers."""

    def __init__(self, dice: Dice, cells: Iterable[ArrayLike]) -> None:
        """Each cell is a polygon. Two are neighbours where both have the same two corners in a row."""
        self.cells = [np.asarray(cell, float) for cell in cells]
        self.centres = np.array([cell.mean(axis=0) for cell in self.cells])
        self.sides = defaultdict(list)  # the cells on each side that is still a wall
        for number, cell in enumerate(self.cells):
            corners = list(map(tuple, (cell + 1e-4).round(1).tolist()))
            for side in pairwise([*corners, corners[0]]):
                if side[0] != side[1]:
                    self.sides[tuple(sorted(side))].append(number)
        between = nx.Graph()
        between.add_edges_from((*pair, {"side": side}) for side, pair in self.sides.items() if len(pair) == 2)
        first = dice.choice(sorted(max(nx.connected_components(between), key=len)))
        self.graph, growing, winding = nx.empty_graph([first]), [first], dice.uniform(0.6, 1)
        while growing:
            cell = growing[-1] if dice.chance(winding) else dice.choice(growing)
            if fresh := [other for other in between[cell] if other not in self.graph]:
                growing.append(other := dice.choice(fresh))
                self.graph.add_edge(cell, other, **between[cell][other])
                del self.sides[between[cell][other]["side"]]
            else:
                growing.remove(cell)
        self.sides = {side: cells for side, cells in self.sides.items() if cells[0] in self.graph}

    @property
    def walls(self) -> Points:
        """The segments of wall, outer ones included: wall x 2 x (x, y)."""
        return np.array(list(self.sides))

    @property
    def passages(self) -> Points:
        """The lines from a cell's centre through an open side to the next centre: passage x 3 x (x, y)."""
        edges = self.graph.edges(data="side")
        return np.array([(self.centres[a], np.mean(side, axis=0), self.centres[b]) for a, b, side in edges])

    @property
    def area(self) -> list[Points]:
        """The polygons of the cells that belong to the maze."""
        return [self.cells[cell] for cell in self.graph]

    def cell_at(self, point: ArrayLike) -> int:
        """Return the number of the maze's cell that is nearest to a point."""
        return min(self.graph, key=lambda cell: np.hypot(*(self.centres[cell] - point)))

    def open_near(self, point: ArrayLike) -> tuple[Points, Points]:
        """Remove the outer wall nearest to a point. Return the gap's middle and the outward unit vector."""
        rim = [side for side, cells in self.sides.items() if len(cells) == 1]
        side = rim[np.hypot(*(np.mean(rim, axis=1) - point).T).argmin()]
        middle = np.mean(side, axis=0)
        outward = middle - self.centres[self.sides.pop(side)[0]]
        return middle, outward / np.hypot(*outward)


def squares(corner: ArrayLike, columns: int, rows: int, pitch: float) -> list[Points]:
    """Return the cells of a square grid whose top left is at `corner`, row by row."""
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return [corner + pitch * (unit + np.array([x, y], float)) for y in range(rows) for x in range(columns)]

"""A maze of any shape as square cells, by digging its corridors into a lattice.

A corridor only ever digs on from its own last cells into solid ones, so no two can join by accident. A
lattice that is too coarse shows itself by a corridor that finds no room, and the next is a little finer.
"""

import math
from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

import networkx as nx
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.junctions import junction_graph, pitch_of
from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.solution import Answer, Grid
from mazevision.maze.tiles import grid_of, solve_tiles

Cell = complex  # x and y; whole numbers, except for a place on a centre line
# A corridor: its far node, its places still to dig, its last cell, and how far it has run in dug cells.
Digging = tuple[int, deque[Cell], Cell, float]

COARSEST, FINEST, REFINEMENT = 0.9, 0.1, 0.92  # a cell's side in pitches, and its change at each try
FEWEST_CELLS = 20  # along the maze's longer side; with fewer, its shape is lost
# In cells.
FURTHEST = 1.2  # that a corridor may be moved
LONGEST_SHARED = 1.5  # that it may run in another's cells, as it leaves a junction; or half a pitch
MOST_STEPS = 4  # to get from one place on a centre line to the next
SIDES = 1, 1j, -1, -1j


def as_grid(answer: Answer) -> Grid | None:
    """Return the coarsest grid that has every passage and wall of the maze; None with bridges or jumps."""
    if len(answer.tunnels) or answer.rules.jumps:
        return None
    corridors, pitch = junction_graph(answer), pitch_of(answer)
    ends = answer.start_node, answer.end_node
    if answer.solution.unique and nx.has_path(corridors, *ends):
        _cut_ways_round(corridors, *ends)
    side = min(COARSEST * pitch, float(np.ptp(answer.graph.points, axis=0).max()) / FEWEST_CELLS)
    for _ in range(round(math.log(FINEST / COARSEST, REFINEMENT))):
        lattice = DugLattice(corridors, answer.graph.points / side, side, pitch)
        if lattice.dig_maze(*ends):
            return lattice.grid(*ends)
        side *= REFINEMENT
    return None


def _cut_ways_round(corridors: nx.Graph, start: int, end: int) -> None:
    """Remove corridors until one route is left from start to end, where any other only goes round a mark."""
    route = nx.shortest_path(corridors, start, end, "length")
    others, pieces = nx.restricted_view(corridors, [], list(pairwise(route))), nx.utils.UnionFind()
    on_route = set(route)  # the pieces that touch it
    for tail, head, _ in sorted(others.edges(data="length"), key=lambda edge: edge[2]):
        one, other = pieces[tail], pieces[head]
        if one != other and {one, other} <= on_route:
            corridors.remove_edge(tail, head)
            continue
        pieces.union(tail, head)
        if {one, other} & on_route:
            on_route.add(pieces[tail])


class DugLattice:
    """Cells of one size, and the passages that have been dug between them."""

    def __init__(self, corridors: nx.Graph, points: Points, side: float, pitch: float) -> None:
        self.corridors, self.points, self.side, self.pitch = corridors, points, side, pitch
        self.passages: dict[Cell, set[Cell]] = {}  # for each cell that is floor
        self.cell_of: dict[int, Cell] = {}  # each junction and dead end
        self.dead_ends: set[Cell] = set()

    def dig_maze(self, start: int, end: int) -> bool:
        """Dig every corridor, and return whether there was room for all that the two ends reach."""
        if not all(self._dig_piece(start)) or not all(self._dig_piece(end)):
            return False
        for piece in nx.connected_components(self.corridors):
            if self.corridors.subgraph(piece).size("length") >= self.pitch:
                list(self._dig_piece(min(piece)))
        self._fill_stubs()
        return self.cell_of[start] != self.cell_of[end]

    def grid(self, start: int, end: int) -> Grid:
        """Return the cells as tiles, less the rows and columns that hold none."""
        xs, ys = (sorted({getattr(cell, part) for cell in self.passages}) for part in ("real", "imag"))
        cols, rows = ({value: 2 * index + 1 for index, value in enumerate(axis)} for axis in (xs, ys))
        tile_of = {cell: (rows[cell.imag], cols[cell.real]) for cell in self.passages}
        walls = np.ones((2 * len(ys) + 1, 2 * len(xs) + 1), np.bool_)
        for cell, (row, col) in tile_of.items():
            for way in (0, *(other - cell for other in self.passages[cell])):
                walls[row + int(way.imag), col + int(way.real)] = False
        first, last = (tile_of[self.cell_of[node]] for node in (start, end))
        return grid_of(solve_tiles(walls, [first], [last]).solution)

    def _dig_piece(self, first: int) -> Iterator[bool]:
        """Dig all that a node reaches, and yield False for each corridor that finds no room."""
        if first in self.cell_of:
            return
        seed = complex(*self.points[first].round())
        if seed in self.passages:
            yield False
            return
        self.passages[seed], self.cell_of[first] = set(), seed
        begun: set[frozenset[int]] = set()
        # All corridors advance by turns, so that none takes the room that another needs to leave a junction.
        digging = deque(self._begin_corridors(first, begun))
        while digging:
            node, places, cell, shared = digging.popleft()
            last, place = places.popleft(), places[0]
            has_arrived, count = len(places) == 1, len(self.passages)
            if has_arrived and node in self.cell_of:
                yield self._close_loop(cell, self.cell_of[node])
                continue
            is_dead_end = has_arrived and self.corridors.degree(node) == 1
            reached = self._dig_towards(cell, last, place, must_dig=is_dead_end)
            shared = shared + abs(place - last) if len(self.passages) == count else 0
            if reached is None or shared > max(LONGEST_SHARED, self.pitch / 2 / self.side):
                yield False
            elif has_arrived:
                self.cell_of[node] = reached
                if is_dead_end:
                    self.dead_ends.add(reached)
                digging += self._begin_corridors(node, begun)
            else:
                digging.append((node, places, reached, shared))

    def _begin_corridors(self, node: int, begun: set[frozenset[int]]) -> Iterator[Digging]:
        """Yield the corridors from a junction that are not yet begun, and note them as begun."""
        for _, other, line in self.corridors.edges(node, data="points"):
            if (pair := frozenset((node, other))) not in begun:
                begun.add(pair)
                own = line[:: 1 if node < other else -1] / self.side
                length = distances_along(own)[-1]
                places = points_along(own, np.linspace(0, length, max(round(length), 1) + 1)) @ (1, 1j)
                yield other, deque(places.tolist()), self.cell_of[node], 0

    def _dig_towards(self, cell: Cell, last: Cell, place: Cell, *, must_dig: bool) -> Cell | None:
        """Dig on from a cell, and return the cell reached nearest to `place`; None if that is too far."""
        best, least = None, math.inf
        for cost, way in self._ways_from(cell, (last + place) / 2):
            if cost >= least:
                break
            miss = abs(way[-1] - place)
            if miss <= FURTHEST and cost + miss**2 < least and not (must_dig and way[-1] in self.passages):
                best, least = way, cost + miss**2
        if best:
            self._dig(best)
        return best[-1] if best else None

    def _close_loop(self, cell: Cell, junction: Cell) -> bool:
        """Dig from a corridor's last cell to a junction already dug, and return whether that worked."""
        home = {junction, *self.passages[junction]} - self.dead_ends
        for _, way in self._ways_from(cell, junction):
            for goal in (way[-1] + side for side in SIDES):
                if goal in home and goal not in way and goal not in self.passages.get(way[-1], ()):
                    self._dig((*way, goal))
                    return True
        return False

    def _ways_from(self, cell: Cell, middle: Cell) -> Iterator[tuple[float, tuple[Cell, ...]]]:
        """Yield short ways, first along passages and then through solid cells; those near `middle` first."""
        heap: list[tuple[float, int, tuple[Cell, ...]]] = [(0, 0, (cell,))]
        seen, pushed = set(), 0
        while heap:
            cost, _, way = heappop(heap)
            if (here := way[-1]) in seen:
                continue
            seen.add(here)
            yield cost, way
            for ahead in (here + side for side in SIDES if len(way) <= MOST_STEPS):
                is_passage = ahead in self.passages.get(here, ()) and ahead not in self.dead_ends
                if is_passage or ahead not in self.passages:
                    pushed += 1
                    heappush(heap, (cost + 0.1 * (0.5 + abs(ahead - middle) ** 2), pushed, (*way, ahead)))

    def _dig(self, way: tuple[Cell, ...]) -> None:
        for one, other in pairwise(way):
            self.passages[one].add(other)
            self.passages.setdefault(other, set()).add(one)

    def _fill_stubs(self) -> None:
        """Fill in what a corridor dug and then turned back from, which would be a false dead end."""
        kept = {cell for node, cell in self.cell_of.items() if self.corridors.degree(node) <= 2}
        for cell in list(self.passages):
            while cell not in kept and len(self.passages.get(cell, ())) == 1:
                (onward,) = self.passages.pop(cell)
                self.passages[onward].remove(cell)
                cell = onward

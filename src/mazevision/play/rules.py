"""The rules of walking a maze. Nothing here draws or reads keys."""

import math
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazevision.maze.graph import Graph, Nodes, Points, search
from mazevision.maze.solution import Answer, Point
from mazevision.play.stops import make_play_map

LEAST_MATCH = 0.6  # a cosine: a diagonal corridor answers to two keys, and a merely skewed one to one
HINT_STEPS = 6


class Direction(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)


def keys_to(points: Points, stops: Nodes, neighbours: Nodes) -> NDArray[np.bool_]:
    """Return whether each key leads from each stop to each of its neighbours, as (stops, neighbours, keys).

    Every neighbour has a key; past four, they share keys and take turns. The browser is sent this too.
    """
    offsets = points[neighbours] - points[stops, None]
    lengths = np.maximum(np.linalg.norm(offsets, axis=2, keepdims=True), np.finfo(np.float32).eps)
    match = offsets / lengths @ np.transpose([key.value for key in Direction])
    keys, paired = np.arange(len(Direction)), min(neighbours.shape[1], len(Direction))
    pairings = np.array(list(permutations(keys, paired)), int)
    chosen = match.argmax(axis=2)
    chosen[:, :paired] = pairings[match[:, np.arange(paired), pairings].sum(axis=2).argmax(axis=1)]
    leads = chosen[..., None] == keys
    is_best = match == match.max(axis=1, keepdims=True, initial=LEAST_MATCH)
    spare = ~leads.any(axis=1, keepdims=True) & is_best & (is_best.cumsum(axis=1) == 1)
    return np.asarray(leads | spare)


def key_table(graph: Graph) -> Nodes:
    """Return a row for every move: the stop, the key's index in `Direction`, and the next stop."""
    steps = np.vstack([graph.edges, graph.edges[:, ::-1]])
    steps = steps[np.argsort(steps[:, 0], kind="stable")]
    degrees, rows = np.bincount(steps[:, 0])[steps[:, 0]], [np.empty((0, 3), np.int32)]
    for degree in np.unique(degrees):
        tails, heads = steps[degrees == degree].T.reshape(2, -1, degree)
        stop, way, key = np.nonzero(keys_to(graph.points, tails[:, 0], heads))
        rows.append(np.column_stack([tails[stop, way], key, heads[stop, way]]))
    return np.vstack(rows)


class Walk:
    """One player's way through one maze."""

    def __init__(self, answer: Answer) -> None:
        self.play_map = make_play_map(answer)
        self.from_exit = search(self.play_map.graph, self.play_map.end)
        self.restart()

    def restart(self) -> None:
        self.trail = [self.play_map.start]  # without the parts that were walked back
        self.moves = 0
        self.hint: list[int] = []  # the stops that are shown ahead
        self._presses: Counter[tuple[int, Direction]] = Counter()

    @property
    def stop(self) -> int:
        return self.trail[-1]

    @property
    def won(self) -> bool:
        return self.stop == self.play_map.end

    @property
    def can_win(self) -> bool:
        return self.from_exit.reaches(self.play_map.start)

    def move(self, direction: Direction) -> bool:
        """Go one stop that way. Return False if a wall blocks it, or the walk is over."""
        for retreat in self._retreats():
            stop = retreat[-1]
            ways = [way for way in self.ways(stop)[direction] if way not in retreat]
            if ways and not self.won:
                target = ways[self._presses[stop, direction] % len(ways)]
                self._presses[stop, direction] += 1
                self._follow([*retreat, target])
                return True
        return False

    def approach(self, pointer: Point) -> None:
        """Walk on while each step comes nearer to the pointer, so that a wall in between stops the player."""
        graph = self.play_map.graph

        def gap(stop: int) -> float:
            return math.dist(graph.points[stop], pointer)

        def onward(way: list[int]) -> list[int]:
            while way[-1] != self.play_map.end:
                others = [stop for stop in graph.neighbours(way[-1]).tolist() if stop not in way[-2:]]
                if (nearest := min([way[-1], *others], key=gap)) == way[-1]:
                    break
                way.append(nearest)
            return way

        while gap((way := min(map(onward, self._retreats()), key=lambda way: gap(way[-1])))[-1]) < gap(
            self.stop
        ):
            self._follow(way)

    def toggle_hint(self) -> None:
        """Show the next few steps to the exit. Walking uses them up, so a hint never gives the whole way."""
        ahead = self.from_exit.route_to(self.stop)[::-1][: HINT_STEPS + 1].tolist()
        self.hint = [] if self.hint == ahead else ahead

    def ways(self, stop: int) -> dict[Direction, list[int]]:
        """Return the stops to which each key leads."""
        others = self.play_map.graph.neighbours(stop)
        (leads,) = keys_to(self.play_map.graph.points, np.array([stop]), others[None])
        return {key: others[leads[:, index]].tolist() for index, key in enumerate(Direction)}

    def _retreats(self) -> Iterator[list[int]]:
        """Yield the player's stop and, in a nook, the way to each stop on the way out."""
        way = [self.stop]
        yield [*way]
        while way[-1] in self.play_map.way_back:
            way.append(self.play_map.way_back[way[-1]])
            yield [*way]

    def _follow(self, way: list[int]) -> None:
        for target in way[1:]:
            if self.trail[-2:-1] == [target]:
                self.trail.pop()
            else:
                self.trail.append(target)
            if target in self.hint:
                self.hint = self.hint[self.hint.index(target) :]
            self.moves += 1

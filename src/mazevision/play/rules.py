"""The rules of walking a maze. Nothing here draws or reads keys."""

import math
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazevision.maze.graph import Graph, Nodes, Points, Search, breadth_first
from mazevision.maze.solution import Answer, Point
from mazevision.play.stops import PlayMap, make_play_map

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


def moves_on(play_map: PlayMap) -> Nodes:
    """Return the key table under the maze's rules. At a jump, each key that leads nowhere else takes it."""
    graph, rules = play_map.graph, play_map.rules
    if not rules:
        return key_table(graph)
    corridors = graph.without(np.array([rules.is_jump(*edge) for edge in graph.edges.tolist()]))
    moves = [move for move in key_table(corridors).tolist() if (move[0], move[2]) not in rules.barred]
    taken, keys = {(stop, key) for stop, key, _ in moves}, range(len(Direction))
    for tail, head in (step for jump in rules.jumps for step in (jump, jump[::-1])):
        moves += [[tail, key, head] for key in [key for key in keys if (tail, key) not in taken] or keys]
    return np.reshape(moves, (-1, 3))


def search_towards(play_map: PlayMap, goal: int) -> Search:
    """Return the search back from a goal, in which each stop's parent is its next on the way there."""
    if not play_map.rules.barred:
        return breadth_first(play_map.graph, goal)
    from scipy.sparse import csgraph, csr_array  # slow to import

    tails, _, heads = moves_on(play_map).T
    backwards = csr_array((np.ones(len(tails)), (heads, tails)), (len(play_map.graph.points),) * 2)
    return Search(*csgraph.breadth_first_order(backwards, goal))


class Walk:
    """One player's way through one maze."""

    def __init__(self, answer: Answer) -> None:
        self.play_map = make_play_map(answer)
        self.from_exit = search_towards(self.play_map, self.play_map.end)
        self._ruled_moves = moves_on(self.play_map) if self.play_map.rules else None
        self.restart()

    def restart(self) -> None:
        self.trail = [self.play_map.start]  # without the parts that were walked back
        self.moves = 0
        self.hint: list[int] = []  # the stops that are shown ahead
        self._presses: Counter[tuple[int, Direction]] = Counter()
        self.to_pass = list(self.play_map.rules.stops)  # before the exit counts
        self._pass(self.stop)

    @property
    def stop(self) -> int:
        return self.trail[-1]

    @property
    def won(self) -> bool:
        return self.stop == self.play_map.end and not self.to_pass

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
            while way[-1] != self.play_map.end or self.to_pass:
                beside = (stop for stop in graph.neighbours(way[-1]).tolist() if stop not in way[-2:])
                others = [stop for stop in beside if (way[-1], stop) not in self.play_map.rules.barred]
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
        from_goal = search_towards(self.play_map, self.to_pass[0]) if self.to_pass else self.from_exit
        ahead = from_goal.route_to(self.stop)[::-1][: HINT_STEPS + 1].tolist()
        self.hint = [] if self.hint == ahead else ahead

    def ways(self, stop: int) -> dict[Direction, list[int]]:
        """Return the stops to which each key leads."""
        if self._ruled_moves is not None:
            _, keys, heads = self._ruled_moves[self._ruled_moves[:, 0] == stop].T
            return {key: heads[keys == index].tolist() for index, key in enumerate(Direction)}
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
            self._pass(target)

    def _pass(self, stop: int) -> None:
        while stop in self.to_pass[: 1 if self.play_map.rules.is_ordered else None]:
            self.to_pass.remove(stop)

"""The rules of walking a maze, worked out as a table of moves that the window and the browser look up."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import Enum
from itertools import permutations

import numpy as np

from mazevision.maze.graph import Graph, Mask, Nodes, Points, Search, breadth_first
from mazevision.maze.rules import Rules
from mazevision.play.stops import PlayMap

LEAST_MATCH = 0.6  # a cosine: a diagonal corridor answers to two keys, and a merely skewed one to one
HINT_STEPS = 6

# A stop, a key's index in `Direction`, how many steps first lead back out of a nook, and the stop reached.
Move = list[int]


class Direction(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)


def move_table(play_map: PlayMap) -> Nodes:
    """Return every `Move` that the maze allows, as rows in the order of their stops."""
    graph, rules = play_map.graph, play_map.rules
    table = _sorted_by_stop(_ruled_moves(graph, rules) if rules else _corridor_moves(graph))
    nook_moves = list(_nook_moves(table, play_map.ways_out))
    return _sorted_by_stop(np.vstack([table, nook_moves])) if nook_moves else table


def moves_from(table: Nodes, stop: int) -> list[Move]:
    return list(table[bisect_left(table[:, 0], stop) : bisect_right(table[:, 0], stop)].tolist())


def search_towards(play_map: PlayMap, table: Nodes, goal: int) -> Search:
    """Return the search back from a goal, in which each stop's parent is its next on the way there."""
    if not play_map.rules.barred:
        return breadth_first(play_map.graph, goal)
    from scipy.sparse import csgraph, csr_array  # slow to import, and most mazes bar no step

    tails, _, _, heads = table[table[:, 2] == 0].T
    backwards = csr_array((np.ones(len(tails)), (heads, tails)), (len(play_map.graph.points),) * 2)
    return Search(*csgraph.breadth_first_order(backwards, goal))


def _sorted_by_stop(moves: Nodes) -> Nodes:
    return moves.take(np.argsort(moves[:, 0], kind="stable"), axis=0)


def _corridor_moves(graph: Graph) -> Nodes:
    """Return a `Move` for each key that leads along each edge, both ways."""
    (offsets, neighbours), rows = graph.adjacency, [np.empty((0, 4), int)]
    degrees = np.diff(offsets)
    for degree in np.unique(degrees[degrees > 0]):
        tails = np.flatnonzero(degrees == degree)
        heads = neighbours[offsets[tails, None] + np.arange(degree)]
        stop, way, key = np.nonzero(_assign_keys(graph.points[heads] - graph.points[tails, None]))
        rows.append(np.column_stack([tails[stop], key, np.zeros_like(key), heads[stop, way]]))
    return np.vstack(rows)


def _assign_keys(offsets: Points) -> Mask:
    """Return which keys lead along the offsets from stops to their neighbours, as (stops, neighbours, keys).

    Every neighbour has a key; past four, they share keys and take turns.
    """
    lengths = np.maximum(np.linalg.norm(offsets, axis=2, keepdims=True), np.finfo(np.float32).eps)
    match = offsets / lengths @ np.transpose([key.value for key in Direction])
    keys, chosen, degree = np.arange(len(Direction)), match.argmax(axis=2), offsets.shape[1]
    if degree <= len(keys):  # where two want the same key, the best pairing gives each its own
        pairings = np.array(list(permutations(keys, degree)))
        clashing = (np.diff(np.sort(chosen)) == 0).any(axis=1)
        merits = match[clashing][:, np.arange(degree), pairings].sum(axis=2)
        chosen[clashing] = pairings[merits.argmax(axis=1)]
    leads = chosen[..., None] == keys
    is_best = match == match.max(axis=1, keepdims=True, initial=LEAST_MATCH)
    spare = ~leads.any(axis=1, keepdims=True) & is_best & (is_best.cumsum(axis=1) == 1)
    return np.asarray(leads | spare)


def _ruled_moves(graph: Graph, rules: Rules) -> Nodes:
    """Return each `Move` that is not barred. At a jump, each key that leads nowhere else takes the jump."""
    corridors = graph.without(np.array([rules.is_jump(*edge) for edge in graph.edges.tolist()]))
    moves = [move for move in _corridor_moves(corridors).tolist() if (move[0], move[3]) not in rules.barred]
    taken, keys = {(stop, key) for stop, key, _, _ in moves}, range(len(Direction))
    for tail, head in (step for jump in rules.jumps for step in (jump, jump[::-1])):
        moves += [[tail, key, 0, head] for key in [key for key in keys if (tail, key) not in taken] or keys]
    return np.reshape(moves, (-1, 4))


def _nook_moves(table: Nodes, ways_out: dict[int, list[int]]) -> Iterator[Move]:
    """Yield for each key that leads nowhere from a stop in a nook, its first turning on the way out."""
    for stop, way_out in ways_out.items():
        taken = {key for _, key, _, _ in moves_from(table, stop)}
        for back, turning in enumerate(way_out, 1):
            onward = (move for move in moves_from(table, turning) if move[3] not in (stop, *way_out[:back]))
            moves = [[stop, key, back, head] for _, key, _, head in onward if key not in taken]
            taken.update(key for _, key, _, _ in moves)
            yield from moves

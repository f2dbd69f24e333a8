"""Where a maze with no route is blocked."""

import numpy as np

from mazevision.maze.graph import Floats, Mask, Nodes, Point, Points, components, kd_tree
from mazevision.maze.junctions import has_cells, junction_graph, pitch_of
from mazevision.maze.solution import Answer

# In pitches.
ONE_WALL = 1.6  # centre lines that are further apart have more than a wall between them
DEAD_END_BONUS = 0.15  # a wall across a corridor leaves a dead end on each side
POST_PENALTY = 0.1  # with both bonuses, still less than the half pitch to a tile further off
MOST_WALLS = 4  # in a row, that the way is followed through; beyond them only distance counts


def blocking_wall(answer: Answer) -> Point:
    """Return where the likeliest wall lies to part the start from the finish; of several, the first."""
    norm = 1 if answer.is_text else 2
    nodes, is_tip = _corridor_nodes(answer)
    all_pieces = components(answer.graph)
    if all_pieces[answer.start_node] == all_pieces[answer.end_node]:  # only the user says there is no route
        return answer.solution.end
    pieces, points = all_pieces[nodes], answer.graph.points[nodes]
    reached, beyond = (pieces == all_pieces[end] for end in (answer.start_node, answer.end_node))

    def pitches_to(side: Nodes, asked: Points, most: float = np.inf) -> tuple[Floats, Nodes]:
        tree, pitch = kd_tree(points[side], balanced_tree=False), pitch_of(answer)
        distances, nearest = tree.query(asked, p=norm, distance_upper_bound=most * pitch)
        return distances / pitch, nearest

    for _ in range(MOST_WALLS):  # widen the end's side by a wall at a time, until it touches the start's
        others = np.flatnonzero(~beyond)
        touching = others[np.isfinite(pitches_to(np.flatnonzero(beyond), points[others], ONE_WALL)[0])]
        if not len(touching) or reached[touching].any():
            break
        beyond |= np.isin(pieces, pieces[touching])
    near = touching[reached[touching]] if reached[touching].any() else np.flatnonzero(reached)
    distances, nearest = pitches_to(np.flatnonzero(beyond), points[near])
    far = np.flatnonzero(beyond)[nearest]
    cost = np.abs(distances - 1) - DEAD_END_BONUS * is_tip[np.array([near, far])].sum(axis=0)
    if answer.is_text and has_cells(answer.solution.grid):  # between two doorways is a post, and no wall
        cost += POST_PENALTY * (points[near] % 2 == 0).any(axis=1)
    here, there = points[near[cost.argmin()]], points[far[cost.argmin()]]
    x, y = (_next_tile(here, there) if answer.is_text else (here + there) / 2).tolist()
    return round(x, 1), round(y, 1)


def _corridor_nodes(answer: Answer) -> tuple[Nodes, Mask]:
    """Return the nodes, less a medial axis's spurs and specks, and which of them are dead ends."""
    if answer.solution.grid:
        count = len(answer.graph.points)
        return np.arange(count), np.bincount(answer.graph.edges.ravel(), minlength=count) <= 1
    junctions = junction_graph(answer)
    nodes = np.unique(np.concatenate([list(junctions), *(own for *_, own in junctions.edges(data="nodes"))]))
    return nodes, np.isin(nodes, [node for node, degree in junctions.degree if degree <= 1])


def _next_tile(here: Points, there: Points) -> Points:
    """Return the tile beside `here` towards `there`; of two, the one that is less like a corner post."""
    tiles = (here + np.diag(np.sign(there - here)))[here != there]
    return np.asarray(tiles[(tiles % 2).sum(axis=1).argmax()])

"""Winding, forking paths: a forest grown over a web of points, and eased into curves."""

from collections.abc import Callable
from itertools import combinations

import cv2
import networkx as nx
import numpy as np
from scipy.sparse import coo_array, eye_array
from scipy.spatial import Delaunay, KDTree

from styles.mazes import Points
from styles.storybook.stage import Stage, ring

BEADS = 6  # points along each link, its two ends included
Bend = Callable[[Points, Points], Points]


def scattered(stage: Stage) -> Points:
    """Return points strewn over the room, no two nearer than a pitch."""
    free, points = stage.room.copy(), []
    darts = np.random.default_rng(stage.dice.getrandbits(32)).integers(0, free.shape[::-1], (5000, 2))
    for x, y in darts.tolist():
        if free[y, x]:
            points.append((x, y))
            cv2.circle(free, (x, y), int(0.86 * stage.pitch), 0, -1)
    return np.array(points, float)


def lattice(stage: Stage, angle: float = 0) -> Points:
    """Return the points of a square lattice, turned about the middle."""
    points = (np.mgrid[-20:20, -20:20].reshape(2, -1).T + 0.5) @ (1, 1j) * np.exp(1j * angle)
    return stage.middle + stage.pitch * np.column_stack([points.real, points.imag])


def rings(stage: Stage) -> Points:
    """Return points on circles about the middle, each circle with twice as many where they fit."""
    radii = np.arange(stage.berth + 3, stage.half.min() + 1, stage.pitch)
    counts = 3 * 2 ** np.log2(2 * np.pi * radii / stage.pitch / 3).astype(int)
    return stage.middle + np.vstack([radius * ring(n) for radius, n in zip(radii, counts, strict=True)])


def straight(first: Points, last: Points) -> Points:
    """Return beads along a straight link."""
    return first + np.linspace(0, 1, BEADS)[:, None] * (last - first)


def arc(first: Points, last: Points, centre: Points) -> Points:
    """Return beads along a link that curves about a centre."""
    a, b = complex(*(first - centre)), complex(*(last - centre))
    beads = a * (b / a) ** np.linspace(0, 1, BEADS)
    return centre + np.column_stack([beads.real, beads.imag])


def web(stage: Stage, points: Points, *, is_polar: bool) -> nx.Graph:
    """Return the largest connected set of short links that pass near no third point."""
    links = np.array([pair for corners in Delaunay(points).simplices for pair in combinations(corners, 2)])
    middles, steps = points[links].mean(axis=1), points[links[:, 0]] - points[links[:, 1]]
    lengths = np.hypot(*steps.T)
    keep = (KDTree(points).query(middles, [3])[0][:, 0] > 0.56 * lengths) & (lengths < 2.05 * stage.pitch)
    if is_polar:
        turns = (
            (points[links[:, 0]] - stage.middle) @ (1, 1j) / ((points[links[:, 1]] - stage.middle) @ (1, 1j))
        )
        keep = (np.isclose(abs(turns), 1) | np.isclose(turns.imag, 0)) & (lengths < 2.05 * stage.pitch)
    else:
        keep &= stage.holds(middles)
    graph = nx.Graph(links[keep].tolist())
    return graph.subgraph(max(nx.connected_components(graph), key=len)).copy()


def forest(stage: Stage, links: nx.Graph, roots: list[int]) -> nx.Graph:
    """Return a tree from each root, all grown in turn until they fill the links."""
    dice, trees, stacks = stage.dice, nx.empty_graph(roots), [[root] for root in roots]
    winding = dice.uniform(0.75, 1)
    while any(stacks):
        for stack in filter(None, stacks):
            node = stack[-1] if dice.chance(winding) else dice.choice(stack)
            if fresh := [other for other in links[node] if other not in trees]:
                stack.append(dice.choice(fresh))
                trees.add_edge(node, stack[-1])
            else:
                stack.remove(node)
    return trees


def eased(stage: Stage, lines: Points, pinned: Points, rounds: int) -> Points:
    """Return the lines with their corners smoothed, and pushed apart where they crowd."""
    beads, numbers = np.unique(lines.reshape(-1, 2).round(3) @ (1, 1j), return_inverse=True)
    beads, numbers = np.column_stack([beads.real, beads.imag]), numbers.reshape(-1, BEADS)
    joins = coo_array(
        (np.ones(numbers[:, 1:].size), (numbers[:, :-1].ravel(), numbers[:, 1:].ravel())),
        (len(beads), len(beads)),
    )
    joins = (joins + joins.T).tocsr()
    degree, step = joins.sum(axis=1)[:, None], (joins + eye_array(len(beads))).astype(bool)
    for _ in range(3):
        step = step @ step
    is_along = step.toarray()  # within eight beads of each other
    is_free = KDTree(pinned).query(beads)[0] > 1
    for number in range(rounds):
        if number % 6 == 0:
            pairs = KDTree(beads).query_pairs(1.15 * stage.pitch, output_type="ndarray")
            a, b = pairs[~is_along[*pairs.T]].T
        apart = beads[a] - beads[b]
        push = apart * (0.2 * np.maximum(stage.pitch / np.hypot(*apart.T) - 1, 0))[:, None]
        move = np.where(degree > 1, 0.6, 0.05) * (joins @ beads / degree - beads)
        for axis, force in enumerate(push.T):
            move[:, axis] += np.bincount(a, force, len(beads)) - np.bincount(b, force, len(beads))
        is_polish = number >= rounds - 4  # the room's edge leaves kinks, so the last rounds ignore it
        may_move = is_free & (is_polish | stage.holds(beads + move) | ~stage.holds(beads))
        beads[may_move] += move[may_move]
    return beads[numbers]


class Trails:
    """Paths to each of the stage's spots. `tips` and `outward` say where each ends, and which way."""

    def __init__(
        self,
        stage: Stage,
        points: Points | None = None,
        *,
        bend: Bend = straight,
        ease: int = 24,
        is_polar: bool = False,
        has_chambers: bool = False,
    ) -> None:
        dice, points = stage.dice, scattered(stage) if points is None else points
        points = points[stage.holds(points)]
        links, count = web(stage, points, is_polar=is_polar), len(stage.spots)
        goals = np.vstack([stage.spots, *stage.islands]) if has_chambers else stage.spots
        doors = np.array(links)[KDTree(points[list(links)]).query(goals)[1]].tolist()
        if len(set(doors[:count])) < count:
            raise ValueError("two ends share a door")
        forests = [forest(stage, links, doors[: count - 1]) for _ in range(3)]
        trees = max(
            forests, key=lambda each: nx.multi_source_dijkstra(each, doors[: count - 1], doors[count - 1])[0]
        )
        self.joined = next(end for end in range(count) if nx.has_path(trees, doors[end], doors[count - 1]))
        for a, b in dice.sample(list(links.edges), dice.choice([0, 0, 2, 4])):
            if nx.has_path(trees, a, b) and nx.shortest_path_length(trees, a, b) > 4:
                trees.add_edge(a, b)
        stage.answer = points[nx.shortest_path(trees, doors[self.joined], doors[count - 1])]
        away = goals - points[doors]
        away /= np.hypot(*away.T)[:, None]
        tips = goals - away * stage.figure * (0.2 if has_chambers else dice.uniform(0.25, 0.55))
        stubs = [straight(points[door], tip) for door, tip in zip(doors, tips, strict=True)]
        self.lines = np.array([*stubs, *(bend(points[a], points[b]) for a, b in trees.edges)])
        if ease:
            self.lines = eased(stage, self.lines, np.array(stubs)[:, -2:].reshape(-1, 2), ease)
        self.tips, self.outward = tips[:count], away[:count]

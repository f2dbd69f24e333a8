"""Finding the copies among many mazes, without comparing every pair."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np

from mazevision.maze.graph import Floats, Matrix, kd_tree
from mazevision.maze.junctions import has_cells
from mazevision.maze.scene import posts_in_use
from mazevision.maze.solution import Grid
from mazevision.maze.tiles import walls_of
from mazevision.proof.sketch import Sketch, align_sketches

Pose = Literal["same", "turned", "mirrored"]

NEIGHBOURS = 4  # a sketch is laid over only so many others: those whose signatures are nearest
SKEW = 0.95  # the cosine of the angle by which a scan may be turned by accident


class WallPrint(NamedTuple):
    digest: bytes  # the same for a grid in all eight poses
    pose: int  # quarter turns, plus 4 if mirrored


class Duplicate(NamedTuple):
    original: int
    pose: Pose


Fingerprint = WallPrint | Sketch


def wall_print(grid: Grid) -> WallPrint:
    """Return a fingerprint of the inner walls alone: moving the openings does not make a new maze."""
    walls = walls_of(grid)
    if has_cells(grid):
        walls[[0, -1]] = walls[:, [0, -1]] = True
        walls[::2, ::2] = posts_in_use(walls)
    poses = (
        np.rot90(side, turns) for side in (walls[1:-1, 1:-1], walls[1:-1, -2:0:-1]) for turns in range(4)
    )
    digests = (blake2b(f"{pose.shape}".encode() + np.packbits(pose).tobytes()).digest() for pose in poses)
    return min(WallPrint(digest, pose) for pose, digest in enumerate(digests))


def find_copies(prints: Sequence[Fingerprint | None]) -> dict[int, Duplicate]:
    """Return, for the index of each maze that repeats another, the earliest one."""
    copies = {}
    firsts: dict[bytes, tuple[int, int]] = {}
    for index, each in enumerate(prints):
        if isinstance(each, WallPrint):
            first, pose = firsts.setdefault(each.digest, (index, each.pose))
            if first != index:
                kind: Pose = "same" if pose == each.pose else "turned"
                copies[index] = Duplicate(first, kind if pose // 4 == each.pose // 4 else "mirrored")
    sketches = {index: each for index, each in enumerate(prints) if isinstance(each, Sketch)}
    return copies | dict(_copies_by_sketch(sketches))


def _copies_by_sketch(sketches: Mapping[int, Sketch]) -> Iterator[tuple[int, Duplicate]]:
    # A maze's own copies may be all its neighbours, so the search is repeated without the copies found.
    matches, originals = nx.DiGraph(), list(sketches)
    tried: set[tuple[int, int]] = set()
    matches.add_nodes_from(sketches)
    while len(originals) > 1:
        for earlier, later in _neighbours({index: sketches[index].signature for index in originals}) - tried:
            tried.add((earlier, later))
            if (turn := align_sketches(sketches[later], sketches[earlier])) is not None:
                matches.add_edges_from([(earlier, later, {"turn": turn}), (later, earlier, {"turn": turn.T})])
        before, originals = originals, sorted(map(min, nx.weakly_connected_components(matches)))
        if originals == before:
            break
    for original in originals:
        turns = {original: np.eye(2)}
        for known, copy in nx.bfs_edges(matches, original):
            turns[copy] = matches.edges[known, copy]["turn"] @ turns[known]
            yield copy, Duplicate(original, _pose_after(turns[copy]))


def _pose_after(turn: Matrix) -> Pose:
    return "mirrored" if np.linalg.det(turn) < 0 else "same" if turn[0, 0] > SKEW else "turned"


def _neighbours(signatures: Mapping[int, Floats]) -> set[tuple[int, int]]:
    """Return the pairs of mazes, by index, of which one's signature is among the nearest to the other's."""
    indices, points = np.array(list(signatures)), np.array(list(signatures.values()))
    nearest = indices[kd_tree(points).query(points, min(NEIGHBOURS + 1, len(points)))[1]]
    pairs = ((one, other) for one, row in zip(signatures, nearest.tolist(), strict=True) for other in row)
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}

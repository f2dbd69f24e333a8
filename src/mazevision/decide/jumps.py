"""Places that are joined though no corridor joins them: twin tokens, and the floors of one maze."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from mazevision.fixes.extending import with_floor
from mazevision.maze.graph import Points
from mazevision.maze.rules import Step, Token
from mazevision.maze.scene import Candidate, Reading
from mazevision.maze.wall_map import WallMap

AT_TOKEN = 2 / 3  # pitches, within which a place is a token's own


def with_jumps(reading: Reading, jumps: Iterable[Step]) -> Reading:
    """Return the reading with an edge for each jump."""
    if not (jumps := tuple(dict.fromkeys(jump for jump in jumps if jump[0] != jump[1]))):
        return reading
    return replace(
        with_floor(reading, (), jumps), rules=replace(reading.rules, jumps=reading.rules.jumps + jumps)
    )


def by_kind(tokens: Iterable[Token]) -> list[list[Token]]:
    """Return the groups of like tokens, the largest first."""
    groups = defaultdict(list)
    for token in tokens:
        groups[token.kind].append(token)
    return sorted(groups.values(), key=len, reverse=True)


def away_from(reading: Reading, tokens: Iterable[Token], ends: Sequence[int]) -> list[Token]:
    """Return the tokens that mark none of these ends."""
    places = reading.points[list(ends)]
    return [each for each in tokens if np.hypot(*(places - each.place).T).min() > AT_TOKEN * reading.pitch]


def twins(reading: Reading, tokens: Sequence[Token]) -> list[Step]:
    """Return the nodes of each two like tokens. Where any token has no one twin, they are decorations."""
    groups = by_kind(tokens)
    if any(len(group) != 2 for group in groups):
        return []
    return [(reading.nearest_node(one.place), reading.nearest_node(other.place)) for one, other in groups]


def as_floors(floors: Sequence[Reading]) -> Reading:
    """Return the mazes as one. Tokens at the same place of two floors become twins, if they have none."""
    first, firsts = floors[0], np.cumsum([0, *(len(floor.points) for floor in floors)]).tolist()
    first_edges = np.cumsum([0, *(len(floor.edges) for floor in floors)]).tolist()
    numbered = list(zip(floors, firsts, strict=False))
    return replace(
        first,
        points=np.vstack([floor.points for floor in floors]),
        edges=np.vstack([floor.edges + at for floor, at in numbered]),
        blocked=np.concatenate([floor.blocked for floor in floors]),
        clearance=np.concatenate([floor.clearance for floor in floors]),
        openings=np.concatenate([floor.openings + at for floor, at in numbered]),
        cells=sum(floor.cells for floor in floors),
        tiling=None,
        barrier=None,
        tunnels=np.concatenate([floor.tunnels + at for floor, at in zip(floors, first_edges, strict=False)]),
        candidates=tuple(
            Candidate(each.node + at, each.cues) for floor, at in numbered for each in floor.candidates
        ),
        marks=np.unique(np.vstack([floor.marks for floor in floors]), axis=0),
        dissents=tuple(each for floor in floors for each in floor.dissents if each.kind != "other end"),
        wall_map=_pasted([floor.wall_map for floor in floors if floor.wall_map]),
        tokens=_with_stairs_paired(floors),
    )


def _with_stairs_paired(floors: Sequence[Reading]) -> tuple[Token, ...]:
    placed = [(token, floor) for floor in floors for token in floor.tokens]
    tokens = [token for token, _ in placed]
    untwinned = {group[0].kind for group in by_kind(tokens) if len(group) != 2}

    def from_middle(token: Token, floor: Reading) -> Points:
        box = floor.tiling.corners if floor.tiling else floor.box
        return np.asarray((token.place - box.mean(axis=0)) / floor.pitch)

    for (at, one), (other_at, other) in combinations(enumerate(placed), 2):
        is_above = one[1] is not other[1] and np.hypot(*(from_middle(*one) - from_middle(*other))) < AT_TOKEN
        if is_above and {one[0].kind, other[0].kind} <= untwinned:
            tokens[at], tokens[other_at] = (tokens[each]._replace(kind=-1 - at) for each in (at, other_at))
    return tuple(tokens)


def _pasted(maps: Sequence[WallMap]) -> WallMap | None:
    """Return the wall maps as one, at the scale of the first."""
    if not maps:
        return None
    origin, step = np.min([each.origin for each in maps], axis=0), maps[0].step
    far = np.max([each.origin + each.step * each.wall.shape[::-1] for each in maps], axis=0)
    size = np.ceil((far - origin) / step).astype(int).tolist()
    layers = []
    for each in maps:
        zoom = each.step / step
        move = np.column_stack([np.diag(zoom), (each.origin - origin) / step + (zoom - 1) / 2])
        own = np.dstack([each.wall * (cv2.dilate(each.inside, np.ones((3, 3), np.uint8)) > 0), each.inside])
        layers.append(cv2.warpAffine(own, move, size))
    wall, inside = np.moveaxis(np.max(layers, axis=0), 2, 0).copy()
    return WallMap(wall, inside, origin, step)

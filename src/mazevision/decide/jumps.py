"""Places that are joined though no corridor joins them: twin tokens, and the floors of one maze."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from mazevision.fixes.extending import with_floor
from mazevision.maze.graph import distances_to
from mazevision.maze.rules import Step, Token
from mazevision.maze.scene import Candidate, Reading
from mazevision.maze.wall_map import WallMap

AT_TOKEN = 2 / 3  # pitches, within which a place is a token's own


def with_jumps(reading: Reading, jumps: Iterable[Step]) -> Reading:
    """Return the reading with an edge for each jump."""
    if not (jumps := tuple(dict.fromkeys(jump for jump in jumps if jump[0] != jump[1]))):
        return reading
    rules = replace(reading.rules, jumps=reading.rules.jumps + jumps)
    return replace(with_floor(reading, (), jumps), rules=rules)


def group_by_kind(tokens: Iterable[Token]) -> list[list[Token]]:
    """Return the groups of like tokens, the largest first."""
    groups = defaultdict(list)
    for token in tokens:
        groups[token.kind].append(token)
    return sorted(groups.values(), key=len, reverse=True)


def tokens_off_ends(reading: Reading, ends: Sequence[int]) -> list[Token]:
    """Return the reading's tokens, less those that lie on one of these end nodes."""
    places, reach = reading.points[list(ends)], AT_TOKEN * reading.pitch
    return [token for token in reading.tokens if distances_to(places, token.place).min() > reach]


def twin_jumps(reading: Reading, tokens: Sequence[Token]) -> list[Step]:
    """Return a jump between each two like tokens; none at all unless every token has exactly one twin."""
    groups = group_by_kind(tokens)
    if any(len(group) != 2 for group in groups):
        return []
    return [(reading.nearest_node(one.place), reading.nearest_node(other.place)) for one, other in groups]


def join_floors(floors: Sequence[Reading]) -> Reading:
    """Return the readings of several floors as one maze, with their stairs paired but not yet jumped."""
    first_nodes = np.cumsum([0, *(len(floor.points) for floor in floors)]).tolist()
    first_edges = np.cumsum([0, *(len(floor.edges) for floor in floors)]).tolist()
    numbered = list(zip(floors, first_nodes, strict=False))
    return replace(
        floors[0],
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
        wall_map=_merge_wall_maps([floor.wall_map for floor in floors if floor.wall_map]),
        tokens=_tokens_with_stairs_paired(floors),
    )


def _tokens_with_stairs_paired(floors: Sequence[Reading]) -> tuple[Token, ...]:
    """Return all the floors' tokens, with each two untwinned ones that lie above each other made twins."""
    tokens = [token for floor in floors for token in floor.tokens]
    untwinned = {group[0].kind for group in group_by_kind(tokens) if len(group) != 2}
    lone = [at for at, token in enumerate(tokens) if token.kind in untwinned]
    owners = [floor for floor in floors for _ in floor.tokens]
    middles = [floor.tiling.corners.mean(axis=0) if floor.tiling else floor.middle for floor in owners]
    offsets = {at: (tokens[at].place - middles[at]) / owners[at].pitch for at in lone}
    for one, other in combinations(lone, 2):
        if owners[one] is not owners[other] and distances_to(offsets[one], offsets[other]) < AT_TOKEN:
            tokens[one], tokens[other] = (tokens[at]._replace(kind=-1 - one) for at in (one, other))
    return tuple(tokens)


def _merge_wall_maps(maps: Sequence[WallMap]) -> WallMap | None:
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

"""Gaps in a maze's outer wall that face each other right across it, as where a maze wraps round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from mazevision.maze.rules import Step
from mazevision.maze.scene import NEAR, POCKET, Reading

MOST_GAPS = 80


def _gap_nodes(reading: Reading) -> list[int]:
    """Return the nodes in the outer wall's gaps. On a grid of cells, a wide opening has one for each cell."""
    if not reading.tiling or reading.is_blocks:
        return list(reading.openings.tolist())
    tiles, walls = reading.tiling.node_tiles, reading.tiling.walls
    return list(np.flatnonzero(~(tiles % 2).all(axis=1) & ~walls[tuple(tiles.T)]).tolist())


def facing_gaps(reading: Reading, ends: Sequence[int] = ()) -> list[Step]:
    """Return the pairs of gaps in the outer wall that face each other, less any at these end nodes."""
    places = reading.tiling.node_tiles / 2 if reading.tiling else reading.points / reading.pitch
    spans = np.ptp(places, axis=0)

    def is_entrance(gap: int) -> bool:
        """Return whether a gap is at one of the ends, or beside it in the same wide opening."""
        apart = np.abs(places[list(ends)] - places[gap])
        return bool(((apart.min(axis=1) < 1 / 3) & (apart.max(axis=1) < NEAR[0] / 2)).any())

    gaps, askew = [gap for gap in _gap_nodes(reading) if not is_entrance(gap)], {}
    for pair in combinations(gaps, 2) if len(gaps) <= MOST_GAPS else ():
        apart = np.abs(np.subtract(*places[list(pair)]))
        askew[pair] = apart[::-1][apart > spans - 1].min(initial=np.inf)
    pairs: list[Step] = []
    for one, other in sorted(askew, key=askew.__getitem__):
        if askew[one, other] < 0.5 and not any(one in own or other in own for own in pairs):
            pairs.append((one, other))
    return pairs


def wraps_round(grid: Reading) -> bool:
    """Return whether a grid is whole only through facing gaps, and has at most two other gaps."""
    if not grid.tiling or len(grid.openings) < 3 or grid.component_fractions.max() > 1 - POCKET:
        return False
    pairs = facing_gaps(grid)
    edges = np.vstack([grid.graph.edges, *pairs])
    joined = replace(grid, edges=edges, blocked=np.zeros(len(edges)))
    return len(_gap_nodes(grid)) - 2 * len(pairs) <= 2 and bool(joined.component_fractions.max() > 1 - POCKET)

"""Readings written out as text, so that deciding is tested with no picture and no network."""

import numpy as np

from mazevision.maze.scene import Candidate, Cues, Quality, Reading, Tiling

TILE = 10  # px


def place(row, col):
    """The point in the middle of a tile."""
    return TILE * (col + 5.0), TILE * (row + 5.0)


def reading_of(rows, *, is_blocks=False):
    """`#` is wall. S and E, on the rim, are ways in that words name."""
    letters = np.array([list(row) for row in rows])
    walls, (down, across) = letters == "#", np.indices(letters.shape)
    is_rim = np.pad(np.zeros(np.subtract(walls.shape, 2), bool), 1, constant_values=True)
    tiles = np.argwhere(~walls if is_blocks else (down % 2 & across % 2).astype(bool) | is_rim & ~walls)
    tiles = tiles[np.argsort(~is_rim[tuple(tiles.T)], kind="stable")]  # an opening comes first in its edge
    on_rim, steps = is_rim[tuple(tiles.T)], np.abs(tiles[:, None] - tiles)
    is_beside = steps.sum(axis=2) == 1
    if not is_blocks:
        is_beside |= (steps.sum(axis=2) == 2) & (steps.min(axis=2) == 0) & ~on_rim & ~on_rim[:, None]
    edges = np.argwhere(np.triu(is_beside)).astype(np.int32)
    words = {"S": 1, "E": -1}
    candidates = tuple(
        Candidate(node, Cues(opening=1, outer_mark=1, word=words[letter]))
        for node, letter in enumerate(letters[tuple(tiles.T)])
        if letter in words
    )
    margin, (height, width) = 0.5 * is_blocks, walls.shape
    top, bottom, left, right = -margin, height - 1 + margin, -margin, width - 1 + margin
    corners = np.array([place(top, left), place(top, right), place(bottom, right), place(bottom, left)])
    corridor = TILE * (1 if is_blocks else 1.8)
    return Reading(
        points=np.array([place(*tile) for tile in tiles]),
        edges=edges,
        blocked=walls[tuple((tiles[edges].sum(axis=1) // 2).T)].astype(float),
        clearance=np.full(len(tiles), corridor / 2),
        openings=np.flatnonzero(on_rim),
        pitch=2 * TILE,
        corridor_width=corridor,
        cells=walls.size / 4,
        tiling=Tiling(walls, tiles, walls.shape if is_blocks else (height // 2, width // 2), corners),
        candidates=candidates,
        quality=Quality(is_plain=True),
    )

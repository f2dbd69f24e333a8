"""Reading a map of tiles: a game's screen, a spreadsheet, a grid world, or a table of digits to follow."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazevision.maze.scene import Reading
from mazevision.maze.tiles import is_cells_and_walls
from mazevision.vision.grid.blocks import of_blocks
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.placing import on_page
from mazevision.vision.tiles.lattice import Lattice, lattices
from mazevision.vision.tiles.maps import read_map
from mazevision.vision.tiles.squares import Squares, TileMap
from mazevision.vision.tiles.tables import read_table
from mazevision.vision.view import Pyramid, View


def read_tile_map(pyramid: Pyramid) -> Reading | None:
    """Return the picture as a grid of blocks with two ends, if it is a tile map."""
    doubted = None
    for squares in _trials(pyramid):
        if found := read_table(pyramid, squares) or read_map(pyramid, squares):
            if found.doubt is None:
                return _reading(squares.view, found)
            doubted = doubted or _reading(squares.view, found)
    return doubted


def is_ordinary(tile_map: Reading) -> bool:
    """Return whether it is a perfect maze of cells and thick walls, which is better read as such.

    That reading has no place for an end between two cells.
    """
    tiling = tile_map.tiling
    assert tiling is not None
    ends = tiling.node_tiles[[each.node for each in tile_map.candidates]]
    is_between = (ends % 2 == 0) & (ends > 0) & (ends < np.subtract(tiling.shape, 1))
    return is_cells_and_walls(tiling.walls) and tile_map.is_flawless and not is_between.any()


def _trials(pyramid: Pyramid) -> Iterator[Squares]:
    """Yield the picture cut up by each likely lattice."""
    view, tried = pyramid.levels[-1], list[Lattice]()
    for lattice in lattices(view.pixels):
        if not any(map(lattice.matches, tried)):
            tried.append(lattice)
            yield Squares(view, lattice)


def _reading(view: View, found: TileMap) -> Reading:
    lattice, side = found.lattice, float(found.lattice.sides.min())
    reading = of_blocks(found.blocked, np.ones(lattice.shape, bool), lattice.corners, side)
    reading = replace(reading, openings=reading.openings[:0])
    wall = lattice.painted((255 * found.blocked).astype(np.uint8), view.size)
    reading = on_page(reading, MazeImage(view, wall, lattice.mask(view.size), reading.pitch, found.ends))
    nodes = [reading.nearest_node(view.to_page(mark.centre)) for mark in found.ends]
    leans = dict(zip(nodes, np.clip([found.lean, -found.lean], -1, 1).tolist(), strict=True))
    ends = tuple(
        replace(each, cues=each.cues._replace(end_probability=1, creature=leans[each.node]))
        for each in reading.candidates
        if each.node in leans
    )
    odd_at = None if found.doubt is None else view.to_page(found.doubt)
    return replace(
        reading, candidates=ends, quality=reading.quality._replace(is_tile_map=True, odd_at=odd_at)
    )

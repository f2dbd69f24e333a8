"""Reading a map of tiles: a game's screen, a spreadsheet, a grid world, or a table of digits to follow."""

import logging
from dataclasses import replace

import numpy as np

from mazevision.maze.scene import Reading
from mazevision.maze.tiles import is_cells_and_walls
from mazevision.vision.grid.blocks import block_reading
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.placing import place_on_page
from mazevision.vision.tiles.lattice import Lattice, find_lattices
from mazevision.vision.tiles.maps import read_map
from mazevision.vision.tiles.squares import Squares, TileMap
from mazevision.vision.tiles.tables import read_table
from mazevision.vision.view import Pyramid, View

logger = logging.getLogger(__name__)


def read_tile_map(pyramid: Pyramid) -> Reading | None:
    """Return the picture as a grid of blocks with two ends, or None if the picture is no tile map."""
    view, tried, doubted = pyramid.levels[-1], list[Lattice](), None
    for lattice in find_lattices(view.pixels):
        if any(map(lattice.matches, tried)):
            continue
        tried.append(lattice)
        squares = Squares(view, lattice)
        if found := read_table(pyramid, squares) or read_map(pyramid, squares):
            doubt = "" if found.doubt is None else ", with a square in doubt"
            logger.info("Found a map of %d x %d tiles%s.", *found.lattice.shape, doubt)
            if found.doubt is None:
                return _to_reading(view, found)
            doubted = doubted or _to_reading(view, found)
    return doubted


def is_ordinary(tile_map: Reading) -> bool:
    """Return whether the map is a perfect maze of cells and thick walls, which is better read as such.

    That reading has no place for an end between two cells.
    """
    tiling = tile_map.tiling
    assert tiling is not None
    ends = tiling.node_tiles[[each.node for each in tile_map.candidates]]
    is_between = (ends % 2 == 0) & (ends > 0) & (ends < np.subtract(tiling.shape, 1))
    return is_cells_and_walls(tiling.walls) and tile_map.is_flawless and not is_between.any()


def _to_reading(view: View, found: TileMap) -> Reading:
    """Return the tile map as a reading on the page, whose only candidate ends are the map's two."""
    lattice, side = found.lattice, float(found.lattice.sides.min())
    reading = block_reading(found.blocked, np.ones(lattice.shape, bool), lattice.corners, side)
    reading = replace(reading, openings=reading.openings[:0])
    wall = lattice.paint((255 * found.blocked).astype(np.uint8), view.size)
    reading = place_on_page(
        reading, MazeImage(view, wall, lattice.mask(view.size), reading.pitch, found.ends)
    )
    nodes = [reading.nearest_node(view.to_page(mark.centre)) for mark in found.ends]
    leans = dict(zip(nodes, np.clip([found.lean, -found.lean], -1, 1).tolist(), strict=True))
    ends = tuple(
        replace(each, cues=each.cues._replace(end_probability=1, creature=leans[each.node]))
        for each in reading.candidates
        if each.node in leans
    )
    odd_at = None if found.doubt is None else view.to_page(found.doubt)
    quality = reading.quality._replace(is_tile_map=True, odd_at=odd_at)
    return replace(reading, candidates=ends, quality=quality)

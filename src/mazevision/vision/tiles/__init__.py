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

FAR = 240  # pixels a side, of the view in which large tiles are looked for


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
    """Return whether it is a perfect maze of cells and thick walls, which is better read as such."""
    return bool(tile_map.tiling and is_cells_and_walls(tile_map.tiling.walls) and tile_map.is_flawless)


def _trials(pyramid: Pyramid) -> Iterator[Squares]:
    """Yield the picture cut up by each likely lattice. From afar, a large tile's own pattern fades."""
    near, tried = pyramid.levels[-1], list[Lattice]()
    for view in (near, near.scaled(min(1, FAR / max(near.size)))):
        for found in lattices(view.pixels):
            zoom = view.step / near.step
            lattice = replace(found, xs=found.xs * zoom[0], ys=found.ys * zoom[1])
            if not any(map(lattice.matches, tried)):
                tried.append(lattice)
                yield Squares(near, lattice)


def _reading(view: View, found: TileMap) -> Reading:
    lattice, side = found.lattice, float(found.lattice.sides.min())
    reading = of_blocks(found.blocked, np.ones(lattice.shape, bool), lattice.corners, side)
    reading = replace(reading, openings=reading.openings[:0])
    wall = lattice.painted((255 * found.blocked).astype(np.uint8), view.size)
    reading = on_page(reading, MazeImage(view, wall, lattice.mask(view.size), reading.pitch, found.ends))
    nodes = [reading.nearest_node(view.to_page(mark.centre)) for mark in found.ends]
    leans = dict(zip(nodes, np.clip([found.lean, -found.lean], -1, 1).tolist(), strict=True))
    ends = tuple(
        replace(each, cues=each.cues._replace(seen_end=1, creature=leans[each.node]))
        for each in reading.candidates
        if each.node in leans
    )
    odd_at = None if found.doubt is None else view.to_page(found.doubt)
    return replace(
        reading, candidates=ends, quality=reading.quality._replace(is_tile_map=True, odd_at=odd_at)
    )

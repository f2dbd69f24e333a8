"""From a picture to its scene: one reading of each thing on it that may be a maze."""

import logging

from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Pixels
from mazevision.maze.scene import Judge, Scene
from mazevision.vision.cues.pictures import with_creature_cues
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.quality import NO_MAZE, why_no_maze
from mazevision.vision.view import Pyramid

logger = logging.getLogger(__name__)


def read_picture(pixels: Pixels, fixes: Fixes, judge: Judge) -> Scene:
    """Return a reading of each thing in the picture that may be a maze. Fixes say where else to look."""
    pyramid = Pyramid(pixels)
    grids, others = ink_grids(pyramid)
    plain = {grid: grid.page_reading() for grid in grids if grid.needs_no_network}
    done = {grid: reading for grid, reading in plain.items() if grid.is_exact or judge.is_settled(reading)}
    scene = Scene(tuple(done.values()), NO_MAZE)
    for grid in filter(None, (reading.tiling for reading in scene.readings)):
        logger.info("The ink alone shows a clean grid of %d rows and %d columns", *grid.shape)
    # A sheet of several may well hold another, which winds too little to show in the ink.
    if len(done) == len(grids) == 1 and not others and not scene.points_off_mazes(fixes):
        return Scene(tuple(with_creature_cues(pyramid, each) for each in scene.readings), NO_MAZE)

    from mazevision.vision import readings, tangles, tiles  # slow to import, and a clean grid needs none

    flat = None if done else readings.read_plain_page(pyramid)
    has_no_tiles = any(grid.has_thin_walls for grid in grids) or (flat and judge.is_settled(flat))
    tile_map = None if has_no_tiles else tiles.read_tile_map(pyramid)
    if tile_map:
        logger.info("The page can be read as a tile map, at a pitch of %.1f px", tile_map.pitch)
    if tile_map and tile_map.quality.odd_at is None and not tiles.is_ordinary(tile_map):
        return Scene((tile_map,), NO_MAZE)
    if flat:
        logger.info("The page has two flat colours, and two marks on a winding floor")
        return Scene((with_creature_cues(pyramid, flat),), NO_MAZE)
    more, notice = readings.read_by_network(
        pyramid, grids, list(done), others, scene.points_off_mazes(fixes), judge
    )
    found = (*scene.readings, *more)
    rivals = (each for each in found if tile_map and each.covers(tile_map.points))
    if tile_map and not any(judge.is_maze(each) and judge.is_settled(each) for each in rivals):
        return Scene((tile_map,), NO_MAZE)
    if not any(map(judge.is_maze, found)) and (tangle := tangles.read_tangle(pyramid)):
        found = (tangle,)
    found = readings.with_tapped_floor(pyramid, found, fixes)
    return Scene(tuple(with_creature_cues(pyramid, each) for each in found), why_no_maze(pyramid), notice)

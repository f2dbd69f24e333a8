"""From a picture to its scene: one reading of each thing on it that may be a maze."""

from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Pixels
from mazevision.maze.scene import Judge, Reading, Scene
from mazevision.vision.cues.pictures import with_pictures
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.quality import NO_MAZE, why_no_maze
from mazevision.vision.view import Pyramid


def read_picture(pixels: Pixels, fixes: Fixes, judge: Judge) -> Scene:
    """Return the scene. An unsettled reading gets a closer look. Fixes only say where else to look."""
    pyramid = Pyramid(pixels)
    grids, others = ink_grids(pyramid)
    plain = {grid: grid.on_page() for grid in grids if grid.needs_no_network}
    done = {grid: reading for grid, reading in plain.items() if grid.is_exact or judge.is_settled(reading)}
    scene = Scene(tuple(done.values()), NO_MAZE)
    # A sheet of several may well hold another, which winds too little to show in the ink.
    if len(done) == len(grids) == 1 and not others and not scene.strays(fixes):
        return Scene(tuple(with_pictures(pyramid, each) for each in scene.readings), NO_MAZE)

    from mazevision.vision import readings, tiles  # a clean page is spared the import

    flat = None if done else readings.of_plain_page(pyramid)
    tile_map = None if flat and judge.is_settled(flat) else tiles.read_tile_map(pyramid)
    if tile_map and tile_map.quality.odd_at is None and not tiles.is_ordinary(tile_map):
        return Scene((tile_map,), NO_MAZE)
    if flat:
        return Scene((with_pictures(pyramid, flat),), NO_MAZE)
    more, notice = readings.by_network(pyramid, grids, list(done), others, scene.strays(fixes), judge)
    found = (*scene.readings, *more)
    if tile_map and not any(each.covers(tile_map.points) and _is_sure(each, judge) for each in found):
        return Scene((tile_map,), NO_MAZE)
    if not any(map(judge.is_maze, found)):
        found = readings.of_tangle(pyramid) or found
    found = readings.with_tapped_floor(pyramid, found, fixes)
    return Scene(tuple(with_pictures(pyramid, each) for each in found), why_no_maze(pyramid), notice)


def _is_sure(reading: Reading, judge: Judge) -> bool:
    return judge.is_maze(reading) and judge.is_settled(reading)

"""From a picture to its scene: one reading of each thing on it that may be a maze."""

from collections.abc import Callable

from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Pixels
from mazevision.maze.scene import Reading, Scene
from mazevision.vision.cues.pictures import with_pictures
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.quality import NO_MAZE, why_no_maze
from mazevision.vision.view import Pyramid

Test = Callable[[Reading], bool]


def read_picture(pixels: Pixels, fixes: Fixes, is_settled: Test, is_maze: Test) -> Scene:
    """Return the scene. An unsettled reading gets a closer look. Fixes only say where else to look."""
    pyramid = Pyramid(pixels)
    grids, others = ink_grids(pyramid)
    plain = {grid: grid.on_page() for grid in grids if grid.needs_no_network}
    done = {grid: reading for grid, reading in plain.items() if grid.is_exact or is_settled(reading)}
    scene = Scene(tuple(done.values()), NO_MAZE)
    # A sheet of several may well hold another, which winds too little to show in the ink.
    if len(done) == len(grids) == 1 and not others and not scene.strays(fixes):
        return Scene(tuple(with_pictures(pyramid, each) for each in scene.readings), NO_MAZE)

    from mazevision.vision import readings  # a clean page is spared the import

    found = (
        *scene.readings,
        *readings.by_network(pyramid, grids, list(done), others, scene.strays(fixes), is_settled),
    )
    if not any(map(is_maze, found)):
        found = readings.of_tangle(pyramid) or found
    found = readings.with_tapped_floor(pyramid, found, fixes)
    return Scene(tuple(with_pictures(pyramid, each) for each in found), why_no_maze(pyramid))

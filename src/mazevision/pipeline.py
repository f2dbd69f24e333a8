"""From a page to its answers: read it once into a scene, then decide on the scene."""

from collections.abc import Callable, Iterator, Sequence

from mazevision.decide import decide, is_maze, is_settled, strays
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.page import Page
from mazevision.maze.scene import Reading, Scene
from mazevision.maze.solution import PageAnswers
from mazevision.vision.plain_grids import plain_grids
from mazevision.vision.quality import NO_MAZE, why_no_maze
from mazevision.vision.view import Pyramid

__all__ = ["PageAnswers", "Scene", "decide", "read_scene", "solve_page"]

Enough = Callable[[Sequence[Reading]], bool]


def solve_page(page: Page, fixes: Fixes = NO_FIXES) -> PageAnswers:
    return decide(read_scene(page, fixes), fixes)


def read_scene(page: Page, fixes: Fixes = NO_FIXES, *, enough: Enough = is_settled) -> Scene:
    """Fixes only say where else to look, so any others can be decided on the same scene."""
    pyramid = Pyramid(page.pixels)
    grids, are_all = plain_grids(pyramid)
    plain = {grid: (grid.alone(),) for grid in grids if grid.needs_no_network}
    settled = {grid: region for grid, region in plain.items() if grid.is_exact or enough(region)}
    scene = Scene(tuple(settled.values()), NO_MAZE)
    hints = strays(scene, fixes)
    if are_all and len(settled) == len(grids) and not hints:
        return scene
    from mazevision.vision.readings import regions_of, strings_on  # a clean page is spared the import

    regions = (_until(enough, readings) for readings in regions_of(pyramid, grids, list(settled), hints))
    read = (*scene.regions, *filter(None, regions))
    if not any(map(is_maze, read)):
        read = tuple((strings,) for strings in strings_on(pyramid)) or read
    return Scene(read, why_no_maze(pyramid))


def _until(enough: Enough, readings: Iterator[Reading]) -> tuple[Reading, ...]:
    taken: list[Reading] = []
    for reading in readings:
        taken.append(reading)
        if enough(taken):
            break
    return tuple(taken)

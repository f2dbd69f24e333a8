"""Reading the mazes that the ink alone does not settle."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Points
from mazevision.maze.scene import Reading
from mazevision.vision.audit import audited
from mazevision.vision.colours import floor_under
from mazevision.vision.corridors import read_corridors
from mazevision.vision.cues.lettering import signs_near
from mazevision.vision.cues.marks import moved
from mazevision.vision.find.by_network import LabelledView, find_mazes, second_look
from mazevision.vision.find.region import Region
from mazevision.vision.find.walls import marks_of, maze_image, network_cues
from mazevision.vision.grid import CLEAN, faults, is_clean, read_bridges, read_grid
from mazevision.vision.ink_grids import SAME_MAZE, InkGrid
from mazevision.vision.maze_image import Mark, MazeImage, Peaks
from mazevision.vision.placing import on_page
from mazevision.vision.tangles import read_tangle, tangle_image
from mazevision.vision.view import Pyramid

POINTED_CELLS = 30  # a first guess at the size of a maze that a user points to


def by_network(
    pyramid: Pyramid,
    grids: list[InkGrid],
    done: list[InkGrid],
    others: list[Region],
    pointed: list[Points],
    is_settled: Callable[[Reading], bool],
) -> Iterator[Reading]:
    """Yield a reading of each maze but those that are done."""
    left = [grid for grid in grids if grid not in done and grid.is_promising]
    square = np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, POINTED_CELLS)] * 2), axis=-1).reshape(-1, 2)
    sizes = max(pyramid.size) / 2, max(pyramid.size) / 2**2
    hints = [Region(point + size * square, size / POINTED_CELLS) for point in pointed for size in sizes]
    taken = [grid.region for grid in done]
    # On a full sheet, the mazes are too small to show in a view of the whole page.
    likely = [grid.region for grid in left] + others * (len(done) > 1)
    for found, far in find_mazes(pyramid, likely, hints, taken):
        marks = marks_of(pyramid, found, signs_near(pyramid, found.view, found.mask, found.pitch))
        grid = next((grid for grid in left if _is_whole(grid, found)), None)
        left = [grid for grid in left if found.share_of(grid.region) < 1 - SAME_MAZE]
        reading = _read(pyramid, found, grid, marks, far)
        if not (reading and is_settled(reading)) and (again := second_look(pyramid, found, taken)):
            signs = moved(tuple(mark for mark in marks if mark.meaning != "other"), found.view, again.view)
            reading = (
                _read(pyramid, again, grid, marks_of(pyramid, again, signs), far, is_strict=True) or reading
            )
        if reading:
            yield reading
    yield from (grid.on_page() for grid in left if grid.reading.is_flawless)


def read_walls(pyramid: Pyramid, image: MazeImage, *, is_strict: bool) -> Reading | None:
    """Return the one graph of a wall map: a weave or a grid where that explains it, or its corridors."""
    reading = read_bridges(pyramid, image) or read_grid(image)
    if reading and is_strict and reading.quality.clips_walls:
        reading = None
    if not (reading and is_clean(reading)) and (corridors := read_corridors(image)):
        reading = reading if reading and faults(reading) < faults(corridors) + CLEAN else corridors
    return reading and on_page(audited(reading, image), image)


def of_tangle(pyramid: Pyramid) -> tuple[Reading, ...]:
    """Return a reading of the follow-the-line puzzle on the page, if there is one."""
    image = tangle_image(pyramid)
    reading = read_tangle(image)
    return (on_page(reading, image),) if reading else ()


def with_tapped_floor(pyramid: Pyramid, readings: tuple[Reading, ...], fixes: Fixes) -> tuple[Reading, ...]:
    """Return the readings, and the floor of the given ends' colour where one of those is near no maze."""
    taps = np.array([*fixes.starts[-1:], *fixes.ends[-1:]], float)
    if len(taps) < 2 or all(any(reading.is_near(tap) for reading in readings) for tap in taps):
        return readings
    image = floor_under(pyramid, taps)
    if not (reading := read_corridors(image)):
        return readings
    floor = on_page(replace(reading, quality=reading.quality._replace(is_by_colour=True)), image)
    return (*(each for each in readings if not any(map(each.is_near, taps))), floor)


def _is_whole(grid: InkGrid, found: LabelledView) -> bool:
    """Return whether the ink's grid is this maze, and explains all of it."""
    is_same = min(found.share_of(grid.region), grid.share_of(found.region)) > SAME_MAZE
    own = grid.reading
    is_sound = own.reach == 1 and not (own.loops or own.untidy or own.is_cranny.any())
    return is_same and (own.is_flawless or is_sound) and len(own.openings) <= 2


def _read(
    pyramid: Pyramid,
    found: LabelledView,
    grid: InkGrid | None,
    marks: tuple[Mark, ...],
    far: Peaks,
    *,
    is_strict: bool = False,
) -> Reading | None:
    if grid and (grid.reading.is_crisp or not is_strict):  # the network has only its marks and ends to add
        marks = moved(marks, found.view, grid.image.view)
        return on_page(grid.reading, replace(grid.image, marks=marks, network=network_cues(found, far)))
    image = maze_image(found, marks, far)
    return read_walls(pyramid, image, is_strict=is_strict) if image else None

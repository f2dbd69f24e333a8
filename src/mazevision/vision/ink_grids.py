"""Grids that are read from the ink alone. A clean one with plain ends needs no network."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import boxes_meet
from mazevision.maze.scene import Reading
from mazevision.vision.audit import audit_passages
from mazevision.vision.cues.lettering import signs_near
from mazevision.vision.cues.marks import describe_marks, with_signs
from mazevision.vision.cues.spots import loose_marks
from mazevision.vision.find.by_ink import SHARP_PITCH, InkMaze, find_in_ink
from mazevision.vision.find.region import Region
from mazevision.vision.grid import fault_score, is_clean, read_grid
from mazevision.vision.grid.lattice import EXACT_PITCH
from mazevision.vision.ink import is_dark
from mazevision.vision.maze_image import EndMarker, MazeImage
from mazevision.vision.placing import place_on_page
from mazevision.vision.view import Pyramid, square

FEWEST_CELLS = 9  # a smaller grid can be chance
WALL_REACH, STRAY_WALLS = 0.75, 0.03  # pitches from a cell's middle, and the share of walls that lie further
THIN = 0.7  # of the pitch, that thin walls leave clear
SAME_MAZE = 0.7  # of each of two regions, that lies in the other


@dataclass(frozen=True, eq=False)
class InkGrid:
    pyramid: Pyramid
    found: InkMaze
    reading: Reading  # in its image's view

    @property
    def image(self) -> MazeImage:
        return self.found.image

    @cached_property
    def marks(self) -> tuple[EndMarker, ...]:
        """The coloured spots and detached ink in and round the grid, which may mark its ends."""
        own, walls = self.image, cv2.min(self.image.wall, self.image.inside)
        blobs = cv2.max(self.found.coloured, loose_marks(own.wall, own.inside, own.pitch))
        return describe_marks(self.pyramid, own.view, blobs, walls, own.inside, own.pitch)

    @cached_property
    def region(self) -> Region:
        """Where on the page the grid lies."""
        view, points = self.image.view, self.reading.points
        places = view.to_page(points[:: 1 + len(points) // 5000])
        return Region(places, self.reading.pitch * float(view.step.mean()))

    @property
    def is_exact(self) -> bool:
        """Whether the grid is drawn pixel by pixel, so that the network has nothing to add."""
        return self.region.pitch <= EXACT_PITCH

    @cached_property
    def needs_no_network(self) -> bool:
        """Whether the grid is clean, with two openings or two coloured spots; or too fine for the network."""
        reading = self.reading
        if not (reading.tiling and is_clean(reading) and reading.cells >= FEWEST_CELLS):
            return False
        if self.is_exact:
            return True
        if not (self.is_promising and (reading.is_crisp or reading.is_flawless)) or self.has_walls_beyond:
            return False  # a few cells may be a scrap of a larger maze
        if len(reading.openings):
            # Half of a maze's walls can pass for a maze with one very wide opening.
            gaps = 0 if reading.tiling.is_blocks else len(reading.points) - reading.cells
            return len(reading.openings) == 2 and bool(gaps < 2 + np.sqrt(reading.cells) / 4)
        return bool(self.found.coloured.any()) and sum(mark.hue is not None for mark in self.marks) == 2

    @property
    def has_walls_beyond(self) -> bool:
        """Whether walls go on past a shaped grid, as they do round a chance part of a maze with no border."""
        if _needs_no_outline(self.reading):
            return False
        walls, centres = cv2.min(self.image.wall, self.image.inside), self.reading.points.astype(np.int32)
        cells = cv2.polylines(np.zeros_like(walls), list(centres[:, None]), True, (255,))
        beyond = cv2.subtract(walls, cv2.dilate(cells, square(WALL_REACH * self.reading.pitch)))
        return cv2.mean(beyond)[0] > STRAY_WALLS * cv2.mean(walls)[0]

    @property
    def has_blurred_rim(self) -> bool:
        """Whether the grid was shrunk so far that an arrow in a notch may have run into its walls."""
        is_shrunk = self.image.view.step.min() > 1 and self.reading.pitch < SHARP_PITCH + 1
        return bool(is_shrunk) and not _needs_no_outline(self.reading)

    @property
    def is_promising(self) -> bool:
        """Whether the grid is clean and large enough to tell the network where to look for a maze."""
        return is_clean(self.reading) and self.reading.cells > 2 * FEWEST_CELLS

    @property
    def has_thin_walls(self) -> bool:
        """Whether the grid is promising, and its walls are lines between cells, as no tile map's are."""
        own = self.reading
        return self.is_promising and not own.is_blocks and own.corridor_width > THIN * own.pitch

    def share_of(self, region: Region) -> float:
        """Return the share of the region that lies in this grid."""
        meet = boxes_meet(self.region.box, region.box)
        return self.image.view.share_in(self.image.inside, region.places) if meet else 0

    def page_reading(self) -> Reading:
        """Return the grid's reading in page pixels. Words are read if its marks do not show the start."""
        own = self.image
        reading = place_on_page(self.reading, replace(own, marks=self.marks))
        senses = {each.cues.word or each.cues.arrow or each.cues.letter for each in reading.candidates}
        if not self.marks or {-1, 1} <= senses:
            return reading
        signs = signs_near(self.pyramid, own.view, own.inside, own.pitch)
        return place_on_page(self.reading, replace(own, marks=with_signs(self.marks, signs)))


def ink_grids(pyramid: Pyramid) -> tuple[list[InkGrid], list[Region]]:
    """Return the grids that the ink shows, and the regions of any other strokes that wind as walls do."""
    grids: list[InkGrid] = []
    coarse: list[InkGrid] = []  # kept only where a finer look finds nothing better
    others: list[Region] = []
    for inverted in (False, True):
        # Taken for floor, a maze's walls fall into many pieces, each open to the outside.
        is_inside_out = any(not is_clean(grid.reading) and len(grid.reading.openings) > 3 for grid in grids)
        if inverted and not (is_inside_out or is_dark(pyramid.levels[-1].pixels)):
            break
        for mazes in find_in_ink(pyramid, inverted=inverted):
            read = dict(map(_read_ink_maze, mazes))
            audited = {maze: audit_passages(own, maze.image) for maze, own in read.items() if own}
            found = [InkGrid(pyramid, maze, own) for maze, own in audited.items()]
            if any(grid.has_blurred_rim for grid in found):
                coarse += found
                continue
            sure = [grid for grid in found if grid.needs_no_network]
            settled = {grid.found for grid in sure}
            others = [maze.region for maze in read if not maze.is_slight and maze not in settled]
            if sure and not others:
                return sure, []
            grids += found
            if not any(_needs_finer_look(maze, own) for maze, own in read.items() if not maze.is_slight):
                break
    kept: list[InkGrid] = []
    for grid in sorted(grids + coarse, key=lambda own: (not own.needs_no_network, not is_clean(own.reading))):
        if all(other.share_of(grid.region) < 1 - SAME_MAZE for other in kept):
            kept.append(grid)
    return kept, others


def _read_ink_maze(maze: InkMaze) -> tuple[InkMaze, Reading | None]:
    """Return the maze, with a closer outline if that reads better, and its reading as a grid, if any."""
    whole = read_grid(maze.image)
    if maze.image.pitch <= EXACT_PITCH or (_needs_no_outline(whole) if whole else maze.is_slight):
        return maze, whole
    close = maze.with_close_outline()
    own = close.image
    if not own.inside.any():
        return maze, whole
    # In a notch, an arrow or a word would pass for a wall, and draw the lattice to itself.
    bare = read_grid(replace(own, wall=cv2.min(own.wall, cv2.dilate(own.inside, square(2)))))
    if not bare or bare.is_blocks or not is_clean(bare) or (whole and fault_score(whole) < fault_score(bare)):
        return maze, whole
    return close, bare


def _needs_no_outline(grid: Reading) -> bool:
    """Return whether the grid is made of blocks, or its cells fill a rectangle."""
    return grid.is_blocks or bool(grid.tiling and grid.cells == np.prod(grid.tiling.shape))


def _needs_finer_look(maze: InkMaze, reading: Reading | None) -> bool:
    """Return whether the maze might read better at the next finer level of the pyramid."""
    if reading is None:
        return maze.image.pitch <= SHARP_PITCH + 1
    return not (reading.is_flawless and len(reading.openings) <= 2)

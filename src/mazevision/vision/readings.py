"""Reading the mazes that the ink alone does not settle."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.facing import wraps_round
from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Points
from mazevision.maze.scene import Judge, Reading
from mazevision.vision.arrays import HALF
from mazevision.vision.audit import audit_passages
from mazevision.vision.colours import floor_under
from mazevision.vision.corridors import read_corridors
from mazevision.vision.cues.lettering import signs_near
from mazevision.vision.cues.marks import describe_marks, marks_in_view, with_signs
from mazevision.vision.find.by_colour import plain_maze
from mazevision.vision.find.by_network import Finder, LabelledView
from mazevision.vision.find.region import Region
from mazevision.vision.find.walls import mark_map, maze_image, network_cues
from mazevision.vision.grid import CLEAN, fault_score, is_clean, read_bridges, read_grid
from mazevision.vision.ink_grids import SAME_MAZE, InkGrid
from mazevision.vision.maze_image import EndMarker, MazeImage, Peaks
from mazevision.vision.nets.context import Contexts
from mazevision.vision.nets.download import why_no_encoder
from mazevision.vision.placing import place_on_page
from mazevision.vision.view import Pyramid

logger = logging.getLogger(__name__)

POINTED_CELLS = 30  # a first guess at the size of a maze that a user points to


@dataclass(frozen=True, eq=False)
class Look:
    """A close-up of one maze, with what else is known of it."""

    pyramid: Pyramid
    found: LabelledView
    grid: InkGrid | None  # the ink's own reading, where that explains all of it
    signs: tuple[EndMarker, ...]  # the words and arrows round it, in its view
    far: Peaks
    is_second: bool = False

    @cached_property
    def marks(self) -> tuple[EndMarker, ...]:
        """The signs, and a mark for each other blob in the network's map of marks."""
        own, walls = self.found, cv2.subtract(self.found.maps.wall, self.found.coloured)
        marks = describe_marks(self.pyramid, own.view, mark_map(own), walls, 255 * own.mask, own.pitch)
        return with_signs(marks, self.signs)

    @cached_property
    def reading(self) -> Reading | None:
        """The maze as this look shows it, in the page's pixels; None if its walls enclose nothing."""
        found, grid, far = self.found, self.grid, self.far
        if grid and (grid.reading.is_crisp or not self.is_second):  # the network adds only marks and ends
            marks = marks_in_view(self.marks, found.view, grid.image.view)
            return place_on_page(
                grid.reading, replace(grid.image, marks=marks, network=network_cues(found, far))
            )
        image = maze_image(found, self.marks, far)
        return read_walls(self.pyramid, image, is_strict=self.is_second) if image else None

    def at_second_scale(self, finder: Finder) -> "Look | None":
        """Return a look at the same maze whose maps are the mean of two scales, if it is found again."""
        if not (found := finder.second_look(self.found)):
            return None
        signs = tuple(mark for mark in self.marks if mark.meaning != "other")
        signs = marks_in_view(signs, self.found.view, found.view)
        return replace(self, found=found, signs=signs, is_second=True)

    def shows_same_maze(self, other: "Look") -> bool:
        return min(self.found.share_of(other.found.region), other.found.share_of(self.found.region)) > 0.5


def read_by_network(
    pyramid: Pyramid,
    grids: list[InkGrid],
    done: list[InkGrid],
    others: list[Region],
    pointed: list[Points],
    judge: Judge,
) -> tuple[list[Reading], str | None]:
    """Return a reading of each maze that is not done yet, and a notice if the encoder could not be had.

    A quick look, without the encoder, settles most mazes. The rest get one or two more, and the best is kept.
    """
    left = [grid for grid in grids if grid not in done and grid.is_promising]
    hints = [region for point in pointed for region in _regions_round(point, max(pyramid.size))]
    finder = Finder(pyramid, [grid.region for grid in done])
    # On a full sheet, the mazes are too small to show in a view of the whole page.
    likely = [grid.region for grid in left] + (others if len(done) > 1 else [])
    quick = _looks_at(pyramid, left, *finder.search(likely, [], hints))
    settled = [look for look in quick if look.reading and judge.is_settled(look.reading)]
    mazes = [look for look in settled if look.reading and judge.is_maze(look.reading)]
    careful, notice = [look for look in quick if look not in settled], None
    if careful or (not mazes and not done and (quick or grids or others)):
        logger.info("The encoder is wanted: %s", "a quick look left doubt" if careful else "no maze was seen")
        if cause := why_no_encoder():
            logger.info("Reading on without the encoder. %s", cause)
            notice = f"This page needed the encoder, a model for hard pages, and may be misread. {cause}"
        else:
            left, settled = _grids_not_seen(left, mazes), mazes
            finder = Finder(pyramid, finder.done + [look.found.region for look in mazes], Contexts())
            careful = _careful_looks(finder, left, careful, hints, judge)
    readings = [look.reading for look in settled if look.reading]
    readings += filter(None, (_best_reading(look, finder, quick, judge) for look in careful))
    unseen = _grids_not_seen(left, settled + careful)
    return readings + [grid.page_reading() for grid in unseen if grid.reading.is_flawless], notice


def _regions_round(point: Points, page_side: float) -> list[Region]:
    """Return two squares round a point at which a user says a maze is: of half the page, and a quarter."""
    square = np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, POINTED_CELLS)] * 2), axis=-1).reshape(-1, 2)
    return [Region(point + side * square, side / POINTED_CELLS) for side in (page_side / 2, page_side / 4)]


def _careful_looks(
    finder: Finder, grids: list[InkGrid], doubted: list[Look], pointed: list[Region], judge: Judge
) -> list[Look]:
    """Return looks with the encoder: at a lone maze in doubt, or else at all that a new search finds."""
    likely, possible = [grid.region for grid in grids], [look.found.region for look in doubted]
    if len(doubted) == 1:
        looks = _looks_at(finder.pyramid, grids, finder.mazes_at(likely + possible, pointed), doubted[0].far)
        if any(look.reading and judge.is_maze(look.reading) for look in looks):
            return looks
    mazes, far = replace(finder, contexts=Contexts()).search(likely, possible, pointed)
    return _looks_at(finder.pyramid, grids, mazes, far)


def _looks_at(pyramid: Pyramid, grids: list[InkGrid], mazes: list[LabelledView], far: Peaks) -> list[Look]:
    looks = []
    for found in mazes:
        logger.info("The network sees what may be a maze, at a pitch of %.1f px", found.region.pitch)
        grid = next((grid for grid in grids if _explains_maze(grid, found)), None)
        signs = signs_near(pyramid, found.view, found.mask, found.pitch)
        looks.append(Look(pyramid, found, grid, signs, far))
    return looks


def _grids_not_seen(grids: list[InkGrid], looks: list[Look]) -> list[InkGrid]:
    """Return the grids that lie in the maze of none of these looks."""
    return [grid for grid in grids if all(own.found.share_of(grid.region) < 1 - SAME_MAZE for own in looks)]


def _best_reading(look: Look, finder: Finder, earlier: list[Look], judge: Judge) -> Reading | None:
    """Return the best of this look, any earlier one and, unless those agree, one more at a second scale."""
    same = (each for each in earlier if each is not look and each.shows_same_maze(look))
    readings = [each.reading for each in (look, *same) if each.reading]
    best, is_agreed = judge.best_of(readings)
    if not is_agreed and (second := look.at_second_scale(finder)) and second.reading:
        best, _ = judge.best_of(readings := [second.reading, *readings])
    logger.info("Looks compared at a maze in doubt: %d", len(readings))
    return best


def read_walls(pyramid: Pyramid, image: MazeImage, *, is_strict: bool) -> Reading | None:
    """Return a wall map as a weave or a grid, or else as corridors. If strict, no grid may clip a wall."""
    reading = read_bridges(pyramid, image) or read_grid(image)
    if reading and is_strict and reading.quality.clips_walls:
        reading = None
    if not (reading and is_clean(reading)) and (corridors := read_corridors(image)):
        reading = reading if reading and fault_score(reading) < fault_score(corridors) + CLEAN else corridors
    return reading and place_on_page(audit_passages(reading, image), image)


def read_plain_page(pyramid: Pyramid) -> Reading | None:
    """Return the maze of a page of flat colours, whose two marks are its ends. The network has no say."""
    if not (image := plain_maze(pyramid)) or _names_other_ends(pyramid, image):
        return None
    grid = read_grid(image)
    # The floor is closed, so a gap is a lost part.
    is_whole = grid and grid.is_crisp and not len(grid.openings)
    if not (reading := grid if is_whole else read_corridors(image)):
        return None
    reading = place_on_page(reading, image)
    marked = (each for each in reading.candidates if each.cues.inner_mark)
    ends = tuple(replace(each, cues=each.cues._replace(end_probability=1)) for each in marked)
    quality = reading.quality._replace(is_plain=True)
    return replace(reading, candidates=ends, quality=quality) if len(ends) == 2 else None


def _names_other_ends(pyramid: Pyramid, image: MazeImage) -> bool:
    """Return whether a word or an arrow stands far from both marks, which may then be portals or prizes."""
    centres = np.reshape([mark.centre for mark in image.marks], (-1, 2))
    return any(
        np.hypot(*(centres - sign.centre).T).min(initial=np.inf) > sign.radius + 2 * image.pitch
        for sign in signs_near(pyramid, image.view, image.inside, image.pitch)
    )


def with_tapped_floor(pyramid: Pyramid, readings: tuple[Reading, ...], fixes: Fixes) -> tuple[Reading, ...]:
    """Return the readings; if a given end is near none, with the floor of that colour as one more."""
    taps = np.array([*fixes.starts[-1:], *fixes.ends[-1:]], float)
    if len(taps) < 2 or all(any(reading.is_near(tap) for reading in readings) for tap in taps):
        return readings
    image = floor_under(pyramid, taps)
    if not (reading := read_corridors(image)):
        return readings
    floor = place_on_page(replace(reading, quality=reading.quality._replace(is_by_colour=True)), image)
    return (*(each for each in readings if not any(map(each.is_near, taps))), floor)


def _explains_maze(grid: InkGrid, found: LabelledView) -> bool:
    """Return whether a grid read from the ink is the maze that the network found, and is sound."""
    is_same = min(found.share_of(grid.region), grid.share_of(found.region)) > SAME_MAZE
    own = grid.reading
    if found.view.share_in(found.maps.wall > HALF, grid.region.places) > 0.5:
        return False  # stout walls make a tree too, and can pass for corridors
    is_sound = own.reachable_fraction == 1 and not (own.loops or own.untidy or own.is_cranny.any())
    return is_same and (((own.is_flawless or is_sound) and len(own.openings) <= 2) or wraps_round(own))

"""Finding mazes by their ink alone. It is quick, and fails on busy pages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.arrays import HALF, central_patch, perimeter, wider_than
from mazevision.vision.cues.spots import coloured_marks
from mazevision.vision.find.outline import cut_edges, fill_holes
from mazevision.vision.find.region import Region
from mazevision.vision.find.strokes import BlobGroup, winding_groups
from mazevision.vision.grid.lattice import EXACT_PITCH
from mazevision.vision.ink import darkness, is_flat, lightness, stretch_contrast
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, View, square

THICKEST_WALL, THICKEST_FLAT_WALL = 1 / 40, 1 / 12  # of the page's longer side; flat artwork has no shadows
SOLID_FILL = 0.15  # of the brightest paper; no shadow is darker
SHORTEST_REACH = 0.22  # pitches; a heavy outer wall may be twice as thick
SHADED_PAPER = 225  # mean level; brighter paper has no shadows
SHARP_PITCH = 7.0  # pixels; under it, thin walls and narrow corridors run together
AMPLE_PITCH = 10.5  # pixels; a finer look shows nothing more
LARGEST_LEVEL = 24_000_000  # pixels; no maze is so dense that it first shows beyond this
FINE_DETAIL = 45  # the spread of levels in a patch of a very fine maze; paper grain has less
MARK_MARGIN = 0.1  # of the maze's size: arrows and words lie within it
LONG_WALLS = 0.4  # of the maze's size; a smaller piece of ink may be a word or a picture beside it
WIDEST_GAP = 1.3  # pitches between the walls of one maze
SHORTEST_WALL = 0.55  # of the rough pitch
UPRIGHT = 0.8  # of the ink, at least, lies in upright and level strokes where a grid does


@dataclass(frozen=True, eq=False)
class InkMaze:
    image: MazeImage  # with no marks yet: most are read no further
    coloured: Pixels  # a mask of the coloured spots, which are taken out of its walls
    is_slight: bool  # unless it reads as a grid, it is no maze

    @property
    def region(self) -> Region:
        own = self.image
        return Region(own.view.places_in(own.inside), own.pitch * float(own.view.step.mean()))

    def with_close_outline(self) -> "InkMaze":
        """Return the maze with an outline that follows its walls into each notch, in place of their hull."""
        own, margin = self.image, round(WIDEST_GAP * self.image.pitch)
        shortest = LONG_WALLS * max(cv2.boundingRect(own.inside)[2:])
        walls = np.pad(own.inside * wider_than(shortest, _straight_ink(own.wall, own.pitch)), margin)
        closed = cv2.morphologyEx(walls, cv2.MORPH_CLOSE, square(margin / 2))[margin:-margin, margin:-margin]
        return replace(self, image=replace(own, inside=255 * fill_holes(closed)))


def _straight_ink(wall: Pixels, pitch: float) -> Pixels:
    """Return the ink; where the walls are upright, less the slanting strokes that join arrows to them."""
    ink, line = (wall > HALF).view(np.uint8), np.ones((1, int(SHORTEST_WALL * pitch) | 1), np.uint8)
    straight = cv2.max(*(cv2.morphologyEx(ink, cv2.MORPH_OPEN, each) for each in (line, line.T)))
    return straight if cv2.countNonZero(straight) > UPRIGHT * cv2.countNonZero(ink) else ink


def find_in_ink(pyramid: Pyramid, *, inverted: bool = False) -> Iterator[list[InkMaze]]:
    """Yield the page's winding strokes, grouped into mazes: once for each scale that is worth reading."""
    full = pyramid.levels[0]
    fine_pitch = _central_pitch(full.pixels)
    if fine_pitch <= EXACT_PITCH and full.size[0] * full.size[1] <= LARGEST_LEVEL:
        # Tracing strokes pixel by pixel would cost more than all the rest, and such a maze fills its picture.
        light = lightness(full.pixels, inverted=inverted)
        left, top, width, height = cv2.boundingRect(cv2.threshold(light, HALF, 1, cv2.THRESH_BINARY_INV)[1])
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width - 1, height - 1) + (left, top)
        yield [_ink_maze(full, light, BlobGroup(corners.astype(np.int32)[:, None], fine_pitch, False))]
    pitch = 0.0
    for level in pyramid.levels[::-1]:
        if level.size[0] * level.size[1] > LARGEST_LEVEL:
            return
        light = lightness(level.pixels, inverted=inverted)
        thickest = THICKEST_FLAT_WALL if is_flat(light) else THICKEST_WALL
        groups = winding_groups(darkness(light, reach=thickest * max(level.size)))
        if not groups:
            # A very dense maze is plain grey until it is seen at nearly full size.
            if level is not pyramid.levels[-1] and fine_pitch > SHARP_PITCH * level.step[0]:
                return
            continue
        # Noise at a finer level must not pass for a finer maze.
        pitch = max(2 * pitch, min(groups, key=lambda group: (group.is_slight, group.pitch)).pitch)
        if pitch >= SHARP_PITCH or level is full:
            # Beside a maze, a slight group with corridors too fine to read is lettering.
            legible = [group for group in groups if group.pitch >= SHARP_PITCH or not group.is_slight]
            yield [_ink_maze(level, light, group) for group in legible if not _is_border(group, groups)]
        if pitch >= AMPLE_PITCH:
            return


def _is_border(group: BlobGroup, groups: list[BlobGroup]) -> bool:
    """Return whether a group of strokes is a frame, or the sheet's edge, round a likelier maze."""
    middles = (other.hull[:, 0].mean(axis=0) for other in groups if not other.is_slight)
    return group.is_slight and any(cv2.pointPolygonTest(group.hull, middle, False) > 0 for middle in middles)


def _central_pitch(pixels: Pixels) -> float:
    """Return a rough pitch from how often dark meets light at the picture's centre; infinite if blank."""
    light = lightness(central_patch(pixels))
    if light.std() < FINE_DETAIL:
        return np.inf
    return max(2.0, 2 * light.size / perimeter(light < light.mean()))  # a cell has about two wall sides


def _ink_maze(level: View, light: Pixels, group: BlobGroup) -> InkMaze:
    """Return the wall map and outline of one group of strokes, cropped from a level of the pyramid."""
    hull, pitch, is_slight = group
    corners = hull[:, 0].astype(float)
    margin = MARK_MARGIN * np.ptp(corners, axis=0).max() + pitch / 2
    left, top, right, bottom = box = level.box_around(corners, margin)
    view = level.crop(box)
    inside = np.zeros(view.size[::-1], np.uint8)
    cv2.fillConvexPoly(inside, hull - np.array([left, top], np.int32), 255)
    light = light[top:bottom, left:right]
    darkest_paper = int(SOLID_FILL * light[::8, ::8].max())
    wall = stretch_contrast(darkness(light, reach=max(0.8 * pitch, 6), darkest_paper=darkest_paper), inside)
    coloured = coloured_marks(view.pixels, wall, inside, pitch)
    # Once the walls are known to be thin, the tip of a shadow can be told from them.
    reach = pitch * max(SHORTEST_REACH, 1.5 * cv2.mean(wall, inside)[0] / 255)
    if 6 < reach < 0.6 * pitch and cv2.mean(light, inside * (wall <= HALF))[0] < SHADED_PAPER:
        wall = stretch_contrast(darkness(light, reach=reach, darkest_paper=darkest_paper), inside)
    cut = cut_edges(wall, inside, pitch)
    ink = wall if pitch > EXACT_PITCH else None
    image = MazeImage(view, cv2.subtract(wall, coloured), inside, pitch, (), cut, ink)
    return InkMaze(image, coloured, is_slight)

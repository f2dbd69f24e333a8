"""From the network's maps of a maze to its wall map, outline and marks."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import CLEAR, SOLID
from mazevision.vision.colours import wall_likeness
from mazevision.vision.cues.marks import describe_marks, with_signs
from mazevision.vision.cues.spots import coloured_marks
from mazevision.vision.find.by_network import LabelledView
from mazevision.vision.find.cuts import cut_edges
from mazevision.vision.find.masks import peaks_of
from mazevision.vision.find.outline import enclosed
from mazevision.vision.maze_image import Mark, MazeImage, NetworkCues, Peaks
from mazevision.vision.view import Pyramid, square

COLOUR_ALONE = 190  # of 255: the confidence in a coloured spot that the network does not call a mark
LIKELY_INSIDE = 35  # of 255: the network does not rule it out


def maze_image(
    pyramid: Pyramid, found: LabelledView, signs: tuple[Mark, ...], far: Peaks
) -> MazeImage | None:
    """Return the maze's wall map with all its cues, or None where its walls enclose nothing."""
    view, maps, pitch = found.view, found.maps, found.pitch
    outline = enclosed(maps.wall > 127, found.mask, maps.inside > LIKELY_INSIDE, pitch)
    if cv2.countNonZero(outline) < 3 * pitch**2 or not np.ptp(view.pixels):  # it can imagine walls in a blank
        return None
    wall = maps.wall.copy()
    cut = cut_edges(wall, outline, pitch)
    wall[tuple(cut.astype(int).T[::-1])] = 255
    # A mark may lie across a corridor, and is no barrier.
    ink = cv2.subtract(
        wall_likeness(view.pixels, maps.wall, outline, pitch), cv2.dilate(maps.mark, square(1)) & ~wall
    )
    crossing = maps.crossing * found.mask
    return MazeImage(
        view,
        wall,
        255 * outline,
        pitch,
        with_signs(marks_of(pyramid, found), signs),
        cut,
        ink,
        network_cues(found, far),
        crossing if crossing.max() > 127 else None,
    )


def marks_of(pyramid: Pyramid, found: LabelledView) -> tuple[Mark, ...]:
    """Return what the network takes for marks, and the spots of colour in and beside the maze."""
    view, maps, inside, pitch = found.view, found.maps, 255 * found.mask, found.pitch
    coloured = coloured_marks(view.pixels, maps.wall, inside, pitch) & cv2.dilate(inside, square(pitch))
    mark = cv2.max(maps.mark, np.minimum(cv2.subtract(_joined(coloured, pitch), maps.wall), COLOUR_ALONE))
    return describe_marks(pyramid, view, mark, maps.wall, inside, pitch)


def network_cues(found: LabelledView, far: Peaks) -> NetworkCues:
    maps = found.maps
    vague = cv2.erode(cv2.inRange(maps.wall, np.array(255 * CLEAR), np.array(255 * SOLID)), square(1))
    chance, vagueness = (cv2.mean(each, found.mask)[0] / 255 for each in (maps.inside, vague))
    return NetworkCues(chance, vagueness, peaks_of(maps, found.view), far)


def _joined(letters: Pixels, pitch: float) -> Pixels:
    return cv2.morphologyEx(letters, cv2.MORPH_CLOSE, square(pitch / 3))

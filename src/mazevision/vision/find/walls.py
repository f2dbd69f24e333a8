"""From the network's maps of a maze to its wall map, outline and marks."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Pixels
from mazevision.maze.scene import CLEAR, SOLID, VAGUE
from mazevision.vision.arrays import HALF, outer_contours
from mazevision.vision.colours import wall_likeness, weigh_by_colour
from mazevision.vision.find.by_network import LabelledView, peaks_of
from mazevision.vision.find.outline import cut_edges, with_bays
from mazevision.vision.maze_image import EndMarker, MazeImage, NetworkCues, Peaks
from mazevision.vision.view import square

COLOUR_ALONE = 190  # of 255: the confidence in a coloured spot that the network does not call a mark
MOST_SPOTS = 4
UNDER_A_MARK = 150  # of 255: the most that a wall counts there; it is passed if all else is shut


def maze_image(found: LabelledView, marks: tuple[EndMarker, ...], far: Peaks) -> MazeImage | None:
    """Return the maze's wall map with all its cues, or None where its walls enclose nothing."""
    view, maps, pitch = found.view, found.maps, found.pitch
    coloured, likeness = found.coloured, wall_likeness(view.pixels, maps.wall, found.mask, pitch)
    mark = mark_map(found)
    is_marked = cv2.dilate(mark, square(1)) > HALF
    wall = weigh_by_colour(maps.wall, view.pixels, likeness, found.mask & ~is_marked)
    outline = with_bays(found.mask, pitch)
    if cv2.countNonZero(outline) < 3 * pitch**2 or not np.ptp(view.pixels):  # it can imagine walls in a blank
        return None
    # On and round a plain dot of colour, the ink alone tells a wall from the dot.
    stout = cv2.morphologyEx(coloured, cv2.MORPH_OPEN, square(pitch / 8))
    dots = _dots(stout, pitch)
    at_dot, under_mark = cv2.dilate(dots, square(2)) > 0, cv2.dilate(maps.mark, square(1)) > HALF
    ink = _without_marks(likeness, at_dot | under_mark, coloured)
    ink = np.where(stout > dots, likeness, ink)  # a bar may be a wall, though the network calls it a mark
    ink[under_mark & (maps.wall < 255 * CLEAR)] = 0  # a mark that touches a wall is no part of it
    wall[mark > HALF] = np.minimum(wall, np.maximum(ink, UNDER_A_MARK))[mark > HALF]
    wall[at_dot] = ink[at_dot]
    cut = cut_edges(wall, outline, pitch)
    wall[tuple(cut.astype(int).T[::-1])] = 255
    crossing, cues = maps.crossing * found.mask, network_cues(found, far)
    bridges = crossing if crossing.max() > HALF or cues.vagueness > VAGUE else None
    return MazeImage(view, wall, 255 * outline, pitch, marks, cut, ink, cues, bridges)


def mark_map(found: LabelledView) -> Pixels:
    """Return the network's map of marks. Spots of colour are added, unless so many are a pattern."""
    spots = found.coloured
    if cv2.connectedComponents(spots)[0] - 1 > MOST_SPOTS:
        return found.maps.mark
    return cv2.max(found.maps.mark, np.minimum(spots, COLOUR_ALONE))


def network_cues(found: LabelledView, far: Peaks) -> NetworkCues:
    """Return the network's say on a maze: how likely it is one, how vague its walls are, and its peaks."""
    maps = found.maps
    vague = cv2.erode(cv2.inRange(maps.wall, np.array(255 * CLEAR), np.array(255 * SOLID)), square(1))
    chance, vagueness = (cv2.mean(each, found.mask)[0] / 255 for each in (maps.inside, vague))
    return NetworkCues(chance, vagueness, peaks_of(maps, found.view), far, found.context is not None)


def _dots(stout: Pixels, pitch: float) -> Pixels:
    """Return a mask of coloured spots less those shaped like a bar, which may be walls."""
    dots = stout.copy()
    for contour in outer_contours(dots):
        width, length = sorted(cv2.minAreaRect(contour)[1])
        if 2 * width < min(length, 0.8 * pitch):
            cv2.drawContours(dots, [contour], 0, 0, cv2.FILLED)
    return np.asarray(dots)


def _without_marks(likeness: Pixels, is_marked: Mask, coloured: Pixels) -> Pixels:
    """Return the page's ink less its marks, which may lie across a corridor. A wall under one stays."""
    if not is_marked.any():
        return likeness
    is_ink = (likeness > HALF) & (coloured == 0)
    count, strokes = cv2.connectedComponents(is_ink.view(np.uint8))
    under, beyond = (np.bincount(strokes[is_ink & side], minlength=count) for side in (is_marked, ~is_marked))
    return np.asarray(likeness * (~is_marked | (beyond > under).take(strokes)))

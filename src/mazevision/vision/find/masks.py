"""The mazes and the peaks in the network's maps."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import SOLID
from mazevision.vision.arrays import outer_contours
from mazevision.vision.find.outline import filled
from mazevision.vision.maze_image import Peaks
from mazevision.vision.nets.page import COARSE, Maps
from mazevision.vision.view import View, quantile, square

SMALLEST_MAZE = 0.002  # of the view's area
FAINTEST_PEAK = 0.03


def pitch_in(maps: Maps, region: Pixels) -> float:
    """Return the median of the network's pitch under a mask."""
    return float(quantile(maps.pitch[cv2.dilate(region, square(2))[::COARSE, ::COARSE] > 0]))


def peaks_of(maps: Maps, view: View) -> Peaks:
    """Return the local maxima of the network's maps of openings and ends, as points on the page."""
    opening, start, finish = maps.peaks
    height = np.maximum(start + finish, opening / 2)
    summits = (height == cv2.dilate(height, square(2))) & (height > FAINTEST_PEAK)
    points = view.to_page(np.argwhere(summits)[:, ::-1] * float(COARSE) + (COARSE - 1) / 2)
    near_opening = cv2.dilate(opening, square(1))[summits]
    return Peaks(points, near_opening, start[summits], finish[summits], COARSE * float(view.step.mean()))


def maze_masks(inside: Pixels, maps: Maps) -> list[Pixels]:
    """Return a mask of each large piece of `inside`, largest first; pieces that a wall links are one."""
    large = [each for each in outer_contours(inside) if cv2.contourArea(each) >= SMALLEST_MAZE * inside.size]
    linked = inside
    if len(large) > 1:
        with_walls = cv2.max(inside, (maps.wall > 255 * SOLID).view(np.uint8))
        _, linked = cv2.connectedComponents(with_walls, connectivity=4)
    groups: dict[int, list[Pixels]] = {}
    for outline in sorted(large, key=cv2.contourArea, reverse=True):
        groups.setdefault(int(linked[tuple(outline[0, 0, ::-1])]), []).append(outline)
    masks = []
    for number, group in groups.items():
        mask = cv2.drawContours(np.zeros_like(inside), group, -1, (1,), cv2.FILLED)
        if len(group) > 1:
            corridor = square(pitch_in(maps, mask) / 2)
            mask = filled(cv2.morphologyEx((linked == number).view(np.uint8), cv2.MORPH_CLOSE, corridor))
        masks.append(mask)
    return masks

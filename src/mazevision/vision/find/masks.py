"""The mazes and the peaks in the network's maps."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import SOLID
from mazevision.vision.find.outline import filled
from mazevision.vision.maze_image import Peaks
from mazevision.vision.nets.page import COARSE, Maps
from mazevision.vision.view import View, quantile, square

SMALLEST_MAZE = 0.002  # of the view's area
FAINTEST_PEAK = 0.03


def pitch_in(maps: Maps, region: Pixels) -> float:
    return float(quantile(maps.pitch[cv2.dilate(region, square(2))[::COARSE, ::COARSE] > 0]))


def peaks_of(maps: Maps, view: View) -> Peaks:
    opening, start, finish = maps.peaks
    height = np.maximum(start + finish, opening / 2)
    summits = (height == cv2.dilate(height, square(2))) & (height > FAINTEST_PEAK)
    points = view.to_page(np.argwhere(summits)[:, ::-1] * float(COARSE) + (COARSE - 1) / 2)
    near_opening = cv2.dilate(opening, square(1))[summits]
    return Peaks(points, near_opening, start[summits], finish[summits], COARSE * float(view.step.mean()))


def maze_masks(inside: Pixels, maps: Maps) -> list[Pixels]:
    """Return a mask of each piece that is large enough to be a maze, largest first.

    A wall may link several.
    """
    outlines, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    large = [outline for outline in outlines if cv2.contourArea(outline) >= SMALLEST_MAZE * inside.size]
    large = sorted(large, key=cv2.contourArea, reverse=True)
    groups: dict[int, list[Pixels]] = {0: large} if large else {}
    if len(large) > 1:
        is_wall = (maps.wall > 255 * SOLID).view(np.uint8)
        _, linked = cv2.connectedComponents(cv2.max(inside, is_wall), connectivity=4)
        groups = {}
        for outline in large:
            groups.setdefault(int(linked[tuple(outline[0, 0, ::-1])]), []).append(outline)
    regions = []
    for number, group in groups.items():
        regions.append(region := cv2.drawContours(np.zeros_like(inside), group, -1, (1,), cv2.FILLED))
        if len(group) > 1:
            corridor = square(pitch_in(maps, region) / 2)
            regions[-1] = filled(
                cv2.morphologyEx((linked == number).view(np.uint8), cv2.MORPH_CLOSE, corridor)
            )
    return regions

"""Running the network on a view of any size in bounded memory, and finding the mazes in what it says."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.network import label
from mazevision.vision.view import square

TILE = 640  # pixels a side that the network takes at once, at about 130 bytes each
OVERLAP = 48  # pixels either side of a seam; four corridors of context
PITCH_STEP = 4  # the pitch map is smooth, so it is kept this much smaller
LINK_LENGTH = 4  # pitches
MOST_MAZES = 24


@dataclass(frozen=True, eq=False)
class Maps:
    """The network's labels as uint8, where 255 is certain."""

    wall: Pixels
    inside: Pixels
    mark: Pixels
    small_pitch: Pixels

    def pitch_in(self, region: Pixels) -> float:
        return float(
            np.median(self.small_pitch[cv2.dilate(region, square(2))[::PITCH_STEP, ::PITCH_STEP] > 0])
        )


def maps_of(pixels: Pixels) -> Maps:
    height, width = pixels.shape[:2]
    layers = np.empty((3, height, width), np.uint8)
    pitch = np.empty_like(layers[0, ::PITCH_STEP, ::PITCH_STEP], np.float32)
    for top, bottom in _spans(height):
        for left, right in _spans(width):
            y, x = max(0, top - OVERLAP), max(0, left - OVERLAP)
            labels = label(pixels[y : bottom + OVERLAP, x : right + OVERLAP])
            core = np.s_[top - y : bottom - y, left - x : right - x]
            for layer, chances in zip(layers, (labels.wall, labels.inside, labels.mark), strict=True):
                layer[top:bottom, left:right] = cv2.convertScaleAbs(chances[core], alpha=255)
            small = labels.pitch[core][::PITCH_STEP, ::PITCH_STEP]
            pitch[top // PITCH_STEP :, left // PITCH_STEP :][: small.shape[0], : small.shape[1]] = small
    return Maps(layers[0], layers[1], layers[2], pitch)


def _spans(length: int) -> list[tuple[int, int]]:
    count = 1 if length <= TILE else -(-length // (TILE - 2 * OVERLAP))
    starts = [length * index // count // PITCH_STEP * PITCH_STEP for index in range(count)]
    return list(zip(starts, [*starts[1:], length], strict=True))


def maze_regions(maps: Maps, smallest: float) -> list[Pixels]:
    """A mask of each maze that takes up at least this share of the view, largest first."""
    inside = (maps.inside > 127).view(np.uint8)
    regions = _pieces(inside, smallest)
    return _pieces(inside | _links(maps, regions), smallest) if len(regions) > 1 else regions


def _pieces(mask: Pixels, smallest: float) -> list[Pixels]:
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    large = [index for index in np.argsort(-areas)[:MOST_MAZES] if areas[index] >= smallest * mask.size]
    return [(numbers == index + 1).view(np.uint8) for index in large]


def _links(maps: Maps, regions: list[Pixels]) -> Pixels:
    """Lone corridors between regions, which make them one maze."""
    pitch = maps.pitch_in(regions[0])
    corridors = cv2.morphologyEx((maps.wall > 127).view(np.uint8), cv2.MORPH_CLOSE, square(0.55 * pitch))
    near: Pixels = np.zeros_like(corridors)
    for region in regions:
        near += cv2.dilate(region, square(LINK_LENGTH * pitch))
    return np.where(near > 1, corridors, 0)

"""Finding mazes, their walls and their marks with the network: first the whole page, then each close up."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.fusion import fused, page_ink
from mazevision.vision.marks import coloured_marks, describe_marks
from mazevision.vision.network import Labels, label
from mazevision.vision.outline import enclosed, filled
from mazevision.vision.records import Sighting
from mazevision.vision.view import Pyramid, View, square

OVERVIEW_SIDE = 384  # pixels
SMALLEST_MAZE = 0.006  # of the page's area
CLOSE_UP_PITCH = 12.0  # pixels; the network knows this scale best
SMALLEST_CLOSE_UP = 220  # pixels across, so that a maze of a few cells keeps its detail
LARGEST_CLOSE_UP = 3_000_000  # pixels; bounds the time and memory
FINEST_PITCH = 6.0  # pixels; under it the network's walls run together
PITCH_SLACK = 1.45  # a close-up that is further off its scale is taken again
MARGIN = 0.07  # of the maze's size, to take in its marks
MOST_MAZES = 24


def survey(pyramid: Pyramid) -> list[Sighting]:
    overview = pyramid.whole(OVERVIEW_SIDE)
    labels = label(overview.pixels)
    sightings: list[Sighting] = []
    for region in _regions(labels.inside, SMALLEST_MAZE * labels.inside.size):
        places = overview.to_page(np.argwhere(region)[:, ::-1].astype(float))
        pitch = float(np.median(labels.pitch[region])) * overview.step.mean()
        for sighting in _close_up(pyramid, places, pitch, retakes=2):
            if not any(overlap(sighting, other) > 0.5 for other in sightings):
                sightings.append(sighting)
    return sightings


def overlap(one: Sighting, other: Sighting) -> float:
    """The share of one sighting that lies in the other."""
    step = 1 + max(one.view.size) // 60
    places = np.argwhere(one.inside[::step, ::step] > 127)[:, ::-1] * step
    return float(_covers(other.view, other.inside > 127, one.view.to_page(places.astype(float))).mean())


def _covers(view: View, mask: Pixels, page_points: Points) -> Pixels:
    xs, ys = np.clip(view.from_page(page_points).round().astype(int) + 1, 0, np.array(view.size) + 1).T
    covered: Pixels = np.pad(mask, 1)[ys, xs]
    return covered


def _regions(inside: Pixels, smallest: float) -> list[Pixels]:
    _, numbers, stats, _ = cv2.connectedComponentsWithStats((inside > 0.5).view(np.uint8), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    return [numbers == index + 1 for index in np.argsort(-areas)[:MOST_MAZES] if areas[index] >= smallest]


def _close_up(pyramid: Pyramid, places: Points, pitch: float, *, retakes: int) -> list[Sighting]:
    """The mazes that lie at these places of the page."""
    extent = np.ptp(places, axis=0) + 1
    scale = _scale(extent, pitch)
    if scale * pitch < FINEST_PITCH:
        return []
    view = pyramid.around(places, margin=MARGIN * extent.max() + 1.5 * pitch, scale=scale)
    labels = label(view.pixels)
    sightings = []
    for region in _regions(labels.inside, 0.015 * extent.prod() * scale**2):
        if _covers(view, region, places).mean() < 0.05:
            continue
        own_pitch = float(np.median(labels.pitch[region])) * view.step.mean()
        own_places = view.to_page(np.argwhere(region[::2, ::2])[:, ::-1] * 2.0)
        off_scale = abs(np.log(_scale(np.ptp(own_places, axis=0) + 1, own_pitch) / scale)) > np.log(
            PITCH_SLACK
        )
        if retakes and (off_scale or _runs_off(pyramid, view, region)):
            sightings += _close_up(pyramid, own_places, own_pitch, retakes=retakes - 1)
        elif sighting := _sighting(view, labels, region, own_pitch / view.step.mean()):
            sightings.append(sighting)
    return sightings


def _scale(extent: Points, pitch: float) -> float:
    wanted = max(CLOSE_UP_PITCH / pitch, SMALLEST_CLOSE_UP / extent.max())
    return float(min(wanted, np.sqrt(LARGEST_CLOSE_UP / extent.prod())))


def _runs_off(pyramid: Pyramid, view: View, region: Pixels) -> bool:
    """The region touches a side of the view beyond which the page goes on."""
    far_corner = view.origin + view.step * view.size
    room = np.concatenate([view.origin, pyramid.size - far_corner]) > 4 * view.step.max()
    touched = [side.any() for side in (region[:, 0], region[0], region[:, -1], region[-1])]
    return bool((room & touched).any())


def _sighting(view: View, labels: Labels, region: Pixels, pitch: float) -> Sighting | None:
    wall, inside, mark = (
        (255 * layer).astype(np.uint8) for layer in (labels.wall, labels.inside, labels.mark)
    )
    region = enclosed(wall, filled(region.view(np.uint8)), pitch)
    if not region.any():
        return None
    ink = page_ink(view.pixels, wall, region, pitch)
    coloured = coloured_marks(view.pixels, wall, 255 * region, pitch)
    mark = cv2.max(mark, coloured * cv2.dilate(region, square(0.3 * pitch)))
    wall = fused(cv2.subtract(wall, coloured), ink, mark, region)
    return Sighting(
        view,
        wall,
        255 * region,
        pitch,
        describe_marks(mark, view.pixels, wall, 255 * region, pitch),
        cv2.mean(inside, region)[0] / 255,
    )

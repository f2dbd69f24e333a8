"""Finding mazes with the network: first on the whole page, then each close up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, box_of, boxes_meet
from mazevision.maze.scene import CLEAR, SOLID
from mazevision.vision.arrays import HALF, flood, outer_contours
from mazevision.vision.cues.spots import coloured_marks
from mazevision.vision.find.outline import fill_holes
from mazevision.vision.find.region import Region
from mazevision.vision.maze_image import Peaks
from mazevision.vision.nets.context import Context, Contexts
from mazevision.vision.nets.page import COARSE, TYPICAL_PITCH, Maps, predict_maps
from mazevision.vision.view import Pyramid, View, quantile, square

OVERVIEW_SIDE = 384  # pixels; a quick look doubles it where that shows no maze
SMALLEST_CLOSE_UP = 240  # pixels across, so that a maze of a few cells keeps its detail
LARGEST_CLOSE_UP = 1_600_000  # pixels; bounds the time and memory
THRIFTY_CLOSE_UP, THRIFTY_PITCH = 250_000, 9.5  # a larger close-up makes do with this pitch
FINEST_PITCH, WIDEST_PITCH = 5.0, 40.0  # pixels; the network's range
SCALE_SLACK = 1.45  # a close-up that is further off its scale is taken again, and a second look differs so
MARGIN = 0.08  # of the maze's size, to take in its marks
SECOND_SHARE = 0.6  # of the maps, after a second look
LEAST_OVERLAP = 0.08  # of a region, that lies in a maze that was found there
SMALLEST_MAZE = 0.002  # of the view's area
FAINTEST_PEAK = 0.03


@dataclass(frozen=True, eq=False)
class LabelledView:
    """A view with the network's maps of it, and the one maze in it that is meant."""

    view: View
    maps: Maps
    mask: Pixels
    pitch: float  # in view pixels
    context: Context | None = None  # the encoder's, where it was asked

    @cached_property
    def region(self) -> Region:
        return Region(self.view.places_in(self.mask), self.pitch * float(self.view.step.mean()))

    @cached_property
    def coloured(self) -> Pixels:
        """A mask of the spots in and beside the maze whose hue is neither the walls' nor the floor's."""
        spots = coloured_marks(self.view.pixels, self.maps.wall, 255 * self.mask, self.pitch)
        return cv2.min(spots, cv2.dilate(255 * self.mask, square(self.pitch)))

    def share_of(self, region: Region) -> float:
        """Return the share of the region that lies in this maze."""
        return self.view.share_in(self.mask, region.places) if boxes_meet(self.region.box, region.box) else 0

    def is_at(self, region: Region) -> bool:
        """Return whether this maze is the one at a region: that holds its middle, or partly lies in it."""
        gap = np.hypot(*(region.places - self.region.places.mean(axis=0)).T).min()
        return bool(gap < 2 * region.pitch or self.share_of(region) > LEAST_OVERLAP)


@dataclass(frozen=True, eq=False)
class Finder:
    """Finds the mazes of a page, less those that are done. With `contexts`, it asks the encoder."""

    pyramid: Pyramid
    done: list[Region]
    contexts: Contexts | None = None

    def search(
        self, likely: list[Region], possible: list[Region], pointed: list[Region]
    ) -> tuple[list[LabelledView], Peaks]:
        """Return a close-up of each maze that a view of the whole page shows, and the peaks of that view.

        It also looks in regions made `likely` by the ink, `possible` by an earlier look, or `pointed` to.
        """
        for side in (OVERVIEW_SIDE, 2 * OVERVIEW_SIDE):
            overview = self.pyramid.whole(side)
            context = self.contexts.of(overview) if self.contexts else None
            maps = predict_maps(overview, context)
            # Largest first, or a part that one look saw would stand for the whole that another saw.
            regions = [found.region for found in self._mazes_in(overview, maps, context)] + possible
            taken = self.mazes_at(likely + sorted(regions, key=lambda own: -own.extent.prod()), pointed)
            if taken or self.done or self.contexts or side >= max(self.pyramid.size):
                break
            likely = possible = []
        return taken, peaks_of(maps, overview)

    def mazes_at(self, regions: list[Region], pointed: list[Region]) -> list[LabelledView]:
        """Return a close-up of each maze in these regions, and in the middle of those `pointed` to."""
        taken: list[LabelledView] = []

        def is_new(region: Region) -> bool:
            """Return whether most of the region lies outside the mazes found so far."""
            if region in pointed:
                region = Region(region.places.mean(axis=0, keepdims=True), region.pitch)
            return sum(other.share_of(region) for other in taken) < 0.5

        for region in filter(is_new, regions + pointed):
            for found in self._close_ups(region):
                if is_new(found.region):
                    taken.append(found)
        return taken

    def second_look(self, first: LabelledView) -> LabelledView | None:
        """Return the same maze with its maps averaged over two scales; None if it is too large, or lost."""
        zoom = SCALE_SLACK if first.pitch < WIDEST_PITCH / 2 else 1 / SCALE_SLACK
        area = first.mask.size * zoom**2
        if area > LARGEST_CLOSE_UP:
            return None
        corners = first.view.to_page(np.array([(0.0, 0.0), np.subtract(first.view.size, 1)]))
        view = self.pyramid.around(corners, margin=0, scale=zoom / float(first.view.step.mean()))
        maps = predict_maps(view, first.context, mirrored_too=area < THRIFTY_CLOSE_UP)

        def blend(own: Pixels, earlier: Pixels, step: int = 1) -> Pixels:
            """Return the weighted mean of a map and the first look's; both may be `step` times smaller."""
            earlier = view.warp_from(first.view, earlier, step)
            return cv2.addWeighted(own, SECOND_SHARE, earlier, 1 - SECOND_SHARE, 0)

        fine = ("wall", "inside", "mark", "crossing")
        blends = {name: blend(getattr(maps, name), getattr(first.maps, name)) for name in fine}
        peaks = np.array([blend(*pair, COARSE) for pair in zip(maps.peaks, first.maps.peaks, strict=True)])
        found = self._mazes_in(view, replace(maps, peaks=peaks, **blends), first.context)
        return next((own for own in found if own.share_of(first.region) > 0.5), None)

    def _mazes_in(self, view: View, maps: Maps, context: Context | None) -> list[LabelledView]:
        """Return each maze that the network's maps of a view show, less those that are done."""
        is_free = np.ones_like(maps.inside)
        shown = box_of(view.to_page(np.array([(0.0, 0.0), view.size])))
        for region in (region for region in self.done if boxes_meet(region.box, shown)):
            hull = cv2.convexHull(view.from_page(region.places).round().astype(np.int32))
            cv2.fillConvexPoly(is_free, hull, (0,))
            cv2.polylines(is_free, [hull], True, (0,), 2 + round(1.5 * region.pitch / view.step.mean()))
        maps = replace(maps, wall=maps.wall * is_free, inside=maps.inside * is_free)
        masks = _maze_masks((maps.inside > HALF).view(np.uint8), maps)
        return [LabelledView(view, maps, mask, _pitch_in(maps, mask), context) for mask in masks]

    def _close_ups(self, region: Region, retakes: int = 3, margin: float = MARGIN) -> Iterator[LabelledView]:
        """Yield the mazes at a region, each taken again until it is whole and at its own scale."""
        scale = _best_scale(region, margin)
        if scale * region.pitch < FINEST_PITCH:
            return
        room = margin * region.extent.max() + 1.5 * region.pitch
        view = self.pyramid.around(region.places, margin=room, scale=scale)
        context = self.contexts.of(view) if self.contexts else None
        for found in self._mazes_in(view, predict_maps(view, context), context):
            if not found.is_at(region):
                continue
            if retakes and _runs_off(self.pyramid, found):
                yield from self._close_ups(found.region, retakes - 1, 3 * margin)
            elif retakes and abs(np.log(_best_scale(found.region, MARGIN) / scale)) > np.log(SCALE_SLACK):
                yield from self._close_ups(found.region, retakes - 1)
            else:
                yield found


def _best_scale(region: Region, margin: float) -> float:
    """Return the view pixels to a page pixel at which the region is best read."""
    least, most = TYPICAL_PITCH / region.pitch, WIDEST_PITCH / region.pitch
    wanted = np.clip(SMALLEST_CLOSE_UP / region.extent.max(), least, most)
    area = (region.extent + 2 * margin * region.extent.max()).prod()
    thrifty = max(np.sqrt(THRIFTY_CLOSE_UP / area), THRIFTY_PITCH / region.pitch)
    return float(min(wanted, thrifty, np.sqrt(LARGEST_CLOSE_UP / area)))


def _runs_off(pyramid: Pyramid, found: LabelledView) -> bool:
    """Return whether the maze, or a corridor that leads on from it, leaves the view but not the page."""
    view, mask = found.view, found.mask
    linked = flood(cv2.max(mask, (found.maps.wall > 255 * SOLID).view(np.uint8)), cv2.minMaxLoc(mask)[3])
    mask = cv2.morphologyEx(linked, cv2.MORPH_CLOSE, square(found.pitch / 2))
    mask = mask * (found.maps.inside > 255 * CLEAR / 2)  # a frame or a table's edge is no corridor
    far_corner = view.origin + view.step * view.size
    room = np.concatenate([view.origin, pyramid.size - far_corner]) > COARSE * view.step.max()
    touched = [side.sum() > found.pitch for side in (mask[:, 0], mask[0], mask[:, -1], mask[-1])]
    return bool((room & touched).any())


def _pitch_in(maps: Maps, region: Pixels) -> float:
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


def _maze_masks(inside: Pixels, maps: Maps) -> list[Pixels]:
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
            corridor = square(_pitch_in(maps, mask) / 2)
            mask = fill_holes(cv2.morphologyEx((linked == number).view(np.uint8), cv2.MORPH_CLOSE, corridor))
        masks.append(mask)
    return masks

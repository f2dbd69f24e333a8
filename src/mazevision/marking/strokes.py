"""Telling a drawn line from the walls by where it runs, whatever its colour.

Take a wall away, and it leaves a room two corridors wide. Take a line away, and it leaves one corridor.
"""

from typing import NamedTuple

import cv2
import numpy as np

from mazevision.marking.filters import dilate, label_blobs
from mazevision.marking.ink import FAINTEST, PENCIL_REACH
from mazevision.marking.raster import MazeRaster
from mazevision.maze.graph import Mask, Nodes, Pixels, unbranched_runs
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of
from mazevision.vision.view import quantile, square

CREST = 0.65  # of the darkest ink close by; what is paler is the blur between two strokes
SHORTEST_RUN = 2.5  # pitches without a fork; a shorter wall may leave no room either
SHORTEST_LINE = 6  # pitches, in all its runs
# Times the usual room, in a maze that is solved and in one that is not.
# A wall leaves 2, or 1.5 if the line runs beside it.
ONE_CORRIDOR = (1.22, 1.35)
BROADEST = 0.33  # of a corridor; a broader run is a wall, however little room it leaves
USUAL_ROOM = 0.6  # a quantile, above the middle because the line halves some corridors
WIDEST_ROOM = 1.2  # pitches as they were read, which a line may have halved; more is a hall
READ_AS_WALL = 0.8  # of a run
OTHER_SHADE = 0.2  # of the walls' darkness
SAME_SHADE = 0.25  # of the difference between the line's and the walls'
FORK = 5  # pixels from the middle of a fork to its runs


class ClassifiedInk(NamedTuple):
    line: Mask  # the ink that runs along the middle of a corridor
    walls: Mask  # of the rest, the runs that were read as wall from end to end


def classify_ink(raster: MazeRaster, darkness: Pixels, shades: Pixels) -> ClassifiedInk:
    """Return the maze's ink sorted into line and walls, by the place and shade of each run between forks."""
    is_read = raster.frame.wall > 0
    ink = _ink_mask(raster, darkness)
    skeleton = skeleton_of(ink.view(np.uint8)) > 0
    places = np.argwhere(skeleton)
    chains: list[Nodes] = [places[run] for run in unbranched_runs(pixel_edges(skeleton), len(places))]
    radii = _distances_to(~ink)
    middle = _runs_of_one_pen(_line_runs(raster, chains, skeleton, radii), chains, skeleton, shades)
    unread = np.zeros_like(skeleton)
    for chain in chains:
        if is_read[*chain.T].mean() < READ_AS_WALL:
            unread[*chain[1:-1].T] = True
    others, line = skeleton & ~middle, np.zeros_like(ink)
    if middle.any() and others.any():
        wall_radius = np.median(radii[others])
        line = ink & (_distances_to(others) > np.maximum(_distances_to(middle), wall_radius))
    is_wall = _distances_to(others & ~unread) <= _distances_to(unread | middle)
    return ClassifiedInk(line, is_wall & dilate(is_read, 1) & ~line)


def crests(darkness: Pixels, reach: float) -> Mask:
    """Return the pixels that are nearly as dark as any within `reach`: strokes, without their blur."""
    return np.asarray(darkness > cv2.convertScaleAbs(cv2.dilate(darkness, square(reach)), alpha=CREST))


def _ink_mask(raster: MazeRaster, darkness: Pixels) -> Mask:
    """Return a mask of the walls and the line together, with hollow or patterned walls filled."""
    floor = np.quantile(darkness[::3, ::3][raster.is_inside[::3, ::3]], 0.25)
    is_dark = crests(darkness, 2) & (darkness > floor + 2 * FAINTEST)
    is_wall = cv2.erode(raster.frame.wall, square(1)) > 0
    ink = (is_dark | is_wall) & dilate(raster.is_inside, raster.pitch / 2)
    ink[[0, -1]] = ink[:, [0, -1]] = False
    return np.asarray(ink)


def _line_runs(raster: MazeRaster, chains: list[Nodes], skeleton: Mask, radii: Pixels) -> Mask:
    """Return the runs of the skeleton that are a drawn line."""
    usual = _usual_room(raster, skeleton)
    broadest = max(BROADEST * usual, PENCIL_REACH)
    chains = [chain for chain in chains if quantile(radii[*chain.T]) <= broadest]
    line = _cramped_runs(raster, chains, skeleton, usual)
    if not line.any():
        return line
    # The line made the corridors seem narrower than they are.
    return _cramped_runs(raster, chains, skeleton, _usual_room(raster, skeleton & ~line))


def _cramped_runs(raster: MazeRaster, chains: list[Nodes], skeleton: Mask, usual: float) -> Mask:
    """Return the long runs whose removal would leave no more than one corridor, of `usual` half-width."""
    others, is_inner = skeleton.copy(), ~dilate(~raster.is_inside, usual / 2)
    most = usual * (ONE_CORRIDOR[0] if raster.answer.solution.status == "solved" else ONE_CORRIDOR[1])
    # The longest go first: a wall between two passes of the line has no room until the line is gone.
    for chain in sorted(chains, key=len, reverse=True):
        if len(chain) < 2 * usual * SHORTEST_RUN:
            break
        if is_inner[*chain.T].mean() > 0.5 and _room_along(chain, others, usual) < most:
            others[*chain[1:-1].T] = False
    line = skeleton & ~others
    if not line.any():
        return line
    # Corridors differ in width, so a little of it is no evidence, unless it stands clear of every wall.
    groups, blobs = label_blobs(dilate(line, 2 * usual))[line], label_blobs(skeleton)
    is_clear = np.bincount(blobs[line], minlength=blobs.max() + 1) > 0.9 * np.bincount(blobs[skeleton])
    line[line] = (np.bincount(groups)[groups] > 2 * usual * SHORTEST_LINE) | is_clear[blobs[line]]
    return line


def _runs_of_one_pen(line: Mask, chains: list[Nodes], skeleton: Mask, shades: Pixels) -> Mask:
    """Return the line with adjoining runs of its own shade, and without those of the walls' other shade."""
    if not line.any() or line[skeleton].all():
        return line
    own, walls = np.median(shades[line]), np.median(shades[skeleton & ~line])
    if abs(own - walls) < OTHER_SHADE * walls:
        return line
    alike = line.copy()
    for chain in (chain for chain in chains if len(chain) > 2 * FORK):
        likeness = (np.median(shades[*chain.T]) - walls) / (own - walls)
        if abs(likeness - 1) < SAME_SHADE:
            alike[*chain[1:-1].T] = True
        elif likeness < SAME_SHADE:
            alike[*chain[1:-1].T] = False
    blobs = label_blobs(dilate(alike, FORK))
    return alike & np.isin(blobs, np.unique(blobs[line & alike]))


def _distances_to(mask: Mask) -> Pixels:
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5)


def _usual_room(raster: MazeRaster, skeleton: Mask) -> float:
    """Return the distance from the middle of most corridors to the middle of their walls."""
    room = _distances_to(skeleton)
    is_middle = (room > cv2.dilate(room, square(1)) - 0.5) & raster.is_inside
    rooms = room[is_middle & (room < WIDEST_ROOM * raster.pitch)].astype(float)
    if not rooms.any():
        return raster.pitch / 2
    return float(np.quantile(rooms, USUAL_ROOM, weights=rooms**2, method="inverted_cdf"))


def _room_along(chain: Nodes, skeleton: Mask, usual: float) -> float:
    """Return the radius of the room that removing the run `chain` would leave, in most places."""
    reach = round(3 * usual)
    (top, left), (bottom, right) = np.maximum(chain.min(axis=0) - reach, 0), chain.max(axis=0) + reach
    others, own = skeleton[top:bottom, left:right].copy(), tuple((chain - (top, left)).T)
    others[own] = False
    return float(np.median(cv2.dilate(_distances_to(others), square(usual / 2))[own]))

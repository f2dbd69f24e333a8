"""The line on a page that has no blank, told from the walls by its colour and by where it runs."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.marking.filters import blur, channel_max, colours_under, dilate, label_blobs, to_grey
from mazevision.marking.floor import is_inked_from_an_end
from mazevision.marking.ink import BROADEST_PEN, FAINTEST, Ink, estimate_paper, floor_level, threshold_line
from mazevision.marking.puzzle import DrawnMaze
from mazevision.marking.raster import MazeRaster
from mazevision.marking.strokes import classify_ink, crests
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Mask, Pixels
from mazevision.vision.arrays import wider_than
from mazevision.vision.view import square, values_at

# A pixel's tint, of 255, against the share of the walls' darkness that it then needs to be wall.
WALL_LIKE = ((15, 45), (0.65, 0.95))
NEIGHBOURHOODS = 6  # along each side, each with its own colour of wall
MIDDLE = 0.6  # of the clearance; no wall lies so near the middle of a passage
WALL_COLOURED = 0.3  # of the ink that was not read as wall; with more, the line has the walls' colour
DARK_FLOOR = 0.5  # of the walls' brightness; on a darker one, lines are lighter than the floor
FRINGE = 2  # pixels of a wall's blurred edge, at least
# In pitches.
ORNAMENT = 2  # what spans less is a picture, a letter or a speck
CRUMB = 0.8  # what is as dark as a wall, and this small, is no wall

LONGEST_COVER = 0.6  # corridor widths of a wall that a line may hide
BESIDE_LINE = 0.75  # of the line's darkness; what is paler is the floor of a narrow gap
DIRECTIONS = 16  # with fewer, a thin wall slips between two of them
NARROW_ROUTE = 0.25  # of its length


@dataclass(frozen=True, eq=False, kw_only=True)
class Separation(DrawnMaze):
    erased: Mask  # the line with its blurred edge
    paper: Pixels  # what lies under it
    covered: Mask  # the walls among that


def separate_line(raster: MazeRaster, page: Pixels) -> Separation:
    """Return the drawn line apart from the walls, on the page from which the maze was read."""
    picture = raster.crop(page)
    floor, wall = floor_level(raster, picture), np.median(to_grey(picture)[raster.frame.wall > 0])
    is_negative, is_trail = floor < DARK_FLOOR * wall, DARK_FLOOR * wall <= floor < wall
    soft = blur(~picture if is_negative else picture)
    # A coloured trail on pale paper takes a dark line, and must not pass for one itself.
    paper = estimate_paper(raster, soft, raster.corridor_width / 4 if is_trail else np.inf)
    channels = cv2.bitwise_not(cv2.divide(soft, paper, scale=255))
    darkness = channel_max(channels)
    walls = raster.frame.wall > 0 if is_trail else _wall_mask(raster, channels, darkness)
    is_dark = (darkness > 3 * FAINTEST) & ~dilate(walls, FRINGE)
    broad = cv2.morphologyEx(is_dark.view(np.uint8), cv2.MORPH_OPEN, square(BROADEST_PEN * raster.pitch))
    fringe = _fringe_width(raster, walls, darkness)
    hidden = dilate(walls | (broad > 0), fringe)
    line, faint = threshold_line(raster, darkness, paper, hidden, ORNAMENT)
    line = _without_artwork(raster, line, fringe)
    covered = _walls_under(raster, line, walls, darkness, fringe)
    walls, hidden = walls | covered, hidden | dilate(covered, fringe)
    mended = dilate(covered, 2 * fringe)  # or the line's colour would stay in the wall, and pass for a mark
    erased = (dilate(line, fringe + 1) & ~dilate(walls, 1) & raster.is_inside) | mended
    grain = np.median(colours_under(cv2.subtract(paper, soft), ~hidden, every=9))
    bare = cv2.subtract(paper, np.full_like(paper, grain))
    if covered.any():
        bare[mended & walls] = np.median(colours_under(soft, walls, every=9), axis=0)
    is_complete, is_inked = _is_read_plainly(raster), is_inked_from_an_end(raster, soft)
    ink = Ink(line & ~hidden, faint & ~hidden, hidden, walls, is_complete, has_inked_floor=is_inked)
    bare = cv2.bitwise_not(bare) if is_negative else bare
    return Separation(raster, ink, raster.frame.to_page, erased=erased, paper=bare, covered=covered)


def _wall_mask(raster: MazeRaster, channels: Pixels, darkness: Pixels) -> Mask:
    """Return the pixels that were read as wall, have the walls' colour, and bar no passage."""
    is_read = raster.frame.wall > 0
    is_crest = is_read & (darkness >= cv2.dilate(darkness, square(1)) * 0.95) & (darkness > FAINTEST)
    seen = np.atleast_3d(channels).astype(np.float32)
    near = dilate(raster.is_inside, raster.pitch / 2) & (darkness > FAINTEST)
    colours, wall_colours = (
        np.ascontiguousarray(colours_under(each, near).T) + FAINTEST
        for each in (seen, _usual_colours(seen, is_crest))
    )
    shades = np.zeros(near.shape, np.float32)
    shades[near] = strength = np.minimum.reduce([*(colours / wall_colours)])
    tint = np.maximum.reduce([*(colours - strength * wall_colours)])
    walls, plain, is_tinted = np.zeros((3, *near.shape), bool)
    walls[near] = strength > np.interp(tint, *WALL_LIKE)
    plain[near] = strength > WALL_LIKE[1][1]
    is_tinted[near] = tint > WALL_LIKE[0][1]
    # A reading may lose walls that a line cuts off. If the line has another colour, they are known by theirs.
    unread = near & ~dilate(is_read, FRINGE + 1)
    is_distinct = (walls & unread).sum() < WALL_COLOURED * unread.sum()
    walls &= ~unread | (dilate(plain, 1) & is_distinct)
    # A line with the walls' own colour is known only by where it runs, and so is a wall with another.
    strokes, middles = classify_ink(raster, darkness, shades), _passage_middles(raster)
    may_be_wall = near & ~middles & dilate(raster.is_inside, FRINGE + 1) & crests(darkness, FRINGE + 1)
    if raster.answer.solution.status == "solved" and _is_read_plainly(raster):
        walls |= may_be_wall & dilate(is_read, 1) & ~dilate(strokes.line, FRINGE)
    else:
        walls |= may_be_wall & strokes.walls & ~dilate(is_tinted, FRINGE)
    if 2 * is_tinted[strokes.line].sum() < strokes.line.sum():
        walls &= ~dilate(strokes.line, 1) | strokes.walls
    is_by_line = dilate(wider_than(CRUMB * raster.pitch, walls & middles), 2 * raster.pitch)
    walls &= ~(middles & is_by_line)
    # A doubled pencil line is nearly as dark as a wall. The stub that an opaque line cuts off is fully so.
    stubs = wider_than(raster.pitch / 5, walls & dilate(plain, 1) & ~is_by_line)
    return wider_than(CRUMB * raster.pitch, walls) | stubs


def _is_read_plainly(raster: MazeRaster) -> bool:
    """Return whether the reading has no sign of a line taken for wall: no doubt, dispute or narrow lanes."""
    is_narrow = values_at(raster.depth, raster.graph.points[raster.route]) < raster.corridor_width / 3
    is_doubted = raster.has_doubt(Concern.UNCLEAR) or raster.is_disputed
    return not is_doubted and bool(is_narrow.sum() < NARROW_ROUTE * len(is_narrow))


def _without_artwork(raster: MazeRaster, line: Mask, fringe: int) -> Mask:
    """Return the line less each part that lies mostly on a picture, a word or an arrow."""
    marked = np.zeros(line.shape, np.uint8)
    for x, y, radius in raster.marks.round().astype(int).tolist():
        cv2.circle(marked, (x, y), radius, (1,), cv2.FILLED)
    # The part beyond a wall that it has crossed belongs to the line.
    reach = max(raster.pitch - raster.corridor_width, 0) / 2 + fringe + FRINGE
    parts = label_blobs(dilate(line, reach))[line]
    kept = line.copy()
    kept[line] = (np.bincount(parts, marked[line]) < 0.7 * np.bincount(parts))[parts]
    return kept


def _walls_under(raster: MazeRaster, line: Mask, walls: Mask, darkness: Pixels, fringe: int) -> Mask:
    """Return where a wall goes on beneath an opaque line: it shows on both sides, with no floor between."""
    covered = np.zeros_like(line)
    if not (line.any() and walls.any()):
        return covered
    depths = (cv2.distanceTransform(each.view(np.uint8), cv2.DIST_L2, 3)[each] for each in (line, walls))
    width, thickness = (2 * np.quantile(each, 0.95) for each in depths)
    half = round(min(1.3 * width + 2 * (fringe + FRINGE), LONGEST_COVER * raster.corridor_width) / 2)
    trim = max(half // 4, half - round(0.75 * thickness))  # leaves a ruler too long to fit across a wall
    is_floor = darkness < BESIDE_LINE * np.median(darkness[line])
    for turn in np.arange(DIRECTIONS) * np.pi / DIRECTIONS:
        ruler = np.zeros((2 * half + 1,) * 2, np.uint8)
        reach = np.round(half * np.array([np.cos(turn), np.sin(turn)]))
        cv2.line(ruler, (half - reach).astype(int).tolist(), (half + reach).astype(int).tolist(), (1,))
        ruler |= ruler[::-1, ::-1]
        # Only walls that lie along the ruler go on under the line; a narrow corridor's sides lie across.
        short = ruler[trim : len(ruler) - trim, trim : len(ruler) - trim]
        lengthwise = dilate(cv2.morphologyEx(walls.view(np.uint8), cv2.MORPH_OPEN, short) > 0, FRINGE) & walls
        gaps = (cv2.morphologyEx(lengthwise.view(np.uint8), cv2.MORPH_CLOSE, ruler) > 0) & ~walls
        covered |= gaps & (cv2.dilate((gaps & is_floor).view(np.uint8), ruler) == 0)
    return np.asarray(covered & dilate(line, fringe + 1))


def _usual_colours(channels: Pixels, where: Mask) -> Pixels:
    """Return a smooth picture of the local median colour of the pixels in `where`."""
    ys, xs = np.nonzero(where)
    ys, xs = ys[:: 1 + len(ys) // 8000], xs[:: 1 + len(xs) // 8000]
    height, width, count = channels.shape
    colours = channels[ys, xs]
    overall = np.median(colours, axis=0) if len(ys) else 255
    medians = np.full((NEIGHBOURHOODS, NEIGHBOURHOODS, count), overall, np.float32)
    down, across = ys * NEIGHBOURHOODS / height - 0.5, xs * NEIGHBOURHOODS / width - 0.5
    for row, column in np.ndindex(NEIGHBOURHOODS, NEIGHBOURHOODS):
        is_near = np.maximum(np.abs(down - row), np.abs(across - column)) < 1
        if is_near.sum() > len(ys) / NEIGHBOURHOODS**2:
            medians[row, column] = np.median(colours[is_near], axis=0)
    return np.atleast_3d(cv2.resize(medians, (width, height)))


def _passage_middles(raster: MazeRaster) -> Mask:
    """Return a band along the middle of each passage of a grid, whose lattice says where walls can be."""
    middles = np.zeros(raster.size[::-1], np.uint8)
    if raster.answer.solution.grid and not len(raster.answer.tunnels):
        passages = raster.graph.points[raster.graph.edges].round().astype(np.int32)
        cv2.polylines(middles, list(passages), False, (1,), max(round(MIDDLE * raster.corridor_width), 1))
    return middles > 0


def _fringe_width(raster: MazeRaster, walls: Mask, darkness: Pixels) -> int:
    """Return the width of the walls' blurred edge in most places, in pixels."""
    within = raster.is_inside[::2, ::2]
    away = cv2.distanceTransform((~walls).view(np.uint8), cv2.DIST_L2, 3)[::2, ::2][within].round()
    dark, rings = darkness[::2, ::2][within], range(FRINGE, FRINGE + 1 + round(raster.corridor_width / 4))
    levels = [np.quantile(np.append(dark[away == ring + 1], [0]), 0.7) for ring in rings]
    return next(ring for ring, level in zip(rings, levels, strict=True) if level < min(levels) + FAINTEST / 2)

"""Sightings from a close-up: its walls by the network, and by the page's own ink."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import CLEAR, SOLID
from mazevision.vision.cues.marks import describe_marks, with_signs
from mazevision.vision.cues.spots import coloured_marks
from mazevision.vision.find.cuts import cut_edges
from mazevision.vision.find.drawn_route import drawn_route
from mazevision.vision.find.outline import enclosed
from mazevision.vision.find.regions import peaks_of
from mazevision.vision.find.survey import CloseUp
from mazevision.vision.ink import darkness, lightness, stretched
from mazevision.vision.sighting import Mark, Opinion, Peaks, Sighting
from mazevision.vision.view import Mask, Pyramid, square

DASHES, DASH_GAP = 1.5, 0.42  # pieces of ink to a cell, in dashed or dotted walls; and their gaps, in pitches
VAGUE = 0.25  # of the maze, that the network calls neither wall nor floor: it cannot tell which is which
THIN_INK = 0.2  # of the maze; thinner ink is no road
COLOUR_REACH = 1.5  # pitches outside the maze; colour further off is decoration
DEEPEST_SHADOW = 0.45  # of the floor's mean light; anything darker is a solid fill
COLOUR_ALONE = 190  # of 255: the confidence in a coloured spot that the network does not call a mark
LIKELY_INSIDE = 35  # of 255: the network does not rule it out
NETWORK_SAY = 0.8  # ink counts for a half, and this much more where the network has a wall
AVOIDED = 145  # of 255: the strength of what may be a wall under a mark; it is passed if all else is shut


def sightings_of(
    pyramid: Pyramid, found: CloseUp, signs: tuple[Mark, ...], far: Peaks, *, is_second_look: bool = False
) -> Iterator[Sighting]:
    """The network's walls; then the ink's; then, where the network is vague, the ink as a trail."""
    view, maps, region, pitch = found.view, found.maps, found.region, found.pitch
    if not np.ptp(view.pixels):  # the network can imagine walls in a blank
        return
    unsure = cv2.erode(cv2.inRange(maps.wall, np.array(255 * CLEAR), np.array(255 * SOLID)), square(1))
    vagueness = cv2.mean(unsure, region)[0] / 255
    ink = _page_ink(view.pixels, maps.wall, region, pitch, is_vague=vagueness > VAGUE)
    is_thin = cv2.mean(ink, region)[0] < 255 * THIN_INK
    wall = maps.wall
    if (route := drawn_route(view.pixels, ink, region, pitch)) is not None:
        wall, ink = wall * (1 - route), ink * (1 - route)
    ink = _with_dashes_joined(ink, region, pitch, is_thin=is_thin)

    inside = 255 * region
    coloured = coloured_marks(view.pixels, wall, inside, pitch) & cv2.dilate(
        inside, square(COLOUR_REACH * pitch)
    )
    words = cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, square(0.3 * pitch))  # or each letter is a mark
    mark = cv2.max(maps.mark, np.minimum(words, COLOUR_ALONE))
    marks = with_signs(
        describe_marks(pyramid, view, mark, cv2.subtract(wall, coloured), inside, pitch), signs
    )
    wall = np.where(coloured, np.minimum(wall, AVOIDED), wall)
    # Ink that runs on under a mark may be a wall, unless it has the mark's colour or lies in an opening.
    marked = cv2.dilate(mark, square(2)) > 127
    may_hide_wall = cv2.max(cv2.erode(region, square(pitch)), cv2.dilate(coloured, square(3))) > coloured
    wall = cv2.max(wall, (may_hide_wall & _running_under(ink > 127, marked)) * np.uint8(AVOIDED))

    underpasses = maps.crossing * region
    crossing = underpasses if underpasses.max() > 127 or vagueness > VAGUE / 3 else None
    opinion = Opinion(_mean(maps.inside, region, wall < 128) / 255, vagueness, peaks_of(maps, view), far)
    strokes = _evened(ink, maps.wall, pitch) if is_second_look else ink
    for walls, by_ink in ((wall, False), (np.where(marked, np.minimum(wall, strokes), strokes), True)):
        outline = enclosed(walls > 127, region, maps.inside > LIKELY_INSIDE, pitch)
        if cv2.countNonZero(outline) < 4 * pitch**2:
            continue
        cut = cut_edges(walls, outline, pitch)
        walls[tuple(cut.astype(int).T[::-1])] = 255
        yield Sighting(view, walls, 255 * outline, pitch, marks, cut, opinion, by_ink, crossing)
    if vagueness > VAGUE and not is_thin:
        inside = cv2.dilate(inside, square(pitch / 4))
        yield Sighting(
            view, 255 - ink, inside, pitch, marks, opinion=opinion, crossing=crossing, is_trail=True
        )


def _evened(ink: Pixels, wall: Pixels, pitch: float) -> Pixels:
    """Faint strokes made as strong as the rest, and more so where the network has a wall."""
    smooth = cv2.GaussianBlur(ink, (0, 0), pitch / 25)
    strongest = cv2.blur(cv2.dilate(smooth, square(pitch / 4)), square(pitch / 8).shape)
    backing = cv2.dilate(wall, square(pitch / 10)) * np.float32(NETWORK_SAY / 255) + 0.5
    return cv2.convertScaleAbs(smooth * backing / np.maximum(strongest, 128), alpha=255)


def _running_under(ink: Mask, marked: Mask) -> Mask:
    """The ink under marks whose stroke lies mostly outside them."""
    if not marked.any():
        return marked
    count, strokes = cv2.connectedComponents(ink.view(np.uint8))
    under, beyond = (np.bincount(strokes[ink & side], minlength=count) for side in (marked, ~marked))
    running = ink & marked
    running[running] = (beyond > under)[np.asarray(strokes[running], np.int32)]
    return running


def _with_dashes_joined(ink: Pixels, region: Pixels, pitch: float, *, is_thin: bool) -> Pixels:
    """Thin walls are left thicker, since their last dot often stops short of the corner."""
    if cv2.connectedComponents(region * (ink > 127))[0] <= DASHES * cv2.countNonZero(region) / pitch**2:
        return ink
    radius = np.ceil(DASH_GAP * pitch / 2)
    return cv2.erode(cv2.dilate(ink, square(radius)), square(radius / (1 + is_thin)))


def _page_ink(pixels: Pixels, wall: Pixels, region: Pixels, pitch: float, *, is_vague: bool) -> Pixels:
    """The ink of the walls' own polarity, or where the network cannot say, of the rarer one."""
    if is_vague:
        light = lightness(pixels)
        is_bright = (light > cv2.mean(light, region)[0])[region > 0].mean() < 0.5
        return stretched(light if is_bright else cv2.bitwise_not(light), region)
    on_walls, on_floor = (_mean(pixels, region, side) for side in (wall > 127, wall <= 127))
    light = lightness(pixels, inverted=on_walls > on_floor)
    darkest_paper = int(DEEPEST_SHADOW * _mean(light, region, wall <= 127))
    return stretched(darkness(light, reach=max(0.8 * pitch, 6), darkest_paper=darkest_paper), region)


def _mean(image: Pixels, region: Pixels, where: Mask) -> float:
    """Summed over the channels."""
    return float(np.sum(cv2.mean(image, cv2.bitwise_and(region, where.view(np.uint8)))))

"""Sightings from a close-up: the network's labels, checked against the page's own ink."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.ink import darkness, lightness, stretched
from mazevision.vision.marks import describe_marks
from mazevision.vision.outline import cut_edges, enclosed, filled
from mazevision.vision.records import Sighting
from mazevision.vision.spots import coloured_marks
from mazevision.vision.survey import CloseUp
from mazevision.vision.view import Mask, square

AGREEMENT = 0.8  # under this the walls are textured or hollow, or the paper is ruled, and ink says little
SOME_AGREEMENT = 0.55  # enough for the ink to be worth a reading of its own
ONE_INK = 0.85  # of the ink that shows in green light; with less, the page has a second ink
FAINT_PEN = 1.45  # how much more such ink counts where the network sees a wall
COLOUR_REACH = 1.5  # pitches outside the maze; colour further off is decoration
DETACHED = 0.7  # of a piece of ink that lies under a mark, for it to be the mark's own
DEEPEST_SHADOW = 0.45  # of the floor's mean light; anything darker is a solid fill
COLOUR_ALONE = 190  # of 255: the confidence in a coloured spot that the network does not call a mark
COLOURED_SHARE = 0.2  # of a mark's blob, for it to be a coloured one
LIKELY_INSIDE = 35  # of 255: the network does not rule it out
# Wall strengths, of 255.
AVOIDED = 145  # ink that the network passed over, or wall under a coloured mark: taken if all else is shut
UNINKED = 180  # wall with no ink near it: passed, with a doubt, where there is no other way
STRAY_INK = (45, 190)  # from nothing to AVOIDED


def sightings_of(found: CloseUp) -> Iterator[Sighting]:
    """Walls by the network and the ink together, then, where the two mostly agree, by the ink alone."""
    pixels, wall, mark, pitch = found.view.pixels, found.maps.wall, found.maps.mark, found.pitch
    region = filled(found.region)
    coloured = coloured_marks(pixels, wall, 255 * region, pitch) * cv2.dilate(
        region, square(COLOUR_REACH * pitch)
    )
    words = cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, square(0.3 * pitch))  # or each letter is a mark
    mark = cv2.max(mark, np.minimum(words, COLOUR_ALONE))
    wall = np.where(coloured, np.minimum(wall, AVOIDED), wall)
    marks = describe_marks(mark, pixels, cv2.subtract(wall, coloured), 255 * region, pitch)

    for walls, shaping in _wall_maps(pixels, wall, _covered(mark, coloured), region, pitch):
        outline = enclosed(shaping, region, found.maps.inside > LIKELY_INSIDE, pitch)
        if cv2.countNonZero(outline) >= 4 * pitch**2:
            cut = cut_edges(walls, outline, pitch)
            walls[tuple(cut.astype(int).T[::-1])] = 255
            confidence = _mean(found.maps.inside, outline & region, walls < 128) / 255
            yield Sighting(found.view, walls, 255 * outline, pitch, marks, confidence, cut)


def _wall_maps(
    pixels: Pixels, wall: Pixels, marked: Mask, region: Pixels, pitch: float
) -> Iterator[tuple[Pixels, Mask]]:
    """Each map of the walls, with those of them that may shape the outline."""
    ink = _page_ink(pixels, wall, region, pitch)
    marked = _less_walls(marked, ink > 127)
    near_ink, near_wall = cv2.dilate(ink, square(1)), cv2.dilate(wall, square(1))
    walls_inked = _mean((near_ink > 100).view(np.uint8), region, wall > 127)
    ink_walled = _mean((near_wall > 127).view(np.uint8), region, ink > 127)
    agreement = min(walls_inked, ink_walled)
    if agreement < AGREEMENT:
        yield wall.copy(), wall > 127
    else:
        stray = cv2.LUT(ink, np.interp(np.arange(256), STRAY_INK, (0, AVOIDED)).astype(np.uint8)) * ~marked
        fused = cv2.max(np.where(near_ink < 60, np.minimum(wall, UNINKED), wall), stray)
        yield fused, (fused > 127) & (near_wall > LIKELY_INSIDE)
    if agreement > SOME_AGREEMENT:
        alone = np.where(marked, np.minimum(wall, ink), ink)
        yield alone, alone > 127
    if pixels.ndim == 3:
        # A notebook's blue or green ruling all but vanishes in green light, and the pen does not.
        pen = _page_ink(cv2.extractChannel(pixels, 1), wall, region, pitch)
        if _mean((pen > 127).view(np.uint8), region, ink > 127) < ONE_INK:
            yield cv2.max(pen * ~marked, cv2.min(wall, cv2.convertScaleAbs(pen, alpha=FAINT_PEN))), wall > 127


def _covered(mark: Pixels, coloured: Pixels) -> Mask:
    """Where ink belongs to a mark. A coloured mark covers only its colour, so a wall beside it stands."""
    count, blobs = cv2.connectedComponents((mark > 127).view(np.uint8))
    tinted, sizes = (np.bincount(blobs[where], minlength=count) for where in (coloured > 0, blobs > 0))
    is_plain: Pixels = tinted < COLOURED_SHARE * sizes
    return np.asarray(
        cv2.dilate(np.where(is_plain[np.asarray(blobs, np.int32)], mark, coloured), square(2)) > 127
    )


def _less_walls(marked: Mask, ink: Mask) -> Mask:
    """Where a mark is detached, other ink beside it is wall, though the network's blob may cover it."""
    if not marked.any():
        return marked
    pieces, blobs = (
        np.asarray(cv2.connectedComponents(m.view(np.uint8))[1], np.int32) for m in (ink, marked)
    )
    sizes = np.bincount(pieces[ink], minlength=1)
    is_own = np.bincount(pieces[ink & marked], minlength=len(sizes)) > DETACHED * sizes
    own, blob = is_own[pieces[marked]], blobs[marked]
    stands_free = np.bincount(blob, own) > np.bincount(blob, ink[marked]) / 2
    walls = np.zeros_like(marked)
    walls[marked] = ink[marked] & ~own & stands_free[blob]
    return np.asarray(marked & (cv2.dilate(walls.view(np.uint8), square(1)) == 0))


def _page_ink(pixels: Pixels, wall: Pixels, region: Pixels, pitch: float) -> Pixels:
    """The ink of the walls' own polarity."""
    on_walls, on_floor = (_mean(pixels, region, side) for side in (wall > 127, wall <= 127))
    light = lightness(pixels, inverted=on_walls > on_floor)
    darkest_paper = int(DEEPEST_SHADOW * _mean(light, region, wall <= 127))
    return stretched(darkness(light, reach=max(0.8 * pitch, 6), darkest_paper=darkest_paper), region)


def _mean(image: Pixels, region: Pixels, where: Mask) -> float:
    """Summed over the channels."""
    return float(np.sum(cv2.mean(image, cv2.bitwise_and(region, where.view(np.uint8)))))

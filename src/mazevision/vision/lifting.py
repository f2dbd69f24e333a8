"""Which of the ink under a mark is the mark's own, and so no wall."""

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.view import Mask, square

COLOURED_SHARE = 0.2  # of a mark's blob, for it to be a coloured one
DETACHED = 0.7  # of a piece of ink that lies under a mark, for it to be the mark's own
SURE_MARK = 200  # of 255; a vaguer blob may be a knot in the walls


def lifted(mark: Pixels, coloured: Pixels, ink: Mask) -> tuple[Mask, Mask]:
    """Where ink is taken for no wall, and the part of that ink that is joined to the walls even so."""
    covered = _covered(mark, coloured)
    if not covered.any():
        return covered, covered
    pieces, blobs = _numbered(ink), _numbered(covered)
    sizes = np.bincount(pieces[ink], minlength=1)
    is_own = np.bincount(pieces[ink & covered], minlength=len(sizes)) > DETACHED * sizes
    own, blob = is_own[pieces[covered]], blobs[covered]
    stands_free = np.bincount(blob, own) > np.bincount(blob, ink[covered]) / 2
    is_vague = np.bincount(blob, (mark[covered] > SURE_MARK) | (coloured[covered] > 0)) == 0
    joined, walls = np.zeros((2, *covered.shape), bool)
    joined[covered] = ink[covered] & ~own
    # Only a sure mark that cannot be told from the walls takes them with it.
    walls[covered] = joined[covered] & (stands_free | is_vague)[blob]
    marked = covered & (cv2.dilate(walls.view(np.uint8), square(1)) == 0)
    return marked, marked & joined & (coloured == 0)


def _covered(mark: Pixels, coloured: Pixels) -> Mask:
    """A coloured mark covers only its colour, so a wall beside it stands."""
    blobs = _numbered(mark > 127)
    count = blobs.max() + 1
    tinted, sizes = (np.bincount(blobs[where], minlength=count) for where in (coloured > 0, blobs > 0))
    is_plain: Pixels = tinted < COLOURED_SHARE * sizes
    return np.asarray(cv2.dilate(np.where(is_plain[blobs], mark, coloured), square(2)) > 127)


def _numbered(mask: Mask) -> Pixels:
    return np.asarray(cv2.connectedComponents(mask.view(np.uint8))[1], np.int32)

"""A table of characters, one of which leads from the word Start to the word Finish."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Mask
from mazevision.vision.cues.lettering import signs_near
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.tiles.lattice import FEWEST, MOSTLY
from mazevision.vision.tiles.squares import RIM, SIDE, Squares, TileMap, contrast
from mazevision.vision.view import Pyramid, quantile

GRAIN = 0.05  # by which two prints of one character may differ, of 1 for characters that share no ink
CLEAN_CUT = 1.4  # times as unlike as the least like of a kind, that the likest of the others must be


def read_table(pyramid: Pyramid, squares: Squares) -> TileMap | None:
    """Return the map of a ruled table in which one character joins the words Start and Finish, if any."""
    if not squares.lattice.is_ruled:
        return None
    is_on_paper = contrast(squares.grounds, quantile(squares.grounds)) < FAINTEST_INK
    if np.mean(squares.is_written & is_on_paper) < MOSTLY:
        return None
    lattice, view = squares.lattice, squares.view
    signs = signs_near(pyramid, view, lattice.mask(view.size), lattice.sides.min())
    words = [[sign for sign in signs if sign.meaning == name] for name in ("start word", "finish word")]
    if not all(words):
        return None
    centres = [np.array([[word.centre] for word in own]) for own in words]
    gaps = [np.abs(squares.middles - own) / lattice.sides for own in centres]
    nearest = [np.unravel_index(np.linalg.norm(own, axis=2).argmin(), own.shape[:2]) for own in gaps]
    start, end = (int(tile) for _, tile in nearest)
    if squares.steps_from(start)[end] < FEWEST:
        return None
    # A word that stands in its cell takes the place of a character.
    named = [at[1] for own, at in zip(gaps, nearest, strict=True) if own[at].max() < 0.5]
    firsts = np.flatnonzero(squares.steps_from(start) == (1 if start in named else 0))
    glyphs, joining = _glyphs(squares), {}
    for first in firsts.tolist():
        is_floor, cut = _tiles_with_same_glyph(glyphs, first)
        is_floor[named] = True
        pieces = cv2.connectedComponents(is_floor.reshape(lattice.shape).view(np.uint8), connectivity=4)[1]
        if pieces.flat[start] == pieces.flat[end]:
            joining[is_floor.tobytes()] = cut, is_floor, first
    if not joining:
        return None
    cut, is_floor, first = max(joining.values(), key=lambda each: each[0])
    ends = tuple(
        replace(own[word], centre=squares.middles[tile], radius=lattice.sides.min() / 3, confidence=1)
        for own, (word, tile) in zip(words, nearest, strict=True)
    )
    doubt = squares.middles[first] if len(joining) > 1 or cut < CLEAN_CUT else None
    return TileMap(lattice, 1.0 - is_floor.reshape(lattice.shape), ends, 0, doubt)


def _glyphs(squares: Squares) -> Floats:
    """Return each tile's ink, centred, as a vector of length 1."""
    inner = slice(3 * RIM, -3 * RIM)
    faces = squares.lattice.patches(squares.view.pixels, 3 * SIDE)[:, :, inner, inner]
    inks = contrast(faces.reshape(-1, *faces.shape[2:]), squares.grounds[:, None, None].astype(np.float32))
    glyphs = []
    for ink in np.maximum(inks - FAINTEST_INK, 1e-6):
        moments = cv2.moments(ink)
        middle = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
        glyph = cv2.GaussianBlur(cv2.getRectSubPix(ink, ink.shape, middle), (0, 0), 1).ravel()
        glyphs.append(glyph / np.linalg.norm(glyph))
    return np.array(glyphs)


def _tiles_with_same_glyph(glyphs: Floats, tile: int) -> tuple[Mask, float]:
    """Return the tiles with this tile's character, and how cleanly they part from the others."""
    gaps = np.linalg.norm(glyphs - glyphs[tile], axis=1) / np.sqrt(2) + GRAIN
    ranked = np.sort(gaps)[FEWEST - 1 : -FEWEST]
    leaps = ranked[1:] / ranked[:-1]
    return gaps <= ranked[leaps.argmax()], float(leaps.max())

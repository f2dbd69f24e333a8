"""Which of a map's kinds of tile is its floor, and how unlike that each tile is."""

from collections.abc import Iterator

import numpy as np

from mazevision.maze.graph import Nodes, Points
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.tiles.lattice import MOSTLY
from mazevision.vision.tiles.squares import ALIKE, RIM, SPECK, Squares, contrast
from mazevision.vision.view import Mask, quantile

TINT = 0.16  # of the floor's colour; a tile that is further off is of another kind
HUE_WEIGHT = 2.5  # a floor varies far more in shade than in hue
DIMMEST = 30  # of 255, added to a colour's own light
RECURRING = 0.65  # the correlation of two prints of one faint figure


def floor_merits(squares: Squares, ends: list[int]) -> Points:
    """Return how much speaks for each tile's kind as the floor. That it joins the ends does not.

    A floor lies under the ends and beside them, is common and bare, and is no border.
    """
    is_rim = ((squares.places == 0) | (squares.places == squares.places[-1])).any(axis=1)
    is_beside = np.min([squares.steps_from(end) for end in ends], axis=0) == 1
    within, on_rim, beside = (squares.is_alike[:, own].mean(axis=1) for own in (~is_rim, is_rim, is_beside))
    under_ends = (contrast(squares.grounds[:, None], squares.grounds[ends]) < ALIKE).sum(axis=1)
    is_white = squares.grounds.min(axis=1) > 255 - ALIKE
    is_ruled_paper = is_white & any(quantile(seams).max() < -2 for _, seams in _seams(squares, is_white))
    busyness = np.minimum(squares.figures.mean(axis=(1, 2)) / FAINTEST_INK, 1)
    as_border = np.where(is_ruled_paper, 0, np.maximum(on_rim - within, 0))
    return np.asarray(under_ends + beside / 2 + within + is_ruled_paper - busyness - as_border)


def strangeness(squares: Squares, floor: int) -> Points:
    """Return how unlike one tile's kind each is, in its colour or by what is drawn on it. At 1 kinds part."""
    is_sample = squares.is_alike[floor]
    usual = quantile(squares.faces[is_sample]).astype(np.float32)
    colour = usual.mean(axis=(0, 1)) + DIMMEST
    changes = (squares.faces - usual).reshape(len(is_sample), -1, len(colour))
    tints = quantile(changes.swapaxes(0, 1))
    drawings = _weighed(changes - tints[:, None], colour)
    # Where the floor has a pattern, it is a little different each time.
    grain = np.maximum(2 * quantile(drawings[is_sample], MOSTLY), max(TINT, FAINTEST_INK / colour.max()))
    grain = np.maximum(grain, drawings.max(axis=1, keepdims=True) / 3)  # a bright speck has a halo
    unlike = np.maximum(_weighed(tints, colour) / TINT, (drawings > grain).mean(axis=1) / SPECK)
    # A faint figure that recurs may be a trap as well as a flagstone.
    like = np.flatnonzero(unlike < 1)
    unlike[like[_recurs((squares.faces[like] - usual).mean(axis=3))]] = 1
    return np.asarray(unlike)


def _recurs(changes: Points) -> Mask:
    """Return which tiles show a figure that the usual floor lacks, and that another shows too."""
    if not len(changes):
        return np.zeros(0, bool)
    figures = changes[:, 1:-1, 1:-1].reshape(len(changes), -1)  # shadows fall on the edges
    figures = figures - quantile(figures.T)[:, None]
    sizes = np.sqrt((figures**2).mean(axis=1))
    is_spread = (np.abs(figures) > np.abs(figures).max(axis=1, keepdims=True) / 2).mean(axis=1) > SPECK
    is_drawn = is_spread & (sizes > np.hypot(quantile(sizes, MOSTLY), ALIKE / 4))
    units = figures[is_drawn] / sizes[is_drawn, None]
    is_drawn[is_drawn] = (units @ units.T / figures.shape[1] > RECURRING).sum(axis=1) > 1
    return np.asarray(is_drawn)


def _weighed(changes: Points, colour: Points) -> Points:
    """Return the size of each change to a colour, as a share of that colour."""
    shades = changes @ colour / (colour @ colour)
    return np.asarray(
        np.hypot(shades, HUE_WEIGHT * contrast(changes, shades[..., None] * colour) / colour.max())
    )


def by_thin_walls(squares: Squares, is_floor: Mask) -> list[int]:
    """Return the floor tiles whose seam with the next is not as the others are."""
    found = []
    for tiles, seams in _seams(squares, is_floor):
        usual = quantile(seams)
        found += tiles[contrast(seams, usual) > ALIKE + np.abs(usual).max() / 2].tolist()
    return found


def _seams(squares: Squares, is_chosen: Mask) -> Iterator[tuple[Nodes, Points]]:
    """Yield for each axis the chosen tiles that another follows, and how the colour changes between them."""
    tiles = np.arange(len(is_chosen)).reshape(squares.lattice.shape)
    for patches, own in ((squares.patches, tiles), (squares.patches.transpose(1, 0, 3, 2, 4), tiles.T)):
        across = patches[:, :, 2 * RIM : -2 * RIM].mean(axis=2)
        across -= across[:, :, RIM:-RIM].mean(axis=2, keepdims=True)
        if (both := is_chosen[own[:, :-1]] & is_chosen[own[:, 1:]]).any():
            yield own[:, :-1][both], (across[:, :-1, -RIM:] + across[:, 1:, :RIM]).mean(axis=2)[both] / 2

"""Which of a map's kinds of tile is its floor, and how unlike that each tile is."""

from collections.abc import Iterator

import numpy as np

from mazevision.maze.graph import Floats, Mask, Nodes
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.tiles.lattice import MOSTLY
from mazevision.vision.tiles.squares import ALIKE, RIM, SPECK, Squares, contrast
from mazevision.vision.view import quantile

TINT = 0.16  # of the floor's colour; a tile that is further off is of another kind
HUE_WEIGHT = 2.5  # a floor varies far more in shade than in hue
DIMMEST = 30  # of 255, added to a colour's own light
RECURRING = 0.65  # the correlation of two prints of one faint figure
LONE = 1.5  # times the floor's grain, at which a faint figure counts though no other tile has it


def floor_merits(squares: Squares, ends: list[int]) -> Floats:
    """Return for each tile, a score of its kind as the floor. Joining the ends earns nothing.

    A floor lies under the ends and beside them, is common and bare, and is no border.
    """
    is_rim = ((squares.places == 0) | (squares.places == squares.places[-1])).any(axis=1)
    is_beside = np.min([squares.steps_from(end) for end in ends], axis=0) == 1
    within, on_rim, beside = (squares.is_alike[:, own].mean(axis=1) for own in (~is_rim, is_rim, is_beside))
    under_ends = (contrast(squares.grounds[:, None], squares.grounds[ends]) < ALIKE).sum(axis=1)
    is_white = squares.grounds.min(axis=1) > 255 - ALIKE
    has_dark_seams = any(quantile(seams).max() < -2 for _, seams in _seam_colours(squares, is_white))
    is_ruled_paper = is_white & has_dark_seams
    busyness = np.minimum(squares.figures.mean(axis=(1, 2)) / FAINTEST_INK, 1)
    as_border = np.where(is_ruled_paper, 0, np.maximum(on_rim - within, 0))
    return np.asarray(under_ends + beside / 2 + within + is_ruled_paper - busyness - as_border)


def distances_from_floor(squares: Squares, floor: int) -> Floats:
    """Return how unlike the floor each tile is, in colour or drawing. Above 1 it is of another kind."""
    is_sample = squares.is_alike[floor]
    usual = quantile(squares.faces[is_sample]).astype(np.float32)
    colour = usual.mean(axis=(0, 1)) + DIMMEST
    changes = (squares.faces - usual).reshape(len(is_sample), -1, len(colour))
    tints = quantile(changes.swapaxes(0, 1))
    drawings = _relative_change(changes - tints[:, None], colour)
    # Where the floor has a pattern, it is a little different each time.
    grain = np.maximum(2 * quantile(drawings[is_sample], MOSTLY), max(TINT, FAINTEST_INK / colour.max()))
    grain = np.maximum(grain, drawings.max(axis=1, keepdims=True) / 3)  # a bright speck has a halo
    unlike = np.maximum(_relative_change(tints, colour) / TINT, (drawings > grain).mean(axis=1) / SPECK)
    # A faint figure may be a trap as well as a flagstone.
    like = np.flatnonzero(unlike < 1)
    unlike[like[_has_faint_figure((squares.faces[like] - usual).mean(axis=3))]] = 1
    return np.asarray(unlike)


def _has_faint_figure(changes: Floats) -> Mask:
    """Return which tiles show a figure that the usual floor lacks, and that recurs or stands out alone."""
    if not len(changes):
        return np.zeros(0, bool)
    figures = changes[:, 1:-1, 1:-1].reshape(len(changes), -1)  # shadows fall on the edges
    figures = figures - quantile(figures.T)[:, None]
    sizes = np.sqrt((figures**2).mean(axis=1))
    is_spread = (np.abs(figures) > np.abs(figures).max(axis=1, keepdims=True) / 2).mean(axis=1) > SPECK
    grain = np.hypot(quantile(sizes, MOSTLY), ALIKE / 4)
    is_drawn = is_spread & (sizes > grain)
    units = figures[is_drawn] / sizes[is_drawn, None]
    is_drawn[is_drawn] = (units @ units.T / figures.shape[1] > RECURRING).sum(axis=1) > 1
    return np.asarray(is_drawn | is_spread & (sizes > LONE * grain))


def _relative_change(changes: Floats, colour: Floats) -> Floats:
    """Return the size of each change to a colour, as a share of that colour."""
    shades = changes @ colour / (colour @ colour)
    return np.asarray(
        np.hypot(shades, HUE_WEIGHT * contrast(changes, shades[..., None] * colour) / colour.max())
    )


def tiles_beside_thin_walls(squares: Squares, is_floor: Mask) -> list[int]:
    """Return the floor tiles whose seam with the next is not as the others are."""
    found = []
    for tiles, seams in _seam_colours(squares, is_floor):
        usual = quantile(seams)
        found += tiles[contrast(seams, usual) > ALIKE + np.abs(usual).max() / 2].tolist()
    return found


def _seam_colours(squares: Squares, is_chosen: Mask) -> Iterator[tuple[Nodes, Floats]]:
    """Yield for each axis the chosen tiles that have a chosen neighbour, and the colour of that seam."""
    tiles = np.arange(len(is_chosen)).reshape(squares.lattice.shape)
    for patches, own in ((squares.patches, tiles), (squares.patches.transpose(1, 0, 3, 2, 4), tiles.T)):
        across = patches[:, :, 2 * RIM : -2 * RIM].mean(axis=2)
        across -= across[:, :, RIM:-RIM].mean(axis=2, keepdims=True)
        if (both := is_chosen[own[:, :-1]] & is_chosen[own[:, 1:]]).any():
            yield own[:, :-1][both], (across[:, :-1, -RIM:] + across[:, 1:, :RIM]).mean(axis=2)[both] / 2

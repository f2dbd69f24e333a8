"""What the dialects' readers give: walls and marks, before the ends are chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazevision.errors import ReadError
from mazevision.formats.text.lines import Spot, TextLine
from mazevision.maze.doubts import Doubt
from mazevision.maze.graph import Mask
from mazevision.maze.solution import Tile

BORDER_SHARE = 0.7  # of the outermost tiles are walls, in a maze with a border


class EndSymbol(NamedTuple):
    tile: Tile
    spot: Spot
    letter: str  # its character, or S or E for an arrow


class Layout(NamedTuple):
    """Where the tiles stand in the file."""

    lines: Sequence[TextLine]  # for each row
    offsets: Sequence[int]  # for each column
    is_line_art: bool = False


class FloorPlan(NamedTuple):
    walls: Mask
    marks: list[EndSymbol]
    doubts: tuple[Doubt, ...] = ()
    layout: Layout | None = None  # None where underscores make one character a cell and its wall


def rim(shape: tuple[int, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows and columns of the outermost tiles, clockwise from the top left."""
    bottom, right = shape[0] - 1, shape[1] - 1
    down, across = np.arange(bottom), np.arange(right)
    rows = np.concatenate([0 * across, down, 0 * across + bottom, bottom - down])
    cols = np.concatenate([across, 0 * down + right, right - across, 0 * down])
    return rows, cols


def has_border(walls: Mask) -> bool:
    return min(walls.shape) >= 3 and bool(walls[rim(walls.shape)].mean() >= BORDER_SHARE)


def openings(walls: Mask) -> list[list[Tile]]:
    """Return each run of floor among the outermost tiles."""
    rows, cols = rim(walls.shape)
    closed = walls[rows, cols]
    if not closed.any():
        return []
    order = np.roll(np.arange(len(closed)), -int(closed.argmax()))  # so that no run wraps round
    runs = np.split(order, np.flatnonzero(np.diff(closed[order])) + 1)[1::2]
    return [list(zip(rows[run].tolist(), cols[run].tolist(), strict=True)) for run in runs]


def place_mark(walls: Mask, row: int, col: int, spot: Spot) -> EndSymbol:
    """Return the mark on its tile. One that stands outside the maze belongs to the opening beside it."""
    tile = min(max(row, 0), len(walls) - 1), min(max(col, 0), walls.shape[1] - 1)
    if walls[tile]:
        raise ReadError(
            f"The mark {spot.character!r} at {spot} is neither in the maze nor beside an opening; "
            "move it onto a floor tile."
        )
    return EndSymbol(tile, spot, spot.character)

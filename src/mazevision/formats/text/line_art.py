"""Dialects that draw thin walls between cells: `+--+`, `o---o`, `|_ _|` and box-drawing characters."""

from collections.abc import Sequence

import numpy as np

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import BARS, DASHES, POSTS, SOLID_CELL, Alphabet, character_error
from mazevision.formats.text.lines import Spot, TextLine, among, as_codes, first_spot
from mazevision.formats.text.locating import NoMazeError
from mazevision.formats.text.plan import FloorPlan, Layout, place_mark
from mazevision.maze.graph import Mask
from mazevision.maze.scene import posts_in_use


def read_line_art(lines: Sequence[TextLine], alphabet: Alphabet) -> FloorPlan:
    if is_folded := "_" in lines[0].text:
        lines = _unfold_underscores(lines)
    codes = as_codes(lines)
    dashes, bars, posts, marks = (among(codes, part) for part in (DASHES, BARS, POSTS, alphabet.marks))
    unknown = ~(dashes | bars | posts | marks | among(codes, alphabet.floors))
    if unknown.any():
        raise character_error(first_spot(lines, unknown))
    if not dashes.any() or not bars.any():
        raise NoMazeError
    rows, cols = _lattice(lines, (dashes | posts), 1), _lattice(lines, bars | posts, 0)
    mid_rows, mid_cols = (slice(axis.start + axis.step // 2, axis.stop, axis.step) for axis in (rows, cols))
    _check_walls_are_whole(lines, dashes, rows, cols)

    corners = (dashes | bars | posts)[rows, cols]
    walls = np.zeros((2 * len(corners) - 1, 2 * corners.shape[1] - 1), np.bool_)
    walls[::2, 1::2] = dashes[rows, mid_cols]
    walls[1::2, ::2] = bars[mid_rows, cols]
    walls[1::2, 1::2] = among(codes[mid_rows, mid_cols], SOLID_CELL)
    walls[::2, ::2] = corners | posts_in_use(walls)
    placed = [
        place_mark(walls, _tile_index(row, rows), _tile_index(col, cols), Spot(lines[row], col))
        for row, col in np.argwhere(marks).tolist()
    ]
    layout = Layout([lines[row] for row in _middles(rows)], _middles(cols), is_line_art=True)
    return FloorPlan(walls, placed, layout=None if is_folded else layout)


def _unfold_underscores(lines: Sequence[TextLine]) -> list[TextLine]:
    """Return each line as a row of cells and a row of walls, since an underscore is the wall below a cell."""
    unfolded = []
    for line in lines:
        below = "".join("-" if character == "_" else " " for character in line.text)
        unfolded += [line._replace(text=line.text.replace("_", " ")), line._replace(text=below)]
    return unfolded


def _lattice(lines: Sequence[TextLine], strokes: Mask, axis: int) -> slice:
    """Return the evenly spaced rows (axis 1) or columns (axis 0) that these strokes lie on."""
    counts = strokes.sum(axis=axis)
    at = np.flatnonzero(counts)
    if len(at) < 2:
        raise NoMazeError
    step = int(np.gcd.reduce(at - at[0]))
    if step >= 2:
        return slice(int(at[0]), int(at[-1]) + 1, step)
    busy = at[counts[at] >= np.median(counts[at]) / 2]
    usual_step = max(2, int(np.bincount(np.diff(busy), minlength=1).argmax()))
    phase = np.bincount(at % usual_step, counts[at]).argmax()
    stray = np.expand_dims(np.arange(len(counts)) % usual_step != phase, axis)
    raise ReadError(
        f"The wall at {first_spot(lines, strokes & stray)} is out of line with the others; "
        "line art needs cells of one size, with a row of cells between two rows of walls."
    )


def _check_walls_are_whole(lines: Sequence[TextLine], dashes: Mask, rows: slice, cols: slice) -> None:
    """Raise ReadError for a wall with some of its dashes missing, which may as well be a door."""
    sides = dashes[rows, cols.start : cols.stop - 1].reshape(len(dashes[rows]), -1, cols.step)[:, :, 1:]
    patterns = sides[sides.any(axis=2)]
    usual = patterns.mean(axis=0) >= 0.5 if len(patterns) else np.False_
    broken = np.argwhere(sides.any(axis=2) & (sides != usual).any(axis=2))
    for row, col in broken[:1].tolist():
        offset = cols.start + col * cols.step + 1 + int(sides[row, col].argmax())
        raise ReadError(
            f"The wall at {Spot(lines[rows][row], offset)} is partly drawn; complete it or take it out."
        )


def _middles(lattice: slice) -> list[int]:
    """Return the line or column in the middle of each tile."""
    walls = range(lattice.start, lattice.stop, lattice.step)
    return [wall + half for wall in walls for half in (0, lattice.step // 2)][:-1]


def _tile_index(offset: int, lattice: slice) -> int:
    """Return the row or column of tiles in which that line or column of the text lies."""
    cell, past_the_wall = divmod(offset - lattice.start, lattice.step)
    return int(2 * cell + (1 if past_the_wall else 0))

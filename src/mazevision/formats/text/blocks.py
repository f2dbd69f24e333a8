"""Dialects with one character a tile, 0/1 matrices among them."""

from collections.abc import Sequence

import numpy as np

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import OTHER_FLOORS, PLAIN_FLOORS, TRAIL, Alphabet, character_error
from mazevision.formats.text.lines import Codes, Spot, TextLine, among, as_codes, first_spot
from mazevision.formats.text.plan import (
    BORDER_SHARE,
    FloorPlan,
    Layout,
    has_border,
    openings,
    place_mark,
    rim,
)
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Mask
from mazevision.maze.tiles import pieces_of

MAIN_FLOOR_SHARE = 0.15  # of all tiles; a rarer character may be a mark or a hazard
MOST_OPENINGS = 4  # more gaps than this in a matrix's border, and it may be no border
LEAST_FLOOR_SHARE = 1 / 3  # inside a matrix's border; with less, the "floor" may be scattered obstacles
CLEAR_BORDER = 7  # tiles a side; in a smaller matrix, one digit may well fill the rim by chance


def read_blocks(lines: Sequence[TextLine], alphabet: Alphabet) -> FloorPlan:
    """Return the walls and marks of a maze that has one character for each tile."""
    codes = as_codes(lines)
    walls, marks, blank = among(codes, alphabet.walls), among(codes, alphabet.marks), among(codes, " ")
    floors = _floor_characters(codes, alphabet, marked=bool(marks.sum() >= 2))
    unknown = ~(walls | marks | among(codes, floors))
    if unknown.any():
        raise character_error(first_spot(lines, unknown))
    if codes[marks].tolist() == [ord("P")] and np.count_nonzero(among(codes, ".")) == 1:
        marks |= among(codes, ".")  # Pac-Man's goal is the only dot

    rows, cols = _extent(lines, walls, marks, blank)
    missing = blank[rows, cols]
    if alphabet.kind == "matrix" or (~(walls | marks | blank)[rows, cols]).sum() > 4 * missing.sum() > 0:
        _check_rows_are_whole(lines[rows], missing, cols)
    if alphabet.kind == "matrix":
        for row, col in np.argwhere(missing)[:1].tolist():
            number = lines[rows][row].number
            raise ReadError(f"Tile {col + 1} of line {number} is empty; make it a wall or a floor.")
        tile_walls, doubts = _matrix_walls(codes[rows, cols])
    else:
        _check_no_row_sticks_out(lines[rows], missing, cols)
        tile_walls, doubts = walls[rows, cols], _blank_space_doubts(lines[rows], missing)
    placed = [
        place_mark(tile_walls, row - rows.start, (col - cols.start) // cols.step, Spot(lines[row], col))
        for row, col in np.argwhere(marks).tolist()
    ]
    return FloorPlan(tile_walls, placed, doubts, Layout(lines[rows], range(codes.shape[1])[cols]))


def _floor_characters(codes: Codes, alphabet: Alphabet, *, marked: bool) -> str:
    """Return the characters that count as floor in this maze. `marked` says that it has both its marks."""
    if alphabet.inferred:
        return " " + alphabet.floors
    text = codes.tobytes().decode("utf-32-le")
    main = max((floor for floor in OTHER_FLOORS if floor in alphabet.floors), key=text.count, default=" ")
    is_main = text.count(main) >= MAIN_FLOOR_SHARE * (len(text) - text.count(" "))
    return PLAIN_FLOORS + (main if is_main else "") + (TRAIL if marked and "." in text else "")


def used_span(used: Mask, step: int = 1) -> slice:
    """Return the slice from the first column in use to the last."""
    at = np.flatnonzero(used.any(axis=0))
    return slice(int(at[0]), int(at[-1]) + 1, step)


def column_step(used: Mask) -> int:
    """Return the step between the columns in use: 2 where a space parts the tiles."""
    at = np.flatnonzero(used.any(axis=0))
    return max(1, int(np.gcd.reduce(at - at[0])))


def _extent(lines: Sequence[TextLine], walls: Mask, marks: Mask, blank: Mask) -> tuple[slice, slice]:
    """Return the rows and columns that are tiles: no indentation, spacing or marks outside the border."""
    if walls.any():
        rows, cols = used_span(walls.T), used_span(walls, column_step(~blank))
        outside = ~(blank | marks)
        outside[rows, cols] = False
        _check_spacing(lines, blank)
        if not outside.any() and has_border(walls[rows, cols]) and not walls[rows, cols].all():
            return rows, cols
    rows, cols = slice(0, len(lines)), used_span(~blank, column_step(~blank))
    if not blank[rows, cols].any() or not (walls | marks | blank).all():
        return rows, cols
    even = len({len(line.text) for line in lines}) == 1  # spaces are floor, even at the edges
    return rows, slice(0, blank.shape[1] if even else cols.stop, 1)


def _check_spacing(lines: Sequence[TextLine], blank: Mask) -> None:
    """Raise ReadError for a row out of step, which would turn the spaces between all tiles into floor."""
    even, odd = ~blank[:, ::2].all(axis=1), ~blank[:, 1::2].all(axis=1)
    if np.take(even & odd, [0, -1]).all():
        return  # the top and bottom walls are unbroken, so the tiles are not spaced
    for usual, stray, parity in ((even, odd, 1), (odd, even, 0)):
        if blank.shape[1] > 8 and 0 < 4 * np.count_nonzero(stray) <= np.count_nonzero(usual & ~stray):
            out_of_step = ~blank
            out_of_step[:, 1 - parity :: 2] = False
            raise ReadError(
                f"The tile at {first_spot(lines, out_of_step)} is out of line with the other rows; "
                "put one space between tiles."
            )


def _check_rows_are_whole(lines: Sequence[TextLine], missing: Mask, cols: slice) -> None:
    """Raise ReadError for a row with more or fewer tiles than the others, where floor is written out."""
    lengths = missing.shape[1] - np.logical_and.accumulate(missing[:, ::-1], axis=1).sum(axis=1)
    usual = int(np.bincount(lengths).argmax())
    for line, length in zip(lines, lengths.tolist(), strict=True):
        if length and length != usual:
            spot = Spot(line, cols.start + (length - 1) * cols.step)
            raise ReadError(
                f"The row that ends at {spot} has {length} tiles where the others have {usual}; "
                "make all rows the same length."
            )


def _check_no_row_sticks_out(lines: Sequence[TextLine], blank: Mask, cols: slice) -> None:
    """Raise ReadError for a row with a character too many, which would leave that side open."""
    if min(blank.shape) < 5 or blank[[0, -1], 1:-1].mean() > 1 - BORDER_SHARE:
        return
    for side, inward in ((blank.shape[1] - 1, -2), (0, 1)):
        out = np.flatnonzero(~blank[:, side]).tolist()
        if 0 < len(out) <= len(blank) / 4 and blank[:, inward].mean() <= 1 - BORDER_SHARE:
            spot = Spot(lines[out[0]], cols.start + side * cols.step)
            raise ReadError(f"The tile at {spot} sticks out of the maze; line that row up with the others.")


def _blank_space_doubts(lines: Sequence[TextLine], blank: Mask) -> tuple[Doubt, ...]:
    """Return a doubt where, for want of a border, floor cannot be told from spaces that lay the text out."""
    if empty := [line.number for line in lines if not line.text.strip()]:
        return (Doubt(Concern.EMPTY_LINE, details=(str(empty[0]),)),)
    if blank[:, [0, -1]].all(axis=0).any():
        return (Doubt(Concern.EDGE_SPACES),)
    return ()


def _matrix_walls(codes: Codes) -> tuple[Mask, tuple[Doubt, ...]]:
    """Return a matrix's walls, and doubts. Its border is wall or, if it has none, its corners are floor."""
    if min(codes.shape) < 2:
        return among(codes, "1"), ()
    digits = {digit: among(codes, digit) for digit in "10"}
    wall = max(digits, key=lambda digit: int(digits[digit][rim(codes.shape)].sum()))
    walls = digits[wall]
    gaps = len(openings(walls))
    if has_border(walls):
        roomy = np.mean(~walls[1:-1, 1:-1]) >= LEAST_FLOOR_SHARE
        if roomy and gaps <= MOST_OPENINGS:
            if _may_be_floor_round_obstacles(digits, wall):
                return digits["1"], (Doubt(Concern.WALL_DIGIT, details=("1",)),)
            return walls, ()
    if not (has_border(walls) and gaps == 2):
        wall = "0" if digits["1"][0, 0] and digits["1"][-1, -1] else "1"
    return digits[wall], (Doubt(Concern.WALL_DIGIT, details=(wall,)),)


def _may_be_floor_round_obstacles(digits: dict[str, Mask], border: str) -> bool:
    """Return whether a small matrix's border may as well be a way from corner to corner.

    1 is the usual wall, so a border of 1 is doubted only where it leaves the floor in pieces.
    """
    walls, marks = digits[border], ~(digits["0"] | digits["1"])
    if min(walls.shape) >= CLEAR_BORDER or marks.ravel()[1:-1].any():
        return False
    corners = pieces_of(walls | marks)[[0, -1], [0, -1]]
    is_parted = len(np.unique(pieces_of(~walls)[~walls])) > 1
    return bool(corners[0] == corners[1] >= 0 and (border == "0" or is_parted))

"""A grid as text. These styles are a stored format: later releases must read what this one writes."""

from collections.abc import Callable

import numpy as np

from mazevision.errors import ReadError, UsageError
from mazevision.formats.text.alphabet import SOLID_CELL, TRAIL, VISITED
from mazevision.formats.text.dialects import read_plan
from mazevision.formats.text.ends import choose_ends
from mazevision.formats.text.plan import rim
from mazevision.maze.graph import Points
from mazevision.maze.solution import Grid
from mazevision.maze.tiles import EXPLORED, FLOOR, ROUTE, WALL, Roles, is_cells_and_walls, roles_of, walls_of


def write_text_maze(
    grid: Grid, *, style: str = "hash", solution: bool = False, explored: Points | None = None
) -> str:
    """Return the maze in a style, ending with a newline. Dots show the route, and ~ what was explored."""
    check_style(style)
    text = _WRITERS[style](roles_of(grid, with_route=solution))
    if style != "hash" and (loss := _what_is_lost(text, grid)):
        raise UsageError(f"The style {style} cannot hold this maze's {loss}; use the style hash, which can.")
    if explored is None:
        return text
    return _WRITERS[style](roles_of(grid, with_route=solution, explored=explored))


def check_style(style: str) -> None:
    if style not in STYLES:
        raise UsageError(f"There is no style {style!r}; choose from {', '.join(STYLES)}.")


def usual_style(suffix: str) -> str:
    """Return the style of text to write in a file with that suffix, where none is asked for."""
    return "csv" if suffix == ".csv" else "hash"


def _what_is_lost(text: str, grid: Grid) -> str | None:
    """Return what of the grid the text does not give back when read, in words, or None."""
    try:
        plan, _ = read_plan(text.encode())
        if plan.doubts or not np.array_equal(plan.walls, walls_of(grid)):
            return "walls"
        ends = choose_ends(plan)
    except ReadError:
        return "walls"
    has_same_ends = (ends.starts, ends.goals, ends.doubts) == ([grid.start], [grid.end], ())
    return None if has_same_ends else "start and finish"


def _spell(roles: Roles, characters: str) -> Roles:
    """Return each tile's ASCII code. `characters` are for floor, wall, route, start and finish."""
    return np.frombuffer((characters + VISITED).encode(), np.uint8)[roles]


def _join_rows(codes: Roles) -> str:
    return np.pad(codes, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()


def _text_with_marks(roles: Roles, wall: str, marks: str) -> str:
    """Return the maze with its ends marked. With no wall all round, floor is dots, as spaces get trimmed."""
    fenced = min(roles.shape) >= 3 and not np.isin(roles[rim(roles.shape)], (FLOOR, ROUTE, EXPLORED)).any()
    return _join_rows(_spell(roles, f" {wall}.{marks}" if fenced else f".{wall}{TRAIL}{marks}"))


def _text_without_marks(roles: Roles, floor: str, wall: str, separator: str = "") -> str:
    end = "." if (roles == ROUTE).any() else floor
    codes = _spell(roles, f"{floor}{wall}.{end}{end}")
    if separator:
        codes = np.insert(codes, np.arange(1, codes.shape[1]), ord(separator), axis=1)
    return _join_rows(codes)


def _line_art_text(roles: Roles) -> str:
    if not is_cells_and_walls(roles == WALL):
        raise UsageError("The style lines cannot hold a maze of blocks; use the style hash, which can.")
    codes = _spell(roles, f" {SOLID_CELL}.SE")
    for rows, cols, stroke in ((0, 0, "+"), (0, 1, "-"), (1, 0, "|")):
        codes[rows::2, cols::2][roles[rows::2, cols::2] == WALL] = ord(stroke)
    wide = np.repeat(codes, np.resize([1, 3], codes.shape[1]), axis=1)
    wide[:, 1::4] = wide[:, 3::4] = np.where(roles[:, 1::2] == WALL, codes[:, 1::2], ord(" "))
    return _join_rows(wide)


_WRITERS: dict[str, Callable[[Roles], str]] = {
    "hash": lambda roles: _text_with_marks(roles, "#", "SE"),
    "x": lambda roles: _text_with_marks(roles, "X", "se"),
    "star": lambda roles: _text_without_marks(roles, " ", "*"),
    "binary": lambda roles: _text_without_marks(roles, "0", "1", " "),
    "csv": lambda roles: _text_without_marks(roles, "0", "1", ","),
    "lines": _line_art_text,
}
STYLES = tuple(_WRITERS)

"""A text maze's answer, written into the file's own characters and layout."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from mazevision.formats.text.alphabet import BARS, DASHES, SOLID_CELL, TRAIL, VISITED
from mazevision.formats.text.dialects import read_plan
from mazevision.formats.text.ends import starts_and_goals
from mazevision.formats.text.lines import TAB_STOP, Codes, TextLine, among, as_codes, edit_line, split_lines
from mazevision.formats.text.plan import FloorPlan, Layout
from mazevision.formats.text.terrain import character_shares
from mazevision.formats.text.writing import write_text_maze
from mazevision.maze.graph import Mask, Points
from mazevision.maze.solution import Grid
from mazevision.maze.tiles import END, EXPLORED, ROUTE, START, roles_of, walls_of

CHARACTERS = {EXPLORED: f"{VISITED}:^", ROUTE: f".{TRAIL}*·"}  # for each role, in order of preference
WIDE_CHARACTERS = {EXPLORED: "🟨🟧", ROUTE: "🟦🟩"}  # for a maze of such characters as ⬛

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # a terminal would obey them

Edits = dict[int, dict[int, str]]  # by row of the layout, then by offset in its line


def mark_up(data: bytes, grid: Grid, *, solution: bool = True, explored: Points | None = None) -> str:
    """Return the file with the grid's ends, its changed walls and, if asked, its route written in."""
    plan, _ = read_plan(data)
    layout = plan.layout
    if layout is None:
        return write_text_maze(grid, style="lines", solution=solution, explored=explored)
    codes = as_codes(layout.lines, layout.offsets[-1] + 1)[:, layout.offsets]
    floor, roles = _commonest(codes[~plan.walls]), roles_of(grid, with_route=solution, explored=explored)
    is_wide = unicodedata.east_asian_width(floor) == "W"
    edits: Edits = defaultdict(dict)
    _change_walls(edits, layout, codes, plan.walls, walls_of(grid), floor)
    on_route, marks = np.isin(roles, (ROUTE, START, END)), "".join(mark.spot.character for mark in plan.marks)
    for role, choices in (WIDE_CHARACTERS if is_wide else CHARACTERS).items():
        # An earlier answer's own dots are no reason to take another character.
        unused = (each for each in choices if not (among(codes, each) & ~on_route).any())
        character = next((each for each in unused if each not in marks + floor), choices[-1])
        where = on_route if role == ROUTE and solution and grid.route else roles == role
        for row, col in np.argwhere(where).tolist():
            edits[row][layout.offsets[col]] = character
    _place_marks(edits, plan, layout, grid, floor, may_add=not is_wide)
    return _apply_edits(split_lines(data), layout, edits)


def _commonest(codes: Codes, default: str = " ") -> str:
    return next(iter(character_shares(codes)), default)


def _change_walls(edits: Edits, layout: Layout, codes: Codes, before: Mask, after: Mask, floor: str) -> None:
    """Add to the edits a wall or a floor character for each tile that the user has blocked or opened."""
    for row, col in np.argwhere(before != after).tolist():
        walls, default, offsets = before, SOLID_CELL, [layout.offsets[col]]
        if layout.is_line_art:
            kinds = (("+", DASHES), (BARS, SOLID_CELL))[row % 2][col % 2]
            walls, default = among(codes, kinds), kinds[0]
            if col % 2:
                offsets = list(range(layout.offsets[col - 1] + 1, layout.offsets[col + 1]))
        edits[row] |= dict.fromkeys(offsets, _commonest(codes[walls], default) if after[row, col] else floor)


def _place_marks(
    edits: Edits, plan: FloorPlan, layout: Layout, grid: Grid, floor: str, *, may_add: bool
) -> None:
    """Keep the file's marks, move those of an end that the user has moved, and add S or E if it has none."""
    row_of = {line.number: row for row, line in enumerate(layout.lines)}
    missing = []
    for marks, tile, letter in zip(starts_and_goals(plan), (grid.start, grid.end), "SE", strict=True):
        is_kept = any(mark.tile == tile for mark in marks)
        for _, spot, _ in (mark for mark in marks if mark.spot.line.number in row_of):
            own = edits[row_of[spot.line.number]]
            own[spot.offset] = spot.character if is_kept else own.get(spot.offset, floor)
        if not is_kept and may_add:
            missing.append((tile, marks[0].letter if marks and marks[0].letter != "." else letter))
    for (row, col), letter in missing:
        edits[row][layout.offsets[col]] = letter


def _apply_edits(lines: list[TextLine], layout: Layout, edits: Edits) -> str:
    """Return the whole file's text with the edits made, and with no control characters."""
    has_halves = len({line.number for line in layout.lines}) < len(layout.lines)
    is_tabbed = not layout.is_line_art and set(np.diff(layout.offsets).tolist()) == {TAB_STOP}
    rows = defaultdict(list)
    for row, line in enumerate(layout.lines):
        own = line._replace(source=line.text) if has_halves else line  # half a character cannot hold a dot
        rows[line.number].append(edit_line(own, edits[row], is_tabbed) if edits[row] else own.source)
    texts = (text for line in lines for text in rows.get(line.number, [line.source]))
    return _CONTROLS.sub("", "".join(f"{text}\n" for text in texts))

"""From lines to a plan: by a known dialect, and failing that by the general rule."""

import re
from contextlib import suppress
from dataclasses import replace

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import GOAL_MARKS, START_MARKS, Alphabet, likely_alphabets
from mazevision.formats.text.arrows import find_arrows, follow_arrows, without_shafts
from mazevision.formats.text.blocks import read_blocks
from mazevision.formats.text.line_art import read_line_art
from mazevision.formats.text.lines import TextLine, split_half_blocks, split_lines
from mazevision.formats.text.locating import NoMazeError, locate_maze, usual_width
from mazevision.formats.text.plan import FloorPlan, has_border, openings
from mazevision.formats.text.short_rows import lost_character_doubts
from mazevision.formats.text.terrain import infer_alphabet

Reading = tuple[FloorPlan, list[TextLine]]  # and the lines above the maze

CODES_SHARE = 0.1  # of a table's numbers; with more of them over 1, it is no matrix with a slip in it
SAMPLE_LINES = 2_000  # enough to tell what a table holds


def read_plan(data: bytes) -> Reading:
    """Return the walls and marks of the text maze in these bytes, and the lines above it."""
    lines = _translate_moving_ai(split_lines(data))
    if arrows := find_arrows(lines):
        with suppress(ReadError):  # they may as well belong to a title or a drawn route
            plan, header = _read_any_dialect(without_shafts(lines), arrows)
            if any(mark.letter in arrows for mark in plan.marks):
                return follow_arrows(plan, arrows), header
    try:
        return _read_any_dialect(lines)
    except ReadError as error:
        if _is_table_of_codes(lines):
            raise NoMazeError(
                "The text is a table of numbers, not a drawing; wall codes and weights are not read. "
                "Export it with # for walls, or as a matrix of 0 and 1."
            ) from error
        raise


def _read_any_dialect(lines: list[TextLine], arrows: str = "") -> Reading:
    """Return the maze by a known dialect or else by the general rule. `arrows` count as marks."""
    alphabets = [replace(alphabet, marks=alphabet.marks + arrows) for alphabet in likely_alphabets(lines)]
    try:
        rows, alphabet = locate_maze(lines, alphabets)
        plan, header = _read_rows(lines, rows, alphabet)
    except ReadError:
        with suppress(NoMazeError):
            return _read_by_general_rule(lines, arrows)
        raise
    # A dialect may seem to fit where the walls are its floor or marks, such as O or B, or where it takes
    # a row that a drawn route fills for a note.
    if not plan.walls.any() or _has_equal_neighbour(rows, lines):
        with suppress(ReadError):
            inferred, above = _read_by_general_rule(lines, arrows)
            if has_border(inferred.walls) and inferred.walls.sum() > plan.walls.sum():
                return inferred, above
    return plan, header


def _has_equal_neighbour(rows: list[TextLine], lines: list[TextLine]) -> bool:
    """Return whether the line next to the first or the last row is as long as they are."""
    beside = lines[: rows[0].number - 1][-1:] + lines[rows[-1].number :][:1]
    return any(len(line.text.strip()) == usual_width(rows) for line in beside)


def _read_by_general_rule(lines: list[TextLine], arrows: str) -> Reading:
    """Return the maze with its characters' meanings inferred from where they stand."""
    whole = split_half_blocks(lines)
    rows, alphabet, doubts = infer_alphabet(whole, START_MARKS + GOAL_MARKS + arrows)
    plan, header = _read_rows(lines, rows, alphabet)
    if plan.marks and len({row.number for row in rows}) < len(rows):
        spot = plan.marks[0].spot
        raise ReadError(
            f"The mark {spot.character!r} at {spot} covers two tiles of half blocks; "
            "take it out, and then use --start X,Y and --end X,Y."
        )
    return plan._replace(doubts=doubts + plan.doubts), header


def _read_rows(lines: list[TextLine], rows: list[TextLine], alphabet: Alphabet) -> Reading:
    """Return the plan that the rows draw in that alphabet, and those of the lines that lie above them."""
    plan = (read_line_art if alphabet.kind == "lines" else read_blocks)(rows, alphabet)
    is_empty_box = not plan.walls[1:-1, 1:-1].any() and has_border(plan.walls) and not openings(plan.walls)
    if plan.walls.all() or (not plan.marks and (is_empty_box or min(plan.walls.shape) < 3)):
        raise NoMazeError
    return plan._replace(doubts=plan.doubts + lost_character_doubts(plan)), lines[: rows[0].number - 1]


def _translate_moving_ai(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with what blocks in Moving AI's maps as wall: trees, water and out of bounds."""
    if not lines or lines[0].text.split() != ["type", "octile"]:
        return lines
    has_swamp = sum(line.text.count("S") for line in lines) > 1  # one S is somebody's start
    meanings = str.maketrans("OTWSG", "@@@.." if has_swamp else "@@@SG")
    return [line._replace(text=line.text.translate(meanings)) for line in lines]


def _is_table_of_codes(lines: list[TextLine]) -> bool:
    """Return whether the lines are a table with many numbers over 1, such as wall codes or weights."""
    rows = [line.source for line in lines[:SAMPLE_LINES] if re.fullmatch(r"[\d\s,;]+", line.text)]
    table = [numbers for row in rows if len(numbers := re.findall(r"\b(?<!\.)\d{1,3}\b", row)) > 2]
    codes = [number for numbers in table for number in numbers if int(number) > 1]
    return len(table) > 3 and len(set(codes)) > 1 and len(codes) > CODES_SHARE * sum(map(len, table))

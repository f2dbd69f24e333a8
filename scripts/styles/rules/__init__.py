"""Puzzles with one more rule, and mazes whose decorations only look like one."""

from styles.rules import puzzles

STYLES = [
    puzzles.one_way_streets,
    puzzles.collect_them_all,
    puzzles.numbers_in_order,
    puzzles.portals,
    puzzles.two_floors,
    puzzles.wrap_round,
    puzzles.decorated,
    puzzles.picture_in_most_cells,
]

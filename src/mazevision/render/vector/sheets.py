"""Clean mazes and their captions on a sheet. Lengths are in points, from the top left."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazevision.formats.figure import Box, Figure, Item, Size
from mazevision.formats.layout import LINE, Caption, Sheet
from mazevision.maze.clean_maze import CleanMaze
from mazevision.render.vector.layers import LARGEST_CELL, SMALLEST_CELL, Placed, Style, arrow_room

ROOMY_CELL = 14  # 5 mm takes a pencil, so it is no reason to turn the paper
GAP = 18  # round each maze on a sheet
PUZZLE_MARGINS = 132, 166  # across and down: room for the arrows, the title and the caption
LONE_ROOM = 463, 676  # for a maze that is on no paper: what it would have on A4


class CaptionedMaze(NamedTuple):
    maze: CleanMaze
    name: str = ""
    warning: str | None = None


def puzzle_room(paper: Size) -> Size:
    """Return the width and height that a maze has on a puzzle sheet."""
    return paper[0] - PUZZLE_MARGINS[0], paper[1] - PUZZLE_MARGINS[1]


def orient_paper(paper: Size, maze: Size) -> Size:
    """Return the paper's size, turned sideways if a maze of that many cells would be cramped."""
    cell, cell_if_turned = (np.divide(puzzle_room(each), maze).min() for each in (paper, paper[::-1]))
    return paper[::-1] if cell < min(ROOMY_CELL, cell_if_turned) else paper


def plain_sheet(items: Sequence[CaptionedMaze], paper: Size, style: Style, per_sheet: int) -> Figure:
    """Return up to `per_sheet` mazes that fill the paper, each above its caption."""
    sheet = Sheet(orient_paper(paper, items[0].maze.size) if per_sheet == 1 else paper)
    style = replace(style, scale=per_sheet**-0.4)
    return sheet.figure(_draw_in_boxes(items, sheet.cells(per_sheet, 0), style))


def cropped_figure(items: Sequence[CaptionedMaze], style: Style) -> Figure:
    """Return a figure of the mazes side by side at a size to print, with no more paper than they need."""
    columns = math.ceil(math.sqrt(len(items)))
    rows, style = math.ceil(len(items) / columns), replace(style, scale=max(1 / columns, 1 / 2))
    slots = []
    for maze, name, warning in items:
        cell = np.clip(np.divide(LONE_ROOM, maze.size).min() / columns, SMALLEST_CELL, LARGEST_CELL)
        across, down = cell * np.array(maze.size) + 2 * (GAP + arrow_room(maze, style))
        slots.append((across, down + Caption(name, warning, across - GAP).height))
    width, height = (np.max(slots, axis=0) * (columns, rows)).tolist()
    boxes = Box(0, 0, width, height).grid(columns, rows)
    return Figure((width, height), list(_draw_in_boxes(items, boxes, style)))


def _draw_in_boxes(items: Sequence[CaptionedMaze], cells: Sequence[Box], style: Style) -> Iterator[Item]:
    """Yield the items that draw each maze as large as its box allows, above its caption."""
    for (maze, name, warning), cell in zip(items, cells, strict=False):
        caption, arrows = Caption(name, warning, cell.width - GAP), arrow_room(maze, style)
        box = cell._replace(bottom=cell.bottom - caption.height)
        width, height = np.maximum(box.size - 2 * (GAP + arrows), LINE).tolist()
        placed = Placed(maze, box.middle, (width, height))
        yield from placed.items(style)
        foot = placed.box.bottom + arrows[1] + GAP / 2
        yield from caption.items(cell.left + GAP / 2, foot)

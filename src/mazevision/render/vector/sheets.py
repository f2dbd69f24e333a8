"""Where clean mazes and their words go on a sheet. Lengths are in points, from the top left."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazevision.maze.clean_maze import CleanMaze
from mazevision.maze.figure import Figure, Label, Size
from mazevision.maze.graph import Points
from mazevision.render.vector.layers import (
    LABEL_SIZE,
    LARGEST_CELL,
    SMALLEST_CELL,
    Layers,
    Placed,
    Style,
    arrow_room,
)

SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 66, 100, 66  # room for the arrows, the title and the caption
TITLE_SIZE, CAPTION_SIZE = 24, 8
TITLE_DROP, CAPTION_HEIGHT, NUMBER_HEIGHT = 64, 46, 28  # of their baselines, from the paper's edge
ROOMY_CELL = 14  # 5 mm takes a pencil, so it is no reason to turn the paper
PRINTER_MARGIN, GAP = 28, 18  # 1 cm, which every printer reaches; and round each maze on a sheet
CAPTION_LINE, CAPTION_LETTERS = 12, 110
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows on upright paper, by mazes a sheet
LONE_ROOM = 463, 676  # for a maze that is on no paper: what it would have on A4


class Captioned(NamedTuple):
    maze: CleanMaze
    caption: str


def puzzle_room(paper: Size, maze: CleanMaze | None = None) -> Size:
    """Return the width and height that a maze has on a puzzle sheet."""
    arrows = 0 if maze is None else 2 * arrow_room(maze, Style())[1]
    return paper[0] - 2 * SIDE_MARGIN, paper[1] - TOP_MARGIN - BOTTOM_MARGIN - arrows


def turned_for(upright: Size, maze: Size) -> Size:
    """Return the paper upright, unless a wide maze of that many cells would be cramped."""
    turned = upright[1], upright[0]
    cell, cell_if_turned = (np.divide(puzzle_room(paper), maze).min() for paper in (upright, turned))
    return turned if cell < min(ROOMY_CELL, cell_if_turned) else upright


def puzzle_sheet(item: Captioned, paper: Size, style: Style, title: str, number: int | None) -> Figure:
    """Return one maze with a title above it, and its caption and the page's number below."""
    middle = paper[0] / 2, (TOP_MARGIN + paper[1] - BOTTOM_MARGIN) / 2
    room = puzzle_room(paper, item.maze)
    caption = Label(item.caption, CAPTION_SIZE, (middle[0], paper[1] - CAPTION_HEIGHT), room[0])
    heading, footer = _heading_and_footer(paper, title, number)
    return _figure(
        paper,
        [
            {"title": [heading]},
            Placed(item.maze, middle, room).layers(style),
            {"captions": [caption, footer]},
        ],
    )


def solutions_sheet(items: Sequence[Captioned], paper: Size, style: Style, number: int) -> Figure:
    """Return up to four mazes under the title "Solutions"."""
    box = np.array([(SIDE_MARGIN, TOP_MARGIN), (paper[0] - SIDE_MARGIN, paper[1] - BOTTOM_MARGIN)])
    heading, footer = _heading_and_footer(paper, "Solutions", number)
    mazes = _in_grid(items, _inset(box, -GAP), GRIDS[4], replace(style, scale=1 / 2))
    return _figure(paper, [{"title": [heading]}, *mazes, {"captions": [footer]}])


def plain_sheet(items: Sequence[Captioned], upright: Size, style: Style, per_sheet: int) -> Figure:
    """Return up to `per_sheet` mazes that fill the paper, each above its caption."""
    paper = turned_for(upright, items[0].maze.size) if per_sheet == 1 else upright
    box = _inset(np.array([(0, 0), paper]), PRINTER_MARGIN)
    return _figure(paper, _in_grid(items, box, GRIDS[per_sheet], replace(style, scale=per_sheet**-0.4)))


def cut_out(items: Sequence[Captioned], style: Style) -> Figure:
    """Return the mazes side by side at a size to print, with no more paper round them than they need."""
    columns = math.ceil(math.sqrt(len(items)))
    grid, style = (columns, math.ceil(len(items) / columns)), replace(style, scale=max(1 / columns, 1 / 2))
    slots = []
    for maze, caption in items:
        cell = np.clip(np.divide(LONE_ROOM, maze.size).min() / columns, SMALLEST_CELL, LARGEST_CELL)
        slots.append(cell * np.array(maze.size) + _surround(maze, caption, style))
    size = np.max(slots, axis=0) * grid
    return _figure((size[0], size[1]), _in_grid(items, np.array([(0, 0), size]), grid, style))


def _inset(box: Points, margin: float) -> Points:
    return np.array([box[0] + margin, box[1] - margin])


def _surround(maze: CleanMaze, caption: str, style: Style) -> Size:
    """Return the width and height that a maze's margins, arrows and caption add to it."""
    across, down = 2 * (GAP + arrow_room(maze, style))
    return across, down + CAPTION_LINE * len(_lines(caption, style.scale))


def _lines(caption: str, scale: float) -> list[str]:
    width = round(CAPTION_LETTERS * scale)
    return [line for part in caption.splitlines() for line in textwrap.wrap(part, width, max_lines=3)]


def _in_grid(
    items: Sequence[Captioned], box: Points, grid: tuple[int, int], style: Style
) -> Iterable[Layers]:
    slot = (box[1] - box[0]) / grid
    for index, (maze, caption) in enumerate(items):
        x, y = box[0] + slot * (np.array(divmod(index, grid[0]))[::-1] + 0.5)
        lines, (width, height) = _lines(caption, style.scale), slot - _surround(maze, caption, style)
        placed = Placed(maze, (x, y - CAPTION_LINE * len(lines) / 2), (width, height))
        foot = placed.middle[1] + placed.cell * maze.size[1] / 2 + arrow_room(maze, style)[1] + GAP / 3
        yield placed.layers(style) | {
            "captions": [
                Label(line, CAPTION_SIZE + 1, (x, foot + CAPTION_LINE * row), slot[0] - GAP)
                for row, line in enumerate(lines, 1)
            ]
        }


def _heading_and_footer(paper: Size, title: str, number: int | None) -> tuple[Label, Label]:
    across, room = paper[0] / 2, paper[0] - 2 * SIDE_MARGIN
    return (
        Label(title, TITLE_SIZE, (across, TITLE_DROP), room),
        Label(str(number or ""), LABEL_SIZE, (across, paper[1] - NUMBER_HEIGHT), room),
    )


def _figure(size: Size, parts: Iterable[Layers]) -> Figure:
    layers: Layers = {}
    for part in parts:
        for name, items in part.items():
            layers.setdefault(name, []).extend(
                item for item in items if not isinstance(item, Label) or item.text.strip()
            )
    return Figure(size, {name: items for name, items in layers.items() if items})

"""The pages of a book of mazes. Lengths are in points on a page 6 inches wide, and grow with the paper."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazevision.formats.figure import Box, Embedded, Figure, Fill, Item, Label, Picture, Size, Stroke
from mazevision.formats.font import typeset
from mazevision.formats.layout import LINE, Caption, Sheet
from mazevision.maze.clean_maze import CleanMaze
from mazevision.render.vector.layers import Placed, Style, star_outline
from mazevision.render.vector.signposts import Pictures, fit_signposts

USUAL_PAGE = 432, 600  # what the lengths here suit, at least
TITLE_SIZE, TITLE_LETTERS = 20, 32  # a longer title takes two lines
STARS, STAR_RADIUS, STAR_SPACING, STAR_ROW = 5, 6.5, 16, 26
NAME_SIZE, NAME_SHARE = 11, 0.65  # the second of the page's width
THICKEST_WALL = 7  # for a toddler's crayon
BOOK_TITLE_SIZE, BOOK_TITLE_LETTERS, BYLINE_SIZE = 38, 16, 15
MOST_SHOWN = 3  # pictures on the title page
SOLUTION_GAP, SOLUTION_CAPTION = 16, 9
ROUTE_GREY = (125, 125, 125)  # dark enough to follow at a glance, and unlike a wall
ROUTE_WIDTH, WIDEST_ROUTE, SOLUTION_WALL = 0.5, 5, 1.5  # the first in cells
GOAL_STAR = 0.5  # of the room that a solution ends in


class BookPuzzle(NamedTuple):
    maze: CleanMaze
    title: str
    stars: int = 0
    caption: str = ""
    pictures: Pictures = (None, None)


def _with_title(sheet: Sheet, title: str) -> Sheet:
    return replace(sheet, title=title, title_size=TITLE_SIZE * _page_scale(sheet))


def puzzle_page(sheet: Sheet, puzzle: BookPuzzle, wall_width: float | None, has_name_line: bool) -> Figure:
    """Return the maze under its title and stars, as large as the page allows."""
    first, *rest = _wrap_evenly(puzzle.title, TITLE_LETTERS, 2)
    sheet, zoom = _with_title(sheet, first), _page_scale(sheet)
    body, items = sheet.body, list[Item]()
    for line in rest:
        anchor = body.middle[0], body.top + 0.6 * sheet.title_size
        items.append(Label(line, sheet.title_size, anchor, body.width, face="display", layer="title"))
        body = body._replace(top=body.top + 1.25 * sheet.title_size)
    if has_name_line:
        body = body._replace(top=body.top + NAME_SIZE * zoom)
        items += _line_to_fill_in("Name", body._replace(right=body.left + NAME_SHARE * body.width), zoom)
    if puzzle.stars:
        width = STARS * STAR_SPACING * zoom
        left = body.right - width if has_name_line else body.middle[0] - width / 2
        items += _stars(puzzle.stars, left, body.top, zoom)
    if puzzle.stars or has_name_line:
        body = body._replace(top=body.top + STAR_ROW * zoom)
    if puzzle.caption:
        items += Caption(puzzle.caption, None, body.width).items(body.left, body.bottom - LINE)
        body = body._replace(bottom=body.bottom - LINE)
    thickest = wall_width or THICKEST_WALL * zoom
    placed, signposts = fit_signposts(puzzle.maze, body.inset(thickest / 2), puzzle.pictures, zoom)
    style = Style(wall_width=wall_width, words=None, thickest_wall=thickest)
    return sheet.figure([*placed.items(style), *signposts, *items])


def title_page(sheet: Sheet, title: str, bylines: Sequence[str], pictures: Sequence[Embedded]) -> Figure:
    """Return the book's title over its first few pictures, and a line for its owner's name."""
    frame, zoom = sheet.frame, _page_scale(sheet)
    (x, _), room, items = frame.middle, 0.92 * frame.width, list[Item]()
    lines, size = _wrap_evenly(title, BOOK_TITLE_LETTERS, 3), BOOK_TITLE_SIZE * zoom
    y = frame.top + 0.24 * frame.height - 0.6 * size * (len(lines) - 1)
    for line in lines:
        items.append(Label(line, size, (x, y), room, face="display", layer="title"))
        y += 1.2 * size
    for line in filter(None, bylines):
        items.append(Label(line, BYLINE_SIZE * zoom, (x, y), room, face="display", layer="title"))
        y += 1.7 * BYLINE_SIZE * zoom
    owner = frame.top + 0.86 * frame.height
    stage = Box(frame.left, y, frame.right, owner).inset(BYLINE_SIZE * zoom)
    if shown := pictures[:MOST_SHOWN]:
        cells = stage.grid(len(shown), 1, BYLINE_SIZE * zoom)
        items += (Picture(image, cell.fitted(image.size)) for image, cell in zip(shown, cells, strict=True))
    else:
        items += _stars(STARS, x - STARS * STAR_SPACING * zoom, stage.middle[1] - STAR_ROW * zoom, 2 * zoom)
    foot = frame._replace(top=owner).inset(BYLINE_SIZE * zoom)
    items += _line_to_fill_in("This book belongs to", foot, zoom)
    return replace(sheet, number=None).figure(items)


def solution_cell_size(sheet: Sheet, count: int, maze: Size) -> float:
    """Return a cell's side for a maze of so many cells, on a page of `count` solutions."""
    return float(np.divide(_solution_boxes(sheet, count)[0].size, maze).min())


def solutions_page(sheet: Sheet, puzzles: Sequence[BookPuzzle], count: int) -> Figure:
    """Return up to `count` mazes with their routes, each under its title."""
    items, zoom = list[Item](), _page_scale(sheet)
    for puzzle, box in zip(puzzles, _solution_boxes(sheet, count), strict=False):
        placed = Placed(replace(puzzle.maze, backdrop=()), box.middle, box.size)
        anchor = box.middle[0], placed.box.top - SOLUTION_CAPTION * zoom
        width = min(ROUTE_WIDTH, WIDEST_ROUTE * zoom / placed.cell)
        style = Style(ROUTE_GREY, words=None, route_width=width, thickest_wall=SOLUTION_WALL * zoom)
        items += placed.items(style)
        if (finish := puzzle.maze.ends[1]).room:
            radius = GOAL_STAR * finish.room * placed.cell
            items.append(Fill([star_outline(tuple(placed.move(finish.point)), radius)], layer="ends"))
        items.append(Label(puzzle.title, SOLUTION_CAPTION * zoom, anchor, box.width, face="display"))
    return _with_title(sheet, "Solutions").figure(items)


def _solution_boxes(sheet: Sheet, count: int) -> list[Box]:
    """Return the box of each maze on a page of so many solutions, less the room for captions."""
    zoom = _page_scale(sheet)
    cells = _with_title(sheet, "Solutions").cells(count, SOLUTION_GAP * zoom)
    return [cell._replace(top=cell.top + 2 * SOLUTION_CAPTION * zoom).inset(2 * zoom) for cell in cells]


def _page_scale(sheet: Sheet) -> float:
    """Return how many times larger the sheet is than the usual page of a book."""
    return min(side / usual for side, usual in zip(sorted(sheet.size), USUAL_PAGE, strict=True))


def _wrap_evenly(text: str, letters: int, most: int) -> list[str]:
    """Return the text in up to `most` lines of about equal length, each near or under so many letters."""
    count = min(-(-len(text) // letters), most) or 1
    widths = range(len(text) // count or 1, len(text) + 2)
    wrappings = (textwrap.wrap(text, width, break_long_words=False) for width in widths)
    return next(lines for lines in wrappings if len(lines) <= count) or [""]


def _stars(count: int, left: float, top: float, zoom: float) -> Iterator[Item]:
    """Yield a row of five stars, of which `count` are filled."""
    radius, spacing = STAR_RADIUS * zoom, STAR_SPACING * zoom
    outlines = [star_outline((left + (at + 0.5) * spacing, top + radius), radius) for at in range(STARS)]
    yield Fill(outlines[:count], layer="title")
    yield Stroke(outlines, 0.8 * zoom, layer="title")


def _line_to_fill_in(words: str, box: Box, zoom: float) -> list[Item]:
    """Return words at the top left of the box, and a line to write on after them."""
    size, y = NAME_SIZE * zoom, box.top + NAME_SIZE * zoom
    label = Label(words, size, (box.left, y), box.width / 2, align="left", face="display", layer="title")
    line = np.array([(box.left + typeset(label).width + size / 2, y), (box.right, y)])
    return [label, Stroke([line], 0.8, layer="title")]

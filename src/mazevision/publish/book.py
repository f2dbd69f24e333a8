"""Puzzles bound as a book for print on demand: the order of its pages, and their margins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from mazevision.errors import UsageError
from mazevision.formats.figure import MILLIMETRE, POINTS_PER_INCH, Embedded, Figure, Size
from mazevision.formats.layout import Sheet
from mazevision.formats.paper import A4, Paper
from mazevision.render.vector.book_pages import (
    BookPuzzle,
    puzzle_page,
    solution_cell_size,
    solutions_page,
    title_page,
)
from mazevision.render.vector.layers import SMALLEST_CELL
from mazevision.render.vector.sheets import orient_paper, puzzle_room

MARGIN = 0.45 * POINTS_PER_INCH
# What the binding swallows, in inches, by the most pages; a reader needs a little beyond that.
BINDINGS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
THICKEST_BINDING, BEYOND_BINDING = 0.875, 0.25
LEGIBLE_CELL = 2 * MILLIMETRE  # of a solution; finer ones are fewer to a page
SOLUTIONS_A_PAGE = 4, 2, 1


@dataclass(frozen=True)
class Book:
    paper: Paper = A4
    title: str = ""
    subtitle: str = ""
    author: str = ""
    has_title_page: bool = False
    has_solutions: bool = False
    has_blank_backs: bool = False
    has_name_lines: bool = False
    wall_width: float | None = None  # points

    def loose_sheet(self, puzzle: BookPuzzle) -> Figure:
        """Return one puzzle alone, on paper that is turned if the maze needs that."""
        sheet = Sheet(orient_paper(self.paper.size, puzzle.maze.size), margin=MARGIN)
        return puzzle_page(sheet, puzzle, self.wall_width, self.has_name_lines)

    def why_too_fine(self, maze: Size, *, is_loose: bool) -> str | None:
        """Return why a maze of so many cells cannot be printed, if it cannot."""
        paper = orient_paper(self.paper.size, maze) if is_loose else self.paper.size
        cols, rows = (int(side / SMALLEST_CELL) for side in puzzle_room(paper))
        fits = maze[0] <= cols and maze[1] <= rows
        return None if fits else f"At most {rows} rows and {cols} columns fit on {self.paper.name} paper"

    def pages(
        self, puzzles: Iterable[BookPuzzle], sizes: Sequence[Size], pictures: Sequence[Embedded]
    ) -> Iterator[Figure]:
        """Yield the book's pages. `sizes` are those of the mazes, and `pictures` are for the title page."""
        is_loose = len(sizes) == 1 and not (self.has_title_page or self.has_solutions or self.has_blank_backs)
        for number, size in enumerate(sizes, 1):
            if problem := self.why_too_fine(size, is_loose=is_loose):
                raise UsageError(f"{problem}, and maze {number} has more. {self._remedy_for(size)}")
        if is_loose:
            yield from map(self.loose_sheet, puzzles)
            return
        front, leaf = 2 if self.has_title_page else 0, 2 if self.has_blank_backs else 1
        shares = list(self._solutions_by_page(sizes)) if self.has_solutions else []
        count, blank = front + leaf * len(sizes) + len(shares), Figure(self.paper.size, [])
        plain = Sheet(self.paper.size, margin=MARGIN, gutter=inner_margin(count) - MARGIN)
        if self.has_title_page:
            yield from (title_page(plain, self.title, (self.subtitle, self.author), pictures), blank)
        solved = []
        for index, puzzle in enumerate(puzzles):
            sheet = replace(plain, number=front + leaf * index + 1)
            yield puzzle_page(sheet, puzzle, self.wall_width, self.has_name_lines)
            if self.has_blank_backs:
                yield blank
            if self.has_solutions:
                solved.append(puzzle)
        for number, (first, share) in enumerate(shares, count - len(shares) + 1):
            yield solutions_page(replace(plain, number=number), solved[first : first + share], share)
        if self.has_title_page and count % 2:
            yield blank  # the back of the last leaf

    def _remedy_for(self, maze: Size) -> str:
        """Return a sentence on what to try with a maze of so many cells, which is too fine for the book."""
        if self.why_too_fine(maze, is_loose=True):
            return "Use fewer or a lower level, or write a .png, .svg or .txt file."
        width, height = (round(side / MILLIMETRE) for side in self.paper.size[::-1])
        return f"Use fewer or a lower level, or turn it with --paper {width}x{height}mm."

    def _solutions_by_page(self, sizes: Sequence[Size]) -> Iterator[tuple[int, int]]:
        """Yield for each page of solutions the index of its first maze, and how many mazes the page holds."""
        sheet, first = Sheet(self.paper.size, number=1, margin=MARGIN, gutter=inner_margin(1) - MARGIN), 0
        while first < len(sizes):
            for share in SOLUTIONS_A_PAGE:
                cells = (solution_cell_size(sheet, share, size) for size in sizes[first : first + share])
                if min(cells) >= LEGIBLE_CELL:
                    break
            yield first, share
            first += share


def inner_margin(pages: int) -> float:
    """Return the margin at the binding of a book with so many pages, in points."""
    binding = next((inches for most, inches in BINDINGS.items() if pages <= most), THICKEST_BINDING)
    return (binding + BEYOND_BINDING) * POINTS_PER_INCH

"""New mazes, on consecutive seeds or from a list: as text, as numbered pictures, or as a book."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import Path

from mazevision.batch.inputs import PathLike, as_input
from mazevision.batch.outputs import Outputs
from mazevision.errors import UsageError
from mazevision.formats import suffixes
from mazevision.formats.figure import Size
from mazevision.formats.images import encode_image
from mazevision.formats.paper import parse_paper
from mazevision.formats.stamp import Stamp
from mazevision.formats.text.writing import check_style, usual_style, write_text_maze
from mazevision.maze.generator import Texture
from mazevision.maze.tiles import draw_walls, grid_of
from mazevision.publish.book import Book
from mazevision.publish.book_list import read_book_list
from mazevision.publish.files import FORMATS, check_printable, encode_figures, parse_wall_width
from mazevision.publish.listed import PuzzleMaker
from mazevision.publish.pictures import Album
from mazevision.publish.recipe import (
    MOST_MAZES,
    USUAL_SIDE,
    Recipe,
    ShapeLike,
    check_seed,
    level_at,
    parse_levels,
    parse_shape,
    recipe_for,
    stars_for,
)
from mazevision.render.vector.book_pages import BookPuzzle
from mazevision.render.vector.layers import Style
from mazevision.render.vector.sheets import CaptionedMaze, cropped_figure
from mazevision.render.vector.signposts import Pictures

BARE_TILE = 2  # pixels, in a picture of a grid that is too fine for paper
NEW_MAZE = Stamp(is_new_maze=True)


@dataclass(frozen=True, kw_only=True)
class Series:
    """The options of `generate`, as they were given."""

    seed: int  # of the first maze, or of the list
    shape: ShapeLike
    level: str | None
    rows: int | str
    cols: int | str
    texture: Texture
    loops: int
    count: int
    book: PathLike | None
    start_picture: PathLike | None
    end_picture: PathLike | None
    paper: str
    title: str | None
    subtitle: str
    author: str
    title_page: bool | None
    solutions: bool
    blank_backs: bool
    name_line: bool
    caption: bool
    wall_width: float | None  # millimetres
    style: str | None  # of text

    def text(self) -> str:
        """Return the one maze as text."""
        if self.book or len(self._recipes) > 1:
            raise UsageError("Several mazes need a file: add -o book.pdf, or -o maze.txt for numbered files.")
        self._check_options(".txt")
        return self._maze_text(0, ".txt")

    def write(self, path: Path) -> list[str]:
        """Write a book, or a file for each maze, and return any remarks. A failure leaves no new folder."""
        new_folders = list(filterfalse(os.path.exists, Path(os.path.realpath(path)).parents))
        try:
            return self._write_files(path)
        finally:
            for folder in new_folders:
                with suppress(OSError):  # one that holds the files stays
                    folder.rmdir()

    def _write_files(self, path: Path) -> list[str]:
        suffix, album = path.suffix.lower(), Album()
        if suffix not in suffixes.TEXT and suffix[1:] not in FORMATS:
            raise UsageError(
                f"Cannot tell what to write to {path}; end its name in .svg, .txt, .png or .pdf."
            )
        self._check_options(suffix)
        if self.book:
            listing, usual = read_book_list(Path(self.book)), (self.start_picture, self.end_picture)
            maker = PuzzleMaker(listing, album, self.shape, usual, self.texture, self.loops)
            puzzles = maker.puzzles(self.seed, self.level)
            sizes, read = [each.maze.size for each in puzzles], [listing.path, *maker.silhouettes]
            return listing.remarks + self._write_sheets(path, puzzles.__getitem__, sizes, album, read)
        if suffix in suffixes.TEXT:
            texts = (self._maze_text(index, suffix).encode() for index in range(self.count))
            Outputs(None, [as_input(self.shape)]).write_numbered(path, len(self._recipes), texts, NEW_MAZE)
            return []
        sizes = [recipe.size for recipe in self._recipes]
        pictures = album.picture(self.start_picture), album.picture(self.end_picture)
        return self._write_sheets(path, partial(self._puzzle, pictures), sizes, album, [])

    @cached_property
    def _design(self) -> Book:
        """The book's paper, titles and layout."""
        has_title_page = self.title_page
        if has_title_page is None:
            has_title_page = bool(self.subtitle or self.author or (self.book and self.title))
        title, subtitle, author = map(check_printable, (self.title or "Mazes", self.subtitle, self.author))
        return Book(
            parse_paper(self.paper), title, subtitle, author, has_title_page,
            self.solutions, self.blank_backs, self.name_line, parse_wall_width(self.wall_width),
        )  # fmt: skip

    @cached_property
    def _recipes(self) -> list[Recipe]:
        """A recipe for each maze. A range of sizes or of levels rises evenly through them."""
        if not 1 <= (count := self.count) <= MOST_MAZES:
            raise UsageError(f"The count must be from 1 to {MOST_MAZES}, not {count}.")
        spans, shape = (_parse_span(self.rows), _parse_span(self.cols)), parse_shape(self.shape)
        levels = [] if self.level is None else parse_levels(self.level)
        if count == 1 and (len(levels) > 1 or any(first != last for first, last in spans)):
            raise UsageError("A range of sizes or levels needs several mazes: add --count 20, say.")
        recipes = []
        for index in range(count):
            share = index / max(count - 1, 1)
            down, across = (round(first + share * (last - first)) for first, last in spans)
            level = level_at(levels, index, count) if levels else None
            recipes.append(recipe_for(shape, down, across, level, self.texture, self.loops))
        recipes[0].check()
        recipes[-1].check()
        return recipes

    def _check_options(self, suffix: str) -> None:
        """Raise UsageError if the options conflict, or do not suit a file with this ending."""
        check_seed(self.seed)
        check_style(self.style or usual_style(suffix))
        parse_paper(self.paper)
        bound = {
            "--solutions": self.solutions,
            "--blank-backs": self.blank_backs,
            "A title page": self.title_page or self.subtitle or self.author,
        }
        if suffix != ".pdf" and (asked := [name for name, is_asked in bound.items() if is_asked]):
            solving = " For other files, use 'mazevision solve'." if self.solutions else ""
            raise UsageError(f"{asked[0]} needs a book: add -o book.pdf.{solving}")
        has_sizes = {str(self.rows), str(self.cols)} != {str(USUAL_SIDE)}
        if self.book and (has_sizes or self.count != 1):
            raise UsageError(
                "A list has a row for each maze, and levels set their sizes. "
                "Leave out --count, --rows and --cols."
            )
        if suffix not in suffixes.TEXT:
            return
        if self.book or self.start_picture or self.end_picture or self.name_line:
            raise UsageError(
                "A list, pictures and a name line are for sheets: add -o book.pdf, or a .svg or .png file."
            )
        if not (shape := self._recipes[0].shape).is_grid:
            raise UsageError(f"A {shape.name} maze is a picture: add -o maze.pdf, or a .svg or .png file.")

    def _maze_text(self, index: int, suffix: str) -> str:
        grid = grid_of(self._recipes[index].make(self.seed + index).answer.solution)
        return write_text_maze(grid, style=self.style or usual_style(suffix))

    def _puzzle(self, pictures: Pictures, index: int) -> BookPuzzle:
        recipe, seed = self._recipes[index], self.seed + index
        maze = replace(recipe.make(seed).clean, backdrop=recipe.shape.backdrop(recipe.rows))
        caption = recipe.caption(seed) if self.caption else ""
        return BookPuzzle(maze, self._title(index), stars_for(recipe.level), caption, pictures)

    def _title(self, index: int) -> str:
        """Return the heading of the maze at this index, numbered where there are several."""
        title = "Maze" if self.title is None or self._design.has_title_page else check_printable(self.title)
        if self.count == 1:
            return title
        return f"{title}, maze {index + 1}" if title[-1:].isdigit() else f"{title} {index + 1}"

    def _write_sheets(
        self,
        path: Path,
        puzzle_at: Callable[[int], BookPuzzle],
        sizes: Sequence[Size],
        album: Album,
        read: list[Path],
    ) -> list[str]:
        """Write the puzzles as one PDF or as numbered pictures, sparing the files `read`; return remarks."""
        design, inputs = self._design, (self.shape, *album.pictures, *read)
        outputs = Outputs(None, [as_input(each) for each in inputs])
        if (format := path.suffix.lower()[1:]) == "pdf":
            outputs.reserve(path)
            pages = design.pages(map(puzzle_at, range(len(sizes))), sizes, [*album.pictures.values()])
            outputs.write([(path, encode_figures(pages, "pdf"))], NEW_MAZE)
            return []
        problems = [design.why_too_fine(size, is_loose=True) for size in sizes]
        files = (
            self._encode_bare_maze(puzzle_at, index, format)
            if problem
            else encode_figures([design.loose_sheet(puzzle_at(index))], format)
            for index, problem in enumerate(problems)
        )
        outputs.write_numbered(path, len(sizes), files, NEW_MAZE)
        return [f"{each}, so the picture shows the maze alone." for each in dict.fromkeys(problems) if each]

    def _encode_bare_maze(self, puzzle_at: Callable[[int], BookPuzzle], index: int, format: str) -> bytes:
        """Return the picture of a maze that is too fine for the paper."""
        if format == "png" and not self.book and (recipe := self._recipes[index]).shape.name == "square":
            grid = grid_of(recipe.make(self.seed + index).answer.solution)
            return encode_image(draw_walls(grid, BARE_TILE), ".png")
        puzzle, style = puzzle_at(index), Style(wall_width=self._design.wall_width)
        return encode_figures([cropped_figure([CaptionedMaze(puzzle.maze, puzzle.caption)], style)], format)


def _parse_span(cells: int | str) -> tuple[int, int]:
    """Return the first and last size of a range such as "8-30". A single number is both."""
    match = re.fullmatch(r"\s*([+-]?\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", str(cells))
    if not match:
        raise UsageError(f"'{cells}' is not a number of cells. Give 20, or a range such as 8-30.")
    return int(match[1]), int(match[2] or match[1])

"""`mazevision generate`."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from mazevision import api
from mazevision.cli.shared import STYLES
from mazevision.errors import UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import write_atomically
from mazevision.formats.images import encode_image
from mazevision.formats.pdf.parts import Paper
from mazevision.formats.sheet import Sheet, most_cells, page_size, sheet_as_picture, sheets_as_pdf
from mazevision.formats.text import check_style, usual_style, write_text_maze
from mazevision.maze.generator import Texture
from mazevision.maze.tiles import grid_of
from mazevision.render.tiles import draw_walls

Span = tuple[int, int]  # in the first maze and in the last

MOST_MAZES = 1000
BARE_TILE = 2  # pixels, in a picture of a maze that is too fine for paper


def generate(
    rows: Annotated[
        str, Option(metavar="N", help="Cells from top to bottom; 8-30 rises through a book.")
    ] = "20",
    cols: Annotated[str, Option(metavar="N", help="Cells from left to right, likewise.")] = "20",
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same maze.")] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="A .txt, .png or .pdf file; else text is printed."),
    ] = None,
    texture: Annotated[
        Literal["winding", "branching", "straight"],
        Option(case_sensitive=False, help="One long route, many dead ends, or long straight corridors."),
    ] = "winding",
    loops: Annotated[int, Option(metavar="N", help="How many more walls to take out.")] = 0,
    count: Annotated[
        int, Option(metavar="N", min=1, max=MOST_MAZES, help="Pages of a PDF book, or numbered files.")
    ] = 1,
    paper: Annotated[Literal["a4", "letter"], Option(case_sensitive=False, help="Of a sheet.")] = "a4",
    title: Annotated[
        str, Option(metavar="TEXT", help="Of a sheet; a book's pages are numbered after it.")
    ] = "Maze",
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"Of text: {STYLES}.")] = None,
    solutions: Annotated[
        bool, Option("--solutions", help="Add the answers at the back of a PDF, four to a page.")
    ] = False,
    no_caption: Annotated[
        bool, Option("--no-caption", help="Leave out the size and seed under each maze.")
    ] = False,
) -> None:
    """Make a maze, as text, PNG or a printable PDF."""
    series = Series(parse_span(rows), parse_span(cols), texture, loops, count, title, not no_caption)
    suffix = _checked_suffix(output, series.count)
    if solutions and suffix != ".pdf":
        raise UsageError(
            "--solutions needs a book: add -o book.pdf. For other files, use 'mazevision solve'."
        )
    style = style or usual_style(suffix)
    check_style(style)
    first_seed = api.fresh_seed() if seed is None else seed
    sheets = series.sheets(first_seed)
    if output is None:
        sys.stdout.write(write_text_maze(grid_of(next(sheets).maze), style=style))
    elif suffix == ".pdf":
        largest = max(series.rows), max(series.cols)  # all the pages of a book lie the same way
        if problem := _too_fine(*largest, paper):
            raise UsageError(f"{problem}; use fewer, or write a .png or .txt file.")
        size, is_book = page_size(paper, *largest), series.count > 1 or solutions
        write_atomically(output, sheets_as_pdf(sheets, size, numbered=is_book, solutions=solutions))
    else:
        for path, sheet in zip(_numbered(output, series.count), sheets, strict=True):
            grid = grid_of(sheet.maze)
            data = _png(sheet, paper) if suffix == ".png" else write_text_maze(grid, style=style).encode()
            write_atomically(path, data)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)


@dataclass(frozen=True)
class Series:
    """Mazes on consecutive seeds."""

    rows: Span
    cols: Span
    texture: Texture
    loops: int
    count: int
    title: str
    has_captions: bool

    def __post_init__(self) -> None:
        if self.count == 1 and (self.rows[0], self.cols[0]) != (self.rows[1], self.cols[1]):
            raise UsageError("A range of sizes needs several mazes: add --count 20, say.")
        for rows, cols in self._sizes():
            api.check_size(rows, cols, self.loops)

    def sheets(self, first_seed: int) -> Iterator[Sheet]:
        recipe = f"{self.texture}{f', loops {self.loops}' if self.loops else ''}"
        for index, (rows, cols) in enumerate(self._sizes()):
            maze = api.generate(rows, cols, seed=first_seed + index, texture=self.texture, loops=self.loops)
            caption = f"{rows} x {cols}, {recipe}, seed {first_seed + index}"
            yield Sheet(maze, self._title(index + 1), caption if self.has_captions else "")

    def _sizes(self) -> Iterator[tuple[int, int]]:
        for index in range(self.count):
            share = index / max(self.count - 1, 1)
            rows, cols = (round(first + share * (last - first)) for first, last in (self.rows, self.cols))
            yield rows, cols

    def _title(self, number: int) -> str:
        if self.count == 1:
            return self.title
        return f"{self.title}, maze {number}" if self.title[-1:].isdigit() else f"{self.title} {number}"


def parse_span(cells: str) -> Span:
    match = re.fullmatch(r"\s*([+-]?\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", cells)
    if not match:
        raise UsageError(f"'{cells}' is not a number of cells. Give 20, or a range such as 8-30.")
    return int(match[1]), int(match[2] or match[1])


def _checked_suffix(output: Path | None, count: int) -> str:
    if output is None and count > 1:
        raise UsageError("Several mazes need a file: add -o book.pdf, or -o maze.txt for numbered files.")
    suffix = output.suffix.lower() if output else ".txt"
    if suffix not in (".png", ".pdf", *suffixes.TEXT):
        raise UsageError(f"Cannot tell what to write to {output}; end its name in .txt, .png or .pdf.")
    return suffix


def _numbered(path: Path, count: int) -> list[Path]:
    if count == 1:
        return [path]
    return [path.with_stem(f"{path.stem}-{number:0{len(str(count))}}") for number in range(1, count + 1)]


def _too_fine(rows: int, cols: int, paper: Paper) -> str | None:
    most_rows, most_cols = most_cells(page_size(paper, rows, cols))
    fits = rows <= most_rows and cols <= most_cols
    return None if fits else f"At most {most_rows} rows and {most_cols} columns fit on {paper.title()} paper"


def _png(sheet: Sheet, paper: Paper) -> bytes:
    grid = grid_of(sheet.maze)
    if problem := _too_fine(grid.rows, grid.cols, paper):
        print(f"{problem}, so the picture shows the maze alone.", file=sys.stderr)
        return encode_image(draw_walls(grid, BARE_TILE), ".png")
    return encode_image(sheet_as_picture(sheet, page_size(paper, grid.rows, grid.cols)), ".png")

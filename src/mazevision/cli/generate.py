"""`mazevision generate`."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mazevision.errors import UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import write_atomically
from mazevision.formats.images import encode_image
from mazevision.formats.pdf_parts import Paper
from mazevision.formats.sheet import Sheet, most_cells, sheet_as_picture, sheets_as_pdf
from mazevision.formats.text import check_style, usual_style, write_text_maze
from mazevision.generation import fresh_seed, generate
from mazevision.maze.generator import Texture
from mazevision.maze.tiles import grid_of
from mazevision.render.tiles import draw_walls

BARE_TILE = 2  # pixels, in a picture of a maze that is too fine for paper


@dataclass(frozen=True)
class Series:
    """Mazes that differ only in their seeds."""

    rows: int
    cols: int
    texture: Texture
    loops: int
    count: int
    title: str

    def sheets(self, first_seed: int) -> Iterator[Sheet]:
        recipe = f"{self.rows} x {self.cols}, {self.texture}{f', loops {self.loops}' if self.loops else ''}"
        for number, seed in enumerate(range(first_seed, first_seed + self.count), 1):
            maze = generate(self.rows, self.cols, seed=seed, texture=self.texture, loops=self.loops)
            yield Sheet(grid_of(maze), self._title(number), f"{recipe}, seed {seed}")

    def _title(self, number: int) -> str:
        if self.count == 1:
            return self.title
        return f"{self.title}, maze {number}" if self.title[-1:].isdigit() else f"{self.title} {number}"


def write_series(
    series: Series, seed: int | None, output: Path | None, *, paper: Paper, style: str | None
) -> None:
    suffix = _checked_suffix(output, series.count)
    style = style or usual_style(suffix)
    check_style(style)
    first_seed = fresh_seed() if seed is None else seed
    sheets = series.sheets(first_seed)
    if output is None:
        sys.stdout.write(write_text_maze(next(sheets).grid, style=style))
    elif suffix == ".pdf":
        if problem := _too_fine(series.rows, series.cols, paper):
            raise UsageError(f"{problem}; use fewer, or write a .png or .txt file.")
        write_atomically(output, sheets_as_pdf(sheets, paper))
    else:
        for path, sheet in zip(_numbered(output, series.count), sheets, strict=True):
            data = (
                _png(sheet, paper) if suffix == ".png" else write_text_maze(sheet.grid, style=style).encode()
            )
            write_atomically(path, data)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)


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
    most_rows, most_cols = most_cells(paper, rows, cols)
    fits = rows <= most_rows and cols <= most_cols
    return None if fits else f"At most {most_rows} rows and {most_cols} columns fit on {paper.title()} paper"


def _png(sheet: Sheet, paper: Paper) -> bytes:
    if problem := _too_fine(sheet.grid.rows, sheet.grid.cols, paper):
        print(f"{problem}, so the picture shows the maze alone.", file=sys.stderr)
        return encode_image(draw_walls(sheet.grid, BARE_TILE), ".png")
    return encode_image(sheet_as_picture(sheet, paper), ".png")

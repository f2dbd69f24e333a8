"""`mazevision generate`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mazevision.errors import UsageError

if TYPE_CHECKING:
    from mazevision.formats.sheet import Paper, Sheet

MOST_MAZES = 1000
BARE_TILE = 2  # pixels, in a picture of a maze that is too fine for paper


def generate(
    rows: Annotated[int, typer.Option(help="Cells from top to bottom.")] = 20,
    cols: Annotated[int, typer.Option(help="Cells from left to right.")] = 20,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same maze.")] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A .txt, .png or .pdf file; else text is printed.")
    ] = None,
    texture: Annotated[
        Literal["winding", "branching", "straight"],
        typer.Option(help="One long route, many dead ends, or long straight corridors."),
    ] = "winding",
    loops: Annotated[int, typer.Option(help="How many more walls to take out.")] = 0,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_MAZES, help="Pages of a PDF book, or numbered files.")
    ] = 1,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="Of a sheet.")] = "a4",
    title: Annotated[str, typer.Option(help="Of a sheet; a book's pages are numbered after it.")] = "Maze",
    style: Annotated[
        str | None, typer.Option(help="Of text: hash (the default), x, star, binary, csv or lines.")
    ] = None,
) -> None:
    """Make a maze, as text, PNG or a printable PDF."""
    from mazevision.formats.atomic import write_atomically
    from mazevision.formats.sheet import Sheet, sheets_as_pdf
    from mazevision.formats.text import write_text_maze
    from mazevision.generation import fresh_seed
    from mazevision.generation import generate as generate_maze

    suffix = _checked_suffix(output, count)
    style = style or ("csv" if suffix == ".csv" else "hash")
    first_seed = fresh_seed() if seed is None else seed

    def sheets() -> Iterator[Sheet]:
        for index in range(count):
            grid = generate_maze(rows, cols, seed=first_seed + index, texture=texture, loops=loops).grid
            assert grid is not None
            recipe = f"{rows} x {cols}, {texture}, {f'loops {loops}, ' if loops else ''}"
            yield Sheet(
                grid, f"{title} {index + 1}" if count > 1 else title, f"{recipe}seed {first_seed + index}"
            )

    if output is None:
        sys.stdout.write(write_text_maze(next(sheets()).grid, style=style))
    elif suffix == ".pdf":
        if problem := _too_fine(rows, cols, paper):
            raise UsageError(f"{problem}; use fewer, or write a .png or .txt file.")
        write_atomically(output, sheets_as_pdf(sheets(), paper))
    else:
        for path, sheet in zip(_numbered(output, count), sheets(), strict=True):
            data = (
                _png(sheet, paper) if suffix == ".png" else write_text_maze(sheet.grid, style=style).encode()
            )
            write_atomically(path, data)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)


def _checked_suffix(output: Path | None, count: int) -> str:
    from mazevision.formats import suffixes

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


def _too_fine(rows: int, cols: int, paper: "Paper") -> str | None:
    from mazevision.formats.sheet import most_cells

    most_rows, most_cols = most_cells(paper, rows, cols)
    fits = rows <= most_rows and cols <= most_cols
    return None if fits else f"At most {most_rows} rows and {most_cols} columns fit on {paper.title()} paper"


def _png(sheet: "Sheet", paper: "Paper") -> bytes:
    from mazevision.formats.images import encode_image
    from mazevision.formats.sheet import sheet_as_picture
    from mazevision.render.tiles import draw_walls

    if problem := _too_fine(sheet.grid.rows, sheet.grid.cols, paper):
        print(f"{problem}, so the picture shows the maze alone.", file=sys.stderr)
        return encode_image(draw_walls(sheet.grid, BARE_TILE), ".png")
    return encode_image(sheet_as_picture(sheet, paper), ".png")

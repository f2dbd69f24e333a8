"""Figures as files, and the choices of their look."""

import os
from collections.abc import Iterable
from pathlib import Path

from mazevision.errors import UsageError
from mazevision.maze.figure import MILLIMETRE, Figure

FORMATS = ("svg", "pdf", "png")
WALL_WIDTHS = 0.05, 8  # millimetres


def encode_figures(figures: Iterable[Figure], format: str) -> bytes:
    """Return a PDF of all the figures, or an SVG or PNG of the first."""
    if format == "svg":
        from mazevision.formats.svg_writing import figure_svg

        return figure_svg(next(iter(figures)))
    from mazevision.formats.images import encode_image
    from mazevision.formats.pdf.figures import figure_picture, figures_pdf

    return (
        figures_pdf(figures) if format == "pdf" else encode_image(figure_picture(next(iter(figures))), ".png")
    )


def parse_format(ending: str) -> str:
    """Return "svg", "pdf" or "png", given that word or a file's ending."""
    if (format := ending.lower().removeprefix(".")) not in FORMATS:
        raise UsageError(f"A maze is redrawn as .svg, .pdf or .png, not as '{ending}'.")
    return format


def parse_wall_width(millimetres: float | None) -> float | None:
    """Return it in points."""
    least, most = WALL_WIDTHS
    if millimetres is not None and not least <= millimetres <= most:
        raise UsageError(f"The wall width is in millimetres, from {least} to {most}, not {millimetres:g}.")
    return millimetres and millimetres * MILLIMETRE


def numbered(path: Path, count: int) -> list[Path]:
    """Return the path alone, or else so many names such as maze-01.png."""
    if count == 1:
        return [path]
    return [path.with_stem(f"{path.stem}-{number:0{len(str(count))}}") for number in range(1, count + 1)]


def check_spares(original: object, path: Path) -> None:
    """Raise UsageError if the path is the file that the output is made from."""
    if (
        isinstance(original, str | os.PathLike)
        and path.exists()
        and Path(original).exists()
        and path.samefile(original)
    ):
        raise UsageError(f"{path} is the input, which is never overwritten. Choose another name.")

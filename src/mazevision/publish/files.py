"""Figures as files, and the choices of their look."""

import unicodedata
from collections.abc import Iterable

from mazevision.errors import UsageError
from mazevision.formats.figure import MILLIMETRE, Figure
from mazevision.formats.font import unprintable_characters
from mazevision.formats.images import encode_image

FORMATS = ("svg", "pdf", "png")
WALL_WIDTHS = 0.05, 8  # millimetres


def encode_figures(figures: Iterable[Figure], format: str) -> bytes:
    """Return a PDF of all the figures, or an SVG or PNG of the first."""
    if format == "svg":
        from mazevision.formats.svg_writing import figure_svg  # a maze in text is spared this

        return figure_svg(next(iter(figures)))
    from mazevision.formats.pdf.figures import figure_picture, figures_pdf  # pikepdf is slow to import

    if format == "pdf":
        return figures_pdf(figures)
    return encode_image(figure_picture(next(iter(figures))), ".png")


def parse_format(ending: str) -> str:
    """Return "svg", "pdf" or "png", given that word or a file's ending."""
    if (format := ending.lower().removeprefix(".")) not in FORMATS:
        raise UsageError(f"A maze is redrawn as .svg, .pdf or .png, not as '{ending}'.")
    return format


def check_printable(title: str) -> str:
    """Return a title with its accents composed. Raise UsageError if any letter would print as a box."""
    if letters := unprintable_characters(title := unicodedata.normalize("NFC", title)):
        raise UsageError(
            f"No font on this computer has the title's {letters[0]!r}. "
            "Install one that has, such as Noto, or change the title."
        )
    return title


def parse_wall_width(millimetres: float | None) -> float | None:
    """Return a wall width in points. Raise UsageError if the millimetres are out of range."""
    least, most = WALL_WIDTHS
    if millimetres is not None and not least <= millimetres <= most:
        raise UsageError(f"The wall width is in millimetres, from {least} to {most}, not {millimetres:g}.")
    return millimetres and millimetres * MILLIMETRE

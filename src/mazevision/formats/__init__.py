"""Images, PDF, SVG and text, in and out."""

from pathlib import Path

from mazevision.page import Page


def open_page(path: Path | str, number: int = 1) -> Page | bytes:
    """One page of a file, or its bytes where it is text."""
    from mazevision.formats.source import identify

    source = identify(Path(path))
    source.check_has_page(number)
    return source.read_bytes() if source.kind == "text" else source.read_page(number)

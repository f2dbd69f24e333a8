"""What the worker processes do with a page."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

from mazevision.errors import ReadError
from mazevision.formats.images import is_line_art, to_pillow
from mazevision.formats.source import Source
from mazevision.maze.page import Page
from mazevision.pipeline import answers_with, solve_page
from mazevision.play.spoilers import spoilers
from mazevision.web.pages import StoredPage
from mazevision.web.records import answers_record

THUMBNAIL_SIDE = 640  # pixels
PICTURE_SIDE = 4000  # pixels; phones refuse to decode much more
QUALITY = 88


def solve(source: Source, number: int, stem: Path) -> StoredPage:
    """Return the page solved with its saved fixes, and stored under that name."""
    if not isinstance(source.content, Path):
        raise ReadError("This is a pipe, which can be read only once. Save the page as a file.")
    solved = solve_page(source, number)
    notice = solved.reading_notice if solved.fixes else solved.notice  # fixes that are used show on the page
    record = answers_record(solved.found, solved.size)
    stored = StoredPage(stem, solved.size, record, solved.fixes, solved.saved, notice)
    stored.keep(solved)
    stored.thumbnail.write_bytes(_encoded(solved.picture(), THUMBNAIL_SIDE))
    return stored


def picture_of(stored: StoredPage) -> bytes:
    return _encoded(stored.load().picture(), PICTURE_SIDE)


def spoilers_of(stored: StoredPage) -> list[bool]:
    solved = stored.load().with_pixels()
    if not solved.found.answers:
        return []
    return spoilers(replace(solved, found=answers_with(solved.fixes, solved.scene)))


def media_type(picture: bytes) -> str:
    return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"


def _encoded(page: Page, longest_side: int) -> bytes:
    image, file = to_pillow(page), io.BytesIO()
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    if image.size == page.size and is_line_art(image):
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()

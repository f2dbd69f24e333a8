"""What the worker processes do with a page."""

import io
import pickle
from dataclasses import replace

from PIL import Image

from mazevision.batch.inputs import Input
from mazevision.errors import ReadError
from mazevision.formats.digests import file_digest
from mazevision.formats.images import is_line_art, to_pillow
from mazevision.formats.saved_fixes import Record, SavedPage, fixes_record, parse_fixes
from mazevision.formats.source import Source
from mazevision.maze.page import Page
from mazevision.pipeline import SolvedPage, answers_with, solve_page
from mazevision.play.spoilers import find_spoilers
from mazevision.web.cache import CachedPage, Packed
from mazevision.web.pages import PageState
from mazevision.web.records import answers_record

THUMBNAIL_SIDE = 640  # pixels
PICTURE_SIDE = 4000  # pixels; phones refuse to decode much more
QUALITY = 88


def identify(page: PageState) -> tuple[Source, str]:
    """Return the source of the page's file, and its SHA-256."""
    if page.file.digest and not page.path.exists():
        raise ReadError("The file has been moved or deleted. Put it back, or close it here.")
    if page.path.is_fifo() or page.path.is_char_device():
        raise ReadError("This is a pipe, which can be read only once. Save the page as a file.")
    source = Input(page.file.name, page.path, page.path, page.file.is_named).identify()
    return source, str(page.file.digest) if page.file.copy else file_digest(source)


def solve(page: PageState) -> tuple[Packed, Record]:
    """Return the page solved with its saved fixes and any that only the workspace has, and those fixes."""
    solved, kept = solve_page(page.source, page.kept.number), page.kept
    size = (kept.size[0], kept.size[1]) if kept.size else solved.size
    own, last_saved = (
        SavedPage(parse_fixes(each), size).fixes_at_size(solved.size) for each in (kept.fixes, kept.saved)
    )
    if (fixes := own.with_change(last_saved, solved.saved)) != solved.fixes:
        solved = replace(solved, found=answers_with(fixes, solved.scene), fixes=fixes)
    changes: Record = {"fixes": fixes_record(fixes), "saved": fixes_record(solved.saved)}
    if fixes or kept.size:
        changes |= {"size": solved.size, "history": kept.history if size == solved.size else []}
    notice = solved.reading_notice if fixes else solved.notice  # fixes that are used show on the page
    return pack(solved, notice)._replace(thumbnail=_encode_picture(solved.picture(), THUMBNAIL_SIDE)), changes


def pack(solved: SolvedPage, notice: str | None) -> Packed:
    """Return a solved page as the cache keeps it: a summary for the browser, and a pickle."""
    record = answers_record(solved.found, solved.size)
    summary = CachedPage(solved.size, record, notice, missed_encoder=bool(solved.reading_notice))
    return Packed(summary, pickle.dumps(solved.without_pixels()))


def load_with_readings(page: PageState) -> SolvedPage:
    """Return the solved page with its pixels and its readings, which the cache lacks."""
    solved = page.load().with_pixels()
    return replace(solved, found=answers_with(page.fixes, solved.scene))


def page_picture(page: PageState) -> bytes:
    return _encode_picture(page.load().picture(), PICTURE_SIDE)


def page_spoilers(page: PageState) -> list[bool]:
    """Return for each maze of the page, whether it gives an answer away."""
    return find_spoilers(load_with_readings(page)) if page.summary and page.summary.record["mazes"] else []


def _encode_picture(page: Page, longest_side: int) -> bytes:
    """Return the page no larger than this: a PNG for line art at full size, and else a JPEG."""
    image, file = to_pillow(page), io.BytesIO()
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    if image.size == page.size and is_line_art(image):
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()

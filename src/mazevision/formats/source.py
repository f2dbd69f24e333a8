"""An input: what it is, told by its content, and its pages."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from mazevision.errors import ReadError, UsageError
from mazevision.formats import decoding, limits, suffixes
from mazevision.formats.isolation import within_limits
from mazevision.formats.limits import MAX_PAGES, MAX_STREAM_BYTES, MAX_SVG_BYTES, MAX_TEXT_BYTES
from mazevision.formats.signatures import HEAD_BYTES, UTF16_MARKS, signed_kind
from mazevision.formats.streams import holds_several_pictures
from mazevision.maze.page import Page

BYTE_LIMITS = {"SVG": MAX_SVG_BYTES, "text": MAX_TEXT_BYTES}


class NotAPageError(ReadError):
    """The file is none of the things that hold a maze, and its name does not claim to be."""


@dataclass(frozen=True, eq=False)
class Source:
    content: Path | bytes | Page
    kind: str  # a key of SIGNATURES, "text" or "pixels"
    pages: int = 1
    frames: tuple[int, ...] = ()  # of a TIFF: which of its images each page is
    stamp: tuple[int, int] | None = None  # of a file: its time and size when it was identified
    upload_digest: str | None = None  # the SHA-256 of a copy from the browser, by which its fixes are kept
    may_be_tiles: bool = False  # of an array: it may be a maze's matrix, and no picture

    @property
    def is_vector(self) -> bool:
        return self.kind in ("PDF", "SVG")

    def has_changed(self) -> bool:
        """Return whether the file has been changed or removed since it was identified."""
        return self.stamp is not None and self.stamp != _time_and_size(self.content)

    @property
    def file(self) -> Path | bytes:
        """The path or the bytes of an input that is no array of pixels."""
        assert not isinstance(self.content, Page)
        return self.content

    def read_bytes(self) -> bytes:
        with as_read_errors():
            return self.file if isinstance(self.file, bytes) else self.file.read_bytes()

    def read_page(self, number: int = 1, zoom: float = 1) -> Page:
        """Return a fresh copy of a page's pixels. `zoom` renders a vector page more finely than usual."""
        if isinstance(self.content, Page):
            return Page(self.content.pixels.copy(), self.content.dpi)
        if self.has_changed():  # a route must never be drawn on another picture than the one that was solved
            raise ReadError("The file has changed or gone since it was opened. Solve it again.")
        with as_read_errors():
            if self.kind == "PDF":
                from mazevision.formats.pdf.reading import render_pdf_page  # slow to import

                return within_limits(limits.PDF_SECONDS, render_pdf_page, self.content, number, zoom)
            if self.kind == "SVG":
                return _render_svg(self.read_bytes(), zoom)
            frame = self.frames[number - 1] if self.frames else None
            return decoding.decode_image(self.content, self.kind, frame)

    def check_has_page(self, number: int) -> None:
        if not 1 <= number <= self.pages:
            raise UsageError(f"There is no page {number}: the file has {self.pages}.")


def identify(content: Path | bytes, *, text: bool = True) -> Source:
    """Return the input's kind and pages, within the limits and not decoded. `text` admits text mazes."""
    named_as_picture = isinstance(content, Path) and content.suffix.lower() in suffixes.PICTURES
    with as_read_errors():
        if isinstance(content, Path) and not content.is_file():
            with content.open("rb") as pipe:
                content = read_stream(pipe)
        if isinstance(content, Path):
            with content.open("rb") as file:
                head, length = file.read(HEAD_BYTES), content.stat().st_size
        else:
            head, length = content[:HEAD_BYTES], len(content)
        kind = _kind_by_content(head, named_as_picture)
        if kind == "text" and not text:
            raise NotAPageError("The file is text.")
        if length > BYTE_LIMITS.get(kind, length):
            raise ReadError(
                f"The file is {length / 10**6:,.0f} MB, over the limit of {BYTE_LIMITS[kind] // 10**6} MB "
                f"for {kind}. Export the maze as a PNG."
            )
        if isinstance(content, bytes) and holds_several_pictures(content, kind):
            raise ReadError(limits.SEVERAL_PICTURES)
        frames = decoding.tiff_page_frames(content) if kind == "TIFF" else ()
        pages = len(frames) or 1
        if kind == "PDF":
            from mazevision.formats.pdf.reading import count_pdf_pages  # slow to import

            pages = within_limits(limits.PDF_SECONDS, count_pdf_pages, content)
    if pages > MAX_PAGES:
        raise ReadError(f"The file has {pages:,} pages, over the limit of {MAX_PAGES:,}. Split it.")
    return Source(content, kind, pages, frames, _time_and_size(content))


def _time_and_size(content: object) -> tuple[int, int] | None:
    """Return a file's time of last change and its size, or None where the content is no file on disk."""
    return (status.st_mtime_ns, status.st_size) if (status := file_status(content)) else None


def file_status(content: object) -> os.stat_result | None:
    with suppress(OSError):
        return content.stat() if isinstance(content, Path) else None
    return None


def read_stream(stream: BinaryIO) -> bytes:
    """Return all the bytes of a pipe, or raise ReadError if there are too many."""
    data = stream.read(MAX_STREAM_BYTES + 1)
    if len(data) > MAX_STREAM_BYTES:
        raise ReadError(f"The input is over the limit of {MAX_STREAM_BYTES // 10**6} MB. Save it as a file.")
    return data


@contextmanager
def as_read_errors() -> Iterator[None]:
    """Turn the system's errors within the block into ReadErrors that say what to try."""
    try:
        yield
    except FileNotFoundError as error:
        raise ReadError("There is no such file or folder. Check the spelling.") from error
    except IsADirectoryError as error:
        raise ReadError("This is a folder. Name one file in it.") from error
    except OSError as error:
        raise ReadError(f"It cannot be read ({error.strerror}). Check its path and permissions.") from error


def _kind_by_content(head: bytes, named_as_picture: bool) -> str:
    """Return the key of SIGNATURES for a file that begins so, or "text". Any other file is refused."""
    refusal = ReadError if named_as_picture else NotAPageError
    if not head:
        raise refusal("The file is empty. Download or save it again.")
    if kind := signed_kind(head):
        return kind
    if re.match(rb"\s*<(!doctype html|html)", head, re.IGNORECASE):
        raise refusal("The file is a web page, not an image. Save the picture itself from the browser.")
    if b"\0" in head and not head.startswith(UTF16_MARKS):
        raise refusal("The file is not an image, PDF, SVG or text maze. Export it as PNG or PDF.")
    return "text"


def _render_svg(data: bytes, zoom: float) -> Page:
    from mazevision.formats.svg.rendering import svg_to_png  # slow to import

    seconds = limits.SVG_SECONDS + limits.SVG_SECONDS_PER_MB * len(data) / 10**6
    page = decoding.decode_image(within_limits(seconds, svg_to_png, data, zoom), "PNG")
    if (page.pixels == page.pixels[0, 0]).all():
        raise ReadError(
            "The SVG draws nothing by itself: it needs the styles or scripts of the web page it is from. "
            "Print it to PDF from a browser, or take a screenshot."
        )
    return page

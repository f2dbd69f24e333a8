"""The SHA-256 of a file, and of what each of its pages shows. Saved fixes are tied to both."""

import hashlib
from functools import lru_cache
from pathlib import Path

import cv2

from mazevision.formats.source import Source, as_read_errors
from mazevision.maze.graph import Pixels
from mazevision.maze.page import Page

WHOLE_FILE = 0  # in place of a page's number
FILES_KEPT = 32


def file_digest(source: Source) -> str:
    """Return the digest of the file's bytes."""
    if source.upload_digest:
        return source.upload_digest
    assert isinstance(source.content, Path)
    # A book's is kept, because each of its pages asks for it.
    known = _known_digests(source.content.absolute(), source.stamp) if source.pages > 1 else {}
    if WHOLE_FILE not in known:
        with as_read_errors(), source.content.open("rb") as file:
            known[WHOLE_FILE] = hashlib.file_digest(file, "sha256").hexdigest()
    return known[WHOLE_FILE]


def page_digest(source: Source, number: int, decoded: Page | None = None) -> str:
    """Return the digest of the page's pixels, or of a text maze's walls and marks.

    It is exact, since a fix made for another maze, even one wall apart, could vouch for a wrong route.
    `decoded` is the page as `read_page` gives it with no zoom, if that is at hand.
    """
    known = _known_digests(file_digest(source))
    if number not in known:
        cells: Pixels
        if source.kind == "text":
            from mazevision.formats.text.reading import read_text_source  # a picture is spared the import

            plan = read_text_source(source).plan
            cells, marks = plan.walls, [(*map(int, mark.tile), mark.letter) for mark in plan.marks]
        else:
            pixels = (decoded or source.read_page(number)).pixels
            # An optimiser saves a picture that has no colours as grey.
            cells, marks = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels, []
        known[number] = hashlib.sha256(f"{cells.shape}{sorted(marks)}".encode() + cells.tobytes()).hexdigest()
    return known[number]


@lru_cache(maxsize=FILES_KEPT)
def _known_digests(*_identity: object) -> dict[int, str]:
    """Return the digests worked out so far for one file: the same dictionary, for the same identity."""
    return {}

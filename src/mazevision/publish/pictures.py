"""The pictures that stand at the ends of a book's mazes."""

from pathlib import Path

import cv2
import numpy as np

from mazevision.batch.inputs import PathLike
from mazevision.errors import ReadError
from mazevision.formats.figure import Embedded
from mazevision.formats.images import SHARP_SIDE, embed_page
from mazevision.formats.source import identify
from mazevision.maze.page import Page
from mazevision.publish.book_list import prefix_errors
from mazevision.vision.view import rescale

PAPER_WHITE = 245  # a JPEG's white is seldom pure
SVG_ZOOM = 0.6  # of the size at which a maze is read


class Album:
    """Pictures by their files. Each is read once, and so a PDF holds it once."""

    def __init__(self) -> None:
        self.pictures: dict[Path, Embedded] = {}

    def picture(self, file: PathLike | None) -> Embedded | None:
        """Return the picture on white, without its margins and no larger than print needs."""
        if not file:
            return None
        if (path := Path(file).resolve()) not in self.pictures:
            with prefix_errors(file):
                self.pictures[path] = embed_page(_read_without_margins(path))
        return self.pictures[path]


def _read_without_margins(path: Path) -> Page:
    if (source := identify(path)).kind == "text":
        raise ReadError("It is text. A picture is a PNG, a JPEG or an SVG.")
    pixels = source.read_page(zoom=SVG_ZOOM if source.kind == "SVG" else 1).pixels
    is_ink = np.atleast_3d(pixels).min(axis=2) < PAPER_WHITE
    left, top, width, height = cv2.boundingRect(is_ink.view(np.uint8))
    if not width:
        raise ReadError("The picture is blank. Give one that shows on white paper.")
    return Page(rescale(pixels[top : top + height, left : left + width], SHARP_SIDE / max(width, height)))

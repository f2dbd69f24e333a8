"""One page of an answer key, ready to be placed. Workers make these, and need no PDF library for it."""

import math
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from mazevision.formats.figure import Embedded, Overlay
from mazevision.maze.page import Page

FOOT = 0.15  # of a page's height: the most that a caption could need
BLANK = 24  # the range of shades in a row that has nothing on it


@dataclass(frozen=True, eq=False)
class KeyPage:
    caption: str
    warning: str | None = None
    content: Path | bytes | Embedded | None = None  # a PDF, a picture, or nothing where it was not read
    number: int = 1  # in that PDF
    overlay: Overlay = field(default=Overlay((1, 1)))
    footroom: float = 0  # the share of its height that is blank at the foot
    has_no_maze: bool = False
    fade: float | None = None  # the page is to be made grey, and veiled with white of this opacity
    notes: tuple[str, ...] = ()  # what to check

    @property
    def is_original(self) -> bool:
        """Whether the content is a page of a PDF, to be copied as it is."""
        return isinstance(self.content, Path | bytes)


def caption_for(name: str, number: int | None) -> str:
    name = unicodedata.normalize("NFC", name)  # macOS keeps an accent apart from its letter
    return f"{name}, page {number}" if number else name


def unread_page(name: str, number: int | None, error: str, pdf: Path | bytes | None = None) -> KeyPage:
    """Return a key's page for an input that could not be read. A page of a PDF is shown as it is."""
    return KeyPage(caption_for(name, number), f"NOT READ: {error}", pdf, number or 1)


def footroom(page: Page, overlay: Overlay) -> float:
    """Return the share of the page's height, at its foot, that is blank and clear of the overlay."""
    height = page.size[1]
    foot = page.pixels[-math.ceil(FOOT * height) :]
    grey = foot if foot.ndim == 2 else cv2.cvtColor(foot, cv2.COLOR_BGR2GRAY)
    blank = int(np.argmax(np.append(np.ptp(grey, axis=1)[::-1] > BLANK, True))) / height
    lowest = max((stroke.points[:, 1].max() + stroke.width / 2 for stroke in overlay.strokes), default=0)
    return max(min(blank, 1 - float(lowest) / overlay.size[1]), 0)

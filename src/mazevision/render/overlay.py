"""Painting an overlay on a page's pixels."""

import cv2
import numpy as np

from mazevision.formats.figure import Overlay, Stroke
from mazevision.maze.graph import Pixels
from mazevision.maze.page import Page

SUBPIXEL_BITS = 4
SMOOTH_FRINGE = 1.7  # pixels by which OpenCV's smoothed shapes come out wider than asked


def paint(page: Page, overlay: Overlay) -> Page:
    """Return the page with the overlay on it. A colour page is painted in place, to spare a copy."""
    if not overlay.strokes:
        return page
    pixels = cv2.cvtColor(page.pixels, cv2.COLOR_GRAY2BGR) if page.pixels.ndim == 2 else page.pixels
    for stroke in overlay.strokes:
        if stroke.opacity == 1:
            _draw_opaque_stroke(pixels, stroke)
        else:
            _blend_stroke(pixels, stroke)
    return Page(pixels, page.dpi)


def _blend_stroke(pixels: Pixels, stroke: Stroke) -> None:
    left, top = np.maximum(stroke.points.min(axis=0) - stroke.width, 0).astype(int)
    right, bottom = np.maximum(stroke.points.max(axis=0) + stroke.width + 2, 0).astype(int)
    box = pixels[top:bottom, left:right]
    covered = box.copy()
    _draw_opaque_stroke(covered, stroke, origin=(left, top))
    cv2.addWeighted(covered, stroke.opacity, box, 1 - stroke.opacity, 0, dst=box)


def _draw_opaque_stroke(pixels: Pixels, stroke: Stroke, origin: tuple[int, int] = (0, 0)) -> None:
    bits, style = (0, cv2.LINE_8) if stroke.crisp else (SUBPIXEL_BITS, cv2.LINE_AA)
    lines = np.floor(np.subtract(stroke.lines, origin) * 2**bits + 0.5).astype(np.int32)
    color = stroke.color[::-1]
    radius = max(stroke.width - (1 if stroke.crisp else SMOOTH_FRINGE), 0) / 2
    if lines.shape[1] == 1:
        for centre in lines[:, 0].tolist():
            cv2.circle(pixels, centre, int(radius * 2**bits), color, cv2.FILLED, style, bits)
    else:
        thickness = max(2 * round(radius), 1)  # OpenCV would round an odd one up
        cv2.polylines(pixels, list(lines), False, color, thickness, style, bits)

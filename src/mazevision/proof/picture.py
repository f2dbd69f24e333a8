"""A maze's faults, drawn on its page."""

import numpy as np

from mazevision.formats.figure import Overlay, Stroke
from mazevision.formats.images import encode_image
from mazevision.maze.graph import Points
from mazevision.maze.page import Page
from mazevision.maze.tiles import draw_walls, grid_of
from mazevision.proof.entry import Entry
from mazevision.render.end_dots import CIRCLE
from mazevision.render.thumbnail import make_thumbnail

# Blue and orange, which the colour-blind tell apart too.
ROUTE_COLOR, REACHED_COLOR = (0, 95, 255), (150, 200, 255)
DETOUR_COLOR, RING_COLOR = (255, 140, 0), (220, 0, 0)
LINE_WIDTH = 0.35  # pitches
RING_RADIUS, RING_WIDTH = 0.04, 0.007  # of the picture's longer side
MARGIN = 0.12  # round a maze, likewise
TEXT_SIDE = 720  # pixels, about, for a text maze


def fault_picture(entry: Entry) -> bytes | None:
    """Return a JPEG of the maze, or else the page, with each fault ringed. None for an unreadable file."""
    source, proof = entry.page.source, entry.proof
    if source is None or entry.page.failure:
        return None
    scale, corner = 1, np.array([0, 0])
    if proof and source.kind == "text":
        grid = grid_of(proof.solution)
        scale = max(TEXT_SIDE // max(len(grid.tiles), len(grid.tiles[0])), 1)
        page = draw_walls(grid, scale)
    else:
        page = source.read_page(entry.page.result.page, entry.page.zoom)
        if proof:
            page, corner = _crop(page, proof.box)
    strokes = [stroke.moved(scale, -corner) for stroke in _fault_strokes(entry, max(page.size) / scale)]
    return encode_image(make_thumbnail(page, Overlay(page.size, tuple(strokes))), ".jpg")


def _crop(page: Page, box: Points) -> tuple[Page, Points]:
    """Return the page cropped to the box with a margin, and the crop's top left corner."""
    margin = MARGIN * np.ptp(box, axis=0).max() + 1
    (left, top), (right, bottom) = edges = np.maximum(box + np.array([[-margin], [margin]]), 0).astype(int)
    return Page(page.pixels[top:bottom, left:right]), edges[0]


def _fault_strokes(entry: Entry, side: float) -> list[Stroke]:
    strokes = []
    if proof := entry.proof:
        width = LINE_WIDTH * proof.pitch
        for fault in entry.faults:
            if fault.lines:
                legs = [at if at.ndim == 3 else np.stack([at[:-1], at[1:]], axis=1) for at in fault.lines]
                color = REACHED_COLOR if fault.kind == "blocked" else DETOUR_COLOR
                strokes.append(Stroke(np.vstack(legs), width, color))
        if len(proof.solution.path) > 1:
            strokes.append(Stroke(np.array([proof.solution.path]), width, ROUTE_COLOR))
    rings = [fault.place + RING_RADIUS * side * CIRCLE for fault in entry.faults if fault.place]
    return [*strokes, *(Stroke(ring[None], RING_WIDTH * side, RING_COLOR) for ring in rings)]

"""A marked page: the drawn line traced, and each crossing or the stopping place ringed."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.formats.figure import WHITE, Overlay, Stroke
from mazevision.marking.filters import label_blobs
from mazevision.marking.marks import Mark
from mazevision.marking.puzzle import DrawnMaze
from mazevision.maze.graph import Matrix, Points
from mazevision.render.end_dots import CIRCLE
from mazevision.render.straightening import Framing

# The line is never red, so that a red ring stands out, for the colour-blind too.
FINISHED_COLOR, LINE_COLOR = (0, 165, 90), (0, 110, 255)
CROSSING_COLOR, STOP_COLOR = (225, 0, 0), (255, 135, 0)
LINE_WIDTH = 0.004  # of the page's longer side, and no more than
WIDEST_LINE = 0.15  # pitches
RING_RADIUS = 0.022  # of the page's longer side


class LineOutline(NamedTuple):
    """The outline of a drawn line, on the pupil's page."""

    legs: Points  # (legs, 2, 2)
    pitch: float
    homography: Matrix = np.eye(3)  # from that page to the picture that it is drawn on


def line_outline(drawn: DrawnMaze) -> LineOutline:
    raster = drawn.raster
    strokes = label_blobs(drawn.ink.line)
    in_maze = np.unique(strokes[drawn.ink.line & (raster.nearest_node >= 0) & raster.is_inside])
    line = np.isin(strokes, in_maze)
    outlines, _ = cv2.findContours(line.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    corners = [cv2.approxPolyDP(outline, 1, True)[:, 0] for outline in outlines]
    legs = np.vstack([np.empty((0, 4)), *(np.hstack([each, np.roll(each, 1, axis=0)]) for each in corners)])
    return LineOutline(drawn.to_page(legs.reshape(-1, 2)).reshape(-1, 2, 2), drawn.pitch_on_page)


def draw_marks(size: tuple[int, int], marks: Sequence[Mark], traces: Sequence[LineOutline | None]) -> Overlay:
    """Return each maze's drawn line traced, with a ring at each crossing or where the line stopped."""
    lines, rings, radius = [], [], RING_RADIUS * max(size)
    for mark, trace in zip(marks, traces, strict=False):
        if not trace:
            continue
        framing = Framing(trace.homography, size)
        if len(trace.legs):
            widest = WIDEST_LINE * trace.pitch * framing.scale_at(trace.legs[0, 0])
            color = FINISHED_COLOR if mark.verdict == "finished" else LINE_COLOR
            lines.append(Stroke(framing.move(trace.legs), min(LINE_WIDTH * max(size), widest), color))
        if places := [mark.stopped_at] if mark.stopped_at else mark.crossings:
            circles = framing.move(np.array(places))[:, None] + radius * CIRCLE
            color = STOP_COLOR if mark.stopped_at else CROSSING_COLOR
            rings += [Stroke(circles, 0.34 * radius, WHITE), Stroke(circles, 0.2 * radius, color)]
    return Overlay(size, (*lines, *rings))

"""A marked page: the drawn line traced, and each crossing or the stopping place ringed."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.formats.figure import WHITE, Overlay, Stroke
from mazevision.marking.board import blots_of
from mazevision.marking.marks import Mark
from mazevision.marking.puzzle import Drawn
from mazevision.maze.graph import Points
from mazevision.render.straightening import Framing

# The line is never red, so that a red ring stands out, for the colour-blind too.
FINISHED_COLOR, LINE_COLOR, CROSSING_COLOR, STOP_COLOR = (
    (0, 165, 90),
    (0, 110, 255),
    (225, 0, 0),
    (255, 135, 0),
)
LINE_WIDTH = 0.004  # of the page's longer side, and no more than
WIDEST_LINE = 0.15  # pitches
RING_RADIUS = 0.022  # of the page's longer side
CIRCLE = np.column_stack([turn(np.linspace(0, 2 * np.pi, 40)) for turn in (np.cos, np.sin)])


class LineOutline(NamedTuple):
    """The outline of a drawn line, on the pupil's page."""

    legs: Points  # (legs, 2, 2)
    pitch: float
    homography: Points = np.eye(3)  # from that page to the picture that it is drawn on


def line_outline(drawn: Drawn) -> LineOutline:
    board = drawn.board
    strokes = blots_of(drawn.ink.line)
    in_maze = np.unique(strokes[drawn.ink.line & (board.owner >= 0) & (board.frame.inside > 0)])
    line = np.isin(strokes, in_maze)
    outlines, _ = cv2.findContours(line.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    corners = [cv2.approxPolyDP(outline, 1, True)[:, 0] for outline in outlines]
    legs = np.vstack([np.empty((0, 4)), *(np.hstack([each, np.roll(each, 1, axis=0)]) for each in corners)])
    return LineOutline(drawn.to_page(legs.reshape(-1, 2)).reshape(-1, 2, 2), drawn.pitch_on_page)


def overlay_of(size: tuple[int, int], marks: Sequence[Mark], traces: Sequence[LineOutline | None]) -> Overlay:
    lines, rings, radius = [], [], RING_RADIUS * max(size)
    for mark, trace in zip(marks, traces, strict=False):
        if not trace:
            continue
        framing = Framing(trace.homography, size)
        if len(trace.legs):
            pitch = trace.pitch * framing.scale_at(trace.legs[0, 0])
            color = FINISHED_COLOR if mark.verdict == "finished" else LINE_COLOR
            lines.append(
                Stroke(framing.move(trace.legs), min(LINE_WIDTH * max(size), WIDEST_LINE * pitch), color)
            )
        if places := [mark.stopped_at] if mark.stopped_at else mark.crossings:
            circles = framing.move(np.array(places))[:, None] + radius * CIRCLE
            color = STOP_COLOR if mark.stopped_at else CROSSING_COLOR
            rings += [Stroke(circles, 0.34 * radius, WHITE), Stroke(circles, 0.2 * radius, color)]
    return Overlay(size, (*lines, *rings))

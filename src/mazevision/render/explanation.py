"""One picture of what was seen on a page: walls, outline, corridors, candidate ends, route and doubts."""

import textwrap

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Page, Pixels
from mazevision.vision.attempt import Attempt, PageAnswers
from mazevision.vision.view import resized

Colour = tuple[int, int, int]  # blue, green, red
WALL, OUTLINE, CORRIDOR, CUT_OFF = (40, 40, 40), (200, 170, 0), (240, 190, 140), (150, 200, 255)
ROUTE, START, END = (220, 70, 0), (60, 170, 0), (30, 30, 220)
CANDIDATE, MARK, DOUBT = (170, 60, 130), (200, 0, 255), (0, 130, 255)
LEGEND = {
    "wall": WALL,
    "outline": OUTLINE,
    "corridor": CORRIDOR,
    "cut off": CUT_OFF,
    "route": ROUTE,
    "start": START,
    "end": END,
    "other possible end": CANDIDATE,
    "mark": MARK,
    "doubt": DOUBT,
}
SIDES = (1200, 2600)  # the picture's longer side is within these, and gives a corridor 8 pixels if it can
LINE_HEIGHT = 26
FONT, FONT_SCALE, LETTER_WIDTH = cv2.FONT_HERSHEY_SIMPLEX, 0.6, 11


def explain(page: Page, found: PageAnswers) -> Pixels:
    narrowest = min((answer.corridor_width for answer in found.answers), default=np.inf)
    scale = float(np.clip(8 / narrowest * max(page.size), *SIDES)) / max(page.size)
    small = resized(page.pixels, scale)
    canvas = cv2.convertScaleAbs(
        small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR), alpha=0.3, beta=178
    )
    notes = [found.remark] if found.remark else []
    for number, (attempt, answer) in enumerate(zip(found.attempts, found.answers, strict=True), 1):
        _draw_walls(canvas, attempt, scale)
        _draw_reading(canvas, attempt, scale)
        grid = answer.solution.grid
        shape = f"a grid of {grid.rows} rows and {grid.cols} columns" if grid else "free-form corridors"
        notes.append(f"Maze {number}: {answer.solution.status}, read as {shape}.")
        notes += [f"Doubt {index}: {doubt}" for index, doubt in enumerate(answer.solution.doubts, 1)]
    spare = max(0, SIDES[0] - canvas.shape[1])
    canvas = np.pad(canvas, ((0, 0), (spare // 2, spare - spare // 2), (0, 0)), constant_values=255)
    return np.vstack([canvas, _caption(canvas.shape[1], notes)])


def _draw_walls(canvas: Pixels, attempt: Attempt, scale: float) -> None:
    sighting = attempt.reading.sighting
    step = sighting.view.step * scale
    shift = (sighting.view.to_page(np.zeros(2)) + 0.5) * scale - 0.5
    placing = np.array([[step[0], 0, shift[0]], [0, step[1], shift[1]]])
    wall, inside = (
        cv2.warpAffine(layer, placing, canvas.shape[1::-1]) > 127
        for layer in (sighting.wall, sighting.inside)
    )
    canvas[wall & (cv2.dilate(inside.view(np.uint8), np.ones((7, 7))) > 0)] = WALL
    outlines, _ = cv2.findContours(inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(canvas, outlines, -1, OUTLINE, 2)


def _draw_reading(canvas: Pixels, attempt: Attempt, scale: float) -> None:
    def placed(points: Points) -> Pixels:
        return np.asarray(((attempt.page_points(points) + 0.5) * scale - 0.5).round().astype(np.int32))

    def ring(point: Points, radius: float, colour: Colour, label: str = "") -> None:
        x, y = placed(point).tolist()
        cv2.circle(canvas, (x, y), round(radius), colour, 3, cv2.LINE_AA)
        cv2.putText(canvas, label, (x + round(radius) + 9, y + 6), FONT, FONT_SCALE, colour, 2, cv2.LINE_AA)

    reading, route = attempt.reading, attempt.route
    zoom = scale * float(reading.sighting.view.step.mean())
    nodes, edges = placed(reading.points), reading.graph.edges
    reached = reading.regions[edges[:, 0]] == reading.regions[route.start.node]
    for chosen, colour in ((reached, CORRIDOR), (~reached, CUT_OFF)):
        cv2.polylines(
            canvas, list(nodes[edges[chosen]]), False, colour, 2 if reading.pitch * zoom > 16 else 1
        )
    cv2.polylines(canvas, [nodes[route.nodes]], False, ROUTE, 3, cv2.LINE_AA)
    for mark in reading.sighting.marks:
        corner, far_corner = (placed(mark.centre + side * mark.radius).tolist() for side in (-1, 1))
        cv2.rectangle(canvas, corner, far_corner, MARK, 2)
        if mark.meaning.startswith(("start", "finish")):
            label = f"reads {mark.meaning.split()[0]}"
            cv2.putText(canvas, label, (corner[0], corner[1] - 6), FONT, FONT_SCALE, MARK, 2, cv2.LINE_AA)
        if mark.direction is not None:
            tip = placed(mark.centre + mark.direction * (mark.radius + 20 / zoom)).tolist()
            cv2.arrowedLine(canvas, placed(mark.centre).tolist(), tip, MARK, 2, cv2.LINE_AA, tipLength=0.3)
    for end in attempt.routing.candidates:
        ring(end.point, 9, CANDIDATE, end.kind)
    ring(route.start.point, 14, START)
    ring(route.end.point, 14, END)
    for index, doubt in enumerate(attempt.doubts, 1):
        ring(doubt.point, 26, DOUBT, f"doubt {index}")


def _caption(width: int, notes: list[str]) -> Pixels:
    lines = [line for note in notes for line in textwrap.wrap(note, width // LETTER_WIDTH)]
    panel = np.full(((len(lines) + 2) * LINE_HEIGHT, width, 3), 255, np.uint8)
    x = 10
    for name, colour in LEGEND.items():
        cv2.rectangle(panel, (x, 12), (x + 14, LINE_HEIGHT), colour, cv2.FILLED)
        cv2.putText(panel, name, (x + 20, LINE_HEIGHT), FONT, FONT_SCALE, WALL, 1, cv2.LINE_AA)
        x += 40 + cv2.getTextSize(name, FONT, FONT_SCALE, 1)[0][0]
    for row, line in enumerate(lines, 2):
        cv2.putText(panel, line, (10, row * LINE_HEIGHT + 6), FONT, FONT_SCALE, WALL, 1, cv2.LINE_AA)
    return panel

"""One picture of what was read on a page: corridors, weak places, possible ends, the route and the doubts."""

import textwrap

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazevision.formats.figure import Color
from mazevision.formats.font import font_path
from mazevision.formats.images import to_pillow
from mazevision.maze.graph import Box, Pixels, Points, boxes_meet
from mazevision.maze.page import Page
from mazevision.maze.scene import CLEAR, SOLID, Candidate, Reading
from mazevision.maze.solution import Answer, PageAnswers

CORRIDOR, CUT_OFF, WEAK, BRIDGE = (140, 190, 240), (255, 200, 150), (255, 0, 200), (0, 160, 160)
ROUTE, START, END = (0, 70, 220), (0, 170, 60), (220, 30, 30)
CANDIDATE, DOUBT, TEXT = (130, 60, 170), (255, 130, 0), (40, 40, 40)
LEGEND = {
    "corridor": CORRIDOR,
    "not reached": CUT_OFF,
    "faint or narrow": WEAK,
    "under a bridge": BRIDGE,
    "route": ROUTE,
    "start": START,
    "finish": END,
    "start or finish?": CANDIDATE,
    "doubt": DOUBT,
}
SIDES = (1200, 2600)  # the picture's longer side is within these, and gives a corridor 8 pixels if it can
FONT_SIZE, LINE_HEIGHT, MARGIN = 18, 26, 12


class Canvas:
    """The faded page, with a margin, on which labels keep clear of each other and of the edges."""

    def __init__(self, page: Page, scale: float) -> None:
        size = [max(1, round(side * scale)) for side in page.size]
        pixels = cv2.resize(page.pixels, size, interpolation=cv2.INTER_AREA)
        faded = to_pillow(Page(cv2.convertScaleAbs(pixels, alpha=0.45, beta=140)))
        self.image = Image.new("RGB", (max(size[0] + 4 * MARGIN, SIDES[0]), size[1] + 4 * MARGIN), "white")
        self.corner, self.scale = (np.array(self.image.size) - size) // 2, scale
        self.image.paste(faded, tuple(self.corner.tolist()))
        self.draw, self.font = ImageDraw.Draw(self.image), ImageFont.truetype(font_path(), FONT_SIZE)
        self.taken: list[Box] = []

    def from_page(self, points: Points) -> Points:
        return np.asarray((points + 0.5) * self.scale - 0.5 + self.corner)

    def draw_lines(self, lines: Points, color: Color, width: int) -> None:
        for line in self.from_page(lines).reshape(len(lines), lines[:1].size).tolist():
            self.draw.line(line, color, width)

    def draw_ring(self, point: Points, radius: int, color: Color) -> None:
        x, y = self.from_page(point).tolist()
        self.draw.circle((x, y), radius, outline=color, width=3)
        self.taken.append((x - radius, y - radius, x + radius, y + radius))

    def draw_label(self, point: Points, text: str, color: Color) -> None:
        """Draw the text at the nearest free place to a point of the page, with a line to the point."""
        x, y = self.from_page(point).tolist()
        size = np.array([self.font.getlength(text) + 6, LINE_HEIGHT - 2])
        for distance in range(18, min(self.image.size), LINE_HEIGHT // 2):
            for way in np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]):
                low = (x, y) + way * (distance + size / 2) - size / 2
                box = (*low.tolist(), *(low + size).tolist())
                is_within = low.min() >= 0 and (low + size <= self.image.size).all()
                if is_within and not any(boxes_meet(box, other) for other in self.taken):
                    self.draw.line([x, y, *np.clip((x, y), low, low + size).tolist()], color)
                    self.draw.rectangle(box, "white", color)
                    self.draw.text((box[0] + 3, box[1] + 2), text, color, self.font)
                    self.taken.append(box)
                    return


def explain(page: Page, found: PageAnswers) -> Pixels:
    """Return a picture of the corridors, ends, route and doubts that were read on a page, with a legend."""
    narrowest = min((answer.corridor_width for answer in found.answers), default=np.inf)
    canvas = Canvas(page, float(np.clip(8 / narrowest * max(page.size), *SIDES)) / max(page.size))
    notes = [found.remark] if found.remark else []
    labels: list[tuple[Points, str, Color]] = []
    doubts = [(doubt.place, doubt.sentence) for answer in found.answers for doubt in answer.doubts]
    doubts += [(place, "This looks like a maze, and could not be read.") for place in found.unread]
    for number, (reading, answer) in enumerate(zip(found.readings, found.answers, strict=False), 1):
        _draw_reading(canvas, reading, answer)
        for candidate in reading.candidates:
            if name := _describe_candidate(candidate):
                canvas.draw_ring(reading.points[candidate.node], 9, CANDIDATE)
                labels.append((reading.points[candidate.node], name, CANDIDATE))
        maze, grid = answer.solution, answer.solution.grid
        shape = f"a grid of {grid.rows} rows and {grid.cols} columns" if grid else "free-form corridors"
        notes.append(f"Maze {number}: {maze.status}, confidence {maze.confidence:.2f}, read as {shape}.")
    for number, (place, sentence) in enumerate(doubts, 1):
        canvas.draw_ring(np.array(place), 24, DOUBT)
        labels.insert(0, (np.array(place), f"doubt {number}", DOUBT))
        notes.append(f"Doubt {number}: {sentence}")
    for label in labels:
        canvas.draw_label(*label)
    parts = np.asarray(canvas.image), np.asarray(_legend_panel(canvas, notes))
    return cv2.cvtColor(np.vstack(parts), cv2.COLOR_RGB2BGR)


def _draw_reading(canvas: Canvas, reading: Reading, answer: Answer) -> None:
    points, edges = reading.points, reading.graph.edges
    if reading.pitch * canvas.scale > 4:  # finer corridors would be a wash of colour
        reached = reading.pieces[edges[:, 0]] == reading.pieces[answer.start_node]
        is_roomy = reading.clearance[reading.edges].min(axis=1) > reading.corridor_width / 8
        is_weak = (reading.blocked > CLEAR) & (reading.blocked < SOLID) & is_roomy
        for chosen, color in (
            (edges[reached], CORRIDOR),
            (edges[~reached], CUT_OFF),
            (reading.edges[is_weak], WEAK),
            (answer.tunnels, BRIDGE),
        ):
            canvas.draw_lines(points[chosen], color, 2 if reading.pitch * canvas.scale > 16 else 1)
    maze = answer.solution
    for path in (*(answer.stretches or [maze.path]), *maze.other_paths):
        canvas.draw_lines(np.reshape(path, (1, -1, 2)), ROUTE, 3)
    canvas.draw_ring(np.array(maze.start), 14, START)
    canvas.draw_ring(np.array(maze.end), 14, END)


def _describe_candidate(candidate: Candidate) -> str:
    """Return a few words on why a place may be an end of the maze, or "" if it is unlikely."""
    cues = candidate.cues
    said = cues.word or cues.letter
    parts = {
        "opening": cues.opening,
        "arrow": cues.arrow,
        f"reads {'start' if said > 0 else 'finish'}": said,
        "mark": (cues.inner_mark or cues.outer_mark) and not (said or cues.arrow),
        "room": cues.room,
    }
    otherwise = "start or finish?" if cues.end_probability > 0.1 else ""
    return ", ".join(name for name, value in parts.items() if value) or otherwise


def _legend_panel(canvas: Canvas, notes: list[str]) -> Image.Image:
    font, width = canvas.font, canvas.image.width
    letters = int((width - 2 * MARGIN) / font.getlength("n"))
    lines = [line for note in notes for line in textwrap.wrap(note, letters)]
    panel = Image.new("RGB", (width, (len(lines) + 2) * LINE_HEIGHT), "white")
    draw, x = ImageDraw.Draw(panel), float(MARGIN)
    for name, color in LEGEND.items():
        draw.rectangle((x, 7, x + 14, 21), color)
        draw.text((x + 20, 4), name, TEXT, font)
        x += 42 + font.getlength(name)
    for row, line in enumerate(lines, 1):
        draw.text((MARGIN, row * LINE_HEIGHT + MARGIN), line, TEXT, font)
    return panel

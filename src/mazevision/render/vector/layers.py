"""One clean maze at its place on a sheet: its route, walls, ends and doubts. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.figure import BLACK, MILLIMETRE, WHITE, Box, Color, Fill, Item, Label, Size, Stroke
from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.curves import round_corners
from mazevision.maze.graph import Floats, Point, Points
from mazevision.maze.tilings import STAR_NOTCHES, STAR_TIPS
from mazevision.render.end_dots import CIRCLE
from mazevision.render.route import END_COLOR, START_COLOR

SMALLEST_CELL, LARGEST_CELL = 2.8, 56  # 1 mm, the finest that prints clearly, and 2 cm
THINNEST_WALL, THICKEST_WALL = 0.6, 2.6  # unless a width is asked for
ARROW_LENGTH, ARROW_WIDTH, ARROW_HEAD, ARROW_GAP = 26, 1.2, 4, 8
ARROW_OPENING, FINEST_ARROW = 17, 0.4  # the width that a whole arrow needs, and the least share of one
LABEL_SIZE = 11
ARROW_ROOM = 42, 50  # beside a maze, and above or below it
RING_RADII, SMALLEST_LETTER = (9, 17), 4

# In cells.
WALL_WIDTH, WIDEST_WALL = 0.1, 0.4  # a honeycomb's doors are only 0.58 wide
ROUTE_WIDTH, ROUTE_STRAY = 0.4, 0.08
DOT_WIDTH, LETTER_SIZE = 0.65, 0.5

WORDS = "Start", "Finish"
ROUTE_GREY = (205, 205, 205)  # too wide and pale for a wall, and needs no colour printer
SOLID_GREY = (170, 170, 170)
TINT_GREY = (232, 232, 232)
RING_COLOR = (255, 130, 0)


@dataclass(frozen=True)
class Style:
    route: Color | None = None  # None leaves it out
    wall_width: float | None = None  # None suits it to the cells
    words: tuple[str, str] | None = WORDS  # None leaves the ends unmarked
    scale: float = 1  # of the arrows, the words and a given wall width, where a sheet has several mazes
    route_width: float = ROUTE_WIDTH  # in corridors
    thickest_wall: float = THICKEST_WALL  # that suits the cells


@dataclass(frozen=True)
class Placed:
    """A maze in the middle of a box, as large as fits."""

    maze: CleanMaze
    middle: Point
    room: Size
    largest_cell: float = LARGEST_CELL

    @cached_property
    def cell(self) -> float:
        """The length of one pitch on the sheet."""
        return float(min(*np.divide(self.room, self.maze.size), self.largest_cell))

    @property
    def box(self) -> Box:
        return Box.about(self.middle, (self.cell * self.maze.size[0], self.cell * self.maze.size[1]))

    def move(self, points: Points) -> Points:
        """Return where points of the maze lie on the sheet."""
        return np.asarray(self.cell * (points - self._centre) + self.middle)

    def in_pitches(self, points: Points) -> Points:
        """Return where points of the sheet lie in the maze."""
        return np.asarray((points - self.middle) / self.cell + self._centre)

    @cached_property
    def _centre(self) -> Points:
        return np.asarray(self.maze.box.mean(axis=0))

    def items(self, style: Style) -> Iterator[Item]:
        """Yield the fills, strokes and labels that draw the maze in that style, bottom first."""
        maze, cell, move = self.maze, self.cell, self.move
        walls, solids = list(map(move, maze.walls)), list(map(move, maze.solids))
        width = _wall_width(cell, style)
        if maze.backdrop:
            yield Fill(list(map(move, maze.backdrop)), TINT_GREY, "page")
        if style.route and maze.routes:
            lines = [move(line if maze.is_grid else round_corners(line, ROUTE_STRAY)) for line in maze.routes]
            route_width = style.route_width * cell * maze.corridor
            yield Stroke(lines, route_width, style.route, is_curved=not maze.is_grid)
        if solids:
            yield Fill(solids, BLACK if maze.is_grid else SOLID_GREY, is_curved=maze.is_curved)
        if walls:
            yield Stroke(walls, width, layer="walls", is_curved=maze.is_curved, square_ends=maze.is_grid)
        for end in maze.ends if style.words else ():
            point = move(end.point)
            if end.outward is not None and not maze.is_grid:  # a word must clear a wall that slants or bulges
                point += min(cell / 2, ARROW_HEAD) * end.outward
            yield from _end_marks(end._replace(point=point), cell * maze.corridor, style, [*walls, *solids])
        if len(maze.doubts):
            rings = move(maze.doubts)[:, None] + np.clip(cell, *RING_RADII) * CIRCLE
            yield Stroke(rings, ARROW_WIDTH, RING_COLOR, layer="doubts")


def arrow_room(maze: CleanMaze, style: Style) -> Floats:
    """Return the margin that the arrows and their words need on each side: across, and down."""
    ways = np.abs([end.outward for end in maze.ends if end.outward is not None]).reshape(-1, 2)
    return np.asarray(np.where((ways > 0.2).any(axis=0), ARROW_ROOM if style.words else 0, 0) * style.scale)


def end_arrow(end: DrawnEnd, near: Points, far: Points, head: float, width: float) -> Stroke:
    """Return the arrow at an opening, inwards for a start. Its barbs reach `head` to either side."""
    tail, tip = (far, near) if end.is_start else (near, far)
    way = (tip - tail) / np.hypot(*(tip - tail))
    barbs = [tip - head * (1.5 * way + side * way[::-1] * (1, -1)) for side in (-1, 1)]
    return Stroke([np.array([each, tip]) for each in (tail, *barbs)], width, layer="ends")


def arrow_weight(opening: float, scale: float) -> float:
    """Return the scale of an arrow's head and shaft, reduced so as not to plug a narrow opening."""
    return float(np.clip(opening / ARROW_OPENING, scale * FINEST_ARROW, scale))


def star_outline(middle: Point, radius: float) -> Points:
    corners = np.stack([STAR_TIPS, STAR_NOTCHES], axis=1).reshape(-1, 2)
    return np.asarray(np.vstack([corners, corners[0]]) * radius / np.abs(corners).max() + middle)


def _wall_width(cell: float, style: Style) -> float:
    """Return the walls' width for cells of this size. Raise UsageError if the style's would shut them."""
    if style.wall_width is None:
        thinnest = THINNEST_WALL * min(cell / SMALLEST_CELL, 1)  # a solution's cells may be finer
        return min(max(WALL_WIDTH * cell, thinnest), style.thickest_wall)
    if style.scale == 1 and style.wall_width > WIDEST_WALL * cell:
        most = np.floor(100 * WIDEST_WALL * cell / MILLIMETRE) / 100
        raise UsageError(
            f"Walls so thick would shut this maze's passages. Give a wall width up to {most:g} mm."
        )
    return min(style.scale * style.wall_width, WIDEST_WALL * cell)


def _end_marks(end: DrawnEnd, cell: float, style: Style, walls: list[Points]) -> Iterator[Item]:
    """Yield the marks of a start or finish: an arrow and a word at an opening, or else a lettered dot."""
    assert style.words
    point, scale = end.point, style.scale
    word, color = (style.words[0], START_COLOR) if end.is_start else (style.words[1], END_COLOR)
    if end.outward is None:
        yield Stroke([point[None]], DOT_WIDTH * cell, color, layer="ends")
        if (size := LETTER_SIZE * cell) >= SMALLEST_LETTER:
            yield Label(word[0].upper(), size, (point[0], point[1] + 0.35 * size), cell, WHITE, layer="ends")
        return
    near, far = (point + scale * gap * end.outward for gap in (ARROW_GAP, ARROW_GAP + ARROW_LENGTH))
    weight = arrow_weight(cell, scale)
    yield end_arrow(end, near, far, weight * ARROW_HEAD, weight * ARROW_WIDTH)
    size = scale * LABEL_SIZE
    places = [far + size * (end.outward * (1.7, 0.9) + (0, 0.3))]  # beyond the arrow
    if abs(end.outward[1]) <= 0.2:
        gap = scale * 2 * ARROW_HEAD
        places = [(near + far) / 2 + (0, down) for down in (-gap, gap + 0.7 * size)] + places
    for x, y in places:  # a word across a wall, or behind one, would be worse than none
        top, bottom = min(y - 0.8 * size, far[1]), max(y + 0.1 * size, far[1])
        if not _any_enters(walls, (x - 1.3 * size, top, 2.6 * size, bottom - top)):
            yield Label(word, size, (x, y), scale * ARROW_ROOM[0], layer="ends")
            return


def _any_enters(lines: list[Points], box: tuple[float, float, float, float]) -> bool:
    """Return whether any line enters the box: left, top, width and height."""
    points, lasts = np.concatenate(lines), np.cumsum([len(line) for line in lines]) - 1
    steps = (np.delete(np.stack([points[:-1], points[1:]], axis=1), lasts[:-1], axis=0) - box[:2]) / box[2:]
    near = steps[((steps.max(axis=1) > 0) & (steps.min(axis=1) < 1)).all(axis=1)]
    return any(cv2.clipLine((0, 0, 100, 100), *step)[0] for step in (100 * near).astype(int).tolist())

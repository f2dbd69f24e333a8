"""Mazes drawn, laid out or scribbled on by hand."""

from collections import Counter
from itertools import pairwise

import cv2
import networkx as nx
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import stroke

from styles.everyday.common import (
    SQUARE,
    Door,
    Grid,
    box,
    far_cells,
    fit,
    label,
    layout,
    mark_doors,
    mark_letters,
    mark_pictures,
    mottle,
    open_doors,
    opposite_points,
    paint_mark,
    ruling,
    signal_colours,
    soft,
    square_walls,
)
from styles.mazes import Maze, Points
from styles.painting import Mask, Painting, clip_art, text

TITLES = ["My maze", "MAZE", "Can you solve it?", "good luck!", "Level 2", "by Sam"]


def straight_runs(maze: Maze) -> list[Points]:
    """Return the walls of a square maze joined into the straight strokes that a hand would make."""
    runs = []
    for axis in (0, 1):
        onward = {first: last for first, last in maze.sides if first[axis] == last[axis]}
        for first in sorted(onward.keys() - set(onward.values())):
            last = first
            while last in onward:
                last = onward[last]
            runs.append(np.array([first, last]))
    return runs


class Sketch:
    """A square maze bent by an unsteady hand, with two doors or closed."""

    def __init__(self, page: Painting, dice: Dice, grid: Grid, wobble: float) -> None:
        self.page, self.dice, self.margin = page, dice, grid.corner.min()
        self.maze = Maze(dice, grid.cells())
        self.sway = dice.ripple(min(7 * grid.pitch, 380), wobble)
        self.shake = dice.ripple(min(1.8 * grid.pitch, 110), wobble)
        self.doors: list[Door] = []
        if dice.chance(0.7):
            doors = open_doors(page, self.maze, opposite_points(dice, self.maze))
            self.doors = [(self.bent(middle), outward) for middle, outward in doors]
            page.start, page.finish = self.bent(np.array([page.start, page.finish]))
        self.outline = grid.corner + (SQUARE + 0.5) * grid.counts * grid.pitch

    def bent(self, points: Points) -> Points:
        return self.sway(self.shake(points))

    def line(self, first: Points, last: Points) -> Points:
        return self.bent(np.linspace(first, last, 2 + int(np.hypot(*(last - first)) / 6)))

    def strokes(self, width: float, slip: tuple[float, float], faintest: int = 255) -> Mask:
        """Label the walls and return their ink. Where walls meet, a stroke runs on by `slip` pitches."""
        page, dice = self.page, self.dice
        meeting, ink = Counter(end for side in self.maze.sides for end in side), page.blank()
        runs = straight_runs(self.maze)
        for first, last in runs:
            step = np.sign(last - first) * page.pitch
            before, after = (dice.uniform(*slip) * (meeting[tuple(end)] > 1) for end in (first, last))
            line = self.line(first - before * step, last + after * step)
            stroke(ink, [line], width, dice.randint(faintest, 255))
        rim = np.vstack([self.line(*side) for side in pairwise([*self.outline, self.outline[0]])])
        whole = page.lines([self.line(*run) for run in runs], width)
        label(page, page.polygons([rim]), whole | cv2.compare(ink, 0, cv2.CMP_GT))
        return soft(ink)

    def show_ends(self, ink: ArrayLike) -> None:
        """Write by the doors; or put letters, dots or small things in two cells."""
        page, dice = self.page, self.dice
        if self.doors:
            mark_doors(page, dice, self.doors, self.margin - 8, ink, by_hand=True)
            return
        page.start, page.finish = ends = self.bent(self.maze.centres[far_cells(dice, self.maze)])
        kind = dice.pick(letters=3, dots=2, things=1)
        if kind == "letters":
            mark_letters(page, dice, ends, 0.55 * page.pitch, ink, by_hand=True)
        elif kind == "things":
            mark_pictures(page, dice, ends, 0.65 * page.pitch)
        else:
            for end, colour in zip(ends, signal_colours(dice), strict=True):
                scribble = end + dice.arrays.uniform(-0.16, 0.16, (14, 2)) * page.pitch
                paint_mark(page, page.lines([scribble], 0.14 * page.pitch), colour)


def patchy(dice: Dice, mask: Mask, least: float, grain: float) -> Mask:
    """Return the mask thinned unevenly, down to `least` of its strength."""
    return cv2.convertScaleAbs(mask * (least + (1 - least) * dice.field(mask.shape, grain)))


def heading(page: Painting, dice: Dice, words: str, ink: ArrayLike, *, by_hand: bool = True) -> None:
    """Write a line at the top of the page."""
    at = page.size[0] * dice.uniform(0.4, 0.6), 24
    fit(page, text(dice, words, ink, by_hand=by_hand), at, (0.6 * page.size[0], 28), mark=False)


def ballpoint_notebook(dice: Dice) -> Painting:
    """Faint ballpoint on ruled or squared paper."""
    grid = layout(dice, (5, 24), (70, 95, 60, 60), 20)
    page, is_squared = grid.page(dice.colour((0, 0.1), (0.88, 1), (0.08, 0.16))), dice.chance(0.55)
    mottle(page, dice, dice.uniform(0.02, 0.14), 400)
    step = grid.pitch / max(1, round(grid.pitch / dice.uniform(18, 30)))
    rules = ruling(page, grid.corner, step, (0, 1) if is_squared else (1,))
    page.paint(rules, dice.choice([(215, 165, 125), (165, 160, 155)]), dice.uniform(0.3, 0.5))
    if not is_squared or dice.chance(0.3):
        page.paint(box(page, (44, 0), (44, page.size[1])), (130, 120, 230), 0.6)
        page.paint(soft(page.discs([(16, page.size[1] * at) for at in (0.15, 0.5, 0.85)], 8)), dice.dark())
    sketch = Sketch(page, dice, grid, dice.uniform(0.02, 0.04) if is_squared else dice.uniform(0.04, 0.1))
    ink = dice.choice([(140, 50, 30), (150, 65, 55), (55, 45, 45), (80, 80, 80)])
    strokes = sketch.strokes(2 if is_squared else dice.choice([1, 2]), (-0.04, 0.1), 215)
    page.paint(patchy(dice, cv2.add(strokes, strokes // 3), 0.65, 14), ink)
    sketch.show_ends(ink)
    if dice.chance(0.5):
        heading(page, dice, dice.choice(TITLES), ink)
    return page


def felt_pen(dice: Dice) -> Painting:
    """Felt pen on drawing paper, with walls that overshoot or stop just short."""
    grid = layout(dice, (4, 16), (65, 100, 65, 65), 28)
    page = grid.page(dice.choice([np.full(3, dice.uniform(225, 255)), dice.pale()]))
    mottle(page, dice, dice.uniform(0.02, 0.15), 300)
    sketch, width = Sketch(page, dice, grid, dice.uniform(0.06, 0.14)), dice.uniform(3, 3 + grid.pitch / 14)
    ink, short = dice.choice([dice.dark(), dice.colour((0.7, 1), (0.4, 0.75))]), 0.08 + width / grid.pitch
    strokes = sketch.strokes(width, (-min(short, 0.17), 0.2), 205)
    page.paint(patchy(dice, strokes, 0.85, 5), ink)
    sketch.show_ends(dice.choice([ink, dice.dark()]))
    if dice.chance(0.5):
        heading(page, dice, dice.choice(TITLES), dice.colour(value=(0.4, 0.7)))
    return page


def whiteboard(dice: Dice) -> Painting:
    """Dry marker on a framed whiteboard, with wiped smears and the glare of a lamp."""
    grid = layout(dice, (4, 14), 80, 30)
    page = grid.page(dice.colour((0, 0.06), (0.78, 0.92), (0.5, 0.65)))
    mottle(page, dice, 0.12, 350)
    smears = page.lines(dice.arrays.random((4, 5, 2)) * page.size, dice.uniform(14, 40))
    page.paint(cv2.blur(smears, (21, 21)), (120, 110, 110), dice.uniform(0.04, 0.12))
    sketch = Sketch(page, dice, grid, dice.uniform(0.05, 0.12))
    ink = dice.choice([(35, 30, 30), (150, 60, 20), (45, 40, 175), (70, 110, 20)])
    page.paint(patchy(dice, sketch.strokes(dice.uniform(3, 6), (-0.1, 0.14), 200), 0.7, 9), ink)
    sketch.show_ends(ink)
    lamp = page.size * dice.arrays.uniform(0.15, 0.85, 2) + np.outer([-1, 1], dice.direction()) * 50
    glare = cv2.blur(cv2.blur(page.lines([lamp], dice.uniform(40, 110)), (61, 61)), (31, 31))
    page.paint(glare, (255, 255, 255), dice.uniform(0.4, 0.62))
    if dice.chance(0.7):
        frame = ~box(page, (12, 12), page.size - 13)
        page.paint(cv2.blur(frame, (7, 7)), (70, 70, 70))
        page.paint(frame, np.full(3, dice.uniform(140, 195)))
        eraser = np.array([dice.uniform(30, page.size[0] - 120), page.size[1] - 20])
        page.paint(box(page, eraser, eraser + np.array([80, 16])), dice.dark())
    return page


def chalk(dice: Dice) -> Painting:
    """Grainy chalk on a blackboard or on asphalt."""
    grid, is_street = layout(dice, (4, 14), 66, 30), dice.chance(0.5)
    slate = dice.colour((0.1, 0.5), (0.16, 0.33), (0.33, 0.5))
    page = grid.page(dice.colour((0, 0.1), (0.35, 0.55)) if is_street else slate)
    mottle(page, dice, 0.4 if is_street else 0.1, 2)
    page.paint(patchy(dice, ~page.blank(), 0.1, 90), (200, 200, 200), dice.uniform(0.05, 0.16))
    sketch = Sketch(page, dice, grid, dice.uniform(0.06, 0.13))
    ink = dice.choice([(240, 240, 240), dice.colour((0.2, 0.45), (0.95, 1))])
    strokes = sketch.strokes(dice.uniform(3, 4 + grid.pitch / 14), (-0.08, 0.14), 210)
    page.paint(cv2.blur(strokes, (13, 13)), ink, 0.2)
    page.paint(patchy(dice, strokes, 0.4, 2), ink)
    sketch.show_ends(ink)
    if not is_street and dice.chance(0.6):
        page.paint(patchy(dice, ~box(page, (9, 9), page.size - 10), 0.8, 20), (70, 125, 175))
    return page


def floor_tape(dice: Dice) -> Painting:
    """Strips of coloured tape on floorboards, tiles or carpet."""
    grid, ground = layout(dice, (3, 9), 66, 40), dice.pick(boards=2, tiles=1, carpet=2)
    wood, stone = dice.colour((0.3, 0.55), (0.7, 0.9), (0.07, 0.11)), dice.colour((0, 0.12), (0.7, 0.9))
    page = grid.page({"boards": wood, "tiles": stone, "carpet": dice.colour((0.1, 0.4), (0.3, 0.5))}[ground])
    mottle(page, dice, *{"boards": (0.2, 4, 40), "tiles": (0.08, 30), "carpet": (0.35, 2)}[ground])
    if ground != "carpet":
        joints = ruling(page, (7, 19), dice.uniform(45, 120), (1,) if ground == "boards" else (0, 1))
        page.paint(joints, page.paper * 0.5, 0.45)
    sketch, width = Sketch(page, dice, grid, 0.02), max(6, grid.pitch * dice.uniform(0.08, 0.16))
    pale, deep = [(190, 225, 238), (240, 240, 240), (50, 220, 245)], [(200, 110, 25), (35, 35, 35)]
    tape = np.array(dice.choice(pale if ground == "carpet" else deep))
    sketch.strokes(1, (0, 0))
    for run in straight_runs(sketch.maze):
        along = np.sign(run[1] - run[0]) * width / 2
        ends = sketch.bent(run) + np.outer([-dice.uniform(0.8, 2), dice.uniform(0.8, 2)], along)
        corners = np.vstack([ends + along[::-1], ends[::-1] - along[::-1]])
        strip = page.polygons([corners + dice.arrays.normal(0, 0.7, (4, 2))])
        page.paint(strip, tape * dice.uniform(0.88, 1.04), 0.93)
        page.wall |= strip
    page.floor &= ~page.wall
    sketch.show_ends(tape)
    return page


def pencil_line(dice: Dice, points: Points, pitch: float) -> Points:
    """Return a shaky line through the middles of some cells, with its corners rounded."""
    line = points + dice.arrays.uniform(-0.13, 0.13, points.shape) * pitch
    for _ in range(2):
        cuts = np.stack([0.78 * line[:-1] + 0.22 * line[1:], 0.22 * line[:-1] + 0.78 * line[1:]], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


def pencilled_printout(dice: Dice) -> Painting:
    """A printed maze in which a child has drawn a dark line: the route or a part of it, and wrong turns."""
    grid = layout(dice, (5, 22), (60, 100, 60, 65), 22)
    page, ink = grid.page(np.full(3, dice.uniform(228, 255))), dice.dark()
    mottle(page, dice, dice.uniform(0, 0.12), 400)
    maze = Maze(dice, grid.cells())
    doors = open_doors(page, maze, opposite_points(dice, maze))
    paths = nx.single_source_shortest_path(maze.graph, maze.cell_at(page.start))
    route = paths[maze.cell_at(page.finish)]
    whole = np.vstack([page.start, maze.centres[route], page.finish])
    tries = [whole if dice.chance(0.6) else whole[: max(3, int(len(whole) * dice.uniform(0.3, 0.8)))]]
    for wrong in dice.sample(sorted(paths), dice.randint(0, 3)):
        fork = sum(cell in route for cell in paths[wrong]) - 1
        if fork < len(tries[0]) - 1:
            tries.append(maze.centres[paths[wrong][fork : fork + 9]])
    lead = dice.choice([(55, 55, 55), (75, 72, 72), (40, 40, 40), dice.colour((0.7, 1), (0.4, 0.7))])
    lines = page.lines([pencil_line(dice, each, grid.pitch) for each in tries], dice.uniform(1.5, 3.4))
    page.paint(patchy(dice, soft(lines), 0.6, 3), lead)
    square_walls(page, maze, max(2, grid.pitch * dice.uniform(0.06, 0.15)), ink)
    mark_doors(page, dice, doors, 58, ink)
    heading(page, dice, dice.choice(["Name: __________", "Find the way!", "Maze 12"]), ink, by_hand=False)
    if dice.chance(0.4):
        fit(page, clip_art(dice, outline=True), (30, 30), 48, mark=False)
    return page

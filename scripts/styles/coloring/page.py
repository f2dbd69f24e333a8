"""What the painters share: a worksheet with its heading, line art, walls and marked ends."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Points
from styles.painting import Mask, Painting, arrow, emoji, grow, text

WHITE, RED, GREEN, BROWN = (255, 255, 255), (45, 40, 220), (70, 165, 60), (60, 105, 160)
YELLOW, ORANGE, SKY = (70, 220, 255), (50, 155, 255), (250, 228, 190)
STORIES = {  # the traveller's name: its pictures, and those of its goal
    "mouse": ("🐭🐁", "🧀"),
    "bunny": ("🐰🐇", "🥕"),
    "puppy": ("🐶🐕", "🦴"),
    "bee": ("🐝", "🌻🌷🍯"),
    "monkey": ("🐵🐒", "🍌"),
    "kitten": ("🐱🐈", "🧶"),
    "squirrel": ("🐿", "🌰"),
    "bear": ("🐻", "🍯"),
    "bus": ("🚌", "🏫"),
    "car": ("🚗", "🏠⛽"),
    "unicorn": ("🦄", "🌈🏰"),
    "dinosaur": ("🦖", "🥚"),
    "caterpillar": ("🐛", "🍃🌼"),
    "crab": ("🦀", "🐚"),
    "ghost": ("👻", "🍬"),
    "elf": ("🧝", "🎁"),
    "explorer": ("👧👦", "👑💎"),
}
WORDS = [("START", "FINISH"), ("Start", "End"), ("IN", "OUT"), ("Start here", "Finish"), ("start", "goal")]
FOOTERS = ["www.happyprintables.example", "(c) Little Owl Press", "Free for classroom use", "Activity 12"]


class End(NamedTuple):
    """A point on the floor, and the unit vector out of its opening; in a room, that is zero."""

    at: Points
    outward: Points


@dataclass
class Plan:
    """A maze ready to draw: the middle lines of its walls, the area within them, and its two ends."""

    walls: list[Points]
    area: Mask
    ends: list[End]


class Page(Painting):
    """A worksheet. `taken` masks all that is drawn; figures are drawn in units of `unit` about `middle`."""

    def __init__(
        self,
        dice: Dice,
        title: str = "",
        *,
        hero: str = "",
        upright: float = 0.7,
        colour: float = 0.3,
        paper: ArrayLike = WHITE,
    ) -> None:
        """`upright` and `colour` are the odds of a portrait page, and of one printed in colour on `paper`."""
        long = dice.randint(680, 1000)
        short, self.in_colour = long * dice.uniform(0.7, 0.88), dice.chance(colour)
        size = (short, long) if dice.chance(upright) else (long, short)
        super().__init__(size, paper if self.in_colour else WHITE, 0)
        self.dice, self.taken, self.pen = dice, self.blank(), dice.randint(2, 4)
        self.ink = dice.dark() if self.in_colour else np.full(3, dice.choice([0, 0, 30, 55]), float)
        self.hero = hero or dice.choice(list(STORIES)[:12])
        self.middle, self.unit = self.size * (0.5, 0.55), float(min(self.size * (0.42, 0.36)))
        self.facing = np.array([dice.choice([-1, 1]), 1])
        self._frame()
        self._heading(title or dice.choice([f"Help the {self.hero}!", f"{self.hero} maze".title(), "MAZE"]))

    def _frame(self) -> None:
        kind, (right, bottom) = self.dice.pick(none=5, line=2, double=1, dashes=1, beads=1), self.size - 12
        corners = np.array([(12, 12), (right, 12), (right, bottom), (12, bottom), (12, 12)], float)
        colour = self.crayon()
        if kind in ("line", "double"):
            self.draw([corners], colour, 7 if kind == "double" else self.pen)
        if kind == "double":
            self.draw([corners], self.paper, 2)
        if kind in ("dashes", "beads"):
            dashes = spaced(corners, 9)
            pairs = zip(dashes[::2], dashes[kind == "dashes" :: 2], strict=False)
            self.draw([np.array(pair) for pair in pairs], colour, 2 if kind == "dashes" else 8)
        self.taken[:18], self.taken[-18:], self.taken[:, :18], self.taken[:, -18:] = 255, 255, 255, 255

    def _heading(self, title: str) -> None:
        dice, (width, height) = self.dice, self.size
        rows = [(title, 0.5, 0.085, dice.uniform(0.035, 0.055), self.crayon())]
        if dice.chance(0.5):
            rows.append(("Name: ______________   Date: ________", 0.42, 0.042, 0.02, self.ink))
        if dice.chance(0.5):
            task = dice.choice(["Find the way, then color the picture.", "Draw a line through the maze."])
            rows.append((task, 0.5, 0.128, 0.021, self.ink))
        if dice.chance(0.7):
            rows.append((dice.choice(FOOTERS), dice.choice([0.25, 0.5, 0.75]), 0.96, 0.016, (110, 110, 110)))
        for words, x, y, tall, colour in rows:
            sprite = text(dice, words, colour)
            tall = min(tall * height, 0.75 * width * sprite.shape[0] / sprite.shape[1])
            self.stamp(sprite, self.size * (x, y), tall, label=self.taken)
        self.taken[: int(0.135 * height)] = 255

    def tint(self, colour: ArrayLike, otherwise: ArrayLike = WHITE) -> Points:
        """Return the colour if the page is printed in colour."""
        return np.asarray(colour if self.in_colour else otherwise, float)

    def crayon(self) -> Points:
        """Return a colour dark enough for walls and words, or the ink of a black-and-white page."""
        colour = self.dice.vivid()
        return self.tint(colour * min(1, 115 / (colour @ (0.11, 0.59, 0.3))), self.ink)

    def box(self, side: float = 0.13) -> tuple[Points, Points]:
        """Return the corner and size of the space for a maze, which leaves room for the ends' marks."""
        corner = self.size * (side, 0.24)
        return corner, self.size * (1 - side, 0.85) - corner

    def placed(self, points: ArrayLike) -> Points:
        """Return a figure's points in pixels."""
        return self.middle + self.unit * self.facing * np.asarray(points, float)

    def draw(self, lines: list[Points], colour: ArrayLike, width: float) -> None:
        """Draw smooth polylines, given in pixels."""
        fixed, ink = [(16 * line).round().astype(np.int32) for line in lines], np.asarray(colour).tolist()
        cv2.polylines(self.pixels, fixed, False, ink, max(1, round(width)), cv2.LINE_AA, 4)
        cv2.polylines(self.taken, fixed, False, 255, round(width) + 2, shift=4)

    def part(self, outline: ArrayLike, colour: ArrayLike = WHITE, *, solid: bool = False) -> None:
        """Draw an outlined piece of a figure, left white for colouring unless it is `solid` ink."""
        points = self.placed(outline)
        for plane, ink in ((self.pixels, self.ink if solid else self.tint(colour)), (self.taken, [255])):
            cv2.fillPoly(plane, [points.round().astype(np.int32)], np.asarray(ink).tolist())
        self.draw([np.vstack([points, points[:1]])], self.ink, self.pen)

    def strokes(self, *lines: ArrayLike) -> None:
        """Draw lines of a figure."""
        self.draw([self.placed(line) for line in lines], self.ink, self.pen)

    def eye(self, x: float, y: float, radius: float) -> None:
        """Draw a cartoon eye."""
        self.part(oval(x, y, radius, 1.2 * radius))
        self.part(oval(x + 0.2 * radius, y + 0.2 * radius, 0.5 * radius), solid=True)

    def region(self, *outlines: ArrayLike) -> Mask:
        """Return a mask of pieces of a figure."""
        return self.polygons([self.placed(outline) for outline in outlines])

    def soft(self, mask: Mask, colour: ArrayLike) -> None:
        """Paint through a mask, with smooth edges."""
        self.paint(cv2.GaussianBlur(mask, (3, 3), 0.6), colour)

    def build(
        self,
        plan: Plan,
        width: float,
        colour: ArrayLike | None = None,
        ground: ArrayLike = WHITE,
        *,
        edge: float = 0,
        wall: Mask | None = None,
    ) -> None:
        """Draw and label the maze. Walls with an `edge` are outlined; `wall` gives them another shape."""
        self.wall = self.lines(plan.walls, width) if wall is None else wall
        self.floor = plan.area & ~self.wall
        self.start, self.finish = (end.at - 2 * end.outward for end in plan.ends)
        self.paint(plan.area, self.tint(ground))
        self.soft(self.wall, self.ink if edge or colour is None else colour)
        if edge:
            self.soft(grow(self.wall, -edge), colour)
        self.taken |= plan.area | self.wall

    def picture(self, choices: str) -> Mask:
        """Return a sprite of one of these emoji, to suit the page."""
        return emoji(self.dice, choices, outline=not self.in_colour)

    def show_ends(self, plan: Plan, kind: str = "", room: float = 0) -> None:
        """Mark the ends in one of the usual ways. An end inside the maze has `room` pixels for its mark."""
        dice, short = self.dice, min(self.size)
        kind = kind or dice.pick(pictures=4, both=3, words=2, labelled=2, arrows=2, dots=0.5, bare=0.5)
        self.is_directed = kind not in ("bare", "dots")
        colour = self.crayon()
        pointer, size = arrow(dice, colour), short * dice.uniform(0.12, 0.2)
        for end, sign, word, cast in zip(
            plan.ends, (-1, 1), dice.choice(WORDS), STORIES[self.hero], strict=True
        ):
            is_word, at = kind in ("words", "labelled"), end.at
            sprite = text(dice, word, colour) if is_word else self.picture(cast)
            if not end.outward.any():
                self.put(sprite, at, room * sprite.shape[0] / np.hypot(*sprite.shape[:2]), mark=True)
                continue
            if kind in ("both", "labelled", "arrows"):
                length, (x, y) = (0.075 if kind == "arrows" else 0.045) * short, sign * end.outward
                tall = min(length * pointer.shape[0] / pointer.shape[1], 0.7 * self.pitch)
                self.put(pointer, at + end.outward * (length / 2 + 2), tall, np.arctan2(y, x), mark=True)
                at = at + end.outward * length
            if kind == "dots":
                dot = self.discs(at + 12 * end.outward, min(9, 0.25 * self.pitch))
                self.soft(dot, colour)
                self.mark |= dot
            elif kind not in ("arrows", "bare"):
                self._beside(sprite, End(at, end.outward), 0.042 * short if is_word else size)
        for end in plan.ends:
            cv2.circle(self.taken, end.at.astype(int), int(0.25 * short), 255, -1)

    def _beside(self, sprite: Mask, end: End, height: float) -> None:
        """Put a mark outside an opening, as large as there is room for."""
        across = end.outward[::-1] * (1, -1)
        for shrink, gap, slide in product(0.87 ** np.arange(12), (5, 12, 22), (0, 0.6, -0.6, 1, -1)):
            half = shrink * height / 2 * np.array([sprite.shape[1] / sprite.shape[0], 1])
            at = (
                end.at + end.outward * (half @ abs(end.outward) + gap) + slide * across * (half @ abs(across))
            )
            if self._is_free(at, half):
                break
        else:
            at = end.at + end.outward * (half @ abs(end.outward) + 5)
        self.put(sprite, at, 2 * half[1], mark=True)

    def _is_free(self, at: Points, half: Points) -> bool:
        (left, top), (right, bottom) = (at - half).astype(int), (at + half).astype(int) + 1
        if min(left, top) < 0 or right > self.size[0] or bottom > self.size[1]:
            return False
        return not (self.taken[top:bottom, left:right].any() or self.mark[top:bottom, left:right].any())

    def scatter(self, choices: str, most: int = 7) -> "Page":
        """Add pictures that are not ends wherever there is room, and return the finished page."""
        choices = "".join(each for each in choices if each not in "".join(STORIES[self.hero]))
        for _ in range(self.dice.randint(0, most)):
            sprite, height = self.picture(choices), min(self.size) * self.dice.uniform(0.06, 0.13)
            half = height / 2 * np.array([sprite.shape[1] / sprite.shape[0], 1]) + 8
            spots = self.dice.arrays.random((30, 2)) * self.size
            if (at := next((at for at in spots if self._is_free(at, half)), None)) is not None:
                self.put(sprite, at, height, self.dice.uniform(-0.15, 0.15))
                cv2.rectangle(self.taken, (at - half).astype(int), (at + half).astype(int), 255, -1)
        return self


def oval(x: float, y: float, wide: float, tall: float = 0, arc: tuple[float, float] = (0, 1)) -> Points:
    """Return points along an ellipse with these radii, or along so many turns of it."""
    angles = 2 * np.pi * np.linspace(*arc, 64)
    return np.column_stack([x + wide * np.cos(angles), y + (tall or wide) * np.sin(angles)])


def rounded(corners: ArrayLike, times: int = 4) -> Points:
    """Return a polygon with its corners cut into curves."""
    points = np.asarray(corners, float)
    for _ in range(times):
        step = np.roll(points, -1, axis=0) - points
        points = np.stack([points + step / 4, points + 3 * step / 4], axis=1).reshape(-1, 2)
    return points


def mirrored(half: ArrayLike) -> Points:
    """Return the polygon of which this is the right half."""
    return np.vstack([half, np.asarray(half)[::-1] * (-1, 1)])


def spaced(line: Points, step: float) -> Points:
    """Return points evenly spread along a polyline, about `step` apart."""
    along = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    stops = np.linspace(0, along[-1], max(2, round(along[-1] / step) + 1))
    return np.column_stack([np.interp(stops, along, axis) for axis in line.T])

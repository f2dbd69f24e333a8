"""What the classroom painters share: a page that keeps things from overlapping, mazes, and stories."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import extent

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, arrow, emoji, text

Bend = Callable[[Points], Points]
WHITE, BLACK, GREY = (255, 255, 255), (15, 15, 15), (125, 125, 125)
GREEN, RED = (60, 165, 40), (45, 40, 220)
PORTRAIT, SQUARE, LANDSCAPE = (0.707, 0.773), (1.0,), (1.294, 1.414)  # widths over heights
WORDS = [("Start", "Finish"), ("START", "FINISH"), ("Start", "End"), ("START", "END"), ("IN", "OUT")]


class Door(NamedTuple):
    """An opening or a path's tip, and the unit vector that leads away from the maze."""

    at: Points
    outward: Points


class Story(NamedTuple):
    """Who seeks what. `heroes`, `goals` and `scenery` are strings of emoji."""

    heroes: str
    goals: str
    scenery: str
    task: str


STORIES = [
    Story("🐭🐁", "🧀", "🍄🌾🍂", "Help the mouse find the cheese."),
    Story("🐰🐇", "🥕", "🌷🌼🌿", "Help the bunny get to the carrot!"),
    Story("🐶🐕", "🦴", "🌳🌼🌿", "Can you help the puppy find his bone?"),
    Story("🐒🐵", "🍌", "🌴🌿🌺", "The monkey is hungry. Find the way!"),
    Story("🐱🐈", "🧶", "🌸🐾🌿", "Lead the kitten to the ball of yarn."),
    Story("🐿", "🌰", "🍂🍁🍄", "Help the squirrel find the nut."),
    Story("🐻", "🍯", "🌲🍄🌳", "Draw a line from the bear to the honey."),
    Story("🐛", "🍎🍓", "🍃🌼🌿", "Get the caterpillar to its lunch."),
    Story("👦👧", "🏫", "📚✏🌳", "Find the way to school."),
    Story("🦕🦖", "🥚", "🌋🌴🌿", "Help the dinosaur find her egg."),
    Story("👸", "🏰", "🌈🌷⭐", "Take the princess back to the castle."),
]


class Page(Painting):
    """A painting that remembers, in `taken`, where there is no room for more."""

    def __init__(self, dice: Dice, shapes: Sequence[float], paper: ArrayLike = WHITE) -> None:
        shape, longer = dice.choice(shapes), dice.randint(760, 1000)
        super().__init__((longer * min(shape, 1), longer / max(shape, 1)), paper, 0)
        self.dice, self.taken, self.unit = dice, self.blank(), longer / 100

    def at(self, *fractions: float) -> Points:
        """Return a point, or a box's two corners, from fractions of the page's width and height."""
        return np.squeeze(np.reshape(fractions, (-1, 2)) * self.size)

    def ink(self, mask: Mask, colour: ArrayLike, opacity: float = 1) -> None:
        """Paint through a mask, with smooth edges."""
        self.paint(cv2.GaussianBlur(mask, (3, 3), 0.6), np.asarray(colour), opacity)

    def outlined(self, mask: Mask, colour: ArrayLike, edge: ArrayLike, width: float) -> None:
        """Paint a shape with a line round its outside."""
        self.ink(swollen(mask, width), edge)
        self.ink(mask, colour)

    def panel(self, box: Points, radius: float = 0) -> Mask:
        """Return a mask of a box with round corners."""
        inner = rectangle(box + np.array([[radius], [-radius]]))
        return self.polygons([inner]) | self.lines([inner], 2 * radius)

    def frame(self, box: Points, colour: ArrayLike, width: float) -> None:
        """Draw a box's outline, and keep other things off it."""
        self.ink(line := self.lines([rectangle(box)], width), colour)
        self.taken |= line

    def place(self, sprite: Mask, at: Points, height: float, angle: float = 0, *, mark: bool = False) -> None:
        """Draw a sprite, and keep other things off it."""
        self.put(sprite, at, height, angle, mark=mark)
        self.taken[window(at, extent(sprite, height, angle))] = 255

    def has_room(self, at: Points, reach: Points) -> bool:
        """Return whether a box of this half-size is on the page and empty."""
        is_on_page = (at - reach > 2).all() and (at + reach < self.size - 2).all()
        return bool(is_on_page) and not self.taken[window(at, reach)].any()

    def write(
        self,
        words: str,
        at: tuple[float, float],
        height: float,
        colour: ArrayLike = BLACK,
        *,
        width: float = 0.84,
        by_hand: bool = False,
    ) -> None:
        """Write a line `height` units high, or less if it would pass `width`, a fraction of the page's."""
        sprite = text(self.dice, words, colour, by_hand=by_hand)
        fitting = width * self.size[0] * sprite.shape[0] / sprite.shape[1]
        self.place(sprite, self.at(*at), min(height * self.unit, fitting))

    def scatter(self, choices: str, count: int, height: float, *, outline: bool = False) -> None:
        """Put up to `count` emoji, about `height` units high, in empty places well away from the ends."""
        sprites = [emoji(self.dice, choices, outline=outline) for _ in range(min(count, 4))]
        for at in self.dice.arrays.random((12 * count, 2)) * self.size:
            sprite = self.dice.choice(sprites)
            size = within(sprite, height * self.unit * self.dice.uniform(0.65, 1.2))
            nearest = min(math.dist(at, self.start), math.dist(at, self.finish))
            if count and nearest > 17 * self.unit and self.has_room(at, extent(sprite, size, 0) + 5):
                self.place(sprite, at, size)
                count -= 1

    def grid(self, box: Points, across: int) -> list[Points]:
        """Set the pitch, and return square cells that fill a box, `across` to its shorter side."""
        span = box[1] - box[0]
        self.pitch = max(16, int(span.min() / across), int(span.max() / 40))
        counts = (span // self.pitch).astype(int)
        return squares((box.mean(axis=0) - counts * self.pitch / 2).round(), *counts, self.pitch)

    def cells_in(self, shape: Mask, across: int, *, snap: bool = True) -> list[Points]:
        """Return the square cells in a shape. `snap` stretches the outer ones to its outline."""
        x, y, width, height = cv2.boundingRect(shape)
        cells = np.array(self.grid(np.array([(x + 2, y + 2), (x + width - 2, y + height - 2)]), across))
        cells = cells[shape[cells[..., 1].astype(int), cells[..., 0].astype(int)].all(axis=1)]
        corners, which, uses = np.unique(
            cells.reshape(-1, 2), axis=0, return_inverse=True, return_counts=True
        )
        if snap:
            outline = np.vstack(cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0])[::2, 0]
            distances = np.abs((corners[uses < 4] @ (1, 1j))[:, None] - outline @ (1, 1j))
            corners[uses < 4] = outline[distances.argmin(axis=1)]
        return list(corners[which].reshape(-1, 4, 2))

    def open(self, maze: Maze, point: ArrayLike) -> Door:
        """Open the outer wall nearest to a point, of those that are long enough to make a plain gap."""
        rim = np.array([side for side, cells in maze.sides.items() if len(cells) == 1])
        lengths = np.hypot(*(rim[:, 1] - rim[:, 0]).T)
        rim = rim[lengths >= min(0.8 * self.pitch, 0.9 * np.median(lengths))]
        side = rim[np.hypot(*(rim.mean(axis=1) - point).T).argmin()]
        middle, outward = maze.open_near(side.mean(axis=0))
        normal = (side[1] - side[0])[::-1] * (1, -1) / math.dist(*side)
        return Door(middle, normal * np.sign(normal @ outward))

    def open_ends(self, maze: Maze, *, sideways: bool = False, inset: float = 0.04) -> list[Door]:
        """Open the top and the bottom, or the two sides, at least `inset` of the way from the corners."""
        dice, centres = self.dice, maze.centres[list(maze.graph)]
        low, high = centres.min(axis=0), centres.max(axis=0)
        first, second = dice.choice([(0, 1), (0, 1), (1, 0), (0.5, 0.5), (dice.random(), dice.random())])
        spots = np.clip([(first, 0), (second, 1)], (inset, 0), (1 - inset, 1))[:, :: -1 if sideways else 1]
        push = np.array([[-1], [1]]) * ((1, 0) if sideways else (0, 1)) * 2 * self.pitch
        doors = [self.open(maze, point) for point in low + spots * (high - low) + push]
        return self.ends_at(doors[::-1] if dice.chance(0.25) else doors)

    def ends_at(self, doors: list[Door]) -> list[Door]:
        """Label the first door as the start and the second as the finish, and return them."""
        self.start, self.finish = (door.at - 2 * door.outward for door in doors)
        return doors

    def label(self, area: Mask, wall: Mask) -> None:
        """Label a walled maze, and keep other things off it."""
        self.wall, self.floor = wall, area & ~wall
        self.taken |= area | wall

    def build(self, maze: Maze, width: float, bend: Bend | None = None) -> None:
        """Label a maze's walls and floor, moving the ends with them if they are bent."""
        walls, area = maze.walls, maze.area
        if bend:
            walls, area = bend(divided(walls)), bend(divided(np.array(area)[:, [0, 1, 2, 3, 0]]))
            self.start, self.finish = bend(self.start), bend(self.finish)
        self.label(self.polygons(area), self.lines(walls, max(2, width)))

    def beside(self, door: Door, sprite: Mask, height: float, angle: float | None = None) -> float:
        """Put a mark as near outside a door as there is room, shrinking it if need be. Return its reach."""
        along, step = door.outward[::-1] * (1, -1), 0.6 * self.unit
        slides = (0, 0.5, -0.5, 0.9, -0.9) if angle is None else (0,)  # an arrow must stay in line
        angle = angle or 0
        for scale, away, slide in product((1, 0.85, 0.7, 0.55, 0.4), range(1, 7), slides):
            reach = extent(sprite, height * scale, angle)
            depth = reach @ np.abs(door.outward)
            out = depth + away * step
            at = door.at + out * door.outward + slide * (reach @ np.abs(along)) * along
            if self.has_room(at, reach + 1):
                self.place(sprite, at, height * scale, angle, mark=True)
                return out + depth
        return 0

    def arrows(self, doors: list[Door], colours: Sequence[ArrayLike], length: float = 4) -> list[Door]:
        """Point in at the first door and out at any second. Return the doors moved past the arrows."""
        sprite, moved = arrow(self.dice, colours[0]), []
        for door, colour, sense in zip(doors, colours, (-1, 1), strict=False):
            if not np.array_equal(colour, colours[0]):
                sprite = arrow(self.dice, colour)
            angle = math.atan2(*(sense * door.outward)[::-1])
            reach = self.beside(door, sprite, within(sprite, length * self.unit), angle)
            moved.append(Door(door.at + (reach - 0.3 * self.unit) * door.outward, door.outward))
        return moved + doors[len(moved) :]

    def words(self, doors: list[Door], colours: Sequence[ArrayLike], *, by_hand: bool = False) -> None:
        """Name the start and the finish, in one typeface."""
        seed, height = self.dice.random(), self.unit * self.dice.uniform(2.2, 3) * (1.4 if by_hand else 1)
        for door, word, colour in zip(doors, self.dice.choice(WORDS), colours, strict=False):
            self.beside(door, text(Dice(seed), word, colour, by_hand=by_hand), height)

    def pictures(self, doors: list[Door], story: Story, height: float, *, outline: bool = False) -> None:
        """Put the story's hero at the first door and its goal at any second."""
        for door, choices in zip(doors, (story.heroes, story.goals), strict=False):
            sprite = emoji(self.dice, choices, outline=outline)
            self.beside(door, sprite, within(sprite, height * self.unit))

    def prize(self, choices: str, at: Points, size: float, *, outline: bool = False) -> None:
        """Mark an end that lies inside the maze with an emoji."""
        sprite = emoji(self.dice, choices, outline=outline)
        self.place(sprite, at, within(sprite, size), mark=True)

    def mottled(self, colour: ArrayLike, grain: float, depth: float) -> Mask:
        """Return a page-sized picture of a colour, darkened in blotches by up to `depth`."""
        shade = 1 - depth * self.dice.field(self.shape, grain)
        return cv2.merge([cv2.convertScaleAbs(shade, alpha=float(level)) for level in np.asarray(colour)])

    def name_line(self, y: float) -> None:
        """Leave a line for the pupil's name."""
        blanks = ["Name: ____________________    Date: __________", "Name ______________________________"]
        self.write(self.dice.choice(blanks), (0.5, y), 2.4)

    def small_print(self) -> None:
        """Write a footer."""
        lines = ["Free printable for home and classroom use", "Fine motor skills - Worksheet 4", "Page 12"]
        self.write(
            self.dice.choice(lines), (self.dice.choice([0.25, 0.5, 0.75]), 0.982), 1.3, GREY, width=0.4
        )


def window(at: Points, reach: Points) -> tuple[slice, slice]:
    """Return the rows and columns of a box, from its middle and half-size."""
    (left, top), (right, bottom) = np.maximum([at - reach, at + reach + 1], 0).astype(int)
    return np.s_[top:bottom, left:right]


def within(sprite: Mask, size: float) -> float:
    """Return the height at which a sprite's longer side is `size`."""
    return size * sprite.shape[0] / max(sprite.shape[:2])


def swollen(mask: Mask, by: float) -> Mask:
    """Return the mask grown by a few pixels; quicker than a distance transform for so few."""
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(by)) + 1,) * 2))


def rectangle(box: Points) -> Points:
    """Return the closed outline of a box."""
    (left, top), (right, bottom) = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def divided(lines: Points, steps: int = 4) -> Points:
    """Return polylines with each segment cut into pieces, so that they can bend."""
    parts = np.linspace(lines[:, :-1], lines[:, 1:], steps, endpoint=False, axis=2)
    return np.concatenate([parts.reshape(len(lines), -1, 2), lines[:, -1:]], axis=1)


def plane(numbers: ArrayLike) -> Points:
    """Return complex numbers as points."""
    return np.stack([np.real(numbers), np.imag(numbers)], axis=-1)


def bent(doors: list[Door], bend: Bend) -> list[Door]:
    """Return the doors, moved with a bent maze."""
    return [Door(bend(door.at), door.outward) for door in doors]


def trails(page: Page, maze: Maze, doors: list[Door], bend: Bend, tail: float) -> tuple[Points, list[Door]]:
    """Return the middle lines of a maze's paths, round at the turns, and the tips `tail` past the doors."""
    gates = {
        cell: [np.mean(edge["side"], axis=0) for edge in maze.graph[cell].values()] for cell in maze.graph
    }
    tips = [Door(door.at + tail * door.outward, door.outward) for door in doors]
    curves = []
    for door, tip in zip(doors, tips, strict=True):
        gates[maze.cell_at(door.at - door.outward * page.pitch / 2)].append(door.at)
        curves.append((door.at, (door.at + tip.at) / 2, tip.at))
    for cell, points in gates.items():
        centre = maze.centres[cell]
        if len(points) == 2:
            curves.append((points[0], centre, points[1]))
        else:
            curves += [(point, (point + centre) / 2, centre) for point in points]
    t = np.linspace(0, 1, 9)[:, None]
    weights = np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
    return bend(weights @ np.array(curves)), page.ends_at(bent(tips, bend))


def pave(page: Page, lines: Points, width: float, colour: ArrayLike, edge: ArrayLike, kerb: float) -> None:
    """Draw paths with a line along each side, and label them."""
    page.floor, whole = page.lines(lines, width), page.lines(lines, width + 2 * kerb)
    page.ink(whole, edge)
    page.ink(page.floor, colour)
    page.taken |= whole


def cut_open(page: Page, tips: list[Door], width: float, ground: Mask) -> None:
    """Take the round caps off paths `width` wide with their kerbs, and show the ground there again."""
    for tip in tips:
        out, along = tip.outward * (width / 2 + 3), tip.outward[::-1] * (width / 2 + 3)
        cap = page.polygons([tip.at + np.array([along, along + out, out - along, -along])])
        page.paint(cap, ground)
        page.floor &= ~cap
        page.taken &= ~cap

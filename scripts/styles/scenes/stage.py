"""What the scenes share: a maze laid out around its characters, and the backdrops and props about it."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import networkx as nx
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import mixed, stroke

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, arrow, emoji, text

WHITE, INK = np.full(3, 255.0), np.full(3, 30.0)
GREEN, BLUE, BROWN, SAND = (0.2, 0.33), (0.51, 0.6), (0.05, 0.09), (0.1, 0.14)  # hues
STEPS = np.linspace(0, 1, 9)[:, None]
WORDS = [("START", "FINISH"), ("Start", "Finish"), ("START", "END"), ("start", "goal"), ("IN", "OUT")]


class Cast(NamedTuple):
    """The emoji to choose from for the two ends and for false trails, and the page's title."""

    heroes: str
    goals: str
    hazards: str
    title: str


class End(NamedTuple):
    """A point on the floor, the way out of the maze there, and the place and size for a picture."""

    point: Points
    outward: Points
    berth: Points
    room: float


def unit(vectors: Points) -> Points:
    """Return the vectors at length one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def sideways(vectors: Points) -> Points:
    """Return the vectors turned by a right angle."""
    return vectors[..., ::-1] * (-1, 1)


def curve(first: Points, corner: Points, last: Points, bend: float) -> Points:
    """Return a line by way of a corner, which is sharp at a `bend` of 0 and fully rounded at 1."""
    before, after = corner + bend * (first - corner), corner + bend * (last - corner)
    arc = (1 - STEPS) ** 2 * before + 2 * STEPS * (1 - STEPS) * corner + STEPS**2 * after
    return np.vstack([first, arc, last])


def divided(segments: Points) -> Points:
    """Return each segment as a line of many points, which can be bent."""
    return segments[..., :1, :] * (1 - STEPS) + segments[..., 1:, :] * STEPS


def lattice(kind: str, low: Points, high: Points, pitch: float) -> Points:
    """Return square, hexagonal or diamond cells that fill a box."""
    if kind == "square":
        counts = ((high - low) // pitch).astype(int)
        return np.array(squares(((low + high - counts * pitch) / 2).round(), *counts, pitch))
    if kind == "hexagon":
        angles = np.radians(np.arange(30, 390, 60))
        corners, step = np.c_[np.cos(angles), np.sin(angles)] / math.sqrt(3), np.array([1, 0.75**0.5])
    else:
        corners, step = np.array([(0, -0.6), (0.9, 0), (0, 0.6), (-0.9, 0)]), np.array([1.8, 0.6])
    columns, rows = ((high - low) / pitch / step).astype(int)
    centres = np.array([(x + y % 2 / 2, y) for y in range(rows - 1) for x in range(columns - y % 2)]) * step
    return ((low + high) / 2).round() + pitch * ((centres - centres.max(axis=0) / 2)[:, None] + corners)


class Scene:
    """A page with a maze that leaves room for a title and for a picture at each end."""

    def __init__(
        self,
        dice: Dice,
        paper: ArrayLike,
        across: tuple[int, int],
        *,
        cells: str = "square",
        wobble: float = 0,
        oval: bool = False,
        sky: float = 0,
        from_above: bool = False,
        clearing: bool = False,
        decoys: bool = False,
    ) -> None:
        """`across` bounds the pitches to the longer side, and `wobble` is the most that one is squeezed by.

        `sky` is the share of the page above the maze, where the start stands if it comes `from_above`.
        The finish may be in a `clearing` in the middle, and `decoys` are ways out that lead to hazards.
        """
        longer = dice.randint(660, 960)
        size = np.array([longer, longer * dice.choice([0.71, 0.77, 0.85, 1])]).astype(int)
        size = size[::-1] if dice.chance(0.5) else size
        self.dice, self.pitch = dice, 2 * round(longer / dice.uniform(*across) / 2)
        self.page, self.figure = Painting(size, paper, self.pitch), longer * dice.uniform(0.105, 0.15)
        self.taken = self.page.blank()  # where no scenery may stand
        self.heading = 0.085 * size[1] * dice.chance(0.75)
        self.horizon = max(self.heading + from_above * self.figure, sky * size[1])
        margin = longer * dice.uniform(0.025, 0.05)
        low, high = np.array([margin, self.horizon + margin / 2]), size - margin
        berths = self._berths(low, high, from_above, clearing)[: 4 if decoys else 2]
        if not from_above and not decoys and dice.chance(0.45):
            inset = np.eye(2)[np.argmax(high - low)] * self.figure
            low, high = low + inset, high - inset
        grid = lattice(cells, low, high, self.pitch)
        centres = grid.mean(axis=1)
        keep = np.abs(centres[:, None] - berths).max(axis=2).min(axis=1) > self.figure / 2 + 0.55 * self.pitch
        if oval:
            keep &= (np.abs((2 * centres - low - high) / (high - low)) ** 2.5).sum(axis=1) < 1
        self.maze, self.warp = Maze(dice, grid[keep]), self._warp(centres, wobble)
        self.ends = [End(*self.maze.open_near(berth), berth, self.figure) for berth in berths]

    def _berths(self, low: Points, high: Points, from_above: bool, clearing: bool) -> Points:
        """Return the places for the start, the finish and two decoys."""
        dice, half = self.dice, self.figure / 2
        places = np.array([(0, 0), (1, 1), (1, 0), (0, 1)], float)
        if dice.chance(0.25):
            places[:2, np.argmin(high - low)] = dice.uniform(0.35, 0.65), dice.uniform(0.35, 0.65)
            places = places[:2]
        places = np.abs(places - (dice.chance(0.4), not from_above and dice.chance(0.3)))
        if clearing:
            places[1] = 0.5
        berths = low + half + places * (high - low - 2 * half)
        if from_above:
            berths[places[:, 1] < 1, 1] = self.horizon - 0.85 * half
        return berths

    def _warp(self, centres: Points, wobble: float) -> Callable[[Points], Points]:
        """Return a smooth displacement that squeezes no corridor by more than the share `wobble`."""
        ripple = self.dice.ripple(self.pitch * self.dice.uniform(3.5, 6), 0.3)
        slopes = np.stack([ripple(centres + step) - ripple(centres) for step in np.eye(2)], axis=1)
        strength = wobble / (1 - np.linalg.eigvalsh((slopes + slopes.swapaxes(1, 2)) / 2).min())
        return lambda points: points + strength * (ripple(points) - points)

    def _finish_inside(self) -> None:
        """Move the finish to the farthest dead end. Its way out must be left undrawn."""
        steps = nx.shortest_path_length(self.maze.graph, self.maze.cell_at(self.ends[0].point))
        centre = self.warp(self.maze.centres[max(steps, key=steps.get)])
        self.ends[1] = End(centre, np.zeros(2), centre, self.pitch)

    def lay_paths(self, width: float, bend: float = 1) -> Mask:
        """Make the passages the floor, so many pitches wide, and return its mask."""
        maze, gates, lines = self.maze, {cell: [] for cell in self.maze.graph}, []
        for one, other, side in maze.graph.edges(data="side"):
            gates[one].append(middle := np.add(*side) / 2)
            gates[other].append(middle)
        inside = len(self.ends) == 2 and self.pitch > 54 and self.dice.chance(0.15)
        for number, (gap, outward, berth, room) in enumerate(self.ends[: 1 if inside else None]):
            gates[maze.cell_at(gap - outward * self.pitch / 3)].append(gap)
            corner = gap + outward * 0.3 * min(self.pitch, room)
            tip = berth + unit(corner - berth) * min(0.3 * room, 0.7 * math.dist(corner, berth))
            lines.append(curve(gap, corner, tip, 1))
            self.ends[number] = End(self.warp(tip), unit(tip - corner), self.warp(berth), room)
        if inside:
            self._finish_inside()
        for cell, around in gates.items():
            centre = maze.centres[cell]
            pairs = combinations(around if len(around) > 1 else [*around, centre], 2)
            straightest = sorted(pairs, key=lambda pair: -math.dist(*pair))
            branches = [gate for gate in around if all(gate is not each for each in straightest[0])]
            for first, last in [straightest[0], *((gate, straightest[0][0]) for gate in branches)]:
                lines.append(curve(first, centre, last, bend))
        self.lines, self.width = self.warp(np.array(lines)), width
        self.page.floor = self.band(width)
        self.taken |= self.page.floor
        return self.page.floor

    def lay_walls(self, width: float, height: float = 0) -> Mask:
        """Label walls so many pitches wide and high, and the floor between. Return the mask of their tops."""
        page, area = self.page, np.array(self.maze.area)
        self.lines, self.width = self.warp(divided(self.maze.walls)), width
        for number, (gap, outward, berth, room) in enumerate(self.ends):
            near = gap + unit(berth - gap) * min(math.dist(gap, berth), 0.6 * room + 0.5 * self.pitch)
            self.ends[number] = End(self.warp(gap - 2 * outward), outward, self.warp(near), 0.85 * room)
        outlines = divided(np.stack([area, np.roll(area, -1, axis=1)], axis=2)).reshape(len(area), -1, 2)
        self.ground = page.polygons(self.warp(outlines))
        rise = round(height * self.pitch / 2)
        self.lines -= (0, rise)
        tops = self.band(width)
        page.wall = cv2.dilate(tops, np.ones((2 * rise + 1, 1), np.uint8), anchor=(0, 2 * rise))
        page.floor = self.ground & ~page.wall
        self.taken |= self.ground | page.wall
        return tops

    def band(self, width: float, shift: ArrayLike = 0) -> Mask:
        """Return a mask along the paths or walls. The width and the shift are in pitches."""
        return self.page.lines(self.lines + np.multiply(shift, self.pitch), width * self.pitch)

    def ink(self, mask: Mask, colour: ArrayLike, opacity: float = 1) -> None:
        """Paint through a mask, with smooth edges."""
        self.page.paint(cv2.GaussianBlur(mask, (3, 3), 0.6), colour, opacity)

    def trace(self, width: float, colour: ArrayLike, opacity: float = 1, shift: ArrayLike = 0) -> None:
        """Paint a band along the paths or walls."""
        self.ink(self.band(width, shift), colour, opacity)

    def along(self, step: float) -> tuple[Points, Points]:
        """Return points about so many pitches apart on the paths or walls, and the direction at each."""
        moves = np.diff(self.lines, axis=1)
        lengths = np.linalg.norm(moves, axis=2)
        totals, reached = lengths.sum(axis=1), lengths.cumsum()
        counts = np.maximum((totals / step / self.pitch).round().astype(int), 1)
        wanted = np.cumsum(spans := np.repeat(totals / counts, counts)) - spans / 2
        index = np.searchsorted(reached, wanted)
        ways = unit(moves.reshape(-1, 2)[index])
        return self.lines[:, 1:].reshape(-1, 2)[index] - ways * (reached[index] - wanted)[:, None], ways

    def ticks(self, step: float, length: float, width: float, *, crosswise: bool = False) -> Mask:
        """Return a mask of dashes along the paths, or of bars across them. Sizes are in pitches."""
        points, ways = self.along(step)
        half = (sideways(ways) if crosswise else ways) * length * self.pitch / 2
        return self.page.lines(np.stack([points - half, points + half], axis=1), width * self.pitch)

    def anywhere(self, count: int) -> Points:
        """Return random points on the page."""
        return self.dice.arrays.random((count, 2)) * (self.page.size - 1)

    def specks(self, count: int, radius: float) -> Mask:
        """Return a mask of discs all over the page, of up to this radius in pixels."""
        mask = self.page.blank()
        for share in (0.4, 0.7, 1):
            stroke(mask, self.anywhere(count // 3)[:, None].repeat(2, axis=1), 2 * radius * share)
        return mask

    def motifs(self, count: int, shape: ArrayLike, colour: ArrayLike) -> None:
        """Repeat a little line, such as a tuft or a wave, all over the page."""
        self.ink(self.page.lines(self.anywhere(count)[:, None] + np.asarray(shape), 2), colour)

    def lawn(self) -> None:
        """Give the paper patches and tufts of grass."""
        self.ink(self.patches(self.dice.uniform(60, 180)), self.page.paper * 0.91)
        self.motifs(
            self.dice.randint(20, 160), [(-5, -6), (-1, 0), (0, -9), (1, 0), (5, -6)], self.page.paper * 0.72
        )

    def patches(self, grain: float, stretch: float = 1.5) -> Mask:
        """Return a mask of rounded blotches."""
        return cv2.compare(self.dice.field(self.page.shape, grain, stretch), 0.58, cv2.CMP_GT)

    def fade(self, top: ArrayLike, bottom: ArrayLike) -> None:
        """Fill the page with a gradient."""
        column = mixed(np.linspace(0, 1, self.page.shape[0], dtype=np.float32)[:, None], top, bottom)
        self.page.pixels = cv2.resize(column, self.page.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def hill(self, level: float, colour: ArrayLike, swell: float = 15) -> None:
        """Paint all that is below a rolling line."""
        width, height = self.page.size
        xs = np.linspace(0, width, 50)
        ys = level + swell * np.sin(xs / self.dice.uniform(50, 160) + self.dice.uniform(0, math.tau))
        self.ink(self.page.polygons([[*zip(xs, ys, strict=True), (width, height), (0, height)]]), colour)

    def landscape(self, land: ArrayLike, swell: float = 12) -> None:
        """Paint a sky with clouds, and land below the horizon."""
        self.fade(self.dice.colour((0.25, 0.55), (0.92, 1), BLUE), WHITE)
        clouds = self.anywhere(5) * (1, 0.7 * self.horizon / self.page.size[1])
        self.ink(
            self.page.discs(clouds[:, None] + [(-24, 6), (-6, -7), (0, 6), (14, -1), (28, 6)], 15), WHITE
        )
        self.hill(self.horizon - 2.5 * swell, np.multiply(land, 0.82), swell)
        self.hill(self.horizon - swell, land, swell)

    def strew(self, props: str, count: int, *, outline: bool = False) -> None:
        """Stand scenery wherever it fits, clear of the maze, its ends and the sky."""
        dice, points = self.dice, self.anywhere(12 * count)
        points = points[points[:, 1] > self.horizon]
        free = cv2.distanceTransform(~(self.taken | self.page.mark)[::2, ::2], cv2.DIST_L2, 3)
        radii = np.minimum(2 * free[tuple((points[:, ::-1] // 2).astype(int).T)], 0.3 * self.figure)
        sprites = [emoji(dice, props, outline=outline) for _ in range(3 if outline else 7)]
        for _ in range(count):
            if (radius := radii.max()) < 8:
                break
            at, sprite = points[radii.argmax()], dice.choice(sprites)
            self.page.put(sprite, at, fitted(sprite, radius * dice.uniform(1.4, 1.85)))
            radii = np.minimum(radii, np.linalg.norm(points - at, axis=1) - 1.4 * radius)

    def litter(self, props: str, count: int) -> None:
        """Drop small pictures into some dead ends."""
        leaves = [cell for cell, degree in self.maze.graph.degree if degree == 1]
        for cell in self.dice.sample(leaves, min(count, len(leaves))):
            at, sprite = self.warp(self.maze.centres[cell]), emoji(self.dice, props)
            if min(math.dist(at, end.point) for end in self.ends) > 2.5 * self.pitch:
                self.page.put(sprite, at, fitted(sprite, 0.6 * self.pitch))

    def _show_picture(self, end: End, sprite: Mask, *, mark: bool) -> None:
        """Stand a picture at an end. Most emoji face left, so it is turned towards the maze."""
        sprite = cv2.flip(sprite, 1) if end.outward[0] < -0.3 else sprite
        self.page.stamp(
            sprite, end.berth, fitted(sprite, end.room), label=self.page.mark if mark else self.taken
        )

    def _show_word(self, end: End, word: str, colour: ArrayLike, offset: float) -> None:
        """Write a word on a tag, `offset` pictures above or below the berth, away from the way in."""
        if end.outward.any():
            side = -1 if end.point[1] - end.berth[1] > 0.15 * end.room else 1
            at, sprite = end.berth + np.array([0, side * offset * end.room]), text(self.dice, word, WHITE)
            height = min(fitted(sprite, 0.7 * end.room), 0.18 * end.room)
            half = np.array([height * sprite.shape[1] / sprite.shape[0] / 2, 0])
            self.ink(tag := self.page.lines([[at - half, at + half]], 1.5 * height), colour)
            self.page.mark |= tag
            self.page.put(sprite, at, height, mark=True)

    def _show_arrows(self, colour: ArrayLike) -> None:
        """Point in at the start and out at the finish, on the last of the path or in the opening."""
        sprite, size = arrow(self.dice, colour), min(0.7 * self.pitch, 0.4 * self.figure)
        for end, sense in zip(self.ends, (-1, 1), strict=False):
            if end.outward.any():
                at = end.point + end.outward * size * (0.2 if self.page.wall.any() else -0.8)
                self.page.put(
                    sprite, at, fitted(sprite, size), math.atan2(*(sense * end.outward)[::-1]), mark=True
                )

    def _show_dots(self) -> None:
        """Put a green dot on the start and a red one on the finish."""
        for end, colour in zip(self.ends, [(60, 175, 30), (40, 40, 225)], strict=True):
            self.ink(dot := self.page.discs(end.point, 0.3 * self.pitch), WHITE)
            self.ink(self.page.discs(end.point, 0.24 * self.pitch), colour)
            self.page.mark |= dot

    def dressed(
        self, casts: Sequence[Cast], props: str, count: int, lettering: ArrayLike, *, outline: bool = False
    ) -> Painting:
        """Add the title, the characters, their signs and the scenery, and return the finished page."""
        dice, page, cast = self.dice, self.page, self.dice.choice(casts)
        page.start, page.finish = self.ends[0].point, self.ends[1].point
        is_plain = len(self.ends) == 2 and self.ends[1].outward.any() and dice.chance(0.18)
        if self.heading:
            titles = ["Maze game", "FIND THE WAY"] + ([] if is_plain else [cast.title, cast.title.upper()])
            title = text(dice, dice.choice(titles), lettering)
            height = min(0.55 * self.heading, fitted(title, 0.8 * page.size[0]))
            page.stamp(title, np.array([page.size[0], 1.1 * self.heading]) / 2, height, label=self.taken)
        if is_plain:
            signs = dice.pick(arrows=2, words=2, both=2, dots=2, none=2 * page.wall.any())
            page.is_directed = signs != "none"
            self.taken |= page.discs([end.berth for end in self.ends], 0.8 * self.figure)
        else:
            signs = dice.pick(none=4, arrows=3, words=2, both=1)
            for number, (end, choices) in enumerate(zip(self.ends, [*cast[:3], cast.hazards], strict=False)):
                self._show_picture(end, emoji(dice, choices, outline=outline), mark=number < 2)
        colour = INK if outline else dice.colour((0.8, 1), (0.7, 0.9), (-0.1, 0.04))
        if signs == "dots":
            self._show_dots()
        if signs in ("arrows", "both"):
            self._show_arrows(colour)
        if signs in ("words", "both"):
            for end, word in zip(self.ends, dice.choice(WORDS), strict=False):
                self._show_word(end, word, colour, 0 if is_plain else 0.42)
        self.strew(props, dice.randint(count // 2, count), outline=outline)
        return page


def fitted(sprite: Mask, size: float) -> float:
    """Return the height at which a sprite's longer side is `size`."""
    return size * sprite.shape[0] / max(sprite.shape[:2])

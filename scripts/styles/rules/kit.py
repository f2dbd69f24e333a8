"""What the puzzles with rules share: a maze in one of many drawings, and the tokens that lie in it."""

from collections.abc import Sequence

import cv2
import networkx as nx
import numpy as np
from training import sprites
from training.dice import Dice

from styles.classroom.kit import (
    BLACK,
    GREEN,
    LANDSCAPE,
    PORTRAIT,
    RED,
    SQUARE,
    STORIES,
    WHITE,
    Door,
    Page,
    bent,
    cut_open,
    pave,
    trails,
    within,
)
from styles.coloring.plans import hexagons
from styles.mazes import Maze, Points
from styles.painting import Mask, emoji, text

PRIZES = "⭐🍎🍓🍒🥕🔑💎🍬🎈🌸🐟🦴🧀🍪🥚🎁🔔🍄🌰💰"
SHAPES = ("star", "disc", "heart", "square", "polygon", "flower", "cross")


class Puzzle(Page):
    """A page whose maze is carved first, then given its rule, and then drawn."""

    def __init__(
        self, dice: Dice, task: str, shapes: Sequence[float] = PORTRAIT + SQUARE + LANDSCAPE
    ) -> None:
        super().__init__(dice, shapes, dice.choice([WHITE, WHITE, dice.pale()]))
        self.is_black = dice.chance(0.4)
        self.manner = dice.pick(lines=6, thick=2, wavy=1.5, paths=1.5)
        self.bend = dice.ripple(260, 0.15 * (self.manner == "wavy"))
        self.room = {"thick": 0.5, "paths": 0.46}.get(self.manner, 0.66) * dice.uniform(0.75, 1.1)
        self.write(task, (0.5, 0.04), dice.uniform(2.4, 3.6))

    def carve(self, *, is_square: bool = False) -> tuple[Maze, list[Door], list[int]]:
        """Return a perfect maze, its two doors, and the cells of its route."""
        box = self.at(0.1, 0.19, 0.9, 0.88)
        cells = self.grid(box, self.dice.randint(7, 13))
        if not is_square and self.manner == "lines" and self.dice.chance(0.25):
            cells = hexagons(box[0] + self.pitch / 2, box[1] - box[0] - self.pitch, self.pitch)
        maze = Maze(self.dice, cells)
        doors = self.open_ends(maze)
        return maze, doors, nx.shortest_path(maze.graph, *(self.cell_behind(maze, door) for door in doors))

    def cell_behind(self, maze: Maze, door: Door) -> int:
        return maze.cell_at(door.at - door.outward * self.pitch / 2)

    def draw(self, maze: Maze, doors: list[Door], *lines: list[int]) -> None:
        """Draw the maze and show its ends. `lines` are the cells of its route, with a jump between two."""
        dice, ink = self.dice, BLACK if self.is_black else self.dice.choice([BLACK, 0.7 * self.dice.vivid()])
        if self.manner == "paths":
            middles, doors = trails(self, maze, doors, self.bend, self.unit)
            ground, width = self.pixels.copy(), 0.62 * self.pitch
            pave(self, middles, width, WHITE if self.is_black else dice.pale(), ink, 3)
            cut_open(self, doors, width + 6, ground)
        else:
            share = dice.uniform(0.2, 0.35) if self.manner == "thick" else dice.scale(0.03, 0.13)
            self.label(*self._floor_and_wall(maze, max(2, share * self.pitch)))
            self.ink(self.wall, ink)
            doors = self.ends_at(bent(doors, self.bend))
        self.route = [self.places(maze, line) for line in lines]
        if lines:
            self.route[0] = np.vstack([self.start, self.route[0]])
            self.route[-1] = np.vstack([self.route[-1], self.finish])
        colours = [BLACK] * 2 if self.is_black else dice.choice([[ink] * 2, [GREEN, RED]])
        sign = dice.pick(words=3, arrows=2, pictures=2)
        if sign == "words":
            self.words(doors, colours)
        elif sign == "arrows":
            self.arrows(doors, colours)
        else:
            self.pictures(doors, dice.choice(STORIES), 8, outline=self.is_black)

    def _floor_and_wall(self, maze: Maze, width: float) -> tuple[Mask, Mask]:
        walls = np.linspace(maze.walls[:, 0], maze.walls[:, 1], 4, axis=1)
        return self.polygons(map(self.bend, maze.area)), self.lines(self.bend(walls), width)

    def places(self, maze: Maze, cells: Sequence[int]) -> Points:
        """Return where each cell's floor is, which on a path lies inside each turn."""
        places = maze.centres[list(cells)]
        for place, cell in zip(places, cells, strict=True):
            if self.manner == "paths" and maze.graph.degree[cell] == 2:
                place += (maze.centres[list(maze.graph[cell])].mean(axis=0) - place) / 4
        return self.bend(places)

    def lay(self, sprite: Mask, maze: Maze, cells: Sequence[int], angle: float = 0) -> None:
        """Put a token in each cell."""
        for place in self.places(maze, cells):
            shift = self.dice.arrays.normal(0, 0.015 * self.pitch, 2)
            self.put(sprite, place + shift, within(sprite, self.room * self.pitch), angle)

    def colour(self) -> Points:
        return np.array(BLACK, float) if self.is_black else self.dice.vivid()

    def tokens(self, count: int) -> list[Mask]:
        """Return so many sprites, each plainly unlike the others."""
        dice = self.dice
        if dice.chance(0.55):
            return [emoji(dice, each, outline=self.is_black) for each in dice.sample(PRIZES, count)]
        hollow = dice.chance(0.3)
        shapes = dice.sample(SHAPES[:4] if count < 5 else SHAPES, count)
        return [sprites.symbol(dice, shape, self.colour(), hollow=hollow) for shape in shapes]

    def labels(self, names: Sequence[object]) -> list[Mask]:
        """Return a sprite of each number or letter, all in one manner: bare, in a ring or on a disc."""
        seed, colour, manner = self.dice.random(), self.colour(), self.dice.pick(bare=3, ring=2, disc=1)
        if manner == "bare":
            return [text(Dice(seed), str(name), colour) for name in names]
        badges = []
        for name in names:
            badge = cv2.circle(np.zeros((96, 96), np.uint8), (48, 48), 44, 255, 5 if manner == "ring" else -1)
            sign = text(Dice(seed), str(name), colour)[..., 3]
            sign = cv2.resize(sign, None, fx=52 / max(sign.shape), fy=52 / max(sign.shape))
            top, left = (96 - np.array(sign.shape)) // 2
            badge[top : top + sign.shape[0], left : left + sign.shape[1]] ^= sign
            badges.append(sprites.tinted(badge, colour))
        return badges


def add_loops(dice: Dice, maze: Maze, route: list[int], count: int) -> None:
    """Take out so many inner walls, the first of which makes a short cut of the route."""
    inner = [side for side, cells in maze.sides.items() if len(cells) == 2]
    from_start, from_end = (nx.shortest_path_length(maze.graph, route[at]) for at in (0, -1))
    by_length = sorted(
        inner,
        key=lambda side: min(
            from_start[maze.sides[side][k]] + from_end[maze.sides[side][1 - k]] for k in (0, 1)
        ),
    )
    for side in dict.fromkeys([dice.choice(by_length[:3]), *dice.sample(inner, count - 1)]):
        maze.graph.add_edge(*maze.sides.pop(side), side=side)


def shut(maze: Maze, one: int, other: int) -> None:
    """Put a wall between two cells."""
    maze.sides[maze.graph.edges[one, other]["side"]] = [one, other]
    maze.graph.remove_edge(one, other)


def broken_at_jumps(maze: Maze, jumps: Sequence[Sequence[int]], first: int, last: int) -> list[list[int]]:
    """Return the cells of the shortest route that may take these jumps, as a line between each two."""
    route = nx.shortest_path(nx.compose(maze.graph, nx.Graph(map(tuple, jumps))), first, last)
    breaks = [at for at in range(1, len(route)) if not maze.graph.has_edge(route[at - 1], route[at])]
    return [line.tolist() for line in np.split(np.array(route), breaks)]

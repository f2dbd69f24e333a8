"""Painters of mazes whose walls are what is drawn."""

from collections.abc import Callable

import cv2
import networkx as nx
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Maze, Points, squares
from styles.painting import Painting, clip_art, emoji, grow
from styles.storybook.dressing import (
    CASTS,
    MEADOW,
    PARTY,
    Cast,
    decorate,
    fit,
    mark_ends,
    mottle,
    published,
    sky,
    speckle,
    two_tones,
)
from styles.storybook.stage import BLACK, WHITE, Stage, ring

Warp = Callable[[Points], Points]


def grid(stage: Stage) -> list[Points]:
    """Return the square cells that fill the maze's box."""
    counts = (2 * stage.half / stage.pitch).astype(int)
    return squares(stage.middle - counts * stage.pitch / 2, *counts, stage.pitch)


def roomy(stage: Stage, cells: list[Points]) -> list[Points]:
    """Return the cells whose middles lie in the room."""
    return list(np.array(cells)[stage.holds(np.mean(cells, axis=1))])


def wobble(stage: Stage) -> Warp:
    """Return a warp that bends straight walls into waves, or hardly at all."""
    wave = stage.pitch * stage.dice.uniform(0.45, 1.3)
    swing = wave * stage.dice.choice([0, 0.12, 0.22])
    return lambda points: points + swing * np.sin(points[..., ::-1] / wave)


class Walls:
    """A maze of these cells, opened towards the stage's spots and labelled on its page."""

    def __init__(self, stage: Stage, cells: list[Points], share: float, warp: Warp = np.asarray) -> None:
        """The walls are a `share` of the pitch thick."""
        self.stage, page, maze = stage, stage.page, Maze(stage.dice, cells)
        rim = np.array([side for side, beside in maze.sides.items() if len(beside) == 1])
        nearest = [np.hypot(*(warp(rim.mean(axis=1)) - spot).T).argmin() for spot in stage.spots]
        gaps, self.outward = map(np.array, zip(*map(maze.open_near, rim[nearest].mean(axis=1)), strict=True))
        stage.answer = warp(
            maze.centres[nx.shortest_path(maze.graph, *map(maze.cell_at, gaps - self.outward))]
        )
        self.lines = warp(np.linspace(maze.walls[:, 0], maze.walls[:, 1], 5, axis=1))
        area = np.array(maze.area)
        outlines = np.linspace(area, np.roll(area, -1, axis=1), 4, endpoint=False, axis=2)
        self.area = page.polygons(warp(outlines.reshape(len(area), -1, 2)))
        self.tips, self.width = warp(gaps), max(2, share * stage.pitch)
        page.start, page.finish = warp(gaps - 2 * self.outward)
        page.wall, goal = page.lines(self.lines, self.width), stage.spots[1].astype(int)
        court = cv2.floodFill(self.area.copy(), None, goal, 255)[1]
        if not court[0, 0]:  # the goal stands in a court of its own, inside the maze
            self.area, page.finish = court, stage.spots[1]
        page.floor = self.area & ~page.wall

    def paint(self, colour: ArrayLike, ground: ArrayLike | None = None) -> None:
        """Draw plain walls, over a ground of their own if one is given."""
        if ground is not None:
            self.stage.page.paint(self.area, ground)
        self.stage.page.paint(self.stage.page.wall, colour)

    def peopled(self, cast: Cast, things: int = 0, *, outline: bool = False) -> Painting:
        """Return the finished page, with up to so many decorations."""
        decorate(self.stage, cast[2], self.stage.dice.randint(0, things), outline=outline)
        mark_ends(self.stage, cast, self.tips, self.outward, outline=outline)
        return published(self.stage)


def tummy(dice: Dice) -> Painting:
    """A maze that fills the round body of an animal with a head and paws."""
    stage = Stage(dice, dice.choice([WHITE, dice.pale()]), (11, 18), "flanks", margin=0.75)
    page, head, outline = stage.page, dice.uniform(130, 180), dice.chance(0.3)
    stage.middle[1] += 0.36 * head - 10
    stage.half[1] -= 0.36 * head - 25
    stage.spots[:, 1] = (stage.spots[:, 1] + stage.middle[1]) / 2
    cells, roundness = grid(stage), dice.uniform(0.25, 0.4)
    half = np.ptp(np.vstack(cells), axis=0) / 2

    def swell(points: Points) -> Points:
        unit = (points - stage.middle) / half
        return stage.middle + half * unit * np.sqrt(1 - roundness * unit[..., ::-1] ** 2)

    walls, ink = (
        Walls(stage, cells, dice.uniform(0.06, 0.2), swell),
        BLACK if outline else 0.45 * dice.vivid(),
    )
    fur = WHITE if outline else dice.colour((0.1, 0.45), (0.9, 1))
    paws = page.discs(
        swell(stage.middle + half * np.array([(-0.7, 1), (0.7, 1), (-1, -1), (1, -1)])), 0.22 * head
    )
    page.paint(grow(paws, walls.width), ink)
    page.paint(paws, 0.9 * fur)
    walls.paint(ink, fur)
    fit(page, emoji(dice, "🐻🐷🐱🐼🐸🐵🐮", outline=outline), stage.middle - (0, half[1] + 0.4 * head), head)
    return walls.peopled(MEADOW, outline=outline)


def close_frame(dice: Dice) -> Painting:
    """A maze with its characters in notches, and a decorative frame hard by its outer wall."""
    paper, ink = two_tones(dice)
    stage = Stage(dice, paper, (10, 20), dice.pick(corners=3, sides=1, one_side=1))
    page, cast, outer = stage.page, dice.choice(CASTS), (stage.high - stage.low) / 2
    stage.half = (outer - 22) // stage.pitch * stage.pitch + 0.01
    stage.spots = np.clip(
        stage.spots, *(stage.middle + sign * (stage.half - stage.figure / 2) for sign in (-1, 1))
    )
    stage.room = ~page.discs(stage.spots, stage.berth)
    gap, radius = dice.uniform(9, 16), dice.choice([1, 22])
    page.paint(
        ~stage.panel(gap + dice.choice([3, 8, 300]), radius) ^ ~stage.panel(gap, radius),
        dice.choice([ink, dice.vivid()]),
    )
    corners = stage.middle + (stage.half + gap + 11) * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    studs = np.linspace(corners, np.roll(corners, 1, axis=0), dice.randint(12, 24), endpoint=False).reshape(
        -1, 2
    )
    if dice.chance(0.5):
        page.paint(page.discs(studs, dice.uniform(4, 11)), dice.vivid())
    else:
        sprite = emoji(dice, cast[2])
        for at in studs:
            fit(page, sprite, at, 24)
    (walls := Walls(stage, roomy(stage, grid(stage)), dice.uniform(0.06, 0.25))).paint(ink)
    return walls.peopled(cast)


def walls_of_things(dice: Dice) -> Painting:
    """Walls that are rows of sweets, trees, stones or beads."""
    paper, ink = two_tones(dice)
    stage = Stage(dice, paper, (7, 12))
    walls, page = Walls(stage, roomy(stage, grid(stage)), dice.uniform(0.27, 0.36), wobble(stage)), stage.page
    posts = np.unique(walls.lines.reshape(-1, 2).round(), axis=0)
    if dice.chance(0.6):
        sprite = cv2.resize(emoji(dice, "🌳🌼🪨🍪🍩🍓🌲🍁⭐"), (32, 32), interpolation=cv2.INTER_AREA)
        page.paint(page.lines(walls.lines, walls.width / 3), ink)
        for at in posts:
            page.put(sprite, at, 1.1 * walls.width)
    else:
        page.paint(page.discs(posts, walls.width / 2), ink)
        for beads in np.array_split(dice.sample(list(posts), len(posts)), dice.randint(1, 4)):
            page.paint(page.discs(beads, walls.width / 2 - 2), dice.vivid())
    return walls.peopled(dice.choice([PARTY, MEADOW]))


def picture_islands(dice: Dice) -> Painting:
    """Big pictures inside the maze, lapping over the walls round them."""
    paper, ink = two_tones(dice)
    stage, radius, outline = Stage(dice, paper, (12, 22)), dice.uniform(45, 85), dice.chance(0.25)
    stage.add_islands(dice.randint(1, 4), radius)
    (walls := Walls(stage, roomy(stage, grid(stage)), dice.uniform(0.07, 0.3), wobble(stage))).paint(ink)
    for at in stage.islands:
        sprite = clip_art(dice, outline=outline)  # sized by its diagonal, so that it hides no whole corridor
        stage.page.put(sprite, at, 2.2 * radius * len(sprite) / np.hypot(*sprite.shape[:2]))
    kind = dice.pick(picture_arrow=1, picture_word=1)  # a picture alone would be one among many
    mark_ends(stage, dice.choice(CASTS), walls.tips, walls.outward, kind, outline=outline)
    return published(stage)


def garden_hedges(dice: Dice) -> Painting:
    """Thick hedges or banks with a shaded side, in a landscape."""
    lawn, hedge = (
        dice.colour((0.15, 0.5), (0.85, 1), (0.1, 0.35)),
        dice.colour((0.6, 1), (0.4, 0.65), (0.05, 0.6)),
    )
    stage, taper = Stage(dice, lawn, (9, 16), dice.pick(corners=1, sides=1), margin=0.6), dice.uniform(0, 0.1)
    mottle(stage, 0.88 * lawn)
    sky(stage, stage.middle[1] - stage.half[1] + dice.uniform(-20, 60), hedge)
    waves, page = wobble(stage), stage.page

    def recede(points: Points) -> Points:
        offset = waves(points) - stage.middle
        return stage.middle + offset * (1 + offset[..., 1:] / stage.half[1] * (taper, 0))

    walls = Walls(stage, roomy(stage, grid(stage)), dice.uniform(0.22, 0.36), recede)
    page.wall |= page.lines(walls.lines + np.array([0, 0.12 * stage.pitch]), walls.width)
    page.floor &= ~page.wall
    walls.paint(0.55 * hedge, dice.choice([lawn, (lawn + WHITE) / 2]))
    page.paint(page.lines(walls.lines, walls.width - 2), hedge)
    speckle(stage, (hedge + lawn) / 2, dice.randint(0, 2000), 1.5, page.wall)
    return walls.peopled(MEADOW, 25)


def honeycomb(dice: Dice) -> Painting:
    """Six-sided cells with solid or hollow walls, on a clouded ground."""
    paper, ink = two_tones(dice)
    stage = Stage(dice, paper, (8, 16))
    mottle(stage, 0.8 * paper + 0.2 * dice.vivid())
    steps = stage.pitch * np.array([(0, 1), (0.75**0.5, 0.5)])
    corners = ring(6) * stage.pitch / 3**0.5
    cells = (stage.middle + np.mgrid[-22:22, -16:16].reshape(2, -1).T @ steps)[:, None] + corners
    walls = Walls(stage, roomy(stage, list(cells)), dice.uniform(0.07, 0.24))
    walls.paint(ink, dice.choice([None, paper]))
    if walls.width > 7:
        stage.page.paint(stage.page.lines(walls.lines, walls.width - 4), dice.choice([paper, dice.vivid()]))
    return walls.peopled(dice.choice(CASTS), 8)


def cobweb(dice: Dice) -> Painting:
    """Rings and spokes of thread, with the goal in the hub."""
    paper, ink = two_tones(dice)
    stage = Stage(dice, paper, (12, 18), "centre", margin=0.3)
    stage.spots[0] = stage.middle + np.copysign(
        stage.high - stage.middle - stage.figure / 2, stage.spots[0] - stage.middle
    )
    radii = np.arange(1.1 * stage.berth, stage.half.min() + stage.pitch / 2, stage.pitch)
    knots = stage.middle + radii[:, None, None] * ring(dice.randint(12, 18))
    onward = np.roll(knots, 1, axis=1)
    cells = np.stack([knots[:-1], knots[1:], onward[1:], onward[:-1]], axis=2).reshape(-1, 4, 2)
    (walls := Walls(stage, list(cells), dice.uniform(0.05, 0.2))).paint(ink)
    return walls.peopled(dice.choice([PARTY, MEADOW]), 12)

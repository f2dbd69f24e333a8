"""What a map holds, and how its picture reaches the reader."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import cv2
import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazevision.maze.graph import Pixels, Points

FLOOR, WALL, TRAP, START, GOAL = range(5)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
Colour = tuple[int, ...]


@dataclass(frozen=True)
class World:
    pixels: Pixels
    roles: Pixels | None = None  # for each tile; None where the picture is no maze
    box: Points | None = None  # the map's outer corners, in the picture
    is_directed: bool = True


def steps_between_ends(roles: Pixels) -> int | None:
    """Return the length of the shortest route, if there is one."""
    floor = nx.grid_2d_graph(*roles.shape)
    floor.remove_nodes_from(map(tuple, np.argwhere((roles == WALL) | (roles == TRAP)).tolist()))
    start, goal = (tuple(np.argwhere(roles == role)[0].tolist()) for role in (START, GOAL))
    return nx.single_source_shortest_path_length(floor, start).get(goal)


def laid_out(dice: Random, rows: int, cols: int, *, traps: int = 0, may_be_blocked: bool = True) -> Pixels:
    """Return the role of each tile: scattered blocks or carved corridors, with a border or without."""
    is_blocked = may_be_blocked and dice.random() < 0.25
    has_border, is_carved = min(rows, cols) > 6 and dice.random() < 0.5, dice.random() < 0.25
    while True:
        density = dice.uniform(0.12, 0.5)
        roles = np.array([[dice.random() < density for _ in range(cols)] for _ in range(rows)], np.uint8)
        if is_carved and min(rows, cols) > 6:
            edges = list(nx.grid_2d_graph((rows - 1) // 2, (cols - 1) // 2).edges)
            roles[:] = WALL
            for tail, head in 2 * np.array(list(nx.dfs_edges(nx.Graph(dice.sample(edges, len(edges)))))) + 1:
                roles[tuple(np.transpose([tail, head, (tail + head) // 2]))] = FLOOR
            roles[dice.randrange(rows), dice.randrange(cols)] = WALL
        if has_border:
            roles[[0, -1]] = roles[:, [0, -1]] = WALL
        free = list(map(tuple, np.argwhere(roles == FLOOR).tolist()))
        traps = min(traps, len(free) // (8 if is_carved else 3))
        if len(free) < 6 or np.count_nonzero(roles) < 3:
            continue
        start, goal, *hazards = dice.sample(free, 2 + traps)
        roles[start], roles[goal] = START, GOAL
        for tile in hazards:
            roles[tile] = TRAP
        is_far = np.abs(np.subtract(start, goal)).sum() >= (rows + cols) / 3
        if is_far and (steps_between_ends(roles) is None) == is_blocked:
            return roles
        if is_carved and dice.random() < 0.05:  # a trap in a corridor nearly always blocks it
            traps = max(0, traps - 1)


def painted(roles: Pixels, tile: Callable[[int, int, int], Pixels]) -> Pixels:
    """Return the picture of which `tile(role, row, column)` paints each square."""
    rows = [[tile(role, row, col) for col, role in enumerate(own)] for row, own in enumerate(roles.tolist())]
    return np.vstack([np.hstack(own) for own in rows]).clip(0, 255).astype(np.uint8)


def filled(height: int, width: int, colour: Colour) -> Pixels:
    return np.full((height, width, 3), colour, np.uint8)


def lettered(pixels: Pixels, text: str, size: float, colour: Colour, at: Points | None = None) -> Pixels:
    """Return the picture with some text round a point, or in its middle."""
    image = Image.fromarray(pixels)
    place = np.divide(image.size, 2) if at is None else at
    ImageDraw.Draw(image).text(tuple(place), text, colour, ImageFont.load_default(size), "mm")
    return np.array(image)


def ruled(pixels: Pixels, shape: tuple[int, ...], colour: Colour, width: int) -> Pixels:
    for axis, count in enumerate(shape):
        lines = (
            np.linspace(0, pixels.shape[axis], count + 1).astype(int)[:, None] + np.arange(width) - width // 2
        )
        np.moveaxis(pixels, axis, 0)[lines.clip(0, pixels.shape[axis] - 1).ravel()] = colour
    return pixels


def whole(pixels: Pixels, roles: Pixels | None, *, is_directed: bool = True) -> World:
    return World(pixels, roles, np.array([(0, 0), pixels.shape[1::-1]], float), is_directed)


def framed(dice: Random, world: World, paper: Colour, caption: str = "", least: int = 0) -> World:
    """Return the world with margins, and a caption in the top one."""
    side = dice.randint(least + 4, least + 70)
    top = side + 44 * bool(caption)
    pixels = cv2.copyMakeBorder(world.pixels, top, side, side, side, cv2.BORDER_CONSTANT, value=paper)
    ink = BLACK if sum(paper) > 380 else WHITE
    pixels = lettered(pixels, caption, 20, ink, np.array([pixels.shape[1] / 2, 22]))
    return replace(world, pixels=pixels, box=world.box + np.array([side, top]))


def worn(dice: Random, world: World) -> World:
    """Return the world as it may be after being resized, captured and saved again."""
    pixels = world.pixels
    if dice.random() < 0.5:
        zoom = dice.uniform(0.6, 1.4)
        method = cv2.INTER_AREA if zoom < 1 else dice.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC])
        pixels = cv2.resize(
            pixels, [round(zoom * side) for side in pixels.shape[1::-1]], interpolation=method
        )
    if dice.random() < 0.15:
        noise = np.random.default_rng(dice.getrandbits(32)).integers(-7, 8, (*pixels.shape[:2], 1), np.int16)
        pixels = (pixels + noise).clip(0, 255).astype(np.uint8)
    if dice.random() < 0.35:
        saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(55, 90)])[1]
        pixels = cv2.imdecode(saved, cv2.IMREAD_COLOR)
    return replace(world, pixels=pixels, box=world.box * pixels.shape[1::-1] / world.pixels.shape[1::-1])

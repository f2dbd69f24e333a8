"""Screenshots of games and plots."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.everyday.common import (
    BLACK,
    SQUARE,
    WHITE,
    box,
    caption,
    far_cells,
    fit,
    label,
    lay_tiles,
    layout,
    mark_cells,
    mark_far_cells,
    mark_pictures,
    ruling,
    soft,
    square_walls,
    tiles,
)
from styles.mazes import Maze
from styles.painting import Mask, Painting, emoji, grow

COLOUR_MAPS = [  # floor and wall
    (WHITE, BLACK),
    (WHITE, BLACK),
    (BLACK, WHITE),
    ((84, 1, 68), (37, 231, 253)),
    ((37, 231, 253), (84, 1, 68)),
    ((255, 251, 247), (107, 48, 8)),
]


def button(page: Painting, words: str, at: ArrayLike, colour: ArrayLike, ink: ArrayLike = WHITE) -> None:
    """Draw words on a rounded button."""
    page.paint(page.lines([np.add(at, [(-3.5 * len(words), 0), (3.5 * len(words), 0)])], 22), colour)
    caption(page, words, at, 11, ink)


def scratch_project(dice: Dice) -> Painting:
    """A Scratch stage under its green flag and stop sign, sometimes beside the blocks of its script."""
    left = dice.choice([0, 0, 170])
    top = 38 if left else 0
    grid = layout(dice, (4, 13), (left + 26, top + 88, 26, 26), 30)
    page, maze = grid.page((255, 240, 230) if left else WHITE), Maze(dice, grid.cells())
    stage = box(page, (left + 8, top + 42), page.size - 9)
    page.paint(grow(stage, 1.5), (210, 205, 205))
    page.paint(stage, dice.choice([WHITE, WHITE, dice.pale()]))
    flag = np.array([(0, 22), (0, 0), (9, 2), (20, 0), (20, 13), (9, 15), (2, 13), (2, 22)])
    page.paint(page.polygons([np.add(flag, (left + 18, top + 10))]), (86, 191, 76))
    page.paint(soft(page.discs((left + 64, top + 21), 10)), (89, 89, 236))
    button(
        page,
        f"{dice.choice(['score', 'time', 'level'])} {dice.randint(0, 30)}",
        (left + 62, top + 60),
        (26, 140, 255),
    )
    if left:
        page.paint(box(page, (0, 0), (page.size[0], top)), dice.choice([(255, 151, 77), (214, 92, 133)]))
        caption(page, "Scratch     File     Edit     Tutorials", (170, 18), 13, WHITE)
        blocks = [
            ("when clicked", (0, 191, 255)),
            ("move 10 steps", (255, 151, 76)),
            ("if touching", (25, 171, 255)),
            ("say You win!", (255, 102, 153)),
        ]
        for row in range(min(dice.randint(4, 12), (page.size[1] - 80) // 25)):
            words, colour = dice.choice(blocks[1:]) if row else blocks[0]
            button(page, words, (28 + 3.5 * len(words), 72 + 25 * row), colour)
    width = grid.pitch * dice.uniform(0.08, 0.28)
    square_walls(page, maze, width, dice.choice([BLACK, dice.colour((0.7, 1), (0.5, 0.9))]))
    mark_pictures(page, dice, maze.centres[far_cells(dice, maze)], 0.9 * (grid.pitch - width), "🐱🐈🐞🐭🐧")
    return page


def browser_bar(page: Painting, dice: Dice) -> None:
    """Draw a browser's buttons and address across the top of the page."""
    bar, field, ink = dice.choice([(225, 250, 70), (55, 30, 210)])
    page.paint(box(page, (0, 0), (page.size[0], 36)), np.full(3, bar))
    for at, colour in enumerate([(87, 95, 255), (46, 189, 255), (64, 200, 40)]):
        page.paint(page.discs((16 + 18 * at, 18), 5), colour)
    page.paint(page.lines([[(90, 18), (page.size[0] - 30, 18)]], 22), np.full(3, field))
    caption(page, "games.example/maze", (175, 17), 11, np.full(3, ink))


def neon_browser_game(dice: Dice) -> Painting:
    """Glowing solid or hollow walls on a dark page, with a score and buttons."""
    side = dice.choice([24, 60, 130])
    grid = layout(dice, (5, 26), (side, 86, side, 62), 20)
    page, maze = grid.page(dice.colour((0.3, 1), (0, 0.16), (0.58, 0.8))), Maze(dice, grid.cells())
    neon, is_hollow = dice.colour((0.7, 1), (0.95, 1), (0.42, 0.9)), grid.pitch > 30 and dice.chance(0.45)
    width = grid.pitch * 0.26 if is_hollow else max(2, grid.pitch * dice.uniform(0.05, 0.12))
    label(page, page.polygons(maze.area), page.lines(maze.walls, width))
    tube = page.wall & ~grow(page.wall, -2) if is_hollow else page.wall
    page.paint(cv2.GaussianBlur(tube, (0, 0), min(5, grid.pitch / 9)), neon, dice.uniform(0.7, 1.5))
    page.paint(soft(tube), neon + (WHITE - neon) * dice.uniform(0.15, 0.6))
    ends, room = far_cells(dice, maze), grid.pitch - width
    if dice.chance(0.3):
        page.paint(page.discs(np.delete(maze.centres, ends, axis=0), max(1, room / 20)), (170, 200, 240))
        mark_pictures(page, dice, maze.centres[ends], 0.85 * room, "👾🐸🐱🤖")
    else:
        mark_cells(page, dice, maze.centres[ends], room, WHITE)
    if dice.chance(0.7):
        browser_bar(page, dice)
    score = f"LEVEL {dice.randint(1, 20)}     TIME 0:{dice.randint(10, 59)}"
    caption(page, score, (page.size[0] / 2, 56), 15, WHITE)
    for at, words in zip((-60, 60), ("New game", "Pause"), strict=True):
        button(page, words, (page.size[0] / 2 + at, page.size[1] - 26), neon * 0.5)
    return page


def tile_texture(page: Painting, dice: Dice, tile: int, colour: ArrayLike, *, is_brick: bool) -> Mask:
    """Return a picture of the page's size, covered in one pixel-art tile of bricks or of flagstone."""
    shade = dice.arrays.uniform(0.88, 1.1, (8, 8))
    if is_brick:
        shade[3::4] = shade[:4, 7] = shade[4:, 3] = 0.62
    else:
        shade[7] = shade[:, 7] = dice.uniform(0.85, 1)
    art = np.clip(shade[..., None] * colour, 0, 255).astype(np.uint8)
    art = cv2.resize(art, (tile, tile), interpolation=cv2.INTER_NEAREST)
    return np.tile(art, (*(np.array(page.shape) // tile + 1), 1))[: page.shape[0], : page.shape[1]]


def tile_dungeon(dice: Dice) -> Painting:
    """A dungeon of brick and flagstone tiles, with a hero, a treasure and a row of hearts."""
    grid = layout(dice, (4, 14), 30, 32)
    floor, ends = tiles(dice, grid.counts)
    tile = min(grid.pitch // 2 + 2, 900 // (max(floor.shape) + 3))
    top, side = tile * -(-36 // tile), tile * dice.randint(0, 1)
    page = Painting(np.array(floor.shape[::-1]) * tile + (2 * side, top + side), dice.dark() / 2, 2 * tile)
    lay_tiles(page, floor, tile, (side, top))
    light = dice.colour((0.05, 0.5), (0.62, 0.85), (0.03, 0.2))
    dark = dice.colour((0.1, 0.55), (0.2, 0.38), dice.choice([(0.55, 0.75), (0, 0.35)]))
    ground, brick = dice.choice([(light, dark), (dark, light)])
    page.paint(page.floor, tile_texture(page, dice, tile, ground, is_brick=False))
    page.paint(page.wall, tile_texture(page, dice, tile, brick, is_brick=True))
    page.paint(np.roll(page.wall, tile // 6, axis=0) & page.floor, BLACK, dice.uniform(0, 0.3))
    page.start, page.finish = (side, top) + (ends + 0.5) * tile
    fit(page, emoji(dice, "🧙🤖🐱🐸🤠"), page.start, 0.95 * tile)
    fit(page, emoji(dice, "💰💎🏆👑🔑"), page.finish, 0.9 * tile)
    heart = emoji(dice, "❤💖💜")
    for number in range(dice.randint(2, 5)):
        fit(page, heart, (20 + 22 * number, top / 2), 18, mark=False)
    caption(
        page,
        f"Floor {dice.randint(1, 9)}   Gold {dice.randint(0, 99)}",
        (page.size[0] - 90, top / 2),
        13,
        WHITE,
    )
    return page


def axes(page: Painting, dice: Dice, low: ArrayLike, counts: ArrayLike, unit: int) -> None:
    """Draw numbered ticks along the left and the bottom of a picture of so many units."""
    step, bottom = next(each for each in (1, 2, 5, 10, 20) if each * unit > 42), low[1] + counts[1] * unit
    ticks, is_upward = [], dice.chance(0.35)
    for value in range(0, counts[0], step):
        x = low[0] + (value + 0.5) * unit
        ticks.append([(x, bottom), (x, bottom + 5)])
        caption(page, str(value), (x, bottom + 15), 11, BLACK)
    for value in range(0, counts[1], step):
        y = bottom - (value + 0.5) * unit if is_upward else low[1] + (value + 0.5) * unit
        ticks.append([(low[0] - 5, y), (low[0], y)])
        caption(page, str(value), (low[0] - 17, y), 11, BLACK)
    page.paint(page.lines(np.array(ticks), 1), BLACK)
    frame = low + (SQUARE + 0.5) * np.multiply(counts, unit)
    page.paint(page.lines([[*frame, frame[0]]], 1), BLACK)
    title = dice.choice(["Maze", "Generated maze", "Figure 1", "Maze environment", ""])
    caption(page, title, (low[0] + counts[0] * unit / 2, low[1] - 20), 15, BLACK)


def plot_with_axes(dice: Dice) -> Painting:
    """A plotting library's figure with ticks and a title: an array in a colour map, or walls as lines."""
    grid = layout(dice, (4, 30), (56, 44, dice.choice([20, 70]), 44), 16)
    if dice.chance(0.35):
        page, maze = grid.page(WHITE), Maze(dice, grid.cells())
        if dice.chance(0.4):
            rules = ruling(page, grid.corner + grid.pitch // 2, grid.pitch)
            page.paint(rules & box(page, grid.corner, grid.far_corner), BLACK, 0.12)
        axes(page, dice, grid.corner, grid.counts, grid.pitch)
        square_walls(page, maze, dice.randint(2, 4), dice.choice([BLACK, (180, 119, 31)]))
        mark_far_cells(page, dice, maze, grid.pitch - 4, BLACK)
        return page
    (floor, ends), (ground, ink) = tiles(dice, grid.counts), dice.choice(COLOUR_MAPS)
    counts = np.array(floor.shape[::-1])
    tile = min(grid.pitch // 2, 860 // max(counts))
    page = Painting(grid.size - grid.counts * grid.pitch + counts * tile, WHITE, 2 * tile)
    lay_tiles(page, floor, tile, grid.corner)
    page.paint(page.floor, ground)
    page.paint(page.wall, ink)
    axes(page, dice, grid.corner, counts, tile)
    centres = grid.corner + (ends + 0.5) * tile - 0.5
    mark_cells(page, dice, centres, tile, ink, centres[:, None] + tile * SQUARE)
    return page

"""Screenshots, and the plain output of programs."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, text
from styles.printables.furniture import BLACK, GREEN, RED, WHITE, opened, walls, write
from styles.printables.shapes import box, grid


def blocks(dice: Dice, columns: int, rows: int) -> tuple[Mask, Points]:
    """Return a maze as an array that is 255 at walls, and the (x, y) of its two openings."""
    maze = Maze(dice, squares((0, 0), columns, rows, 2))
    solid = np.full((2 * rows + 1, 2 * columns + 1), 255, np.uint8)
    gaps = [
        maze.open_near(point)[0]
        for point in dice.choice(
            [[(1, 0), (2 * columns - 1, 2 * rows)], [(0, 1), (2 * columns, 2 * rows - 1)]]
        )
    ]
    x, y = np.vstack([*maze.passages, gaps]).round().astype(int).T
    solid[y, x] = 0
    return solid, np.array(gaps)


def typed(page: Painting, words: str, at: ArrayLike, ink: ArrayLike, scale: float = 0.5) -> None:
    """Draw plain words from their bottom left corner."""
    cv2.putText(page.pixels, words, np.int32(at), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, 1, cv2.LINE_AA)


def plotted_array(dice: Dice) -> Painting:
    """An array of blocks in a plotting library's colours, with numbered axes."""
    count = dice.randint(7, 24)
    (solid, gaps), unit = blocks(dice, count, count), dice.randint(520, 700) // (2 * count + 1)
    side = unit * len(solid)
    page, area = Painting((side + 110, side + 110), WHITE, 2 * unit), np.s_[50 : 50 + side, 65 : 65 + side]
    page.wall[area] = solid.repeat(unit, axis=0).repeat(unit, axis=1)
    page.floor[area] = ~page.wall[area]
    colours = dice.choice([(BLACK, WHITE), (BLACK, WHITE), ((37, 231, 253), (84, 1, 68))])
    for mask, colour in zip((page.wall, page.floor), colours, strict=True):
        page.paint(mask, colour)
    for tick in range(0, len(solid), 5):
        typed(page, str(tick), (60 + (tick + 0.5) * unit, side + 72), BLACK)
        typed(page, str(tick), (35, 55 + (tick + 0.5) * unit), BLACK)
    page.start, page.finish = (gaps + 0.5) * unit + (65, 50)
    page.is_directed = dice.chance(0.5)
    if page.is_directed:
        for end, colour in ((page.start, GREEN), (page.finish, RED)):
            page.paint(dot := page.discs(end, 0.42 * unit), colour)
            page.mark |= dot
    return page


def terminal_window(dice: Dice) -> Painting:
    """Plus signs, dashes and bars in a terminal."""
    columns, rows, unit = dice.randint(11, 18), dice.randint(10, 16), np.array([dice.randint(13, 16), 22])
    paper, ink = dice.choice([(BLACK, (215, 215, 215)), (BLACK, (90, 240, 70)), (WHITE, BLACK)])
    step, origin = unit * (1.5, 1), np.array([28, 95])
    page = Painting(2 * step * (columns, rows) + (70, 150), paper, float(3 * unit[0]))
    page.pixels[:30] = 90
    typed(page, "Terminal", (page.size[0] / 2 - 30, 20), WHITE)
    typed(page, "$ python maze.py", (20, 58), ink, 0.6)
    (solid, gaps), strokes, spans = blocks(dice, columns, rows), [], []
    dash, bar = np.array([(-0.33, 0), (0.33, 0)]) * unit, np.array([(0, -0.42), (0, 0.42)]) * unit
    for y, x in np.argwhere(solid):
        at = origin + step * (x, y)
        if x % 2:
            strokes += [at + dash + (shift * unit[0], 0) for shift in (-0.5, 0.5)]
            spans.append(at + step * [(-1, 0), (1, 0)])
        elif y % 2:
            strokes.append(at + bar)
            spans.append(at + step * [(0, -1), (0, 1)])
        else:
            strokes += [at + dash, at + dash[:, ::-1]]
    page.paint(page.lines(np.array(strokes), dice.uniform(1.3, 2)), ink)
    page.wall = page.lines(np.array(spans), 3)
    page.floor = page.polygons([box(origin, origin + 2 * step * (columns, rows))]) & ~page.wall
    (page.start, page.finish), page.is_directed = origin + step * gaps, False
    return page


def browser_game(dice: Dice) -> Painting:
    """A closed maze in a browser, with a player's dot and a goal square."""
    dark = dice.chance(0.5)
    paper, ink = (dice.dark(), (235, 235, 235)) if dark else (dice.pale(), BLACK)
    page = Painting((dice.randint(780, 1000), dice.randint(680, 800)), paper, dice.randint(24, 48))
    page.pixels[:44], page.pixels[9:35, 90:-60] = 222, 255
    typed(page, "localhost:8000/maze.html", (105, 27), BLACK)
    typed(
        page, f"Level {dice.randint(1, 9)}    Moves: 0    Time: 00:00", (page.size[0] / 2 - 170, 82), ink, 0.6
    )
    page.paint(
        page.polygons([box(page.size * (0.5, 1) - (60, 70), page.size * (0.5, 1) + (60, -35))]),
        (200, 120, 40),
    )
    typed(page, "New maze", page.size * (0.5, 1) - (38, 47), WHITE)
    maze = Maze(dice, grid(page, (dice.randint(90, 190), 105)))
    walls(page, maze, dice.uniform(2, 5))
    page.paint(page.wall, ink)
    corners = box((0, 0), page.size)[dice.choice([[0, 2], [0, 2], [3, 1]])]
    page.start, page.finish = (maze.centres[maze.cell_at(corner)] for corner in corners)
    player, half = page.discs(page.start, 0.3 * page.pitch), 0.3 * page.pitch
    goal = page.polygons([box(page.finish - half, page.finish + half)])
    page.paint(player, dice.choice([(240, 140, 40), (30, 170, 250)]))
    page.paint(goal, dice.choice([GREEN, RED]))
    page.mark, page.is_directed = player | goal, False
    return page


def generator_download(dice: Dice) -> Painting:
    """Thin black walls with two bare gaps, as a maze website exports them."""
    page = Painting((dice.randint(520, 900), dice.randint(520, 900)), WHITE, dice.randint(16, 36))
    margin = dice.choice([5, 45])
    opened(dice, page, grid(page, margin), dice.choice([1.5, 2, 3]))
    page.paint(page.wall, (0, 0, 0))
    if margin > 5:
        write(page, text(dice, f"Maze {dice.randint(1, 99)}", BLACK), (page.size[0] / 2, 18), 16)
    page.is_directed = False
    return page


STYLES = [plotted_array, terminal_window, browser_game, generator_download]

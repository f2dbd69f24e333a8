"""What the painters share: laying out a maze, labelling its walls, and showing its ends."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import networkx as nx
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import grown, mixed

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, arrow, emoji, grow, text

WHITE, BLACK = np.full(3, 255.0), np.zeros(3)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
CREATURES, PRIZES = "🐭🐱🐶🐰🐸🐵🐧🐢🐞", "🧀🍎🥕🏆🍌🏠💎🍩🎁"
LETTERS = ["SF", "SE", "SG", "AB"]
WORDS = [("Start", "Finish"), ("START", "END"), ("start", "end"), ("IN", "OUT"), ("S", "F"), ("A", "B")]

Door = tuple[Points, Points]  # a gap's middle, and the outward unit vector


class Grid(NamedTuple):
    """Where a square grid lies on its page."""

    size: Points
    corner: Points
    counts: Points
    pitch: int

    @property
    def far_corner(self) -> Points:
        return self.corner + self.counts * self.pitch

    def cells(self) -> list[Points]:
        return squares(self.corner, *self.counts, self.pitch)

    def page(self, paper: ArrayLike) -> Painting:
        return Painting(self.size, paper, self.pitch)


def layout(dice: Dice, across: tuple[int, int], margins: ArrayLike, least_pitch: int = 14) -> Grid:
    """Return a grid with a pitch of whole pixels. `margins` is one width, or left, top, right and bottom."""
    before, after = np.broadcast_to(margins, 4).astype(int).reshape(2, 2)
    room = dice.randint(max(450, 320 + max(before + after)), 940) - before - after
    long = dice.choice([0, 0, 1]) if room[0] == room[1] else room.argmin()
    count = min(round(dice.scale(*across)), room[long] // least_pitch)
    pitch = int(room[long] // count)
    counts = np.full(2, count)
    counts[1 - long] = max(3, round(count * dice.choice([1, dice.uniform(0.55, 1)])))
    return Grid(counts * pitch + before + after, before, counts, pitch)


def plain_colours(dice: Dice) -> tuple[Points, Points]:
    """Return the paper and the ink of a generated picture."""
    return {
        "print": (WHITE, BLACK),
        "ink": (WHITE, dice.colour((0, 1), (0.2, 0.6))),
        "tint": (dice.pale(), dice.dark()),
        "night": (dice.dark(), dice.choice([WHITE, dice.pale()])),
    }[dice.pick(print=5, ink=2, tint=2, night=2)]


def signal_colours(dice: Dice) -> tuple[Points, Points]:
    """Return a green for the start and a red for the finish."""
    return dice.colour((0.75, 1), (0.6, 0.8), (0.3, 0.38)), dice.colour((0.8, 1), (0.8, 1), (-0.015, 0.015))


def box(page: Painting, low: ArrayLike, high: ArrayLike) -> Mask:
    """Return a mask of an upright rectangle."""
    return page.polygons([[low, (high[0], low[1]), high, (low[0], high[1])]])


def ruling(page: Painting, through: ArrayLike, step: float, axes: Sequence[int] = (0, 1)) -> Mask:
    """Return a mask of hairlines across the whole page, spaced along the given axes."""
    mask = page.blank()
    for axis in axes:
        places = np.arange(through[axis] % step, page.size[axis], step).astype(int)
        (mask if axis else mask.T)[places] = 255
    return mask


def mottle(page: Painting, dice: Dice, depth: float, grain: float, stretch: float = 1) -> None:
    """Cover the page with its paper's colour, unevenly shaded."""
    page.pixels = mixed(dice.field(page.shape, grain, stretch), page.paper * (1 - depth), page.paper)


def soft(mask: Mask) -> Mask:
    """Return the mask with smooth edges."""
    return cv2.GaussianBlur(mask, (3, 3), 0.6)


def label(page: Painting, area: Mask, wall: Mask) -> None:
    """Label the walls, and the rest of the area as floor."""
    page.wall, page.floor = wall, area & ~wall


def square_walls(page: Painting, maze: Maze, width: float, ink: ArrayLike) -> None:
    """Draw and label crisp upright walls with square ends."""
    label(page, page.polygons(maze.area), grown(page.lines(maze.walls, 1), width))
    page.paint(page.wall, ink)


def tiles(dice: Dice, counts: ArrayLike) -> tuple[Mask, Points]:
    """Return a maze of one pixel to a tile, with its floor set, and the tiles of two ends."""
    maze = Maze(dice, squares(np.zeros(2), *counts, 2))
    floor = np.zeros((2 * counts[1] + 1, 2 * counts[0] + 1), np.uint8)
    floor[tuple(maze.passages.reshape(-1, 2).round().astype(int).T[::-1])] = 255
    return floor, maze.centres[far_cells(dice, maze)].astype(int)


def enlarged(picture: Mask, times: int) -> Mask:
    """Return the picture with each pixel made a square."""
    return cv2.resize(picture, None, fx=times, fy=times, interpolation=cv2.INTER_NEAREST_EXACT)


def lay_tiles(page: Painting, floor: Mask, tile: int, corner: ArrayLike) -> None:
    """Label a maze of tiles whose top left is at `corner`."""
    (x, y), large = corner, enlarged(floor, tile)
    place = np.s_[y : y + large.shape[0], x : x + large.shape[1]]
    page.floor[place], page.wall[place] = large, ~large


def opposite_points(dice: Dice, maze: Maze) -> Points:
    """Return two points on opposite corners or sides of the box round the maze."""
    low, high = maze.walls.min(axis=(0, 1)), maze.walls.max(axis=(0, 1))
    shares = {
        "corners": [(0.01, 0), (0.99, 1)],
        "others": [(0.01, 1), (0.99, 0)],
        "middles": [(0.49, 0), (0.51, 1)],
        "anywhere": [(dice.random(), 0), (dice.random(), 1)],
    }[dice.pick(corners=3, others=1, middles=1, anywhere=3)]
    return low + (high - low) * np.array(shares)[:: dice.choice([1, 1, -1]), :: dice.choice([1, -1])]


def far_cells(dice: Dice, maze: Maze) -> list[int]:
    """Return two cells that are well apart: across the maze from each other, or anywhere in it."""
    if dice.chance(0.4):
        return [maze.cell_at(point) for point in opposite_points(dice, maze)]
    first = dice.choice(list(maze.graph))
    by_steps = list(nx.single_source_shortest_path_length(maze.graph, first))
    return [first, dice.choice(by_steps[len(by_steps) * 2 // 3 :])]


def open_doors(page: Painting, maze: Maze, near: ArrayLike) -> list[Door]:
    """Open the outer wall near two points, and make the gaps the page's ends."""
    doors = [maze.open_near(point) for point in near]
    page.start, page.finish = (middle - 2 * outward for middle, outward in doors)
    return doors


def caption(page: Painting, words: str, at: ArrayLike, height: float, colour: ArrayLike) -> None:
    """Write words centred on a point, in the plain type of a program's window."""
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, height / 24
    wide, high = cv2.getTextSize(words, font, scale, 1)[0]
    origin = round(at[0] - wide / 2), round(at[1] + high / 2)
    cv2.putText(page.pixels, words, origin, font, scale, [float(each) for each in colour], 1, cv2.LINE_AA)


def fit(page: Painting, sprite: Mask, at: ArrayLike, room: ArrayLike, *, mark: bool = True) -> None:
    """Draw a sprite as large as fits a side, or a width and a height."""
    wide, high = np.broadcast_to(room, 2)
    page.put(sprite, at, min(high, wide * sprite.shape[0] / sprite.shape[1]), mark=mark)


def paint_mark(page: Painting, mask: Mask, colour: ArrayLike) -> None:
    """Draw a shape that shows an end, on the floor only."""
    page.paint(mask & page.floor, colour)
    page.mark |= mask & page.floor


def mark_pictures(page: Painting, dice: Dice, ends: Points, room: float, creatures: str = CREATURES) -> None:
    """Put a creature at the start and a prize at the finish."""
    page.start, page.finish = ends
    for choices, end in zip((creatures, PRIZES), ends, strict=True):
        fit(page, emoji(dice, choices), end, room)


def mark_letters(
    page: Painting, dice: Dice, ends: Points, room: float, inks: ArrayLike, *, by_hand: bool = False
) -> None:
    """Put a letter at each end, in one ink or in one for each."""
    page.start, page.finish = ends
    for letter, end, ink in zip(dice.choice(LETTERS), ends, np.broadcast_to(inks, (2, 3)), strict=True):
        fit(page, text(dice, letter, ink, by_hand=by_hand), end, room)


def mark_cells(
    page: Painting, dice: Dice, ends: Points, room: float, ink: ArrayLike, cells: ArrayLike | None = None
) -> None:
    """Show ends within the maze as dots, rings, squares, letters or filled `cells`. `room` is clear width."""
    page.start, page.finish = ends
    large, colours = room >= 17, signal_colours(dice)
    kind = dice.pick(tiny=2, dot=3, ring=large, square=1, cell=3, letter=3 * large, badge=large, pair=1)
    if kind == "letter":
        mark_letters(page, dice, ends, room * dice.uniform(0.55, 0.8), dice.choice([ink, colours]))
        return
    if dice.chance(0.15) and kind != "badge":
        twin = dice.choice([colours[1], (255, 130, 30)])
        colours, page.is_directed = (twin, twin), False
    radius = max(3, room * (dice.uniform(0.08, 0.2) if kind == "tiny" else dice.uniform(0.28, 0.45)))
    for number, (end, colour) in enumerate(zip(ends, colours, strict=True)):
        shape = page.discs(end, 0.45 * room if kind == "badge" else radius)
        if kind == "cell" and cells is not None:
            shape = page.polygons([cells[number]])
        elif kind == "square" or (kind == "pair" and number):
            shape = page.polygons([end + 1.7 * radius * SQUARE])
        hole = page.discs(end, 0.6 * radius) if kind == "ring" else page.blank()
        paint_mark(page, shape & ~hole, colour)
        page.mark |= hole
    if kind == "badge":
        mark_letters(page, dice, ends, 0.5 * room, WHITE)


def mark_far_cells(page: Painting, dice: Dice, maze: Maze, room: float, ink: ArrayLike) -> None:
    """Choose two cells for the ends, and show them."""
    ends = far_cells(dice, maze)
    mark_cells(page, dice, maze.centres[ends], room, ink, [maze.cells[end] for end in ends])


def beside(page: Painting, sprite: Mask, door: Door, room: float, clear: float) -> None:
    """Put a mark outside a door, from `clear` to at most `room` pixels away."""
    (middle, outward), shape = door, np.array(sprite.shape[1::-1])
    depth = shape @ abs(outward)
    scale = min((room - clear - 2) / depth, np.clip(0.6 * page.pitch, 16, 36) / shape[1])
    half = scale * shape / 2
    at = np.clip(middle + outward * (clear + scale * depth / 2), half, page.size - half)
    page.put(sprite, at, 2 * half[1], mark=True)


def point_through(page: Painting, sprite: Mask, door: Door, room: float, way: int) -> None:
    """Put an arrow outside a door. It points in where `way` is -1, and out where it is 1."""
    middle, outward = door
    length = min(0.8 * room, max(20, 0.8 * page.pitch))
    height = min(length * sprite.shape[0] / sprite.shape[1], 0.9 * page.pitch)
    page.put(sprite, middle + outward * (length / 2 + 3), height, np.arctan2(*way * outward[::-1]), mark=True)


def mark_doors(
    page: Painting, dice: Dice, doors: list[Door], room: float, ink: ArrayLike, *, by_hand: bool = False
) -> None:
    """Show which door is which by words, arrows or coloured gates, as the margin allows; or leave it open."""
    wide, colours = room >= 24, signal_colours(dice)
    kind = dice.pick(words=(8 if by_hand else 3) * wide, arrows=3 * wide, gates=2 * (not by_hand), bare=1.5)
    page.is_directed = kind != "bare"
    inks = colours if dice.chance(0.4) and page.paper.min() > 215 else (ink, ink)
    is_cramped = room < 50 and any(abs(outward[0]) > 0.5 for _, outward in doors)
    words, dart = dice.choice(WORDS[3:] if is_cramped else WORDS), dice.random()
    for number, door in enumerate(doors):
        if kind == "words":
            beside(page, text(dice, words[number], inks[number], by_hand=by_hand), door, room, 7)
        elif kind == "arrows":
            point_through(page, arrow(Dice(dart), inks[number]), door, room, 2 * number - 1)
        elif kind == "gates":
            along = np.array([door[1][::-1] * (1, -1)]) * [[-0.5], [0.5]] * page.pitch
            thickness = max(3, 0.14 * page.pitch)
            bar = np.vstack([along + door[1] * thickness / 2, along[::-1] - door[1] * thickness / 2])
            gate = page.polygons([door[0] + bar]) & ~page.wall & grow(page.floor, thickness / 2)
            page.paint(gate, colours[number])
            page.mark |= gate

"""Flat graphics: rings, silhouettes and wallpapers."""

import cv2
import networkx as nx
import numpy as np
from training.dice import Dice

from styles.downloads import decor, plans
from styles.downloads.decor import BLACK, WHITE, caption, ink, new_page, page_size
from styles.downloads.plans import set_ends
from styles.painting import Painting, grow


def ring_labyrinth(dice: Dice) -> Painting:
    """A circular maze of thick or thin rings with a bare or marked centre, on white or in reverse."""
    colours = [(WHITE, BLACK), (WHITE, BLACK), (dice.pale(), dice.vivid() * 0.6), (dice.vivid() * 0.7, WHITE)]
    paper, colour = dice.choice(colours)
    page = new_page(dice, page_size(dice, 1, 1, 1.3, least=480), paper, 12, 34)
    kind = dice.pick(bare=3, arrows=3, dots=1, words=1)
    radius = page.size.min() * (0.47 if kind in ("bare", "dots") else 0.41)
    ends = plans.lay_rings(dice, page, radius, page.pitch * dice.scale(0.06, 0.45))
    ink(page, page.wall, colour)
    decor.signs(dice, page, ends, colour, kind)
    return set_ends(page, ends)


def nested_polygons(dice: Dice) -> Painting:
    """Concentric triangles, squares, pentagons, hexagons or octagons, as a logo or an icon."""
    sides = dice.choice([3, 4, 4, 5, 6, 6, 8, 8])
    paper = dice.choice([WHITE, dice.pale()])
    page = new_page(dice, page_size(dice, 1, least=760 if sides == 3 else 600), paper, 32 - 2 * sides, 38)
    radius = page.size.min() * (0.57 if sides == 4 else 0.44)
    ends = plans.lay_rings(dice, page, radius, page.pitch * dice.uniform(0.1, 0.36), sides)
    colour = dice.choice([dice.dark(), decor.gradient(dice, page, dice.vivid() * 0.75, dice.vivid() * 0.75)])
    ink(page, page.wall, colour)
    if dice.chance(0.3) and not ends[1].outward.any():
        decor.characters(dice, page, ends, 2.2 * page.pitch)
    else:
        decor.signs(dice, page, ends, dice.choice([BLACK, (30, 30, 220)]), dice.pick(bare=1, arrows=2))
    return set_ends(page, ends)


def silhouette(dice: Dice) -> Painting:
    """A heart, star, brain or blob filled with wavy or honeycomb walls."""
    name = dice.choice(["heart", "star", "brain", "blob"])
    page = new_page(dice, page_size(dice, 1.25 if name == "brain" else 1.05), WHITE, 20, 32)
    shape = page.size * (0.5 + 0.4 * plans.outline(dice, name))
    kind = dice.choice(["squares", "hexagons"])
    maze = plans.shaped(dice, shape, page.pitch, kind)
    warp = dice.ripple(3 * page.pitch, 0.3 if kind == "squares" else 0.1)
    ends = plans.moved(plans.open_across(dice, maze), warp)
    area = plans.lay(page, maze, page.pitch * dice.uniform(0.1, 0.28), warp=warp)
    colour = dice.colour((0.6, 1), (0.4, 0.8), (0.9, 1) if name in ("heart", "brain") else (0, 1))
    if dice.chance(0.3):
        page.pixels[:], colour = colour, WHITE
    else:
        ink(page, area, colour, dice.choice([0, 0.25]))
    ink(page, page.wall, colour)
    decor.signs(dice, page, ends, colour, dice.pick(arrows=3, words=1, dots=1))
    return set_ends(page, ends)


def tone_on_tone(dice: Dice) -> Painting:
    """Slanting walls, plain or beaded, on a floor of nearly their own shade."""
    ground = dice.colour((0.25, 0.7), (0.6, 0.9))
    page = new_page(dice, page_size(dice, 0.8, 1, 1.5), ground, 12, 22)
    page.pixels = decor.gradient(dice, page, ground, ground * dice.uniform(0.93, 1))
    kind = dice.choice(["diamonds", "diamonds", "triangles", "hexagons"])
    maze = plans.grid(dice, (40, 40), page.size - 40, page.pitch, kind)
    plans.add_loops(dice, maze, dice.choice([0, 0, 4]))
    ends, width = plans.open_across(dice, maze), page.pitch * dice.uniform(0.1, 0.25)
    plans.lay(page, maze, width)
    if dice.chance(0.4):
        page.wall |= page.discs(maze.walls, width / 2 + 2.5)
        page.floor &= ~page.wall
    ink(page, page.wall, dice.choice([ground * dice.uniform(0.6, 0.75), ground * 0.6 + 102]))
    decor.signs(dice, page, ends, ground * 0.25, dice.pick(arrows=2, dots=1))
    return set_ends(page, ends)


def neon(dice: Dice) -> Painting:
    """A wallpaper of glowing tubes on a dark gradient."""
    page = new_page(dice, page_size(dice, 1, 1.5, 1.78), BLACK, 10, 24)
    page.pixels = decor.gradient(dice, page, dice.dark() / 2, dice.colour((0.7, 1), (0.1, 0.4), (0.55, 0.85)))
    margin = page.size * (dice.uniform(0.08, 0.22), 0.1)
    maze = plans.grid(dice, margin, page.size - margin, page.pitch, dice.pick(squares=3, hexagons=1))
    plans.add_loops(dice, maze, dice.choice([0, 0, 3]))
    ends = plans.open_across(dice, maze)
    plans.lay(page, maze, page.pitch * dice.uniform(0.08, 0.18))
    glow = decor.gradient(dice, page, *(dice.colour((0.7, 0.9), (1, 1), (0.25, 0.95)) for _ in range(2)))
    page.paint(cv2.GaussianBlur(page.wall, (0, 0), page.pitch / 7), glow, dice.uniform(0.7, 1))
    ink(page, page.wall, glow)
    ink(page, page.lines(maze.walls, 1), WHITE, dice.uniform(0.5, 1))
    decor.signs(dice, page, ends, dice.pale(), dice.pick(arrows=2, words=2, dots=1, bare=1))
    return set_ends(page, ends)


def heavy_black(dice: Dice) -> Painting:
    """Narrow white corridors, square or rounded, cut through a black slab that may fill the picture."""
    pitch, margin = dice.randint(22, 48), dice.choice([0, 0, 12, 50])
    size = np.array([dice.randint(420, 800) // pitch + 1 for _ in range(2)]) * pitch
    wall = round(pitch * dice.uniform(0.55, 0.75))
    page = Painting(size + wall + 2 * margin, WHITE, pitch)
    low, high = np.full(2, margin), page.size - margin
    maze = plans.grid(dice, low + wall / 2, high - wall / 2, pitch)
    plans.add_loops(dice, maze, dice.choice([0, 0, 5]))
    gaps = plans.open_across(dice, maze)
    lines, ends = plans.curves(maze, gaps, wall / 2)
    slab = page.polygons([plans.box(low, high)])
    if dice.chance(0.4):
        page.wall = slab & ~page.lines(lines, pitch - wall)
    else:
        plans.lay(page, maze, wall, square=True)
        slab = page.polygons([plans.box(low + 1, high - 2)]) | page.wall
        page.wall = cv2.dilate(page.wall, np.ones((2, 2), np.uint8)) & slab
    page.floor = page.polygons([plans.box(low + 2, high - 3)]) & ~page.wall
    ink(page, page.wall, dice.dark())
    decor.signs(dice, page, ends, (30, 30, 210), "arrows" if margin > 12 else "bare")
    return set_ends(page, ends)


def answer_key(dice: Dice) -> Painting:
    """A thin-lined maze with its solution printed in it as a coloured line."""
    page = new_page(dice, page_size(dice, 0.78, 1, 1.3, least=480), WHITE, 13, 30)
    has_title, kind = dice.chance(0.5), dice.pick(squares=3, hexagons=1)
    low = np.array([46, 46 + has_title * 0.09 * page.size[1]])
    maze = plans.grid(dice, low, page.size - 46, page.pitch, kind)
    ends = plans.open_across(dice, maze, 1)
    plans.lay(page, maze, dice.randint(1, 4), square=kind == "squares")
    route = nx.shortest_path(maze.graph, *(maze.cell_at(at - outward) for at, outward in ends))
    line = np.array([[ends[0].at, *maze.centres[route], ends[1].at]])
    if dice.chance(0.3):
        line = plans.divided(line, 4)[0, :-1].reshape(-1, 4, 2)[:, :3]
    colour = dice.choice([(30, 30, 230), dice.vivid()])
    answer = page.lines(line, page.pitch * dice.scale(0.08, 0.25 if len(line) > 1 else 0.45))
    ink(page, answer & ~grow(page.wall, 1), colour)
    page.paint(page.wall, dice.dark())
    decor.signs(dice, page, ends, dice.choice([BLACK, colour]), dice.pick(arrows=2, words=2, bare=2, dots=1))
    if has_title:
        title = dice.choice(["Solution", "ANSWER KEY", "Lösung", "Solución", "Ответ"])
        caption(dice, page, f"{title} {dice.randint(1, 99)}", BLACK, (0.5, 0.05), (0.5, 0.05))
    return set_ends(page, ends)

"""Children's pages where the paths are what is drawn."""

import networkx as nx
import numpy as np
from training.dice import Dice

from styles.downloads import decor, plans
from styles.downloads.decor import BLACK, WHITE, caption, ink, new_page, page_size
from styles.downloads.plans import set_ends
from styles.painting import Painting, emoji, grow


def tracing_path(dice: Dice) -> Painting:
    """A preschool sheet with one very wide path, perhaps a side turning, and often a dashed line to trace."""
    page = new_page(dice, page_size(dice, 1.3, 1.45), dice.choice([WHITE, WHITE, dice.pale()]), 5, 7.5)
    maze = plans.grid(dice, page.size * (0.17, 0.15), page.size * (0.83, 0.98), page.pitch)
    gaps = plans.open_across(dice, maze, 0)
    route = nx.shortest_path(maze.graph, *(maze.cell_at(at - outward) for at, outward in gaps))
    turnings = sorted({other for cell in route for other in maze.graph[cell]} - set(route))
    turnings = dice.sample(turnings, min(len(turnings), dice.choice([0, 1, 2])))
    maze.graph = maze.graph.subgraph(route + turnings)
    lines, ends = plans.curves(maze, gaps, 0.15 * page.pitch)
    page.floor = page.lines(lines, page.pitch * dice.uniform(0.5, 0.68))
    edge, colour = plans.edging(page, ends, dice.uniform(2, 6)), dice.vivid()
    ink(page, page.floor, dice.choice([WHITE, colour / 3 + 170]))
    ink(page, edge, dice.choice([BLACK, colour * 0.7]))
    if not turnings:
        dashes = np.concatenate([lines[2:, 1:3], lines[2:, 5:7]])
        ink(page, page.lines(dashes, 2), (130, 130, 130))
    decor.characters(dice, page, ends, 0.19 * page.size[0], bare=dice.chance(0.3))
    title = dice.choice(["Trace the path", "Stay on the road!", "Sigue el camino", "Проведи по дорожке"])
    caption(dice, page, title, dice.dark(), (dice.uniform(0.35, 0.5), 0.08), (0.6, 0.07))
    return set_ends(page, ends)


def outlined_trails(dice: Dice) -> Painting:
    """A colouring-book page of curvy outlined paths with a few dead ends."""
    page = new_page(dice, page_size(dice, 0.72, 0.8, least=650), WHITE, 7, 13)
    is_bare, language = dice.chance(0.55), dice.choice(decor.LANGUAGES)
    if not is_bare:
        page.pixels = decor.gradient(dice, page, dice.pale() * 0.92, dice.pale() * 0.92)
    maze = plans.grid(dice, page.size * (0.07, 0.23), page.size * (0.93, 0.83), page.pitch)
    ends = plans.lay_trails(dice, page, maze, 1, dice.uniform(0.42, 0.6), dice.uniform(0.15, 0.3))
    edge = plans.edging(page, ends, dice.uniform(1.5, 4))
    ink(page, page.floor, WHITE)
    ink(page, edge, BLACK if is_bare else dice.vivid() * 0.6)
    decor.characters(dice, page, ends, 0.14 * page.size[1], bare=is_bare)
    decor.scatter(dice, page, decor.GARDEN, dice.randint(0, 7), 42, ((0, 0.12), (1, 1)), bare=is_bare)
    caption(dice, page, language[0], BLACK, (0.5, 0.035), (0.7, 0.04))
    return set_ends(page, ends)


def town_roads(dice: Dice) -> Painting:
    """Grey roads with kerbs and centre lines over a lawn, from a vehicle to its goal."""
    page = new_page(dice, page_size(dice, 1, 1.4), dice.colour((0.3, 0.65), (0.7, 0.92), (0.14, 0.32)), 7, 13)
    axis = dice.randrange(2)
    margin = np.roll((0.18, 0.04), axis)
    maze = plans.grid(dice, page.size * margin, page.size * (1 - margin), page.pitch)
    plans.add_loops(dice, maze, dice.choice([0, 1, 2]))
    lines, ends = plans.curves(maze, plans.open_across(dice, maze, axis), 0.2 * page.pitch)
    page.floor = page.lines(lines, page.pitch * dice.uniform(0.4, 0.56))
    ink(page, plans.edging(page, ends, dice.uniform(2, 4)), dice.choice([WHITE, WHITE * 0.8, WHITE * 0.15]))
    ink(page, page.floor, WHITE * dice.uniform(0.25, 0.55))
    dashes = np.concatenate([lines[2:, :2], lines[2:, 7:]])
    ink(page, page.lines(dashes, dice.choice([1, 2])), dice.choice([WHITE, (60, 215, 250)]))
    decor.characters(dice, page, ends, 0.15 * page.size[axis], "🚗🏠 🚒🔥 🚌🏫 🚜🌾")
    decor.scatter(dice, page, "🌳🌲", dice.randint(8, 25), 0.5 * page.pitch, ((0, 0), (1, 1)))
    return set_ends(page, ends)


def burrow(dice: Dice) -> Painting:
    """Winding tunnels through pebbly soil, between the grass above and a chamber deep down."""
    sky, soil = (
        dice.colour((0.15, 0.4), (0.95, 1), (0.52, 0.58)),
        dice.colour((0.5, 0.7), (0.4, 0.6), (0.05, 0.09)),
    )
    page = new_page(dice, page_size(dice, 0.75, 1, 1.2), sky, 9, 15)
    kind = dice.choice(["squares", "hexagons"])
    maze = plans.grid(dice, page.size * (0.07, 0.25), page.size * (0.93, 0.82), page.pitch, kind)
    ends = plans.lay_trails(dice, page, maze, 1, dice.uniform(0.4, 0.52), 0.2)
    top, deep = sorted(ends, key=lambda end: end.at[1])
    level = np.flatnonzero(page.floor.any(axis=1))[0] - 8
    page.floor |= page.lines([[top.at, (top.at[0], level)]], 0.45 * page.pitch)
    page.pixels[level:], page.floor[:level] = decor.mottled(dice, page, soil, 25, 5)[level:], 0
    page.pixels[level - 3 : level + 7] = dice.colour((0.6, 0.8), (0.6, 0.8), (0.24, 0.32))
    pebbles = dice.arrays.uniform((0, level + 15), page.size, (150, 2))
    ink(page, page.discs(pebbles, dice.uniform(1.5, 4)), soil * 0.7)
    radius = 0.06 * page.size[1]
    chamber = deep.at + np.array([0, radius])
    page.floor |= page.discs(chamber, radius)
    rim = grow(page.floor, 3)
    rim[:level] = 0
    ink(page, rim, soil * 0.55)
    ink(page, page.floor, dice.colour((0.2, 0.45), (0.85, 1), (0.08, 0.13)))
    creature, food = dice.choice(["🐰🥕", "🐭🧀", "🐿🌰", "🐶🦴"])
    surface = plans.End(np.array([top.at[0], level]), np.array([0.0, -1]))
    decor.stand(page, emoji(dice, creature), surface, 0.16 * page.size[1], 0)
    page.put(emoji(dice, food), chamber, 1.4 * radius, mark=True)
    decor.scatter(dice, page, "☁", 3, 45, ((0, 0), (1, 0.08)))
    return set_ends(page, [surface, plans.End(chamber, np.zeros(2))])

"""Pupils' attempts at a known page: wobbly lines with wrong turns, gaps, grazes and rubbed-out parts."""

from dataclasses import replace

import cv2
import networkx as nx
import numpy as np

# Colour, and width in corridors.
PENS = {
    "pencil": ((110, 110, 116), 0.07),
    "pen": ((30, 45, 150), 0.07),
    "fineliner": ((0, 0, 0), 0.09),
    "crayon": ((235, 130, 30), 0.2),
    "marker": ((205, 40, 45), 0.26),
}


def pitch_of(plan):
    return float(np.sqrt(np.median([cv2.contourArea(cell.astype(np.float32)) for cell in plan.cells])))


def whole_route(plan):
    return np.vstack([plan.ends[0], plan.route, plan.ends[1]])


def corridors(plan):
    """Every passage between two cells that share a side."""
    pairs = plan.passages().round(3)
    return pairs[np.hypot(*(pairs[:, 0] - pairs[:, 1]).T) < 1.2 * pitch_of(plan)]


def wrong_turn(plan):
    """The longest side branch, from the place where it leaves the route."""
    cells = nx.Graph(tuple(map(tuple, pair)) for pair in corridors(plan))
    route = {min(cells, key=lambda cell: np.hypot(*(point - cell))) for point in plan.route}
    return np.array(max(nx.multi_source_dijkstra_path(cells, route).values(), key=len)[:8])


def short_cut(plan, choice=0):
    """The route with a loop left out by stepping through one wall, and that place."""
    route, pitch = plan.route, pitch_of(plan)
    apart = np.linalg.norm(route[:, None] - route, axis=2)
    pairs = np.argwhere(np.triu(apart < 1.2 * pitch, 5))
    first, last = pairs[choice % len(pairs)]
    line = np.vstack([plan.ends[0], route[: first + 1], route[last:], plan.ends[1]])
    return line, route[[first, last]].mean(axis=0)


def by_hand(line, pitch, seed, wobble=0.1):
    """The line as close points, with rounded corners and a slow wobble of about so many corridors."""
    along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    steps = np.linspace(0, along[-1], round(10 * along[-1] / pitch) + 2)
    points = np.column_stack([np.interp(steps, along, axis) for axis in line.T])
    sway = cv2.GaussianBlur(np.random.default_rng(seed).standard_normal(points.shape), (1, 31), 4)
    sway = np.clip(sway / sway.std(), -2, 2) * wobble * pitch
    return cv2.GaussianBlur(points, (1, 11), 2, borderType=cv2.BORDER_REPLICATE) + sway


def lifted(points, every=60, gap=8):
    """The points as several strokes, with a gap of so many tenths of a corridor between them."""
    return [points[first : first + every - gap] for first in range(0, len(points) - 1, every)]


def drawn_on(page, strokes, pen="pencil", *, pressure=1.0, opaque=False, seed=0):
    """The page with these strokes. Rubbing out leaves about a fifth of the pressure."""
    colour, width = PENS[pen]
    cover = np.zeros(page.pixels.shape[:2], np.uint8)
    lines = [(16 * stroke).round().astype(np.int32) for stroke in strokes]
    cv2.polylines(cover, lines, False, 255, max(round(width * pitch_of(page.plans[0])), 2), cv2.LINE_AA, 4)
    pixels, is_inked = page.pixels.copy(), cover > 0
    grain = 1 if opaque else np.random.default_rng(seed).uniform(0.5, 1, is_inked.sum())
    share, under = (cover[is_inked] / 255 * pressure * grain)[:, None], pixels[is_inked]
    pixels[is_inked] = under + share * ((1 if opaque else under / 255) * np.array(colour) - under)
    return replace(page, pixels=pixels)

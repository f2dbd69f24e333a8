"""Mazes whose corridors pass over and under each other."""

import cv2
import numpy as np
from scipy.sparse import coo_array, csgraph

from training.layouts import Layout
from training.sheet import contrast, fill, grown, stroke

PIECES = 4  # to a passage, so that it can bend


def lay_out_weave(dice, size):
    """Each cell has a node, and a crossing has a second one for the way from left to right."""
    columns, rows = size.astype(int)
    cells = np.arange(rows * columns).reshape(rows, columns)
    crossed = np.pad(dice.arrays.random((rows - 2, columns - 2)) < dice.scale(0.08, 0.35), 1)
    sideways = np.where(crossed, cells + cells.size, cells)
    links = np.concatenate(
        [
            np.column_stack([cells[:-1].ravel(), cells[1:].ravel()]),
            np.column_stack([sideways[:, :-1].ravel(), sideways[:, 1:].ravel()]),
        ]
    )
    centres = np.tile(np.argwhere(cells >= 0)[:, ::-1] + 0.5, (2, 1))
    needed = np.tile(crossed.ravel(), 2)[links].any(1)
    links = links[needed | _tree(dice, links, needed, len(centres))]

    doors, ways_in = _doors(dice, cells, centres)
    nodes = np.concatenate([centres, doors[:, 1]])
    links = np.concatenate([links, np.column_stack([ways_in, len(centres) + np.arange(len(doors))])])
    passages = _bent(nodes, links, dice.choice([0, 0, 0, 0, 0, 2, 6, 12]))

    def through(node):
        before, after = (passages[at][:: -1 if side else 1] for at, side in np.argwhere(links == node))
        return np.concatenate([before[::-1], after[1:]])

    pairs = [dice.sample([cell, cell + cells.size], 2) for cell in cells[crossed].tolist()]
    crossings = np.reshape([[through(node) for node in pair] for pair in pairs], (-1, 2, 2 * PIECES + 1, 2))
    box = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], float)
    outline = np.linspace(box, np.roll(box, -1, 0), 30, endpoint=False, axis=1).reshape(-1, 2)
    none = np.zeros((0, 2, 2))
    layout = Layout(
        none, none, [outline], doors, centres[cells[~crossed]], trails=passages, crossings=crossings
    )
    if dice.chance(0.2):
        layout = layout.moved(dice.ripple(dice.scale(3, 14), dice.scale(0.08, 0.35)))
    return layout


def _tree(dice, links, needed, count):
    costs = np.where(needed, 0.1, 1 + dice.arrays.random(len(links)))
    if dice.chance(0.5):  # long corridors with few forks
        order = dice.arrays.permutation(count)
        both = np.concatenate([order[links], order[links[:, ::-1]]])
        graph = coo_array((np.ones(len(both)), both.T), (count, count)).tocsr()
        parents, (a, b) = csgraph.depth_first_order(graph, order[0])[1], order[links].T
        costs[~needed & ((parents[a] == b) | (parents[b] == a))] -= 0.85
    tree = csgraph.minimum_spanning_tree(coo_array((costs, links.T), (count, count))).tocsr()
    return tree[links[:, 0], links[:, 1]] + tree[links[:, 1], links[:, 0]] > 0


def _doors(dice, cells, centres):
    sides = [(cells[0], (0, -1)), (cells[-1], (0, 1)), (cells[:, 0], (-1, 0)), (cells[:, -1], (1, 0))]
    chosen = dice.choice([sides[:2], sides[2:], dice.sample(sides, 2)])[:: dice.choice([1, -1])]
    doors, ways_in = [], []
    for turn, (row, outward) in enumerate(chosen if dice.chance(0.8) else []):
        ways_in.append(row[-turn] if dice.chance(0.5) else dice.choice(row))
        doors.append(centres[ways_in[-1]] + np.multiply.outer([0.5, 1.5], outward))
    return np.reshape(doors, (-1, 2, 2)), np.array(ways_in, int)


def _bent(nodes, links, rounds):
    """Each link as a line of points, with the corners eased so many times."""
    inner = len(nodes) + np.arange(len(links) * (PIECES - 1)).reshape(len(links), -1)
    lines = np.column_stack([links[:, 0], inner, links[:, 1]])
    points = np.concatenate([nodes, np.zeros((inner.size, 2))])
    points[lines] = np.linspace(*nodes[links.T], PIECES + 1, axis=1)
    steps = np.stack([lines[:, :-1].ravel(), lines[:, 1:].ravel()])
    degrees = np.bincount(steps.ravel(), minlength=len(points))[:, None]
    for _ in range(rounds):
        pull = np.zeros_like(points)
        np.add.at(pull, steps.ravel(), points[steps[::-1].ravel()] - points[steps.ravel()])
        points += 0.5 * pull / np.maximum(degrees, 1) * (degrees > 1)
    return points[lines]


def draw_weave(dice, sheet, layout, style, pitch):
    """Outlined tubes, or light bands on a ground that also parts them at the bridges."""
    manner = dice.pick(outlined=8, ground=2)
    outer = pitch * dice.uniform(*dice.choice([(0.58, 0.85), (0.58, 0.85), (0.4, 0.6), (0.8, 1)]))
    line = max(pitch * dice.scale(0.03, 0.14), 0.6 * sheet.zoom / contrast(style.ink, style.paper) ** 0.5)
    if manner == "ground":
        line = max(line, 0.08 * pitch)
    wide, boxy = max(outer - 2 * line, 0.3 * pitch), dice.chance(0.6) and _is_upright(layout.trails)

    def band(mask, strokes, width):
        return grown(stroke(mask, strokes, 1), width) if boxy else stroke(mask, strokes, width - 0.7)

    box = fill(sheet.blank(), layout.outline)
    paths, edges = (band(sheet.blank(), layout.trails, width) & box for width in (wide, wide + 2 * line))
    least = max(line, 1.9 * sheet.zoom)
    rails, barriers = sheet.blank(), sheet.blank()
    for over, under in layout.crossings:
        low = np.maximum(over[PIECES] - 1.5 * pitch, 0).astype(int)
        near = np.s_[low[1] : low[1] + int(3 * pitch), low[0] : low[0] + int(3 * pitch)]
        blank = np.zeros_like(rails[near])
        deck, below = (
            band(blank.copy(), [over - low], wide),
            band(blank.copy(), [under[1:-1] - low], wide + line),
        )
        for plane, width in ((rails, line), (barriers, least)):
            plane[near] |= band(blank.copy(), [over - low], wide + 2 * width) & ~deck & below
        stroke(sheet.tunnel, [under[2:-2]], 0.28 * pitch)

    tints = (dice.choice([dice.pale(), dice.vivid()]) for _ in range(4 * dice.chance(0.4)))
    floor = next((tint for tint in tints if contrast(tint, style.ink) > 0.3), style.paper)
    if manner == "ground":
        edges = box if dice.chance(0.6) else ~(band(sheet.blank(), layout.trails, wide) & ~box)
    elif dice.chance(0.2) and contrast(between := dice.colour((0, 0.7)), floor) > 0.1:
        sheet.paint(box, between)
    sheet.paint(edges, style.ink)
    sheet.paint(paths, floor)
    if dice.chance(0.12):  # the bridge's shadow
        sheet.paint(cv2.blur(grown(rails, 0.2 * pitch), (5, 5)) & paths, np.zeros(3), 0.25)
    sheet.paint(rails, style.ink)
    if manner == "outlined" and dice.chance(0.12):  # a border, open at the doors
        rim = stroke(sheet.blank(), [[*layout.outline[0], layout.outline[0][0]]], line)
        sheet.paint(rim & ~stroke(sheet.blank(), layout.doors, wide), style.ink)
    sheet.wall |= box & ~paths | barriers
    sheet.inside |= box


def _is_upright(trails):
    return np.abs(np.diff(trails, axis=1)).min(axis=2).max() < 1e-6

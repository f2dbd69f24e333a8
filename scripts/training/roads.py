"""Roads, rivers, tunnels and trails that wind through a painted scene, from a creature to a thing."""

import cv2
import numpy as np
from scipy.sparse import coo_array, csgraph

from training import route_ends, sprites
from training.layouts import Layout, curved, spanning_tree
from training.marks import Marker
from training.route_ends import Claim
from training.scenery import paint_landscape
from training.sheet import contrast, mixed, stroke
from training.tilings import tiling


def lay_out_roads(dice, size):
    """Return a few roads on cells of about `size`. The first two doors are the route's ends."""
    kind = dice.pick(voronoi=4, square=4, hexagon=1)
    tiles = tiling(kind)
    chosen = (np.abs(tiles.centres - 0.01) < size / 2).all(axis=1)
    centres = tiles.centres[chosen] + size / 2
    links = (np.cumsum(chosen) - 1)[tiles.sides[chosen[tiles.sides].all(axis=1)]]
    opened = spanning_tree(dice, kind, centres - size / 2, links)
    links = links[opened | (dice.arrays.random(len(links)) < dice.choice([0, 0, 0.05, 0.15]))]
    corner = dice.choice([dice.direction(), np.array([0.0, 1.0]), np.array([1.0, 0.0])])
    ways = [-corner, corner, *(dice.direction() for _ in range(dice.choice([0, 0, 0, 1, 2])))]
    outermost = {}
    for way in ways:
        depths = centres @ way + dice.arrays.uniform(0, 0.3, len(centres))
        outermost.setdefault(int(depths.argmax()), way)
    for _ in range(dice.choice([0, 0, 1, 2, 4, 30])):  # dead ends are cut back, perhaps to a single road
        is_tip = np.bincount(links.ravel(), minlength=len(centres)) == 1
        is_tip[list(outermost)] = False
        links = links[~(is_tip[links].any(axis=1) & (dice.arrays.random(len(links)) < 0.8))]
    graph = coo_array((np.ones(len(links)), links.T), (len(centres),) * 2)
    reached = csgraph.breadth_first_order(graph, next(iter(outermost)), directed=False)[0]
    doors = []
    for cell, way in outermost.items():
        way = np.sign(way) * (np.abs(way) == np.abs(way).max()) if kind == "square" else way
        tip = centres[cell] + way * dice.uniform(0.6, 1.2)
        doors.append([centres[cell], tip, tip + way])
    doors = np.array(doors)
    trails = np.concatenate([centres[links], doors[:, :2]])
    rounds = dice.choice([0, 1, 3, 6, 9] if kind == "square" else [4, 6, 9])
    low, high = trails.min(axis=(0, 1)) - 0.5, trails.max(axis=(0, 1)) + 0.5
    box = np.array([low, (high[0], low[1]), high, (low[0], high[1])])
    none = trails[:0]
    layout = Layout(none, none, [box], doors[:, 1:], centres[reached], trails=curved(trails, rounds))
    if rounds > 1:
        layout = layout.moved(dice.ripple(dice.scale(2, 7), dice.scale(0.05, 0.27)))
    return layout


def draw_roads(dice, sheet, layout, style, pitch):
    """Draw and label a layout that is in sheet pixels. The ground between the roads is wall."""
    half = max(pitch * dice.uniform(0.13, 0.39), 1.7 * sheet.zoom)
    is_open = dice.chance(0.5)
    away = cv2.distanceTransform(~stroke(sheet.blank(), layout.trails, 1), cv2.DIST_L2, 5)
    swell = 1 + dice.choice([0, 0, 0.2, 0.5]) * (dice.field(sheet.shape, 1.5 * pitch) - 0.6)
    rough = dice.choice([0, 0, 0.25]) * (dice.field(sheet.shape, pitch * dice.scale(0.05, 0.3)) - 0.5)
    beyond_edge = away - np.minimum(half * (swell + rough), 0.42 * pitch)
    if not is_open and dice.chance(0.4):  # each end widens into a pad
        pads = cv2.distanceTransform(~stroke(sheet.blank(), layout.doors[:, [0, 0]], 1), cv2.DIST_L2, 5)
        beyond_edge = np.minimum(beyond_edge, pads - min(half * dice.uniform(1.3, 2), 0.5 * pitch))
    past_ends = sheet.blank()
    for tip, further in layout.doors if is_open else ():
        across = (further - tip)[::-1] * (0.6, -0.6)
        corners = np.array([tip - across, tip + across, further + across, further - across])
        cv2.fillConvexPoly(past_ends, corners.astype(np.int32), 255)

    def band(margin):
        return (beyond_edge <= margin) * np.uint8(255) & ~past_ends

    ground = _paint_ground(dice, sheet, style, pitch, band(half))
    _paint_road(dice, sheet, layout, ground, band, half, is_narrow=half < 0.26 * pitch)
    reach = 0.8 * pitch
    near = cv2.distanceTransform((beyond_edge <= reach).view(np.uint8), cv2.DIST_L2, 5) > reach - 0.3 * pitch
    outlines = cv2.findContours(
        near * np.uint8(255) & ~past_ends, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )[0]
    cv2.drawContours(sheet.inside, outlines, -1, 255, cv2.FILLED)
    sheet.wall |= sheet.inside & ~band(0)
    if dice.chance(0.3):  # things to collect on the way
        for point in dice.choices(layout.trails[:, 0], k=dice.randint(2, 9)):
            sheet.stamp(sprites.clip_art(dice, 64), point, half * dice.uniform(0.8, 1.8))
    _mark_ends(dice, sheet, layout, style, pitch, is_open=is_open)


def _paint_ground(dice, sheet, style, pitch, roads):
    """Return the ground's mean colour, after painting it and its scenery."""
    manner = dice.pick(paper=3, landscape=3, earth=4)
    if manner == "landscape":
        paint_landscape(dice, sheet, style)
    elif manner == "earth":
        earth = dice.choice([dice.colour((0.2, 0.9), (0.25, 0.95)), dice.pale(), dice.dark()])
        grain = dice.field(sheet.shape, pitch * dice.scale(0.08, 6), dice.scale(0.5, 3)).clip(0, 1)
        sheet.pixels = mixed(
            grain.round() if dice.chance(0.3) else grain, earth, earth * dice.uniform(0.7, 1)
        )
    ground = np.array(cv2.mean(sheet.pixels, roads)[:3])
    hand = dice.choice(["flat", "cartoon", "cartoon", "line" if manner == "paper" else "flat"])
    motifs = [sprites.clip_art(dice, 64, hand) for _ in range(dice.randint(2, 8))]
    for x, y in dice.arrays.uniform(0, sheet.size, (dice.choice([0, 8, 20, 60]), 2)):
        if not roads[int(y), int(x)] or dice.chance(0.3):
            sheet.stamp(dice.choice(motifs), np.array([x, y]), pitch * dice.scale(0.2, 1.8))
    return ground


def _paint_road(dice, sheet, layout, ground, band, half, *, is_narrow):
    is_outlined = dice.chance(0.6)
    while True:
        sand = dice.colour((0.15, 0.55), (0.7, 1), (0.05, 0.16))
        asphalt = np.full(3, dice.uniform(60, 150))
        colour = dice.choice([sprites.WHITE, sprites.WHITE, sand, sand, dice.pale(), dice.colour(), asphalt])
        edge = dice.choice(
            [dice.dark(), dice.dark(), colour * 0.6, ground * 0.55, dice.vivid(), sprites.WHITE]
        )
        if is_narrow and colour.mean() < min(ground.mean(), 170) and not is_outlined:
            is_outlined = True  # a plain dark line is a wall
        if contrast(colour, edge if is_outlined else ground) > (0.27 if is_outlined else 0.15):
            break
    if dice.chance(0.15):  # a verge
        sheet.paint(band(half * dice.uniform(0.3, 0.7)), ground * dice.uniform(0.6, 0.9))
    if is_outlined:
        sheet.paint(band(max(0.7 * sheet.zoom, half * dice.scale(0.06, 0.35))), edge)
    grain = dice.field(sheet.shape, half * dice.scale(0.15, 12)).clip(0, 1)
    other = colour * dice.choice([1, 1, dice.uniform(0.8, 1)])
    sheet.paint(band(0), mixed((grain > 0.8) * 1.0 if dice.chance(0.3) else grain, colour, other))
    if dice.chance(0.2):  # a road's middle line
        middle = stroke(sheet.blank(), layout.trails[::2], max(1, half / 5))
        sheet.paint(middle, sprites.WHITE if colour.mean() < 200 else dice.dark(), dice.uniform(0.4, 1))


def _mark_ends(dice, sheet, layout, style, pitch, *, is_open):
    marker = Marker(dice, sheet, style, sketched=False)
    kinds = dice.pick(picture=6, arrow_picture=3, word_picture=1.5, word=1.5, arrow=1, dot=0.5).split("_")
    for end, (tip, further) in enumerate(layout.doors):
        outward, distance = (further - tip) / np.hypot(*(further - tip)), dice.uniform(-0.25, 0.3) * pitch
        is_told = end < 2 and kinds[0] in ("arrow", "word")
        rank = route_ends.SIGNED_OPENING if is_told else route_ends.PICTURED_OPENING - (end >= 2)
        marker.claims.append(Claim(tip, rank, lean=(-1) ** end * is_told))
        sheet.doors += [tip] * is_open
        for kind in kinds if end < 2 else ():
            height = pitch * (dice.scale(0.8, 2.4) if kind == "picture" else dice.scale(0.22, 0.5))
            angle = (np.arctan2(*outward[::-1]) + np.pi * (end == 0)) * (kind == "arrow")
            sprite = marker.sprite(kind, end)
            depth = height * max(1, abs(outward[0]) * sprite.shape[1] / sprite.shape[0])
            marker.put(sprite, tip + outward * (distance + depth / 2), height, angle)
            distance += depth
    sheet.claims.append(marker.claims)

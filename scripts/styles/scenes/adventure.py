"""Paths over islands, snow and space, and paths to colour in."""

import cv2
from training.dice import Dice

from styles.painting import Painting
from styles.scenes.stage import BLUE, BROWN, GREEN, INK, SAND, WHITE, Cast, Scene


def treasure_map(dice: Dice) -> Painting:
    """Dotted trails on an island, in colour or on old parchment."""
    is_old = dice.chance(0.45)
    sand = dice.colour((0.25, 0.42), (0.92, 1), SAND)
    sea = sand * 0.88 if is_old else dice.colour((0.45, 0.8), (0.75, 0.95), BLUE)
    scene = Scene(
        dice, sea, (13, 21), wobble=0.28, oval=True, clearing=dice.chance(0.35), decoys=dice.chance(0.3)
    )
    scene.motifs(90, [(0, 0), (5, 4), (10, 0), (15, 4), (20, 0)], sea * 0.75)
    trail, brown = scene.lay_paths(dice.uniform(0.28, 0.42)), dice.colour((0.6, 0.8), (0.35, 0.55), BROWN)
    coast = scene.band(2.3) | scene.page.discs([end.berth for end in scene.ends], 0.65 * scene.figure)
    island = cv2.compare(cv2.blur(coast, (31, 31)), 127, cv2.CMP_GT)
    scene.ink(cv2.dilate(island, None, iterations=4), brown if is_old else WHITE, 0.7)
    scene.ink(island, sand)
    if is_old:
        scene.trace(scene.width + 0.08, brown)
    else:
        scene.trace(1.6, dice.colour((0.5, 0.7), (0.6, 0.8), GREEN))
    scene.ink(trail, (sand + WHITE) / 2 if is_old else sand)
    scene.ink(scene.ticks(0.25, dice.choice([0, 0.1]), 0.05), dice.choice([brown, (40, 40, 200)]))
    return scene.dressed([Cast("⛵🦜🚢", "💰💎👑", "💀🦈🐙", "Find the treasure")], "🌴🌴⚓🐚🦀", 22, INK)


def ski_tracks(dice: Dice) -> Painting:
    """Bluish pistes with twin ski grooves, on a snowy slope among firs."""
    snow = dice.colour((0, 0.03), (0.98, 1), BLUE)
    cells = dice.pick(square=1, hexagon=1)
    scene = Scene(dice, snow, (11, 19), cells=cells, wobble=0.28, sky=0.2, from_above=dice.chance(0.5))
    scene.landscape(snow, 22)
    piste, shade = scene.lay_paths(dice.uniform(0.24, 0.42)), dice.colour((0.26, 0.48), (0.84, 0.94), BLUE)
    scene.ink(piste, shade)
    gauge = 0.45 * scene.width
    scene.ink(scene.band(gauge + 0.04) & ~scene.band(gauge - 0.04), dice.choice([shade * 0.68, WHITE]))
    scene.ink(scene.specks(150, 3), WHITE, 0.8)
    cast = Cast("⛷🏂🐧", "🏠🏁🏡", "🐺", "Ski down the mountain")
    return scene.dressed([cast], "🌲🌲🌲🎄❄", 55, shade * 0.4)


def space_trails(dice: Dice) -> Painting:
    """Glowing lanes or puffy vapour trails among the stars."""
    night = dice.colour((0.6, 0.9), (0.15, 0.35), (0.6, 0.78))
    cells, clearing = dice.pick(square=2, hexagon=1), dice.chance(0.3)
    scene = Scene(dice, night, (12, 22), cells=cells, wobble=0.15, clearing=clearing, decoys=dice.chance(0.3))
    scene.fade(night, night * 1.5)
    scene.ink(scene.patches(150), dice.vivid(), 0.14)
    scene.ink(scene.specks(400, 1.6), (200, 245, 255))
    lane, glow = scene.lay_paths(dice.uniform(0.2, 0.42)), dice.colour((0.3, 0.8), (0.9, 1))
    if dice.chance(0.4):
        points, _ = scene.along(0.6 * scene.width)
        points += dice.arrays.uniform(-0.2, 0.2, points.shape) * scene.width * scene.pitch
        scene.page.floor = lane | scene.page.discs(points, 0.5 * scene.width * scene.pitch)
        scene.ink(scene.page.floor, (glow + 3 * WHITE) / 4)
    else:
        scene.page.paint(cv2.blur(lane, (scene.pitch // 3,) * 2), glow, 0.8)
        scene.ink(lane, glow)
        scene.trace(scene.width - 0.09, dice.choice([WHITE, glow * 0.65]), 0.8)
    return scene.dressed([Cast("🚀🛸", "🌍🌎", "☄👾", "Fly back to Earth")], "⭐🌟🪐✨🌙", 22, WHITE)


def colouring_paths(dice: Dice) -> Painting:
    """Black outlines of winding paths among pictures to colour in."""
    cells, oval = dice.pick(square=2, hexagon=1), dice.chance(0.3)
    scene = Scene(dice, WHITE, (10, 18), cells=cells, wobble=0.2, oval=oval, decoys=dice.chance(0.25))
    path = scene.lay_paths(dice.uniform(0.33, 0.46), dice.uniform(0.6, 1))
    scene.motifs(dice.randint(20, 90), [(-5, -6), (-1, 0), (0, -9), (1, 0), (5, -6)], INK)
    scene.trace(scene.width + dice.uniform(4, 8) / scene.pitch, INK)
    scene.ink(path, WHITE)
    mouths = [[end.point, end.berth] for end in scene.ends]
    scene.ink(scene.page.lines(mouths, scene.width * scene.pitch), WHITE)
    casts = [
        Cast("🐱🐈", "🐟🧶", "🐶", "Help the kitten, then color the page"),
        Cast("🦕🦖", "🥚", "🌋", "Find the egg"),
        Cast("🐢🐌", "🍓🏠", "🐍", "Show me the way"),
    ]
    return scene.dressed(casts, "🌷🌳🍄🌼🌲", 22, INK, outline=True)

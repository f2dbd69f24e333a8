"""Paths through water, soil, meadows and trees."""

import numpy as np
from training.dice import Dice

from styles.painting import Painting
from styles.scenes.stage import BLUE, BROWN, GREEN, INK, SAND, WHITE, Cast, Scene, sideways


def rivers(dice: Dice) -> Painting:
    """Blue streams with sandy banks and ripples, meandering through a jungle."""
    land = dice.colour((0.45, 0.8), (0.5, 0.85), GREEN)
    cells = dice.pick(square=1, hexagon=1)
    scene = Scene(
        dice, land, (10, 18), cells=cells, wobble=0.2, clearing=dice.chance(0.2), decoys=dice.chance(0.4)
    )
    scene.lawn()
    river, water = scene.lay_paths(dice.uniform(0.3, 0.47)), dice.colour((0.45, 0.85), (0.8, 1), BLUE)
    scene.trace(scene.width + 0.1, dice.choice([dice.colour((0.3, 0.5), (0.85, 1), SAND), land * 0.55]))
    scene.ink(river, water)
    scene.trace(0.55 * scene.width, WHITE, 0.18)
    scene.ink(scene.ticks(0.5, 0.2, 0.025) & scene.patches(25), WHITE, 0.8)
    casts = [
        Cast("⛵🚤🛶", "🏝🏠", "🐊", "Sail down the river"),
        Cast("🦆", "🥚", "🐊🦊", "Swim back to the egg"),
    ]
    return scene.dressed(casts, "🌴🌳🌿🌺🌲", 50, INK)


def burrows(dice: Dice) -> Painting:
    """Tunnels in a cutaway of stony soil, entered from the grass above."""
    soil = dice.colour((0.5, 0.75), dice.choice([(0.33, 0.45), (0.68, 0.8)]), BROWN)
    cells = dice.pick(square=2, hexagon=1)
    scene = Scene(dice, soil, (12, 22), cells=cells, wobble=0.22, sky=0.2, from_above=True)
    scene.landscape(dice.colour((0.55, 0.8), (0.65, 0.8), GREEN))
    for depth in range(4):
        scene.hill(
            np.interp(depth, (0, 4), (scene.horizon + 5, scene.page.size[1])),
            soil * (1 - 0.06 * depth),
            4 + 6 * depth,
        )
    stones = scene.specks(dice.randint(100, 500), dice.uniform(3, 7))
    stones[: int(scene.horizon) + 14] = 0
    scene.ink(stones, soil * dice.choice([0.68, 1.25]))
    tunnel = scene.lay_paths(dice.uniform(0.36, 0.52))
    scene.trace(scene.width + 0.07, soil * 0.6)
    scene.ink(
        tunnel,
        soil * 0.38 if soil.max() > 150 and dice.chance(0.7) else dice.colour((0.2, 0.45), (0.9, 1), SAND),
    )
    scene.litter("🐛🕷🐌", dice.choice([0, 4]))
    casts = [
        Cast("🐰🐇", "🥕", "🐍", "Dig down to the carrot"),
        Cast("🐜🐭🦔", "🍎🌰🍓", "🐍", "Find the food"),
    ]
    return scene.dressed(casts, "🦴🥔🐚", 12, INK)


def white_trails(dice: Dice) -> Painting:
    """Fat white or cream trails over a cartoon meadow, some of which lead to hazards."""
    land = dice.colour((0.45, 0.8), (0.68, 0.9), dice.choice([GREEN, GREEN, (0.07, 0.13)]))
    wobble, sky = dice.choice([0, 0.15]), dice.uniform(0.12, 0.26)
    scene = Scene(
        dice, land, (12, 26), wobble=wobble, sky=sky, oval=dice.chance(0.3), decoys=dice.chance(0.5)
    )
    scene.landscape(land)
    scene.hill(0.65 * scene.page.size[1], land * 0.9, 40)
    trail = scene.lay_paths(dice.uniform(0.42, 0.62), dice.uniform(0.4, 1))
    if dice.chance(0.5):
        scene.trace(scene.width + 0.09, land * 0.5)
    scene.ink(trail, dice.choice([WHITE, WHITE, (205, 240, 255)]))
    casts = [
        Cast("🐶🐕", "🦴", "🐍🦨", "Help the puppy find the bone"),
        Cast("👧", "🏡", "🐺", "Find the way to Grandma's house"),
        Cast("🐻🐝", "🍯", "🕸🐍", "Where is the honey?"),
    ]
    return scene.dressed(casts, "🌼🌷🍄🌳🌻🌿", 35, INK)


def stepping_stones(dice: Dice) -> Painting:
    """Chains of stones or lily pads across a pond."""
    water = dice.colour((0.4, 0.8), (0.6, 0.9), BLUE)
    scene = Scene(dice, water, (11, 17), wobble=dice.uniform(0.05, 0.2), clearing=dice.chance(0.2))
    scene.ink(scene.patches(40, 4), WHITE, 0.1)
    scene.motifs(60, [(0, 0), (5, 3), (10, 0), (15, 3), (20, 0)], (water + WHITE) / 2)
    scene.lay_paths(0.36, dice.choice([0, 1]))
    points, _ = scene.along(0.32)
    lumps = points[:, None] + dice.arrays.normal(0, 0.02 * scene.pitch, (len(points), 2, 2))
    colour = dice.choice(
        [dice.colour((0, 0.25), (0.8, 0.95), SAND), dice.colour((0.5, 0.7), (0.8, 0.9), GREEN)]
    )
    scene.ink(scene.page.lines(lumps + np.array([0, 2]), 0.39 * scene.pitch), water * 0.6)
    for layer in (lumps[::2], lumps[1::2]):
        scene.ink(scene.page.lines(layer, 0.35 * scene.pitch), colour * 0.55)
        scene.ink(scene.page.lines(layer - 0.5, 0.28 * scene.pitch), colour * dice.uniform(0.9, 1.05))
    return scene.dressed([Cast("🐸", "🌸👑", "🐊", "Hop across the pond")], "🌾🌿", 12, INK)


def tree_branches(dice: Dice) -> Painting:
    """Thin brown branches or green vines in leaf, to be climbed along."""
    scene = Scene(
        dice, WHITE, (12, 22), cells=dice.pick(hexagon=2, square=1), wobble=0.3, oval=dice.chance(0.7)
    )
    scene.fade(dice.colour((0.1, 0.4), (0.95, 1), BLUE), dice.pale())
    branch, leaf = (
        scene.lay_paths(dice.uniform(0.15, 0.26)),
        dice.colour((0.5, 0.8), (0.7, 0.85), (0.1, 0.33)),
    )
    if dice.chance(0.6):
        scene.trace(1.7, leaf * 0.4 + WHITE * 0.6)
    points, ways = scene.along(dice.uniform(0.4, 0.8))
    stalks = (sideways(ways) * dice.arrays.choice([-1, 1], (len(ways), 1)) + 0.6 * ways) * 0.33 * scene.pitch
    blade = np.array([(0, 0), (0.4, 0.22), (0.7, 0.2), (1.05, 0), (0.7, -0.2), (0.4, -0.22)])
    scene.ink(
        scene.page.polygons(points[:, None] + blade @ np.stack([stalks, sideways(stalks)], axis=1)), leaf
    )
    bark = dice.colour((0.55, 0.85), (0.35, 0.55), dice.choice([BROWN, BROWN, GREEN]))
    scene.ink(branch, bark)
    scene.ink(scene.ticks(0.6, 0.2, 0.03), bark * 1.4)
    casts = [
        Cast("🐿", "🌰", "🦉", "Help the squirrel"),
        Cast("🐒", "🍌", "🐍", "Climb to the bananas"),
        Cast("🐛🐞", "🍎🍐", "🐦", "Crawl to the fruit"),
    ]
    return scene.dressed(casts, "🍃🍂", 6, INK)

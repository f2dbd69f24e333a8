"""Walls laid over a scene."""

import cv2
import numpy as np
from training.dice import Dice

from styles.painting import Painting, text
from styles.scenes.stage import BLUE, GREEN, INK, SAND, WHITE, Cast, Scene


def undersea_walls(dice: Dice) -> Painting:
    """White walls straight over a sea with sunbeams, bubbles and a sandy bed."""
    deep = dice.colour((0.7, 0.95), (0.45, 0.7), BLUE)
    scene = Scene(dice, deep, (15, 32), wobble=dice.choice([0, 0.25]), oval=dice.chance(0.4))
    scene.fade(dice.colour((0.55, 0.75), (0.8, 0.92), BLUE), deep)
    beam = np.array([(0, 0), (0.03, 0), (0.3, 1), (0.16, 1)])
    beams = [(beam + np.array([dice.uniform(-0.2, 0.9), 0])) * scene.page.size for _ in range(4)]
    scene.ink(scene.page.polygons(beams), WHITE, 0.1)
    scene.hill(0.75 * scene.page.size[1], deep * 0.85, 35)
    scene.hill(0.93 * scene.page.size[1], dice.colour((0.45, 0.6), (0.75, 0.85), SAND))
    scene.ink(scene.specks(45, 8), WHITE, 0.2)
    scene.ink(scene.lay_walls(dice.uniform(0.09, 0.24)), dice.choice([WHITE, WHITE, (190, 245, 255)]))
    scene.litter("🦈🐙🦀", dice.choice([0, 0, 5]))
    cast = Cast("🐠🐬🐢🐳", "💎🐚💰", "🦈", "Under the sea")
    return scene.dressed([cast], "🌿🌱🌿⭐", 16, WHITE)


def hedge_garden(dice: Dice) -> Painting:
    """Leafy hedges in flower, on gravel or a lawn."""
    grass = dice.colour((0.35, 0.55), (0.82, 0.93), GREEN)
    scene = Scene(dice, grass, (13, 23), wobble=dice.choice([0, 0.12]), oval=dice.chance(0.3))
    scene.lawn()
    tops = scene.lay_walls(dice.uniform(0.24, 0.34), dice.choice([0, 0.14]))
    scene.ink(scene.ground, dice.choice([grass, dice.colour((0.15, 0.4), (0.9, 1), SAND)]))
    points, _ = scene.along(0.2)
    points += dice.arrays.uniform(-0.05, 0.05, points.shape) * scene.pitch
    tops = tops | scene.page.discs(points, 0.52 * scene.width * scene.pitch)
    scene.page.wall |= tops
    scene.page.floor &= ~tops
    leaf = dice.colour((0.65, 0.9), (0.45, 0.62), (0.25, 0.38))
    scene.ink(scene.page.wall, leaf * 0.6)
    scene.ink(cv2.erode(tops, None), leaf)
    scene.ink(tops & scene.patches(4, 1), leaf * 1.35, 0.7)
    scene.ink(tops & scene.specks(dice.choice([30, 600]), 3), dice.colour((0.1, 0.6), (1, 1), (0.85, 1.15)))
    casts = [Cast("👸🦄", "🏰⛲", "🐍", "The royal garden"), Cast("🐰🐔", "🥚🧺", "🦊", "Easter egg hunt")]
    return scene.dressed(casts, "🌳🌷🌹🌻", 20, INK)


def ice_walls(dice: Dice) -> Painting:
    """Raised blocks of ice with snowy tops, on a floe or dark water."""
    paper = dice.colour(*dice.choice([((0.6, 0.85), (0.35, 0.55)), ((0.12, 0.25), (0.93, 1))]), BLUE)
    scene = Scene(dice, paper, (12, 19), cells=dice.pick(square=3, hexagon=1))
    scene.ink(scene.patches(60, 3), WHITE, 0.12)
    scene.ink(scene.specks(200, 3), WHITE, 0.6)
    tops, ice = scene.lay_walls(dice.uniform(0.16, 0.23), 0.14), dice.colour((0.45, 0.6), (0.85, 0.95), BLUE)
    scene.ink(scene.page.wall, ice * 0.5)
    scene.ink(cv2.erode(scene.page.wall, None), ice)
    scene.ink(cv2.erode(tops, None, iterations=2), (255, 250, 240))
    scene.ink(tops & scene.ticks(0.5, 0.3, 0.02, crosswise=True), ice, 0.7)
    casts = [Cast("🐧", "🐟", "🦈", "Feed the penguin"), Cast("🎅🦌", "🎄🎁", "🐺", "Christmas maze")]
    return scene.dressed(casts, "❄", 12, INK if paper.min() > 150 else WHITE)


def castle_walls(dice: Dice) -> Painting:
    """Stone walls with height and shadows, seen from the front or at an angle."""
    grass = dice.colour((0.4, 0.65), (0.65, 0.85), dice.choice([GREEN, SAND]))
    scene = Scene(dice, grass, (14, 22), cells=dice.pick(square=1, diamond=1), sky=dice.uniform(0.12, 0.2))
    scene.landscape(grass)
    tops = scene.lay_walls(dice.uniform(0.17, 0.24), dice.uniform(0.18, 0.28))
    stone = dice.colour((0.03, 0.45), (0.8, 0.92), dice.choice([(0.02, 0.1), BLUE]))
    scene.trace(scene.width, INK, 0.22, shift=(0.12, 0.3))
    scene.ink(scene.page.wall, stone * 0.55)
    mortar = scene.page.blank()
    mortar[::5] = mortar[:, ::13] = 255
    scene.ink(mortar & scene.page.wall, stone * 0.36)
    scene.ink(tops, stone * 0.4)
    scene.ink(cv2.erode(tops, None), stone)
    scene.ink(tops & scene.ticks(0.33, 0.3, 0.02, crosswise=True), stone * 0.7)
    casts = [
        Cast("🤴🏇", "👸🏰", "🐉", "Rescue the princess"),
        Cast("🐉🧙", "💎👑", "🔥", "Find the treasure"),
    ]
    return scene.dressed(casts, "🌲🌳", 16, INK)


def candy_walls(dice: Dice) -> Painting:
    """Thick rounded walls, glossy or striped like candy canes, on a pastel pattern."""
    paper = dice.pale()
    cells, wobble = dice.pick(square=3, hexagon=1), dice.choice([0, 0.2])
    scene = Scene(dice, paper, (12, 22), cells=cells, wobble=wobble, oval=dice.chance(0.3))
    scene.ink(scene.specks(90, dice.uniform(10, 36)), WHITE, 0.45)
    if dice.chance(0.5):
        scene.motifs(120, [(0, 0), 7 * dice.direction()], dice.colour((0.3, 0.5), (0.9, 1)))
    walls, sugar = scene.lay_walls(dice.uniform(0.2, 0.32)), dice.colour((0.6, 0.9), (0.6, 0.92), (0.7, 1.08))
    scene.trace(scene.width, INK, 0.15, shift=0.05)
    scene.ink(walls, sugar * 0.7)
    scene.ink(inner := cv2.erode(walls, None), sugar)
    if dice.chance(0.5):
        starts = np.arange(0, scene.page.size.sum(), 0.45 * scene.pitch)
        scene.ink(inner & scene.page.lines(starts[:, None, None] * np.eye(2), 0.12 * scene.pitch), WHITE)
    else:
        scene.trace(0.2 * scene.width, WHITE, 0.55, shift=-0.15 * scene.width)
    return scene.dressed([Cast("👧👦🐻🦄", "🎂🧁🍦", "🥦", "Sweet maze")], "🍬🍭🍒", 14, sugar * 0.6)


def haunted_walls(dice: Dice) -> Painting:
    """Crooked glowing walls over a moonlit night, with spooks in the dead ends."""
    night = dice.colour((0.55, 0.85), (0.18, 0.32), (0.65, 0.8))
    scene = Scene(
        dice, night, (14, 26), cells=dice.pick(square=3, hexagon=1), wobble=0.33, oval=dice.chance(0.5)
    )
    scene.fade(night, night * 1.9)
    scene.ink(scene.specks(120, 1.5), WHITE, 0.7)
    scene.ink(scene.page.discs(scene.anywhere(1) * (1, 0.4), scene.figure), (190, 240, 255), 0.25)
    scene.hill(0.8 * scene.page.size[1], night * 0.6, 30)
    walls = scene.lay_walls(dice.uniform(0.08, 0.18))
    glow = dice.colour((0.5, 0.95), (0.95, 1), (0.06, 0.28))
    scene.page.paint(cv2.blur(walls, (11, 11)), glow, dice.uniform(0, 0.7))
    scene.ink(walls, glow)
    scene.litter("👻🕷💀🕸", dice.randint(0, 8))
    return scene.dressed([Cast("🧙🧛🐈", "🎃🍬🏚", "👻", "Halloween maze")], "🦇🕸🍂", 12, glow)


def stock_preview(dice: Dice) -> Painting:
    """A fine maze on a pale panel over a farm, under a picture library's watermarks."""
    land = dice.colour((0.45, 0.75), (0.7, 0.88), (0.13, 0.3))
    scene = Scene(dice, land, (20, 38), sky=dice.uniform(0.14, 0.28), oval=dice.chance(0.25))
    scene.landscape(land)
    walls = scene.lay_walls(dice.uniform(0.1, 0.24))
    scene.ink(scene.ground, dice.choice([WHITE, dice.pale()]), dice.uniform(0.6, 1))
    scene.ink(walls, dice.colour((0.4, 0.9), (0.2, 0.55)))
    casts = [Cast("🐄🐑🐖🚜", "🏡", "🐺", "Back to the farm"), Cast("🐔", "🥚🌽", "🦊", "Help the hen")]
    page = scene.dressed(casts, "🌻🌳🌾🌼", 24, INK)
    word = text(
        dice,
        dice.choice(["stockpictures", "PREVIEW", "vector art", "sample"]),
        WHITE * dice.uniform(0.4, 0.7),
    )
    step, angle, opacity = dice.randint(190, 320), dice.choice([0, -0.5, -0.78]), dice.uniform(0.25, 0.5)
    for x, y in np.ndindex(*(page.size // step + 1)):
        page.stamp(word, step * np.array([x + y % 2 / 2, y + 0.4]), step / 8, angle, opacity)
    return page

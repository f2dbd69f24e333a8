"""Screens of games: pixel art, a frozen lake, and a dungeon of characters. Colours are BGR."""

from functools import cache
from random import Random

import cv2
import numpy as np

from evaluation.tile_worlds.world import (
    BLACK,
    FLOOR,
    GOAL,
    START,
    TRAP,
    WALL,
    WHITE,
    World,
    filled,
    framed,
    laid_out,
    lettered,
    painted,
    ruled,
    whole,
)  # fmt: skip
from mazevision.maze.graph import Pixels

ART = 16  # pixels a side, before a tile is enlarged
PALETTES = (  # floor and wall
    ((70, 120, 75), (35, 65, 35)), ((140, 190, 215), (70, 115, 160)), ((62, 52, 55), (36, 28, 30)),
    ((48, 42, 44), (100, 90, 92)), ((100, 185, 130), (120, 125, 125)), ((60, 85, 110), (45, 90, 40)),
    ((150, 150, 150), (95, 90, 90)), ((40, 58, 44), (48, 62, 88)), ((235, 225, 215), (190, 140, 90)),
)  # fmt: skip
INKS = {
    "k": (20, 20, 25), "s": (150, 190, 240), "b": (200, 100, 40), "r": (40, 40, 190), "g": (60, 160, 50),
    "y": (40, 205, 250), "w": (30, 75, 125), "m": (175, 170, 170), "d": (30, 25, 85), "o": (20, 110, 240),
}  # fmt: skip
HERO = "..wwww.. ..ssss.. ..sksk.. ..ssss.. .bbbbbb. s.bbbb.s ..bbbb.. ..k..k.. .kk..kk."
SPRITES = {
    START: (HERO, HERO.replace("b", "r"), HERO.replace("b", "g").replace("w", "g"), HERO.replace("b", "m")),
    GOAL: (
        ".wwwwwwww. wwwwwwwwww yyyyyyyyyy wwwwyywwww wwwwkywwww wwwwwwwwww yyyyyyyyyy",
        "..yyyy.. .yyyyyy. yyyooyyy yyyooyyy yyyooyyy .yyyyyy. ..yyyy..",
        "krrrr.. krrrrrr krrrr.. k...... k...... k...... k...... kk.....",
    ),
    TRAP: (
        ".m...m...m. .m...m...m. mmm.mmm.mmm ........... ...m...m... ...m...m... ..mmm.mmm..",
        "..kkkkkk.. .kkddddkk. kkddddddkk kkddddddkk kkddddddkk .kkddddkk. ..kkkkkk..",
        "rr.....rr .rr...rr. ..rr.rr.. ...rrr... ..rr.rr.. .rr...rr. rr.....rr",
        " ".join(["roorrrorrroorrro", "rrrooorrorrrroor"] * 8),
    ),
}


def _stamped(tile: Pixels, sprite: str) -> Pixels:
    rows = sprite.split()
    top, left = (ART - len(rows)) // 2, (ART - len(rows[0])) // 2
    for (row, col), ink in np.ndenumerate(np.array([list(each) for each in rows])):
        if ink in INKS:
            tile[top + row, left + col] = INKS[ink]
    return tile


def _textured(dice: Random, colour: tuple[int, ...], pattern: str, grain: float) -> Pixels:
    noise = np.random.default_rng(dice.getrandbits(32))
    shade = 1 + noise.uniform(-grain, grain, (ART, ART))
    y, x = np.indices(shade.shape)
    if pattern == "bricks":
        shade[(y % 4 == 3) | ((x + 4 * (y // 4)) % 8 == 7)] *= 0.65
    elif pattern == "slabs":
        shade[(y % 8 == 0) | (x % 8 == 0)] *= 0.85
    elif pattern == "bevel":
        shade[(y < 1) | (x < 1)] *= 1.3
        shade[(y > 13) | (x > 13)] *= 0.65
    elif pattern == "stones":
        shade *= noise.uniform(0.75, 1.25, (4, 4)).repeat(4, 0).repeat(4, 1)
    elif pattern == "specks":
        shade[noise.random(shade.shape) < 0.05] *= dice.choice([0.78, 1.22])
    return shade[..., None] * colour


def pixel_art(dice: Random) -> World:
    size = dice.randint(5, 22)
    roles = laid_out(
        dice, size, dice.choice([size] * 3 + [size + 4]), traps=dice.choice([0, 0, 1, 2, size // 2, size])
    )
    floor, wall = (tuple(level + dice.randint(-6, 6) for level in own) for own in dice.choice(PALETTES))
    ground = dice.choice(["plain", "specks", "specks", "slabs"])
    masonry = dice.choice(["plain", "bricks", "bricks", "bevel", "stones", "specks", "bush"])
    grain, flicker, chequer = (dice.choice(own) for own in ([0, 0.04, 0.1], [0, 0, 0.04], [0, 0, 0.07]))
    variants, flowers = dice.choice([1, 3, 999]), dice.choice([0, 0, 0.15])
    sprites = {role: dice.choice(own) for role, own in SPRITES.items()}
    has_glow, seed = dice.random() < 0.2, dice.random()

    def tile(role: int, row: int, col: int) -> Pixels:
        own = Random(seed + dice.randrange(variants))
        art = _textured(own, floor, ground, grain) * (1 + chequer * ((row + col) % 2))
        if role == WALL and masonry == "bush":
            is_leaf = np.hypot(*(np.indices((ART, ART)) - 7.5)) < 7
            art[is_leaf] = _textured(own, wall, "specks", 0.15)[is_leaf]
        elif role == WALL:
            art = _textured(own, wall, masonry, grain)
        elif role == FLOOR and dice.random() < flowers:
            art[dice.randrange(2, 14), dice.randrange(2, 13) + np.arange(2)] = INKS[dice.choice("ym")]
        elif role in (START, GOAL) and has_glow:
            art += (0, 35, 0) if role == START else (0, 30, 40)
        art *= 1 + dice.uniform(-flicker, flicker)
        return _stamped(art, sprites[role]) if role in sprites else art

    side = dice.choice([512, 800, 1024]) // size
    pixels = cv2.resize(
        painted(roles, tile), np.multiply(roles.shape[::-1], side), interpolation=cv2.INTER_NEAREST
    )
    if dice.random() < 0.5:
        lines = ruled(pixels.copy(), roles.shape, BLACK, dice.choice([1, 1, 2]))
        pixels = cv2.addWeighted(pixels, 1 - (opacity := dice.uniform(0.1, 0.6)), lines, opacity, 0)
    world = whole(pixels, roles)
    if dice.random() < 0.5:
        paper = dice.choice([BLACK, (30, 24, 24), wall, WHITE])
        return framed(dice, world, paper, dice.choice(["", "Level 3    Moves 0    Time 00:12"]))
    return world


def painted_scene(dice: Random) -> World:
    """Return a map painted at full size: no two tiles are the same, and shadows cross their edges."""
    size, noise = dice.randint(5, 20), np.random.default_rng(dice.getrandbits(32))
    roles, side = laid_out(dice, size, size, traps=dice.choice([0, 2, 4, size])), 900 // size
    floor, wall = np.array(dice.choice(PALETTES))
    litter, masonry = (
        dice.choice(["blades", "pebbles", "cracks"]),
        dice.choice(["boulder", "faced", "courses"]),
    )
    sprites = {role: dice.choice(own) for role, own in SPRITES.items()}

    def spot(low: float = 0, high: float = 1) -> list[int]:
        return [round(side * dice.uniform(low, high)) for _ in range(2)]

    def tile(role: int, _row: int, _col: int) -> Pixels:
        art = np.full((side, side, 3), floor * dice.uniform(0.95, 1.05))
        for _ in range(dice.randint(0, 1 if litter == "cracks" else 6)):
            (x, y), tone = spot(), (floor * dice.choice([0.75, 1.2])).tolist()
            if litter == "pebbles":
                cv2.circle(art, (x, y), side // 16, tone, cv2.FILLED)
            else:
                cv2.line(
                    art, (x, y), spot() if litter == "cracks" else (x, y - side // 7), tone, 1 + side // 40
                )
        stone = wall * dice.uniform(0.88, 1.12)
        if role == WALL and masonry == "boulder":
            for tone, radius in ((0.7, 0.45), (1, 0.36), (1.25, 0.12)):
                cv2.circle(art, spot(0.44, 0.56), round(radius * side), (tone * stone).tolist(), cv2.FILLED)
        elif role == WALL and masonry == "faced":
            art[:], art[2 * side // 3 :] = stone, 0.6 * stone
        elif role == WALL:
            art[:] = 0.6 * stone
            for top in range(0, side, course := side // 3 + 1):
                art[top + 2 : top + course] = stone * dice.uniform(0.85, 1.15)
                art[top : top + course, (joint := spot()[0]) : joint + 2] = 0.6 * stone
        elif role != FLOOR:
            sprite = _stamped(np.full((ART, ART, 3), -1.0), sprites[role])
            sprite = cv2.resize(sprite, (side, side), interpolation=cv2.INTER_NEAREST)
            art = np.where(sprite < 0, art, sprite)
        return art

    light = np.ones((size * side,) * 2, np.float32)
    is_wall = (roles == WALL).repeat(side, 0).repeat(side, 1)
    if dice.random() < 0.5:  # each wall casts a shadow
        light[np.roll(is_wall, side // 7, axis=(0, 1)) & ~is_wall] = 0.7
    if dice.random() < 0.4:  # the corners are dim
        light *= 1 - 0.6 * np.add.outer(*[np.linspace(-0.5, 0.5, len(light)) ** 2] * 2)
    light += noise.normal(0, dice.choice([0, 0.04]), light.shape)
    pixels = (painted(roles, tile) * light[..., None]).clip(0, 255).astype(np.uint8)
    return whole(ruled(pixels, roles.shape, tuple(0.8 * floor), 1) if dice.random() < 0.5 else pixels, roles)


def lake(dice: Random) -> World:
    """Return ice with holes in it, or a warehouse with crates: each thing is drawn on the floor."""
    size, side = dice.choice([4, 5, 6, 8, 8, 12]), dice.choice([48, 64])
    roles = laid_out(dice, size, size)
    ice, hole = dice.choice([((250, 235, 205), (190, 120, 40)), ((170, 200, 215), (40, 90, 150))])
    ground = _textured(dice, ice, dice.choice(["specks", "bevel"]), 0.02)
    sprites, is_round = {role: dice.choice(SPRITES[role]) for role in (START, GOAL)}, dice.random() < 0.6

    def tile(role: int, _row: int, _col: int) -> Pixels:
        art = _stamped(ground.copy(), sprites[role]) if role in sprites else ground.copy()
        if role == WALL and is_round:
            cv2.ellipse(art, (8, 8), (6, 5), 0, 0, 360, hole, cv2.FILLED)
        elif role == WALL:
            art[2:-2, 2:-2] = _textured(dice, hole, "slabs", 0)[2:-2, 2:-2]
        return cv2.resize(art, (side, side), interpolation=cv2.INTER_NEAREST)

    world = whole(painted(roles, tile), roles)
    return framed(dice, world, WHITE, "Episode 1") if dice.random() < 0.4 else world


def roguelike(dice: Random) -> World:
    roles = laid_out(dice, dice.randint(9, 18), dice.randint(12, 28))
    height = dice.randint(22, 34)
    width, stone = dice.choice([height, height * 3 // 4]), dice.choice([(70, 70, 70), (30, 60, 100)])
    looks = {
        FLOOR: (BLACK, dice.choice("·."), (150, 150, 150)),
        WALL: (stone, "#", (190, 190, 190)),
        START: (BLACK, "@", dice.choice([WHITE, INKS["y"]])),
        GOAL: (BLACK, dice.choice(">$"), INKS["y"]),
    }

    @cache
    def tile(role: int) -> Pixels:
        ground, character, ink = looks[role]
        return lettered(filled(height, width, ground), character, 0.75 * width, ink)

    world = whole(painted(roles, lambda role, *_: tile(role)), roles, is_directed=False)
    return framed(dice, world, (25, 20, 20), "HP 12/12   Gold 0   Depth 1")

"""What goes round a maze: grounds, characters, words, decorations, titles, watermarks and insets."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import contrast, mixed

from styles.mazes import Points
from styles.painting import Mask, Painting, arrow, emoji, text
from styles.storybook.stage import BLACK, FOOTER, WHITE, Stage

# Who sets out, what for, and what lies by the way.
MEADOW = ("🐰🐭🐶🐝🐢🐞🐔🐷🐑🐌🦊", "🥕🧀🏠🍎🍓🍯🌽🏡", "🌳🌲🌷🌿🌼🍄🪨🍂")
SPACE = ("🚀🛸", "🌍🪐🌙", "⭐")
SEA = ("🐠🐙🐢🐳🦀", "💎💰👑", "🐚🌿🪨")
TOWN = ("🚗🚌🚜", "🏫🏰🏥", "🌳🌲🌷🌵")
PARTY = ("🐻🐼🐱🐵🐧👸🦖👻", "🎁🧁🍩🎃🏰🍪", "🎈⭐🍬🍁🌼")
CAVE = ("🐭🐹🐜🐰", "🧀🥕🌰🍎", "🪨🦴🍄🍂")
CASTS = (MEADOW, MEADOW, PARTY, PARTY, SPACE, SEA, TOWN)
WORDS = (
    "Start Finish", "Start Ziel", "Départ Arrivée", "Inicio Meta", "Entrada Salida", "Início Fim",
    "Partenza Arrivo", "Start Mål", "Begin Einde", "Mulai Selesai", "Alku Maali", "In Out", "Start End",
)  # fmt: skip
TITLES = (
    "Maze game", "Help me find the way!", "Find the right path", "Labyrinthe", "Finde den Weg",
    "Encuentra el camino", "Labirinto", "Doolhof", "Game for kids", "Can you get there?",
)  # fmt: skip
Cast = tuple[str, str, str]


def ink_on(ground: ArrayLike) -> Points:
    """Return black or white, whichever shows better on this colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, np.asarray(ground, float)))


def two_tones(dice: Dice) -> list[Points]:
    """Return a light and a deep colour, in either order."""
    light = dice.choice([WHITE, dice.colour((0.05, 0.35), (0.95, 1))])
    return dice.sample([light, dice.colour((0.4, 0.9), (0.2, 0.58))], 2)


def fit(page: Painting, sprite: Mask, at: Points, size: float, *, mark: bool = False) -> None:
    """Draw a sprite so that its longer side has this size."""
    page.put(sprite, at, size * sprite.shape[0] / max(sprite.shape[:2]), mark=mark)


def mottle(stage: Stage, other: ArrayLike) -> None:
    """Cloud the whole paper with a second colour."""
    clouds = mixed(stage.dice.field((96, 96), stage.dice.scale(3, 40)), stage.paper, np.asarray(other, float))
    stage.page.pixels[:] = cv2.resize(clouds, stage.page.shape[::-1])


def speckle(stage: Stage, colour: ArrayLike, count: int, radius: float, within: Mask | int = 255) -> None:
    """Strew dots of a colour over the page."""
    centres = np.random.default_rng(stage.dice.getrandbits(32)).random((count, 2)) * stage.page.shape[::-1]
    stage.page.paint(stage.page.discs(centres, radius) & within, colour)


def sky(stage: Stage, horizon: float, turf: ArrayLike) -> None:
    """Paint a sky down to a rolling, turfed horizon."""
    dice, page = stage.dice, stage.page
    x = np.linspace(-10, page.shape[1] + 10, 50)
    skyline = np.column_stack([x, horizon + dice.uniform(0, 12) * np.sin(x / dice.uniform(30, 110))])
    page.paint(
        page.polygons([[*skyline, (x[-1], -5), (x[0], -5)]]), dice.colour((0.1, 0.5), (0.9, 1), (0.5, 0.6))
    )
    page.paint(page.lines([skyline], dice.uniform(5, 16)), turf)
    for _ in range(dice.randint(0, 2)):
        fit(page, emoji(dice, "⛅"), np.array([dice.choice(x), horizon / 2]), 50)


def mark_end(
    stage: Stage, kind: str, sprite: Mask, word: str, spot: Points, tip: Points, heading: Points
) -> None:
    """Show one end by a picture, a word or an arrow, or by a picture with one of those."""
    dice, page, (x, y) = stage.dice, stage.page, spot.astype(int)
    ink = ink_on(np.median(page.pixels[y - 30 : y + 30, x - 30 : x + 30], axis=(0, 1)))
    outward = (spot - tip) / max(1, np.hypot(*(spot - tip)))
    if "picture" in kind:
        fit(page, sprite, spot, stage.figure * (0.8 if "word" in kind else 1), mark=True)
    if "word" in kind:
        label = text(dice, word, ink)
        half = (
            np.array(label.shape[1::-1]) * min(22 / label.shape[0], 0.85 * stage.figure / label.shape[1]) / 2
        )
        below = spot + np.array([0, np.copysign(0.46 * stage.figure, outward[1] + 0.3)])
        at = below if "picture" in kind else tip + outward * (abs(outward) @ half + 0.25 * stage.pitch)
        page.put(label, np.clip(at, half, page.shape[::-1] - half), 2 * half[1], mark=True)
    if "arrow" in kind:
        pointer, length = arrow(dice, dice.choice([ink, (40, 40, 230)])), min(0.7 * stage.pitch, 38)
        at = tip if "picture" in kind else tip + outward * 0.6 * length
        page.put(
            pointer,
            at,
            length * pointer.shape[0] / max(pointer.shape[:2]),
            np.arctan2(*heading[::-1]),
            mark=True,
        )


def mark_ends(
    stage: Stage,
    cast: Cast,
    tips: Points,
    outward: Points,
    kind: str = "",
    *,
    outline: bool = False,
    rivals_start: bool = True,
) -> None:
    """Show every end. The last is the finish, or the start where the rivals are goals."""
    dice = stage.dice
    kind = kind or dice.pick(picture=4, picture_arrow=3, picture_word=3, word=1, arrow=1)
    words = dice.choice([str.upper, str.title])(dice.choice(WORDS)).split()
    for number, (spot, tip, heading) in enumerate(zip(stage.spots, tips, outward, strict=True)):
        is_start = (number < len(tips) - 1) == rivals_start
        choices, word, heading = (cast[0], words[0], -heading) if is_start else (cast[1], words[1], heading)
        mark_end(stage, kind, emoji(dice, choices, outline=outline), word, spot, tip, heading)


def decorate(stage: Stage, things: str, count: int, *, outline: bool = False, taken: Mask | int = 0) -> None:
    """Put small pictures wherever they fit clear of the maze and its ends."""
    page = stage.page
    used = page.floor | page.wall | page.discs(stage.spots, 0.7 * stage.figure) | taken
    space = cv2.distanceTransform(np.pad(~used[4:-4:4, 4:-4:4], 1), cv2.DIST_L2, 3) * 4
    space[: int(stage.low[1]) // 4 + 4] = 0
    sprites = [emoji(stage.dice, things, outline=outline) for _ in range(3)]
    for _ in range(count):
        if len(free := np.argwhere(space > max(9, 0.45 * space.max()))):
            y, x = stage.dice.choice(free).tolist()
            size = min(1.8 * space[y, x], 0.55 * stage.figure)
            fit(page, stage.dice.choice(sprites), 4.0 * np.array([x, y]), size)
            cv2.circle(space, (x, y), int(size / 3.5), 0, -1)


def published(stage: Stage) -> Painting:
    """Return the page, with its title, its answer inset and perhaps a stock site's watermark."""
    dice, page, (height, width) = stage.dice, stage.page, stage.page.shape
    if stage.has_inset:
        scale = (FOOTER - 16) / height
        small = cv2.resize(
            page.pixels[::2, ::2], None, fx=2 * scale, fy=2 * scale, interpolation=cv2.INTER_AREA
        )
        cv2.polylines(small, [(stage.answer * scale).astype(np.int32)], False, (30, 30, 230), 1, cv2.LINE_AA)
        small = np.pad(small[:: dice.choice([1, -1])], [(1, 1), (1, 1), (0, 0)])
        left = dice.choice([12, width - 12 - small.shape[1]])
        page.pixels[-6 - len(small) : -6, left : left + small.shape[1]] = small
    if stage.has_title:
        title = text(
            dice, dice.choice([str, str.upper])(dice.choice(TITLES)), ink_on(page.pixels[28, width // 2])
        )
        tall = min(dice.uniform(22, 40), 0.75 * width * title.shape[0] / title.shape[1])
        page.put(title, (width * dice.uniform(0.42, 0.58), 30), tall)
    if dice.chance(0.3):
        stamp = text(
            dice, dice.choice(["stock images", "preview", "sample"]), dice.choice([WHITE, WHITE / 2])
        )
        tall, angle, opacity = dice.uniform(18, 40), dice.choice([0, -0.6]), dice.uniform(0.2, 0.45)
        for x, y in dice.choice([[(0.5, 0.5)], [(0.2, 0.2), (0.8, 0.2), (0.5, 0.5), (0.2, 0.8), (0.8, 0.8)]]):
            page.stamp(stamp, np.array([x * width, y * height]), tall, angle, opacity)
    return page

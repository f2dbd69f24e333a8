"""Painters of mazes whose paths are what is drawn."""

import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Points
from styles.painting import Painting, emoji, grow
from styles.storybook.dressing import (
    CASTS,
    CAVE,
    MEADOW,
    PARTY,
    SEA,
    SPACE,
    TOWN,
    Cast,
    decorate,
    fit,
    ink_on,
    mark_ends,
    mottle,
    published,
    sky,
    speckle,
    two_tones,
)
from styles.storybook.stage import BLACK, WHITE, Stage, ring
from styles.storybook.trails import Trails, arc, lattice, rings


def pave(
    stage: Stage, trails: Trails, share: float, colour: ArrayLike, kerb: ArrayLike | None = None
) -> None:
    """Draw and label the paths, a share of the pitch wide. Their ends may be cut square and left open."""
    dice, page, width = stage.dice, stage.page, max(4, share * stage.pitch)
    chambers, kerb_width = page.floor, dice.uniform(1.7, max(3, 0.08 * stage.pitch))
    page.floor = chambers | page.lines(trails.lines, width)
    edged = grow(page.floor, kerb_width)
    if not chambers.any() and dice.chance(0.7):
        reach = width / 2 + kerb_width + 2
        box = reach * np.array([(0.15, -1), (1.1, -1), (1.1, 1), (0.15, 1)])
        cuts = [
            tip + box @ [(x, y), (-y, x)] for tip, (x, y) in zip(trails.tips, trails.outward, strict=True)
        ]
        kept = ~page.polygons(cuts) | page.lines(trails.lines[len(cuts) :], 2 * reach)
        page.floor, edged = page.floor & kept, edged & kept
    if kerb is not None:
        page.paint(edged, kerb)
    page.paint(page.floor, colour)
    page.start, page.finish = trails.tips[trails.joined], trails.tips[-1]


def peopled(stage: Stage, trails: Trails, cast: Cast, things: int, *, outline: bool = False) -> Painting:
    """Return the finished page, with up to so many decorations."""
    decorate(stage, cast[2], stage.dice.randint(0, things), outline=outline)
    mark_ends(stage, cast, trails.tips, trails.outward, outline=outline)
    return published(stage)


def night_threads(dice: Dice) -> Painting:
    """Thin bright lines across a starry sky."""
    stage = Stage(dice, dice.colour((0.4, 1), (0.1, 0.4), (0.5, 0.85)), (10, 20))
    mottle(stage, dice.colour((0.5, 1), (0.1, 0.5), (0.5, 0.95)))
    speckle(stage, WHITE, dice.randint(0, 250), dice.uniform(0.6, 1.6))
    stage.add_islands(dice.randint(0, 3), 50)
    pave(
        stage,
        trails := Trails(stage),
        dice.uniform(0.08, 0.28),
        dice.choice([WHITE, dice.colour((0.2, 0.8), (1, 1))]),
    )
    return peopled(stage, trails, dice.choice([SPACE, SPACE, PARTY]), 20)


def wallpaper_threads(dice: Dice) -> Painting:
    """Narrow lines over a ground of spots, stripes or faded pictures."""
    paper, ink = two_tones(dice)
    stage, cast = Stage(dice, paper, (9, 18)), dice.choice(CASTS)
    page, tint, pattern = (
        stage.page,
        0.75 * paper + 0.25 * dice.vivid(),
        dice.pick(spots=1, stripes=1, pictures=1),
    )
    if pattern == "spots":
        speckle(stage, tint, dice.randint(60, 300), dice.uniform(4, 18))
    elif pattern == "stripes":
        step, lean = dice.randint(30, 90), dice.choice([0, 900, -900])
        page.paint(
            page.lines(np.array([[(x, 0), (x + lean, 900)] for x in range(-900, 1800, step)]), step / 2), tint
        )
    else:
        sprite = emoji(dice, cast[2])
        for _ in range(40):
            page.stamp(sprite, stage.high * (dice.random(), dice.random()), 55, dice.uniform(0, 6), 0.35)
    pave(stage, trails := Trails(stage), dice.uniform(0.12, 0.35), ink, dice.choice([None, paper]))
    return peopled(stage, trails, cast, 0)


def paper_ribbons(dice: Dice) -> Painting:
    """Outlined paths of the same white as the paper."""
    stage = Stage(dice, WHITE, (8, 17))
    stage.add_islands(dice.randint(0, 2), 60)
    pave(
        stage,
        trails := Trails(stage),
        dice.uniform(0.3, 0.6),
        WHITE,
        dice.choice([BLACK, BLACK, 0.7 * dice.vivid()]),
    )
    return peopled(stage, trails, dice.choice(CASTS), 12, outline=dice.chance(0.6))


def meadow_tracks(dice: Dice) -> Painting:
    """Sandy tracks over grass or snow, among trees and flowers."""
    grass = dice.colour((0.4, 0.85), (0.5, 0.85), (0.18, 0.36)) if dice.chance(0.85) else WHITE - (0, 8, 15)
    stage, sand = Stage(dice, grass, (8, 16)), dice.colour((0.25, 0.5), (0.88, 1), (0.07, 0.13))
    mottle(stage, 0.85 * grass)
    speckle(stage, 0.7 * grass, dice.randint(0, 500), 1.5)
    sky(stage, stage.middle[1] - stage.half[1] - 0.4 * stage.pitch, 0.7 * grass)
    stage.add_islands(dice.randint(0, 4), dice.uniform(40, 70))
    pave(stage, trails := Trails(stage), dice.uniform(0.3, 0.56), sand, dice.choice([None, 0.6 * sand]))
    speckle(stage, 0.8 * sand, dice.randint(0, 900), 1.2, stage.page.floor)
    return peopled(stage, trails, MEADOW, 45)


def burrow(dice: Dice) -> Painting:
    """Tunnels under the turf, with chambers that hold things."""
    hue = (0.04, 0.11)
    earth, hollow = dice.sample(
        [dice.colour((0.5, 0.8), (0.25, 0.5), hue), dice.colour((0.2, 0.5), (0.8, 1), hue)], 2
    )
    stage, radius = Stage(dice, earth, (9, 16), "downward"), dice.uniform(28, 44)
    page, horizon = stage.page, stage.spots[0, 1] + 0.36 * stage.figure
    stage.room[: int(horizon + 0.8 * stage.pitch + 12)] = 0
    stage.add_islands(dice.randint(2, 6), radius + 0.6 * stage.pitch)
    stage.islands = [at for at in stage.islands if at[1] > horizon + radius + 25]
    mottle(stage, 0.85 * earth)
    speckle(stage, 0.7 * earth, dice.randint(30, 300), dice.uniform(1.5, 5))
    sky(stage, horizon, dice.colour((0.6, 0.9), (0.5, 0.8), (0.22, 0.35)))
    oval = ring(30) * (1, dice.uniform(0.75, 1))
    page.floor = page.polygons(
        [stage.spots[1] + 0.52 * stage.figure * oval, *(at + radius * oval for at in stage.islands)]
    )
    pave(
        stage,
        trails := Trails(stage, has_chambers=True),
        dice.uniform(0.3, 0.52),
        hollow,
        dice.choice([None, earth / 2]),
    )
    for at in stage.islands:
        fit(page, emoji(dice, CAVE[2]), at, 1.1 * radius)
    stage.figure *= 0.8
    mark_ends(stage, CAVE, trails.tips, trails.outward, dice.pick(picture_word=2, picture_arrow=1))
    return published(stage)


def touching_circles(dice: Dice) -> Painting:
    """Arcs of circles that meet where the circles touch."""
    paper, ink = two_tones(dice)
    stage, angle = Stage(dice, paper, (7, 14)), dice.choice([0, np.pi / 4, np.pi / 4])
    corners = lattice(stage, angle).reshape(40, 40, 2)
    centres = ((corners[1:, 1:] + corners[:-1, :-1]) / 2).reshape(-1, 2)[::2]  # as on a chessboard

    def bend(first: Points, last: Points) -> Points:
        return arc(first, last, centres[np.hypot(*(centres - (first + last) / 2).T).argmin()])

    trails = Trails(stage, corners.reshape(-1, 2), bend=bend, ease=0)
    pave(stage, trails, dice.uniform(0.1, 0.28), *dice.choice([(ink, None), (ink, None), (paper, ink)]))
    return peopled(stage, trails, dice.choice(CASTS), 14)


def orbits(dice: Dice) -> Painting:
    """Concentric arcs and spokes round a picture."""
    paper, ink = two_tones(dice)
    stage = Stage(dice, paper, (13, 21), "centre")
    trails = Trails(stage, rings(stage), bend=lambda a, b: arc(a, b, stage.middle), ease=0, is_polar=True)
    pave(
        stage, trails, dice.uniform(0.15, 0.6), *dice.choice([(ink, None), (paper, ink), (dice.pale(), ink)])
    )
    return peopled(stage, trails, dice.choice(CASTS), 10)


def rounded_panel(dice: Dice) -> Painting:
    """Paths of the paper's colour, cut through a rounded panel."""
    paper, colour = two_tones(dice)
    stage = Stage(dice, paper, (12, 20), "sides", margin=1.1)
    stage.room &= stage.panel(0, radius := dice.uniform(20, 150))
    stage.page.paint(panel := stage.panel(0.6 * stage.pitch, radius + 0.6 * stage.pitch), colour)
    trails = (
        Trails(stage, lattice(stage), ease=dice.choice([0, 3, 10])) if dice.chance(0.6) else Trails(stage)
    )
    pave(stage, trails, dice.uniform(0.3, 0.6), paper, colour)
    decorate(stage, (cast := dice.choice(CASTS))[2], dice.randint(0, 10), taken=panel)
    return peopled(stage, trails, cast, 0)


def rivalry(dice: Dice, *, rivals_start: bool) -> Painting:
    """Return a page on which only one of several rivals is joined to the other end."""
    paper, ink = two_tones(dice)
    stage, cast = Stage(dice, paper, (9, 17), "rivals"), dice.choice(CASTS)
    stage.room &= ~stage.page.lines([stage.spots[:-1]], 2 * stage.berth)
    trails = Trails(stage, lattice(stage), ease=6) if dice.chance(0.3) else Trails(stage)
    pave(
        stage,
        trails,
        dice.uniform(0.15, 0.55),
        *dice.choice([(ink, None), (paper, ink), (dice.vivid(), ink)]),
    )
    if not rivals_start:
        stage.page.start, stage.page.finish = stage.page.finish, stage.page.start
    decorate(stage, cast[2], dice.randint(0, 10))
    mark_ends(
        stage,
        cast,
        trails.tips,
        trails.outward,
        dice.pick(picture=2, picture_arrow=1),
        rivals_start=rivals_start,
    )
    return published(stage)


def who_gets_there(dice: Dice) -> Painting:
    """Several characters set out, and one can reach the goal."""
    return rivalry(dice, rivals_start=True)


def which_prize(dice: Dice) -> Painting:
    """One character sets out, and can reach one of several goals."""
    return rivalry(dice, rivals_start=False)


def toy_roads(dice: Dice) -> Painting:
    """Roads with a dashed middle line."""
    stage = Stage(dice, dice.choice([WHITE, dice.colour((0.2, 0.6), (0.75, 0.95), (0.1, 0.4))]), (8, 14))
    stage.add_islands(dice.randint(0, 4), 55)
    trails = Trails(stage, lattice(stage), ease=dice.randint(2, 10)) if dice.chance(0.5) else Trails(stage)
    pave(
        stage,
        trails,
        dice.uniform(0.35, 0.56),
        np.full(3, dice.uniform(50, 140)),
        dice.choice([None, WHITE, BLACK]),
    )
    stage.page.paint(stage.page.lines(trails.lines[:, 1:4], 2), dice.choice([WHITE, (60, 220, 250)]))
    return peopled(stage, trails, TOWN, 35)


def sea_currents(dice: Dice) -> Painting:
    """Broad currents, tinted or clear, through water full of bubbles."""
    water = dice.colour((0.55, 0.95), (0.45, 0.85), (0.48, 0.62))
    stage = Stage(dice, water, (8, 16))
    mottle(stage, 0.7 * water)
    speckle(stage, (water + WHITE) / 2, dice.randint(20, 120), dice.uniform(2, 6))
    stage.add_islands(dice.randint(0, 3), 60)
    colour, kerb = dice.choice([(0.3 * water + 0.7 * WHITE, None), (dice.pale(), water / 3), (water, WHITE)])
    pave(stage, trails := Trails(stage, ease=36), dice.uniform(0.35, 0.6), colour, kerb)
    return peopled(stage, trails, SEA, 25)


def shape_tunnels(dice: Dice) -> Painting:
    """Tunnels through a huge fruit, cake or animal."""
    stage = Stage(
        dice, dice.choice([WHITE, dice.colour((0, 0.25), (0.95, 1))]), (15, 23), "flanks", margin=0.6
    )
    page, size = stage.page, 2 * stage.half.min() + stage.pitch
    fit(page, emoji(dice, "🍎🎃🍓🧁🐡🍪🧀🌰🥚"), stage.middle, size, mark=True)
    body, page.mark = grow((page.mark > 0) * np.uint8(255), -0.5 * stage.pitch), page.blank()
    stage.room &= body
    trails = Trails(stage, lattice(stage), ease=4) if dice.chance(0.5) else Trails(stage)
    colour = dice.choice([stage.paper, stage.paper, 0.35 * dice.vivid()])
    pave(stage, trails, dice.uniform(0.35, 0.52), colour, ink_on(colour))
    return peopled(stage, trails, MEADOW, 0)

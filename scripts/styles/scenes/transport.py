"""Roads, rails and pipes."""

import numpy as np
from training.dice import Dice

from styles.painting import Painting
from styles.scenes.stage import GREEN, INK, SAND, WHITE, Cast, Scene, sideways, unit


def town_roads(dice: Dice) -> Painting:
    """Asphalt streets with pavements and lane marks, among houses and trees."""
    grass = dice.colour((0.3, 0.7), (0.7, 0.92), dice.choice([GREEN, GREEN, SAND]))
    scene = Scene(dice, grass, (10, 18), wobble=dice.choice([0, 0, 0.18]), decoys=dice.chance(0.3))
    scene.lawn()
    road = scene.lay_paths(dice.uniform(0.36, 0.56), dice.choice([0, 0.5, 1]))
    if dice.chance(0.75):
        scene.trace(scene.width + 0.11, dice.colour((0, 0.1), (0.8, 1)))
    scene.ink(road, dice.colour((0, 0.2), (0.22, 0.55), (0.55, 0.7)))
    scene.ink(scene.ticks(dice.choice([0.3, 0.45]), 0.15, 0.03), dice.choice([WHITE, WHITE, (40, 215, 250)]))
    casts = [
        Cast("🚌", "🏫", "🚧", "Drive the bus to school"),
        Cast("🚑", "🏥", "🚧", "Help the ambulance"),
        Cast("🚗🚙🚕", "⛽🏁", "🚧⛔", "Which road should the car take?"),
    ]
    return scene.dressed(casts, "🌳🌲🌳🏠🏢🌷", 45, INK)


def race_track(dice: Dice) -> Painting:
    """A winding circuit with striped kerbs, on grass or desert."""
    ground = dice.colour((0.4, 0.75), (0.65, 0.95), dice.choice([GREEN, SAND]))
    scene = Scene(
        dice, ground, (10, 17), cells=dice.pick(hexagon=2, square=1), wobble=0.1, oval=dice.chance(0.4)
    )
    scene.ink(scene.specks(500, 2), ground * 0.8)
    track = scene.lay_paths(dice.uniform(0.32, 0.44))
    kerb = scene.band(scene.width + 0.15)
    scene.ink(kerb, WHITE)
    stripes = scene.ticks(0.25, scene.width + 0.1, 0.11, crosswise=True)
    scene.ink(kerb & stripes, dice.choice([(40, 40, 220), (40, 40, 220), (200, 90, 20), INK]))
    scene.ink(track, np.full(3, dice.uniform(45, 120)))
    if dice.chance(0.5):
        scene.trace(0.02, WHITE, 0.8)
    return scene.dressed([Cast("🏎🏍🚗", "🏁🏆", "🚧", "Race to the finish!")], "🌴🌵🌳", 20, INK)


def railway(dice: Dice) -> Painting:
    """Rails on wooden sleepers, with or without ballast, across the countryside."""
    land = dice.choice([dice.colour((0.3, 0.6), (0.78, 0.92), GREEN), dice.pale()])
    scene = Scene(dice, land, (11, 18), wobble=dice.choice([0, 0.15]), sky=dice.choice([0, 0.2]))
    if scene.horizon > scene.heading:
        scene.landscape(land)
    bed = scene.lay_paths(dice.uniform(0.36, 0.48))
    if dice.chance(0.6):
        scene.ink(bed, dice.colour((0.05, 0.3), (0.72, 0.9), SAND))
    sleepers = scene.ticks(dice.uniform(0.15, 0.22), scene.width - 0.06, 0.06, crosswise=True)
    scene.ink(sleepers, dice.colour((0.5, 0.8), (0.45, 0.7), (0.05, 0.09)))
    gauge = 0.58 * scene.width
    scene.ink(scene.band(gauge + 0.05) & ~scene.band(gauge - 0.05), dice.colour((0, 0.2), (0.15, 0.4)))
    cast = Cast("🚂", "🚉🏠🏰", "🚧", "Help the train get there")
    return scene.dressed([cast], "🌲🌳🌻🌲🌾", 40, INK)


def pipes(dice: Dice) -> Painting:
    """Shiny pipes with collars, on a tiled wall."""
    is_dark = dice.chance(0.3)
    paper = dice.colour((0.3, 0.6), (0.18, 0.3)) if is_dark else dice.pale()
    scene = Scene(dice, paper, (11, 22), decoys=dice.chance(0.3))
    grout, tile = scene.page.blank(), dice.randint(28, 70)
    grout[::tile] = grout[:, :: tile * dice.randint(1, 2)] = 255
    scene.ink(grout, paper * 0.8)
    pipe = scene.lay_paths(dice.uniform(0.3, 0.5), dice.uniform(0.4, 0.9))
    metal, width = dice.colour(dice.choice([(0, 0.1), (0.5, 0.9)]), (0.65, 0.9)), scene.width
    scene.trace(width + 0.06, metal * 0.35)
    scene.ink(pipe, metal * 0.8)
    scene.trace(0.62 * width, metal, shift=-0.07 * width)
    scene.trace(0.14 * width, WHITE, 0.6, shift=-0.18 * width)
    joints = scene.lines[dice.arrays.random(len(scene.lines)) < dice.uniform(0.3, 0.8)]
    half = sideways(unit(joints[:, 1] - joints[:, 0])) * 0.55 * width * scene.pitch
    collars = np.stack([joints[:, 0] - half, joints[:, 0] + half], axis=1)
    scene.ink(scene.page.lines(collars, 0.14 * scene.pitch), metal * 0.5)
    scene.ink(scene.page.lines(collars, 0.08 * scene.pitch), metal * 1.1)
    casts = [
        Cast("🚰💧", "🌷🌻🛁", "🕸", "Where does the water go?"),
        Cast("🐭🐀", "🧀", "🐱", "Find the cheese"),
    ]
    return scene.dressed(casts, "🔧🔩🔨", 8, WHITE if is_dark else INK)

"""Whole pages of each kind, from a seed."""

import random

from known_pages import plans
from known_pages.camera import photographed, scanned
from known_pages.sheet import GREEN, RED, Sheet

A4 = (1240, 1754)  # at 150 dpi


def printed(seed, *, zoom=1, cols=None):
    """A grid with a title, a footer, and words at its openings."""
    dice = random.Random(seed)
    cols = cols or round(6 * 10 ** dice.random())
    wall = dice.choice([0.08, 0.12, 0.2, 0.5])
    sheet = Sheet([round(side * zoom) for side in A4], smooth=zoom < 2)
    plan = plans.carve(plans.squares(round(cols * 1.25), cols), seed)
    plan = sheet.maze(plan, [side * zoom for side in (140, 340, 1100, 1540)], wall=wall)
    sheet.words(plan, (34 + 0.4 * wall * sheet.pitch / zoom) * zoom)
    sheet.text((620 * zoom, 150 * zoom), "Find the way through", 72 * zoom)
    sheet.text((140 * zoom, 1680 * zoom), "Name: ______________     Date: _________", 28 * zoom, "grey", "lm")
    return sheet.page()


def scan(seed):
    return scanned(printed(seed), random.Random(seed).uniform(-8, 8), seed)


def photo(seed):
    dice = random.Random(seed)
    return photographed(printed(seed, cols=dice.randint(8, 30)), seed, degrees=dice.uniform(-15, 15))


def worksheet(seed):
    """A coloured maze in a frame, with pictures that touch its walls."""
    dice = random.Random(seed)
    sheet = Sheet((900, 1100), (255, 250, 232))
    cols = dice.randint(9, 16)
    plan = plans.carve(plans.squares(cols, cols), seed, ends=("left", "right"))
    plan = sheet.maze(plan, (150, 300, 750, 900), wall=0.2, ink=dice.choice(["teal", "indigo", "sienna"]))
    sheet.frame(24, 7, (240, 130, 60))
    sheet.text((450, 110), "Help the cat get home", 56, (200, 70, 40))
    sheet.arrows(plan, length=70 / sheet.pitch)
    sheet.cat((260, 238), 60)
    sheet.cat((640, 970), 55, (190, 190, 200))
    return sheet.page()


def shaped(cells, seed, ends=("top", "bottom")):
    sheet = Sheet((800, 800))
    plan = sheet.maze(plans.carve(cells, seed, ends=ends), (80, 80, 720, 720), wall=0.14)
    sheet.arrows(plan, colours=(GREEN, RED))
    return sheet.page()


def circular(seed):
    return shaped(plans.rings(6 + seed % 5), seed, ("top", "centre"))


def hexagonal(seed):
    return shaped(plans.hexagons(6 + seed % 6), seed)


def triangular(seed):
    return shaped(plans.triangles(12 + seed % 6), seed, ("top left", "bottom right"))


def drawn(seed):
    """In pen on ruled paper, closed all round, with a dot at each end."""
    sheet = Sheet((900, 900), (250, 248, 240))
    sheet.ruling(37)
    cells = plans.squares(5 + seed % 4, 6 + seed % 3)
    plan = plans.wobbly(plans.carve(cells, seed, ends=("bottom left", "top right"), closed=True), seed)
    sheet.dots(sheet.maze(plan, (110, 110, 790, 790), wall=0.05, ink=(35, 40, 95)))
    return photographed(sheet.page(), seed, tilt=0.05, degrees=-6)


KINDS = {
    kind.__name__: kind for kind in (printed, scan, photo, worksheet, circular, hexagonal, triangular, drawn)
}

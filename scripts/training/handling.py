"""What happens to a printed maze: pencil attempts, drawn answers, a book's gutter and a printer's streak."""

import cv2
import numpy as np

from training.sheet import contrast, stroke


def draw_attempt(dice, sheet, layout, style, pitch):
    """A line along the corridors, which is no wall."""
    by_hand, free = dice.chance(0.6), (1 - style.width) * pitch
    route = layout.route
    if by_hand:
        route = dice.ripple(pitch * dice.scale(1, 3), dice.uniform(0.05, 0.3) * (1 - style.width))(route)
    broken = dice.chance(0.18)
    pencil = np.full(3, dice.uniform(35, 170))
    tries = (dice.choice([pencil, pencil, dice.vivid()] if by_hand else [dice.vivid()]) for _ in range(9))
    # A shaky line is told from printed walls by its shape, however dark it is.
    least = 15 if by_hand and style.manner in ("line", "block") else 60
    unlike = (c for c in tries if contrast(c, style.paper) > 0.15 and np.abs(c - style.ink).max() > least)
    colour = style.ink if broken and style.dashes is None and dice.chance(0.6) else next(unlike, None)
    if colour is None:
        return
    widest = 0.12 if broken else 0.25 if by_hand else 0.55
    mask = stroke(
        sheet.blank(),
        route,
        max(free * dice.choice([dice.scale, dice.uniform])(0.04, widest), 0.8 * sheet.zoom),
    )
    if broken:
        mask &= slanting_gaps(dice, sheet.shape, max(pitch * dice.uniform(0.2, 0.4), 3 * sheet.zoom), 0.45)
    if by_hand:
        pressure = 1 - dice.uniform(0, 0.6) * dice.field(sheet.shape, dice.scale(2, 30)).clip(0, 1)
        mask = cv2.multiply(mask, cv2.convertScaleAbs(pressure, alpha=255), scale=1 / 255)
    sheet.paint(mask & ~sheet.mark, colour, dice.choice([1, dice.uniform(0.6, 1)]))


def slanting_gaps(dice, shape, period, share):
    """A mask that cuts upright and level lines into dashes, and thick ones into hatching."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    return ((x + dice.choice([1, -1]) * y) % period >= share * period) * np.uint8(255)


def draw_band(dice, sheet, style, pitch):
    """A gutter's shadow or a pale streak right across the page. The walls go on beneath it."""
    place, axis = dice.arrays.uniform(0.25, 0.75, 2) * sheet.size, dice.randrange(2)
    along = np.array([dice.choice([0, dice.gauss(0, 0.03)]), 1])[:: 1 - 2 * axis] * sheet.size.max()
    line = [[place - along, place + along]]
    if dice.chance(0.5):
        sheet.paint(stroke(sheet.blank(), line, pitch * dice.uniform(0.1, 0.4)), style.paper)
    else:
        shadow = stroke(sheet.blank(), line, pitch * dice.uniform(0.4, 1.3))
        sheet.paint(
            cv2.GaussianBlur(shadow, (0, 0), pitch * dice.uniform(0.12, 0.4)),
            np.zeros(3),
            dice.uniform(0.4, 0.85),
        )

"""Extra walls across corridors, so that the network does not learn that every maze has a route."""

import cv2
import numpy as np

from training.sheet import contrast, fill

TURNS = np.arange(24) * np.pi / 24
SPOKES = np.column_stack([np.cos(TURNS), np.sin(TURNS)])
THINNEST_LABEL = 1.9  # seen px


def draw_barriers(dice, sheet, pitch):
    """Draw and label a few walls across the floor: most like their neighbours, some thinner or coloured."""
    floor = sheet.inside & ~sheet.wall & ~cv2.dilate(sheet.mark | sheet.tunnel, None, iterations=2)
    if (places := cv2.findNonZero(floor)) is None:
        return
    places = places.reshape(-1, 2)
    for _ in range(dice.randint(1, 2 + min(12, int(len(places) / pitch**2 / 12)))):
        if not (span := _span_across(sheet, dice.choice(places), pitch)):
            continue
        ends, ink, width, paper = span
        manner = dice.pick(like=7, thin=1.5, coloured=1)
        width *= dice.uniform(0.25, 0.6) if manner == "thin" else dice.uniform(0.6, 1.05)
        width = max(min(width, 0.5 * pitch), 0.45 * sheet.zoom)
        ink = dice.choice([dice.vivid(), dice.dark(), (ink + paper) / 2]) if manner == "coloured" else ink
        if contrast(ink, paper) * min(1, width / sheet.zoom) < 0.12:
            continue
        along = np.diff(ends, axis=0)[0, ::-1] * (1, -1) / np.hypot(*np.diff(ends, axis=0)[0])
        bar, label = (
            fill(sheet.blank(), [np.concatenate([ends - along * half, ends[::-1] + along * half])])
            for half in np.maximum([width - 1, max(width, THINNEST_LABEL * sheet.zoom) - 1], 0) / 2
        )
        sheet.paint(bar, ink, min(1, width))
        sheet.wall |= label
        sheet.ends.append(ends.mean(axis=0))


def _span_across(sheet, place, pitch):
    """Return the two ends of the shortest line from wall to wall, the walls' ink and width, and the floor."""
    steps = np.arange(int(1.6 * pitch))[:, None]
    rays = place + np.array([1, -1])[:, None, None, None] * SPOKES[:, None] * steps
    xs, ys = np.moveaxis(np.clip(rays.round().astype(int), 0, sheet.size - 1), -1, 0)
    is_wall = sheet.wall[ys, xs] > 0
    reach = np.where(is_wall.any(axis=2), is_wall.argmax(axis=2), len(steps))
    # Whole pixels make neighbouring directions tie, and the middle one of those is square to the walls.
    chords = reach.sum(axis=0)
    turn = (
        np.roll(chords, 2) + np.roll(chords, 1) + chords + np.roll(chords, -1) + np.roll(chords, -2)
    ).argmin()
    if chords[turn] > 1.3 * pitch or reach[:, turn].min() < chords[turn] / 5:
        return None
    paper, ends, sides = sheet.pixels[place[1], place[0]].astype(float), [], []
    for side, first in enumerate(reach[:, turn]):
        last = first + np.append(is_wall[side, turn, first:], False).argmin()
        colours = sheet.pixels[ys[side, turn, first:last], xs[side, turn, first:last]].astype(float)
        strength = np.abs(colours - paper).sum(axis=1)
        ends.append(rays[side, turn, min((first + last) // 2, first + 2 * sheet.zoom)])
        sides.append((np.count_nonzero(strength > strength.max() / 2), colours[strength.argmax()]))
    width, ink = min(sides, key=lambda side: side[0])
    return np.array(ends), ink, width, paper

"""The silhouettes of mazes, as masks."""

import math

import cv2
import numpy as np

from training.sprites import lettering

SIDE = 192  # px of the mask, which stretches over the maze's box


def silhouette(dice, shape, size):
    mask = np.zeros((SIDE, SIDE), np.uint8)
    if shape in ("box", "notched"):
        mask[:] = 1
        for _ in range(dice.randint(1, 5) if shape == "notched" else 0):
            mask = np.rot90(mask, dice.randrange(4)).copy()
            left = dice.choice([0, 0, dice.randrange(SIDE * 2 // 3)])
            mask[: dice.randint(10, 60), left : left + dice.randint(15, 70)] = 0
    elif shape == "letters":
        text = "".join(
            dice.choices("ABCDEFGHKMNOPRSTUWXYZ23458", k=round(size[0] / size[1] * 1.2 + dice.random()))
        )
        mask = (
            cv2.resize(lettering(text or "S", "sans", dice.choice([500, 700, 900])), (SIDE, SIDE)) > 100
        ).astype(np.uint8)
        row = dice.randrange(SIDE - 14)
        mask[row : row + math.ceil(SIDE / size[1]), SIDE // 8 : -SIDE // 8] |= len(text) > 1
    elif shape == "islands":  # joined by bridges one corridor wide
        mask[:] = 1
        for left in range(dice.randint(30, 70), SIDE - 40, dice.randint(55, 90)):
            row, gap = dice.randrange(int(size[1])), np.s_[left : left + dice.randint(12, 30)]
            mask[:, gap] = 0
            mask[int(row * SIDE / size[1]) : int((row + 1) * SIDE / size[1]), gap] = 1
    elif shape == "creature":
        cv2.ellipse(
            mask, ((96, 96), (dice.uniform(110, 170), dice.uniform(80, 130)), dice.uniform(0, 180)), 1, -1
        )
        for _ in range(dice.randint(2, 6)):
            tip = 96 + dice.direction() * dice.uniform(50, 75)
            cv2.line(mask, (96, 96), tip.astype(int), 1, dice.randint(18, 40))
            cv2.circle(mask, tip.astype(int), dice.randint(8, 22), 1, -1)
        mask = (cv2.blur(mask * 255, (7, 7)) > 127).astype(np.uint8)
    else:
        count = {"disc": 90, "blob": 90, "star": 2 * dice.randint(4, 8)}.get(shape) or dice.choice(
            [3, 4, 5, 6, 6, 8]
        )
        angles = np.arange(count) * math.tau / count + dice.choice([0, math.pi / 2])
        radii = np.ones(count)
        if shape == "star":
            radii[::2] = dice.arrays.uniform(0.5, 0.75, count // 2)
        elif shape == "blob":
            radii += sum(
                dice.uniform(0, 0.4 / k) * np.sin(k * angles + dice.uniform(0, 7)) for k in range(2, 7)
            )
        points = np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None]
        points = (points - points.min(0)) / np.ptp(points, axis=0) * (SIDE - 1)
        cv2.fillPoly(mask, [points.round().astype(np.int32)], 1)
    return mask


def covers(mask, points, size):
    """Which points lie in the mask, when it is stretched over a box of `size` from the origin."""
    x, y = np.floor(points / size * SIDE).astype(int).T
    return (
        (x >= 0) & (y >= 0) & (x < SIDE) & (y < SIDE) & (mask[y.clip(0, SIDE - 1), x.clip(0, SIDE - 1)] > 0)
    )


def border(mask, size, step):
    """The mask's outer edge as a clockwise loop of points about `step` apart."""
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    corners = cv2.approxPolyDP(max(contours, key=len), 0.9, True)[::-1, 0] * size / (SIDE - 1)
    pairs = zip(corners, np.roll(corners, -1, 0), strict=True)
    return np.concatenate(
        [np.linspace(a, b, int(math.dist(a, b) / step) + 1, endpoint=False) for a, b in pairs]
    )

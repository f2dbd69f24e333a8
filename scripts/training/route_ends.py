"""Which two places a person would take for a maze's ends.

`Sheet.ends` is no such list: it holds every opening and the centre of every mark, to weight the wall loss.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np

# Ranks. The best two claims of a maze are its ends, and claims that tie share what is left.
COMMON_GOAL, SIGNED_OPENING, INNER_MARK, PICTURED_OPENING, SIGNED_ROOM = 6, 5, 4.5, 4, 3.5
OPENING, PICTURE_ROOM, TOKEN, EMPTY_ROOM = 3, 2.5, 2, 1


@dataclass
class Claim:
    point: np.ndarray  # in the gap of an opening, or on a mark, or amid a room
    rank: float
    radius: float = 0.0  # of the mark or the room, in sheet px
    signs: list = field(default_factory=list)  # where the marks of an opening are
    unseen_rank: float | None = None  # an opening's rank, if none of its marks is in the picture
    lean: int = 0  # 1 where its marks say start, and -1 where they say finish


def settle(mazes, homography, pitches, step):
    """Rows of x, y, spread, chance, lean and the number of the maze, in seen pixels."""
    size, rows = np.array(pitches.shape[::-1]), []

    def seen(points):
        return cv2.perspectiveTransform(np.array([points], float), homography)[0] if len(points) else []

    def rank(claim):
        if claim.unseen_rank is None or any(((p > -1) & (p < size)).all() for p in seen(claim.signs)):
            return claim.rank
        return claim.unseen_rank

    for number, claims in enumerate(mazes):
        ranks = np.array([rank(claim) for claim in claims])
        if ranks.max(initial=0) < TOKEN:  # closed and unmarked
            continue
        for claim, own in zip(claims, ranks, strict=True):
            chance = np.clip((2 - (ranks > own).sum()) / (ranks == own).sum(), 0, 1)
            if chance and own:
                x, y = np.clip(seen([claim.point])[0], 0, size - 1)
                spread = spread_of(pitches[int(y), int(x)], claim.radius / step)
                rows.append((x, y, spread, chance, claim.lean * (own == claim.rank), number))
    return np.reshape(rows, (-1, 6))


def spread_of(pitch: float, radius: float = 0) -> float:
    """Return the width of an end's peak in pixels. The radius, of its mark or room, is in pitches."""
    return float(np.clip(max(0.42, 0.3 * radius) * pitch, 3, 20))


def heatmap(shape, ends):
    heat = np.zeros(shape, np.float32)
    for x, y, spread, chance in ends[:, :4]:
        down, across = (
            np.exp(-0.5 * ((np.arange(n) - at) / spread) ** 2) for n, at in zip(shape, (y, x), strict=True)
        )
        np.maximum(heat, np.outer((chance * down).astype(np.float32), across.astype(np.float32)), out=heat)
    return heat

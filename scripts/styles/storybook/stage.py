"""The layout of a page: where its maze, its characters and its big pictures go."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from training.dice import Dice

from styles.mazes import Points
from styles.painting import Mask, Painting

WHITE, BLACK = np.full(3, 255.0), np.full(3, 25.0)
HEADER, FOOTER = 58, 112  # px kept for a title, and for an answer inset


class Stage:
    """A blank page, with `spots` for the characters at the maze's ends and the `room` left for the maze."""

    def __init__(
        self, dice: Dice, paper: ArrayLike, across: tuple[float, float], ends: str = "", margin: float = 0
    ) -> None:
        """`across` bounds the number of corridors side by side. `margin` is in characters' heights."""
        width, height = dice.randint(580, 860), dice.randint(640, 880)
        self.dice, self.paper, self.figure = dice, np.asarray(paper, float), dice.uniform(85, 160)
        self.has_title, self.has_inset = dice.chance(0.6), height > 740 and dice.chance(0.35)
        self.low = np.array([14.0, HEADER if self.has_title else 14])
        self.high = np.array([width - 14.0, height - (FOOTER if self.has_inset else 14)])
        self.middle, span = (self.low + self.high) / 2, self.high - self.low
        self.pitch = max(26, span.min() / dice.scale(*across))
        self.page = Painting((width, height), paper, self.pitch)
        if margin:
            self.figure = min(self.figure, 100)
        self.half = span / 2 - self.pitch / 2 - self.figure * (margin or dice.uniform(0, 0.45))
        self.spots = self.middle + places(dice, ends) * (span - self.figure) / 2
        self.room = self.panel(0, dice.choice([5, 60, 150])) & ~self.page.discs(self.spots, self.berth)
        self.islands: list[Points] = []
        self.answer = self.spots

    @property
    def berth(self) -> float:
        """How far from a character's spot the middles of the corridors keep."""
        return 0.55 * (self.figure + self.pitch)

    def panel(self, beyond: float, radius: float) -> Mask:
        """Return a mask of the maze's box, grown by some pixels and with rounded corners."""
        radius = min(radius, self.half.min() + beyond - 1)
        signs = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]).repeat(12, axis=0)
        return self.page.polygons([self.middle + signs * (self.half + beyond - radius) + radius * ring(48)])

    def holds(self, points: Points) -> NDArray[np.bool_]:
        """Return whether each point lies in the room."""
        x, y = np.clip(points, 0, np.array(self.page.shape[::-1]) - 1).astype(int).T
        return self.room[y, x] > 0

    def add_islands(self, count: int, radius: float) -> None:
        """Take up to so many discs out of the room, apart from each other and from the characters."""
        for _ in range(20 * count):
            at = self.middle + self.dice.direction() * self.dice.random() ** 0.5 * (self.half - radius)
            gap = np.hypot(*(np.vstack([self.spots, *self.islands]) - at).T).min()
            if len(self.islands) < count and gap > radius + max(radius, self.berth) + 1.5 * self.pitch:
                self.islands.append(at)
                cv2.circle(self.room, at.astype(int), int(radius), 0, -1)


def ring(count: int) -> Points:
    """Return so many points round the unit circle."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def places(dice: Dice, ends: str) -> Points:
    """Return where the ends lie, from -1 to 1 across and down. All but the last are rivals for one end."""
    near, far = dice.uniform(-1, 1), dice.uniform(-1, 1)
    choices = {
        "corners": [(-1, -1), (1, 1)],
        "sides": [(-1, near), (1, far)],
        "one_side": [(-1, -1), (-1, 1)],
        "centre": [(-1, dice.choice([-1, near])), (0, 0)],
        "rivals": [*((-1, y) for y in np.linspace(-0.85, 0.85, dice.randint(2, 3))), (1, far)],
        "flanks": [(-1, near * 0.6), (1, far * 0.6)],
        "downward": [(near, -1), (far * 0.8, 0.85)],
    }
    ends = ends or dice.pick(corners=4, sides=4, one_side=1, centre=1)
    spots = np.array(choices[ends], float)
    if ends in ("flanks", "downward"):
        return spots
    return spots[:, :: dice.choice([1, -1])] * (dice.choice([1, -1]), dice.choice([1, 1, -1]))

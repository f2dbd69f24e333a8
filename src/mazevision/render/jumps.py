"""How a jump looks: an arc of dots, from where the route leaves off to where it goes on."""

from collections.abc import Iterator

import numpy as np

from mazevision.formats.figure import WHITE, Color, Stroke
from mazevision.maze.graph import Points

BOW = 0.15  # of a jump's length, so that it runs along no corridor
SPACING, END_DOT = 1.8, 1.7  # line widths


def jump_strokes(jumps: Points, width: float, color: Color) -> Iterator[Stroke]:
    """Yield an arc of dots for each jump, given as its two points, to suit a route of this width."""
    for tail, head in jumps:
        shares = np.linspace(0, 1, 2 + int(np.hypot(*(head - tail)) / (SPACING * width)))[:, None]
        dots = tail + shares * (head - tail) + 4 * BOW * shares * (1 - shares) * (head - tail)[::-1] * (1, -1)
        yield Stroke(dots[:, None], 0.8 * width, WHITE)
        yield Stroke(dots[:, None], 0.5 * width, color)
        yield Stroke(dots[[0, -1], None], END_DOT * width, color)
        yield Stroke(dots[[0, -1], None], 0.8 * width, WHITE)

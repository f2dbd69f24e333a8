"""Telling a row that has lost a character from one whose opening an editor has trimmed. Both end early."""

import numpy as np

from mazevision.formats.text.plan import FloorPlan, has_border, openings
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Mask

MOST_SHORT_ROWS = 1 / 3  # with more, the maze has no wall down its right side
SMALLEST_LATTICE = 7  # tiles a side; in less, walls may fall on a lattice by chance


def lost_character_doubts(plan: FloorPlan) -> tuple[Doubt, ...]:
    """Return a doubt for each line that stops before the right border, unless trimming explains that."""
    walls, layout = plan.walls, plan.layout
    if layout is None or not has_border(walls):
        return ()
    texts = [line.text for line in layout.lines]
    usual = np.median([len(text) for text in texts])
    is_short = np.array([len(text) < usual and len(text.rstrip()) <= layout.offsets[-1] for text in texts])
    is_short &= ~walls[:, -1]
    if not 0 < is_short.mean() <= MOST_SHORT_ROWS:
        return ()
    is_suspect = _blind_openings(walls)
    if not layout.is_line_art:
        is_suspect |= _row_off_lattice(walls)
    if _has_spare_opening(plan):
        is_suspect |= [text.endswith(" ") for text in texts]  # so nothing has trimmed it
    numbers = sorted({layout.lines[row].number for row in np.flatnonzero(is_short & is_suspect).tolist()})
    places = (f"the end of line {number}" for number in numbers)
    return tuple(Doubt(Concern.CHARACTER, details=("missing character", at, "floor")) for at in places)


def _blind_openings(walls: Mask) -> Mask:
    """Return, for each row, whether a gap in its right border would lead nowhere."""
    leads_in = np.pad(~walls[:, -2:].any(axis=1), 1)
    is_blind: Mask = ~(leads_in[:-2] | leads_in[1:-1] | leads_in[2:])
    is_blind[[0, -1]] &= walls[[0, -1], 0]  # corners that are missing on both sides are rounded
    return is_blind


def _row_off_lattice(walls: Mask) -> Mask:
    """Return, for each row, whether it alone breaks the maze's pattern of cells and corner posts."""
    is_off = np.zeros(len(walls), np.bool_)
    if min(walls.shape) >= SMALLEST_LATTICE:
        is_off[1::2] = walls[1::2, 1:-1:2].any(axis=1)
        is_off[::2] = ~walls[::2, 2:-1:2].all(axis=1)
    return is_off if is_off.sum() == 1 else np.zeros_like(is_off)


def _has_spare_opening(plan: FloorPlan) -> bool:
    """Return whether the border has more openings than are needed for a start and a finish."""
    marked = {mark.tile for mark in plan.marks}
    return len(marked) + sum(map(marked.isdisjoint, openings(plan.walls))) > 2

"""Reading a maze in which walls and floor are whole blocks, in no pattern of cells and posts."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.vision.lattice import EXACT_PITCH, cell_centres, lattice_pitch
from mazevision.vision.records import BLOCKED, CLEAR, SOLID, Opening, Reading, Sighting, Tiling
from mazevision.vision.view import sample, sample_around, square

BLOCK_CORE = 0.28  # of a block, either side of its middle: all wall or all floor


def read_blocks(sighting: Sighting, corners: Points) -> Reading | None:
    centres, side = cell_centres(corners), lattice_pitch(corners)
    inside = (sample(sighting.inside, centres) > 127) & sighting.view.shows(centres)
    if inside.sum() < 25:
        return None
    spread = (-BLOCK_CORE, 0, BLOCK_CORE) if side > EXACT_PITCH else (0,)
    down, across = np.diff(corners, axis=0)[:, 1:], np.diff(corners, axis=1)[1:]
    ink = sample_around(sighting.wall, centres, down, across, [(a, b) for a in spread for b in spread])
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    crop = np.s_[top : top + height, left : left + width]
    ink, centres, inside = ink.mean(axis=0)[crop] / 255, centres[crop], inside[crop]
    usable, floor = inside & (ink < SOLID), inside & (ink < BLOCKED)
    if floor.sum() < 8:
        return None
    numbers = np.cumsum(usable).reshape(usable.shape) - 1
    edges = np.concatenate(
        [
            np.column_stack([numbers[first][both], numbers[second][both]])
            for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]))
            for both in [usable[first] & usable[second]]
        ]
    )
    rim = floor & (cv2.erode(inside.view(np.uint8), square(1), borderValue=(0,)) == 0)
    count, runs = cv2.connectedComponents(rim.view(np.uint8), connectivity=4)
    openings = []
    for run in range(1, count):
        row, col = (tiles := np.argwhere(runs == run))[len(tiles) // 2]
        beyond = np.pad(~inside, 1, constant_values=True)[row : row + 3, col : col + 3]
        step = (np.argwhere(beyond) - 1).sum(axis=0)
        outward = step[0] * down[crop][row, col] + step[1] * across[crop][row, col]
        openings.append(Opening(int(numbers[row, col]), outward / (np.hypot(*outward) + 1e-9), 0.0))
    return Reading(
        sighting=sighting,
        points=centres[usable],
        edges=edges,
        blocked=ink[usable][edges].max(axis=1),
        clearance=np.full(usable.sum(), side / 2),
        openings=tuple(openings),
        pitch=2 * side,
        corridor_width=side,
        cells=usable.sum() / 2,
        untidy=float(((ink > CLEAR / 2) & (ink < 1 - CLEAR / 2))[inside].mean()),
        tiling=Tiling(~floor, np.argwhere(usable), (height, width)),
    )

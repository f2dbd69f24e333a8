"""Reading a maze in which walls and floor are whole blocks, in no pattern of cells and posts."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Mask, Points
from mazevision.maze.scene import BLOCKED, SOLID, Reading, Tiling
from mazevision.vision.arrays import HALF
from mazevision.vision.grid.edges import UNCLEAR
from mazevision.vision.grid.lattice import EXACT_PITCH, cell_centres, lattice_pitch, outer_corners
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import sample, sample_around, square

BLOCK_CORE = 0.28  # of a block, either side of its middle: all wall or all floor


def read_blocks(image: MazeImage, corners: Points) -> Reading | None:
    """Return the maze as whole blocks of wall or floor between these lattice points; None if too small."""
    centres, side = cell_centres(corners), lattice_pitch(corners)
    inside = (sample(image.inside, centres) > HALF) & image.view.shows(centres)
    if inside.sum() < 25:
        return None
    spread = (-BLOCK_CORE, 0, BLOCK_CORE) if side > EXACT_PITCH else (0,)
    down, across = np.diff(corners, axis=0)[:, 1:], np.diff(corners, axis=1)[1:]
    ink = sample_around(image.wall, centres, down, across, [(a, b) for a in spread for b in spread])
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    crop = np.s_[top : top + height, left : left + width]
    ink, inside = ink.mean(axis=0)[crop] / 255, inside[crop]
    if np.count_nonzero(inside & (ink < BLOCKED)) < 8:
        return None
    reading = block_reading(ink, inside, corners[top : top + height + 1, left : left + width + 1], side)
    # Thin walls slip between the blocks' middles. Seams round every block are no walls.
    passages = reading.points[reading.graph.edges]
    crossed = (sample(image.wall, np.linspace(passages[:, 0], passages[:, 1], 7)) > HALF).any(axis=0)
    stray = min(crossed.sum(), (~crossed).sum()) / inside.sum() if side > EXACT_PITCH else 0
    is_unclear = (ink > UNCLEAR / 2) & (ink < 1 - UNCLEAR / 2)
    return replace(reading, untidy=float(is_unclear[inside].mean() + stray))


def block_reading(ink: Floats, inside: Mask, corners: Points, side: float) -> Reading:
    """Return the reading of a grid of blocks, given how much each is a wall, from 0 to 1."""
    usable, floor = inside & (ink < SOLID), inside & (ink < BLOCKED)
    numbers, pairs = np.cumsum(usable).reshape(usable.shape) - 1, []
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        both = usable[first] & usable[second]
        pairs.append(np.column_stack([numbers[first][both], numbers[second][both]]))
    edges = np.concatenate(pairs)
    rim = floor & (cv2.erode(inside.view(np.uint8), square(1), borderValue=(0,)) == 0)
    count, runs = cv2.connectedComponents(rim.view(np.uint8), connectivity=4)
    middles = [(nodes := numbers[runs == run])[len(nodes) // 2] for run in range(1, count)]
    return Reading(
        points=cell_centres(corners)[usable],
        edges=edges,
        blocked=ink[usable][edges].max(axis=1),
        clearance=np.full(usable.sum(), side / 2),
        openings=np.array(middles, np.int32),
        pitch=2 * side,
        corridor_width=side,
        cells=usable.sum() / 2,
        tiling=Tiling(~floor, np.argwhere(usable), (len(ink), len(ink[0])), outer_corners(corners)),
    )

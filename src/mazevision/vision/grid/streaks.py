"""Lines that cross a whole grid and are no part of it: pale ones from a fold, and dark ones from a gutter."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Points
from mazevision.maze.scene import Quality
from mazevision.vision.arrays import HALF
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import sample, square

SAMPLES = 12  # to a cell


def streaks_in(image: MazeImage, posts: Points, walls: Mask, cover: float) -> Quality:
    """Return a `Quality` with any pale streak or dark band across the grid. `cover` is its share of ink."""
    if image.ink is None:
        return Quality()
    ink, quality = cv2.dilate(image.ink, square(1)), Quality()
    for at, tiles in ((posts, walls), (posts.swapaxes(0, 1), walls.T)):
        stops = np.arange(0, len(at) - 1, 1 / SAMPLES, dtype=np.float32)
        rows, shares = stops.astype(int), (stops % 1)[:, None, None]
        points, is_wall = at[rows] * (1 - shares) + at[rows + 1] * shares, tiles[1::2, ::2][rows]
        broken = np.flatnonzero(is_wall.sum(axis=1) > 2)
        # A drawn wall strays from its line, so it is looked for on either side too.
        for step in sorted(np.linspace(-2, 2, SAMPLES // 2 + 1, dtype=np.float32), key=abs):
            probes = points[broken] + np.gradient(points[broken], axis=1) * step / SAMPLES
            if not len(broken := broken[~((sample(ink, probes) > HALF) & is_wall[broken]).any(axis=1)]):
                break
        if len(broken) and np.ptp(broken) < SAMPLES:  # dashed walls are broken everywhere
            quality = quality._replace(streak_at=image.view.to_page(points[broken].mean(axis=(0, 1))))
        between = ((points[:, 1:] + points[:, :-1]) / 2)[SAMPLES:-SAMPLES]
        dark = between[(sample(image.ink, between) > HALF).all(axis=1)]
        if len(dark) > 2 * cover * SAMPLES:
            quality = quality._replace(band_at=image.view.to_page(dark.mean(axis=(0, 1))))
    return quality

"""Keeping the encoder's tokens on disk. It is frozen, so they hold for any build with the same view."""

import hashlib
from pathlib import Path

import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.nets import context, encoder


def keep_tokens_in(folder: Path) -> None:
    """Make this process encode each view only if no earlier run has."""

    def tokens_of(weights: encoder.Weights, pixels: Pixels, columns: int, rows: int) -> Pixels:
        path = folder / f"{hashlib.sha256(pixels.tobytes()).hexdigest()[:24]}-{columns}x{rows}.npy"
        if not path.exists():
            np.save(path, encoder.tokens_of(weights, pixels, columns, rows).astype(np.float16))
        return np.load(path).astype(np.float32)

    folder.mkdir(parents=True, exist_ok=True)
    context.tokens_of = tokens_of

"""What the encoder makes of a part of the page, as coarse planes that the page network can use."""

from dataclasses import dataclass, field

import numpy as np
from threadpoolctl import ThreadpoolController

from mazevision.maze.graph import Floats, Pixels, Points
from mazevision.vision.nets.download import encoder_weights
from mazevision.vision.nets.encoder import tokens_of
from mazevision.vision.nets.runtime import run
from mazevision.vision.view import View

CELL = 16  # pixels of the page network's input, to a cell of its context
CHANNELS = 96
MOST_TOKENS = 320  # to a pass; fewer are sparser on a close-up than the network has learnt
SPARSEST = 0.55  # tokens to a cell, along a side, that the network is trained to make do with
MOST_PASSES = 3  # of the encoder in one search; bounds the time
THREADS = ThreadpoolController()


@dataclass(frozen=True, eq=False)
class Context:
    planes: Pixels  # CHANNELS x rows x columns
    origin: Points  # the page position of their top-left corner
    extent: Points  # in page pixels

    def planes_under(self, view: View, rows: int, columns: int) -> Pixels:
        """Return the context planes resampled at the view's cells, so many from its top left."""
        low, cell = view.origin - self.origin, view.step * CELL
        across, down = (
            interpolation_matrix(
                (low[axis] + cell[axis] * (np.arange(cells) + 0.5)) / self.extent[axis], count
            )
            for axis, cells, count in ((0, columns, self.planes.shape[2]), (1, rows, self.planes.shape[1]))
        )
        return np.asarray(down @ self.planes @ across.T)

    def serves(self, view: View) -> bool:
        """Return whether this context covers the view, nearly as finely as a pass of its own would."""
        low, slack = view.origin - self.origin, CELL * view.step
        is_covered = (low > -slack).all() and (low + view.step * view.size < self.extent + slack).all()
        density = self.planes.shape[2] / self.extent[0] * view.step[0]
        return bool(is_covered and density > SPARSEST * _tokens_per_pixel(view))


@dataclass(frozen=True, eq=False)
class Contexts:
    """The encoder's passes in one search. The first view that is asked for should show all its mazes."""

    passes: list[Context] = field(default_factory=list)

    def of(self, view: View) -> Context:
        """Return the encoder's context for the view: from an earlier pass where that will do."""
        if earlier := next((each for each in self.passes[::-1] if each.serves(view)), None):
            return earlier
        if len(self.passes) == MOST_PASSES:
            return self.passes[0]
        columns, rows = (max(2, round(side * _tokens_per_pixel(view))) for side in view.size)
        with THREADS.limit(limits=1, user_api="blas"):  # on a busy machine, they wait seconds for each other
            tokens = np.ascontiguousarray(tokens_of(encoder_weights(), view.pixels, columns, rows)[None])
        ((planes,),) = run("adapter.onnx", {"tokens": tokens}, ("context",))
        self.passes.append(Context(planes, view.origin, view.step * view.size))
        return self.passes[-1]


def _tokens_per_pixel(view: View) -> float:
    """Return how densely the encoder would take this view, along one side."""
    return float(min(1 / CELL, np.sqrt(MOST_TOKENS / np.prod(view.size))))


def interpolation_matrix(shares: Floats, count: int) -> Floats:
    """Return the matrix that samples `count` evenly spread values at these shares of their whole span."""
    places = np.clip(shares * count - 0.5, 0, count - 1)
    return np.asarray(np.maximum(1 - np.abs(places[:, None] - np.arange(count)), 0), np.float32)

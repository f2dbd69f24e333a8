"""Stored views, varied afresh each time that they are shown, as tensors for the network."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from mazevision.vision.nets.context import CELL, interpolation_matrix
from mazevision.vision.nets.page import STRIDE, features
from training import views
from training.dice import Dice
from training.recolouring import recoloured
from training.views import INSIDE, LEVELS_PER_LOG, LOG_PITCH, WALL, WEIGHT, EncodedView

# Of the views shown. Batches of styles share what is left, by how hard they are.
SHARES = {"generated": 0.22, "lookalikes": 0.04, "drills": 0.05, "real": 0.22, "redressed": 0.16}
USUAL_LOSS = 0.6  # of a view


class Batch(NamedTuple):
    """One view. Truths are planes x height x width, from 0 to 1."""

    inputs: Tensor
    tokens: Tensor
    cell_places: tuple[Tensor, Tensor]  # the matrices from rows and columns of tokens to cells of context
    turn: tuple[bool, bool, bool]  # what was done to the view since it was encoded; see `turned`
    walls: Tensor  # wall, weight and inside, at full size
    halved: Tensor
    quartered: Tensor
    has_cues: bool


def turned(planes: Tensor, turn: tuple[bool, bool, bool]) -> Tensor:
    """Return the planes flipped down, flipped across and transposed, as `turn` says."""
    planes = planes.flip([axis for axis, is_flipped in zip((-2, -1), turn, strict=False) if is_flipped])
    return planes.transpose(-2, -1) if turn[2] else planes


def batch_of(view: EncodedView, turn: tuple[bool, bool, bool] = (False, False, False)) -> Batch:
    pixels, truth = (each[:: -1 if turn[0] else 1, :: -1 if turn[1] else 1] for each in view[:2])
    pixels, truth = (np.ascontiguousarray(each.swapaxes(0, int(turn[2]))) for each in (pixels, truth))
    height, width = truth.shape[:2]
    truth = cv2.copyMakeBorder(truth, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=0)
    inputs = np.zeros((*truth.shape[:2], 4), np.float32)
    inputs[:height, :width] = features(pixels).transpose(1, 2, 0)
    halved = cv2.resize(truth, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    quartered = cv2.resize(halved, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    places = (
        torch.from_numpy(interpolation_matrix((np.arange(padded // CELL) + 0.5) * CELL / side, count))
        for padded, side, count in zip(
            truth.shape, (height, width), view.tokens.shape[1:][:: -1 if turn[2] else 1], strict=False
        )
    )
    truths = (
        torch.from_numpy(np.ascontiguousarray(each.transpose(2, 0, 1))) / 255
        for each in (truth[..., [WALL, WEIGHT, INSIDE]], halved, quartered)
    )
    tokens = torch.from_numpy(view.tokens)[None].float()
    return Batch(
        torch.from_numpy(inputs)[None].permute(0, 3, 1, 2),
        tokens,
        tuple(places),
        turn,
        *truths,
        view.has_cues,
    )


class Pool:
    """The views in a folder, less those of sources that are held out."""

    def __init__(self, folder: Path, seed: str, held_out: list[str]) -> None:
        self.folder, self.dice, self.held_out, self.shown = folder, Dice(seed), held_out, Counter()
        self.recent_loss: dict[str, float] = defaultdict(lambda: USUAL_LOSS)  # by source
        self.refresh()

    def refresh(self) -> None:
        """Take up the views that have been made since."""
        self.paths = {
            source.name: paths
            for source in sorted(self.folder.iterdir())
            if source.name not in self.held_out and (paths := sorted(source.glob("*.view")))
        }
        if "held-out" in self.paths:  # for the network that ships, they are real pages like any other
            self.paths["real"] += self.paths.pop("held-out")

    def batch(self) -> Batch:
        hardness = {source: self.recent_loss[source] ** 2 for source in self.paths.keys() - SHARES.keys()}
        dice, left = self.dice, (1 - sum(SHARES.values())) / sum(hardness.values())
        shares = [SHARES.get(source) or left * hardness[source] for source in self.paths]
        (paths,) = dice.choices(list(self.paths.values()), shares)
        path = min(dice.choices(paths, k=3), key=self.shown.__getitem__)  # so that new views catch up
        self.shown[path], self.last = self.shown[path] + 1, path
        view = views.load(path)
        if dice.chance(0.4):
            view = _zoomed(view, dice.scale(0.85, 1.2), dice.choice([1, dice.scale(0.85, 1.18)]))
        is_turned = dice.chance(0.5)  # the rest keep their lettering upright
        turn = tuple(is_turned and dice.chance(0.5) for _ in range(3))
        return batch_of(view._replace(pixels=recoloured(dice, view)), turn)

    def grade_last(self, loss: float) -> None:
        """Have the last view shown again sooner if it was hard. A real one may only be mislabelled."""
        source = self.last.parent.name
        self.recent_loss[source] += 0.01 * (min(loss, 2) - self.recent_loss[source])
        if source not in ("real", "held-out"):
            self.shown[self.last] += float(np.clip(USUAL_LOSS / loss, 0.4, 1.6)) - 1


def _zoomed(view: EncodedView, zoom: float, stretch: float) -> EncodedView:
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    truth = cv2.resize(view.truth, None, fx=zoom * stretch, fy=zoom / stretch)
    truth[..., LOG_PITCH] = cv2.add(truth[..., LOG_PITCH], round(LEVELS_PER_LOG * np.log(zoom)))
    return view._replace(
        pixels=cv2.resize(view.pixels, truth.shape[1::-1], interpolation=method), truth=truth
    )

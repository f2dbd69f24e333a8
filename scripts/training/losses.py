"""How far the page network's outputs are from the truth, while training and on held-out pages."""

import math
from collections.abc import Callable

import cv2
import numpy as np
import torch
from skimage.morphology import skeletonize
from torch import Tensor
from torch.nn import functional

from mazevision.maze.graph import Pixels
from mazevision.vision.nets.page import TYPICAL_PITCH
from training.batches import Batch
from training.pages import FINEST_WALLS
from training.views import (
    CROSSING,
    END,
    FINISH,
    INSIDE,
    LEVELS_PER_LOG,
    LOG_PITCH,
    MARK,
    OPENING,
    SEEN,
    START,
    WEIGHT,
)

TERMS = ("wall", "weakest", "inside", "mark", "pitch", "crossing", "opening", "end", "summits", "lean")
PEAK_AREA = 2500  # px; a peak's loss is counted against this much page, however large the page is
STRETCH = 16  # px of a corridor or a wall, which is as good as its weakest point
PORCH = 5  # px


def losses(maps: Tensor, peaks: Tensor, batch: Batch) -> Tensor:
    """Return each of TERMS for one view."""
    maps, peaks = maps[0].contiguous(), peaks[0].contiguous()
    walls, halved, quartered = (each.to(maps.device) for each in (batch.walls, batch.halved, batch.quartered))
    wall_logits = functional.pixel_shuffle(maps[:4], 2)[0]
    wall = _entropy(wall_logits, walls[0], walls[1] * 16, focus=4)
    weakest = _weakest_points(wall_logits, maps[4], walls)
    others = *_map_losses(maps, halved, batch.has_cues), *_peak_losses(peaks, quartered, batch.has_cues)
    return torch.stack([wall, weakest, *others])


def _weakest_points(wall_logits: Tensor, inside_logits: Tensor, truths: Tensor) -> Tensor:
    """Return the loss at the worst point of each stretch of centre line. One such point changes a route."""
    is_wall, is_known, is_inside = truths[0] > 0.5, truths[1] > 0, truths[2] > 0.5
    outside_logits = functional.interpolate(-inside_logits[None, None], scale_factor=2.0)[0, 0]
    # A corridor's line runs on through its opening, so the floor is thinned with some paper round the maze.
    corridors = _filtered(_filtered(is_inside, lambda mask: _grown(mask, PORCH)) & ~is_wall, skeletonize)
    is_deep = ~_filtered(~is_inside, lambda mask: _grown(mask, 2))
    errors = (
        (
            torch.where(is_deep, torch.maximum(wall_logits, outside_logits), wall_logits),
            corridors & is_inside,
        ),
        (-wall_logits, _filtered(is_wall & is_inside, skeletonize)),
    )
    worst = torch.stack([logits.masked_fill(~(lines & is_known), -20) for logits, lines in errors])
    return 3.5 * functional.softplus(functional.max_pool2d(worst, STRETCH)).mean()


def _grown(mask: Pixels, pixels: int) -> Pixels:
    return cv2.dilate(mask.view(np.uint8), None, iterations=pixels).view(bool)


def _log_pitch(truths: Tensor) -> Tensor:
    return (255 * truths[LOG_PITCH] - 128) / LEVELS_PER_LOG


def _map_losses(maps: Tensor, truths: Tensor, has_cues: bool) -> tuple[Tensor, ...]:
    inside_logits, mark_logits, guess, crossing_logits = maps[4:]
    inside, mark, seen, log_pitch = truths[INSIDE], truths[MARK], truths[SEEN], _log_pitch(truths)
    rim = _filtered(
        inside, lambda plane: cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    )
    dense = log_pitch < math.log(FINEST_WALLS / TYPICAL_PITCH)  # these have no wall loss to learn from
    inside_weight = seen * (1 + 2 * dense + rim * (1 + 16 * truths[WEIGHT]))
    # Small blobs, true or imagined, count like large ones. Weighting true ones alone breeds false marks.
    blobs = torch.maximum(mark, (mark_logits.detach().sigmoid() > 0.12).float())
    smallness = (1 - _filtered(blobs, lambda plane: cv2.blur(plane, (9, 9)))) ** 2
    errors = functional.smooth_l1_loss(guess, log_pitch, reduction="none", beta=0.1)
    return (
        0.8 * _entropy(inside_logits, inside, inside_weight),
        3 * _entropy(mark_logits, mark, seen * has_cues * (1 + blobs * (0.3 + 9 * smallness))),
        0.5 * (errors * inside).mean(),
        4 * _entropy(crossing_logits, truths[CROSSING], seen * (1 + truths[CROSSING]), focus=2),
    )


def _peak_losses(peaks: Tensor, truths: Tensor, has_cues: bool) -> tuple[Tensor, ...]:
    lean = truths[START] - truths[FINISH]
    # A wide peak must not count for more than a narrow one.
    weight = _log_pitch(truths).exp().clamp(0.7, 3.5) ** -1.5 * lean.numel() / PEAK_AREA
    weight = weight * (truths[LOG_PITCH] > 0)  # not on the padding
    return (
        8 * _entropy(peaks[0], truths[OPENING], weight * has_cues),
        9 * _entropy(peaks[1], truths[END], weight),
        0.05 * _summits(peaks[1], truths[END]),
        # Where the page does not say which end is which, the network should not lean.
        5 * _entropy(peaks[2], (1 + lean.sign()) / 2, weight * torch.maximum(lean.abs(), 0.15 * truths[END])),
    )


def _summits(logits: Tensor, truth: Tensor) -> Tensor:
    """Return the loss at the top of each end and of the two highest false peaks: only summits are read."""
    count, ends = cv2.connectedComponents((truth.cpu().numpy() > 0.08).view(np.uint8))
    ends = torch.from_numpy(ends).to(logits.device)
    is_summit = logits == functional.max_pool2d(logits.detach()[None], 7, 1, 3)[0]
    false = logits.masked_fill((ends > 0) | ~is_summit, -20).flatten().topk(2).values
    found = [(logits[ends == end].max(), truth[ends == end].max()) for end in range(1, count)]
    # A peak that lies beyond the view's edge shows only its foot.
    true = [functional.binary_cross_entropy_with_logits(*each) for each in found if each[1] > 0.25]
    return functional.softplus(false).sum() + sum(true) * min(1, 2 / max(1, len(true)))


def _entropy(logits: Tensor, truth: Tensor, weight: Tensor, *, focus: float = 0) -> Tensor:
    """Most pixels soon become easy, so `focus` adds weight to those that are still wrong."""
    if focus:
        weight = weight * (1 + focus * (logits.detach().sigmoid() - truth).abs())
    return functional.binary_cross_entropy_with_logits(logits, truth, weight)


def _filtered(plane: Tensor, operation: Callable[[Pixels], Pixels]) -> Tensor:
    return torch.from_numpy(operation(plane.cpu().numpy())).to(plane.device)


def finds_ends(peaks: Tensor, batch: Batch) -> bool | None:
    """Return whether the two highest peaks are the ends, or None where the view has not just two."""
    wanted, heat = batch.quartered[END].numpy(), peaks[0, 1].cpu().numpy()
    if cv2.connectedComponents((wanted > 0.55).view(np.uint8))[0] != 3:
        return None
    summits = heat == cv2.dilate(heat, np.ones((9, 9), np.uint8))
    return bool(wanted[summits][np.argsort(heat[summits])[-2:]].min() > 0.01)

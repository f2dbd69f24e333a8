"""How far the page network's outputs are from the truth, while training and on held-out pages."""

import math

import cv2
import numpy as np
import torch
from torch.nn import functional

from mazevision.vision.nets.page import TYPICAL_PITCH
from training.batches import (
    CROSSING,
    END,
    HAS_CUES,
    INSIDE,
    LEAN,
    LOG_PITCH,
    MARK,
    OPENING,
    SEEN,
    WALL,
    WEIGHT,
)
from training.pages import FINEST_WALLS

TERMS = ("wall", "inside", "mark", "pitch", "crossing", "opening", "end", "lean")
PEAK_AREA = 2500  # px; a peak's loss is counted against this much page, however large the page is


def losses(model, batch, device):
    """Each of TERMS, as a mean over the batch."""
    inputs, truths = (torch.from_numpy(part).to(device) for part in batch[:2])
    maps, peaks = (output.contiguous() for output in model(inputs.permute(0, 3, 1, 2)))
    wall_logits = functional.pixel_shuffle(maps[:, :4], 2)[:, 0]
    wall = _entropy(wall_logits, truths[:, WALL].contiguous(), truths[:, WEIGHT] * 16, focus=4)
    halved = functional.avg_pool2d(truths, 2)
    quartered = functional.avg_pool2d(halved, 2).contiguous()
    return torch.stack(
        [wall, *_map_losses(maps, halved.contiguous()), *_peak_losses(peaks, quartered, batch.is_whole)]
    )


def _map_losses(maps, truths):
    inside_logits, mark_logits, guess, crossing_logits = maps[:, 4:].unbind(1)
    inside, mark, seen, log_pitch = (truths[:, plane] for plane in (INSIDE, MARK, SEEN, LOG_PITCH))
    rim = _each(inside, lambda plane: cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)))
    dense = log_pitch < math.log(FINEST_WALLS / TYPICAL_PITCH)  # these have no wall loss to learn from
    inside_weight = seen * (1 + 2 * dense + rim * (1 + 16 * truths[:, WEIGHT]))
    # Small blobs, true or imagined, count like large ones. Weighting true ones alone breeds false marks.
    blobs = torch.maximum(mark, (mark_logits.detach().sigmoid() > 0.12).float())
    smallness = (1 - _each(blobs, lambda plane: cv2.blur(plane, (9, 9)))) ** 2
    errors = functional.smooth_l1_loss(guess, log_pitch, reduction="none", beta=0.1)
    return (
        0.8 * _entropy(inside_logits, inside, inside_weight),
        3 * _entropy(mark_logits, mark, truths[:, HAS_CUES] * (1 + blobs * (0.3 + 9 * smallness))),
        0.5 * (errors * inside).mean(),
        4 * _entropy(crossing_logits, truths[:, CROSSING], seen * (1 + truths[:, CROSSING]), focus=2),
    )


def _peak_losses(peaks, truths, is_whole):
    seen, lean = truths[:, HAS_CUES], truths[:, LEAN]
    # A wide peak must not count for more than a narrow one.
    pitch = TYPICAL_PITCH * truths[:, LOG_PITCH].exp().clamp(0.7, 3.5)
    weight = seen * (TYPICAL_PITCH / pitch) ** 1.5 * seen[0].numel() / PEAK_AREA
    return (
        8 * _entropy(peaks[:, 0], truths[:, OPENING], weight),
        9 * _entropy(peaks[:, 1], truths[:, END], weight * is_whole),
        3 * _entropy(peaks[:, 2], (1 + lean.sign()) / 2, weight * lean.abs()),
    )


def _entropy(logits, truth, weight, *, focus=0):
    """Most pixels soon become easy, so `focus` adds weight to those that are still wrong."""
    if focus:
        weight = weight * (1 + focus * (logits.detach().sigmoid() - truth).abs())
    return functional.binary_cross_entropy_with_logits(logits, truth, weight)


def _each(planes, operation):
    return torch.from_numpy(np.array([operation(plane) for plane in planes.cpu().numpy()])).to(planes.device)


@torch.no_grad()
def validate(model, batches, device):
    """The mean of each loss, and the share of single mazes whose two highest peaks are their ends."""
    found = []
    for batch in batches:
        wanted = batch.truths[0, END, 2::4, 2::4]
        if cv2.connectedComponents((wanted > 0.55).view(np.uint8))[0] == 3:
            heat = model(torch.from_numpy(batch.inputs).to(device).permute(0, 3, 1, 2))[1][0, 1].cpu().numpy()
            summits = heat == cv2.dilate(heat, np.ones((9, 9), np.uint8))
            found.append(wanted[summits][np.argsort(heat[summits])[-2:]].min() > 0.05)
    return np.mean([losses(model, batch, device).cpu().numpy() for batch in batches], 0), np.mean(found)

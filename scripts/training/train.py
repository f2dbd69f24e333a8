"""Train the network from nothing, or from the checkpoint if there is one, and write network.onnx."""

import argparse
import math
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from mazevision import vision
from mazevision.vision.network import TYPICAL_PITCH
from training.batches import Pool
from training.model import UNet, export
from training.muon import optimisers_for
from training.pages import FINEST_WALLS

STEPS = 60000
WARM_UP = 100  # steps
DECAY = 0.8  # of the run, over which the learning rate falls to nothing
FROZEN_NORM = 0.5  # of the run; at the end the batch norms are fixed, as they are in use
FIRST_PAGES = 400
SAVE_EVERY = 250  # steps


def losses(outputs, truths):
    """Wall, inside, mark and pitch, for each crop."""
    wall, weight = truths[:, 0], truths[:, 3] * 16
    wall_loss = _entropy(functional.pixel_shuffle(outputs[:, :4], 2)[:, 0], wall, weight, focus=4)

    inside_logits, mark_logits, guess = outputs[:, 4:7].unbind(1)
    rows = truths[:, 1:, ::2] + truths[:, 1:, 1::2]
    inside, mark, weight, log_pitch, seen = ((rows[..., ::2] + rows[..., 1::2]) / 4).unbind(1)
    rim = _each(inside, lambda plane: cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)))
    dense = log_pitch < math.log(FINEST_WALLS / TYPICAL_PITCH)  # these have no wall loss to learn from
    inside_loss = _entropy(inside_logits, inside, seen * (1 + 2 * dense + rim * (1 + 16 * weight)), focus=0)
    # Small blobs, true or imagined, count like large ones. Weighting true ones alone breeds false marks.
    blobs = torch.maximum(mark, (mark_logits.detach().sigmoid() > 0.12).float())
    smallness = (1 - _each(blobs, lambda plane: cv2.blur(plane, (9, 9)))) ** 2
    mark_loss = _entropy(mark_logits, mark, seen * (1 + blobs * (0.3 + 9 * smallness)), focus=0)
    errors = functional.smooth_l1_loss(guess, log_pitch, reduction="none", beta=0.1)
    pitch_loss = (errors * inside).mean((1, 2))
    return torch.stack([wall_loss, 0.8 * inside_loss, 3 * mark_loss, 0.5 * pitch_loss], 1)


def _entropy(logits, truth, weight, *, focus):
    """Most pixels soon become easy, so `focus` adds weight to those that are still wrong."""
    if focus:
        weight = weight * (1 + focus * (logits.detach().sigmoid() - truth).abs())
    return functional.binary_cross_entropy_with_logits(logits, truth, weight, reduction="none").mean((1, 2))


def _each(planes, operation):
    return torch.from_numpy(np.array([operation(plane) for plane in planes.numpy()]))


def train(steps, seed, checkpoint, weights):
    torch.manual_seed(seed)
    model = UNet().to(memory_format=torch.channels_last)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    muon, adam = optimisers_for(model)
    rates = {optimiser: optimiser.defaults["lr"] for optimiser in (muon, adam)}
    parts, done = {"model": model, "average": average, "muon": muon, "adam": adam}, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    pool, recent, began = Pool(f"{seed} {done}"), [], time.monotonic()
    pool.add(FIRST_PAGES)
    for step in range(done + 1, steps + 1):
        model.train(step < steps * (1 - FROZEN_NORM))
        pool.add(1)
        inputs, truths = map(torch.from_numpy, pool.batch())
        terms = losses(model(inputs.permute(0, 3, 1, 2)).contiguous(), truths)
        model.zero_grad()
        terms.mean(0).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.5)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * min(
                step / WARM_UP, 1, (steps + 1 - step) / (steps * DECAY)
            )
            optimiser.step()
        average.update_parameters(model)
        pool.grade_newest(terms[0].sum().item())
        recent.append(terms.detach().numpy().mean(0))
        if step % SAVE_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            export(average.module, weights, (1, 4, 64, 64), free_axes=[2, 3])
            print(
                f"step {step}, {time.monotonic() - began:.0f} s, losses {np.mean(recent, 0).round(4)}",
                flush=True,
            )
            recent.clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--weights", type=Path, default=Path(vision.__file__).with_name("network.onnx"))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    train(options.steps, options.seed, options.checkpoint, options.weights)


if __name__ == "__main__":
    main()

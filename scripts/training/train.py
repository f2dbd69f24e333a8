"""Train the network from nothing, or from the checkpoint if there is one, and write network.onnx."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from mazevision import vision
from training.batches import Pool
from training.model import UNet, export
from training.muon import Muon

STEPS = 24000
WARM_UP = 100  # steps
DECAY = 0.8  # of the run, over which the learning rate falls to nothing
FROZEN_NORM = 0.3  # of the run; at the end the batch norms are fixed, as they are in use
FIRST_PAGES = 400
SAVE_EVERY = 250  # steps


def losses(outputs, truths):
    """Wall, inside, mark and pitch."""
    wall, weight = truths[:, :1], truths[:, 3:4] * 16
    logits = functional.pixel_shuffle(outputs[:, :4], 2)
    # Most pixels soon become easy; the few that stay wrong are the ones that change a route.
    hard = 1 + 4 * (logits.detach().sigmoid() - wall).abs()
    wall_loss = functional.binary_cross_entropy_with_logits(logits, wall, weight * hard)

    inside_logits, mark_logits, guess = outputs[:, 4:7].unbind(1)
    rows = truths[:, 1:, ::2] + truths[:, 1:, 1::2]
    inside, mark, weight, log_pitch, seen = ((rows[..., ::2] + rows[..., 1::2]) / 4).unbind(1)
    kernel = np.ones((5, 5), np.uint8)
    rim = torch.tensor(np.array([cv2.morphologyEx(x, cv2.MORPH_GRADIENT, kernel) for x in inside.numpy()]))
    inside_loss = functional.binary_cross_entropy_with_logits(
        inside_logits, inside, seen * (1 + rim * (1 + 16 * weight))
    )
    mark_loss = functional.binary_cross_entropy_with_logits(mark_logits, mark, seen * (1 + 3 * mark))
    pitch_loss = (functional.smooth_l1_loss(guess, log_pitch, reduction="none", beta=0.1) * inside).mean()
    return torch.stack([wall_loss, 0.6 * inside_loss, 2 * mark_loss, 0.5 * pitch_loss])


def train(steps, seed, checkpoint, weights):
    torch.manual_seed(seed)
    model = UNet().to(memory_format=torch.channels_last)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    kernels = [p for name, p in model.named_parameters() if p.ndim == 4 and not name.startswith("head")]
    others = [p for name, p in model.named_parameters() if p.ndim != 4 or name.startswith("head")]
    muon, adam = Muon(kernels, lr=0.012, decay=0.02), torch.optim.Adam(others, 0.004, (0.9, 0.99), fused=True)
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
        terms.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.5)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * min(
                step / WARM_UP, 1, (steps + 1 - step) / (steps * DECAY)
            )
            optimiser.step()
        average.update_parameters(model)
        recent.append(terms.detach().numpy())
        if step % SAVE_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            export(average.module, weights)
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

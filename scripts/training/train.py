"""Train the page network, from scratch or from weights. FOLDER gets network.onnx and a checkpoint."""

import argparse
import os
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training import real_pages
from training.batches import Pool, batch_of, labelled
from training.losses import TERMS, losses, validate
from training.model import UNet, export, settle_norms, start_from
from training.muon import optimisers_for
from training.pages import make_page

STEPS = 28000
# The share of the run, against the learning rate's share of its peak.
SCHEDULE = ((0, 0.01, 1), (0, 1, 0))
KERNEL_RATE, OTHER_RATE = 0.0012, 0.0004
USUAL_AREA, USUAL_LOSS = 100_000, 1.0  # of a batch
FIRST_PAGES, VALIDATION_PAGES = 200, 120
SAVE_EVERY, VALIDATE_EVERY = 250, 1000  # steps


def train(folder, start, real, steps, seed, device, *, bfloat16):
    torch.manual_seed(seed)
    model = UNet()
    if start:
        start_from(model, start)
    else:
        settle_norms(model, [batch_of([labelled(make_page(f"norms {n}"))], is_whole=True) for n in range(30)])
    model.to(device, memory_format=torch.channels_last).eval()  # the norms stay frozen, as they are in use
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995))
    muon, adam = optimisers_for(model, KERNEL_RATE, OTHER_RATE)
    rates = {optimiser: optimiser.defaults["lr"] for optimiser in (muon, adam)}
    parts, done = {"model": model, "average": average, "muon": muon, "adam": adam}, 0
    checkpoint = folder / "checkpoint.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        done = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    def forward(inputs):
        with torch.autocast(torch.device(device).type, torch.bfloat16, enabled=bfloat16):
            return [output.float() for output in model(inputs)]

    held_out = [
        batch_of([labelled(make_page(f"validation {n}"))], is_whole=True) for n in range(VALIDATION_PAGES)
    ]
    pool, began = Pool(f"{seed} {done}", real_pages.load(real) if real else []), time.monotonic()
    pool.add(FIRST_PAGES)
    for step in range(done + 1, steps + 1):
        pool.add(1)
        model.zero_grad()
        for turn, batch in enumerate(pool.batches()):
            loss = losses(forward, batch, device).sum()
            # By area, or a thumbnail's few pixels would shout; and less for a page that cannot be read.
            share = (batch.inputs[..., 0].size / USUAL_AREA) ** 0.75 / max(1, loss.item() / USUAL_LOSS) ** 0.7
            (loss * share / 3).backward()
            if turn == 0:
                pool.grade_newest(loss.item())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.5)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * float(np.interp(step / steps, *SCHEDULE))
            optimiser.step()
        average.update_parameters(model)
        if step % SAVE_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            export(
                average.module,
                folder / "network.onnx",
                (1, 4, 64, 64),
                free_axes=[2, 3],
                outputs=("maps", "peaks"),
            )
            print(f"step {step}, {time.monotonic() - began:.0f} s", flush=True)
        if step % VALIDATE_EVERY == 0 or step in (SAVE_EVERY, steps):
            means, found = validate(average.module, held_out, device)
            terms = ", ".join(f"{name} {mean:.4f}" for name, mean in zip(TERMS, means, strict=True))
            print(f"validation: both ends found {found:.0%}; losses: {terms}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="a network.onnx to go on from; without it, from scratch")
    parser.add_argument("--real", type=Path, help="a folder of real pages with keys and labels")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--bfloat16", action="store_true", help="faster, where the processor has it")
    options = parser.parse_args()
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "30000")  # whole pages come in many shapes
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    options.folder.mkdir(parents=True, exist_ok=True)
    train(
        options.folder,
        options.start,
        options.real,
        options.steps,
        options.seed,
        options.device,
        bfloat16=options.bfloat16,
    )


if __name__ == "__main__":
    main()

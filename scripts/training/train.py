"""Train the page network and its adapter on stored views. FOLDER gets both, and a checkpoint."""

import argparse
import os
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from mazevision.vision.nets.context import CHANNELS
from training import views
from training.batches import Batch, Pool, batch_of, turned
from training.losses import TERMS, finds_ends, losses
from training.model import TOKEN_FEATURES, Adapter, UNet, export, start_from
from training.muon import optimisers_for

# The share of the run, against the learning rate's share of its peak.
SCHEDULE = ((0, 0.005, 0.5, 1), (0, 1, 1, 0))
KERNEL_RATE, ADAPTER_RATE, OTHER_RATE = 0.002, 0.003, 0.0005
VIEWS_A_STEP = 8
WITHOUT_ENCODER = 0.25  # of the views, so that the network answers where the encoder cannot be had
USUAL_AREA, HIGH_LOSS = 100_000, 1.0  # of a view
SAVE_EVERY, VALIDATE_EVERY = 100, 1000  # steps


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.adapter, self.network = Adapter(), UNet()

    def forward(self, batch: Batch, *, with_encoder: bool) -> tuple[Tensor, Tensor]:
        device = self.adapter.mean.device
        down, across = (each.to(device) for each in batch.cell_places)
        context = torch.zeros((1, CHANNELS, len(down), len(across)), device=device)
        if with_encoder:
            context = down @ turned(self.adapter(batch.tokens.to(device)), batch.turn) @ across.T
        return self.network(batch.inputs.to(device), context.contiguous(memory_format=torch.channels_last))

    @torch.no_grad()
    def begin(self, batches: list[Batch], start: Path | None) -> None:
        """Set the norms from some views, since they stay frozen; then take what weights `start` holds."""
        tokens = torch.cat([batch.tokens[0].flatten(1) for batch in batches], 1)[..., None]
        self.adapter.mean.copy_(tokens.mean(1, keepdim=True))
        self.adapter.gain.copy_(1 / tokens.std(1, keepdim=True))
        for batch in () if start else batches:
            self(batch, with_encoder=False)
        for name, model in self.named_children():
            if start and (path := start / f"{name}.onnx").exists():
                start_from(model, path)

    def export(self, folder: Path) -> None:
        shapes = {"features": (1, 4, 64, 64), "context": (1, CHANNELS, 4, 4)}
        export(self.network, folder / "network.onnx", shapes, free_axes=[2, 3], outputs=("maps", "peaks"))
        shapes = {"tokens": (1, TOKEN_FEATURES, 5, 7)}
        export(self.adapter, folder / "adapter.onnx", shapes, free_axes=[2, 3], outputs=("context",))


@torch.no_grad()
def validate(model: Networks, folder: Path) -> None:
    """Print the mean of each loss, and the share of views whose two highest peaks are their ends."""
    batches = [batch_of(views.load(path)) for path in sorted(folder.glob("*.view"))[:200]]
    for with_encoder in (True, False) if batches else ():
        outputs = [(*model(batch, with_encoder=with_encoder), batch) for batch in batches]
        found = [each for _, peaks, batch in outputs if (each := finds_ends(peaks, batch)) is not None]
        means = torch.stack([losses(*each) for each in outputs]).mean(0).tolist()
        terms = ", ".join(f"{name} {mean:.4f}" for name, mean in zip(TERMS, means, strict=True))
        name = f"{folder.name} {'with' if with_encoder else 'without'} the encoder"
        print(f"{name}: ends {sum(found)}/{len(found)}; {terms}", flush=True)


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    checkpoint = options.folder / "checkpoint.pt"
    saved = torch.load(checkpoint, options.device) if checkpoint.exists() else {"step": 0}
    pool, model = Pool(options.views, f"{options.seed} {saved['step']}", options.hold_out), Networks()
    model.begin([pool.batch() for _ in range(60)], options.start)
    model.to(options.device, memory_format=torch.channels_last).eval()  # the norms stay frozen, as in use
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.994))
    model.adapter.train()
    optimisers = [
        *optimisers_for(model.network, KERNEL_RATE, OTHER_RATE),
        *optimisers_for(model.adapter, ADAPTER_RATE, OTHER_RATE),
    ]
    rates = {optimiser: optimiser.defaults["lr"] for optimiser in optimisers}
    parts = [model, average, *optimisers]
    for part, state in zip(parts, saved.get("parts", ()), strict=False):
        part.load_state_dict(state)
    began, recent = time.monotonic(), []
    for step in range(saved["step"] + 1, options.steps + 1):
        model.zero_grad(set_to_none=False)
        for number in range(VIEWS_A_STEP):
            batch = pool.batch()
            with_encoder = not number or not pool.dice.chance(
                WITHOUT_ENCODER * VIEWS_A_STEP / (VIEWS_A_STEP - 1)
            )
            with torch.autocast(options.device, torch.bfloat16, enabled=options.bfloat16):
                maps, peaks = model(batch, with_encoder=with_encoder)
            loss = losses(maps.float(), peaks.float(), batch).sum()
            # By area, or a thumbnail's few pixels would shout; and less for a page that cannot be read.
            share = (batch.walls[0].numel() / USUAL_AREA) ** 0.75 / max(1, loss.item() / HIGH_LOSS) ** 0.7
            (loss * share / VIEWS_A_STEP).backward()
            recent.append(loss.item())
            pool.grade_last(loss.item())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.5)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * float(np.interp(step / options.steps, *SCHEDULE))
            optimiser.step()
        average.update_parameters(model)
        if step % SAVE_EVERY == 0 or step == options.steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step, "parts": [part.state_dict() for part in parts]}, partial)
            partial.replace(checkpoint)
            average.module.export(options.folder)
            pool.refresh()
            print(
                f"step {step}, {time.monotonic() - began:.0f} s, median loss {np.median(recent):.3f}",
                flush=True,
            )
            recent.clear()
        if step % VALIDATE_EVERY == 0 or step == options.steps:
            print(", ".join(f"{source} {loss:.2f}" for source, loss in sorted(pool.recent_loss.items())))
            for source in options.hold_out:
                validate(average.module, options.views / source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("views", type=Path, help="a folder from training.views")
    parser.add_argument("--start", type=Path, help="a folder of networks to go on from; else from scratch")
    parser.add_argument("--hold-out", nargs="*", default=["held-out"], help="sources to validate on instead")
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="faster, where the processor has it")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "60000")  # views come in many shapes
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    options.folder.mkdir(parents=True, exist_ok=True)
    train(options)


if __name__ == "__main__":
    main()

"""Train the sign reader from nothing, and write signs.onnx."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from mazevision.vision.nets.signs import CLASSES, PATCH
from training.dice import Dice
from training.model import Layer, Residual, export
from training.muon import optimisers_for
from training.sign_patches import make_patch

PATCHES, CHECKS = 300_000, 4000
EPOCHS, BATCH = 5, 128
WARM_UP = 100  # steps


def sign_reader():
    """From a patch to the odds of each class, then a direction."""
    return nn.Sequential(
        Layer(1, 16, 4, 2),
        Layer(16, 32, 3, 2), Residual(32),
        Layer(32, 64, 3, 2), Residual(64), Residual(64),
        Layer(64, 96, 3, 2), Residual(96),
        nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(96, len(CLASSES) + 2),
    )  # fmt: skip


def patches(seed, count):
    dice = Dice(seed)
    inputs, classes, directions = np.empty((count, 1, *PATCH[::-1]), np.float16), [], []
    for at in range(count):
        inputs[at, 0], meaning, direction = make_patch(dice)
        classes.append(meaning)
        directions.append(direction)
    return torch.from_numpy(inputs), torch.tensor(classes), torch.tensor(directions, dtype=torch.float32)


def loss(outputs, classes, directions):
    astray = ((outputs[:, len(CLASSES) :] - directions) ** 2).sum(1) * (classes == CLASSES.index("arrow"))
    return (
        functional.cross_entropy(outputs[:, : len(CLASSES)], classes, label_smoothing=0.005) + astray.mean()
    )


def train(inputs, classes, directions):
    model = sign_reader().to(memory_format=torch.channels_last)
    optimisers = optimisers_for(model)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(inputs)).split(BATCH)]
    for step, batch in enumerate(batches, 1):
        model.zero_grad()
        loss(model(inputs[batch].float()), classes[batch], directions[batch]).backward()
        for optimiser in optimisers:
            share = min(step / WARM_UP, 1 - step / len(batches))
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
            optimiser.step()
    return model.eval()


@torch.no_grad()
def report(model, inputs, classes, directions):
    outputs = model(inputs.float())
    read = outputs[:, : len(CLASSES)].argmax(1)
    for index, name in enumerate(CLASSES):
        print(f"{name:14} read as", torch.bincount(read[classes == index], minlength=len(CLASSES)).tolist())
    along = functional.cosine_similarity(outputs[:, len(CLASSES) :], directions)
    print(
        f"arrows within 30 degrees: {(along[classes == CLASSES.index('arrow')] > 0.866).float().mean():.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the signs.onnx to write")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model = train(*patches("training", PATCHES))
    export(model, options.weights, {"features": (1, 1, *PATCH[::-1])}, free_axes=[0])
    report(model, *patches("checking", CHECKS))


if __name__ == "__main__":
    main()

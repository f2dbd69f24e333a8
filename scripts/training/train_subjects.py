"""Fit the picture reader, which tells a creature from a thing, and write subjects.onnx.

It is a pretrained MobileNetV3 (Apache-2.0, from timm) with a new last layer, fitted on clip art and emoji.
"""

import argparse
import zlib
from pathlib import Path

import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from mazevision.vision.nets.subjects import SIDE, SUBJECTS, input_of
from training import capture, sprites, stock
from training.dice import Dice
from training.model import export
from training.scenery import paint_landscape
from training.sheet import Sheet, stroke
from training.styles import choose_style

PRETRAINED = "timm/mobilenetv3_small_100.lamb_in1k"
PATCHES, BATCH = 14000, 100
MEAN, SPREAD = torch.tensor([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)])[..., None, None]  # of ImageNet
HALVING, RELU = (
    ("0.0", "1.0", "2.0", "4.0"),
    ("0", "1"),
)  # blocks with a stride of 2; stages without hard swish
FOLDERS = {
    "creature": ("animals", "people"),
    "vehicle": ("transportation/vehicles", "transportation/boating"),
    "thing": ("buildings", "containers", "food", "plants", "recreation/party", "recreation/sports", "tools"),
}
NO_SUBJECT = ("bodypart", "clothing", "hats", "jewelry", "shoes", "smilies")  # folders among the people
EMOJI = {  # ranges of code points above U+1F000, with both ends
    "creature": ((0x400, 0x43D), (0x466, 0x47F), (0x600, 0x60F), (0x980, 0x9AE), (0x9D0, 0x9DF)),
    "vehicle": ((0x680, 0x688), (0x68C, 0x68E), (0x690, 0x69C), (0x3CD, 0x3CE), (0x6F4, 0x6F8)),
    "thing": (
        (0x30D, 0x384), (0x3C0, 0x3C1), (0x3C5, 0x3C6), (0x3D4, 0x3F0), (0x451, 0x453), (0x48D, 0x48E),
        (0x4B0, 0x4B0), (0x947, 0x96F), (0x9B4, 0x9B4), (0x9C0, 0x9C1),
    ),
}  # fmt: skip


class Encoder(nn.Module):
    """MobileNetV3 up to its pooled features, built from the names and shapes of its weights."""

    def __init__(self):
        super().__init__()
        self.weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))

    def layer(self, x, conv, norm, stride=1):
        kernel, own = self.weights[f"{conv}.weight"], lambda part: self.weights[f"{norm}.{part}"]
        gain = own("weight") * (own("running_var") + 1e-5).rsqrt()
        bias, groups = (
            own("bias") - gain * own("running_mean"),
            int(kernel.shape[0]) if conv.endswith("dw") else 1,
        )
        return functional.conv2d(
            x, kernel * gain[:, None, None, None], bias, stride, kernel.shape[2] // 2, 1, groups
        )

    def excited(self, x, name):
        def conv(x, part):
            return functional.conv2d(
                x, *(self.weights[f"{name}.se.{part}.{each}"] for each in ("weight", "bias"))
            )

        if f"{name}.se.conv_reduce.weight" not in self.weights:
            return x
        return x * functional.hardsigmoid(
            conv(conv(functional.adaptive_avg_pool2d(x, 1), "conv_reduce").relu(), "conv_expand")
        )

    def forward(self, x):
        x = (x - MEAN) / SPREAD
        x = functional.hardswish(self.layer(x, "conv_stem", "bn1", 2))
        for block in sorted({key[7:10] for key in self.weights if ".conv_dw." in key}):
            name, act = f"blocks.{block}", functional.relu if block[0] in RELU else functional.hardswish
            is_first = block == "0.0"  # it does not expand
            y = x if is_first else act(self.layer(x, f"{name}.conv_pw", f"{name}.bn1"))
            y = act(self.layer(y, f"{name}.conv_dw", f"{name}.bn{2 - is_first}", 1 + (block in HALVING)))
            y = self.layer(
                self.excited(y, name), f"{name}.conv_pw{'l' * (not is_first)}", f"{name}.bn{3 - is_first}"
            )
            x = y + x if block[0] in "1234" and block[2] != "0" else y
        x = functional.hardswish(self.layer(x, "blocks.5.0.conv", "blocks.5.0.bn1"))
        return functional.adaptive_avg_pool2d(x, 1).flatten(1)


def sources():
    """Return the clip art and the emoji of each subject."""
    folder = stock.SHARE / "openclipart" / "png"
    return {
        subject: (
            [
                path
                for part in FOLDERS[subject]
                for path in sorted((folder / part).rglob("*.png"))
                if path.parent.name not in NO_SUBJECT
            ],
            [chr(0x1F000 + code) for first, last in EMOJI[subject] for code in range(first, last + 1)],
        )
        for subject in FOLDERS
    }


def make_patch(dice, pictures):
    """Return a patch of a page, its subject, and the picture that it shows."""
    subject = dice.pick(nothing=2.5, thing=3, vehicle=0.8, creature=3)
    style, source = choose_style(dice, "square", 20, sketched=False), ""
    sheet = Sheet((SIDE, SIDE), style.paper, 1)
    if dice.chance(0.25):
        paint_landscape(dice, sheet, style)
    for _ in range(dice.choice([0, 0, 1, 3])):  # the maze's own walls
        line = np.full((2, 2), dice.choice([dice.uniform(0, 0.2), dice.uniform(0.8, 1)]) * SIDE)
        line[:, dice.randrange(2)] = dice.arrays.uniform(-SIDE, 2 * SIDE, 2)
        sheet.paint(stroke(sheet.blank(), [line], dice.scale(1, 9)), style.ink)
    if dice.chance(0.4 if subject == "nothing" else 0.1):  # the sheet's edge, or a shadow
        corner, along = SIDE / 2 + dice.direction() * dice.uniform(1.1, 1.5) * SIDE, dice.direction() * SIDE
        sheet.paint(
            stroke(sheet.blank(), [[corner - along / 9, corner + along / 9]], 2 * SIDE),
            dice.colour((0, 0.6), (0, 0.8)),
        )
    if subject == "nothing":
        shape = dice.choice(["disc", "disc", "square", "cross", "blob"])
        sprite = dice.choice(
            [
                sprites.words(dice, sprites.phrase(dice, 1), dice.dark()),
                sprites.arrow(dice, dice.vivid()),
                sprites.symbol(
                    dice, shape, dice.choice([dice.vivid(), dice.dark()]), hollow=dice.chance(0.4)
                ),
                sprites.tag(dice),
                sprites.badge(dice, sprites.words(dice, dice.choice("ABSF12"), dice.dark())),
            ]
        )
        sprite = sprite * dice.chance(0.6)
    else:
        while (sprite := stock.loaded(source := dice.choice(dice.choice(pictures[subject])))) is None:
            pass
        sprite = sprites.line_art(dice, sprite) if dice.chance(0.3) else sprite
    size = SIDE * dice.uniform(0.45, 1.15)
    centre = SIDE / 2 + dice.arrays.uniform(-1, 1, 2) * (0.12 * SIDE + abs(SIDE - size) / 3)
    sprite = np.ascontiguousarray(sprite[:, :: dice.choice([1, -1])])
    sheet.stamp(sprite, centre, size * min(1, sprite.shape[0] / sprite.shape[1]), dice.gauss(0, 0.12))
    if dice.chance(0.25):
        sheet.pixels = capture.light(dice, sheet.pixels, 0.5)[0]
    side = round(dice.choice([SIDE, dice.scale(28, SIDE)]))
    return (
        input_of(cv2.resize(sheet.pixels, (side, side), interpolation=cv2.INTER_AREA)),
        SUBJECTS.index(subject),
        str(source),
    )


def fitted(features, subjects):
    head = nn.Linear(features.shape[1], len(SUBJECTS))
    optimiser = torch.optim.LBFGS(head.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        value = functional.cross_entropy(head(features), subjects) + 1e-3 * head.weight.square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    return head


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the subjects.onnx to write")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    encoder, dice, pictures, features, labels = Encoder(), Dice("subjects"), sources(), [], []
    for _ in range(PATCHES // BATCH):
        patches = [make_patch(dice, pictures) for _ in range(BATCH)]
        features.append(encoder(torch.from_numpy(np.array([patch for patch, *_ in patches]))))
        labels += [
            (subject, zlib.crc32(Path(source).name.encode()) % 5 == 1) for _, subject, source in patches
        ]
    features, (subjects, is_checked) = torch.cat(features), torch.tensor(labels).T
    read = fitted(features[is_checked == 0], subjects[is_checked == 0])(features).argmax(1)
    for index, name in enumerate(SUBJECTS[1:], 1):
        counts = torch.bincount(read[(subjects == index) & (is_checked == 1)], minlength=len(SUBJECTS))
        print(f"{name:9} held out, read as", dict(zip(SUBJECTS, counts.tolist(), strict=True)))
    model = nn.Sequential(encoder, fitted(features, subjects), nn.Softmax(1))
    export(model, options.weights, {"features": (1, 3, SIDE, SIDE)}, free_axes=[0])


if __name__ == "__main__":
    main()

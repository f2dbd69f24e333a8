"""The U-Net, its layers, and export for cv2.dnn."""

import copy
import warnings
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (16, 32, 48, 64, 80)  # channels at strides 2 to 32; multiples of 16 run fastest
DEPTHS = (1, 1, 2, 4, 4)  # residual layers on the way down; coarse ones are cheap and see far
OUTPUTS = 8  # four wall sub-pixels, inside, mark, log pitch, and a spare that fills the vector register


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.conv(x)).relu_()


class Residual(Layer):
    def __init__(self, width: int) -> None:
        super().__init__(width, width)
        nn.init.constant_(self.norm.weight, 0.5)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.conv(x)).add_(x).relu_()


class UNet(nn.Module):
    """From 4 feature planes to OUTPUTS planes of half the size."""

    def __init__(self) -> None:
        super().__init__()
        entries = [Layer(4, WIDTHS[0], 4, 2), *(Layer(a, b, 3, 2) for a, b in pairwise(WIDTHS))]
        self.down = nn.ModuleList(
            nn.Sequential(entry, *(Residual(width) for _ in range(depth)))
            for entry, width, depth in zip(entries, WIDTHS, DEPTHS, strict=True)
        )
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairwise(WIDTHS))
        self.up = nn.ModuleList(Layer(width, width) for width in WIDTHS[:-1])
        self.head = nn.Conv2d(WIDTHS[0], OUTPUTS, 1)

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for level in self.down:
            x = level(x)
            skips.append(x)
        for level in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[level](x), scale_factor=2.0)
            x = self.up[level](coarse.add_(skips[level]))
        return self.head(x)


def export(model: nn.Module, path: Path, shape: tuple[int, ...], *, free_axes: list[int]) -> None:
    """Write ONNX with batch norm folded in. A reader never sees half a file."""
    folded = copy.deepcopy(model).eval().to(memory_format=torch.contiguous_format)
    for layer in [module for module in folded.modules() if isinstance(module, Layer)]:
        layer.conv, layer.norm = nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm), nn.Identity()
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            folded,
            (torch.zeros(shape),),
            partial,
            input_names=["features"],
            output_names=["labels"],
            dynamic_axes={
                name: {axis: f"{name} {axis}" for axis in free_axes} for name in ("features", "labels")
            },
            opset_version=13,
            dynamo=False,
        )
    partial.replace(path)

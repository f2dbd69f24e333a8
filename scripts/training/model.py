"""The U-Net, its layers, and export for cv2.dnn."""

import copy
import warnings
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (16, 32, 48, 64, 80)  # channels at strides 2 to 32; multiples of 16 run fastest
DEPTHS = (1, 1, 2, 4, 4)  # residual layers on the way down; coarse ones are cheap and see far
MAPS = 8  # four wall sub-pixels, inside, mark, log pitch and crossing
PEAKS = 8  # opening, end, and start against finish; the spares fill the vector register
RARE = -5.0  # the first logit of a map that is nearly empty


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)

    def linear(self, x: Tensor) -> Tensor:
        norm, conv = self.norm, self.conv
        if norm.training or isinstance(norm, nn.Identity):
            return norm(conv(x))
        gain = norm.weight * (norm.running_var + norm.eps).rsqrt()  # a frozen norm folds into the kernel
        kernel, bias = conv.weight * gain[:, None, None, None], norm.bias - gain * norm.running_mean
        return functional.conv2d(x, kernel, bias, conv.stride, conv.padding)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear(x).relu_()


class Residual(Layer):
    def __init__(self, width: int) -> None:
        super().__init__(width, width)
        nn.init.constant_(self.norm.weight, 0.5)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear(x).add_(x).relu_()


class Glance(nn.Module):
    """Global context by maximum, which unlike the mean does not depend on the picture's size or padding."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask, self.mix, self.tell = (nn.Conv2d(width, width, 1) for _ in range(3))
        nn.init.zeros_(self.tell.weight)
        nn.init.zeros_(self.tell.bias)

    def forward(self, x: Tensor) -> Tensor:
        most = self.ask(x).amax((2, 3), keepdim=True)
        return x * (2 * self.tell(self.mix(most).relu()).sigmoid())  # cv2.dnn cannot add it


class UNet(nn.Module):
    """From 4 feature planes to MAPS planes of half the size, and PEAKS planes of a quarter."""

    def __init__(self) -> None:
        super().__init__()
        entries = [Layer(4, WIDTHS[0], 4, 2), *(Layer(a, b, 3, 2) for a, b in pairwise(WIDTHS))]
        self.down = nn.ModuleList(
            nn.Sequential(entry, *(Residual(width) for _ in range(depth)))
            for entry, width, depth in zip(entries, WIDTHS, DEPTHS, strict=True)
        )
        widest = WIDTHS[-1]
        self.context = nn.Sequential(Glance(widest), Residual(widest), Glance(widest), Residual(widest))
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairwise(WIDTHS))
        self.up = nn.ModuleList(Layer(width, width) for width in WIDTHS[:-1])
        self.after = nn.ModuleList([nn.Identity(), nn.Identity(), Residual(WIDTHS[2]), Residual(WIDTHS[3])])
        self.head = nn.Conv2d(WIDTHS[0], MAPS, 1)
        self.near, self.far = nn.Conv2d(WIDTHS[1], 32, 1), nn.Conv2d(WIDTHS[2], 32, 3, padding=1)
        self.head_peaks = nn.Conv2d(32, PEAKS, 1)
        nn.init.constant_(self.head_peaks.bias[:2], RARE)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        skips = []
        for level in self.down:
            x = level(x)
            skips.append(x)
        x, rising = self.context(x), {}
        for level in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[level](x), scale_factor=2.0)
            x = rising[level] = self.after[level](self.up[level](coarse.add_(skips[level])))
        far = functional.interpolate(self.far(rising[2]), scale_factor=2.0)
        return self.head(x), self.head_peaks(far.add_(self.near(rising[1])).relu_())


@torch.no_grad()
def start_from(model: nn.Module, path: Path) -> None:
    """Take the weights of an exported network. Layers that it lacks begin by changing next to nothing."""
    weights = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
    }
    for name, layer in model.named_modules():
        if isinstance(layer, Layer):
            kernel = weights.get(f"{name}.conv.weight", 0.05 * layer.conv.weight)
            gain = kernel.flatten(1).norm(dim=1) + 1e-6  # kernels of one length learn at one rate
            layer.conv.weight.copy_(kernel / gain[:, None, None, None])
            layer.norm.weight.copy_(gain)
            layer.norm.bias.copy_(weights.get(f"{name}.conv.bias", layer.norm.bias))
        elif isinstance(layer, nn.Conv2d) and layer.bias is not None and f"{name}.weight" in weights:
            layer.weight.copy_(weights[f"{name}.weight"])
            layer.bias.copy_(weights[f"{name}.bias"])


@torch.no_grad()
def settle_norms(model: nn.Module, batches: list) -> None:
    """Set a new network's norms from some pages, since they stay frozen while it trains."""
    for batch in batches:
        model(torch.from_numpy(batch.inputs).permute(0, 3, 1, 2))


def export(
    model: nn.Module,
    path: Path,
    shape: tuple[int, ...],
    *,
    free_axes: list[int],
    outputs: tuple[str, ...] = ("labels",),
) -> None:
    """Write ONNX with batch norm folded in. A reader never sees half a file."""
    folded = copy.deepcopy(model).cpu().eval().to(memory_format=torch.contiguous_format)
    for layer in [module for module in folded.modules() if isinstance(module, Layer)]:
        layer.conv, layer.norm = nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm), nn.Identity()
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            folded,
            (torch.zeros(shape),),
            partial,
            input_names=["features"],
            output_names=list(outputs),
            dynamic_axes={
                name: {axis: f"{name} {axis}" for axis in free_axes} for name in ("features", *outputs)
            },
            opset_version=13,
            dynamo=False,
        )
    partial.replace(path)

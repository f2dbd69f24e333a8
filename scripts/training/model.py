"""The U-Net, the adapter that gives it the encoder's context, and export for cv2.dnn."""

import copy
import warnings
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazevision.vision.nets.context import CHANNELS

TOKEN_FEATURES = 768
WIDTHS = (16, 32, 64, 96, 128)  # channels at strides 2 to 32; multiples of 16 run fastest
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


class GlobalMaxAttention(nn.Module):
    """Global context by maximum, which unlike the mean does not depend on the picture's size or padding."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask, self.mix, self.tell = (nn.Conv2d(width, width, 1) for _ in range(3))
        nn.init.zeros_(self.tell.weight)
        nn.init.zeros_(self.tell.bias)

    def forward(self, x: Tensor) -> Tensor:
        most = self.ask(x).amax((2, 3), keepdim=True)
        return x * (2 * self.tell(self.mix(most).relu()).sigmoid())  # cv2.dnn cannot add it


def silent(inputs: int, outputs: int, *, bias: bool = True) -> nn.Conv2d:
    """Return a 1 x 1 layer that begins by giving zeros, so that a trained network is unchanged by it."""
    layer = nn.Conv2d(inputs, outputs, 1, bias=bias)
    for weights in layer.parameters():
        nn.init.zeros_(weights)
    return layer


class Adapter(nn.Module):
    """From the encoder's tokens to CHANNELS planes of context. Its attention compares distant places."""

    WIDTH, HEADS = 128, 4

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(TOKEN_FEATURES, 1, 1))
        self.register_buffer("gain", torch.ones(TOKEN_FEATURES, 1, 1))
        self.entry = nn.Conv2d(TOKEN_FEATURES, self.WIDTH, 1)
        self.local = nn.Conv2d(self.WIDTH, CHANNELS, 3, padding=1)
        self.queries, self.keys, self.values = (nn.Conv2d(CHANNELS, CHANNELS, 1) for _ in range(3))
        self.attended = silent(CHANNELS, CHANNELS)
        self.last = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1)

    def forward(self, tokens: Tensor) -> Tensor:
        x = functional.dropout2d((tokens - self.mean) * self.gain, 0.15, self.training)
        x = functional.gelu(self.local(functional.gelu(self.entry(x))))
        queries, keys, values = (
            layer(x).reshape(self.HEADS, CHANNELS // self.HEADS, -1)
            for layer in (self.queries, self.keys, self.values)
        )
        attention = (queries.transpose(1, 2) @ keys).softmax(-1)
        x = x + self.attended((values @ attention.transpose(1, 2)).reshape_as(x))
        return x + functional.gelu(self.last(x))


class UNet(nn.Module):
    """From 4 feature planes to MAPS planes of half the size, and PEAKS planes of a quarter.

    The context has a sixteenth of the size. It is all zeros where the encoder is not used.
    """

    def __init__(self) -> None:
        super().__init__()
        entries = [Layer(4, WIDTHS[0], 4, 2), *(Layer(a, b, 3, 2) for a, b in pairwise(WIDTHS))]
        self.down = nn.ModuleList(
            nn.Sequential(entry, *(Residual(width) for _ in range(depth)))
            for entry, width, depth in zip(entries, WIDTHS, DEPTHS, strict=True)
        )
        widest = WIDTHS[-1]
        self.context = nn.Sequential(
            GlobalMaxAttention(widest), Residual(widest), GlobalMaxAttention(widest), Residual(widest)
        )
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairwise(WIDTHS))
        # The coarser level scales each channel of a skip, so the page's style says what its colours mean.
        self.gates = nn.ModuleList(silent(b, a) for a, b in pairwise(WIDTHS))
        self.up = nn.ModuleList(Layer(width, width) for width in WIDTHS[:-1])
        self.after = nn.ModuleList([nn.Identity(), *(Residual(width) for width in WIDTHS[1:-1])])
        self.head = nn.Conv2d(WIDTHS[0], MAPS, 1)
        self.near, self.far = nn.Conv2d(WIDTHS[1], 32, 1), nn.Conv2d(WIDTHS[2], 32, 3, padding=1)
        self.head_peaks = nn.Conv2d(32, PEAKS, 1)
        nn.init.constant_(self.head_peaks.bias[:2], RARE)
        # By level: where the context comes in, on the way down and on the way up.
        self.told_down, self.told_up = (
            nn.ModuleDict({str(level): silent(CHANNELS, WIDTHS[level], bias=False) for level in levels})
            for levels in ((1, 2, 3), (2, 3))
        )
        self.told_peaks = silent(CHANNELS, 32, bias=False)

    def forward(self, x: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        def told(x: Tensor, layers: nn.ModuleDict, level: int) -> Tensor:
            if str(level) not in layers:
                return x
            return x + _enlarged(layers[str(level)](context), 2 ** (3 - level))

        skips = []
        for level, (entry, *rest) in enumerate(self.down):
            x = told(entry(x), self.told_down, level)
            for layer in rest:
                x = layer(x)
            skips.append(x)
        x, rising = self.context(x), {}
        for level in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[level](x), scale_factor=2.0)
            gate = functional.interpolate(self.gates[level](x) + 1, scale_factor=2.0)
            x = self.up[level](told(coarse.add_(gate * skips[level]), self.told_up, level))
            x = rising[level] = self.after[level](x)
        far = self.far(rising[2]) + _enlarged(self.told_peaks(context), 2)
        far = functional.interpolate(far, scale_factor=2.0)
        return self.head(x), self.head_peaks(far.add_(self.near(rising[1])).relu_())


def _enlarged(planes: Tensor, times: int) -> Tensor:
    return functional.interpolate(planes, scale_factor=float(times), mode="bilinear") if times > 1 else planes


@torch.no_grad()
def start_from(model: nn.Module, path: Path) -> None:
    """Take the weights of an exported network. Layers and channels that it lacks change next to nothing."""
    weights = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
    }
    for name, layer in model.named_modules():
        if isinstance(layer, Layer):
            kernel = _widened(weights.get(f"{name}.conv.weight", 0.05 * layer.conv.weight), layer.conv.weight)
            gain = kernel.flatten(1).norm(dim=1) + 1e-6  # kernels of one length learn at one rate
            layer.conv.weight.copy_(kernel / gain[:, None, None, None])
            layer.norm.weight.copy_(gain)
            layer.norm.bias.copy_(
                _widened(weights.get(f"{name}.conv.bias", layer.norm.bias), layer.norm.bias)
            )
        elif not name.endswith(("conv", "norm")):
            for own, tensor in layer.state_dict().items():
                if "." not in own:
                    tensor.copy_(_widened(weights.get(f"{name}.{own}".lstrip("."), tensor), tensor))


def _widened(trained: Tensor, fresh: Tensor) -> Tensor:
    """Return the fresh weights with the trained ones in their corner. Old outputs ignore new inputs."""
    weights = fresh.clone()
    weights[: len(trained)] = 0
    weights[tuple(map(slice, trained.shape))] = trained
    return weights


def export(
    model: nn.Module,
    path: Path,
    shapes: dict[str, tuple[int, ...]],
    *,
    free_axes: list[int],
    outputs: tuple[str, ...] = ("labels",),
) -> None:
    """Write ONNX with batch norm folded in. `shapes` names the inputs. A reader never sees half a file."""
    folded = copy.deepcopy(model).cpu().eval().to(memory_format=torch.contiguous_format)
    for layer in [module for module in folded.modules() if isinstance(module, Layer)]:
        layer.conv, layer.norm = nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm), nn.Identity()
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            folded,
            tuple(torch.zeros(shape) for shape in shapes.values()),
            partial,
            input_names=list(shapes),
            output_names=list(outputs),
            dynamic_axes={
                name: {axis: f"{name} {axis}" for axis in free_axes} for name in (*shapes, *outputs)
            },
            opset_version=13,
            dynamo=False,
        )
    partial.replace(path)

"""The networks that are trained in PyTorch are the ones that the package runs."""

from importlib.resources import files

import numpy as np
import pytest
from known_pages import kinds

from mazevision.vision.nets.context import CELL, CHANNELS
from mazevision.vision.nets.page import features
from mazevision.vision.nets.runtime import run

NETS = files("mazevision.vision.nets")


def test_pytorch_and_opencv_agree_on_the_shipped_networks():
    torch = pytest.importorskip("torch")
    pytest.importorskip("onnx")
    from training import model

    pixels = kinds.hexagonal(0).pixels[80:176, 80:208]
    cells = [side // CELL for side in pixels.shape[:2]]
    tokens = np.random.default_rng(0).standard_normal((1, model.TOKEN_FEATURES, *cells), np.float32)
    adapter, network = model.Adapter().eval(), model.UNet().eval()
    model.start_from(adapter, NETS / "adapter.onnx")
    model.start_from(network, NETS / "network.onnx")
    (context,) = run("adapter.onnx", {"tokens": tokens}, ("context",))
    assert context.shape == (1, CHANNELS, *cells)
    inputs = {"features": features(pixels)[None], "context": context}
    with torch.no_grad():
        wanted = adapter(torch.tensor(tokens)), *network(*map(torch.tensor, inputs.values()))
    for own, theirs in zip((context, *run("network.onnx", inputs, ("maps", "peaks"))), wanted, strict=True):
        np.testing.assert_allclose(own, theirs.numpy(), rtol=0.002, atol=0.01)

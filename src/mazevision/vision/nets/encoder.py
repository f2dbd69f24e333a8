"""DINOv2-small, a vision transformer that its makers pretrained, run straight from their file of weights."""

from collections.abc import Mapping

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels

PATCH = 14  # pixels a side, to a token
HEADS = 6
TAPS = (7, 12)  # the blocks after which tokens are taken
IMAGENET_MEAN, IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
EPSILON = 1e-6

Weights = Mapping[str, Floats]


def tokens_of(weights: Weights, pixels: Pixels, columns: int, rows: int) -> Floats:
    """Return 768 x rows x columns features of a grey or BGR picture, with the tokens spread evenly on it."""
    tokens, taps = _embed_patches(weights, pixels, columns, rows), []
    for number in range(TAPS[-1]):
        prefix = f"encoder.layer.{number}."
        block = {name.removeprefix(prefix): own for name, own in weights.items() if name.startswith(prefix)}
        tokens += _self_attention(block, _layer_norm(block, "norm1", tokens)) * block["layer_scale1.lambda1"]
        hidden = _gelu(_linear(block, "mlp.fc1", _layer_norm(block, "norm2", tokens)))
        tokens += _linear(block, "mlp.fc2", hidden) * block["layer_scale2.lambda1"]
        if number + 1 in TAPS:
            taps.append(_standardise(tokens[1:]))
    return np.hstack(taps).T.reshape(-1, rows, columns)


def _embed_patches(weights: Weights, pixels: Pixels, columns: int, rows: int) -> Floats:
    """Return the class token and a token for each patch, with their positions added."""
    method = cv2.INTER_AREA if pixels.shape[0] > rows * PATCH else cv2.INTER_CUBIC
    small = cv2.resize(pixels, (columns * PATCH, rows * PATCH), interpolation=method)
    rgb = cv2.cvtColor(small, cv2.COLOR_GRAY2RGB if small.ndim == 2 else cv2.COLOR_BGR2RGB)
    planes = ((rgb / 255 - IMAGENET_MEAN) / IMAGENET_DEVIATION).astype(np.float32)
    patches = planes.reshape(rows, PATCH, columns, PATCH, 3).transpose(0, 2, 4, 1, 3)
    tokens = _linear(weights, "embeddings.patch_embeddings.projection", patches.reshape(rows * columns, -1))
    (positions,) = weights["embeddings.position_embeddings"]
    side = round(np.sqrt(len(positions) - 1))
    down, across = (
        cv2.resize(np.eye(side, dtype=np.float32), (side, count), interpolation=cv2.INTER_CUBIC)
        for count in (rows, columns)
    )
    resized = across @ (down @ positions[1:].reshape(side, -1)).reshape(rows, side, -1)
    class_token = weights["embeddings.cls_token"][0] + positions[0]
    return np.vstack([class_token, tokens + resized.reshape(tokens.shape)])


def _self_attention(block: Weights, tokens: Floats) -> Floats:
    layers = (_linear(block, f"attention.attention.{name}", tokens) for name in ("query", "key", "value"))
    heads = []
    # A head at a time, so that its scores stay in the cache.
    for query, key, value in zip(*(np.hsplit(each, HEADS) for each in layers), strict=True):
        scores = (query * query.shape[1] ** -0.5) @ key.T
        scores -= scores.max(axis=1, keepdims=True)
        scores = np.exp(scores, out=scores)
        heads.append(scores @ value / scores.sum(axis=1, keepdims=True))
    return _linear(block, "attention.output.dense", np.hstack(heads))


def _linear(weights: Weights, layer: str, tokens: Floats) -> Floats:
    kernel = weights[f"{layer}.weight"]
    result: Floats = tokens @ kernel.reshape(len(kernel), -1).T
    result += weights[f"{layer}.bias"]
    return result


def _layer_norm(weights: Weights, layer: str, tokens: Floats) -> Floats:
    return np.asarray(_standardise(tokens) * weights[f"{layer}.weight"] + weights[f"{layer}.bias"])


def _standardise(tokens: Floats) -> Floats:
    centred = tokens - tokens.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(np.vecdot(centred, centred)[:, None] / tokens.shape[1] + EPSILON))


def _gelu(values: Floats) -> Floats:
    """Return GELU by its usual approximation with tanh, since NumPy has no erf."""
    gate: Floats = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate

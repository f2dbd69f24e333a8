"""Which networks the installed package holds. The fitted weights name those that they belong to."""

import hashlib
from importlib.resources import files

NETWORKS = ("network.onnx", "adapter.onnx")


def networks_digest() -> str:
    """Return a short checksum of the page network and its adapter."""
    folder = files("mazevision.vision.nets")
    return hashlib.sha256(b"".join(folder.joinpath(name).read_bytes() for name in NETWORKS)).hexdigest()[:16]

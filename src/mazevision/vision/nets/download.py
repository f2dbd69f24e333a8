"""Where the encoder's weights come from: a folder, the Hugging Face cache, or its makers' hub."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from cachetools.func import ttl_cache
from safetensors.numpy import load_file

from mazevision.errors import ReadError, WriteError
from mazevision.vision.nets.encoder import Weights

MODELS_FOLDER = "MAZEVISION_MODELS"
NAME, FILE = "dinov2-small", "model.safetensors"
REPOSITORY, REVISION = f"facebook/{NAME}", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
PATIENCE, RETRY_AFTER = 4, 600  # seconds: for the hub to answer, and until a page asks it again


def download(folder: str | os.PathLike[str] | None = None) -> Path:
    """Return the path of the encoder's weights, in `folder` or the usual place; fetch them if need be."""
    folder = folder or os.environ.get(MODELS_FOLDER)
    try:
        return _find_intact_copy(folder) or _fetch_from_hub(folder)
    except ModuleNotFoundError as error:
        raise ReadError(
            f"Fetching it needs huggingface-hub. Install that, or set {MODELS_FOLDER} to a copy's folder."
        ) from error


@ttl_cache(ttl=RETRY_AFTER)
def why_no_encoder() -> str | None:
    """Return None if the encoder is ready for use, or else the cause and what to try."""
    try:
        encoder_weights()
    except (ReadError, WriteError) as error:
        return str(error)
    return None


@cache
def encoder_weights() -> Weights:
    folder = os.environ.get(MODELS_FOLDER)
    path = _find_intact_copy(folder) if folder else download()
    if not path:
        raise ReadError(f"The folder in {MODELS_FOLDER} has no whole copy of it. Run: mazevision download")
    return load_file(path)


def _find_intact_copy(folder: str | os.PathLike[str] | None) -> Path | None:
    """Return the file of the encoder's weights in this folder, or with none, in the hub's cache."""
    if folder:
        paths = [Path(folder, NAME, FILE), Path(folder, FILE)]
    else:
        from huggingface_hub.constants import HF_HUB_CACHE  # its functions take 0.1 s to import

        paths = [Path(HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}", "snapshots", REVISION, FILE)]
    return next(filter(_has_pinned_checksum, paths), None)


def _has_pinned_checksum(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == SHA256
    except OSError:
        return False


def _fetch_from_hub(folder: str | os.PathLike[str] | None) -> Path:
    """Download the encoder's weights into this folder, or the hub's cache, and return their path."""
    import huggingface_hub as hub  # these are slow to import
    from filelock import FileLock
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        raise ReadError("HF_HUB_OFFLINE forbids fetching it. Unset that, and run: mazevision download")
    host, own = constants.ENDPOINT, Path(folder, NAME) if folder else None
    locks = own or Path(constants.HF_HUB_CACHE, ".locks")
    headers = {"user-agent": "mazevision"}  # the usual one describes the computer
    try:
        locks.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(
            f"It cannot be stored ({error.strerror}). Run: mazevision download FOLDER, "
            f"and set {MODELS_FOLDER} to that folder."
        ) from error
    try:
        # Asked first, since a download waits long for a hub that does not answer.
        url = hub.hf_hub_url(REPOSITORY, FILE, revision=REVISION)
        hub.get_hf_file_metadata(url, token=False, timeout=PATIENCE, headers=headers)
        with FileLock(locks / "mazevision.lock"):
            if path := _find_intact_copy(folder):  # another worker has fetched it meanwhile
                return path
            print(
                f"Fetching the encoder {REPOSITORY} (88 MB) from {host}, once. Hard pages are read with it.",
                file=sys.stderr,
            )
            hub.hf_hub_download(
                REPOSITORY,
                FILE,
                revision=REVISION,
                local_dir=own,
                token=False,
                headers=headers,
                force_download=True,
            )
    except Exception as error:  # the hub's client, its HTTP library and the disk each have their own
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise ReadError(
            f"It could not be fetched ({cause}). Check the connection, and run: mazevision download"
        ) from error
    if not (path := _find_intact_copy(folder)):
        raise ReadError(f"What came from {host} is not the expected file. Try again: mazevision download")
    return path

"""Writing a file so that it is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazevision.errors import WriteError


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends normally."""
    partial = path.parent / f".mazevision-{os.urandom(6).hex()}.partial"
    try:
        if path.exists() and not path.is_file():
            raise WriteError(f"Cannot write {path}, which is not a regular file. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("x+b") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        cause = "a file is in the way of its folder" if isinstance(error, FileExistsError) else error.strerror
        raise WriteError(f"Cannot write {path} ({cause}). Choose another place for the output.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with open_atomically(path) as file:
        file.write(data)

"""Writing a file so that it is either whole or absent."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazevision.errors import WriteError

RETRY_SECONDS = (0.05, 0.2, 0.5, 0)
ELSEWHERE = "Choose another place for the output."


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends normally."""
    with _staged(path) as partial, partial.open("x+b") as file:
        yield file


def write_atomically(path: Path, data: bytes) -> None:
    write_together([(path, data)])


def write_together(files: Iterable[tuple[Path, bytes]]) -> None:
    """No file takes its place before all are made, and the first does so last."""
    with ExitStack() as stack:
        for path, data in files:
            with stack.enter_context(_staged(path)).open("xb") as file:
                file.write(data)


def check_writable(path: Path, advice: str = ELSEWHERE) -> None:
    """Before the work that it would hold. This leaves no file and no folder behind."""
    try:
        _check_regular(path)
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        probe = _partial_in(nearest)  # on Windows, tempfile tries for ever in a folder that it cannot write
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise _refusal(path, error, advice) from error


@contextmanager
def _staged(path: Path) -> Iterator[Path]:
    partial = _partial_in(path.parent)
    try:
        _check_regular(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        _replace(partial, path)
    except OSError as error:
        raise _refusal(path, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace(partial: Path, path: Path) -> None:
    """Windows replaces no file that is open, and a virus scanner opens each new one for a moment."""
    for pause in RETRY_SECONDS:
        try:
            partial.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    raise WriteError(
        f"Cannot replace {path}, which is open elsewhere or read-only. Close it, or choose another name."
    )


def _partial_in(folder: Path) -> Path:
    return folder / f".mazevision-{os.urandom(6).hex()}.partial"


def _check_regular(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise WriteError(f"Cannot write {path}, which is not a regular file. Choose another name.")


def _refusal(path: Path, error: OSError, advice: str = ELSEWHERE) -> WriteError:
    is_in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
    cause = "a file is in the way of its folder" if is_in_the_way else error.strerror
    return WriteError(f"Cannot write {path} ({cause}). {advice}")

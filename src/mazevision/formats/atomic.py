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
    """Yield a file to write, which takes the place of `path` only if the block ends normally."""
    with _staging_path(path) as partial, partial.open("x+b") as file:
        yield file


def write_together(files: Iterable[tuple[Path, bytes]]) -> None:
    """Write the files so that none takes its place before all are made, and the first does so last."""
    with ExitStack() as stack:
        for path, data in files:
            with stack.enter_context(_staging_path(path)).open("xb") as file:
                file.write(data)


def check_writable(path: Path, advice: str = ELSEWHERE) -> None:
    """Raise WriteError if no file can be written at the path. This leaves no file or folder behind."""
    try:
        _check_regular(path)
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        probe = _temporary_path(nearest)  # on Windows, tempfile tries for ever in an unwritable folder
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise _write_error(path, error, advice) from error


@contextmanager
def _staging_path(path: Path) -> Iterator[Path]:
    """Yield a temporary path, whose file is moved to `path` if the block ends normally."""
    partial = _temporary_path(path.parent)
    try:
        _check_regular(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        _replace_with_retries(partial, path)
    except OSError as error:
        raise _write_error(path, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace_with_retries(partial: Path, path: Path) -> None:
    """Move the partial file to `path`, waiting while a virus scanner on Windows holds either open."""
    for pause in RETRY_SECONDS:
        try:
            partial.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    raise WriteError(
        f"Cannot replace {path}, which is open elsewhere or read-only. Close it, or choose another name."
    )


def _temporary_path(folder: Path) -> Path:
    return folder / f".mazevision-{os.urandom(6).hex()}.partial"


def _check_regular(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise WriteError(f"Cannot write {path}, which is not a regular file. Choose another name.")


def _write_error(path: Path, error: OSError, advice: str = ELSEWHERE) -> WriteError:
    is_in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
    cause = "a file is in the way of its folder" if is_in_the_way else error.strerror
    return WriteError(f"Cannot write {path} ({cause}). {advice}")

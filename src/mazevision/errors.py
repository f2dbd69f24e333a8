"""The errors that users see. Each message is a sentence that names the cause and what to try."""

import errno
import sys

OPENCV_NO_MEMORY = -4


class MazevisionError(Exception):
    """The base of every error that mazevision raises on purpose."""

    exit_status = 3


class UsageError(MazevisionError):
    """The options make no sense, alone or for this input."""

    exit_status = 2


class ReadError(MazevisionError):
    """An input could not be used."""


class WriteError(MazevisionError):
    """An output could not be written."""


def as_own_error(error: BaseException) -> MazevisionError:
    """Return whatever went wrong as one of our errors, with a sentence in place of a traceback."""
    if isinstance(error, MazevisionError):
        return error
    is_refused = isinstance(error, OSError) and error.errno == errno.ENOMEM
    if isinstance(error, MemoryError) or is_refused or getattr(error, "code", None) == OPENCV_NO_MEMORY:
        return ReadError("There was not enough memory for this page. Scale it down, or use fewer jobs.")
    if isinstance(error, OSError) and error.strerror:
        return WriteError(f"{error.strerror}. Check that there is room for the output, and permission.")
    return MazevisionError(
        f"This failed unexpectedly ({type(error).__name__}: {error}). Please report it with the input."
    )


def install_advice(package: str) -> str:
    """Return the sentence that tells the user how to install an optional package."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return (
        f"In a terminal, run: {python} -m pip install {package} "
        f"(or, if you installed with uv: uv pip install --python {python} {package})."
    )

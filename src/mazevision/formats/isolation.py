"""Calls in a child process, which may crash, overrun or be stopped at once without harm to the caller."""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from mazevision.errors import ReadError, as_own_error
from mazevision.formats.limits import READER_BYTES

if sys.platform == "linux":
    import resource

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
READY = b"mazevision worker ready\n"  # the replies follow; what comes before was printed as Python started
OVERRAN = b"T"  # in place of a reply, faulthandler's timer writes "Timeout"

_replies: BinaryIO | None = None  # in a child, the way to its parent


class ChildProcess:
    """Runs one call at a time. It starts with the first call, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._is_closed = False

    def call(self, function: Callable[..., T], *args: Any) -> T:
        """Return `function(*args)`, or raise its error."""
        with self._turn:
            process, is_ready = self._ensure_running()
            assert process.stdin and process.stdout
            try:
                if not (is_ready or any(line.endswith(READY) for line in process.stdout)):
                    raise EOFError
                pickle.dump((function, args), process.stdin, pickle.HIGHEST_PROTOCOL)
                process.stdin.flush()
                if cast(BufferedReader, process.stdout).peek(1).startswith(OVERRAN):
                    raise ReadError("Reading the page took longer than the time limit. Export it as a PNG.")
                value, error = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as cause:
                _kill_and_reap(process)
                raise ReadError(
                    "The worker was killed or crashed on this page, perhaps for lack of memory. "
                    "Try it again by itself, or a smaller copy of it."
                ) from cause
            except BaseException:  # the time limit, or Ctrl-C
                _kill_and_reap(process)
                raise
        if error:
            raise error
        return cast(T, value)

    def close(self) -> None:
        """End the process for good, even in the middle of another thread's call."""
        with self._starting:
            self._is_closed = True
        if self._process:
            self._process.kill()
            with self._turn:
                _kill_and_reap(self._process)

    def _ensure_running(self) -> tuple[subprocess.Popen[bytes], bool]:
        """Return the child process, started if need be, and whether it was running already."""
        with self._starting:
            if self._is_closed:
                raise ReadError("The run was stopped.")
            if self._process and self._process.poll() is None:
                return self._process, True
            if self._process:
                _kill_and_reap(self._process)
            folders = [entry for entry in sys.path if isinstance(entry, str)]  # imports ignore the rest
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(folders)},
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
            return self._process, False


def within_limits(seconds: float, read: Callable[..., T], content: Path | bytes, *args: Any) -> T:
    """Return `read(content, *args)`, from a process that is ended if it takes too long or too much memory."""
    if not _replies:
        # The child may be in another folder. A missing file is for the caller to put into words.
        content = content.resolve(strict=True) if isinstance(content, Path) else content
        return cast(T, _reading_process(os.getpid()).call(within_limits, seconds, read, content, *args))
    # The timer needs no GIL, which a library in the middle of a render may hold.
    with _memory_limit():
        faulthandler.dump_traceback_later(seconds, file=_replies, exit=True)
        try:
            return read(content, *args)
        finally:
            faulthandler.cancel_dump_traceback_later()


def serve() -> None:
    """Answer the parent's calls until it has gone."""
    global _replies
    # On Windows, Ctrl-C reaches every process of the console, and only our end wakes a parent that waits.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    warnings.filterwarnings("ignore", module="PIL")
    replies = _replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get among the replies
    with suppress(EOFError, OSError), replies:
        replies.write(READY)
        while True:
            replies.flush()
            pickle.dump(_reply(*pickle.load(sys.stdin.buffer)), replies, pickle.HIGHEST_PROTOCOL)


def _reply(function: Callable[..., object], args: tuple[object, ...]) -> tuple[object, Exception | None]:
    """Return the call's value and None, or else None and the error that it raised."""
    try:
        return function(*args), None
    except BaseException as error:  # a panic in Rust is no Exception
        return None, as_own_error(error)


@cache
def _reading_process(_process_id: int) -> ChildProcess:
    """Return the child that reads files for this process. A fork has another id, and so gets its own."""
    reader = ChildProcess()
    atexit.register(reader.close)
    return reader


@contextmanager
def _memory_limit() -> Iterator[None]:
    """Hold this process to READER_BYTES of memory within the block."""
    if sys.platform != "linux":  # no other system enforces it
        yield
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    lowered = READER_BYTES if soft == resource.RLIM_INFINITY else min(soft, READER_BYTES)
    resource.setrlimit(resource.RLIMIT_DATA, (lowered, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _kill_and_reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()

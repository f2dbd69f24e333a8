"""Worker processes that can die, or be stopped at once, without harm to the rest.

ProcessPoolExecutor fails every pending job when one worker dies, can hang if it dies while replying, and
cannot be stopped in mid-job. Here each thread of a pool talks to a process of its own.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from mazevision.errors import MazevisionError, ReadError, as_own_error

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
READY = b"mazevision worker ready\n"  # the replies follow; what comes before was printed as Python started


class WorkerPool(ThreadPoolExecutor):
    """What a function raises arrives as an error of ours. Shutting down abandons what is unfinished."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock = threading.Lock()
        self._is_stopped = False

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, (function, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        with self._lock:
            self._is_stopped = True
            for process in self._processes.values():
                process.kill()
        super().shutdown(cancel_futures=True)
        for process in self._processes.values():
            _dispose(process)

    def _call(self, call: object) -> Any:
        process, is_new = self._own_process()
        assert process.stdin and process.stdout
        try:
            if is_new and not any(line.endswith(READY) for line in process.stdout):
                raise EOFError
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _dispose(process)
            raise ReadError(
                "The worker was killed or crashed on this page, perhaps for lack of memory. "
                "Try it again by itself, or a smaller copy of it."
            ) from error
        if isinstance(reply, MazevisionError):
            raise reply
        return reply

    def _own_process(self) -> tuple[subprocess.Popen[bytes], bool]:
        """Return this thread's worker, and whether it has just been started."""
        with self._lock:
            if self._is_stopped:
                raise ReadError("The run was stopped.")
            process = self._processes.get(threading.get_ident())
            if process and process.poll() is None:
                return process, False
            if process:
                _dispose(process)
            folders = [entry for entry in sys.path if isinstance(entry, str)]  # imports ignore the rest
            process = self._processes[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(folders)},
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
            return process, True


def _dispose(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", module="PIL")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get among the replies
    with suppress(EOFError, BrokenPipeError), replies:  # the parent has gone
        replies.write(READY)
        replies.flush()
        while True:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            try:
                reply = function(*args, **kwargs)
            except Exception as error:
                reply = as_own_error(error)
            pickle.dump(reply, replies)
            replies.flush()


if __name__ == "__main__":
    _serve()

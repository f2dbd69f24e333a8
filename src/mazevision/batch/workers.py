"""Worker processes that can die, or be stopped at once, without harm to the rest.

ProcessPoolExecutor fails every pending job when one worker dies, can hang if it dies while replying, and
cannot be stopped in mid-job. Here each thread of a pool talks to a process of its own.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import LifoQueue
from typing import Any

from mazevision.formats.isolation import ChildProcess


class WorkerPool(ThreadPoolExecutor):
    """What a function raises arrives as an error of ours. Shutting down abandons what is unfinished."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._workers = [ChildProcess() for _ in range(workers)]
        self._idle: LifoQueue[ChildProcess] = LifoQueue()  # one that has started goes before one that has not
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        for worker in self._workers:
            worker.close()
        super().shutdown(cancel_futures=True)

    def _call(self, function: Callable[[], Any]) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(function)
        finally:
            self._idle.put(worker)

"""Running jobs in parallel, a few ahead, and giving their outcomes in order."""

import logging
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from queue import SimpleQueue

from mazevision.batch.job import Job, Made, Outcome, Task, failed_outcome, run_task
from mazevision.batch.workers import WorkerPool

JOBS_AHEAD = 4  # for each worker: enough that one slow page idles nobody, few enough to keep memory flat

Running = tuple[Job, Future[Outcome[Made]]]
package_logger = logging.getLogger("mazevision")


def run_in_order(
    task: Task[Made], jobs: Iterable[Job | None], workers: int, executor: Executor | None
) -> Generator[Outcome[Made] | None]:
    """Yield an outcome for each job, and None for each None. What our workers log is logged in that order."""
    own = WorkerPool(workers)  # starts nothing until it is used
    waiting = iter(jobs)
    running: deque[Running[Made] | None] = deque()

    def submit(job: Job, pool: Executor | None) -> Future[Outcome[Made]]:
        with suppress(BrokenExecutor):
            if pool:
                return pool.submit(run_task, task, job)
        return own.submit(_run_keeping_log, task, job, package_logger.getEffectiveLevel())

    def collect(job: Job, future: Future[Outcome[Made]]) -> Outcome[Made]:
        try:
            # One death breaks the caller's pool and every job in it; ours loses only the guilty one.
            if isinstance(future.exception(), BrokenExecutor):
                future = submit(job, None)
            outcome = future.result()
        except Exception as error:
            return failed_outcome(job.name, job.number, error)
        for record in outcome.log:
            logging.getLogger(record.name).handle(record)
        return outcome

    try:
        while True:
            room = JOBS_AHEAD * workers - len(running)
            running.extend((job, submit(job, executor)) if job else None for job in islice(waiting, room))
            if not running:
                return
            oldest = running.popleft()
            yield collect(*oldest) if oldest else None
    finally:
        for _, future in filter(None, running):
            future.cancel()
        own.shutdown()


def _run_keeping_log(task: Task[Made], job: Job, level: int) -> Outcome[Made]:
    """Return the task's outcome, with what it logged at that level or above. This runs in a worker."""
    from logging.handlers import QueueHandler  # the parent is spared the import

    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    package_logger.handlers = [QueueHandler(records)]
    package_logger.setLevel(level)
    outcome = run_task(task, job)
    return replace(outcome, log=tuple(records.get() for _ in range(records.qsize())))

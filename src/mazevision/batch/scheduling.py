"""Running jobs in parallel, a few ahead, and giving their outcomes in order."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from itertools import islice

from mazevision.batch.job import Job, Made, Outcome, Task, failure, run_task
from mazevision.batch.workers import WorkerPool

JOBS_AHEAD = 4  # for each worker: enough that one slow page idles nobody, few enough to keep memory flat

Running = tuple[Job, Future[Outcome[Made]]]


def run_in_order(
    task: Task[Made], jobs: Iterable[Job | None], workers: int, executor: Executor | None
) -> Generator[Outcome[Made] | None]:
    """Yield an outcome for each job, and None for each None."""
    own: Executor = WorkerPool(workers)  # starts nothing until it is used
    waiting = iter(jobs)
    running: deque[Running[Made] | None] = deque()

    def submit(job: Job) -> Running[Made]:
        with suppress(BrokenExecutor):
            return job, (executor or own).submit(run_task, task, job)
        return job, own.submit(run_task, task, job)

    def collect(job: Job, future: Future[Outcome[Made]]) -> Outcome[Made]:
        try:
            with suppress(BrokenExecutor):
                return future.result()
            # One death has broken the caller's pool and every job in it; ours loses only the guilty one.
            return own.submit(run_task, task, job).result()
        except Exception as error:
            return failure(job.name, job.number, error)

    try:
        while True:
            room = JOBS_AHEAD * workers - len(running)
            running.extend(submit(job) if job else None for job in islice(waiting, room))
            if not running:
                return
            oldest = running.popleft()
            yield collect(*oldest) if oldest else None
    finally:
        for _, future in filter(None, running):
            future.cancel()
        own.shutdown()

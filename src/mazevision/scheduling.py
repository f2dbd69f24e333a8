"""Running jobs in parallel, a few ahead, and giving their outcomes in order."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from itertools import islice

from mazevision.job import Job, Outcome, run_job
from mazevision.result import Result
from mazevision.workers import WorkerPool

JOBS_AHEAD = 4  # for each worker: enough that one slow page idles nobody, few enough to keep memory flat


def run_in_order(jobs: Iterable[Job], workers: int, executor: Executor | None) -> Generator[Outcome]:
    own = WorkerPool(workers)  # starts nothing until it is used
    waiting = iter(jobs)
    running: deque[tuple[Job, Future[Outcome]]] = deque()

    def submit(job: Job) -> Future[Outcome]:
        with suppress(BrokenExecutor):
            return (executor or own).submit(run_job, job)
        return own.submit(run_job, job)

    def collect(job: Job, future: Future[Outcome]) -> Outcome:
        try:
            with suppress(BrokenExecutor):
                return future.result()
            # One death has broken the caller's pool and every job in it; ours loses only the guilty one.
            return own.submit(run_job, job).result()
        except Exception as error:
            return Outcome(Result(job.name, job.number)).failed(error)

    try:
        while True:
            running.extend((job, submit(job)) for job in islice(waiting, JOBS_AHEAD * workers - len(running)))
            if not running:
                return
            yield collect(*running.popleft())
    finally:
        for _, future in running:
            future.cancel()
        own.shutdown()

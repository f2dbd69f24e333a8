"""Running a task on many inputs: plan each file's jobs, run them, and save what they give in input order."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any, Generic

from mazevision.batch.inputs import Input
from mazevision.batch.job import Finished, Job, Made, Outcome, Task, failed_outcome, run_task
from mazevision.batch.writer import Writer
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes.merging import remember_fixes
from mazevision.formats.source import NotAPageError
from mazevision.options import Options
from mazevision.result import joined_notices

Advance = Callable[[float], object]  # is told each share of an input that is done


@dataclass(frozen=True, eq=False)
class InputJobs:
    """What to do for one input."""

    item: Input
    jobs: tuple[Job, ...] = ()
    files: dict[int, Path | None] = field(default_factory=dict)  # by page number
    refusal: Outcome[Any] | None = None
    is_begun: bool = False  # an earlier run did some of its pages, or all

    @property
    def turns(self) -> tuple[Job | None, ...]:
        """The jobs, or else one None, without which looking ahead for work could run on without end."""
        return self.jobs or (None,)


@dataclass(frozen=True, eq=False)
class Batch(Generic[Made]):
    """A task to run on each chosen page of many inputs."""

    task: Task[Made]  # what is done with each page
    options: Options
    writer: Writer[Made] | None = None  # None writes nothing
    pages: tuple[range, ...] | None = None
    workers: int | None = None  # by default, one a core
    executor: Executor | None = None
    page: int | None = None  # in place of `pages`: this one, which even a single picture must have

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"jobs must be 1 or more, not {self.workers}.")

    def run(self, inputs: Iterable[Input], advance: Advance = lambda _: None) -> Generator[Finished[Made]]:
        """Yield each input's outcomes once they are saved. A file that gathers them is written at the end."""
        plans, plans_ahead = tee(map(self._plan, inputs))
        with closing(self._run_jobs(plans_ahead)) as outcomes:
            run = (self._finish(plan, outcomes, advance) for plan in plans)
            yield from self.writer.complete(run) if self.writer else run

    def _finish(
        self, plan: InputJobs, outcomes: Iterator[Outcome[Made] | None], advance: Advance
    ) -> Finished[Made]:
        """Take one input's outcomes from the stream, and return them once they are saved."""
        pages = [plan.refusal] if plan.refusal else []
        for job, outcome in zip(plan.turns, outcomes, strict=False):
            if job and outcome:
                pages.append(self._save_extras(plan.item, job, replace(outcome, source=job.source)))
            advance(1 / len(plan.turns))
        pages = [page for page in pages if plan.item.is_named or page.failure is not NotAPageError]
        if plan.is_begun and not any(p.result.mazes or p.result.unread or p.failure for p in pages):
            return Finished(was_done=True)  # only its covers were left
        return Finished(tuple(self.writer.save(plan.item, plan.files, pages) if self.writer else pages))

    def _run_jobs(self, plans: Iterable[InputJobs]) -> Generator[Outcome[Made] | None]:
        jobs: Iterator[Job | None] = (job for plan in plans for job in plan.turns)
        workers = self.workers or count_cores()
        first = list(islice(jobs, 2 if workers > 1 else 0))  # a lone page is not worth a worker
        jobs = chain(first, jobs)
        if self.executor or len(first) > 1:
            from mazevision.batch.scheduling import run_in_order  # a lone page is spared the import

            yield from run_in_order(self.task, jobs, workers, self.executor)
        else:
            yield from (run_task(self.task, job) if job else None for job in jobs)

    def _plan(self, item: Input) -> InputJobs:
        """Return the input's jobs, or the failure that kept it from having any."""
        try:
            return self._plan_jobs(item)
        except Exception as error:  # whatever it is, it costs this file alone
            return InputJobs(item, refusal=failed_outcome(item.name, 1, error))

    def _plan_jobs(self, item: Input) -> InputJobs:
        source = item.identify()
        numbers = list(range(1, source.pages + 1))
        if self.page:
            source.check_has_page(self.page)
            numbers = [self.page]
        elif self.pages and (source.kind == "PDF" or source.pages > 1):
            source.check_has_page(min(span[0] for span in self.pages))
            numbers = [number for number in numbers if any(number in span for span in self.pages)]
        if self.options.remember and source.pages > 1 and not self.pages:
            raise UsageError("The file has several pages. Say with --pages which one the fixes are for.")
        files = self.writer.plan(item, source, numbers) if self.writer else dict.fromkeys(numbers)
        short_name = self.writer.outputs.short_names[item.name] if self.writer else ""
        jobs = (
            Job(item.name, source, number, self.options, path.suffix.lower() if path else None, short_name)
            for number, path in files.items()
        )
        return InputJobs(item, tuple(jobs), files, is_begun=len(files) < len(numbers))

    def _save_extras(self, item: Input, job: Job, outcome: Outcome[Made]) -> Outcome[Made]:
        """Save the fixes to remember and the explanation, and return the outcome with any news of that."""
        try:
            if job.options.remember and (size := outcome.result.size):
                kept = remember_fixes(job.source, job.number, size, outcome.saved, outcome.fixes)
                notice = joined_notices(outcome.result.notice, kept)
                outcome = replace(outcome, result=replace(outcome.result, notice=notice))
            if outcome.explanation and self.writer:
                self.writer.save_explanation(item, job.source, job.number, outcome.explanation)
        except MazevisionError as error:
            outcome = outcome.failed(error)
        return replace(outcome, explanation=None)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

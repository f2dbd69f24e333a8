"""Solving many inputs: plan each file's jobs, run them, and save the answers in input order."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice, tee
from pathlib import Path
from typing import TYPE_CHECKING

from mazevision.batch.inputs import Input
from mazevision.batch.job import Job, Outcome, Task, run_task, solve_and_draw
from mazevision.batch.outputs import Outputs
from mazevision.batch.saving import key_pages, save_pages
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes import remember_fixes
from mazevision.formats import suffixes
from mazevision.formats.atomic import check_writable, write_atomically
from mazevision.formats.source import NotAPageError
from mazevision.options import Options
from mazevision.result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from mazevision.formats.pdf.writing import AnswerKey


@dataclass(frozen=True, eq=False)
class Plan:
    """What to do for one input."""

    item: Input
    jobs: tuple[Job, ...] = ()
    output: Path | None = None
    explanations: dict[int, Path] = field(default_factory=dict)  # by page number
    refusal: Outcome | None = None
    is_done: bool = False  # by an earlier run

    @property
    def turns(self) -> tuple[Job | None, ...]:
        """An input with no jobs takes an empty turn, or looking ahead for work could run on without end."""
        return self.jobs or (None,)


@dataclass(frozen=True, eq=False)
class Finished:
    """What came of one input. It has no outcomes if it was done before, or is no page."""

    outcomes: tuple[Outcome, ...] = ()
    was_done: bool = False


@dataclass(frozen=True, eq=False)
class Batch:
    options: Options
    outputs: Outputs | None = None  # None writes nothing
    pages: tuple[range, ...] | None = None
    skip_existing: bool = False
    explain: bool = False
    thumbnails: bool = False
    workers: int | None = None  # by default, one a core
    executor: Executor | None = None
    task: Task = solve_and_draw  # what is done with each page
    page: int | None = None  # in place of `pages`: this one, which even a single picture must have

    def run(
        self, inputs: Iterable[Input], advance: Callable[[float], object] = lambda _: None
    ) -> Generator[Finished]:
        """Yield each input's outcomes, and write any key at the end. `advance` is told each share done."""
        plans, plans_ahead = tee(map(self._plan, inputs))
        with ExitStack() as stack:
            outcomes = stack.enter_context(closing(self._run_jobs(plans_ahead)))
            key, is_key_used = None, False
            if self.outputs and self.outputs.key:
                from mazevision.formats.pdf.writing import AnswerKey

                key = stack.enter_context(AnswerKey(self.options.paper, self.options.per_sheet))
            for plan in plans:
                pages = [plan.refusal] if plan.refusal else []
                for job, outcome in zip(plan.turns, outcomes, strict=False):
                    if job and outcome:
                        pages.append(_save_extras(plan, job, outcome))
                    advance(1 / len(plan.turns))
                pages = [page for page in pages if plan.item.is_named or page.failure is not NotAPageError]
                pages = _gather(plan, pages, key) if key else _save_answer(plan, pages, self.options)
                is_key_used |= any(page.result.output for page in pages)
                yield Finished(tuple(pages), plan.is_done)
            if key and is_key_used and self.outputs and self.outputs.key:
                write_atomically(self.outputs.key, key.to_bytes())

    def _run_jobs(self, plans: Iterable[Plan]) -> Generator[Outcome | None]:
        jobs: Iterator[Job | None] = (job for plan in plans for job in plan.turns)
        workers = self.workers or count_cores()
        first = list(islice(jobs, 2 if workers > 1 else 0))  # a lone page is not worth a worker
        jobs = chain(first, jobs)
        if self.executor or len(first) > 1:
            from mazevision.batch.scheduling import run_in_order

            yield from run_in_order(self.task, jobs, workers, self.executor)
        else:
            yield from (run_task(self.task, job) if job else None for job in jobs)

    def _plan(self, item: Input) -> Plan:
        try:
            return self._plan_jobs(item)
        except Exception as error:  # whatever it is, it costs this file alone
            return Plan(item, refusal=Outcome(Result(item.name)).failed(error))

    def _plan_jobs(self, item: Input) -> Plan:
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
        output = self.outputs.answer_for(item, source) if self.outputs else None
        explanations = {}
        if self.explain and self.outputs and source.kind != "text":
            explanations = {number: self.outputs.explanation_for(item, source, number) for number in numbers}
        if self.skip_existing and output and output.exists():
            return Plan(item, is_done=True)
        if output and self.outputs and self.outputs.is_chosen and not self.outputs.key:
            check_writable(output)
        suffix = output.suffix.lower() if output else None
        if len(numbers) > 1 and suffix not in (None, ".pdf", *suffixes.TIFF):
            raise UsageError(f"'{output}' can hold only one page. Write a .pdf, or pick one with --pages.")
        jobs = (
            Job(item.name, source, n, self.options, suffix, self.explain, self.thumbnails) for n in numbers
        )
        return Plan(item, tuple(jobs), output, explanations)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _save_extras(plan: Plan, job: Job, outcome: Outcome) -> Outcome:
    try:
        if job.options.remember and outcome.result.size:
            notice = remember_fixes(job.source, job.number, outcome.result.size, outcome.saved, outcome.fixes)
            outcome = replace(outcome, result=replace(outcome.result, notice=notice))
        if outcome.explanation:
            write_atomically(plan.explanations[job.number], outcome.explanation)
    except MazevisionError as error:
        outcome = outcome.failed(error)
    return replace(outcome, explanation=None)


def _save_answer(plan: Plan, pages: list[Outcome], options: Options) -> list[Outcome]:
    if not plan.output or not any(page.result.mazes and not page.failure for page in pages):
        return [replace(page, key_page=None) for page in pages]
    try:
        save_pages(plan.jobs[0].source, pages, plan.output, options)
    except Exception as error:  # whatever it is, it costs this file alone
        return [page.failed(error) for page in pages]
    return [_saved(page, plan.output) for page in pages]


def _gather(plan: Plan, pages: list[Outcome], key: AnswerKey) -> list[Outcome]:
    if error := key.add_or_name(key_pages(plan.jobs[0].source if plan.jobs else None, pages)):
        return [page.failed(error) for page in pages]
    return [_saved(page, plan.output) if plan.output and not page.failure else page for page in pages]


def _saved(outcome: Outcome, output: Path) -> Outcome:
    return replace(outcome, result=replace(outcome.result, output=str(output)), encoded=None, key_page=None)

"""Printing a run as it goes, and ending it with its summary and status."""

import io
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import NoReturn

from typer import Exit

from mazevision.batch.inputs import Input
from mazevision.batch.job import Finished, Made, Outcome
from mazevision.batch.reports.terminal import Summary
from mazevision.batch.reports.wording import NO_PAGES, Heading, listings
from mazevision.batch.run import Advance
from mazevision.cli.shared import progress_bar


def print_run(
    paths: Sequence[str],
    inputs: Sequence[Input],
    start: Callable[[Sequence[Input], Advance], Generator[Finished[Made]]],
    print_page: Callable[[Outcome[Made], bool], int],
) -> NoReturn:
    """Run to the end and exit. `print_page` is told if a page is in a book, and returns its own status."""
    summary, status = Summary(paths), 0
    with progress_bar(len(inputs)) as advance, closing(start(inputs, advance)) as run:
        for finished in run:
            summary.skipped += finished.was_done
            listed = listings([outcome.result for outcome in finished.outcomes])
            for outcome, (group, in_book) in zip(finished.outcomes, listed, strict=True):
                own = outcome.failure.exit_status if outcome.failure else int(group is Heading.NEEDS_A_LOOK)
                status = max(status, own, print_page(outcome, in_book))
                summary.add(outcome.result, group, in_book=in_book)
    if not (summary.pages or summary.skipped):
        print(f"mazevision: {NO_PAGES}", file=sys.stderr)
        raise Exit(1)
    if words := str(summary):
        print(words, file=sys.stderr)
    raise Exit(status)


def print_maze(text: str) -> None:
    """Print it as UTF-8 whatever the locale, which may lack the maze's own characters."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not text.isascii():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text, end="", flush=True)

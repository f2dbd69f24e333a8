"""Printing a run as it goes, and ending it with its summary and status."""

import io
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import NoReturn

from typer import Exit

from mazevision.batch.inputs import Input
from mazevision.batch.job import Finished, Made, Outcome
from mazevision.batch.reports.terminal import Summary
from mazevision.batch.reports.wording import NO_PAGES, Heading, listings
from mazevision.batch.run import Advance


def print_run(
    paths: Sequence[str],
    inputs: Sequence[Input],
    start: Callable[[Sequence[Input], Advance], Generator[Finished[Made]]],
    print_page: Callable[[Outcome[Made], bool], int],
) -> NoReturn:
    """Print each page of a run and then its summary, and exit with its worst status.

    `print_page` is told if a page is in a book, and returns a status of its own.
    """
    summary, status = Summary(paths), 0
    with progress_bar(len(inputs)) as advance, closing(start(inputs, advance)) as run:
        for finished in run:
            summary.skipped += finished.was_done
            listed = listings([outcome.result for outcome in finished.outcomes])
            for outcome, (group, in_book) in zip(finished.outcomes, listed, strict=True):
                own = outcome.exit_status(needs_a_look=group is Heading.NEEDS_A_LOOK)
                status = max(status, own, print_page(outcome, in_book))
                summary.add(outcome.result, group, in_book=in_book)
    if not (summary.pages or summary.skipped):
        print(f"mazevision: {NO_PAGES}", file=sys.stderr)
        raise Exit(1)
    if words := str(summary):
        print(words, file=sys.stderr)
    raise Exit(status)


def print_maze(text: str) -> None:
    """Print a text maze as UTF-8 whatever the locale, which may lack the maze's own characters."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not text.isascii():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text, end="", flush=True)


@contextmanager
def progress_bar(files: int) -> Iterator[Advance]:
    """Yield the function that advances the bar, which appears only on a terminal, once there is a wait."""
    is_terminal = sys.stderr.isatty()
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_rich_bar(files)))
        yield lambda share: bar()(share) if is_terminal and share < files else None


@contextmanager
def _rich_bar(files: int) -> Iterator[Advance]:
    """Show a progress bar at once, and yield the function that advances it."""
    from rich.console import Console  # slow to import
    from rich.progress import Progress

    # What is printed meanwhile passes through this console, and must come out as it went in.
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task("Solving", total=files)
        yield lambda share: progress.advance(task, share)

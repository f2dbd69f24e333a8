"""What `grid` and `graph` share."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Annotated, NoReturn

from typer import Option

from mazevision.batch.exports import Export, Text
from mazevision.batch.job import Outcome
from mazevision.batch.outputs import Outputs
from mazevision.batch.reports.terminal import describe
from mazevision.batch.run import Batch
from mazevision.batch.writer import Writer
from mazevision.cli.printing import print_maze, print_run
from mazevision.errors import UsageError
from mazevision.options import Options, parse_pages
from mazevision.result import BRIDGES

OnePage = Annotated[int | None, Option("--page", metavar="N", min=1, help="Only this page of a PDF or TIFF.")]


def run_export(
    export: Export,
    paths: Sequence[str],
    outputs: Outputs,
    options: Options,
    page: int | None,
    pages: str | None,
    jobs: int | None,
    *,
    writes: bool,
) -> NoReturn:
    """Write or else print the export of each page, and exit with the run's status."""
    if page and pages:
        raise UsageError("Give --page or --pages, not both.")
    writer = Writer(export.form, outputs) if writes else None
    batch = Batch(export.task, options, writer, parse_pages(pages), jobs, page=page)
    separators = chain([""], repeat(export.separator))
    print_run(paths, outputs.inputs, batch.run, partial(_print_page, batch, separators))


def _print_page(batch: Batch[Text], separators: Iterator[str], page: Outcome[Text], in_book: bool) -> int:
    """Print the page's mazes unless they are written, and any news of it. Return 1 if a maze has no text."""
    result, is_refused, writes = page.result, None in page.made, bool(batch.writer)
    for text in () if writes else filter(None, page.made):
        print_maze(next(separators) + text)
    line = describe(result, in_book, page.files)
    if writes or is_refused or result.notice or not result.solved:
        stream = sys.stdout if writes and not result.error else sys.stderr
        print(f"{line} ({BRIDGES})" if is_refused else line, file=stream, flush=True)
    if not writes and batch.page == 1 and page.source and page.source.pages > 1:
        print(f"That was page 1 of {page.source.pages}. For all of them, add -o FOLDER/.", file=sys.stderr)
    return int(is_refused)

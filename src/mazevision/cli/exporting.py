"""What `grid` and `graph` share."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Annotated, NoReturn

from typer import Option

from mazevision.batch.exports import Export, ExportedPage, texts_of
from mazevision.batch.inputs import Input
from mazevision.batch.job import Outcome
from mazevision.cli.printing import print_maze, print_run
from mazevision.errors import UsageError
from mazevision.options import parse_pages
from mazevision.reports.terminal import describe
from mazevision.result import BRIDGES

OnePage = Annotated[int | None, Option("--page", metavar="N", min=1, help="Only this page of a PDF or TIFF.")]


def chosen_pages(page: int | None, pages: str | None) -> tuple[range, ...] | None:
    if page and pages:
        raise UsageError("Give --page or --pages, not both.")
    return parse_pages(pages)


def run_export(export: Export, paths: Sequence[str], inputs: Sequence[Input]) -> NoReturn:
    print_run(paths, inputs, export.run, partial(_print_page, export, []))


def _print_page(export: Export, printed: list[str], page: Outcome, in_book: bool) -> int:
    """Print the page's line; or else its mazes, and its line only if that has news."""
    result, is_refused = page.result, isinstance(page, ExportedPage) and None in page.texts
    for text in () if export.writes else texts_of(page):
        print_maze("".join(printed) + text)
        printed[:] = [export.form.between]
    line = describe(result, in_book, page.files if isinstance(page, ExportedPage) else ())
    if export.writes or is_refused or result.notice or not result.solved:
        stream = sys.stdout if export.writes and not result.error else sys.stderr
        print(f"{line} ({BRIDGES})" if is_refused else line, file=stream, flush=True)
    if not export.writes and export.page == 1 and page.source and page.source.pages > 1:
        print(f"That was page 1 of {page.source.pages}. For all of them, add -o FOLDER/.", file=sys.stderr)
    return int(is_refused)

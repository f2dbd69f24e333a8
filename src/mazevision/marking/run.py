"""Marking a pile of pages, and saving a picture of each."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazevision.batch.inputs import Input, PathLike
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import check_writable, write_atomically
from mazevision.marking.pages import MarkedPage, as_marked, mark_page
from mazevision.marking.puzzle import read_puzzle
from mazevision.options import DEFAULTS, Options

Spans = tuple[range, ...] | None


class Pile:
    """The pages to mark. `save` is True for a picture beside each, or else a file or a folder.

    The options' fixes are for the blank, or without one for each page.
    """

    def __init__(
        self,
        inputs: Sequence[Input],
        blank: Input | None,
        options: Options,
        blank_pages: Spans,
        save: bool | PathLike,
        csv: Path | None,
    ) -> None:
        # The blank, and the spreadsheet of an earlier run, may lie among the pupils' pages.
        others = [blank and blank.content, csv if csv and csv.suffix.lower() == ".csv" else None]
        places = {os.path.realpath(each) for each in others if isinstance(each, Path)}
        pupils = [item for item in inputs if _place(item) not in places]
        self._outputs = Outputs(None if isinstance(save, bool) else save, pupils)
        self.inputs, self.csv, file = self._outputs.inputs, csv, self._outputs.file
        self.sheet = file if file and file.suffix.lower() == ".pdf" else None
        self._suffix = None if self.sheet or not save else file.suffix.lower() if file else ".jpg"
        if self._suffix and self._suffix not in suffixes.WRITTEN_IMAGES:
            raise UsageError(f"Marks are written as a .pdf, as a picture or into a folder, not as '{file}'.")
        for path in (csv, blank and blank.content):
            if isinstance(path, Path):
                self._outputs.reserve(path)
        for path in filter(None, (csv, file)):
            check_writable(path)
        if blank_pages and not blank:
            raise UsageError("--puzzle-pages picks pages of the blank puzzle, so give --puzzle too.")
        try:
            self.puzzle = read_puzzle(blank.identify(), options, blank_pages) if blank else None
        except MazevisionError as error:
            raise type(error)(f"{blank and blank.name}: {error}") from error
        self._options = DEFAULTS if blank else options

    def marked(
        self, pages: Spans, workers: int | None, advance: Callable[[float], object] = lambda _: None
    ) -> Generator[MarkedPage]:
        """Yield each page in the order of the inputs, once its picture is saved."""
        task = partial(mark_page, self.puzzle, self._suffix, bool(self.sheet))
        with closing(
            Batch(self._options, None, pages, workers=workers, task=task).run(self.inputs, advance)
        ) as run:
            for item, finished in zip(self.inputs, run, strict=True):
                for outcome in finished.outcomes:
                    yield as_marked(self._saved(item, as_marked(outcome), len(finished.outcomes)))

    def _saved(self, item: Input, page: MarkedPage, count: int) -> MarkedPage:
        path = self.sheet
        if page.encoded and page.source:
            label = f"-page-{page.result.page}" if page.source.pages > 1 else ""
            if self._outputs.file and count > 1:
                raise UsageError(
                    f"'{self._outputs.file}' can hold only one page. Write a .pdf, or pick one with --pages."
                )
            path = self._outputs.file or self._outputs.claim(item, label, ".marked.jpg")
            try:
                write_atomically(path, page.encoded)
            except MazevisionError as error:
                return as_marked(replace(page, encoded=None).failed(error))
        return replace(page, encoded=None, result=replace(page.result, output=str(path) if path else None))


def _place(item: Input) -> str | None:
    return os.path.realpath(item.content) if isinstance(item.content, Path) else None

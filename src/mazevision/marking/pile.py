"""Marking a pile of pages."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazevision.batch.form import Form, Gathering
from mazevision.batch.inputs import Input, PathLike
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Advance, Batch
from mazevision.batch.writer import Writer
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.marking.class_sheet import class_sheet
from mazevision.marking.pages import MarkedPage, mark_page
from mazevision.marking.puzzle import read_puzzle
from mazevision.marking.reporting import marks_csv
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
        self.outputs = Outputs(None if isinstance(save, bool) else save, inputs)
        if blank:
            self.outputs.leave_out(blank)  # it may lie among the pupils' pages
        self.outputs.reserve_reports(csv=csv)
        form = Form(
            "marked",
            lambda *_: ".jpg",
            (".pdf", *suffixes.WRITTEN_IMAGES),
            gathers={".pdf": partial(Gathering, partial(class_sheet, paper=options.paper))},
            holds=lambda _: True,
        )
        self._writer = Writer(form, self.outputs) if save else None
        self._csv = csv
        if blank_pages and not blank:
            raise UsageError("--puzzle-pages picks pages of the blank puzzle, so give --puzzle too.")
        try:
            self.puzzle = read_puzzle(blank.identify(), options, blank_pages) if blank else None
        except MazevisionError as error:
            raise type(error)(f"{blank and blank.name}: {error}") from error
        self._options = DEFAULTS if blank else options

    def marked(
        self, pages: Spans, workers: int | None, advance: Advance = lambda _: None
    ) -> Generator[MarkedPage]:
        """Mark the pages, yielding each once it is saved; then write any class sheet and spreadsheet."""
        batch = Batch(partial(mark_page, self.puzzle), self._options, self._writer, pages, workers)
        shown = []
        with closing(batch.run(self.outputs.inputs, advance)) as run:
            for page in (page for finished in run for page in finished.outcomes):
                shown.append(replace(page, result=self.outputs.without_folders(page.result)))
                yield page
        if shown and self._csv:
            self.outputs.write([(self._csv, marks_csv(shown))])

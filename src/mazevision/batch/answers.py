"""Solving as the task of a batch, and the files that its answers go in."""

import io
from dataclasses import replace
from functools import partial

from mazevision.batch.form import Form, Gathering, Pages
from mazevision.batch.inputs import Input
from mazevision.batch.job import Job, Outcome
from mazevision.batch.outputs import Outputs
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.images import encode_image, join_tiffs
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.source import Source
from mazevision.maze.page import Page
from mazevision.options import Options
from mazevision.pipeline import solve_page
from mazevision.render.explanation import explain
from mazevision.render.thumbnail import make_thumbnail
from mazevision.result import drawing_of, encode_key, encode_result

USUAL_SUFFIX = {
    **{kind: suffix for suffix, kind in reversed(suffixes.WRITTEN_IMAGES.items())},
    "HEIF": ".jpg",  # which every printer takes
    "PDF": ".pdf",
    "text": ".txt",
}


def solve_and_draw(job: Job, *, explained: bool = False, with_thumbnail: bool = False) -> Outcome[None]:
    """Return the page's result, with each picture or file that is asked for."""
    solved = solve_page(job.source, job.number, job.options)
    record_of = solved.result_without_rules if job.suffix in suffixes.TEXT else solved.result
    result, page = record_of(job.name, job.options), solved.decoded
    outcome: Outcome[None] = Outcome(result, source=job.source, fixes=solved.fixes, saved=solved.saved)
    drawing = drawing_of(result)
    if explained and page:
        outcome = replace(outcome, explanation=encode_image(Page(explain(page, solved.found)), ".png"))
    if with_thumbnail:
        thumbnail = make_thumbnail(drawing.backdrop(page), drawing.ringed_overlay)
        outcome = replace(outcome, thumbnail=encode_image(thumbnail, ".jpg"))
    is_in_book = job.source.pages > 1 and job.suffix in suffixes.TIFF  # covers are kept
    try:
        if job.suffix == ".pdf":
            return replace(outcome, key_page=drawing.key_page(job.short_name, page))
        if job.suffix and (result.mazes or is_in_book):
            return replace(outcome, encoded=(encode_result(result, job.suffix, page),))
    except MazevisionError as error:
        return outcome.failed(error)
    return outcome


def answers_form(options: Options, outputs: Outputs) -> Form[None]:
    """Return how `solve` names its files and joins its pages."""
    if options.has_layout and outputs.file and outputs.file.suffix.lower() != ".pdf":
        raise UsageError(f"--per-sheet and --paper lay out a PDF, so end '{outputs.file}' in .pdf.")
    tiffs = dict.fromkeys(suffixes.TIFF, _encode_tiff)
    return Form(
        "solved",
        partial(_suffix_for, options, bool(outputs.folder)),
        (".png", ".jpg", ".svg", ".pdf", ".txt", *suffixes.WRITTEN),
        binds={".pdf": lambda pages: encode_key(_key_pages(pages), options), **tiffs},
        gathers={".pdf": partial(_KeyGathering, options)},
        holds=lambda page: not page.failure,
    )


def _suffix_for(options: Options, has_folder: bool, item: Input, source: Source) -> str | None:
    """Return the ending of the input's answer, or None for a text maze that is printed instead."""
    if options.has_layout:
        return ".pdf"
    if source.kind == "text" and not has_folder:
        return None
    keeps_suffix = source.kind in suffixes.WRITTEN_IMAGES.values() and item.place.suffix.lower() in (
        suffixes.TIFF if source.pages > 1 else suffixes.WRITTEN_IMAGES
    )
    return item.place.suffix if keeps_suffix else USUAL_SUFFIX.get(source.kind, ".png")


class _KeyGathering(Gathering[None]):
    """An answer key. It copies each input's pages as they come, so that a failure is told in its turn."""

    def __init__(self, options: Options) -> None:
        from mazevision.formats.pdf.writing import AnswerKey  # pikepdf is slow to import

        self._key = AnswerKey(options.paper, options.per_sheet, is_hint=bool(options.hint))

    def add(self, pages: Pages[None]) -> None:
        if error := self._key.add_or_name(_key_pages(pages)):
            raise error

    def to_bytes(self) -> bytes:
        with self._key:
            return self._key.to_bytes()


def _encode_tiff(pages: Pages[None]) -> bytes:
    encoded = [data for page in pages for data in page.encoded if data]
    if len(encoded) == 1:
        return encoded[0]
    join_tiffs(encoded, file := io.BytesIO())
    return file.getvalue()


def _key_pages(pages: Pages[None]) -> list[KeyPage]:
    """Return a key page for each of one input's pages: one that failed has its place too."""
    key_pages = []
    for page in pages:
        result, pdf = page.result, page.source.file if page.source and page.source.kind == "PDF" else None
        number = result.page if len(pages) > 1 or result.page > 1 else None
        key_pages.append(page.key_page or unread_page(result.source, number, result.error or "", pdf))
    return key_pages

"""A pupil's page: marking it, the teacher's corrections, and the class's downloads."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import cast

import numpy as np
from cachetools import LRUCache, cached

from mazevision.batch.job import Job, Outcome
from mazevision.batch.reports.spreadsheet import csv_bytes
from mazevision.errors import ReadError
from mazevision.formats.images import encode_image
from mazevision.formats.paper import Paper
from mazevision.formats.saved_fixes import Record
from mazevision.formats.source import identify
from mazevision.formats.stamp import with_stamp
from mazevision.marking.class_sheet import class_sheet
from mazevision.marking.marks import Mark, Verdict
from mazevision.marking.pages import Marked, MarkedPage, mark_page, marks_overlay
from mazevision.marking.picture import LineOutline
from mazevision.marking.puzzle import Puzzle, prepare_puzzle
from mazevision.marking.reporting import COLUMNS
from mazevision.options import DEFAULTS
from mazevision.render.overlay import paint
from mazevision.result import Result
from mazevision.web.pages import Blank, PageState
from mazevision.web.store import KeptMarks
from mazevision.web.tasks import load_with_readings

PROGRESS = {"finished": 1.0, "blank": 0.0}  # no other corrected verdict tells how far the pupil got


@dataclass(frozen=True)
class CorrectedMark(Mark):
    corrected_from: str = ""

    @property
    def summary(self) -> str:
        return f"{self.verdict} (corrected from {self.corrected_from})"

    def to_dict(self) -> Record:
        return super().to_dict() | {"progress": PROGRESS.get(self.verdict)}


def mark_pupil(page: PageState, blank: Blank) -> tuple[KeptMarks, bytes]:
    """Return what is found on a pupil's page, and a small picture of it."""
    job = Job(page.file.name, page.source, page.kept.number, DEFAULTS, ".pdf")
    marked = mark_page(_puzzle(blank) if blank.basis else None, job)
    assert marked.result.size and marked.thumbnail
    marks = [each.mark.to_dict() for each in marked.made]
    traces = [
        trace and [trace.legs.astype(float).round(1).tolist(), trace.pitch, trace.homography.tolist()]
        for _, trace in marked.made
    ]
    return KeptMarks(blank.basis, list(marked.result.size), marks, json.dumps(traces)), marked.thumbnail


def found_marks(page: PageState) -> list[Mark]:
    """Return a pupil's marks before any correction. A page that was not read has one, with the error."""
    if not page.marks:
        return [Mark(page.file.name, page.kept.number, error=page.error)] if page.error else []
    return [Mark(**record) for record in page.marks.marks]


def marked_picture(page: PageState) -> bytes:
    """Return a JPEG of a pupil's page with the line traced, and rings only where the verdict stands."""
    marked = _marked_page(page, "")
    if not (marked.thumbnail and marked.result.size):
        raise ReadError("This page has no picture, because it was not marked.")
    return encode_image(paint(identify(marked.thumbnail).read_page(), marks_overlay(marked)), ".jpg")


def class_pdf(pupils: Sequence[PageState], paper: Paper | None) -> bytes:
    return with_stamp(class_sheet([_marked_page(page, name) for page, name in _with_names(pupils)], paper))


def class_csv(pupils: Sequence[PageState]) -> bytes:
    rows = (
        {"corrected_from": None, **each.to_dict(), "pupil": name, "source": page.file.name}
        for page, name in _with_names(pupils)
        for each in _corrected_marks(page)
    )
    return csv_bytes(("pupil", *COLUMNS, "corrected_from"), rows)


@cached(LRUCache(1), key=lambda blank: blank.basis)
def _puzzle(blank: Blank) -> Puzzle:
    """Return the blank's mazes, ready to mark against."""
    return prepare_puzzle(map(load_with_readings, blank.pages))


def _with_names(pupils: Sequence[PageState]) -> Iterator[tuple[PageState, str]]:
    """Return each pupil's page with the pupil's name, or else with a number."""
    return ((page, page.kept.pupil or f"Pupil {number}") for number, page in enumerate(pupils, 1))


def _corrected_marks(page: PageState) -> Iterator[Mark]:
    for found in found_marks(page):
        verdict = cast(Verdict, page.kept.corrections.get(str(found.maze), found.verdict))
        if verdict == found.verdict:
            yield found
        else:
            former = "not read" if found.error else found.verdict
            yield CorrectedMark(found.source, found.page, found.maze, verdict, corrected_from=former)


def _marked_page(page: PageState, name: str) -> MarkedPage:
    """Return a pupil's page as the class sheet draws it, with the teacher's corrections."""
    marks = list(_corrected_marks(page))
    if not page.marks:
        return Outcome(Result(name, error=marks[0].error if marks else None), made=tuple(map(Marked, marks)))
    traces = (
        each and LineOutline(np.reshape(each[0], (-1, 2, 2)), each[1], np.array(each[2]))
        for each in json.loads(page.marks.traces)
    )
    made = tuple(Marked(*pair) for pair in zip_longest(marks, traces))
    width, height = page.marks.size
    return Outcome(Result(name, size=(width, height)), made=made, thumbnail=page.marked_picture.read_bytes())

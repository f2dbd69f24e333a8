"""A pupil's page in the marking view, and what the worker processes do for that view."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from mazevision.batch.job import Job, run_task
from mazevision.errors import ReadError
from mazevision.formats.images import encode_image
from mazevision.formats.source import Source, identify
from mazevision.formats.stamp import with_stamp
from mazevision.marking.marks import Mark, Verdict
from mazevision.marking.pages import Marked, MarkedPage, mark_page, marks_of, marks_overlay
from mazevision.marking.puzzle import read_puzzle
from mazevision.maze.strokes import Overlay
from mazevision.render.overlay import paint
from mazevision.reports.marks import class_sheet, marks_csv, name_of

MEDIA_TYPES = {"pdf": "application/pdf", "csv": "text/csv"}


@dataclass(frozen=True, eq=False)
class Pupil:
    job: Job
    found: MarkedPage
    edition: str  # changes with the picture
    corrections: Mapping[int, Verdict] = field(default_factory=dict)  # by the maze's number

    @property
    def page(self) -> MarkedPage:
        """The page with the teacher's verdicts."""
        found = zip_longest(marks_of(self.found), (each.trace for each in self.found.made))
        made = tuple(
            Marked(_corrected(mark, self.corrections.get(mark.maze)), trace) for mark, trace in found
        )
        # A verdict on a page that was not read clears its error.
        return replace(self.found, result=replace(self.found.result, error=made[0].mark.error), made=made)

    def record(self) -> dict[str, Any]:
        page = self.page
        marks = [
            {**mark.to_dict(), "summary": mark.summary, "found": found.verdict}
            for mark, found in zip(marks_of(page), marks_of(self.found), strict=True)
        ]
        return {
            "name": name_of(page),
            "edition": self.edition,
            "hasPicture": bool(page.thumbnail),
            "marks": marks,
        }

    def picture(self) -> bytes:
        """Return a JPEG with the line traced, and with rings only where the verdict stands."""
        page = self.page
        if not (page.thumbnail and page.result.size):
            raise ReadError("This page has no picture, because it could not be read.")
        small = identify(page.thumbnail).read_page()
        scale = max(small.size) / max(page.result.size)
        strokes = (
            replace(each, lines=each.lines * scale, width=each.width * scale)
            for each in marks_overlay(page).strokes
        )
        return encode_image(paint(small, Overlay(small.size, tuple(strokes))), ".jpg")


def prepare_blank(source: Source, kept: Path) -> list[str]:
    """Keep the prepared blank in that file, which is the server's own, and return its doubts."""
    puzzle = read_puzzle(source)
    kept.write_bytes(pickle.dumps(puzzle))
    return puzzle.doubts


def mark_upload(kept: Path | None, job: Job) -> MarkedPage:
    puzzle = pickle.loads(kept.read_bytes()) if kept else None
    return run_task(partial(mark_page, puzzle), replace(job, suffix=".pdf"))


def class_file(pages: Sequence[MarkedPage], kind: str) -> bytes:
    return with_stamp(class_sheet(pages)) if kind == "pdf" else marks_csv(pages)


def _corrected(mark: Mark, verdict: Verdict | None) -> Mark:
    if verdict is None or verdict == mark.verdict:
        return mark
    progress = {"finished": 1.0, "blank": 0.0}.get(verdict, mark.progress)
    return replace(
        mark, verdict=verdict, progress=progress, crossings=(), stopped_at=None, reason=None, error=None
    )

"""The one channel of live updates: what has changed in the workspace since a browser last asked."""

import time
import unicodedata

from mazevision.batch.reports.wording import printable
from mazevision.formats.saved_fixes import Record
from mazevision.maze.fixes import KINDS
from mazevision.result import joined_notices
from mazevision.web.marking import found_marks
from mazevision.web.pages import PageState
from mazevision.web.records import checksum
from mazevision.web.uploads import MOST_BYTES
from mazevision.web.wording import with_buttons
from mazevision.web.workspace import EARLIER_CLASS, Workspace

SILENT_SECONDS = 20  # after which a browser's files are no longer waited for


class News:
    """The changes to a workspace, by revision. It `is_shared` if other devices can reach the server."""

    def __init__(self, workspace: Workspace, *, is_shared: bool) -> None:
        self._workspace, self._is_shared = workspace, is_shared
        self._revision = 0
        self._pages: dict[str, tuple[PageState, int]] = {}  # in order, with the revision of each
        self._unsent: dict[str, tuple[int, float]] = {}  # by browser: how many files, and when it said so

    def note_unsent(self, browser: str, unsent: int) -> None:
        """Note how many files a browser has yet to send, so that no other downloads too little unawares."""
        self._unsent[browser] = unsent, time.monotonic()

    def forget_unsent(self) -> None:
        """Stop waiting for browsers that have left. One that comes back tells its number again."""
        self._unsent.clear()

    def changes_since(self, revision: int, run: str | None, is_guest: bool) -> Record:
        """Return the pages that changed since a revision of that run and, if any did, the order of all."""
        workspace = self._workspace
        self._note_changes()
        own_run = f"{workspace.run} {workspace.shows_earlier}"
        if run != own_run:
            revision = -1
        told = [each for each in self._pages.values() if workspace.may_show(each[0].file, is_guest)]
        blank = workspace.blank()
        is_hidden = not all(workspace.may_show(page.file, is_guest) for page in blank.pages)
        has_earlier = any(page.file.run != workspace.run for page, _ in self._pages.values())
        coming = sum(files for files, at in self._unsent.values() if time.monotonic() - at < SILENT_SECONDS)
        return {
            "run": own_run,
            "revision": self._revision,
            "order": [page.id for page, _ in told] if revision != self._revision else None,
            "changed": [page_record(page) for page, changed_at in told if changed_at > revision],
            "facts": {
                "folder": None if is_guest else printable(str(workspace.store.folder)),
                "showsEarlier": workspace.shows_earlier if self._is_shared and has_earlier else None,
                "uploadLimit": MOST_BYTES,
                "filesComing": coming,
                "filesCutOff": sum(files for files, _ in self._unsent.values()) - coming,
                "choices": workspace.store.settings.get("choices", {}),
                "blankFault": EARLIER_CLASS if is_hidden else blank.fault and with_buttons(blank.fault),
            },
        }

    def _note_changes(self) -> None:
        """Look at the workspace's pages, and give those that have changed the next revision."""
        told, next_revision = {}, self._revision + 1
        for page in self._workspace.pages():
            known, changed_at = self._pages.get(page.id, (None, 0))
            told[page.id] = page, changed_at if known == page else next_revision
        if list(told) != list(self._pages) or any(at == next_revision for _, at in told.values()):
            self._revision = next_revision
        self._pages = told


def page_record(page: PageState) -> Record:
    """Return all that the browser shows of a page, as JSON."""
    file, kept, summary = page.file, page.kept, page.summary
    record: Record = {
        "id": page.id,
        "file": file.id,
        "number": kept.number,
        "pages": file.pages if file.kind else 1,
        "name": printable(unicodedata.normalize("NFC", file.name)),
        "edition": (file.digest or "")[:16],
        "isPupil": file.is_class,
        "isClosed": not page.is_open,
        "isLeftOut": kept.is_left_out,
        "isBlank": kept.is_blank,
        "status": "failed" if page.error else "waiting" if page.is_waiting else "marked",
        "message": page.error and with_buttons(page.error),
    }
    if file.is_class:
        return record | _pupil_record(page)
    if not summary:
        return record
    notice = joined_notices(summary.save_fault, summary.notice)
    return {
        **record,
        **summary.record,
        "size": summary.size,
        "isText": file.kind == "text",
        "isUpload": bool(file.copy),
        "fixes": {kind: [] for kind in KINDS} | kept.fixes,
        "areFixesSaved": kept.fixes == kept.saved,
        "canUndo": bool(kept.history),
        "spoilers": summary.spoilers,
        "notice": notice and with_buttons(notice),
    }


def _pupil_record(page: PageState) -> Record:
    marks = [
        {"maze": mark.maze, "verdict": mark.verdict, "summary": mark.summary, "reason": mark.reason}
        for mark in found_marks(page)
    ]
    return {
        "pupil": page.kept.pupil,
        "marks": marks,
        "corrections": page.kept.corrections,
        "seen": page.marks and checksum([page.marks.blank, page.kept.corrections]),  # None with no picture
    }

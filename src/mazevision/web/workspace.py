"""The workspace: the store, our copies of files and the cache, seen as pages. It runs on one event loop."""

import asyncio
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex
from typing import Any

from mazevision.errors import MazevisionError, UsageError
from mazevision.web.cache import PARTIAL, Cache, Packed
from mazevision.web.pages import Blank, PageState
from mazevision.web.store import KeptFile, KeptPage, Store

DAY = 24 * 3600
CLOSED_SECONDS = DAY  # for which a closed page can be brought back
TICKET_SECONDS = 90 * DAY  # a tab may be opened again long after it sent a change
STALLED_SECONDS = 600  # after which a partial file is taken for that of a server that was killed
SHOW_EARLIER = "To reach it from here, press “Show them” on the computer that runs mazevision."
EARLIER_CLASS = f"This class was begun before mazevision was last started. {SHOW_EARLIER}"


class NotOpenError(UsageError):
    """The request names something that is not there."""

    def __init__(self, message: str = "This page is no longer in the workspace. Add it again.") -> None:
        super().__init__(message)


class HiddenError(MazevisionError):
    """A guest's change is to a page of an earlier run, as when it was made just before a restart."""

    def __init__(self) -> None:
        super().__init__(f"That page was added before mazevision was last started. {SHOW_EARLIER}")


class NotReadyError(MazevisionError):
    """The same request will do in a moment."""


class Workspace:
    def __init__(self, store: Store) -> None:
        self.store, self.copies, self.cache = store, store.folder / "copies", Cache(store.folder / "cache")
        with store.changing():
            for folder in (self.copies, self.cache.folder):
                folder.mkdir(0o700, exist_ok=True)
        self.run = token_hex(8)
        self.shows_earlier = False  # whether guests see what earlier runs have left
        # By the id of a page or a file, each with the basis on which it failed. The next run tries again.
        self.errors: dict[str, tuple[str | None, str]] = {}
        self.awaited: str | None = None  # a page that the user is waiting for
        self.has_work = asyncio.Event()

    def pages(self, *, is_guest: bool = False) -> list[PageState]:
        """Return the pages in order, closed ones too. A file that is yet to be looked at counts as one."""
        self.store.refresh()
        blank, files = self.blank(), sorted(self.store.files.values(), key=lambda file: file.position)
        states = []
        for file in (file for file in files if self.may_show(file, is_guest)):
            own = [self._state(kept, blank) for kept in self.pages_of(file)]
            states += own if file.kind else [max(own, key=lambda page: (page.is_open, page.kept.is_blank))]
        return states

    def page(self, id: str, *, is_guest: bool = False) -> PageState:
        self.store.refresh()
        if not (kept := self.store.pages.get(id)):
            raise NotOpenError
        if not self.may_show(self.store.files[kept.file], is_guest):
            raise HiddenError
        return self._state(kept)

    def solved_page(self, id: str) -> PageState:
        """Return the page with this id, or raise if it is not solved or its file has changed since."""
        page = self.page(id)
        if page.has_changed:
            self.read_afresh(page.file)
        if page.has_changed or page.is_waiting:
            self.awaited = id
            self.has_work.set()
            raise NotReadyError(f"{page.file.name} is still being solved.")
        if not page.summary:
            raise UsageError(page.error or "This is a pupil's page, which is marked and not solved.")
        return page

    def blank(self) -> Blank:
        """Return the pages that the class is marked against."""
        chosen = sorted((kept for kept in self.store.pages.values() if kept.is_blank), key=lambda k: k.number)
        return Blank(tuple(map(self._state, chosen)))

    def pages_of(self, file: KeptFile) -> list[KeptPage]:
        found = (self.store.pages.get(f"{file.id}-{number}") for number in range(1, file.pages + 1))
        return list(filter(None, found))

    def may_show(self, file: KeptFile, is_guest: bool) -> bool:
        """Return whether the asker may see a file. A guest sees earlier runs only if allowed to."""
        return not is_guest or self.shows_earlier or file.run == self.run

    def pages_with_ids(self, ids: Collection[str], is_guest: bool) -> list[KeptPage]:
        """Return the pages with these ids. The id of a file stands for all of its pages."""
        pages = [kept for kept in self.store.pages.values() if kept.id in ids or kept.file in ids]
        if ids and not pages:
            raise NotOpenError
        if not all(self.may_show(self.store.files[kept.file], is_guest) for kept in pages):
            raise HiddenError
        return pages

    def read_afresh(self, file: KeptFile) -> None:
        """Have a file identified and solved again."""
        with self.store.changing():
            if file.id in self.store.files:
                self.store.files[file.id] = replace(self.store.files[file.id], kind=None)
        self.has_work.set()

    def keep_answer(
        self, page: PageState, packed: Packed | None, ticket: str | None = None, **changes: Any
    ) -> None:
        """Store a page's new answer and changed fields, or raise if the page has changed meanwhile."""
        with self.store.changing(ticket):
            kept, file = self.store.pages.get(page.id), self.store.files.get(page.file.id)
            if not (kept and file and PageState(file, kept, self.copies).basis == page.basis):
                raise NotReadyError("This page was just changed in another window. Look at it again.")
            self.update(kept, **changes)
            if packed:
                self.cache.keep(page.id, replace(page, kept=self.store.pages[page.id]).basis, packed)
        if kept.is_blank:
            self.has_work.set()

    def annotate(self, page: PageState, **notes: Any) -> None:
        """Change the page's summary for this run, unless the page has changed meanwhile."""
        basis, summary = self.cache.summaries.get(page.id, (None, None))
        if summary and basis == page.basis:
            self.cache.summaries[page.id] = page.basis, replace(summary, **notes)

    def sweep(self, *, forgetting: bool = False) -> None:
        """Delete the pages that were closed a day ago, or else all, and our files that only they needed."""
        store, now = self.store, time.time()
        with store.changing():
            self.delete(
                kept
                for kept in store.pages.values()
                if forgetting or (now - (kept.closed_at or now) > CLOSED_SECONDS and not kept.is_blank)
            )
            for ticket in [ticket for ticket, at in store.tickets.items() if now - at > TICKET_SECONDS]:
                del store.tickets[ticket]
        with store.changing():  # so that no other server is between writing a file and recording it
            needed = {*store.pages, *(file.digest for file in store.files.values() if file.copy)}
            for path in (*self.copies.iterdir(), *self.cache.folder.iterdir()):
                with suppress(OSError):  # Windows deletes no file that is open; the next sweep does
                    is_growing = path.suffix == PARTIAL and now - path.stat().st_mtime < STALLED_SECONDS
                    if forgetting or not (is_growing or path.name.partition(".")[0] in needed):
                        path.unlink()

    # These are parts of a change, to be called within `Store.changing`.

    def update(self, kept: KeptPage, **changes: Any) -> None:
        """Store the page with these fields changed, adding it if it is new."""
        self.store.pages[kept.id] = replace(self.store.pages.get(kept.id, kept), **changes)

    def delete(self, pages: Iterable[KeptPage]) -> None:
        """Delete these pages with their marks, and each file that has no page left."""
        files = set()
        for kept in list(pages):
            files.add(kept.file)
            for table in (self.store.pages, self.store.marks, self.cache.summaries, self.errors):
                table.pop(kept.id, None)
        for id in files:
            if not self.pages_of(self.store.files[id]):
                del self.store.files[id]

    def choose_blank(self, chosen: Collection[KeptPage], is_guest: bool) -> None:
        """Have the class marked against these pages or, given none, marked again without a blank."""
        files, ids = self.store.files, {kept.id for kept in chosen}
        former = [kept for kept in self.store.pages.values() if kept.is_blank]
        pupils = [
            kept for kept in self.store.pages.values() if files[kept.file].is_class and not kept.closed_at
        ]
        if not all(self.may_show(files[kept.file], is_guest) for kept in (*former, *pupils)):
            raise UsageError(EARLIER_CLASS)
        if any(files[kept.file].is_class for kept in chosen):
            raise UsageError("A pupil's page cannot be the blank. Add it as the blank instead.")
        for kept in (*former, *chosen):
            self.update(kept, is_blank=kept.id in ids)
        if former and not chosen:
            for kept in pupils:
                self.store.marks.pop(kept.id, None)

    def _state(self, kept: KeptPage, blank: Blank | None = None) -> PageState:
        """Return a stored page with its answer, its marks or its error, or else as waiting."""
        file = self.store.files[kept.file]
        page = PageState(file, kept, self.copies)
        if error := file.refusal or (not file.kind and self.errors.get(file.id, (None, None))[1]):
            return replace(page, error=error)
        if not file.kind:
            return replace(page, is_waiting=True)
        failed_on, error = self.errors.get(kept.id, (None, None))
        if not file.is_class:
            if summary := self.cache.summary(kept.id, page.basis):
                return PageState(file, kept, self.copies, self.cache.path(kept.id), summary)
            return replace(page, error=error) if failed_on == page.basis else replace(page, is_waiting=True)
        blank, marks = blank or self.blank(), self.store.marks.get(kept.id)
        if failed_on == blank.basis:
            return replace(page, error=error)
        # A blank that cannot be used, as when its file has gone, must not cost the marks that it gave.
        is_marked = marks and blank.basis in ("", marks.blank)
        return replace(page, marks=marks, is_waiting=not is_marked)

"""Solving and marking the pages that wait. A file is opened in another process, so a crash costs one page."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from mazevision.batch.run import count_cores
from mazevision.batch.workers import WorkerPool
from mazevision.errors import MazevisionError, as_own_error
from mazevision.formats.source import NotAPageError, file_status
from mazevision.web import marking, tasks
from mazevision.web.adding import Intake
from mazevision.web.cache import write_privately
from mazevision.web.pages import Blank, PageState
from mazevision.web.scenes import Scenes
from mazevision.web.workspace import NotOpenError, NotReadyError, Workspace

T = TypeVar("T")
SOLVERS = min(max(count_cores() - 1, 1), 4)  # each may take some hundreds of megabytes
HELPERS = 2  # so that a long key does not hold up a picture
LOOKING_SECONDS = 3  # between looks for work that another server has left
SWEEPING_SECONDS = 60


class Solver:
    def __init__(self, workspace: Workspace, intake: Intake) -> None:
        self._workspace, self._intake = workspace, intake
        # What the user is waiting for must not queue behind the pages of a book.
        self._solvers, self.helpers = WorkerPool(SOLVERS), WorkerPool(HELPERS)
        self.scenes = Scenes(self.helpers)
        self._backlog: list[str] = []  # the next page last
        self._taken: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep the worker processes solving and marking, for as long as the context lasts."""
        with self._solvers, self.helpers:
            loops = [asyncio.create_task(self._work_loop()) for _ in range(SOLVERS)]
            loops.append(asyncio.create_task(self._sweep_loop()))
            try:
                yield
            finally:
                for loop in loops:
                    loop.cancel()

    async def run_in_helper(self, function: Callable[..., T], *args: object) -> T:
        """Return a function's result from a process that is kept free for what the user waits on."""
        return await asyncio.get_running_loop().run_in_executor(self.helpers, function, *args)

    def read_changed_files(self) -> None:
        """Look again at each of the user's files that has changed, or has come back, since it was read."""
        workspace = self._workspace
        for page in {page.file.id: page for page in workspace.pages() if page.is_in_use}.values():
            if page.has_changed:
                workspace.read_afresh(page.file)
            if page.file.id in workspace.errors and workspace.errors[page.file.id][0] != _change_time(page):
                del workspace.errors[page.file.id]

    async def _sweep_loop(self) -> None:
        while True:
            await asyncio.sleep(SWEEPING_SECONDS)
            with suppress(MazevisionError):  # the page is told when it next asks for anything
                self._workspace.sweep()

    async def _work_loop(self) -> None:
        while True:
            with suppress(MazevisionError):  # likewise
                while page := self._next_waiting_page():
                    self._taken.add(page.id)
                    try:
                        await self._advance(page)
                    finally:
                        self._taken.remove(page.id)
                    self._intake.report_empty_folders()
            self._workspace.has_work.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._workspace.has_work.wait(), LOOKING_SECONDS)

    def _next_waiting_page(self) -> PageState | None:
        workspace = self._workspace
        if not workspace.has_work.is_set() and (page := self._pop_backlog()):
            return page
        workspace.has_work.clear()
        # Then by a page's number: a photo that is added during a long book does not wait for its end.
        waiting = sorted(
            (page for page in workspace.pages() if page.is_waiting),
            key=lambda page: (page.id != workspace.awaited, not page.kept.is_blank, page.kept.number),
        )
        self._backlog = [page.id for page in reversed(waiting)]
        return self._pop_backlog()

    def _pop_backlog(self) -> PageState | None:
        """Return the next page of the backlog that can be worked on now, or None."""
        while self._backlog:
            with suppress(NotOpenError):
                page = self._workspace.page(self._backlog.pop())
                is_wanted = page.is_in_use or page.id == self._workspace.awaited
                is_held_up = page.file.is_class and page.file.kind and self._workspace.blank().is_waiting
                if page.is_waiting and is_wanted and not is_held_up and page.id not in self._taken:
                    return page
        return None

    async def _advance(self, page: PageState) -> None:
        """Take a waiting page's next step: read its file afresh, identify, mark or solve it."""
        if page.has_changed:
            self._workspace.read_afresh(page.file)
        elif not page.file.kind:
            await self._identify(page)
        elif page.file.is_class:
            await self._mark(page, self._workspace.blank())
        else:
            await self._solve(page)

    async def _identify(self, page: PageState) -> None:
        """Find the kind of a page's file and add its pages, or note why it cannot be read."""
        workspace, changed_at = self._workspace, _change_time(page)
        try:
            source, digest = await asyncio.wrap_future(self._solvers.submit(tasks.identify, page))
        except NotAPageError as error:
            workspace.errors[page.file.id] = changed_at, str(error)
            with workspace.store.changing():
                if (file := workspace.store.files.get(page.file.id)) and not file.is_named:
                    workspace.delete(workspace.pages_of(file))  # a stray file in a folder
        except Exception as error:  # whatever it is, it costs this file alone
            workspace.errors[page.file.id] = changed_at, str(as_own_error(error))
        else:
            self._intake.add_pages(page.file.id, source, digest)
            self._backlog.append(page.id)
            if source.pages > 1:
                workspace.has_work.set()

    async def _solve(self, page: PageState) -> None:
        try:
            packed, changes = await asyncio.wrap_future(self._solvers.submit(tasks.solve, page))
            self._workspace.keep_answer(page, packed, **changes)
        except NotReadyError:
            pass
        except Exception as error:  # whatever it is, it costs this page alone
            self._workspace.errors[page.id] = page.basis, str(as_own_error(error))

    async def _mark(self, page: PageState, blank: Blank) -> None:
        store = self._workspace.store
        try:
            marks, picture = await asyncio.wrap_future(self._solvers.submit(marking.mark_pupil, page, blank))
            with store.changing():
                if page.id in store.pages:
                    write_privately(page.marked_picture, picture, durably=True)
                    store.marks[page.id] = marks
        except Exception as error:  # likewise
            if not any(each.has_changed for each in blank.pages):
                self._workspace.errors[page.id] = blank.basis, str(as_own_error(error))
            self.read_changed_files()


def _change_time(page: PageState) -> str | None:
    """Return when the page's file last changed, or None if it cannot be found."""
    return str(status.st_ctime_ns) if (status := file_status(page.path)) else None

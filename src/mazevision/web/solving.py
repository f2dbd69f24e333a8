"""Solving and marking the pages that wait. A file is opened in another process, so a crash costs one page."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from mazevision.batch.run import count_cores
from mazevision.batch.workers import WorkerPool
from mazevision.errors import MazevisionError, as_own_error
from mazevision.formats.source import NotAPageError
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
        with self._solvers, self.helpers:
            loops = [asyncio.create_task(loop()) for loop in (self._sweep, *[self._work] * SOLVERS)]
            try:
                yield
            finally:
                for loop in loops:
                    loop.cancel()

    async def in_helper(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.helpers, function, *args)

    def read_changed_files(self) -> None:
        """Look again at each of the user's files that has changed, or has come back, since it was read."""
        workspace = self._workspace
        for page in {page.file.id: page for page in workspace.pages() if page.is_in_use}.values():
            if page.has_changed:
                workspace.read_afresh(page.file)
            if page.file.id in workspace.errors and workspace.errors[page.file.id][0] != _time_of(page):
                del workspace.errors[page.file.id]

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEPING_SECONDS)
            with suppress(MazevisionError):  # the page is told when it next asks for anything
                self._workspace.sweep()

    async def _work(self) -> None:
        while True:
            with suppress(MazevisionError):  # likewise
                while page := self._next():
                    self._taken.add(page.id)
                    try:
                        await self._attend_to(page)
                    finally:
                        self._taken.remove(page.id)
                    self._intake.name_empty_folders()
            self._workspace.has_work.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._workspace.has_work.wait(), LOOKING_SECONDS)

    def _next(self) -> PageState | None:
        workspace = self._workspace
        if not workspace.has_work.is_set() and (page := self._from_backlog()):
            return page
        workspace.has_work.clear()
        # Then by a page's number: a photo that is added during a long book does not wait for its end.
        waiting = sorted(
            (page for page in workspace.pages() if page.is_waiting),
            key=lambda page: (page.id != workspace.awaited, not page.kept.is_blank, page.kept.number),
        )
        self._backlog = [page.id for page in reversed(waiting)]
        return self._from_backlog()

    def _from_backlog(self) -> PageState | None:
        while self._backlog:
            with suppress(NotOpenError):
                page = self._workspace.page(self._backlog.pop())
                is_wanted = page.is_in_use or page.id == self._workspace.awaited
                is_held_up = page.file.is_class and page.file.kind and self._workspace.blank().is_waiting
                if page.is_waiting and is_wanted and not is_held_up and page.id not in self._taken:
                    return page
        return None

    async def _attend_to(self, page: PageState) -> None:
        if page.has_changed:
            self._workspace.read_afresh(page.file)
        elif not page.file.kind:
            await self._identify(page)
        elif page.file.is_class:
            await self._mark(page, self._workspace.blank())
        else:
            await self._solve(page)

    async def _identify(self, page: PageState) -> None:
        workspace, changed_at = self._workspace, _time_of(page)
        try:
            source, digest = await self._in_solver(tasks.identify, page)
        except NotAPageError as error:
            workspace.errors[page.file.id] = changed_at, str(error)
            with workspace.store.changing():
                if (file := workspace.store.files.get(page.file.id)) and not file.is_named:
                    workspace.delete(workspace.pages_of(file))  # a stray file in a folder
        except Exception as error:  # whatever it is, it costs this file alone
            workspace.errors[page.file.id] = changed_at, str(as_own_error(error))
        else:
            self._intake.identified(page.file.id, source, digest)
            self._backlog.append(page.id)
            if source.pages > 1:
                workspace.has_work.set()

    async def _solve(self, page: PageState) -> None:
        try:
            packed, changes = await self._in_solver(tasks.solve, page)
            self._workspace.keep_answer(page, packed, **changes)
        except NotReadyError:
            pass
        except Exception as error:  # whatever it is, it costs this page alone
            self._workspace.errors[page.id] = page.basis, str(as_own_error(error))

    async def _mark(self, page: PageState, blank: Blank) -> None:
        store = self._workspace.store
        try:
            marks, picture = await self._in_solver(marking.mark, page, blank)
            with store.changing():
                if page.id in store.pages:
                    write_privately(page.marked_picture, picture, durably=True)
                    store.marks[page.id] = marks
        except Exception as error:  # likewise
            if not any(each.has_changed for each in blank.pages):
                self._workspace.errors[page.id] = blank.basis, str(as_own_error(error))
            self.read_changed_files()

    async def _in_solver(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._solvers, function, *args)


def _time_of(page: PageState) -> str | None:
    try:
        return str(page.path.stat().st_ctime_ns)
    except OSError:
        return None

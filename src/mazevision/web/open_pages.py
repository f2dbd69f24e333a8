"""The open pages: solving them in turn, and fixing them. All of it runs on the server's one event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from shutil import rmtree
from typing import TypeVar

from mazevision.batch.inputs import Input
from mazevision.batch.run import count_cores
from mazevision.batch.workers import WorkerPool
from mazevision.errors import MazevisionError, ReadError, UsageError, as_own_error
from mazevision.fixes import merge_fixes, remember_fixes
from mazevision.formats.source import NotAPageError
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.pipeline import SolvedPage
from mazevision.web import tasks
from mazevision.web.pages import OpenPage, StoredPage
from mazevision.web.records import answers_record
from mazevision.web.scenes import Scenes

T = TypeVar("T")
SOLVERS = min(max(count_cores() - 1, 1), 4)  # each may take some hundreds of megabytes
HELPERS = 2  # so that a long key does not hold up a picture


class OpenPages:
    """Whatever opens a file runs in another process, so that a crash costs one page and not the server."""

    def __init__(self, folder: Path) -> None:
        self.pages: dict[str, OpenPage] = {}
        self.revision = 0  # rises with every change, so that a browser can ask for what is new
        # What the user is waiting for must not queue behind the pages of a book.
        self._solvers, self.helpers = WorkerPool(SOLVERS), WorkerPool(HELPERS)
        self.scenes = Scenes(self.helpers)
        self._folder = folder
        self._files = count(1)
        # A page number first: a photo that is added during a long book does not wait for its end.
        self._waiting: asyncio.PriorityQueue[tuple[int, int]] = asyncio.PriorityQueue()
        self._fixing = asyncio.Lock()

    def in_order(self) -> list[OpenPage]:
        return sorted(self.pages.values(), key=lambda page: (page.file, page.number))

    def new_upload(self, suffix: str) -> Path:
        """Return where to put a file that comes from the browser."""
        return self._folder / f"upload-{next(self._files)}{suffix}"

    def add(self, item: Input, *, is_upload: bool = False, error: str | None = None) -> None:
        self._open(OpenPage(next(self._files), 1, item, is_upload, error=error))

    def remove(self, file: int) -> None:
        """Close a file. Only our own copies are deleted."""
        for page in [page for page in self.pages.values() if page.file == file]:
            del self.pages[page.id]
            if page.is_upload:
                with suppress(OSError):
                    page.path.unlink()
        rmtree(self._folder / str(file), ignore_errors=True)
        self.revision += 1

    @asynccontextmanager
    async def solving(self) -> AsyncIterator[None]:
        solvers = [asyncio.create_task(self._solve_in_turn()) for _ in range(SOLVERS)]
        try:
            with self._solvers, self.helpers:
                yield
        finally:
            for solver in solvers:
                solver.cancel()

    async def in_helper(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.helpers, function, *args)

    def stored(self, page: OpenPage) -> StoredPage:
        """Return the page's state. Raises where it is not solved, or its file has changed since."""
        if not (page.stored and page.source):
            raise UsageError(page.error or "This page is still being solved. Try again in a moment.")
        if page.source.has_changed():
            self.remove(page.file)
            self.add(page.item, is_upload=page.is_upload)
            raise ReadError(f"{page.name} has changed on disk, so it is being solved again.")
        return page.stored

    async def prepare(self, page: OpenPage) -> None:
        """Get ready for a fix, while the user is still looking."""
        stored = self.stored(page)
        await asyncio.to_thread(self.scenes.answers, stored, stored.fixes)

    async def fix(self, page: OpenPage, added: Fixes) -> None:
        await self._change(page, lambda solved: merge_fixes(solved.fixes, added, solved.found))

    async def clear_fixes(self, page: OpenPage) -> None:
        await self._change(page, lambda _: NO_FIXES)

    async def undo(self, page: OpenPage) -> None:
        async with self._fixing:
            if page.history:
                page.stored = await asyncio.to_thread(
                    self._fixed, self.stored(page), lambda _: page.history[-1]
                )
                page.history.pop()
                self._touch(page)

    async def _change(self, page: OpenPage, change: Callable[[SolvedPage], Fixes]) -> None:
        async with self._fixing:
            before = self.stored(page)
            page.stored = await asyncio.to_thread(self._fixed, before, change)
            page.history.append(before.fixes)
            self._touch(page)

    def _fixed(self, stored: StoredPage, change: Callable[[SolvedPage], Fixes]) -> StoredPage:
        """Return the page with its fixes changed, having stored it and saved them. It runs in a thread."""
        solved = stored.load()
        fixes, notice = change(solved), None
        found = self.scenes.answers(stored, fixes)
        stored.keep(replace(solved, found=found, fixes=fixes))
        try:
            remember_fixes(solved.source, solved.number, fixes, solved.size)
        except MazevisionError as error:
            notice = f"These fixes will be lost when mazevision stops. {error}"
        return replace(stored, record=answers_record(found), fixes=fixes, notice=notice)

    def _open(self, page: OpenPage) -> None:
        self.pages[page.id] = page
        self._touch(page)
        if not page.error:
            self._waiting.put_nowait((page.number, page.file))

    def _touch(self, page: OpenPage) -> None:
        self.revision += 1
        page.revision = self.revision

    async def _solve_in_turn(self) -> None:
        while True:
            number, file = await self._waiting.get()
            if not (page := self.pages.get(f"{file}-{number}")):
                continue
            try:
                await self._solve(page)
            except Exception as error:  # whatever it is, it costs this page alone
                page.error = str(as_own_error(error))
                if isinstance(error, NotAPageError) and not page.item.is_named:
                    self.remove(file)  # a stray file in a folder
            self._touch(page)

    async def _solve(self, page: OpenPage) -> None:
        folder, run = self._folder / str(page.file), asyncio.get_running_loop().run_in_executor
        if not page.source:
            page.source = await run(self._solvers, page.item.identify)
            if page.id not in self.pages:
                return
            folder.mkdir()
            for number in range(2, page.source.pages + 1):
                self._open(replace(page, number=number, history=[]))
        stem = folder / str(page.number)
        page.stored = await run(self._solvers, tasks.solve, page.source, page.number, stem)

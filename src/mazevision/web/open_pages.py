"""The open pages: adding, closing and solving them. All of it runs on the server's one event loop."""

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
from mazevision.errors import ReadError, UsageError, as_own_error
from mazevision.formats.source import NotAPageError
from mazevision.reports.wording import NO_PAGES
from mazevision.web import tasks
from mazevision.web.pages import OpenPage, StoredPage, Upload
from mazevision.web.scenes import Scenes

T = TypeVar("T")
SOLVERS = min(max(count_cores() - 1, 1), 4)  # each may take some hundreds of megabytes
HELPERS = 2  # so that a long key does not hold up a picture
REOPENING_SECONDS = 120  # for which a closed file is kept


class OpenPages:
    """Whatever opens a file runs in another process, so that a crash costs one page and not the server."""

    def __init__(self, folder: Path) -> None:
        self.pages: dict[str, OpenPage] = {}
        self.revision = 0  # rises with every change, so that a browser can ask for what is new
        self.tickets: set[str] = set()  # of the uploads that have arrived; a second try bears the same
        # What the user is waiting for must not queue behind the pages of a book.
        self._solvers, self.helpers = WorkerPool(SOLVERS), WorkerPool(HELPERS)
        self.scenes = Scenes(self.helpers)
        self._folder = folder
        self._files = count(1)
        self._closed: dict[int, tuple[list[OpenPage], asyncio.TimerHandle]] = {}
        self._watched: list[Path] = []  # folders in which no page has been seen yet
        # A page number first: a photo that is added during a long book does not wait for its end.
        self._waiting: asyncio.PriorityQueue[tuple[int, int, int]] = asyncio.PriorityQueue()

    def in_order(self) -> list[OpenPage]:
        return sorted(self.pages.values(), key=lambda page: (page.file, page.number))

    def new_upload(self, suffix: str) -> Path:
        """Return where to put a file that comes from the browser."""
        return self._folder / f"upload-{next(self._files)}{suffix}"

    def add(self, item: Input, upload: Upload | None = None, error: str | None = None) -> None:
        self._open(OpenPage(next(self._files), 1, item, upload, error=error))

    def watch(self, folder: Path) -> None:
        """Give this folder a card of its own, should none of the files that were added from it be a page."""
        self._watched.append(folder)
        self._name_empty_folders()

    def close(self, file: int) -> None:
        """Close a file, so that it can be reopened for a while. Only our own copies are deleted then."""
        if pages := self._take_out(file):
            timer = asyncio.get_running_loop().call_later(REOPENING_SECONDS, self._discard, file)
            self._closed[file] = pages, timer

    def reopen(self, file: int) -> None:
        if file not in self._closed:
            raise UsageError("That file was closed too long ago. Add it again.")
        pages, timer = self._closed.pop(file)
        timer.cancel()
        if any(page.is_waiting for page in pages):
            self._read_afresh(pages[0])
            return
        for page in pages:
            self._open(page)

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
            raise UsageError(page.error or f"{page.name} is still being solved. Try again in a moment.")
        if page.source.has_changed():
            if self.pages.get(page.id) is page:
                self._read_afresh(page)
            raise ReadError(f"{page.name} has changed on disk, so it is being solved again.")
        return page.stored

    async def find_spoilers(self, page: OpenPage) -> None:
        """Find which of the page's mazes give an answer away. It takes a close look, so only play asks."""
        while (stored := self.stored(page)).spoilers is None:
            spoilers = await self.in_helper(tasks.spoilers_of, stored)
            if page.stored is stored:  # or else it was fixed meanwhile
                page.stored = replace(stored, spoilers=spoilers)
                self.touch(page)

    def read_changed_files(self) -> None:
        for page in [page for page in self.pages.values() if page.number == 1]:
            if page.source and page.source.has_changed():
                self._read_afresh(page)

    def touch(self, page: OpenPage) -> None:
        self.revision += 1
        page.revision = self.revision

    def _open(self, page: OpenPage) -> None:
        self.pages[page.id] = page
        self.touch(page)
        if page.is_waiting:
            self._waiting.put_nowait((page.number, page.file, page.edition))

    def _read_afresh(self, page: OpenPage) -> None:
        """The file keeps its number, and so its place in the key."""
        self._take_out(page.file)
        self._open(OpenPage(page.file, 1, page.item, page.upload, page.edition + 1))

    def _take_out(self, file: int) -> list[OpenPage]:
        self.revision += 1
        return [self.pages.pop(page.id) for page in list(self.pages.values()) if page.file == file]

    def _discard(self, file: int) -> None:
        pages, _ = self._closed.pop(file)
        if pages[0].upload:
            with suppress(OSError):
                pages[0].path.unlink()
        rmtree(self._folder / str(file), ignore_errors=True)

    def _name_empty_folders(self) -> None:
        for folder in list(self._watched):
            own = [page for page in self.pages.values() if Path(page.item.name).is_relative_to(folder)]
            if not own:
                self.add(Input(str(folder), folder, Path(folder.name or folder)), error=NO_PAGES)
            if not own or not all(page.is_waiting for page in own):
                self._watched.remove(folder)

    async def _solve_in_turn(self) -> None:
        while True:
            number, file, edition = await self._waiting.get()
            page = self.pages.get(f"{file}-{number}")
            if not page or page.edition != edition:
                continue
            try:
                await self._solve(page)
            except Exception as error:  # whatever it is, it costs this page alone
                page.error = str(as_own_error(error))
                if isinstance(error, NotAPageError) and not page.item.is_named:
                    self.close(file)  # a stray file in a folder
            self.touch(page)
            self._name_empty_folders()

    async def _solve(self, page: OpenPage) -> None:
        folder, run = self._folder / str(page.file), asyncio.get_running_loop().run_in_executor
        if not page.source:
            source = await run(self._solvers, page.item.identify)
            if self.pages.get(page.id) is not page:
                return
            page.source = replace(source, upload_digest=page.upload.digest if page.upload else None)
            folder.mkdir(exist_ok=True)
            for number in range(2, page.source.pages + 1):
                self._open(replace(page, number=number, history=[]))
        stem = folder / f"{page.number}-{page.edition}"
        page.stored = await run(self._solvers, tasks.solve, page.source, page.number, stem)

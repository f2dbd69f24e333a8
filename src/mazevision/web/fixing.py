"""Changing the fixes of the open pages, in step with what other runs save meanwhile."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from mazevision.decide.vouching import accepting
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes import merge_fixes, remember_fixes, remove_fixes, saved_fixes
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.solution import PageAnswers
from mazevision.result import joined_notices
from mazevision.web.open_pages import OpenPages
from mazevision.web.pages import OpenPage, StoredPage
from mazevision.web.records import answers_record

Change = Callable[[Fixes, PageAnswers], Fixes]  # from a page's fixes and answers to its new fixes


class Fixer:
    def __init__(self, open_pages: OpenPages) -> None:
        self._open_pages = open_pages
        self._turn = asyncio.Lock()

    async def prepare(self, page: OpenPage) -> None:
        """Get ready for a fix, while the user is still looking."""
        async with self._turn:
            stored = await self._up_to_date(page)
        await asyncio.to_thread(self._open_pages.scenes.answers, stored, stored.fixes)

    async def add(self, page: OpenPage, added: Fixes) -> None:
        await self._change(page, lambda fixes, found: merge_fixes(fixes, added, found))

    async def remove(self, page: OpenPage, removed: Fixes) -> None:
        await self._change(page, lambda fixes, found: remove_fixes(fixes, removed, found))

    async def clear(self, page: OpenPage) -> None:
        seen = self._open_pages.stored(page).fixes
        await self._change(page, lambda fixes, _: fixes.changed(seen, NO_FIXES))

    async def accept(self, page: OpenPage, revision: int) -> None:
        """Accept the answer, provided that it is still the one that the user saw at that revision."""

        def change(fixes: Fixes, found: PageAnswers) -> Fixes:
            if page.revision != revision:
                raise UsageError("This page was changed elsewhere meanwhile. Look at it again.")
            return merge_fixes(fixes, accepting(found), found)

        await self._change(page, change)

    async def undo(self, page: OpenPage) -> None:
        async with self._turn:
            stored = await self._up_to_date(page)
            if page.history:
                before, after = page.history[-1]
                await self._apply(page, stored, lambda fixes, _: fixes.changed(after, before))
                page.history.pop()

    async def catch_up(self) -> None:
        """Take in whatever has changed on disk: the files, and their saved fixes."""
        self._open_pages.read_changed_files()
        for page in self._open_pages.in_order():
            with suppress(MazevisionError):  # it is told when the page itself is asked for
                async with self._turn:
                    await self._up_to_date(page)

    async def _change(self, page: OpenPage, change: Change) -> None:
        async with self._turn:
            before = await self._up_to_date(page)
            after = await self._apply(page, before, change)
            if after.fixes != before.fixes:
                page.history.append((before.fixes, after.fixes))

    async def _up_to_date(self, page: OpenPage) -> StoredPage:
        stored = self._open_pages.stored(page)
        assert page.source
        try:
            saved, _ = await asyncio.to_thread(saved_fixes, page.source, page.number, stored.size)
        except MazevisionError:  # saving fails likewise, and says why
            return stored
        if saved == stored.saved:
            return stored
        fixes = stored.fixes.changed(stored.saved, saved)
        return await self._apply(page, replace(stored, saved=saved), lambda *_: fixes)

    async def _apply(self, page: OpenPage, stored: StoredPage, change: Change) -> StoredPage:
        page.stored = await asyncio.to_thread(self._fixed, stored, change)
        self._open_pages.touch(page)
        return page.stored

    def _fixed(self, stored: StoredPage, change: Change) -> StoredPage:
        """Return the page with its fixes changed, having stored it and saved them. It runs in a thread."""
        solved = stored.load()
        fixes, saved, notice = change(solved.fixes, solved.found), stored.saved, solved.reading_notice
        found = self._open_pages.scenes.answers(stored, fixes)
        stored.keep(replace(solved, found=found, fixes=fixes))
        try:
            if fixes != saved:
                remember_fixes(solved.source, solved.number, solved.size, saved, fixes)
            saved = fixes
        except MazevisionError as error:
            notice = joined_notices(f"These fixes will be lost when mazevision stops. {error}", notice)
        return StoredPage(stored.stem, stored.size, answers_record(found, solved.size), fixes, saved, notice)

"""Changing the fixes of a page, in step with what other runs save meanwhile.

A change is first kept in the workspace, and then saved in the fixes' own file.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from itertools import takewhile
from typing import Any

from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes.confirming import acceptance_fixes
from mazevision.fixes.merging import merge_fixes, remember_fixes, remove_fixes, saved_fixes
from mazevision.formats.digests import page_digest
from mazevision.formats.saved_fixes import Record, fixes_record, parse_fixes
from mazevision.maze.fixes import KINDS, NO_FIXES, Fixes
from mazevision.maze.solution import PageAnswers
from mazevision.web import tasks
from mazevision.web.cache import Packed
from mazevision.web.pages import PageState
from mazevision.web.solving import Solver
from mazevision.web.workspace import Workspace

Change = Callable[[Fixes, PageAnswers], Fixes]  # from a page's fixes and answers to its new fixes
MOST_UNDOS = 200
SLOW_TO_IMPORT = ("scipy.sparse.csgraph", "scipy.spatial", "mazevision.maze.blockage")  # and used by fixes


class Fixer:
    def __init__(self, workspace: Workspace, solver: Solver) -> None:
        self._workspace, self._solver = workspace, solver
        self._lock = asyncio.Lock()

    async def prepare(self, id: str) -> None:
        """Do ahead of time all that a page's first fix needs, so that it is answered at once."""
        async with self._lock:
            page = await self._sync_saved_fixes(id)
        await asyncio.to_thread(self._solver.scenes.answers, page, page.fixes)
        await asyncio.to_thread(page_digest, page.source, page.kept.number)
        for module in SLOW_TO_IMPORT:
            await asyncio.to_thread(import_module, module)

    async def add(self, page: PageState, added: Fixes, ticket: str | None = None) -> None:
        await self._change(page, ticket, lambda fixes, found: merge_fixes(fixes, added, found))

    async def remove(self, page: PageState, removed: Fixes, ticket: str | None) -> None:
        await self._change(page, ticket, lambda fixes, found: remove_fixes(fixes, removed, found))

    async def clear(self, page: PageState, ticket: str | None) -> None:
        await self._change(page, ticket, lambda fixes, _: fixes.with_change(page.fixes, NO_FIXES))

    async def accept(self, page: PageState, seen: int, ticket: str | None) -> None:
        """Accept the answer, provided that it is still the one that the user saw."""
        await self._change(
            page, ticket, lambda fixes, found: merge_fixes(fixes, acceptance_fixes(found), found), seen
        )

    async def undo(self, page: PageState, ticket: str | None) -> None:
        async with self._lock:
            page = await self._sync_saved_fixes(page.id)
            if history := page.kept.history:
                fixes = _undo_step(page.fixes, *map(parse_fixes, history[-1]))
                await self._apply(page, fixes, ticket, history=history[:-1])

    async def catch_up(self) -> None:
        """Take in whatever has changed on disk: the files, and their saved fixes."""
        with suppress(MazevisionError):
            self._solver.read_changed_files()
        self._workspace.has_work.set()
        for page in self._workspace.pages():
            if page.summary and page.is_in_use:
                with suppress(MazevisionError):  # it is told when the page itself is asked for
                    async with self._lock:
                        await self._sync_saved_fixes(page.id)

    async def _change(
        self, page: PageState, ticket: str | None, change: Change, seen: int | None = None
    ) -> None:
        """Change a page's fixes, and note the step for Undo. Its checksum must still be `seen`."""
        async with self._lock:
            self._workspace.store.check_is_new(ticket)
            page = await self._sync_saved_fixes(page.id)
            if page.summary and seen not in (None, page.summary.record["seen"]):
                raise UsageError("This page has changed since you saw it. Look at it again.")
            before = page.fixes
            changed = await asyncio.to_thread(lambda: change(before, page.load().found))
            after = parse_fixes(fixes_record(changed))  # rounded as when saved
            if after != before:
                history = [*page.kept.history, _history_step(before, after)][-MOST_UNDOS:]
                await self._apply(page, after, ticket, history=history)

    async def _sync_saved_fixes(self, id: str) -> PageState:
        """Return the page once its fixes and those in their saved file are in step."""
        page = self._workspace.solved_page(id)
        assert page.summary
        try:
            saved, _ = await asyncio.to_thread(saved_fixes, page.source, page.kept.number, page.summary.size)
        except MazevisionError:  # saving fails likewise, and says why
            return page
        if saved != (last_saved := parse_fixes(page.kept.saved)):
            await self._apply(
                page, page.fixes.with_change(last_saved, saved), None, saved=fixes_record(saved)
            )
        else:
            await self._save(page)  # if the last try failed, or the server was killed before it
        return self._workspace.solved_page(id)

    async def _apply(self, page: PageState, fixes: Fixes, ticket: str | None, **changes: Any) -> None:
        """Solve the page again under these fixes, keep the answer, and save the fixes."""

        def solve_again() -> Packed:
            solved = replace(page.load(), found=self._solver.scenes.answers(page, fixes), fixes=fixes)
            return tasks.pack(solved, solved.reading_notice)

        packed = await asyncio.to_thread(solve_again)
        changes |= {"fixes": fixes_record(fixes), "size": packed.summary.size}
        self._workspace.keep_answer(page, packed, ticket, **changes)
        await self._save(self._workspace.page(page.id))

    async def _save(self, page: PageState) -> None:
        """Write the page's fixes to their own file, or note on the page why that failed."""
        if not page.summary or page.kept.fixes == page.kept.saved:
            return
        place, saved = (page.source, page.kept.number, page.summary.size), parse_fixes(page.kept.saved)
        try:
            await asyncio.to_thread(remember_fixes, *place, saved, page.fixes)
            self._workspace.keep_answer(page, None, saved=page.kept.fixes)
            fault = None
        except MazevisionError as error:
            fault = f"These fixes are kept only in this workspace, until the file is closed. {error}"
        self._workspace.annotate(page, save_fault=fault)


def _history_step(before: Fixes, after: Fixes) -> list[Record]:
    """Return records of the fixes before and after a change, less the first ones that both share."""
    tails: tuple[Record, Record] = {}, {}
    for kind in KINDS:
        old, new = getattr(before, kind), getattr(after, kind)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        tails[0][kind], tails[1][kind] = old[shared:], new[shared:]
    return [fixes_record(Fixes(**tail)) for tail in tails]


def _undo_step(fixes: Fixes, before: Fixes, after: Fixes) -> Fixes:
    """Return the fixes with a step taken back, in their former order. What was changed elsewhere stays."""
    kinds: Record = {}
    for kind in KINDS:
        own, old, new = (getattr(each, kind) for each in (fixes, before, after))
        untouched = (fix for fix in own if fix not in old and fix not in new)
        kinds[kind] = (*untouched, *(fix for fix in old if fix in own or fix not in new))
    return Fixes(**kinds)

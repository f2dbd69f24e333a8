"""Changing the fixes of a page, in step with what other runs save meanwhile.

A change is first kept in the workspace, and then saved in the fixes' own file.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes.confirming import acceptance_fixes
from mazevision.fixes.merging import merge_fixes, remember_fixes, remove_fixes, saved_fixes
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


class Fixer:
    def __init__(self, workspace: Workspace, solver: Solver) -> None:
        self._workspace, self._solver = workspace, solver
        self._turn = asyncio.Lock()

    async def prepare(self, id: str) -> None:
        """Get ready for a fix, while the user is still looking."""
        async with self._turn:
            page = await self._up_to_date(id)
        await asyncio.to_thread(self._solver.scenes.answers, page, page.fixes)

    async def add(self, page: PageState, added: Fixes, ticket: str | None = None) -> None:
        await self._change(page, ticket, lambda fixes, found: merge_fixes(fixes, added, found))

    async def remove(self, page: PageState, removed: Fixes, ticket: str | None) -> None:
        await self._change(page, ticket, lambda fixes, found: remove_fixes(fixes, removed, found))

    async def clear(self, page: PageState, ticket: str | None) -> None:
        await self._change(page, ticket, lambda fixes, _: fixes.changed(page.fixes, NO_FIXES))

    async def accept(self, page: PageState, seen: int, ticket: str | None) -> None:
        """Accept the answer, provided that it is still the one that the user saw."""
        await self._change(
            page, ticket, lambda fixes, found: merge_fixes(fixes, acceptance_fixes(found), found), seen
        )

    async def undo(self, page: PageState, ticket: str | None) -> None:
        async with self._turn:
            page = await self._up_to_date(page.id)
            if history := page.kept.history:
                fixes = _undone(page.fixes, *map(parse_fixes, history[-1]))
                await self._apply(page, fixes, ticket, history=history[:-1])

    async def catch_up(self) -> None:
        """Take in whatever has changed on disk: the files, and their saved fixes."""
        with suppress(MazevisionError):
            self._solver.read_changed_files()
        self._workspace.has_work.set()
        for page in self._workspace.pages():
            if page.summary and page.is_in_use:
                with suppress(MazevisionError):  # it is told when the page itself is asked for
                    async with self._turn:
                        await self._up_to_date(page.id)

    async def _change(
        self, page: PageState, ticket: str | None, change: Change, seen: int | None = None
    ) -> None:
        async with self._turn:
            self._workspace.store.check_is_new(ticket)
            page = await self._up_to_date(page.id)
            if page.summary and seen not in (None, page.summary.record["seen"]):
                raise UsageError("This page has changed since you saw it. Look at it again.")
            before = page.fixes
            after = parse_fixes(
                fixes_record(await asyncio.to_thread(lambda: change(before, page.load().found)))
            )
            if after != before:
                history = [*page.kept.history, _step(before, after)][-MOST_UNDOS:]
                await self._apply(page, after, ticket, history=history)

    async def _up_to_date(self, id: str) -> PageState:
        page = self._workspace.solved(id)
        assert page.summary
        try:
            saved, _ = await asyncio.to_thread(saved_fixes, page.source, page.kept.number, page.summary.size)
        except MazevisionError:  # saving fails likewise, and says why
            return page
        if saved != (last_saved := parse_fixes(page.kept.saved)):
            await self._apply(page, page.fixes.changed(last_saved, saved), None, saved=fixes_record(saved))
        else:
            await self._save(page)  # if the last try failed, or the server was killed before it
        return self._workspace.solved(id)

    async def _apply(self, page: PageState, fixes: Fixes, ticket: str | None, **changes: Any) -> None:
        def answered() -> Packed:
            solved = replace(page.load(), found=self._solver.scenes.answers(page, fixes), fixes=fixes)
            return tasks.pack(solved, solved.reading_notice)

        packed = await asyncio.to_thread(answered)
        changes |= {"fixes": fixes_record(fixes), "size": packed.summary.size}
        self._workspace.keep_answer(page, packed, ticket, **changes)
        await self._save(self._workspace.page(page.id))

    async def _save(self, page: PageState) -> None:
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


def _step(before: Fixes, after: Fixes) -> list[Record]:
    """Return both, less the first fixes of each kind, which they share. So a long history stays small."""
    tails: tuple[Record, Record] = {}, {}
    for kind in KINDS:
        old, new = getattr(before, kind), getattr(after, kind)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        tails[0][kind], tails[1][kind] = old[shared:], new[shared:]
    return [fixes_record(Fixes(**tail)) for tail in tails]


def _undone(fixes: Fixes, before: Fixes, after: Fixes) -> Fixes:
    """Return the fixes with a step taken back, in their former order. What was changed elsewhere stays."""
    kinds: Record = {}
    for kind in KINDS:
        own, old, new = (getattr(each, kind) for each in (fixes, before, after))
        untouched = (fix for fix in own if fix not in old and fix not in new)
        kinds[kind] = (*untouched, *(fix for fix in old if fix in own or fix not in new))
    return Fixes(**kinds)

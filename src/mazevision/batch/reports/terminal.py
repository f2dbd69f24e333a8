"""What the terminal shows of a run: a line for each page, and then once what to do next."""

import os
import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mazevision.batch.reports import wording
from mazevision.batch.reports.wording import Heading, page_label, printable, verdict
from mazevision.maze.solution import Solution
from mazevision.result import Result

MOST_FINDINGS = 3  # on a page's line; the picture and the JSON record have them all
MOST_PATHS = 3  # in a command that is suggested
FIX_OPTIONS = "Or solve one page again with --start, --end, --open or --block, and --remember to keep that."
OPEN_THE_WALL = "If there is no wall at {0:.0f},{1:.0f}, use --open {0:.0f},{1:.0f}."


def describe(result: Result, in_book: bool = False, files: Sequence[Path] = ()) -> str:
    """Return the page's one line: its verdict, what was found amiss, and where its answer went."""
    name = page_label(result.source, result.page if in_book else None)
    if result.error:
        return f"{name}: {printable(result.error)}"
    findings = list(dict.fromkeys(finding for finding, _ in _findings_and_advice(result)))
    if len(findings) > MOST_FINDINGS:
        findings[MOST_FINDINGS - 1 :] = [f"And {len(findings) - MOST_FINDINGS + 1} more."]
    verdicts = "; ".join(map(_status_with_facts, result.mazes))
    outputs = ", ".join(map(str, files)) or result.output
    notes = " ".join(filter(None, [*findings, result.notice]))
    line = ". ".join(filter(None, [verdicts, notes])) + (f" -> {outputs}" if outputs and verdicts else "")
    return f"{name}: {printable(line)}"


def _what_to_do(paths: Sequence[str], results: Sequence[Result]) -> list[str]:
    """Return the closing advice for what needs a look. Where that is one page, its own remedies are named."""
    remedies = [FIX_OPTIONS]
    if len(results) == 1:
        remedies = [advice for _, advice in _findings_and_advice(results[0])]
        remedies += [OPEN_THE_WALL.format(*maze.blocked_at) for maze in results[0].mazes if maze.blocked_at]
    serve = f"To see and fix this in your browser, run: {serve_command(paths)}"
    return [printable(line) for line in dict.fromkeys([serve, *remedies]) if line]


def serve_command(paths: Sequence[str]) -> str:
    """Return the command that opens these paths in the browser. Too many, or a pipe, are left out."""
    named = [path for path in paths if os.path.exists(path)] if len(paths) <= MOST_PATHS else []  # noqa: PTH110
    return printable(shlex.join(["mazevision", "serve", *named]))


def _status_with_facts(maze: Solution) -> str:
    facts = wording.maze_facts(maze)
    return wording.STATUS_WORDS[maze.status] + (f" ({', '.join(facts)})" if facts else "")


def _findings_and_advice(result: Result) -> list[tuple[str, str]]:
    """Return each thing that is amiss on the page, with what to do about it."""
    notes = [*(doubt.finding_and_advice for doubt in result._doubts), *wording.unread_notes(result)]
    if result.mazes:
        return notes
    why, _, advice = (result.remark or wording.NO_MAZE).partition(". ")  # unlike a doubt, it is only text
    return [(f"{why}." if advice else why, advice), *notes]


class Summary:
    """The closing words of a run over these paths."""

    def __init__(self, paths: Sequence[str] = ()) -> None:
        self.pages: Counter[str] = Counter()
        self.skipped = 0
        self._paths = paths
        self._listed: dict[Heading, list[str]] = {Heading.COVERS: [], Heading.NEEDS_A_LOOK: []}
        self._to_fix: list[Result] = []  # no more than two are kept

    def add(self, result: Result, group: Heading, *, in_book: bool) -> None:
        """Count a page, and list it under its heading unless it is solved."""
        self.pages[verdict(result)] += 1
        if group in self._listed:
            label = page_label(result.source, result.page if in_book else None)
            self._listed[group].append(f"  {label}: {verdict(result)}")
        if group is Heading.NEEDS_A_LOOK and not result.error:
            self._to_fix = [*self._to_fix[:1], result]

    def __str__(self) -> str:
        """Return the count and the lists, unless there was only one page, and any advice."""
        lines = []
        if self.pages.total() > 1 or self.skipped:
            lines = [wording.tally(self.pages)] if self.pages else []
            if self.skipped:
                lines.append(f"{wording.count(self.skipped, 'file')} skipped, with an answer from before.")
            for group, listed in self._listed.items():
                if listed:
                    lines += [f"{group}:", *listed]
        if self._to_fix:
            paths = [self._to_fix[0].source] if len(self._to_fix) == 1 else self._paths
            lines += _what_to_do(paths, self._to_fix)
        return "\n".join(lines)

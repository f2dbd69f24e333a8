"""What the terminal shows of a run."""

from collections import Counter

from mazevision.reports import wording
from mazevision.reports.wording import Group, label, printable, verdict
from mazevision.result import Result


def describe(result: Result, in_book: bool = False) -> str:
    """Return a line for the page, and an indented one for each doubt or note."""
    name = label(result.source, result.page if in_book else None)
    sentences = [doubt for maze in result.mazes for doubt in maze.doubts] + wording.page_notes(result)
    notes = "".join(f"\n  {printable(sentence)}" for sentence in sentences)
    if result.error or not result.mazes:
        return f"{name}: {printable(result.error or result.remark or wording.NO_MAZE)}{notes}"
    verdicts = [
        wording.STATUS_WORDS[maze.status]
        + (f" ({', '.join(facts)})" if (facts := wording.maze_facts(maze)) else "")
        for maze in result.mazes
    ]
    output = f" -> {printable(result.output)}" if result.output else ""
    return f"{name}: {'; '.join(verdicts)}{output}{notes}"


class Summary:
    """The closing words of a run with several pages."""

    def __init__(self) -> None:
        self.pages: Counter[str] = Counter()
        self.skipped = 0
        self._listed: dict[Group, list[str]] = {Group.COVERS: [], Group.NEEDS_A_LOOK: []}

    def add(self, result: Result, group: Group, *, in_book: bool) -> None:
        self.pages[verdict(result)] += 1
        if group in self._listed:
            self._listed[group].append(
                f"  {label(result.source, result.page if in_book else None)}: {verdict(result)}"
            )

    def __str__(self) -> str:
        lines = [wording.tally(self.pages)] if self.pages else []
        if self.skipped:
            lines.append(f"{wording.count(self.skipped, 'file')} skipped, with an answer from before.")
        for group, listed in self._listed.items():
            if listed:
                lines += [f"{group}:", *listed]
        return "\n".join(lines)

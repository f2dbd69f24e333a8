"""Results in words, for the terminal and the report."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazevision.maze.solution import Solution
    from mazevision.result import Result

STATUS_WORDS = {"solved": "solved", "unsure": "unsure", "no-route": "no route"}  # best first
NO_MAZE = "No maze was found."
NO_PAGES = "There are no images, PDFs, SVGs or text mazes there."
MOST_NAMES = 40  # a class's worth
# Controls, the undecodable bytes of a file name, and line breaks; then what reverses the text after it.
UNPRINTABLE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
DIRECTION_OVERRIDES = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"


class Heading(StrEnum):
    """The headings under which a run's pages are listed, in order."""

    NEEDS_A_LOOK = "Needs a look"
    COVERS = "Pages of a book on which no maze was found"  # listed apart, in case one was missed
    SOLVED = "Solved"


def listings(results: Sequence[Result]) -> Iterator[tuple[Heading, bool]]:
    """Yield, for each page of one file, its heading and whether its name needs a page number."""
    has_maze = any(result.mazes for result in results)
    for result in results:
        is_cover = has_maze and verdict(result) == "no maze"
        group = Heading.SOLVED if result.solved else Heading.COVERS if is_cover else Heading.NEEDS_A_LOOK
        yield group, len(results) > 1 or result.page > 1


def verdict(result: Result) -> str:
    """Return the page's worst news, in a word or two."""
    if result.error:
        return "failed"
    if result.unread:
        return "partly read" if result.mazes else "not read"
    statuses = {maze.status for maze in result.mazes}
    return next((STATUS_WORDS[each] for each in reversed(STATUS_WORDS) if each in statuses), "no maze")


def unread_notes(result: Result) -> list[tuple[str, str]]:
    """Return the finding and the advice for each place that looks like a maze and was not read."""
    finding = "Something at ({:.0f}, {:.0f}) looks like a maze but could not be read."
    advice = "If it is one, point it out with --start X,Y and --end X,Y."
    return [(finding.format(*place), advice) for place in result.unread]


def maze_facts(maze: Solution) -> list[str]:
    """Return the grid's size, the route's length, whether it is the only one and where it is blocked."""
    grid = maze.grid
    facts = [f"{grid.rows} x {grid.cols} grid"] if grid else []
    if not maze.path:
        return [*facts, "blocked at {:.0f},{:.0f}".format(*maze.blocked_at)] if maze.blocked_at else facts
    if grid and len(grid.tiles) == 2 * grid.rows + 1:
        facts.append(f"route of {count(sum(row % 2 == col % 2 == 1 for row, col in grid.route), 'cell')}")
    elif grid:
        facts.append(f"route of {count(len(grid.route) - 1, 'step')}")
    if maze.status == "solved":  # beside a doubt, this would read as its reason
        facts.append("no other route exists" if maze.unique else "other routes exist too")
    return facts


def page_label(source: str, page: int | None = None) -> str:
    return printable(source) + (f", page {page}" if page else "")


def passed_over_notice(names: Sequence[str], without: str | None = None) -> str:
    """Return the line on files that were taken for our outputs. `without` is an option that skips them."""
    more = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
    named = printable(", ".join(names[:MOST_NAMES]))
    remedy = f"name it, without {without}" if without else "name it"
    return f"Passed over as earlier output: {named}{more}. To read such a file, {remedy}."


def tally(verdicts: Counter[str], noun: str = "page") -> str:
    """Return the line that says how many pages, or other things, got each verdict."""
    parts = ", ".join(f"{number:,} {word}" for word, number in verdicts.most_common())
    return f"{count(verdicts.total(), noun)}: {parts}." if parts else f"No {noun}s."


def count(number: int, noun: str) -> str:
    """Return the number with its noun, in the singular or the plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """Return the text with escapes for whatever a terminal or a browser would obey instead of showing."""
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in UNPRINTABLE_CATEGORIES or char in DIRECTION_OVERRIDES
        else char
        for char in text
    )

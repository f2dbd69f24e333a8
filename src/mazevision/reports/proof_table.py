"""The outcome of a check as text: a table, a spreadsheet and a summary."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from mazevision.proof.book import Entry
from mazevision.proof.pages import ProofedPage
from mazevision.reports.wording import NO_MAZE, NO_PAGES, count, label, printable

HEADINGS = ("maze", "grid", "length", "decisions", "dead ends", "difficulty", "verdict")
CSV_COLUMNS = (
    *("source", "page", "maze", "status", "unique", "length", "decisions", "dead_ends", "difficulty"),
    *("duplicate_of", "answer_to", "blocked_at", "second_route_at", "faults"),
)
CSV_ENCODING = "utf-8-sig"  # without the mark, Excel garbles accents
CSV_START = ",".join(CSV_COLUMNS[:4]).encode(CSV_ENCODING)
FORMULA_STARTS = ("=", "+", "-", "@")


def cells_of(entry: Entry) -> list[str]:
    """Return the entry's row of the table, under `HEADINGS`."""
    if not entry.proof:
        return [printable(entry.name), *"-----", entry.verdict]
    grid, (*counts, difficulty) = entry.proof.solution.grid, entry.proof.measures
    return [
        printable(entry.name),
        f"{grid.rows} x {grid.cols}" if grid else "-",
        *("-" if number is None else f"{number:,}" for number in counts),
        "-" if difficulty is None else f"{difficulty:.2f}",
        printable(entry.verdict),
    ]


def table(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a line for each maze, and an indented one for each of its faults."""
    rows = [cells_of(entry) for entry in entries]
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]

    def line(name: str, *cells: str) -> str:
        return "  ".join([name.ljust(widths[0]), *map(str.rjust, cells[:-1], widths[1:]), cells[-1]])

    if entries:
        yield line(*HEADINGS)
    for entry, row in zip(entries, rows, strict=True):
        yield line(*row)
        yield from (f"  {printable(fault.sentence)}" for fault in entry.faults)


def as_csv(entries: Sequence[Entry]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, CSV_COLUMNS)
    writer.writeheader()
    for entry in entries:
        record = entry.to_dict() | {"faults": " ".join(fault.sentence for fault in entry.faults)}
        for column, other in (("duplicate_of", entry.duplicate_of), ("answer_to", entry.answer_to)):
            record[column] = other.name if other else None
        writer.writerow({column: _csv_cell(value) for column, value in record.items()})
    return text.getvalue().encode(CSV_ENCODING)


def summary(pages: Sequence[ProofedPage], entries: Sequence[Entry]) -> list[str]:
    """Return the closing lines. Pages with no maze are named, in case one was missed."""
    if not pages:
        return [NO_PAGES]
    lines = []
    for page in pages:
        result = page.result
        name = label(result.source, result.page if page.source and page.source.pages > 1 else None)
        if not (result.mazes or result.error or result.unread):
            lines.append(f"{name}: {printable(result.remark or NO_MAZE)}")
        if result.notice:
            lines.append(f"{name}: {printable(result.notice)}")
    kinds = Counter(kind for entry in entries for kind in dict.fromkeys(fault.kind for fault in entry.faults))
    faults = ", ".join(f"{number:,} {kind}" for kind, number in kinds.most_common())
    mazes = count(sum(len(page.proofs) for page in pages), "maze")
    verdict = faults or ("no faults" if entries else "nothing to check")
    return [*lines, f"{mazes} on {count(len(pages), 'page')}: {verdict}."]


def _csv_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        value = "({:.0f}, {:.0f})".format(*value)
    if not isinstance(value, str):
        return value
    # A spreadsheet would run a file name that looks like a formula.
    return ("'" if value.lstrip().startswith(FORMULA_STARTS) else "") + printable(value)

"""What the proofs of a book's pages come to: an entry for each maze, and for each page that was not read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mazevision.proof.answers import answer_faults
from mazevision.proof.duplicates import find_copies
from mazevision.proof.likeness import likeness
from mazevision.proof.maze import Fault, Proof, at
from mazevision.proof.measures import Measures
from mazevision.proof.pages import ProofedPage

COPY_WORDS = {"same": "a copy", "turned": "a turned copy", "mirrored": "a mirrored copy"}


@dataclass(eq=False)
class Entry:
    page: ProofedPage
    faults: list[Fault]
    proof: Proof | None = None  # None for what could not be read
    duplicate_of: "Entry | None" = field(default=None, repr=False)
    answer_to: "Entry | None" = field(default=None, repr=False)

    @property
    def number(self) -> int | None:
        """On its page, in reading order."""
        return self.page.made.index(self.proof) + 1 if self.proof else None

    @property
    def name(self) -> str:
        result, source = self.page.result, self.page.source
        page = f", page {result.page}" if result.page > 1 or (source and source.pages > 1) else ""
        return (
            result.source + page + (f", maze {self.number}" if self.proof and len(result.mazes) > 1 else "")
        )

    @property
    def is_answer(self) -> bool:
        """A line that could not be followed is an answer only if the same maze is printed without it."""
        return bool(self.answer_to or (self.proof and self.proof.printed and self.proof.printed.is_answer))

    @property
    def is_puzzle(self) -> bool:
        return bool(self.proof) and not self.is_answer

    @property
    def verdict(self) -> str:
        kinds = ", ".join(dict.fromkeys(fault.kind for fault in self.faults))
        return kinds or (f"answer to {self.answer_to.name}" if self.answer_to else "ok")

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON record."""
        solution = self.proof.solution if self.proof else None
        printed = self.proof.printed if self.proof else None
        places = {
            fault.kind: [round(value, 1) for value in fault.place] for fault in self.faults if fault.place
        }
        return {
            **self._page_record(),
            "maze": self.number,
            "status": solution.status if solution else "unread",
            "unique": places.keys().isdisjoint(["blocked", "second route"]) if solution else None,
            **(self.proof.measures._asdict() if self.proof else dict.fromkeys(Measures._fields)),
            "duplicate_of": self.duplicate_of._page_record() if self.duplicate_of else None,
            "answer_to": self.answer_to._page_record() if self.answer_to else None,
            "printed_route": printed.mark.verdict if printed and self.is_answer else None,
            "blocked_at": places.get("blocked"),
            "second_route_at": places.get("second route"),
            "faults": [fault.sentence for fault in self.faults],
        }

    def _page_record(self) -> dict[str, Any]:
        return {"source": self.page.result.source, "page": self.page.result.page}


def entries_of(pages: Sequence[ProofedPage]) -> list[Entry]:
    """Return the entries in the order of the pages. A page with no maze, such as a cover, has none."""
    entries = []
    for page in pages:
        entries += [Entry(page, list(proof.faults), proof) for proof in page.made]
        if faults := _unread(page):
            entries.append(Entry(page, faults))
    copies = find_copies([entry.proof.fingerprint if entry.proof else None for entry in entries])
    # An answer may come before its puzzle, as a key's file may in a folder.
    puzzles: dict[int, Entry] = {}
    for index, entry in sorted(enumerate(entries), key=lambda each: _has_line(each[1]) + each[1].is_answer):
        first, pose = copies.get(index, (index, "same"))
        puzzle = puzzles.setdefault(first, entry)
        if _has_line(entry) and not puzzle.is_answer and (entry.is_answer or not _has_line(puzzle)):
            entry.answer_to = puzzle
        elif puzzle is not entry:
            entry.duplicate_of = puzzle
            words = COPY_WORDS[pose if puzzle is entries[first] else "same"]
            entry.faults.append(Fault("duplicate", f"It is {words} of {puzzle.name}."))
    _pair_by_route(entries)
    for entry, fault in answer_faults(entries):
        entry.faults.append(fault)
    return entries


def _pair_by_route(entries: Sequence[Entry]) -> None:
    """Let a line that is a puzzle's whole route answer it, though the small walls round it were misread."""
    answered = {entry.answer_to for entry in entries}
    waiting = [each for each in entries if each.is_puzzle and not each.duplicate_of and each not in answered]
    for entry in filter(_may_be_right, entries):
        if not entry.answer_to and not entry.duplicate_of:
            entry.answer_to = next((each for each in waiting if likeness(entry.proof, each.proof) == 1), None)
            waiting = [each for each in waiting if each is not entry.answer_to]
        if entry.answer_to and entry.faults and likeness(entry.proof, entry.answer_to.proof) == 1:
            entry.faults.clear()  # any true fault of the maze is named on the puzzle


def _may_be_right(entry: Entry) -> bool:
    """Return whether it has a line that crosses no wall. It may seem short, where an end was misread."""
    return bool(entry.proof and entry.proof.printed and not entry.proof.printed.mark.crossings)


def _has_line(entry: Entry) -> bool:
    return bool(entry.proof and entry.proof.printed)


def _unread(page: ProofedPage) -> list[Fault]:
    if page.result.error:
        return [Fault("unread", page.result.error)]
    advice = "Try a better picture, or solve the page with --start, --end and --remember."
    return [
        Fault("unread", f"Something {at(place)} looks like a maze but was not read. {advice}", place)
        for place in page.result.unread
    ]

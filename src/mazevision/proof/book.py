"""What the proofs of a book's pages come to: an entry for each maze, and for each page that was not read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mazevision.proof.answers import answer_faults
from mazevision.proof.duplicates import find_copies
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
            "printed_route": printed.mark.verdict if printed and _is_answer(self) else None,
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
    for index, entry in sorted(enumerate(entries), key=lambda each: _has_line(each[1]) + _is_answer(each[1])):
        first, pose = copies.get(index, (index, "same"))
        puzzle = puzzles.setdefault(first, entry)
        if _has_line(entry) and not _is_answer(puzzle) and (_is_answer(entry) or not _has_line(puzzle)):
            entry.answer_to = puzzle
        elif puzzle is not entry:
            entry.duplicate_of = puzzle
            words = COPY_WORDS[pose if puzzle is entries[first] else "same"]
            entry.faults.append(Fault("duplicate", f"It is {words} of {puzzle.name}."))
    blank = [entry for entry in entries if entry.proof and not (_is_answer(entry) or entry.duplicate_of)]
    for entry, fault in answer_faults(blank, list(filter(_is_answer, entries))):
        entry.faults.append(fault)
    return entries


def _has_line(entry: Entry) -> bool:
    return bool(entry.proof and entry.proof.printed)


def _is_answer(entry: Entry) -> bool:
    """A line that could not be followed is an answer only if the same maze is printed without it."""
    return bool(entry.answer_to or (entry.proof and entry.proof.printed and entry.proof.printed.is_answer))


def _unread(page: ProofedPage) -> list[Fault]:
    if page.result.error:
        return [Fault("unread", page.result.error)]
    advice = "Try a better picture, or solve the page with --start, --end and --remember."
    return [
        Fault("unread", f"Something {at(place)} looks like a maze but was not read. {advice}", place)
        for place in page.result.unread
    ]

"""One line of a book's check: a maze, or a page that was not read."""

from dataclasses import dataclass, field
from typing import Any

from mazevision.proof.maze import Fault, Proof
from mazevision.proof.measures import Measures
from mazevision.proof.pages import ProofedPage
from mazevision.proof.printed_answers import PrintedLine


@dataclass(eq=False)
class Entry:
    page: ProofedPage
    faults: list[Fault]
    proof: Proof | None = None  # None for what could not be read
    duplicate_of: "Entry | None" = field(default=None, repr=False)
    answer_to: "Entry | None" = field(default=None, repr=False)

    @property
    def number(self) -> int | None:
        """The maze's number on its page, in reading order."""
        return self.page.made.index(self.proof) + 1 if self.proof else None

    @property
    def book(self) -> str | None:
        """The name of the entry's file, or None for files of one page, which count as scans of one book."""
        return self.page.result.source if self.page.source and self.page.source.pages > 1 else None

    @property
    def name(self) -> str:
        result = self.page.result
        page = f", page {result.page}" if result.page > 1 or self.book else ""
        maze = f", maze {self.number}" if self.proof and len(result.mazes) > 1 else ""
        return result.source + page + maze

    @property
    def printed(self) -> PrintedLine | None:
        return self.proof.printed if self.proof else None

    @property
    def is_answer(self) -> bool:
        """Whether the maze has a line that is plainly a route, or is a puzzle printed again with a line."""
        return bool(self.answer_to or (self.printed and self.printed.is_answer))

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
        places = {each.kind: [round(value, 1) for value in each.place] for each in self.faults if each.place}
        return {
            **self._page_record(),
            "maze": self.number,
            "status": solution.status if solution else "unread",
            "unique": places.keys().isdisjoint(["blocked", "second route"]) if solution else None,
            **(self.proof.measures._asdict() if self.proof else dict.fromkeys(Measures._fields)),
            "duplicate_of": self.duplicate_of._page_record() if self.duplicate_of else None,
            "answer_to": self.answer_to._page_record() if self.answer_to else None,
            "printed_route": self.printed.mark.verdict if self.printed and self.is_answer else None,
            "blocked_at": places.get("blocked"),
            "second_route_at": places.get("second route"),
            "faults": [fault.sentence for fault in self.faults],
        }

    def _page_record(self) -> dict[str, Any]:
        return {"source": self.page.result.source, "page": self.page.result.page}

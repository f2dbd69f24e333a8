"""The faults of a book's printed answers: each by itself, and against the puzzles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from mazevision.maze.graph import Points
from mazevision.proof.maze import Fault, Proof, at

if TYPE_CHECKING:
    from mazevision.proof.book import Entry

NAMED_CROSSINGS = 3
SAME_LINE = (0.6, 0.9)  # two lines are one if within so many pitches of each other for such a share of both

Finding = tuple["Entry", Fault]


def answer_faults(puzzles: Sequence[Entry], answers: Sequence[Entry]) -> Iterator[Finding]:
    """Yield each fault with the entry that has it. Each answer knows its puzzle, if the book has that."""
    for answer in answers:
        yield from ((answer, fault) for fault in _line_faults(answer, puzzles))
    paired = [answer for answer in answers if answer.answer_to]
    yield from _misplaced(paired, puzzles)
    for book in {_book_of(answer) for answer in paired}:
        for answer in answers:
            if not answer.answer_to and _book_of(answer) == book:
                yield answer, Fault("wrong answer", "It is the answer to a maze that is none of the puzzles.")
    answered = {answer.answer_to for answer in paired}
    for book in dict.fromkeys(map(_book_of, puzzles)):
        own = [puzzle for puzzle in puzzles if _book_of(puzzle) == book]
        if 2 * len(answered.intersection(own)) >= len(own):
            missing = Fault("no answer", "Other puzzles have a printed answer, and this one has none.")
            yield from ((puzzle, missing) for puzzle in own if puzzle not in answered)


def _book_of(entry: Entry) -> str | None:
    """Return the name of the entry's book. All files of one page are taken together, as scans of one."""
    source = entry.page.source
    return entry.page.result.source if source and source.pages > 1 else None


def _line_faults(answer: Entry, puzzles: Sequence[Entry]) -> Iterator[Fault]:
    proof = answer.proof
    assert proof and proof.printed
    mark, lines = proof.printed.mark, (proof.printed.outline,)
    if mark.verdict == "finished":
        return
    others = (each for each in puzzles if each is not answer.answer_to)
    if owner := next((each for each in others if each.proof and _is_route_of(proof, each.proof)), None):
        yield Fault("wrong answer", f"The printed route is that of {owner.name}.", lines=lines)
    elif mark.stopped_at:
        sentence = f"The printed route stops {at(mark.stopped_at)}, {mark.progress:.0%} of the way."
        yield Fault("wrong answer", sentence, mark.stopped_at, lines)
    elif mark.crossings:
        for place in mark.crossings[:NAMED_CROSSINGS]:
            yield Fault("wrong answer", f"The printed route crosses a wall {at(place)}.", place, lines)
    else:
        yield Fault("doubt", f"The printed route could not be followed: {mark.reason}", lines=lines)


def _is_route_of(answer: Proof, puzzle: Proof) -> bool:
    """Return whether the printed line is the puzzle's route, with the two mazes drawn at one size."""
    from scipy.spatial import KDTree  # slow to import

    def within(proof: Proof, legs: Points) -> Points:
        points = np.linspace(legs[:, 0], legs[:, 1], 12).reshape(-1, 2)
        return np.asarray((points - proof.box[0]) / np.maximum(np.ptp(proof.box, axis=0), 1))

    if not answer.printed or len(puzzle.solution.path) < 2:
        return False
    line, route = (
        within(answer, answer.printed.outline),
        within(puzzle, np.array([*pairwise(puzzle.solution.path)])),
    )
    reach = SAME_LINE[0] * puzzle.pitch / np.ptp(puzzle.box, axis=0).min(initial=np.inf).clip(1)
    shares = ((KDTree(one).query(other)[0] < reach).mean() for one, other in ((line, route), (route, line)))
    return all(share > SAME_LINE[1] for share in shares)


def _misplaced(answers: Sequence[Entry], puzzles: Sequence[Entry]) -> Iterator[Finding]:
    """Yield the answers that are not in the order of their puzzles, read across a page or down it."""
    rank: dict[Entry | None, int] = {puzzle: index for index, puzzle in enumerate(puzzles)}
    for book in dict.fromkeys(map(_book_of, answers)):
        across = [each for each in answers if _book_of(each) == book]
        due = sorted((each.answer_to for each in across), key=rank.__getitem__)
        wrong = min(
            (
                [
                    (each, puzzle)
                    for each, puzzle in zip(order, due, strict=True)
                    if each.answer_to is not puzzle
                ]
                for order in (across, _by_columns(across))
            ),
            key=len,
        )
        # Loose files may be named in any order.
        for answer, puzzle in wrong if book or 2 * len(wrong) <= len(across) else ():
            assert answer.answer_to and puzzle
            sentence = f"It is the answer to {answer.answer_to.name}, where that to {puzzle.name} is due."
            yield answer, Fault("wrong answer", sentence)


def _by_columns(answers: Sequence[Entry]) -> list[Entry]:
    pages = {page: index for index, page in enumerate(dict.fromkeys(each.page for each in answers))}

    def place(answer: Entry) -> tuple[int, int]:
        """Return its page, and how many answers there lie wholly to its left."""
        assert answer.proof
        left = answer.proof.box[0, 0]
        return pages[answer.page], sum(each.box[1, 0] < left for each in answer.page.made)

    return sorted(answers, key=place)

"""The faults of a book's printed answers: each by itself, and against the puzzles."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from mazevision.proof.entry import Entry
from mazevision.proof.maze import Fault, at
from mazevision.proof.overlap import route_overlap

NAMED_CROSSINGS = 3
MOSTLY = 0.9  # of a line and a route coincide, where the one was laid over the wrong walls
NO_PUZZLE = "No puzzle has the walls of this answer. Its puzzle may have been changed, or left out."

Finding = tuple[Entry, Fault]


def answer_faults(entries: Sequence[Entry]) -> Iterator[Finding]:
    """Yield each fault of the answers with its entry. Answers must already be paired with puzzles."""
    puzzles = [entry for entry in entries if entry.is_puzzle and not entry.duplicate_of]
    answers = [entry for entry in entries if entry.is_answer]
    for answer in answers:
        yield from ((answer, fault) for fault in _line_faults(answer, puzzles))
    examples = _worked_examples(entries)
    key = [answer for answer in answers if answer not in examples]
    # The answer to a maze that is printed twice may stand in the place of either.
    repeated = {entry.duplicate_of for entry in entries}
    ordered = [each for each in key if each.answer_to and each.answer_to not in repeated]
    yield from _answers_out_of_order(ordered, puzzles)
    yield from _answers_without_puzzle(key, puzzles)
    yield from _puzzles_without_answer(puzzles, key, examples)


def _worked_examples(entries: Sequence[Entry]) -> list[Entry]:
    """Return each answer that is the only one before the first puzzle of its book."""
    examples = []
    for book, own in groupby((entry for entry in entries if entry.proof), lambda entry: entry.book):
        in_front = list(takewhile(lambda entry: entry.is_answer, own))
        if book and len(in_front) == 1:
            examples += in_front
    return examples


def _answers_without_puzzle(answers: Sequence[Entry], puzzles: Sequence[Entry]) -> Iterator[Finding]:
    """Yield the answers to no puzzle, in each book that has puzzles and more than one answer."""
    for book, own in _by_book(answers):
        # Loose files may have nothing to do with each other.
        has_puzzles = any(each.answer_to for each in own) or (book and book in dict(_by_book(puzzles)))
        if has_puzzles and len(own) > 1:
            yield from ((each, Fault("wrong answer", NO_PUZZLE)) for each in own if not each.answer_to)


def _puzzles_without_answer(
    puzzles: Sequence[Entry], answers: Sequence[Entry], examples: Sequence[Entry]
) -> Iterator[Finding]:
    """Yield the puzzles that lack an answer, in each book that answers more than one, or half of them."""
    in_key = {answer.answer_to for answer in answers}
    answered = in_key | {example.answer_to for example in examples}
    for _, own in _by_book(puzzles):
        if len(in_key.intersection(own)) >= min(2, len(own) / 2):
            share = f"{len(answered.intersection(own))} of the {len(own)} puzzles"
            sentence = f"An answer is printed for {share}, but this one has none."
            yield from ((puzzle, Fault("no answer", sentence)) for puzzle in own if puzzle not in answered)


def _by_book(entries: Sequence[Entry]) -> Iterator[tuple[str | None, list[Entry]]]:
    for book in dict.fromkeys(entry.book for entry in entries):
        yield book, [entry for entry in entries if entry.book == book]


def _line_faults(answer: Entry, puzzles: Sequence[Entry]) -> Iterator[Fault]:
    """Yield what is wrong with the route that is printed in the answer."""
    proof = answer.proof
    assert proof and proof.printed
    mark, lines = proof.printed.mark, (proof.printed.outline,)
    if mark.verdict == "finished":
        return
    if answer.answer_to and not mark.crossings and route_overlap(proof, answer.answer_to.proof) == 1:
        return
    others = (each for each in puzzles if each is not answer.answer_to)
    if owner := next((each for each in others if route_overlap(proof, each.proof) > MOSTLY), None):
        sentence = f"The printed route is that of another puzzle: {owner.name}."
        yield Fault("wrong answer", sentence, lines=lines)
    elif mark.stopped_at:
        sentence = f"The printed route stops {at(mark.stopped_at)}, {mark.progress:.0%} of the way."
        yield Fault("wrong answer", sentence, mark.stopped_at, lines)
    elif mark.crossings:
        for place in mark.crossings[:NAMED_CROSSINGS]:
            yield Fault("wrong answer", f"The printed route crosses a wall {at(place)}.", place, lines)
    else:
        yield Fault("doubt", f"The printed route could not be followed: {mark.reason}", lines=lines)


def _answers_out_of_order(answers: Sequence[Entry], puzzles: Sequence[Entry]) -> Iterator[Finding]:
    """Yield the answers that are not in the order of their puzzles, read across a page or down it."""
    rank: dict[Entry | None, int] = {puzzle: index for index, puzzle in enumerate(puzzles)}
    for book, across in _by_book(answers):
        due = sorted((each.answer_to for each in across), key=rank.__getitem__)
        orders = (zip(order, due, strict=True) for order in (across, _by_columns(across)))
        misfits = ([(each, own) for each, own in order if each.answer_to is not own] for order in orders)
        wrong = min(misfits, key=len)
        # Loose files may be named in any order.
        for answer, puzzle in wrong if book or 2 * len(wrong) <= len(across) else ():
            assert answer.answer_to and puzzle
            sentence = (
                f"The answers are out of order. This one belongs to {answer.answer_to.name}, "
                f"and the answer to {puzzle.name} should be here."
            )
            yield answer, Fault("wrong answer", sentence)


def _by_columns(answers: Sequence[Entry]) -> list[Entry]:
    """Return the answers in the order of reading down each page's columns."""
    pages = {page: index for index, page in enumerate(dict.fromkeys(each.page for each in answers))}

    def place(answer: Entry) -> tuple[int, int]:
        """Return the answer's page, and how many mazes there lie wholly to its left."""
        assert answer.proof
        left = answer.proof.box[0, 0]
        return pages[answer.page], sum(each.box[1, 0] < left for each in answer.page.made)

    return sorted(answers, key=place)

"""Proofing a book as a whole: its duplicates, and which answer belongs to which puzzle."""

from collections.abc import Sequence

from mazevision.proof.answers import answer_faults
from mazevision.proof.duplicates import find_copies
from mazevision.proof.entry import Entry
from mazevision.proof.maze import Fault, at
from mazevision.proof.overlap import route_overlap
from mazevision.proof.pages import ProofedPage

COPY_WORDS = {"same": "a copy", "turned": "a turned copy", "mirrored": "a mirrored copy"}


def proof_book(pages: Sequence[ProofedPage]) -> list[Entry]:
    """Return an entry, with its faults, for each maze and each unread page, in the order of the pages."""
    entries = []
    for page in pages:
        entries += [Entry(page, list(proof.faults), proof) for proof in page.made]
        if faults := _unread_faults(page):
            entries.append(Entry(page, faults))
    copies = find_copies([entry.proof.fingerprint if entry.proof else None for entry in entries])
    # An answer may come before its puzzle, as a key's file may in a folder.
    puzzles: dict[int, Entry] = {}
    bare_first = sorted(enumerate(entries), key=lambda each: (each[1].is_answer, bool(each[1].printed)))
    for index, entry in bare_first:
        first, pose = copies.get(index, (index, "same"))
        puzzle = puzzles.setdefault(first, entry)
        if entry.printed and not puzzle.is_answer and (entry.is_answer or not puzzle.printed):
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
    """Pair each answer with a puzzle whose whole route it draws, though its small walls were misread."""
    answered = {entry.answer_to for entry in entries}
    waiting = [each for each in entries if each.is_puzzle and not each.duplicate_of and each not in answered]
    # A line that stops short may be right, where an end was misread.
    for entry in (each for each in entries if each.printed and not each.printed.mark.crossings):
        if not entry.answer_to and not entry.duplicate_of:
            fitting = (each for each in waiting if route_overlap(entry.proof, each.proof) == 1)
            entry.answer_to = next(fitting, None)
            waiting = [each for each in waiting if each is not entry.answer_to]
        if entry.answer_to and entry.faults and route_overlap(entry.proof, entry.answer_to.proof) == 1:
            entry.faults.clear()  # any true fault of the maze is named on the puzzle


def _unread_faults(page: ProofedPage) -> list[Fault]:
    if page.result.error:
        return [Fault("unread", page.result.error)]
    advice = "Try a better picture, or solve the page with --start, --end and --remember."
    return [
        Fault("unread", f"Something {at(place)} looks like a maze but was not read. {advice}", place)
        for place in page.result.unread
    ]

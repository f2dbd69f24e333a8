import re
from dataclasses import replace
from pathlib import Path

import pytest

from mazevision import Result, Solution
from mazevision.batch.job import Finished, Outcome
from mazevision.batch.reports.contact_sheet import with_contact_sheet
from mazevision.batch.reports.terminal import Summary, describe
from mazevision.batch.reports.wording import listings, maze_facts
from mazevision.maze.doubts import Concern, Doubt
from mazevision.proof.book import proof_book
from mazevision.proof.pages import ProofedPage

MAZE = Solution("solved", (), (0, 0), (30, 40), ((0, 0), (30, 40)), None, True, corridor_width=10)
BOOK = [Result("book.pdf", 1, mazes=(MAZE,), unread=((30, 40),)), Result("book.pdf", 2, unread=((30, 40),))]


def test_place_that_was_not_read_needs_a_look_even_in_a_book():
    summary = Summary()
    for result, (group, in_book) in zip(BOOK, listings(BOOK), strict=True):
        summary.add(result, group, in_book=in_book)
    assert "Needs a look:\n  book.pdf, page 1: partly read\n  book.pdf, page 2: not read\n" in str(summary)
    assert (BOOK[0].solved, BOOK[0].to_dict()["unread"]) == (False, [[30, 40]])


def test_place_that_was_not_read_is_named_in_the_terminal_and_the_report():
    list(
        with_contact_sheet(
            (Finished((Outcome(page),)) for page in BOOK), Path("report.html"), lambda result: result
        )
    )
    assert "(30, 40) looks like a maze" in describe(BOOK[0])
    assert "(30, 40) looks like a maze" in Path("report.html").read_text()


def test_place_that_was_not_read_is_a_fault_of_the_check():
    (record,) = [entry.to_dict() for entry in proof_book([ProofedPage(BOOK[1])])]
    assert record["status"] == "unread"
    assert "(30, 40) looks like a maze" in record["faults"][0]


def test_route_off_the_grid_is_given_no_length():
    assert maze_facts(MAZE) == ["no other route exists"]


def test_an_unsure_route_is_not_called_the_only_one():
    doubt = Doubt(Concern.OTHER_END, (3, 4))
    maze = replace(MAZE, status="unsure", doubts=(doubt.sentence,))
    page = Result("page.png", mazes=(maze,), _doubts=(doubt,))
    assert describe(page) == "page.png: unsure. There is another possible start or finish at (3, 4)."


def test_a_full_stop_within_a_finding_does_not_cut_it_short():
    doubt = Doubt(Concern.CHARACTER, details=("'. '", "3,4", "floor"))
    page = Result("maze.txt", mazes=(replace(MAZE, status="unsure"),), _doubts=(doubt,))
    assert describe(page) == "maze.txt: unsure. Every '. ', as at 3,4, was taken as floor."


@pytest.mark.parametrize("concern", Concern)
def test_a_doubt_is_one_sentence_and_then_advice_that_suits_its_maze(concern):
    doubt = Doubt(concern, details=("1", "2", "3"), has_route=False)
    finding, advice = doubt.finding_and_advice
    assert finding == doubt.finding("at (0, 0)") and advice and "--accept" not in advice
    assert not re.search(r"(?<!--)\b(ends?|goal|exit|entrance)\b(?! with a space)", doubt.sentence)

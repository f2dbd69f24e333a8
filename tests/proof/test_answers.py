"""A book's printed answers, each drawn over its maze with an opaque line."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from known_pages import attempts, plans
from known_pages.sheet import Sheet
from own_mazes import reading_each_page_once
from PIL import Image
from planted_book import cell_graph, sides_of, with_wall_fault


def page_of(seed, line=None, change=lambda plan: plan):
    sheet = Sheet((460, 460))
    plan = sheet.maze(change(plans.carve(plans.squares(8, 8), seed)), (60, 60, 400, 400))
    lines = [line(plan)] if line else []
    return attempts.drawn_on(sheet.page(), lines, "crayon", opaque=True)


def right(plan):
    return attempts.whole_route(plan)


def cheating(plan):
    return attempts.short_cut(plan)[0]


def short(plan):
    return right(plan)[: len(plan.route) // 2]


@pytest.fixture(autouse=True, scope="module")
def shared_readings():
    with reading_each_page_once():
        yield


@pytest.fixture
def book(check):
    """Checks these pages as one book, and gives the status and each page's faults."""

    def run(*pages):
        first, *rest = (Image.fromarray(page.pixels) for page in pages)
        first.save("book.tif", save_all=True, append_images=rest)
        status, records = check("book.tif")
        return status, records, [" ".join(record["faults"]) for record in records]

    return run


def test_an_answer_that_crosses_a_wall_stops_short_or_is_missing(book):
    answers = page_of(1, right), page_of(6, cheating), page_of(3, short)
    status, records, faults = book(*map(page_of, (1, 6, 3, 4)), *answers)
    assert [record["printed_route"] for record in records] == [*[None] * 4, "finished", "crossed", "stopped"]
    assert [record["answer_to"]["page"] for record in records[4:]] == [1, 2, 3]
    assert (status, faults[:3], faults[4]) == (1, ["", "", ""], "")
    assert "has none" in faults[3] and "stops at" in faults[6]
    place = [
        int(word.strip("(),."))
        for word in faults[5].removeprefix("The printed route crosses a wall at ").split()
    ]
    assert np.hypot(*(attempts.short_cut(page_of(6).plans[0])[1] - place)) < 20


def test_swapped_answers(book):
    _, _, faults = book(page_of(1), page_of(2), page_of(2, right), page_of(1, right))
    assert faults[2:] == [
        f"The answers are out of order. This one belongs to book.tif, page {own}, "
        f"and the answer to book.tif, page {due} should be here."
        for own, due in ((2, 1), (1, 2))
    ]


def test_another_puzzles_route_and_the_answer_to_no_puzzle(book):
    foreign = page_of(2, lambda _: right(page_of(1).plans[0]))
    _, _, faults = book(page_of(1), page_of(2), page_of(1, right), foreign, page_of(5, right))
    assert faults[:3] == ["", "", ""]
    assert "another puzzle: book.tif, page 1" in faults[3] and "No puzzle has the walls" in faults[4]


def test_a_key_that_answers_only_a_few_puzzles_names_the_rest(book, command):
    status, _, faults = book(*map(page_of, range(1, 6)), page_of(1, right), page_of(2, right))
    missing = "An answer is printed for 2 of the 5 puzzles, but this one has none."
    assert (status, faults) == (1, ["", "", missing, missing, missing, "", ""])
    summary = "5 puzzles and 2 answers on 7 pages: 3 with no answer; 4 with no fault.\n"
    assert command("check", "--jobs=1", "book.tif").err.startswith(summary)


def test_a_worked_example_is_no_key_and_needs_no_puzzle(book):
    puzzles = [page_of(seed) for seed in (1, 2, 3)]
    assert book(*puzzles, page_of(2, right))[0] == 0
    assert book(page_of(5, right), puzzles[0], page_of(1, right))[0] == 0


def test_a_key_to_another_book_is_wrong(book):
    _, _, faults = book(page_of(1), page_of(2, right), page_of(3, right))
    assert ["No puzzle has the walls" in each for each in faults] == [False, True, True]


def test_a_repeated_puzzle_does_not_put_the_answers_out_of_order(book):
    _, _, faults = book(*map(page_of, (1, 2, 1)), *(page_of(seed, right) for seed in (1, 2, 1)))
    assert faults == ["", "", "It is a copy of book.tif, page 1.", "", "", ""]


def test_an_answer_with_other_walls_stands_only_if_its_line_is_the_puzzles_route(book):
    def with_a_dead_end_shut(plan):
        graph, route = cell_graph(plan)
        door = next(
            each for each in graph.edges if set(each).isdisjoint(route) and graph.degree(each[1]) == 1
        )
        return replace(plan, walls=np.array([*plan.walls, *sides_of(plan)[tuple(sorted(door))]]))

    def with_a_short_cut(plan):
        return with_wall_fault(plan, "second route", Random(1))

    status, records, _ = book(page_of(1), page_of(1, right, with_a_dead_end_shut))
    assert (status, records[1]["answer_to"]["page"]) == (0, 1)
    _, records, _ = book(page_of(1, change=with_a_short_cut), page_of(1, right))
    assert records[1]["answer_to"] is None


def test_a_sharp_cover_is_not_called_blurred(command):
    sheet = Sheet((1240, 1754))
    sheet.text((620, 400), "Mazes", 60)
    Image.fromarray(sheet.page().pixels).save("cover.png")
    assert command("check", "cover.png").err.startswith("cover.png: No maze was found.\n")

"""A book's printed answers, each drawn over its maze with an opaque line."""

import numpy as np
import pytest
from known_pages import attempts, plans
from known_pages.sheet import Sheet
from PIL import Image


def page_of(seed, line=None):
    sheet = Sheet((460, 460))
    plan = sheet.maze(plans.carve(plans.squares(8, 8), seed), (60, 60, 400, 400))
    lines = [line(plan)] if line else []
    return attempts.drawn_on(sheet.page(), lines, "crayon", opaque=True)


def right(plan):
    return attempts.whole_route(plan)


def cheating(plan):
    return attempts.short_cut(plan)[0]


def short(plan):
    return right(plan)[: len(plan.route) // 2]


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
        "It is the answer to book.tif, page 2, where that to book.tif, page 1 is due.",
        "It is the answer to book.tif, page 1, where that to book.tif, page 2 is due.",
    ]


def test_another_puzzles_route_and_the_answer_to_no_puzzle(book):
    foreign = page_of(2, lambda _: right(page_of(1).plans[0]))
    _, _, faults = book(page_of(1), page_of(2), page_of(1, right), foreign, page_of(5, right))
    assert faults[:3] == ["", "", ""]
    assert "is that of book.tif, page 1" in faults[3] and "none of the puzzles" in faults[4]


def test_a_sharp_cover_is_not_called_blurred(command):
    sheet = Sheet((1240, 1754))
    sheet.text((620, 400), "Mazes", 60)
    Image.fromarray(sheet.page().pixels).save("cover.png")
    assert command("check", "cover.png").err.startswith("cover.png: No maze was found.\n")

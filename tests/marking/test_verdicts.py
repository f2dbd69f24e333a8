"""Attempts that the project draws itself, marked with the blank and without it."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from known_pages import attempts, kinds, plans
from known_pages.attempts import by_hand, drawn_on, lifted
from known_pages.camera import photographed, scanned
from known_pages.sheet import Sheet

import mazevision
from mazevision.formats.images import encode_image
from mazevision.formats.source import identify
from mazevision.marking.judge import judge
from mazevision.marking.puzzle import Puzzle, read_puzzle
from mazevision.maze.page import Page


@cache
def worksheet(seed=2):
    sheet = Sheet((640, 760))
    sheet.arrows(sheet.maze(plans.carve(plans.squares(9, 8), seed), (90, 130, 550, 660)))
    sheet.text((320, 50), "Find the way", 40)
    return sheet.page()


PLAN = worksheet().plans[0]
PITCH, ROUTE = attempts.pitch_of(PLAN), attempts.whole_route(PLAN)
CHEAT, WALL = attempts.short_cut(PLAN)
HALF = len(ROUTE) // 2


def attempt(*lines, pen="pencil", page=None, **how):
    return drawn_on(page or worksheet(), [by_hand(line, PITCH, 1) for line in lines], pen, **how)


def marked(*pages, blank=True):
    puzzle = worksheet().pixels if blank is True else blank or None
    return mazevision.mark([page.pixels for page in pages], puzzle=getattr(puzzle, "pixels", puzzle), jobs=1)


def with_place(page, place):
    """The page with one point to follow through a camera."""
    return replace(page, plans=[replace(PLAN, route=np.array([place]))])


def hairpin():
    """Where the route first turns back round the tip of a wall."""
    return next(at for at in range(2, len(ROUTE) - 4) if np.hypot(*(ROUTE[at] - ROUTE[at + 3])) < 1.1 * PITCH)


def is_at(point, page):
    return np.hypot(*(page.plans[0].route[0] - point)) < PITCH


@pytest.mark.parametrize("blank", [True, False])
def test_each_verdict_on_photos_and_scans(blank):
    strokes = [*lifted(by_hand(ROUTE, PITCH, 1)), by_hand(attempts.wrong_turn(PLAN), PITCH, 2)]
    pages = [
        photographed(drawn_on(worksheet(), strokes, "pencil"), 1),
        photographed(with_place(attempt(CHEAT, pen="marker"), WALL), 2, degrees=-12),
        scanned(with_place(attempt(ROUTE[:HALF], pen="pen"), ROUTE[HALF - 1]), 4),
        scanned(worksheet(), -3),
    ]
    finished, crossed, stopped, untouched = marks = marked(*pages, blank=blank)
    assert [mark.verdict for mark in marks] == ["finished", "crossed", "stopped", "blank"]
    assert (finished.progress, finished.crossings, finished.stopped_at, untouched.progress) == (
        1,
        (),
        None,
        0,
    )
    assert [is_at(place, pages[1]) for place in crossed.crossings] == [True] and crossed.progress < 1
    assert is_at(stopped.stopped_at, pages[2]) and stopped.progress == pytest.approx(0.5, abs=0.08)


def test_a_line_from_the_finish_on_a_page_that_lies_upside_down():
    page = scanned(with_place(attempt(ROUTE[-HALF // 2 :], pen="crayon"), ROUTE[-HALF // 2]), 180)
    [mark] = marked(page)
    assert is_at(mark.stopped_at, page) and mark.progress == pytest.approx(0.25, abs=0.08)


def test_grazed_walls_and_a_corner_cut_by_a_hair_are_no_crossings():
    grazing = drawn_on(worksheet(), [by_hand(ROUTE, PITCH, 3, wobble=0.22)], "crayon")
    # A hairpin, taken just inside the tip of the wall that it goes round.
    turn = hairpin()
    across = ROUTE[[turn, turn + 3]] + 0.35 * (ROUTE[turn + 1] - ROUTE[turn])
    cut = drawn_on(worksheet(), [np.vstack([ROUTE[: turn + 1], across, ROUTE[turn + 3 :]])], "pen")
    assert [mark.verdict for mark in marked(grazing, cut)] == ["finished", "finished"]


def test_a_line_that_slips_over_a_wall_and_comes_back_has_only_stopped():
    before = np.hypot(*(ROUTE - WALL).T) < 0.6 * PITCH
    here = ROUTE[before.argmax()]
    slipping = np.vstack([ROUTE[: before.argmax() + 1], WALL + 0.8 * (WALL - here), here])
    [mark] = marked(drawn_on(worksheet(), [slipping], "pen"))
    assert (mark.verdict, mark.crossings) == ("stopped", ())


def test_what_was_rubbed_out_does_not_count():
    ghost = attempt(CHEAT, pressure=0.2)
    marks = marked(attempt(ROUTE, page=ghost), attempt(ROUTE[: HALF // 2], page=ghost))
    assert [mark.verdict for mark in marks] == ["finished", "stopped"]


def test_what_cannot_be_judged_is_unsure_and_says_why():
    left, top = PLAN.walls.min(axis=(0, 1))
    zigzag = np.array([(left + 8 * PITCH * (row % 2), top + row * PITCH / 2) for row in range(19)])
    right, bottom = PLAN.walls.max(axis=(0, 1))
    corners = [(ROUTE[0, 0], top - PITCH), (right + PITCH, top - PITCH), (right + PITCH, ROUTE[-1, 1])]
    coloured = worksheet().pixels.copy()
    coloured[round(top) : round(bottom), round(left) : round(right), 1:] //= 2
    pages = {
        "another puzzle": attempt(ROUTE, page=worksheet(3)),
        "many walls": attempt(zigzag),
        "neither the start": attempt(ROUTE[HALF - 3 : HALF + 3]),
        "breaks off": attempt(ROUTE[:4], ROUTE[HALF - 3 : HALF + 3]),
        "round the outside": attempt(np.array([ROUTE[0], *corners, ROUTE[-1]])),
        "faintly": attempt(
            ROUTE[HALF - 1 :], pressure=0.25, page=attempt(ROUTE[:HALF], pen="pen"), pen="pen"
        ),
        "every corridor": attempt(ROUTE, *attempts.corridors(PLAN)),
        "wall to wall": replace(worksheet(), pixels=coloured),
    }
    for words, mark in zip(pages, marked(*pages.values()), strict=True):
        assert (mark.verdict, mark.crossings, mark.stopped_at) == ("unsure", (), None)
        assert words in mark.reason


def test_wrong_turns_are_counted():
    marks = marked(attempt(ROUTE), attempt(ROUTE, attempts.wrong_turn(PLAN)))
    assert [(mark.wrong_turns, mark.summary) for mark in marks] == [
        (0, "finished"),
        (1, "finished, with 1 wrong turn"),
    ]


def test_lines_from_both_ends_both_count():
    quarter = HALF // 2
    apart, met = marked(attempt(ROUTE[:HALF], ROUTE[-quarter:]), attempt(ROUTE[:HALF], ROUTE[HALF:][::-1]))
    assert (apart.verdict, met.verdict) == ("stopped", "finished")
    assert apart.progress == pytest.approx(0.75, abs=0.1)
    assert np.hypot(*(ROUTE[HALF - 1] - apart.stopped_at)) < PITCH


def test_a_line_through_a_stub_has_crossed_though_it_nearly_went_round():
    turn = hairpin()
    before, bend, after = ROUTE[turn], ROUTE[turn + 1], ROUTE[turn + 3]
    through = np.vstack([ROUTE[: turn + 1], after + 0.3 * (before - bend), ROUTE[turn + 4 :]])
    [mark] = marked(page := drawn_on(worksheet(), [through, np.array([before, bend])], "pen"))
    assert mark.verdict == "crossed"
    # With no blank, a wall that spares so little of the route may be a piece of the line.
    assert marked(page, blank=False)[0].verdict == "unsure"
    assert np.hypot(*((before + after) / 2 - mark.crossings[0])) < PITCH / 2


def test_any_of_the_goals_of_a_page_counts():
    turn = attempts.wrong_turn(PLAN)
    way = np.vstack([ROUTE[: np.hypot(*(ROUTE - turn[0]).T).argmin()], turn])
    [[maze]] = read_puzzle(identify(encode_image(Page(worksheet().pixels), ".png"))).pages
    [drawn] = Puzzle(((maze,),)).find_in(attempt(way).pixels)
    answer = maze.raster.answer
    two_goals = replace(answer, solution=replace(answer.solution, other_paths=(tuple(map(tuple, way)),)))
    rasters = maze.raster, replace(maze.raster, answer=two_goals)
    assert [judge(raster, drawn.ink).verdict for raster in rasters] == ["stopped", "finished"]


def test_a_line_as_dark_as_the_walls_is_found_with_no_blank():
    lines = {"finished": ROUTE, "stopped": ROUTE[:HALF], "crossed": CHEAT}
    marks = marked(*(attempt(line, pen="fineliner", opaque=True) for line in lines.values()), blank=False)
    assert [mark.verdict for mark in marks] == list(lines)


def small_sheet(cells, seed):
    sheet = Sheet((520, 560))
    plan = sheet.maze(plans.carve(plans.squares(cells, cells), seed), (90, 110, 430, 450))
    sheet.arrows(plan, length=0.8)
    return sheet.page(), attempts.whole_route(plan), attempts.pitch_of(plan)


def test_colouring_and_a_short_dark_line_are_not_called_blank_with_no_blank():
    page, route, pitch = small_sheet(8, 1)
    short = drawn_on(page, [by_hand(route[:6], pitch, 1, wobble=0.22)], "fineliner", opaque=True)
    crayon = cv2.polylines(
        np.full_like(page.pixels, 255), [route.astype(np.int32)], False, (255, 200, 90), 42
    )
    marks = marked(short, replace(page, pixels=np.minimum(page.pixels, crayon)), blank=False)
    assert marks[0].verdict in ("stopped", "unsure") and marks[1].verdict in ("finished", "unsure")


def test_a_dark_line_close_round_a_small_maze_is_not_called_blank_with_no_blank():
    page, route, pitch = small_sheet(4, 3)
    left, top, right = 90 - 0.4 * pitch, 110 - 0.4 * pitch, 430 + 0.4 * pitch
    way = np.array(
        [route[1], (left, route[1, 1]), (left, top), (right, top), (right, route[-2, 1]), route[-2]]
    )
    [mark] = marked(drawn_on(page, [by_hand(way, pitch, 3, 0.03)], "fineliner", opaque=True), blank=False)
    assert mark.verdict in ("crossed", "unsure")


def test_a_coloured_worksheet_that_was_printed_in_grey():
    blank = kinds.worksheet(1)
    plan = blank.plans[0]
    grey = replace(
        blank, pixels=np.repeat(blank.pixels.mean(axis=2, keepdims=True), 3, axis=2).astype(np.uint8)
    )
    done = drawn_on(grey, [by_hand(attempts.whole_route(plan), attempts.pitch_of(plan), 1)])
    assert [mark.verdict for mark in marked(scanned(done, 2), grey, blank=blank)] == ["finished", "blank"]


def test_a_toddlers_maze_with_too_few_features_to_match():
    sheet = Sheet((640, 760))
    plan = sheet.maze(plans.carve(plans.squares(5, 5), 3), (90, 130, 550, 660), wall=0.07)
    strokes = [by_hand(attempts.whole_route(plan), attempts.pitch_of(plan), 1), attempts.wrong_turn(plan)]
    photo = photographed(drawn_on(sheet.page(), strokes, "marker"), 0, degrees=-12)
    assert [mark.verdict for mark in marked(photo, blank=sheet.page())] == ["finished"]


def test_each_maze_of_a_sheet_is_marked():
    sheet = Sheet((1000, 520))
    for seed, left in enumerate((70, 570)):
        sheet.arrows(
            sheet.maze(plans.carve(plans.squares(7, 7), seed), (left, 80, left + 360, 440)), length=0.9
        )
    blank = sheet.page()
    marks = marked(scanned(drawn_on(blank, [attempts.whole_route(blank.plans[1])]), 2), blank=blank)
    assert [(mark.maze, mark.verdict) for mark in marks] == [(1, "blank"), (2, "finished")]

"""Putting a page right, in a browser."""

import math
from itertools import combinations

import known_maze
import numpy as np
import pytest
from known_maze import ROUTE, ROUTE_DOORWAYS
from PIL import Image
from playwright.sync_api import expect
from web.visitor import png


def drag_end(visitor, kind, start, finish):
    grip = visitor.middle_of(f".pin.{kind} text")
    shift = np.subtract(*visitor.on_screen([finish, start]))
    with visitor.change():
        visitor.drag(np.linspace(grip, grip + shift, 4).tolist())
    visitor.settle()


def doorways_on_route(visitor):
    return np.flatnonzero(visitor.covered("route", ROUTE_DOORWAYS)).tolist()


def test_the_route_follows_a_dragged_start_and_a_tapped_finish_and_undo_outlasts_a_reload(visitor):
    whole = list(range(len(ROUTE_DOORWAYS)))
    visitor.open(png())
    assert doorways_on_route(visitor) == whole

    drag_end(visitor, "starts", ROUTE[0] - (0, known_maze.PITCH / 2), ROUTE[4])
    assert doorways_on_route(visitor) == whole[4:]
    visitor.fix("Finish", ROUTE[12])
    assert doorways_on_route(visitor) == whole[4:12]

    visitor.tab.reload()
    assert doorways_on_route(visitor) == whole[4:12]
    for button, expected in (("Undo", whole[4:]), ("Clear fixes", whole), ("Undo", whole[4:])):
        with visitor.change():
            visitor.press(button)
        visitor.settle()
        assert doorways_on_route(visitor) == expected


def test_a_fix_can_be_made_and_undone_by_keyboard_alone(on_laptop):
    on_laptop.open(png())
    keyboard = on_laptop.tab.keyboard
    on_laptop.tab.locator("[data-tool=starts]").focus()
    keyboard.press("Enter")
    for axis, keys in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
        while abs(gap := (on_laptop.on_screen(ROUTE[3]) - on_laptop.middle_of(".cursor"))[axis]) > 5:
            keyboard.press("Shift+" * bool(abs(gap) > 50) + keys[int(gap > 0)])
    for key, first in (("Enter", 3), ("Control+z", 0)):
        with on_laptop.change():
            keyboard.press(key)
        on_laptop.settle()
        assert doorways_on_route(on_laptop) == list(range(first, len(ROUTE_DOORWAYS)))


def test_zooming_keeps_the_place_under_the_wheel_or_the_pinch_and_a_drag_pans(visitor):
    visitor.open(png())
    span = [ROUTE[10], ROUTE[10] + (10, 0)]
    before = np.array(visitor.on_screen(span))
    if visitor.has_touch:
        visitor.touch([[before[0] - (gap, 0), before[0] + (gap, 0)] for gap in (30, 45, 60, 75)])
    else:
        visitor.tab.mouse.move(*before[0])
        visitor.tab.mouse.wheel(0, -400)
    expect(visitor.tab.locator("#editor .stage")).not_to_contain_class("fitted")
    zoomed = np.array(visitor.on_screen(span))
    assert zoomed[0] == pytest.approx(before[0], abs=3)
    assert np.ptp(zoomed[:, 0]) > 2 * np.ptp(before[:, 0])

    visitor.drag(np.linspace(zoomed[0], zoomed[0] + (-60, 40), 3).tolist())
    assert visitor.on_screen(span)[0] == pytest.approx(zoomed[0] + (-60, 40), abs=3)
    visitor.press("Fit to the screen")
    assert np.array(visitor.on_screen(span)) == pytest.approx(before, abs=0.1)


def short_cut():
    """The first and last index of the longest part of the route that one wall could spare."""
    pairs = combinations(range(len(ROUTE)), 2)
    beside = [(a, b) for a, b in pairs if math.dist(ROUTE[a], ROUTE[b]) == known_maze.PITCH]
    return max(beside, key=lambda pair: pair[1] - pair[0])


def test_an_opened_wall_gives_a_short_cut_and_a_blocked_passage_takes_the_route_away(on_phone):
    first, last = short_cut()
    wall, whole = ROUTE[[first, last]].mean(axis=0), list(range(len(ROUTE_DOORWAYS)))
    on_phone.open(png())
    on_phone.fix("Open", wall)
    assert on_phone.covered("route", [wall]) == [True]
    assert doorways_on_route(on_phone) == whole[:first] + whole[last:]

    on_phone.fix("Block", wall)
    assert doorways_on_route(on_phone) == whole
    on_phone.tab.keyboard.press("Escape")
    on_phone.fix("Block", ROUTE_DOORWAYS[first])
    expect(on_phone.tab.locator("#status")).to_have_text("No route")
    assert doorways_on_route(on_phone) == []

    on_phone.fix("Open", ROUTE[5] + known_maze.PITCH / 2)  # a corner, which is no one wall
    expect(on_phone.tab.locator("#toast")).to_contain_text("Nothing was opened here")


def test_a_maze_too_faint_to_be_noticed_is_solved_when_pointed_at(on_phone):
    sheet, beside = Image.new("RGB", (900, 400), "white"), (480, 0)
    sheet.paste(known_maze.picture())
    sheet.paste(known_maze.picture().point(lambda level: max(level, 238)), beside)
    on_phone.open(png(sheet))
    on_phone.fix("Maze", ROUTE[10] + beside)
    expect(on_phone.tab.locator("#editor .fix.mazes")).to_be_visible()
    assert all(on_phone.covered("route", np.vstack([ROUTE_DOORWAYS, ROUTE_DOORWAYS + beside])))


@pytest.mark.usefixtures("needs_encoder")
def test_a_doubt_is_ringed_in_words_and_confirming_the_ends_settles_it(on_laptop):
    gaps = known_maze.SIDE_OPENINGS
    on_laptop.open(png(known_maze.with_side_openings()))
    expect(on_laptop.tab.locator("#status")).to_have_text("Unsure")
    expect(on_laptop.tab.locator(".callout")).to_contain_text("start or finish here")
    openings, ring = on_laptop.on_screen([*gaps, ROUTE[0], ROUTE[-1]]), on_laptop.middle_of(".ring")
    assert min(math.dist(opening, ring) for opening in openings) < 2 * known_maze.PITCH

    with on_laptop.change():
        on_laptop.press("S and F are right")
    expect(on_laptop.tab.locator("#status")).to_have_text("Solved")
    expect(on_laptop.tab.locator("#editor .ring")).to_have_count(0)


def test_a_wall_and_a_passage_are_drawn_and_each_fix_can_be_removed_alone(visitor):
    first, last = short_cut()
    whole, doorway = list(range(len(ROUTE_DOORWAYS))), ROUTE_DOORWAYS[first + 1]
    half = (ROUTE[first + 2] - ROUTE[first + 1])[::-1] / 2
    visitor.open(png())
    visitor.draw("Block", [doorway - half, doorway, doorway + half])
    expect(visitor.tab.locator("#status")).to_have_text("No route")
    visitor.draw("Open", np.linspace(ROUTE[first], ROUTE[last], 3))
    assert doorways_on_route(visitor) == whole[:first] + whole[last:]
    assert visitor.covered("blocked", [doorway]) == [True]
    expect(visitor.tab.locator("#editor .line").last).to_contain_class("route")  # and so on top

    visitor.fix("Remove", doorway + half / 2)
    expect(visitor.tab.locator(".line.blocked")).to_have_count(0)
    assert doorways_on_route(visitor) == whole[:first] + whole[last:]
    visitor.fix("Remove", ROUTE[last])
    assert doorways_on_route(visitor) == whole


@pytest.mark.parametrize("size", [(390, 720), (720, 360)])
@pytest.mark.usefixtures("needs_encoder")
def test_on_a_phone_held_either_way_doubts_are_in_sight_and_can_be_dismissed_or_all_accepted(on_phone, size):
    tab = on_phone.tab
    tab.set_viewport_size({"width": size[0], "height": size[1]})
    on_phone.open(png(known_maze.with_side_openings()))
    stage = tab.locator("#editor .stage").bounding_box()
    assert min(stage["width"], stage["height"]) >= 350
    for selector in ("#doubts li", "#doubts small", "#accept", "#tools", "#clear", "#download"):
        expect(tab.locator(selector).first).to_be_in_viewport(ratio=0.99)
    expect(tab.locator("#clear")).to_have_text("Clear fixes", use_inner_text=True)
    assert "--" not in tab.locator("#editor").text_content()

    doubts = tab.locator("#doubts li").count()
    on_phone.press("Dismiss doubt 1")
    expect(tab.locator("#doubts li")).to_have_count(doubts - 1)
    on_phone.press("This route is right")
    expect(tab.locator("#status")).to_have_text("Solved")
    on_phone.press("All pages", "link")
    expect(tab.locator("#tally")).to_have_text("1 page, solved")


def test_a_double_tap_does_not_press_the_button_that_slides_under_it(on_phone, server):
    on_phone.open(png(known_maze.with_side_openings()))
    x, y = on_phone.middle_of("#confirm").tolist()
    began = on_phone.tab.evaluate("Date.now() / 1000") + 1
    for delay in (0, 0.3):  # by the taps' own clock, however slow this computer is
        on_phone.click_at({"x": x, "y": y}, began + delay)
        expect(on_phone.tab.locator("#confirm")).to_be_hidden()
        on_phone.settle()
    assert on_phone.tab.evaluate(f"document.elementFromPoint({x}, {y}).closest('button').id") == "accept"
    assert not server.pages()[0]["fixes"]["accepted"]


def test_a_page_that_is_said_to_be_no_maze_needs_no_more_looks(on_laptop):
    on_laptop.open(png(known_maze.with_side_openings()))
    on_laptop.fix("Not a maze", ROUTE[10])
    expect(on_laptop.tab.locator("#status")).to_have_text("No maze")
    on_laptop.press("All pages", "link")
    expect(on_laptop.tab.locator("#checked h3")).to_have_text("maze.png")

"""Puzzles with rules, from the picture to the record, the drawing, the exports and the marks."""

import json

import numpy as np
import pytest
from known_maze import PITCH
from PIL import ImageDraw
from rule_pages import DETOUR, FIRST, LAST, ROUTE, page, with_portals, with_tokens

import mazevision
from mazevision.maze.page import Page
from mazevision.maze.polylines import distance_to_line
from mazevision.pipeline import read_scene


def passes(maze, point):
    return min(distance_to_line(np.array([point]), np.array(line))[0] for line in maze.stretches) < PITCH / 2


@pytest.mark.parametrize(
    ("names", "colour"), [("♥♥♥", "red"), ("@@@", "black"), ("123", "black"), ("ABC", "blue")]
)
def test_tokens_and_series_take_the_route_the_long_way(names, colour):
    (maze,) = mazevision.solve(with_tokens(names, colour)).mazes
    assert passes(maze, DETOUR[1])
    assert not passes(mazevision.solve(with_tokens(names, colour), rule="none").mazes[0], DETOUR[1])


def test_arrows_on_road_signs_are_read():
    image, draw = page(cut=[ROUTE[[FIRST, LAST]]])
    arrow = np.array([(-12, -3), (1, -3), (1, -8), (12, 0), (1, 8), (1, 3), (-12, 3)])
    places, ways = ROUTE[[1, 4, 7, 10]], [(1, 0), (0, 1), (-1, 0), (0, -1)]
    for place, (across, down) in zip(places, ways, strict=True):
        draw.circle(place.tolist(), 17, "navy")
        draw.polygon((place + arrow @ [(across, down), (-down, across)]).ravel().tolist(), "white")
    (reading,) = read_scene(Page(np.array(image))).readings
    tokens = [min(reading.tokens, key=lambda token: np.hypot(*(token.place - at))) for at in places]
    assert [tuple(token.heading.round()) for token in tokens] == ways


def test_a_lone_arrow_is_obeyed_with_a_doubt_only_where_that_is_a_detour():
    arrow = np.array([(-13, -3), (1, -3), (1, -9), (13, 0), (1, 9), (1, 3), (-13, 3)])
    short_cut = ROUTE[[FIRST, LAST]]
    for (tail, head), is_against in ((short_cut, False), (short_cut[::-1], True)):
        image, draw = page(cut=[short_cut])
        across, down = (head - tail) / np.hypot(*(head - tail))
        draw.polygon(((tail + head) / 2 + arrow @ [(across, down), (-down, across)]).ravel().tolist(), "red")
        (maze,) = mazevision.solve(image).mazes
        assert passes(maze, DETOUR[1]) == any("only arrow" in doubt for doubt in maze.doubts) == is_against


def test_a_jump_is_in_the_record_and_the_picture_and_outlasts_accepting(put, solve, command):
    with_portals().save("page.png")
    (maze,) = solve("page.png", "--accept", "--remember").records[0]["mazes"]
    before, after = maze["stretches"]
    assert np.abs(np.array([before[-1], after[0]]) - ROUTE[[5, 14]]).max() < 3
    assert maze["path"] == before + after and maze["status"] == "solved"
    assert solve("page.png").records[0]["mazes"][0]["stretches"] == maze["stretches"]

    tail, head = ROUTE[[5, 14]]
    x, y = ((tail + head) / 2 + 0.15 * (head - tail)[::-1] * (1, -1)).astype(int)
    for options in ({"color": "blue"}, {"color": "blue", "hint": 99}):
        pixels = np.array(mazevision.solve("page.png", **options).picture())[y - 14 : y + 14, x - 14 : x + 14]
        assert (pixels == (0, 0, 255)).all(axis=2).any()
    assert "cannot hold the maze's rule" in command("grid", "page.png").err
    assert "cannot hold the maze's rule" in mazevision.redraw("page.png").result.notice


def test_rules_by_hand_are_remembered_and_bad_ones_are_refused(put, solve):
    page(shut=[ROUTE[9:11]])[0].save("page.png")
    link, aside = "{:g},{:g}:{:g},{:g}".format(*ROUTE[5], *ROUTE[14]), "{:g},{:g}".format(*ROUTE[8])
    first = solve("page.png", "--link", link, "--via", aside, "--remember").records[0]["mazes"][0]
    (again,) = mazevision.solve("page.png").mazes
    assert len(again.stretches) == 2 and passes(again, ROUTE[8])
    assert json.loads(json.dumps(again.stretches)) == first["stretches"]
    assert "two points" in solve("page.png", "--one-way", aside).err
    assert "collect, avoid or none" in solve("page.png", "--rule", "eat").err


def test_a_text_maze_takes_rules_by_hand():
    text = b"#######\n#S    #\n# ### #\n#E    #\n#######\n"
    for fix in ({"via": (5, 2)}, {"one_way": ((1, 3), (1, 1))}):
        assert mazevision.solve(text, **fix).mazes[0].path == ((1, 1), (5, 1), (5, 3), (1, 3))
    (maze,) = mazevision.solve(text, block=["1,2", "5,2"], link="3,1:4,3").mazes
    assert maze.stretches == (((1, 1), (3, 1)), ((4, 3), (1, 3)))


def test_marking_follows_the_rule():
    def verdict(blank, *lines):
        blank.save("blank.png")
        for line in lines:
            ImageDraw.Draw(blank).line(line.ravel().tolist(), (70, 70, 70), 3)
        blank.save("pupil.png")
        return mazevision.mark("pupil.png", puzzle="blank.png")[0].verdict

    assert verdict(with_tokens("♥♥♥"), ROUTE) == "finished"
    assert verdict(with_tokens("♥♥♥"), np.vstack([ROUTE[: FIRST + 1], ROUTE[LAST:]])) == "unsure"
    assert verdict(with_portals(), ROUTE[:6], ROUTE[14:]) == "finished"

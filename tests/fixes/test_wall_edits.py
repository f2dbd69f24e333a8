"""A fix changes what it names, and nothing else."""

import math
from dataclasses import replace
from itertools import combinations

import known_maze
import numpy as np
import pytest
from known_maze import PITCH, ROUTE
from known_pages import kinds, plans
from known_pages.sheet import Sheet
from PIL import Image
from vision.pages import grid_sheet

import mazevision
from mazevision.decide import decide
from mazevision.fixes.extending import with_floor
from mazevision.fixes.wall_edits import apply_wall_edits
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.page import Page
from mazevision.maze.polylines import densify
from mazevision.maze.scene import CLEAR, SOLID, Scene
from mazevision.pipeline import answers_with, read_scene


def solver(pixels):
    """Return a function from fixes to the page's only maze. The page is read once, as in the browser."""
    page = Page(np.asarray(pixels))
    scene = read_scene(page)

    def solve(*walls, **fixes):
        fixes = Fixes(walls=walls, **{kind: points_of(own) for kind, own in fixes.items()})
        found = answers_with(fixes, lambda hints: scene if hints == NO_FIXES else read_scene(page, hints))
        (answer,) = found.answers
        return answer.solution

    return solve


def points_of(points):
    return tuple(map(tuple, np.asarray(points, float).tolist()))


def wall(*points):
    return WallFix(True, points_of(points))


def passage(*points):
    return WallFix(False, points_of(points))


def across(here, there, length=1):
    middle, half = (here + there) / 2, (there - here)[::-1] * (1, -1) * length / 2
    return middle - half, middle + half


def gap_to(maze, point):
    return np.hypot(*(densify(np.array(maze.path), 1) - point).T).min()


def goes_the_same_way(maze, other):
    return max(gap_to(maze, point) for point in other.path) < other.corridor_width / 2


def short_cut(route):
    """The two cells of the route, side by side, that lie farthest apart along it."""
    step = math.dist(*route[1:3])
    beside = [
        (a, b) for a, b in combinations(range(len(route)), 2) if math.dist(route[a], route[b]) < 1.1 * step
    ]
    return route[list(max(beside, key=lambda pair: pair[1] - pair[0]))]


@pytest.fixture(scope="module", params=["grid", "hexagons", "blocks"])
def maze(request):
    """A solver, the middles of the route's cells, and two of them that one wall parts."""
    if request.param == "hexagons":
        page = kinds.hexagonal(0)
        return solver(page.pixels), page.plans[0].route, short_cut(page.plans[0].route)
    if request.param == "grid":
        return solver(known_maze.picture()), ROUTE, short_cut(ROUTE)
    walls = np.pad(known_maze.WALLS, ((0, 0), (0, 1)), "edge")  # an even width, so these are no cells
    pixels = np.pad(np.uint8(255) * ~walls, 2, constant_values=255).repeat(12, 0).repeat(12, 1)
    route = (2 * np.array(known_maze.ROUTE_CELLS)[:, ::-1] + 3.5) * 12 - 0.5
    return solver(pixels), route, short_cut(route)


def test_a_drawn_wall_is_never_passed_and_a_later_tap_or_stroke_opens_it(maze):
    solve, route, _ = maze
    here, there = route[len(route) // 2 :][:2]
    drawn, whole = wall(*across(here, there, 0.6)), solve()
    assert solve(drawn).status == solve(passage(here, there), drawn).status == "no-route"
    assert (solve(drawn).start, solve(drawn).end) == (whole.start, whole.end)
    for reopening in (passage(here, there), passage((here + there) / 2)):
        assert solve(drawn, reopening).path == whole.path


def test_a_drawn_passage_and_a_tap_each_go_through_a_wall(maze):
    solve, _, (here, there) = maze
    middle, step = (here + there) / 2, math.dist(here, there)
    assert gap_to(solve(), middle) > 0.3 * step
    assert gap_to(solve(passage(here, there)), middle) < 0.3 * step
    assert gap_to(solve(passage(middle)), middle) < 0.3 * step


def test_opening_what_is_open_opens_no_wall_beside_it(maze):
    solve, route, beside = maze
    assert solve(*map(passage, beside)).path == solve().path
    assert goes_the_same_way(solve(passage(*route[3:-3])), solve())


def test_a_blocked_cell_or_entrance_leaves_the_maze_with_its_ends_and_no_route(maze):
    solve, route, _ = maze
    whole = solve()
    for place in (route[len(route) // 2], whole.start):
        blocked = solve(wall(place))
        assert (blocked.status, blocked.start, blocked.end) == ("no-route", whole.start, whole.end)


def test_a_block_shuts_a_long_edge_that_passes_it_though_no_node_is_near():
    (grid,) = read_scene(Page(np.array(known_maze.picture()))).readings
    start, end = (grid.nearest_node(place) for place in ROUTE[[0, -1]])
    reading = with_floor(replace(grid, tiling=None), (), (start, end))
    assert apply_wall_edits(reading, [wall(ROUTE[[0, -1]].mean(axis=0))]).reading.blocked[-1] == 1


def test_a_moved_start_leaves_the_finish_and_one_put_on_the_finish_turns_the_route_for_good(maze):
    solve, route, _ = maze
    whole = solve()
    assert solve(starts=[route[-5]]).end == whole.end
    assert solve(starts=[whole.end]).end == solve(starts=[whole.end, route[5]]).end == whole.start
    assert solve(starts=[whole.start], ends=[whole.end]).path == whole.path


def test_a_passage_can_be_drawn_out_of_the_maze_and_round_it():
    solve, (left, top) = solver(known_maze.picture()), known_maze.centre((4, -1.4))
    out = solve(passage(known_maze.centre((4, 0)), (left, top)), ends=[(left, top)])
    assert out.grid.end == (9, 0) and out.path

    sheet = Image.new("RGB", (700, 400), "white")
    sheet.paste(known_maze.picture())
    line = ROUTE[-1], ROUTE[-1] + (200, 0), (560, 100)
    far = solver(sheet)(passage(*line), ends=[line[-1]])
    assert far.end == pytest.approx(line[-1], abs=1) and gap_to(far, line[1]) < PITCH / 2


def test_one_drawn_wall_teaches_the_others_that_look_like_it_and_a_tap_does_not():
    (grid,) = read_scene(Page(np.array(known_maze.picture()))).readings
    missed, is_way = np.flatnonzero(grid.blocked > SOLID)[::7], grid.blocked < CLEAR
    blocked, barrier = grid.blocked.copy(), 0.1 * (is_way & (np.arange(len(is_way)) % 3 == 0))  # ruled lines
    blocked[missed], barrier[missed] = 0.1, np.linspace(0.26, 0.2, len(missed))
    scene = Scene((replace(grid.with_blocked(blocked), barrier=barrier),), "")
    line = across(*grid.points[grid.edges[missed[0]]])
    tapped, drawn = (
        decide(scene, Fixes(walls=(fix,))).answers[0].solution
        for fix in (wall(np.mean(line, 0)), wall(*line))
    )
    assert not tapped.unique and list(tapped.grid.tiles) != known_maze.TILES
    assert drawn.unique and list(drawn.grid.tiles) == known_maze.TILES


def test_a_passage_drawn_from_end_to_end_is_the_route_though_a_shorter_one_is_open(maze):
    solve, route, beside = maze
    shorter = passage(beside.mean(axis=0))
    assert not goes_the_same_way(solve(shorter, passage(*route[:8])), solve())
    assert goes_the_same_way(solve(shorter, passage(*route[:8]), passage(*route[7:])), solve())


def test_an_end_on_a_picture_beside_the_way_in_keeps_the_route():
    sheet = Sheet((900, 600))
    plan = sheet.maze(plans.carve(plans.squares(9, 9), 1, ends=("left", "right")), (270, 120, 630, 480))
    places = plan.ends + 120 * plan.outward / np.hypot(*plan.outward.T)[:, None]
    for place in places:
        sheet.cat(place, 85)
    page = sheet.page()
    (maze,) = mazevision.solve(page.pixels, start=places[1], end=places[0]).mazes
    assert (page.fault(maze.path[::-1]), maze.doubts) == (None, ())


def test_lines_are_given_in_words_or_as_points_and_a_text_maze_takes_them_too(put, solve):
    put("page.png")
    line = across(*ROUTE[9:11])
    typed = ":".join("{:g},{:g}".format(*point) for point in line)
    assert solve("page.png", "--block", typed).records[0]["mazes"][0]["status"] == "no-route"
    assert mazevision.solve("page.png", block=[line]).mazes[0].status == "no-route"
    assert "not a point" in solve("page.png", "--block", "1,2:").err

    sealed = b"#######\n#S#####\n#######\n#####E#\n#######\n"
    assert mazevision.solve(sealed, open="1,1:5,3").solved
    assert mazevision.solve(b"#####\n#S  #\n#   #\n#  E#\n#####\n", block="2,1:2,3").mazes[0].path == ()


def test_a_blocked_entrance_of_a_text_maze_leaves_no_route():
    (maze,) = mazevision.solve(known_maze.TEXT.encode(), block=(1, 0)).mazes
    assert (maze.status, maze.start) == ("no-route", (1, 0))


def test_what_is_no_maze_is_left_out_and_the_other_maze_stays(put, solve):
    sheet, plan = grid_sheet()
    both = np.hstack([sheet.page().pixels] * 2)
    (kept,) = mazevision.solve(both, no_maze=plan.route[4]).mazes
    assert kept == mazevision.solve(both).mazes[1]

    put("page.png")
    (record,) = solve("page.png", "--no-maze", "50%,50%").records
    assert (record["mazes"], record["unread"]) == ([], []) and "You have said" in record["remark"]

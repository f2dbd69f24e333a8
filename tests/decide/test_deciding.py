"""Deciding on a scene, with and without a user's fixes."""

import multiprocessing
import threading
from dataclasses import replace

import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.sheet import Sheet
from vision.pages import assert_solved, grid_sheet, only_maze

from mazevision import solve
from mazevision.decide import decide
from mazevision.decide.models import score
from mazevision.maze.fixes import Fixes, WallFix
from mazevision.maze.page import Page
from mazevision.maze.scene import Cues, Scene
from mazevision.maze.solution import SOLVED
from mazevision.pipeline import read_scene
from mazevision.vision.nets import page as page_network
from mazevision.vision.view import Pyramid


def test_a_clean_page_is_solved_without_the_page_network(monkeypatch):
    monkeypatch.setattr(page_network, "run", None)
    assert assert_solved(kinds.printed(1)).confidence >= SOLVED


def test_a_guess_has_less_confidence_than_is_called_solved():
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.squares(9, 9), 1).opened_at((9, 1.5)), (100, 100, 500, 500))
    assert 0 < only_maze(sheet.page()).confidence < SOLVED


@pytest.mark.parametrize("make", [lambda: grid_sheet()[0].page(), lambda: kinds.hexagonal(0)])
def test_a_passage_that_is_blocked_on_a_kept_scene_leaves_no_route(make):
    page = make()
    route = page.plans[0].route
    place = tuple(route[len(route) // 2 :][:2].mean(axis=0))
    scene = read_scene(Page(page.pixels))
    (blocked,) = decide(scene, Fixes(walls=(WallFix(True, (place,)),))).answers
    (unfixed,) = decide(scene).answers
    assert (blocked.solution.status, unfixed.solution.status) == ("no-route", "solved")


def test_opening_the_wall_of_a_sealed_maze_gives_its_route():
    whole, plan = grid_sheet(11, 11, 4)
    sheet = Sheet((600, 600))
    sealed = sheet.maze(plans.carve(plans.squares(11, 11), 4).sealed(), (100, 100, 500, 500))
    (added,) = {*map(tuple, sealed.walls.mean(axis=1))} - {*map(tuple, plan.walls.mean(axis=1))}
    (answer,) = decide(
        read_scene(Page(sheet.page().pixels)), Fixes(walls=(WallFix(False, (added,)),))
    ).answers
    assert whole.page().fault(answer.solution.path) is None


def test_ends_given_in_a_small_maze_stay_in_it():
    sheet = Sheet((900, 900))
    sheet.maze(plans.carve(plans.squares(20, 20), 1), (50, 40, 650, 640))
    small = sheet.maze(plans.carve(plans.squares(5, 5), 2), (60, 690, 230, 860))
    page = sheet.page()
    mazes = solve(page.pixels, start=tuple(small.ends[0]), end=tuple(small.ends[1])).mazes
    assert [page.fault(maze.path, at) for at, maze in enumerate(mazes)] == [None, None]


def test_an_end_given_far_from_the_maze_is_a_doubt():
    sheet = Sheet((900, 600))
    sheet.maze(plans.carve(plans.squares(9, 9), 1), (50, 100, 450, 500))
    maze = only_maze(sheet.page(), end=(850, 300))
    assert maze.status == "unsure"
    assert "far from any corridor" in maze.doubts[0]


@pytest.mark.parametrize(("pitches", "status"), [(0, "solved"), (0.8, "unsure")])
def test_an_end_that_lies_off_its_mark_is_a_guess(pitches, status):
    sheet, plan = grid_sheet(11, 11, 3, closed=True)
    for end, colour in zip(plan.ends, ("green", "red"), strict=True):
        sheet.dot(end, 9, colour)
    scene = read_scene(Page(sheet.page().pixels))
    (reading,) = scene.readings
    moved = replace(reading, marks=np.add(reading.marks, (0, pitches * reading.pitch, 0)))
    assert decide(replace(scene, readings=(moved,))).answers[0].solution.status == status


def test_a_point_beside_a_shut_wall_is_far_off_though_a_mark_is_near():
    sheet, plan = grid_sheet(11, 11, 3, closed=True)
    scene = read_scene(Page(sheet.page().pixels))
    (reading,) = scene.readings
    doors = tuple(replace(each, cues=each.cues._replace(outer_mark=1)) for each in reading.candidates)
    start = min(plan.ends, key=sum)
    fixes = Fixes(starts=((start[0] - 2 * sheet.pitch, start[1]),))
    (answer,) = decide(replace(scene, readings=(replace(reading, candidates=doors),)), fixes).answers
    assert "far from any corridor" in " ".join(answer.solution.doubts)


@pytest.mark.parametrize(("seen", "is_guess"), [(0.9, False), (0.4, True)])
def test_bare_gaps_in_an_uneven_outline_are_a_guess(seen, is_guess):
    scene = read_scene(Page(grid_sheet()[0].page().pixels))
    (reading,) = scene.readings
    gaps = tuple(
        replace(each, cues=Cues(opening=1, opening_probability=seen))
        for each in reading.candidates
        if each.cues.opening
    )
    uneven = replace(
        reading, tiling=None, untidy=0.01, candidates=gaps, quality=reading.quality._replace(seen_maze=1)
    )
    (answer,) = decide(replace(scene, readings=(uneven,))).answers
    assert ("it is a guess" in " ".join(answer.solution.doubts)) == is_guess


def test_a_pale_streak_through_the_walls_is_a_doubt():
    sheet, _ = grid_sheet(12, 12)
    sheet.line([(0, 217), (600, 217)], 8, "white")
    maze = only_maze(sheet.page())
    assert maze.status == "unsure"
    assert "streak" in maze.doubts[0]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_a_child_forked_while_the_network_runs_can_use_it():
    view, stop = Pyramid(np.zeros((256, 256), np.uint8)).levels[0], threading.Event()

    def keep_busy():
        while not stop.is_set():
            page_network.predict_maps(view)

    busy = threading.Thread(target=keep_busy)
    busy.start()
    children = [
        multiprocessing.get_context("fork").Process(
            target=page_network.predict_maps, args=(view,), daemon=True
        )
        for _ in range(4)
    ]
    for child in children:
        child.start()
    stop.set()
    for each in (busy, *children):
        each.join(30)
    assert [child.exitcode for child in children] == [0] * 4


def test_a_dark_band_across_the_maze_is_crossed_or_named():
    sheet, _ = grid_sheet(12, 12, wall=0.08)
    sheet.box((292, 0), (312, 600), "#181818")
    maze = only_maze(sheet.page())
    assert sheet.page().fault(maze.path) is None or "dark band" in " ".join(maze.doubts)


def test_a_maze_that_was_found_twice_is_answered_once():
    (reading,) = read_scene(Page(grid_sheet()[0].page().pixels)).readings
    found = decide(Scene((reading, replace(reading)), ""))
    assert (len(found.answers), found.unread) == (1, ())


def test_a_feature_with_no_weight_is_an_error():
    with pytest.raises(KeyError):
        score("confidence", {"never fitted": 1})


def test_an_opened_outer_wall_is_open_in_the_exported_tiles():
    sheet, _ = grid_sheet(10, 10)
    assert only_maze(sheet.page()).grid.tiles[9][20] == "#"
    assert only_maze(sheet.page(), open=(500, 280)).grid.tiles[9][20] == " "

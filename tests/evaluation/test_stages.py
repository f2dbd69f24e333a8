"""Naming the stage at which a reading fails."""

from dataclasses import replace

import numpy as np
import pytest
from evaluation.keys import Key
from evaluation.stages import failing_stage
from vision.pages import grid_sheet

from mazevision.maze.page import Page
from mazevision.pipeline import read_scene


@pytest.fixture(scope="module")
def read():
    sheet, plan = grid_sheet()
    (reading,) = read_scene(Page(sheet.page().pixels)).readings
    maze = {"route": np.vstack([plan.ends[0], plan.route, plan.ends[1]]).tolist(), "reach": 50}
    return reading, maze


def stage(maze, *readings):
    return failing_stage(Key("grid", (600, 600), [maze], np.ones((600, 600), bool), True), maze, readings)


def test_a_right_reading_fails_nowhere_and_a_missing_one_at_the_first_stage(read):
    reading, maze = read
    assert (stage(maze, reading), stage(maze)) == (None, "maze found")


def test_a_route_that_runs_backwards_fails_at_the_direction(read):
    reading, maze = read
    assert stage(maze | {"route": maze["route"][::-1]}, reading) == "direction"


def test_an_end_that_is_no_candidate_was_not_offered(read):
    reading, maze = read
    assert stage(maze, replace(reading, candidates=reading.candidates[:1])) == "ends offered"


def test_a_wall_too_many_is_a_false_no_route_and_a_map_inside_out_is_told_from_it(read):
    reading, maze = read
    shut = reading.with_blocked(np.ones_like(reading.blocked))
    inside_out = replace(shut, wall_map=replace(shut.wall_map, wall=255 - shut.wall_map.wall))
    assert (stage(maze, shut), stage(maze, inside_out)) == ("false no-route", "floor or wall")

"""What deciding says of its reasons."""

import logging

from decide.literal import place, reading_of

from mazevision.decide import JUDGE, decide
from mazevision.maze.fixes import Fixes
from mazevision.maze.scene import Scene

RING = ["#S#######", "#       #", "# ##### #", "#       #", "#E#######"]


def test_an_answer_logs_its_maze_ends_rules_and_confidence_once(caplog):
    fixes = Fixes(ends=(place(3, 3),), vias=(place(1, 7),))
    with caplog.at_level(logging.INFO, "mazevision"):
        (answer,) = decide(Scene((reading_of(RING),), ""), fixes).answers
    maze, start, finish, rules, risks, status = caplog.messages
    assert "taken for a maze" in maze
    assert start.startswith("The start is at 60,50: opening 1.00, outer mark 1.00, word 1.00")
    assert finish == "The finish is at 80,80: given"
    assert "places to pass: 1" in rules
    assert risks.startswith("The weightiest risks")
    assert f"Status {answer.solution.status}, confidence {answer.solution.confidence}" in status


def test_a_trial_look_logs_nothing(caplog):
    looks = [reading_of(RING), reading_of(RING)]
    with caplog.at_level(logging.INFO, "mazevision"):
        JUDGE.is_settled(JUDGE.best_of(looks)[0])
    assert not caplog.messages

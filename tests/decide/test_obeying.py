"""Whatever fixes came before it, a fix changes what it names and nothing else, or the answer says why not."""

import math
import random
from dataclasses import replace

import cv2
import known_maze
import numpy as np
import pytest
from decide.literal import place, reading_of
from known_pages import kinds

from mazevision.decide import decide
from mazevision.fixes.merging import merge_fixes
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.page import Page
from mazevision.maze.polylines import densify, distance_to_line, distance_to_segments
from mazevision.maze.scene import SOLID, Cues, Scene
from mazevision.maze.wall_map import WallMap
from mazevision.pipeline import read_scene


def marked(*marks):
    """The known maze's tiles, with S, E and these further letters in its outer wall."""
    tiles = np.array([list(row) for row in known_maze.TILES])
    for row, col, letter in ((0, 1, "S"), (-1, -2, "E"), *marks):
        tiles[row, col] = letter
    return tiles


SCENES = {
    "cells": lambda: Scene((reading_of(marked()),), ""),
    "blocks": lambda: Scene((reading_of(marked(), is_blocks=True),), ""),
    "two starts": lambda: Scene((reading_of(marked((0, 15, "S"))),), ""),
    "printed": lambda: read_scene(Page(np.array(known_maze.picture()))),
    "hexagons": lambda: read_scene(Page(kinds.hexagonal(0).pixels)),
}


def point(at):
    return tuple(np.round(np.asarray(at, float), 2).tolist())


def edit(is_wall, *line):
    return Fixes(walls=(WallFix(is_wall, tuple(map(point, line))),))


class Session:
    """A user who makes one fix after another, as in the browser, and checks the answer after each."""

    def __init__(self, scene, seed):
        self.scene, self.dice, self.fixes, self.found = scene, random.Random(seed), NO_FIXES, decide(scene)
        (self.reading,), self.blocks = self.found.readings, []
        self.width = self.reading.corridor_width

    @property
    def maze(self):
        (answer,) = self.found.answers
        return answer.solution

    def fix(self, added, *, moves=None):
        """Return the solution as it was before."""
        before, self.fixes = self.maze, merge_fixes(self.fixes, added, self.found)
        self.found = decide(self.scene, self.fixes)
        for end in {"start", "end"} - {moves}:
            assert math.dist(getattr(self.maze, end), getattr(before, end)) < self.width / 2, "an end moved"
        for path in filter(None, (self.maze.path, *self.maze.other_paths)):
            gaps = distance_to_line(np.reshape(self.blocks, (-1, 2)), np.array(path))
            assert gaps.min(initial=np.inf) > self.width / 5, "a block is passed"
        return before

    def somewhere(self):
        """A point of the route, or else the middle of a corridor."""
        if len(self.maze.path) > 1:
            return self.dice.choice(densify(np.array(self.maze.path), self.width / 3))
        return self.dice.choice(self.reading.points[~self.reading.is_cranny])

    def lift_blocks_near(self, line):
        self.blocks = [at for at in self.blocks if distance_to_line(at[None], line)[0] > self.reading.pitch]

    def block(self):
        self.blocks.append(self.somewhere())
        self.fix(edit(True, self.blocks[-1]))

    def block_a_wall(self):
        reading = self.reading
        if reading.tiling:
            corner, right, _, below = reading.tiling.corners
            shares = self.dice.choice(np.argwhere(reading.tiling.walls)) + 0.5 * reading.is_blocks
            shares /= np.subtract(reading.tiling.walls.shape, not reading.is_blocks)
            at = corner + shares @ [below - corner, right - corner]
        else:
            walls = reading.wall_map
            at = walls.to_page(self.dice.choice(np.argwhere((walls.wall > 250) & (walls.inside > 0)))[::-1])
        ways = self.found.readings[0].passable
        if distance_to_segments(at, *ways.points[ways.edges.T]).min() > 0.45 * self.width:  # or it was opened
            assert self.fix(edit(True, at)).path == self.maze.path

    def open_a_wall(self):
        reading = self.reading
        if len(walls := reading.edges[reading.blocked > SOLID]):
            at = reading.points[self.dice.choice(walls)].mean(axis=0)
        else:
            at = np.array(place(*1 + self.dice.choice(np.argwhere(reading.tiling.walls[1:-1, 1:-1]))))
        self.lift_blocks_near(at[None])
        self.fix(edit(False, at))
        (answer,) = self.found.answers
        ways = answer.graph.points[answer.graph.edges].mean(axis=1)
        assert np.hypot(*(ways - at).T).min() < reading.pitch * 0.6

    def draw(self):
        first = self.somewhere()
        line = np.array([first, first + [self.dice.uniform(-4, 4) * self.width for _ in "xy"]])
        if math.dist(*line) > self.width:
            self.lift_blocks_near(line)
            self.fix(edit(False, *line))

    def move(self):
        (end, other), at = self.dice.sample(["start", "end"], 2), None
        if self.dice.random() < 0.5:  # as near to the other end as can be, across a wall or not
            gaps = np.hypot(*(self.reading.points - getattr(self.maze, other)).T) / self.reading.pitch
            near = self.reading.points[(gaps > 0.9) & (gaps < 2) & ~self.reading.is_cranny]
            at = self.dice.choice(near) if len(near) else None
        at = point(self.somewhere() if at is None else at)
        if math.dist(at, getattr(self.maze, other)) > 0.9 * self.reading.pitch:
            self.fix(Fixes(**{f"{end}s": (at,)}), moves=end)
            assert math.dist(getattr(self.maze, end), at) < 0.75 * self.reading.pitch

    def run(self, count):
        for _ in range(count):
            self.dice.choice([self.block, self.block_a_wall, self.open_a_wall, self.draw, self.move])()


@pytest.mark.parametrize("kind", SCENES)
def test_every_fix_of_a_sequence_is_obeyed(kind):
    scene = SCENES[kind]()
    for seed in range(8):
        Session(scene, seed).run(6)


@pytest.mark.parametrize("end", ["start", "end"])
def test_the_route_from_a_second_start_survives_a_nudge(end):
    session = Session(SCENES["two starts"](), 0)
    (other,) = session.maze.other_paths
    session.fix(Fixes(**{f"{end}s": (point(np.add(getattr(session.maze, end), (12, 0))),)}), moves=end)
    assert [(path[0], path[-1]) for path in session.maze.other_paths] == [(other[0], session.maze.end)]
    session.fix(Fixes(starts=(other[0],)), moves="start")
    assert session.maze.other_paths == ()


def test_an_end_that_is_put_on_the_other_changes_places_with_it_even_after_both_were_given():
    session = Session(SCENES["cells"](), 0)
    session.fix(Fixes(starts=(place(-3, 1),), ends=(session.maze.end,)))
    whole = session.maze
    fixes = merge_fixes(session.fixes, Fixes(ends=(whole.start,)), session.found)
    assert decide(session.scene, fixes).answers[0].solution.path == whole.path[::-1]


def test_a_gap_in_the_outer_wall_takes_the_place_of_a_guessed_end_alone():
    gap, plain = edit(False, place(9, 0)), SCENES["cells"]()
    assert decide(plain, gap).answers[0].solution.path == decide(plain).answers[0].solution.path
    (reading,) = plain.readings
    start, finish = reading.candidates
    guess = replace(finish, cues=Cues(corner=1))
    maze = decide(Scene((replace(reading, candidates=(start, guess)),), ""), gap).answers[0].solution
    assert (maze.start, maze.end) == (place(0, 1), place(9, 0))


@pytest.mark.parametrize(
    ("fixes", "concern"),
    [(edit(False, place(4, 4)), Concern.NOT_OPENED), (edit(True, place(9, 60)), Concern.FAR_FIX)],
)
def test_a_fix_that_cannot_be_made_says_why(fixes, concern):
    (answer,) = decide(SCENES["cells"](), fixes).answers
    assert answer.solution.status == "unsure" and [doubt.concern for doubt in answer.doubts] == [concern]


def test_an_end_that_has_to_be_put_beyond_a_wall_says_so():
    reading, at = replace(reading_of(marked()), tiling=None), np.array(place(9, 10))
    for is_walled in (False, True):
        wall = cv2.circle(np.zeros((300, 340), np.uint8), at.astype(int), 4, 255 * is_walled, 2)
        walls = WallMap(wall, np.full_like(wall, 255), np.zeros(2), np.ones(2))
        (answer,) = decide(Scene((replace(reading, wall_map=walls),), ""), Fixes(ends=(point(at),))).answers
        assert (Concern.WALLED_END in [doubt.concern for doubt in answer.doubts]) == is_walled

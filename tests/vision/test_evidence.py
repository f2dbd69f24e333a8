"""What the page's own colours add to a wall map, and the audit of a graph against them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from mazevision.maze.scene import BLOCKED, CLEAR, LIKELY_WALL, SOLID, Reading
from mazevision.vision.audit import audit_passages
from mazevision.vision.colours import wall_likeness, weigh_by_colour
from mazevision.vision.maze_image import MazeImage, NetworkCues
from mazevision.vision.view import Pyramid

EVERYWHERE = np.ones((60, 60), np.uint8)


def stripes():
    wall = np.zeros((60, 60), np.uint8)
    wall[:, ::12] = wall[:, 1::12] = wall[:, 2::12] = 255
    return wall


@pytest.mark.parametrize(("floor", "ink"), [((255, 255, 255), (0, 0, 0)), ((40, 90, 20), (180, 220, 245))])
def test_likeness_runs_from_the_floors_colour_to_the_walls(floor, ink):
    pixels = np.where(stripes()[..., None], ink, floor).astype(np.uint8)
    assert cv2.absdiff(wall_likeness(pixels, stripes(), EVERYWHERE, 12), stripes()).max() <= 2


def test_crisp_ink_settles_what_the_network_left_vague():
    wall = stripes()
    wall[20:23, 12:15], wall[40:43, 18:21] = 100, 155
    mended = weigh_by_colour(wall, 255 - stripes(), stripes(), EVERYWHERE)
    assert mended[21, 13] > 255 * SOLID
    assert mended[41, 19] < 255 * CLEAR


def test_the_gaps_of_dashed_walls_stay_walls():
    dashes = stripes()
    dashes[::2] = 0
    assert (
        weigh_by_colour(np.minimum(stripes(), 235), 255 - dashes, dashes, EVERYWHERE)[stripes() > 0]
        > 255 * SOLID
    ).all()


def corridor(ink, blocked=0.0, wall=None):
    """How blocked each step is, along one corridor of 40 cells, by the network and the ink together."""
    points = np.column_stack([np.arange(5, 400, 10), np.full(40, 5)]).astype(np.float32)
    edges = np.column_stack([np.arange(39), np.arange(1, 40)])
    reading = Reading(
        points, edges, np.full(39, blocked, np.float32), np.full(40, 4.0), edges[:0, 0], 10, 8, 40
    )
    image = MazeImage(Pyramid(ink).levels[0], 0 * ink if wall is None else wall, 0 * ink, 10, ink=ink)
    return audit_passages(reading, replace(image, network=NetworkCues(1, 0, None, None))).blocked


def test_only_ink_that_lies_right_across_the_way_is_a_barrier():
    ink = np.zeros((11, 400), np.uint8)
    ink[:, 50], ink[3:8, 99:102], ink[5, 200:300] = 255, 255, 255  # a bar, a token and a pencil line
    blocked = corridor(ink)
    assert np.flatnonzero(blocked).tolist() == [4]
    assert blocked[4] >= LIKELY_WALL


def test_many_barriers_that_the_network_passes_over_are_clutter():
    ink, wall = np.zeros((2, 11, 400), np.uint8)
    ink[:, [50, 120, 190, 260]] = 255
    wall[:, 260] = 60
    blocked = corridor(ink, wall=wall)
    assert np.flatnonzero(blocked > CLEAR).tolist() == [4, 11, 18, 25]
    assert np.flatnonzero(blocked >= BLOCKED).tolist() == [25]


def test_seams_across_every_step_are_the_floors_pattern():
    ink = np.zeros((11, 400), np.uint8)
    ink[:, ::10] = 160
    assert not corridor(ink).any()


def test_a_wall_that_the_page_does_not_show_is_only_a_doubt():
    ink = np.zeros((11, 400), np.uint8)
    ink[:, ::10] = 255
    ink[:, 50] = 0
    assert np.flatnonzero(corridor(ink, blocked=1) < SOLID).tolist() == [4]

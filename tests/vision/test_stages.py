"""Single stages of reading, on walls that are given, so that the network's luck plays no part."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.sheet import Sheet
from vision.pages import grid_sheet

from mazevision.decide import decide
from mazevision.maze.fixes import Fixes
from mazevision.maze.scene import Scene
from mazevision.vision import readings
from mazevision.vision.corridors import read_corridors
from mazevision.vision.cues.ends import candidate_ends
from mazevision.vision.find import by_network
from mazevision.vision.find.walls import mark_map, maze_image
from mazevision.vision.grid import read_grid
from mazevision.vision.grid.cells import read_cells
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.maze_image import EndMarker, MazeImage, NetworkCues, Peaks
from mazevision.vision.nets.page import COARSE, Maps, predict_maps
from mazevision.vision.placing import place_on_page
from mazevision.vision.quality import quality_of
from mazevision.vision.view import Pyramid

PITCH = 40


def image_of(**carving):
    """Ten by ten cells, from 100 to 500."""
    return image_on(grid_sheet(10, 10, **carving)[0])


def image_on(sheet):
    pixels = cv2.cvtColor(sheet.page().pixels, cv2.COLOR_RGB2GRAY)
    inside = cv2.rectangle(np.zeros_like(pixels), (98, 98), (502, 502), 255, cv2.FILLED)
    return MazeImage(Pyramid(pixels).whole(600), 255 - pixels, inside, PITCH, ())


def arrow_down(x, y):
    return EndMarker(np.array([x, y]), PITCH / 2, 1, None, np.array([0.0, 1.0]))


def test_a_peak_and_an_arrow_at_one_cell_are_one_candidate():
    one = np.ones(1)
    peaks = Peaks(np.array([[280.0, 125.0]]), 0 * one, 0.4 * one, 0 * one, 0)
    network = NetworkCues(1, 0, near=peaks, far=replace(peaks, start=0 * one))
    image = replace(image_of(closed=True), marks=(arrow_down(280, 70),), network=network)
    (cues,) = [each.cues for each in candidate_ends(read_grid(image), image) if each.cues.arrow]
    assert (cues.arrow, cues.end_probability) == (1, 0.4)


def test_a_peak_at_the_rim_beside_a_corner_means_the_corner():
    one = np.ones(1)
    peaks = Peaks(np.array([[105.0, 150.0]]), 0 * one, 0.4 * one, 0 * one, 0)
    image = replace(image_of(closed=True), network=NetworkCues(1, 0, near=peaks, far=replace(peaks)))
    grid = read_grid(image)
    (end,) = [each for each in candidate_ends(grid, image) if each.cues.end_probability]
    assert np.allclose(grid.points[end.node], (120, 120), atol=2)


def test_a_mark_that_the_outline_bulges_round_is_still_outside():
    image = replace(image_of(closed=True), marks=(arrow_down(280, 75),))
    cv2.circle(image.inside, (280, 75), 28, 255, cv2.FILLED)
    cv2.circle(image.wall, (280, 75), 26, 255, 4)
    ends = candidate_ends(read_corridors(image), image)
    (cues,) = [each.cues for each in ends if each.cues.arrow]
    assert (cues.arrow, cues.inner_mark) == (1, 0)


def test_with_its_mirror_image_a_picture_gets_the_same_walls_either_way_round():
    pixels = cv2.resize(kinds.hexagonal(0).pixels, (250, 190), interpolation=cv2.INTER_AREA)
    walls, mirrored = (
        predict_maps(Pyramid(np.ascontiguousarray(each)).levels[0], mirrored_too=True).wall
        for each in (pixels, pixels.swapaxes(0, 1))
    )
    assert walls.max() > 127
    assert cv2.absdiff(walls, mirrored.T).max() <= 2


def test_cells_that_touch_only_at_their_corners_are_no_grid():
    image = image_of(closed=True)
    image.wall[:], image.inside[:] = 0, 0
    for corner in range(100, 500, PITCH):
        box = (corner, corner), (corner + PITCH, corner + PITCH)
        cv2.rectangle(image.wall, *box, 255, 5)
        cv2.rectangle(image.inside, *box, 255, cv2.FILLED)
    lines = np.arange(100, 501, PITCH, dtype=np.float32)
    assert read_cells(image, np.dstack(np.meshgrid(lines, lines))) is None


def test_a_blank_close_up_has_no_walls_whatever_the_network_says():
    pyramid = Pyramid(np.zeros((200, 200), np.uint8))
    view, region = pyramid.whole(200), np.ones((200, 200), np.uint8)
    imagined = predict_maps(
        Pyramid(cv2.resize(kinds.hexagonal(0).pixels, (200, 200), interpolation=cv2.INTER_AREA)).levels[0]
    )
    assert maze_image(by_network.LabelledView(view, imagined, region, 12), (), None) is None


def labelled(pixels, wall, inside):
    """A view with these maps, in which the network sees no marks or peaks."""
    coarse = np.zeros((4, *wall[::COARSE, ::COARSE].shape), np.float32)
    maps = Maps(wall, inside, 0 * wall, 0 * wall, coarse[0] + PITCH, coarse[1:])
    return by_network.LabelledView(Pyramid(pixels).levels[0], maps, (inside > 127).view(np.uint8), PITCH)


@pytest.mark.parametrize(("count", "are_marks"), [(2, True), (9, False)])
def test_a_few_coloured_spots_are_marks_and_many_are_a_pattern(count, are_marks):
    sheet = grid_sheet(10, 10)[0]
    image, pixels = image_on(sheet), sheet.page().pixels.copy()
    for cell in range(count):
        cv2.circle(pixels, (120 + PITCH * cell, 280), 8, (0, 0, 255), cv2.FILLED)
    assert mark_map(labelled(pixels, image.wall, image.inside)).any() == are_marks


def test_an_arrow_belongs_to_an_opening_though_the_network_has_a_peak_nearer_to_it():
    one = np.ones(1)
    peaks = Peaks(np.array([[350.0, 95.0]]), one, 0.4 * one, 0 * one, 0)
    network = NetworkCues(1, 0, near=peaks, far=peaks)
    image = replace(image_of(closed=True), marks=(arrow_down(335, 60),), network=network)
    image.wall[90:110, 264:296] = 0
    (cues,) = [each.cues for each in candidate_ends(read_grid(image), image) if each.cues.arrow]
    assert cues.opening == 1


def test_a_tap_on_a_picture_means_the_room_round_it_and_not_a_cranny_of_the_picture():
    sheet, plan = grid_sheet(10, 10, closed=True)
    sheet.box((225, 225), (375, 375), "white")
    sheet.box((260, 260), (340, 340), "black")
    sheet.box((290, 298), (310, 302), "white")
    image = image_on(sheet)
    reading = place_on_page(read_corridors(image), image)
    (answer,) = decide(Scene((reading,), ""), Fixes((tuple(plan.ends[0]),), ((300, 300),))).answers
    assert answer.solution.path


def test_a_room_round_a_picture_is_one_candidate():
    sheet = grid_sheet(10, 10, closed=True)[0]
    sheet.box((185, 225), (455, 375), "white")
    sheet.box((305, 250), (320, 350), "black")
    image = image_on(sheet)
    assert sum(each.cues.room > 0 for each in candidate_ends(read_corridors(image), image)) == 1


def test_corridors_that_meet_in_a_wide_opening_keep_clear_of_the_wall_between_them():
    image = image_of(closed=True)
    image.wall[90:135, 254:306] = 0
    image.wall[99:140, 279:282] = 255
    reading = read_corridors(image)
    lines = np.linspace(*reading.points[reading.graph.edges.T], 60)
    assert np.linalg.norm(lines - (280, 99), axis=2).min() > 2.5


@pytest.mark.parametrize("has_gap", [False, True])
def test_an_outer_wall_that_only_the_network_sees_is_in_doubt(has_gap):
    image = image_of(closed=True)
    peaks = Peaks(np.empty((0, 2)), *np.empty((3, 0)), 0)
    ink = image.wall.copy()
    if has_gap:
        ink[90:110, 262:298] = 0
    seen = replace(image, ink=ink, network=NetworkCues(1, 0, near=peaks, far=peaks))
    assert (quality_of(read_grid(image), seen).gap_at is not None) == has_gap


def test_a_grid_of_ink_that_lies_on_the_networks_walls_is_not_the_maze():
    pixels = grid_sheet(10, 10)[0].page().pixels
    (grid,), _ = ink_grids(Pyramid(pixels))
    image = image_on(grid_sheet(10, 10)[0])
    views = (labelled(pixels, wall, image.inside) for wall in (image.wall, 255 - image.wall))
    assert [readings._explains_maze(grid, view) for view in views] == [True, False]


def test_a_peak_beside_a_room_does_not_take_the_rooms_place():
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.rings(6), 1, ends=("top", "centre")), (20, 20, 580, 580))
    one = np.ones(1)
    peaks = Peaks(np.array([[300.0, 365.0]]), 0 * one, 0 * one, 0.4 * one, 0)
    inside = cv2.circle(np.zeros((600, 600), np.uint8), (300, 300), 281, 255, cv2.FILLED)
    image = replace(image_on(sheet), inside=inside, network=NetworkCues(1, 0, near=peaks, far=peaks))
    reading = read_corridors(image)
    room = max(candidate_ends(reading, image), key=lambda each: each.cues.room)
    assert np.hypot(*(reading.points[room.node] - 300)) < PITCH / 2

"""Single stages of reading, on walls that are given, so that the network's luck plays no part."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.sheet import Sheet
from vision.pages import assert_solved, grid_sheet

from mazevision.decide import is_enough, verdict_on
from mazevision.decide.ends import choices_among
from mazevision.decide.verdict import Verdict
from mazevision.maze.fixes import Fixes
from mazevision.maze.page import Page
from mazevision.pipeline import read_scene
from mazevision.vision.corridors import read_corridors
from mazevision.vision.cues.ends import candidate_ends
from mazevision.vision.find import survey
from mazevision.vision.find.walls import sightings_of
from mazevision.vision.grid import read_grid
from mazevision.vision.grid.cells import read_cells
from mazevision.vision.maze_image import Mark, MazeImage, NetworkCues, Peaks
from mazevision.vision.nets.page import label
from mazevision.vision.placing import on_page
from mazevision.vision.view import Pyramid

PITCH = 40


def sighting_of(**carving):
    """Ten by ten cells, from 100 to 500."""
    return sighting_on(grid_sheet(10, 10, **carving)[0])


def closed_maze(seed):
    return sighting_of(seed=seed, closed=True)


def sighting_on(sheet):
    pixels = cv2.cvtColor(sheet.page().pixels, cv2.COLOR_RGB2GRAY)
    inside = cv2.rectangle(np.zeros_like(pixels), (98, 98), (502, 502), 255, cv2.FILLED)
    return MazeImage(Pyramid(pixels).whole(600), 255 - pixels, inside, PITCH, ())


def arrow_down(x, y):
    return Mark(np.array([x, y]), PITCH / 2, 1, None, np.array([0.0, 1.0]))


def test_corner_to_corner_is_in_doubt_where_another_reading_has_an_opening():
    closed, opened = sighting_of(closed=True), sighting_of(closed=True)
    opened.wall[90:110, 264:296] = 0
    readings = [on_page(read_grid(each), each) for each in (closed, opened)]
    verdict = Verdict(sorted(choices_among(readings, None, None), key=lambda c: c.reading is readings[1]))
    assert verdict.best.reading is readings[0]
    assert np.allclose(verdict.unused_openings, [(280, 100)], atol=3)
    assert not verdict_on(readings[:1]).unused_openings


def test_a_peak_and_an_arrow_at_one_cell_are_one_candidate():
    one = np.ones(1)
    peaks = Peaks(np.array([[280.0, 125.0]]), 0 * one, 0.4 * one, 0 * one, 0)
    network = NetworkCues(1, 0, near=peaks, far=replace(peaks, start=0 * one))
    image = replace(sighting_of(closed=True), marks=(arrow_down(280, 70),), network=network)
    (cues,) = [each.cues for each in candidate_ends(read_grid(image), image) if each.cues.arrow]
    assert (cues.arrow, cues.seen_end) == (1, 0.4)


def test_a_mark_that_the_outline_bulges_round_is_still_outside():
    image = replace(sighting_of(closed=True), marks=(arrow_down(280, 75),))
    cv2.circle(image.inside, (280, 75), 28, 255, cv2.FILLED)
    cv2.circle(image.wall, (280, 75), 26, 255, 4)
    ends = candidate_ends(read_corridors(image), image)
    (cues,) = [each.cues for each in ends if each.cues.arrow]
    assert (cues.arrow, cues.inner_mark) == (1, 0)


def test_a_network_that_takes_a_grids_floor_for_wall_has_no_say_on_its_ends(monkeypatch):
    def inside_out(pixels, **options):
        maps = label(pixels, **options)
        return replace(maps, wall=255 - maps.wall)

    page = Page(grid_sheet(closed=True)[0].page().pixels)
    assert read_scene(page).regions[0][0].quality.seen_maze > 0.5
    monkeypatch.setattr(survey, "label", inside_out)
    grid = read_scene(page).regions[0][0]
    assert grid.is_flawless
    assert grid.quality.seen_maze is None


def test_with_its_mirror_image_a_picture_gets_the_same_walls_either_way_round():
    pixels = cv2.resize(kinds.hexagonal(0).pixels, (250, 190), interpolation=cv2.INTER_AREA)
    walls, mirrored = (
        label(np.ascontiguousarray(each), mirrored_too=True).wall for each in (pixels, pixels.swapaxes(0, 1))
    )
    assert walls.max() > 127
    assert cv2.absdiff(walls, mirrored.T).max() <= 2


@pytest.mark.parametrize(("loops", "is_settled"), [(0, True), (6, False)])
def test_one_reading_of_corridors_is_not_enough_where_it_has_loops(loops, is_settled, monkeypatch):
    monkeypatch.setattr("mazevision.decide.SETTLED", (0.5,))
    image = sighting_of(loops=loops, closed=True)
    verdict = verdict_on([on_page(read_corridors(image), image)])
    assert verdict.confidence > 0.5
    assert is_enough(verdict, 1) == is_settled


def test_cells_that_touch_only_at_their_corners_are_no_grid():
    image = sighting_of(closed=True)
    image.wall[:], image.inside[:] = 0, 0
    for corner in range(100, 500, PITCH):
        box = (corner, corner), (corner + PITCH, corner + PITCH)
        cv2.rectangle(image.wall, *box, 255, 5)
        cv2.rectangle(image.inside, *box, 255, cv2.FILLED)
    lines = np.arange(100, 501, PITCH, dtype=np.float32)
    assert read_cells(image, np.dstack(np.meshgrid(lines, lines))) is None


def test_a_pencil_line_is_no_wall_on_a_grid_with_a_few_loops():
    sheet, plan = grid_sheet(10, 10, loops=6)
    sheet.line(plan.route, 3, "black")
    reading = read_grid(sighting_on(sheet))
    assert reading.loops == 3
    assert (reading.tiling.walls == read_grid(sighting_of(loops=6)).tiling.walls).all()


def test_a_lattice_that_fits_a_wobbly_drawing_badly_does_not_draw_the_route():
    assert_solved(kinds.drawn(1018))


def test_a_blank_close_up_has_no_walls_whatever_the_network_says():
    pyramid = Pyramid(np.zeros((200, 200), np.uint8))
    view, region = pyramid.whole(200), np.ones((200, 200), np.uint8)
    imagined = label(cv2.resize(kinds.hexagonal(0).pixels, (200, 200), interpolation=cv2.INTER_AREA))
    assert not list(sightings_of(pyramid, survey.CloseUp(view, imagined, region, 12), (), None))


def test_a_weaves_outline_is_not_taken_for_its_corridors():
    image = sighting_of(wall=0.08)
    assert read_corridors(image) is not None
    assert read_corridors(replace(image, wall=255 - image.wall)) is None


def test_an_arrow_belongs_to_an_opening_though_the_network_has_a_peak_nearer_to_it():
    one = np.ones(1)
    peaks = Peaks(np.array([[350.0, 95.0]]), one, 0.4 * one, 0 * one, 0)
    network = NetworkCues(1, 0, near=peaks, far=peaks)
    image = replace(sighting_of(closed=True), marks=(arrow_down(335, 60),), network=network)
    image.wall[90:110, 264:296] = 0
    (cues,) = [each.cues for each in candidate_ends(read_grid(image), image) if each.cues.arrow]
    assert cues.opening == 1


def test_the_second_look_makes_a_faint_stroke_a_wall():
    sheet = grid_sheet(10, 10, wall=0.06)[0]
    pixels = cv2.cvtColor(sheet.page().pixels, cv2.COLOR_RGB2GRAY)
    faint = np.zeros(pixels.shape, bool)
    faint[250:350, 250:350] = pixels[250:350, 250:350] < 30
    pyramid = Pyramid(pixels)
    maps = replace(label(pixels), wall=255 - pixels, mark=0 * pixels)
    pixels[250:350, 250:350] = 255 - 0.42 * (255 - pixels[250:350, 250:350])
    found = survey.CloseUp(pyramid.whole(600), maps, sighting_on(sheet).inside // 255, PITCH)
    far = Peaks(np.empty((0, 2)), *np.empty((3, 0)), 0)
    first, second = (
        list(sightings_of(pyramid, found, (), far, is_second_look=look))[1].wall[faint] > 127
        for look in (False, True)
    )
    assert first.mean() < 0.1
    assert second.mean() > 0.9


def test_a_tap_on_a_picture_means_the_room_round_it_and_not_a_cranny_of_the_picture():
    sheet, plan = grid_sheet(10, 10, closed=True)
    sheet.box((225, 225), (375, 375), "white")
    sheet.box((260, 260), (340, 340), "black")
    sheet.box((290, 298), (310, 302), "white")
    image = sighting_on(sheet)
    reading = on_page(read_corridors(image), image)
    assert len(verdict_on([reading], plan.ends[0], np.array([300.0, 300.0])).best.route)


def test_reading_goes_on_while_two_readings_take_different_routes(monkeypatch):
    monkeypatch.setattr("mazevision.decide.SETTLED", (0,))
    first, again, other = (on_page(read_grid(each), each) for each in map(closed_maze, (1, 1, 2)))
    assert is_enough(verdict_on([first, again]), 2)
    assert not is_enough(verdict_on([first, other]), 2)


def test_no_route_in_the_ink_is_not_believed_before_a_second_reading(monkeypatch):
    monkeypatch.setattr("mazevision.decide.SETTLED", (0,))
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.squares(10, 10), 1).sealed(), (100, 100, 500, 500))
    image = sighting_on(sheet)
    verdict = verdict_on([on_page(read_grid(image), image)])
    assert not len(verdict.best.route)
    assert (is_enough(verdict, 1), is_enough(verdict, 2)) == (False, True)


def test_a_grid_with_another_route_does_not_stand_in_for_the_best_reading():
    own, other = closed_maze(1), closed_maze(2)
    corridors, grid = on_page(read_corridors(own), own), on_page(read_grid(other), other)
    ends = np.array([(120.0, 120.0), (480.0, 480.0)])
    choices = sorted(choices_among([corridors, grid], *ends), key=lambda choice: choice.reading is grid)
    assert Verdict(choices).best.reading is corridors


def test_a_room_round_a_picture_is_one_candidate():
    sheet = grid_sheet(10, 10, closed=True)[0]
    sheet.box((185, 225), (455, 375), "white")
    sheet.box((305, 250), (320, 350), "black")
    image = sighting_on(sheet)
    assert sum(each.cues.room > 0 for each in candidate_ends(read_corridors(image), image)) == 1


def test_a_third_opening_in_the_ink_is_checked_by_another_reading(monkeypatch):
    """It may be a word beside the maze, which the ink has taken for more cells."""
    monkeypatch.setattr("mazevision.decide.SETTLED", (0,))
    sound, leaky = sighting_of(), sighting_of()
    leaky.wall[90:110, 264:296] = 0
    readings = [on_page(read_grid(each), each) for each in (sound, leaky)]
    assert [is_enough(verdict_on([each]), 1) for each in readings] == [True, False]


def test_a_point_in_a_maze_that_was_found_starts_no_further_search(monkeypatch):
    page, looks = kinds.hexagonal(0), []
    monkeypatch.setattr(
        survey, "label", lambda pixels, **options: looks.append(1) or label(pixels, **options)
    )
    read_scene(Page(page.pixels))
    unaided = len(looks)
    read_scene(Page(page.pixels), Fixes(starts=(tuple(page.plans[0].route[1]),)))
    assert len(looks) == 2 * unaided


def test_corridors_that_meet_in_a_wide_opening_keep_clear_of_the_wall_between_them():
    image = sighting_of(closed=True)
    image.wall[90:135, 254:306] = 0
    image.wall[99:140, 279:282] = 255
    reading = read_corridors(image)
    lines = np.linspace(*reading.points[reading.graph.edges.T], 60)
    assert np.linalg.norm(lines - (280, 99), axis=2).min() > 2.5


def test_a_grid_with_a_loop_is_read_again_where_another_reading_has_none(monkeypatch):
    monkeypatch.setattr("mazevision.decide.SETTLED", (0,))
    grid, tree = (on_page(read_grid(each), each) for each in (sighting_of(loops=6), sighting_of()))
    choices = sorted(choices_among([grid, tree], None, None), key=lambda each: each.reading is tree)
    monkeypatch.setattr(Verdict, "dissenters", set())
    assert is_enough(verdict_on([grid]), 2)
    assert not is_enough(Verdict(choices), 2)

import cv2
import numpy as np
from known_pages import plans
from known_pages.sheet import Sheet

from mazevision.vision.find.outline import cut_edges, with_bays
from mazevision.vision.find.strokes import winding_groups
from mazevision.vision.grid import read_grid
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import View

PITCH = 10


def test_a_corridor_along_the_pictures_edge_is_taken_in_and_a_margin_is_not():
    region = np.zeros((100, 100), np.uint8)
    region[:, :92] = 1
    region[30:70, :8] = 0
    outline = with_bays(region, PITCH)
    assert (outline[50, 4], outline[50, 96]) == (1, 0)


def test_the_pictures_edge_cuts_corridors_but_not_the_notches_of_a_zigzag_wall():
    wall, region = np.zeros((100, 100), np.uint8), np.ones((100, 100), np.uint8)
    wall[:, :2] = wall[:, -2:] = wall[-2:] = 255
    assert set(cut_edges(wall, region, PITCH)[:, 1]) == {0, 1}
    zigzag = np.array([(x, 6 * (x // 10 % 2)) for x in range(0, 101, 10)])
    assert not len(cut_edges(cv2.polylines(wall, [zigzag], False, 255, 2), region, PITCH))


def test_cells_between_a_grid_and_a_line_beside_it_are_no_part_of_it():
    sheet, plan = Sheet((300, 240)), plans.carve(plans.squares(8, 8), 1)
    sheet.maze(plan, (40, 40, 200, 200))
    sheet.line([(220, 60), (220, 120)], 2, "black")
    pixels, inside = sheet.page().pixels, np.zeros((240, 300), np.uint8)
    inside[38:203, 38:203] = inside[58:123, 200:223] = 255
    view = View(pixels, np.zeros(2), np.ones(2))
    assert read_grid(MazeImage(view, 255 - pixels[..., 0], inside, 20, ())).tiling.shape == (8, 8)


def test_a_stroke_that_hardly_winds_has_no_pitch_wider_than_itself():
    ink = np.zeros((400, 400), np.uint8)
    cv2.fillPoly(
        ink, [np.array([(20, 20), (380, 20), (380, 380), (210, 380), (200, 100), (190, 380), (20, 380)])], 255
    )
    (group,) = winding_groups(ink)
    assert group.pitch < 200

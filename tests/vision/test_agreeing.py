import cv2
import numpy as np

from mazevision.vision.tracing.agreeing import reconcile_walls


def masks(*rows):
    """Of the graph's lines, drawn as dots, and of the walls."""
    letters = np.array([list(row) for row in rows])
    return (letters == ".").view(np.uint8), (letters == "#").view(np.uint8)


def rooms(wall):
    return cv2.connectedComponents(1 - wall, connectivity=4)[0] - 1


def test_walls_that_agree_with_the_graph_stay_as_they_are():
    seeds, wall = masks("#########", "#       #", "# ..... #", "#     . #", "##### . #", "#########")
    assert np.array_equal(reconcile_walls(seeds, wall), wall)


def test_a_crack_between_two_corridors_is_mended():
    seeds, wall = masks(
        "#########", "# ..... #", "#       #", "###  ####", "#       #", "# ..... #", "#########"
    )
    left = reconcile_walls(seeds, wall)
    assert (rooms(wall), rooms(left)) == (1, 2)
    assert (left >= wall).all() and (left > wall).sum() <= 3


def test_a_passage_through_a_smudge_is_opened():
    seeds, wall = masks("#######", "#  #  #", "#.....#", "#  #  #", "#######")
    wall[2, 3] = 1
    assert rooms(reconcile_walls(seeds, wall)) == 1

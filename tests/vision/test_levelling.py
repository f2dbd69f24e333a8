import cv2
import numpy as np
import pytest

from mazevision.maze.curves import as_beziers
from mazevision.vision.tracing.levelling import levelling_homography

PHOTO = np.array([(0.98, -0.12, 60), (0.14, 1.02, 20), (1e-4, 2e-4, 1)])


def walls_at(degrees):
    """Return short walls in these directions all over a page, as a slanting photo shows them."""
    ways = [(np.cos(turn), np.sin(turn)) for turn in np.radians(degrees)]
    middles = 60 * (1 + np.array(list(np.ndindex(8, 8))))
    lines = [middle + np.outer((-20, 20), ways[at % len(ways)]) for at, middle in enumerate(middles)]
    return cv2.perspectiveTransform(np.reshape(lines, (1, -1, 2)), PHOTO).reshape(-1, 2, 2)


@pytest.mark.parametrize(("degrees", "step"), [((0, 90, 90), 90), ((0, 60, 120), 60), ((30, 90, 150), 30)])
def test_straight_walls_are_set_at_their_true_angles(degrees, step):
    lines = walls_at(degrees)
    homography = levelling_homography(list(map(as_beziers, lines)), 24)
    tails, heads = cv2.perspectiveTransform(lines, homography).swapaxes(0, 1)
    angles = np.angle((heads - tails) @ (1, 1j), deg=True)
    assert np.abs((angles + step / 2) % step - step / 2).max() < 1.5
    assert np.hypot(*(heads - tails).T).mean() == pytest.approx(40, rel=0.15)


def test_walls_that_run_every_way_are_left_as_they_are():
    walls = list(map(as_beziers, walls_at(range(0, 180, 11))))
    assert np.array_equal(levelling_homography(walls, 24), np.eye(3))

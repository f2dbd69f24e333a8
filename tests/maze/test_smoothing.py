import numpy as np

from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.smoothing import centre_line

WIDTH = 20
ALONG = np.arange(0, 601, 5.0)
BULGES = np.maximum(0, 1 - np.abs(ALONG % 120 - 60) / 10) * WIDTH / 8  # towards side turnings
ROOMY = np.full(len(ALONG), WIDTH / 2)


def dense(line):
    return points_along(line, np.linspace(0, distances_along(line)[-1], 2000))


def test_straight_corridor_gets_a_straight_line_with_the_same_ends():
    axis = np.column_stack([ALONG, BULGES])
    line = centre_line(axis, ROOMY, WIDTH)
    assert np.allclose(line[[0, -1]], axis[[0, -1]], atol=0.01)
    assert np.ptp(line[:, 1]) < 0.5


def test_ring_gets_an_arc_down_its_middle():
    ring = (150 + BULGES) * np.exp(1j * ALONG / 150)
    line = centre_line(np.column_stack([ring.real, ring.imag]).round(), ROOMY, WIDTH)
    assert np.abs(np.hypot(*dense(line).T) - 150).max() < BULGES.max() / 2
    turns = np.diff(np.unwrap(np.angle(np.diff(line @ (1, 1j)))))
    assert turns.min() > 0 and turns.max() < np.radians(15)


def test_line_keeps_off_the_walls_of_a_narrow_zigzag():
    axis = np.column_stack([ALONG, np.abs(ALONG % 20 - 10)])
    line = centre_line(axis, ROOMY / 5, WIDTH)
    assert np.linalg.norm(dense(line)[:, None] - dense(axis), axis=2).min(axis=1).max() < WIDTH / 10

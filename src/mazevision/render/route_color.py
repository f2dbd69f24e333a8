"""A colour for the route that stands out on its page."""

import numpy as np

from mazevision.formats.figure import BLACK, WHITE, Color
from mazevision.maze.graph import Floats, Mask, Pixels, Points
from mazevision.render.sampling import LUMA, colors_across, colors_at, spaced_points

# In order of preference. None is the green or the red of the ends.
ROUTE_COLORS = ((0, 95, 255), (255, 230, 0), (0, 225, 255), (235, 0, 160), (90, 0, 160), (255, 140, 0))
CLEAR_DIFFERENCE = 130  # between colours, as a distance in RGB
CLEAR_CONTRAST = 100  # in luma, against the floor, so that the route also shows on a grey printer
BUSY_FLOOR = 45  # the spread of its luma along the route
TINTED, SAME_HUE, COMMON = 40, 0.9, 0.3  # a distance from grey in RGB, a cosine, and a share of the maze
RARE = 0.05  # a share of the maze's pixels too small to be confused with the route
SAMPLES = 47  # a side; prime, so as not to fall in step with the walls


def route_colors(pixels: Pixels, path: Points) -> tuple[Color, Color | None]:
    """Return a colour that stands out along the path, and one for a casing where that is needed too."""
    floor = colors_at(pixels, spaced_points(path, 2 * SAMPLES))
    maze = colors_across(pixels, path, SAMPLES)
    choices = np.array(ROUTE_COLORS)[:, None]
    difference = np.sort(np.linalg.norm(choices - maze, axis=2))[:, int(RARE * len(maze))]
    contrast = np.sort(np.abs((choices - floor) @ LUMA))[:, len(floor) // 4]
    merit = np.minimum(np.minimum(difference / CLEAR_DIFFERENCE, contrast / CLEAR_CONTRAST), 1)
    merit[_shares_a_hue(maze)] /= 2
    color = ROUTE_COLORS[int(merit.argmax())]
    shades = np.sort(floor @ LUMA)
    if merit.max() == 1 and shades[-len(shades) // 8] - shades[len(shades) // 8] < BUSY_FLOOR:
        return color, None
    return color, BLACK if np.dot(color, LUMA) > 127 else WHITE


def _shares_a_hue(maze: Floats) -> Mask:
    """Return which route colours share a hue with the page: blue is lost on a night sky, however bright."""
    choices, tints = (rgb - rgb.mean(axis=1, keepdims=True) for rgb in (np.array(ROUTE_COLORS), maze))
    strengths = np.linalg.norm(tints, axis=1)
    is_alike = choices @ tints.T > SAME_HUE * np.outer(np.linalg.norm(choices, axis=1), strengths)
    return np.asarray((is_alike & (strengths > TINTED)).mean(axis=1) > COMMON)

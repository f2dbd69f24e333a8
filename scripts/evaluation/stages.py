"""At which stage the reading of a maze fails, found by putting its key's truth in at each in turn."""

import numpy as np

from evaluation.keys import Key
from mazevision.decide.answer import drawn_line
from mazevision.decide.choice import Choice, choose_ends
from mazevision.decide.ends import rank_ends
from mazevision.maze.graph import length_of
from mazevision.maze.polylines import points_along
from mazevision.maze.scene import Reading
from mazevision.vision.view import sample

ON_THE_MAZE = 0.4  # of the key's route, that lies in the box of a reading of its maze
INSIDE_OUT = 0.3  # of the key's route, that lies on what was read as wall


def share_in(reading: Reading, maze: dict) -> float:
    """Return the share of a maze's true route that lies in the reading's box."""
    low, high = reading.box + np.array([[-1], [1]]) * reading.pitch
    return float(((maze["route"] > low) & (maze["route"] < high)).all(axis=1).mean())


def is_right(key: Key, maze: dict, choice: Choice) -> bool:
    return key.is_right(maze, choice.end_points, drawn_line(choice.route))


def failing_stage(key: Key, maze: dict, answered: tuple[Reading, ...]) -> str | None:
    """Return the first stage at which the answered readings part from this maze of the key, if any."""
    reading = max(answered, key=lambda each: share_in(each, maze), default=None)
    if not reading or share_in(reading, maze) < ON_THE_MAZE:
        return "maze found"
    ranking, route = rank_ends(reading), np.array(maze["route"], float)
    if (own := choose_ends(reading, ranking)) and is_right(key, maze, own):
        return "direction" if own.route.exists and key.is_backwards(maze, drawn_line(own.route)) else None
    given = choose_ends(reading, ranking, route[:1], route[-1:])
    if is_right(key, maze, given):
        offered = (reading.points[[pair.start.node, pair.end.node]] for pair in ranking.pairs)
        is_offered = any(key.end_gap(maze, ends) < maze["reach"] for ends in offered)
        return "ends chosen" if is_offered else "ends offered"
    points = points_along(route, np.linspace(0, length_of(route), 500))
    clear_of_ends = np.linalg.norm(points[:, None] - route[[0, -1]], axis=2).min(axis=1) > maze["reach"]
    points = reading.wall_map.from_page(points[clear_of_ends])
    inside = sample(np.pad(reading.wall_map.inside, 1), points + 1) > 127
    if np.count_nonzero(inside & (sample(reading.wall_map.wall, points) > 127)) > INSIDE_OUT * len(points):
        return "floor or wall"
    if not inside.all():
        return "outline"
    return "walls" if given.route.exists else "false no-route"

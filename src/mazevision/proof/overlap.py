"""How well the line that is printed in one maze fits the route of another."""

import numpy as np

from mazevision.maze.graph import Points, kd_tree
from mazevision.maze.polylines import densify
from mazevision.proof.maze import Proof
from mazevision.proof.rooms import are_in_rooms

# In pitches.
SPACING = 0.3
# From the route to the nearer edge of the line, and to its further edge. Beyond lies another corridor.
NEARER_EDGE, FURTHER_EDGE = 0.6, 0.9
LOOSE_END = 1.5  # a line may begin a little outside the maze, a little within it, or anywhere in a room
MISFIT = 1.2  # by which the boxes round two readings of one maze may differ

OTHER_SIZE = 0.25  # by which two readings may differ in the pitch
FITTING_ROUNDS = 5


def route_overlap(answer: Proof | None, puzzle: Proof | None) -> float:
    """Return the share in which the answer's printed line and the puzzle's route coincide, at one size."""
    if not (answer and answer.printed and len(answer.printed.outline) and puzzle and puzzle.solution.path):
        return 0
    size, own_size = (np.ptp(each.box, axis=0) / each.pitch for each in (puzzle, answer))
    if not np.allclose(own_size, size, rtol=OTHER_SIZE, atol=MISFIT):
        return 0

    def in_pitches(maze: Proof, points: Points) -> Points:
        return np.asarray((points - maze.box[0]) / np.ptp(maze.box, axis=0).clip(1) * size)

    legs = in_pitches(answer, answer.printed.outline)
    steps = 2 + int(np.linalg.norm(np.diff(legs, axis=1), axis=2).max() / SPACING)
    whole_line = np.linspace(legs[:, 0], legs[:, 1], steps).reshape(-1, 2)
    whole_route = densify(in_pitches(puzzle, np.array(puzzle.solution.path)), SPACING)
    # A picture may hide a room in either reading.
    rooms = tuple(in_pitches(maze, room) for maze in (puzzle, answer) for room in maze.rooms)
    line, route = (points[~are_in_rooms(rooms, points)] for points in (whole_line, whole_route))
    if not (len(line) and len(route)):
        return 0
    unfitted, tree, ends = line, kd_tree(route), kd_tree(route[[0, -1]])
    moving = np.column_stack([line, np.ones(len(line))])
    for _ in range(FITTING_ROUNDS):
        fitted = moving @ np.linalg.lstsq(moving, route[tree.query(line)[1]])[0]
        if np.abs(fitted - unfitted).max() > MISFIT:
            break
        line = fitted

    def share_near(points: Points, others: Points, reach: float) -> float:
        points = points[ends.query(points)[0] > LOOSE_END]
        return float((kd_tree(others).query(points)[0] < reach).mean()) if len(points) else 0

    return min(share_near(line, route, FURTHER_EDGE), share_near(route, line, NEARER_EDGE))

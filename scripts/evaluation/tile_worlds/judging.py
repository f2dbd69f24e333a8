"""Making a world from a seed, and judging an answer to it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from evaluation.tile_worlds.documents import grid_world, spreadsheet, table
from evaluation.tile_worlds.games import lake, painted_scene, pixel_art, roguelike
from evaluation.tile_worlds.lookalikes import lookalike
from evaluation.tile_worlds.world import GOAL, START, TRAP, WALL, World, steps_between_ends, worn
from mazevision.maze.polylines import densify
from mazevision.maze.solution import Solution

LOOKS = {
    each.__name__: each
    for each in (pixel_art, painted_scene, lake, roguelike, grid_world, spreadsheet, table, lookalike)
}


def world_of(look: str, seed: int) -> World:
    dice = Random(f"{look} {seed}")
    return worn(dice, LOOKS[look](dice))


def outcome(world: World, mazes: Sequence[Solution]) -> str:
    """Return right, hedged, backwards, wrong, flagged or missed, as the manual's figures define them."""
    statuses = [maze.status for maze in mazes]
    if world.roles is None:
        return "wrong" if "solved" in statuses else "hedged" if statuses else "right"
    if len(mazes) == 1 and (direction := _direction(world, mazes[0])):
        if direction < 0 and world.is_directed:
            return "backwards"
        return "hedged" if "unsure" in statuses else "right"
    return "wrong" if "solved" in statuses else "flagged" if "unsure" in statuses else "missed"


def _direction(world: World, maze: Solution) -> int:
    """Return 1 for the right answer, -1 for that with its ends swapped, and else 0."""
    roles = world.roles

    def in_tiles(points: Sequence[tuple[float, float]]) -> np.ndarray:
        return ((points - world.box[0]) / np.ptp(world.box, axis=0) * roles.shape[::-1])[:, ::-1]

    def roles_at(places: np.ndarray) -> list[int]:
        return [roles[row, col] for row, col in places.astype(int).clip(0, np.subtract(roles.shape, 1))]

    direction = {(START, GOAL): 1, (GOAL, START): -1}.get(
        tuple(roles_at(in_tiles([maze.start, maze.end]))), 0
    )
    if (steps := steps_between_ends(roles)) is None or not maze.path:
        return direction if steps is None and not maze.path else 0
    line = in_tiles(maze.path)
    is_short = np.abs(np.diff(line, axis=0)).sum() < steps + 1
    return direction if is_short and not {WALL, TRAP} & set(roles_at(densify(line, 0.2))) else 0

"""An answered maze of any kind as a clean one, and the walls of it that could not be made out."""

from dataclasses import replace

import numpy as np

from mazevision.maze.clean_maze import CleanMaze
from mazevision.maze.graph import Graph, Nodes, Points, breadth_first, components
from mazevision.maze.scene import CLEAR, SOLID, Reading
from mazevision.maze.solution import Answer
from mazevision.render.vector.grids import clean_grid

# In pitches.
SHORTEST_CORRIDOR = 0.8  # a medial axis has shorter spurs, towards corners
WAY_ROUND = 1.5  # corridors that are joined within this distance of a doubtful wall do not depend on it

MOST_DOUBTS = 200  # that are looked into


def clean_maze(answer: Answer, reading: Reading | None, ringed: Points) -> CleanMaze:
    """Return the maze with rings at these places of its page. A text maze has no reading."""
    grid = answer.solution.grid
    if grid and not (reading and reading.tiling):
        return replace(clean_grid(grid), doubts=ringed / 2)
    assert reading
    if not (grid and reading.tiling):
        from mazevision.vision.tracing.walls import traced  # a grid is spared its libraries

        return traced(replace(answer, graph=answer.corridors), reading, ringed)
    tiles, routes = reading.tiling.node_tiles, []
    for path in answer.solution.other_paths:
        start, end = (_nearest(reading.points, np.array(point)) for point in (path[0], path[-1]))
        routes.append(tiles[breadth_first(answer.graph, start).route_to(end)])
    places, in_tiles = (
        np.vstack([each, each[reading.edges].mean(axis=1)]) for each in (reading.points, tiles)
    )
    rings = in_tiles[[_nearest(places, place) for place in ringed], ::-1] / 2
    return replace(clean_grid(grid, [route for route in routes if len(route)]), doubts=rings)


def walls_in_doubt(reading: Reading) -> Points:
    """Return the places, on or off the route, where it is unclear whether a wall parts two corridors."""
    points, edges = reading.points, reading.edges
    doubtful = np.flatnonzero((reading.blocked > CLEAR) & (reading.blocked < SOLID))
    doubtful = doubtful[np.argsort(np.abs(reading.blocked[doubtful] - (CLEAR + SOLID) / 2), kind="stable")]
    if reading.tiling or not len(doubtful):
        return np.asarray(points[edges[doubtful]].mean(axis=1))

    sure = edges[reading.blocked <= CLEAR]
    pieces, patches = (components(Graph(points, each)) for each in (sure, edges[doubtful]))
    lengths = np.bincount(
        pieces[sure[:, 0]], np.hypot(*(points[sure[:, 0]] - points[sure[:, 1]]).T), len(points)
    )
    is_corridor = lengths[pieces] > SHORTEST_CORRIDOR * reading.pitch
    is_between = np.bincount(patches[is_corridor], minlength=len(points)) > 1
    doubtful = doubtful[is_between[patches[edges[doubtful, 0]]]]
    firsts = np.sort(np.unique(patches[edges[doubtful, 0]], return_index=True)[1])
    places: list[Points] = []
    for edge in edges[doubtful[firsts[:MOST_DOUBTS]]]:
        place, sides = points[edge].mean(axis=0), np.flatnonzero(is_corridor & (patches == patches[edge[0]]))
        is_near = np.hypot(*(points - place).T) < WAY_ROUND * reading.pitch
        is_new = all(np.hypot(*(place - other)) > reading.pitch for other in places)
        if is_new and not _are_joined(Graph(points, sure[is_near[sure].any(axis=1)]), sides):
            places.append(place)
    return np.reshape(places, (-1, 2))


def _are_joined(graph: Graph, nodes: Nodes) -> bool:
    return not np.ptp(components(graph)[nodes])


def _nearest(points: Points, point: Points) -> int:
    return int(np.hypot(*(points - point).T).argmin())

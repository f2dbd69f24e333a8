"""An answered maze of any kind as a clean one, and the walls of it that could not be made out."""

from dataclasses import replace

import numpy as np

from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.graph import Graph, Points, breadth_first, components
from mazevision.maze.scene import CLEAR, SOLID, Reading
from mazevision.maze.solution import Answer
from mazevision.render.trace import trace_of
from mazevision.render.vector.grids import clean_grid

# In pitches.
SHORTEST_CORRIDOR = 0.8  # a medial axis has shorter spurs, towards corners
WAY_ROUND = 1.5  # corridors that are joined within this distance of a doubtful wall do not depend on it

MOST_DOUBTS = 200  # that are looked into


def clean_maze(answer: Answer, reading: Reading | None, ringed: Points) -> CleanMaze:
    """Return an answer's maze as clean lines, with rings at places of the page. Text has no reading."""
    grid = answer.solution.grid
    if grid and not (reading and reading.tiling):
        return replace(clean_grid(grid), doubts=ringed / 2)
    assert reading
    if not (grid and reading.tiling):
        from mazevision.vision.tracing.walls import trace_maze  # NetworkX is slow to import, for a grid

        drawn = trace_of(answer).routes
        is_start = {tuple(route.start): True for route in drawn}
        is_start |= {tuple(route.end): False for route in drawn if route.end is not None}
        ends = [DrawnEnd(np.array(point), is_start[point]) for point in is_start]
        lines = [line for route in drawn for line in route.stretches]
        return trace_maze(replace(answer, graph=answer.corridors), reading, lines, ends, ringed)
    tiles, routes = reading.tiling.node_tiles, []
    for path in answer.solution.other_paths:
        search = breadth_first(answer.graph, answer.node_at(path[0]))
        routes.append(tiles[search.route_to(answer.node_at(path[-1]))])
    places, in_tiles = (np.vstack([at, at[reading.edges].mean(axis=1)]) for at in (reading.points, tiles))
    rings = in_tiles[[np.hypot(*(places - place).T).argmin() for place in ringed], ::-1] / 2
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
    lengths = np.bincount(pieces[sure[:, 0]], Graph(points, sure).edge_lengths, len(points))
    is_corridor = lengths[pieces] > SHORTEST_CORRIDOR * reading.pitch
    is_between = np.bincount(patches[is_corridor], minlength=len(points)) > 1
    doubtful = doubtful[is_between[patches[edges[doubtful, 0]]]]
    firsts = np.sort(np.unique(patches[edges[doubtful, 0]], return_index=True)[1])
    places: list[Points] = []
    for edge in edges[doubtful[firsts[:MOST_DOUBTS]]]:
        place, sides = points[edge].mean(axis=0), np.flatnonzero(is_corridor & (patches == patches[edge[0]]))
        is_near = np.hypot(*(points - place).T) < WAY_ROUND * reading.pitch
        is_new = all(np.hypot(*(place - other)) > reading.pitch for other in places)
        if is_new and np.ptp(components(Graph(points, sure[is_near[sure].any(axis=1)]))[sides]) > 0:
            places.append(place)
    return np.reshape(places, (-1, 2))

"""The open room at a maze's start or finish, in which any way is as good as another."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import networkx as nx
import numpy as np

from mazevision.maze.graph import Mask, Points
from mazevision.maze.scene import Reading
from mazevision.maze.solution import Answer
from mazevision.maze.wall_map import WallMap
from mazevision.vision.arrays import blobs_in
from mazevision.vision.find.strokes import depths_in
from mazevision.vision.view import disc

Rooms = tuple[Points, ...]  # the corners of each, on the page

# In pitches.
SMALLEST_ROOM = 1.15  # from its middle to its walls
LETTER = 1.5  # a loose piece of ink that is smaller is no wall
STOUT = 0.9  # nor is ink that is wider

MOSTLY = 0.7  # of a picture lies on its mark


def find_end_rooms(answer: Answer, reading: Reading) -> Rooms:
    """Return the outline of the open room round the start and the finish, where they lie in one."""
    walls, ends = reading.wall_map, answer.graph.points[[answer.start_node, answer.end_node]]
    inner = [end for end in ends if not reading.opens_at(end)]
    if not (walls and inner):
        return ()
    pitch = reading.pitch / float(walls.step.mean())
    floor = ((walls.inside > 127) & ~_standing_walls(walls, reading.marks, pitch)).view(np.uint8)
    middles = cv2.distanceTransform(np.pad(floor, 1), cv2.DIST_L2, 5)[1:-1, 1:-1] > SMALLEST_ROOM * pitch
    if not middles.any():
        return ()
    rooms = cv2.distanceTransform((~middles).view(np.uint8), cv2.DIST_L2, 5) < SMALLEST_ROOM * pitch
    outlines, _ = cv2.findContours(rooms.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return tuple(
        walls.to_page(cv2.convexHull(outline)[:, 0].astype(float))
        for outline in outlines
        if any(cv2.pointPolygonTest(outline, walls.from_page(end).tolist(), True) > -pitch for end in inner)
    )


def _standing_walls(walls: WallMap, marks: Points, pitch: float) -> Mask:
    """Return the wall map less its letters and pictures: what is small, stout, or mostly on marks."""
    ink = (walls.wall > 127).view(np.uint8)
    pieces, stats = blobs_in(cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, disc(STOUT * pitch / 2)))
    marked = np.zeros_like(walls.wall)
    for centre, radius in zip(walls.from_page(marks[:, :2]), marks[:, 2] / walls.step.mean(), strict=True):
        cv2.circle(marked, centre.round().astype(int).tolist(), round(radius + pitch / 2), (1,), cv2.FILLED)
    on_marks = np.bincount(pieces[marked > 0], minlength=len(stats)) / stats[:, cv2.CC_STAT_AREA].clip(1)
    is_wall = (stats[:, 2:4].max(axis=1) > LETTER * pitch) & (on_marks < MOSTLY)
    is_wall[0] = False
    return np.asarray(is_wall[pieces])


def are_in_rooms(rooms: Rooms, points: Points) -> Mask:
    """Return which of the points lie in a room."""
    is_within = np.zeros(len(points), bool)
    for room in rooms:
        is_within |= depths_in(room[:, None], points) > 0
    return is_within


def without_loops_in(rooms: Rooms, graph: nx.Graph, route: Sequence[int]) -> nx.Graph:
    """Return the junction graph with one way through each room. Two ways into it are still two."""
    if not rooms:
        return graph
    within = nx.Graph((a, b) for a, b, line in graph.edges(data="points") if are_in_rooms(rooms, line).all())
    nx.set_edge_attributes(within, dict.fromkeys(pairwise(route), 0), "weight")  # the rest weigh 1
    spare = nx.difference(within, nx.minimum_spanning_tree(within))
    return nx.restricted_view(graph, [], list(spare.edges))

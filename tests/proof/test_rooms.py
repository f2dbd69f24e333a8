from types import SimpleNamespace

import cv2
import networkx as nx
import numpy as np
import pytest

from mazevision.maze.wall_map import WallMap
from mazevision.proof.rooms import are_in_rooms, find_end_rooms, without_loops_in
from mazevision.proof.second_routes import second_route

ROOM = np.array([(0, 0), (4, 0), (4, 4), (0, 4)], float)


def graph_of(*corridors):
    graph = nx.Graph()
    for line in corridors:
        graph.add_edge(line[0], line[-1], points=np.array(line, float), length=len(line))
    return graph


def test_a_way_round_within_the_room_is_no_second_route_and_a_second_door_is():
    start, door, corner, goal = (-3, 1), (1, 1), (3, 1), (2, 2)
    corridors = [(start, door), (door, goal), (door, corner), (corner, goal)]
    route = [start, door, goal]
    assert second_route(graph_of(*corridors), route)
    assert not second_route(without_loops_in((ROOM,), graph_of(*corridors), route), route)
    two_doors = graph_of(*corridors, (start, (-3, -2), (3, -2), corner))
    assert second_route(without_loops_in((ROOM,), two_doors, route), route)[:2] == [start, corner]


@pytest.mark.parametrize(("is_solid", "mark_radius"), [(True, 14), (True, 0), (False, 14)])
def test_a_room_reaches_its_walls_past_a_picture_that_is_solid_or_marked(is_solid, mark_radius):
    wall = np.zeros((110, 110), np.uint8)
    for inset in (0, 10, 20, 30):
        cv2.rectangle(wall, (inset, inset), (109 - inset, 109 - inset), 255)
    cv2.drawMarker(wall, (55, 55), 255, cv2.MARKER_STAR, 24)
    if is_solid:
        cv2.circle(wall, (55, 55), 16, 255, cv2.FILLED)

    def rooms(marks):
        walls = WallMap(wall, np.full_like(wall, 255), np.zeros(2), np.ones(2))
        reading = SimpleNamespace(wall_map=walls, pitch=10, marks=marks, opens_at=lambda end: end[0] == 0)
        graph = SimpleNamespace(points=np.array([(0.0, 5), (55, 55)]))
        return find_end_rooms(SimpleNamespace(graph=graph, start_node=0, end_node=1), reading)

    places = np.array([(36, 36), (74, 55), (25, 55)])
    assert are_in_rooms(rooms(np.array([(55.0, 55, mark_radius)])), places).tolist() == [True, True, False]
    assert bool(rooms(np.empty((0, 3)))) == is_solid

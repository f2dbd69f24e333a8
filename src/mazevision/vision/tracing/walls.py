"""A maze of any shape as smooth strokes, traced from its wall map and made to agree with its graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.curves import fit_beziers
from mazevision.maze.graph import Graph, Nodes, Pixels, Points, components
from mazevision.maze.junctions import LONGEST_SPUR, junction_graph
from mazevision.maze.scene import Reading
from mazevision.maze.solution import Answer
from mazevision.vision.arrays import wider_than
from mazevision.vision.grid.rectify import apply_homography
from mazevision.vision.tracing.agreeing import reconcile_walls
from mazevision.vision.tracing.centre_lines import TOLERANCE, centre_lines, fit_strokes
from mazevision.vision.tracing.levelling import levelling_homography
from mazevision.vision.view import disc, square, values_at

TRACING_PITCH, LONGEST_SIDE = 24, 5000  # pixels
PIPE_RIM = 3  # pixels

# In pitches.
SMALLEST_WALL = 0.6  # across; a smaller one that stands alone is a speck or a mark
WALL_DEPTH = (0.1, 0.45)  # the least and the most of a wall, behind its face, that its stroke stands for
SLIVER = 0.3  # the radius of the smallest area inside a thick wall that is drawn as one
CLOSING = 0.5  # a wall up to twice as thick as this is one stroke
NARROWEST_GAP = 0.45  # that a passage is given between the tips of walls
CORRIDOR = 0.85  # the clear width between strokes, as a rule
PIPE_WIDTH = 0.55  # of corridors that pass over each other, at most

NEARLY_SQUARE = np.radians(28)  # an arrow so near an axis looks tidier along it


@dataclass(frozen=True, eq=False)
class _Plane:
    """A maze's wall map and graph at the scale of tracing."""

    corner: Points  # on the page
    wall: Pixels  # masks of 0 and 1
    inside: Pixels
    graph: Graph
    openings: Points
    pitch: float
    scale: float  # its pixels to one of the page's

    def from_page(self, points: Points) -> Points:
        return (points - self.corner) * self.scale


def trace_maze(
    answer: Answer, reading: Reading, routes: Sequence[Points], ends: Sequence[DrawnEnd], doubts: Points
) -> CleanMaze:
    """Return a maze drawn clean and level, with the routes, ends and doubts that are given on its page."""
    plane = _tracing_plane(answer, reading)
    graph, corridor, passages = plane.graph, CORRIDOR, _passages(answer)
    solids: list[Points] = []
    if values_at(plane.wall, graph.points[graph.edges[:, 0]]).mean() > 0.5:  # lines to follow
        walls = fit_strokes(graph, plane.pitch)
    elif len(answer.tunnels):
        corridor = min(reading.corridor_width / reading.pitch, PIPE_WIDTH)
        walls = _pipe_outlines(plane, passages, answer.tunnels, corridor * plane.pitch)
    else:
        depth = _wall_depth(plane)
        exits, exterior = _exits(plane, depth)
        clear = _line_mask(plane, np.vstack([graph.points[passages], exits]), NARROWEST_GAP * plane.pitch)
        wall, solid = _wall_faces(plane, _reconciled_walls(plane, exits, exterior), depth)
        walls, solids = centre_lines(wall, plane.pitch, clear), _curved_outlines(solid, plane.pitch)

    level = levelling_homography(walls, plane.pitch)

    def in_pitches(points: Points) -> Points:
        return apply_homography(points, level) / plane.pitch if len(points) else points

    def end_at(point: Points, is_start: bool) -> DrawnEnd:
        outward = _way_out(plane, point)
        if outward is None:
            return DrawnEnd(in_pitches(point), is_start)
        angle = float(np.angle((in_pitches(point + outward) - in_pitches(point)) @ (1, 1j)))
        if abs(angle - (nearest := np.pi / 2 * round(angle / (np.pi / 2)))) < NEARLY_SQUARE:
            angle = nearest
        return DrawnEnd(in_pitches(point), is_start, np.array([np.cos(angle), np.sin(angle)]))

    return CleanMaze(
        walls=list(map(in_pitches, walls)),
        ends=[end_at(plane.from_page(end.point), end.is_start) for end in ends],
        routes=[in_pitches(plane.from_page(line)) for line in routes],
        corridor=corridor,
        is_curved=True,
        solids=list(map(in_pitches, solids)),
        doubts=in_pitches(plane.from_page(doubts)),
    )


def _tracing_plane(answer: Answer, reading: Reading) -> _Plane:
    """Return a maze's wall map and graph, cropped and resampled to the scale of tracing."""
    wall_map, points = reading.wall_map, answer.graph.points
    assert wall_map is not None
    margin = 2 * reading.pitch + reading.clearance.max()
    corner, size = points.min(axis=0) - margin, np.ptp(points, axis=0) + 2 * margin
    scale = min(TRACING_PITCH / reading.pitch, LONGEST_SIDE / size.max())
    from_map = scale * np.column_stack([np.diag(wall_map.step), wall_map.to_page(np.zeros(2)) - corner])
    width, height = (scale * size).astype(int).tolist()
    wall, inside = (
        (cv2.warpAffine(each, from_map, (width, height)) > 127).view(np.uint8)
        for each in (wall_map.wall, wall_map.inside)
    )
    graph = Graph((points - corner) * scale, answer.graph.edges)
    openings = graph.points[np.intersect1d(reading.openings, graph.edges)]  # a fix may have shut some
    return _Plane(corner, wall, inside, graph, openings, scale * reading.pitch, scale)


def _passages(answer: Answer) -> Nodes:
    """Return the open edges, but for the spurs that a medial axis has towards corners."""
    corridors = junction_graph(answer).edges(data="nodes")
    return np.array([pair for *_, nodes in corridors for pair in pairwise(nodes)], int).reshape(-1, 2)


def _wall_depth(plane: _Plane) -> float:
    """Return the usual thickness of the walls, within limits."""
    depths = _distance_to(plane.inside > plane.wall)[(plane.wall & plane.inside) > 0]
    usual = 4 * np.median(depths) if len(depths) else 0  # depth is spread evenly up to a wall's middle
    return float(np.clip(usual, *np.multiply(WALL_DEPTH, plane.pitch)))


def _exits(plane: _Plane, depth: float) -> tuple[Points, Pixels]:
    """Return a line from each opening to the space round the maze, and the mask of that space."""
    exterior = (_distance_to(plane.inside > 0) > depth).view(np.uint8)
    shore = np.argwhere(cv2.erode(exterior, disc(1)) < exterior)[:, ::-1]
    exits = [(point, shore[np.hypot(*(shore - point).T).argmin()]) for point in plane.openings]
    return np.reshape(exits, (-1, 2, 2)), exterior


def _reconciled_walls(plane: _Plane, exits: Points, exterior: Pixels) -> Pixels:
    """Return the walls, open wherever the graph has a passage, and shut everywhere else."""
    lines, pieces = plane.graph.points[plane.graph.edges], components(plane.graph)[plane.graph.edges[:, 0]]
    lengths = np.bincount(pieces, np.hypot(*(lines[:, 0] - lines[:, 1]).T))
    corridors = lines[lengths[pieces] > LONGEST_SPUR * plane.pitch]
    seeds = exterior | _line_mask(plane, np.vstack([corridors, exits]))
    speck = SMALLEST_WALL * plane.pitch
    return wider_than(speck, reconcile_walls(seeds, wider_than(speck, plane.wall)))


def _wall_faces(plane: _Plane, wall: Pixels, depth: float) -> tuple[Pixels, Pixels]:
    """Return masks of the walls to an even depth behind the floor, and of the insides of thick ones.

    Whatever lies further from the floor goes: artwork outside, and the scenery that a road runs through.
    """
    _, rooms = cv2.connectedComponents(plane.inside & (1 - wall), connectivity=4)
    walked = values_at(rooms, plane.graph.points[plane.graph.edges.ravel()])
    floor = np.isin(rooms, walked[walked > 0], kind="table")
    # Closed first, or the outer wall would have a dent opposite each wall that meets it.
    reach = CLOSING * plane.pitch
    beyond = _distance_to(_distance_to(_distance_to(floor) > reach) > reach)
    faces = (wall > 0) & (beyond <= depth + 1)

    count, labels = cv2.connectedComponents((beyond > depth + 1).view(np.uint8), connectivity=4)
    areas = np.asarray(labels, np.int32)
    is_wide = np.bincount(areas[beyond > depth + SLIVER * plane.pitch], minlength=count) > 0
    is_sliver = ~is_wide[areas] & (areas > 0)
    is_wide[areas[0, 0]] = False
    solid = cv2.dilate(is_wide[areas].view(np.uint8), disc(depth / 2))
    return (faces | is_sliver).view(np.uint8), solid


def _pipe_outlines(plane: _Plane, passages: Nodes, tunnels: Nodes, width: float) -> list[Points]:
    """Return the outlines of corridors drawn as pipes, broken where a tunnel passes under another."""
    graph, numbering = plane.graph, np.array([1 << 32, 1])
    is_tunnel = np.isin(np.sort(passages) @ numbering, np.sort(tunnels) @ numbering)
    upper, lower = (_line_mask(plane, graph.points[edges]) for edges in (passages[~is_tunnel], tunnels))
    steps = np.abs(np.diff(graph.points[graph.edges], axis=1)[:, 0])
    is_square = np.quantile(steps.min(axis=1) / (steps.max(axis=1) + 1e-9), 0.9) < 0.1

    def widened(mask: Pixels, reach: float) -> Pixels:
        return cv2.dilate(mask, square(reach) if is_square else disc(reach))

    outer = width / 2 + PIPE_RIM
    mouths, doors = (
        widened(_line_mask(plane, np.stack([points, points], axis=1)), outer + 1)
        for points in (graph.points[tunnels.ravel()], plane.openings)
    )
    decks = widened(upper, outer) > (widened(upper, width / 2) | mouths)
    sides = widened(upper | lower, outer) > widened(upper | lower, width / 2)
    rims = ((decks | sides) > doors).view(np.uint8)
    spacing = plane.pitch / 2 if is_square else plane.pitch  # square ones lie close
    return centre_lines(rims, spacing, np.zeros_like(rims))


def _curved_outlines(solid: Pixels, pitch: float) -> list[Points]:
    """Return the outlines of the areas in a mask, as Béziers."""
    contours, _ = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [
        fit_beziers(np.vstack([each[:, 0], each[0]]).astype(float), TOLERANCE * pitch) for each in contours
    ]


def _way_out(plane: _Plane, point: Points) -> Points | None:
    """Return a unit vector from an opening to free space; None where the point has no such way."""
    if np.hypot(*(plane.openings - point).T).min(initial=np.inf) > plane.pitch / 2:
        return None
    angles = np.radians(np.arange(0, 360, 5))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    steps = np.arange(plane.pitch, max(plane.inside.shape), plane.pitch / 2)
    is_free = values_at(plane.inside, point + steps[:, None, None] * ways).max(axis=0) == 0
    if is_free.mean() < 1 / 4:
        return None
    middle = np.argmax(ways @ ways[is_free].sum(axis=0))
    return ways[middle] if is_free[middle] else None


def _line_mask(plane: _Plane, lines: Points, width: float = 1) -> Pixels:
    """Return a mask of 0 and 1, as large as the plane, with these line segments drawn in."""
    segments, thickness = list(np.rint(lines).astype(np.int32)), max(round(width) - 1, 1)
    return cv2.polylines(np.zeros_like(plane.wall), segments, False, (1,), thickness, cv2.LINE_4)


def _distance_to(mask: Pixels) -> Pixels:
    """Return each pixel's distance to the nearest that is set in the mask."""
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)

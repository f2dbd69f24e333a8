"""One painter for each rule, and for the pages that have none."""

import math
from itertools import pairwise

import networkx as nx
import numpy as np
from training.dice import Dice

from styles.classroom.kit import LANDSCAPE
from styles.mazes import Maze, squares
from styles.painting import Painting, arrow, emoji
from styles.rules.kit import Puzzle, add_loops, broken_at_jumps, shut


def one_way_streets(dice: Dice) -> Painting:
    """Arrows in the corridors, some of which shut the short cuts."""
    page = Puzzle(dice, "Never go against an arrow.")
    maze, doors, route = page.carve()
    add_loops(dice, maze, route, dice.randint(3, 8))
    streets, arrows = maze.graph.to_directed(), {}

    def point(before: int, cell: int, after: int) -> bool:
        is_straight = math.dist(maze.centres[[before, after]].mean(axis=0), maze.centres[cell]) < 1
        if fits := is_straight and maze.graph.degree[cell] == 2 and cell not in arrows:
            arrows[cell] = maze.centres[after] - maze.centres[before]
            streets.remove_edges_from([(after, cell), (cell, before)])
        return fits

    while (way := nx.shortest_path(streets, route[0], route[-1])) != route:
        back = way[::-1]
        if not any(point(*back[at - 1 : at + 2]) for at in range(1, len(way) - 1) if back[at] not in route):
            break
    share = dice.uniform(0.2, 0.7)
    for cell in maze.graph:
        if dice.chance(share) and len(beside := list(maze.graph[cell])) == 2:
            if cell not in way:
                point(beside[0], cell, beside[1])
            elif cell in way[1:-1]:
                point(*way[way.index(cell) - 1 :][:3])
    page.draw(maze, doors, way)
    sprite = arrow(dice, page.colour())
    for cell, (across, down) in arrows.items():
        page.lay(sprite, maze, [cell], math.atan2(down, across))
    return page


def _with_stops(page: Puzzle, count: int, *, is_ordered: bool) -> tuple[Maze, list[int]]:
    """Draw a maze with loops, and return it with the cells that its route must pass."""
    maze, doors, route = page.carve()
    add_loops(page.dice, maze, route, page.dice.randint(2, 6))
    ways = sorted(nx.all_simple_paths(maze.graph, route[0], route[-1]), key=len)
    meant = page.dice.choice(ways[len(ways) // 2 :])[2:-2]
    aside = [cell for cell in meant if cell not in ways[0]] or meant
    stops = sorted({page.dice.choice(aside), *page.dice.sample(meant[::2], count - 1)}, key=meant.index)
    passed = ([cell for cell in way if cell in stops] for way in ways)
    is_right = [own == stops if is_ordered else len(own) == len(stops) for own in passed]
    page.draw(maze, doors, ways[is_right.index(True)])
    return maze, stops


def collect_them_all(dice: Dice) -> Painting:
    """Like tokens to pick up, with no corridor walked twice."""
    page = Puzzle(dice, "Collect them all on your way.")
    maze, stops = _with_stops(page, dice.randint(3, 7), is_ordered=False)
    page.lay(page.tokens(1)[0], maze, stops)
    return page


def numbers_in_order(dice: Dice) -> Painting:
    """Numbers to pass from 1 upwards."""
    page = Puzzle(dice, "Pass the numbers in order.")
    maze, stops = _with_stops(page, dice.randint(3, 8), is_ordered=True)
    for sprite, cell in zip(page.labels(range(1, len(stops) + 1)), stops, strict=True):
        page.lay(sprite, maze, [cell])
    return page


def _in_parts(dice: Dice, maze: Maze, route: list[int], count: int) -> list[list[int]]:
    """Cut the route with walls, and return the inner cells of each part of the maze, from the start's on."""
    cuts = [round(len(route) * (at + dice.uniform(-0.15, 0.15)) / count) for at in range(1, count)]
    for at in cuts:
        shut(maze, route[at - 1], route[at])
    parts = (nx.node_connected_component(maze.graph, route[at]) for at in (0, *cuts))
    return [sorted(part - {route[0], route[-1]}) for part in parts]


def portals(dice: Dice) -> Painting:
    """Pairs of like pictures, letters or numbers, without which there is no way through."""
    page = Puzzle(dice, "Jump from a sign to its twin.")
    maze, doors, route = page.carve()
    parts = [dice.sample(part, 2) for part in _in_parts(dice, maze, route, dice.randint(2, 4))]
    jumps = [(before[1], after[0]) for before, after in pairwise(parts)]
    page.draw(maze, doors, *broken_at_jumps(maze, jumps, route[0], route[-1]))
    signs = page.tokens(3) if dice.chance(0.6) else page.labels(dice.choice(["123", "ABC"]))
    for sprite, cells in zip(signs, jumps, strict=False):
        page.lay(sprite, maze, cells)
    return page


def two_floors(dice: Dice) -> Painting:
    """Two mazes side by side, and stairs that lead to the same square of the other."""
    page, across = Puzzle(dice, "Take the stairs.", LANDSCAPE), dice.randint(5, 9)
    page.pitch = int(page.size[0] * 0.4 / across)
    lower, upper = (squares(page.at(x, 0.22).round(), across, across, page.pitch) for x in (0.06, 0.54))
    maze, above, count = Maze(dice, lower), Maze(dice, upper), across**2
    maze.cells, maze.centres = lower + upper, np.vstack([maze.centres, above.centres])
    maze.sides |= {side: [cell + count for cell in cells] for side, cells in above.sides.items()}
    maze.graph = nx.union(maze.graph, nx.relabel_nodes(above.graph, lambda cell: cell + count))
    first, last = dice.randrange(across), 2 * count - 1 - dice.randrange(across)
    doors = [
        page.open(maze, maze.centres[cell] + (0, way * page.pitch)) for cell, way in ((first, -1), (last, 1))
    ]
    stairs = dice.sample(range(across, count - across), dice.choice([1, 3]))
    for one, other, floor in zip(stairs, stairs[1:], (0, count), strict=False):
        way = nx.shortest_path(maze.graph, one + floor, other + floor)
        shut(maze, *way[len(way) // 2 - 1 :][:2])
    jumps = [(cell, cell + count) for cell in stairs]
    if nx.number_of_isolates(maze.graph) or not nx.has_path(
        nx.compose(maze.graph, nx.Graph(jumps)), first, last
    ):
        return two_floors(dice)
    page.draw(maze, page.ends_at(doors), *broken_at_jumps(maze, jumps, first, last))
    ladder = emoji(dice, "🪜🌀🚪", outline=page.is_black)
    signs = dice.choice([[ladder] * 3, page.tokens(1) * 3, page.labels("ABC")])
    for sprite, cells in zip(signs, jumps, strict=False):
        page.lay(sprite, maze, cells)
    return page


def wrap_round(dice: Dice) -> Painting:
    """Gaps in the left and right walls that face each other, and lead into each other."""
    page = Puzzle(dice, "Go out at one side, and come in at the other.")
    page.manner = "lines" if page.manner == "paths" else page.manner
    maze, doors, route = page.carve(is_square=True)
    near, _ = _in_parts(dice, maze, route, 2)
    rows = np.arange(len(maze.cells)).reshape(len(np.unique(maze.centres[:, 1])), -1)[1:-1, [0, -1]].tolist()
    if not (across := [row for row in rows if (row[0] in near) != (row[1] in near)]):
        return wrap_round(dice)
    jumps = {tuple(row) for row in [dice.choice(across), *dice.sample(rows, dice.randint(0, 2))]}
    for cells in jumps:
        for cell, way in zip(cells, (-1, 1), strict=True):
            maze.open_near(maze.centres[cell] + (way * page.pitch / 2, 0))
    page.draw(maze, doors, *broken_at_jumps(maze, sorted(jumps), route[0], route[-1]))
    return page


def decorated(dice: Dice, *, is_blocked: bool = False) -> Painting:
    """A maze with one route, or none, and small pictures that mean nothing."""
    page = Puzzle(dice, "Find the way through.")
    maze, doors, route = page.carve()
    if is_blocked:
        _in_parts(dice, maze, route, 2)
    page.draw(maze, doors, *([] if is_blocked else [route]))
    cells, signs = (
        dice.sample(sorted(set(maze.graph) - {route[0], route[-1]}), dice.randint(3, 12)),
        page.tokens(3),
    )
    for cell in cells:
        page.lay(dice.choice(signs[: 1 + len(cells) % 3]), maze, [cell])
    return page


def picture_in_most_cells(dice: Dice) -> Painting:
    """Dots or pictures nearly everywhere, as in an arcade game, and several routes."""
    page = Puzzle(dice, "Find the shortest way.")
    maze, doors, route = page.carve()
    add_loops(dice, maze, route, dice.randint(1, 4))
    page.draw(maze, doors, nx.shortest_path(maze.graph, route[0], route[-1]))
    signs, share = page.tokens(dice.randint(1, 4)), dice.uniform(0.6, 1)
    page.room *= dice.uniform(0.4, 1)
    for cell in maze.graph:
        if dice.chance(share):
            page.lay(dice.choice(signs), maze, [cell])
    return page

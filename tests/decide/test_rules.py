"""Tokens, arrows and jumps, on literal mazes."""

import random
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from decide.literal import TILE, place, reading_of

from mazevision.decide import decide
from mazevision.decide.puzzles import rank_ends_without_tokens
from mazevision.formats.node_link import export_graph
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.graph import Graph
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.rules import MOST_TOKENS, Rules, Token
from mazevision.maze.scene import Candidate, Cues, Scene
from mazevision.play.rules import Direction
from mazevision.play.walk import Walk
from mazevision.proof.maze import proof_maze

HEADINGS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}
# From S there is a short way down the left side, and a long one round the right.
RING = ["#S#######", "#       #", "# ##### #", "# #   # #", "# # ### #", "#       #", "#E#######"]
PARTED = ["#S#####", "#     #", "#######", "#     #", "#######", "#     #", "#####E#"]


def drawn(rows, *marks):
    """The rows with a letter on each of these tiles."""
    tiles = np.array([list(row) for row in rows])
    for row, col, letter in marks:
        tiles[row, col] = letter
    return tiles


def maze_of(tiles, shift=0):
    """Any other letter than S and E is a token: a digit is a number, and one of ><^v an arrow."""
    reading, offset = reading_of(tiles), np.array([shift * TILE, 0])
    tokens = tuple(
        Token(
            place(*tile) + offset,
            ord(letter),
            int(letter) if letter.isdigit() else None,
            heading and np.array(heading),
        )
        for tile, letter in np.ndenumerate(tiles)
        if letter not in "# SE"
        for heading in [HEADINGS.get(letter)]
    )
    tiling = replace(reading.tiling, corners=reading.tiling.corners + offset)
    return replace(reading, points=reading.points + offset, tiling=tiling, tokens=tokens)


def answer_to(tiles, fixes=NO_FIXES):
    (answer,) = decide(Scene((maze_of(tiles),), ""), fixes).answers
    return answer


def rule_doubts(answer):
    """Those that the fitted models raise, of so small a maze, are left out."""
    of_rules = Concern.TOKENS, Concern.MANY_TOKENS, Concern.ARROWS, Concern.JUMP, Concern.NO_WAY
    return [doubt.concern for doubt in answer.doubts if doubt.concern in of_rules]


def passes(answer, *tiles):
    return [tile[:2] in answer.solution.grid.route for tile in tiles]


STARS = [(1, 5, "*"), (3, 7, "*"), (5, 5, "*")]


def test_an_arrow_shuts_the_short_way():
    answer = answer_to(drawn(RING, (3, 1, "^"), (1, 5, ">")))
    assert not rule_doubts(answer) and answer.solution.unique
    assert passes(answer, (3, 1), (3, 7)) == [False, True]


def test_arrows_hold_beside_a_place_to_pass_and_give_way_to_a_one_way_passage():
    tiles = drawn(RING, (3, 1, "^"), (1, 5, ">"))
    assert passes(answer_to(tiles, Fixes(vias=(place(5, 3),))), (3, 1), (3, 7)) == [False, True]
    down = place(1, 1), place(5, 1)
    assert passes(answer_to(tiles, Fixes(one_ways=(down,))), (3, 1), (3, 7)) == [True, False]


def test_like_tokens_are_collected_and_the_other_readings_are_offered():
    answer = answer_to(drawn(RING, *STARS))
    assert all(passes(answer, *STARS)) and answer.other_rules == ("avoid", "none")
    assert rule_doubts(answer) == [Concern.TOKENS]
    for rule in answer.other_rules:
        chosen = answer_to(drawn(RING, *STARS), Fixes(rules=(rule,)))
        assert not rule_doubts(chosen) and not any(passes(chosen, *STARS))


def test_collecting_is_sure_where_the_tokens_cannot_be_avoided():
    rows = ["#S#######", "#       #", "####### #", *RING[1:]]
    answer = answer_to(drawn(rows, (1, 5, "*"), (3, 3, "*"), (5, 1, "*")))
    assert not rule_doubts(answer) and passes(answer, (5, 1), (5, 7)) == [True, False]


def test_things_that_differ_are_collected_only_where_one_route_passes_them_all():
    fruit = (1, 3, "a"), (1, 5, "b"), (3, 7, "c"), (5, 5, "d")
    assert all(passes(answer_to(drawn(RING, *fruit)), *fruit))
    assert not answer_to(drawn(RING, *fruit, (3, 5, "e"))).rules


def test_numbers_are_passed_in_order_though_that_means_turning_back():
    route = answer_to(drawn(RING, (5, 5, "1"), (3, 7, "2"), (1, 5, "3"))).solution.grid.route
    assert route.index((5, 5)) < route.index((3, 7)) < route.index((1, 5))


def test_signs_that_were_not_read_leave_a_choice_of_routes_open():
    signs = (3, 1, "a"), (1, 5, "b"), (3, 5, "c")
    assert rule_doubts(answer_to(drawn(RING, *signs))) == [Concern.TOKENS]
    assert not rule_doubts(answer_to(drawn(RING, *signs, (4, 7, "#"))))


def test_a_series_whose_order_is_a_guess_is_followed_with_a_doubt():
    numbers = (1, 5, "1"), (3, 7, "2"), (5, 5, "3")
    maze = maze_of(drawn(RING, *numbers))
    guessed = replace(maze, tokens=tuple(token._replace(is_guess=True) for token in maze.tokens))
    for reading, doubts in ((maze, []), (guessed, [Concern.TOKENS])):
        (answer,) = decide(Scene((reading,), "")).answers
        assert all(passes(answer, *numbers)) and rule_doubts(answer) == doubts


def test_things_in_dead_ends_or_in_a_maze_with_one_route_change_no_route():
    plain = answer_to(drawn(RING)).solution.path
    in_dead_end = answer_to(drawn(RING, (3, 3, "*"), (3, 5, "*"), (4, 3, "*")))
    assert in_dead_end.solution.path == plain and "collect" in in_dead_end.other_rules
    perfect = answer_to(drawn(RING, *STARS, (4, 7, "#")))
    assert perfect.solution.path == plain and not rule_doubts(perfect)


def test_too_many_tokens_are_named_as_such():
    rows = ["#S" + "#" * 29, *["#" + " " * 29 + "#", "# " * 15 + "#", "#" + " " * 29 + "#"], "#E" + "#" * 29]
    answer = answer_to(drawn(rows, *((1, 3 + 2 * at, "*") for at in range(MOST_TOKENS + 1))))
    assert Concern.MANY_TOKENS in rule_doubts(answer)


PORTALS = (1, 5, "a"), (3, 1, "a"), (3, 5, "b"), (5, 1, "b")


def test_twins_are_jumped_between_only_where_every_token_has_one():
    maze = (answer := answer_to(drawn(PARTED, *PORTALS))).solution
    assert not rule_doubts(answer)
    assert [(line[-1], after[0]) for line, after in pairwise(maze.stretches)] == [
        (place(1, 5), place(3, 1)),
        (place(3, 5), place(5, 1)),
    ]
    assert maze.path == sum(maze.stretches, ())
    assert answer_to(drawn(PARTED, *PORTALS, (1, 3, "c"))).solution.status == "no-route"
    assert answer_to(drawn(PARTED, *PORTALS), Fixes(rules=("none",))).solution.status == "no-route"


def test_a_route_that_needs_none_of_a_mazes_portals_is_doubted():
    rows = ["#S#######", "#       #", "# #######", "# #     #", "# #######", "# #     #", "#E#######"]
    answer = answer_to(drawn(rows, (1, 7, "a"), (3, 3, "a"), (3, 7, "b"), (5, 3, "b")))
    assert (Concern.UNREACHED, place(1, 7)) in [(each.concern, each.place) for each in answer.doubts]


def test_the_tokens_that_have_no_twin_are_the_ends_of_a_closed_maze():
    maze = maze_of(drawn(["#######", *PARTED[1:-1], "#######"], *PORTALS, (1, 1, "s"), (5, 5, "f")))
    marks = tuple(Candidate(maze.nearest_node(each.place), Cues(inner_mark=1)) for each in maze.tokens)
    best = rank_ends_without_tokens(replace(maze, candidates=marks)).best
    assert [tuple(maze.points[end.node]) for end in (best.start, best.end)] == [place(1, 1), place(5, 5)]


def test_a_maze_that_the_user_blocks_gains_no_route_by_its_decorations():
    blocks = tuple(WallFix(True, (place(*tile),)) for tile in ((2, 1), (2, 7)))
    assert not answer_to(drawn(RING, (1, 5, "a"), (5, 5, "a")), Fixes(walls=blocks)).solution.path


def test_gaps_that_face_each_other_wrap_round():
    rows = ["#S#####", "#     #", "# #####", "  #    ", "##### #", "#     #", "#####E#"]
    answer = answer_to(drawn(rows))
    assert [line[0] for line in answer.solution.stretches] == [place(0, 1), place(3, 6)]
    assert rule_doubts(answer) == [Concern.JUMP]
    assert not answer_to(drawn(rows, (3, 6, "#"), (5, 6, " "))).solution.path


def test_floors_are_one_maze_by_their_stairs_or_by_a_link():
    stairs = (1, 5, "H"), (3, 1, "H"), (5, 3, "H")
    lower = ["#S#####", "#     #", "#######", "#     #", "# #####", "#     #", "#######"]
    upper = ["#######", "#     #", "# #####", "#     #", "#######", "#     #", "#####E#"]
    by_stairs = decide(Scene((maze_of(drawn(lower, *stairs)), maze_of(drawn(upper, *stairs), 10)), ""))
    links = tuple((place(row, col), place(row, col + 10)) for row, col, _ in stairs)
    by_hand = decide(Scene((maze_of(drawn(lower)), maze_of(drawn(upper), 10)), ""), Fixes(links=links))
    for found in (by_stairs, by_hand):
        (answer,) = found.answers
        landings = [line[0] for line in answer.solution.stretches]
        assert landings == [place(0, 1), place(1, 15), place(3, 1), place(5, 13)]


def test_rules_are_given_by_hand_and_one_that_leaves_no_route_says_so():
    assert (
        passes(answer_to(drawn(RING), Fixes(vias=(place(3, 7), place(3, 5)))), (3, 7), (3, 5)) == [True] * 2
    )
    assert Concern.NO_TOKENS in [
        each.concern for each in answer_to(drawn(RING), Fixes(rules=("avoid",))).doubts
    ]
    up, back = (place(5, 1), place(1, 1)), (place(5, 7), place(1, 7))
    assert passes(answer_to(drawn(RING), Fixes(one_ways=(up,))), (3, 7)) == [True]
    assert passes(answer_to(drawn(RING), Fixes(one_ways=(up, up[::-1]))), (3, 7)) == [False]
    shut = answer_to(drawn(RING), Fixes(one_ways=(up, back)))
    assert shut.solution.status == "no-route" and Concern.NO_WAY in rule_doubts(shut)


@pytest.mark.parametrize("seed", range(20))
def test_the_search_finds_the_shortest_route_that_repeats_no_corridor(seed):
    dice, cells = random.Random(seed), nx.convert_node_labels_to_integers(nx.grid_2d_graph(4, 4))
    cells.remove_edges_from(dice.sample(list(cells.edges), 4))
    stops, is_ordered = dice.sample(range(1, 15), 3), seed % 2 == 0
    graph = Graph(np.argwhere(np.ones((4, 4))).astype(float), np.array(cells.edges))

    def obeys(route):
        left = iter(route)
        return all(stop in (left if is_ordered else route) for stop in stops)

    def trails(route, used):
        if route[-1] == 15:
            yield route
        for onward in cells[route[-1]] if route[-1] != 15 else ():
            if (edge := frozenset((route[-1], onward))) not in used:
                yield from trails([*route, onward], used | {edge})

    best = min(map(len, filter(obeys, trails([0], set()))), default=None)
    found = RuledSearch(graph, Rules(tuple(stops), is_ordered), 0, 15)
    assert found.repeats == (best is None)
    assert len(found.route) == best or found.repeats
    assert obeys(found.route.tolist()) or not all(nx.has_path(cells, 0, node) for node in (*stops, 15))


def test_check_and_graph_follow_the_rule():
    for tiles in (drawn(RING, *STARS), drawn(RING, (3, 1, "^"), (1, 5, ">")), drawn(PARTED, *PORTALS)):
        assert {fault.kind for fault in proof_maze(answer_to(tiles)).faults} <= {"doubt"}
    two_ways = answer_to(drawn(RING, (3, 1, "v"), (1, 5, ">")))
    assert [fault.kind for fault in proof_maze(two_ways).faults if fault.kind != "doubt"] == ["second route"]

    graph = export_graph(answer_to(drawn(RING, *STARS)), "", 1)
    assert {(graph.nodes[at]["x"], graph.nodes[at]["y"]) for at in graph.graph["via"]} == {
        place(*star[:2]) for star in STARS
    }
    graph = export_graph(answer_to(drawn(PARTED, *PORTALS)), "", 1)
    assert (
        [length for *_, length in graph.edges(data="length")].count(0)
        == 2
        == sum(nx.get_edge_attributes(graph, "jump").values())
    )


def walked(answer, keys):
    walk = Walk(answer)
    for key in keys:
        walk.move(Direction(HEADINGS[key]))
    return walk


def test_play_follows_the_rule():
    short, long = "vvvv", "v>>>vv<<<v"
    for tiles in (drawn(RING, *STARS), drawn(RING, (3, 1, "^"), (1, 5, ">"))):
        answer = answer_to(tiles)
        assert not walked(answer, short).won and walked(answer, long).won
        hinted = walked(answer, "v")
        hinted.toggle_hint()
        assert tuple(answer.graph.points[hinted.hint[1]]) == place(1, 3)
    assert walked(answer_to(drawn(PARTED, *PORTALS)), "v>>>>>>>>v").won

"""Choosing among looks, and several ways in, on literal graphs."""

from dataclasses import replace

import numpy as np
import pytest
from decide.literal import reading_of
from known_pages import plans

from mazevision.decide import decide, is_settled
from mazevision.decide.looks import best_look, compare_looks
from mazevision.decide.risks import warnings_of
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.scene import Candidate, Cues, Quality, Reading, Scene

PITCH = 20
PLAN = plans.carve(plans.squares(12, 12), 2)
CELLS = np.array([(x + 0.5, y + 0.5) for y in range(12) for x in range(12)])
EDGES = np.argwhere(np.triu(np.abs(CELLS[:, None] - CELLS).sum(axis=2) == 1))
MIDDLES = CELLS[EDGES].mean(axis=1)
WALLS = np.linalg.norm(MIDDLES[:, None] - PLAN.walls.mean(axis=1), axis=2).min(axis=1) < 0.1
ON_THE_ROUTE = PLAN.route[len(PLAN.route) // 2 :][:2].mean(axis=0)
WAY_IN = Cues(opening=1, opening_probability=1, end_probability=1, overview_end_probability=1)
MARKED_TIP = Cues(on_closed_border=1, outer_mark=1, end_probability=1, overview_end_probability=1)
GOAL = Cues(inner_mark=1, vivid=1, colour=-1, end_probability=1, overview_end_probability=1)


def look(ends=((0, WAY_IN), (143, WAY_IN)), *, shut=()):
    walls = WALLS.copy()
    for place in shut:
        walls[np.hypot(*(MIDDLES - place).T).argmin()] = True
    openings = np.array([node for node, cues in ends if cues.opening], int)
    reading = Reading(PITCH * CELLS, EDGES, walls.astype(float), np.full(144, 9.0), openings, PITCH, 18, 144)
    candidates = tuple(Candidate(*end) for end in ends)
    marks = np.reshape([(*PITCH * CELLS[node], 6) for node, cues in ends if cues.inner_mark], (-1, 3))
    return replace(
        reading, candidates=candidates, marks=marks, quality=Quality(seen_maze=0.99, has_context=True)
    )


def answer(*looks, fixes=NO_FIXES):
    (only,) = decide(Scene((best_look(list(looks))[0],), ""), fixes).answers
    return only.solution


def test_looks_that_agree_are_solved():
    assert answer(look(), look(), look()).status == "solved"


def test_two_looks_are_enough_only_where_they_agree_on_a_route():
    blocked = look(shut=[ON_THE_ROUTE])
    assert best_look([look(), look()])[1]
    assert not any(best_look(own)[1] for own in ([look()], [look(), blocked], [blocked, replace(blocked)]))


def test_two_looks_that_agree_are_not_enough_while_a_closer_one_is_worth_taking():
    qualities = (look().quality._replace(vagueness=each) for each in np.geomspace(0.01, 1))
    vague = (replace(look(), quality=each) for each in qualities)
    barely = next(each for each in vague if 0.85 < answer(each, replace(each)).confidence < 0.9)
    assert not best_look([barely, replace(barely)])[1]


def test_a_streak_that_one_look_shows_is_a_doubt_whichever_look_is_best():
    streaked = replace(look(), quality=look().quality._replace(streak_at=PITCH * ON_THE_ROUTE))
    assert "streak" in answer(look(), streaked, look()).doubts[0]


def test_an_end_that_both_other_looks_put_elsewhere_is_a_doubt():
    elsewhere = ((0, WAY_IN), (11, WAY_IN))
    own, *others = compare_looks([look(), look(elsewhere), look(elsewhere)])
    assert [Concern.OTHER_END in warnings_of(each) for each in (own, *others)] == [True, False, False]


def test_a_route_that_only_one_look_has_is_never_solved():
    blocked = look(shut=[ON_THE_ROUTE])
    assert answer(look(), blocked, replace(blocked)).status != "solved"


def test_a_wall_that_only_one_look_has_does_not_cost_the_route():
    solution = answer(look(shut=[ON_THE_ROUTE]), look(), look())
    assert solution.path == answer(look()).path
    assert solution.confidence < answer(look(), look(), look()).confidence


def test_a_bare_gap_that_the_network_does_not_see_is_a_guess_where_a_word_names_the_other_end():
    named = WAY_IN._replace(word=1, outer_mark=1)
    assert answer(look(((0, named), (143, WAY_IN)))).status == "solved"
    assert "it is a guess" in " ".join(answer(look(((0, named), (143, Cues(opening=1))))).doubts)


def test_a_dissent_lies_at_the_wall_that_the_looks_differ_on():
    dissents = [choice.reading.dissents for choice in compare_looks([look(), look(shut=[ON_THE_ROUTE])])]
    assert [each.kind for (each,) in dissents] == ["longer way", "shorter way"]
    assert all(np.hypot(*(each.place - PITCH * ON_THE_ROUTE)) < PITCH for (each,) in dissents)


def test_the_users_word_on_a_wall_silences_the_looks_that_differ_there():
    looks = look(shut=[ON_THE_ROUTE]), look(), look()
    opened = Fixes(walls=(WallFix(False, (tuple(PITCH * PLAN.route[len(PLAN.route) // 2]),)),))
    assert answer(*looks, fixes=opened).confidence == answer(look(), look(), look()).confidence


def test_corner_to_corner_is_a_guess_where_another_look_has_other_ends():
    corners = look(((0, Cues(corner=1)), (143, Cues(corner=1))))
    (alone,), (beside, _) = (
        compare_looks([corners]),
        compare_looks([corners, look(((1, WAY_IN), (135, WAY_IN)))]),
    )
    assert [Concern.GUESSED_END in warnings_of(each) for each in (alone, beside)] == [False, True]


def test_another_end_in_another_look_is_a_dissent():
    first, _ = compare_looks([look(), look(((0, WAY_IN), (11, WAY_IN)))])
    assert [(each.kind, *each.place) for each in first.reading.dissents] == [
        ("other end", *PITCH * CELLS[11])
    ]


@pytest.mark.parametrize("way_in", [WAY_IN, MARKED_TIP])
def test_of_several_ways_in_the_one_that_reaches_the_goal_is_the_answer(way_in):
    reading = look(shut=[ON_THE_ROUTE])
    rim = np.flatnonzero((np.abs(CELLS - 6) == 5.5).any(axis=1))
    is_joined = reading.pieces[rim] == reading.pieces[65]
    right, decoys = rim[is_joined][0], rim[~is_joined][[0, -1]]
    ends = [(int(node), way_in) for node in (*decoys, right)] + [(65, GOAL)]
    solution = answer(look(ends, shut=[ON_THE_ROUTE]))
    assert (solution.status, solution.start, solution.other_paths) == (
        "solved",
        tuple(PITCH * CELLS[right]),
        (),
    )


def test_a_maze_that_the_picture_cuts_is_never_surely_without_a_route():
    reading = look(shut=[ON_THE_ROUTE])
    solution = answer(replace(reading, quality=reading.quality._replace(cut_at=np.array([240.0, 120]))))
    assert solution.status == "no-route"
    assert any("cut off" in doubt for doubt in solution.doubts)
    assert "--accept" not in " ".join(solution.doubts)  # there is no route to accept


def shrunk(reading, times, shift):
    points, pitch = reading.points / times + shift, reading.pitch / times
    return replace(reading, points=points, clearance=reading.clearance / times, pitch=pitch)


def test_a_thumbnail_of_the_maze_is_no_further_maze_unless_the_user_points_into_it():
    scene = Scene((look(), shrunk(look(), 4, 300)), "")
    found = decide(scene)
    assert (len(found.answers), found.unread) == (1, ())
    assert len(decide(scene, Fixes(starts=((303, 303),), ends=((357, 357),))).answers) == 2


def test_a_scrap_amid_a_maze_is_no_further_maze():
    assert len(decide(Scene((look(), shrunk(look(), 2.5, 2)), "")).answers) == 1


def test_a_second_maze_at_half_the_size_is_answered():
    assert len(decide(Scene((look(), shrunk(look(), 2, 300)), "")).answers) == 2


@pytest.mark.parametrize(
    ("trace_of_a_gap", "untidy", "status"),
    [(0, 0.01, "no-route"), (0.3, 0.01, "unsure"), (0.3, 0, "no-route")],
)
def test_a_named_end_is_sealed_where_no_gap_is_seen_or_walls_are_flawless(trace_of_a_gap, untidy, status):
    shut = Cues(
        on_closed_border=1,
        outer_mark=1,
        word=-1,
        end_probability=1,
        overview_end_probability=1,
        opening_probability=trace_of_a_gap,
    )
    reading = replace(look(((0, WAY_IN), (143, shut))), untidy=untidy)
    (answer,) = decide(Scene((reading,), "")).answers
    assert answer.solution.status == status


def test_a_scrap_that_opens_on_a_larger_maze_within_its_box_is_no_further_maze():
    whole = look()
    is_kept = (CELLS > 4).all(axis=1) & (CELLS < 8).all(axis=1)
    points = np.where(is_kept[:, None], PITCH * 3.5, whole.points)  # it has no floor where the scrap lies
    whole = replace(whole, points=points)
    scrap = replace(look(), points=PITCH * (4 + CELLS / 3), cells=16)
    assert len(decide(Scene((whole, scrap), "")).answers) == 1


@pytest.mark.parametrize(("barrier", "is_doubted"), [(0.1, False), (0.5, True)])
def test_a_narrow_gap_is_a_doubt_only_where_there_is_ink_in_it(barrier, is_doubted):
    reading, is_gap = look(), np.hypot(*(MIDDLES - ON_THE_ROUTE).T) < 0.1
    reading = replace(reading, blocked=np.where(is_gap, 0.6, reading.blocked), barrier=is_gap * barrier)
    (choice,) = compare_looks([reading])
    assert (Concern.WEAK_PASSAGE in warnings_of(choice)) == is_doubted


@pytest.mark.parametrize(("blocked", "is_enough"), [(0.1, True), (0.35, False)])
def test_a_route_through_a_doubtful_passage_gets_a_closer_look(blocked, is_enough):
    reading, is_gap = look(), np.hypot(*(MIDDLES - ON_THE_ROUTE).T) < 0.1
    assert is_settled(replace(reading, blocked=np.where(is_gap, blocked, reading.blocked))) == is_enough


@pytest.mark.parametrize(("start", "is_enough"), [(GOAL._replace(colour=1), True), (MARKED_TIP, False)])
def test_ink_alone_does_not_settle_an_end_outside_the_closed_wall(start, is_enough):
    reading = look(((0, start), (143, GOAL)))
    assert is_settled(replace(reading, quality=Quality())) == is_enough


def test_a_grids_short_cut_that_one_other_look_has_a_wall_across_is_a_doubt():
    rows = ["#S#######", "#       #", "####### #", "#       #", "#E#######"]
    sound, leaky = reading_of(rows), reading_of([*rows[:2], "# ##### #", *rows[3:]])
    first, *_ = compare_looks([leaky, replace(leaky), sound])
    assert Concern.WEAK_PASSAGE in warnings_of(first)

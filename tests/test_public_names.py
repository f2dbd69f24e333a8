"""What programs rely on. A later release may add to this, and must not change or remove any of it."""

import inspect
import pydoc
from dataclasses import fields

import pytest

import mazevision
from mazevision import Grid, MazevisionError, ReadError, Result, Solution, UsageError, WriteError

PAGE_OPTIONS = (
    "start=None, end=None, color=None, thickness=None, explored=False, open=(), block=(), "
    "no_maze=(), dismiss=(), accept=False, remember=False, "
    "hint=None, print=False, per_sheet=None, paper=None, style=None, via=(), link=(), one_way=(), rule=None"
)
MAZE_OPTIONS = "seed=None, texture='winding', loops=0, shape='square', level=None"
RUN = "pages=None, jobs=None, skip_existing=False"
LOOK = "solution=False, color=None, wall_width=None, per_sheet=None, paper=None, ring_doubts=True"


def test_public_names():
    names = [
        "GeneratedMaze",
        *("Grid", "Mark", "MazevisionError", "Move", "ReadError", "Redrawing", "Result", "Solution"),
        *(
            "UsageError",
            "WriteError",
            "download",
            "export_graphs",
            "export_grids",
            "generate",
            "generate_files",
            "graphs",
            "mark",
            "redraw",
            "redraw_many",
            "solve",
            "solve_many",
        ),
    ]
    assert mazevision.__all__ == names
    assert [getattr(mazevision, name).__name__ for name in names] == names
    assert set(dir(mazevision)) == {*names, "__version__"}


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (mazevision.solve, f"(source, *, page=1, {PAGE_OPTIONS})"),
        (
            mazevision.solve_many,
            "(paths, *, save=False, executor=None, jobs=None, pages=None, skip_existing=False, "
            f"{PAGE_OPTIONS}, explain=False, report=None)",
        ),
        (mazevision.generate, f"(rows=20, cols=20, *, {MAZE_OPTIONS})"),
        (
            mazevision.generate_files,
            f"(path, rows=20, cols=20, *, {MAZE_OPTIONS}, count=1, solutions=False, title=None, "
            "caption=True, paper='a4', wall_width=None, style=None, book=None, start_picture=None, "
            "end_picture=None, subtitle='', author='', title_page=None, blank_backs=False, name_line=False)",
        ),
        (mazevision.redraw, f"(source, *, page=1, {LOOK}, start=None, end=None, open=(), block=())"),
        (mazevision.redraw_many, f"(paths, output=None, *, format=None, pages=None, jobs=None, {LOOK})"),
        (
            mazevision.mark,
            "(paths, *, puzzle=None, puzzle_pages=None, save=False, csv=None, pages=None, jobs=None, "
            "start=None, end=None, open=(), block=(), paper=None)",
        ),
        (mazevision.graphs, "(source, *, page=1, start=None, end=None, open=(), block=())"),
        (mazevision.export_grids, f"(paths, output=None, *, style=None, solution=False, {RUN})"),
        (mazevision.export_graphs, f"(paths, output=None, *, {RUN})"),
        (Result.picture, "(self)"),
        (Result.text, "(self, *, style=None, solution=True)"),
        (Result.save, "(self, path)"),
        (Result.to_dict, "(self)"),
        (mazevision.GeneratedMaze.save, "(self, path, *, solution=False)"),
        (Solution.moves, "(self, size=None, *, corners=None)"),
    ],
)
def test_signatures(function, expected):
    def positional_and_keywords(signature):
        positional, _, keywords = signature[1:-1].partition(", *, ")
        return positional, sorted(keywords.split(", "))

    parameters = inspect.signature(function).parameters.values()
    signature = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert positional_and_keywords(str(signature)) == positional_and_keywords(expected)


@pytest.mark.parametrize("name", ["solve", "solve_many", "graphs", "redraw", "redraw_many", "mark"])
@pytest.mark.parametrize("keyword", ["strat", "for_print"])
def test_an_unknown_keyword_fails_before_any_work(name, keyword):
    with pytest.raises(TypeError, match=rf"{name}\(\) has no argument '{keyword}'. It takes .*page"):
        getattr(mazevision, name)("absent.png", **{keyword: None})


def test_a_keyword_of_another_function_is_refused():
    with pytest.raises(TypeError, match="no argument 'color'"):
        mazevision.graphs("absent.png", color="red")


def test_help_lists_the_keywords():
    assert "one_way=()" in pydoc.render_doc(mazevision.solve)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (Result, "source page size mazes output error remark unread notice solved picture text save to_dict"),
        (
            Solution,
            "status doubts start end path grid unique confidence other_paths corridor_width blocked_at "
            "jumps stretches moves",
        ),
        (mazevision.Redrawing, "result doubted_walls to_bytes save"),
        (
            mazevision.Mark,
            "source page maze verdict progress crossings wrong_turns stopped_at reason output error "
            "summary to_dict",
        ),
        (Grid, "rows cols tiles route start end corners"),
    ],
)
def test_members_of_the_records(record, expected):
    members = {*dir(record), *(field.name for field in fields(record))}
    assert {name for name in members if not name.startswith("_")} == set(expected.split())


def test_one_class_catches_every_error():
    assert all(issubclass(error, MazevisionError) for error in (ReadError, UsageError, WriteError))

"""A page's answers with their working, for the uses that draw no route: checking, and graphs."""

from collections.abc import Sequence
from typing import NamedTuple

from mazevision.fixing import fixes_notice
from mazevision.formats.source import Source
from mazevision.maze.page import Page
from mazevision.maze.scene import Reading
from mazevision.maze.solution import Answer
from mazevision.options import Options
from mazevision.result import Result
from mazevision.solving import solve_picture, solve_text


class ReadPage(NamedTuple):
    result: Result
    answers: Sequence[Answer]
    readings: Sequence[Reading | None] = (None,)  # behind each answer; text has none, and no page
    page: Page | None = None
    zoom: float = 1


def read_answers(name: str, source: Source, number: int, options: Options) -> ReadPage:
    source.check_has_page(number)
    notice = fixes_notice(source, number)
    if source.kind == "text":
        answer = solve_text(source, options)
        return ReadPage(Result(name, mazes=(answer.solution,), notice=notice), [answer])
    page, zoom, found = solve_picture(source, number, options)
    mazes = tuple(answer.solution for answer in found.answers)
    result = Result(name, number, page.size, mazes, remark=found.remark, unread=found.unread, notice=notice)
    return ReadPage(result, found.answers, found.readings, page, zoom)

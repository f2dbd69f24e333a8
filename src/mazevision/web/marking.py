"""The marking view's requests: one blank, a pile of pupils' pages, and the teacher's corrections."""

import asyncio
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import Any, get_args

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mazevision.batch.job import Job
from mazevision.errors import UsageError
from mazevision.formats.source import Source, identify
from mazevision.marking.marks import Verdict
from mazevision.options import DEFAULTS
from mazevision.web import marking_tasks as tasks
from mazevision.web.api import NotOpenError, pages_of
from mazevision.web.marking_tasks import Pupil
from mazevision.web.uploads import LONGEST_NAME, MOST_BYTES, write_body
from mazevision.web.wording import with_buttons


@dataclass
class Class:
    """What the marking view shows. It lasts as long as the server."""

    blank_name: str | None = None
    puzzle: Path | None = None  # where the prepared blank is kept
    doubts: list[str] = field(default_factory=list)
    pupils: dict[str, Pupil] = field(default_factory=dict)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)  # so that no page is marked against an old blank

    def record(self) -> dict[str, Any]:
        pupils = [{"id": key, **pupil.record()} for key, pupil in self.pupils.items()]
        return {"blank": self.blank_name, "doubts": self.doubts, "pupils": pupils, "uploadLimit": MOST_BYTES}


async def show(request: Request) -> Response:
    return JSONResponse(_class(request).record())


async def set_blank(request: Request) -> Response:
    """Take the body as the blank, and mark again whatever is already there."""
    group, open_pages = _class(request), pages_of(request)
    name, source = await _uploaded(request)
    kept = open_pages.new_upload("")
    doubts = await open_pages.in_helper(tasks.prepare_blank, source, kept)
    async with group.turn:
        group.blank_name, group.puzzle, group.doubts = name, kept, [*map(with_buttons, doubts)]
        for key, pupil in list(group.pupils.items()):
            page = await open_pages.in_helper(tasks.mark_upload, kept, pupil.job)
            if key in group.pupils:
                group.pupils[key] = replace(group.pupils[key], found=page, edition=token_hex(4))
    return await show(request)


async def add_pupil(request: Request) -> Response:
    group = _class(request)
    name, source = await _uploaded(request)
    for number in range(1, source.pages + 1):
        job = Job(name, source, number, DEFAULTS)
        async with group.turn:
            page = await pages_of(request).in_helper(tasks.mark_upload, group.puzzle, job)
            group.pupils[token_hex(8)] = Pupil(job, page, token_hex(4))
    return await show(request)


async def correct(request: Request) -> Response:
    pupil, maze, verdict = _pupil(request), request.path_params["maze"], request.path_params["verdict"]
    if verdict not in get_args(Verdict):
        raise UsageError(f"A verdict is one of {', '.join(get_args(Verdict))}.")
    if not 1 <= maze <= len(pupil.page.made):
        raise NotOpenError("There is no such maze on this page.")
    corrected = replace(pupil, corrections={**pupil.corrections, maze: verdict}, edition=token_hex(4))
    _class(request).pupils[request.path_params["pupil"]] = corrected
    return await show(request)


async def remove_pupil(request: Request) -> Response:
    _class(request).pupils.pop(request.path_params["pupil"], None)
    return await show(request)


async def start_again(request: Request) -> Response:
    group = _class(request)
    async with group.turn:
        group.blank_name, group.puzzle, group.doubts, group.pupils = None, None, [], {}
    return await show(request)


async def picture(request: Request) -> Response:
    return Response(await asyncio.to_thread(_pupil(request).picture), media_type="image/jpeg")


async def download(request: Request) -> Response:
    kind, pages = request.path_params["kind"], [pupil.page for pupil in _class(request).pupils.values()]
    if kind not in tasks.MEDIA_TYPES or not pages:
        raise UsageError("Add some pages, and then ask for marks.pdf or marks.csv.")
    data = await pages_of(request).in_helper(tasks.class_file, pages, kind)
    return Response(data, media_type=tasks.MEDIA_TYPES[kind])


async def _uploaded(request: Request) -> tuple[str, Source]:
    name = PurePosixPath(request.query_params.get("name", "")[-LONGEST_NAME:]).name or "Untitled"
    path = pages_of(request).new_upload("")
    digest = await write_body(request, path)  # by which the fixes made in the gallery are found
    return name, replace(await asyncio.to_thread(identify, path), upload_digest=digest)


def _class(request: Request) -> Class:
    group: Class = request.state.marked_class
    return group


def _pupil(request: Request) -> Pupil:
    if pupil := _class(request).pupils.get(request.path_params["pupil"]):
        return pupil
    raise NotOpenError("This page is no longer in the class. Add it again.")


ROUTES = [
    Route("/", show),
    Route("/", start_again, methods=["DELETE"]),
    Route("/blank", set_blank, methods=["PUT"]),
    Route("/pupils", add_pupil, methods=["POST"]),
    Route("/pupils/{pupil}", remove_pupil, methods=["DELETE"]),
    Route("/pupils/{pupil}/picture", picture),
    Route("/pupils/{pupil}/{maze:int}/{verdict}", correct, methods=["PUT"]),
    Route("/marks.{kind}", download),
]

"""What the page can ask of the server."""

import asyncio
from dataclasses import replace
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from mazevision.errors import MazevisionError, UsageError, as_own_error
from mazevision.formats.saved_fixes import MALFORMED, parse_fixes
from mazevision.maze.fixes import KINDS, Fixes
from mazevision.web import downloads, tasks, uploads
from mazevision.web.fixing import Fixer
from mazevision.web.open_pages import OpenPages
from mazevision.web.pages import OpenPage
from mazevision.web.records import page_record, play_map_record
from mazevision.web.wording import with_buttons

MOST_FIX_BYTES = 10_000_000  # an accepted route is a fix


class NotOpenError(UsageError):
    """The request names something that is not there."""


STATUSES = {NotOpenError: 404, uploads.TooLargeError: 413, UsageError: 400, MazevisionError: 500}


async def as_sentence(_: Request, cause: Exception) -> Response:
    error = as_own_error(cause)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"error": with_buttons(str(error))}, status)


async def list_pages(request: Request) -> Response:
    """Return the pages that have changed since a revision and, if any has, the order of them all."""
    open_pages, since = pages_of(request), request.path_params["since"]
    pages = open_pages.in_order()
    return JSONResponse(
        {
            "revision": open_pages.revision,
            "order": [page.id for page in pages] if since != open_pages.revision else None,
            "changed": [page_record(page) for page in pages if page.revision > since],
            "uploadLimit": uploads.MOST_BYTES,
        }
    )


async def upload(request: Request) -> Response:
    await uploads.receive(pages_of(request), request)
    return Response(status_code=204)


async def watch_folder(request: Request) -> Response:
    """The browser has sent every file of this folder."""
    pages_of(request).watch(Path(request.query_params.get("name", "")[-uploads.LONGEST_NAME :]))
    return Response(status_code=204)


async def close(request: Request) -> Response:
    pages_of(request).close(request.path_params["file"])
    return Response(status_code=204)


async def reopen(request: Request) -> Response:
    pages_of(request).reopen(request.path_params["file"])
    return Response(status_code=204)


async def catch_up(request: Request) -> Response:
    await _fixer(request).catch_up()
    return Response(status_code=204)


async def thumbnail(request: Request) -> Response:
    return _picture(pages_of(request).stored(_page(request)).thumbnail.read_bytes())


async def picture(request: Request) -> Response:
    open_pages = pages_of(request)
    return _picture(await open_pages.in_helper(tasks.picture_of, open_pages.stored(_page(request))))


async def prepare(request: Request) -> Response:
    await _fixer(request).prepare(page := _page(request))
    return JSONResponse(page_record(page))


async def add_fixes(request: Request) -> Response:
    page = _page(request)
    fixes, (width, height) = await _fixes_in(request), pages_of(request).stored(page).size
    lines = (fixes.starts, fixes.ends, fixes.mazes, fixes.no_mazes, *(fix.line for fix in fixes.walls))
    if not all(0 <= x < width and 0 <= y < height for line in lines for x, y in line):
        raise UsageError("That point is outside the page. Choose one on the picture.")
    await _fixer(request).add(page, replace(fixes, accepted=()))
    return JSONResponse(page_record(page))


async def remove_fixes(request: Request) -> Response:
    await _fixer(request).remove(page := _page(request), await _fixes_in(request))
    return JSONResponse(page_record(page))


async def clear_fixes(request: Request) -> Response:
    await _fixer(request).clear(page := _page(request))
    return JSONResponse(page_record(page))


async def accept(request: Request) -> Response:
    await _fixer(request).accept(page := _page(request), request.path_params["revision"])
    return JSONResponse(page_record(page))


async def undo(request: Request) -> Response:
    await _fixer(request).undo(page := _page(request))
    return JSONResponse(page_record(page))


async def find_spoilers(request: Request) -> Response:
    await pages_of(request).find_spoilers(page := _page(request))
    return JSONResponse(page_record(page))


async def play_map(request: Request) -> Response:
    stored, index = pages_of(request).stored(_page(request)), request.path_params["maze"]
    answers = stored.load().found.answers
    if index >= len(answers):
        raise NotOpenError("There is no such maze on this page.")
    return JSONResponse(await asyncio.to_thread(play_map_record, answers[index]))


async def download(request: Request) -> Response:
    """Return the page's answer, or its mazes redrawn, or their grids as text."""
    open_pages, page, choices = pages_of(request), _page(request), request.query_params
    stored, options = open_pages.stored(page), downloads.print_options(choices)
    kind, format = choices.get("kind", "answer"), choices.get("format", "pdf")
    if not (media_type := downloads.MEDIA_TYPES.get(format)):
        raise UsageError(f"There is no format '{format}'. Choose pdf, png or svg.")
    if kind == "answer":
        data = await open_pages.in_helper(downloads.as_answer, page, options, format)
        return Response(data, media_type=media_type)
    # A stored page lacks its readings, in which the walls are.
    found = await asyncio.to_thread(open_pages.scenes.answers, stored, stored.fixes)
    solved, with_route = replace(stored.load(), found=found), bool(choices.get("solution"))
    if kind == "grid":
        return PlainTextResponse(await open_pages.in_helper(downloads.as_grid, solved, with_route))
    data = await open_pages.in_helper(downloads.as_redrawn, solved, options, format, with_route)
    return Response(data, media_type=media_type)


async def key(request: Request) -> Response:
    open_pages, options = pages_of(request), downloads.print_options(request.query_params)
    await _fixer(request).catch_up()
    left_out = request.query_params.get("without", "").split(",")
    if not (pages := [page for page in open_pages.in_order() if page.id not in left_out]):
        raise UsageError("There are no pages to make a key of. Add some first.")
    for page in pages:
        if page.is_waiting:
            open_pages.stored(page)  # which says so
    data = await open_pages.in_helper(downloads.as_pdf, pages, options)
    return Response(data, media_type=downloads.MEDIA_TYPES["pdf"])


def pages_of(request: Request) -> OpenPages:
    open_pages: OpenPages = request.state.open_pages
    return open_pages


def _fixer(request: Request) -> Fixer:
    fixer: Fixer = request.state.fixer
    return fixer


def _page(request: Request) -> OpenPage:
    if page := pages_of(request).pages.get(request.path_params["page"]):
        return page
    raise NotOpenError("This page is no longer open. Add it again.")


def _picture(data: bytes) -> Response:
    return Response(data, media_type=tasks.media_type(data))


async def _fixes_in(request: Request) -> Fixes:
    try:
        return parse_fixes(await request.json())
    except MALFORMED:
        raise UsageError(f"Fixes are JSON as in a saved file, with lists under {', '.join(KINDS)}.") from None


ROUTES = [
    Route("/changes/{since:int}", list_pages),
    Route("/files", upload, methods=["POST"]),
    Route("/files/{file:int}", close, methods=["DELETE"]),
    Route("/files/{file:int}", reopen, methods=["PUT"]),
    Route("/folders", watch_folder, methods=["POST"]),
    Route("/catch-up", catch_up, methods=["POST"]),
    Route("/pages/{page}/thumbnail", thumbnail),
    Route("/pages/{page}/picture", picture),
    Route("/pages/{page}/reading", prepare, methods=["PUT"]),
    Route("/pages/{page}/fixes", add_fixes, methods=["POST"], max_body_size=MOST_FIX_BYTES),
    Route("/pages/{page}/fixes/removal", remove_fixes, methods=["POST"], max_body_size=MOST_FIX_BYTES),
    Route("/pages/{page}/accept/{revision:int}", accept, methods=["POST"]),
    Route("/pages/{page}/spoilers", find_spoilers, methods=["PUT"]),
    Route("/pages/{page}/fixes", clear_fixes, methods=["DELETE"]),
    Route("/pages/{page}/undo", undo, methods=["POST"]),
    Route("/pages/{page}/play-maps/{maze:int}", play_map),
    Route("/pages/{page}/download", download),
    Route("/key", key),
]

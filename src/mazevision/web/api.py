"""What the page can ask of the server."""

import asyncio
from dataclasses import fields

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mazevision.errors import MazevisionError, UsageError, as_own_error
from mazevision.maze.fixes import Fixes
from mazevision.reports.wording import printable
from mazevision.web import downloads, tasks, uploads
from mazevision.web.open_pages import OpenPages
from mazevision.web.pages import OpenPage
from mazevision.web.records import page_record, play_map_record

MOST_FIX_BYTES = 100_000
PDF = "application/pdf"


class NotOpenError(UsageError):
    """The request names something that is not there."""


STATUSES = {NotOpenError: 404, uploads.TooLargeError: 413, UsageError: 400, MazevisionError: 500}


async def as_sentence(_: Request, cause: Exception) -> Response:
    error = as_own_error(cause)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"error": printable(str(error))}, status)


async def list_pages(request: Request) -> Response:
    """Return the pages that have changed since a revision and, if any has, the order of them all."""
    open_pages, since = _open_pages(request), request.path_params["since"]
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
    await uploads.receive(_open_pages(request), request)
    return Response(status_code=204)


async def remove(request: Request) -> Response:
    _open_pages(request).remove(request.path_params["file"])
    return Response(status_code=204)


async def thumbnail(request: Request) -> Response:
    return _picture(_open_pages(request).stored(_page(request)).thumbnail.read_bytes())


async def picture(request: Request) -> Response:
    open_pages = _open_pages(request)
    return _picture(await open_pages.in_helper(tasks.picture_of, open_pages.stored(_page(request))))


async def prepare(request: Request) -> Response:
    await _open_pages(request).prepare(_page(request))
    return Response(status_code=204)


async def fix(request: Request) -> Response:
    open_pages, page = _open_pages(request), _page(request)
    await open_pages.fix(page, await _fixes_in(request, open_pages.stored(page).size))
    return JSONResponse(page_record(page))


async def clear_fixes(request: Request) -> Response:
    await _open_pages(request).clear_fixes(page := _page(request))
    return JSONResponse(page_record(page))


async def undo(request: Request) -> Response:
    await _open_pages(request).undo(page := _page(request))
    return JSONResponse(page_record(page))


async def play_map(request: Request) -> Response:
    stored, index = _open_pages(request).stored(_page(request)), request.path_params["maze"]
    answers = stored.load().found.answers
    if index >= len(answers):
        raise NotOpenError("There is no such maze on this page.")
    return JSONResponse(await asyncio.to_thread(play_map_record, answers[index], stored.size))


async def answer(request: Request) -> Response:
    open_pages, page = _open_pages(request), _page(request)
    stored, options = open_pages.stored(page), downloads.print_options(request.query_params)
    if request.query_params.get("format") == "png":
        return _picture(await open_pages.in_helper(downloads.as_png, stored, options))
    return Response(await open_pages.in_helper(downloads.as_pdf, [page], options), media_type=PDF)


async def key(request: Request) -> Response:
    open_pages, options = _open_pages(request), downloads.print_options(request.query_params)
    if not (pages := open_pages.in_order()):
        raise UsageError("There are no pages to make a key of. Add some first.")
    for page in pages:
        if page.stored:
            open_pages.stored(page)  # which raises if its file has changed
    return Response(await open_pages.in_helper(downloads.as_pdf, pages, options), media_type=PDF)


def _open_pages(request: Request) -> OpenPages:
    open_pages: OpenPages = request.state.open_pages
    return open_pages


def _page(request: Request) -> OpenPage:
    if page := _open_pages(request).pages.get(request.path_params["page"]):
        return page
    raise NotOpenError("This page is no longer open. Add it again.")


def _picture(data: bytes) -> Response:
    return Response(data, media_type=tasks.media_type(data))


async def _fixes_in(request: Request, size: tuple[int, int]) -> Fixes:
    try:
        record = await request.json()
        # Rounded as they are saved, so that a later run decides on the same points.
        points = {kind: [(round(x, 2), round(y, 2)) for x, y in record[kind]] for kind in record}
        fixes = Fixes(**{kind: tuple(places) for kind, places in points.items()})
    except (ValueError, TypeError, LookupError, RecursionError):
        kinds = ", ".join(field.name for field in fields(Fixes))
        raise UsageError(f"Fixes are JSON, with lists of [x, y] under {kinds}.") from None
    if not all(0 <= x < size[0] and 0 <= y < size[1] for places in points.values() for x, y in places):
        raise UsageError("That point is outside the page. Choose one on the picture.")
    return fixes


ROUTES = [
    Route("/changes/{since:int}", list_pages),
    Route("/files", upload, methods=["POST"]),
    Route("/files/{file:int}", remove, methods=["DELETE"]),
    Route("/pages/{page}/thumbnail", thumbnail),
    Route("/pages/{page}/picture", picture),
    Route("/pages/{page}/reading", prepare, methods=["PUT"]),
    Route("/pages/{page}/fixes", fix, methods=["POST"], max_body_size=MOST_FIX_BYTES),
    Route("/pages/{page}/fixes", clear_fixes, methods=["DELETE"]),
    Route("/pages/{page}/undo", undo, methods=["POST"]),
    Route("/pages/{page}/play-maps/{maze:int}", play_map),
    Route("/pages/{page}/answer", answer),
    Route("/key", key),
]

"""What the page can ask of the server. A change may bear a ticket, so that it is safe to send again."""

import asyncio
import json
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from mazevision.batch.reports.wording import printable
from mazevision.errors import MazevisionError, UsageError, as_own_error
from mazevision.formats.saved_fixes import MALFORMED, Record, parse_fixes
from mazevision.marking.marks import Verdict
from mazevision.maze.fixes import KINDS, Fixes
from mazevision.web import downloads, marking, tasks
from mazevision.web.adding import Intake
from mazevision.web.fixing import Fixer
from mazevision.web.news import News, page_record
from mazevision.web.pages import PageState
from mazevision.web.records import play_map_record
from mazevision.web.solving import Solver
from mazevision.web.store import AlreadyDoneError, KeptPage, StoreError
from mazevision.web.uploads import LONGEST_NAME, TooLargeError, Uploads, count_or_zero
from mazevision.web.wording import with_buttons
from mazevision.web.workspace import HiddenError, NotOpenError, NotReadyError, Workspace

MOST_JSON_BYTES = 10_000_000  # an accepted route is a fix
# A hint is for one download.
KEPT_CHOICES = ("kind", "format", "print", "per-sheet", "paper", "paper-size", "solution")
STATUSES = {
    NotOpenError: 404,
    NotReadyError: 409,
    TooLargeError: 413,
    HiddenError: 423,
    UsageError: 400,
    StoreError: 507,
    MazevisionError: 500,
}


@dataclass(frozen=True)
class Parts:
    """The parts of the server that requests work on."""

    workspace: Workspace
    intake: Intake
    uploads: Uploads
    solver: Solver
    fixer: Fixer
    news: News


async def error_response(_: Request, cause: Exception) -> Response:
    if isinstance(error := as_own_error(cause), AlreadyDoneError):
        return Response(status_code=204)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"error": with_buttons(str(error))}, status)


async def list_changes(request: Request) -> Response:
    news, query = _parts(request).news, request.query_params
    news.note_unsent(query.get("browser", ""), count_or_zero(query.get("unsent", "")))
    revision = request.path_params["since"]
    return JSONResponse(news.changes_since(revision, query.get("run"), request.state.is_guest))


async def upload(request: Request) -> Response:
    note = await _parts(request).uploads.receive(request)
    _parts(request).workspace.has_work.set()
    return JSONResponse({"note": printable(note)}) if note else Response(status_code=204)


async def watch_folder(request: Request) -> Response:
    """Give the named folder a card if none of its files, which have all been sent, is a page."""
    name = request.query_params.get("name", "")[-LONGEST_NAME:]
    _parts(request).intake.watch(Path(Path(name).name))
    return _wake_solver(request)


async def change_pages(request: Request) -> Response:
    """Close, bring back, leave out, name or correct the pages in `ids`, or make them the blank."""
    workspace, is_guest = _parts(request).workspace, request.state.is_guest
    try:
        change = await request.json()
        with workspace.store.changing(_ticket(request)):
            pages = workspace.pages_with_ids(set(change["ids"]), is_guest)
            for kept in pages:
                workspace.update(kept, **_changed_fields(kept, change))
            if change.get("isBlank"):
                workspace.choose_blank(pages, is_guest)
    except MALFORMED:
        raise UsageError("A change is JSON, with the pages' ids and what is to be set.") from None
    return _wake_solver(request)


async def save_print_choices(request: Request) -> Response:
    store, query = _parts(request).workspace.store, request.query_params
    with store.changing(_ticket(request)):
        chosen = {name: query[name][:LONGEST_NAME] for name in KEPT_CHOICES if name in query}
        store.settings["choices"] = store.settings.get("choices", {}) | chosen
    return _wake_solver(request)


async def share_earlier_pages(request: Request) -> Response:
    """Let guests see the pages of earlier runs (PUT), or hide those again (DELETE)."""
    _owners_workspace(request).shows_earlier = request.method == "PUT"
    return _wake_solver(request)


async def forget_everything(request: Request) -> Response:
    _owners_workspace(request).sweep(forgetting=True)
    _parts(request).solver.scenes.kept.clear()
    _parts(request).news.forget_unsent()
    return _wake_solver(request)


async def catch_up(request: Request) -> Response:
    """Take in the files and saved fixes that have changed on disk."""
    await _parts(request).fixer.catch_up()
    return _wake_solver(request)


async def get_thumbnail(request: Request) -> Response:
    if (page := _page(request)).file.is_class:
        return _picture_response(await asyncio.to_thread(marking.marked_picture, page))
    path = _parts(request).workspace.cache.path(_solved_page(request).id, "thumbnail")
    return _picture_response(path.read_bytes())


async def get_picture(request: Request) -> Response:
    page = _solved_page(request)
    return _picture_response(await _parts(request).solver.run_in_helper(tasks.page_picture, page))


async def prepare_fixing(request: Request) -> Response:
    await _parts(request).fixer.prepare(_solved_page(request).id)
    return _page_response(request)


async def add_fixes(request: Request) -> Response:
    ticket, page, fixes = _ticket(request), _solved_page(request), await _read_fixes(request)
    assert page.summary
    width, height = page.summary.size
    lines = (fixes.starts, fixes.ends, fixes.mazes, fixes.no_mazes, *(fix.line for fix in fixes.walls))
    if not all(0 <= x < width and 0 <= y < height for line in lines for x, y in line):
        raise UsageError("That point is outside the page. Choose one on the picture.")
    await _parts(request).fixer.add(page, replace(fixes, accepted=()), ticket)
    return _page_response(request)


async def remove_fixes(request: Request) -> Response:
    await _parts(request).fixer.remove(_solved_page(request), await _read_fixes(request), _ticket(request))
    return _page_response(request)


async def clear_fixes(request: Request) -> Response:
    await _parts(request).fixer.clear(_solved_page(request), _ticket(request))
    return _page_response(request)


async def accept(request: Request) -> Response:
    """Mark the page's answer as right, if it is still the one that the browser has shown."""
    await _parts(request).fixer.accept(_solved_page(request), request.path_params["seen"], _ticket(request))
    return _page_response(request)


async def undo(request: Request) -> Response:
    await _parts(request).fixer.undo(_solved_page(request), _ticket(request))
    return _page_response(request)


async def find_spoilers(request: Request) -> Response:
    """Find which of the page's mazes give an answer away. That is slow, so only play asks."""
    parts = _parts(request)
    # Again, if the page was fixed meanwhile.
    while (page := _solved_page(request)).summary and page.summary.spoilers is None:
        parts.workspace.annotate(page, spoilers=await parts.solver.run_in_helper(tasks.page_spoilers, page))
    return _page_response(request)


async def get_play_map(request: Request) -> Response:
    answers, index = _solved_page(request).load().found.answers, request.path_params["maze"]
    if index >= len(answers):
        raise NotOpenError("There is no such maze on this page.")
    return JSONResponse(await asyncio.to_thread(play_map_record, answers[index]))


async def download_page(request: Request) -> Response:
    """Return the page's answer, or its mazes redrawn, or their grids as text."""
    solver, page, choices = _parts(request).solver, _solved_page(request), request.query_params
    kind, format = choices.get("kind", "answer"), choices.get("format", "pdf")
    options, with_route = downloads.print_options(choices), bool(choices.get("solution"))
    if not (media_type := downloads.MEDIA_TYPES.get(format)):
        raise UsageError(f"There is no format '{format}'. Choose pdf, png or svg.")
    if kind == "answer":
        data = await solver.run_in_helper(downloads.answer_file, page, options, format)
        return Response(data, media_type=media_type)
    # A cached page lacks its readings, in which the walls are.
    solved = replace(page.load(), found=await asyncio.to_thread(solver.scenes.answers, page, page.fixes))
    if kind == "grid":
        media_type = "text/plain"
        data, walls = await solver.run_in_helper(downloads.grid_text, solved, with_route)
    else:
        data, walls = await solver.run_in_helper(downloads.redrawn_file, solved, options, format, with_route)
    headers = {"Doubted-Walls": json.dumps(downloads.doubted_walls_record(walls))} if walls else {}
    return Response(data, headers=headers, media_type=media_type)


async def download_key(request: Request) -> Response:
    options = downloads.print_options(request.query_params)
    pages = await _pages_to_download(request, of_class=False)
    data = await _parts(request).solver.run_in_helper(downloads.key_pdf, pages, options)
    return Response(data, media_type=downloads.MEDIA_TYPES["pdf"])


async def download_class_sheet(request: Request) -> Response:
    paper = downloads.print_options(request.query_params).paper
    pupils = await _pages_to_download(request, of_class=True)
    data = await _parts(request).solver.run_in_helper(marking.class_pdf, pupils, paper)
    return Response(data, media_type=downloads.MEDIA_TYPES["pdf"])


async def download_spreadsheet(request: Request) -> Response:
    pupils = await _pages_to_download(request, of_class=True)
    return Response(marking.class_csv(pupils), media_type="text/csv")


def _parts(request: Request) -> Parts:
    parts: Parts = request.state.parts
    return parts


def _owners_workspace(request: Request) -> Workspace:
    """Return the workspace, or refuse a request that comes from a guest."""
    if request.state.is_guest:
        raise UsageError("Only the computer that runs mazevision can do that. Do it there.")
    return _parts(request).workspace


def _ticket(request: Request) -> str | None:
    """Return the id by which a change that is sent twice is made only once."""
    return request.query_params.get("ticket")


def _page(request: Request) -> PageState:
    return _parts(request).workspace.page(request.path_params["page"], is_guest=request.state.is_guest)


def _solved_page(request: Request) -> PageState:
    """Return the request's page, provided that its file is still the one that the browser has seen."""
    page = _parts(request).workspace.solved_page(_page(request).id)
    if not str(page.file.digest).startswith(request.query_params.get("edition", "")):
        raise UsageError(f"{page.file.name} has changed on disk, and was solved again. Look at it afresh.")
    return page


async def _pages_to_download(request: Request, *, of_class: bool) -> list[PageState]:
    """Return the pupils' pages, or those of the key. Raises while any is still to come."""
    parts = _parts(request)
    await parts.fixer.catch_up()
    pages = [
        page
        for page in parts.workspace.pages(is_guest=request.state.is_guest)
        if page.is_open and page.file.is_class == of_class and not page.kept.is_left_out
    ]
    if any(page.is_waiting for page in pages):
        raise NotReadyError("Some pages are not ready yet.")
    if not pages:
        raise UsageError("There are no pages to download. Add some first.")
    return pages


def _changed_fields(kept: KeptPage, change: Record) -> Record:
    """Return the page's new fields. Raises one of MALFORMED."""
    fields: dict[str, Any] = {}
    if "isClosed" in change:
        fields["closed_at"] = (kept.closed_at or time.time()) if change["isClosed"] else None
    if "isLeftOut" in change:
        fields["is_left_out"] = bool(change["isLeftOut"])
    if "pupil" in change:
        fields["pupil"] = " ".join(change["pupil"].encode(errors="replace").decode().split())[:LONGEST_NAME]
    if "corrections" in change:  # null takes one back
        corrections = (kept.corrections | change["corrections"]).items()
        fields["corrections"] = {str(int(maze)): verdict for maze, verdict in corrections if verdict}
        if not set(fields["corrections"].values()) <= set(get_args(Verdict)):
            raise UsageError(f"A verdict is one of {', '.join(get_args(Verdict))}.")
    return fields


def _wake_solver(request: Request) -> Response:
    """Have the solver look for work, and return an empty response."""
    _parts(request).workspace.has_work.set()
    return Response(status_code=204)


def _page_response(request: Request) -> Response:
    return JSONResponse(page_record(_page(request)))


def _picture_response(data: bytes) -> Response:
    return Response(data, media_type="image/png" if data.startswith(b"\x89PNG") else "image/jpeg")


async def _read_fixes(request: Request) -> Fixes:
    try:
        return parse_fixes(await request.json())
    except MALFORMED:
        raise UsageError(f"Fixes are JSON as in a saved file, with lists under {', '.join(KINDS)}.") from None


ROUTES = [
    Route("/changes/{since:int}", list_changes),
    Route("/files", upload, methods=["POST"]),
    Route("/folders", watch_folder, methods=["POST"]),
    Route("/choices", save_print_choices, methods=["PUT"]),
    Route("/earlier", share_earlier_pages, methods=["PUT", "DELETE"]),
    Route("/catch-up", catch_up, methods=["POST"]),
    Route("/pages", change_pages, methods=["PATCH"], max_body_size=MOST_JSON_BYTES),
    Route("/pages", forget_everything, methods=["DELETE"]),
    Route("/pages/{page}/thumbnail", get_thumbnail),
    Route("/pages/{page}/picture", get_picture),
    Route("/pages/{page}/reading", prepare_fixing, methods=["PUT"]),
    Route("/pages/{page}/fixes", add_fixes, methods=["POST"], max_body_size=MOST_JSON_BYTES),
    Route("/pages/{page}/fixes/removal", remove_fixes, methods=["POST"], max_body_size=MOST_JSON_BYTES),
    Route("/pages/{page}/accept/{seen:int}", accept, methods=["POST"]),
    Route("/pages/{page}/spoilers", find_spoilers, methods=["PUT"]),
    Route("/pages/{page}/fixes", clear_fixes, methods=["DELETE"]),
    Route("/pages/{page}/undo", undo, methods=["POST"]),
    Route("/pages/{page}/play-maps/{maze:int}", get_play_map),
    Route("/pages/{page}/download", download_page),
    Route("/key", download_key),
    Route("/marks.pdf", download_class_sheet),
    Route("/marks.csv", download_spreadsheet),
]

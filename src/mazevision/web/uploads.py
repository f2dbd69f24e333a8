"""Files that come from the browser."""

from hashlib import sha256
from pathlib import Path, PurePosixPath
from secrets import token_hex

from starlette.requests import ClientDisconnect, Request

from mazevision.batch.inputs import EARLIER_OUTPUT, Input
from mazevision.errors import ReadError, as_own_error
from mazevision.formats import suffixes
from mazevision.web.open_pages import OpenPages
from mazevision.web.pages import Upload

MOST_BYTES = 200_000_000
LONGEST_NAME = 255
LOST = "This file did not arrive. Add it again."


class TooLargeError(ReadError):
    def __init__(self) -> None:
        super().__init__(
            f"The file is over the limit of {MOST_BYTES // 10**6} MB for uploads. "
            "Split it, or open it from disk: mazevision serve FILE."
        )


async def receive(open_pages: OpenPages, request: Request) -> None:
    """Open the request's body as a file. One that is refused, or was lost on the way, gets a card too."""
    query = request.query_params
    name, ticket = query.get("name", "")[-LONGEST_NAME:] or "Untitled", query.get("ticket") or token_hex()
    is_named = "from-folder" not in query
    label = PurePosixPath(name)
    if not is_named and (label.name.startswith(".") or EARLIER_OUTPUT.search(name)):
        return
    # The name is a label and no more. A known ending is kept, as it tells a broken picture from a stray file.
    suffix = label.suffix.lower()
    path = open_pages.new_upload(suffix if suffix in suffixes.PICTURES | suffixes.TEXT else "")
    item, digest, error = Input(name, path, Path(name), is_named), None, None
    try:
        digest = None if "lost" in query else await write_body(request, path)
    except (TooLargeError, OSError, ClientDisconnect) as cause:
        path.unlink(missing_ok=True)
        if isinstance(cause, ClientDisconnect):
            return  # the browser tries again, or says that it is lost
        error = as_own_error(cause)
    if ticket in open_pages.tickets:  # it was the reply that got lost
        path.unlink(missing_ok=True)
        return
    if digest or error:
        open_pages.tickets.add(ticket)
    for page in open_pages.in_order():
        if page.error == LOST and page.item.name == name and (digest or error):
            open_pages.close(page.file)
            break  # cameras give every photo the same name
    open_pages.add(item, Upload(digest), None if digest else str(error or LOST))
    if error:
        raise error


async def write_body(request: Request, path: Path) -> str:
    """Write the body to that path, and return its SHA-256."""
    # The page tells the size of a file that is too large, instead of sending it.
    sizes = request.headers.get("content-length", ""), request.query_params.get("size", "")
    if any(size.isdecimal() and float(size) > MOST_BYTES for size in sizes):
        raise TooLargeError
    digest = sha256()
    with path.open("wb") as file:
        async for chunk in request.stream():
            if file.tell() + len(chunk) > MOST_BYTES:
                raise TooLargeError
            file.write(chunk)
            digest.update(chunk)
    return digest.hexdigest()

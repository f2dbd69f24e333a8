"""Files that come from the browser."""

from pathlib import Path, PurePosixPath

from starlette.requests import ClientDisconnect, Request

from mazevision.batch.inputs import EARLIER_OUTPUT, Input
from mazevision.errors import ReadError, as_own_error
from mazevision.formats import suffixes
from mazevision.web.open_pages import OpenPages

MOST_BYTES = 200_000_000
LONGEST_NAME = 255


class TooLargeError(ReadError):
    def __init__(self) -> None:
        super().__init__(
            f"The file is over the limit of {MOST_BYTES // 10**6} MB for uploads. "
            "Split it, or open it from disk: mazevision serve FILE."
        )


async def receive(open_pages: OpenPages, request: Request) -> None:
    """Open the request's body as a file. One that is refused gets a card too."""
    name = request.query_params.get("name", "")[-LONGEST_NAME:] or "Untitled"
    is_named = "from-folder" not in request.query_params
    label = PurePosixPath(name)
    if not is_named and (label.name.startswith(".") or EARLIER_OUTPUT.search(name)):
        return
    # The name is a label and no more. A known ending is kept, as it tells a broken picture from a stray file.
    suffix = label.suffix.lower()
    path = open_pages.new_upload(suffix if suffix in suffixes.PICTURES | suffixes.TEXT else "")
    item = Input(name, path, Path(name), is_named)
    try:
        await _write(request, path)
    except (TooLargeError, OSError, ClientDisconnect) as cause:
        path.unlink(missing_ok=True)
        is_cut = isinstance(cause, ClientDisconnect)
        error = ReadError("The upload was cut short. Add the file again.") if is_cut else as_own_error(cause)
        open_pages.add(item, is_upload=True, error=str(error))
        raise error from None
    open_pages.add(item, is_upload=True)


async def _write(request: Request, path: Path) -> None:
    # The page tells the size of a file that is too large, instead of sending it.
    sizes = request.headers.get("content-length", ""), request.query_params.get("size", "")
    if any(size.isdecimal() and float(size) > MOST_BYTES for size in sizes):
        raise TooLargeError
    with path.open("wb") as file:
        async for chunk in request.stream():
            if file.tell() + len(chunk) > MOST_BYTES:
                raise TooLargeError
            file.write(chunk)

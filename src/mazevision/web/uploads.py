"""Files that come from the browser."""

import asyncio
import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from secrets import token_hex

from starlette.requests import Request

from mazevision.batch.inputs import EARLIER_OUTPUT
from mazevision.errors import ReadError
from mazevision.formats import suffixes
from mazevision.web.adding import Intake
from mazevision.web.cache import PARTIAL
from mazevision.web.store import KeptFile, unwritable_error
from mazevision.web.workspace import SHOW_EARLIER, Workspace

MOST_BYTES = 200_000_000
LONGEST_NAME = 255
LOST = "This file did not arrive. Add it again."


class TooLargeError(ReadError):
    def __init__(self) -> None:
        super().__init__(
            f"The file is over the limit of {MOST_BYTES // 10**6} MB for uploads. "
            "Split it, or open it from disk: mazevision serve FILE."
        )


class Uploads:
    def __init__(self, workspace: Workspace, intake: Intake) -> None:
        self._workspace, self._store, self._intake = workspace, workspace.store, intake

    async def receive(self, request: Request) -> str | None:
        """Add the request's body as a file, and return anything that there is to tell about that.

        A file that is refused, or was lost on the way, gets a card too.
        """
        query, is_guest = request.query_params, request.state.is_guest
        name, ticket = query.get("name", "")[-LONGEST_NAME:] or "Untitled", query.get("ticket")
        size = count_or_zero(query.get("size") or request.headers.get("content-length", ""))
        role, is_named, label = query.get("role"), "from-folder" not in query, PurePosixPath(name)
        new = KeptFile("", 0, name, self._workspace.run, role == "pupil", is_named, size=size)
        self._store.check_is_new(ticket)
        if not is_named and (label.name.startswith(".") or EARLIER_OUTPUT.search(name)):
            return None
        if "lost" in query and size <= MOST_BYTES:
            self._add_refusal_card(new, LOST, ticket and f"{ticket} lost")  # another tab may yet send it
            return f"{name} did not arrive. Add it again."
        # The name is only a label. A known ending is kept, as it tells a broken picture from a stray file.
        suffix = label.suffix.lower() if label.suffix.lower() in suffixes.PICTURES | suffixes.TEXT else ""
        partial = self._workspace.copies / f"{token_hex(8)}{PARTIAL}"
        try:
            digest = await self._write_body(request, size, partial)
            with self._store.changing(ticket):
                self._drop_lost_card(new)
                new = replace(new, copy=digest + suffix, digest=digest)
                file, was_open = self._intake.add_copy(new, partial, is_guest)
                if role == "blank":
                    self._workspace.choose_blank(self._workspace.pages_of(file), is_guest)
        except TooLargeError as error:
            self._add_refusal_card(new, str(error), ticket)
            raise
        finally:
            with suppress(OSError):
                partial.unlink()
        if not self._workspace.may_show(file, is_guest):
            return f"{name} was added before mazevision was last started. {SHOW_EARLIER}"
        if was_open and role != "blank":
            return f"{name} is here already" + ("." if file.name == name else f", as {file.name}.")
        return None

    def _add_refusal_card(self, new: KeptFile, refusal: str, ticket: str | None) -> None:
        with self._store.changing(ticket):
            self._intake.add(new.name, is_class=new.is_class, refusal=refusal, size=new.size)

    def _drop_lost_card(self, new: KeptFile) -> None:
        """Delete the card of this file having been lost. Cameras name all photos alike, so sizes count."""
        lost = LOST, new.name, new.size, new.is_class
        for file in self._store.files.values():
            if (file.refusal, file.name, file.size, file.is_class) == lost:
                self._workspace.delete(self._workspace.pages_of(file))
                return

    async def _write_body(self, request: Request, size: int, path: Path) -> str:
        """Write the request's body to a new private file, safely on disk, and return its SHA-256."""
        if size > MOST_BYTES:  # the page tells the size of such a file, instead of sending it
            raise TooLargeError
        digest = sha256()
        try:
            path.touch(0o600, exist_ok=False)
            with path.open("wb") as file:
                async for chunk in request.stream():
                    if file.tell() + len(chunk) > MOST_BYTES:
                        raise TooLargeError
                    file.write(chunk)
                    digest.update(chunk)
                file.flush()
                await asyncio.to_thread(os.fsync, file.fileno())
        except OSError as error:
            raise unwritable_error(self._store.folder, error) from error
        return digest.hexdigest()


def count_or_zero(digits: str) -> int:
    return int(digits[:18]) if digits.isdecimal() else 0

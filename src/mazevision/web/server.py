"""The application, put together and run."""

import mimetypes
import os
import secrets
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from mazevision.batch.inputs import find_inputs
from mazevision.errors import MazevisionError
from mazevision.web import marking
from mazevision.web.access import Guard
from mazevision.web.api import ROUTES, as_sentence
from mazevision.web.fixing import Fixer
from mazevision.web.open_pages import OpenPages
from mazevision.web.scratch import scratch_folder
from mazevision.web.sockets import LOOPBACK, host_of

PATIENCE = 2  # seconds that a request may hold up Ctrl-C
# The Windows registry may say otherwise, and a browser then refuses the file.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Server(uvicorn.Server):
    def __init__(self, paths: Sequence[str], sockets: list[socket.socket]) -> None:
        token, hosts = secrets.token_urlsafe(16), [host_of(listener) for listener in sockets]
        self.addresses = [f"http://{host}/?token={token}" for host in hosts]
        self._sockets = sockets
        app = _application(paths, token, {*hosts, hosts[0].replace(LOOPBACK, "localhost")})
        super().__init__(
            uvicorn.Config(
                app,
                ws="none",
                lifespan="on",
                log_level="critical",  # every fault is told on the page
                proxy_headers=False,
                timeout_graceful_shutdown=PATIENCE,
            )
        )

    def run_until_stopped(self) -> None:
        self.run(self._sockets)


def _application(paths: Sequence[str], token: str, hosts: set[str]) -> Starlette:
    inputs = list(find_inputs(paths))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Any]]:
        with scratch_folder() as folder:
            open_pages = OpenPages(folder)
            for item in inputs:
                open_pages.add(item)
            for path in filter(os.path.isdir, paths):
                open_pages.watch(Path(path))
            async with open_pages.solving():
                yield {"open_pages": open_pages, "fixer": Fixer(open_pages), "marked_class": marking.Class()}

    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return Starlette(
        routes=[
            Mount("/api/class", routes=marking.ROUTES),
            Mount("/api", routes=ROUTES),
            Mount("/", StaticFiles(packages=[("mazevision.web", "static")], html=True)),
        ],
        middleware=[Middleware(Guard, token, hosts)],
        exception_handlers={MazevisionError: as_sentence, Exception: as_sentence},
        lifespan=lifespan,
    )

"""The application, put together and run."""

import asyncio
import mimetypes
import secrets
import socket
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import uvicorn
from filelock import FileLock, Timeout
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.saved_fixes import data_folder
from mazevision.web.access import Guard
from mazevision.web.adding import Intake
from mazevision.web.api import ROUTES, Parts, error_response
from mazevision.web.fixing import Fixer
from mazevision.web.news import News
from mazevision.web.sockets import LOOPBACK, host_of, listen
from mazevision.web.solving import Solver
from mazevision.web.store import open_store
from mazevision.web.uploads import Uploads
from mazevision.web.workspace import Workspace

PATIENCE = 2  # seconds that a request may hold up Ctrl-C
TOKEN_BYTES = 16
# The Windows registry may say otherwise, and a browser then refuses the file.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Server(uvicorn.Server):
    """The first socket is this computer's, and any other is for guests, whose token is new at each run."""

    def __init__(self, parts: Parts, sockets: list[socket.socket], token: str) -> None:
        own, *others = map(host_of, sockets)
        tokens = {own: token} | {host: secrets.token_urlsafe(TOKEN_BYTES) for host in others}
        self.addresses = [f"http://{host}/?token={token}" for host, token in tokens.items()]
        self.folder, self._sockets = parts.workspace.store.folder, sockets
        guard = Middleware(Guard, tokens | {own.replace(LOOPBACK, "localhost"): token}, token)
        super().__init__(
            uvicorn.Config(
                _application(parts, guard),
                ws="none",
                lifespan="on",
                log_level="critical",  # every fault is told on the page
                proxy_headers=False,
                timeout_graceful_shutdown=PATIENCE,
            )
        )

    def run_until_stopped(self) -> None:
        self.run(self._sockets)


@contextmanager
def open_server(paths: Sequence[str], port: int | None, *, share: bool) -> Iterator[Server]:
    """Yield a server of the workspace, with these paths added. With no port, it has that of its last run."""
    with ExitStack() as held:
        store = held.enter_context(open_store(data_folder() / "workspace"))
        workspace, number = Workspace(store), _claim_server_number(store.folder, held)
        setting = f"port {number}"
        try:
            sockets = listen(store.settings.get(setting, 0) if port is None else port, share=share)
        except UsageError:
            if port is not None:
                raise
            sockets = listen(0, share=share)  # the last run's port is taken
        with store.changing():
            store.settings[setting] = sockets[0].getsockname()[1]
            token = store.settings.setdefault("token", secrets.token_urlsafe(TOKEN_BYTES))
        if number == 1:  # or an earlier build may still be running
            workspace.cache.drop_other_builds()
        workspace.sweep()
        intake = Intake(workspace)
        intake.open_paths(paths)
        solver = Solver(workspace, intake)
        fixer, news = Fixer(workspace, solver), News(workspace, is_shared=share)
        parts = Parts(workspace, intake, Uploads(workspace, intake), solver, fixer, news)
        yield Server(parts, sockets, token)


def _claim_server_number(folder: Path, held: ExitStack) -> int:
    """Return the lowest number that no running server has. The system frees it however the server ends."""
    for number in count(1):
        with suppress(Timeout):
            held.enter_context(FileLock(folder / f"server-{number}.lock", mode=0o600, blocking=False))
            break
    return number


def _application(parts: Parts, guard: Middleware) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Any]]:
        parts.solver.read_changed_files()
        async with parts.solver.running():
            catching_up = asyncio.create_task(parts.fixer.catch_up())
            yield {"parts": parts}
            catching_up.cancel()

    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return Starlette(
        routes=[
            Mount("/api", routes=ROUTES),
            Mount("/", StaticFiles(packages=[("mazevision.web", "static")], html=True)),
        ],
        middleware=[guard],
        exception_handlers={MazevisionError: error_response, Exception: error_response},
        lifespan=lifespan,
    )

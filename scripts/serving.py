"""A running `mazevision serve` and a browser, for the scripts and tests that use the page."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from mazevision.formats.saved_fixes import DATA_FOLDER

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-gpu", "--disable-quic"]  # Playwright turns off the background traffic itself
PATIENCE = 60  # seconds


class Reply(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, address: str) -> None:
        self.address, self.host = address, urlsplit(address).netloc
        self.token = parse_qs(urlsplit(address).query)["token"][0]

    def ask(
        self, method: str, path: str, body: Any = None, headers: dict | None = None, **query: Any
    ) -> Reply:
        with closing(HTTPConnection(self.host, timeout=PATIENCE)) as connection:
            connection.request(
                method, f"{path}?{urlencode({'token': self.token} | query)}", body, headers or {}
            )
            response = connection.getresponse()
            return Reply(response.status, response.read())

    def fix(self, page: dict, **fixes: Any) -> Reply:
        return self.ask("POST", f"/api/pages/{page['id']}/fixes", json.dumps(fixes))

    def change(self, *ids: str, **fields: Any) -> Reply:
        return self.ask("PATCH", "/api/pages", json.dumps({"ids": ids, **fields}))

    def pages(self) -> list[dict]:
        """Return the open pages, once all are done."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            pages = [
                page for page in self.ask("GET", "/api/changes/0").json()["changed"] if not page["isClosed"]
            ]
            if all(page["status"] != "waiting" for page in pages):
                return pages
            time.sleep(0.05)
        raise TimeoutError("The pages were not solved.")


class Served(Client):
    """A server of our own, which can be killed and started again."""

    def __init__(self, data: Path, *paths: Path) -> None:
        self.data = data
        self.start(*paths)

    def start(self, *paths: Path) -> None:
        command = [sys.executable, "-m", "mazevision", "serve", "--no-open", *paths]
        environment = os.environ | {DATA_FOLDER: str(self.data)}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        super().__init__(self.process.stdout.readline().strip())

    def kill(self) -> None:
        with self.process:
            self.process.kill()


@contextmanager
def served(*paths: Path, data: Path | None = None) -> Iterator[Served]:
    """Its data folder is `data`, or else is thrown away, so the user's own is never touched."""
    with TemporaryDirectory() as folder:
        server = Served(Path(data or folder), *paths)
        try:
            yield server
        finally:
            with server.process:
                server.process.terminate()


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=QUIET)

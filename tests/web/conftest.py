import shutil

import pytest
from serving import BROWSERS, PATIENCE, chromium, find_browser, served
from web.visitor import DEVICES, Visitor

FIRST_CHOICES = {
    "kind": "answer",
    "format": "pdf",
    "print": "",
    "per-sheet": 1,
    "paper": "a4",
    "solution": "",
}


@pytest.fixture(scope="session")
def running():
    with served() as client:
        yield client


@pytest.fixture
def server(running):
    """A server with no pages open."""
    running.ask("DELETE", "/api/pages")
    running.ask("PUT", "/api/choices", **FIRST_CHOICES)
    shutil.rmtree(running.data / "fixes", ignore_errors=True)
    return running


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip(f"the tests of the page in a browser need one of these on PATH: {', '.join(BROWSERS)}")
    with chromium() as browser:
        yield browser


def _visit(browser, server, device):
    with browser.new_context(**DEVICES[device]) as context:
        context.set_default_timeout(PATIENCE * 1000)
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda request: server.host in request.url or faults.append(request.url))
        tab.goto(server.address)
        tab.locator("#welcome").wait_for()
        yield Visitor(tab, has_touch=device != "laptop")
    assert not faults


@pytest.fixture(params=DEVICES)
def visitor(request, browser, server):
    yield from _visit(browser, server, request.param)


@pytest.fixture
def on_laptop(browser, server):
    yield from _visit(browser, server, "laptop")


@pytest.fixture
def on_phone(browser, server):
    yield from _visit(browser, server, "phone")

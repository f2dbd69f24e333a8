"""A teacher's whole job in a browser, with the connection cut and the server killed at each step."""

import re
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect
from small_class import write_class


@pytest.fixture
def interrupted(on_phone, server):
    """What is done within it is done offline. Its request then gets through, but the server dies unheard."""
    tab = on_phone.tab

    @contextmanager
    def step(request, *, reloads=True):
        tab.context.set_offline(True)
        yield
        tab.evaluate("dispatchEvent(new Event('focus'))")
        expect(tab.locator("#offline")).to_contain_text("Your work is kept")

        def kill_before_the_reply(route):
            assert route.fetch().ok
            server.kill()
            route.abort()

        tab.route(request, kill_before_the_reply, times=1)
        with tab.expect_event("requestfailed", lambda _: server.process.poll() is not None):
            tab.context.set_offline(False)
        address = server.address
        server.start()
        assert server.address == address
        if reloads:
            tab.reload()

    return step


def test_nothing_is_lost_or_done_twice(on_phone, server, interrupted):
    tab, wall = on_phone.tab, write_class(ann="stopped", ben="crossed")
    ann, ben = (
        {"name": "image.jpg", "mimeType": "", "buffer": path.read_bytes()}
        for path in sorted(Path("class").iterdir())
    )

    with interrupted(re.compile("/files")):
        on_phone.choose_files({"blank.png": Path("blank.png").read_bytes(), "cut.png": b"\x89PNG"})
    expect(tab.locator("#tally")).to_have_text("1 of 2 pages solved")

    on_phone.press("blank.png", "link")
    with interrupted(re.compile("/undo")):
        on_phone.press(re.compile("^Open"))
        for point in (wall, (wall[0] + 40, wall[1] + 40)):
            tab.touchscreen.tap(*on_phone.on_screen(point))
        expect(tab.locator("#editor .fix.opened")).to_have_count(2)
        on_phone.press("Undo")
    on_phone.settle()
    expect(tab.locator("#editor .fix.opened")).to_have_count(1)
    assert on_phone.covered("route", [wall]) == [True]

    on_phone.press("All pages", "link")
    on_phone.press("Mark a class", "link")
    with interrupted(re.compile("/files"), reloads=False):
        tab.locator("#blank-choice").select_option(label="blank.png")
        on_phone.pick("Add pages", [ann, ben])
    expect(tab.locator("#class-tally")).to_have_text("1 finished, 1 stopped")  # the fix has let Ben through

    with interrupted(re.compile(r"/pages\?")):
        tab.get_by_role("textbox").first.fill("Ann")
        tab.locator("#pupils > li").first.get_by_role("button", name="blank").tap()
        expect(tab.locator("#class-tally")).to_have_text("1 finished, 1 blank")
    with interrupted(re.compile("/marks.csv"), reloads=False):
        on_phone.press("Spreadsheet")
        expect(tab.locator("#printing-error")).to_contain_text("Not downloaded yet")
        expect(tab.locator("#printing-error")).to_be_in_viewport()
    assert tab.wait_for_event("download").path().read_text("utf-8-sig").splitlines()[1:] == [
        "Ann,image.jpg,1,1,blank,0.0,,,,,,stopped",
        "Pupil 2,image.jpg,1,1,finished,1.0,,,,,0,",
    ]

    tab.context.set_offline(True)
    on_phone.press("All pages", "link")
    on_phone.press("Answer key")
    tab.get_by_role("checkbox", name="cut.png").uncheck()
    tab.get_by_role("radio", name="US Letter").check()
    tab.locator("#printing-go").click()
    expect(tab.locator("#printing-error")).to_contain_text("Not downloaded yet")
    with tab.expect_download() as key:
        tab.context.set_offline(False)
    (sheet,) = pdfium.PdfDocument(key.value.path().read_bytes())
    assert sheet.get_textpage().get_text_bounded().endswith("1. blank.png")
    expect(tab.locator("#solved img")).not_to_have_js_property("naturalWidth", 0)  # it was asked for offline

    tab.reload()
    on_phone.press("Answer key")
    expect(tab.get_by_role("radio", name="US Letter")).to_be_checked()
    expect(tab.get_by_role("checkbox", name="cut.png")).not_to_be_checked()

"""The marking view, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect
from small_class import write_class


def test_a_class_is_marked_and_a_tap_corrects_a_verdict(on_phone, server):
    write_class(**{"<b>ann": "finished", "ben": "crossed"})
    Path("torn.png").write_bytes(b"")
    tab = on_phone.tab
    tab.get_by_role("link", name="Mark").tap()
    expect(tab.locator("#blank-name")).to_contain_text("handed out")
    tab.set_input_files("#pick-blank", "blank.png")
    tab.set_input_files("#pick-pupils", ["torn.png", *map(str, Path("class").iterdir())])
    tab.locator("#tally").get_by_text("1 finished, 1 crossed", exact=True).wait_for()
    assert tab.locator("#pupils h3").all_inner_texts() == ["<b>ann.png", "ben.png"]
    expect(tab.locator("#failures")).to_contain_text("torn.png was not added. The file is empty.")

    ben = tab.locator("#pupils > li").last
    ringed = tab.request.get(ben.locator("img").evaluate("image => image.src")).body()
    ben.get_by_role("button", name="finished").tap()
    tab.get_by_text("Corrected by you, from crossed.").wait_for()
    tab.reload()
    tab.locator("#tally").get_by_text("2 finished", exact=True).wait_for()
    assert tab.request.get(ben.locator("img").evaluate("image => image.src")).body() != ringed
    assert b"ben.png,1,1,finished,1.0,,,," in server.ask("GET", "/api/class/marks.csv").body
    assert server.ask("GET", "/api/class/marks.pdf").body.startswith(b"%PDF")
    assert server.ask("DELETE", "/api/class/").json()["pupils"] == []

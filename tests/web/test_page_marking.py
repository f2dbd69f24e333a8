"""The marking view, in a real browser."""

import csv
import io
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from playwright.sync_api import expect
from small_class import write_class


def rows_of(data):
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return [(row["pupil"], row["verdict"], row["progress"], row["corrected_from"]) for row in rows]


def test_a_class_is_marked_named_and_corrected_against_a_page_of_a_book_whose_fixes_count(on_phone, server):
    wall = write_class(**{"<b>ann": "finished", "ben": "crossed"})
    Path("torn.png").write_bytes(b"")
    blank, tab = Image.open("blank.png"), on_phone.tab
    Image.new("RGB", blank.size, "white").save("book.tif", save_all=True, append_images=[blank])
    on_phone.choose_files({"book.tif": Path("book.tif").read_bytes()})
    on_phone.press("Mark a class", "link")
    expect(tab.locator("#blank-advice")).to_contain_text("handed out")
    tab.locator("#blank-choice").select_option(label="book.tif, page 1")
    expect(tab.locator("#blank-fault")).to_contain_text("No route was found through the blank")
    tab.locator("#blank-choice").select_option(label="book.tif, page 2")
    expect(tab.locator("#blank-fault")).to_be_hidden()

    tab.route("**/api/files?*", lambda route: "ann" in route.request.url and route.continue_())
    on_phone.pick("Add pages", ["torn.png", *map(str, Path("class").iterdir())])
    with tab.expect_download() as download:
        on_phone.press("Spreadsheet")
        expect(tab.locator("#printing-warning")).to_have_text("Waiting for 2 pages.")
        tab.unroute_all()
    assert [row[:2] for row in rows_of(download.value.path().read_bytes())] == [
        ("Pupil 1", "finished"),
        ("Pupil 2", "crossed"),
        ("Pupil 3", "unsure"),
    ]
    expect(tab.locator("#class-tally")).to_have_text("1 finished, 1 crossed, 1 not read")
    expect(tab.locator("#pupils > li")).to_contain_text(["<b>ann.png", "ben.png", "The file is empty."])
    on_phone.press("Remove Pupil 3")

    ben = tab.locator("#pupils > li").nth(1)
    ringed = tab.request.get(ben.locator("img").evaluate("image => image.src")).body()
    ben.get_by_role("textbox").fill("<i>Ben")
    ben.get_by_role("button", name="stopped").tap()
    expect(ben).to_contain_text("Corrected by you, from crossed.")
    tab.reload()
    with tab.expect_download() as download:
        on_phone.press("Class sheet")
    words = pdfium.PdfDocument(download.value.path().read_bytes())[1].get_textpage().get_text_bounded()
    assert all(each in words for each in ("Pupil 1", "<i>Ben", "Stopped (corrected from crossed)"))
    assert rows_of(server.ask("GET", "/api/marks.csv").body)[1:] == [("<i>Ben", "stopped", "", "crossed")]
    assert tab.request.get(ben.locator("img").evaluate("image => image.src")).body() != ringed

    ben.get_by_role("button", name="stopped").tap()
    on_phone.press("Fix", "link")
    on_phone.fix("Open", wall)
    on_phone.press("The class", "link")
    expect(tab.locator("#class-tally")).to_have_text("2 finished")
    assert rows_of(server.ask("GET", "/api/marks.csv").body)[1] == ("<i>Ben", "finished", "1.0", "")

    on_phone.press("New class")
    expect(tab.locator("#pupils > li")).to_have_count(0)
    on_phone.press("Undo")
    expect(tab.locator("#class-tally")).to_have_text("2 finished")
    expect(tab.locator("#blank-page")).to_contain_text("book.tif, page 2")

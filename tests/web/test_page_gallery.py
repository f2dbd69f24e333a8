"""Getting files into the page, in a browser."""

import known_maze
from PIL import Image
from playwright.sync_api import expect
from web.visitor import png

from mazevision.web.uploads import MOST_BYTES

MARKUP = "<img src=x onerror=alert(1)>&amp;.png"


def test_each_file_gets_a_card_those_that_need_a_look_first_and_a_reload_keeps_them(visitor):
    tab = visitor.tab
    visitor.choose_files(
        {
            MARKUP: png(),
            "blank.png": png(Image.new("L", (300, 300), "white")),
            "book.pdf": known_maze.pdf(known_maze.PDF_COVER, known_maze.PDF_MAZE),
            "cut.png": png()[:200],
        }
    )
    for _ in range(2):
        expect(tab.locator("#tally")).to_have_text("2 of 5 pages solved")
        titles = ["blank.png", "cut.png", MARKUP, "book.pdf, page 2", "book.pdf, page 1"]
        expect(tab.locator(".card h3")).to_have_text(titles)
        expect(tab.locator("#doubtful .card")).to_contain_text(["No maze was found", "damaged"])
        assert tab.evaluate("document.documentElement.scrollWidth") == tab.viewport_size["width"]
        tab.reload()

    visitor.press("Close cut.png")
    expect(tab.locator("#tally")).to_have_text("2 of 4 pages solved")


def test_a_pasted_picture_and_pasted_text_are_solved(on_laptop):
    on_laptop.tab.evaluate(
        """([bytes, text]) => {
            const [picture, words] = [new DataTransfer(), new DataTransfer()];
            picture.items.add(new File([new Uint8Array(bytes)], "image.png"));
            words.setData("text/plain", text);
            for (const clipboardData of [picture, words])
                document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
        }""",
        [list(png()), known_maze.TEXT],
    )
    expect(on_laptop.tab.locator("#solved h3")).to_have_text(["image.png", "Pasted text.txt"])


def test_a_dropped_folder_is_solved_in_order_without_its_stray_files(on_laptop, tmp_path):
    folder = tmp_path / "class"
    (folder / "more").mkdir(parents=True)
    for copy, name in enumerate(("maze-10.png", "maze-2.png", "maze-2.solved.png", "more/last.png")):
        (folder / name).write_bytes(png(copy=copy))
    (folder / "notes.md").write_text("Due on Friday.")
    devtools = on_laptop.tab.context.new_cdp_session(on_laptop.tab)
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": dragged})
    expect(on_laptop.tab.locator("#tally")).to_have_text("3 pages, all solved")
    titles = ["class/maze-2.png", "class/maze-10.png", "class/more/last.png"]
    expect(on_laptop.tab.locator(".card h3")).to_have_text(titles)


def test_an_oversized_file_gets_its_sentence_without_being_sent(on_laptop, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with on_laptop.tab.expect_request("**/api/files?*") as upload:
        on_laptop.tab.set_input_files("#pick-files", tmp_path / "huge.pdf")
    expect(on_laptop.tab.locator("#doubtful .card")).to_contain_text("over the limit of 200 MB")
    assert upload.value.all_headers()["content-length"] == "0"


def test_a_phone_is_offered_its_camera(on_phone):
    with on_phone.tab.expect_file_chooser() as chooser:
        on_phone.press("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "photo.png", "mimeType": "image/png", "buffer": png()})
    expect(on_phone.tab.locator("#solved h3")).to_have_text("photo.png")

"""Files on their way in and out, in a browser."""

from playwright.sync_api import expect
from web.visitor import png

from mazevision.batch.reports.wording import NO_PAGES

UPLOADS = "**/api/files?*"
FILES = {f"{name}.png": png(copy=copy) for copy, name in enumerate("abc")}


def hold_after_the_first(tab):
    tab.route(UPLOADS, lambda route: "a.png" in route.request.url and route.continue_())


def test_the_same_content_comes_once_two_photos_of_one_name_are_two_and_a_tab_shut_out_says_so(on_phone):
    tab = on_phone.tab
    for name, copy in (("image.jpg", 1), ("image.jpg", 2), ("again.png", 1)):
        on_phone.choose_files({name: png(copy=copy)})
    expect(tab.locator("#toast")).to_have_text("again.png is here already, as image.jpg.")
    expect(tab.locator("#solved h3")).to_have_text(["image.jpg"] * 2)

    tab.context.clear_cookies()  # as when its token is that of an earlier run
    on_phone.choose_files({"a.png": png()})
    expect(tab.locator("#offline")).to_contain_text("can no longer reach its workspace")
    expect(tab.locator("#waiting h3")).to_have_text(["a.png"])


def test_a_reload_resumes_the_uploads_and_names_one_that_it_cannot_until_that_is_added_again(on_laptop):
    tab = on_laptop.tab
    hold_after_the_first(tab)
    on_laptop.choose_files(FILES)
    expect(tab.locator("#solved h3")).to_have_text(["a.png"])
    tab.evaluate(
        """async () => {  // as if the browser had had no room for it
            const { contentOf, dropContent } = await import("./js/contents.js");
            const { store } = await import("./js/store.js");
            const { ticket } = store.unsent.find(({ name }) => name === "b.png");
            dropContent(ticket);
            await contentOf(ticket);
        }"""
    )
    tab.goto("about:blank")
    tab.unroute_all()
    tab.go_back()
    expect(tab.locator("#solved h3")).to_have_text(["a.png", "c.png"])
    expect(tab.locator("#doubtful .card")).to_contain_text(["b.pngNot readThis file did not arrive"])

    on_laptop.choose_files({"b.png": FILES["b.png"]})
    expect(tab.locator("#tally")).to_have_text("3 pages, all solved")


def test_close_all_stops_the_uploads_and_can_be_undone(on_laptop):
    tab = on_laptop.tab
    hold_after_the_first(tab)
    on_laptop.choose_files(FILES)
    expect(tab.locator("#solved h3")).to_have_text(["a.png"])
    on_laptop.press("Close all")
    expect(tab.locator("#welcome")).to_be_visible()
    expect(tab.locator("#toast")).to_contain_text("Closed 1 file, and stopped sending 2 files.")
    tab.unroute_all()
    on_laptop.press("Undo")
    expect(tab.locator("#solved h3")).to_have_text(list(FILES))


def test_closed_files_are_brought_back_one_by_one_and_one_button_forgets_all(on_laptop, server, files):
    tab, folder = on_laptop.tab, server.data / "workspace"
    expect(tab.locator("#keeping")).to_contain_text(f"kept on this computer, in {folder}")
    on_laptop.choose_files(FILES)
    expect(tab.locator("#tally")).to_have_text("3 pages, all solved")
    on_laptop.press("Close all")
    tab.reload()
    tab.get_by_text("Recently closed (3)").click()
    on_laptop.press("Bring back b.png")
    expect(tab.locator("#solved h3")).to_have_text(["b.png"])

    tab.on("dialog", lambda dialog: dialog.accept())
    on_laptop.press("Forget everything")
    expect(tab.locator("#toast")).to_contain_text("are forgotten")
    expect(tab.locator("#closed")).to_be_hidden()
    assert files(folder) == ["server-1.lock", "workspace.sqlite"]
    assert b"b.png" not in (folder / "workspace.sqlite").read_bytes()


def test_a_double_tap_on_a_cross_closes_one_file_and_undo_puts_it_back_in_its_place(on_phone):
    tab = on_phone.tab
    on_phone.choose_files(FILES)
    expect(tab.locator("#tally")).to_have_text("3 pages, all solved")
    box = tab.get_by_role("button", name="Close a.png").bounding_box()
    cross = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    began = tab.evaluate("Date.now() / 1000")
    for delay in (0, 0.3):  # by the taps' own clock, however slow this computer is
        on_phone.click_at(cross, began + delay)
        expect(tab.locator(".card h3")).to_have_text(["b.png", "c.png"])
    on_phone.press("Undo")
    expect(tab.locator(".card h3")).to_have_text(list(FILES))


def test_a_folder_with_nothing_usable_says_so(on_laptop, tmp_path):
    (tmp_path / "letters").mkdir()
    (tmp_path / "letters/notes.md").write_text("Due on Friday.")
    on_laptop.tab.set_input_files("#pick-folder", tmp_path / "letters")
    expect(on_laptop.tab.locator("#doubtful h3")).to_have_text(["letters"])
    expect(on_laptop.tab.locator("#doubtful .card")).to_contain_text(NO_PAGES)

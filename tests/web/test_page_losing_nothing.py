"""Files on their way in and out, in a browser."""

from playwright.sync_api import expect
from web.visitor import png

from mazevision.reports.wording import NO_PAGES

UPLOADS = "**/api/files?*"
FILES = {"a.png": png(), "b.png": png(), "c.png": png()}


def hold_after_the_first(tab):
    tab.route(UPLOADS, lambda route: "a.png" in route.request.url and route.continue_())


def test_uploads_go_on_when_the_network_is_back_and_none_comes_twice(on_phone):
    tab = on_phone.tab
    tab.route(UPLOADS, lambda route: (route.fetch(), route.abort()), times=1)  # only its reply is lost
    on_phone.choose_files({"a.png": png()})
    expect(tab.locator("#tally")).to_have_text("1 page, solved")

    tab.context.set_offline(True)
    on_phone.choose_files({"b.png": png()})
    expect(tab.locator("#offline")).to_be_visible()
    expect(tab.locator("#waiting h3")).to_have_text(["b.png"])
    tab.context.set_offline(False)
    expect(tab.locator("#solved h3")).to_have_text(["a.png", "b.png"])


def test_a_reload_names_each_file_that_did_not_arrive_until_it_is_added_again(on_laptop):
    tab = on_laptop.tab
    hold_after_the_first(tab)
    on_laptop.choose_files(FILES)
    expect(tab.locator("#solved h3")).to_have_text(["a.png"])
    tab.route(f"{UPLOADS}&lost", lambda route: route.continue_())
    tab.reload()
    expect(tab.locator("#tally")).to_have_text("1 of 3 pages solved")
    expect(tab.locator("#doubtful h3")).to_have_text(["b.png", "c.png"])
    expect(tab.locator("#doubtful .card")).to_contain_text(["did not arrive"] * 2)

    tab.unroute_all()
    on_laptop.choose_files({"b.png": png()})
    expect(tab.locator("#tally")).to_have_text("2 of 3 pages solved")


def test_close_all_stops_the_uploads_and_can_be_undone(on_laptop):
    tab = on_laptop.tab
    hold_after_the_first(tab)
    on_laptop.choose_files(FILES)
    expect(tab.locator("#solved h3")).to_have_text(["a.png"])
    on_laptop.press("Close all")
    expect(tab.locator("#welcome")).to_be_visible()
    on_laptop.press("Undo")
    expect(tab.locator("#tally")).to_have_text("1 page, solved")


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

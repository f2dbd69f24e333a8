"""Answers and keys, downloaded in a browser."""

import known_maze
import pypdfium2 as pdfium
import pytest
from known_maze import ROUTE, ROUTE_DOORWAYS
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from web.visitor import png

import mazevision
from mazevision.publish.wording import doubted_walls

LETTER = (612, 792)
FAINT = "#aaa"


def drawn_doorways(image):
    return known_maze.is_coloured(image)[tuple(ROUTE_DOORWAYS.astype(int).T[::-1])]


def colours_in(page):
    return int(known_maze.is_coloured(page.render(scale=1).to_pil()).sum())


def test_a_downloaded_answer_has_the_fix_and_a_hint_only_the_first_part(on_laptop):
    on_laptop.open(png())
    on_laptop.fix("Start", ROUTE[5])
    on_laptop.press("Download")
    answer = on_laptop.download("Picture")
    assert answer.suggested_filename == "maze.solved.png"
    drawn = drawn_doorways(Image.open(answer.path()))
    assert not drawn[:4].any() and drawn[5:].all()

    on_laptop.press("Download")
    drawn = drawn_doorways(Image.open(on_laptop.download("50%").path()))
    assert drawn[5:10].all() and not drawn[-5:].any()


def test_the_key_names_every_page_follows_the_choices_and_has_the_fixes(on_laptop):
    def key(*choices):
        on_laptop.press("Answer key")
        expect(on_laptop.tab.get_by_role("dialog")).to_contain_text("1 page still needs a look")
        (sheet,) = pdfium.PdfDocument(on_laptop.download(*choices).path().read_bytes())
        return sheet

    on_laptop.choose_files(
        {"book.pdf": known_maze.pdf(*[known_maze.PDF_MAZE] * 2), "cut.png": png()[:200], "maze.png": png()}
    )
    expect(on_laptop.tab.locator("#tally")).to_have_text("3 of 4 pages solved")
    sheet = key("4", "US Letter")
    assert sorted(sheet.get_size()) == pytest.approx(LETTER, abs=1)
    words = sheet.get_textpage().get_text_bounded()
    assert all(name in words for name in ("book.pdf, page 1", "book.pdf, page 2", "cut.png", "maze.png"))

    on_laptop.press("Answer key")
    on_laptop.tab.get_by_role("radio", name="Other").check()
    on_laptop.tab.get_by_role("textbox", name="Width and height").fill("6 x 9 in")
    (sheet,) = pdfium.PdfDocument(on_laptop.download().path().read_bytes())
    assert sheet.get_size() == (432, 648)

    on_laptop.tab.get_by_role("link", name="maze.png", exact=True).click()
    on_laptop.fix("Start", ROUTE[2])
    on_laptop.fix("Finish", ROUTE[5])
    on_laptop.press("All pages", "link")
    assert 0.6 < colours_in(key()) / colours_in(sheet) < 0.9  # one of three routes is nearly gone
    assert colours_in(key("Black and white")) == 0


def test_the_key_has_the_pages_as_they_are_now_less_one_left_out_and_no_earlier_hint(on_laptop, server):
    tab, name = on_laptop.tab, "e\N{COMBINING ACUTE ACCENT}cole.png"
    book = known_maze.pdf(*[known_maze.PDF_MAZE] * 2)
    on_laptop.choose_files({"book.pdf": book})
    on_laptop.open(png(known_maze.with_side_openings()), name)
    on_laptop.press("Download")
    hint = on_laptop.download("Picture", "25%")
    assert hint.suggested_filename.endswith("cole-hint-25.solved.png")

    on_laptop.press("All pages", "link")
    on_laptop.press("Answer key")
    expect(tab.locator("#printing-warning")).to_contain_text("1 page still needs a look")
    page = server.pages()[-1]
    server.ask("POST", f"/api/pages/{page['id']}/accept/{page['seen']}")  # as from a phone
    expect(tab.locator("#printing-warning")).to_be_hidden()
    expect(tab.get_by_role("radio", name="Whole")).to_be_checked()
    tab.get_by_role("checkbox", name="book.pdf, page 1").uncheck()
    key = on_laptop.download()
    words = [sheet.get_textpage().get_text_bounded() for sheet in pdfium.PdfDocument(key.path().read_bytes())]
    assert key.suggested_filename == "answer-key.pdf"
    assert [each.partition(". ")[2] for each in words] == ["book.pdf, page 2", "école.png"]


def test_a_page_is_downloaded_redrawn_and_as_its_grid_with_its_fixes(on_laptop):
    on_laptop.open(png())
    on_laptop.fix("Block", ROUTE_DOORWAYS[10])
    downloads = []
    for choices in (["Redrawn", "SVG"], ["Grid as text"]):
        on_laptop.press("Download")
        downloads.append(on_laptop.download(*choices))
    assert [each.suggested_filename for each in downloads] == ["maze.redrawn.svg", "maze.grid.txt"]
    blocked = mazevision.solve(png(), block=ROUTE_DOORWAYS[10]).mazes[0].grid.tiles
    for each in downloads:
        assert mazevision.solve(each.path().read_bytes()).mazes[0].grid.tiles == blocked


def test_a_redrawing_and_a_grid_name_and_ring_the_walls_in_doubt(on_phone):
    picture, doorway = known_maze.picture(), ROUTE_DOORWAYS[10]
    half = (ROUTE[11] - ROUTE[10])[::-1] / 2
    ImageDraw.Draw(picture).line([*(doorway - half), *(doorway + half)], FAINT, 2)
    walls = mazevision.redraw(png(picture)).doubted_walls
    on_phone.open(png(picture))
    on_phone.press("Download")
    for choices in (["Redrawn", "SVG"], ["Grid as text"]):
        on_phone.download(*choices)
        expect(on_phone.tab.locator("#printing-error")).to_contain_text(doubted_walls(walls))
        expect(on_phone.tab.locator("#printing-error")).to_be_in_viewport(ratio=0.99)
    assert walls and on_phone.tab.locator("#editor .doubt", has_text="?").count()

"""What an answer looks like on paper. The answers are given, so that no test here depends on the vision."""

import re
from dataclasses import replace

import cv2
import known_maze
import numpy as np
import pypdfium2 as pdfium
import pytest
from known_maze import MARGIN, PDF_COVER, PDF_MAZE, PITCH, ROUTE, SIZE, is_coloured, pdf
from PIL import Image, ImageDraw, ImageOps

import mazevision
from mazevision.formats.decoding import page_from_pillow
from mazevision.formats.images import to_pillow
from mazevision.formats.key_page import unread_page
from mazevision.formats.pdf.writing import AnswerKey
from mazevision.formats.source import Source, identify
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Graph
from mazevision.maze.solution import Answer, Grid, PageAnswers, Solution
from mazevision.options import parse_options
from mazevision.render.drawing import draw_answers
from mazevision.render.route import END_COLOR, START_COLOR
from mazevision.render.warning import UNREAD_NOTE

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (np.array(SIZE) - 2 * MARGIN) + MARGIN
CELLS = np.array([known_maze.centre(cell) for cell in np.ndindex(known_maze.ROWS, known_maze.COLS)])
WALLS = np.array(list(known_maze.wall_lines())).reshape(-1, 2, 2).mean(axis=1)


def as_points(array):
    return tuple(map(tuple, array.tolist()))


def known_answer(move=lambda points: points, **changes):
    path = as_points(move(ROUTE))
    grid = Grid(known_maze.ROWS, known_maze.COLS, (), (), (0, 1), (0, 1), as_points(move(CORNERS)))
    solution = replace(
        Solution("solved", (), path[0], path[-1], path, grid, True, 1, (), PITCH - 3), **changes
    )
    return Answer(solution, Graph(move(CELLS), np.empty((0, 2), int)), 0, 1, np.empty(0, int), PITCH)


def source_of(image):
    return Source(page_from_pillow(image), "pixels")


def drawing_of(image, answer, **options):
    source = source_of(image)
    return draw_answers(source, 1, 1, source.read_page(), PageAnswers((answer,)), parse_options(**options))


def drawn(image, answer, **options):
    return to_pillow(drawing_of(image, answer, **options).picture())


def key_of(source, found_by_name, **options):
    """Return a key with the source's page once for each name; None stands for a page that failed."""
    with AnswerKey() as key:
        for name, found in found_by_name.items():
            if found:
                drawing = draw_answers(source, 1, 1, source.read_page(), found, parse_options(**options))
                key.add([drawing.key_page(name)])
            else:
                key.add([unread_page(name, None, "The page could not be solved.")])
        return key.to_bytes()


def at(pixels, points):
    return np.asarray(pixels)[tuple(np.round(points).astype(int).T[::-1])]


def sheets_of(data):
    """The size and the words of each."""
    with pdfium.PdfDocument(data) as document:
        return [
            (page.get_size(), " ".join(page.get_textpage().get_text_range().split())) for page in document
        ]


@pytest.mark.parametrize(("wall", "floor"), [("black", "white"), ("white", "navy"), ("yellow", "white")])
def test_print_has_a_black_route_between_grey_walls_on_white(wall, floor):
    page = ImageOps.colorize(known_maze.picture().convert("L"), wall, floor)
    drawing = drawing_of(page, known_answer(), for_print=True)
    printed, move = to_pillow(drawing.picture()), drawing.whitening.framing.move
    shades = printed.convert("L")
    assert not is_coloured(printed).any()
    assert at(shades, move(known_maze.ROUTE_DOORWAYS)).max() < 30
    assert 120 < np.median(at(shades, move(WALLS))) < 190
    assert np.median(shades) == 255


def test_print_of_a_photo_is_cropped_square_and_white():
    slant = cv2.getPerspectiveTransform(
        CORNERS.astype(np.float32), np.float32([(330, 200), (600, 230), (660, 500), (260, 450)])
    )
    paper = cv2.warpPerspective(np.asarray(known_maze.picture().convert("L")), slant, (1000, 800))
    photo = Image.fromarray((paper * np.linspace(0.2, 0.7, 1000)).astype(np.uint8))
    answer = known_answer(lambda points: cv2.perspectiveTransform(points[None].astype(float), slant)[0])
    shades = np.asarray(drawn(photo, answer, for_print=True).convert("L"))
    height, width = shades.shape
    assert np.mean(shades == 255) > 0.6
    # The top wall runs level, across most of the print.
    longest_level_wall = (shades[: height // 5] < 210).mean(axis=1).max()
    assert longest_level_wall > 0.65
    assert width / height == pytest.approx(1.2, abs=0.1)


@pytest.mark.parametrize(
    ("ground", "wall", "picture"),
    [
        ("yellowgreen", "yellowgreen", "saddlebrown"),
        ("white", "black", "lightyellow"),
        ("navy", "navy", "maroon"),
    ],
)
def test_print_keeps_the_outline_of_a_picture_and_spends_little_ink_on_its_ground(ground, wall, picture):
    page = Image.new("RGB", (SIZE[0], 2 * SIZE[1]), ground)
    page.paste(ImageOps.colorize(known_maze.picture().convert("L"), wall, "white"))
    middle, turns = np.multiply(SIZE, (0.5, 1.5)), np.linspace(0, 2 * np.pi, 24)
    ImageDraw.Draw(page).circle(tuple(middle), 60, picture)
    drawing = drawing_of(page, known_answer(), for_print=True)
    shades, move = drawing.backdrop().pixels, drawing.whitening.framing.move
    spokes = np.multiply.outer(np.arange(54, 67, 0.5), np.column_stack([np.cos(turns), np.sin(turns)]))
    lawn = at(shades, move(middle + np.array([(100, 60)])))
    assert lawn > 235 and (at(shades, move(middle + spokes)).min(axis=1) < lawn - 20).all()


def test_print_of_a_photo_keeps_what_is_on_the_paper_and_nothing_of_the_table():
    paper = Image.new("L", (SIZE[0], SIZE[1] + 100), 255)
    paper.paste(known_maze.picture().convert("L"))
    picture, clutter = (SIZE[0] / 2, SIZE[1] + 60), (-25, 100)
    ImageDraw.Draw(paper).circle(picture, 12, 0)
    photo = ImageOps.expand(paper.point(lambda shade: 0.8 * shade), 100, 90)
    ImageDraw.Draw(photo).circle(tuple(np.add(clutter, 100)), 12, 0)
    drawing = drawing_of(photo, known_answer(lambda points: points + 100), for_print=True)
    shades, move = drawing.backdrop().pixels, drawing.whitening.framing.move
    assert at(shades, move(np.add([picture], 100))) < 210
    assert move(np.add(clutter, 100))[0] < 0 and shades[:, 0].min() == shades[-1].min() == 255


def test_print_tells_start_from_finish_by_a_white_badge_and_a_black_one():
    drawing = drawing_of(known_maze.picture(), known_answer(), for_print=True)
    is_black = (np.asarray(to_pillow(drawing.picture()).convert("L")) < 60).astype(np.float32)
    blackness = cv2.blur(is_black, (55, 55))
    start, end = drawing.whitening.framing.move(ROUTE[[0, -1]])
    _, _, _, blackest = cv2.minMaxLoc(blackness)
    assert np.linalg.norm(blackest - end) < 200 < np.linalg.norm(blackest - start)


def test_hint_draws_the_first_part_and_no_finish(put, solve):
    picture = drawn(known_maze.picture(), known_answer(), hint=50)
    shown = at(is_coloured(picture), known_maze.ROUTE_DOORWAYS)
    half = len(shown) // 2
    assert shown[:half].all() and not shown[half + 1 :].any()
    assert END_COLOR not in {color for _, color in picture.getcolors(10**6)}
    put("page.png")
    assert solve("page.png", "--hint", "50").records[0]["mazes"] == solve("page.png").records[0]["mazes"]


def test_hint_applies_to_a_text_maze():
    maze = b"###########\n#S       E#\n###########\n"
    assert mazevision.solve(maze, hint=40).text().splitlines()[1] == "#S....   E#"


def test_other_paths_are_drawn_and_the_route_breaks_under_a_bridge():
    beside = np.array([(20, 60), (20, 200)])
    answer = replace(known_answer(other_paths=(as_points(beside),)), stretches=(ROUTE[:6], ROUTE[7:]))
    coloured = is_coloured(drawn(known_maze.picture(), answer))
    assert at(coloured, known_maze.ROUTE_DOORWAYS[4:8]).tolist() == [True, False, False, True]
    assert at(coloured, [beside.mean(axis=0)]).all()


@pytest.mark.parametrize("words", [("S", "F"), ("GO", "END")])
def test_dots_are_on_the_true_ends_and_the_pages_letters_show_through(words):
    page = known_maze.picture()
    for word, place in zip(words, ROUTE[[0, -1]], strict=True):
        size = 20 if len(word) == 1 else 12
        ImageDraw.Draw(page).text(tuple(place), word, "black", anchor="mm", font_size=size)
    is_ink = (np.asarray(page).max(axis=2) < 60) & (np.asarray(known_maze.picture()).min(axis=2) == 255)
    picture = drawn(page, known_answer())
    for color, place in zip((START_COLOR, END_COLOR), ROUTE[[0, -1]], strict=True):
        rim = np.argwhere((np.asarray(picture) == color).all(axis=2))[:, ::-1]
        assert np.linalg.norm((rim.min(axis=0) + rim.max(axis=0)) / 2 - place) < 2
    assert np.mean(np.asarray(picture.convert("L"))[is_ink] < 90) > 0.85


def test_route_is_bright_on_a_dark_page():
    picture = drawn(ImageOps.invert(known_maze.picture()), known_answer())
    assert at(picture.convert("L"), known_maze.ROUTE_DOORWAYS).min() > 150


def test_route_on_a_busy_floor_has_both_light_and_dark_in_it():
    patches = np.random.default_rng(1).integers(0, 256, (SIZE[1] // 40 + 1, SIZE[0] // 40 + 1, 3), np.uint8)
    shades = drawn(Image.fromarray(patches).resize(SIZE, Image.Resampling.NEAREST), known_answer()).convert(
        "L"
    )
    across = np.diff(ROUTE, axis=0)[:, ::-1] / PITCH
    middle, edge = (at(shades, known_maze.ROUTE_DOORWAYS + step * across).astype(int) for step in (0, 4))
    assert np.abs(middle - edge).min() > 120


@pytest.mark.parametrize(
    ("options", "size", "counts"),
    [
        (("--per-sheet", "4"), (595, 842), [4, 1]),
        (("--per-sheet", "6", "--paper", "letter"), (612, 792), [5]),
        (("--per-sheet", "2", "--print"), (595, 842), [2, 2, 1]),
        (("--paper", "letter"), (792, 612), [1] * 5),
    ],
)
def test_key_is_laid_out_on_the_paper_with_a_caption_for_each_page(put, solve, options, size, counts):
    put("in/1.png", "in/2.png")
    put("in/3.txt", "in/4.txt", "in/5.txt", data=known_maze.TEXT)
    assert solve("in", "-o", "key.pdf", *options).status == 0
    sizes, words = zip(*sheets_of("key.pdf"), strict=True)
    assert np.allclose(sizes, size, atol=1)
    captions = [re.findall(r"\S+\.(?:png|txt)", text) for text in words]
    assert list(map(len, captions)) == counts
    assert all(text.startswith("Answer key") for text in words)
    assert [int(number) for text in words for number in re.findall(r"(\d)\. ", text)] == [1, 2, 3, 4, 5]
    assert [name for sheet in captions for name in sheet] == ["1.png", "2.png", "3.txt", "4.txt", "5.txt"]


def test_layout_makes_a_pdf_of_one_picture_and_refuses_another_format(put, solve):
    put("page.png")
    assert solve("page.png", "--paper", "a4").records[0]["output"] == "page.solved.pdf"
    assert "end 'a.png' in .pdf" in solve("page.png", "--paper", "a4", "-o", "a.png").err


def test_pdf_pages_stay_vector_in_a_printed_key(put, solve):
    put("book.pdf", data=pdf(PDF_COVER, PDF_MAZE))
    solve("book.pdf", "--print", "--per-sheet", "4")
    ((_, words),) = sheets_of("book.solved.pdf")
    assert all(each in words for each in ("Puzzle book", "NO MAZE FOUND", "book.pdf, page 2"))
    with pdfium.PdfDocument("book.solved.pdf") as document:
        assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in document[0].get_objects()}


def test_key_marks_every_page_that_needs_a_look():
    source, solved = source_of(known_maze.picture()), known_answer()
    unsure = replace(known_answer(status="unsure"), doubts=(Doubt(Concern.WEAK_WALL, (200, 100)),))
    pages = {
        "fine (1) \\ é Ж": PageAnswers((solved,)),
        f"b UNSURE: check the ringed places {unsure.doubts[0].finding('at the ring')}": PageAnswers(
            (unsure,)
        ),
        "c NO ROUTE FOUND (1 of 2 mazes): check this page": PageAnswers(
            (solved, known_answer(status="no-route", path=()))
        ),
        f"d A MAZE WAS NOT READ: check the ringed places {UNREAD_NOTE.format('at the ring')}": PageAnswers(
            (solved,), unread=((20, 20),)
        ),
        "e NO MAZE FOUND": PageAnswers(()),
        "f NOT READ: The page could not be solved.": None,
    }
    names = ["fine (1) \\ é Ж", *"bcdef"]
    key = key_of(source, dict(zip(names, pages.values(), strict=True)), for_print=True)
    expected = [f"Answer key {number} {number}. {words}" for number, words in enumerate(pages, 1)]
    assert [words for _, words in sheets_of(key)] == expected


@pytest.mark.parametrize(("scale", "is_stamped"), [(0.15, False), (0.6, True)])
def test_a_blocked_scrap_beside_a_solved_maze_is_ringed_and_only_a_blocked_maze_is_stamped(scale, is_stamped):
    other = replace(
        known_answer(lambda points: scale * points, status="no-route", path=()), pitch=scale * PITCH
    )
    key = key_of(source_of(known_maze.picture()), {"page": PageAnswers((known_answer(), other))})
    ((_, words),) = sheets_of(key)
    assert ("NO ROUTE" in words, "Something small at the ring" in words) == (is_stamped, not is_stamped)


def test_caption_gets_room_of_its_own_where_the_page_has_none():
    source = identify(pdf(f"0 0 20 20 re f {PDF_MAZE}"))
    (size, words), *_ = sheets_of(key_of(source, {"full": PageAnswers(())}))
    assert (size[0], words) == (SIZE[0], "Answer key \N{EM DASH} 1. full NO MAZE FOUND")
    assert size[1] > SIZE[1] + 26


@pytest.mark.parametrize("for_print", [False, True])
def test_picture_of_an_unsure_maze_has_a_ring_on_the_doubt_and_a_warning_in_its_margin(for_print):
    doubted = replace(known_answer(status="unsure"), doubts=(Doubt(Concern.WEAK_WALL, (200, 100)),))
    sure, unsure = (
        np.asarray(drawn(known_maze.picture(), answer, for_print=for_print).convert("L"))
        for answer in (known_answer(), doubted)
    )
    foot = len(sure) * 9 // 10
    ring = np.argwhere(sure[:foot] != unsure[:foot])[:, ::-1] * SIZE[1] / len(sure)
    assert np.abs((ring.min(axis=0) + ring.max(axis=0)) / 2 - (200, 100)).max() < 2
    band, notes = unsure[len(sure) - 20 : len(sure)], unsure[len(sure) :]
    assert np.median(band) == 0 and band.max() > 200
    assert (notes < 100).any() == for_print


def test_warning_covers_nothing_on_a_page_with_no_margin():
    page = known_maze.picture().crop((0, 0, SIZE[0], SIZE[1] - MARGIN + 2))
    sure, unsure = (np.asarray(drawn(page, known_answer(status=s))) for s in ("solved", "unsure"))
    assert (unsure[: len(sure)] == sure).all()
    assert np.median(unsure[len(sure) :]) == 0


def test_library_saves_with_the_print_options():
    mazevision.solve(known_maze.picture(), print=True, paper="letter").save("a.pdf")
    assert sheets_of("a.pdf") == [((792, 612), "Answer key 1 1. <image>")]
    mazevision.solve(known_maze.picture(), hint=30, paper="letter").save("a.pdf")
    assert sheets_of("a.pdf")[0][1].startswith("Hint sheet")

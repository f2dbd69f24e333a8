"""Books from a list: how the list is read, what its mazes are like, and how the pages are laid out."""

import hashlib
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
import pytest
from PIL import Image, ImageDraw

import mazevision
from mazevision import MazevisionError
from mazevision.cli import main
from mazevision.formats.figure import Box, Fill, Label, Picture, Stroke
from mazevision.formats.images import embed_page
from mazevision.formats.layout import Sheet
from mazevision.maze.graph import length_of
from mazevision.maze.page import Page
from mazevision.maze.polylines import densify
from mazevision.publish.book import inner_margin
from mazevision.publish.book_list import Row, read_book_list
from mazevision.publish.listed import PuzzleMaker
from mazevision.publish.pictures import Album
from mazevision.publish.recipe import SHAPES, parse_shape, recipe_for
from mazevision.render.vector.book_pages import BookPuzzle, puzzle_page

TRIM = 432, 648
LIST = 'title,shape,start_picture\n"Zoë, a ""bee""",round,a.png\nTwo,,\n'


def puzzles_of(text, seed=1, level=None):
    Path("list.csv").write_text(text, encoding="utf-8")
    maker = PuzzleMaker(read_book_list(Path("list.csv")), Album(), "square", (None, None), "winding", 0)
    return maker.puzzles(seed, level)


def words_of(path):
    with pdfium.PdfDocument(path) as book:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in book]


@pytest.mark.parametrize(
    "data",
    [
        LIST.encode(),
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        'Title;SHAPE;Start Picture;\n"Zoë, a ""bee""";round;a.png;\nTwo;;;\n;;;\n'.encode(),
        ' title \tshape\tstart-picture\r\n"Zoë, a ""bee"""\tround \ta.png\r\nTwo\r\n'.encode("utf-16"),
    ],
)
def test_a_list_is_read_as_spreadsheets_save_it(data):
    Path("list.csv").write_bytes(data)
    assert read_book_list(Path("list.csv")).rows == [
        Row(2, 'Zoë, a "bee"', "round", start_picture="a.png"),
        Row(3, "Two"),
    ]


def test_rows_keep_their_numbers_past_a_title_and_blank_rows_and_other_columns_are_told(capsys):
    Path("list.csv").write_text("My mazes\n\nlevle,title\n\neasy,One\n")
    assert read_book_list(Path("list.csv")).rows == [Row(5, "One")]
    assert main(["generate", "--book", "list.csv", "--level", "toddler", "-o", "book.svg"]) == 0
    assert "'levle'" in capsys.readouterr().err


@pytest.mark.parametrize(("after", "remarks"), [("", 0), ("\n\n", 0), ('\nEnjoy, and "have fun!\n', 1)])
def test_a_list_copied_from_markdown_ends_at_its_fence(after, remarks):
    Path("list.csv").write_text(f"```csv\ntitle,level\nOne,easy\n```{after}")
    listing = read_book_list(Path("list.csv"))
    assert listing.rows == [Row(3, "One", level="easy")] and len(listing.remarks) == remarks


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"level\neasy\n\ntricky", "row 4: There is no level 'tricky'"),
        (b"shape\noval", "row 2: .*oval' is no shape"),
        (b"end_picture\nlost.png", "row 2: lost.png: There is no such file"),
        (b"shape,goal\nstar,centre", "row 2: Only these shapes"),
        (b"title,level\nOne, two,easy", "row 2: It has more cells"),
        (b'title\nOne\n"Two\nThree', "row 3: A quotation mark"),
        ("title\nZoë".encode("cp1252"), "row 2 .*CSV UTF-8"),
        (b"title,Title\na,b", "row 1: Two columns"),
        (b"One,round", "no row of headings"),
        (b"title\n,", "lists no mazes"),
        (b"PK\3\4\0\0", "CSV UTF-8"),
    ],
)
def test_a_fault_in_a_list_is_named_and_nothing_is_written(data, message):
    Path("list.csv").write_bytes(data)
    with pytest.raises(MazevisionError, match=message):
        mazevision.generate_files("book.pdf", book="list.csv")
    assert not Path("book.pdf").exists()


def test_a_book_has_its_pages_in_order_within_mirrored_margins_and_each_picture_once():
    Path("art").mkdir()
    bee = Image.new("RGBA", (90, 90))
    ImageDraw.Draw(bee).ellipse((20, 30, 59, 49), "orange")
    bee.save("art/bee.png")
    Image.new("RGB", (30, 40), "red").save("rose.jpg")
    Path("art/list.csv").write_text("title,start_picture,goal\nBuzz,bee.png,centre\n,.\\bee.png,edge\n,,edge")
    options = "--paper 6x9in --level toddler --end-picture rose.jpg --title Hive --author Me --solutions"
    assert main(["generate", "--book", "art/list.csv", *options.split(), "-o", "book.pdf"]) == 0
    assert words_of("book.pdf") == [
        "Hive Me This book belongs to",
        "",
        "1. Buzz Start Finish 3",
        "Maze 2 Start Finish 4",
        "Maze 3 Start Finish 5",
        "Solutions 1. Buzz Maze 2 Maze 3 6",
    ]
    with pikepdf.open("book.pdf") as pdf:
        images = [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/Width" in each]
        assert sorted(each.Width / each.Height for each in images) == [0.75, 2]  # without their margins
    with pdfium.PdfDocument("book.pdf") as book:
        assert {page.get_size() for page in book} == {TRIM}
        assert [len(list(page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE]))) for page in book] == [
            2,
            0,
            2,
            2,
            1,
            0,
        ]
        inked = [np.flatnonzero(book[index].render().to_numpy().min(axis=(0, 2)) < 200) for index in (2, 3)]
    (inner, odd_outer), (outer, even_inner) = ((columns[0], TRIM[0] - 1 - columns[-1]) for columns in inked)
    assert (inner, even_inner) == pytest.approx((45, 45), abs=2)
    assert (outer, odd_outer) == pytest.approx((32, 32), abs=2)


def test_the_gutter_grows_with_the_book():
    inches = [inner_margin(pages) / 72 for pages in (24, 150, 151, 301, 501, 701)]
    assert np.subtract(inches, (0.375, 0.375, 0.5, 0.625, 0.75, 0.875)) == pytest.approx(0.25)


def test_worksheets_have_a_name_line_and_blank_backs():
    options = {"level": "toddler", "count": 2, "caption": False}
    mazevision.generate_files("class.pdf", name_line=True, blank_backs=True, **options)
    assert words_of("class.pdf") == ["Maze 1 Name Start Finish 1", "", "Maze 2 Name Start Finish 3", ""]


def test_a_picture_is_never_overwritten():
    Image.new("RGB", (30, 40), "red").save("rose.png")
    Path("list.csv").write_text("end_picture,level\nrose.png,toddler")
    with pytest.raises(MazevisionError, match="never overwritten"):
        mazevision.generate_files("rose.png", book="list.csv")


def test_difficulty_rises_steadily_through_mixed_shapes_and_shows_as_stars():
    puzzles = puzzles_of("shape\n" + "\n".join(SHAPES * 2), level="toddler-medium")
    assert [puzzle.stars for puzzle in puzzles] == [1] * 4 + [2] * 4 + [3] * 4
    lengths = np.log([length_of(puzzle.maze.routes[0]) for puzzle in puzzles])
    assert np.corrcoef(lengths, range(12))[0, 1] > 0.9
    assert (lengths[4:] > lengths[:-4]).all()


def test_books_share_no_maze_their_ends_vary_and_a_seed_keeps_its_book():
    books = [puzzles_of("shape\n" + "square\n" * 8, seed, "toddler") for seed in (1, 2)]
    mazes = [puzzle.maze for book in books for puzzle in book]
    assert len({np.vstack(maze.walls).tobytes() for maze in mazes}) == 16
    assert len({tuple(maze.ends[0].point) for maze in mazes}) > 4
    assert 0 < sum(bool(maze.ends[1].room) for maze in mazes) < 8
    routes = np.vstack([each.maze.routes[0] for each in puzzles_of("shape\n" + "\n".join(SHAPES), 7, "easy")])
    assert hashlib.sha256(np.rint(routes * 7.3).astype("<i4").tobytes()).hexdigest()[:12] == "4ad081664e8b"


@pytest.mark.parametrize(
    "row", [*(f"{shape},edge" for shape in SHAPES), "square,centre", "round,centre", "hexagon,centre"]
)
def test_a_maze_fills_its_page_and_its_words_and_pictures_stand_clear_by_their_ends(row):
    (puzzle,) = puzzles_of(f"shape,goal\n{row}", seed=len(row), level="easy")
    maze, image = puzzle.maze, embed_page(Page(np.zeros((1000, 800), np.uint8)))
    step = 3 if maze.is_curved else 1
    corners = [map(tuple, (line[::step].round(4) + 0.0).tolist()) for line in maze.walls]
    assert nx.is_forest(nx.Graph(pair for line in corners for pair in pairwise(line)))  # nothing is walled in

    sheet = Sheet(TRIM, number=1)
    layers = puzzle_page(sheet, puzzle._replace(pictures=(image, image)), None, False).layers
    walls = np.vstack([densify(line[::step], 2) for line in layers["walls"][0].lines])
    assert np.ptp(walls[:, 0]) > 0.8 * sheet.frame.width
    words = [item for item in layers["ends"] if isinstance(item, Label)]
    pictures = [item.box for item in layers["page"] if isinstance(item, Picture)]
    assert [word.text for word in words] == ["Start", "Finish"]
    for word, picture in zip(words, pictures, strict=True):
        assert np.hypot(*np.subtract(word.anchor, picture.middle)) < 110
        lettered = Box.about((word.anchor[0], word.anchor[1] - 0.4 * word.size), (3 * word.size, word.size))
        for box in (picture, lettered):
            assert not ((walls > box[:2]) & (walls < box[2:])).all(axis=1).any()


def test_a_book_passes_check_and_even_its_smallest_mazes_have_choices(check):
    Path("list.csv").write_text("shape,goal\nsquare,centre\nsquare,edge\nheart")
    mazevision.generate_files("book.pdf", book="list.csv", level="toddler", paper="6x9in", seed=3)
    status, records = check("book.pdf")
    assert status == 0 and [record["decisions"] >= 3 for record in records] == [True] * 3


def test_walls_suit_the_age():
    def wall_width(level):
        maze = recipe_for(parse_shape("square"), level=level).make(1).clean
        (walls,) = puzzle_page(Sheet(TRIM), BookPuzzle(maze, ""), None, False).layers["walls"]
        assert isinstance(walls, Stroke)
        return walls.width

    assert wall_width("toddler") > 5 > 2 > wall_width("hard") > 0.75


def test_a_tint_shows_what_a_silhouettes_cells_leave_out():
    picture = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(picture).rectangle((20, 150, 280, 280), 0)
    ImageDraw.Draw(picture).rectangle((146, 20, 152, 150), 0)  # a mast, thinner than a cell
    picture.save("boat.png")
    (puzzle,) = puzzles_of("shape\nboat.png", level="easy")
    layers = puzzle_page(Sheet(TRIM), puzzle, None, False).layers
    (tint,), (walls,) = layers["page"], layers["walls"]
    assert isinstance(tint, Fill)
    assert np.ptp(np.vstack(tint.lines)[:, 1]) > 1.9 * np.ptp(walls.points[:, 1])


def test_fine_solutions_are_fewer_to_a_page():
    mazevision.generate_files("book.pdf", 40, 40, count=3, solutions=True, paper="6x9in")
    assert words_of("book.pdf")[3:] == ["Solutions Maze 1 Maze 2 4", "Solutions Maze 3 5"]

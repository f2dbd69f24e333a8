"""A small maze whose walls and route owe nothing to the product, as a picture, SVG, PDF and text."""

import random
from itertools import pairwise

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw

ROWS, COLS, PITCH, MARGIN = 9, 11, 28, 46
SIZE = (COLS * PITCH + 2 * MARGIN, ROWS * PITCH + 2 * MARGIN)


def _build():
    chance, cells = random.Random(4), nx.grid_2d_graph(ROWS, COLS)
    nx.set_edge_attributes(cells, {edge: chance.random() for edge in cells.edges}, "weight")
    tree = nx.minimum_spanning_tree(cells)
    walls = np.ones((2 * ROWS + 1, 2 * COLS + 1), bool)
    walls[1::2, 1::2] = walls[0, 1] = walls[-1, -2] = False
    for a, b in tree.edges:
        walls[a[0] + b[0] + 1, a[1] + b[1] + 1] = False
    return walls, nx.shortest_path(tree, (0, 0), (ROWS - 1, COLS - 1))


WALLS, ROUTE_CELLS = _build()
TILES = ["".join("#" if wall else " " for wall in row) for row in WALLS]
TEXT = "\n".join(TILES) + "\n"


def centre(cell):
    return MARGIN + (cell[1] + 0.5) * PITCH, MARGIN + (cell[0] + 0.5) * PITCH


ROUTE = np.array([centre(cell) for cell in ROUTE_CELLS])
ROUTE_DOORWAYS = np.array([(a + b) / 2 for a, b in pairwise(ROUTE)])
SIDE_OPENINGS = np.array([centre((row, col)) for row in (1, 4, 7) for col in (-0.5, COLS - 0.5)], int)


def wall_lines(sealed=False):
    walls = WALLS.copy()
    if sealed:
        walls[2 * (ROWS // 2)] = True
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            corners = (col // 2, row // 2, (col + 1) // 2, (row + 1) // 2)
            yield tuple(MARGIN + PITCH * index for index in corners)


def picture(sealed=False):
    image = Image.new("RGB", SIZE, "white")
    for left, top, right, bottom in wall_lines(sealed):
        ImageDraw.Draw(image).rectangle((left - 1, top - 1, right + 1, bottom + 1), "black")
    return image


def speckled():
    """The picture with one pixel of its margin changed."""
    image = picture()
    image.putpixel((0, 0), (250, 250, 250))
    return image


def with_side_openings():
    """The picture with six more gaps in its outer wall, so that its ends are in doubt."""
    image = picture()
    for gap in SIDE_OPENINGS:
        image.paste("white", (*(gap - (3, 12)), *(gap + np.array([4, 13]))))
    return image


def svg(extra="", size=f'width="{SIZE[0]}" height="{SIZE[1]}"'):
    lines = "".join("M{} {}L{} {}".format(*line) for line in wall_lines())
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'{size} viewBox="0 0 {SIZE[0]} {SIZE[1]}">'
        f'<path d="{lines}" stroke="black" stroke-width="3" stroke-linecap="square"/>{extra}</svg>'
    )


# Like many real files, this leaves its transform in force at the end of the page.
PDF_MAZE = f"1 0 0 -1 0 {SIZE[1]} cm 3 w 2 J " + " ".join(
    "{} {} m {} {} l S".format(*line) for line in wall_lines()
)
PDF_FINE_MAZE = f"0.05 0 0 0.05 100 100 cm {PDF_MAZE}"  # its corridors render under six pixels wide
PDF_COVER = "BT /F 30 Tf 60 200 Td (Puzzle book) Tj ET"


def pdf(*contents, page_keys=f"/MediaBox[0 0 {SIZE[0]} {SIZE[1]}]", trailer=""):
    """A vector PDF with a page for each content stream."""
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(contents)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(contents)}>>"]
    for content in contents:
        objects.append(f"<</Type/Page/Parent 2 0 R{page_keys}{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode()


def is_coloured(image):
    """For each pixel, whether it is far from grey, as only what is drawn on these pages is."""
    return np.ptp(np.asarray(image.convert("RGB")), axis=2) > 60


def shows_route(image):
    """Whether a picture of the whole page, at any scale, has colour along the route and on no wall."""
    coloured, scale = is_coloured(image), np.array(image.size) / SIZE
    walls = np.array([((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in wall_lines()])
    on_route, on_walls = (coloured[tuple((at * scale).astype(int).T[::-1])] for at in (ROUTE_DOORWAYS, walls))
    return bool(on_route.all() and not on_walls.any())


def gap_between(path, other):
    """How far apart two routes run at worst, as a share of their extent, whatever their scale and slant."""
    lines = []
    for line in map(np.array, (path, other)):
        along = np.cumsum([0, *np.hypot(*np.diff(line, axis=0).T)])
        lines.append(
            np.column_stack([np.interp(np.linspace(0, along[-1], 300), along, axis) for axis in line.T])
        )
    terms = np.column_stack([lines[0], np.ones(300)])
    gaps = np.linalg.norm((terms @ np.linalg.lstsq(terms, lines[1])[0])[:, None] - lines[1], axis=2)
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) / np.ptp(lines[1], axis=0).max()

"""Make samples/ and the manual's pictures: python scripts/make_samples.py"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pypdfium2 as pdfium
from known_pages import kinds
from PIL import Image, ImageOps
from sample_book import make_book

import mazevision
from mazevision.decide import decide
from mazevision.maze.page import Page
from mazevision.pipeline import read_scene
from mazevision.render.explanation import explain
from mazevision.vision.ink import darkness, lightness
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.nets.context import Contexts
from mazevision.vision.nets.page import predict_maps
from mazevision.vision.view import Pyramid

ROOT = Path(__file__).resolve().parent.parent
SAMPLES, PICTURES = ROOT / "samples", ROOT / "docs" / "pictures"


def make_samples():
    pages = {
        "page.png": kinds.printed(1, zoom=2, cols=20),
        "photo.jpg": kinds.photographed(kinds.printed(3, cols=16), 3),
        "worksheet.png": kinds.worksheet(2),
        "circle.png": kinds.circular(3),
        "hexagon.png": kinds.hexagonal(2),
        "drawn.jpg": kinds.drawn(2),
    }
    for name, page in pages.items():
        dpi = 300 if name == "page.png" else 150
        Image.fromarray(page.pixels).save(SAMPLES / name, dpi=(dpi, dpi), optimize=True, quality=75)
    maze = mazevision.Result("generated", mazes=(mazevision.generate(rows=8, cols=16, seed=1),))
    (SAMPLES / "maze.txt").write_text(maze.text(solution=False))
    return list(pages)


def save_row(name, pictures, height):
    fitted = [ImageOps.contain(picture.convert("RGB"), (10 * height, height)) for picture in pictures]
    framed = [
        np.array(ImageOps.expand(ImageOps.expand(picture, 1, "grey"), 6, "white")) for picture in fitted
    ]
    Image.fromarray(np.hstack(framed)).save(PICTURES / name, quality=85)


def make_stages():
    """One picture for each stage of docs/how-it-works.md."""
    page = Page(cv2.imread(str(SAMPLES / "photo.jpg")))
    view = Pyramid(page.pixels).levels[-1]
    ink = 255 - darkness(lightness(view.pixels), reach=20)
    save_row("ink.jpg", [Image.open(SAMPLES / "photo.jpg"), Image.fromarray(ink)], 380)

    (grid,), _ = ink_grids(Pyramid(page.pixels))
    reading = grid.reading
    cells = cv2.cvtColor(255 - grid.image.wall, cv2.COLOR_GRAY2RGB)
    cv2.polylines(
        cells, list(reading.points[reading.graph.edges].round().astype(np.int32)), False, (0, 110, 255)
    )
    tiles = (255 * ~reading.tiling.walls).astype(np.uint8).repeat(12, 0).repeat(12, 1)
    save_row("grid.jpg", [Image.fromarray(cells), Image.fromarray(tiles)], 380)

    view = Pyramid(cv2.imread(str(SAMPLES / "worksheet.png"))).whole(440)
    small, maps = view.pixels, predict_maps(view, Contexts().of(view))
    ends = cv2.convertScaleAbs(cv2.resize(maps.peaks[1:].sum(axis=0), small.shape[1::-1]), alpha=255)
    layers = [Image.fromarray(255 - layer) for layer in (maps.wall, maps.inside, maps.mark, ends)]
    save_row("network.jpg", [Image.fromarray(small[..., ::-1]), *layers], 300)

    circle = Page(cv2.imread(str(SAMPLES / "circle.png")))
    save_row("explained.jpg", [Image.fromarray(explain(circle, decide(read_scene(circle)))[..., ::-1])], 760)


def make_vectors():
    """The pictures of docs/redrawing.md and docs/publishing.md."""
    photo = Image.fromarray(kinds.photographed(kinds.circular(1), 1, tilt=0.03).pixels)
    clean = mazevision.redraw(photo, solution=True, color="skyblue").to_bytes("png")
    save_row("redrawn.jpg", [photo, Image.open(io.BytesIO(clean))], 420)

    with TemporaryDirectory() as folder:
        sheet, pictures = Path(folder, "maze.png"), []
        for shape in ("round", "hexagon", "triangle", "star", "heart"):
            mazevision.generate_files(sheet, shape=shape, level="medium", seed=1, title="", caption=False)
            with Image.open(sheet) as picture:
                pictures.append(ImageOps.fit(picture, (560, 640), centering=(0.5, 0.62)))
    save_row("shapes.jpg", pictures, 280)


def make_book_pages() -> None:
    """Two facing pages of the book in docs/publishing.md."""
    with TemporaryDirectory() as folder, pdfium.PdfDocument(make_book(Path(folder))) as book:
        save_row("book.jpg", [book[index].render(2).to_pil() for index in (7, 8)], 640)


def main():
    PICTURES.mkdir(parents=True, exist_ok=True)
    first, *others = make_samples()
    save_row(
        "before-after.jpg", [Image.open(SAMPLES / first), mazevision.solve(SAMPLES / first).picture()], 420
    )
    save_row("gallery.jpg", [mazevision.solve(SAMPLES / name).picture() for name in others], 330)
    make_stages()
    make_vectors()
    make_book_pages()


if __name__ == "__main__":
    main()

"""Figures as the pages of a PDF, as forms to lay over other pages, or as pixels."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
from pikepdf import Dictionary, Matrix, Name, Object, Page, Pdf

from mazevision.formats.figure import (
    POINTS_PER_INCH,
    Color,
    Embedded,
    Figure,
    Fill,
    Label,
    Picture,
    Size,
    Stroke,
    path_commands,
)
from mazevision.formats.font import needs_shaping, printable_text
from mazevision.formats.pdf.forms import format_numbers, page_form, unit_form
from mazevision.formats.pdf.reading import open_pdf
from mazevision.formats.pdf.text import labels_pdf
from mazevision.formats.shaping import shaped_pdf
from mazevision.maze import page as decoded

PRINT_DPI = 300
MOST_PIXELS = 64_000_000  # a larger figure gets fewer dots to the inch
STEPS = {"M": "%.2f %.2f m", "L": "%.2f %.2f l", "C": "%.2f " * 6 + "c", "Z": "h"}
SETTERS = {"/Text": labels_pdf, "/Shaped": shaped_pdf}  # by the name of the form that each makes


class FigureWriter:
    """Draws figures in one PDF, which holds each picture and font once. Save it before `files` closes."""

    def __init__(self, pdf: Pdf, files: ExitStack) -> None:
        self._pdf, self._files = pdf, files  # qpdf copies a page's streams only when it saves
        self._images: dict[Embedded, Object] = {}
        # By their form's name, with their resources.
        self._unlettered: dict[str, list[tuple[Object, Size, list[Label]]]] = defaultdict(list)

    def add_page(self, figure: Figure) -> Page:
        width, height = map(float, figure.size)  # pikepdf takes none of NumPy's numbers
        page = self._pdf.add_blank_page(page_size=(width, height))
        content, page.obj.Resources = self._content_and_resources(figure)
        page.obj.Contents = self._pdf.make_stream(f"q {content} Q\n".encode())
        return page

    def form(self, figure: Figure, fade: float | None = None) -> Object:
        """Return the figure as a form in the unit square. `fade` greys and veils what lies beneath."""
        content, resources = self._content_and_resources(figure)
        content = f"{format_numbers((1 / figure.size[0], 0, 0, 1 / figure.size[1], 0, 0))} cm {content}"
        if fade is not None:
            resources.ExtGState.Grey = Dictionary(BM=Name.Saturation)
            resources.ExtGState.Veil = Dictionary(ca=fade)
            content = f"q /Grey gs 1 g 0 0 1 1 re f Q q /Veil gs 1 g 0 0 1 1 re f Q {content}"
        return unit_form(self._pdf, content, resources)

    def set_labels(self) -> None:
        """Set the text of all the figures drawn so far: at once, so that they share one copy of each font."""
        for name, waiting in self._unlettered.items():
            data = SETTERS[name]([(size, labels) for _, size, labels in waiting])
            lettered = self._files.enter_context(Pdf.open(io.BytesIO(data)))
            for (resources, _, _), page in zip(waiting, lettered.pages, strict=True):
                resources.XObject[name] = self._pdf.copy_foreign(page_form(lettered, page))
        self._unlettered.clear()

    def _content_and_resources(self, figure: Figure) -> tuple[str, Object]:
        """Return the content and the resources that draw the figure at its own size."""
        (width, height), labels = figure.size, defaultdict(list)
        resources = self._pdf.make_indirect(Dictionary(XObject=Dictionary(), ExtGState=Dictionary()))
        steps = [f"q {format_numbers((1, 0, 0, -1, 0, height))} cm 1 j"]  # a PDF's y runs up
        for item in (item for items in figure.layers.values() for item in items):
            if isinstance(item, Label):
                name = "/Shaped" if needs_shaping(item.text) else "/Text"
                labels[name].append(replace(item, text=printable_text(item.text)))
            elif isinstance(item, Picture):
                name, box = f"/Picture{len(resources.XObject)}", item.box
                resources.XObject[name] = self._image_xobject(item.image)
                matrix = Matrix(box.width, 0, 0, -box.height, box.left, box.bottom)
                steps.append(f"q {format_numbers(matrix.shorthand)} cm {name} Do Q")
            else:
                steps += _path_operators(item, resources.ExtGState)
        steps.append("Q")
        for name, own in labels.items():
            self._unlettered[name].append((resources, figure.size, own))
            steps.append(f"q {format_numbers((width, 0, 0, height, 0, 0))} cm {name} Do Q")
        return "\n".join(steps), resources

    def _image_xobject(self, image: Embedded) -> Object:
        if image not in self._images:
            self._images[image] = self._pdf.make_stream(
                image.data,
                Subtype=Name.Image,
                Width=image.size[0],
                Height=image.size[1],
                ColorSpace=Name.DeviceGray if image.is_grey else Name.DeviceRGB,
                BitsPerComponent=8,
                Filter=Name.DCTDecode if image.is_jpeg else Name.FlateDecode,
            )
        return self._images[image]


def figures_pdf(figures: Iterable[Figure]) -> bytes:
    """Return a PDF with a page for each figure."""
    with Pdf.new() as pdf, ExitStack() as files:
        writer = FigureWriter(pdf, files)
        for figure in figures:
            writer.add_page(figure)
        writer.set_labels()
        pdf.save(file := io.BytesIO(), min_version="1.4")
    return file.getvalue()


def figure_picture(figure: Figure) -> decoded.Page:
    """Return the figure at a resolution to print, in grey unless it has colours."""
    dpi = min(PRINT_DPI, int(POINTS_PER_INCH * np.sqrt(MOST_PIXELS / np.prod(figure.size))))
    is_grey = all(
        item.image.is_grey if isinstance(item, Picture) else _is_grey(item.color) for item in figure.items
    )
    with open_pdf(figures_pdf([figure])) as document:
        bitmap = document[0].render(dpi / POINTS_PER_INCH, grayscale=is_grey)
        return decoded.Page(bitmap.to_numpy().squeeze().copy(), (dpi, dpi))


def _path_operators(shape: Stroke | Fill, states: Object) -> Iterator[str]:
    """Yield the steps that paint the shape, and add any graphics state that they name."""
    if isinstance(shape, Fill):
        yield f"q {_color_operator(shape.color)}"
    else:
        cap = 2 if shape.square_ends else 1
        yield f"q {_color_operator(shape.color).upper()} {shape.width:.3f} w {cap} J"
        if shape.opacity < 1:
            states[name := f"/Opacity{round(100 * shape.opacity)}"] = Dictionary(CA=shape.opacity)
            yield f"{name} gs"
    yield from (STEPS[step] % tuple(values) for step, values in path_commands(shape))
    yield "f* Q" if isinstance(shape, Fill) else "S Q"


def _color_operator(color: Color) -> str:
    """Return the step that fills in this colour. A grey is one ink, so that a press adds no others."""
    shares = [value / 255 for value in color]
    return f"{format_numbers(shares[:1])} g" if _is_grey(color) else f"{format_numbers(shares)} rg"


def _is_grey(color: Color) -> bool:
    return len(set(color)) == 1

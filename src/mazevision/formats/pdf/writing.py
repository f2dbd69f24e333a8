"""Answers as PDF: pages at their own size or several to a sheet, with routes as vector paths."""

import io
import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pikepdf
from pikepdf import Matrix, Object, Page, Pdf, Rectangle

from mazevision.errors import MazevisionError, WriteError, as_own_error
from mazevision.formats.figure import POINTS_PER_INCH, Box, Embedded, Figure, Picture, Size
from mazevision.formats.isolation import within_limits
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.layout import Caption, Sheet, hairline
from mazevision.formats.limits import PDF_SECONDS
from mazevision.formats.paper import A4, Paper
from mazevision.formats.pdf import forms
from mazevision.formats.pdf.annotations import annotate, annotations_under, flatten, lacks_appearances
from mazevision.formats.pdf.figures import FigureWriter
from mazevision.formats.pdf.gathering import copy_pages
from mazevision.formats.pdf.reading import count_pdf_pages, open_pdf, pdf_bytes, with_appearances
from mazevision.formats.pdf.selection import keep_pages

FOOT_MARGIN = 12  # points below the caption of an A4 page that keeps its size
CAPTION_GAP = 2
NARROWEST_CAPTION = 180  # points; in a narrower cell its letters are smaller
TRUSTED_DPI = 100  # less is a camera's or a screen's default, not the size of the paper
PRINTABLE_SIDE = (280, 1250)  # from A7 to a little over A3


class AnswerKey(ExitStack):
    """One PDF made of pages from many. Without a paper or a number a sheet, each keeps its size.

    The pages are numbered, and the sheets that they are laid on have the title and a number too. Unless
    `captioned`, pages with no layout get none of that, and a caption only if they have a warning.
    """

    def __init__(
        self,
        paper: Paper | None = None,
        per_sheet: int | None = None,
        *,
        captioned: bool = True,
        is_hint: bool = False,
    ) -> None:
        super().__init__()  # inputs stay open, since qpdf copies a page's streams only when it saves
        self._paper = paper or A4
        self._per_sheet = per_sheet or (1 if paper else None)
        self._is_captioned = captioned or bool(self._per_sheet)
        self._title = "Hint sheet" if is_hint else "Answer key"
        self._numbers = itertools.count(1)
        self._pdf = self.enter_context(Pdf.new())
        self._free_cells: list[Box] = []
        self._sheet: Page | None = None
        self._writer = FigureWriter(self._pdf, self)

    def add(self, pages: Sequence[KeyPage]) -> None:
        """Append the pages of one input to the key."""
        with _as_write_errors():
            copies = self._copy_originals(pages)
            for page in pages:
                self._add_page(page, copies.get(page.number) if page.is_original else None)

    def add_or_name(self, pages: Sequence[KeyPage]) -> MazevisionError | None:
        """Append one input's pages or, if they cannot be copied, only their names; return that error."""
        try:
            self.add(pages)
        except Exception as cause:  # whatever it is, it costs this input alone
            error = as_own_error(cause)
            self.add([unread_page(page.caption, None, str(error)) for page in pages])
            return error
        return None

    def add_only_input(self, pages: Sequence[KeyPage]) -> None:
        """Make the key from one input. A PDF that can stay as it is keeps its bookmarks and metadata too."""
        if self._per_sheet or not all(page.is_original for page in pages):
            self.add(pages)
            return
        with _as_write_errors():
            self._pdf, numbers = self._open_originals(pages)
            self._writer = FigureWriter(self._pdf, self)
            for page in pages:
                self._draw_in_place(self._pdf.pages[numbers.index(page.number)], page)

    def to_bytes(self) -> bytes:
        with _as_write_errors():
            self._writer.set_labels()
            file = io.BytesIO()
            self._pdf.save(
                file, min_version="1.5", encryption=self._pdf.is_encrypted, fix_metadata_version=False
            )
            return file.getvalue()

    def _copy_originals(self, pages: Sequence[KeyPage]) -> dict[int, Page]:
        """Return copies of the pages that come from a PDF, by their numbers, not yet added to the key."""
        originals = [page for page in pages if page.is_original]
        if not originals:
            return {}
        source, numbers = self._open_originals(originals)
        if self._per_sheet and lacks_appearances(source):  # only an appearance can move with its page
            source.save(file := io.BytesIO())
            source = self.enter_context(
                _load_pdf(within_limits(PDF_SECONDS, with_appearances, file.getvalue()))
            )
        return dict(zip(numbers, copy_pages(self._pdf, source, whole=not self._per_sheet), strict=True))

    def _open_originals(self, pages: Sequence[KeyPage]) -> tuple[Pdf, list[int]]:
        """Return the pages' own PDF cut down to them, and the numbers that they had in it."""
        assert isinstance(pages[0].content, Path | bytes)
        pdf, numbers = self.enter_context(_load_pdf(pages[0].content)), {page.number for page in pages}
        keep_pages(pdf, numbers)
        for page in pdf.pages:
            forms.normalize_geometry(page)
        return pdf, sorted(numbers)

    def _add_page(self, page: KeyPage, original: Page | None) -> None:
        """Append one page with its route. `original` is its copy, where it comes from a PDF."""
        picture = page.content if isinstance(page.content, Embedded) else None
        if original is not None and self._per_sheet:
            flatten(self._pdf, original)
            self._add_to_next_cell(page, forms.page_form(self._pdf, original), forms.shown_size(original))
        elif original is not None:
            self._pdf.pages.append(original)
            self._draw_in_place(original, page)
        elif picture is None:
            self._add_to_next_cell(page, None, (1, 1))
        else:
            size = _size_in_points(picture)
            figure = Figure(size, [Picture(picture, Box(0, 0, *size))])
            if self._per_sheet or not _has_printed_size(picture):
                self._add_to_next_cell(page, self._writer.form(figure), size)
            else:
                self._draw_in_place(self._writer.add_page(figure), page)

    def _has_caption(self, page: KeyPage) -> bool:
        needs_a_look = bool(page.warning or page.notes) and not page.has_no_maze  # a cover stays as it is
        return self._is_captioned or needs_a_look

    def _next_caption(self, page: KeyPage, width: float, title: str = "") -> Caption:
        name = f"{title}{next(self._numbers)}. {page.caption}" if self._is_captioned else page.caption
        return Caption(name, page.warning, width, page.notes)

    def _draw_figure(self, sheet: Page, figure: Figure, matrix: Matrix, fade: float | None = None) -> None:
        """Draw the figure on the sheet, where the matrix puts the unit square."""
        forms.place(self._pdf, sheet, self._writer.form(figure, fade), matrix)

    def _draw_in_place(self, sheet: Page, page: KeyPage) -> None:
        """Draw the page's overlay and caption on a sheet that keeps its size."""
        if not (page.overlay.strokes or page.fade is not None or self._has_caption(page)):
            return
        forms.isolate(self._pdf, sheet)
        shown, under = forms.unit_to_page(sheet), annotations_under(sheet, page.overlay)
        # Viewers that hide annotations still show this copy.
        self._draw_figure(sheet, page.overlay.figure, shown, None if under else page.fade)
        if under:
            annotate(self._pdf, sheet, self._writer.form(page.overlay.figure, page.fade), shown, under)
        if self._has_caption(page):
            self._add_caption_at_foot(sheet, page, is_covered=bool(under))

    def _add_caption_at_foot(self, sheet: Page, page: KeyPage, *, is_covered: bool) -> None:
        """Write the page's caption at the foot of the sheet, made longer where that is not blank."""
        width, height = forms.shown_size(sheet)
        scale = max(max(width, height) / max(A4.size), min(width / 300, 1))  # a poster is printed on A4 too
        margin = FOOT_MARGIN * scale
        caption = self._next_caption(page, (width - 4 * margin) / scale, f"{self._title} \N{EM DASH} ")
        room = 0 if is_covered else page.footroom * height
        bottom = min(room - margin - (caption.height + CAPTION_GAP) * scale, 0)
        from_points = Matrix().scaled(1 / width, 1 / height) @ forms.unit_to_page(sheet)
        if bottom:
            longer = from_points.transform(Rectangle(0, bottom, width, height))
            sheet.obj.MediaBox = sheet.obj.CropBox = longer.as_array()
        base = bottom + margin
        box = Rectangle(2 * margin, base, width - 2 * margin, base + caption.height * scale)
        self._draw_figure(sheet, caption.figure, forms.unit_to_box(box) @ from_points)

    def _add_to_next_cell(self, page: KeyPage, form: Object | None, size: Size) -> None:
        """Put the page's form, overlay and caption in the next free cell, on a new sheet if need be."""
        if self._sheet is None or not self._free_cells:
            layout = self._sheet_for(size)
            self._sheet = self._writer.add_page(layout.figure())
            self._free_cells = layout.cells(self._per_sheet or 1)
        sheet, cell, paper = self._sheet, self._free_cells.pop(0), forms.shown_size(self._sheet)

        def onto(box: Box) -> Matrix:
            return Matrix(box.width, 0, 0, box.height, box.left, paper[1] - box.bottom)

        caption, scale, foot = None, 0.0, 0.0
        if self._has_caption(page):
            caption = self._next_caption(page, max(cell.width, NARROWEST_CAPTION))
            scale = min(cell.width / caption.width, cell.height / 2 / caption.height)
            foot = CAPTION_GAP + scale * caption.height
        box = cell._replace(bottom=cell.bottom - foot).fitted(size)
        if form is not None:
            forms.place(self._pdf, sheet, form, onto(box))
            self._draw_figure(sheet, page.overlay.figure, onto(box), page.fade)
        if caption:
            middle = cell.middle[0], box.bottom + (CAPTION_GAP + foot) / 2
            below = Box.about(middle, (scale * caption.width, foot - CAPTION_GAP))
            self._draw_figure(sheet, caption.figure, onto(below))
        if (self._per_sheet or 1) > 1:
            self._draw_figure(sheet, Figure(paper, [hairline(box)]), forms.unit_to_page(sheet))

    def _sheet_for(self, first: Size) -> Sheet:
        """Return the next sheet's layout, upright or sideways as suits a first page of that size."""
        upright = min(self._paper.size), max(self._paper.size)
        is_sideways = {1: first[0] > first[1], 2: first[0] < first[1]}.get(self._per_sheet or 1, False)
        size = upright[::-1] if is_sideways else upright
        return Sheet(size, self._title, len(self._pdf.pages) + 1) if self._is_captioned else Sheet(size)


def is_marked_pdf(path: Path) -> bool:
    """Return whether mazevision has drawn on any page of the PDF."""
    with _as_write_errors(), _load_pdf(path) as pdf:
        return any(f"/{forms.TAG} BMC".encode() in page.as_form_xobject().read_bytes() for page in pdf.pages)


def _size_in_points(picture: Embedded) -> Size:
    (width, height), (across, down) = picture.page_size, picture.dpi or (1, 1)
    return width / across * POINTS_PER_INCH, height / down * POINTS_PER_INCH


def _has_printed_size(picture: Embedded) -> bool:
    """Return whether the picture's dpi is believable, and gives it the size of a sheet of paper."""
    is_trusted = round(min(picture.dpi or (0,))) >= TRUSTED_DPI  # PNG stores 100 as 99.9998
    return is_trusted and PRINTABLE_SIDE[0] < max(_size_in_points(picture)) < PRINTABLE_SIDE[1]


def _load_pdf(content: Path | bytes) -> Pdf:
    """Return the PDF opened from memory, since a key may gather more files than can be open at once."""
    with suppress(pikepdf.PdfError):
        data = content if isinstance(content, bytes) else content.read_bytes()
        pdf = Pdf.open(io.BytesIO(data), inherit_page_attributes=True)
        if len(pdf.pages) == count_pdf_pages(content):
            return pdf
    # The two libraries mend a damaged file differently, and the pages that were solved are PDFium's.
    with open_pdf(content) as document:
        return Pdf.open(io.BytesIO(pdf_bytes(document)), inherit_page_attributes=True)


@contextmanager
def _as_write_errors() -> Iterator[None]:
    """Turn pikepdf's errors within the block into a WriteError that says what to try."""
    try:
        yield
    except pikepdf.PdfError as error:
        raise WriteError(
            "The PDF's pages could not be copied, because it is damaged. "
            "Save each page's answer as a picture instead, such as a .png file."
        ) from error

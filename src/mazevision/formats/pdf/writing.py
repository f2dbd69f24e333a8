"""Answers as PDF: pages at their own size or several to a sheet, with routes as vector paths."""

import io
import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import pikepdf
from pikepdf import Matrix, Object, Page, Pdf, Rectangle

from mazevision.errors import MazevisionError, WriteError, as_own_error
from mazevision.formats.figure import POINTS_PER_INCH, Box, Embedded, Figure, Picture, Size
from mazevision.formats.isolation import within_limits
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.layout import Caption, Sheet, hairline, turned
from mazevision.formats.limits import PDF_SECONDS
from mazevision.formats.paper import A4, Paper
from mazevision.formats.pdf import forms
from mazevision.formats.pdf.annotations import annotate, annotations_under, flatten, lacks_appearances
from mazevision.formats.pdf.figures import FigureWriter
from mazevision.formats.pdf.gathering import copy_pages
from mazevision.formats.pdf.parts import pdf_bytes
from mazevision.formats.pdf.reading import count_pdf_pages, open_pdf, with_appearances
from mazevision.formats.pdf.selection import keep_pages

FOOT_MARGIN = 12  # points below the caption of an A4 page that keeps its size
CAPTION_GAP = 2
NARROWEST_CAPTION = 180  # points; in a narrower cell its letters are smaller
TRUSTED_DPI = 100  # less is a camera's or a screen's default, not the size of the paper
PRINTABLE_SIDE = (280, 1250)  # from A7 to a little over A3


class AnswerKey:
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
        self._paper = paper or A4
        self._per_sheet = per_sheet or (1 if paper else None)
        self._is_captioned = captioned or bool(self._per_sheet)
        self._title = "Hint sheet" if is_hint else "Answer key"
        self._numbers = itertools.count(1)
        self._files = ExitStack()  # qpdf copies a page's streams only when it saves
        self._pdf = self._files.enter_context(Pdf.new())
        self._free_cells: list[Box] = []
        self._sheet: Page | None = None
        self._writer = self._files.enter_context(FigureWriter(self._pdf))

    def add(self, pages: Sequence[KeyPage]) -> None:
        """The pages of one input."""
        with _writing():
            copies = self._copy_originals(pages)
            for page in pages:
                self._add_page(page, copies.get(page.number) if page.is_original else None)

    def add_or_name(self, pages: Sequence[KeyPage]) -> MazevisionError | None:
        """As `add`. Pages that cannot be copied are named in the key, and the error is returned."""
        try:
            self.add(pages)
        except Exception as cause:  # whatever it is, it costs this input alone
            error = as_own_error(cause)
            self.add([unread_page(page.caption, None, str(error)) for page in pages])
            return error
        return None

    def adopt(self, pages: Sequence[KeyPage]) -> None:
        """As `add`, for the only input. A PDF that can stay as it is keeps its bookmarks and metadata too."""
        content = pages[0].content
        if (
            self._per_sheet
            or not isinstance(content, Path | bytes)
            or not all(page.is_original for page in pages)
        ):
            self.add(pages)
            return
        with _writing():
            self._pdf, numbers = self._open_originals(content, pages)
            self._writer = self._files.enter_context(FigureWriter(self._pdf))
            for page in pages:
                self._mark(self._pdf.pages[numbers.index(page.number)], page)

    def to_bytes(self) -> bytes:
        with _writing():
            self._writer.set_labels()
            file = io.BytesIO()
            self._pdf.save(
                file, min_version="1.5", encryption=self._pdf.is_encrypted, fix_metadata_version=False
            )
            return file.getvalue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def _copy_originals(self, pages: Sequence[KeyPage]) -> dict[int, Page]:
        """By their numbers, with their layers and form fields, and not yet among the key's pages."""
        originals = [page for page in pages if page.is_original]
        if not originals:
            return {}
        assert isinstance(originals[0].content, Path | bytes)
        source, numbers = self._open_originals(originals[0].content, originals)
        if self._per_sheet and lacks_appearances(source):  # only an appearance can move with its page
            source.save(file := io.BytesIO())
            source = self._files.enter_context(
                _open(within_limits(PDF_SECONDS, with_appearances, file.getvalue()))
            )
        return dict(zip(numbers, copy_pages(self._pdf, source, whole=not self._per_sheet), strict=True))

    def _open_originals(self, content: Path | bytes, pages: Sequence[KeyPage]) -> tuple[Pdf, list[int]]:
        """Return the PDF with these pages alone, and the numbers that they had."""
        pdf, numbers = self._files.enter_context(_open(content)), {page.number for page in pages}
        keep_pages(pdf, numbers)
        for page in pdf.pages:
            forms.settle_geometry(page)
        return pdf, sorted(numbers)

    def _add_page(self, page: KeyPage, original: Page | None) -> None:
        picture = page.content if isinstance(page.content, Embedded) else None
        if original is not None and self._per_sheet:
            flatten(self._pdf, original)
            self._lay_out(page, forms.page_form(self._pdf, original), forms.shown_size(original))
        elif original is not None:
            self._pdf.pages.append(original)
            self._mark(original, page)
        elif picture is None:
            self._lay_out(page, None, (1, 1))
        else:
            size = _picture_size(picture)
            figure = Figure(size, [Picture(picture, Box(0, 0, *size))])
            if self._per_sheet or not _has_printed_size(picture):
                self._lay_out(page, self._writer.form(figure), size)
            else:
                self._mark(self._writer.add_page(figure), page)

    def _has_caption(self, page: KeyPage) -> bool:
        needs_a_look = bool(page.warning or page.notes) and not page.has_no_maze  # a cover stays as it is
        return self._is_captioned or needs_a_look

    def _caption(self, page: KeyPage, width: float, title: str = "") -> Caption:
        name = f"{title}{next(self._numbers)}. {page.caption}" if self._is_captioned else page.caption
        return Caption(name, page.warning, width, page.notes)

    def _place_caption(self, sheet: Page, caption: Caption, matrix: Matrix) -> None:
        form = self._writer.form(Figure((caption.width, caption.height), list(caption.items())))
        forms.place(self._pdf, sheet, form, matrix)

    def _mark(self, sheet: Page, page: KeyPage) -> None:
        """Draw on a page that keeps its size."""
        if not (page.overlay.strokes or page.fade is not None or self._has_caption(page)):
            return
        forms.isolate(self._pdf, sheet)
        shown, under = forms.as_shown(sheet), annotations_under(sheet, page.overlay)
        # Viewers that hide annotations still show this copy.
        forms.place(
            self._pdf, sheet, self._writer.form(page.overlay.figure, None if under else page.fade), shown
        )
        if under:
            annotate(self._pdf, sheet, self._writer.form(page.overlay.figure, page.fade), shown, under)
        if self._has_caption(page):
            self._caption_at_foot(sheet, page, is_covered=bool(under))

    def _caption_at_foot(self, sheet: Page, page: KeyPage, *, is_covered: bool) -> None:
        """The sheet is made longer where its foot is not blank."""
        width, height = forms.shown_size(sheet)
        scale = max(max(width, height) / max(A4.size), min(width / 300, 1))  # a poster is printed on A4 too
        margin = FOOT_MARGIN * scale
        caption = self._caption(page, (width - 4 * margin) / scale, f"{self._title} \N{EM DASH} ")
        room = 0 if is_covered else page.footroom * height
        bottom = min(room - margin - (caption.height + CAPTION_GAP) * scale, 0)
        from_points = Matrix().scaled(1 / width, 1 / height) @ forms.as_shown(sheet)
        if bottom:
            sheet.obj.MediaBox = sheet.obj.CropBox = from_points.transform(
                Rectangle(0, bottom, width, height)
            ).as_array()
        box = Rectangle(
            2 * margin, bottom + margin, width - 2 * margin, bottom + margin + caption.height * scale
        )
        self._place_caption(sheet, caption, forms.onto(box) @ from_points)

    def _lay_out(self, page: KeyPage, form: Object | None, size: Size) -> None:
        """Put the page in the next cell, on a new sheet if need be."""
        if self._sheet is None or not self._free_cells:
            layout = self._sheet_for(size)
            self._sheet, self._free_cells = (
                self._writer.add_page(layout.figure()),
                layout.cells(self._per_sheet or 1),
            )
        sheet, cell, paper = self._sheet, self._free_cells.pop(0), forms.shown_size(self._sheet)

        def onto(box: Box) -> Matrix:
            return forms.onto(Rectangle(box.left, paper[1] - box.bottom, box.right, paper[1] - box.top))

        caption = self._caption(page, max(cell.width, NARROWEST_CAPTION)) if self._has_caption(page) else None
        scale = min(cell.width / caption.width, cell.height / 2 / caption.height) if caption else 0
        foot = CAPTION_GAP + scale * caption.height if caption else 0
        box = cell._replace(bottom=cell.bottom - foot).fitted(size)
        if form is not None:
            forms.place(self._pdf, sheet, form, onto(box))
            forms.place(self._pdf, sheet, self._writer.form(page.overlay.figure, page.fade), onto(box))
        if caption:
            middle = cell.middle[0], box.bottom + (CAPTION_GAP + foot) / 2
            self._place_caption(
                sheet, caption, onto(Box.about(middle, (scale * caption.width, foot - CAPTION_GAP)))
            )
        if (self._per_sheet or 1) > 1:
            forms.place(
                self._pdf, sheet, self._writer.form(Figure(paper, [hairline(box)])), forms.as_shown(sheet)
            )

    def _sheet_for(self, first: Size) -> Sheet:
        """Return a sheet that lies as suits a first page of that size."""
        upright = min(self._paper.size), max(self._paper.size)
        is_sideways = {1: first[0] > first[1], 2: first[0] < first[1]}.get(self._per_sheet or 1, False)
        size = turned(upright) if is_sideways else upright
        return Sheet(size, self._title, len(self._pdf.pages) + 1) if self._is_captioned else Sheet(size)


def answers_pdf(
    pages: Sequence[KeyPage],
    paper: Paper | None = None,
    per_sheet: int | None = None,
    *,
    is_hint: bool = False,
) -> bytes:
    """Return the key to the pages of one input."""
    with AnswerKey(paper, per_sheet, captioned=False, is_hint=is_hint) as key:
        key.adopt(pages)
        return key.to_bytes()


def is_marked_pdf(path: Path) -> bool:
    """Whether we wrote this PDF."""
    with _writing(), _open(path) as pdf:
        for page in pdf.pages:
            if f"/{forms.TAG} BMC".encode() in page.as_form_xobject().read_bytes():
                return True
    return False


def _picture_size(picture: Embedded) -> Size:
    (width, height), (across, down) = picture.page_size, picture.dpi or (1, 1)
    return width / across * POINTS_PER_INCH, height / down * POINTS_PER_INCH


def _has_printed_size(picture: Embedded) -> bool:
    is_trusted = (
        picture.dpi is not None and round(min(picture.dpi)) >= TRUSTED_DPI
    )  # PNG stores 100 as 99.9998
    return is_trusted and PRINTABLE_SIDE[0] < max(_picture_size(picture)) < PRINTABLE_SIDE[1]


def _open(content: Path | bytes) -> Pdf:
    """From memory, since a key may gather more files than can be open at once."""
    with suppress(pikepdf.PdfError):
        data = content if isinstance(content, bytes) else content.read_bytes()
        pdf = Pdf.open(io.BytesIO(data), inherit_page_attributes=True)
        if len(pdf.pages) == count_pdf_pages(content):
            return pdf
    # The two libraries mend a damaged file differently, and the pages that were solved are PDFium's.
    with open_pdf(content) as document:
        return Pdf.open(io.BytesIO(pdf_bytes(document)), inherit_page_attributes=True)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except pikepdf.PdfError as error:
        raise WriteError(
            "The PDF's pages could not be copied, because it is damaged. "
            "Save each page's answer as a picture instead, such as a .png file."
        ) from error

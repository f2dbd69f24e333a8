"""Annotations are drawn over a page's content, so a route has to be put over those that it crosses."""

from collections.abc import Iterable, Iterator

import numpy as np
from pikepdf import (
    Annotation,
    AnnotationFlag,
    Array,
    Dictionary,
    Matrix,
    Name,
    Object,
    Page,
    Pdf,
    Rectangle,
    Stream,
)

from mazevision.formats.figure import Overlay
from mazevision.formats.pdf.forms import TAG, UNIT_SQUARE, isolate, place, rotation, unit_to_page
from mazevision.formats.pdf.objects import annotations_of, as_list

READ_ONLY_BUTTON = 1 | 1 << 16  # field flags
LINES = (Name.Line, Name.PolyLine, Name.Polygon)


def annotations_under(page: Page, overlay: Overlay) -> list[Object]:
    """Return the page's visible annotations that overlap the bounding box of the overlay's strokes."""
    if not overlay.strokes:
        return []
    points = np.vstack([stroke.points for stroke in overlay.strokes]) / overlay.size
    x, y = points[:, 0], 1 - points[:, 1]
    crossed = []
    for annotation in _visible_annotations(page):
        box = unit_to_page(page).inverse().transform(Rectangle(Array(annotation.Rect)))
        if box.llx <= x.max() and x.min() <= box.urx and box.lly <= y.max() and y.min() <= box.ury:
            crossed.append(annotation)
    return crossed


def annotate(pdf: Pdf, page: Page, form: Object, matrix: Matrix, under: Iterable[Object]) -> None:
    """Add the form as the page's topmost annotation. `matrix` places it."""
    box = matrix.transform(UNIT_SQUARE)
    sheet = Page(pdf.make_indirect(Dictionary(Type=Name.Page, Resources=Dictionary())))
    place(pdf, sheet, form, matrix)
    appearance = pdf.make_stream(
        sheet.obj.Contents[0].read_bytes(), Subtype=Name.Form, BBox=box.as_array(), Resources=sheet.resources
    )
    annotation = pdf.make_indirect(
        Dictionary(
            Type=Name.Annot,
            Subtype=Name.Stamp,
            Rect=box.as_array(),
            F=int(AnnotationFlag.print | AnnotationFlag.read_only | AnnotationFlag.locked),
            AP=Dictionary(N=appearance),
            P=page.obj,
        )
    )
    # Most viewers draw form fields last, whatever their place in the list.
    if any(each.get(Name.Subtype) == Name.Widget for each in under):
        annotation.Subtype, annotation.FT, annotation.Ff = Name.Widget, Name.Btn, READ_ONLY_BUTTON
        annotation.T = f"{TAG}-{annotation.objgen[0]}"
        if Name.Fields in pdf.Root.get(Name.AcroForm, Dictionary()):
            pdf.Root.AcroForm.Fields.append(annotation)
    page.obj.Annots = Array([*annotations_of(page), annotation])


def flatten(pdf: Pdf, page: Page) -> None:
    """Make what the page's annotations show part of its content, so that it can be moved with it."""
    shown = list(_visible_annotations(page))
    if shown:
        isolate(pdf, page)
    for annotation in shown:
        if not isinstance(appearance := Annotation(annotation).get_appearance_stream(Name.N), Stream):
            continue
        if Name.OC in annotation:  # its layer
            appearance.OC = annotation.OC
        appearance.Subtype = Name.Form
        name = page.add_resource(appearance, Name.XObject, prefix="Mv")
        page.contents_add(Annotation(annotation).get_page_content_for_appearance(name, rotation(page)))


def lacks_appearances(pdf: Pdf) -> bool:
    """Return whether any annotation leaves it to the viewer to work out its looks."""
    return any(Name.AP not in each for page in pdf.pages for each in _visible_annotations(page))


def convert_lines_to_ink(pdf: Pdf) -> None:
    """Turn lines and polygons that have no appearance into ink, for which PDFium makes one."""
    for each in (annotation for page in pdf.pages for annotation in _visible_annotations(page)):
        if each.get(Name.Subtype) in LINES and Name.AP not in each:
            points = as_list(each.get(Name.L, each.get(Name.Vertices)))
            each.InkList = Array([points + points[:2] if each.Subtype == Name.Polygon else points])
            each.Subtype = Name.Ink


def _visible_annotations(page: Page) -> Iterator[Object]:
    for each in annotations_of(page):
        has_looks = Name.AP in each or each.get(Name.Subtype) not in (Name.Link, Name.Popup)
        is_hidden = Annotation(each).flags & (AnnotationFlag.hidden | AnnotationFlag.no_view)
        if has_looks and not is_hidden and isinstance(each.get(Name.Rect), Array):
            yield each

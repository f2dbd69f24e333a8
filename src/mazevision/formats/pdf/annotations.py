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

from mazevision.formats.pdf.forms import TAG, UNIT_SQUARE, as_shown, isolate, place
from mazevision.maze.strokes import Overlay

READ_ONLY_BUTTON = 1 | 1 << 16  # field flags


def annotations_under(page: Page, overlay: Overlay) -> list[Object]:
    if not overlay.strokes:
        return []
    points = np.vstack([stroke.lines.reshape(-1, 2) for stroke in overlay.strokes]) / overlay.size
    x, y = points[:, 0], 1 - points[:, 1]
    crossed = []
    for annotation in _visible(page):
        box = as_shown(page).inverse().transform(Rectangle(Array(annotation.Rect)))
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
    page.obj.Annots = Array([*page.obj.Annots.as_list(), annotation])


def flatten(pdf: Pdf, page: Page) -> None:
    """Make what the page's annotations show part of its content, so that it can be moved with it."""
    shown = list(_visible(page))
    if shown:
        isolate(pdf, page)
    for annotation in shown:
        if not isinstance(appearance := _appearance(annotation), Stream):
            continue
        if Name.OC in annotation:  # its layer
            appearance.OC = annotation.OC
        appearance.Subtype = Name.Form
        name = page.add_resource(appearance, Name.XObject, prefix="Mv")
        page.contents_add(Annotation(annotation).get_page_content_for_appearance(name, page.rotation))


def _visible(page: Page) -> Iterator[Object]:
    annotations = page.obj.get(Name.Annots)
    for each in annotations.as_list() if isinstance(annotations, Array) else ():
        has_looks = (
            isinstance(each, Dictionary) and Name.AP in each and isinstance(each.get(Name.Rect), Array)
        )
        if has_looks and not Annotation(each).flags & (AnnotationFlag.hidden | AnnotationFlag.no_view):
            yield each


def _appearance(annotation: Object) -> Object:
    return Annotation(annotation).get_appearance_stream(Name.N)

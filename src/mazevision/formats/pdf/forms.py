"""Pages as form XObjects, which keep their graphics state to themselves.

Each form fills the unit square, upright, so that one matrix puts it anywhere.
"""

from collections.abc import Iterable
from decimal import Decimal

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Rectangle, parse_content_stream

from mazevision.formats.paper import LETTER
from mazevision.formats.pdf.objects import Node, as_list, subdict

TAG = "mazevision"  # marks what we add, so that an earlier answer key can be told from an input
UNIT_SQUARE = Rectangle(0, 0, 1, 1)
CLOSING = {"q": "Q", "BT": "ET", "BMC": "EMC", "BDC": "EMC"}  # operators that come in pairs
TURNS = {
    0: Matrix(),
    90: Matrix(0, 1, -1, 0, 1, 0),
    180: Matrix(-1, 0, 0, -1, 1, 1),
    270: Matrix(0, -1, 1, 0, 0, 1),
}


def unit_to_box(box: Rectangle) -> Matrix:
    """Return the matrix that maps the unit square on to the box."""
    return Matrix(box.width, 0, 0, box.height, box.llx, box.lly)


def normalize_geometry(page: Page) -> None:
    """Write the page's boxes and rotation as PDFium took them, since viewers differ on malformed ones."""
    media = _parse_box(page.obj.get(Name.MediaBox)) or Rectangle(0, 0, *LETTER.size)
    page.obj.MediaBox = media.as_array()
    if Name.CropBox in page.obj:
        page.obj.CropBox = (_parse_box(page.obj.CropBox) or media).as_array()
    if Name.Rotate in page.obj:
        degrees = page.obj.Rotate
        page.obj.Rotate = int(degrees / 90) % 4 * 90 if isinstance(degrees, int | Decimal) else 0


def _parse_box(value: Node) -> Rectangle | None:
    """Return a page box's array as a rectangle, or None if it is malformed or empty."""
    sides = [float(each) if isinstance(each, int | Decimal) else 0 for each in as_list(value)]
    if len(sides) != 4:
        return None
    (left, right), (bottom, top) = sorted(sides[::2]), sorted(sides[1::2])
    return Rectangle(left, bottom, right, top) if left < right and bottom < top else None


def rotation(page: Page) -> int:
    return int(page.obj.get(Name.Rotate, 0))


def shown_box(page: Page) -> Rectangle:
    """Return the part of the page that a viewer shows: its crop box, within its media box."""
    media, crop = (Rectangle(Array(box)) for box in (page.mediabox, page.cropbox))
    shown = media & crop
    return shown if shown.width > 0 and shown.height > 0 else media


def unit_to_page(page: Page) -> Matrix:
    """Return the matrix from the unit square to the page as a viewer shows it, cropped and turned."""
    return TURNS[rotation(page)] @ unit_to_box(shown_box(page))


def shown_size(page: Page) -> tuple[float, float]:
    box = shown_box(page)
    return (box.height, box.width) if rotation(page) in (90, 270) else (box.width, box.height)


def place(pdf: Pdf, page: Page, form: Object, matrix: Matrix) -> None:
    """Draw the form over what is on the page. That must have left the graphics state as it found it."""
    name = page.add_resource(form, Name.XObject, prefix="Mv")
    drawing = f"/{TAG} BMC q {format_numbers(matrix.shorthand)} cm {name} Do Q EMC"
    page.contents_add(pdf.make_stream(f"/Artifact BMC {drawing} EMC\n".encode()))


def isolate(pdf: Pdf, page: Page) -> None:
    """Enclose the page's content, so that no clip, dash or transform of its own outlasts it."""
    # A form is proof against any content, but tags lose what is moved off the page itself.
    if Name.StructParents in page.obj and (closing := _closing_operators(page)) is not None:
        box = shown_box(page)
        clip = f"q {format_numbers((box.llx, box.lly, box.width, box.height))} re W n\n"
        page.obj.Contents = Array(as_list(page.obj.get(Name.Contents)))  # other pages may share the list
        page.contents_add(pdf.make_stream(clip.encode()), prepend=True)
        page.contents_add(pdf.make_stream(f"\n{closing} Q\n".encode()))
        return
    form = _content_form(pdf, page)
    # A form in it may borrow the page's fonts, so the page keeps them. Other pages may share the dictionary.
    resources = Dictionary(subdict(form, "/Resources"))
    resources.XObject = Dictionary(subdict(resources, "/XObject"))
    page.obj.Resources, page.obj.Contents = resources, pdf.make_stream(b"")
    name = page.add_resource(form, Name.XObject, prefix="Mv")
    page.obj.Contents.write(f"{name} Do\n".encode())


def _closing_operators(page: Page) -> str | None:
    """Return the operators that close what the content leaves open, or None if it closes too much."""
    awaited: list[str] = []  # innermost first
    for instruction in parse_content_stream(page, " ".join({*CLOSING, *CLOSING.values()})):
        if (operator := str(instruction.operator)) in CLOSING:
            awaited.insert(0, CLOSING[operator])
        elif operator in awaited:
            awaited.remove(operator)
        elif operator == "Q":
            return None
    return " ".join(awaited)


def page_form(pdf: Pdf, page: Page) -> Object:
    """Return the page as a form that fills the unit square, upright."""
    form = _content_form(pdf, page)
    inverse = unit_to_page(page).inverse()
    content = f"{format_numbers(inverse.shorthand)} cm /Page Do"
    return unit_form(pdf, content, Dictionary(XObject=Dictionary(Page=form)))


def _content_form(pdf: Pdf, page: Page) -> Object:
    """Return the page's content as a form in the page's own coordinates."""
    lazy = page.as_form_xobject(handle_transformations=False)
    # qpdf would read the content when it saves, by when the page has other content.
    form = pdf.make_stream(lazy.read_bytes(), Subtype=Name.Form, BBox=shown_box(page).as_array())
    form.Resources = page.obj.get(Name.Resources, Dictionary())
    if Name.Group in page.obj:
        form.Group = page.obj.Group
    return form


def unit_form(pdf: Pdf, content: str, resources: Object) -> Object:
    """Return a form with that content stream, clipped to the unit square."""
    return pdf.make_stream(
        content.encode(), Subtype=Name.Form, BBox=UNIT_SQUARE.as_array(), Resources=resources
    )


def format_numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.10f}".rstrip("0").rstrip(".") for value in values)

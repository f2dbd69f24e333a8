"""Rendering an SVG, without opening anything that it names."""

import base64
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

import resvg_py
import webencodings
from PIL import Image

from mazevision.errors import ReadError
from mazevision.formats.font import FAMILY, font_path
from mazevision.formats.limits import MAX_SVG_DEPTH, SEVERAL_PICTURES
from mazevision.formats.svg.styles import local_name, without_css
from mazevision.formats.svg.values import refusal

LONG_SIDE = 2000  # pixels; an SVG's own size says nothing about how fine its corridors are
CSS_DPI = 96  # resvg needs it for sizes in mm
STACK_BYTES = 128 * 2**20  # resvg recurses, and overflows the usual stack within 300 levels
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
PICTURE_ELEMENTS = ("image", "feImage")  # the ones for which resvg loads files
GENERIC_FONTS = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")  # resvg's names for them
XML_NAME = re.compile(r"(\{.*\})?[^\W\d][\w.-]*")
# A file that says UTF-16 in plain letters is not.
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.:-]+)""", re.IGNORECASE)
LINKED_SHEET = re.compile(
    r"""<(\?xml-stylesheet|(\w+:)?link\b[^>]*stylesheet)(?![^>]*(font|href=["']#))[^>]*>"""
)
MOST_SHADOWS = 4  # each may take seconds
TOO_DEEP = f"The SVG's groups are nested over the limit of {MAX_SVG_DEPTH}. Ungroup them, or export a PNG."


def svg_to_png(data: bytes, zoom: float = 1) -> bytes:
    """Return the drawing as a PNG. Call it `within_limits`: resvg can neither be stopped nor fail safely."""
    side = round(LONG_SIDE * zoom)
    try:
        text = _rewrite_for_resvg(data, side)
        threading.stack_size(STACK_BYTES)
        with ThreadPoolExecutor(1) as thread:
            options = {"width": side, "height": side, "dpi": CSS_DPI, **_font_options(text)}
            return thread.submit(resvg_py.svg_to_bytes, text, **options).result()
    except RecursionError as error:
        raise ReadError(TOO_DEEP) from error
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        if "nodes limit" in str(error):
            raise ReadError(
                "The SVG is over the limit of 1,000,000 elements, counting what each clone shows, or has "
                "clones of clones over 500 deep. Export it as a PDF or a PNG."
            ) from error
        raise ReadError(f"The SVG is truncated or damaged ({error}). Download or save it again.") from error


def _rewrite_for_resvg(data: bytes, side: int) -> str:
    """Return the SVG as text that resvg draws the way a browser would."""
    root = _parse(data)
    level = [root]
    for _ in range(MAX_SVG_DEPTH + 1):
        level = [child for element in level for child in element]
    if level:
        raise ReadError(TOO_DEEP)
    root = without_css(root, side)
    _refuse_outside_content(root, side)
    _drop_costly_shadows(root)
    if root.tag == "svg":  # as copied out of a web page
        root.set("xmlns", SVG_NAMESPACE)
    return ElementTree.tostring(root, encoding="unicode")


def _parse(data: bytes) -> Element:
    """Return the root element of an SVG in the syntax of XML or, failing that, of HTML."""
    name = declared[1].decode() if (declared := DECLARED_ENCODING.match(data)) else "utf-8"
    text = webencodings.decode(data, name)[0] if webencodings.lookup(name) else data.decode(name)
    if sheet := LINKED_SHEET.search(text):
        raise refusal(f"a style sheet from another file, '{sheet[0][:80]}'")
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        is_followed = error.code == expat.errors.codes[expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT]
        if is_followed and text.count("<svg") > 1:
            raise ReadError(SEVERAL_PICTURES) from error
        # Copied out of a web page, it is HTML, with `&nbsp;`, `<br>` and no namespaces. But an HTML parser
        # takes anything, so a file that says it is XML, or has been cut short, must not get that far.
        if "<?xml" in text[:100] or not text.rstrip().endswith("</svg>"):
            raise
    import tinyhtml5  # slow to import, and few files need it

    drawings: list[Element] = tinyhtml5.parse(text).findall("{*}body/{*}svg")
    if len(drawings) > 1:
        raise ReadError(SEVERAL_PICTURES)
    if not drawings:
        raise ValueError("it has no svg element")
    root = drawings[0]
    for element in root.iter():
        element[:] = [child for child in element if XML_NAME.fullmatch(str(child.tag))]
        element.attrib = {
            name: value for name, value in element.items() if XML_NAME.fullmatch(name) and "xmlns" not in name
        }
    return root


def _font_options(text: str) -> dict[str, Any]:
    """Return resvg's options for fonts. Ours stands in for any that is missing, or that text is left out."""
    families = {f"{generic}_family": FAMILY for generic in GENERIC_FONTS}
    return {"font_files": [str(font_path())], "skip_system_fonts": "text>" not in text, **families}


def _refuse_outside_content(parent: Element, side: int, is_hidden: bool = False) -> None:
    """Refuse what shows another file or a piece of HTML. Where that is hidden, only its link is removed."""
    for element in parent:
        tag, is_unseen = local_name(element.tag), is_hidden or element.get("display") == "none"
        # Editors put a stand-in after it, which resvg draws.
        has_stand_in = local_name(parent.tag) == "switch" and element is not parent[-1]
        if tag == "foreignObject":
            if element.get("width") and len(element) and not (is_unseen or has_stand_in):
                raise refusal("HTML in a <foreignObject>")
            element.clear()
        for attribute, link in list(element.items()):
            if local_name(attribute) != "href" or tag not in ("use", *PICTURE_ELEMENTS):
                continue
            if tag != "use" and (embedded := _embedded_picture(link.strip(), side)):
                element.set(attribute, embedded)
            elif tag != "use" or not link.startswith("#"):
                if link and not is_unseen:
                    raise refusal(f"the linked or unreadable picture '{link[:60]}'")
                del element.attrib[attribute]
        _refuse_outside_content(element, side, is_unseen)


def _embedded_picture(link: str, side: int) -> str | None:
    """Return the link as a data URL that resvg can draw, or None. resvg takes all else for a path."""
    head, comma, body = link.partition(",")
    if not (head.startswith("data:") and comma) or "#" in head:
        return None
    if re.match(r"data:image/(png|jpe?g|gif|webp)\b", head):
        return link
    try:
        data = base64.b64decode(body) if head.endswith(";base64") else unquote_to_bytes(body)
        if "svg" in head:
            return _data_url("svg+xml", _rewrite_for_resvg(data, side).encode())
        Image.open(io.BytesIO(data)).convert("RGBA").save(png := io.BytesIO(), "PNG", compress_level=1)
    except (OSError, ValueError, ElementTree.ParseError):
        return None
    return _data_url("png", png.getvalue())


def _data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _drop_costly_shadows(root: Element) -> None:
    """Take the drop shadows off the shapes, if more than MOST_SHADOWS have one."""
    shadows = {f"url(#{each.get('id')})" for each in root.iterfind(".//{*}filter") if _is_shadow(each)}
    shaded = [element for element in root.iter() if element.get("filter") in shadows]
    for element in shaded if len(shaded) > MOST_SHADOWS else ():
        del element.attrib["filter"]


def _is_shadow(effect: Element) -> bool:
    """Return whether a filter ends by laying the shape itself, unchanged, over whatever it has made."""
    *_, last = effect.iter()
    source = last.get("in", "SourceGraphic" if len(effect) == 1 else None)
    is_over = last.get("mode", "normal") == "normal" and last.get("operator", "over") == "over"
    is_layering = local_name(last.tag) in ("feDropShadow", "feMergeNode", "feBlend", "feComposite")
    return is_layering and is_over and source == "SourceGraphic"

"""Rendering an SVG, without opening anything that it names."""

import re
from typing import Any
from xml.etree import ElementTree

import resvg_py

from mazevision.errors import ReadError
from mazevision.formats.decoding import decode_image
from mazevision.formats.font import FAMILY, font_path
from mazevision.formats.svg_styles import inline_styles
from mazevision.maze.page import Page

LONG_SIDE = 2000  # pixels; an SVG's own size says nothing about how fine its corridors are
CSS_DPI = 96  # resvg needs it for sizes in mm
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
PICTURE_ELEMENTS = ("image", "feImage")  # the ones for which resvg loads files
GENERIC_FONTS = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")  # resvg's names for them
XML_NAME = re.compile(r"(\{.*\})?[^\W\d][\w.-]*")


def render_svg(data: bytes, zoom: float = 1) -> Page:
    side = round(LONG_SIDE * zoom)
    try:
        root = _parse(data)
        for element in root.iter():
            _drop_outside_links(element)
        if root.tag == "svg":  # as copied out of a web page
            root.set("xmlns", SVG_NAMESPACE)
        inline_styles(root, side)
        text = ElementTree.tostring(root, encoding="unicode")
        png = resvg_py.svg_to_bytes(svg_string=text, width=side, height=side, dpi=CSS_DPI, **_fonts(root))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise ReadError(f"The SVG is truncated or damaged ({error}). Download or save it again.") from error
    page = decode_image(png, "PNG")
    if (page.pixels == page.pixels[0, 0]).all():
        raise ReadError(
            "The SVG draws nothing by itself: it needs the styles or scripts of the web page it is from. "
            "Print that page to PDF, or take a screenshot."
        )
    return page


def _parse(data: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(data)
    except ElementTree.ParseError:
        # Copied out of a web page, it is HTML, with `&nbsp;`, `<br>` and no namespaces. But an HTML parser
        # takes anything, so a file that says it is XML, or has been cut short, must not get that far.
        if b"<?xml" in data[:100] or not data.rstrip().endswith(b"</svg>"):
            raise
    import tinyhtml5

    root: ElementTree.Element | None = tinyhtml5.parse(data.decode(errors="replace")).find(".//{*}svg")
    if root is None:
        raise ValueError("it has no svg element")
    for element in root.iter():
        element[:] = [child for child in element if XML_NAME.fullmatch(str(child.tag))]
        element.attrib = {
            name: value for name, value in element.items() if XML_NAME.fullmatch(name) and "xmlns" not in name
        }
    return root


def _fonts(root: ElementTree.Element) -> dict[str, Any]:
    """Our own font stands in for any that is missing; resvg would leave that text out."""
    has_text = any(_local_name(element.tag) == "text" for element in root.iter())
    families = {f"{generic}_family": FAMILY for generic in GENERIC_FONTS}
    return {"font_files": [str(font_path())], "skip_system_fonts": not has_text, **families}


def _drop_outside_links(element: ElementTree.Element) -> None:
    for attribute, link in element.items():
        if _local_name(attribute) == "href" and not _is_inside(_local_name(element.tag), link):
            del element.attrib[attribute]


def _is_inside(tag: str, link: str) -> bool:
    # resvg takes whatever is not a well-formed data URL for a path, a picture's "#name" included.
    if tag in PICTURE_ELEMENTS:
        return link.startswith("data:") and "," in link.partition("#")[0]
    return link.startswith("#")


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]

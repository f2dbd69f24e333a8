"""Rendering an SVG, without opening anything that it names."""

from xml.etree import ElementTree

import resvg_py

from mazevision.errors import ReadError
from mazevision.formats.decoding import decode_image
from mazevision.page import Page

LONG_SIDE = 2000  # pixels; an SVG's own size says nothing about how fine its corridors are
CSS_DPI = 96  # resvg needs it for sizes in mm
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
PICTURE_ELEMENTS = ("image", "feImage")  # the ones for which resvg loads files


def render_svg(data: bytes, zoom: float = 1) -> Page:
    side = round(LONG_SIDE * zoom)
    try:
        root = ElementTree.fromstring(data)
        for element in root.iter():
            _drop_outside_links(element)
        if root.tag == "svg":  # as copied out of a web page
            root.set("xmlns", SVG_NAMESPACE)
        text = ElementTree.tostring(root, encoding="unicode")
        png = resvg_py.svg_to_bytes(svg_string=text, width=side, height=side, dpi=CSS_DPI)
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise ReadError(f"The SVG is truncated or damaged ({error}). Download or save it again.") from error
    return decode_image(png, "PNG")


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

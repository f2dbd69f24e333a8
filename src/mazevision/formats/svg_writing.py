"""A figure as an SVG of a real size, with named layers."""

from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mazevision.formats.font import FAMILY
from mazevision.maze.figure import Command, Curves, Figure, Label

NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",  # older editors know no plain href
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",  # it takes no other group for a layer
}
FONTS = f"{FAMILY}, Arial, Helvetica, sans-serif"  # the first three have the same widths
POINTS_PER_INCH, INCH = 72, 25.4  # millimetres


class Backdrop(NamedTuple):
    """A picture under a figure, whose units are then its pixels."""

    media_type: str
    file: bytes
    size: tuple[int, int]
    dpi: tuple[float, float]


def figure_svg(figure: Figure, backdrop: Backdrop | None = None) -> bytes:
    """Return the figure on white paper, or on a picture."""
    width, height = (f"{side:.2f}" for side in figure.size)
    per_inch = backdrop.dpi if backdrop else (POINTS_PER_INCH, POINTS_PER_INCH)
    across, down = (f"{side / dpi * INCH:.2f}mm" for side, dpi in zip(figure.size, per_inch, strict=True))
    svg = Element("svg", NAMESPACES, width=across, height=down, viewBox=f"0 0 {width} {height}")
    if backdrop:
        svg.set("preserveAspectRatio", "none")  # a fax's pixels are not square
        image = SubElement(
            _layer(svg, "page"), "image", width=str(backdrop.size[0]), height=str(backdrop.size[1])
        )
        image.set("xlink:href", f"data:{backdrop.media_type};base64,{b64encode(backdrop.file).decode()}")
    else:
        SubElement(_layer(svg, "paper"), "rect", width=width, height=height, fill="#ffffff")
    for name, items in figure.layers.items():
        layer = _layer(svg, name)
        for item in items:
            layer.append(_text(item) if isinstance(item, Label) else _shape(item))
        _share_paths(layer)
    indent(svg)
    return bytes(tostring(svg, "utf-8", xml_declaration=True))


def _layer(svg: Element, name: str) -> Element:
    return SubElement(svg, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name})


def _shape(curves: Curves) -> Element:
    color = "#" + bytes(curves.color).hex()
    style = {"opacity": f"{curves.opacity:g}"} if curves.opacity < 1 else {}
    if curves.width and len(curves.lines) == len(curves.lines[0]) == 1:
        x, y = curves.lines[0][0]
        return Element("circle", style, cx=f"{x:.2f}", cy=f"{y:.2f}", r=f"{curves.width / 2:.2f}", fill=color)
    if curves.width is None:
        style |= {"fill": color, "fill-rule": "evenodd"}
    else:
        style |= {"fill": "none", "stroke": color, "stroke-width": f"{curves.width:.2f}"}
        style |= {"stroke-linecap": "square" if curves.square_ends else "round", "stroke-linejoin": "round"}
    return Element("path", style, d=_path_data(curves.commands()))


def _path_data(steps: Iterable[Command]) -> str:
    return "".join(name + " ".join(f"{number:.7g}" for number in numbers) for name, numbers in steps)


def _share_paths(layer: Element) -> None:
    """Make a route's casing a clone of the route, so that there is one path to edit and the other follows."""
    for index, (under, over) in enumerate(zip(list(layer), layer[1:], strict=False)):
        if under.tag == over.tag == "path" and under.get("d") == over.get("d") and not over.get("transform"):
            name, steps = f"{layer.get('id')}-{index}", over.attrib.pop("d")
            del under.attrib["d"]
            under.tag, under.attrib["xlink:href"], over.tag = "use", f"#{name}", "g"
            SubElement(over, "path", id=name, d=steps)  # with no style of its own, so that the clone's counts


def _text(label: Label) -> Element:
    """Return the words as outlines, which need no font, or as text if the shipped font lacks a letter."""
    from mazevision.formats.pdf.figures import shipped_font  # slow to import, and many figures have no words

    shown = "".join(letter if letter.isprintable() else "\N{WHITE SQUARE}" for letter in label.text)
    with shipped_font() as font:
        (steps, length), is_outlined = font.outline(shown), all(map(font.can_set, shown))
    size, (x, y) = min(label.size, label.room / max(length, 1)), label.middle
    color = "#" + bytes(label.color).hex()
    if is_outlined:
        data = _path_data((name, [round(number, 3) for number in numbers]) for name, numbers in steps)
        place = f"translate({x - size * length / 2:.2f} {y:.2f}) scale({size:.2f})"
        words = Element("path", fill=color, transform=place, d=data)
        SubElement(words, "title").text = shown
    else:
        style = {"font-family": FONTS, "font-size": f"{size:.2f}", "text-anchor": "middle"}
        words = Element("text", style, fill=color, x=f"{x:.2f}", y=f"{y:.2f}")
        words.text = shown
    return words

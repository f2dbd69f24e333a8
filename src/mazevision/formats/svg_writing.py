"""A figure as an SVG of a real size, with named layers."""

from base64 import b64encode
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mazevision.formats.figure import (
    POINTS_PER_INCH,
    Color,
    Command,
    Figure,
    Fill,
    Item,
    Label,
    Picture,
    Stroke,
    path_commands,
)
from mazevision.formats.font import FAMILY, missing_letters, printable_text, typeset
from mazevision.formats.images import embedded_file

NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",  # older editors know no plain href
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",  # it takes no other group for a layer
}
FONTS = f"{FAMILY}, Arial, Helvetica, sans-serif"  # the first three have the same widths
INCH = 25.4  # millimetres


def figure_svg(figure: Figure, dpi: tuple[float, float] | None = None) -> bytes:
    """Return the figure on white paper. With `dpi`, its units are the pixels of a page that it holds."""
    width, height = (f"{side:.2f}" for side in figure.size)
    per_inch = dpi or (POINTS_PER_INCH, POINTS_PER_INCH)
    across, down = (f"{side / units * INCH:.2f}mm" for side, units in zip(figure.size, per_inch, strict=True))
    svg = Element("svg", NAMESPACES, width=across, height=down, viewBox=f"0 0 {width} {height}")
    if dpi:
        svg.set("preserveAspectRatio", "none")  # a fax's pixels are not square
    else:
        SubElement(_add_layer(svg, "paper"), "rect", width=width, height=height, fill="#ffffff")
    for name, items in figure.layers.items():
        layer = _add_layer(svg, name)
        layer.extend(map(_item_element, items))
        _share_paths(layer)
    indent(svg)
    return bytes(tostring(svg, "utf-8", xml_declaration=True))


def _add_layer(svg: Element, name: str) -> Element:
    return SubElement(svg, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name})


def _item_element(item: Item) -> Element:
    match item:
        case Label():
            return _label_element(item)
        case Picture():
            return _image_element(item)
        case Fill():
            data = _path_data(path_commands(item))
            return Element("path", {"fill-rule": "evenodd"}, fill=_hex_color(item.color), d=data)
        case Stroke():
            return _stroke_element(item)


def _image_element(picture: Picture) -> Element:
    (media_type, file), box = embedded_file(picture.image), picture.box
    place = {"x": box.left, "y": box.top, "width": box.width, "height": box.height}
    image = Element("image", {name: f"{round(value, 2):.7g}" for name, value in place.items()})
    image.set("xlink:href", f"data:{media_type};base64,{b64encode(file).decode()}")
    return image


def _stroke_element(stroke: Stroke) -> Element:
    color, style = _hex_color(stroke.color), {"opacity": f"{stroke.opacity:g}"} if stroke.opacity < 1 else {}
    if len(stroke.lines) == len(stroke.lines[0]) == 1:
        x, y = stroke.lines[0][0]
        return Element("circle", style, cx=f"{x:.2f}", cy=f"{y:.2f}", r=f"{stroke.width / 2:.2f}", fill=color)
    style |= {"fill": "none", "stroke": color, "stroke-width": f"{stroke.width:.2f}"}
    style |= {"stroke-linecap": "square" if stroke.square_ends else "round", "stroke-linejoin": "round"}
    return Element("path", style, d=_path_data(path_commands(stroke)))


def _hex_color(color: Color) -> str:
    return "#" + bytes(color).hex()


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


def _label_element(label: Label) -> Element:
    """Return the words as outlines, which need no font, or as text if the shipped font lacks a letter."""
    from mazevision.formats.pdf.text import outline  # slow to import, and many figures have no words

    shown = printable_text(label.text)
    line, color, y = typeset(label), _hex_color(label.color), label.anchor[1]
    if missing_letters(shown):
        style = {"font-family": FONTS, "font-size": f"{line.size:.2f}", "text-anchor": "middle"}
        style["style"] = "unicode-bidi: plaintext"  # the line takes the direction of its first letter
        words = Element("text", style, fill=color, x=f"{line.left + line.width / 2:.2f}", y=f"{y:.2f}")
        words.text = shown
    else:
        data = _path_data((name, [round(number, 3) for number in numbers]) for name, numbers in outline(line))
        place = f"translate({line.left:.2f} {y:.2f}) scale({line.size:.2f})"
        words = Element("path", fill=color, transform=place, d=data)
        SubElement(words, "title").text = shown
    return words

"""An SVG's CSS as plain attributes, since resvg knows little CSS and tries every rule on every element."""

import math
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from cssselect2 import ElementWrapper

from mazevision.formats.svg.sheets import Declaration, declarations, rules_of
from mazevision.formats.svg.values import COLORS, GEOMETRY, NUMBERS, PLACING, STROKE, for_resvg, unsupported

Style = dict[str, str]  # values by property

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
PRESENTATION = re.compile(
    r"(fill|stroke|stop|flood|color|lighting|clip|mask|filter|marker|paint|opacity|display|visibility|overflow"
    r"|transform|vector|shape|image|mix|isolation"
    r"|font|text|letter|word|writing|direction|baseline|dominant|alignment)(-[a-z-]+)?"
)
NO_ATTRIBUTES = ("font", "marker", "mix-blend-mode", "isolation", "font-kerning", "image-rendering")
SHAPES = ("rect", "circle", "ellipse", "path", "image", "use", "foreignObject")  # whose geometry CSS may set
PAGE_LAYOUT = ("transform", "clip-path", *PLACING)  # of the root, within its web page
VARIABLE = re.compile(r"var\(\s*(--[^\s,)]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")  # its name and its fallback
UNSET = "\0"
DEEPEST_VARIABLE, LONGEST_VALUE = 16, 1000  # variables may name themselves, or each the last one twice

_inline_declarations = lru_cache(maxsize=4096)(declarations)


def apply_css(root: Element, long_side: int) -> None:
    """Replace the drawing's styles with attributes, for a picture of so many pixels."""
    rules, nodes = rules_of(root), ElementWrapper.from_xml_root(root).iter_subtree()
    matched = {node.etree_element: rules.match(node) for node in nodes}
    declared = {element: _cascade(element, matches) for element, matches in matched.items()}
    variables = {each.name: each.value for each in declared[root] if each.name.startswith("--")}
    for element, own in declared.items():
        for name, value, _, doubt in own:
            if name.startswith("--") and (doubt or (element is not root and variables.get(name) != value)):
                variables[name] = f"var({name})"  # it varies, so whatever needs it is refused
    cloned = {link for use in root.iterfind(".//{*}use") for link in use.attrib.values()}

    def visit(element: Element, lengths: Style, scale: float) -> None:
        """The stroke's `lengths` are inherited. `scale` is in pixels a unit, or NaN where that varies."""
        tag, is_root = local_name(element.tag), element is root
        style = _winning_values(tag, is_root, declared[element], variables)
        lengths = lengths | {name: style[name] for name in STROKE if style.get(name, "inherit") != "inherit"}

        transform, box = (element.attrib | style).get("transform", ""), style.get("transform-box", "view-box")
        if box != "view-box" and re.search("rotate|scale|skew|matrix", transform):
            raise unsupported(f"'transform-box: {box}'")
        is_refitted = not is_root and (f"#{element.get('id')}" in cloned or element.get("viewBox"))
        scale *= math.nan if is_refitted else _stretch(transform) or 1
        if style.get("vector-effect") == "non-scaling-stroke" and tag not in ("g", "svg"):
            if math.isnan(scale) or tag == "use":
                raise unsupported("'vector-effect: non-scaling-stroke' in a clone or an inner view box")
            for name, value in lengths.items():
                style[name] = NUMBER.sub(lambda number: f"{float(number[0]) / scale:.9f}", value)
        if rest := [f"{name}:{style.pop(name)}" for name in NO_ATTRIBUTES if name in style]:
            style["style"] = ";".join(rest)
        element.attrib |= style
        for child in element if tag != "foreignObject" else ():
            visit(child, lengths, scale)

    sides = _numbers(root.get("viewBox", ""))[2:]
    visit(root, {"stroke-width": "1"}, long_side / max(sides) if sides and min(sides) > 0 else 1)
    for sheet in root.iterfind(".//{*}style"):
        sheet.clear()


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _cascade(element: Element, matches: list[Any]) -> list[Declaration]:
    """Return an element's declarations, weakest first, and take them out of its attributes."""
    inline = _inline_declarations(element.attrib.pop("style", ""))
    declared = [
        Declaration(name, element.attrib.pop(name))
        for name, value in list(element.items())
        if name in (*COLORS, *STROKE, "vector-effect", "clip-path")
        or "var(" in value
        or (name in NUMBERS and value.endswith((")", "rem", "vw", "vh")))
    ]
    declared += [declaration for *_, rule in matches for declaration in rule]
    return sorted([*declared, *inline], key=lambda declaration: declaration.important)


def _winning_values(tag: str, is_root: bool, declared: list[Declaration], variables: Style) -> Style:
    """Return the strongest valid value of each property that bears on the element's looks."""
    style: Style = {}
    for name, value, _, doubt in reversed(declared):
        applies = tag in SHAPES if name in GEOMETRY else name in PLACING or PRESENTATION.fullmatch(name)
        if is_root and name in ("background", "background-color"):
            name, applies = "background-color", not re.search("gradient|url", _resolve(value, variables))
        if not applies or (is_root and name in PAGE_LAYOUT):
            continue
        if doubt:
            raise unsupported(f"'{name}' under the rule '{doubt[:80]}'")
        if name not in style and (plain := for_resvg(name, _resolve(value, variables))):
            style[name] = plain
    return style


def _resolve(value: str, variables: Style) -> str:
    """Return the value with its variables put in, or "inherit" where one has no value and no fallback."""
    for _ in range(DEEPEST_VARIABLE):
        if "var(" not in value:
            return "inherit" if UNSET in value else value.strip()
        if len(value) < LONGEST_VALUE:
            value = VARIABLE.sub(lambda found: variables.get(found[1]) or found[2] or UNSET, value)
    raise unsupported(f"a variable with no one value for the whole drawing, in '{value[:80]}'")


def _stretch(transform: str) -> float:
    """Return by how much a transform enlarges lengths, on average over the directions."""
    area = 1.0
    for name, arguments in re.findall(r"(scale|matrix)\s*\(([^)]*)\)", transform):
        match name, _numbers(arguments):
            case "scale", [_, *_] as factors:
                area *= factors[0] * factors[-1]
            case "matrix", [a, b, c, d, _, _]:
                area *= a * d - b * c
    return math.sqrt(abs(area))


def _numbers(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]

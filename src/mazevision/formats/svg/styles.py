"""An SVG's CSS as plain attributes, since resvg knows little CSS and tries every rule on every element."""

import math
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from cssselect2 import ElementWrapper

from mazevision.formats.svg.sheets import Declaration, declarations, rule_matcher
from mazevision.formats.svg.values import COLORS, GEOMETRY, NUMBERS, PLACING, STROKE, refusal, resvg_value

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
BALANCED = r"(?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*"  # brackets, up to three deep
VARIABLE = re.compile(rf"var\(\s*(--[^\s,)]+)\s*(?:,({BALANCED}))?\)")  # its name and its fallback
CSS_WIDE = ("initial", "inherit", "unset", "revert")
UNSET, UNSURE = "\0", "\1"  # in place of a variable's value
MOST_GROWTH = 1_000_000  # of a value; variables that each name the last one twice would fill the memory

_inline_declarations = lru_cache(maxsize=4096)(declarations)


def without_css(root: Element, long_side: int) -> Element:
    """Return a copy of the drawing with its styles as attributes, for a picture of so many pixels."""
    rules, nodes = rule_matcher(root), ElementWrapper.from_xml_root(root).iter_subtree()
    matched = {node.etree_element: rules.match(node) for node in nodes}
    declared = {element: _cascade(element, matches) for element, matches in matched.items()}
    by_link = {f"#{element.get('id')}": element for element in reversed(declared)}
    cloned = {link for use in root.iterfind(".//{*}use") for link in use.attrib.values()}
    varies = any(each.name[:2] == "--" for own in list(declared.values())[1:] for each in own)
    has_rem = not {"font", "font-size"} & {*root.attrib, *(each.name for each in declared[root])}  # of 16 px
    clones: dict[object, Element] = {}

    def link_to_clone(link: str, variables: Style) -> str:
        """Return a link to a copy of what a <use> shows, which takes its variables from that <use>."""
        if (key := (link, *variables.items())) not in clones:
            clones[key] = Element("g", id=(name := f"mazevision-{len(clones)}"))  # in case it shows itself
            clones[key] = styled_copy(by_link[link], variables, {}, math.nan)
            for element in clones[key].iter():  # other links still lead to the original
                element.set("id", name if element is clones[key] else "")
        return f"#{clones[key].get('id')}"

    def styled_copy(element: Element, variables: Style, lengths: Style, scale: float) -> Element:
        """Return the element with its CSS as attributes. `scale` is in pixels a unit, or NaN."""
        tag, is_root = local_name(element.tag), element is root
        variables = _variables(declared[element], variables) if varies or is_root else variables
        style = _winning_values(tag, is_root, declared[element], variables, has_rem)
        lengths = lengths | {name: style[name] for name in STROKE if style.get(name, "inherit") != "inherit"}

        transform, box = (element.attrib | style).get("transform", ""), style.get("transform-box", "view-box")
        if box != "view-box" and re.search("rotate|scale|skew|matrix", transform):
            raise refusal(f"'transform-box: {box}'")
        is_refitted = not is_root and (f"#{element.get('id')}" in cloned or element.get("viewBox"))
        scale *= math.nan if is_refitted else _mean_scale(transform) or 1
        if style.get("vector-effect") == "non-scaling-stroke" and tag not in ("g", "svg"):
            if math.isnan(scale) or tag == "use":
                raise refusal("'vector-effect: non-scaling-stroke' in a clone or an inner view box")
            for name, value in lengths.items():
                style[name] = NUMBER.sub(lambda number: f"{float(number[0]) / scale:.9f}", value)
        if rest := [f"{name}:{style.pop(name)}" for name in NO_ATTRIBUTES if name in style]:
            style["style"] = ";".join(rest)
        for name, link in element.items() if varies and tag == "use" else ():
            if local_name(name) == "href" and link in by_link:
                style[name] = link_to_clone(link, variables)
        copy = Element(element.tag, element.attrib | style)
        copy.text, copy.tail = None if tag == "style" else element.text, element.tail
        for child in element:
            copy.append(child if tag == "foreignObject" else styled_copy(child, variables, lengths, scale))
        return copy

    sides = _numbers(root.get("viewBox", ""))[2:]
    scale = long_side / max(sides) if sides and min(sides) > 0 else 1
    copy = styled_copy(root, {}, {"stroke-width": "1"}, scale)
    SubElement(copy, root.tag.removesuffix("svg") + "defs").extend(clones.values())
    return copy


def local_name(name: str) -> str:
    """Return an XML tag or attribute name without its namespace."""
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


def _variables(declared: list[Declaration], inherited: Style) -> Style:
    """Return an element's variables. Each is worked out where it is set, and inherited as that."""
    own = {name: UNSURE if value in CSS_WIDE else value for name, value, *_ in declared if name[:2] == "--"}
    own |= {each.name: UNSURE for each in declared if each.doubt and each.name in own}
    both = inherited | own
    return both | {name: _substitute(value, both, (name,)) for name, value in own.items()}


def _winning_values(
    tag: str, is_root: bool, own: list[Declaration], variables: Style, has_rem: bool
) -> Style:
    """Return the strongest valid value of each property that bears on the element's looks."""
    style: Style = {}
    for name, value, _, doubt in reversed(own):
        applies = tag in SHAPES if name in GEOMETRY else name in PLACING or PRESENTATION.fullmatch(name)
        resolved = _substitute(value, variables) if applies or is_root else ""
        if is_root and name in ("background", "background-color"):
            name, applies = "background-color", not re.search("gradient|url", resolved)
        if not applies or (is_root and name in PAGE_LAYOUT):
            continue
        if doubt:
            raise refusal(f"'{name}' under the rule '{doubt[:80]}'")
        lacks_rem = not has_rem and name in (*NUMBERS, "transform") and "rem" in resolved.lower()
        if name not in style and (UNSURE in resolved or "var(" in resolved or lacks_rem):
            raise refusal(f"'{name}: {value[:80]}'")
        if name not in style and (plain := resvg_value(name, "inherit" if UNSET in resolved else resolved)):
            style[name] = plain
    return style


def _substitute(value: str, variables: Style, within: tuple[str, ...] = ()) -> str:
    """Return the CSS value with each `var()` replaced. `within` names the variables being worked out."""

    def value_of(found: re.Match[str]) -> str:
        name, fallback = found.groups()
        own = UNSET if name in within else _substitute(variables.get(name, UNSET), variables, (*within, name))
        return _substitute(fallback, variables, within) if UNSET in own and fallback else own

    if len(whole := VARIABLE.sub(value_of, value).strip()) > len(value) + MOST_GROWTH:
        raise refusal(f"variables of over {MOST_GROWTH:,} characters, in '{value[:80]}'")
    return whole


def _mean_scale(transform: str) -> float:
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

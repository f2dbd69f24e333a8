"""Working out an SVG's CSS as a browser does, into plain attributes.

resvg knows little of it, and tries every rule on every element.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

import cssselect2
import tinycss2

from mazevision.formats.svg.values import COLORS, GEOMETRY, NUMBERS, STROKE_LENGTHS, for_resvg, unsupported

Style = dict[str, str]  # values by property

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
PRESENTATION = re.compile(
    r"(fill|stroke|stop|flood|color|lighting|clip|mask|filter|marker|paint|opacity|display|visibility|overflow"
    r"|transform|translate|rotate|scale|vector|shape|image|mix|isolation"
    r"|font|text|letter|word|writing|direction|baseline|dominant|alignment)(-[a-z-]+)?"
)
NO_ATTRIBUTES = ("font", "marker", "mix-blend-mode", "isolation", "font-kerning", "image-rendering")
SHAPES = ("rect", "circle", "ellipse", "path", "image", "use")  # whose geometry CSS may set
PAGE_LAYOUT = ("transform", "translate", "rotate", "scale", "clip-path")  # of the root, within its web page
APPLYING_RULE = re.compile(  # other media are dark themes, print and small screens
    r"layer.*|supports (?!not).*"
    r"|media ((only|all|screen|and|print *,|, *print)\s*|\((min-.*|.*: *light)\)\s*)*"
)
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
LONGEST_VALUE = 100_000  # characters; variables that each name the last one twice would fill the memory


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False


def without_css(root: Element, long_side: int) -> Element:
    """Return a copy of the drawing with its styles as attributes, for a picture of so many pixels."""
    box = _numbers(root.get("viewBox", ""))[2:]
    scale = long_side / max(box) if box and min(box) > 0 else 1
    styler = _Styler(root)
    styled = styler.styled(styler.root, {}, {"stroke-width": "1"}, scale)
    SubElement(styled, root.tag.removesuffix("svg") + "defs").extend(styler.clones)
    return styled


class _Styler:
    def __init__(self, root: Element) -> None:
        self.root = cssselect2.ElementWrapper.from_xml_root(root)
        self.clones: list[Element] = []
        self._clone_ids: dict[object, str] = {}
        self._by_id = {f"#{node.id}": node for node in self.root.iter_subtree() if node.id}
        self._root_variables: Style = {}
        self._sheets = cssselect2.Matcher()
        for sheet in root.iterfind(".//{*}style"):
            self._add_rules(tinycss2.parse_stylesheet(sheet.text or ""))

    def styled(
        self, node: cssselect2.ElementWrapper, variables: Style, lengths: Style, scale: float
    ) -> Element:
        """`variables` and the stroke's `lengths` are inherited, and `scale` is in pixels a unit."""
        attributes = dict(node.etree_element.attrib)
        declared = self._cascade(node, attributes)
        if own := {name: value for name, value, _ in declared if name.startswith("--")}:
            variables = variables | own
        if not node.parent:
            self._root_variables = variables
        style = _winning_values(node, declared, variables)
        lengths = lengths | {
            name: style[name] for name in STROKE_LENGTHS if style.get(name, "inherit") != "inherit"
        }

        transform = style.get("transform", attributes.get("transform", ""))
        if style.get("transform-box", "view-box") != "view-box" and re.search(
            "rotate|scale|skew|matrix", transform
        ):
            raise unsupported(f"'transform-box: {style['transform-box']}'")
        scale *= _stretch(transform) or 1
        if node.parent and node.local_name == "svg":
            scale *= _fit(node.etree_element)
        if style.get("vector-effect") == "non-scaling-stroke" and node.local_name not in ("g", "svg"):
            for name, value in lengths.items():
                style[name] = NUMBER.sub(lambda number: f"{float(number[0]) / scale:.9f}", value)
        if node.local_name == "use" and variables is not self._root_variables:
            link = attributes.pop(XLINK_HREF, "")
            attributes["href"] = self._clone(attributes.get("href", link), variables, lengths, scale)
        if rest := [f"{name}:{style.pop(name)}" for name in NO_ATTRIBUTES if name in style]:
            style["style"] = ";".join(rest)

        element = Element(node.etree_element.tag, attributes | style)
        element.text = None if node.local_name == "style" else node.etree_element.text
        element.tail = node.etree_element.tail
        for child in node.iter_children():
            element.append(self.styled(child, variables, lengths, scale))
        return element

    def _clone(self, link: str, variables: Style, lengths: Style, scale: float) -> str:
        """Return a link to a copy of what a <use> shows, styled with the variables in force at the <use>."""
        key = link, *variables.items()
        if link in self._by_id and key not in self._clone_ids:
            name = self._clone_ids[key] = f"mazevision-{len(self._clone_ids)}"
            clone = self.styled(self._by_id[link], variables, lengths, scale)
            clone.set("id", name)
            self.clones.append(clone)
        return f"#{self._clone_ids[key]}" if key in self._clone_ids else link

    def _add_rules(self, rules: list[Any], parent: str | None = None) -> None:
        for rule in rules:
            if rule.type not in ("qualified-rule", "at-rule") or not rule.content:
                continue
            prelude = tinycss2.serialize(rule.prelude).strip()
            contents = tinycss2.parse_blocks_contents(rule.content)
            if rule.type == "qualified-rule":
                if parent:
                    prelude = (prelude if "&" in prelude else f"& {prelude}").replace("&", f":is({parent})")
                self._add_rule(prelude, contents)
                self._add_rules(contents, prelude)
            elif APPLYING_RULE.fullmatch(f"{rule.lower_at_keyword} {prelude.lower()}"):
                if parent:
                    self._add_rule(parent, contents)
                self._add_rules(contents, parent)

    def _add_rule(self, selectors: str, contents: list[Any]) -> None:
        try:
            compiled = cssselect2.compile_selector_list(selectors)
        except cssselect2.SelectorError:
            return  # as a browser does
        declarations = list(_declarations(contents))
        for selector in compiled:
            if not selector.pseudo_element:
                self._sheets.add_selector(selector, declarations)

    def _cascade(self, node: cssselect2.ElementWrapper, attributes: Style) -> list[Declaration]:
        """Return an element's declarations, weakest first, and take them out of its attributes."""
        inline = _inline_declarations(attributes.pop("style", ""))
        declared = [
            Declaration(name, attributes.pop(name))
            for name, value in list(attributes.items())
            if name in (*COLORS, *STROKE_LENGTHS, "vector-effect", "clip-path")
            or "var(" in value
            or (name in NUMBERS and value.endswith((")", "rem")))
        ]
        declared += [declaration for *_, matched in self._sheets.match(node) for declaration in matched]
        return sorted([*declared, *inline], key=lambda declaration: declaration.important)


@lru_cache(maxsize=4096)
def _inline_declarations(css: str) -> tuple[Declaration, ...]:
    return tuple(_declarations(tinycss2.parse_blocks_contents(css)))


def _declarations(contents: list[Any]) -> Iterator[Declaration]:
    for item in contents:
        if item.type == "declaration":
            name = item.name if item.name.startswith("--") else item.lower_name
            yield Declaration(name, tinycss2.serialize(item.value).strip(), item.important)


def _winning_values(node: cssselect2.ElementWrapper, declared: list[Declaration], variables: Style) -> Style:
    """Return the strongest valid value of each property that bears on the element's looks."""
    style: Style = {}
    for name, value, _ in reversed(declared):
        applies = node.local_name in SHAPES if name in GEOMETRY else PRESENTATION.fullmatch(name)
        if name in ("background", "background-color") and not node.parent:
            name, applies = (
                "background-color",
                not re.search(r"gradient|url", _resolve(value, variables) or ""),
            )
        if name in style or not applies or (name in PAGE_LAYOUT and not node.parent):
            continue
        resolved = _resolve(value, variables)
        if (plain := "inherit" if resolved is None else for_resvg(name, resolved)) is not None:
            style[name] = plain
    return style


def _resolve(value: str, variables: Style, within: tuple[str, ...] = ()) -> str | None:
    """Return the value with its variables put in, or None where one has no value and no fallback."""
    if "var(" not in value:
        return value
    resolved = ""
    for token in tinycss2.parse_component_value_list(value):
        part: str | None = token.serialize()
        if token.type == "function" and token.name == "var":
            name, _, fallback = (text.strip() for text in tinycss2.serialize(token.arguments).partition(","))
            own = "" if name in within else variables.get(name, "")
            part = _resolve(own, variables, (*within, name)) or _resolve(fallback, variables, within)
        elif token.type == "function":
            arguments = _resolve(tinycss2.serialize(token.arguments), variables, within)
            part = arguments and f"{token.name}({arguments})"
        if not part or len(resolved) > LONGEST_VALUE:
            return None
        resolved += part
    return resolved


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


def _fit(inner_svg: Element) -> float:
    """Return by how much an inner svg enlarges its view box, where it states its size as numbers."""
    size = [inner_svg.get(side, "").removesuffix("px") for side in ("width", "height")]
    box = _numbers(inner_svg.get("viewBox", ""))[2:]
    if len(box) != 2 or min(box) <= 0 or not all(map(NUMBER.fullmatch, size)):
        return 1
    return min(float(size[0]) / box[0], float(size[1]) / box[1]) or 1


def _numbers(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]

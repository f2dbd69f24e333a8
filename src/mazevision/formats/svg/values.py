"""CSS values, rewritten in the SVG 1.1 that resvg takes. It drops any other unseen, so those are refused."""

import math
import re
from functools import lru_cache
from itertools import groupby
from typing import Any

from tinycss2 import parse_component_value_list
from tinycss2.color4 import parse_color

from mazevision.errors import ReadError

COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
STROKE = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")  # its lengths
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
NUMBERS = (*STROKE, *GEOMETRY, "opacity", "fill-opacity", "stroke-opacity", "stop-opacity")
PLACING = ("translate", "rotate", "scale", "offset", "offset-path", "all")  # resvg knows none of them
KEYWORDS = {it.lower(): it for it in ("none", "inherit", "currentColor", "context-fill", "context-stroke")}
KEYWORDS |= {"unset": "inherit", "canvas": "white", "field": "white", "graytext": "gray", "linktext": "blue"}
KEYWORDS |= dict.fromkeys(("canvastext", "fieldtext", "buttontext", "windowtext", "buttonborder"), "black")
KEYWORDS |= {"rebeccapurple": "#663399"}
INITIAL = {"stroke": "none", "background-color": "transparent"}  # every other colour starts black
LINK = re.compile(r"""url\(\s*["']?(.*?)["']?\s*\)""", re.IGNORECASE)
UNITS = {"px": 1, "rem": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16}  # in pixels
UNITS |= {"deg": 1, "turn": 360, "rad": 180 / math.pi}  # in degrees
TRANSFORMS = {name: name + "({all})" for name in ("matrix", "translate", "scale", "rotate")}
TRANSFORMS |= {"skewx": "skewX({0})", "skewy": "skewY({0})", "rotatez": "rotate({0})"}
TRANSFORMS |= {"translatex": "translate({0} 0)", "translatey": "translate(0 {0})", "translatez": ""}
TRANSFORMS |= {"scalex": "scale({0} 1)", "scaley": "scale(1 {0})", "translate3d": "translate({0} {1})"}


def refusal(what: str) -> ReadError:
    """Return the error for an SVG that uses something, named in `what`, that cannot be drawn."""
    what = re.sub(r"""(?<=["'(])(file:|\w:|~)?[/\\][^"']*[/\\]""", "", what)  # a key may show this sentence
    return ReadError(
        f"The SVG uses {what}, which cannot be drawn here, so walls might be missing. "
        "Open it in a browser and print it to PDF, or take a screenshot."
    )


@lru_cache(maxsize=4096)
def resvg_value(name: str, value: str) -> str | None:
    """Return the property's value for resvg, or None where a browser would ignore it too."""
    if link := LINK.match(value):  # resvg takes no quotes; a colour to fall back on may follow
        return f"url({link[1]}) {resvg_value(name, value[link.end() :].strip()) or ''}".strip()
    if not (tokens := _without_separators(parse_component_value_list(value))):
        return None
    try:
        if name in COLORS:  # a print colour may follow
            return INITIAL.get(name, "black") if value.lower() == "initial" else _color(tokens[0])
        if name == "d":
            return "M0 0" if value == "none" else str(_without_separators(tokens[0].arguments)[0].value)
        if name in (*NUMBERS, "transform-origin"):
            return " ".join(map(_length, tokens))
        if name == "transform":
            return "translate(0) " + " ".join(map(_transform, tokens if value != "none" else ()))
        if (name in PLACING and value != "none") or (re.match("clip-path|mask", name) and "(" in value):
            raise ValueError
    except (ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise refusal(f"'{name}: {value[:80]}'") from error
    return value.lower() if name in ("display", "visibility") else value


def _without_separators(tokens: list[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment") and token != ","]


def _color(token: Any) -> str | None:
    """Return a CSS colour as a keyword or #rrggbbaa, or None for a word such as "null"."""
    if token.type == "ident" and token.lower_value in KEYWORDS:
        return KEYWORDS[token.lower_value]
    if (color := parse_color(token)) and color.space in ("srgb", "hsl", "hwb"):
        channels = (*color.to("srgb").coordinates, color.alpha)
        return "#" + "".join(f"{round(255 * min(max(channel or 0, 0), 1)):02x}" for channel in channels)
    if token.type != "function":
        return None
    if token.lower_name == "light-dark":
        return _color(_without_separators(token.arguments)[0])

    from coloraide import Color  # slow to import, and few files need it

    if token.lower_name != "color-mix":
        return Color(token.serialize()).convert("srgb").to_string(hex=True, fit="clip")
    runs = groupby(token.arguments, lambda each: each == ",")  # in SPACE, COLOR [SHARE], COLOR [SHARE]
    (_, space), *parts = (_without_separators(list(run)) for is_comma, run in runs if not is_comma)
    first, second = (_color(each) or "" for part in parts for each in part if each.type != "percentage")
    shares = {at: it.value / 100 for at, part in enumerate(parts) for it in part if it.type == "percentage"}
    one, other = shares.get(0, 1 - shares.get(1, 0.5)), shares.get(1, 1 - shares.get(0, 0.5))
    mixed = Color(first).mix(second, other / (one + other), space=space.lower_value).convert("srgb")
    return mixed.set("alpha", mixed.alpha() * min(one + other, 1)).to_string(hex=True, fit="clip")


def _length(token: Any) -> str:
    """Return a CSS length as text, in pixels unless it is relative."""
    is_absolute = token.type in ("dimension", "function") and getattr(token, "unit", "") not in ("em", "ex")
    return f"{_number(token):.9f}" if is_absolute else str(token.serialize()).lower()


def _transform(function: Any) -> str:
    """Return one CSS transform function in the syntax of SVG's attribute."""
    numbers = [f"{_number(token):.9f}" for token in _without_separators(function.arguments)]
    return TRANSFORMS[function.lower_name].format(*numbers, all=" ".join(numbers))


def _number(token: Any) -> float:
    """Return a number, length, angle or `calc()` in pixels or degrees."""
    if token.type in ("number", "dimension"):
        return float(token.value * UNITS[getattr(token, "lower_unit", "px")])
    if token.type != "() block" and token.lower_name != "calc":
        raise ValueError
    parts = _without_separators(token.content if token.type == "() block" else token.arguments)
    terms = [_number(parts[0])]
    for operator, operand in zip(parts[1::2], map(_number, parts[2::2]), strict=True):
        if operator in ("*", "/"):
            terms[-1] *= operand if operator == "*" else 1 / operand
        else:
            terms.append({"+": operand, "-": -operand}[operator.value])
    return sum(terms)

"""CSS values as browsers take them, rewritten in the SVG 1.1 that resvg takes. It drops any other unseen."""

import math
from functools import lru_cache
from typing import Any

import tinycss2
from tinycss2.color4 import parse_color

from mazevision.errors import ReadError

Token = Any

COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
STROKE_LENGTHS = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
NUMBERS = (*STROKE_LENGTHS, *GEOMETRY, "opacity", "fill-opacity", "stroke-opacity", "stop-opacity")
KEYWORDS = {
    word.lower(): word for word in ("none", "inherit", "currentColor", "context-fill", "context-stroke")
}
KEYWORDS |= {"unset": "inherit", "canvas": "white", "field": "white", "graytext": "gray", "linktext": "blue"}
KEYWORDS |= dict.fromkeys(("canvastext", "fieldtext", "buttontext", "windowtext", "buttonborder"), "black")
INITIAL = {"stroke": "none", "background-color": "transparent"}  # every other colour starts black
RESVG_UNITS = ("px", "in", "cm", "mm", "pt", "pc", "em", "ex")
UNITS = {"px": 1, "rem": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16}  # in pixels
UNITS |= {"deg": 1, "turn": 360, "rad": 180 / math.pi}  # in degrees
TRANSFORMS = {
    name.lower(): name + "({all})" for name in ("matrix", "translate", "scale", "rotate", "skewX", "skewY")
}
TRANSFORMS |= {"translatex": "translate({0} 0)", "translatey": "translate(0 {0})", "translatez": ""}
TRANSFORMS |= {"scalex": "scale({0} 1)", "scaley": "scale(1 {0})", "translate3d": "translate({0} {1})"}


def unsupported(what: str) -> ReadError:
    return ReadError(
        f"The SVG uses {what}, which cannot be drawn here, so walls might be missing. "
        "Open it in a browser and print it to PDF, or take a screenshot."
    )


@lru_cache(maxsize=4096)
def for_resvg(name: str, value: str) -> str | None:
    """Return the property's value for resvg, or None where a browser would ignore it too."""
    tokens = _significant(tinycss2.parse_component_value_list(value))
    is_function = bool(tokens) and tokens[0].type == "function"
    try:
        if name in COLORS:
            return _paint(name, tokens)
        if name == "d":
            return _significant(tokens[0].arguments)[0].value if is_function else None
        if name in NUMBERS:
            return " ".join(map(_length, tokens)) or None
        if name == "transform":
            return " ".join(_transform(token) for token in tokens if token.type == "function")
        if name == "clip-path" and is_function and tokens[0].lower_name != "url":
            raise ValueError
        if name in ("translate", "rotate", "scale") and value != "none":
            raise ValueError
    except (ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise unsupported(f"'{name}: {value[:80]}'") from error
    if is_function and tokens[0].lower_name == "url":  # resvg takes no quotes
        return f"url({_significant(tokens[0].arguments)[0].value})"
    return value.lower() if name in ("display", "visibility") else value


def _significant(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment") and token != ","]


def _paint(name: str, tokens: list[Token]) -> str | None:
    if not tokens:
        return None
    first = tokens[0]
    if first.type == "url" or (first.type == "function" and first.lower_name == "url"):
        target = first.value if first.type == "url" else _significant(first.arguments)[0].value
        return f"url({target}) {_paint(name, tokens[1:]) or ''}".strip()
    if first.type == "ident" and first.lower_value == "initial":
        return INITIAL.get(name, "black")
    return _color(first)  # a print colour may follow


def _color(token: Token) -> str | None:
    """Return the colour as #rrggbbaa or a keyword, or None for a word such as "null"."""
    if token.type == "ident" and token.lower_value in KEYWORDS:
        return KEYWORDS[token.lower_value]
    if token.type == "ident" and token.lower_value == "rebeccapurple":
        return "#663399"
    color = parse_color(token)
    if color and color.space in ("srgb", "hsl", "hwb"):
        channels = (*color.to("srgb").coordinates, color.alpha)
        return "#" + "".join(f"{round(255 * min(max(channel or 0, 0), 1)):02x}" for channel in channels)
    if token.type != "function":
        return None
    if token.lower_name == "light-dark":
        return _color(_significant(token.arguments)[0])

    from coloraide import Color  # slow to import, and few files need it

    color = _mixed(token) if token.lower_name == "color-mix" else Color(token.serialize())
    return str(color.convert("srgb").to_string(hex=True, fit="clip"))


def _mixed(function: Token) -> Any:
    """Return the colour of `color-mix(in SPACE, COLOR [SHARE], COLOR [SHARE])`."""
    from coloraide import Color

    _, space, *rest = _significant(function.arguments)
    first, second = (_color(token) or "" for token in rest if token.type != "percentage")
    shares = [token.value / 100 for token in rest if token.type == "percentage"] or [0.5]
    if len(shares) == 1:
        share = shares[0] if "percentage" in (rest[0].type, rest[1].type) else 1 - shares[0]
        shares = [share, 1 - share]
    color = Color(first).mix(second, shares[1] / sum(shares), space=space.lower_value)
    return color.set("alpha", color.alpha() * min(sum(shares), 1))


def _length(token: Token) -> str:
    if token.type == "dimension" and token.lower_unit in RESVG_UNITS:
        return f"{token.representation}{token.lower_unit}"
    return f"{_number(token):.9f}" if token.type in ("dimension", "function") else str(token.serialize())


def _transform(function: Token) -> str:
    numbers = [f"{_number(token):.9f}" for token in _significant(function.arguments)]
    return TRANSFORMS[function.lower_name].format(*numbers, all=" ".join(numbers))


def _number(token: Token) -> float:
    """Return a number, length, angle or `calc()` in pixels or degrees."""
    if token.type in ("number", "dimension"):
        return float(token.value * UNITS[getattr(token, "lower_unit", "px")])
    if token.type != "() block" and token.lower_name != "calc":
        raise ValueError
    parts = _significant(token.content if token.type == "() block" else token.arguments)
    terms = [_number(parts[0])]
    for operator, operand in zip(parts[1::2], map(_number, parts[2::2]), strict=True):
        if operator in ("*", "/"):
            terms[-1] *= operand if operator == "*" else 1 / operand
        else:
            terms.append({"+": operand, "-": -operand}[operator.value])
    return sum(terms)

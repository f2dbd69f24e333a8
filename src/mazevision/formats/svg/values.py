"""CSS values, rewritten in the SVG 1.1 that resvg takes. It drops any other unseen, so those are refused."""

import re
from functools import lru_cache

from tinycss2.color4 import parse_color

from mazevision.errors import ReadError

COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
STROKE = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")  # its lengths
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
NUMBERS = (*STROKE, *GEOMETRY, "opacity", "fill-opacity", "stroke-opacity", "stop-opacity")
PLACING = ("translate", "rotate", "scale", "offset", "offset-path", "all")  # resvg knows none of them
KEYWORDS = {
    word.lower(): word for word in ("none", "inherit", "currentColor", "context-fill", "context-stroke")
}
KEYWORDS |= {"unset": "inherit", "canvas": "white", "field": "white", "graytext": "gray", "linktext": "blue"}
KEYWORDS |= dict.fromkeys(("canvastext", "fieldtext", "buttontext", "windowtext", "buttonborder"), "black")
KEYWORDS |= {"rebeccapurple": "#663399"}
INITIAL = {"stroke": "none", "background-color": "transparent"}  # every other colour starts black
LINK = re.compile(r"""url\(\s*["']?(.*?)["']?\s*\)""", re.IGNORECASE)
FIRST_COLOR = re.compile(r"(?:light-dark\(\s*)?([^\s(),]*(?:\([^)]*\))?).*", re.DOTALL)
UNKNOWN_LENGTH = re.compile(
    r"\(|\d(?!(px|in|cm|mm|pt|pc|em|ex)\b|e[-+\d])[a-z]"
)  # a function, or another unit
FLAT_TRANSFORM = re.compile(r"none|((matrix|translate|scale|rotate|skew[XY])\([-+.,\de\s]*\)\s*)*")


def unsupported(what: str) -> ReadError:
    return ReadError(
        f"The SVG uses {what}, which cannot be drawn here, so walls might be missing. "
        "Open it in a browser and print it to PDF, or take a screenshot."
    )


@lru_cache(maxsize=4096)
def for_resvg(name: str, value: str) -> str | None:
    """Return the property's value for resvg, or None where a browser would ignore it too."""
    refusal = unsupported(f"'{name}: {value[:80]}'")
    if link := LINK.match(value):  # resvg takes no quotes; a colour to fall back on may follow
        return f"url({link[1]}) {for_resvg(name, value[link.end() :].strip()) or ''}".strip()
    if name in COLORS:
        try:
            return _color(name, value.lower())
        except ValueError as error:
            raise refusal from error
    if name in (*NUMBERS, "display", "visibility"):
        value = value.lower()
    if name == "transform" and not FLAT_TRANSFORM.fullmatch(value := re.sub("px|deg", "", value)):
        raise refusal
    is_unknown = UNKNOWN_LENGTH.search(value) and name in (*NUMBERS, "clip-path", "mask", "mask-image")
    if is_unknown or (name in PLACING and value != "none"):
        raise refusal
    return value or None


def _color(name: str, value: str) -> str | None:
    """Return a keyword or #rrggbbaa, or None for a word such as "null". Raises ValueError for a formula."""
    value = FIRST_COLOR.sub(r"\1", value, count=1)  # a dark theme's colour or a print colour may follow
    if value in (*KEYWORDS, "initial"):
        return KEYWORDS.get(value) or INITIAL.get(name, "black")
    color = parse_color(value)
    if color and color.space in ("srgb", "hsl", "hwb"):
        channels = (*color.to("srgb").coordinates, color.alpha)
        return "#" + "".join(f"{round(255 * min(max(channel or 0, 0), 1)):02x}" for channel in channels)
    if "(" not in value:
        return None

    from coloraide import Color  # slow to import, and few files need it

    return str(Color(value).convert("srgb").to_string(hex=True, fit="clip"))

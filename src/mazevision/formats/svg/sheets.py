"""The rules of an SVG's style sheets, as for a light screen of any size."""

import re
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import tinycss2
from cssselect2 import Matcher, SelectorError, compile_selector_list

from mazevision.formats.svg.values import refusal

SCREEN = r"((only )?(all|screen)|not print)"
SCHEME = rf"({SCREEN} and )?\(prefers-color-scheme: ?%s\)"
HOLDS = re.compile(
    rf"@media( (.*, ?)?({SCREEN}|{SCHEME % 'light'})(,.*)?)?"
    r"|@supports \(color: ?light-dark\([^()]*\)\)"  # as draw.io asks
)
NEVER_HOLDS = re.compile(rf"@media ((only )?print( and [^,]*)?|{SCHEME % 'dark'})")
DRAWS_NOTHING = re.compile(r"@(charset|namespace|page|font-|(-\w+-)?keyframes|import .*font).*")
CONDITIONS = ("media", "supports", "container", "layer")  # their selectors mean what they do elsewhere


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False
    doubt: str | None = None  # the rule that leaves it open whether this applies


def rule_matcher(root: Element) -> Matcher:
    """Return a matcher that gives an element the declarations of each rule that may apply to it."""
    matcher = Matcher()
    for sheet in root.iterfind(".//{*}style"):
        rules = tinycss2.parse_stylesheet("".join(sheet.itertext()))
        _add_block(matcher, f"@media {sheet.get('media', '')}", rules, "", None)
    return matcher


def declarations(css: str | list[Any], doubt: str | None = None) -> list[Declaration]:
    """Return what the contents of a rule or of a `style` attribute declare."""
    return [
        Declaration(it.name if it.name[:2] == "--" else it.lower_name, _to_css(it.value), it.important, doubt)
        for it in (tinycss2.parse_blocks_contents(css) if isinstance(css, str) else css)
        if it.type == "declaration"
    ]


def _add_block(matcher: Matcher, condition: str, items: list[Any], selector: str, doubt: str | None) -> None:
    """Add a block's rules to the matcher. It lies under `condition`, in a rule with `selector`, or ""."""
    if NEVER_HOLDS.fullmatch(condition.lower().strip()):
        return
    doubt = condition if condition and not HOLDS.fullmatch(condition.lower().strip()) else doubt
    try:
        compiled = compile_selector_list(selector) if selector else []
    except SelectorError:  # a browser may know it, and then it may match any element
        compiled, selector, doubt = [] if "::" in selector else compile_selector_list("*"), "*", selector
    for declares, run in groupby(items, lambda item: item.type not in ("qualified-rule", "at-rule")):
        declared = declarations(rules := list(run), doubt)
        for each in (each for each in compiled if declared and not each.pseudo_element):
            matcher.add_selector(each, declared)
        for rule in () if declares else rules:
            prelude, contents = _to_css(rule.prelude), tinycss2.parse_blocks_contents(rule.content or [])
            heading = f"@{rule.at_keyword} {prelude}" if rule.type == "at-rule" else prelude
            if rule.type == "qualified-rule":
                _add_block(matcher, "", contents, _absolute_selector(heading, selector), doubt)
            elif rule.lower_at_keyword in CONDITIONS:
                _add_block(matcher, heading, contents, selector, doubt)
            elif not DRAWS_NOTHING.fullmatch(heading.lower()):
                raise refusal(f"'{heading[:80]}'")


def _absolute_selector(selector: str, parent: str) -> str:
    """Return the selector of a rule that lies in another, as it would be written alone."""
    if not parent:
        return selector
    if re.search(r",|\[[^]]*&", selector):
        raise refusal(f"the nested rule '{selector[:80]}'")
    return (selector if "&" in selector else f"& {selector}").replace("&", f":is({parent})")


def _to_css(tokens: list[Any]) -> str:
    """Return the tokens as one line with no comments."""
    return " ".join(re.sub(r"(?s)/\*.*?\*/", " ", tinycss2.serialize(tokens)).split())

"""The rules of an SVG's style sheets, as for a light screen of any size."""

import re
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from mazevision.formats.svg.values import unsupported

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


def rules_of(root: Element) -> cssselect2.Matcher:
    """Return a matcher that gives an element the declarations of each rule that may apply to it."""
    matcher = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        rules = tinycss2.parse_stylesheet("".join(sheet.itertext()))
        _add_block(matcher, f"@media {sheet.get('media', '')}", rules, None)
    return matcher


def declarations(css: str | list[Any], doubt: str | None = None) -> list[Declaration]:
    """Return what a rule or a `style` attribute declares."""
    found = []
    for item in tinycss2.parse_blocks_contents(css):
        if item.type in ("qualified-rule", "at-rule"):
            raise unsupported(f"the nested rule '{_heading(item)[:80]}'")
        if item.type == "declaration":
            name = item.name if item.name.startswith("--") else item.lower_name
            found.append(Declaration(name, _plain(item.value), item.important, doubt))
    return found


def _add_block(matcher: cssselect2.Matcher, heading: str, rules: list[Any], doubt: str | None) -> None:
    if NEVER_HOLDS.fullmatch(condition := heading.lower().strip()):
        return
    doubt = doubt if HOLDS.fullmatch(condition) else heading
    for rule in rules:
        if rule.type == "qualified-rule":
            _add_rule(matcher, rule, doubt)
        elif rule.type == "at-rule" and rule.lower_at_keyword in CONDITIONS:
            _add_block(matcher, _heading(rule), tinycss2.parse_rule_list(rule.content or []), doubt)
        elif rule.type == "at-rule" and not DRAWS_NOTHING.fullmatch(_heading(rule).lower()):
            raise unsupported(f"'{_heading(rule)[:80]}'")


def _add_rule(matcher: cssselect2.Matcher, rule: Any, doubt: str | None) -> None:
    try:
        selectors = cssselect2.compile_selector_list(rule.prelude)
    except cssselect2.SelectorError:  # a browser may know it, and then it may match any element
        doubt = _heading(rule)
        selectors = [] if "::" in doubt else cssselect2.compile_selector_list("*")
    declared = declarations(rule.content, doubt)
    for selector in selectors:
        if not selector.pseudo_element:
            matcher.add_selector(selector, declared)


def _heading(rule: Any) -> str:
    return f"@{rule.at_keyword} {_plain(rule.prelude)}" if rule.type == "at-rule" else _plain(rule.prelude)


def _plain(tokens: list[Any]) -> str:
    """Return the tokens as one line with no comments."""
    return " ".join(re.sub(r"(?s)/\*.*?\*/", " ", tinycss2.serialize(tokens)).split())

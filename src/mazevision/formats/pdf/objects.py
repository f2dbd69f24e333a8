"""Looking at a PDF's objects, whose writers seldom keep to the specification.

A name is bytes, which need not be UTF-8. So it is never made a `str`, as pikepdf's `keys` and `items` would.
"""

import re
from collections.abc import Iterator
from typing import Any

from pikepdf import Array, Dictionary, Name, NameTree, Page, Pdf, String, parse_content_stream

Node = Any  # any PDF object; pikepdf gives numbers and null as Python's own

NAME = re.compile(rb"/[^\s\0/\[\]()<>{}%]+")


def as_list(value: Node) -> list[Node]:
    """Return the items of an entry that may hold an array, one item or none."""
    return list(value) if isinstance(value, Array) else [] if value is None else [value]


def dictionaries(value: Node) -> list[Node]:
    return [each for each in as_list(value) if isinstance(each, Dictionary)]


def subdict(owner: Node, key: str) -> Node:
    """Return the dictionary under that key, or an empty one."""
    value = owner.get(key)
    return value if isinstance(value, Dictionary) else Dictionary()


def names_in(text: bytes) -> set[Node]:
    """Return every name in a piece of PDF syntax, and whatever looks like one in its strings and pictures."""
    with Pdf.new() as scratch:  # only in a content stream does pikepdf bear with a malformed name
        operands = scratch.make_stream(b" ".join({*NAME.findall(text)}) + b" n")
        return {
            name
            for step in parse_content_stream(operands)
            for name in step.operands
            if isinstance(name, Name)
        }


def entries_of(dictionary: Node) -> dict[Node, Node]:
    """Return a dictionary's values by their names."""
    names = sorted(names_in(dictionary.unparse(resolved=True)), key=bytes) if len(dictionary) else []
    return {name: dictionary[name] for name in names if name in dictionary}


def values_of(dictionary: Node) -> list[Node]:
    return list(entries_of(dictionary).values())


def merge_dictionaries(*parts: Node) -> Node:
    """Return a new PDF dictionary with the entries of all these, of PDF's or of Python's. The last wins."""
    merged = Dictionary()
    for part in parts:
        for name, value in (part if isinstance(part, dict) else entries_of(part)).items():
            merged[name] = value
    return merged


def annotations_of(page: Page) -> list[Node]:
    return dictionaries(page.obj.get(Name.Annots))


def destination_slot(link: Node) -> tuple[Node, str]:
    """Return the dictionary and the key that hold a link's or a bookmark's place in its own file."""
    action = subdict(link, "/A")
    return (action, "/D") if action.get(Name.S) == Name.GoTo else (link, "/Dest")


def resolve_destinations(pdf: Pdf) -> None:
    """Make links and bookmarks hold their pages themselves, in place of names from the file's index."""
    places = entries_of(subdict(pdf.Root, "/Dests"))
    if tree := subdict(subdict(pdf.Root, "/Names"), "/Dests"):
        places |= dict(NameTree(pdf.make_indirect(tree)).items())
    links = [annotation for page in pdf.pages for annotation in annotations_of(page)]
    for owner, key in map(destination_slot, [*links, *_bookmarks(pdf)]):
        name = str(name) if isinstance(name := owner.get(key), String) else name
        if isinstance(name, str | Name) and (place := places.get(name)) is not None:
            owner[key] = Array(as_list(place.get(Name.D) if isinstance(place, Dictionary) else place))


def _bookmarks(pdf: Pdf) -> Iterator[Node]:
    waiting, seen = [subdict(pdf.Root, "/Outlines")], set()
    while waiting:
        if (item := waiting.pop()) and item.objgen not in seen:
            seen.add(item.objgen)
            waiting += [subdict(item, "/First"), subdict(item, "/Next")]
            yield item

"""Looking at a PDF's objects, whose writers seldom keep to the specification."""

from collections.abc import Iterator
from typing import Any

from pikepdf import Array, Dictionary, Name, NameTree, Page, Pdf, String

Node = Any  # any PDF object; pikepdf gives numbers and null as Python's own


def as_list(value: Node) -> list[Node]:
    """Return the items of an entry that may hold an array, one item or none."""
    return list(value) if isinstance(value, Array) else [] if value is None else [value]


def dictionaries(value: Node) -> list[Node]:
    return [each for each in as_list(value) if isinstance(each, Dictionary)]


def entry(owner: Node, key: str) -> Node:
    """Return the dictionary under that key, or an empty one."""
    value = owner.get(key)
    return value if isinstance(value, Dictionary) else Dictionary()


def values_of(dictionary: Node) -> list[Node]:
    return [value for _, value in dictionary.items()]  # pikepdf 9 has no `values`


def annotations_of(page: Page) -> list[Node]:
    return dictionaries(page.obj.get(Name.Annots))


def destination_slot(link: Node) -> tuple[Node, str]:
    """Return the dictionary and the key that hold a link's or a bookmark's place in its own file."""
    action = entry(link, "/A")
    return (action, "/D") if action.get(Name.S) == Name.GoTo else (link, "/Dest")


def spell_out_destinations(pdf: Pdf) -> None:
    """Make links and bookmarks hold their pages themselves, in place of names from the file's index."""
    places = dict(entry(pdf.Root, "/Dests").items())
    if tree := entry(entry(pdf.Root, "/Names"), "/Dests"):
        places |= dict(NameTree(pdf.make_indirect(tree)).items())
    links = [annotation for page in pdf.pages for annotation in annotations_of(page)]
    for owner, key in map(destination_slot, [*links, *_bookmarks(pdf)]):
        if isinstance(name := owner.get(key), String | Name) and str(name) in places:
            place = places[str(name)]
            owner[key] = Array(as_list(place.get(Name.D) if isinstance(place, Dictionary) else place))


def _bookmarks(pdf: Pdf) -> Iterator[Node]:
    waiting, seen = [entry(pdf.Root, "/Outlines")], set()
    while waiting:
        if (item := waiting.pop()) and item.objgen not in seen:
            seen.add(item.objgen)
            waiting += [entry(item, "/First"), entry(item, "/Next")]
            yield item

"""Cutting a PDF down to some of its pages, so that nothing of the others stays in the file.

A removed page is still saved while anything names it, and so is whatever it shares with the pages that stay.
"""

from collections.abc import Collection, Iterator

from pikepdf import Array, Dictionary, Name, OutlineItem, Page, Pdf, Stream

from mazevision.formats.pdf.objects import (
    Node,
    annotations_of,
    as_list,
    destination_slot,
    dictionaries,
    entries_of,
    merge_dictionaries,
    names_in,
    resolve_destinations,
    subdict,
    values_of,
)

# Other entries, such as attachments, previews, scripts and an editor's own copy, may hold any page.
KEPT_IN_CATALOG = {"/Type", "/Pages", "/Version", "/Extensions", "/Lang", "/MarkInfo", "/OutputIntents"}
KEPT_IN_CATALOG |= {"/PageLayout", "/PageMode", "/ViewerPreferences", "/OCProperties"}
KEPT_IN_CATALOG |= {"/Outlines", "/AcroForm", "/StructTreeRoot", "/PageLabels"}  # these are cut down
DRAWN_RESOURCES = ("/XObject", "/Pattern", "/Shading", "/ExtGState", "/Font")


def keep_pages(pdf: Pdf, numbers: Collection[int]) -> None:
    """Remove every page but those of these numbers, counted from 1."""
    pages = list(pdf.pages)
    kept = [page for number, page in enumerate(pages, 1) if number in numbers]
    others = [page for number, page in enumerate(pages, 1) if number not in numbers]
    if not others:
        return
    resolve_destinations(pdf)
    if Name.PageLabels in pdf.Root:
        labels = [part for index, page in enumerate(kept) for part in (index, Dictionary(P=page.label))]
        pdf.Root.PageLabels = Dictionary(Nums=labels)
    for index in reversed(range(len(pages))):
        if index + 1 not in numbers:
            del pdf.pages[index]

    gone = _Removed(others, kept)
    for page in kept:
        _delete_keys(page.obj, "/PieceInfo", "/B")
        if links := annotations_of(page):
            live = [link for link in links if not gone.add_if(link, _is_dead_link(link, gone))]
            page.obj.Annots = Array(live)
    _delete_keys(pdf.Root, *(entries_of(pdf.Root).keys() - map(Name, KEPT_IN_CATALOG)))
    if subdict(pdf.Root, "/Outlines"):
        with pdf.open_outline() as outline:
            outline.root[:] = list(_kept_bookmarks(outline.root, gone))
    if form := subdict(pdf.Root, "/AcroForm"):
        _delete_keys(form, "/XFA", "/CO")
        form.DR = Dictionary(Font=subdict(subdict(form, "/DR"), "/Font"))
        form.Fields = Array(_kept_fields(form.get(Name.Fields), gone))
    if tags := subdict(pdf.Root, "/StructTreeRoot"):
        _delete_keys(tags, "/IDTree")
        tags.K = Array([tag for tag in dictionaries(tags.get(Name.K)) if _prune_tag(tag, None, gone)])
    seen: dict[tuple[int, int], set[Node]] = {}
    for page in kept:
        _keep_used_resources(page.obj, seen)
        for annotation in annotations_of(page):
            for looks in values_of(subdict(annotation, "/AP")):
                for state in values_of(looks) if isinstance(looks, Dictionary) else [looks]:
                    _keep_used_resources(state, seen)
    for each in gone.objects:  # whatever still names one of them finds it empty
        _delete_keys(each, *entries_of(each))


class _Removed:
    """The pages that are left out, and all that belongs to them."""

    def __init__(self, others: list[Page], kept: list[Page]) -> None:
        self.shown = {each.objgen for page in kept for each in annotations_of(page)}
        notes = [each for page in others for each in annotations_of(page) if each.objgen not in self.shown]
        self.objects = [*(page.obj for page in others), *notes]
        self._ids = {each.objgen for each in self.objects if each.is_indirect}

    def __contains__(self, node: Node) -> bool:
        return isinstance(node, Dictionary) and node.objgen in self._ids

    def is_target_of(self, link: Node) -> bool:
        """Return whether the link or bookmark leads to a removed page."""
        owner, key = destination_slot(link)
        return any(page in self for page in as_list(owner.get(key))[:1])

    def add_if(self, node: Node, is_removed: bool) -> bool:
        """Count the node among the removed objects if `is_removed`, and return that flag."""
        if is_removed:
            self.objects.append(node)
        return is_removed


def _delete_keys(owner: Node, *keys: str | Name) -> None:
    for key in keys:
        if key in owner:
            del owner[key]


def _kept_bookmarks(items: list[OutlineItem], gone: _Removed) -> Iterator[OutlineItem]:
    """Yield the bookmarks that lead to kept pages. The children of a removed one take its place."""
    for item in items:
        item.children = list(_kept_bookmarks(item.children, gone))
        is_empty_heading = item.destination is None and item.action is None and not item.children
        is_removed = gone.add_if(item.obj, is_empty_heading or gone.is_target_of(item.obj))
        yield from item.children if is_removed else [item]


def _kept_fields(fields: Node, gone: _Removed) -> list[Node]:
    """Return the form fields that show on a kept page, or have such a child."""
    kept = []
    for field in dictionaries(fields):
        if Name.Kids in field:
            field.Kids = Array(_kept_fields(field.Kids, gone))
        if not gone.add_if(field, field.objgen not in gone.shown and not as_list(field.get(Name.Kids))):
            kept.append(field)
    return kept


def _prune_tag(tag: Node, page: Node, gone: _Removed) -> bool:
    """Cut a node of the structure tree down, and return whether any of it stays."""
    if not isinstance(tag, Dictionary):  # the number of a piece of the page's content
        return page not in gone
    page, lost_before = tag.get(Name.Pg, page), len(gone.objects)
    children = as_list(tag.get(Name.K))
    if not children:
        is_orphan = page in gone or tag.get(Name.Obj) in gone or (page is None and Name.S in tag)
        return not gone.add_if(tag, is_orphan)
    kept = [child for child in children if _prune_tag(child, page, gone)]
    if len(kept) < len(children) or len(gone.objects) > lost_before:
        tag.K = Array(kept)
        _delete_keys(tag, "/Alt", "/ActualText", "/T", "/AF", *(["/Pg"] if page in gone else []))
    return not gone.add_if(tag, not kept)


def _keep_used_resources(owner: Node, seen: dict[tuple[int, int], set[Node]]) -> set[Node]:
    """Give a page, form, pattern or font only the resources that it draws. Return the names that it borrows.

    Many writers give all pages one list. qpdf's own pruning leaves patterns and masks in it.
    """
    if not isinstance(owner, Dictionary | Stream):
        return set()
    if owner.is_indirect and owner.objgen in seen:
        return seen[owner.objgen]
    seen[owner.objgen] = set()
    drawn = [*as_list(owner.get(Name.Contents)), *values_of(subdict(owner, "/CharProcs"))]
    if owner.get(Name.Subtype) == Name.Form or Name.BBox in owner:
        drawn.append(owner)
    waiting = {name for each in drawn if isinstance(each, Stream) for name in names_in(each.read_bytes())}
    waiting |= _keep_used_resources(subdict(owner, "/SMask").get(Name.G), seen)

    resources = subdict(owner, "/Resources")
    used: dict[str, dict[Node, Node]] = {kind: {} for kind in DRAWN_RESOURCES if kind in resources}
    names: set[Node] = set()
    while waiting:
        names.add(name := waiting.pop())
        for kind, found in used.items():
            if (resource := subdict(resources, kind).get(name)) is not None:
                found[name] = resource
                waiting |= _keep_used_resources(resource, seen) - names
    if used:
        kept = {Name(kind): merge_dictionaries(found) for kind, found in used.items()}
        owner.Resources = merge_dictionaries(resources, kept)
    seen[owner.objgen] = names.difference(*used.values())
    return seen[owner.objgen]


def _is_dead_link(annotation: Node, gone: _Removed) -> bool:
    return bool(annotation.get("/Subtype") == Name.Link and gone.is_target_of(annotation))

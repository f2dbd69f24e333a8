"""Copying one PDF's pages into another, with their layers, form fields, bookmarks and tags.

pikepdf does most of this from 10.18, which has no wheel for Intel Macs or macOS 14.
"""

from pikepdf import Array, Dictionary, Name, NumberTree, Page, Pdf, Stream

from mazevision.formats.pdf.objects import (
    Node,
    annotations_of,
    as_list,
    dictionaries,
    merge_dictionaries,
    resolve_destinations,
    subdict,
    values_of,
)


def copy_pages(pdf: Pdf, source: Pdf, *, whole: bool) -> list[Page]:
    """Return copies of the source's pages, not yet among the PDF's own.

    Unless they will stay `whole` pages, only their looks are copied.
    """
    resolve_destinations(source)
    first = len(pdf.pages)
    for page in source.pages:
        pdf.pages.append(page)
    copies = list(pdf.pages[first:])
    _copy_layers(pdf, source)
    if whole:
        _copy_fields(pdf, source)
        _copy_bookmarks(pdf, source)
        _copy_tags(pdf, source, copies)
    del pdf.pages[first:]
    return copies


def _copy_catalog_entry(pdf: Pdf, source: Pdf, key: str) -> Node:
    """Return a copy of that entry of the source's catalog, or None."""
    value = subdict(source.Root, key)
    return pdf.copy_foreign(value if value.is_indirect else source.make_indirect(value)) if value else None


def _copy_layers(pdf: Pdf, source: Pdf) -> None:
    if not (theirs := _copy_catalog_entry(pdf, source, "/OCProperties")):
        return
    if Name.OCProperties not in pdf.Root:
        pdf.Root.OCProperties = Dictionary(
            OCGs=[], D=Dictionary(OFF=[], Order=[], AS=[], RBGroups=[], Locked=[])
        )
    ours, layers, view = pdf.Root.OCProperties, dictionaries(theirs.get(Name.OCGs)), subdict(theirs, "/D")
    if view.get(Name.BaseState) == Name.OFF:
        shown = {layer.objgen for layer in dictionaries(view.get(Name.ON))}
        view.OFF = Array([layer for layer in layers if layer.objgen not in shown])
    ours.OCGs.extend(layers)
    for key, listed in ours.D.items():
        listed.extend(as_list(view.get(key)))


def _copy_fields(pdf: Pdf, source: Pdf) -> None:
    if not (theirs := _copy_catalog_entry(pdf, source, "/AcroForm")):
        return
    if Name.AcroForm not in pdf.Root:
        pdf.Root.AcroForm = Dictionary(Fields=[], DR=Dictionary(Font=Dictionary()))
    ours = pdf.Root.AcroForm
    taken = {str(field.get(Name.T)) for field in ours.Fields}
    for field in dictionaries(theirs.get(Name.Fields)):
        if Name.T in field and str(field.T) in taken:  # fields of one name would share one value
            field.T = f"{field.T}+{len(ours.Fields)}"
        if Name.DA in theirs and Name.DA not in field:
            field.DA = theirs.DA
        ours.Fields.append(field)
    ours.DR.Font = merge_dictionaries(subdict(subdict(theirs, "/DR"), "/Font"), ours.DR.Font)
    if theirs.get(Name.NeedAppearances):
        ours.NeedAppearances = True


def _copy_bookmarks(pdf: Pdf, source: Pdf) -> None:
    if not (theirs := _copy_catalog_entry(pdf, source, "/Outlines")):
        return
    with pdf.open_outline() as outline:
        earlier = list(outline.root)
    pdf.Root.Outlines = theirs
    with pdf.open_outline() as outline:
        outline.root[:0] = earlier


def _copy_tags(pdf: Pdf, source: Pdf, copies: list[Page]) -> None:
    """Add the source's structure tree to the PDF's. Content finds its tags by a number, which must differ."""
    if not (theirs := _copy_catalog_entry(pdf, source, "/StructTreeRoot")):
        return
    if Name.StructTreeRoot not in pdf.Root:
        tree = Dictionary(
            Type=Name.StructTreeRoot, K=[], ParentTree=NumberTree.new(pdf).obj, ParentTreeNextKey=0
        )
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = pdf.make_indirect(tree), Dictionary(Marked=True)
    ours = pdf.Root.StructTreeRoot
    for tag in dictionaries(theirs.get(Name.K)):
        tag.P = ours
        if Name.Lang in source.Root and Name.Lang not in tag:
            tag.Lang = str(source.Root.Lang)
        ours.K.append(tag)
    for key in ("/RoleMap", "/ClassMap"):
        ours[key] = merge_dictionaries(subdict(theirs, key), subdict(ours, key))

    owners = subdict(theirs, "/ParentTree")
    parents: dict[Node, Node] = dict(NumberTree(pdf.make_indirect(owners)).items()) if owners else {}
    all_parents, renumbered = NumberTree(ours.ParentTree), set()
    for page in copies:
        forms = values_of(subdict(subdict(page.obj, "/Resources"), "/XObject"))
        streams = [form for form in forms if isinstance(form, Stream)]
        for content in [page.obj, *annotations_of(page), *streams]:
            for key in ("/StructParents", "/StructParent"):
                if content.get(key) in parents and content.objgen not in renumbered:
                    renumbered.add(content.objgen)
                    number = int(ours.ParentTreeNextKey)
                    all_parents[number] = parents[content[key]]
                    content[key], ours.ParentTreeNextKey = number, number + 1

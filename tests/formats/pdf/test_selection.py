"""An answer to some pages holds nothing of the others, and keeps what belongs to its own."""

import io
import re
import shutil
import subprocess
from pathlib import Path

import known_maze
import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name, NameTree, OutlineItem

import mazevision

WORDS = ("Opening", "Secret", "Closing")
ROUTES = [
    "bookmark",
    "picture",
    "pattern",
    "note",
    "field",
    "figure",
    "heading",
    "attachment",
    "editor",
    "text",
]


def book():
    """Three tagged pages with one list of resources. Whatever belongs to a page starts with its word."""
    contents = (
        f"/P <</MCID 0>> BDC BT /F 9 Tf 9 9 Td ({word} text) Tj ET EMC /X{index} Do "
        f"/Pattern cs /T{index} scn 0 g q {known_maze.PDF_MAZE}"
        for index, word in enumerate(WORDS)
    )
    pdf = pikepdf.open(io.BytesIO(known_maze.pdf(*contents)))
    new, box = pdf.make_indirect, [0, 0, 5, 5]
    shared = new(Dictionary(Font=pdf.pages[0].Resources.Font, XObject=Dictionary(), Pattern=Dictionary()))
    tags = new(Dictionary(Type=Name.StructTreeRoot, ParentTree=new(Dictionary(Nums=[]))))
    tags.K = document = new(Dictionary(S=Name.Document, P=tags, K=[]))
    group, names = new(Dictionary(T="pupil", Kids=[])), NameTree.new(pdf)
    pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = tags, Dictionary(Marked=True)
    pdf.Root.AcroForm, pdf.Root.Names = Dictionary(Fields=[group], DR=shared), Dictionary(Dests=names.obj)
    pdf.Root.OpenAction = Array([pdf.pages[1].obj, Name.Fit])
    pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r)])
    pdf.attachments["source"] = b"Secret attachment"
    for index, (page, word) in enumerate(zip(pdf.pages, WORDS, strict=True)):
        names[f"page{index}"] = Array([page.obj, Name.Fit])
        shared.XObject[f"/X{index}"] = pdf.make_stream(
            f"%{word} picture".encode(), Subtype=Name.Form, BBox=box, Resources=shared
        )
        shared.Pattern[f"/T{index}"] = pdf.make_stream(
            f"%{word} pattern".encode(), PatternType=1, PaintType=1, TilingType=1, BBox=box, XStep=5, YStep=5
        )
        field = new(
            Dictionary(
                Subtype=Name.Widget, FT=Name.Tx, T=str(index), V=f"{word} field", Parent=group, Rect=box
            )
        )
        group.Kids.append(field)
        note = new(Dictionary(Subtype=Name.Text, Contents=f"{word} note", Rect=box, P=page.obj))
        links = [new(Dictionary(Subtype=Name.Link, Rect=box, Dest=f"page{other}")) for other in range(3)]
        page.Resources, page.Annots, page.StructParents = shared, Array([field, note, *links]), index
        page.PieceInfo = Dictionary(Editor="Secret editor")
        paragraph = new(
            Dictionary(S=Name.P, P=document, Pg=page.obj, K=0, T=f"{word} heading", Alt=f"{word} figure")
        )
        document.K.append(paragraph)
        tags.ParentTree.Nums.extend([index, new(Array([paragraph]))])
    with pdf.open_outline() as outline:
        outline.root.extend(OutlineItem(f"{word} bookmark", index) for index, word in enumerate(WORDS[:2]))
        outline.root[1].children.append(OutlineItem("Closing bookmark", pikepdf.String("page2")))
    pdf.save(file := io.BytesIO())
    return file.getvalue()


def everything_in(path):
    with pikepdf.open(path) as pdf:
        pdf.save(
            file := io.BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.all
        )
    return file.getvalue().decode("latin-1")


def tagged_text(path):
    if not shutil.which("pdfinfo"):
        pytest.skip("needs pdfinfo, from Poppler")
    listing = subprocess.run(
        ["pdfinfo", "-struct-text", path], capture_output=True, text=True, check=True
    ).stdout
    return [line.strip('" ') for line in listing.splitlines() if line.endswith(' text"')]


def test_the_book_holds_its_secret_by_every_route(put):
    put("book.pdf", data=book())
    assert [route for route in ROUTES if f"Secret {route}" not in everything_in("book.pdf")] == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("inputs", "copies"), [(["a/book.pdf"], 1), (["a"], 2)], ids=["answer", "key"])
def test_chosen_pages_keep_what_is_theirs_and_nothing_else(put, solve, inputs, copies):
    put("a/book.pdf", "a/copy.pdf", data=book())
    run = solve(*inputs, "--pages", "1,3", "-o", "out.pdf")
    assert run.status == 0
    written = everything_in("out.pdf")
    assert "Secret" not in written
    assert [route for route in ROUTES[:7] if f"Closing {route}" not in written] == []
    with pikepdf.open("out.pdf") as pdf:
        places = [page.obj.objgen for page in pdf.pages]
        links = [each.Dest[0] for each in pdf.pages[-1].Annots if each.Subtype == Name.Link]
        assert [page.objgen for page in links] == places[-2:]
        marks = pdf.open_outline().root
        assert [mark.title for mark in marks] == ["Opening bookmark", "Closing bookmark"] * copies
        assert [mark.destination[0].objgen for mark in marks] == places
        groups = pdf.Root.AcroForm.Fields
        assert len({str(group.T) for group in groups}) == copies
        assert [field.objgen for group in groups for field in group.Kids] == [
            page.Annots[0].objgen for page in pdf.pages
        ]
        parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        assert [parents[page.StructParents][0].Pg.objgen for page in pdf.pages] == places
        assert copies > 1 or [page.label for page in pdf.pages] == ["i", "iii"]
    assert tagged_text("out.pdf") == ["Opening text", "Closing text"] * copies


def test_a_sheet_of_paper_and_a_saved_result_hold_no_other_page(put, solve):
    put("book.pdf", data=book())
    assert solve("book.pdf", "--pages", "3", "--per-sheet", "2", "-o", "sheet.pdf").status == 0
    mazevision.solve(Path("book.pdf"), page=3).save("saved.pdf")
    for written in map(everything_in, ["sheet.pdf", "saved.pdf"]):
        assert "Closing text" in written and "Secret" not in written and "Opening" not in written


def with_odd_names(odd):
    """The book with these bytes in the names of its pictures and places, and in a key of every dictionary."""
    pdf = pikepdf.open(io.BytesIO(book()))
    pdf.Root.Dests = Dictionary(ODD=Array([pdf.pages[2].obj, Name.Fit]))
    pdf.Root.StructTreeRoot.RoleMap = Dictionary(ODD=Name.P)
    pdf.pages[0].Annots[-1].Dest, pdf.pages[0].Annots[-2].Dest = Name.ODD, Name.ODDNowhere
    pdf.pages[0].Annots[0].AP = Dictionary(N=Dictionary(ODD=pdf.make_stream(b"", BBox=[0, 0, 5, 5])))
    shared = pdf.pages[0].Resources
    shared.Font.ODD = shared.Font.F
    for each in pdf.objects:
        if isinstance(each, Dictionary):
            each.ODDKey = Name.ODD
    pdf.save(file := io.BytesIO())
    # The offsets and lengths are then wrong, which readers mend.
    return re.sub(rb"/ODD|/X(?=\d)", lambda _: b"/" + odd, everything_in(file).encode("latin-1"))


@pytest.mark.parametrize("odd", [b"Bl#E4tter", b"Bl\xe4tter", b"Bl#C3#A4tter", b"No#"])
def test_names_need_not_be_utf8(put, solve, odd):
    put("a/book.pdf", "a/copy.pdf", data=with_odd_names(odd))
    for arguments in (["a/book.pdf"], ["a"], ["a/book.pdf", "--per-sheet", "2"]):
        run = solve(*arguments, "--pages", "1,3", "-o", "out.pdf")
        assert run.status == 0, run.err
        written = everything_in("out.pdf")
        assert "Closing picture" in written and "Secret" not in written
        if "--per-sheet" not in arguments:
            with pikepdf.open("out.pdf") as pdf:
                assert pdf.pages[0].Annots[-1].Dest[0].objgen == pdf.pages[1].obj.objgen

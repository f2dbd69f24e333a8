"""Each rule of writing, across every command that it applies to."""

import io
import json
import shutil
from pathlib import Path

import known_maze
import pikepdf
import pypdfium2 as pdfium
import pytest
from known_maze import PDF_COVER, PDF_MAZE, pdf
from PIL import Image

import mazevision
from mazevision.batch.short_names import short_names
from mazevision.formats.stamp import Stamp, read_stamp, with_stamp
from mazevision.formats.suffixes import WRITTEN_IMAGES

FIXES = json.dumps({"version": 2, "sha256": "0", "pages": {}})
# Every option that names a file, with an ending that it writes.
NAMED = [
    *(("solve -o", ".png"), ("solve -o", ".pdf"), ("solve -o", ".csv"), ("solve --report", ".html")),
    *(("check --csv", ".csv"), ("check --report", ".html"), ("mark --csv", ".csv"), ("mark -o", ".pdf")),
    *(("grid -o", ".csv"), ("graph -o", ".json"), ("redraw -o", ".svg"), ("generate -o", ".png")),
]
HANDED_ON = [
    *("solve -o key.pdf", "solve --report report.html", "check --csv all.csv", "check --report report.html"),
    *("mark --csv marks.csv -o out/", "mark -o marks.pdf", "graph -o all.json", "redraw -o all.pdf"),
]


@pytest.fixture
def run(command):
    def run_line(line, *paths):
        name, *options = line.split()
        return command(name, *options, *(() if name == "generate" else ("--jobs=1", *paths)))

    return run_line


@pytest.fixture
def contents(files):
    return lambda: {name: Path(name).read_bytes() for name in files()}


def small_tiff(path, *pages):
    pages[0].save(path, save_all=True, append_images=pages[1:])


def words_in(path):
    if path.suffix != ".pdf":
        return path.read_text("utf-8")
    with pdfium.PdfDocument(path) as document:
        return " ".join(page.get_textpage().get_text_range() for page in document)


@pytest.mark.parametrize(("option", "suffix"), NAMED)
def test_no_file_is_replaced_by_another_kind(run, put, contents, option, suffix):
    put("page.png", "photo.jpg")
    put("vol1.pdf", data=pdf(PDF_MAZE))
    put("photo.jpg.fixes.json", f"fixes{suffix}", data=FIXES)
    put(f"misnamed{suffix}", data=Path("photo.jpg").read_bytes() if suffix == ".pdf" else pdf(PDF_MAZE))
    put("maze.txt", "maze.csv", data=known_maze.TEXT)
    put("grades.csv", data="name,grade\nAnn,B\n")
    others = {"photo.jpg.fixes.json", "new.png.fixes.json", f"fixes{suffix}", f"misnamed{suffix}"}
    others |= {"maze.txt", "maze.csv"} if option.endswith("--csv") else {"grades.csv"}
    others |= set() if option.endswith("-o") else {"photo.jpg", "vol1.pdf", "new.pdf"}
    before = contents()
    for name in others:
        refused = run(f"{option} {name}", "page.png")
        assert (refused.status, contents()) == (2, before) and name in refused.err


@pytest.mark.parametrize(("option", "suffix"), NAMED)
def test_a_named_file_replaces_its_own_kind(run, put, option, suffix):
    put("page.png")
    put(f"out{suffix}", data=b"")
    assert [run(f"{option} out{suffix}", "page.png").status for _ in range(2)] == [0, 0]


def test_the_library_replaces_no_other_kind(put):
    put("page.png")
    put("book.png", data=pdf(PDF_MAZE))
    for made in (mazevision.solve("page.png"), mazevision.redraw("page.png")):
        with pytest.raises(mazevision.UsageError, match="holds a PDF"):
            made.save("book.png")


@pytest.mark.parametrize("line", ["solve --report=a.html", "check --report=a.html", "graph -o a.json"])
def test_somebody_elses_file_among_the_inputs_is_kept(run, put, contents, line):
    put("page.png")
    put("a.html", "a.json", data="mine")
    before = contents()
    assert (run(line, ".").status, contents()) == (2, before)


@pytest.mark.parametrize("line", ["redraw", "generate --count=2 --rows=4 --cols=4 --seed=1"])
@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_numbered_name_is_replaced_only_while_it_bears_our_stamp(run, put, contents, line, suffix):
    put("a.txt", "b.txt", data=known_maze.TEXT)
    line, second = f"{line} -o maze{suffix}", Path(f"maze-2{suffix}")
    assert run(line, "a.txt", "b.txt").status == run(f"{line} --wall-width=1", "a.txt", "b.txt").status == 0
    if suffix == ".svg":
        second.write_text(second.read_text().replace("</svg>", "<g/></svg>"))
    else:
        put(second)
    before, refused = contents(), run(line, "a.txt", "b.txt")
    assert (refused.status, contents()) == (2, before) and second.name in refused.err


def test_numbered_text_is_replaced_only_by_itself(run, contents):
    assert [run("generate --count=2 --seed=1 -o maze.txt").status for _ in range(2)] == [0, 0]
    before = contents()
    assert (run("generate --count=2 --seed=5 -o maze.txt").status, contents()) == (2, before)


@pytest.mark.parametrize("line", ["solve --paper=a4", "mark", "redraw", "grid -o .", "graph -o ."])
def test_inputs_with_one_stem_keep_their_own_outputs_from_run_to_run(run, put, files, line):
    put("a.png")
    run(line, "a.png")
    (first,) = set(files()) - {"a.png"}
    kept = Path(first).read_bytes()
    put("a.jpg")
    run(line, "a.jpg")
    assert len(files()) == 4 and Path(first).read_bytes() == kept
    run(line, "a.png", "a.jpg")
    settled = files()
    run(line, "a.jpg", "a.png")
    assert files() == settled


@pytest.mark.parametrize("line", ["solve --paper=a4", "solve -o key.pdf", "grid", "graph -o out/"])
def test_resuming_does_a_new_input_though_its_stem_was_done(run, put, line):
    put("in/a.png")
    run(line, "in")
    put("in/a.jpg")
    assert "a.jpg: solved" in run(f"{line} --skip-existing", "in").out
    again = run(f"{line} --skip-existing", "in")
    assert (again.status, again.out) == (0, "") and "2 files skipped" in again.err


@pytest.mark.parametrize("line", ["solve", "grid", "graph"])
def test_resuming_does_not_mix_up_namesakes_in_another_order(run, put, line):
    put("x/a.txt", data=known_maze.TEXT)
    put("y/a.txt", data="#####\nS   E\n#####\n")
    run(f"{line} -o out/", "y/a.txt")
    assert "x/a.txt: solved" in run(f"{line} -o out/ --skip-existing", "x/a.txt", "y/a.txt").out


@pytest.mark.parametrize("line", ["solve", "grid -o out/", "graph -o out/", "graph -o all.json"])
def test_resuming_finishes_a_book_that_was_done_in_part(run, line):
    cover = Image.new("RGB", known_maze.SIZE, "white")
    small_tiff("book.tif", cover, known_maze.picture(), known_maze.picture())
    run(f"{line} --pages=2", "book.tif")
    resumed = run(f"{line} --skip-existing", "book.tif")
    assert resumed.status == 0 and "page 3: solved" in resumed.out


@pytest.mark.parametrize(
    "reader", ["solve -o out/", "check", "mark -o out/", "grid -o out/", "redraw -o out/"]
)
def test_our_outputs_in_a_folder_are_passed_over_and_named(run, put, reader):
    put("in/a.png", "in/pupil.solved.jpg")
    mazevision.redraw("in/a.png").save("in/clean.svg")
    for line in ("solve", "solve -o in/key.pdf", "solve -o in/answer.jpg", "mark -o in/class.pdf"):
        run(line, "in/a.png")
    read = run(reader, "in")
    assert read.status == 0 and all(line.startswith(str(Path("in/a.png"))) for line in read.out.splitlines())
    names = ["answer.jpg", "class.pdf", "clean.svg", "key.pdf", "pupil.solved.jpg"]
    assert f"output: {', '.join(str(Path('in', name)) for name in names)}." in read.err


@pytest.mark.parametrize("read", ["solve_many", "export_grids", "export_graphs", "redraw_many", "mark"])
def test_the_library_logs_what_it_passes_over(put, caplog, read):
    put("in/pupil.solved.jpg")
    assert not list(getattr(mazevision, read)("in", jobs=1))
    (logged,) = caplog.records
    assert logged.name == "mazevision" and "pupil.solved.jpg. To read such a file" in logged.message


@pytest.mark.parametrize("line", ["solve", "grid -o out/", "graph -o out/"])
def test_resuming_names_a_file_that_only_looks_like_an_output(run, put, line):
    put("a.png", "pupil.solved.jpg")
    run("solve", "a.png")
    resumed = run(f"{line} --skip-existing", "a.png", "a.solved.png", "pupil.solved.jpg")
    assert "output: pupil.solved.jpg. To read such a file, name it, without --skip-existing." in resumed.err


def test_new_mazes_and_outputs_that_were_drawn_on_are_pages(run, put, solve):
    put("a.png")
    run("generate --rows=4 --cols=4 -o in/new.svg")
    run("redraw -o in/sheet.pdf", "a.png")
    with Path("in/sheet.pdf").open("ab") as sheet:  # as a viewer saves what is drawn on it
        sheet.write(b"\n")
    assert [Path(record["source"]).name for record in solve("in").records] == ["new.svg", "sheet.pdf"]


@pytest.mark.parametrize("line", HANDED_ON)
def test_what_is_handed_on_has_short_names_and_may_lie_among_the_inputs(run, put, line, monkeypatch):
    put("jo_smith/ann/page.png", "jo_smith/bob/page.png", "jo_smith/bob/other.png")
    put("jo_smith/torn.png", data=b"\x89PNG\r\n\x1a\n torn")
    monkeypatch.chdir("jo_smith")
    output = Path(line.split()[2]).absolute()
    for _ in range(2):
        ran = run(line.replace(output.name, str(output)), str(Path.cwd()))
        words = words_in(output)
        assert (ran.status, "jo_smith" in words, "bob/other" in words) == (3, False, False)
        ending = " " if "Class marks" in words else ".png"  # a pupil's name has none
    assert all(name + ending in words for name in ("ann/page", "bob/page", "other"))


def test_an_answer_and_an_error_name_no_folder_but_the_record_does(run, put, solve):
    Path("jo_smith").mkdir()
    known_maze.picture(sealed=True).save(page := Path("jo_smith/shut.png").absolute())
    assert solve(str(page), "-o", "one.pdf").records[0]["source"] == str(page)
    mazevision.solve(page).save("two.pdf")
    Path("jo_smith/shut.solved.png").mkdir()
    assert run("solve --report=three.html", str(page)).status == 3
    for words in map(words_in, map(Path, ["one.pdf", "two.pdf", "three.html"])):
        assert "shut.png" in words and "jo_smith" not in words


def test_a_name_has_only_the_folders_that_tell_it_apart():
    names = short_names(["/home/jo/a.png", "/home/jo/x/a.png", "/home/jo/y/z/a.png", "/home/jo/y/b.png"])
    assert list(names.values()) == ["a.png", "x/a.png", "z/a.png", "b.png"]


def test_a_series_that_fails_leaves_no_file(run, files):
    failed = run("generate --count=3 --rows=5-60 --cols=5-60 --wall-width=3 -o maze.svg")
    assert (failed.status, files()) == (2, [])


@pytest.mark.parametrize("output", ["all.pdf", "all.svg"])
def test_a_maze_that_is_too_fine_costs_only_itself(run, put, files, output):
    put("book.pdf", data=pdf(PDF_COVER, PDF_MAZE))
    run("generate --rows=60 --cols=60 -o fine.txt")
    redrawn = run(f"redraw --wall-width=2 -o {output}", "fine.txt", "book.pdf")
    assert (redrawn.status, files()) == (2, [output, "book.pdf", "fine.txt"])
    assert redrawn.err.startswith("fine.txt: Walls so thick") and f"-> {output}" in redrawn.out


@pytest.mark.parametrize("suffix", [*WRITTEN_IMAGES, ".pdf", ".svg"])
def test_a_stamp_harms_no_format_and_moves_with_the_file(put, suffix):
    stamp, path = Stamp(True, 1, 2), Path(f"page{suffix}")
    put(path, data={".pdf": pdf(PDF_MAZE), ".svg": known_maze.svg()}.get(suffix))
    path.write_bytes(with_stamp(path.read_bytes(), stamp))
    assert read_stamp(Path(shutil.copy(path, "copy"))) == stamp and mazevision.solve(path).solved
    if suffix == ".pdf":
        pikepdf.open(io.BytesIO(path.read_bytes()), attempt_recovery=False).close()

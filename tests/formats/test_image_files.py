import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import cv2
import known_maze
import numpy as np
import pillow_heif
import pytest
from formats.opening import open_page
from PIL import Image

from mazevision import ReadError
from mazevision.formats.images import encode_image, join_tiffs
from mazevision.formats.limits import MAX_SVG_BYTES, MAX_TEXT_BYTES
from mazevision.formats.source import identify
from mazevision.maze.page import Page

pillow_heif.register_heif_opener()
INK = np.asarray(known_maze.picture().convert("L")) < 128


def ink_of(path):
    pixels = open_page(path).pixels
    return (pixels if pixels.ndim == 2 else pixels.mean(axis=2)) < 128


def encoded(name, image=None, **options):
    file = io.BytesIO()
    (image or known_maze.picture()).save(file, name, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        *[("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")],
        *[("JPEG", mode, {}) for mode in ("L", "RGB", "CMYK")],
        ("JPEG", "RGB", {"progressive": True}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (40, 30))]}),
        ("TIFF", "1", {"compression": "group4"}),
        ("TIFF", "CMYK", {"compression": "tiff_lzw"}),
        ("TIFF", "F", {}),
        ("PPM", "1", {}),
        *[(name, "RGB", {}) for name in ("GIF", "WEBP", "BMP", "AVIF", "HEIF", "PPM", "JPEG2000")],
    ],
)
def test_every_format_and_mode_gives_the_same_ink_whatever_the_name(put, name, mode, options):
    put("page.dat", data=encoded(name, known_maze.picture().convert(mode), **options))
    assert np.array_equal(ink_of("page.dat"), INK)


@pytest.mark.parametrize("name", ["PNG", "TIFF"])
@pytest.mark.parametrize(("ink", "paper"), [(9000, 60000), (500, 4000)])
def test_sixteen_bit_grey_is_scaled_not_clipped(put, name, ink, paper):
    put("deep", data=encoded(name, Image.fromarray(np.where(INK, ink, paper).astype(np.uint16))))
    assert np.array_equal(ink_of("deep"), INK)


@pytest.mark.parametrize(("walls", "dark"), [(0, INK), (255, ~INK)])
def test_transparency_becomes_the_opposite_of_the_walls(walls, dark):
    Image.fromarray(np.dstack([np.full(INK.shape, walls)] * 3 + [INK * 255]).astype(np.uint8)).save("a.png")
    assert np.array_equal(ink_of("a.png"), dark)


def test_white_walls_on_nothing_are_seen_beside_a_coloured_mark():
    rgba = np.dstack([np.full(INK.shape, 255)] * 3 + [INK * 255]).astype(np.uint8)
    rgba[:12, :12] = (200, 0, 0, 255)
    Image.fromarray(rgba).save("a.png")
    assert np.array_equal(ink_of("a.png")[12:], ~INK[12:])


def test_a_white_sheet_with_a_transparent_margin_lies_on_white():
    sheet = np.dstack([~INK * 255] * 3 + [np.full(INK.shape, 255)]).astype(np.uint8)
    Image.fromarray(np.pad(sheet, ((9, 9), (9, 9), (0, 0)))).save("a.png")
    assert np.array_equal(ink_of("a.png"), np.pad(INK, 9))


STORED_AS = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE"}
STORED_AS |= {6: "ROTATE_90", 7: "TRANSVERSE", 8: "ROTATE_270"}


@pytest.mark.parametrize(
    ("name", "orientation"),
    [("JPEG", number) for number in STORED_AS]
    + [(name, 6) for name in ("PNG", "TIFF", "WEBP", "AVIF", "HEIF")],
)
def test_exif_rotation_is_applied_once(put, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = known_maze.picture().transpose(Image.Transpose[STORED_AS[orientation]])
    put("photo", data=encoded(name, stored, exif=exif.tobytes()))
    assert np.array_equal(ink_of("photo"), INK)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif", ".bmp"])
def test_answer_keeps_format_size_and_dpi(solve, suffix):
    known_maze.picture().save(f"page{suffix}", dpi=(300, 300))
    assert solve(f"page{suffix}").status == 0
    with Image.open(f"page.solved{suffix}") as answer:
        assert (answer.format, answer.size) == (Image.registered_extensions()[suffix], known_maze.SIZE)
        assert answer.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        assert known_maze.shows_route(answer)


@pytest.mark.parametrize(
    ("name", "kind", "answer"),
    [
        ("a.gif", "GIF", "a.solved.gif"),
        ("a.webp", "WEBP", "a.solved.webp"),
        ("a.avif", "AVIF", "a.solved.avif"),
        ("a.HEIC", "HEIF", "a.solved.jpg"),
        ("A.PNG", "PNG", "A.solved.PNG"),
        ("wrong.jpg", "PNG", "wrong.solved.jpg"),
        ("wrong.pdf", "JPEG", "wrong.solved.jpg"),
        ("bare", "PNG", "bare.solved.png"),
        ("迷路 [red] (1) v1.2.png", "PNG", "迷路 [red] (1) v1.2.solved.png"),
    ],
)
def test_answer_is_named_after_the_input(put, solve, name, kind, answer):
    put(name, data=encoded(kind))
    assert solve(name).records[0]["output"] == answer
    with Image.open(answer) as image:
        assert known_maze.shows_route(image)


def test_tiff_of_several_pages_keeps_its_cover(solve):
    maze = known_maze.picture()
    Image.new("L", (200, 300), 255).save("book.tif", save_all=True, append_images=[maze, maze])
    run = solve("book.tif")
    assert run.status == 0
    assert [(record["page"], len(record["mazes"])) for record in run.records] == [(1, 0), (2, 1), (3, 1)]
    with Image.open("book.solved.tif") as answer:
        assert (answer.n_frames, answer.size) == (3, (200, 300))
        answer.seek(2)
        assert known_maze.shows_route(answer)


@pytest.mark.parametrize(
    ("name", "options"),
    [("JPEG", {"progressive": True})]
    + [(name, {}) for name in ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "HEIF")],
)
@pytest.mark.parametrize("share", [0.05, 0.9])
def test_truncated_image_is_refused(put, name, options, share):
    data = encoded(name, **options)
    put("cut", data=data[: int(share * len(data))])
    with pytest.raises(ReadError, match="truncated"):
        open_page("cut")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4\0\0 a zip that holds %PDF-1.4", "not an image"),
        (b"<!DOCTYPE html><html><svg></svg>Not found</html>", "web page"),
        (b"Access denied.\n", "not an image"),
    ],
)
def test_what_is_no_image_gets_a_sentence_with_the_cause(put, solve, files, data, cause):
    put("page.png", data=data)
    run = solve("page.png")
    assert (run.status, files()) == (3, ["page.png"])
    assert cause in run.records[0]["error"]
    assert cause in run.err


def test_missing_file_is_named(solve):
    run = solve("absent.png")
    assert run.status == 3
    assert run.err.startswith("absent.png: There is no such file")


def test_image_over_the_limit_is_refused_from_its_header(put):
    data = bytearray(encoded("PNG"))
    data[16:24] = struct.pack(">II", 13_000, 13_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    put("huge.png", data=data)
    with pytest.raises(ReadError, match="160 megapixels"):
        open_page("huge.png")


@pytest.mark.parametrize(("head", "limit"), [("<svg >", MAX_SVG_BYTES), ("# #\n", MAX_TEXT_BYTES)])
def test_svg_or_text_over_the_limit_is_refused(head, limit):
    with Path("huge").open("w") as file:
        file.write(head.ljust(100_000))
        file.truncate(limit + 1)
    with pytest.raises(ReadError, match="over the limit of 50 MB"):
        open_page("huge")


def test_heic_without_its_extra_names_the_extra(put, monkeypatch):
    put("photo.heic", data=encoded("HEIF"))
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(ReadError, match=r"extra 'heic'.* -m pip install pillow-heif"):
        open_page("photo.heic")


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


@pytest.mark.parametrize("name", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("block", [bytes(20), b"II*\0\xff\xff", b"MM\0*\0\0\0\x08\0\x09\x01\x12"])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_malformed_exif_does_not_cost_the_picture(put, name, block):
    put("photo", data=encoded(name, exif=b"Exif\0\0" + block, dpi=(300, 300)))
    assert np.array_equal(ink_of("photo"), INK)


@pytest.mark.parametrize(
    "note",
    [
        png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(bytes(2_000_000))),
        png_chunk(b"iCCP", b"Printer\0\0" + zlib.compress(bytes(2_000_000))),
        png_chunk(b"zTXt", b"Comment\0\7unknown method"),
        png_chunk(b"tEXt", b"Title\0Maze").replace(b"Maze", b"Edit"),
    ],
    ids=["long XMP", "long profile", "malformed text", "wrong checksum"],
)
@pytest.mark.parametrize("at", [33, -12], ids=["before the pixels", "after them"])
def test_a_note_in_a_png_does_not_cost_the_picture_or_its_dpi(put, note, at):
    data = encoded("PNG", dpi=(254, 254))
    put("page.png", data=data[:at] + note + data[at:])
    assert np.array_equal(ink_of("page.png"), INK)
    assert open_page("page.png").dpi == pytest.approx((254, 254))


@pytest.mark.parametrize(("bits", "channels"), [(2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)])
def test_a_transparent_colour_is_paper_at_every_depth(put, bits, channels):
    """The paper is stored as the next darkest value to the black of the walls."""
    samples = np.repeat(~INK, channels, axis=1)
    as_bits = np.zeros((*samples.shape, bits), np.uint8)
    as_bits[..., -1] = samples
    rows = np.packbits(as_bits.reshape(len(samples), -1), axis=1)
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", *known_maze.SIZE, bits, channels - 1),
        b"tRNS": b"\0\1" * channels,
        b"IDAT": zlib.compress(np.pad(rows, ((0, 0), (1, 0))).tobytes()),
        b"IEND": b"",
    }
    put("page.png", data=b"\x89PNG\r\n\x1a\n" + b"".join(map(png_chunk, chunks, chunks.values())))
    assert np.array_equal(ink_of("page.png"), INK)


def test_big_endian_sixteen_bit_grey_is_read(put):
    values = np.where(INK, 0x10F0, 0xF010).astype(">u2")
    put("deep", data=encoded("TIFF", Image.frombytes("I;16B", known_maze.SIZE, values.tobytes())))
    assert np.array_equal(ink_of("deep"), INK)


def test_heic_is_read_at_its_primary_image(put):
    first, rest = Image.new("RGB", (64, 48)), [known_maze.picture()]
    put("photo.heic", data=encoded("HEIF", first, save_all=True, append_images=rest, primary_index=1))
    assert np.array_equal(ink_of("photo.heic"), INK)


@pytest.mark.parametrize("tags", [{254: 1}, {255: 2}])
def test_the_thumbnails_of_a_tiff_are_not_pages(tags):
    maze = known_maze.picture()
    small, cover = encoded("TIFF", maze.reduce(4), tiffinfo=tags), encoded("TIFF", Image.new("L", (90, 70)))
    with Path("book.tif").open("w+b") as file:
        join_tiffs([small, cover, small, encoded("TIFF", tiffinfo={254: 2}), small], file)
    book = identify(Path("book.tif"))
    assert [book.read_page(number + 1).size for number in range(book.pages)] == [(90, 70), maze.size]


@pytest.mark.parametrize("shape", [(1, 1), (700, 401), (300, 500, 3), (2, 90_000, 3)])
def test_a_written_png_holds_exactly_its_pixels(shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)[:, ::-1]
    data = encode_image(Page(pixels), ".png")
    assert np.array_equal(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED), pixels)
    Image.open(io.BytesIO(data)).verify()


@pytest.mark.parametrize(("mode", "options"), [("L", {}), ("RGB", {"progressive": True}), ("CMYK", {})])
def test_a_jpeg_with_no_end_marker_is_read_only_if_it_is_whole(mode, options):
    data = encoded("JPEG", known_maze.picture().convert(mode), **options)
    whole, unended = (identify(each).read_page().pixels.astype(int) for each in (data, data[:-2]))
    assert np.abs(whole - unended).max() <= 2
    with pytest.raises(ReadError, match="truncated"):
        identify(data[:-200]).read_page()


def test_a_jpeg_cut_at_a_restart_marker_is_refused():
    data = encoded("JPEG", restart_marker_rows=1)
    with pytest.raises(ReadError, match="truncated"):
        identify(data[: data.rindex(b"\xff\xd3")]).read_page()


def test_sixteen_bit_grey_in_which_zero_is_white_is_no_negative(put):
    data = encoded("TIFF", Image.fromarray(np.where(INK, 60000, 500).astype(np.uint16)))
    black_is_zero, white_is_zero = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 0))
    put("deep", data=data.replace(black_is_zero, white_is_zero))
    assert np.array_equal(ink_of("deep"), INK)


def test_a_png_is_written_without_isal():
    script = (
        "import sys; sys.modules['isal'] = None; import numpy; from mazevision.formats.png import encode_png;"
        "from mazevision.maze.page import Page;"
        "sys.stdout.buffer.write(encode_png(Page(numpy.eye(9, dtype='u1'))))"
    )
    data = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert np.array_equal(Image.open(io.BytesIO(data)), np.eye(9))

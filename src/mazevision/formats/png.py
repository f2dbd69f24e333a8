"""PNG at the level of its chunks: writing a page quickly, and leaving a file's notes out."""

import struct

import cv2
import numpy as np

from mazevision.maze.page import Page

try:
    from isal import isal_zlib as zlib  # several times as fast, but it has no wheel for Windows on ARM
except ImportError:
    import zlib  # type: ignore[no-redef]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"pHYs", b"eXIf", b"IDAT", b"IEND")
FRAME_BYTES = 12  # round a chunk's data: its length, type and checksum
GREY, RGB = 0, 2  # colour types
FILTER_UP = 2  # each byte less the one above it
STRIP_BYTES = 250_000  # filtered at a time, to stay in the cache
INCHES_PER_METRE = 1 / 0.0254


def encode_png(page: Page) -> bytes:
    """Return the page as a PNG, in a fraction of the time that OpenCV and Pillow take."""
    pixels, is_grey = page.pixels, page.pixels.ndim == 2
    parts = [SIGNATURE, _chunk(b"IHDR", struct.pack(">IIBB3x", *page.size, 8, GREY if is_grey else RGB))]
    if page.dpi:
        per_metre = (round(dpi * INCHES_PER_METRE) for dpi in page.dpi)
        parts.append(_chunk(b"pHYs", struct.pack(">IIB", *per_metre, 1)))

    deflate, above = zlib.compressobj(2), np.zeros(pixels[0].size, np.uint8)
    step = STRIP_BYTES // len(above) + 1
    for top in range(0, len(pixels), step):
        strip = pixels[top : top + step]
        rows = (strip if is_grey else cv2.cvtColor(strip, cv2.COLOR_BGR2RGB)).reshape(len(strip), -1)
        filtered = np.empty((len(rows), 1 + len(above)), np.uint8)
        filtered[:, 0], filtered[0, 1:] = FILTER_UP, rows[0] - above
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        above = rows[-1]
        if data := deflate.compress(filtered.data):
            parts.append(_chunk(b"IDAT", data))
    return b"".join([*parts, _chunk(b"IDAT", deflate.flush()), _chunk(b"IEND", b"")])


def with_comment(data: bytes, text: bytes) -> bytes:
    """Return the file with a comment before its closing chunk."""
    return data[:-FRAME_BYTES] + _chunk(b"tEXt", b"Comment\0" + text) + data[-FRAME_BYTES:]


def without_metadata(data: bytes) -> bytes:
    """Return the PNG less its text, colour profile and other chunks that the picture can do without."""
    parts, at = [SIGNATURE], len(SIGNATURE)
    while at + FRAME_BYTES <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind in PICTURE_CHUNKS:
            parts.append(data[at : at + length + FRAME_BYTES])
        at += length + FRAME_BYTES
    return b"".join(parts)


def _chunk(kind: bytes, data: bytes) -> bytes:
    """Return a PNG chunk of that type, with its length and checksum."""
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", checksum)

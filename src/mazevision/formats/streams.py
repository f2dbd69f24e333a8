"""Telling whether a stream holds several pictures, as `cat *.png` makes. A decoder sees only the first."""

import io
import re
from contextlib import suppress
from itertools import islice

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from mazevision.formats.signatures import SIGNATURES

ENDINGS = {"PNG": rb"IEND\xaeB`\x82", "JPEG": rb"\xff\xd9", "GIF": rb"\0;", "PDF": rb"%%EOF"}
LENGTH_AT = {"WEBP": (4, 8), "BMP": (2, 0)}  # where the header has the file's length, and what that omits
ANY_FILE = b"|".join(rb"%PDF-\d" if kind == "PDF" else pattern for kind, pattern in SIGNATURES.items())
NUMBER_OF_IMAGES = 0xB001  # a tag in a JPEG's multi-picture index
MOST_CANDIDATES = 16  # a signature may also turn up by chance, among the pixels


def holds_several_pictures(data: bytes, kind: str) -> bool:
    """Return whether another file follows the first one, which is of that kind."""
    if kind in ("SVG", "text"):  # their parsers tell
        return False
    if kind in LENGTH_AT:
        at, header = LENGTH_AT[kind]
        length = int.from_bytes(data[at : at + 4], "little")
        return length > 0 and bool(re.match(ANY_FILE, data[header + length :], re.DOTALL))
    if kind in ENDINGS:
        start, companions = _jpeg_layout(data) if kind == "JPEG" else (0, 0)
        seam = re.compile(ENDINGS[kind] + rb"[\s\0]{0,4096}?(?=" + ANY_FILE + b")", re.DOTALL)
        places = [found.end() for found in islice(seam.finditer(data, start), companions, MOST_CANDIDATES)]
        return bool(places) if kind != "GIF" else any(_begins_with_picture(data[at:]) for at in places)
    # The rest have no marked end, and may hold JPEG thumbnails or strips of their own.
    others = (pattern for name, pattern in SIGNATURES.items() if name not in ("PDF", "SVG", "JPEG"))
    signatures = ANY_FILE if kind == "PPM" else b"|".join(others)
    starts = re.compile(signatures, re.DOTALL).finditer(data, 1)
    return any(_begins_with_picture(data[start.start() :]) for start in islice(starts, MOST_CANDIDATES))


def _jpeg_layout(data: bytes) -> tuple[int, int]:
    """Return where the picture starts, after any thumbnail, and how many previews or gain maps follow it."""
    with suppress(Exception):  # decoding will say what is wrong
        image = JpegImageFile(file := io.BytesIO(data))
        header = data[: file.tell()]
        # A phone lists the parts of its file in a multi-picture index, in XMP, or in both.
        indexed = (image._getmp() or {}).get(NUMBER_OF_IMAGES, 1)
        return len(header), max(indexed, header.count(b"Item:Semantic")) - 1
    return len(data), 0


def _begins_with_picture(data: bytes) -> bool:
    with suppress(Exception):  # Pillow raises many kinds on what is no picture
        return bool(Image.open(io.BytesIO(data)))
    return bool(re.match(SIGNATURES["HEIF"], data, re.DOTALL))  # which it opens only with the extra

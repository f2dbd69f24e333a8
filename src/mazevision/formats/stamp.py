"""The stamp by which we know a picture, an SVG or a PDF of our own, whatever it is called.

It lies at the end of the file, where it is found without decoding. It states the file's size, so a copy that
somebody has drawn on or saved again is theirs.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from mazevision.formats.png import with_comment
from mazevision.formats.signatures import signed_kind

TAIL_BYTES = 128
WORDS = b"mazevision %d %08x %08x %012d"
FOUND = re.compile(rb"mazevision ([01]) ([0-9a-f]{8}) ([0-9a-f]{8}) (\d{12})")


class Stamp(NamedTuple):
    """The numbers are checksums, which give no name away. 0 is for not known."""

    is_new_maze: bool = False  # and so a page to solve, which our other outputs are not
    owner: int = 0  # of the input that the file is named after
    origin: int = 0  # of the inputs and pages that it was made from


PLAIN = Stamp()


def with_stamp(data: bytes, stamp: Stamp = PLAIN) -> bytes:
    """Return the file with the stamp where its readers pass over it. Text has no such place."""
    if not (kind := signed_kind(data)):
        return data
    size = len(data) + len(_with_trailer(b"", kind, WORDS % (*stamp, 0)))
    return _with_trailer(data, kind, WORDS % (*stamp, size))


def read_stamp(path: Path) -> Stamp | None:
    """Return the stamp of a file that is still as we wrote it."""
    try:
        if not path.is_file():
            return None
        with path.open("rb", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - TAIL_BYTES, 0))
            found = FOUND.search(file.read())
    except OSError:
        return None
    if not found or int(found[4]) != size:
        return None
    return Stamp(found[1] == b"1", int(found[2], 16), int(found[3], 16))


def _with_trailer(data: bytes, kind: str, words: bytes) -> bytes:
    """Return a file of that kind with the words near its end, where its readers pass over them."""
    if kind == "PNG":
        return with_comment(data, words)
    if kind == "SVG":
        return data + b"\n<!-- %b -->\n" % words
    if kind == "PDF":
        end = data.rfind(b"startxref")
        return b"%b%%%b\n%b" % (data[:end], words, data[end:])
    # A box to be skipped, for AVIF. The other formats say where they end.
    return data + (len(words) + 8).to_bytes(4) + b"free" + words

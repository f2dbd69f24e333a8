"""Whether an earlier run has already made an output."""

import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from mazevision.batch.inputs import Input
from mazevision.formats import suffixes
from mazevision.formats.source import file_status
from mazevision.formats.stamp import read_stamp


def origin_checksum(items: Sequence[Input], pages: object = None) -> int:
    """Return the checksum of the inputs' sizes, and of which pages were chosen, for an output's stamp."""
    sizes = [status and status.st_size for status in (file_status(item.content) for item in items)]
    return zlib.crc32(repr((sizes, pages)).encode())


def is_up_to_date(path: Path, items: Sequence[Input], pages: object) -> bool:
    """Return whether the file is there, with nothing to show that it was made from other inputs or pages."""
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    if takes_stamp(path.suffix):
        stamp = read_stamp(path)
        return not stamp or stamp.origin in (0, origin_checksum(items), origin_checksum(items, pages))
    # An input that was moved here has kept its mtime, but not its ctime.
    written, inputs = path.stat().st_mtime_ns, (file_status(item.content) for item in items)
    return all(max(each.st_mtime_ns, each.st_ctime_ns) <= written for each in inputs if each)


def takes_stamp(suffix: str) -> bool:
    """Return whether a file with that ending gets a stamp, as text does not."""
    return suffix.lower() in suffixes.PICTURES

"""CSV files that open in a spreadsheet, with every name kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mazevision.batch.reports.wording import printable

ENCODING = "utf-8-sig"  # without the mark, Excel garbles accents
# A spreadsheet would run a name that looks like a formula, and turn 007 into 7 and 3-4 into a date.
NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d\s.,:/eE%-]*\d[\d\s.,:/%-]*$")


def csv_bytes(columns: Sequence[str], records: Iterable[Mapping[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(record[column]) for column in columns] for record in records)
    return text.getvalue().encode(ENCODING)


def _cell(value: Any) -> Any:
    """Return a value as its cell. A list is a point, or several."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        points = value if not value or isinstance(value[0], list) else [value]
        return " ".join("({:.0f}, {:.0f})".format(*point) for point in points)
    if isinstance(value, str):
        return f"'{printable(value)}" if NOT_TEXT.match(value) else printable(value)
    return value

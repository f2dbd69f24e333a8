"""Names for what is handed on to other people, which must not show where the user keeps their files."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Return for each path its file's name, with only as many folders as tell it from the others."""
    namesakes: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for path in paths:
        parts = Path(os.path.abspath(path)).parts  # noqa: PTH100 (it settles .., and follows no link)
        namesakes[parts[-1]][path] = parts
    names = {}
    for group in namesakes.values():
        columns = zip(*(parts[:-1] for parts in group.values()), strict=False)
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
        counts = Counter(tail for parts in set(group.values()) for tail in _trailing_parts(parts[shared:]))
        for path, parts in group.items():
            own = (tail for tail in _trailing_parts(parts[shared:]) if counts[tail] == 1)
            names[path] = "/".join(next(own, parts[shared:]))
    return names


def _trailing_parts(parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [parts[-length:] for length in range(1, len(parts) + 1)]

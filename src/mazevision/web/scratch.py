"""The temporary folder in which a server keeps added files and previews."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

PREFIX = "mazevision-serve-"
IN_USE = "in-use.lock"  # the system frees it however the server ends


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new folder, having removed those of servers that were killed."""
    for lock in Path(gettempdir()).glob(f"{PREFIX}*/{IN_USE}"):
        with suppress(OSError):  # it is in use, or somebody else's
            if not lock.parent.is_symlink():
                with FileLock(lock, blocking=False):
                    pass
                rmtree(lock.parent)
    with (
        TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, IN_USE)),
    ):
        yield Path(folder)

"""What the user has done, in SQLite. It is all JSON, so that any later release can open it."""

import json
import sqlite3
import time
from collections import UserDict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from mazevision.errors import MazevisionError, ReadError, WriteError
from mazevision.formats.saved_fixes import DATA_FOLDER, MALFORMED, Record

VERSION = 1  # See docs/formats.md. A new field, or a new kind of fix, needs the next after a release.
LOCK_SECONDS = 20

T = TypeVar("T")


class StoreError(WriteError):
    """The workspace cannot be written just now."""


class AlreadyDoneError(MazevisionError):
    """A change was sent again, because its reply got lost."""


@dataclass(frozen=True)
class KeptFile:
    id: str
    position: int
    name: str  # its path within the folder that was opened, so that no key or phone learns where that is
    run: str  # in which it was last added
    is_class: bool = False  # its pages are pupils'
    is_named: bool = True  # else it was come upon in a folder, and may be no page at all
    path: str | None = None  # of the user's own file
    copy: str | None = None  # the name of ours, of one that came from the browser
    refusal: str | None = None  # why there is neither
    size: int | None = None  # of a file that did not arrive, by which it is known when it does
    digest: str | None = None  # the SHA-256 of its content
    kind: str | None = None  # this and the rest are those of a Source; None until the file has been looked at
    pages: int = 1
    frames: list[int] = field(default_factory=list)
    stamp: list[int] | None = None


@dataclass(frozen=True)
class KeptPage:
    file: str
    number: int
    closed_at: float | None = None
    is_left_out: bool = False  # of the key
    is_blank: bool = False
    pupil: str = ""  # the name that the teacher gave
    corrections: dict[str, str] = field(default_factory=dict)  # verdicts, by the maze's number
    fixes: Record = field(default_factory=dict)
    saved: Record = field(default_factory=dict)  # the fixes in their own file, when last seen
    size: list[int] | None = None  # of the page on which their points lie
    history: list[list[Record]] = field(default_factory=list)  # what each change took out and put in

    @property
    def id(self) -> str:
        return f"{self.file}-{self.number}"

    @cached_property
    def fixes_digest(self) -> str:
        return sha256(json.dumps(self.fixes).encode()).hexdigest()


@dataclass(frozen=True)
class KeptMarks:
    """What was found on a pupil's page. It is kept, so that no upgrade changes marks that were checked."""

    blank: str  # the basis of the blank that it was marked against
    size: list[int]  # of its picture
    marks: list[Record]
    traces: str  # JSON, which is long, and is parsed only to be drawn


class Table(UserDict[str, T]):
    """A table's rows, which are also held in memory. Change them only within `Store.changing`."""

    def __init__(self, database: sqlite3.Connection, name: str, parse: Callable[[Any], T]) -> None:
        super().__init__()
        self._database, self.name, self._parse = database, name, parse

    def reload(self) -> None:
        rows = self._database.execute(f"SELECT id, value FROM {self.name}")
        self.data = {id: self._parse(json.loads(value)) for id, value in rows}

    def __setitem__(self, id: str, value: T) -> None:
        if self.data.get(id) != value:
            text = json.dumps(value, default=asdict)
            self._database.execute(f"INSERT OR REPLACE INTO {self.name} VALUES (?, ?)", (id, text))
            self.data[id] = self._parse(json.loads(text))

    def __delitem__(self, id: str) -> None:
        del self.data[id]
        self._database.execute(f"DELETE FROM {self.name} WHERE id = ?", (id,))


class Store:
    """Several servers may have it open. Each change is made on top of all that the others have made."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self.folder, self._database = folder, database
        self.files = Table(database, "files", lambda record: KeptFile(**record))
        self.pages = Table(database, "pages", lambda record: KeptPage(**record))
        self.marks = Table(database, "marks", lambda record: KeptMarks(**record))
        self.settings: Table[Any] = Table(database, "settings", lambda value: value)
        self.tickets = Table(database, "tickets", float)  # of the changes that were made, with their times
        self._tables = self.files, self.pages, self.marks, self.settings, self.tickets
        self._loaded: int | None = None  # SQLite's count of the changes that others have made
        database.execute("PRAGMA secure_delete = ON")  # a name that is forgotten is overwritten
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not self._version():
                for table in self._tables:
                    database.execute(f"CREATE TABLE {table.name} (id TEXT PRIMARY KEY, value TEXT NOT NULL)")
                database.execute(f"PRAGMA user_version = {VERSION}")
            self._reload()

    def refresh(self) -> None:
        """Take in what another server has changed."""
        with self._transaction("BEGIN"):
            pass

    @contextmanager
    def changing(self, ticket: str | None = None) -> Iterator[None]:
        """Make a change wholly or not at all, and one with a ticket only once. Never await within it."""
        with self._transaction("BEGIN IMMEDIATE"):
            self.check_is_new(ticket)
            yield
            if ticket:
                self.tickets[ticket] = time.time()

    def check_is_new(self, ticket: str | None) -> None:
        """Raise AlreadyDoneError if the change with this ticket has been made."""
        if ticket in self.tickets:
            raise AlreadyDoneError

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        written = self._database.total_changes
        try:
            with self._database:
                self._database.execute(begin)
                self._reload()
                yield
        except BaseException as error:
            if self._database.total_changes != written:
                self._loaded = None
            if isinstance(error, sqlite3.Error | OSError):
                raise unwritable_error(self.folder, error) from error
            raise

    def _reload(self) -> None:
        """Read the tables again, if another server has changed the database."""
        self._version()  # which also keeps others from writing until this transaction ends
        if (count := self._database.execute("PRAGMA data_version").fetchone()[0]) != self._loaded:
            for table in self._tables:
                table.reload()
            self._loaded = count

    def _version(self) -> int:
        """Return the version of the database's format, and refuse one that is too new."""
        version: int = self._database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise ReadError(
                f"The workspace in {self.folder} was saved by a newer mazevision, and is left as it is. "
                f"Upgrade, or set {DATA_FOLDER} to another folder."
            )
        return version


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    path = folder / "workspace.sqlite"
    try:
        for each in (folder.parent, folder):
            each.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # SQLite gives its journal the same
        database = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise unwritable_error(folder, error) from error
    with closing(database):
        try:
            store = Store(database, folder)
        except sqlite3.OperationalError as error:
            raise unwritable_error(folder, error) from error
        except (sqlite3.DatabaseError, *MALFORMED) as error:
            raise ReadError(
                f"The workspace in {folder} is damaged, and is left as it is. "
                "Put back a backup of that folder, or move it away to start afresh."
            ) from error
        yield store


def unwritable_error(folder: Path, cause: Exception) -> StoreError:
    return StoreError(
        f"The workspace in {folder} cannot be written ({getattr(cause, 'strerror', None) or cause}). "
        f"Check that there is room and permission, or set {DATA_FOLDER} to another folder."
    )

"""Reading and writing the files that a user names."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from sixes import limits
from sixes.engine import sheet
from sixes.refusal import Illegal, Unreadable
from sixes.text import quoted

_SQLITE = b"SQLite format 3"


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            yield file
    except (OSError, UnicodeError) as error:
        raise Unreadable(
            f"Cannot read {quoted(path)}: {getattr(error, 'strerror', error)}."
        ) from None


def sheet_text(who: str) -> str:
    """The text of a sheet file, or the stat line itself."""
    if who == "-":
        return sys.stdin.read(limits.SHEET_BYTES + 1)
    if not (
        ("\n" not in who and who.lower().endswith((".toml", ".md", ".txt")))
        or os.path.exists(os.path.expanduser(who))
    ):
        return who
    with reading(who) as file:
        return sheet.decode(file.read(limits.SHEET_BYTES + 1), who)


@contextmanager
def _replacing(path: str, keep_mode: bool) -> Iterator[str]:
    """A scratch file that takes the path's place once it is whole, or never."""
    target = os.path.realpath(os.path.expanduser(path))
    partial = f"{target}.{os.getpid()}.part"
    try:
        # Exports hold the GM's secrets.
        os.close(os.open(partial, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        yield partial
        with open(partial, "r+b") as file:
            os.fsync(file.fileno())
        if keep_mode and os.path.isfile(target):
            os.chmod(partial, os.stat(target).st_mode & 0o777)
        os.replace(partial, target)
    except OSError as error:
        raise Illegal(f"Cannot write {quoted(path)}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            os.remove(partial)


def check_free(path: str, replace: bool) -> None:
    target = os.path.realpath(os.path.expanduser(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise Illegal(f"{quoted(path)} is not a plain file. Name one.")
    if os.path.isfile(target):
        with reading(re.sub("-(wal|shm)$", "", target)) as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise Illegal(f"{quoted(path)} is a store or another database. Name another file.")
        if os.path.getsize(target) and not replace:
            raise Illegal(f"{quoted(path)} exists. Name another file, or replace it with --force.")


def write(path: str, chunks: Iterable[bytes], replace: bool, keep_mode: bool = False) -> None:
    """Only its owner can read the file, unless it keeps the mode of one that it replaces."""
    check_free(path, replace)
    with _replacing(path, keep_mode) as partial, open(partial, "wb") as written:
        written.writelines(chunks)

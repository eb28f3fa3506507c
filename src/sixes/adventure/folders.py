"""Where an adventure's text and pictures come from: a file and its folder, a folder, or a zip."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from sixes import limits
from sixes.adventure.pasted import check_size
from sixes.refusal import PastLimit, Unreadable
from sixes.text import fold, listed, printable, quoted

_TEXTS = (".md", ".markdown")
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
# Other methods unpack without a bound, whatever size is asked for.
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Missing(Unreadable):
    """A picture that is not where the text says."""


def missing(path: str) -> Missing:
    return Missing(f"The picture {quoted(path)} is missing. Put it beside the adventure.")


def no_pictures(path: str) -> AbstractContextManager[BinaryIO]:
    raise missing(path)


class Manuscript(NamedTuple):
    text: str
    name: str = "Adventure"
    """The title, should the text give none."""
    open_picture: Callable[[str], AbstractContextManager[BinaryIO]] = no_pictures
    ready: bool = False
    """Whether its pictures are as the store keeps them, as those that come with Sixes are."""


def inside(path: str) -> PurePosixPath:
    """A picture's path, which never leads out of the adventure's folder."""
    if re.match(r"(?i)[a-z][a-z0-9+.-]+:|//", path):
        raise Unreadable(
            f"Sixes fetches no address, such as {quoted(path)}. Save the picture beside the text."
        )
    within = PurePosixPath(path.replace("\\", "/"))
    if within.is_absolute() or ".." in within.parts or ":" in path or printable(path) != path:
        raise _outside(path)
    if not within.parts:
        raise missing(path)
    return within


def _outside(path: str) -> Unreadable:
    return Unreadable(f"{quoted(path)} is outside the adventure's folder. Move it inside.")


@contextmanager
def opened(location: str) -> Iterator[Manuscript]:
    path = Path(os.path.expanduser(location))
    try:
        if path.is_dir():
            path /= _the_text([found.name for found in path.iterdir()], location)
        with path.open("rb") as file, from_file(file, path.name) as manuscript:
            if manuscript.open_picture is no_pictures:
                manuscript = manuscript._replace(open_picture=partial(_in_folder, path.parent))
            yield manuscript
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise Unreadable(f"Cannot read {quoted(location)}: {cause}.") from None


@contextmanager
def from_file(file: BinaryIO, name: str) -> Iterator[Manuscript]:
    """A text, or a zip of a folder."""
    start = file.read(4)
    if start != b"PK\3\4":
        yield Manuscript(_decoded(start + file.read(limits.ADVENTURE_BYTES), name), Path(name).stem)
        return
    with _unpacking(name):
        archive = zipfile.ZipFile(file)
    with archive:
        yield _Zip(archive, name).manuscript()


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except _BROKEN_ZIP:
        raise Unreadable(f"{quoted(name)} is a broken or locked zip. Pack it again.") from None


def _decoded(data: bytes, name: str) -> str:
    check_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(f"{quoted(name)} is not UTF-8 text. Save it as UTF-8.") from None


def _the_text(names: Sequence[str], where: str) -> str:
    """The one Markdown file that lies least deep. A README counts only if there is no other."""
    paths = [PurePosixPath(name) for name in names if name.lower().endswith(_TEXTS)]
    paths = [path for path in paths if not any(p.startswith((".", "__")) for p in path.parts)]
    paths = [path for path in paths if path.stem.lower() != "readme"] or paths
    if not paths:
        raise Unreadable(f"{quoted(where)} holds no Markdown file, whose name would end in .md.")
    depth = min(len(path.parts) for path in paths)
    found = sorted(str(path) for path in paths if len(path.parts) == depth)
    if len(found) > 1:
        raise Unreadable(f"{quoted(where)} holds {listed(found, most=5)}. Name one, or keep one.")
    return found[0]


def _in_folder(folder: Path, path: str) -> AbstractContextManager[BinaryIO]:
    """Letter case counts for nothing, as on the machine where the text may have been written."""
    found = folder
    try:
        for part in inside(path).parts:
            near = [found / part] if (found / part).exists() else sorted(found.iterdir())
            found = next((one for one in near if fold(one.name) == fold(part)), found / part)
        if not found.resolve().is_relative_to(folder.resolve()):
            raise _outside(path)
        if not found.is_file():
            raise missing(path)
        return found.open("rb")
    except (OSError, RuntimeError):
        raise missing(path) from None


class _Zip:
    """Only the text and its pictures are unpacked, each up to its limit."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        members = {one.filename.replace("\\", "/"): one for one in archive.infolist()}
        self._text = PurePosixPath(_the_text(list(members), name))
        self._members = {fold(path): one for path, one in members.items()}
        self._unpacked = 0

    def manuscript(self) -> Manuscript:
        text = _decoded(self._read(str(self._text), limits.ADVENTURE_BYTES), self._text.name)
        return Manuscript(text, self._text.stem, self._picture)

    def _picture(self, path: str) -> AbstractContextManager[BinaryIO]:
        whole = str(self._text.parent / inside(path))
        if fold(whole) not in self._members:
            raise missing(path)
        return io.BytesIO(self._read(whole, limits.PICTURE_BYTES))

    def _read(self, path: str, limit: int) -> bytes:
        """One byte past the limit tells that there is more."""
        member = self._members[fold(path)]
        self._unpacked += min(member.file_size, limit)
        if self._unpacked > 4 * limits.FILES_BYTES:
            raise PastLimit(f"{quoted(self._name)} unpacks to more than 2 GB, which is the limit.")
        with _unpacking(self._name):
            if member.compress_type not in _BOUNDED:
                raise zipfile.BadZipFile
            with self._archive.open(member) as file:
                return file.read(limit + 1)

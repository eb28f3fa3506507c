"""Writing an adventure's files where the user says, without losing any that are there."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from sixes import limits
from sixes.cli import files
from sixes.refusal import Illegal
from sixes.store.files import name_of
from sixes.table.adventures import stored_as
from sixes.table.saving_adventures import Written, write_zip
from sixes.table.table import Table
from sixes.text import quoted


def save_to(file: str, adventure: Written, table: Table, force: bool) -> None:
    if file.lower().endswith(".zip"):
        with tempfile.TemporaryFile() as packed:
            write_zip(adventure, packed)
            packed.seek(0)
            files.write(file, iter(partial(packed.read, 2**20), b""), force, keep_mode=True)
        return
    target = Path(os.path.expanduser(file))
    wanted: dict[Path, Callable[[], bytes]] = {target: adventure.markdown.encode}
    for path, picture in adventure.pictures.items():
        place = target.parent / path
        if not Path(os.path.realpath(place)).is_relative_to(os.path.realpath(target.parent)):
            raise Illegal(f"{quoted(path)} would lead out of that folder. Name another.")
        # The picture that one was made from is the better of the two.
        if not place.is_file() or stored_as(table, name_of(_read(place))) != adventure.files[path]:
            wanted[place] = picture
    fresh = {place: body for place, body in wanted.items() if not _holds(place, body)}
    for place in fresh:
        files.check_free(str(place), force)
    for place, body in fresh.items():
        with suppress(OSError):
            place.parent.mkdir(parents=True, exist_ok=True)
        files.write(str(place), [body()], force, keep_mode=True)


def _read(place: Path) -> bytes:
    with files.reading(str(place)) as file:
        return file.read(limits.PICTURE_BYTES + 1)


def _holds(place: Path, body: Callable[[], bytes]) -> bool:
    return place.is_file() and _read(place) == body()

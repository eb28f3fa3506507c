"""Writing an adventure back as files."""

import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from typing import BinaryIO, NamedTuple

from sixes.adventure.folders import inside
from sixes.refusal import Damaged, Illegal, WayOut
from sixes.table.table import Table
from sixes.text import pick, quoted


class Written(NamedTuple):
    """An adventure as files."""

    title: str
    markdown: str
    pictures: Mapping[str, Callable[[], bytes]]
    """By their paths. Each is made when it is asked for."""
    files: Mapping[str, str]


def written(table: Table, bestiary: str = "") -> Written:
    bookmark = table.state.game.bookmark
    file = pick(bestiary, bookmark.bestiaries, "bestiary") if bestiary else bookmark.adventure
    if not (file := file or next(iter(bookmark.bestiaries.values()), "")):
        raise Illegal("This game has no adventure.", WayOut("Bring one in", "adventure load"))
    source = table.shelf.source(file)

    def picture(path: str) -> bytes:
        from sixes.adventure.pictures import as_file

        body = table.store.files.get(table.game.id, source.pictures[path])
        if body is None:
            raise Damaged(f"The picture {quoted(path)} is damaged. Add it again.")
        return as_file(body, path)

    paths = {str(inside(path)): path for path in source.pictures}
    pictures = {within: partial(picture, path) for within, path in paths.items()}
    files = {within: source.pictures[path] for within, path in paths.items()}
    return Written(source.title, source.markdown, pictures, files)


def write_zip(adventure: Written, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("adventure.md", adventure.markdown, zipfile.ZIP_DEFLATED)
        for path, picture in adventure.pictures.items():
            archive.writestr(path, picture())

"""A game's adventure and bestiaries, as they are read from its files."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from sixes.adventure.book import Book
from sixes.adventure.parts import Adventure, AnyAdventure, Source
from sixes.engine.bookmark import Bookmark
from sixes.games import GAMES, GameFolder
from sixes.refusal import Damaged, StoreFault, WayOut
from sixes.store import Store, StoredGame
from sixes.table.entries import code_version, mark_of_code

if TYPE_CHECKING:
    from sixes.adventure.outline import Section


def read_outline(
    sections: Sequence["Section"], game: GameFolder, picture: Callable[[str], str], untitled: str
) -> AnyAdventure:
    from sixes.adventure.reading import read_adventure

    others = [other.grammar for other in GAMES.values() if other is not game]
    return read_adventure(sections, game.grammar, others, picture, untitled)


@cache
def _reading(system: str) -> str:
    """The name of a kept reading, which dies with the code that made it."""
    return f"reading {code_version(system)} {mark_of_code('adventure')}"


class Shelf:
    """Reading a long text takes a second, so the result is kept beside it."""

    def __init__(self, store: Store, game: StoredGame) -> None:
        self._store, self._game, self._folder = store, game, GAMES[game.system]
        self._books: dict[tuple[str, ...], Book] = {}

    def book(self, bookmark: Bookmark) -> Book:
        files = (bookmark.adventure, *bookmark.bestiaries.values())
        if (book := self._books.get(files)) is None:
            adventure, *bestiaries = map(self._adventure, files)
            book = Book(self._folder.grammar, adventure, bestiaries)
            self._books = {files: book}
        return book

    def source(self, file: str) -> Source:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(
                self._store.files.get(self._game.id, file) or b"", type=Source
            )
        raise Damaged(
            f"The text of an adventure in {self._game.name} is damaged.",
            WayOut("Bring it in again", "adventure load"),
        )

    def keep(self, file: str, adventure: AnyAdventure) -> None:
        files, game = self._store.files, self._game.id
        with self._store.writing(game):
            body = zlib.compress(msgspec.json.encode(adventure), 1)
            files.keep_made(game, file, _reading(self._folder.key), body)

    def forget(self, file: str) -> None:
        """An undo may want it again, and can wait for it to be read."""
        with self._store.writing(self._game.id):
            self._store.files.drop_made(self._game.id, file)

    def _adventure(self, file: str) -> AnyAdventure:
        if not file:
            return Adventure()
        kept = self._store.files.made_from(self._game.id, file, _reading(self._folder.key))
        with suppress(zlib.error, msgspec.DecodeError):
            kind = Adventure[self._folder.system.character]  # type: ignore[name-defined]
            return msgspec.json.decode(zlib.decompress(kept or b""), type=kind)
        adventure = self._read(self.source(file))
        with suppress(StoreFault):
            self.forget(file)
            self.keep(file, adventure)
        return adventure

    def _read(self, source: Source) -> AnyAdventure:
        from sixes.adventure.folders import missing
        from sixes.adventure.outline import outline

        def picture(path: str) -> str:
            if path not in source.pictures:
                raise missing(path)
            return source.pictures[path]

        return read_outline(outline(source.markdown), self._folder, picture, source.title)

"""Checking an adventure, starting a game from it, and loading it into one."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from sixes import limits
from sixes.adventure.book import Book
from sixes.adventure.folders import Manuscript, Missing, inside
from sixes.adventure.loading import Load
from sixes.adventure.outline import Section, outline
from sixes.adventure.parts import AnyAdventure, Problem, Source
from sixes.adventure.pasted import Markdown, as_markdown
from sixes.adventure.reading import count_stat_lines
from sixes.games import GAMES, GameFolder, game_named
from sixes.refusal import Damaged, Illegal, PastLimit, Refusal, StoreFault, Unreadable, WayOut
from sixes.store import Store
from sixes.store.files import name_of
from sixes.table.games import new_game
from sixes.table.shelf import read_outline
from sixes.table.table import Outcome, Table
from sixes.text import listed, printable


class RulesWanted(Illegal):
    """No stat line tells which game an adventure is for."""


class _Pictures:
    """An adventure's pictures, made ready in a scratch folder so that the store is not held up."""

    def __init__(self, manuscript: Manuscript, scratch: Path, table: Table | None) -> None:
        self._manuscript, self._scratch, self._table = manuscript, scratch, table
        self._earlier = _pictures_in(table) if table else {}
        self._refused: dict[str, Refusal] = {}
        self._size = 0
        self.files: dict[str, str] = {}
        self.made_from: dict[str, str] = {}
        """The file that each upload became, so that the same again costs no work."""

    def file_of(self, path: str) -> str:
        if path not in self.files and path not in self._refused:
            try:
                self.files[path] = self._take(path)
            except Missing as refusal:
                # A text that is pasted again comes without the pictures that the game has.
                if path in self._earlier:
                    self.files[path] = self._earlier[path]
                else:
                    self._refused[path] = refusal
            except Refusal as refusal:
                self._refused[path] = refusal
        if path in self._refused:
            raise self._refused[path]
        return self.files[path]

    def _take(self, path: str) -> str:
        inside(path)
        if self._size > limits.FILES_BYTES:
            raise PastLimit("The limit is 500 MB for a game's pictures and adventures.")
        with self._manuscript.open_picture(path) as file:
            upload = file.read(limits.PICTURE_BYTES + 1)
        source = name_of(upload)
        known = self.made_from.get(source) or (self._table and stored_as(self._table, source))
        if known:
            return known
        body = upload if self._manuscript.ready else _to_store(upload, path)
        name = self.made_from[source] = name_of(body)
        self._size += (self._scratch / name).write_bytes(body)
        return name

    def bodies(self) -> Iterator[bytes]:
        return (file.read_bytes() for file in self._scratch.iterdir())


def _to_store(upload: bytes, path: str) -> bytes:
    from sixes.adventure.pictures import to_store

    return to_store(upload, path)


def stored_as(table: Table, upload: str) -> str:
    """The game's picture that an upload with this hash became."""
    files, game = table.store.files, table.game.id
    name = (files.made_from(game, upload, "stored") or b"").decode(errors="replace") or upload
    return name if files.get(game, name) else ""


def _pictures_in(table: Table) -> dict[str, str]:
    bookmark, pictures = table.refresh().game.bookmark, dict[str, str]()
    for file in filter(None, (*bookmark.bestiaries.values(), bookmark.adventure)):
        with suppress(Damaged):
            pictures |= table.shelf.source(file).pictures
    return pictures


class Draft(NamedTuple):
    """An adventure that has been read, and is in no game yet."""

    game: GameFolder
    adventure: AnyAdventure
    markdown: Markdown
    pictures: _Pictures

    def book(self, table: Table | None = None) -> Book:
        bestiaries = table.book().bestiaries if table else ()
        return Book(self.game.grammar, self.adventure, bestiaries)

    def problems(self, table: Table | None = None) -> list[Problem]:
        """By the lines of the text as it was given."""
        found = self.book(table).problems()
        return [Problem(self.markdown.origin(one.line), one.text) for one in found]


@contextmanager
def drafted(manuscript: Manuscript, rules: str = "", table: Table | None = None) -> Iterator[Draft]:
    markdown = as_markdown(manuscript.text)
    sections = outline(markdown.text)
    if len(sections) == 1 and not any(
        count_stat_lines(sections, g.grammar) for g in GAMES.values()
    ):
        raise Unreadable("An adventure needs headings: # for its title, and ## for each scene.")
    game = _rules_of(sections, table.folder if table else game_named(rules) if rules else None)
    with tempfile.TemporaryDirectory() as scratch:
        pictures = _Pictures(manuscript, Path(scratch), table)
        untitled = " ".join(printable(manuscript.name).split())[: limits.NAME]
        adventure = read_outline(sections, game, pictures.file_of, untitled or "Adventure")
        yield Draft(game, adventure, markdown, pictures)


def _rules_of(sections: list[Section], wanted: GameFolder | None) -> GameFolder:
    counts = {game: count_stat_lines(sections, game.grammar) for game in GAMES.values()}
    most = max(counts.values())
    likely = [game for game, count in counts.items() if count == most]
    if wanted and most and not counts[wanted]:
        raise Illegal(f"Its stat lines are {likely[0].title}'s, and not {wanted.title}'s.")
    if wanted is None and len(likely) > 1:
        cause = "Its stat lines are of both games." if most else "No stat line tells its rules."
        choice = listed((game.title for game in likely), "or")
        raise RulesWanted(cause, WayOut(f"Choose {choice}", option="rules"))
    return wanted or likely[0]


def load(
    table: Table, draft: Draft, request: str | None = None, replaces: str | None = None
) -> Outcome:
    source = Source(draft.adventure.title, draft.markdown.text, draft.pictures.files)
    file = name_of(body := msgspec.json.encode(source))
    command = Load(file=file, adventure=draft.adventure, system=table.system, replaces=replaces)
    outcome = table.act(command, request=request, files=chain([body], draft.pictures.bodies()))
    # These only save work later.
    with suppress(StoreFault), table.store.writing(table.game.id):
        earlier = outcome.before.game.bookmark.adventure
        if earlier and earlier != table.state.game.bookmark.adventure:
            table.shelf.forget(earlier)
        table.shelf.keep(file, draft.adventure)
        for upload, name in draft.pictures.made_from.items():
            if upload != name:
                table.store.files.keep_made(table.game.id, upload, "stored", name.encode())
    return outcome


def start(store: Store, draft: Draft) -> Table:
    with store.writing():
        table = Table(store, new_game(store, draft.game.key, draft.adventure.title, renumber=True))
        load(table, draft)
    return table

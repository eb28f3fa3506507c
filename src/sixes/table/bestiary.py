"""Finding a character by name in a game's bestiaries and in other games, and adding it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from sixes import limits
from sixes.engine.cast import enroll
from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.play import AnyPlay
from sixes.refusal import Ambiguous, Damaged, StoreFault, WayOut
from sixes.store import StoredGame
from sixes.story import Stage
from sixes.table.table import Outcome, Table
from sixes.text import fold, listed, pick_name


class Found(NamedTuple):
    character: Character
    source: str
    """The title of the adventure or the bestiary, or the name of the game."""
    game: StoredGame


def search(table: Table, others: Iterable[StoredGame], words: str = "") -> list[Found]:
    """Copies are one, and so are those who are alike in several places. The nearest come first."""
    found: dict[str, Found] = {}
    for game in table.game, *others:
        try:
            there = table if game == table.game else Table(table.store, game)
        except StoreFault:
            # Another game's damage is told when that game is opened.
            continue
        for one in _all_in(there, with_its_cast=there is not table):
            if fold(words) in fold(one.character.name):
                found.setdefault(table.system.write_sheet(one.character), one)
    return list(found.values())


def _all_in(table: Table, with_its_cast: bool) -> Iterator[Found]:
    with suppress(Damaged):
        book = table.book()
        for text in book.adventure, *book.bestiaries:
            yield from (Found(character, text.title, table.game) for character in text.characters)
    for character in table.state.game.characters.values() if with_its_cast else ():
        fresh = replace(afresh(table, character), name=character.group or character.name)
        yield Found(fresh, table.game.name, table.game)


def afresh(table: Table, character: Character) -> Character:
    """As its sheet has it: unhurt, and without what play has put on it."""
    (fresh,) = table.folder.grammar.stat_lines.read_all(table.system.write_sheet(character))
    return replace(fresh, portrait=character.portrait)


def the_one(found: list[Found], name: str, source: str = "") -> Found:
    if source:
        meant = pick_name(source, {one.source for one in found}, "adventure or game")
        found = [one for one in found if one.source == meant]
    meant = pick_name(name, {one.character.name for one in found}, "character in a bestiary named")
    first, *others = (one for one in found if one.character.name == meant)
    if sources := [one.source for one in others if one.source != first.source]:
        raise Ambiguous(
            f"{meant} is not the same in {listed([first.source, *sources], most=6)}.",
            WayOut("Say which", option="source"),
        )
    return first


class _Adding(Command, frozen=True, tag="bestiary add"):
    brings_files = True
    character: Character
    count: int
    stage: Stage

    def decide(self, play: AnyPlay) -> None:
        enroll(play, self.character, count=self.count, stage=self.stage)


def add(
    table: Table, found: Found, count: int = 1, stage: Stage = "off", request: str | None = None
) -> Outcome:
    limits.within(count, 1, limits.CHARACTERS, "The count")
    character = found.character
    portrait = table.store.files.get(found.game.id, character.portrait)
    character = character if portrait else replace(character, portrait="")
    command = _Adding(character=character, count=count, stage=stage)
    return table.act(command, request=request, files=[portrait] if portrait else [])

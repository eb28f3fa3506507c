"""Bringing an adventure into a game, or a newer text of it. Neither costs any play."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from sixes.adventure.entrances import book_of
from sixes.adventure.events import LeftAsItWas, Loaded, PortraitSet, Redressed
from sixes.adventure.parts import Adventure, AnyAdventure, Cue, Passage, Scene, text_of
from sixes.adventure.renaming import follow_renamed_pcs
from sixes.engine.away import AwaySet
from sixes.engine.cast import Described, Noted, enroll
from sixes.engine.character import Character, Possession
from sixes.engine.command import Command
from sixes.engine.play import AnyPlay
from sixes.engine.possessions import Dropped, Giving, held_as
from sixes.engine.system import AnySystem
from sixes.refusal import Damaged, Illegal, Refusal
from sixes.text import fold

T = TypeVar("T", Scene, Cue, Passage)
_ALIKE = 0.5
_MOST_COMPARED = 12


class Load(Command, frozen=True, tag="adventure load"):
    brings_files = True
    file: str
    adventure: AnyAdventure
    system: AnySystem
    replaces: str | None = None
    """The file that an edit began from."""

    def decide(self, play: AnyPlay) -> None:
        new, bookmark = self.adventure, play.game.bookmark
        if self.replaces not in (None, bookmark.adventure):
            raise Illegal("The adventure has been changed elsewhere since. Look, and edit again.")
        old, bestiary = self._earlier(play)
        pairs = [] if bestiary else list(_paired(old.scenes, new.scenes))
        carried = tuple(dict.fromkeys(_carried(pairs, set(bookmark.done))))
        again = bool(old.title) and (old.title == new.title or bool(pairs))
        play.emit(Loaded(self.file, new.title, bestiary, again, carried, audience="gm"))
        for was, now in pairs:
            if was.name == bookmark.scene and (was.name, was.backdrop) != (now.name, now.backdrop):
                play.emit(Redressed(now.name, now.backdrop or bookmark.backdrop))
        before = {fold(character.name): character for character in old.characters if again}
        if again and not bestiary:
            before |= follow_renamed_pcs(play, old.characters, new.characters)
        for character in new.characters:
            if before.get(fold(character.name), character) != character:
                _bring_up_to_date(play, self.system, before[fold(character.name)], character)
        if not bestiary:
            _seat_the_party(play, new, before)

    def _earlier(self, play: AnyPlay) -> tuple[AnyAdventure, bool]:
        """The text that this one replaces, and whether it goes among the bestiaries."""
        new = self.adventure
        # Loading it again is how a damaged text is mended.
        with suppress(Damaged):
            book = book_of(play)
            if new.scenes or self.replaces or new.title == book.adventure.title:
                return book.adventure, False
            return next(
                (one for one in book.bestiaries if one.title == new.title), Adventure()
            ), True
        return Adventure(), not new.scenes


def _seat_the_party(play: AnyPlay, adventure: AnyAdventure, earlier: Container[str]) -> None:
    """Beside a party of the game's own, the adventure's PCs are away until they are wanted."""
    party = {fold(c.group or c.name) for c in play.game.characters.values() if not c.npc}
    theirs = {fold(c.name): c for c in adventure.characters if not c.npc}
    for name, character in theirs.items():
        if name not in party and name not in earlier:
            (joined,) = enroll(play, character)
            if party and party.isdisjoint(theirs):
                play.emit(AwaySet(joined.who, True))


def _bring_up_to_date(play: AnyPlay, system: AnySystem, was: Character, now: Character) -> None:
    """Only what the text has changed is changed, so wounds and spent potions stay as they are."""
    for copy in [c for c in play.game.characters.values() if fold(c.group) == fold(now.name)]:
        if _figures(was) != _figures(now):
            try:
                sheet = system.write_sheet(_figures(_merged(copy, was, now)))
                system.commands["revise"].read({"who": copy.name, "sheet": sheet}).decide(play)
            except Refusal as refusal:
                play.emit(LeftAsItWas(copy.who, str(refusal), audience="gm"))
        if was.description != now.description:
            play.emit(Described(copy.who, now.description))
        if was.portrait != now.portrait:
            play.emit(PortraitSet(copy.who, now.portrait))
        if was.notes != now.notes:
            play.emit(Noted(copy.who, _renoted(copy.notes, was.notes, now.notes)))
        for name, possession in _changed(was, now):
            _refit(play, system, copy, name, *possession)


def _merged(own: Any, was: Any, now: Any) -> Any:
    """What play has made of something, with the text's own change from `was` to `now`."""
    if was == now:
        return own
    if isinstance(now, dict):
        parts = {key: _merged(own.get(key), was.get(key), now.get(key)) for key in own | now}
        return {key: part for key, part in parts.items() if part is not None}
    if isinstance(now, Struct) and type(own) is type(was) is type(now):
        fields = now.__struct_fields__
        return replace(
            now, **{f: _merged(*(getattr(one, f) for one in (own, was, now))) for f in fields}
        )
    return now


def _figures(character: Character) -> Character:
    return replace(character, description="", notes="", portrait="", possessions=())


def _changed(
    was: Character, now: Character
) -> Iterator[tuple[str, tuple[Possession | None, Possession | None]]]:
    had, has = ({fold(p.name): p for p in character.possessions} for character in (was, now))
    pairs = ((name, (had.get(name), has.get(name))) for name in had | has)
    return ((name, pair) for name, pair in pairs if pair[0] != pair[1])


def _refit(
    play: AnyPlay,
    system: AnySystem,
    copy: Character,
    name: str,
    was: Possession | None,
    now: Possession | None,
) -> None:
    """A count changes by as many as the text's has."""
    held = held_as(play.game, copy.who, name)
    count = sum(one.held for one in (held, now) if one) - (was.held if was else 0)
    if now and count > 0:
        giving = cast(type[Giving], system.commands["possession give"])
        play.emit(giving.given(copy.who, now.holding(count)))
    elif held and held.held:
        play.emit(Dropped(copy.who, held.name))


def _renoted(notes: str, was: str, now: str) -> str:
    """What the GM has noted in play stays."""
    own = notes.removeprefix(was).removeprefix(" · ")
    return " · ".join(filter(None, [now, own]))


def _carried(pairs: Sequence[tuple[Scene, Scene]], done: set[str]) -> Iterator[str]:
    for was, now in pairs:
        marks = [(was.mark, now.mark)]
        if any(one.mark in done for one in was.passages) or any(c.mark in done for c in was.cues):
            marks += [(a.mark, b.mark) for a, b in _paired(was.passages, now.passages)]
            marks += [(a.mark, b.mark) for a, b in _paired(was.cues, now.cues)]
        yield from (new for old, new in marks if old in done and new not in done)


def _paired(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each with what it has become: the one with its mark, or else the nearby one most like it."""
    by_mark, kept = {one.mark: one for one in new}, {one.mark for one in old}
    fresh = [one for one in new if one.mark not in kept]
    for one in old:
        if one.mark in by_mark:
            yield one, by_mark[one.mark]
        elif fresh:
            likeness = [_likeness(one, other) for other in fresh[:_MOST_COMPARED]]
            if max(likeness) >= _ALIKE:
                yield one, fresh.pop(likeness.index(max(likeness)))


def _likeness(was: T, now: T) -> float:
    if isinstance(was, Cue) and isinstance(now, Cue) and was.kind != now.kind:
        return 0
    return SequenceMatcher(None, _words(was), _words(now), autojunk=False).ratio()


def _words(part: Scene | Cue | Passage) -> list[str]:
    match part:
        case Scene():
            lines = (text_of(line) for block in part.blocks for line in block.lines)
            text = " ".join([*lines, *(cue.label for cue in part.cues), part.backdrop])
        case Cue():
            text = f"{part.kind} {part.label}"
        case Passage():
            text = " ".join(part.paragraphs)
    return text.casefold().replace(",", "").split()[:80]

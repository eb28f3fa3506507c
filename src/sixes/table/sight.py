"""What a seat may see. Everything that leaves the table passes through `Sight`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from sixes import limits
from sixes.engine.character import Character
from sixes.engine.game import NOBODY, AnyGame, Event, Memory, Prompt, Waits
from sixes.engine.seat import SCREEN, Seat
from sixes.engine.view import OpenPrompt
from sixes.story import Line, Part, Secret, Who, named_in


def players_ids(game: AnyGame) -> dict[int, int]:
    """The ids that players see. The real ones would count the NPCs who are off stage."""
    # PCs are counted apart, so that theirs stay the same as NPCs come and go.
    next_id = {False: count(1), True: count(limits.CHARACTERS + 1)}
    return {c.id: next(next_id[c.npc]) for c in game.characters.values() if c.stage != "off"}


class Sight(NamedTuple):
    seat: Seat

    def own_game(self, game: AnyGame, shared: AnyGame, ids: Mapping[int, int]) -> AnyGame:
        """The game that all players see, with what this seat knows of its own characters."""
        for key in self.seat.characters:
            if key in ids:
                shared = shared.with_own(game, key, ids)
        return shared

    def questions(self, game: AnyGame, ids: Mapping[int, int]) -> list[OpenPrompt]:
        asked = (
            self._question(game, prompt, ids.get(prompt.who, NOBODY)) for prompt in game.prompts
        )
        return list(filter(None, asked))

    def asked(self, game: AnyGame, prompt: Prompt) -> Line:
        """A prompt's line, as anyone but its holder gets it."""
        if prompt.audience != "public":
            return ()
        line = prompt.ask(game)
        return self.line(line) if _minds_masks(prompt.ask) or _all_open(named_in(line)) else ()

    def _question(self, game: AnyGame, prompt: Prompt, who: int) -> OpenPrompt | None:
        if not self.seat.holds(prompt.who):
            line = self.asked(game, prompt)
            return OpenPrompt(prompt.number, who, line) if line else None
        options = [
            option._replace(against=None) if option.hidden and not self.seat.is_gm else option
            for option in prompt.options(game)
        ]
        line = prompt.ask(game)
        may = self.seat.is_gm or _minds_masks(prompt.ask) or _all_open(named_in(line))
        line = (may and self.line(line)) or (game.who(prompt.who), " is asked for a roll")
        decision = prompt.waits is Waits.FOR_THE_GM
        return OpenPrompt(
            prompt.number, who, line, options, prompt.takes, decision, type(prompt), prompt.why
        )

    def hears(self, event: Event) -> bool:
        if self.seat.is_gm or event.audience == "public":
            return True
        return event.audience == "private" and self.seat.id in event.heard_by

    def lines(self, events: Iterable[Event]) -> list[Line]:
        return list(self.each_line(events))

    def each_line(self, events: Iterable[Event]) -> Iterator[Line]:
        for event in events:
            if self._may_read(event, event.tell):
                yield from filter(None, map(self.line, event.tell()))

    def memory(self, event: Event) -> Memory | None:
        memory = event.recall() if self._may_read(event, event.recall) else None
        if memory is None or not memory.line:
            return memory
        line = self.line(memory.line)
        return memory._replace(line=line) if line else None

    def sees_dice(self, event: Event, who: Who | None) -> bool:
        return self.seat.is_gm or (self.hears(event) and (who is None or who.stage == "open"))

    def _may_read(self, event: Event, wording: object) -> bool:
        """Wording that says nothing of masks shows nothing of a masked NPC."""
        if self.seat.is_gm:
            return True
        return self.hears(event) and (_minds_masks(wording) or _all_open(mentioned(event)))

    def line(self, line: Line) -> Line:
        """Without its secret parts, or nothing if it names someone who is off stage."""
        if self.seat.is_gm:
            return tuple(_unveiled(line))
        seen = tuple(
            p for part in line for p in (part.instead if isinstance(part, Secret) else (part,))
        )
        return () if any(who.stage == "off" for who in named_in(seen)) else seen


PUBLIC = Sight(SCREEN)


def mentioned(value: object) -> Iterator[Who]:
    """Every character anywhere in an event."""
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Character):
        yield value.who
    elif isinstance(value, Struct | tuple):
        for inner in astuple(value) if isinstance(value, Struct) else value:
            yield from mentioned(inner)


def _all_open(people: Iterable[Who]) -> bool:
    return all(who.stage == "open" for who in people)


def _minds_masks(wording: object) -> bool:
    return hasattr(wording, "minds_masks")


def _unveiled(line: Line) -> Iterator[Part]:
    for part in line:
        yield from _unveiled(part.parts) if isinstance(part, Secret) else [part]

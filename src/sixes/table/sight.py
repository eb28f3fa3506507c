"""What a seat may see. Everything that leaves the table passes through `Sight`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sixes.engine.game import Character, Event, Game, Option, Prompt, Urge
from sixes.engine.seat import Seat
from sixes.story import Line, Part, Secret, Who


class Question(NamedTuple):
    """An open prompt. It has options only for a seat that may answer it."""

    id: int
    who: int
    line: Line
    options: Sequence[Option] = ()
    takes: tuple[str, ...] = ()
    decision: bool = False


class Sight(NamedTuple):
    seat: Seat

    def game(self, game: Game[Any]) -> Game[Any]:
        """The game without its prompts, which are shown as questions."""
        if not self.seat.is_gm:
            game = game.for_players()
            for character in game.characters.values():
                if character.stage == "off":
                    game = game.without(character.id)
            game = replace(game, characters={k: _veiled(c) for k, c in game.characters.items()})
        return replace(game, prompts=())

    def questions(self, game: Game[Any]) -> list[Question]:
        return [asked for prompt in game.prompts if (asked := self._question(game, prompt))]

    def lines(self, events: Iterable[Event]) -> list[Line]:
        heard = (line for event in events for line in event.tell() if self._hears(event, line))
        return list(filter(None, map(self._line, heard)))

    def sees_dice(self, event: Event, who: Who) -> bool:
        private = event.audience == "private" and self.seat.holds(who.id)
        return self.seat.is_gm or (who.stage == "open" and (event.audience == "public" or private))

    def _question(self, game: Game[Any], prompt: Prompt) -> Question | None:
        line = self._line(prompt.ask(game))
        if not self.seat.holds(prompt.who):
            return (
                Question(prompt.id, prompt.who, line)
                if line and prompt.audience == "public"
                else None
            )
        options = [
            option._replace(against=None) if option.hidden and not self.seat.is_gm else option
            for option in prompt.options(game)
        ]
        line = line or (game.who(prompt.who), " is asked for a roll")
        return Question(
            prompt.id, prompt.who, line, options, prompt.takes, prompt.urge is Urge.DECISION
        )

    def _hears(self, event: Event, line: Line) -> bool:
        if self.seat.is_gm or event.audience == "public":
            return True
        concerned = [who.id for who in _named(line) if not who.npc] or event.witnesses
        return event.audience == "private" and any(map(self.seat.holds, concerned))

    def _line(self, line: Line) -> Line:
        if self.seat.is_gm:
            return tuple(_unveiled(line))
        seen = tuple(
            p for part in line for p in (part.instead if isinstance(part, Secret) else (part,))
        )
        return () if any(who.stage == "off" for who in _named(seen)) else seen


def _named(line: Line) -> Iterator[Who]:
    return (part for part in line if isinstance(part, Who))


def _unveiled(line: Line) -> Iterator[Part]:
    for part in line:
        yield from _unveiled(part.parts) if isinstance(part, Secret) else [part]


def _veiled(character: Character) -> Character:
    if character.stage == "open":
        return replace(character, notes="") if character.notes else character
    shown = {field: getattr(character, field) for field in ("id", "name", "npc", "stage")}
    return replace(character.blank(), **shown, veiled=True)

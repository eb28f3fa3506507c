"""What each game draws in text."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, Protocol

from sixes.engine.game import Character
from sixes.fields import Holds
from sixes.story import Line, Toned


class Board(Protocol):
    def describe(self, character: Any) -> dict[str, object]:
        """A character's figures, for scripts."""

    def names(self, game: Any, characters: Sequence[Any], holds: Holds) -> list[str]:
        """The traits, possessions or other named things of a kind."""

    def draw_cast(self, game: Any) -> list[Line]: ...

    def draw_sheet(self, character: Any) -> list[Line]: ...

    def draw_scene(self, game: Any) -> list[Line]: ...

    def standing(self, character: Any, gained: Container[str]) -> list[str]:
        """What a recap says of a character, given the names of what they have gained."""

    def unfinished(self, game: Any) -> dict[str, Line]:
        """What a recap says of each scene or challenge that is still running."""

    def odds_options(self, game: Any, asked: Mapping[str, object]) -> dict[str, object]:
        """The game's own rules, as options for a question of odds that is asked at its table."""

    def whose_move(self, game: Any) -> Line:
        """Who acts next when no prompt is open, if the scene says."""


def remarks(character: Character, *more: str) -> Line:
    stage = {"off": "off stage", "masked": "masked", "open": ""}[character.stage]
    return (
        Toned(
            ", ".join(filter(None, (*more, *character.conditions, stage, character.encounter))),
            "faint",
        ),
    )

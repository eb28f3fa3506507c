"""What each game draws in text."""

from collections.abc import Sequence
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

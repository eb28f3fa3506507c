"""What each game draws in text."""

from collections.abc import Container, Sequence
from typing import Protocol, TypeVar

from sixes.engine.character import Character
from sixes.engine.game import Own
from sixes.fields import Holds
from sixes.story import Line, Toned

G = TypeVar("G", contravariant=True)
C = TypeVar("C", contravariant=True)


class Board(Protocol[G, C]):
    def describe(self, character: C) -> dict[str, object]:
        """A character's figures, for scripts."""

    def describe_possession(self, possession: Own) -> dict[str, object]: ...

    def names(self, game: G, characters: Sequence[C], holds: Holds) -> list[str]:
        """The traits, possessions or other named things of a kind."""

    def draw_cast(self, game: G) -> list[Line]: ...

    def draw_sheet(self, character: C) -> list[Line]: ...

    def draw_scene(self, game: G) -> list[Line]: ...

    def standing(self, character: C, gained: Container[str]) -> list[str]:
        """What a recap says of a character, given the names of what they have gained."""

    def unfinished(self, game: G) -> dict[str, Line]:
        """What a recap says of each scene or challenge that is still running."""

    def house_rules(self, game: G) -> dict[str, tuple[object, str]]:
        """Each house rule by name: its setting, and a sentence that says so."""

    def beat(self, game: G) -> object:
        """Where its scene stands: the round, the turn, the interval."""

    def whose_move(self, game: G, for_the_gm: bool) -> Line:
        """Who acts next when no prompt is open, if the scene says."""


def remarks(character: Character, *more: str) -> Line:
    stage = {"off": "off stage", "masked": "masked", "open": "away" if character.away else ""}[
        character.stage
    ]
    stance = "" if character.stance == "foe" else character.stance
    return (
        Toned(
            ", ".join(
                filter(
                    None,
                    (*more, *map(str, character.conditions), stage, stance, character.encounter),
                )
            ),
            "faint",
        ),
    )

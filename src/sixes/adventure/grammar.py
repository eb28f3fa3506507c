"""What a game tells the reader of adventures: its stat lines, and its words for rolls."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from sixes.adventure.parts import Cue
from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.game import Own
from sixes.engine.possessions import Giving


class Described(NamedTuple):
    """What a text says of a character's figures."""

    name: str
    npc: bool | None
    """None where the text does not say."""
    figures: list[str]
    details: list[str]


class StatLines(Protocol):
    def is_figures(self, line: str) -> bool:
        """Whether a line looks like a stat line or a part of one, even a broken one."""

    def is_stat_line(self, figures: list[str]) -> bool:
        """Whether such lines, taken together, are meant as a character."""

    def is_detail(self, line: str) -> bool:
        """Whether a line adds to a stat line."""

    def character(self, described: Described) -> Character: ...

    def read_all(self, text: str) -> Sequence[Character]:
        """The characters in a sheet, a stat line or a paste."""

    def giving(self, who: str, printed: str) -> Giving:
        """The command that gives a possession, as it is printed."""


class Phrase(NamedTuple):
    start: int
    end: int
    read: Callable[[], Cue]
    """It refuses a slip, or a figure that is past a limit."""


Cast: TypeAlias = Mapping[str, Sequence[Own]]
"""The characters that stand for each name in a cue, `party` among them."""


class Cues(Protocol):
    LABELS: tuple[str, ...]
    """The words that begin a line which sets up a challenge."""

    WITH_A_LIST: tuple[str, ...]
    """Those of them, in lower case, whose terms go on in a list below."""

    def phrases_among(self, characters: Collection[Own]) -> Callable[[str], Iterator[Phrase]]:
        """What finds the rolls that a paragraph calls for, in the order written."""

    def challenges_among(
        self, characters: Collection[Own]
    ) -> Callable[[str, str, list[str]], Cue | None]:
        """What reads a challenge from its label, its terms and the list below it. None is prose."""

    def commands(self, cue: Cue, cast: Cast) -> Sequence[Command]:
        """What carries a cue of this game's out."""

    def chances(self, cue: Cue, party: Sequence[Own], game: Own) -> str:
        """The party's chances at a roll, as they go on its button."""


class Grammar(NamedTuple):
    title: str
    stat_lines: StatLines
    cues: Cues

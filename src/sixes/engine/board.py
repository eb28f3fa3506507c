"""What each game draws in text, and the means to line it up."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, Protocol

from sixes.engine.command import Holds
from sixes.engine.game import Character
from sixes.story import Line, Part, Toned, plain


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
    return (Toned(", ".join(filter(None, (*more, *character.conditions, stage))), "faint"),)


def _width(line: Line) -> int:
    text = plain(line)
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.category(letter) in ("Mn", "Cf") for letter in text)


def columns(rows: Iterable[Sequence[Line]]) -> list[Line]:
    table = [[(cell, _width(cell)) for cell in row] for row in rows]
    widths = [max(size for _, size in column) for column in zip_longest(*table, fillvalue=((), 0))]
    lines = []
    for row in table:
        parts: list[Part] = []
        gap = 0
        for (cell, size), width in zip(row, widths, strict=False):
            if size:
                parts += [" " * gap, *cell]
                gap = 0
            gap += width - size + 2 if width else 0
        lines.append(tuple(parts))
    return lines

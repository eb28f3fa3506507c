"""An answer about odds: its figures, and its words and pictures for any face."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from sixes.story import Line, Toned, aside, columns, plain

Chance: TypeAlias = Fraction | float
"""Only a fraction can be certain: a float of 0 or 1 may have been rounded."""

NEVER, ALWAYS = Fraction(0), Fraction(1)
_LONGEST_FRACTION = 10**1000
_BAR = 30
_MOST_BARS = 26


def percent(chance: Chance, places: int = 1) -> str:
    if isinstance(chance, Fraction) and chance in (0, 1):
        return f"{chance * 100}%"
    step, value = 10.0**-places, float(chance) * 100
    if value < step:
        return f"<{step:.{places}f}%"
    return f">{100 - step:.{places}f}%" if value > 100 - step else f"{value:.{places}f}%"


def headline(chance: Chance, text: str) -> Line:
    return (Toned(percent(chance), "strong"), f" {text}")


def amount(mean: float) -> str:
    return f"{mean:,.1f}" if mean < 1e9 else f"{mean:.1e}"


class Bar(NamedTuple):
    label: str
    chance: Chance
    marked: bool = False


class Chart(NamedTuple):
    title: str
    bars: Sequence[Bar]

    def tell(self) -> list[Line]:
        tallest = float(max(bar.chance for bar in self.bars)) or 1
        rows: list[list[Line]] = [
            [
                (f"  {bar.label}",),
                (percent(bar.chance).rjust(6),),
                (
                    Toned(
                        "█" * round(bar.chance / tallest * _BAR), "good" if bar.marked else "faint"
                    ),
                ),
            ]
            for bar in self.bars
        ]
        return [(self.title,), *columns(rows)]


def bucketed(title: str, chances: Sequence[float], marked_from: float = math.inf) -> Chart:
    """A distribution over 0, 1, 2 ... in a few bars, its thin ends folded into the outer ones."""
    below, likely = 0.0, []
    for value, chance in enumerate(chances):
        if below + chance > 0.002 and below < 0.995:
            likely.append(value)
        below += chance
    width = -(-len(likely) // _MOST_BARS)
    starts = likely[::width]
    bars = []
    for start in starts:
        low = 0 if start == starts[0] else start
        high = len(chances) if start == starts[-1] else start + width
        label = f"{start:,}" if width == 1 else f"{start:,}-{start + width - 1:,}"
        if any(chances[start + width : high]):
            label = f"{start:,}+"
        elif any(chances[low:start]):
            label = f"≤{start + width - 1:,}"
        bars.append(Bar(label, math.fsum(chances[low:high]), start >= marked_from))
    return Chart(title, bars)


class Grid(NamedTuple):
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None
    mark: str = "best"

    def tell(self) -> list[Line]:
        widths = [max(map(len, column)) for column in zip(self.heading, *self.rows, strict=True)]
        lines: list[Line] = []
        for index, row in enumerate([self.heading, *self.rows], -1):
            text = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
            best = index == self.marked
            lines.append((Toned(f"{text}  ← {self.mark}", "good"),) if best else (text,))
        return lines


class Odds:
    """`figures` holds what `--json` prints. The commonest are attributes too."""

    def __init__(
        self,
        lines: Sequence[Line],
        figures: dict[str, Any],
        picture: Callable[[], Chart | Grid | None] = lambda: None,
        assumes: str = "",
    ) -> None:
        self.lines, self.figures, self.assumes = lines, figures, assumes
        self._picture = picture

    @cached_property
    def picture(self) -> Chart | Grid | None:
        """Drawn when first asked for, since a spread can cost more than the answer."""
        return self._picture()

    @property
    def chance(self) -> float | None:
        """None where a simulation can give only `figures["range"]`."""
        chance = self.figures["chance"]
        return None if chance is None else float(chance)

    @property
    def exact(self) -> Fraction | None:
        chance = self.figures["chance"]
        return chance if isinstance(chance, Fraction) else None

    @property
    def chances(self) -> list[float | None]:
        return [None if chance is None else float(chance) for chance in self.figures["chances"]]

    @property
    def mean_rounds(self) -> float | None:
        """None for a scene that may never end."""
        mean: float | None = self.figures["mean_rounds"]
        return mean

    def tell(self) -> Iterator[Line]:
        yield from self.lines
        if self.picture:
            yield from [(), *self.picture.tell()]
        if self.assumes:
            yield from [(), (Toned(self.assumes, "faint"),)]

    def __str__(self) -> str:
        return "\n".join(map(plain, self.tell()))

    def facts(self) -> dict[str, object]:
        facts: dict[str, object] = _floats(self.figures)
        if "chance" in facts:
            facts["exact"] = written(self.figures["chance"])
        if isinstance(self.picture, Chart):
            facts["chart"] = {bar.label: float(bar.chance) for bar in self.picture.bars}
        return facts | {"text": list(map(plain, self.lines)), "assumes": self.assumes or None}


def written(chance: Chance | None) -> str | None:
    if isinstance(chance, Fraction) and chance.denominator < _LONGEST_FRACTION:
        return f"{chance.numerator}/{chance.denominator}"
    return None


def _floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _floats(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_floats, value))
    return float(value) if isinstance(value, Fraction) else value


def in_fractions(chance: Chance) -> Line:
    text = written(chance) or ""
    return aside(text if len(text) < 25 and chance not in (0, 1) else "")


def rounded(chance: Chance) -> str:
    """As it goes on a button."""
    return percent(chance, 0)


def spread_of(chances: Sequence[Chance]) -> str:
    """From the worst to the best of several."""
    low, high = rounded(min(chances)), rounded(max(chances))
    return low if low == high else f"{low.removesuffix('%')}–{high}"

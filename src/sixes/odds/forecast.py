"""How a scene ends and how long it takes, whether that was solved or simulated."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sixes.odds.answer import Chance, Chart, Odds, amount, bucketed, percent
from sixes.story import Line, Toned

Floats: TypeAlias = NDArray[np.float64]
Array: TypeAlias = NDArray[Any]

NEGLIGIBLE = 1e-15
"""A sum stops once all that it leaves out has less chance than this."""


class Sampling(NamedTuple):
    trials: int
    margin: float
    """Half the width of a 95% interval, for the least sure of the chances."""
    unfinished: float


class Forecast(NamedTuple):
    chances: Sequence[Chance]
    mean_rounds: float | None
    spread: Callable[[], Floats | None] = lambda: None
    """The chance of ending in each round, from 0. None where there are too many to count."""
    sampling: Sampling | None = None

    def range_of(self, chance: Chance) -> tuple[Chance, Chance]:
        """Each run that was left unfinished could have gone either way."""
        unfinished = self.sampling.unfinished if self.sampling else 0
        if isinstance(chance, Fraction) or not unfinished:
            return chance, chance
        return chance, min(1.0, chance + unfinished)

    def figure(self, chance: Chance) -> Chance | None:
        """None where the unfinished runs leave more doubt than the margin of error does."""
        low, high = self.range_of(chance)
        return None if self.sampling and high - low > self.sampling.margin else chance

    def in_words(self, chance: Chance) -> str:
        low, high = map(percent, self.range_of(chance))
        return low if low == high else f"{low} to {high}"

    def headline(self, chance: Chance, text: str) -> Line:
        return (Toned(self.in_words(chance), "strong"), f" {text}")

    def winners(self, names: Sequence[str]) -> list[Line]:
        each = zip(names, self.chances, strict=True)
        return [self.headline(chance, f"that {name} wins") for name, chance in each]

    def of_one(self, chance: Chance) -> dict[str, object]:
        """The figures of a question that has one chance."""
        return {"chance": self.figure(chance), "range": self.range_of(chance)}

    def of_each(self) -> dict[str, object]:
        """Likewise with a chance for each side."""
        return {
            "chances": list(map(self.figure, self.chances)),
            "ranges": list(map(self.range_of, self.chances)),
        }

    def odds(
        self,
        lines: Sequence[Line],
        figures: dict[str, Any],
        unit: str,
        assumes: str,
        chart: str = "",
    ) -> Odds:
        """The answer, with its length and its method after the given lines."""
        mean, sampling = self.mean_rounds, self.sampling
        if mean is not None and not math.isfinite(mean):
            mean, length = (
                None,
                f"In effect it never ends: it takes more {unit} than can be counted.",
            )
        elif mean is None:
            length = "No simulated run came to an end." if sampling else "It may never end."
        else:
            which = "A run that finished takes" if sampling and sampling.unfinished else "It takes"
            length = f"{which} {amount(mean)} {unit} on average."
        figures = figures | {"mean_rounds": mean, "method": "simulated" if sampling else "solved"}
        told = [*lines, (length,)]
        if sampling:
            figures |= sampling._asdict()
            points = max(0.1, 100 * sampling.margin)
            told.append(
                (
                    f"Too large to solve, so simulated {sampling.trials:,} times."
                    f" The margin of error is ±{points:.1f} points, at 95%.",
                )
            )
            if sampling.unfinished:
                told.insert(
                    0,
                    (
                        f"{percent(sampling.unfinished)} of the runs were left unfinished."
                        " They could have gone either way.",
                    ),
                )

        def picture() -> Chart | None:
            spread = None if mean is None else self.spread()
            return None if spread is None else bucketed(chart or unit.title(), spread.tolist())

        return Odds(told, figures, picture, assumes)


def chance_of(value: float) -> float:
    return min(1.0, max(0.0, float(value)))

"""How a scene ends and how long it takes, whether that was solved or simulated."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sixes.odds.answer import Chance, Chart, Odds, amount, bucketed, percent
from sixes.story import Line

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
                        " They count as neither wins nor losses.",
                    ),
                )

        def picture() -> Chart | None:
            spread = None if mean is None else self.spread()
            return None if spread is None else bucketed(chart or unit.title(), spread.tolist())

        return Odds(told, figures, picture, assumes)


def chance_of(value: float) -> float:
    return min(1.0, max(0.0, float(value)))
